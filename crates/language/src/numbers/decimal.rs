//! Exact decimal values, and the two ways to read the marks between digits.

use std::fmt;

/// A decimal number held exactly, so that long identifiers and prices compare digit for digit.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Decimal {
    negative: bool,
    /// Without leading or trailing zeros; empty for zero.
    digits: String,
    exponent: i32,
}

impl Decimal {
    pub(super) fn new(digits: &str, exponent: i32) -> Self {
        let significant = digits.trim_start_matches('0');
        let kept = significant.trim_end_matches('0');
        let exponent = if kept.is_empty() { 0 } else { exponent + (significant.len() - kept.len()) as i32 };
        Self { negative: false, digits: kept.to_owned(), exponent }
    }

    pub(super) fn scaled(&self, power: i32) -> Self {
        Self { negative: self.negative, ..Self::new(&self.digits, self.exponent + power) }
    }

    pub fn negated(&self) -> Self {
        Self { negative: !self.negative && !self.digits.is_empty(), ..self.clone() }
    }

    pub fn is_integer(&self) -> bool {
        self.exponent >= 0
    }

    pub fn to_f64(&self) -> f64 {
        let sign = if self.negative { "-" } else { "" };
        format!("{sign}0{}e{}", self.digits, self.exponent).parse().expect("digits and an exponent make a float")
    }

    /// Whether JavaScript can hold the whole part exactly.
    pub fn is_safe(&self) -> bool {
        self.to_f64().abs() <= 9_007_199_254_740_991.0
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.negative { "-" } else { "" };
        let places = self.exponent.unsigned_abs() as usize;
        if self.is_integer() {
            return write!(f, "{sign}{:0>1}{}", self.digits, "0".repeat(places));
        }
        let padded = "0".repeat((places + 1).saturating_sub(self.digits.len())) + &self.digits;
        let (whole, fraction) = padded.split_at(padded.len() - places);
        write!(f, "{sign}{whole}.{fraction}")
    }
}

/// The mark that starts the fraction; the other one groups thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecimalMark {
    Point,
    Comma,
}

impl DecimalMark {
    /// The custom of a BCP 47 language tag. None for an unknown language, and for Spanish with no region.
    pub fn of_language(tag: &str) -> Option<Self> {
        const POINT: &str = "en ja zh ko th he hi bn ta te ur ms fil tl sw ga cy mt";
        const COMMA: &str = "de fr it pt nl ru uk be pl cs sk sl hr sr bs bg mk ro hu el tr sv da nb nn no fi is et lv \
                             lt id vi ca gl eu sq az ka hy kk af";
        let tag = tag.to_ascii_lowercase();
        let mut parts = tag.split(['-', '_']);
        let language = parts.next()?;
        let listed = |list: &str| list.split(' ').any(|known| known == language);
        match (language, parts.find(|part| part.len() == 2)) {
            ("de" | "it", Some("ch" | "li")) => Some(Self::Point),
            ("es", Some("mx" | "us" | "pr" | "do" | "gt" | "hn" | "ni" | "pa" | "pe" | "sv")) => Some(Self::Point),
            ("es", Some(_)) => Some(Self::Comma),
            ("en", Some("za")) => None,
            _ if listed(POINT) => Some(Self::Point),
            _ => listed(COMMA).then_some(Self::Comma),
        }
    }

    /// Reads digits and the marks between them, if they are well formed under this custom.
    pub(super) fn read(self, written: &str) -> Option<Decimal> {
        let mark = if self == Self::Point { '.' } else { ',' };
        let (whole, fraction) = written.split_once(mark).unwrap_or((written, ""));
        if !fraction.bytes().all(|b| b.is_ascii_digit()) {
            return None;
        }
        let Some(separator) = whole.chars().find(|c| !c.is_ascii_digit()) else {
            return Some(Decimal::new(&format!("{whole}{fraction}"), -(fraction.len() as i32)));
        };
        let groups: Vec<&str> = whole.split(separator).collect();
        let [first, middle @ .., last] = &groups[..] else { return None };
        let western = first.len() <= 3 && middle.iter().all(|group| group.len() == 3);
        let indian = separator == ',' && first.len() <= 2 && middle.iter().all(|group| group.len() == 2);
        let digits = groups.concat() + fraction;
        let sound = (western || indian) && last.len() == 3 && !first.is_empty() && !first.starts_with('0');
        (sound && digits.bytes().all(|b| b.is_ascii_digit())).then(|| Decimal::new(&digits, -(fraction.len() as i32)))
    }
}

/// What a written number is worth.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Sure(Decimal),
    /// `1,234` or `1.234`: the value under each decimal mark.
    Ambiguous {
        point: Decimal,
        comma: Decimal,
    },
}

impl Value {
    /// The value, given the decimal mark if one is known.
    pub fn under(&self, mark: Option<DecimalMark>) -> Option<&Decimal> {
        match (self, mark) {
            (Self::Sure(value), _) => Some(value),
            (Self::Ambiguous { point, .. }, Some(DecimalMark::Point)) => Some(point),
            (Self::Ambiguous { comma, .. }, Some(DecimalMark::Comma)) => Some(comma),
            (Self::Ambiguous { .. }, None) => None,
        }
    }

    pub(super) fn map(&self, change: impl Fn(&Decimal) -> Decimal) -> Self {
        match self {
            Self::Sure(value) => Self::Sure(change(value)),
            Self::Ambiguous { point, comma } => Self::Ambiguous { point: change(point), comma: change(comma) },
        }
    }
}
