//! The pointer, the keyboard and scrolling.

use jev_judge::action::{Action, ActionKind};
use jev_language::instruction::chord;
use jev_page::Flags;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::deed::Deed;
use super::{Aim, Outcome, invalid, outcome};
use crate::act::{self, Control};
use crate::requests::{Button, Delivery, Happenings, Input, Scroll, ScrollUnit};
use crate::{Operation, Result, View, request};

const DEFAULT_SCROLL: f64 = 400.0;

#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
#[schemars(inline)]
pub enum Modifier {
    Alt,
    Control,
    ControlOrMeta,
    Meta,
    Shift,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ClickArguments {
    #[serde(flatten)]
    aim: Aim,
    button: Option<Button>,
    double_click: Option<bool>,
    modifiers: Option<Vec<Modifier>>,
}

pub async fn click(op: &Operation, arguments: ClickArguments) -> Result<Outcome> {
    let input = Input::Click {
        button: arguments.button.unwrap_or_default(),
        count: if arguments.double_click == Some(true) { 2 } else { 1 },
        modifiers: arguments.modifiers.iter().flatten().map(|modifier| format!("{modifier:?}")).collect(),
    };
    Deed::Send(input).on(op, arguments.aim.required()?).await?;
    outcome(op).await
}

pub async fn hover(op: &Operation, aim: Aim) -> Result<Outcome> {
    Deed::Send(Input::Hover).on(op, aim.required()?).await?;
    outcome(op).await
}

#[derive(Deserialize, JsonSchema)]
pub struct PressKeyArguments {
    /// Such as Enter or Control+a.
    key: String,
    #[serde(flatten)]
    aim: Aim,
}

pub async fn press_key(op: &Operation, PressKeyArguments { key, aim }: PressKeyArguments) -> Result<Outcome> {
    if key.is_empty() {
        return Err(invalid("the key is empty"));
    }
    let input = Input::key(&chord(&key).unwrap_or(key));
    match aim.optional()? {
        Some(named) => drop(Deed::Send(input).on(op, named).await?),
        None => act::send_to_focus(op, &input).await?,
    }
    outcome(op).await
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct DragArguments {
    start_target: Option<String>,
    end_target: Option<String>,
    start_ref: Option<String>,
    end_ref: Option<String>,
    start_element: Option<String>,
    end_element: Option<String>,
    frame: Option<usize>,
}

pub async fn drag(op: &Operation, arguments: DragArguments) -> Result<Outcome> {
    let DragArguments { start_target, end_target, start_ref, end_ref, start_element, end_element, frame } = arguments;
    let start = Aim { target: start_target, reference: start_ref, element: start_element, frame };
    let end = Aim { target: end_target, reference: end_ref, element: end_element, frame };
    let (start, end, until) = (start.required()?, end.required()?, op.patience());
    let end = end.control(op, until, |_, _| false).await?;
    let Control { page, id, view, .. } = start.control(op, until, |_, _| true).await?;
    let destination = Some(page.find(end.address()).ok_or_else(|| end.stale())?);
    act::perform(op, &page, &Action { destination, ..Action::new(ActionKind::Drag, Some(id)) }, &view).await?;
    outcome(op).await
}

#[derive(Deserialize, JsonSchema)]
pub struct ScrollArguments {
    /// Pixels down, or up if negative. Default 400.
    y: Option<f64>,
    x: Option<f64>,
    #[serde(flatten)]
    aim: Aim,
}

#[derive(Serialize, JsonSchema)]
pub struct Scrolled {
    #[serde(flatten)]
    outcome: Outcome,
    /// False when there was no further to go.
    moved: bool,
}

/// Scrolls the pane around the target, or else the main one. A target that is no pane, given alone, is brought into view.
pub async fn scroll(op: &Operation, ScrollArguments { y, x, aim }: ScrollArguments) -> Result<Scrolled> {
    let down = y.unwrap_or(if x.is_some() { 0.0 } else { DEFAULT_SCROLL });
    let by = Input::Scroll(Scroll { across: x.unwrap_or(0.0), down, unit: ScrollUnit::Pixel });
    let (control, input) = match aim.optional()? {
        None => {
            let page = op.observe(&View::default()).await?;
            (Control::new(op, &page, page.main_pane(), &View::default()), by)
        }
        Some(named) => {
            let control = named.control(op, op.patience(), |_, _| false).await?;
            let (page, id) = (&control.page, control.id);
            let inside = page.children(id).next().filter(|_| page[id].tag == "iframe").unwrap_or(id);
            let pane = page.closest(inside, |node| node.is(Flags::SCROLLS) || node.tag == "html").unwrap_or(0);
            let reveals = x.is_none() && y.is_none() && pane != inside;
            if reveals { (control, Input::Reveal) } else { (control.other(page, pane), by) }
        }
    };
    let moved = control.send(&input).await?.delivery == Delivery::Delivered;
    Ok(Scrolled { outcome: outcome(op).await?, moved })
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub enum MouseAction {
    Move,
    Click,
    Down,
    Up,
    Wheel,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct MouseArguments {
    action: MouseAction,
    x: Option<f64>,
    y: Option<f64>,
    button: Option<Button>,
    delta_x: Option<f64>,
    delta_y: Option<f64>,
}

/// Unguarded pointer input, after moving to `point` if there is one.
#[derive(Debug, Serialize, JsonSchema)]
pub struct UseMouse {
    action: MouseAction,
    #[serde(skip_serializing_if = "Option::is_none")]
    point: Option<(f64, f64)>,
    button: Button,
    delta: (f64, f64),
}
request!(UseMouse as "useMouse" => Happenings);

pub async fn mouse(op: &Operation, arguments: MouseArguments) -> Result<Outcome> {
    let MouseArguments { action, x, y, button, delta_x, delta_y } = arguments;
    let point = x.zip(y);
    if point.is_none() && (x.or(y).is_some() || matches!(action, MouseAction::Move | MouseAction::Click)) {
        return Err(invalid("mouse needs both x and y"));
    }
    if action == MouseAction::Wheel && delta_x.or(delta_y).is_none() {
        return Err(invalid("a wheel needs deltaX or deltaY"));
    }
    let delta = (delta_x.unwrap_or(0.0), delta_y.unwrap_or(0.0));
    op.begin_effect();
    op.note(op.ask(&UseMouse { action, point, button: button.unwrap_or_default(), delta }).await?).await?;
    outcome(op).await
}
