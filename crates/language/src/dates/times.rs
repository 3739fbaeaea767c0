//! Times of day.

use std::ops::Range;

use jiff::civil::Time;

use super::{digits, links, skip};
use crate::numbers::is_whole;
use crate::numbers::tokens::{Kind, Tokens};

/// One time of day in a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrittenTime {
    /// Bytes of the text, with any "pm" and zone.
    pub span: Range<usize>,
    /// On the 24-hour clock.
    pub time: Time,
    /// True for `3:30`, which may also be in the afternoon; false for `03:30`, `15:30` and `3:30 am`.
    pub either_half: bool,
    /// As written, with `Z` and `GMT` given as `UTC`: `UTC`, `PST`, `+02:00`.
    pub zone: Option<String>,
}

/// Every time of day in `text`, in order.
pub fn times(text: &str) -> Vec<WrittenTime> {
    let tokens = Tokens::of(text);
    let mut found = Vec::new();
    let mut at = 0;
    while at < tokens.len() {
        let Some((time, either_half, end)) = clock(&tokens, at) else {
            at += 1;
            continue;
        };
        let (zone, end) = zone(&tokens, at, end).map_or((None, end), |(zone, end)| (Some(zone), end));
        found.push(WrittenTime { span: tokens.span(at..end), time, either_half, zone });
        at = end;
    }
    found
}

/// The time that is all of `text`.
pub fn whole_time(text: &str) -> Option<WrittenTime> {
    times(text).pop().filter(|time| is_whole(text, &time.span))
}

fn clock(tokens: &Tokens, at: usize) -> Option<(Time, bool, usize)> {
    if tokens.is_any(at, &["noon", "midday", "midnight"]) {
        return Some((Time::new(if tokens.is_any(at, &["midnight"]) { 0 } else { 12 }, 0, 0, 0).ok()?, false, at + 1));
    }
    let hour = digits(tokens, at, &[1, 2]).filter(|_| !links(tokens, at.wrapping_sub(1), &[":", "."]))?;
    let part = |at, marks: &[&str]| digits(tokens, at + 1, &[2]).filter(|_| links(tokens, at, marks));
    let minute = part(at + 1, &[":", "."]);
    let second = minute.and_then(|_| part(at + 3, &[":"]));
    let fraction = second.is_some() && links(tokens, at + 5, &["."]);
    let end = at + 1 + 2 * [minute.is_some(), second.is_some(), fraction].into_iter().filter(|&has| has).count();
    let (hour, either_half, end) = match half_of_day(tokens, end) {
        Some((offset, end)) if (1..=12).contains(&hour) => (hour % 12 + offset, false, end),
        Some((12, end)) if hour > 12 => (hour, false, end),
        _ if minute.is_some() && tokens.text(at + 1) == ":" => {
            (hour, (1..=12).contains(&hour) && !tokens.text(at).starts_with('0'), end)
        }
        _ => return None,
    };
    let time = Time::new(hour as i8, minute.unwrap_or(0) as i8, second.unwrap_or(0) as i8, 0).ok()?;
    Some((time, either_half, end))
}

/// The hours that "am" or "p.m." adds, and the token after it.
fn half_of_day(tokens: &Tokens, at: usize) -> Option<(i16, usize)> {
    let offset = if tokens.is_any(at, &["pm", "p"]) { 12 } else { 0 };
    if tokens.is_any(at, &["am", "pm"]) {
        return Some((offset, at + 1));
    }
    let dotted = tokens.is_any(at, &["a", "p"]) && tokens.text(at + 1) == "." && tokens.is_any(at + 2, &["m"]);
    dotted.then(|| (offset, skip(tokens, at + 3, &["."])))
}

fn zone(tokens: &Tokens, start: usize, at: usize) -> Option<(String, usize)> {
    const NAMES: &str =
        "UTC GMT Z BST CET CEST EET EEST IST JST KST AEST AEDT ET EST EDT CT CST CDT MST MDT PT PST PDT";
    let name = NAMES.split(' ').find(|name| *name == tokens.text(at));
    let sign = at + usize::from(name.is_some());
    // In `9:00-17:00` the dash makes a range; an ISO time follows a `T`.
    let may_subtract = name.is_some() || tokens.text(start.wrapping_sub(1)) == "T";
    let signed = tokens.text(sign) == "+" || (tokens.text(sign) == "-" && may_subtract);
    if signed && tokens.glued(sign + 1) && tokens.is(sign + 1, Kind::Digits) {
        let end = sign + if links(tokens, sign + 2, &[":"]) { 4 } else { 2 };
        return Some(((sign..end).map(|at| tokens.text(at)).collect(), end));
    }
    name.map(|name| (if matches!(name, "Z" | "GMT") { "UTC" } else { name }.to_owned(), at + 1))
}
