//! Data that the page itself holds: "copy the text of the second box", "enter the value of Country".

use jev_language::instruction::literal;
use jev_language::ordinals::ordinals;
use jev_page::{NodeId, quoted};

use super::{Move, Planner, Stop};
use crate::report::{Obstacle, Reason};

impl Planner<'_> {
    /// Reads the first input of this task that is still only a pointer into the page.
    pub(super) fn copying(&self) -> Option<Move> {
        let mut own = self.brief.inputs.iter().enumerate().filter(|(_, input)| input.task == Some(self.index));
        let (index, words) = own.find_map(|(index, input)| Some((index, input.source.clone()?)))?;
        let name = self.brief.naming(words.clone());
        let is_box = words.clone().all(|at| !self.brief.words[at].is_name)
            && words.clone().any(|at| self.brief.words[at].is("text-noun"));
        let found = if is_box {
            self.in_box(&words.clone().map(|at| self.brief.words[at].lower.as_str()).collect::<Vec<_>>())
        } else {
            self.beside(&name)
        };
        let absent = || {
            Stop::new(
                Reason::MissingInput,
                Obstacle::MissingValue,
                format!("the page shows no one text for {}", quoted(self.brief.written(words))),
            )
        };
        Some(found.map_or_else(|| Move::Stop(absent()), |text| Move::Copy(index, text)))
    }

    /// The content of the only filled box, or of the one at a stated position.
    fn in_box(&self, said: &[&str]) -> Option<String> {
        let texts =
            self.controls.iter().filter(|&&id| self.page[id].role == "textbox").filter_map(|&id| self.page.value(id));
        let mut filled: Vec<String> = texts.filter(|text| !text.is_empty()).collect();
        let at = ordinals(said)
            .first()
            .map_or((filled.len() == 1).then_some(0), |(_, ordinal)| ordinal.index(filled.len()))?;
        Some(filled.swap_remove(at))
    }

    /// The cell or definition that follows the one label with this name.
    fn beside(&self, name: &str) -> Option<String> {
        let page = &**self.page;
        let is_label = |&id: &NodeId| {
            matches!(page[id].tag.as_str(), "td" | "th" | "dt")
                && page.text_count(id) == 1
                && literal(&page.text(id)) == literal(name)
        };
        let value = |label: NodeId| {
            page.children(page[label].parent?)
                .find(|&next| next > label && matches!(page[next].tag.as_str(), "td" | "dd"))
        };
        let values: Vec<NodeId> = page.scoped().filter(is_label).filter_map(value).collect();
        (values.len() == 1).then(|| page.text(values[0]))
    }
}
