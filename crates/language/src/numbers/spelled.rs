//! English cardinals written as words.

use super::tokens::{Kind, Tokens};

const SMALL: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
                     sixteen seventeen eighteen nineteen";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";

/// The power of ten that a word such as "million" multiplies by.
pub(super) fn scale(word: &str) -> Option<i32> {
    [("thousand", 3), ("million", 6), ("billion", 9), ("trillion", 12)]
        .into_iter()
        .find_map(|(name, power)| name.eq_ignore_ascii_case(word).then_some(power))
}

/// The cardinal that starts at token `start`, and the token after it.
pub(super) fn read(tokens: &Tokens, start: usize) -> Option<(u64, usize)> {
    let (mut total, mut end, mut ceiling) = (0, start, i32::MAX);
    let mut at = start;
    while let Some((group, after)) = below_thousand(tokens, at) {
        match scale(tokens.text(after)) {
            Some(power) if power < ceiling => {
                total += group * 10u64.pow(power as u32);
                (end, ceiling) = (after + 1, power);
                at = end + usize::from(tokens.is_any(end, &["and"]));
            }
            Some(_) => break,
            None => return Some((total + group, after)),
        }
    }
    (end > start).then_some((total, end))
}

fn below_thousand(tokens: &Tokens, at: usize) -> Option<(u64, usize)> {
    let multiplied = |at| tokens.is_any(at, &["hundred", "dozen"]) || scale(tokens.text(at)).is_some();
    let article = (tokens.is_any(at, &["a"]) && multiplied(at + 1)).then_some((1, at + 1));
    let (count, after) = article.or_else(|| below_hundred(tokens, at))?;
    if tokens.is_any(after, &["dozen"]) {
        return Some((count * 12, after + 1));
    }
    if !tokens.is_any(after, &["hundred"]) {
        return Some((count, after));
    }
    let rest = below_hundred(tokens, after + 1 + usize::from(tokens.is_any(after + 1, &["and"])));
    Some(rest.map_or((count * 100, after + 1), |(rest, end)| (count * 100 + rest, end)))
}

fn below_hundred(tokens: &Tokens, at: usize) -> Option<(u64, usize)> {
    if !tokens.is(at, Kind::Word) {
        return None;
    }
    let place = |list: &str, at| list.split(' ').position(|word| tokens.is_any(at, &[word])).map(|n| n as u64);
    let Some(tens) = place(TENS, at).map(|n| (n + 2) * 10) else { return Some((place(SMALL, at)?, at + 1)) };
    let next = at + 1 + usize::from(tokens.text(at + 1) == "-" && tokens.glued(at + 1));
    Some(place(SMALL, next).filter(|n| (1..10).contains(n)).map_or((tens, at + 1), |ones| (tens + ones, next + 1)))
}
