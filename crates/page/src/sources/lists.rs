//! Finds the lists on a page: rows, items, cards, and terms with their definitions.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::setting::markup;
use super::{Reader, has_class_word};
use crate::tables::is_cell;
use crate::tree::hash_of;
use crate::{Flags, NodeId, Page};

/// Records built to one pattern.
#[derive(Debug, Clone)]
pub struct List {
    /// The element that holds them all.
    pub holder: NodeId,
    /// The nodes of each record.
    pub records: Vec<Range<NodeId>>,
    /// The header rows of a table. They show what an empty table would hold.
    pub head: Vec<Range<NodeId>>,
    /// Equal for the lists that stand in the same place in like records.
    pub key: u64,
    /// Declared by rows, items or terms, and not only by likeness.
    pub is_declared: bool,
}

impl Reader<'_> {
    /// Every list among some nodes, nested ones too. A lone element counts as one when `keeps_lone`.
    pub fn lists(&mut self, nodes: Range<NodeId>, keeps_lone: bool) -> Vec<List> {
        let page = self.page;
        let mut lists: Vec<List> = Vec::new();
        for holder in nodes.clone().filter(|&id| page[id].end > id + 1 && page.text_count(id) > 0) {
            let node = &page[holder];
            let mut add = |records: Vec<Range<NodeId>>, is_declared| {
                let path = page
                    .ancestors(records.first().map_or(holder, |first| first.start))
                    .take_while(|&outer| outer > nodes.start);
                let steps: Vec<_> =
                    records.first().map(|first| first.start).into_iter().chain(path).map(|id| step(page, id)).collect();
                let head = page.subtree(holder).filter(|&row| page[row].role == "row" && page.is_header_row(row));
                let head = if records.is_empty() { head.map(|row| page.subtree(row)).collect() } else { Vec::new() };
                lists.push(List { holder, records, head, key: hash_of(steps), is_declared });
            };
            if node.tag == "table" || node.has_role(&["table", "grid", "treegrid"]) {
                let rows = page.rows(holder);
                let records = self.data_rows(rows.iter().copied());
                if !records.is_empty() || rows.iter().any(|&row| page.is_header_row(row)) {
                    add(records, true);
                }
            } else if node.tag == "dl" && page.children(holder).any(|child| page[child].role == "term") {
                let starts: Vec<NodeId> =
                    page.children(holder).filter(|&child| page[child].role == "term").chain([node.end]).collect();
                add(starts.windows(2).map(|pair| pair[0]..pair[1]).collect(), true);
            } else if node.role != "row" && !node.is(Flags::PREFORMATTED) && node.tag != "select" {
                for group in like_children(page, holder) {
                    let is_declared = page[group[0]].has_role(&["listitem", "article"]);
                    if group.len() > 1 || is_declared || keeps_lone {
                        add(self.data_rows(group), is_declared);
                    }
                }
            }
        }
        join_wrapped(page, lists)
    }

    /// The rows that hold a record each: not headers, sums, dividers or spacers.
    pub fn data_rows(&mut self, rows: impl IntoIterator<Item = NodeId>) -> Vec<Range<NodeId>> {
        let page = self.page;
        let is_filled = |row: NodeId| {
            page.text_count(row) > 0
                || page.subtree(row).any(|id| page[id].is(Flags::FILLED) || page[id].has_role(&["img", "link"]))
        };
        // A table of labels and values has no columns to sum up.
        let is_headed = |row: NodeId| {
            page.cells(row).len() != 2
                || page
                    .subtree(row)
                    .any(|id| page[id].attribute("colspan").is_some() || page.column_header(id).is_some())
        };
        let holds_data =
            |&row: &NodeId| is_filled(row) && !self.is_head(row) && !(self.is_summary(row) && is_headed(row));
        rows.into_iter().filter(holds_data).map(|row| page.subtree(row)).collect()
    }

    /// The words with which the markup describes a list and its records.
    pub fn list_hints(&self, list: &List) -> String {
        let mut hints = String::new();
        let around = std::iter::once(list.holder).chain(self.page.ancestors(list.holder).take(2));
        around.chain(list.records.first().map(|first| first.start)).for_each(|id| markup(self.page, id, &mut hints));
        hints
    }
}

fn step(page: &Page, id: NodeId) -> (&str, Option<&str>, Option<usize>) {
    let class = page[id].classes().next().filter(|_| page[id].role != "listitem");
    (&page[id].tag, class, is_cell(&page[id]).then(|| page.column(id)).flatten())
}

/// The children with text, grouped by tag and by any class in common.
fn like_children(page: &Page, holder: NodeId) -> Vec<Vec<NodeId>> {
    let mut groups: Vec<Vec<NodeId>> = Vec::new();
    let mut by_class: FxHashMap<(&str, &str), usize> = FxHashMap::default();
    for child in page.children(holder).filter(|&child| !page[child].is_text() && page.text_count(child) > 0) {
        let node = &page[child];
        if is_cell(node)
            || node.role == "row"
            || matches!(node.tag.as_str(), "tbody" | "thead" | "body")
            || has_class_word(page, child, &["divider", "separator"])
        {
            continue;
        }
        let is_state = |class: &&str| {
            matches!(
                *class,
                "active"
                    | "selected"
                    | "current"
                    | "odd"
                    | "even"
                    | "first"
                    | "last"
                    | "completed"
                    | "done"
                    | "featured"
            )
        };
        let mut classes: Vec<&str> =
            node.classes().filter(|class| !is_state(class) && !node.has_role(&["listitem", "article"])).collect();
        classes.extend(classes.is_empty().then_some(""));
        let group = classes.iter().find_map(|class| by_class.get(&(&node.tag, class)).copied()).unwrap_or(groups.len());
        groups.resize(groups.len().max(group + 1), Vec::new());
        groups[group].push(child);
        by_class.extend(classes.into_iter().map(|class| ((node.tag.as_str(), class), group)));
    }
    groups
}

/// Cards are often dealt into rows or columns that hold nothing else: those are one list.
fn join_wrapped(page: &Page, lists: Vec<List>) -> Vec<List> {
    let texts = |list: &List| list.records.iter().map(|record| page.text_count(record.start)).sum::<usize>();
    let mut joined: Vec<List> = Vec::new();
    let mut open: FxHashMap<(u64, Option<NodeId>), (usize, NodeId)> = FxHashMap::default();
    for list in lists {
        let parent = page[list.holder].parent;
        let is_bare =
            page[list.holder].tag == "div" && list.records.len() > 1 && texts(&list) == page.text_count(list.holder);
        let is_grid_row = is_bare
            && has_class_word(page, list.holder, &["row", "columns", "deck", "col", "column"])
            && texts(&list) >= 2 * list.records.len();
        let end = page[list.holder].end;
        match open
            .get_mut(&(list.key, parent))
            .filter(|(_, last)| is_grid_row && (*last..list.holder).all(|id| !page[id].has_words()))
        {
            Some((at, last)) => {
                joined[*at].records.extend(list.records);
                (joined[*at].holder, *last) = (parent.unwrap_or(0), end);
            }
            None => {
                open.extend(is_grid_row.then_some(((list.key, parent), (joined.len(), end))));
                joined.push(list);
            }
        }
    }
    joined
}
