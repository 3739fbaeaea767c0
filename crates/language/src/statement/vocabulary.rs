//! The vocabulary of statements, read from `data/statements`. It is stricter than the lexicon, which helps to find
//! a control: here two wordings share a line only if one proves the other.
//!
//! A line is a concept, named by its first wording. Its parts are separated by `;`:
//!
//! - first, wordings of the form that the `[section]` gives. Verbs are inflected by rule;
//! - `noun …` and `state …`: wordings of other forms;
//! - `not …`, `not noun …` and `not state …`: wordings for its absence;
//! - `with …`: the line holds only where one of these concepts is mentioned;
//! - `> …`: the concepts that it implies, with `!` for their absence.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::Fact;
use super::sense::{Concept, Form, Sense};
use super::tokens::{Token, tokens};
use crate::numbers;

pub(super) static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(Vocabulary::read);

const CONCEPTS: [&str; 3] = [
    include_str!("../../data/statements/grammar.txt"),
    include_str!("../../data/statements/events.txt"),
    include_str!("../../data/statements/things.txt"),
];
const TRANSLATIONS: &str = include_str!("../../data/statements/translations.txt");
const RIVALS: &str = include_str!("../../data/statements/rivals.txt");
const IDIOMS: &str = include_str!("../../data/statements/idioms.txt");
const IRREGULAR_VERBS: &str = include_str!("../../data/statements/irregular-verbs.txt");
const LONGEST_PHRASE: usize = 10;

#[derive(Default)]
pub(super) struct Vocabulary {
    pub(super) concepts: Vec<Concept>,
    /// The concept that a name in `>`, `with` or a translation stands for: the first that holds everywhere.
    pub(super) names: FxHashMap<&'static str, usize>,
    phrases: FxHashMap<String, Vec<Sense>>,
    idioms: FxHashMap<String, &'static str>,
    past_forms: FxHashMap<&'static str, Vec<&'static str>>,
}

fn lines(file: &'static str) -> impl Iterator<Item = &'static str> {
    file.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}

fn key(tokens: &[Token]) -> String {
    tokens.iter().map(|token| token.lower.as_str()).collect::<Vec<_>>().join(" ")
}

/// The key of a wording in a data file. Most are plain words, and need no tokeniser.
fn key_of(wording: &str) -> String {
    if wording.trim_start_matches('\'').bytes().all(|b| b.is_ascii_lowercase() || b == b' ') {
        wording.to_owned()
    } else {
        key(&tokens(wording))
    }
}

fn longest<'a, T>(table: &'a FxHashMap<String, T>, tokens: &[Token]) -> Option<(usize, &'a T)> {
    (1..=tokens.len().min(LONGEST_PHRASE)).rev().find_map(|length| Some((length, table.get(&key(&tokens[..length]))?)))
}

impl Vocabulary {
    pub fn longest_phrase(&self, tokens: &[Token]) -> Option<(usize, &[Sense])> {
        let is_count = matches!(&tokens[0].fact, Some(Fact::Amount(number)) if number.form != numbers::Form::Ordinal);
        longest(&self.phrases, tokens)
            .filter(|&(length, _)| length > 1 || !is_count)
            .map(|(n, senses)| (n, &senses[..]))
    }

    pub fn without_idioms(&self, written: Vec<Token>) -> Vec<Token> {
        let mut plain = Vec::with_capacity(written.len());
        let mut rest = &written[..];
        while let Some(first) = rest.first() {
            let phrase = self.longest_phrase(rest).map_or(1, |(length, _)| length);
            let taken = match longest(&self.idioms, rest).filter(|&(length, _)| length >= phrase) {
                Some((length, wording)) => {
                    let start = plain.len();
                    plain.extend(tokens(wording));
                    plain[start].gap = first.gap;
                    length
                }
                None => {
                    plain.extend_from_slice(&rest[..phrase]);
                    phrase
                }
            };
            rest = &rest[taken..];
        }
        plain
    }

    fn read() -> Self {
        let mut all = Self::default();
        for (verb, past) in lines(IRREGULAR_VERBS).filter_map(|line| line.split_once(' ')) {
            all.past_forms.insert(verb, past.split(' ').collect());
        }
        let mut section = (0, "");
        let mut implications = Vec::new();
        for line in CONCEPTS.into_iter().flat_map(lines) {
            match line.strip_prefix('[') {
                Some(name) => section = (section.0 + 1, name.trim_end_matches(']')),
                None => implications.push(all.read_concept(section, line)),
            }
        }
        let direct: Vec<Vec<_>> =
            implications.iter().map(|names| names.iter().map(|name| all.signed(name)).collect()).collect();
        for (concept, implied) in all.concepts.iter_mut().zip(&direct) {
            let further = implied.iter().filter(|(_, absent)| !absent).flat_map(|&(next, _)| &direct[next]);
            concept.implies = implied.iter().chain(further).copied().collect();
        }
        for (bit, line) in lines(RIVALS).enumerate() {
            for name in line.split(", ") {
                let (concept, _) = all.signed(name);
                all.concepts[concept].rivalries |= 1 << bit;
            }
        }
        for (head, wordings) in lines(TRANSLATIONS).filter_map(|line| line.split_once(": ")) {
            let (form, name) = head.split_once(' ').expect("a translation starts with a form and a concept");
            let (concept, negated) = all.signed(name);
            all.add(wordings, Sense { concept, negated, form: form_named(form), foreign: true });
        }
        for (phrases, wording) in lines(IDIOMS).filter_map(|line| line.split_once(" = ")) {
            all.idioms.extend(phrases.split(", ").map(|phrase| (key_of(phrase), wording)));
        }
        all
    }

    /// Adds a line, and returns the names that it implies.
    fn read_concept(&mut self, (family, section): (usize, &str), line: &'static str) -> Vec<&'static str> {
        let (concept, form) = (self.concepts.len(), form_named(section));
        let mut parts = line.split("; ");
        let first = parts.next().unwrap_or_default();
        self.add(first, Sense { concept, negated: false, form, foreign: false });
        let (mut implies, mut only_with) = (Vec::new(), Vec::new());
        for part in parts {
            let (negated, part) = part.strip_prefix("not ").map_or((false, part), |rest| (true, rest));
            let sense = |form| Sense { concept, negated, form, foreign: false };
            match part.split_once(' ') {
                Some((">", names)) => implies.extend(names.split(", ")),
                Some(("with", names)) => only_with.extend(names.split(", ")),
                Some((tag @ ("noun" | "state"), wordings)) => self.add(wordings, sense(form_named(tag))),
                _ => self.add(part, sense(form)),
            }
        }
        let name = first.split(", ").next().unwrap_or_default();
        if only_with.is_empty() {
            self.names.entry(name).or_insert(concept);
        }
        let light = matches!(section, "light events" | "general things");
        self.concepts.push(Concept { name, form, light, family, rivalries: 0, only_with, implies: Vec::new() });
        implies
    }

    fn signed(&self, name: &str) -> (usize, bool) {
        let concept = self.names.get(name.trim_start_matches('!'));
        (*concept.unwrap_or_else(|| panic!("no line of the vocabulary is named {name}")), name.starts_with('!'))
    }

    fn add(&mut self, wordings: &str, sense: Sense) {
        for wording in wordings.split(", ").map(key_of) {
            for (phrase, form) in self.inflections(wording, sense) {
                self.phrases.entry(phrase).or_default().push(Sense { form, ..sense });
            }
        }
    }

    /// Some of these are not words ("openned"), which does no harm.
    fn inflections(&self, wording: String, sense: Sense) -> Vec<(String, Form)> {
        let mut all = Vec::new();
        if sense.form == Form::Noun && !sense.foreign {
            all.push((with_s(&wording), Form::Noun));
        } else if sense.form == Form::Base {
            let head =
                if wording.starts_with("re ") { wording.len() } else { wording.find(' ').unwrap_or(wording.len()) };
            let (verb, particle) = wording.split_at(head);
            let doubled = format!("{verb}{}", &verb[verb.len() - 1..]);
            let past = match (self.past_forms.get(verb), verb.strip_suffix('y')) {
                (Some(forms), _) => forms.iter().map(|&form| form.to_owned()).collect(),
                (_, Some(stem)) if !stem.ends_with(['a', 'e', 'o']) => vec![format!("{stem}ied")],
                _ => vec![format!("{}ed", verb.strip_suffix('e').unwrap_or(verb)), format!("{doubled}ed")],
            };
            let stem = verb.strip_suffix('e').filter(|stem| !stem.ends_with('e')).unwrap_or(verb);
            all.extend(past.into_iter().map(|form| (form + particle, Form::Done)));
            all.extend([stem, &doubled].map(|stem| (format!("{stem}ing{particle}"), Form::Ongoing)));
            all.push((with_s(verb) + particle, Form::Present));
        }
        all.push((wording, sense.form));
        all
    }
}

fn form_named(name: &str) -> Form {
    match name {
        "grammar" => Form::Grammar,
        "qualifiers" | "qualifier" => Form::Qualifier,
        "strengtheners" => Form::Strengthener,
        "events" | "light events" => Form::Base,
        "states" | "state" => Form::State,
        "things" | "general things" | "noun" => Form::Noun,
        _ => panic!("the vocabulary has no form called {name}"),
    }
}

/// The plural of a noun, or the third person of a verb.
pub fn with_s(word: &str) -> String {
    match word.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if word.ends_with(['s', 'x']) || word.ends_with("ch") || word.ends_with("sh") || word == "go" => {
            format!("{word}es")
        }
        _ => format!("{word}s"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_context_names_a_concept() {
        let contexts = VOCABULARY.concepts.iter().flat_map(|concept| &concept.only_with);
        let unknown: Vec<_> = contexts.filter(|name| !VOCABULARY.names.contains_key(*name)).collect();
        assert!(unknown.is_empty(), "{unknown:?}");
    }
}
