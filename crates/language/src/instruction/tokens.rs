//! Splits an instruction into words, keeping each quotation whole.

use std::ops::Range;

use crate::words::{fold, is_unspaced};

const QUOTES: [(char, char); 8] =
    [('"', '"'), ('“', '”'), ('「', '」'), ('『', '』'), ('«', '»'), ('\'', '\''), ('‘', '’'), ('`', '`')];

#[derive(Debug, Clone)]
pub struct Token {
    /// Where it stands in the instruction, with any quotation marks.
    pub span: Range<usize>,
    /// Folded, without the punctuation after it; empty for a quotation.
    pub word: String,
    /// A quotation's number and exact content.
    pub quotation: Option<(usize, String)>,
}

pub fn tokens(text: &str) -> Vec<Token> {
    let (mut found, mut at, mut quotations) = (Vec::new(), 0, 0);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let length = if first.is_whitespace() {
            first.len_utf8()
        } else if let Some((content, length)) = quotation(rest) {
            found.push(Token {
                span: at..at + length,
                word: String::new(),
                quotation: Some((quotations, content.to_owned())),
            });
            quotations += 1;
            length
        } else {
            let ends_word = |c: char| c.is_whitespace() || is_unspaced(c) || matches!(c, '「' | '『' | '“');
            let after_first = &rest[first.len_utf8()..];
            let more = if is_unspaced(first) { 0 } else { after_first.find(ends_word).unwrap_or(after_first.len()) };
            let length = first.len_utf8() + more;
            let word = fold(rest[..length].trim_end_matches([',', '.', '!', ';', '。', '、']));
            found.extend((!word.is_empty()).then_some(Token { span: at..at + length, word, quotation: None }));
            length
        };
        at += length;
    }
    found
}

/// The content and whole length of the quotation that `text` starts with.
fn quotation(text: &str) -> Option<(&str, usize)> {
    let &(open, close) = QUOTES.iter().find(|(open, _)| text.starts_with(*open))?;
    let inner = &text[open.len_utf8()..];
    // A mark with a letter after it is an apostrophe, or opens a quotation within this one.
    let closes = |&(at, _): &(usize, &str)| {
        !inner[at + close.len_utf8()..].starts_with(|c: char| c.is_alphanumeric() && !is_unspaced(c))
    };
    let (end, _) = inner.match_indices(close).find(closes)?;
    Some((&inner[..end], open.len_utf8() + end + close.len_utf8()))
}
