//! Waiting for a text, an element or a time.

use std::time::Duration;

use jev_page::{Page, clip, quoted};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::assert::{AssertArguments, Property, VERIFIED, Verified, await_value};
use super::{Aim, invalid};
use crate::{Code, Operation, Result, View};

const LONGEST_PAUSE: Duration = Duration::from_secs(300);
/// How long conditions are waited for, unless `timeoutMs` is set.
const WAITING: Duration = Duration::from_secs(30);
/// The command's own time limit, which leaves room for the longest pause.
pub const TIMEOUT: Duration = LONGEST_PAUSE.saturating_add(WAITING);

#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub enum State {
    Visible,
    Hidden,
    Attached,
    Detached,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct WaitForArguments {
    text: Option<String>,
    text_gone: Option<String>,
    /// Seconds.
    time: Option<f64>,
    #[serde(flatten)]
    aim: Aim,
    state: Option<State>,
}

/// As Playwright matches text: in any case and with any spacing.
fn folded(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

fn shows(page: &Page, text: &str) -> bool {
    let captions = page.controls().filter(|&id| page[id].tag == "input" && page[id].role == "button");
    let mut texts = std::iter::once(page.text(0)).chain(captions.map(|id| page.name(id)));
    texts.any(|shown| shown.to_lowercase().contains(&folded(text)))
}

pub async fn wait_for(op: &Operation, arguments: WaitForArguments) -> Result<Verified> {
    let WaitForArguments { text, text_gone, time, aim, state } = arguments;
    let named = if state.is_some() { Some(aim.required()?) } else { aim.optional()? };
    if text.iter().chain(&text_gone).any(|text| text.trim().is_empty()) {
        return Err(invalid("the text to wait for is empty"));
    }
    if text.is_none() && text_gone.is_none() && time.is_none() && named.is_none() {
        return Err(invalid("wait_for takes text, textGone, target or time"));
    }
    let pause = Duration::try_from_secs_f64(time.unwrap_or(0.0)).ok().filter(|&pause| pause <= LONGEST_PAUSE);
    let pause = pause.ok_or_else(|| invalid(format!("time is in seconds, from 0 to {}", LONGEST_PAUSE.as_secs())))?;
    if !pause.is_zero() {
        tokio::time::sleep(pause).await;
    }
    let until = op.within(if op.deadline - op.started == TIMEOUT { WAITING } else { op.remaining() });
    let unmet = |what: String| Code::Timeout.error(format!("{what} after {} ms", op.started.elapsed().as_millis()));
    for (text, wanted, complaint) in [(text_gone, false, "is still shown"), (text, true, "is still not shown")] {
        let Some(text) = text else { continue };
        let (_, met) = op.watch(&View::default(), until, |page| (shows(page, &text) == wanted).then_some(())).await?;
        met.ok_or_else(|| unmet(format!("{} {complaint}", quoted(&clip(&op.mask(&text), 200)))))?;
    }
    if let Some(named) = named {
        let state = state.unwrap_or(State::Visible);
        let (property, wanted): (_, Value) = match state {
            State::Visible => (Property::Visible, true.into()),
            State::Hidden => (Property::Hidden, true.into()),
            State::Attached => (Property::Count, 1.into()),
            State::Detached => (Property::Count, 0.into()),
        };
        let condition = AssertArguments { aim: aim.clone(), property, expected: None };
        let state = format!("{state:?}").to_lowercase();
        let met = await_value(op, &condition, &wanted, until).await?;
        met.map_err(|found| unmet(format!("{} matches {} elements and is not {state}", named.shown(op), found.count)))?;
    }
    Ok(VERIFIED)
}
