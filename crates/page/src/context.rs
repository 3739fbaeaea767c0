//! Where a node stands: the records, groups, sections, dialogs and landmarks around it.

use crate::{NodeId, Page};

/// How much of a record's text stands as its title. Enough that masking sees a value whole before it is clipped.
const TITLE_BYTES: usize = 400;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum ContextKind {
    /// A row, list item or card.
    Record,
    /// Whatever stands under a heading, legend or caption.
    Section,
    Dialog,
    /// A form, group, table, menu, panel or frame that has a name.
    Group,
    /// Navigation, header, footer, sidebar, search or main content.
    Landmark,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Context {
    pub kind: ContextKind,
    /// The element that holds the node.
    pub holder: NodeId,
    /// The node whose name or text titles it.
    pub title: NodeId,
}

impl Page {
    /// Everything that places a node, nearest first.
    pub fn contexts(&self, id: NodeId) -> Vec<Context> {
        let mut contexts: Vec<Context> = self.ancestors(id).filter_map(|holder| self.context_at(holder, id)).collect();
        for title in self.headings_over(id).filter(|&title| !self.contains(title, id)) {
            let holder = self.section_of(title);
            // A legend names its fieldset, and a dialog its heading: say it once.
            let repeats = |context: &Context| context.holder == holder && context.kind == ContextKind::Group;
            if self[title].role == "heading" || !contexts.iter().any(repeats) {
                contexts.push(Context { kind: ContextKind::Section, holder, title });
            }
        }
        contexts.sort_by_key(|context| std::cmp::Reverse(context.holder));
        contexts
    }

    /// The two that say most: its own record or group, and what holds that.
    pub fn nearest_contexts(&self, id: NodeId) -> Vec<Context> {
        let record = self.record_of(id);
        let tells = |context: &Context| match context.kind {
            ContextKind::Record => Some(context.holder) == record,
            _ => self[context.holder].role != "main",
        };
        self.contexts(id).into_iter().filter(tells).take(2).collect()
    }

    fn context_at(&self, holder: NodeId, id: NodeId) -> Option<Context> {
        let node = &self[holder];
        let kind = match node.role.as_str() {
            "dialog" | "alertdialog" => ContextKind::Dialog,
            "navigation" | "banner" | "contentinfo" | "complementary" | "search" | "main" => ContextKind::Landmark,
            _ if self.is_record(holder) && self.text_count(holder) > self.text_count(id) => ContextKind::Record,
            _ if !node.name.is_empty() && (!self.is_control(holder) || node.has_role(&["listbox", "treeitem"])) => {
                ContextKind::Group
            }
            _ => return None,
        };
        Some(Context { kind, holder, title: holder })
    }

    /// What a context is called. A record is called by its text.
    pub fn title(&self, context: Context) -> String {
        let node = &self[context.title];
        let text = |id: NodeId| self.text_of(self.subtree(id), TITLE_BYTES);
        match context.kind {
            ContextKind::Record | ContextKind::Section => text(context.title),
            ContextKind::Dialog if node.name.is_empty() => {
                self.subtree(context.title).find(|&id| self.heading_level(id).is_some()).map(text).unwrap_or_default()
            }
            _ => node.name.to_string(),
        }
    }

    /// What sort of thing a context is, in a word: `row`, `card`, `section`, `dialog`, `navigation`.
    pub fn noun(&self, context: Context) -> &str {
        let node = &self[context.holder];
        match (context.kind, node.role.as_str()) {
            (ContextKind::Section, _) => "section",
            (ContextKind::Dialog, _) => "dialog",
            (ContextKind::Record, "listitem") => "item",
            (ContextKind::Record, role) if role != "row" => "card",
            (_, "banner") => "header",
            (_, "contentinfo") => "footer",
            (_, "complementary") => "sidebar",
            (_, "") if node.tag == "iframe" => "frame",
            (_, "") => "group",
            (_, role) => role,
        }
    }
}
