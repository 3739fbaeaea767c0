//! What a control has opened: its own list of options, and never another's.

use crate::{Flags, NodeId, Page};

const OPTION_ROLES: &[&str] = &["option", "menuitem", "menuitemradio", "menuitemcheckbox", "treeitem"];

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Popup {
    /// The outermost nodes of what was opened.
    pub roots: Vec<NodeId>,
    pub options: Vec<NodeId>,
}

impl Page {
    /// The popup of `control`: the one that it declares, or else what has appeared since `before`.
    pub fn popup(&self, control: NodeId, before: &Page) -> Popup {
        let owners = || {
            std::iter::once(control)
                .chain(self.ancestors(control).take(2).filter(|&outer| self[outer].role == "combobox"))
        };
        let declared = owners()
            .flat_map(|owner| self.referenced(owner, "aria-controls").chain(self.referenced(owner, "aria-owns")));
        // A virtual list declares a collapsed stand-in for screen readers, beside the options that are shown.
        let shown = |list: NodeId| {
            self.closest(list, |node| !node.is(Flags::CLIPPED)).filter(|&outer| !self.contains(outer, control))
        };
        let mut roots: Vec<NodeId> = declared.filter(|&list| !self[list].is(Flags::HIDDEN)).filter_map(shown).collect();
        if roots.is_empty() {
            roots = self.appeared_since(before);
            // In a widget that says it is closed, what is new is a chip or a value.
            roots
                .retain(|&root| self.expanded(control) != Some(false) || !self.contains(self.widget_of(control), root));
        }
        roots.dedup();
        let nodes = || {
            roots.iter().flat_map(|&root| self.subtree(root)).filter(|&id| !self[id].is(Flags::HIDDEN | Flags::CLIPPED))
        };
        let mut options: Vec<NodeId> =
            nodes().filter(|&id| self[id].has_role(OPTION_ROLES) && self[id].tag != "option").collect();
        if options.is_empty() {
            options = nodes()
                .filter(|&id| self[id].has_words())
                .filter_map(|text| self.roleless_option(text, &roots))
                .collect();
            options.dedup();
        }
        Popup { roots, options }
    }

    /// A list that is always open, as its own popup.
    pub fn list_itself(&self, list: NodeId) -> Popup {
        Popup { roots: vec![list], options: self.options(list).collect() }
    }

    /// What an option is called, without any second line that describes it.
    pub fn option_title(&self, option: NodeId) -> String {
        let first_line = self.runs(option).into_iter().find(|run| run.text.contains(char::is_alphanumeric));
        first_line.map_or_else(|| self.label(option), |run| run.text)
    }

    /// Whether an option is marked as chosen; None when its list does not mark options at all.
    pub fn is_chosen(&self, option: NodeId) -> Option<bool> {
        self[option].state("aria-checked").or(self[option].state("aria-selected"))
    }

    /// The outermost elements that are shown now and were not in `before`.
    pub fn appeared_since(&self, before: &Page) -> Vec<NodeId> {
        let is_shown = |page: &Page, id: NodeId| !page[id].is(Flags::HIDDEN | Flags::CLIPPED);
        let (mut roots, mut id) = (Vec::new(), 0);
        while id < self.nodes.len() {
            let was_shown = || before.find(self.address(id)).is_some_and(|old| is_shown(before, old));
            let is_new = !self[id].is_text() && is_shown(self, id) && !was_shown();
            let is_announcement =
                self[id].attribute("aria-live").is_some() || self[id].has_role(&["status", "alert", "log", "tooltip"]);
            roots.extend((is_new && !is_announcement).then_some(id));
            id = if is_new { self[id].end } else { id + 1 };
        }
        roots
    }

    /// The item that a text belongs to, in a list that gives its items no role.
    fn roleless_option(&self, text: NodeId, roots: &[NodeId]) -> Option<NodeId> {
        let around: Vec<NodeId> =
            self.ancestors(text).take_while(|&outer| roots.iter().any(|&root| self.contains(root, outer))).collect();
        let is_item = |&&outer: &&NodeId| {
            self[outer].has_role(&["listitem", "row"]) || (self.is_control(outer) && self.text_count(outer) <= 3)
        };
        let reacts = || self.ancestors(text).take(6).any(|outer| self[outer].is(Flags::POINTER | Flags::LISTENS));
        let line = || around.iter().find(|&&outer| self[outer].is(Flags::BLOCK)).filter(|_| reacts());
        around.iter().take(4).find(is_item).or_else(line).copied()
    }

    /// The widget that a field is the heart of: the wrapper that shows its chosen value, chips and buttons.
    pub fn widget_of(&self, field: NodeId) -> NodeId {
        let is_alone = |outer: NodeId| {
            let is_rival = |&other: &NodeId| {
                other != field
                    && self.is_field(other)
                    && !self[other].has_role(&["listbox"])
                    && self.name(other) != self.name(field)
            };
            !self.controls_in(outer).iter().any(is_rival)
                && !matches!(self[outer].tag.as_str(), "form" | "body" | "main" | "tr")
        };
        self.ancestors(field)
            .take(5)
            .take_while(|&outer| is_alone(outer) && self.text_count(outer) < 200)
            .last()
            .unwrap_or(field)
    }
}
