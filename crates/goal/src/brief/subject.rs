//! Which record a clause is about.

use std::ops::Range;

use jev_language::instruction::{Origin, Value};
use jev_language::lexicon::{Phrase, is_determiner};
use jev_language::words::words;

use super::Brief;
use super::clause::Aim;

#[derive(Debug, Clone)]
pub struct Subject {
    /// The instruction's words that give it.
    pub span: Range<usize>,
    /// Every folded word that its name could hold.
    pub words: Vec<String>,
    /// Those that its name must hold.
    pub required: Vec<String>,
    /// The others, which may say what sort of record it is.
    pub kinds: Vec<String>,
    /// What to type into a search box.
    pub query: Value,
    /// Nothing may be changed until it is found. Otherwise the words may turn out to be data, or a control's name.
    pub is_firm: bool,
    /// The words are only a part of its name, as in "the ticket about printers".
    pub is_partial: bool,
}

impl Brief {
    pub(super) fn subject(&self, aim: Aim, head: Range<usize>) -> Option<Subject> {
        let all = &self.words;
        let joint =
            |wanted: &[&str]| head.clone().find(|&at| !all[at].is_name && wanted.contains(&all[at].lower.as_str()));
        let is_indefinite = all.get(head.start).is_some_and(|word| matches!(word.lower.as_str(), "a" | "an" | "new"));
        let object_end = joint(&["with", "as", "using", "saying"]).unwrap_or(head.end);
        let owner = joint(&["of", "for"]).filter(|&at| at < object_end);
        let (within, is_firm) = match aim {
            Aim::Gesture | Aim::Enter | Aim::Query => return None,
            Aim::Create if is_indefinite => (
                joint(&["to", "on", "under", "for", "in"]).filter(|&at| {
                    let is_place = matches!(all[at].lower.as_str(), "to" | "on");
                    is_place || all.get(at + 1).is_some_and(|next| !next.is_name)
                })?..head.end,
                false,
            ),
            Aim::Create => (head.start..joint(&["to"])?, false),
            _ if is_indefinite && aim != Aim::Remove => (joint(&["to", "on", "for", "of"])?..object_end, false),
            _ => {
                (owner.filter(|&at| (at..object_end).any(|at| all[at].is_name)).unwrap_or(head.start)..object_end, true)
            }
        };
        // "Change the email" names a field; "the user email" and "of email" name a record by a value.
        let is_reference = |at: usize| {
            let is_datum = all[at].value.is_some_and(|index| self.inputs[index].words.contains(&at));
            let is_owned = owner.is_some_and(|owner| owner < at) || all[at].is_possessive;
            let is_introduced = at > 0 && all[at - 1].is("naming");
            all[at].value.is_some()
                && (is_introduced || !is_datum)
                && (aim != Aim::Change || is_owned || is_introduced || !self.is_assigning(&head))
        };
        // In "send Ann the note from Bob", the record is Bob's.
        let is_origin = |&at: &usize| {
            all[at].is_name
                && at > within.start + 1
                && matches!(all[at - 1].lower.as_str(), "from" | "by")
                && all[within.start].is_name
        };
        let anchor = within
            .clone()
            .find(is_origin)
            .or_else(|| within.clone().find(|&at| all[at].is_name))
            .or_else(|| within.clone().rev().find(|&at| is_reference(at)));
        let Some(anchor) = anchor else {
            let start = owner.map(|at| at + 1).or((aim != Aim::Create && aim != Aim::Reach).then_some(within.start))?;
            let start = (start..object_end).find(|&at| all[at].is_content())?;
            let end = (start..object_end).find(|&at| all[at].is("preposition")).unwrap_or(object_end);
            let is_own = is_determiner(&all[start - 1].lower) && all[start - 1].lower != "the";
            return (!is_own).then(|| self.described(start..end, owner.is_some() && aim == Aim::Change)).flatten();
        };
        let is_part = |at: usize| all[at].is_content() && all[at].value.is_none();
        let is_link = |at: usize| {
            all[at].is("naming") || all[at].is("approximate") || matches!(all[at].lower.as_str(), "by" | "from")
        };
        let name_end = (anchor + 1..within.end)
            .find(|&at| {
                let joins = all[at].is_name
                    || all[at].value.is_some()
                    || (at + 1 < within.end && all[at].lower == "of" && all[at + 1].is_name);
                all[at - 1].is_possessive || all[at - 1].quotation.is_some() || all[at].quotation.is_some() || !joins
            })
            .unwrap_or(within.end);
        let start = (within.start..anchor)
            .rev()
            .find(|&at| !(is_part(at) || (at + 1 == anchor && is_link(at))))
            .map_or(within.start, |at| at + 1);
        let end = (name_end..within.end)
            .find(|&at| all[at - 1].is_possessive || !is_part(at) || all[at].is_name)
            .unwrap_or(within.end);
        let is_exact = all[anchor].quotation.is_some() || all[anchor].value.is_some();
        let query = match (all[anchor].value, all[anchor].quotation) {
            (Some(index), _) => self.inputs[index].value.clone(),
            (_, Some(number)) => Value { origin: Origin::Quoted(number), text: all[anchor].text.clone() },
            _ => {
                let kind = usize::from(end > name_end && start == anchor && is_common(&all[end - 1].lower));
                Value { origin: Origin::Plain, text: self.written(anchor..end - kind).to_owned() }
            }
        };
        let folded = |range: Range<usize>| {
            range.filter(|&at| !is_link(at) || all[at].is_name).flat_map(|at| words(&all[at].text)).collect::<Vec<_>>()
        };
        let required = if is_exact { words(&query.text) } else { folded(anchor..name_end) };
        let kinds = [folded(start..anchor), folded(name_end..end)].concat();
        Some(Subject {
            span: start..end,
            words: [required.clone(), kinds.clone(), if is_exact { Vec::new() } else { folded(end..within.end) }]
                .concat(),
            is_firm: is_firm && !(aim == Aim::Perform && is_exact && kinds.is_empty()),
            is_partial: anchor > 0 && all[anchor - 1].is("approximate"),
            required,
            kinds,
            query,
        })
        .filter(|subject| !subject.required.is_empty())
    }

    fn is_assigning(&self, head: &Range<usize>) -> bool {
        head.start > 0 && self.words[head.start - 1].is("assigning")
    }

    /// A subject in lower case: the words that the lexicon does not know are its name.
    fn described(&self, span: Range<usize>, is_firm: bool) -> Option<Subject> {
        let all: Vec<String> =
            span.clone().filter(|&at| self.words[at].is_content()).flat_map(|at| words(&self.words[at].text)).collect();
        let (kinds, required): (Vec<String>, Vec<String>) = all.iter().cloned().partition(|word| is_common(word));
        let query = Value { origin: Origin::Plain, text: required.join(" ") };
        (!required.is_empty()).then_some(Subject {
            span,
            words: all,
            required,
            kinds,
            query,
            is_firm,
            is_partial: false,
        })
    }
}

fn is_common(word: &str) -> bool {
    !Phrase::new(word).mentions.is_empty()
}
