//! Elements as callers, judges and error messages see them.

use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{Checked, Context, ControlKind, Flags, NodeId, Page, Refs, Secrets, clip, quoted};

const LONGEST_NAME: usize = 900;
const LONGEST_TITLE: usize = 80;
/// How many options of a select are listed. All of them can be chosen.
const LISTED_OPTIONS: usize = 50;

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct ElementOption {
    pub index: usize,
    pub label: String,
    pub value: String,
    pub selected: bool,
    pub disabled: bool,
}

/// An observed control.
#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "ObservedElement")]
pub struct Element {
    /// Its ref.
    pub id: String,
    pub frame: usize,
    pub role: String,
    /// The accessible name.
    pub name: String,
    /// The text beside a field that has no proper name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    pub context: String,
    pub tag: String,
    pub input_type: String,
    pub disabled: bool,
    pub read_only: bool,
    pub fillable: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub field_name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub form_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub form_name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub popup: Option<String>,
    /// The `id`s in its `aria-controls`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub controls: Option<Vec<String>>,
    /// For an option, the `id` of its list.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub listbox_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expanded: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub selected: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub required: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub multiple: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub filled: Option<bool>,
    /// What a field shows. Only snapshots have it, and never for a password.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checked: Option<Checked>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub options: Option<Vec<ElementOption>>,
    /// How many options a select has, when `options` lists only some.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub option_count: Option<usize>,
}

/// Puts nodes into words, masking values in all page text. It caches what the nodes of one record share.
pub struct Describer<'a> {
    pub page: &'a Page,
    secrets: &'a Secrets,
    titles: FxHashMap<Context, String>,
    identities: FxHashMap<Option<NodeId>, u64>,
}

impl<'a> Describer<'a> {
    pub fn new(page: &'a Page, secrets: &'a Secrets) -> Self {
        Describer { page, secrets, titles: FxHashMap::default(), identities: FxHashMap::default() }
    }

    /// One that masks the same values on another page.
    pub(crate) fn of(&self, page: &'a Page) -> Self {
        Describer::new(page, self.secrets)
    }

    /// Page text, masked and then clipped.
    pub fn show(&self, text: &str, limit: usize) -> String {
        clip(&self.secrets.mask(&text[..text.floor_char_boundary(limit.saturating_mul(4).saturating_add(256))]), limit)
    }

    pub fn role(&self, id: NodeId) -> &'a str {
        let role = self.page[id].role.as_str();
        if role.is_empty() || role == "none" { "generic" } else { role }
    }

    pub fn reference(&mut self, id: NodeId, refs: &mut Refs) -> String {
        let id = self.page.element_of(id);
        refs.name(self.page.address(id), self.fingerprint(id))
    }

    /// Whether the ref that an element was given no longer holds.
    pub(crate) fn has_outdated_ref(&mut self, id: NodeId, refs: &Refs) -> bool {
        refs.fingerprint_of(self.page.address(id)).is_some_and(|given| given != self.fingerprint(id))
    }

    fn fingerprint(&mut self, id: NodeId) -> u64 {
        let (page, holder) = (self.page, self.page.holder(id));
        let identity = *self.identities.entry(holder).or_insert_with(|| page.identity(holder));
        page.fingerprint_in(id, identity)
    }

    /// The two nearest things that place a node, such as `row "Invoice 17" in section "Unpaid"`.
    pub fn context(&mut self, id: NodeId) -> String {
        let page = self.page;
        let mut text = String::new();
        for context in page.nearest_contexts(id) {
            if !self.titles.contains_key(&context) {
                let (noun, title) = (page.noun(context), self.show(&page.title(context), LONGEST_TITLE));
                self.titles.insert(
                    context,
                    if title.is_empty() { noun.to_owned() } else { format!("{noun} {}", quoted(&title)) },
                );
            }
            text.extend([if text.is_empty() { "" } else { " in " }, &self.titles[&context]]);
        }
        text
    }

    /// One line for a message: `button "Edit" in row "Invoice 17"`.
    pub fn line(&mut self, id: NodeId) -> String {
        let id = self.page.element_of(id);
        let (name, context) = (self.show(&self.page.label(id), LONGEST_TITLE), self.context(id));
        let role =
            if self.role(id) == "generic" { format!("<{}>", self.page[id].tag) } else { self.role(id).to_owned() };
        let named = if name.is_empty() { role } else { format!("{role} {}", quoted(&name)) };
        if context.is_empty() { named } else { format!("{named} in {context}") }
    }

    pub fn option(&self, option: NodeId, index: usize) -> ElementOption {
        let node = &self.page[option];
        ElementOption {
            index,
            label: self.show(&node.name, LONGEST_NAME),
            value: self.show(node.attribute(".value").unwrap_or(&node.name), LONGEST_NAME),
            selected: self.page.is_selected(option),
            disabled: self.page.is_disabled(option),
        }
    }

    pub fn element(&mut self, id: NodeId, refs: &mut Refs) -> Element {
        let (page, id) = (self.page, self.page.element_of(id));
        let (node, kind) = (&page[id], page.kind(id));
        let attribute = |id: NodeId, name: &str| page[id].attribute(name).map(|value| self.show(value, LONGEST_TITLE));
        let form = page.form_of(id);
        let list = page.closest(id, |outer| outer.role == "listbox").filter(|_| kind == ControlKind::Option);
        let option_count = (kind == ControlKind::Select).then(|| page.options(id).count());
        let listed = || {
            page.options(id).enumerate().filter(|&(index, option)| index < LISTED_OPTIONS || page.is_selected(option))
        };
        let mut element = Element {
            id: String::new(),
            context: String::new(),
            frame: node.frame,
            role: self.role(id).to_owned(),
            name: self.show(&page.name(id), LONGEST_NAME),
            label: page.near_label(id).map(|label| self.show(&label, LONGEST_NAME)),
            tag: node.tag.to_string(),
            input_type: node.input_type().into(),
            disabled: page.is_disabled(id),
            read_only: page.is_read_only(id),
            fillable: page.takes_text(id) || kind == ControlKind::Picker,
            field_name: attribute(id, "name"),
            form_id: form.and_then(|form| attribute(form, "id")),
            form_name: form.and_then(|form| attribute(form, "aria-label").or_else(|| attribute(form, "name"))),
            popup: attribute(id, "aria-haspopup").filter(|popup| popup != "false"),
            controls: attribute(id, "aria-controls").map(|ids| ids.split_whitespace().map(str::to_owned).collect()),
            listbox_id: list.and_then(|list| attribute(list, "id")),
            expanded: page.expanded(id),
            selected: node.state("aria-selected"),
            required: page.is_required(id).then_some(true),
            multiple: page.is_multiple(id).then_some(true),
            filled: matches!(kind, ControlKind::Text | ControlKind::Picker)
                .then(|| node.is(Flags::FILLED) || page.text_count(id) > 0),
            value: None,
            checked: page.checked(id),
            options: option_count.map(|_| listed().map(|(index, option)| self.option(option, index)).collect()),
            option_count: option_count.filter(|&count| count > LISTED_OPTIONS),
        };
        element.id = self.reference(id, refs);
        element.context = self.context(id);
        element
    }
}
