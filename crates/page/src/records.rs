//! Records: rows, list items, articles, and siblings built to one pattern, such as cards.

use rustc_hash::FxHashMap;

use crate::tables::is_cell;
use crate::tree::hash_of;
use crate::{Flags, NodeId, Page};

/// A repeated block with more texts than this is a part of the layout.
const MOST_TEXTS: usize = 80;

pub(crate) fn find(page: &Page) -> Vec<bool> {
    let mut records = vec![false; page.nodes.len()];
    let mut first_of_shape: FxHashMap<(NodeId, u64), NodeId> = FxHashMap::default();
    for id in page.ids() {
        let node = &page[id];
        if node.role == "row" {
            records[id] = !page.is_header_row(id);
        } else if node.has_role(&["listitem", "article"]) {
            records[id] = true;
        } else if let (Some(parent), true) = (node.parent, may_repeat(page, id)) {
            let first = *first_of_shape.entry((parent, page.shape(id))).or_insert(id);
            if first != id {
                (records[first], records[id]) = (true, true);
            }
        }
    }
    records
}

fn may_repeat(page: &Page, id: NodeId) -> bool {
    let node = &page[id];
    let is_box = node.is(Flags::BLOCK | Flags::SHADOW_HOST) || matches!(node.tag.as_str(), "div" | "a" | "form");
    if !is_box || is_cell(node) || matches!(node.tag.as_str(), "tbody" | "ul" | "ol" | "dd" | "pre") {
        return false;
    }
    let (texts, controls) = (page.text_count(id), page.controls_in(id));
    let is_prose = node.tag == "p" && controls.iter().all(|&control| page[control].role == "link");
    let wordless = || controls.iter().filter(|&&control| page.text_count(control) == 0).count();
    !is_prose && texts <= MOST_TEXTS && (texts >= 2 || texts + wordless() >= 2)
}

impl Page {
    pub fn is_record(&self, id: NodeId) -> bool {
        self.records[id]
    }

    /// The records in scope, in document order. They can nest.
    pub fn records(&self) -> impl Iterator<Item = NodeId> {
        self.scoped().filter(|&id| self.is_record(id))
    }

    /// Equal for elements that are built to one pattern.
    pub fn shape(&self, id: NodeId) -> u64 {
        let node = &self[id];
        match node.classes().next() {
            Some(class) => hash_of((&node.tag, class)),
            None => {
                let parts = self.children(id).filter(|&child| !self[child].is_text()).take(3);
                hash_of((&node.tag, parts.map(|part| &self[part].tag).collect::<Vec<_>>()))
            }
        }
    }

    /// The record that a control acts on: the nearest that says something besides the names of its controls.
    pub fn record_of(&self, id: NodeId) -> Option<NodeId> {
        let mut records = self.ancestors(id).filter(|&outer| self.is_record(outer) && !self.is_field_group(outer, id));
        let nearest = records.clone().find(|&record| self.text_count(record) > self.text_count(id));
        let telling = records.find(|&record| self[record].role == "row" || self.has_plain_text(record));
        telling
            .or(nearest)
            .or_else(|| self.ancestors(id).find(|&outer| self.is_record(outer) && self.controls_in(outer).len() > 1))
    }

    /// Whether a repeated block is only the wrapper of a field and its label, as each line of a form is.
    fn is_field_group(&self, block: NodeId, field: NodeId) -> bool {
        let first_text =
            || self.subtree(block).take(40).find(|&id| self[id].has_words()).map(|id| self[id].name.trim());
        self.is_field(field)
            && self[block].role != "row"
            && first_text().is_some_and(|text| self[field].name.starts_with(text))
    }

    fn has_plain_text(&self, record: NodeId) -> bool {
        let is_plain = |text: NodeId| {
            !self.ancestors(text).take_while(|&outer| outer != record).any(|outer| self.is_control(outer))
        };
        let mut texts = self.subtree(record).take(400).filter(|&id| self[id].is_text());
        texts.any(|text| self[text].name.contains(char::is_alphanumeric) && is_plain(text))
    }

    /// Whether any list in scope has mounted only some of its rows.
    pub fn has_partial_list(&self) -> bool {
        self.scoped().any(|id| self.is_partial_list(id))
    }

    /// Whether a node is a grid that declares more rows than it holds, or a pane far taller than its rows fill.
    pub fn is_partial_list(&self, id: NodeId) -> bool {
        let node = &self[id];
        if node.is_text() {
            return false;
        }
        let declares_more = |name: &str, mounted: &dyn Fn() -> usize| {
            let declared = node.attribute(name).and_then(|count| count.parse::<i64>().ok());
            declared.is_some_and(|count| usize::try_from(count).map_or(true, |count| count > mounted()))
        };
        let is_first =
            node.parent.is_some_and(|parent| self.children(parent).find(|&child| !self[child].is_text()) == Some(id));
        node.attribute(".unfilled").is_some()
            || declares_more("aria-rowcount", &|| self.rows(id).len())
            || (is_first
                && declares_more("aria-setsize", &|| node.parent.map_or(0, |parent| self.children(parent).count())))
    }
}
