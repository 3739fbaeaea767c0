//! Keeps the records that the instruction asks for. A condition that cannot be applied is refused, never ignored.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use jev_judge::source::{Candidate, Candidates};
use jev_language::dates::{Date, month_named};
use jev_language::datum::{Bound, Comparison, Conditions, Description, Take, Term, key, terms};
use jev_language::lexicon::is_filler;
use jev_language::numbers::DecimalMark;
use jev_page::quoted;
use jev_page::sources::{Column, Content};

use super::copy::Customs;
use super::mentions::Mention;

const DENIALS: &str = "not no except excluding without other isn aren non";
/// Words that restrict or reorder records in ways that are not worked out here.
const UNSUPPORTED: &str = "cheapest dearest oldest youngest biggest largest smallest highest lowest longest shortest best \
    worst most least sorted ascending descending containing contain starting beginning ending matching than unique distinct";
const PERIODS: &str = "today yesterday tomorrow week month quarter year day hour";
/// What follows one of these picks among the records.
const RESTRICTIONS: &str = "where whose that which who only except excluding without not";

pub(super) fn listed(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|each| each == word)
}

pub(super) struct Table<'a> {
    pub columns: &'a [Column],
    pub candidates: &'a Candidates,
    pub records: usize,
    /// What the fields are called.
    pub fields: Vec<Term>,
    /// The titles over the list and the words of its markup.
    pub titles: Vec<Term>,
    /// The caller has named the records by selector.
    pub is_scoped: bool,
}

impl Table<'_> {
    /// The indices of the records to keep, or what could not be understood.
    pub fn select(&self, instruction: &str) -> Result<Vec<usize>, String> {
        let conditions = Conditions::of(instruction);
        let mut kept: BTreeSet<usize> = (0..self.records).collect();
        for comparison in &conditions.comparisons {
            kept = &kept & &self.compare(comparison)?;
        }
        // A description leaves out what it excludes, but a filter needs those words too.
        let affirmed: Vec<&str> = conditions
            .rest
            .split_whitespace()
            .filter(|word| !listed(DENIALS, word) && !listed("before like", word))
            .collect();
        let (spelled, asked) = (key(&conditions.rest), Description::of(&affirmed.join(" ")).terms);
        let words: Vec<&str> = spelled.split(' ').collect();
        let mentions = self.mentions(&words, &asked)?;
        let mut by_column: BTreeMap<(usize, bool), BTreeSet<usize>> = BTreeMap::new();
        let mut denied_until = None;
        for mention in &mentions {
            let start = mention.words.start;
            let lead = words[..start].iter().rev().take_while(|word| {
                listed(DENIALS, word) || is_filler(word) || listed("than yet", word) || self.is_label_word(word)
            });
            let is_denied = lead.take(4).any(|word| listed(DENIALS, word))
                || denied_until
                    .is_some_and(|end| start <= end + 1 && start > 0 && listed("or nor and", words[start - 1]));
            denied_until = is_denied.then_some(mention.words.end);
            by_column.entry((mention.column, is_denied)).or_default().extend(&mention.records);
        }
        if by_column.len() + conditions.comparisons.len() > 1
            && words.contains(&"or")
            && by_column.values().len() >= mentions.len()
        {
            return Err("\"or\" between different columns".into());
        }
        for ((_, is_denied), records) in by_column {
            kept = if is_denied { &kept - &records } else { &kept & &records };
        }
        self.check_rest(&words, &asked, &mentions, &conditions)?;
        let kept: Vec<usize> = kept.into_iter().collect();
        Ok(match conditions.take {
            Some(Take::First(count)) => kept[..count.min(kept.len())].to_vec(),
            Some(Take::Last(count)) => kept[kept.len().saturating_sub(count)..].to_vec(),
            None => kept,
        })
    }

    pub fn main_columns(&self) -> impl Iterator<Item = (usize, &Candidate)> + Clone {
        let is_main = |(_, option): &(usize, &Candidate)| {
            option.source.content != Content::Link && !option.source.is_label && !option.setting.is_unseen
        };
        self.candidates.options.iter().enumerate().filter(is_main)
    }

    pub fn is_label_word(&self, word: &str) -> bool {
        self.candidates.options.iter().flat_map(|option| option.label_terms.iter()).any(|term| term.word == word)
    }

    fn compare(&self, comparison: &Comparison) -> Result<BTreeSet<usize>, String> {
        let about = terms(&comparison.about);
        let is_money = matches!(&comparison.bound, Bound::Number(number) if number.currency.is_some());
        let suits = |(_, option): &(usize, &Candidate)| match &comparison.bound {
            Bound::Number(_) => {
                option.is_numeric
                    && !option.samples.is_empty()
                    && !option.source.is_secondary
                    && !option.source.is_struck
            }
            Bound::Date(_) => option.looks.has("date") && !option.source.is_secondary,
        };
        let named = |option: &Candidate| {
            let labels = || option.label_terms.iter();
            let said = labels()
                .flat_map(|shown| about.iter().map(|term| term.likeness(shown)))
                .filter(|&likeness| likeness >= 0.7)
                .fold(0.0, f32::max);
            let is_priced = option.looks.has("price") || labels().any(|term| term.concepts.or_broader().has("money"));
            let is_evident = (is_money && is_priced) || matches!(comparison.bound, Bound::Date(_));
            ((said + f32::from(is_evident) * 0.5) * 100.0) as u32
        };
        let suited = self.main_columns().filter(suits);
        let top = suited.clone().map(|(_, option)| named(option)).max().filter(|&top| top > 0);
        let [(at, _)] = suited.filter(|(_, option)| Some(named(option)) == top).collect::<Vec<_>>()[..] else {
            return Err(format!("which column is compared in {}", quoted(&comparison.about)));
        };
        let column = &self.columns[at];
        let customs = Customs::new(&self.candidates.page, column.sources());
        let mut kept = BTreeSet::new();
        for (record, source) in column.cells.iter().filter(|(_, source)| !jev_language::datum::is_blank(source.value()))
        {
            let standing = match &comparison.bound {
                Bound::Number(bound) => customs
                    .number(source)
                    .ok()
                    .zip(bound.value.under(Some(DecimalMark::Point)))
                    .map(|(value, bound)| value.to_f64().total_cmp(&bound.to_f64())),
                Bound::Date(bound) => {
                    customs.date(source).ok().zip(bound.under(None)).and_then(|(date, bound)| order_of(date, bound))
                }
            };
            let standing = standing.ok_or_else(|| format!("how {} compares", quoted(source.value())))?;
            kept.extend(comparison.allowed.contains(&standing).then_some(*record));
        }
        Ok(kept)
    }

    /// Whether a word describes the list itself: it stands in a title, a header or a field's name.
    pub fn explains(&self, term: &Term) -> bool {
        let labels = self.candidates.options.iter().flat_map(|option| option.label_terms.iter());
        labels
            .chain(&self.titles)
            .chain(&self.fields)
            .any(|shown| shown.word == term.word || (!term.is_name && term.likeness(shown) >= 0.7))
    }

    /// Refuses words that look like a condition and were not applied.
    fn check_rest(
        &self,
        words: &[&str],
        asked: &[Term],
        mentions: &[Mention],
        conditions: &Conditions,
    ) -> Result<(), String> {
        let has_states = self
            .main_columns()
            .any(|(_, option)| option.looks.has("status") || matches!(option.source.content, Content::Toggle(_)));
        let has_dates = self.main_columns().any(|(_, option)| option.looks.has("date"));
        let term_at = |at: usize| asked.iter().find(|term| words.get(at) == Some(&term.word.as_str()));
        let is_applied = |at: usize| mentions.iter().any(|mention| mention.words.contains(&at));
        for (at, &word) in words.iter().enumerate().filter(|&(at, _)| !is_applied(at)) {
            let is_titled =
                self.titles.iter().chain(&self.fields).any(|term| term.word == word) || self.is_label_word(word);
            let is_about_bound = conditions
                .comparisons
                .iter()
                .any(|comparison| key(&comparison.about).split(' ').any(|near| near == word));
            let is_idle_denial = listed("not except excluding without", word)
                && !mentions.iter().any(|mention| mention.words.start > at);
            let names_place = words[at + 1..]
                .iter()
                .take(3)
                .any(|next| listed("tab dialog modal panel section page menu table view card box widget list", next));
            let is_restricted = words[..at].iter().any(|earlier| listed(RESTRICTIONS, earlier));
            let is_condition = term_at(at).filter(|_| !listed(DENIALS, word) && word != "yet").is_some_and(|term| {
                let modifies = term.concepts.is_empty()
                    && term_at(at + 1).is_some_and(|next| !next.is_vague() && self.explains(next));
                let is_state = has_states && term.concepts.broader().has("status");
                let is_period = has_dates && (month_named(word).is_some() || listed(PERIODS, word));
                let is_open =
                    !term.is_vague() && !names_place && !self.explains(term) && (!is_about_bound || term.is_name);
                (is_period && !is_titled && !names_place)
                    || is_open
                        && (term.is_name
                            || is_state
                            || term.place.is_some()
                            || is_restricted
                            || (modifies && !self.is_scoped))
            });
            if is_condition || (!is_titled && (listed(UNSUPPORTED, word) || is_idle_denial)) {
                return Err(quoted(word));
            }
        }
        Ok(())
    }
}

/// By the parts that the bound gives: 5 March is neither before nor after March.
fn order_of(date: Date, bound: Date) -> Option<Ordering> {
    let by_day = bound.day.map_or(Some(Ordering::Equal), |day| Some(date.day?.cmp(&day)))?;
    Some(date.year?.cmp(&bound.year?).then(date.month.cmp(&bound.month)).then(by_day))
}
