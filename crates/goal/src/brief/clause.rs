//! Splits an instruction into clauses, and says what each asks for.

use std::ops::Range;

use jev_language::lexicon::is_determiner;

use super::word::{Pause, Word};
use crate::vocabulary::leading;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// One input on one element: click, press, hover.
    Gesture,
    /// Put values into fields, and no more.
    Enter,
    Create,
    Change,
    Remove,
    /// Get to a page or a record.
    Reach,
    /// Reach, unless a later clause says what to do with the thing.
    Find,
    /// Search, filter or sort.
    Query,
    /// Any other verb, which a control is expected to bear: archive, reply, sign in.
    Perform,
}

const VERBS: [(&str, Aim); 9] = [
    ("perform", Aim::Perform),
    ("gesture", Aim::Gesture),
    ("enter", Aim::Enter),
    ("change", Aim::Change),
    ("create", Aim::Create),
    ("remove", Aim::Remove),
    ("reach", Aim::Reach),
    ("find", Aim::Find),
    ("query", Aim::Query),
];

#[derive(Debug, Clone)]
pub struct Clause {
    /// None when it does not start with a known verb.
    pub aim: Option<Aim>,
    pub verb: Range<usize>,
    /// What follows the verb.
    pub rest: Range<usize>,
}

impl Clause {
    pub fn all(&self) -> Range<usize> {
        self.verb.start..self.rest.end
    }
}

pub fn starts(list: &str, words: &[Word]) -> Option<usize> {
    leading(list, words.iter().map(|word| word.lower.as_str()))
}

/// The longest verb at the start of some words.
pub fn verb_at(words: &[Word]) -> Option<(Aim, usize)> {
    VERBS.iter().filter_map(|&(list, aim)| Some((aim, starts(list, words)?))).max_by_key(|&(_, length)| length)
}

pub fn is_constraint(words: &[Word]) -> bool {
    let Some(first) = words.first() else { return false };
    let clause = words.split_inclusive(|word| word.pause != Pause::None).next().unwrap_or(words);
    let preserves = matches!(first.lower.as_str(), "leave" | "leaving" | "keep" | "keeping")
        && (1..clause.len()).any(|at| starts("preserving", &clause[at..]).is_some());
    let is_without = first.lower == "without" && words.get(1).is_some_and(|next| next.lower.ends_with("ing"));
    preserves || is_without || starts("forbidding", words).is_some()
}

pub fn split(words: &[Word]) -> Vec<Clause> {
    let mut clauses = Vec::new();
    let mut start = 0;
    for at in 1..=words.len() {
        if at == words.len() || begins_clause(words, start, at) {
            clauses.extend(clause(words, start..at));
            start = at;
        }
    }
    clauses
}

fn past_lead_ins(words: &[Word], range: Range<usize>) -> usize {
    let mut at = range.start;
    while let Some(length) = starts("lead-in", &words[at..range.end]) {
        at += length;
    }
    at
}

fn begins_clause(words: &[Word], start: usize, at: usize) -> bool {
    let (before, word) = (&words[at - 1], &words[at]);
    let head = past_lead_ins(words, start..at);
    if before.pause == Pause::Stop || word.lower == "then" {
        return true;
    }
    if head == at {
        return false;
    }
    if is_constraint(&words[at..]) {
        return !is_constraint(&words[head..]) || before.pause == Pause::Comma;
    }
    // In "never type or search" the second verb is still forbidden.
    let is_joint = matches!(word.lower.as_str(), "and" | "but") || before.pause == Pause::Comma;
    let next = past_lead_ins(words, at..words.len());
    let Some((_, length)) = verb_at(&words[next..]).filter(|_| is_joint) else { return false };
    let verb = &words[next];
    let object = words.get(next + length).filter(|_| words[next + length - 1].pause == Pause::None);
    let takes_object = object.is_some_and(|object| {
        is_determiner(&object.lower) || object.is("preposition") || (object.is_name && !is_listing(&words[head..at]))
    });
    let stays_noun = length == 1 && (verb.is("noun-like") || verb.value.is_some()) && !takes_object;
    !(verb.is_name
        || stays_noun
        || (is_constraint(&words[head..]) && before.pause == Pause::None && word.lower == "and" && !takes_object))
}

/// Whether a clause has begun to list fields, as in "with priority High and type Bug".
fn is_listing(words: &[Word]) -> bool {
    words.iter().any(|word| word.lower == "with") && verb_at(words).is_some_and(|(aim, _)| aim != Aim::Enter)
}

fn clause(words: &[Word], range: Range<usize>) -> Option<Clause> {
    let start = past_means(words, past_lead_ins(words, range.clone())..range.end);
    let said = words.get(start..range.end).filter(|said| !said.is_empty())?;
    let (aim, mut length) = verb_at(said).map_or((None, 0), |(aim, length)| (Some(aim), length));
    // The article of "make a" tells the verb's sense, but belongs to the object.
    length -= usize::from(length > 1 && matches!(said[length - 1].lower.as_str(), "a" | "an" | "new"));
    Some(Clause { aim, verb: start..start + length, rest: start + length..range.end })
}

/// Skips the means in "use the sidebar to reach…" and "switch between the tabs to find…": the end is what counts.
fn past_means(words: &[Word], range: Range<usize>) -> usize {
    let said = &words[range.clone()];
    let uses = said.first().is_some_and(|first| matches!(first.lower.as_str(), "use" | "using"));
    let purpose = (1..said.len()).find(|&at| {
        let is_joint = said[at - 1].lower == "to" || (uses && said[at - 1].pause == Pause::Comma);
        is_joint && verb_at(&said[at..]).is_some_and(|(aim, _)| !said[at].is_name && (uses || aim == Aim::Find))
    });
    range.start + purpose.unwrap_or(0)
}

/// The parts of a clause between commas and "and".
pub fn segments(words: &[Word], range: Range<usize>) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    let mut start = range.start;
    for at in range.clone() {
        if words[at].lower == "and" {
            found.push(start..at);
            start = at + 1;
        } else if words[at].pause != Pause::None || at + 1 == range.end {
            found.push(start..at + 1);
            start = at + 1;
        }
    }
    found.retain(|segment| !segment.is_empty());
    found
}
