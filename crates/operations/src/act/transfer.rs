//! Files into the page and out of it, and dragging within it.

use std::time::Duration;

use jev_language::instruction::Value;
use jev_page::{ControlKind, NodeId, Page};

use super::Control;
use crate::requests::{AwaitHappening, Input, Sent};
use crate::{Code, Result};

/// How long a control that promises a file or a new tab has to deliver it.
const STARTING: Duration = Duration::from_secs(4);
const DROPPING: Duration = Duration::from_secs(1);

pub(super) async fn upload(control: &Control<'_>, value: &Value) -> Result<()> {
    let session = &control.op.session;
    let read = |file: &Value| session.readable_file(&file.text, &control.op.mask(&file.shown()));
    let paths = match read(value) {
        Err(_) if value.items().len() > 1 => value.items().iter().map(read).collect::<Result<_>>()?,
        path => vec![path?],
    };
    attach(control, paths).await
}

/// Gives files, whose paths have been checked, to an input or to the chooser that a button opens.
pub(crate) async fn attach(control: &Control<'_>, paths: Vec<String>) -> Result<()> {
    let is_input = control.page.kind(control.id) == ControlKind::File;
    if is_input && paths.len() > 1 && !control.page.is_multiple(control.id) {
        return Err(Code::UnsupportedInput.error(format!("{} takes one file", control.line())));
    }
    // Nothing is read back: pages commonly empty the input as soon as they have its files.
    control.send(&if is_input { Input::Files { paths } } else { Input::PickFiles { paths } }).await.map(drop)
}

/// After a click on what promises a download or a new tab, waits for it, unless the click opened a menu or a dialog.
pub(crate) async fn await_promised(control: &Control<'_>, sent: &Sent) -> Result<()> {
    let (op, page) = (control.op, &control.page);
    if sent.navigated || !page.promises_file(control.id) {
        return Ok(());
    }
    let until = op.within(STARTING);
    while !op.has_happenings() && std::time::Instant::now() < until {
        op.note(op.ask(&AwaitHappening { ms: 150 }).await?).await?;
        if !op.has_happenings() {
            let now = op.observe(&control.view).await?;
            if now.main().url != page.main().url
                || now
                    .appeared_since(page)
                    .iter()
                    .any(|&root| now.is_control(root) || !now.controls_in(root).is_empty())
            {
                break;
            }
        }
    }
    Ok(())
}

pub(super) async fn drag(source: &Control<'_>, destination: NodeId) -> Result<()> {
    let (op, before) = (source.op, &source.page);
    let sent = source.send(&Input::Drag { to: before.target(destination).by_node() }).await?;
    // With no HTML drop to go by, the sign is that things now stand in another order, or the destination has changed.
    let layout = |page: &Page| {
        let place = page
            .find(before.address(destination))
            .map(|id| (page.text(id), page[id].attribute("class").map(str::to_owned)));
        let parent = page.find(source.address()).and_then(|id| Some(page.address(page[id].parent?)));
        let neighbours =
            parent.and_then(|parent| page.find(parent)).and_then(|id| page[id].parent).map(|list| page.text(list));
        (place, parent, neighbours)
    };
    let was = layout(before);
    let rearranged = |page: &Page| (layout(page) != was).then_some(());
    let took = match sent.dropped {
        Some(true) => true,
        _ if sent.navigated || op.is_held_by_dialog() => true,
        _ => op.watch(&source.view, op.within(DROPPING), rearranged).await?.1.is_some(),
    };
    if took {
        Ok(())
    } else {
        Err(Code::ActionFailed.error(format!(
            "{} was dragged, but {} did not take it",
            source.line(),
            op.line(before, destination)
        )))
    }
}
