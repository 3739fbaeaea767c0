//! Turns an action into the inputs that its control needs.

use std::sync::Arc;

use jev_judge::action::{Action, ActionKind, Direction};
use jev_page::Page;

use super::{Control, choose, text, toggle};
use crate::requests::{Button, Gesture, Input, Performed, Scroll, ScrollUnit};
use crate::{Code, Operation, Result, View};

/// A scroll leaves this much of the view out of what was shown, so nothing is skipped.
const SCROLL_STEP: f64 = 0.85;

/// Performs an action that was decided on `page`, and reads it back. It does not ask the caller's guards.
pub async fn perform(op: &Operation, page: &Arc<Page>, action: &Action, view: &View) -> Result<()> {
    let key = || Input::key(action.key.as_deref().unwrap_or_default());
    let Some(id) = action.target else { return send_to_focus(op, &key()).await };
    let control = Control::new(op, page, id, view);
    let value = action.value.as_ref().map_or("", |value| value.text.as_str());
    let input = match action.kind {
        ActionKind::Click => Input::CLICK,
        ActionKind::Dblclick => Input::Click { button: Button::Left, count: 2, modifiers: Vec::new() },
        ActionKind::Rightclick => Input::Click { button: Button::Right, count: 1, modifiers: Vec::new() },
        ActionKind::Hover => Input::Hover,
        ActionKind::Focus => Input::Focus,
        ActionKind::Press => key(),
        ActionKind::Scroll => action.direction.map_or(Input::Reveal, scrolling),
        ActionKind::Fill | ActionKind::Clear => return text::fill(&control, value).await,
        ActionKind::Check | ActionKind::Uncheck => {
            return toggle::set(&control, action.kind == ActionKind::Check).await;
        }
        ActionKind::Select | ActionKind::Deselect => {
            return choose::native(&control, &action.options, action.kind == ActionKind::Select).await;
        }
        ActionKind::Upload | ActionKind::Drag | ActionKind::Dialog => {
            return Err(Code::UnsupportedInput.error("not an input for an element"));
        }
    };
    control.send(&input).await.map(drop)
}

async fn send_to_focus(op: &Operation, input: &Input) -> Result<()> {
    op.begin_effect();
    match op.ask(&Gesture { target: None, input, checks_cover: false }).await? {
        Performed::Sent(sent) => op.note(sent.happenings).await,
        Performed::Obstacle(_) => Ok(()),
    }
}

fn scrolling(direction: Direction) -> Input {
    let (across, down, unit) = match direction {
        Direction::Up => (0.0, -SCROLL_STEP, ScrollUnit::View),
        Direction::Down => (0.0, SCROLL_STEP, ScrollUnit::View),
        Direction::Left => (-SCROLL_STEP, 0.0, ScrollUnit::View),
        Direction::Right => (SCROLL_STEP, 0.0, ScrollUnit::View),
        Direction::Top => (0.0, -1.0, ScrollUnit::Whole),
        Direction::Bottom => (0.0, 1.0, ScrollUnit::Whole),
    };
    Input::Scroll(Scroll { across, down, unit })
}
