//! The parts of a statement that code compares: amounts, dates, times and codes.

use crate::dates::{Date, Order, Reading, WrittenTime};
use crate::numbers::{Decimal, DecimalMark, Form, Number, same_currency};

/// How a page writes what could be read two ways.
#[derive(Clone, Copy, Debug, Default)]
pub struct Customs {
    pub mark: Option<DecimalMark>,
    pub order: Option<Order>,
}

impl Customs {
    pub fn of_language(tag: &str) -> Self {
        Self { mark: DecimalMark::of_language(tag), order: Order::of_language(tag) }
    }
}

#[derive(Clone, Debug)]
pub enum Fact {
    Amount(Number),
    Date(Reading),
    Time(WrittenTime),
    /// An address, identifier, version or telephone number, in lower case.
    Code(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Agreement {
    Same,
    /// Of one kind, and not the same under any reading.
    Different,
    Open,
}

/// Units that convert: the unit, its base, and how many of the base it is.
const CONVERSIONS: [(&str, &str, f64); 17] = [
    ("ms", "ms", 1.0),
    ("second", "ms", 1e3),
    ("minute", "ms", 6e4),
    ("hour", "ms", 3.6e6),
    ("day", "ms", 8.64e7),
    ("week", "ms", 6.048e8),
    ("month", "month", 1.0),
    ("year", "month", 12.0),
    ("mm", "mm", 1.0),
    ("cm", "mm", 10.0),
    ("m", "mm", 1e3),
    ("km", "mm", 1e6),
    ("mg", "mg", 1.0),
    ("g", "mg", 1e3),
    ("kg", "mg", 1e6),
    ("ml", "ml", 1.0),
    ("l", "ml", 1e3),
];

impl Fact {
    /// Whether this fact, on a page, is what `expected` says. It may say more: 5 March 2026 bears out March 2026.
    pub fn bears_out(&self, expected: &Self, customs: Customs) -> Agreement {
        match (self, expected) {
            (Self::Amount(actual), Self::Amount(expected)) => amounts(actual, expected, customs.mark),
            (Self::Date(actual), Self::Date(expected)) => dates(actual, expected, customs.order),
            (Self::Time(actual), Self::Time(expected)) => times(actual, expected),
            (Self::Code(actual), Self::Code(expected)) => codes(actual, expected),
            _ => Agreement::Open,
        }
    }

    /// Whether a reader could take one for the other, were it not for their labels.
    pub fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Amount(a), Self::Amount(b)) => {
                a.currency.is_some() == b.currency.is_some() && a.unit.is_some() == b.unit.is_some()
            }
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }

    pub fn is_zero(&self) -> bool {
        self.is_worth(0.0)
    }

    pub fn is_money(&self) -> bool {
        matches!(self, Self::Amount(number) if number.currency.is_some())
    }

    /// A percentage other than 100.
    pub fn is_share(&self) -> bool {
        matches!(self, Self::Amount(number) if number.unit == Some("%")) && !self.is_worth(100.0)
    }

    fn is_worth(&self, worth: f64) -> bool {
        matches!(self, Self::Amount(number) if number.value.under(None).is_some_and(|value| value.to_f64() == worth))
    }
}

fn verdict(same: bool, different: bool) -> Agreement {
    match (same, different) {
        (true, _) => Agreement::Same,
        (_, true) => Agreement::Different,
        _ => Agreement::Open,
    }
}

fn amounts(actual: &Number, expected: &Number, mark: Option<DecimalMark>) -> Agreement {
    let readings = |number: &Number| -> [Decimal; 3] {
        [mark.unwrap_or(DecimalMark::Point), DecimalMark::Point, DecimalMark::Comma]
            .map(|mark| number.value.under(Some(mark)).expect("a mark settles any number").clone())
    };
    let (has, wants) = (readings(actual), readings(expected));
    let equal = has[0] == wants[0];
    // "1.2k" is rounded, so it does not deny 1,234.
    let rounded = [actual.form, expected.form].contains(&Form::Scaled)
        && (has[0].to_f64() - wants[0].to_f64()).abs() <= has[0].to_f64().abs() / 2.0;
    let unequal = !rounded && !has.iter().any(|value| wants.contains(value));
    // An ordinal is no count, and in an account "(12)" is a loss.
    if [Form::Ordinal, Form::Bracketed].iter().any(|&form| (actual.form == form) != (expected.form == form)) {
        return Agreement::Open;
    }
    match (actual.currency.or(actual.unit), expected.currency.or(expected.unit)) {
        (_, None) => verdict(equal, unequal),
        (None, Some(_)) => verdict(false, unequal),
        (Some(a), Some(b)) if a == b || same_currency(a, b) => verdict(equal, unequal),
        (Some("GBP" | "lb"), Some("pound")) | (Some("pound"), Some("GBP" | "lb")) => verdict(equal, unequal),
        (Some(a), Some(b)) => match [a, b].map(|unit| CONVERSIONS.iter().find(|(name, ..)| *name == unit)) {
            [Some((_, base, size)), Some((_, other_base, other_size))] if base == other_base => {
                let ratio = has[0].to_f64() * size / (wants[0].to_f64() * other_size);
                verdict((ratio - 1.0).abs() < 1e-12, (ratio - 1.0).abs() > 0.1)
            }
            _ => verdict(false, equal && !["°", "pound"].iter().any(|vague| [a, b].contains(vague))),
        },
    }
}

fn dates(actual: &Reading, expected: &Reading, order: Option<Order>) -> Agreement {
    let readings = |reading: &Reading| {
        [Order::DayFirst, Order::MonthFirst].map(|either| reading.under(order.or(Some(either))).expect("order settles"))
    };
    let (has, wants) = (readings(actual), readings(expected));
    let overlap = |a: &Date, b: &Date| {
        a.month == b.month
            && a.year.zip(b.year).is_none_or(|(a, b)| a == b)
            && a.day.zip(b.day).is_none_or(|(a, b)| a == b)
    };
    let same = has.iter().zip(&wants).all(|(has, wants)| has.falls_within(wants));
    verdict(same, !has.iter().any(|has| wants.iter().any(|wants| overlap(has, wants))))
}

fn times(actual: &WrittenTime, expected: &WrittenTime) -> Agreement {
    if expected.zone.is_some() && actual.zone != expected.zone {
        return Agreement::Open;
    }
    let [has, wants] = [actual, expected].map(|written| (written.time.hour() % 12, written.time.minute()));
    // A page's "3:30" may be in the afternoon, so it bears out neither half of the day.
    let same = actual.time == expected.time && (expected.either_half || !actual.either_half);
    let other_half = !actual.either_half && !expected.either_half && actual.time.hour() != expected.time.hour();
    verdict(same, has != wants || other_half)
}

/// One code inside the other may be the same with a prefix left off: a country code, "https://".
fn codes(actual: &str, expected: &str) -> Agreement {
    let [has, wants] = [actual, expected].map(|code| code.replace(|c: char| !c.is_alphanumeric(), ""));
    let [has, wants] = [has.trim_start_matches('0'), wants.trim_start_matches('0')];
    verdict(actual == expected, !has.ends_with(wants) && !wants.ends_with(has))
}
