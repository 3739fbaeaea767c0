//! Choosing among options that are on the page already: a native select's, or an ARIA list's.

use jev_page::NodeId;

use super::Control;
use crate::Result;
use crate::requests::Input;

/// In a multiple select, the options that were not named stay as they are.
pub(super) async fn native(control: &Control<'_>, named: &[NodeId], on: bool) -> Result<()> {
    let page = &control.page;
    let before = control.inspect(None).await?.ok_or_else(|| control.stale())?;
    let stays = |option: NodeId| {
        page.is_multiple(control.id) && before.selected.iter().any(|label| *label == page[option].name)
    };
    let chosen = page.options(control.id).filter(|&option| if named.contains(&option) { on } else { stays(option) });
    set(control, chosen.collect()).await
}

/// Leaves a native select with nothing chosen, or with its blank option.
pub(super) async fn clear(control: &Control<'_>) -> Result<()> {
    let page = &control.page;
    let blank = page.options(control.id).find(|&option| page[option].attribute(".value") == Some(""));
    set(control, blank.into_iter().filter(|_| !page.is_multiple(control.id)).collect()).await
}

pub(crate) async fn set(control: &Control<'_>, chosen: Vec<NodeId>) -> Result<()> {
    let page = &control.page;
    let options = chosen.iter().map(|&option| page.target(option).alone().witnesses).collect();
    let sent = control.send(&Input::Choose { options }).await?;
    let labels = || chosen.iter().map(|&option| page[option].name.as_str());
    control.confirm(sent, None, |state| state.selected.iter().eq(labels()), "did not keep the choice").await
}

/// Clicks an ARIA option, unless it is as wanted already.
pub(super) async fn listed(option: &Control<'_>, on: bool) -> Result<()> {
    let before = option.inspect(None).await?.ok_or_else(|| option.stale())?;
    if before.checked.unwrap_or(false) == on {
        return option.send(&Input::Reveal).await.map(drop);
    }
    let sent = option.send(&Input::CLICK).await?;
    // A list that closes on the click has taken it, and may never mark the option.
    let took = |page: &jev_page::Page, id: NodeId| page.is_chosen(id).is_none_or(|chosen| chosen == on);
    option.confirm_on_page(&sent, took, if on { "did not become selected" } else { "stayed selected" }).await
}
