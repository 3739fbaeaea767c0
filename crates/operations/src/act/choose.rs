//! Choosing among the options of a native select.

use jev_page::NodeId;

use super::Control;
use crate::Result;
use crate::requests::Input;

/// In a multiple select, the options that were not named stay as they are.
pub(super) async fn native(control: &Control<'_>, named: &[NodeId], on: bool) -> Result<()> {
    let page = &control.page;
    let stays = |option: NodeId| page.is_selected(option) && page.is_multiple(control.id);
    let chosen: Vec<NodeId> =
        page.options(control.id).filter(|&option| if named.contains(&option) { on } else { stays(option) }).collect();
    let sent = control
        .send(&Input::Choose { options: chosen.iter().map(|&option| page.target(option).witnesses).collect() })
        .await?;
    let labels = || chosen.iter().map(|&option| page[option].name.as_str());
    control.confirm(sent, None, |state| state.selected.iter().eq(labels()), "did not keep the choice").await
}
