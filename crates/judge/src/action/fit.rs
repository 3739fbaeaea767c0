//! What an intent comes to on a given element, if that element can take it at all.

use jev_language::instruction::{Intent, Reading, Value, literal};
use jev_page::{ControlKind, Flags, NodeId, Page};

use super::{Action, ActionKind, Direction, OptionMatch, match_option};

/// Why an element cannot take an intent.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Misfit {
    /// It is the wrong sort of element.
    Unfit,
    Disabled,
    ReadOnly,
    /// The words describe a value without giving one.
    NoValue(Value),
    NoSuchOption(Value),
    SeveralOptions(Vec<NodeId>),
}

pub fn fit(page: &Page, reading: &Reading, id: NodeId) -> Result<Action, Misfit> {
    let action = fit_enabled(page, reading, id)?;
    let needs_enabled = !matches!(action.kind, ActionKind::Hover | ActionKind::Scroll);
    let mut involved = action.target.iter().chain(&action.options);
    if needs_enabled && involved.any(|&id| page.is_disabled(id)) { Err(Misfit::Disabled) } else { Ok(action) }
}

fn fit_enabled(page: &Page, reading: &Reading, id: NodeId) -> Result<Action, Misfit> {
    use ControlKind as Control;
    let control = page.kind(id);
    let plain = |kind: ActionKind| Ok(Action { key: reading.key.clone(), ..Action::new(kind, Some(id)) });
    if let Some(value) = &reading.value {
        return with_value(page, reading.intent, value, id);
    }
    let can_be_ticked = page.checked(id).is_some();
    match (reading.intent, control) {
        (Intent::Select, _) if page[id].tag == "option" => {
            let select = page.closest(id, |node| node.tag == "select");
            Ok(Action { options: vec![id], ..Action::new(ActionKind::Select, select) })
        }
        (_, Control::File) if page[id].is(Flags::HIDDEN) => Err(Misfit::Unfit),
        (Intent::Click, _) => plain(ActionKind::Click),
        (Intent::DoubleClick, _) => plain(ActionKind::Dblclick),
        (Intent::RightClick, _) => plain(ActionKind::Rightclick),
        (Intent::Hover, _) => plain(ActionKind::Hover),
        (Intent::Focus, _) => plain(ActionKind::Focus),
        (Intent::Press, _) => plain(ActionKind::Press),
        (Intent::Drag, _) => plain(ActionKind::Drag),
        (Intent::Reveal, _) => plain(ActionKind::Scroll),
        (Intent::Clear, Control::Text | Control::Picker) if page.is_read_only(id) => Err(Misfit::ReadOnly),
        (Intent::Clear, Control::Text | Control::Picker | Control::Combobox | Control::Select | Control::File) => {
            plain(ActionKind::Clear)
        }
        (Intent::Expand | Intent::Collapse, Control::Pressable | Control::Combobox) => {
            let says_its_state =
                std::iter::once(id).chain(page.ancestors(id).take(2)).find(|&outer| page.expanded(outer).is_some());
            // A link to another page folds nothing.
            if says_its_state.is_none()
                && page[id]
                    .attribute("href")
                    .is_some_and(|href| !href.contains('#') && !href.starts_with("javascript:") && !href.is_empty())
            {
                return Err(Misfit::Unfit);
            }
            Ok(Action {
                state: Some(reading.intent == Intent::Expand),
                ..Action::new(ActionKind::Click, says_its_state.or(Some(id)))
            })
        }
        (Intent::Check | Intent::Select, _) if can_be_ticked => plain(ActionKind::Check),
        (Intent::Uncheck | Intent::Deselect, _) if can_be_ticked && control != Control::Radio => {
            plain(ActionKind::Uncheck)
        }
        (Intent::Select | Intent::Check, Control::Option) => plain(ActionKind::Select),
        (Intent::Deselect | Intent::Uncheck, Control::Option) => plain(ActionKind::Deselect),
        (Intent::Select, Control::Pressable) if page.is_control(id) => plain(ActionKind::Click),
        (intent, _) => {
            let direction = direction_of(intent).ok_or(Misfit::Unfit)?;
            Ok(Action {
                direction: Some(direction),
                ..Action::new(ActionKind::Scroll, Some(pane_of(page, id).ok_or(Misfit::Unfit)?))
            })
        }
    }
}

fn with_value(page: &Page, intent: Intent, value: &Value, id: NodeId) -> Result<Action, Misfit> {
    use ControlKind as Control;
    let carrying = |kind: ActionKind| Ok(Action { value: Some(value.clone()), ..Action::new(kind, Some(id)) });
    let typed =
        |kind: ActionKind| if value.may_be_typed() { carrying(kind) } else { Err(Misfit::NoValue(value.clone())) };
    let choice = if intent == Intent::Deselect { ActionKind::Deselect } else { ActionKind::Select };
    let opens_list = || {
        let says_so =
            page[id].attribute("aria-haspopup").is_some_and(|popup| popup != "false") || page.expanded(id).is_some();
        says_so
            || page
                .closest(id, |node| node.classes().any(|class| class.contains("dropdown") || class.contains("select")))
                .is_some_and(|outer| page.subtree(outer).len() < 200)
    };
    // A label beside the first part of a date labels all of them.
    let date_group = || page.ancestors(id).take(3).find(|&outer| page.date_parts(outer).is_some());
    if let Some(group) = (page.is_field(id) && is_date(value)).then(date_group).flatten() {
        return in_group(page, intent, value, group);
    }
    match (intent, page.kind(id)) {
        (Intent::Upload, Control::File | Control::Pressable) if page.is_control(id) => typed(ActionKind::Upload),
        (Intent::Set | Intent::Fill | Intent::Select, Control::File) => typed(ActionKind::Upload),
        (Intent::Upload | Intent::AcceptDialog, _) => Err(Misfit::Unfit),
        (Intent::Search, _) if page.takes_text(id) => typed(ActionKind::Fill),
        (Intent::Search, _) => Err(Misfit::Unfit),
        (_, Control::Select | Control::Listbox) => {
            let options = chosen_options(page, id, value);
            match options {
                // A widget that stands in for a select may fetch its options as one types.
                Err(Misfit::NoSuchOption(_)) if page.stand_in_for(id).is_some() => {
                    Ok(Action { target: page.stand_in_for(id), ..carrying(choice)? })
                }
                // An ARIA list may mount more options as it scrolls.
                Err(Misfit::NoSuchOption(_))
                    if page.kind(id) == Control::Listbox && page.subtree(id).any(|part| page.is_partial_list(part)) =>
                {
                    carrying(choice)
                }
                _ => Ok(Action { options: options?, ..carrying(choice)? }),
            }
        }
        (Intent::Fill | Intent::Set | Intent::Select, Control::Combobox | Control::Pressable)
            if page.is_control(id) && is_date_for(page, value, id) =>
        {
            typed(ActionKind::Fill)
        }
        (Intent::Fill, Control::Combobox) if page.takes_text(id) => typed(ActionKind::Fill),
        (_, Control::Combobox) => carrying(choice),
        (_, Control::Pressable) if !page.is_control(id) => in_group(page, intent, value, id),
        (Intent::Deselect, _) => Err(Misfit::Unfit),
        (_, Control::Text) if page.is_read_only(id) && opens_list() && !is_date_for(page, value, id) => {
            carrying(choice)
        }
        (_, Control::Text | Control::Picker) if page.is_read_only(id) && !is_date_for(page, value, id) => {
            Err(Misfit::ReadOnly)
        }
        (Intent::Select, Control::Text) if !page.takes_date(id) && page[id].role != "spinbutton" => carrying(choice),
        (_, Control::Text | Control::Picker | Control::Slider) => typed(ActionKind::Fill),
        (Intent::Set, Control::Toggle) => {
            let on = switch_position(&value.text).ok_or(Misfit::Unfit)?;
            Ok(Action::new(if on { ActionKind::Check } else { ActionKind::Uncheck }, Some(id)))
        }
        (Intent::Select | Intent::Set, Control::Pressable) if opens_list() => carrying(choice),
        _ => Err(Misfit::Unfit),
    }
}

fn is_date(value: &Value) -> bool {
    value.text.len() < 60 && jev_language::dates::whole_date(&value.text).is_some()
}

/// Whether a control that opens something opens a calendar, and the value is a date for it.
fn is_date_for(page: &Page, value: &Value, id: NodeId) -> bool {
    let opens_dialog = page[id].attribute("aria-haspopup") == Some("dialog");
    (opens_dialog || (page.is_field(id) && (page.takes_date(id) || page.is_read_only(id)))) && is_date(value)
}

/// A value for a named group: one of its radios or boxes, the parts of a date, or its only field.
fn in_group(page: &Page, intent: Intent, value: &Value, group: NodeId) -> Result<Action, Misfit> {
    let members = page.controls_in(group);
    if (page.date_parts(group).is_some() || page.code_boxes(group).is_some()) && value.may_be_typed() {
        return Ok(Action { value: Some(value.clone()), ..Action::new(ActionKind::Fill, Some(group)) });
    }
    let can_be_chosen = |&id: &NodeId| page.checked(id).is_some() || page[id].has_role(&["option", "tab"]);
    let choices: Vec<NodeId> = members.iter().copied().filter(can_be_chosen).collect();
    if choices.is_empty() {
        let mut fields = members.iter().filter(|&&id| page.is_field(id) || members.len() == 1);
        let only = fields.next().filter(|_| fields.next().is_none()).ok_or(Misfit::Unfit)?;
        // "Click Save under Search" chooses nothing in a plain text field.
        if intent == Intent::Select
            && page.kind(*only) == ControlKind::Text
            && !page.is_read_only(*only)
            && !page.takes_date(*only)
            && members.len() > 1
        {
            return Err(Misfit::Unfit);
        }
        return with_value(page, intent, value, *only);
    }
    let intent = if intent == Intent::Deselect { Intent::Deselect } else { Intent::Select };
    fit_enabled(page, &Reading::new(intent), one_option(page, &choices, value)?)
}

fn chosen_options(page: &Page, list: NodeId, value: &Value) -> Result<Vec<NodeId>, Misfit> {
    let options: Vec<NodeId> = page.options(list).collect();
    match one_option(page, &options, value) {
        Err(Misfit::NoSuchOption(_)) if page.is_multiple(list) && value.items().len() > 1 => {
            value.items().iter().map(|item| one_option(page, &options, item)).collect()
        }
        found => Ok(vec![found?]),
    }
}

fn one_option(page: &Page, options: &[NodeId], value: &Value) -> Result<NodeId, Misfit> {
    match match_option(page, options, value) {
        OptionMatch::One(option) => Ok(option),
        OptionMatch::Several(options) => Err(Misfit::SeveralOptions(options)),
        OptionMatch::Absent => Err(Misfit::NoSuchOption(value.clone())),
    }
}

/// Whether a value says on or off.
pub fn switch_position(text: &str) -> Option<bool> {
    match literal(text).as_str() {
        "on" | "true" | "yes" | "checked" | "ticked" | "enabled" => Some(true),
        "off" | "false" | "no" | "unchecked" | "unticked" | "disabled" => Some(false),
        _ => None,
    }
}

pub(super) fn direction_of(intent: Intent) -> Option<Direction> {
    Some(match intent {
        Intent::ScrollDown => Direction::Down,
        Intent::ScrollUp => Direction::Up,
        Intent::ScrollLeft => Direction::Left,
        Intent::ScrollRight => Direction::Right,
        Intent::ScrollToEnd => Direction::Bottom,
        Intent::ScrollToStart => Direction::Top,
        _ => return None,
    })
}

/// The pane that scrolls a named thing: itself, one inside it, the one under it if it is a heading, or the one around it.
fn pane_of(page: &Page, id: NodeId) -> Option<NodeId> {
    let scrolls = |&part: &NodeId| page[part].is(Flags::SCROLLS) && !page[part].is_text();
    let heading = page.ancestors(id).take(2).chain([id]).find(|&outer| page.heading_level(outer).is_some());
    let titled = || {
        (id..page[page.section_of(heading?)].end)
            .filter(scrolls)
            .find(|&pane| page.headings_over(pane).next() == heading)
    };
    let framed = || (page[id].tag == "iframe" && page[id].end > id + 1).then_some(id + 1);
    page.subtree(id).find(scrolls).or_else(framed).or_else(titled).or_else(|| page.ancestors(id).find(scrolls))
}
