//! The things that take one value each: single controls, groups of radios or boxes, and dates in parts.

use std::collections::HashMap;

use jev_judge::action::{Action, ActionKind, Misfit, OptionMatch, fit, match_option};
use jev_language::instruction::{Intent, Reading, Value};
use jev_language::words::{identifier_words, words};
use jev_page::{Checked, ControlKind, Flags, NodeId, Page};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Text,
    /// A select or a list whose options are all there to see.
    List,
    /// A widget that shows its options only when it is opened or typed into.
    Combo,
    Toggle,
    Radios,
    Boxes,
    DateParts,
    Slider,
    File,
}

#[derive(Debug, Clone)]
pub struct Field {
    /// The control, or the element around a group.
    pub id: NodeId,
    pub shape: Shape,
    pub label: String,
    /// The options of a list, or the controls of a group.
    pub members: Vec<NodeId>,
    /// The same for this field after the page is drawn again.
    pub key: String,
}

/// The state that a field is to have.
#[derive(Debug, Clone, PartialEq)]
pub enum Want {
    Value(Value),
    /// These options and no others.
    Exactly(Vec<Value>),
    Without(Value),
    Switch(bool),
}

/// The fields among some controls, in order.
pub fn fields(page: &Page, controls: &[NodeId]) -> Vec<Field> {
    let mut found: Vec<Field> = Vec::new();
    let mut groups: Vec<(String, Shape, Vec<NodeId>)> = Vec::new();
    let mut push = |id, shape, label, members| found.push(Field { id, shape, label, members, key: String::new() });
    let mut date_group = None;
    for &id in controls {
        let shape = match page.kind(id) {
            ControlKind::Text if page.is_read_only(id) && !page.takes_date(id) => continue,
            ControlKind::Text | ControlKind::Picker => Shape::Text,
            ControlKind::Select | ControlKind::Listbox => Shape::List,
            ControlKind::Combobox => Shape::Combo,
            ControlKind::Toggle => Shape::Toggle,
            ControlKind::Radio => Shape::Radios,
            ControlKind::Slider => Shape::Slider,
            ControlKind::File => Shape::File,
            ControlKind::Pressable | ControlKind::Option => continue,
        };
        if matches!(shape, Shape::Toggle | Shape::Radios) {
            let shape = if shape == Shape::Toggle { Shape::Boxes } else { shape };
            let holder = page.closest(id, |node| node.has_role(&["group", "radiogroup"]));
            let name = page[id].attribute("name").filter(|_| shape == Shape::Radios || holder.is_none());
            let name = name.map_or(format!("{holder:?}"), str::to_owned);
            match groups.iter_mut().rfind(|group| group.0 == name && group.1 == shape) {
                Some(group) => group.2.push(id),
                None => groups.push((name, shape, vec![id])),
            }
        }
        if matches!(shape, Shape::Text | Shape::List) && date_group.is_none_or(|group| !page.contains(group, id)) {
            let parted =
                |group: NodeId| Some((group, page.date_parts(group).filter(|_| page.controls_in(group).len() <= 8)?));
            if let Some((group, parts)) =
                page.ancestors(id).take(4).filter_map(parted).max_by_key(|(group, parts)| (parts.len(), *group))
            {
                let parts: Vec<NodeId> = parts.into_iter().map(|(_, part)| part).collect();
                push(group, Shape::DateParts, group_label(page, group, &parts), parts);
                date_group = Some(group);
            }
        }
        if shape != Shape::Radios {
            push(id, shape, page.label(id), if shape == Shape::List { page.options(id).collect() } else { Vec::new() });
        }
    }
    for (_, shape, members) in groups.into_iter().filter(|group| group.1 == Shape::Radios || group.2.len() > 1) {
        let last = members[members.len() - 1];
        let holder = page.ancestors(members[0]).find(|&outer| page.contains(outer, last)).unwrap_or(0);
        push(holder, shape, group_label(page, holder, &members), members);
    }
    found.sort_by_key(|field| field.control());
    let mut seen: HashMap<String, usize> = HashMap::new();
    for field in &mut found {
        let name = page[field.control()].attribute("name").unwrap_or_default();
        // A widget's name may hold its value.
        let label = if field.shape == Shape::Combo && !name.is_empty() { "" } else { &field.label };
        let key = format!("{:?} {name} {label}", field.shape);
        let count = seen.entry(key.clone()).and_modify(|count| *count += 1).or_default();
        field.key = format!("{key} {count}");
    }
    found
}

/// A group's own name, or else the text just before its first control.
fn group_label(page: &Page, holder: NodeId, members: &[NodeId]) -> String {
    let holds_no_more = |&outer: &NodeId| {
        page.controls_in(outer).iter().all(|control| members.contains(control) || !page.is_field(*control))
    };
    let around = std::iter::once(holder).chain(page.ancestors(holder)).take(3);
    let mut groups = around.filter(|&outer| page[outer].has_role(&["group", "radiogroup"]) || holds_no_more(&outer));
    if let Some(named) = groups.find(|&outer| !page[outer].name.is_empty()) {
        return page[named].name.to_string();
    }
    let own = page.label(members[0]);
    let before = (0..members[0]).rev().take(24).take_while(|&id| !(page.is_control(id) && page.is_field(id)));
    let mut texts = before.filter(|&id| page[id].is_text()).map(|id| page[id].name.trim());
    texts
        .find(|text| text.contains(char::is_alphanumeric) && *text != own)
        .filter(|text| text.len() < 120)
        .unwrap_or_default()
        .to_owned()
}

impl Field {
    /// Its first control.
    pub fn control(&self) -> NodeId {
        if matches!(self.shape, Shape::Radios | Shape::Boxes | Shape::DateParts) { self.members[0] } else { self.id }
    }

    pub fn has_options(&self) -> bool {
        matches!(self.shape, Shape::List | Shape::Radios | Shape::Boxes)
    }

    pub fn takes_several(&self, page: &Page) -> bool {
        self.shape == Shape::Boxes || page.is_multiple(self.id)
    }

    /// What its `name` or `id` calls it.
    pub fn markup_name(&self, page: &Page) -> String {
        let node = &page[self.control()];
        let mut said = identifier_words(node.attribute("name").or(node.attribute("id")).unwrap_or_default());
        said.retain(|word| !matches!(word.as_str(), "id" | "input" | "field" | "txt") && word.parse::<u32>().is_err());
        said.join(" ")
    }

    pub fn option(&self, page: &Page, value: &Value) -> OptionMatch {
        match_option(page, &self.members, value)
    }

    fn is_on(page: &Page, member: NodeId) -> bool {
        page.is_selected(member) || page.checked(member) == Some(Checked::Yes)
    }

    pub fn is_empty(&self, page: &Page) -> bool {
        let is_choice = |member: NodeId| Field::is_on(page, member) && page[member].attribute(".value") != Some("");
        match self.shape {
            Shape::List | Shape::Radios | Shape::Boxes => !self.members.iter().any(|&member| is_choice(member)),
            Shape::Toggle => !Field::is_on(page, self.id),
            Shape::Text | Shape::File => !page[self.id].is(Flags::FILLED) && page.text_count(self.id) == 0,
            Shape::Combo | Shape::DateParts | Shape::Slider => false,
        }
    }

    pub fn is_required(&self, page: &Page) -> bool {
        self.shape != Shape::Boxes && (page.is_required(self.control()) || page.is_required(self.id))
    }

    /// Whether it plainly has the wanted state, so that nothing need be sent.
    pub fn shows(&self, page: &Page, want: &Want) -> bool {
        match want {
            _ if self.has_options() => self.actions(page, want).is_ok_and(|actions| actions.is_empty()),
            Want::Switch(on) => Field::is_on(page, self.id) == *on,
            Want::Value(value) => page.value(self.id).is_some_and(|shown| shown == value.text),
            _ => false,
        }
    }

    /// Whether it has lost what was written. A page may reformat a value, and a widget may show it elsewhere.
    pub fn has_lost(&self, page: &Page, want: &Want) -> bool {
        match (self.shape, want) {
            (Shape::Text, Want::Value(value)) if !page[self.id].is(Flags::SECRET) && !page.takes_date(self.id) => {
                let (shown, typed) =
                    (words(&page.value(self.id).unwrap_or_default()).concat(), words(&value.text).concat());
                !shown.contains(&typed)
                    && !super::readback::is_same_number(&page.value(self.id).unwrap_or_default(), &value.text)
            }
            (Shape::Text, Want::Value(value)) => self.is_empty(page) && !value.text.is_empty(),
            (Shape::List | Shape::Radios | Shape::Boxes | Shape::Toggle, _) => !self.shows(page, want),
            _ => false,
        }
    }

    /// The actions that give it the wanted state.
    pub fn actions(&self, page: &Page, want: &Want) -> Result<Vec<Action>, Misfit> {
        let set = |value: &Value| {
            let is_choice = self.shape == Shape::Combo
                && page[self.id].attribute("list").is_none()
                && !page.is_search_field(self.id);
            let intent = if is_choice { Intent::Select } else { Intent::Set };
            fit(page, &Reading { value: Some(value.clone()), ..Reading::new(intent) }, self.id)
        };
        match want {
            _ if self.has_options() => self.choosing(page, want),
            Want::Switch(on) => {
                Ok(vec![fit(page, &Reading::new(if *on { Intent::Check } else { Intent::Uncheck }), self.id)?])
            }
            Want::Value(value) => Ok(vec![set(value)?]),
            Want::Exactly(values) => values.iter().map(set).collect(),
            Want::Without(_) => Err(Misfit::Unfit),
        }
    }

    fn choosing(&self, page: &Page, want: &Want) -> Result<Vec<Action>, Misfit> {
        let find = |value: &Value| match self.option(page, value) {
            OptionMatch::One(option) if page.is_disabled(option) => Err(Misfit::Disabled),
            OptionMatch::One(option) => Ok(option),
            OptionMatch::Several(options) => Err(Misfit::SeveralOptions(options)),
            OptionMatch::Absent => Err(Misfit::NoSuchOption(value.clone())),
        };
        let (value, mut on, mut off) = match want {
            Want::Value(value) => (Some(value), vec![find(value)?], Vec::new()),
            Want::Without(value) => (Some(value), Vec::new(), vec![find(value)?]),
            Want::Exactly(values) => {
                let on: Vec<NodeId> = values.iter().map(find).collect::<Result<_, _>>()?;
                let off = self
                    .members
                    .iter()
                    .copied()
                    .filter(|member| self.takes_several(page) && !on.contains(member))
                    .collect();
                (values.first(), on, off)
            }
            Want::Switch(on) => {
                let says = |&member: &NodeId| {
                    words(&page.label(member)).first().and_then(|word| jev_judge::action::switch_position(word))
                        == Some(*on)
                };
                (None, vec![self.members.iter().copied().find(says).ok_or(Misfit::Unfit)?], Vec::new())
            }
        };
        on.retain(|&member| !Field::is_on(page, member));
        off.retain(|&member| Field::is_on(page, member));
        if self.shape != Shape::List {
            let each =
                |kind, members: Vec<NodeId>| members.into_iter().map(move |member| Action::new(kind, Some(member)));
            return Ok(each(ActionKind::Uncheck, off).chain(each(ActionKind::Check, on)).collect());
        }
        // Each action on a list states the whole choice as this observation shows it, so they are taken one at a time.
        let (kind, options) = if off.is_empty() { (ActionKind::Select, on) } else { (ActionKind::Deselect, off) };
        let action = (!options.is_empty()).then(|| Action {
            options,
            value: value.cloned(),
            ..Action::new(kind, Some(self.id))
        });
        Ok(action.into_iter().collect())
    }
}
