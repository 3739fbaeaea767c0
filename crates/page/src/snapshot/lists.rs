//! The JSON snapshot: flat lists of elements, texts and records.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::Snapshot;
use super::budget::{Budget, Sort, size_of};
use crate::{ControlKind, Describer, Element, NodeId, Page, Refs, TextRun, clip};

/// Longer text is cut in a snapshot, and is never evidence.
pub const LONGEST_TEXT: usize = 700;

/// A line of text on the page.
#[derive(Debug, Clone, Serialize, JsonSchema)]
#[schemars(rename = "ObservedText")]
pub struct Text {
    pub id: String,
    pub frame: usize,
    pub role: String,
    pub text: String,
    pub context: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub truncated: Option<bool>,
}

/// A row, list item or card.
#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "ObservedRecord")]
pub struct Record {
    pub id: String,
    pub frame: usize,
    pub context: String,
    pub text_ids: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent_id: Option<String>,
}

impl Page {
    /// The id under which a snapshot lists the text that starts at a node.
    pub fn text_id(&self, id: NodeId) -> String {
        format!("t{}_{id}", self[id].frame)
    }

    /// The role of the nearest element that gives a text one.
    pub fn text_role(&self, id: NodeId) -> &str {
        let near = std::iter::once(id).chain(self.ancestors(id).take(3));
        near.map(|outer| self[outer].role.as_str()).find(|role| !role.is_empty() && *role != "none").unwrap_or("text")
    }
}

pub(super) fn fill(snapshot: &mut Snapshot, describer: &mut Describer, refs: &mut Refs, budget: &mut Budget) {
    let page = describer.page;
    let is_caption = |run: &TextRun| page.closest(run.owner, |node| node.has_role(&["button", "textbox"])).is_some();
    let runs: Vec<TextRun> =
        page.scope_roots().flat_map(|root| page.runs(root)).filter(|run| !is_caption(run)).collect();
    let mut items: Vec<(NodeId, Sort)> = page.controls().map(|id| (id, Sort::Element)).collect();
    items.extend(runs.iter().map(|run| (run.nodes.start, Sort::Text)));
    items.sort_unstable_by_key(|&(id, _)| id);

    let mut elements: Vec<(NodeId, Element)> = Vec::new();
    let mut texts: Vec<(NodeId, Text)> = Vec::new();
    let mut records: BTreeMap<NodeId, (Record, Vec<NodeId>)> = BTreeMap::new();
    budget.choose(page, &items, |budget, index| {
        let (id, sort) = items[index];
        if sort == Sort::Element {
            let mut element = describer.element(id, refs);
            let shown = page.value(id).filter(|value| !value.is_empty() && page.kind(id) != ControlKind::Select);
            element.value = shown.map(|value| clip(&value, LONGEST_TEXT));
            let fits = budget.spend(size_of(&element));
            elements.extend(fits.then_some((id, element)));
            return fits;
        }
        let text = text_of(describer, &runs[runs.partition_point(|run| run.nodes.start < id)]);
        let holder = page.ancestors(id).find(|&outer| page.is_record(outer) && page.in_scope(outer));
        let unlisted =
            holder.filter(|holder| !records.contains_key(holder)).map(|holder| (holder, record_of(describer, holder)));
        let fits = budget
            .spend(size_of(&text) + text.id.len() + 3 + unlisted.as_ref().map_or(0, |(_, record)| size_of(record)));
        if fits {
            records.extend(unlisted.map(|(holder, record)| (holder, (record, Vec::new()))));
            if let Some((_, members)) = holder.and_then(|holder| records.get_mut(&holder)) {
                members.push(id);
            }
            texts.push((id, text));
        }
        fits
    });

    snapshot.elements = in_order(elements);
    snapshot.texts = in_order(texts);
    snapshot.record_inventory_complete = Some(budget.texts.left_out == 0 && !page.has_partial_list());
    let finished = records.into_values().map(|(record, mut members)| {
        members.sort_unstable();
        Record { text_ids: members.into_iter().map(|id| page.text_id(id)).collect(), ..record }
    });
    snapshot.records = Some(finished.collect());
}

fn in_order<T>(mut items: Vec<(NodeId, T)>) -> Vec<T> {
    items.sort_by_cached_key(|&(id, _)| id);
    items.into_iter().map(|(_, item)| item).collect()
}

fn text_of(describer: &mut Describer, run: &TextRun) -> Text {
    let page = describer.page;
    let text = clip(&run.text, LONGEST_TEXT);
    // In a table the column says more than the row, which `records` gives anyway.
    let column = page.column_header(run.owner).filter(|&header| header != run.text);
    Text {
        id: page.text_id(run.nodes.start),
        frame: page[run.owner].frame,
        role: page.text_role(run.owner).to_owned(),
        context: column.map_or_else(|| describer.context(run.owner), str::to_owned),
        truncated: (text != run.text).then_some(true),
        text,
    }
}

fn record_of(describer: &mut Describer, id: NodeId) -> Record {
    let page = describer.page;
    let record_id = |id: NodeId| format!("r{}_{id}", page[id].frame);
    Record {
        id: record_id(id),
        frame: page[id].frame,
        context: describer.context(id),
        text_ids: Vec::new(),
        parent_id: page.ancestors(id).find(|&outer| page.is_record(outer) && page.in_scope(outer)).map(record_id),
    }
}
