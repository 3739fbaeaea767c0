//! Dates and times of day inside longer text. A date that reads two ways keeps both readings.

#[cfg(test)]
mod tests;
mod times;

use std::fmt;
use std::ops::Range;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;
pub use times::{WrittenTime, times, whole_time};

use crate::numbers::is_whole;
use crate::numbers::tokens::{Kind, Tokens};
use crate::words::fold;

/// A calendar date, perhaps without its year ("5 March") or its day ("March 2026").
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Date {
    pub year: Option<i16>,
    pub month: i8,
    pub day: Option<i8>,
}

impl Date {
    fn valid(year: Option<i16>, month: i16, day: Option<i16>) -> Option<Self> {
        let (month, day) = (i8::try_from(month).ok()?, day.map(i8::try_from).transpose().ok()?);
        // 2000 is a leap year, so "29 February" stands.
        jiff::civil::Date::new(year.unwrap_or(2000), month, day.unwrap_or(1)).ok().map(|_| Self { year, month, day })
    }

    /// Whether this date has every part that `other` has: 5 March 2026 falls within March 2026.
    pub fn falls_within(&self, other: &Self) -> bool {
        self.month == other.month
            && (other.year.is_none() || self.year == other.year)
            && (other.day.is_none() || self.day == other.day)
    }
}

/// ISO 8601: `2026-03-05`, `2026-03` or `--03-05`.
impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.year.map_or(Ok(()), |year| write!(f, "{year:04}"))?;
        write!(f, "{}-{:02}", if self.year.is_none() { "-" } else { "" }, self.month)?;
        self.day.map_or(Ok(()), |day| write!(f, "-{day:02}"))
    }
}

/// Which comes first in a date written in digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    DayFirst,
    MonthFirst,
}

impl Order {
    /// The custom of a BCP 47 language tag. None for English with no region, and where the year comes first.
    pub fn of_language(tag: &str) -> Option<Self> {
        let tag = tag.to_ascii_lowercase();
        let mut parts = tag.split(['-', '_']);
        match (parts.next()?, parts.find(|part| part.len() == 2)) {
            ("en", Some("us" | "ph")) => Some(Self::MonthFirst),
            ("en", None | Some("ca" | "za")) | ("es", Some("us")) | ("" | "ja" | "zh" | "ko" | "hu" | "lt", _) => None,
            _ => Some(Self::DayFirst),
        }
    }
}

/// What a written date means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    Sure(Date),
    /// `03/04/2026`.
    Ambiguous {
        day_first: Date,
        month_first: Date,
    },
}

impl Reading {
    /// The date, given the order if one is known.
    pub fn under(&self, order: Option<Order>) -> Option<Date> {
        match (*self, order) {
            (Self::Sure(date), _)
            | (Self::Ambiguous { day_first: date, .. }, Some(Order::DayFirst))
            | (Self::Ambiguous { month_first: date, .. }, Some(Order::MonthFirst)) => Some(date),
            (Self::Ambiguous { .. }, None) => None,
        }
    }
}

/// One date in a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrittenDate {
    /// Bytes of the text, with any English weekday before it.
    pub span: Range<usize>,
    pub reading: Reading,
    /// The order that its spelling proves: `2/22/2014` proves month first.
    pub order: Option<Order>,
}

/// Every date in `text`, in order.
pub fn dates(text: &str) -> Vec<WrittenDate> {
    if !text.chars().any(char::is_numeric) {
        return Vec::new();
    }
    let tokens = Tokens::of(text);
    let mut found = Vec::new();
    let mut at = 0;
    while at < tokens.len() {
        let start = after_weekday(&tokens, at);
        let named = || with_counters(&tokens, start).or_else(|| with_month_name(&tokens, start));
        match in_digits(&tokens, start).or_else(|| named().map(|(date, end)| (Reading::Sure(date), None, end))) {
            Some((reading, order, end)) => {
                found.push(WrittenDate { span: tokens.span(at..end), reading, order });
                at = end;
            }
            None => at += 1,
        }
    }
    found
}

/// The date that is all of `text`.
pub fn whole_date(text: &str) -> Option<WrittenDate> {
    dates(text).pop().filter(|date| is_whole(text, &date.span))
}

/// The order that the dates in `texts` prove, unless they prove none or both.
pub fn order_shown_by<'a>(texts: impl IntoIterator<Item = &'a str>) -> Option<Order> {
    let mut orders = texts.into_iter().flat_map(dates).filter_map(|date| date.order);
    let first = orders.next()?;
    orders.all(|order| order == first).then_some(first)
}

/// The month (1 to 12) that a name or its short form stands for.
pub fn month_named(word: &str) -> Option<i8> {
    static MONTHS: LazyLock<FxHashMap<&str, i8>> = LazyLock::new(|| {
        let lines = include_str!("../data/months.txt").lines().filter(|line| !line.starts_with('#'));
        lines.zip(1..).flat_map(|(line, month)| line.split(' ').map(move |name| (name, month))).collect()
    });
    MONTHS.get(fold(word).trim_end_matches('.')).copied()
}

fn after_weekday(tokens: &Tokens, at: usize) -> usize {
    const DAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
    let word = tokens.text(at).to_ascii_lowercase();
    if word.len() >= 3 && DAYS.iter().any(|day| day.starts_with(&word)) {
        skip(tokens, skip(tokens, at + 1, &["."]), &[","])
    } else {
        at
    }
}

fn skip(tokens: &Tokens, at: usize, spellings: &[&str]) -> usize {
    at + usize::from(tokens.is_any(at, spellings))
}

/// The value of the token at `at`, if it is a run of digits of one of these lengths.
fn digits(tokens: &Tokens, at: usize, lengths: &[usize]) -> Option<i16> {
    (tokens.is(at, Kind::Digits) && lengths.contains(&tokens.text(at).len())).then(|| tokens.text(at).parse().ok())?
}

fn long_year(tokens: &Tokens, at: usize) -> Option<i16> {
    digits(tokens, at, &[4]).filter(|year| (1000..3000).contains(year))
}

/// Two digits stand for 1969 to 2068, as in POSIX.
fn any_year(tokens: &Tokens, at: usize) -> Option<i16> {
    long_year(tokens, at).or_else(|| digits(tokens, at, &[2]).map(|year| year + if year < 69 { 2000 } else { 1900 }))
}

/// Whether one of `marks` at `at` joins two runs of digits.
fn links(tokens: &Tokens, at: usize, marks: &[&str]) -> bool {
    let between = tokens.is(at.wrapping_sub(1), Kind::Digits) && tokens.is(at.wrapping_add(1), Kind::Digits);
    between && tokens.is_any(at, marks) && tokens.glued(at) && tokens.glued(at + 1)
}

/// `2026-03-05`, `5.3.2026`, `3/5/26`.
fn in_digits(tokens: &Tokens, at: usize) -> Option<(Reading, Option<Order>, usize)> {
    let (mark, before) = (tokens.text(at + 1), at.wrapping_sub(1));
    let inside_code = (tokens.glued(at) && tokens.is(before, Kind::Word)) || links(tokens, before, &[mark]);
    let three_parts = links(tokens, at + 1, &["-", "/", "."]) && links(tokens, at + 3, &[mark]);
    if !three_parts || inside_code || links(tokens, at + 5, &[mark]) {
        return None;
    }
    let second = digits(tokens, at + 2, &[1, 2])?;
    if let Some(year) = long_year(tokens, at) {
        let date = Date::valid(Some(year), second, Some(digits(tokens, at + 4, &[1, 2])?))?;
        return Some((Reading::Sure(date), None, at + 5));
    }
    let (first, year) = (digits(tokens, at, &[1, 2])?, Some(any_year(tokens, at + 4)?));
    // `1.2.10` is a version.
    if mark == "." && tokens.text(at + 4).len() == 2 && tokens.span(at..at + 5).len() < 8 {
        return None;
    }
    let (reading, order) = match (Date::valid(year, second, Some(first)), Date::valid(year, first, Some(second))) {
        (Some(date), _) if first == second || mark == "." => (Reading::Sure(date), None),
        (Some(day_first), Some(month_first)) => (Reading::Ambiguous { day_first, month_first }, None),
        (Some(date), None) => (Reading::Sure(date), Some(Order::DayFirst)),
        (None, date) => (Reading::Sure(date?), Some(Order::MonthFirst)),
    };
    Some((reading, order, at + 5))
}

/// `2026年3月5日`, `3월 5일`.
fn with_counters(tokens: &Tokens, start: usize) -> Option<(Date, usize)> {
    let year = long_year(tokens, start).filter(|_| tokens.is_any(start + 1, &["年", "년"]));
    let at = start + if year.is_some() { 2 } else { 0 };
    let month = digits(tokens, at, &[1, 2]).filter(|_| tokens.is_any(at + 1, &["月", "월"]))?;
    let day = digits(tokens, at + 2, &[1, 2]).filter(|_| tokens.is_any(at + 3, &["日", "일"]));
    year.or(day)?;
    Some((Date::valid(year, month, day)?, at + if day.is_some() { 4 } else { 2 }))
}

/// `5th of March 2026`, `05-Mar-26`, `Mar. 5, 2026`, `March 2026`.
fn with_month_name(tokens: &Tokens, start: usize) -> Option<(Date, usize)> {
    let day_at = |at: usize| {
        let day = digits(tokens, at, &[1, 2]).filter(|_| !links(tokens, at + 1, &[":", "."]))?;
        let suffixed = tokens.glued(at + 1) && tokens.is_any(at + 1, &["st", "nd", "rd", "th", "er", "º"]);
        Some((day, at + 1 + usize::from(suffixed)))
    };
    let leading = day_at(start).filter(|_| !links(tokens, start.wrapping_sub(1), &[":", ".", ","]));
    let name = leading.map_or(start, |(_, end)| skip(tokens, end, &[".", "-", "/", "of", "de"]));
    let month = tokens.is(name, Kind::Word).then(|| month_named(tokens.text(name)))??;
    let after_name = skip(tokens, name + 1, &["."]);
    let trailing = day_at(skip(tokens, after_name, &["-", "/", "the"])).or_else(|| {
        // "March, 01, 2020"
        day_at(skip(tokens, after_name, &[","]))
            .filter(|&(_, end)| long_year(tokens, skip(tokens, end, &[","])).is_some())
    });
    let trailing = trailing.filter(|_| leading.is_none());
    let (before_year, end) = trailing.map_or((after_name, name + 1), |(_, end)| (end, end));
    let year_at = skip(tokens, before_year, &[",", "-", "/", "de", "'"]);
    let day = leading.or(trailing).map(|(day, _)| day);
    let short_allowed = day.is_some() && tokens.glued(year_at) && tokens.is_any(before_year, &["-", "/", "'"]);
    let is_range = trailing.is_some() && tokens.text(before_year) == "-" && !tokens.glued(after_name);
    let year = if short_allowed && !is_range { any_year(tokens, year_at) } else { long_year(tokens, year_at) };
    // "Up to 5 may join" holds no date.
    if year.is_none() && (day.is_none() || (tokens.text(name) == "may" && name == start + 1)) {
        return None;
    }
    Some((Date::valid(year, month.into(), day)?, if year.is_some() { year_at + 1 } else { end }))
}
