//! Widgets that markup only hints at: search boxes, date fields, labelled groups, panes and drop zones.

use jev_language::words::identifier_words;

use crate::{ControlKind, Flags, NodeId, Page};

/// The part of a date or time that one field of a group holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DatePart {
    Year,
    Month,
    Day,
    Hour,
    Minute,
    Second,
    Meridiem,
}

impl Page {
    /// The words with which a control's markup describes it.
    pub fn markup_words(&self, id: NodeId) -> Vec<String> {
        let described = ["type", "name", "id", "class", "placeholder", "autocomplete"]
            .into_iter()
            .filter_map(|name| self[id].attribute(name));
        described.chain([self[id].name.as_str()]).flat_map(identifier_words).collect()
    }

    pub fn is_search_field(&self, id: NodeId) -> bool {
        let in_search = || self.closest(id, |node| node.role == "search").is_some();
        let says_so = || {
            self.markup_words(id).iter().any(|word| word.starts_with("search") || word == "検")
                || self[id].attribute("name") == Some("q")
        };
        self.takes_text(id) && (self[id].role == "searchbox" || in_search() || says_so())
    }

    /// Whether a text field seems to hold a date or a time.
    pub fn takes_date(&self, id: NodeId) -> bool {
        let is_telling = |word: &str| {
            ["date", "datetime", "time", "calendar", "yyyy", "dob", "birthday"].contains(&word)
                || word.ends_with("picker")
                || word.ends_with("pickr")
        };
        let wrapper_words =
            || self.ancestors(id).take(2).flat_map(|outer| self[outer].classes()).flat_map(identifier_words);
        self.kind(id) == ControlKind::Picker
            || self[id].attribute("aria-haspopup") == Some("grid")
            || self.markup_words(id).into_iter().chain(wrapper_words()).any(|word| is_telling(&word))
    }

    /// Whether typing into a field brings suggestions, of which one is meant to be taken. A search box's are not.
    pub fn suggests(&self, id: NodeId) -> bool {
        let node = &self[id];
        let declared =
            node.role == "combobox" || node.attribute("aria-autocomplete").is_some_and(|kind| kind != "none");
        let styled = || {
            node.classes().any(|class| {
                ["autocomplete", "typeahead", "suggest", "tt-input"].iter().any(|hint| class.contains(hint))
            })
        };
        let searches = || {
            let in_search = self.closest(id, |outer| outer.role == "search").is_some();
            in_search || node.attribute("name") == Some("q") || identifier_words(&self.label(id)) == ["search"]
        };
        (declared || styled()) && node.attribute("list").is_none() && !searches()
    }

    /// Whether a field seems to have an input mask, which may listen to key presses only.
    pub fn is_masked(&self, id: NodeId) -> bool {
        let node = &self[id];
        let shows_skeleton =
            |name: &str| node.attribute(name).is_some_and(|text| text.contains("__") || text.contains("##"));
        let is_numeric =
            node.input_type() == "tel" || matches!(node.attribute("inputmode"), Some("numeric" | "tel" | "decimal"));
        let says_so =
            node.attributes().any(|(name, value)| name.contains("mask") || (name == "class" && value.contains("mask")));
        node.tag == "input" && (is_numeric || says_so || shows_skeleton("placeholder") || shows_skeleton(".value"))
    }

    /// The one-character boxes of a code, given their group or the first of them.
    pub fn code_boxes(&self, id: NodeId) -> Option<Vec<NodeId>> {
        let is_box = |id: NodeId| {
            let is = |name: &str, value: &str| self[id].attribute(name) == Some(value);
            is("maxlength", "1") || is("size", "1") || is("autocomplete", "one-time-code")
        };
        let fields_in = |group: NodeId| {
            self.controls_in(group).iter().copied().filter(|&field| self.is_field(field)).collect::<Vec<_>>()
        };
        let boxes = match self.is_control(id) {
            true if !is_box(id) => return None,
            true => self
                .ancestors(id)
                .take(3)
                .map(fields_in)
                .find(|boxes| boxes.len() > 1)
                .filter(|boxes| boxes[0] == id)?,
            false => fields_in(id),
        };
        (boxes.len() > 1 && boxes.iter().all(|&id| is_box(id))).then_some(boxes)
    }

    /// The combobox that is shown in place of a hidden native select.
    pub fn stand_in_for(&self, select: NodeId) -> Option<NodeId> {
        let is_hidden = self[select].tag == "select" && self[select].is(Flags::ARIA_HIDDEN | Flags::CLIPPED);
        let beside = self.controls_in(self[select].parent.filter(|_| is_hidden)?).iter().copied();
        beside.filter(|&id| id > select && self.is_field(id)).take(1).find(|&id| self.kind(id) == ControlKind::Combobox)
    }

    /// Whether a control says that it gives a file.
    pub fn promises_file(&self, id: NodeId) -> bool {
        let node = &self[id];
        let opens_more = node.attribute("aria-haspopup").is_some() || self.expanded(id).is_some() || node.role == "tab";
        let leads_to_page =
            node.attribute("href").is_some_and(|href| href.len() > 1 && !href.starts_with("javascript:"));
        let says_so = || {
            let label = self.label(id);
            identifier_words(&label)
                .iter()
                .any(|word| ["download", "export", "csv", "pdf", "xlsx"].contains(&word.as_str()))
                || label.contains("ダウンロード")
        };
        node.attribute("download").is_some()
            || (self.kind(id) == ControlKind::Pressable && !opens_more && !leads_to_page && says_so())
    }

    /// The fields of a group that takes a date or a time piece by piece.
    pub fn date_parts(&self, group: NodeId) -> Option<Vec<(DatePart, NodeId)>> {
        let fields = self.controls_in(group).iter().copied().filter(|&id| self.is_field(id));
        let parts: Vec<(DatePart, NodeId)> =
            fields.take(8).map(|id| Some((self.date_part(id)?, id))).collect::<Option<_>>()?;
        let is_distinct =
            parts.iter().enumerate().all(|(at, (part, _))| parts[..at].iter().all(|(earlier, _)| earlier != part));
        (parts.len() >= 2 && is_distinct).then_some(parts)
    }

    fn date_part(&self, id: NodeId) -> Option<DatePart> {
        let part_of = |word: &str| match word {
            "year" | "yyyy" | "yy" | "年" => Some(DatePart::Year),
            "month" | "mm" | "月" => Some(DatePart::Month),
            "day" | "dd" | "日" => Some(DatePart::Day),
            "hour" | "hours" | "hh" | "時" => Some(DatePart::Hour),
            "minute" | "minutes" | "分" => Some(DatePart::Minute),
            "second" | "seconds" | "秒" => Some(DatePart::Second),
            "meridiem" | "am" | "ampm" => Some(DatePart::Meridiem),
            _ => None,
        };
        let first_option = self.options(id).next().map(|option| identifier_words(&self[option].name));
        let said = identifier_words(&self[id].name)
            .into_iter()
            .chain(self.markup_words(id))
            .chain(first_option.unwrap_or_default());
        said.into_iter().find_map(|word| part_of(&word))
    }

    /// The unnamed group of fields that a text stands before as its label, such as a question over some radios.
    pub fn group_labelled_by(&self, label: NodeId) -> Option<NodeId> {
        // A roleless control beside a label is a home-made field.
        let holds_value = |&control: &NodeId| {
            self.is_field(control) || self.checked(control).is_some() || self[control].role.is_empty()
        };
        let has_fields = |id: NodeId| {
            self.controls_in(id).iter().filter(|&&control| !self.contains(control, label)).any(holds_value)
        };
        let starts_with_label = |outer: NodeId| {
            self.subtree(outer).find(|&id| self[id].has_words()).is_some_and(|first| self.contains(label, first))
        };
        let around = self
            .ancestors(label)
            .take(3)
            .take_while(|&outer| starts_with_label(outer))
            .find(|&outer| has_fields(outer));
        let is_group = |&group: &NodeId| {
            self[group].name.is_empty() && self.controls_in(group).len() <= 24 && !self.is_control(group)
        };
        let after = || {
            Some(self[label].end).filter(|&next| {
                self[label].parent.is_some_and(|parent| self.contains(parent, next)) && has_fields(next)
            })
        };
        around.filter(|&group| self[group].tag != "body").or_else(after).filter(is_group)
    }

    /// What "scroll down" scrolls: the open dialog's pane, the page if it scrolls, or else its largest pane.
    pub fn main_pane(&self) -> NodeId {
        let root = self.modal().or(self.scope_roots().next()).unwrap_or(0);
        let height = |id: NodeId| self[id].attribute(".scroll")?.split(' ').nth(1)?.parse::<u32>().ok();
        let panes = self.subtree(root).filter(|&id| height(id).is_some() && self[id].is(Flags::ON_SCREEN));
        let largest = panes.max_by_key(|&id| {
            (self.closest(id, |node| node.has_role(&["navigation", "complementary"])).is_none(), height(id))
        });
        let around = || self.closest(root, |node| node.is(Flags::SCROLLS));
        largest.filter(|_| root != 0 || self.main().scroll.max_y == 0).or_else(around).unwrap_or(0)
    }

    /// Where to drop on something: a heading stands for the column or list that it titles.
    pub fn drop_zone(&self, id: NodeId) -> NodeId {
        let heading =
            std::iter::once(id).chain(self.ancestors(id).take(2)).find(|&outer| self.heading_level(outer).is_some());
        let Some(heading) = heading else { return id };
        let section = self.section_of(heading);
        let is_body = |&part: &NodeId| part >= self[heading].end && self[part].is(Flags::BLOCK);
        let mut bodies =
            self.children(section).filter(is_body).filter(|&part| self.headings_over(part).next() == Some(heading));
        match (bodies.next(), bodies.next()) {
            (Some(only), None) if self[only].attribute("draggable").is_none() => only,
            _ if self[section].tag == "body" => id,
            _ => section,
        }
    }
}
