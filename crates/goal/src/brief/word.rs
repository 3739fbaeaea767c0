//! An instruction's words, with what their spelling says of them.

use std::ops::Range;

use jev_language::dates::dates;
use jev_language::instruction::tokens;
use jev_language::lexicon::is_filler;
use jev_language::words::{fold, identifier_words};

use super::Input;
use crate::vocabulary::is_in;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pause {
    None,
    Comma,
    Stop,
}

#[derive(Debug, Clone)]
pub struct Word {
    /// Without the punctuation around it; a quotation with its marks.
    pub span: Range<usize>,
    /// As written; a quotation's content.
    pub text: String,
    /// Folded; empty for a quotation.
    pub lower: String,
    pub quotation: Option<usize>,
    /// Spelled as only a name or a datum is: quoted, capitalised within a sentence, or with a digit or an `@`.
    pub is_name: bool,
    pub is_possessive: bool,
    /// The supplied value whose name it is, or is part of.
    pub value: Option<usize>,
    /// The punctuation after it.
    pub pause: Pause,
}

impl Word {
    /// Whether it could name something on a page.
    pub fn is_content(&self) -> bool {
        self.is_name || !(is_filler(&self.lower) || is_in("empty", &self.lower) || is_in("preposition", &self.lower))
    }

    pub fn is(&self, list: &str) -> bool {
        is_in(list, &self.lower)
    }

    /// Whether it only says what sort of control is meant.
    pub fn is_control_noun(&self) -> bool {
        ["text-noun", "list-noun", "toggle-noun", "slider-noun", "press-noun"].iter().any(|list| self.is(list))
    }
}

pub fn read(text: &str, supplied: &[Input]) -> Vec<Word> {
    let (all, written_dates) = (tokens(text), dates(text));
    let mut words: Vec<Word> = Vec::new();
    for (at, token) in all.iter().enumerate() {
        let raw = &text[token.span.clone()];
        let bare = match token.quotation {
            Some(_) => raw,
            None => raw.trim_end_matches([',', '.', '!', '?', ';', ':', ')', '。', '、']).trim_start_matches('('),
        };
        let owner = bare.strip_suffix("'s").or(bare.strip_suffix("’s")).filter(|_| token.quotation.is_none());
        let start = token.span.start + raw.find(bare).unwrap_or(0);
        let span = start..start + owner.unwrap_or(bare).len();
        let after = &text[span.end..all.get(at + 1).map_or(text.len(), |next| next.span.start)];
        let in_date = written_dates.iter().any(|date| date.span.start < span.end && span.end < date.span.end);
        let is_abbreviation = token.quotation.is_none()
            && bare.len() <= 3
            && bare.starts_with(char::is_uppercase)
            && ["Mr", "Mrs", "Ms", "Dr", "St", "Jr"].contains(&bare);
        let pause = match after {
            _ if in_date || is_abbreviation => Pause::None,
            _ if after.contains(['.', '!', '?', ';', '\n', '。']) => Pause::Stop,
            _ if after.contains([',', '、']) => Pause::Comma,
            _ => Pause::None,
        };
        let written = token.quotation.as_ref().map_or(&text[span.clone()], |(_, content)| content);
        let starts_sentence = words.last().is_none_or(|last| last.pause == Pause::Stop);
        let is_marked =
            |c: char| c.is_ascii_digit() || matches!(c, '@' | '_') || (c.is_uppercase() && !starts_sentence);
        let is_ordinal = !jev_language::ordinals::ordinals(&[fold(written)]).is_empty() && !in_date;
        words.push(Word {
            span,
            text: written.to_owned(),
            lower: if token.quotation.is_some() { String::new() } else { fold(written) },
            quotation: token.quotation.as_ref().map(|(number, _)| *number),
            is_name: token.quotation.is_some()
                || (written != "I" && !is_ordinal && (written.contains(is_marked) || written.contains("://"))),
            is_possessive: owner.is_some(),
            value: None,
            pause,
        });
    }
    mark_values(&mut words, supplied);
    words
}

/// `first name`, `firstName` and `%firstName%` all name the value `firstName`.
fn mark_values(words: &mut [Word], supplied: &[Input]) {
    let parts: Vec<Vec<String>> = words.iter().map(|word| identifier_words(&word.text)).collect();
    for (index, input) in supplied.iter().enumerate() {
        let name = identifier_words(&input.value.key());
        for start in 0..words.len() {
            let ends = start + 1..=(start + name.len()).min(words.len());
            let Some(end) = ends.into_iter().find(|&end| parts[start..end].concat() == name) else { continue };
            let is_literal = |word: &Word| word.quotation.is_some() && !word.text.starts_with(['%', '{']);
            let is_longer = words[start].value.is_none() || end - start > 1;
            if is_longer && !words[start..end].iter().any(is_literal) {
                for word in &mut words[start..end] {
                    (word.value, word.is_name) = (Some(index), false);
                }
            }
        }
    }
}
