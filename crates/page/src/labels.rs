//! What a person would call a control, whether or not the markup says so.

use jev_language::words::{identifier_words, is_invisible};

use crate::{ControlKind, Flags, NodeId, Page};

/// Longer text beside a field is a paragraph, not its label.
const LONGEST_LABEL: usize = 120;

impl Page {
    /// The accessible name; for an element that has no control's role, its text.
    pub fn name(&self, id: NodeId) -> String {
        let node = &self[id];
        if !node.name.is_empty() || self.is_field(id) || node.has_role(&["button", "link"]) {
            return node.name.trim().to_owned();
        }
        let text = self.text_of(self.subtree(id), 2 * LONGEST_LABEL);
        if text.is_empty() { node.attribute("title").unwrap_or_default().to_owned() } else { text }
    }

    /// The best thing to call it: its name, unless that is missing or a mere placeholder and a label stands near.
    pub fn label(&self, id: NodeId) -> String {
        let name = self.near_label(id).unwrap_or_else(|| self.name(id));
        name.replace(is_invisible, "").trim().to_owned()
    }

    /// The text that serves as a field's label only by standing next to it.
    pub fn near_label(&self, id: NodeId) -> Option<String> {
        let node = &self[id];
        let name = node.name.as_str();
        let kind = self.kind(id);
        let shows_value = || kind == ControlKind::Combobox && name == self.text_of(self.subtree(id), LONGEST_LABEL);
        let is_stock = name.is_empty() || node.attribute("placeholder") == Some(name) || name == "Choose File";
        if !self.is_field(id) || !(is_stock || shows_value()) {
            return None;
        }
        let follows = matches!(kind, ControlKind::Toggle | ControlKind::Radio);
        let mut inner = id;
        for outer in self.ancestors(id).take(8) {
            if self[outer].role == "row" || self[outer].frame != node.frame {
                return self.cell_label(id, inner, outer);
            }
            let (before, after) =
                (|| self.text_beside(id, inner, outer, false), || self.text_beside(id, inner, outer, true));
            let label = if follows { after().or_else(before) } else { before() };
            if label.is_some() || self.has_other_field(outer, id) {
                return label.or_else(|| self.label_element_in(outer, id));
            }
            inner = outer;
        }
        None
    }

    /// The `<label>`s that belong to a control.
    pub fn label_elements(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let wrapping = self.closest(id, |node| node.tag == "label");
        let html_id = self[id].attribute("id");
        // A `for` label is nearly always close by, and searching the whole page for each control would be quadratic.
        let around = self.ancestors(id).take(3).take_while(|&outer| self.subtree(outer).len() < 400).last();
        let pointing = around.into_iter().flat_map(|outer| self.subtree(outer));
        wrapping
            .into_iter()
            .chain(pointing.filter(move |&other| html_id.is_some() && self[other].attribute("for") == html_id))
    }

    /// Words that say what an icon shows: from classes, sprite and file names, and tooltips.
    pub fn icon_hints(&self, id: NodeId) -> Vec<String> {
        let parts = self.subtree(id).take(16).filter(|&part| !self[part].is_text() && self.text_count(part) == 0);
        let mut hints = Vec::new();
        for (name, value) in parts.flat_map(|part| self[part].attributes()) {
            let said = match name {
                "src" => value.rsplit('/').next().and_then(|file| file.split('.').next()),
                "href" => value.split_once('#').map(|(_, sprite)| sprite),
                "class" | "name" | "title" | "alt" | "aria-label" => Some(value),
                _ => name.starts_with("data-").then_some(value),
            };
            for word in said.map(identifier_words).unwrap_or_default() {
                if !hints.contains(&word) {
                    hints.push(word);
                }
            }
        }
        hints
    }

    fn has_other_field(&self, outer: NodeId, id: NodeId) -> bool {
        self.controls_in(outer).iter().any(|&other| other != id && self.is_field(other) && !self.contains(id, other))
    }

    /// The nearest line on one side of `inner` within `outer`, unless another control comes first.
    fn text_beside(&self, field: NodeId, inner: NodeId, outer: NodeId, after: bool) -> Option<String> {
        let is_stop = |&id: &NodeId| self[id].has_words() || (self.is_control(id) && self.is_field(id));
        let is_label_text = |&id: &NodeId| !self[id].is_text() || self.may_label(id, field);
        let nearest = if after {
            (self[inner].end..self[outer].end).take(64).filter(is_stop).find(is_label_text)?
        } else {
            (outer + 1..inner).rev().take(64).filter(is_stop).find(is_label_text)?
        };
        let is_button = |id: NodeId| self.is_control(id) && self[id].role != "link" && !self.contains(id, field);
        if !self[nearest].is_text() || self.ancestors(nearest).take(4).any(is_button) {
            return None;
        }
        let foreign = |label: NodeId| {
            let labels_other = self.referenced(label, "for").any(|other| other != field && self.is_field(other));
            labels_other || (!self.contains(label, field) && self.has_other_field(label, field))
        };
        let mut wrapper = self.ancestors(nearest).take_while(|&wrapper| wrapper != outer);
        let label = wrapper.find(|&wrapper| self[wrapper].tag == "label" || self[wrapper].is(Flags::BLOCK));
        if label.is_some_and(|label| self[label].tag == "label" && foreign(label)) {
            return None;
        }
        let whole = label.filter(|&label| self.controls_in(label).is_empty()).unwrap_or(nearest);
        let text = self.text_of(self.subtree(whole), LONGEST_LABEL + 1);
        (text.len() <= LONGEST_LABEL).then_some(text)
    }

    /// Whether a text can be a label: not a lone mark, and not a widget's own placeholder or value.
    fn may_label(&self, text: NodeId, field: NodeId) -> bool {
        let shows_state = |id: NodeId| {
            let is_state = |class: &str| {
                ["placeholder", "value", "selection", "indicator"]
                    .iter()
                    .any(|part| class.to_lowercase().contains(part))
            };
            self[id].attribute("aria-live").is_some()
                || (self.kind(field) == ControlKind::Combobox && self[id].classes().any(is_state))
        };
        let mut wrappers = self.ancestors(text).take_while(|&outer| !self.contains(outer, field));
        self[text].name.contains(char::is_alphanumeric) && !wrappers.any(shows_state)
    }

    /// A floating label, which follows its field in the markup and points at nothing.
    fn label_element_in(&self, outer: NodeId, field: NodeId) -> Option<String> {
        let own = self.children(outer).find(|&child| self.contains(child, field))?;
        let label = self.subtree(own).find(|&id| self[id].tag == "label" && self[id].attribute("for").is_none())?;
        Some(self.text(label)).filter(|text| !text.is_empty())
    }

    /// In a table a field is called by its column, or in a layout table by the cell before it.
    fn cell_label(&self, field: NodeId, cell: NodeId, row: NodeId) -> Option<String> {
        self.column_header(cell).map(str::to_owned).or_else(|| self.text_beside(field, cell, row, false))
    }
}
