//! The conditions that an instruction puts on records: "over $500", "before March 2026", "the first three".

use std::cmp::Ordering;
use std::ops::Range;

use crate::dates::{Reading, dates};
use crate::numbers::{Form, Number, numbers};
use crate::words::words;

#[derive(Debug, Clone, PartialEq)]
pub enum Bound {
    Number(Number),
    Date(Reading),
}

/// A value that some column is held against.
#[derive(Debug, Clone, PartialEq)]
pub struct Comparison {
    pub bound: Bound,
    /// How a record's value may stand to the bound.
    pub allowed: &'static [Ordering],
    /// The few words on either side, which may name the column.
    pub about: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Take {
    First(usize),
    Last(usize),
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Conditions {
    pub comparisons: Vec<Comparison>,
    pub take: Option<Take>,
    /// The instruction without them, and without what only describes the fields.
    pub rest: String,
}

const ABOVE: &[Ordering] = &[Ordering::Greater];
const BELOW: &[Ordering] = &[Ordering::Less];
const FROM: &[Ordering] = &[Ordering::Greater, Ordering::Equal];
const UP_TO: &[Ordering] = &[Ordering::Less, Ordering::Equal];

/// Longer wordings come first: "no more than" is not "more than".
const BEFORE: &[(&[Ordering], &str)] = &[
    (UP_TO, "no more than,not more than,not over,not above,at most,up to,on or before,no later than,until"),
    (FROM, "no less than,not less than,no fewer than,not under,not below,at least,on or after,since,between"),
    (ABOVE, "more than,greater than,higher than,larger than,bigger than,later than,over,above,exceeding,exceeds,after"),
    (BELOW, "less than,fewer than,lower than,smaller than,cheaper than,earlier than,under,below,before"),
    (&[Ordering::Equal], "exactly,equal to,equals"),
];
const AFTER: &[(&[Ordering], &str)] = &[
    (FROM, "or more,or above,or higher,or over,or later,and above,and up"),
    (UP_TO, "or less,or fewer,or below,or lower,or under,or earlier"),
];

/// What follows these says what to read of each record, or gives an example: "and whether it passed".
const ASIDES: [&str; 11] = [
    " whether ",
    " and if ",
    " and its ",
    " and their ",
    " with its ",
    " with their ",
    " and how ",
    " including ",
    " such as ",
    "e.g. ",
    " regardless of ",
];

fn wording(
    table: &[(&'static [Ordering], &'static str)],
    fits: impl Fn(&str) -> bool,
) -> Option<(&'static [Ordering], &'static str)> {
    table.iter().find_map(|&(allowed, wordings)| Some((allowed, wordings.split(',').find(|wording| fits(wording))?)))
}

impl Conditions {
    pub fn of(instruction: &str) -> Conditions {
        let mut bounds: Vec<(Range<usize>, Bound)> =
            dates(instruction).into_iter().map(|date| (date.span, Bound::Date(date.reading))).collect();
        for number in
            numbers(instruction).into_iter().filter(|number| !matches!(number.form, Form::Fragment | Form::Ordinal))
        {
            if bounds.iter().all(|(span, _)| span.end <= number.span.start || number.span.end <= span.start) {
                bounds.push((number.span.clone(), Bound::Number(number)));
            }
        }
        bounds.sort_by_key(|(span, _)| span.start);
        let mut conditions = Conditions::default();
        let (mut done, mut is_range) = (0, false);
        for (span, bound) in bounds {
            let Some(before) = instruction.get(done..span.start).map(str::trim_end) else { continue };
            let after = instruction[span.end..].to_ascii_lowercase();
            let ends_with =
                |wording: &str| format!(" {}", before.to_ascii_lowercase()).ends_with(&format!(" {wording}"));
            let leading = wording(BEFORE, ends_with).or((is_range && ends_with("and")).then_some((UP_TO, "and")));
            let trailing = wording(AFTER, |wording| after.starts_with(&format!(" {wording}")));
            let count = match &bound {
                Bound::Number(number) => number.value.under(None).and_then(|value| value.to_string().parse().ok()),
                Bound::Date(_) => None,
            };
            let end = ["first", "top", "last"]
                .into_iter()
                .find(|end| ends_with(end))
                .filter(|_| matches!(&bound, Bound::Number(number) if number.unit.is_none()));
            let (cut, skip) = match (end.zip(count), leading.or(trailing)) {
                (Some((end, count)), _) => {
                    conditions.take = Some(if end == "last" { Take::Last(count) } else { Take::First(count) });
                    (end.len(), 0)
                }
                (None, Some((allowed, wording))) => {
                    let (cut, skip) = if leading.is_some() { (wording.len(), 0) } else { (0, wording.len() + 1) };
                    let (lead, tail) = (words(&before[..before.len() - cut]), words(&after[skip..]));
                    let near = lead[lead.len().saturating_sub(3)..]
                        .iter()
                        .chain(tail.iter().take(3).take_while(|word| *word != "and"));
                    let about = near.map(String::as_str).collect::<Vec<_>>().join(" ");
                    let about = conditions
                        .comparisons
                        .last()
                        .filter(|_| wording == "and")
                        .map_or(about, |lower| lower.about.clone());
                    conditions.comparisons.push(Comparison { bound, allowed, about });
                    is_range = wording == "between";
                    (cut, skip)
                }
                _ => continue,
            };
            conditions.rest += &before[..before.len() - cut];
            done = span.end + skip;
        }
        conditions.rest += &instruction[done..];
        for opening in ASIDES {
            while let Some(start) = conditions.rest.to_ascii_lowercase().find(opening) {
                let tail = &conditions.rest[start + opening.len()..];
                let length = [",", ". ", ")", " only ", " for ", " where "]
                    .iter()
                    .filter_map(|end| tail.find(end))
                    .min()
                    .unwrap_or(tail.len());
                conditions.rest.replace_range(start..start + opening.len() + length, "");
            }
        }
        conditions
    }
}
