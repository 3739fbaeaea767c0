//! What an instruction wants typed or chosen.

use std::fmt;

use super::grammar::is_verb;
use super::phrase::written;
use super::tokens::{Token, tokens};
use crate::words::identifier_words;

/// Words that may stand around a value's name: `the given email value`.
const FILLERS: &[&str] = &["the", "my", "given", "supplied", "provided", "value", "variable", "of", "file"];
/// Words that start a description of a value, which must not be typed as if it were one.
const DESCRIBING: &[&str] = &[
    "the",
    "a",
    "an",
    "my",
    "your",
    "our",
    "their",
    "his",
    "her",
    "its",
    "some",
    "any",
    "this",
    "that",
    "it",
    "something",
    "anything",
    "nothing",
    "whatever",
    "valid",
    "invalid",
    "random",
];

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Origin {
    /// One of the caller's `values`, by name. Its text must not leave the process.
    Named(String),
    /// The instruction's quotation with this number.
    Quoted(usize),
    /// The instruction's own words.
    Plain,
    /// The instruction's own words where they may only describe a value. They can name an option, but are never typed.
    Described,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Value {
    pub origin: Origin,
    pub text: String,
}

impl fmt::Debug for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.shown())
    }
}

impl Value {
    pub fn named(name: &str, text: &str) -> Value {
        Value { origin: Origin::Named(name.to_owned()), text: text.to_owned() }
    }

    /// The name under which a plan refers to it.
    pub fn key(&self) -> String {
        match &self.origin {
            Origin::Named(name) => name.clone(),
            Origin::Quoted(number) => format!("quoted_{number}"),
            Origin::Plain | Origin::Described => "instruction".to_owned(),
        }
    }

    /// How a message may show it.
    pub fn shown(&self) -> String {
        match &self.origin {
            Origin::Named(name) => format!("{{{name}}}"),
            _ => format!("{:?}", self.text),
        }
    }

    pub fn may_be_typed(&self) -> bool {
        self.origin != Origin::Described
    }

    /// The items of a list such as `Red, Green and "Light blue"`.
    pub fn items(&self) -> Vec<Value> {
        let all = tokens(&self.text);
        let ends_item = |token: &Token| {
            token.word == "and" || self.text[token.span.clone()].ends_with(',') || token.quotation.is_some()
        };
        let items = all.split_inclusive(ends_item).flat_map(|item| item.split(|token| token.word == "and"));
        let items = items.filter(|item| !item.is_empty());
        items
            .map(|item| Value { text: written(&self.text, item).trim_end_matches(',').to_owned(), ..self.clone() })
            .collect()
    }

    pub(super) fn read(instruction: &str, slot: &[Token], values: &[Value]) -> Value {
        let text = written(instruction, slot);
        if let Some(named) = named_by(text, values) {
            return named.clone();
        }
        let quotations: Vec<_> = slot.iter().filter_map(|token| token.quotation.as_ref()).collect();
        let is_framing = |token: &Token| {
            token.quotation.is_some()
                || FILLERS.contains(&token.word.as_str())
                || matches!(token.word.as_str(), "option" | "text")
        };
        if let ([(number, content)], true) = (quotations.as_slice(), slot.iter().all(is_framing)) {
            return Value { origin: Origin::Quoted(*number), text: content.clone() };
        }
        let goes_on = slot
            .windows(2)
            .any(|pair| matches!(pair[0].word.as_str(), "and" | "then" | "but") && is_verb(&pair[1].word));
        let describes = slot.first().is_some_and(|first| DESCRIBING.contains(&first.word.as_str()));
        let is_placeholder = text.starts_with(['%', '{']) && text.ends_with(['%', '}']);
        let is_plain = values.is_empty() && quotations.is_empty() && !goes_on && !describes && !is_placeholder;
        // A full stop ends the sentence, unless the value has others, as "U.S.A." does.
        let text = text.strip_suffix('.').filter(|rest| !rest.contains('.') || rest.contains('@')).unwrap_or(text);
        Value { origin: if is_plain { Origin::Plain } else { Origin::Described }, text: text.to_owned() }
    }
}

/// The value that some words name: `email`, `the given email`, `%email%`, or `first name` for `firstName`.
pub(super) fn named_by<'a>(text: &str, values: &'a [Value]) -> Option<&'a Value> {
    if let Some(exact) = values.iter().find(|value| value.key() == text) {
        return Some(exact);
    }
    let said = identifier_words(text);
    let essential: Vec<String> = said.iter().filter(|word| !FILLERS.contains(&word.as_str())).cloned().collect();
    let named = |wanted: &[String]| {
        let mut fitting = values.iter().filter(|value| !wanted.is_empty() && identifier_words(&value.key()) == wanted);
        fitting.next().filter(|_| fitting.next().is_none())
    };
    let without_article = &said[usize::from(said.first().is_some_and(|word| word == "the"))..];
    named(&said).or_else(|| named(without_article)).or_else(|| named(&essential))
}
