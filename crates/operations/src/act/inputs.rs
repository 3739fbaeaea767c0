//! The actions that are one input, whatever their target.

use jev_judge::action::{Action, ActionKind, Direction};

use crate::requests::{Button, Input, Scroll, ScrollUnit};

/// A scroll moves by a little less than the view, so that nothing is skipped.
const SCROLL_STEP: f64 = 0.85;

pub(crate) fn plain_input(action: &Action) -> Option<Input> {
    Some(match action.kind {
        ActionKind::Click => Input::CLICK,
        ActionKind::Dblclick => Input::Click { button: Button::Left, count: 2, modifiers: Vec::new() },
        ActionKind::Rightclick => Input::Click { button: Button::Right, count: 1, modifiers: Vec::new() },
        ActionKind::Hover => Input::Hover,
        ActionKind::Focus => Input::Focus,
        ActionKind::Press => Input::key(action.key.as_deref().unwrap_or_default()),
        ActionKind::Scroll => action.direction.map_or(Input::Reveal, scrolling),
        _ => return None,
    })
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
