//! Matches an instruction's tokens against the patterns in `patterns.txt`.

use std::ops::Range;
use std::sync::LazyLock;

use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};

use super::Intent;
use super::tokens::{Token, tokens};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Slot {
    Target,
    Value,
    Destination,
    Key,
}

/// Which tokens each slot took.
pub(super) type Filling = Vec<(Slot, Range<usize>)>;

enum Part {
    /// Any one of these runs of words; an empty run makes the part optional.
    Words(Vec<Vec<String>>),
    Slot(Slot),
}

static PATTERNS: LazyLock<Vec<(Intent, Vec<Part>)>> = LazyLock::new(|| {
    let lines = include_str!("patterns.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let compile = |line: &str| {
        let (intent, pattern) = line.split_once(": ")?;
        Some((Intent::deserialize(StrDeserializer::<Error>::new(intent)).ok()?, parts_of(pattern)?))
    };
    lines.map(|line| compile(line).unwrap_or_else(|| panic!("bad pattern: {line}"))).collect()
});

fn parts_of(mut pattern: &str) -> Option<Vec<Part>> {
    let run = |text: &str| tokens(text).into_iter().map(|token| token.word).collect::<Vec<_>>();
    let mut parts = Vec::new();
    while let Some(open) = pattern.chars().next() {
        let (part, rest) = match open {
            '(' => pattern[1..].split_once(')')?,
            '[' => pattern[1..].split_once(']')?,
            '{' => pattern[1..].split_once('}')?,
            _ => pattern.split_once(' ').unwrap_or((pattern, "")),
        };
        parts.push(match (open, part) {
            ('{', "target") => Part::Slot(Slot::Target),
            ('{', "value") => Part::Slot(Slot::Value),
            ('{', "destination") => Part::Slot(Slot::Destination),
            ('{', "key") => Part::Slot(Slot::Key),
            ('{', _) => return None,
            _ => Part::Words(part.split('|').map(run).chain((open == '[').then(Vec::new)).collect()),
        });
        pattern = rest.trim_start();
    }
    Some(parts)
}

/// Every way in which the tokens fit a pattern.
pub(super) fn matches(tokens: &[Token]) -> Vec<(Intent, Filling)> {
    let mut found = Vec::new();
    for (intent, parts) in PATTERNS.iter() {
        fit(parts, tokens, 0, &mut Vec::new(), &mut |filling| found.push((*intent, filling.clone())));
    }
    found
}

fn fit(parts: &[Part], tokens: &[Token], at: usize, filling: &mut Filling, report: &mut dyn FnMut(&Filling)) {
    match parts.split_first() {
        None if at == tokens.len() => report(filling),
        None => {}
        Some((Part::Words(runs), rest)) => {
            for run in runs {
                let here = tokens.get(at..at + run.len()).unwrap_or_default();
                if here.iter().map(|token| &token.word).eq(run) {
                    fit(rest, tokens, at + run.len(), filling, report);
                }
            }
        }
        Some((Part::Slot(slot), rest)) => {
            let first_end = if rest.is_empty() { tokens.len().max(at + 1) } else { at + 1 };
            for end in first_end..=tokens.len() {
                filling.push((*slot, at..end));
                fit(rest, tokens, end, filling, report);
                filling.pop();
            }
        }
    }
}

/// Whether some pattern starts with this word.
pub(super) fn is_verb(word: &str) -> bool {
    let starts = |parts: &[Part]| matches!(parts, [Part::Words(runs), ..] if runs.iter().any(|run| run == &[word]));
    !matches!(word, "in" | "into" | "for" | "under" | "from" | "on") && PATTERNS.iter().any(|(_, parts)| starts(parts))
}
