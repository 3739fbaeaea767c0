//! Anything with two states: checkboxes, radios, switches, and what expands and collapses.

use jev_page::{Flags, NodeId, Page};

use super::Control;
use crate::Result;
use crate::requests::Input;

pub(super) async fn set(control: &Control<'_>, on: bool) -> Result<()> {
    let before = control.inspect(None).await?.ok_or_else(|| control.stale())?;
    if before.checked == Some(on) {
        // Nothing needs sending, but the element must still be the one that was meant.
        return control.send(&Input::Reveal).await.map(drop);
    }
    let mut sent = control.send(&Input::CLICK).await?;
    // From the mixed state a click may reach either of the others.
    if before.checked.is_none() && sent.state.as_ref().is_some_and(|state| state.checked == Some(!on)) {
        sent = control.send(&Input::CLICK).await?;
    }
    control
        .confirm(
            sent,
            None,
            |state| state.checked == Some(on),
            if on { "did not become checked" } else { "stayed checked" },
        )
        .await
}

/// Opens or closes a disclosure, an accordion, a menu or a tree node.
pub(super) async fn expand(control: &Control<'_>, open: bool) -> Result<()> {
    let control = control.afresh().await?;
    let (page, id) = (&control.page, control.id);
    let input = match page.expanded(id) {
        None => Input::CLICK,
        Some(state) if state == open => return control.send(&Input::Reveal).await.map(drop),
        // A click on a tree item may select it or follow it; the arrow keys only fold.
        Some(_) if page[id].role == "treeitem" && page[id].attribute("tabindex").is_some() => {
            Input::key(if open { "ArrowRight" } else { "ArrowLeft" })
        }
        Some(_) => Input::CLICK,
    };
    let is_handle = |&part: &NodeId| {
        page.text_count(part) == 0 && page[part].is(Flags::POINTER | Flags::LISTENS) && !page.is_field(part)
    };
    let before_label = || page.subtree(id).skip(1).take_while(|&part| !page[part].is_text());
    let handle =
        before_label().find(is_handle).filter(|_| page[id].role == "treeitem" && matches!(input, Input::Click { .. }));
    let sent = control.other(page, handle.unwrap_or(id)).send(&input).await?;
    // Where nothing says whether it is open, the sign is that something was shown, or hidden.
    let took = |now: &Page, id: NodeId| match now.expanded(id) {
        Some(state) => state == open,
        None if open => !now.appeared_since(page).is_empty(),
        None => !page.appeared_since(now).is_empty(),
    };
    control.confirm_on_page(&sent, took, if open { "did not expand" } else { "did not collapse" }).await
}
