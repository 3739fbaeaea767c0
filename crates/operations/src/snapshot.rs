//! The `snapshot` operation.

use jev_page::Page;
use jev_page::snapshot::{self, Format, Limits, Snapshot};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Code, Operation, Result, View};

/// Room for the fields that every snapshot has.
const FEWEST_BYTES: usize = 500;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct SnapshotArguments {
    /// `json` lists elements, texts and records; `tree` gives indented lines.
    pub format: Option<Format>,
    /// The most bytes of output: 20,000 unless raised.
    pub max_bytes: Option<usize>,
    pub max_elements: Option<usize>,
    pub max_texts: Option<usize>,
    #[serde(flatten)]
    pub view: View,
}

pub async fn snapshot(op: &Operation, arguments: SnapshotArguments) -> Result<Snapshot> {
    if arguments.max_bytes.is_some_and(|bytes| bytes < FEWEST_BYTES) {
        return Err(Code::InvalidArgument.error(format!("maxBytes must be at least {FEWEST_BYTES}")));
    }
    let page = op.observe(&arguments.view).await?;
    Ok(snapshot_of(op, &page, &arguments))
}

/// A snapshot of a page that has been observed already.
pub fn snapshot_of(op: &Operation, page: &Page, arguments: &SnapshotArguments) -> Snapshot {
    let settings = &op.session.settings;
    let limits = Limits {
        max_bytes: arguments.max_bytes,
        max_elements: arguments.max_elements.or(settings.max_elements),
        max_texts: arguments.max_texts.or(settings.max_texts),
    };
    let id = op.snapshot_id();
    snapshot::take(page, &mut op.session.state().refs, id, arguments.format.unwrap_or_default(), limits)
}
