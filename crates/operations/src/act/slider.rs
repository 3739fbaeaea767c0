//! Sliders, and spin buttons that take no text.

use jev_language::numbers::whole_number;

use super::Control;
use crate::requests::{ControlState, Input};
use crate::{Code, Result};

/// More arrow presses than this are worth trying Page Up and Page Down for.
const FEW_STEPS: f64 = 30.0;
const MOST_STEPS: f64 = 2000.0;

pub(super) async fn set(control: &Control<'_>, text: &str) -> Result<()> {
    let node = &control.page[control.id];
    let unsupported = |why: String| Code::UnsupportedInput.error(format!("{} {why}; it was not moved", control.line()));
    let number = text.trim().parse().ok().or_else(|| Some(whole_number(text)?.value.under(None)?.to_f64()));
    let wanted: f64 = number.ok_or_else(|| unsupported("takes a number".into()))?;
    let is_native = node.input_type() == "range";
    let bound = |names: [&str; 2], native: f64| {
        names.iter().find_map(|name| node.attribute(name)?.parse().ok()).or(is_native.then_some(native))
    };
    let (least, most) = (
        bound(["min", "aria-valuemin"], 0.0).unwrap_or(f64::MIN),
        bound(["max", "aria-valuemax"], 100.0).unwrap_or(f64::MAX),
    );
    if !(least..=most).contains(&wanted) {
        return Err(unsupported(format!("goes from {least} to {most}")));
    }
    let position =
        |state: &ControlState| if is_native { &state.value } else { &state.value_now }.as_deref()?.parse::<f64>().ok();
    let is_there = |at: f64| (at - wanted).abs() < 1e-9 * wanted.abs().max(1.0);
    if is_native {
        let sent = control.send(&Input::Assign { value: wanted.to_string() }).await?;
        return control
            .confirm(sent, None, |state| position(state).is_some_and(is_there), "has no stop at that value")
            .await;
    }

    let mut at = control.inspect(None).await?.as_ref().and_then(position).unwrap_or(least.max(0.0));
    control.send(&Input::Focus).await?;
    let control = control.loosely();
    // Presses keys, and gives the new position; the old one if the slider ignores them.
    let press = async |key: &str, times: f64, from: f64| -> Result<f64> {
        let sent = control.send(&Input::Keys { keys: vec![key.to_owned(); times as usize] }).await?;
        let moved = control.await_state(sent, None, |state| position(state) != Some(from)).await?;
        Ok(moved.as_ref().and_then(position).unwrap_or(from))
    };
    let towards = |at: f64, [up, down]: [&'static str; 2]| if wanted > at { up } else { down };
    let arrows = if node.role == "spinbutton" || node.attribute("aria-orientation") == Some("vertical") {
        ["ArrowUp", "ArrowDown"]
    } else {
        ["ArrowRight", "ArrowLeft"]
    };
    let mut step = 0.0;
    if !is_there(at) {
        let next = press(towards(at, arrows), 1.0, at).await?;
        (step, at) = ((next - at).abs(), next);
    }
    if step > 0.0 && (wanted - at).abs() / step > FEW_STEPS {
        let next = press(towards(at, ["PageUp", "PageDown"]), 1.0, at).await?;
        let pages = ((wanted - next).abs() / (next - at).abs()).round();
        at = if (1.0..MOST_STEPS).contains(&pages) {
            press(towards(next, ["PageUp", "PageDown"]), pages, next).await?
        } else {
            next
        };
    }
    // A busy page can drop key presses, so the rest is measured again a few times.
    for _ in 0..3 {
        let steps = ((wanted - at).abs() / step).round();
        if (1.0..=MOST_STEPS).contains(&steps) {
            at = press(towards(at, arrows), steps, at).await?;
        }
    }
    if is_there(at) { Ok(()) } else { Err(control.mismatch("has no stop at that value")) }
}
