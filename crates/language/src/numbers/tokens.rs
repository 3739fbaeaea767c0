//! Cuts text into runs of digits, words and single marks, each knowing where it stood.

use std::ops::Range;

use unicode_normalization::char::{decompose_compatible, is_combining_mark};

use crate::words::{is_invisible, is_unspaced};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Digits,
    Word,
    Mark,
}

#[derive(Debug)]
pub(crate) struct Token {
    pub kind: Kind,
    /// With digits in ASCII and full-width forms narrowed; case is kept.
    pub text: String,
    pub span: Range<usize>,
    /// Whether white space, or the start of the text, comes just before.
    pub spaced: bool,
    /// Whether that space is a single one that keeps to the line.
    pub narrowly: bool,
}

/// Tokens with look-ups that are safe past either end; an index before the start wraps around.
pub(crate) struct Tokens(pub Vec<Token>);

impl Tokens {
    pub fn of(text: &str) -> Self {
        let mut tokens: Vec<Token> = Vec::new();
        let (mut spaces, mut broken) = (1, true);
        for (at, raw) in text.char_indices().filter(|&(_, c)| !is_invisible(c)) {
            if raw.is_whitespace() {
                spaces += 1;
                broken |= raw.is_control();
                continue;
            }
            let c = even(raw);
            let kind = match c {
                '0'..='9' => Kind::Digits,
                _ if (c.is_alphabetic() || is_combining_mark(c)) && !is_unspaced(c) && !is_hangul(c) => Kind::Word,
                _ => Kind::Mark,
            };
            let end = at + raw.len_utf8();
            match tokens.last_mut() {
                Some(last) if spaces == 0 && last.kind == kind && kind != Kind::Mark => {
                    last.text.push(c);
                    last.span.end = end;
                }
                _ => {
                    let narrowly = spaces == 1 && !broken;
                    tokens.push(Token { kind, text: c.into(), span: at..end, spaced: spaces > 0, narrowly });
                }
            }
            (spaces, broken) = (0, false);
        }
        Self(tokens)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn text(&self, at: usize) -> &str {
        self.0.get(at).map_or("", |token| &token.text)
    }

    pub fn is(&self, at: usize, kind: Kind) -> bool {
        self.0.get(at).is_some_and(|token| token.kind == kind)
    }

    /// Whether the token at `at` touches the one before it.
    pub fn glued(&self, at: usize) -> bool {
        self.0.get(at).is_some_and(|token| !token.spaced)
    }

    pub fn is_any(&self, at: usize, spellings: &[&str]) -> bool {
        spellings.iter().any(|spelling| spelling.eq_ignore_ascii_case(self.text(at)))
    }

    pub fn span(&self, tokens: Range<usize>) -> Range<usize> {
        self.0[tokens.start].span.start..self.0[tokens.end - 1].span.end
    }
}

fn is_hangul(c: char) -> bool {
    matches!(c, '\u{AC00}'..='\u{D7A3}')
}

fn even(c: char) -> char {
    const ZEROS: [u32; 5] = [0x660, 0x6F0, 0x966, 0x9E6, 0xE50];
    match c {
        _ if c.is_ascii() => c,
        '\u{FF01}'..='\u{FF5E}' | '\u{FFE0}'..='\u{FFE6}' => {
            let mut narrow = c;
            decompose_compatible(c, |part| narrow = part);
            narrow
        }
        '\u{2010}'..='\u{2013}' | '\u{FE63}' => '-',
        '\u{2019}' => '\'',
        '\u{66A}' => '%',
        '\u{66B}' => '.',
        '\u{66C}' => '\'',
        _ => ZEROS.iter().find_map(|zero| char::from_digit(u32::from(c).checked_sub(*zero)?, 10)).unwrap_or(c),
    }
}
