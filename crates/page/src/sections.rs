//! Which heading a node stands under, whether or not the markup wraps the two together.

use rustc_hash::FxHashMap;

use crate::{Flags, NodeId, Page};

/// The level of a title that only its class marks as one.
const STYLED_LEVEL: u8 = 7;
/// The most texts that a header bar holds beside its heading.
const HEADER_TEXTS: usize = 10;

#[derive(Debug)]
pub(crate) struct Sections {
    /// The nearest heading over each node; over a heading, the next one up.
    over: Vec<Option<NodeId>>,
    /// The element whose content each heading titles.
    extent: FxHashMap<NodeId, NodeId>,
}

impl Page {
    /// The headings over a node, nearest first.
    pub fn headings_over(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let over = &self.sections().over;
        std::iter::successors(over[id], |&heading| over[heading].filter(|&outer| outer < heading))
    }

    /// The element whose content a heading titles. Several headings can share one.
    pub fn section_of(&self, heading: NodeId) -> NodeId {
        self.sections().extent.get(&heading).copied().unwrap_or(heading)
    }

    /// 1 to 6 for a heading, 7 for a legend, a summary or a block styled as a title.
    pub fn heading_level(&self, id: NodeId) -> Option<u8> {
        let node = &self[id];
        if node.is_text() || self.text_count(id) == 0 {
            return None;
        }
        if node.role == "heading" {
            let level = node.attribute("aria-level").or(node.tag.strip_prefix('h'));
            return Some(level.and_then(|level| level.parse().ok()).unwrap_or(2));
        }
        let is_title = |class: &str| ["title", "heading", "header"].iter().any(|end| class.ends_with(end));
        let styled = || {
            let is_bare = self.text_count(id) <= 2 && self.controls_in(id).is_empty() && !self.is_control(id);
            is_bare
                && node.role != "columnheader"
                && node.classes().any(is_title)
                && self.subtree(id).all(|part| self[part].role != "heading")
        };
        (matches!(node.tag.as_str(), "legend" | "caption" | "summary") || (node.is(Flags::BLOCK) && styled()))
            .then_some(STYLED_LEVEL)
    }

    fn sections(&self) -> &Sections {
        self.sections.get_or_init(|| {
            let headings: Vec<NodeId> = self.ids().filter(|&id| self.heading_level(id).is_some()).collect();
            let mut sections = Sections { over: vec![None; self.nodes.len()], extent: FxHashMap::default() };
            // Parents come first, so each hands its children the heading that it was given.
            for parent in self.ids().filter(|&id| self[id].end > id + 1) {
                let given = sections.over[parent].filter(|_| !self[parent].has_role(&["dialog", "alertdialog"]));
                let mut open: Vec<(NodeId, u8)> = Vec::new();
                for child in self.children(parent) {
                    let Some(heading) = self.heading_of_bar(child, &headings) else {
                        let is_aside = self[child].has_role(&["navigation", "contentinfo", "complementary", "banner"]);
                        sections.over[child] = open.last().filter(|_| !is_aside).map(|&(heading, _)| heading).or(given);
                        continue;
                    };
                    let level = self.heading_level(heading).unwrap_or(STYLED_LEVEL);
                    open.retain(|&(_, outer)| outer < level);
                    // A heading is placed once, by the outermost parent that it titles.
                    if *sections.extent.entry(heading).or_insert(parent) == parent {
                        sections.over[heading] = open.last().map(|&(outer, _)| outer).or(given);
                    }
                    if child != heading {
                        sections.over[child] = Some(heading);
                    }
                    open.push((heading, level));
                }
            }
            sections
        })
    }

    /// The heading that `id` is, or that it holds as a header bar for the siblings after it.
    fn heading_of_bar(&self, id: NodeId, headings: &[NodeId]) -> Option<NodeId> {
        let inside = &headings[headings.partition_point(|&heading| heading < id)..];
        let heading = *inside.first().filter(|&&heading| heading < self[id].end)?;
        let node = &self[id];
        let stands_alone = self.is_record(id)
            || matches!(
                node.tag.as_str(),
                "section" | "fieldset" | "details" | "table" | "form" | "nav" | "aside" | "iframe" | "html" | "body"
            );
        let is_only = inside.get(1).is_none_or(|&next| next >= node.end);
        let is_named_so =
            node.tag == "header" || node.classes().any(|class| class.contains("head") || class.contains("title"));
        let is_bar = match is_named_so {
            true => self.text_count(id) <= HEADER_TEXTS,
            false => {
                self.text_count(id) == self.text_count(heading)
                    && self.controls_in(id).iter().all(|&control| !self.is_field(control))
            }
        };
        (heading == id || (is_only && is_bar && !stands_alone && !node.has_role(&["dialog", "alertdialog"])))
            .then_some(heading)
    }
}
