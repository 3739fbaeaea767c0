//! Typing into a field: plain, masked, split into boxes, or rich.

use jev_language::entry::is_taken;
use jev_page::{ControlKind, Flags, NodeId};

use super::Control;
use crate::requests::{ControlState, Input, Sent};
use crate::{Code, Result};

/// Longer text is never typed key by key.
const MOST_KEYS: usize = 40;

pub(crate) async fn fill(control: &Control<'_>, text: &str) -> Result<()> {
    let (page, node) = (&control.page, &control.page[control.id]);
    let unsupported =
        |why: &str| Err(Code::UnsupportedInput.error(format!("{} {why}; nothing was typed", control.line())));
    let length = text.encode_utf16().count();
    if let Some(boxes) = page.code_boxes(control.id).filter(|_| length > 1) {
        return if boxes.len() == length {
            fill_boxes(control, &boxes, text).await
        } else {
            unsupported(&format!("takes {} characters", boxes.len()))
        };
    }
    if node.tag == "input" && text.trim_end().contains('\n') {
        return unsupported("holds one line only");
    }
    if node.input_type() == "number" && !text.is_empty() && text.trim().parse::<f64>().is_err() {
        return unsupported("takes a plain number only");
    }
    let text = if node.tag == "input" { text.trim_end_matches(['\r', '\n']) } else { text };
    let mut sent = replace(control, text, page.is_masked(control.id)).await?;
    // A number field parses its text, and clamps it, only when it loses the focus.
    let is_number = node.role == "spinbutton" || matches!(node.attribute("inputmode"), Some("numeric" | "decimal"));
    if is_number && sent.state.is_some() && !sent.navigated && !control.op.is_held_by_dialog() {
        sent = control.loosely().send(&Input::Commit).await?;
    }
    control.confirm(sent, Some(text), |state| shows(control, state, text), "did not take the value").await
}

/// Replaces a field's text, without reading it back.
pub(super) async fn replace(control: &Control<'_>, text: &str, prefers_keys: bool) -> Result<Sent> {
    let by_key =
        prefers_keys && text.len() <= MOST_KEYS && text.bytes().all(|byte| byte.is_ascii_graphic() || byte == b' ');
    control.send(&Input::Text { text: text.to_owned(), replaces: true, by_key }).await
}

fn shows(control: &Control<'_>, state: &ControlState, text: &str) -> bool {
    let (page, shown) = (&control.page, state.value.as_deref().unwrap_or_default());
    if page[control.id].is(Flags::SECRET) {
        return shown == text;
    }
    // An emptied mask shows its skeleton.
    let is_skeleton = text.is_empty()
        && page.kind(control.id) == ControlKind::Text
        && !shown.contains(char::is_alphanumeric)
        && shown.contains('_');
    is_skeleton || is_taken(text, shown)
}

async fn fill_boxes(control: &Control<'_>, boxes: &[NodeId], text: &str) -> Result<()> {
    for (&id, character) in boxes.iter().zip(text.chars()) {
        let (part, character) = (control.other(&control.page, id), character.to_string());
        let sent = replace(&part, &character, true).await?;
        part.confirm(sent, Some(&character), |state| shows(&part, state, &character), "did not take its character")
            .await?;
    }
    Ok(())
}
