//! Which elements a person can operate, of what kind they are, and in what state.

use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use crate::{Flags, Node, NodeId, Page};

/// How a control is operated.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum ControlKind {
    /// A button, link, tab, menu item, tree item, or an element that merely listens for clicks.
    Pressable,
    /// Takes typed text: an input, a text area, rich text or a spin button.
    Text,
    /// An input whose value is picked, not typed: date, time or colour.
    Picker,
    /// A checkbox or a switch.
    Toggle,
    Radio,
    /// A native `<select>`.
    Select,
    /// An ARIA combobox, or a button that opens a list. It may take text too.
    Combobox,
    /// An ARIA list whose options are always shown.
    Listbox,
    /// An option of an ARIA list.
    Option,
    Slider,
    File,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Checked {
    Yes,
    No,
    Mixed,
}

impl Serialize for Checked {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Checked::Mixed => serializer.serialize_str("mixed"),
            other => serializer.serialize_bool(*other == Checked::Yes),
        }
    }
}

impl JsonSchema for Checked {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Checked".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "enum": [true, false, "mixed"] })
    }
}

/// The most texts that a roleless element can hold and still be one thing to click.
const CLICKABLE_TEXTS: usize = 12;

fn kind_by_role(node: &Node) -> Option<ControlKind> {
    Some(match node.role.as_str() {
        // Older widget libraries give a slider's handle no role.
        "" if node.is(Flags::TABBABLE) && node.classes().any(|class| class.ends_with("slider-handle")) => {
            ControlKind::Slider
        }
        "" => return None,
        _ if node.tag == "select" => ControlKind::Select,
        _ if node.tag == "option" => return None,
        "button" if node.input_type() == "file" => ControlKind::File,
        "button" if node.attribute("aria-haspopup") == Some("listbox") => ControlKind::Combobox,
        "button" | "link" | "tab" | "menuitem" | "treeitem" => ControlKind::Pressable,
        "textbox" | "searchbox" | "spinbutton" => match node.input_type().as_str() {
            "date" | "time" | "datetime-local" | "month" | "week" | "color" => ControlKind::Picker,
            _ => ControlKind::Text,
        },
        "checkbox" | "switch" | "menuitemcheckbox" => ControlKind::Toggle,
        "radio" | "menuitemradio" => ControlKind::Radio,
        "combobox" => ControlKind::Combobox,
        "listbox" => ControlKind::Listbox,
        "option" => ControlKind::Option,
        "slider" => ControlKind::Slider,
        _ => return None,
    })
}

pub(crate) fn find(page: &Page) -> Vec<NodeId> {
    let by_role: Vec<NodeId> = page.ids().filter(|&id| is_operable(page, id)).collect();
    let mut controls = by_role.clone();
    controls.extend(page.ids().filter(|&id| is_clickable(page, id, &by_role)));
    controls.sort_unstable();
    controls
}

fn is_operable(page: &Page, id: NodeId) -> bool {
    let node = &page[id];
    match kind_by_role(node) {
        None => false,
        Some(ControlKind::File) => true,
        Some(ControlKind::Toggle | ControlKind::Radio) if node.is(Flags::HIDDEN) => {
            node.tag == "input" && page.label_elements(id).any(|label| !page[label].is(Flags::HIDDEN))
        }
        // Widgets mirror their value into a field that nobody is meant to reach.
        Some(_) if node.state("aria-hidden") == Some(true) && matches!(node.tag.as_str(), "input" | "textarea") => {
            false
        }
        Some(ControlKind::Select)
            if node.state("aria-hidden") == Some(true) || node.flags.contains(Flags::ARIA_HIDDEN | Flags::CLIPPED) =>
        {
            !node.name.is_empty()
        }
        Some(_) => !node.is(Flags::HIDDEN),
    }
}

/// Whether an element with no control's role still invites a click.
fn is_clickable(page: &Page, id: NodeId, by_role: &[NodeId]) -> bool {
    let node = &page[id];
    let dragged = || node.attribute("draggable") == Some("true");
    if node.is_text()
        || node.is(Flags::HIDDEN)
        || !(node.is(Flags::POINTER | Flags::LISTENS | Flags::TABBABLE) || dragged())
    {
        return false;
    }
    let is_frame_part = matches!(node.tag.as_str(), "html" | "body" | "form" | "iframe" | "option" | "optgroup");
    if is_frame_part || kind_by_role(node).is_some() || (node.tag == "label" && node.attribute("for").is_some()) {
        return false;
    }
    let inside = within(by_role, page, id);
    let texts = page.text_count(id);
    let own_texts =
        texts.saturating_sub(inside.iter().take(CLICKABLE_TEXTS).map(|&inner| page.text_count(inner)).sum());
    let wraps_field = inside.iter().any(|&inner| kind_by_role(&page[inner]) != Some(ControlKind::Pressable));
    let is_part = |outer: &Node| {
        outer.tag == "label" || outer.has_role(&["button", "link", "option", "menuitem", "combobox", "treeitem", "tab"])
    };
    if (!inside.is_empty() && own_texts == 0) || page.ancestors(id).take(4).any(|outer| is_part(&page[outer])) {
        return false;
    }
    if node.is(Flags::POINTER | Flags::LISTENS) || dragged() {
        let is_item = node.has_role(&["row", "listitem", "article"]);
        let is_one_thing =
            texts <= CLICKABLE_TEXTS && !node.has_role(&["list", "table", "menu", "tablist", "tree", "dialog"]);
        return is_item || (is_one_thing && !wraps_field);
    }
    inside.is_empty()
        && texts <= 2
        && !node.is(Flags::SCROLLS)
        && node.has_role(&["", "columnheader", "gridcell", "img"])
}

/// The part of a sorted list that lies under `id`.
fn within<'a>(sorted: &'a [NodeId], page: &Page, id: NodeId) -> &'a [NodeId] {
    &sorted[sorted.partition_point(|&other| other <= id)..sorted.partition_point(|&other| other < page[id].end)]
}

pub(crate) fn topmost_modal(page: &Page) -> Option<NodeId> {
    page.ids().rev().find(|&id| {
        let node = &page[id];
        let declared = node.has_role(&["dialog", "alertdialog"]) && node.state("aria-modal") == Some(true);
        let shown =
            node.is(Flags::ON_SCREEN) && !node.is(Flags::HIDDEN | Flags::ARIA_HIDDEN | Flags::INERT | Flags::CLIPPED);
        (node.is(Flags::MODAL) || declared) && !node.is_text() && shown && node.end > id + 1
    })
}

impl Page {
    /// The controls in scope, in document order. Disabled ones are included.
    pub fn controls(&self) -> impl Iterator<Item = NodeId> {
        self.controls.iter().copied().filter(|&id| self.in_scope(id))
    }

    /// The controls under a node, without the node itself.
    pub fn controls_in(&self, id: NodeId) -> &[NodeId] {
        within(&self.controls, self, id)
    }

    pub fn is_control(&self, id: NodeId) -> bool {
        self.controls.binary_search(&id).is_ok()
    }

    /// How a node is operated. Anything without a control's role can only be pressed.
    pub fn kind(&self, id: NodeId) -> ControlKind {
        kind_by_role(&self[id]).unwrap_or(ControlKind::Pressable)
    }

    /// Whether it is a control that holds a value.
    pub fn is_field(&self, id: NodeId) -> bool {
        !matches!(self.kind(id), ControlKind::Pressable | ControlKind::Option)
    }

    /// Whether typing into it changes its text.
    pub fn takes_text(&self, id: NodeId) -> bool {
        let node = &self[id];
        let is_box = matches!(node.tag.as_str(), "input" | "textarea") || node.is(Flags::EDITABLE);
        is_box && matches!(self.kind(id), ControlKind::Text | ControlKind::Combobox) && !self.is_read_only(id)
    }

    pub fn is_read_only(&self, id: NodeId) -> bool {
        self[id].is(Flags::READ_ONLY) || self[id].state("aria-readonly") == Some(true)
    }

    pub fn is_required(&self, id: NodeId) -> bool {
        self[id].attribute("required").is_some() || self[id].state("aria-required") == Some(true)
    }

    pub fn is_disabled(&self, id: NodeId) -> bool {
        let declared =
            std::iter::once(id).chain(self.ancestors(id)).find_map(|outer| self[outer].state("aria-disabled"));
        // Links have no `disabled` attribute, so style sheets mark them, or their list item, with a class.
        let styled = |id: NodeId| self[id].classes().any(|class| class == "disabled");
        let item = self[id].parent.filter(|&parent| self[parent].tag == "li");
        self[id].is(Flags::DISABLED)
            || declared == Some(true)
            || (!self.is_field(id) && (styled(id) || item.is_some_and(styled)))
    }

    /// The open modal dialog, if there is one.
    pub fn modal(&self) -> Option<NodeId> {
        self.modal
    }

    /// Whether it is inert, or behind a modal dialog. A menu mounted after the dialog is not behind it.
    pub fn is_blocked(&self, id: NodeId) -> bool {
        let behind = |modal: NodeId| {
            let frame = self.frames[self[modal].frame].owner.unwrap_or(0);
            let in_popup =
                || self.closest(id, |node| node.has_role(&["listbox", "menu", "dialog", "tree", "grid"])).is_some();
            self.contains(frame, id) && !self.contains(modal, id) && !(id > modal && in_popup())
        };
        self[id].is(Flags::INERT) || self.modal.is_some_and(behind)
    }

    /// The state of anything that can be ticked or pressed in.
    pub fn checked(&self, id: NodeId) -> Option<Checked> {
        let node = &self[id];
        let of = |on: bool| if on { Checked::Yes } else { Checked::No };
        if matches!(node.input_type().as_str(), "checkbox" | "radio") {
            let is_on = node.is(Flags::CHECKED) || (node.role == "switch" && node.state("aria-checked") == Some(true));
            return Some(if node.is(Flags::MIXED) { Checked::Mixed } else { of(is_on) });
        }
        match node.attribute("aria-checked").or(node.attribute("aria-pressed")) {
            Some("mixed") => Some(Checked::Mixed),
            Some(state) => Some(of(state == "true")),
            None => matches!(self.kind(id), ControlKind::Toggle | ControlKind::Radio).then_some(Checked::No),
        }
    }

    pub fn is_selected(&self, id: NodeId) -> bool {
        self[id].is(Flags::SELECTED) || self[id].state("aria-selected") == Some(true)
    }

    pub fn expanded(&self, id: NodeId) -> Option<bool> {
        let details = self[id].parent.filter(|&parent| self[id].tag == "summary" && self[parent].tag == "details");
        self[id].state("aria-expanded").or(details.map(|details| self[details].attribute("open").is_some()))
    }

    pub fn is_multiple(&self, id: NodeId) -> bool {
        self[id].attribute("multiple").is_some() || self[id].state("aria-multiselectable") == Some(true)
    }

    /// The options under a select or a list.
    pub fn options(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        self.subtree(id).filter(|&inner| self[inner].role == "option")
    }

    /// What a field shows: its text, or its chosen options. None for a password, and for what is not a field.
    pub fn value(&self, id: NodeId) -> Option<String> {
        let node = &self[id];
        let declared = || node.attribute("aria-valuetext").or(node.attribute("aria-valuenow")).map(str::to_owned);
        match self.kind(id) {
            _ if node.is(Flags::SECRET) => None,
            ControlKind::Select | ControlKind::Listbox => {
                let chosen = self.options(id).filter(|&option| self.is_selected(option));
                Some(chosen.map(|option| self[option].name.as_str()).collect::<Vec<_>>().join(", "))
            }
            ControlKind::Text | ControlKind::Picker | ControlKind::Combobox | ControlKind::Slider => {
                if matches!(node.tag.as_str(), "input" | "textarea") {
                    return Some(node.attribute(".value").unwrap_or_default().to_owned());
                }
                let lines = || self.runs(id).into_iter().map(|run| run.text).collect::<Vec<_>>().join("\n");
                Some(declared().unwrap_or_else(lines))
            }
            _ => None,
        }
    }

    /// The form that holds a control.
    pub fn form_of(&self, id: NodeId) -> Option<NodeId> {
        self.closest(id, |node| node.tag == "form" || node.role == "form")
    }

    /// The element that has the focus.
    pub fn focused(&self) -> Option<NodeId> {
        let has_focus = |node: &Node| node.is(Flags::FOCUSED) && !node.is_text() && node.tag != "body";
        let mut focused = self.ids().filter(|&id| has_focus(&self[id]));
        // Every frame has an active element; the real one is reached through focused frames alone.
        focused.rfind(|&id| self.frames[self[id].frame].owner.is_none_or(|owner| has_focus(&self[owner])))
    }
}
