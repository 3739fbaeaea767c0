//! Positions in a series: "third", "21st", "last", "second to last", "3番目".

use std::ops::Range;

const UNITS: [&str; 19] = [
    "first",
    "second",
    "third",
    "fourth",
    "fifth",
    "sixth",
    "seventh",
    "eighth",
    "ninth",
    "tenth",
    "eleventh",
    "twelfth",
    "thirteenth",
    "fourteenth",
    "fifteenth",
    "sixteenth",
    "seventeenth",
    "eighteenth",
    "nineteenth",
];
/// Each takes "y" as a number and "ieth" as an ordinal.
const TENS: [&str; 8] = ["twent", "thirt", "fort", "fift", "sixt", "sevent", "eight", "ninet"];

/// A position, counted from 1 at either end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ordinal {
    FromStart(usize),
    FromEnd(usize),
}

impl Ordinal {
    /// The index it picks among `count` things, if there are enough of them.
    pub fn index(self, count: usize) -> Option<usize> {
        match self {
            Self::FromStart(position) => position.checked_sub(1),
            Self::FromEnd(position) => count.checked_sub(position),
        }
        .filter(|&index| index < count)
    }
}

/// The ordinals among folded words, each with the words that say it. Whether "first" in "first name" counts is for the
/// caller to judge.
pub fn ordinals(words: &[impl AsRef<str>]) -> Vec<(Range<usize>, Ordinal)> {
    let words: Vec<&str> = words.iter().map(AsRef::as_ref).collect();
    let mut found = Vec::new();
    let mut at = 0;
    while at < words.len() {
        let read = leading(&words[at..]);
        found.extend(read.map(|(length, ordinal)| (at..at + length, ordinal)));
        at += read.map_or(1, |(length, _)| length);
    }
    found
}

fn leading(words: &[&str]) -> Option<(usize, Ordinal)> {
    Some(match words {
        ["last", "but", "one", ..] | ["next", "to", "last", ..] => (3, Ordinal::FromEnd(2)),
        ["penultimate", ..] => (1, Ordinal::FromEnd(2)),
        ["last" | "final" | "bottommost" | "rightmost", ..] => (1, Ordinal::FromEnd(1)),
        ["topmost" | "uppermost" | "leftmost", ..] => (1, Ordinal::FromStart(1)),
        ["最", "初", ..] | ["先", "頭", ..] => (2, Ordinal::FromStart(1)),
        ["最", "後", ..] => (2, Ordinal::FromEnd(1)),
        [number, "番" | "つ" | "個" | "行" | "件", "目", ..] => (3, Ordinal::FromStart(number.parse().ok()?)),
        _ => {
            let (length, position) = position(words)?;
            match words[length..] {
                ["last", ..] => (length + 1, Ordinal::FromEnd(position)),
                ["to" | "from", "last" | "end" | "bottom", ..] => (length + 2, Ordinal::FromEnd(position)),
                ["to" | "from", "the", "last" | "end" | "bottom", ..] => (length + 3, Ordinal::FromEnd(position)),
                ["from", "top", ..] => (length + 2, Ordinal::FromStart(position)),
                ["from", "the", "top", ..] => (length + 3, Ordinal::FromStart(position)),
                _ => (length, Ordinal::FromStart(position)),
            }
        }
    })
}

fn position(words: &[&str]) -> Option<(usize, usize)> {
    let word = words.first()?;
    let unit = |word: &str| UNITS.iter().position(|known| *known == word).map(|index| index + 1);
    let tens =
        |suffix| TENS.iter().position(|known| word.strip_suffix(suffix) == Some(known)).map(|index| index * 10 + 20);
    let digits = || ["st", "nd", "rd", "th"].iter().find_map(|suffix| word.strip_suffix(suffix)?.parse().ok());
    match unit(word).or_else(|| tens("ieth")).or_else(digits) {
        Some(position) => Some((1, position)),
        None => Some((2, tens("y")? + unit(words.get(1)?).filter(|&unit| unit < 10)?)),
    }
}

#[cfg(test)]
mod tests {
    use super::Ordinal::*;
    use super::*;
    use crate::words::words;

    #[test]
    fn reads_positions_from_either_end() {
        let read = |text| ordinals(&words(text));
        assert_eq!(read("the third row of the last table"), [(1..2, FromStart(3)), (5..6, FromEnd(1))]);
        assert_eq!(read("twenty-first, 102nd"), [(0..2, FromStart(21)), (2..3, FromStart(102))]);
        assert_eq!(read("second from the bottom"), [(0..4, FromEnd(2))]);
        assert_eq!(read("3番目の行"), [(0..3, FromStart(3))]);
        assert_eq!(read("twenty months"), []);
    }

    #[test]
    fn a_position_past_the_end_picks_nothing() {
        assert_eq!(
            [FromStart(3), FromEnd(3), FromStart(4), FromEnd(4), FromStart(0)].map(|o| o.index(3)),
            [Some(2), Some(0), None, None, None]
        );
    }
}
