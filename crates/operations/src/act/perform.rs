//! Turns an action into the inputs that its control needs.

use std::sync::Arc;

use jev_judge::action::{Action, ActionKind};
use jev_language::instruction::Value;
use jev_page::{ControlKind, Page};

use super::{Control, choose, combobox, date, plain_input, slider, text, toggle, transfer};
use crate::requests::{Gesture, Input, Performed};
use crate::{Code, Operation, Result, View};

/// Performs an action that was decided on `page`, and reads it back. It does not ask the caller's guards.
pub async fn perform(op: &Operation, page: &Arc<Page>, action: &Action, view: &View) -> Result<()> {
    let plain = || plain_input(action).ok_or_else(|| Code::UnsupportedInput.error("not an input for an element"));
    let Some(id) = action.target else { return send_to_focus(op, &plain()?).await };
    let control = &Control::new(op, page, id, view);
    let incomplete = || Code::UnsupportedInput.error(format!("{} on {} lacks its value", action.kind, control.line()));
    let value = || action.value.as_ref().ok_or_else(incomplete);
    let input = match action.kind {
        ActionKind::Click => {
            return match action.state {
                Some(open) => toggle::expand(control, open).await,
                None => transfer::await_promised(control, &control.send(&Input::CLICK).await?).await,
            };
        }
        // The suggestions are to stay open, for a later step to choose from.
        ActionKind::Fill if action.state == Some(true) => return Box::pin(text::fill(control, &value()?.text)).await,
        ActionKind::Fill => return Box::pin(fill(control, value()?)).await,
        ActionKind::Clear => return Box::pin(clear(control)).await,
        ActionKind::Check | ActionKind::Uncheck => return toggle::set(control, action.kind == ActionKind::Check).await,
        ActionKind::Select | ActionKind::Deselect => return Box::pin(select(control, action)).await,
        ActionKind::Upload => return transfer::upload(control, value()?).await,
        ActionKind::Drag => return transfer::drag(control, action.destination.ok_or_else(incomplete)?).await,
        _ => plain()?,
    };
    control.send(&input).await.map(drop)
}

async fn fill(control: &Control<'_>, value: &Value) -> Result<()> {
    let (page, id, text) = (&control.page, control.id, value.text.as_str());
    match page.kind(id) {
        ControlKind::Picker if !page.is_read_only(id) => date::native(control, text).await,
        ControlKind::Slider => slider::set(control, text).await,
        ControlKind::Text if page[id].role == "spinbutton" && !page.takes_text(id) => slider::set(control, text).await,
        ControlKind::Pressable if !page.is_control(id) => match page.date_parts(id) {
            Some(parts) => date::by_parts(control, &parts, text).await,
            None => text::fill(control, text).await,
        },
        _ if text.is_empty() => text::fill(control, text).await,
        _ if page.takes_date(id) || !page.takes_text(id) => date::written(control, text).await,
        _ if page.suggests(id) => combobox::fill(control, value).await,
        _ => text::fill(control, text).await,
    }
}

async fn clear(control: &Control<'_>) -> Result<()> {
    match control.page.kind(control.id) {
        ControlKind::Picker => date::native(control, "").await,
        ControlKind::Select => choose::clear(control).await,
        ControlKind::Combobox => combobox::clear(control).await,
        ControlKind::File => control.send(&Input::Files { paths: Vec::new() }).await.map(drop),
        _ => text::fill(control, "").await,
    }
}

async fn select(control: &Control<'_>, action: &Action) -> Result<()> {
    let (page, on) = (&control.page, action.kind == ActionKind::Select);
    match (page.kind(control.id), &action.value) {
        (ControlKind::Select, _) => choose::native(control, &action.options, on).await,
        (_, Some(value)) if action.options.is_empty() => combobox::choose(control, value, on).await,
        _ if action.options.is_empty() => choose::listed(control, on).await,
        _ => {
            for &option in &action.options {
                choose::listed(&control.other(page, option), on).await?;
            }
            Ok(())
        }
    }
}

/// Sends keys to wherever the focus is.
pub async fn send_to_focus(op: &Operation, input: &Input) -> Result<()> {
    op.begin_effect();
    match op.ask(&Gesture { target: None, input, checks_cover: false }).await? {
        Performed::Sent(sent) => {
            let page = op.session.latest().unwrap_or_else(|| Arc::new(Page::from_walks(Vec::new())));
            op.record_input((&page, &View::default()), None, None, input);
            op.note(sent.happenings).await
        }
        Performed::Obstacle(_) => Ok(()),
    }
}
