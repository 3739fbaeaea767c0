//! Finds the words of an instruction that are values of a column: "open" in "the open invoices".

use std::collections::BTreeSet;
use std::ops::Range;

use jev_language::datum::{Concepts, Term, concepts_of, is_padding, key};
use jev_page::quoted;
use jev_page::sources::{Content, Part};

use super::filter::{Table, listed};

/// After one of these, a value is meant as a condition.
const LEAD_INS: &str = "in from by to for of with is are at named called except or and not";

/// Some words of the instruction that are a value of one column.
pub(super) struct Mention {
    pub words: Range<usize>,
    pub column: usize,
    pub records: BTreeSet<usize>,
}

impl Table<'_> {
    pub fn mentions(&self, words: &[&str], asked: &[Term]) -> Result<Vec<Mention>, String> {
        let term_of = |word: &str| asked.iter().find(|term| term.word == word);
        let statuses = Concepts::named("status").narrower();
        let is_place = |at: usize| {
            words.get(at + 1).is_some_and(|next| listed("tab dialog modal panel section page menu table view", next))
        };
        let is_free = |at: usize, is_status: bool| {
            let is_claimed = |term: &Term| {
                if is_status { self.is_label_word(&term.word) } else { self.explains(term) || is_padding(term) }
            };
            term_of(words[at]).is_some_and(|term| !is_claimed(term)) && !is_place(at)
        };
        let mut found: Vec<Mention> = Vec::new();
        for (column, option) in
            self.main_columns().filter(|(_, option)| matches!(option.source.part, Part::Whole | Part::Value))
        {
            let is_status = option.looks.has("status");
            let mut add = |words: Range<usize>, record: usize| match found
                .iter_mut()
                .find(|known| known.column == column && known.words == words)
            {
                Some(known) => drop(known.records.insert(record)),
                None => found.push(Mention { words, column, records: [record].into() }),
            };
            if let Content::Toggle(_) = option.source.content {
                let is_asked = |&at: &usize| option.label_terms.first().is_some_and(|term| term.word == words[at]);
                let is_condition = |&at: &usize| {
                    !self.fields.iter().any(|term| term.word == words[at])
                        || (at > 0 && listed("the are is only not all", words[at - 1]) && words.len() <= at + 2)
                };
                for at in (0..words.len()).filter(is_asked).filter(is_condition) {
                    let ticked =
                        self.columns[column].cells.iter().filter(|(_, source)| source.content == Content::Toggle(true));
                    found.push(Mention {
                        words: at..at + 1,
                        column,
                        records: ticked.map(|(record, _)| *record).collect(),
                    });
                }
                continue;
            }
            if !(0..words.len()).any(|at| is_free(at, is_status)) {
                continue;
            }
            for (record, source) in
                self.columns[column].cells.iter().filter(|(_, source)| (1..=120).contains(&source.value().len()))
            {
                let spelled = key(source.value());
                let value: Vec<&str> = spelled.split(' ').collect();
                let whole =
                    words.windows(value.len()).position(|window| window == value).map(|at| at..at + value.len());
                let state = concepts_of(source.value()) & statuses;
                let is_like = |at: &usize| {
                    term_of(words[*at]).is_some_and(|term| {
                        (term.is_name && value.contains(&words[*at]))
                            || (!state.is_empty() && term.concepts & statuses == state)
                    })
                };
                match whole.filter(|span| span.clone().any(|at| is_free(at, is_status))) {
                    Some(span) => add(span, *record),
                    None => (0..words.len())
                        .filter(is_like)
                        .filter(|&at| is_free(at, is_status))
                        .for_each(|at| add(at..at + 1, *record)),
                }
            }
        }
        let spans: Vec<(Range<usize>, usize)> =
            found.iter().map(|mention| (mention.words.clone(), mention.column)).collect();
        let is_inside = |inner: &Range<usize>| {
            spans.iter().any(|(outer, _)| outer != inner && outer.start <= inner.start && inner.end <= outer.end)
        };
        let is_named = |column: usize| {
            self.candidates.options[column].label_terms.iter().any(|term| words.contains(&term.word.as_str()))
        };
        let yields = |mention: &Mention| {
            !is_named(mention.column) && spans.iter().any(|(span, other)| *span == mention.words && is_named(*other))
        };
        found.retain(|mention| !is_inside(&mention.words) && !yields(mention));
        found.sort_by_key(|mention| mention.words.start);
        let clashes = |pair: &&[Mention]| {
            let are_one_name = pair[0].words.end == pair[1].words.start
                && pair[0].column == pair[1].column
                && term_of(words[pair[0].words.start]).is_some_and(|term| term.is_name);
            (pair[0].words == pair[1].words
                || (are_one_name && !self.candidates.options[pair[0].column].looks.has("status")))
                && pair[0].records != pair[1].records
        };
        // "Build" in "the build log" may only happen to be one record's name.
        let is_chance = |mention: &&Mention| {
            let (option, start) = (&self.candidates.options[mention.column], mention.words.start);
            let is_sorting = option.looks.has("status flag")
                || option.samples.iter().collect::<BTreeSet<_>>().len() * 3 <= option.samples.len() * 2;
            let is_led_in = start > 0 && (listed(LEAD_INS, words[start - 1]) || self.is_label_word(words[start - 1]));
            !is_sorting
                && !is_led_in
                && !mention.words.clone().any(|at| term_of(words[at]).is_some_and(|term| term.is_name))
        };
        if let Some(mention) = found.iter().find(is_chance) {
            return Err(format!("whether {} picks records", quoted(&words[mention.words.clone()].join(" "))));
        }
        match found.windows(2).find(clashes) {
            Some(pair) => {
                Err(format!("which records {} means", quoted(&words[pair[0].words.start..pair[1].words.end].join(" "))))
            }
            None => Ok(found),
        }
    }
}
