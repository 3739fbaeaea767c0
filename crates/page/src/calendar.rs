//! Reads a month calendar by its looks, since every library marks one up in its own way.

use jev_language::dates::{dates, month_named};
use jev_language::words::words;

use crate::{ControlKind, Flags, NodeId, Page};

#[derive(Debug, Clone)]
pub struct Calendar {
    pub root: NodeId,
    /// The month on show, as year * 12 + month.
    pub month: i32,
    /// Its days, from the first.
    pub days: Vec<NodeId>,
    pub previous: Option<NodeId>,
    pub next: Option<NodeId>,
    pub year_field: Option<NodeId>,
}

impl Page {
    /// The calendar among what has appeared since `before`.
    pub fn calendar_since(&self, before: &Page) -> Option<Calendar> {
        self.appeared_since(before).into_iter().find_map(|root| self.calendar_in(root))
    }

    fn calendar_in(&self, root: NodeId) -> Option<Calendar> {
        let shown = || self.subtree(root).filter(|&id| !self[id].is(Flags::HIDDEN | Flags::CLIPPED));
        // Whatever days of other months stand around them, a month's own run from 1 upwards.
        let mut days: Vec<NodeId> = Vec::new();
        for (id, number) in shown()
            .filter(|&id| self[id].is_text())
            .filter_map(|id| Some((id, self[id].name.trim().parse::<usize>().ok()?)))
        {
            match number {
                _ if number == days.len() + 1 => days.push(self.element_of(id)),
                1 if days.len() >= 28 => break,
                _ => {}
            }
        }
        let first = *days.first().filter(|_| days.len() >= 28)?;
        let header = || shown().take_while(|&id| id < first).filter(|&id| self[id].tag != "option");
        let said = |id: NodeId| if self[id].is_text() { Some(self[id].name.to_string()) } else { self.value(id) };
        let caption: Vec<String> = header().filter_map(said).flat_map(|text| words(&text)).collect();
        let captioned = || {
            let year = caption.iter().find_map(|word| word.parse::<i32>().ok().filter(|year| *year >= 1000))?;
            let numbered = || caption.windows(2).find(|pair| pair[1] == "月")?[0].parse().ok();
            Some(year * 12 + i32::from(caption.iter().find_map(|word| month_named(word)).or_else(numbered)?))
        };
        let turner = |names: &[&str]| {
            let turns = |&id: &NodeId| {
                let said: Vec<String> = self
                    .markup_words(id)
                    .into_iter()
                    .chain(self[id].attribute("title").map(words).unwrap_or_default())
                    .collect();
                let says = |wanted: &[&str]| said.iter().any(|word| wanted.contains(&word.as_str()));
                says(names)
                    && !says(&["year", "super", "double", "day", "disabled"])
                    && self.text_count(id) <= 1
                    && !self.is_disabled(id)
            };
            header().find(turns)
        };
        let wordless = header().filter(|&id| self[id].role == "button" && self[id].name.is_empty());
        let arrows = <[NodeId; 2]>::try_from(wordless.collect::<Vec<_>>()).ok();
        Some(Calendar {
            root,
            // The middle of the month, which no neighbouring month's label can be mistaken for.
            month: self.labelled_month(days[14]).or_else(captioned)?,
            previous: turner(&["prev", "previous"]).or(arrows.map(|[back, _]| back)),
            next: turner(&["next"]).or(arrows.map(|[_, forward]| forward)),
            year_field: header().find(|&id| {
                self.kind(id) == ControlKind::Text && self.markup_words(id).iter().any(|word| word == "year")
            }),
            days,
        })
    }

    fn labelled_month(&self, day: NodeId) -> Option<i32> {
        let labels = std::iter::once(day)
            .chain(self.ancestors(day).take(2))
            .flat_map(|id| ["aria-label", "title", "data-date"].map(|name| self[id].attribute(name)));
        let date = labels.flatten().flat_map(dates).find_map(|written| written.reading.under(None))?;
        Some(i32::from(date.year?) * 12 + i32::from(date.month))
    }

    pub fn is_day_disabled(&self, day: NodeId) -> bool {
        let is_greyed =
            |id: NodeId| self.is_disabled(id) || self[id].classes().any(|class| class.ends_with("disabled"));
        std::iter::once(day).chain(self.ancestors(day).take(1)).any(is_greyed)
    }
}
