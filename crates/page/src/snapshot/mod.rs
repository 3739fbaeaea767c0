//! Bounded views of a page for callers: lists of elements, texts and records, or an indented tree.

mod budget;
mod changes;
mod lists;
mod tree;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Describer, Element, Page, Refs, Scroll, Secrets, clip, public_url};
use budget::Budget;
pub use budget::Limits;
pub use changes::{Glance, changes, glance};
pub use lists::{LONGEST_TEXT, Record, Text};

/// Room kept for the notice that says what was left out.
const NOTICE_BYTES: usize = 260;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "SnapshotFormat")]
pub enum Format {
    #[default]
    Json,
    Tree,
}

#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Snapshot {
    pub id: String,
    pub url: String,
    pub title: String,
    /// Empty in the tree format, as is `texts`.
    pub elements: Vec<Element>,
    pub texts: Vec<Text>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub records: Option<Vec<Record>>,
    /// False when records were left out, or a list has mounted only some of its rows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub record_inventory_complete: Option<bool>,
    /// Lines such as `- button "Submit" [ref=e4]`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tree: Option<String>,
    /// The page is still loading.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub busy: Option<bool>,
    pub truncated: bool,
    pub truncated_elements: bool,
    pub truncated_texts: bool,
    /// What is missing, and how to get it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notice: Option<String>,
    pub scroll: Scroll,
}

/// The page as it is: a snapshot is something that the caller asked to read, so values are not masked.
pub fn take(page: &Page, refs: &mut Refs, id: String, format: Format, limits: Limits) -> Snapshot {
    let main = page.main();
    let mut snapshot = Snapshot {
        id,
        url: clip(&public_url(&main.url), 500),
        title: clip(&main.title, 200),
        busy: page.is_busy().then_some(true),
        scroll: main.scroll,
        ..Snapshot::default()
    };
    let mut budget = Budget::new(limits, budget::size_of(&snapshot) + NOTICE_BYTES);
    let unmasked = Secrets::default();
    let mut describer = Describer::new(page, &unmasked);
    match format {
        Format::Json => lists::fill(&mut snapshot, &mut describer, refs, &mut budget),
        Format::Tree => snapshot.tree = Some(tree::render(&mut describer, refs, &mut budget)),
    }
    let (elements, texts) = (budget.elements.left_out, budget.texts.left_out);
    (snapshot.truncated_elements, snapshot.truncated_texts) = (elements > 0, texts > 0);
    snapshot.truncated = elements + texts > 0;
    let unread = page.frames.iter().filter(|frame| !frame.readable).count();
    let notices = [
        snapshot.truncated.then(|| {
            format!("Not shown: {elements} elements and {texts} texts. Pass scope (a selector or ref), use find, or raise maxBytes.")
        }),
        page.has_partial_list().then(|| "A list has mounted only some of its rows; scroll it for more.".to_owned()),
        (unread > 0).then(|| format!("{unread} frames did not answer.")),
    ];
    snapshot.notice = notices.into_iter().flatten().reduce(|all, next| format!("{all} {next}"));
    snapshot
}
