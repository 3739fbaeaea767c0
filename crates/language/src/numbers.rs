//! Numbers as pages write them, found inside longer text. What the text leaves open stays open in the result.

mod affixes;
mod decimal;
mod spelled;
#[cfg(test)]
mod tests;
pub(crate) mod tokens;

use std::ops::Range;

use affixes::{CURRENCIES, UNITS};
pub use affixes::{currency_named, same_currency, unit_named};
pub use decimal::{Decimal, DecimalMark, Value};
use tokens::{Kind, Tokens};

/// One number in a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Number {
    /// Bytes of the text, with sign, currency, multiplier and unit.
    pub span: Range<usize>,
    /// With its sign and multiplier applied: `-1.2k` is -1200. `20%` is 20.
    pub value: Value,
    /// An ISO 4217 code, or a sign that several currencies share (`$`, `¥`, `kr`).
    pub currency: Option<&'static str>,
    /// One name for all spellings of a unit: `%`, `kg`, `day`.
    pub unit: Option<&'static str>,
    /// The decimal mark that its spelling proves: `1.234,5` and `1,5` prove a comma.
    pub mark: Option<DecimalMark>,
    pub form: Form,
}

/// How a number is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Digits,
    /// "sixteen".
    Words,
    /// `1.2k`, `3 million`: probably rounded.
    Scaled,
    /// `3rd`.
    Ordinal,
    /// `(12)` alone: a count, or a loss in an account. The value is given as positive.
    Bracketed,
    /// Digits of a code, date, time, version or range: `LMP-110`, `2/22/2014`, `10:30`, `1.2.3`.
    Fragment,
}

/// Every number in `text`, in order.
pub fn numbers(text: &str) -> Vec<Number> {
    let tokens = Tokens::of(text);
    let mut found = Vec::new();
    let (mut at, mut free) = (0, 0);
    while at < tokens.len() {
        let (end, value, mark, form) = if starts_digits(&tokens, at) {
            let (written, end) = digit_run(&tokens, at);
            match (DecimalMark::Point.read(&written), DecimalMark::Comma.read(&written)) {
                (Some(point), Some(comma)) if point == comma => (end, Value::Sure(point), None, Form::Digits),
                (Some(point), Some(comma)) => (end, Value::Ambiguous { point, comma }, None, Form::Digits),
                (Some(point), None) => (end, Value::Sure(point), Some(DecimalMark::Point), Form::Digits),
                (None, Some(comma)) => (end, Value::Sure(comma), Some(DecimalMark::Comma), Form::Digits),
                (None, None) => {
                    found.extend((at..end).filter(|&i| tokens.is(i, Kind::Digits)).map(|i| fragment(&tokens, i)));
                    (at, free) = (end, end);
                    continue;
                }
            }
        } else if let Some((count, end)) = spelled::read(&tokens, at) {
            (end, Value::Sure(Decimal::new(&count.to_string(), 0)), None, Form::Words)
        } else {
            at += 1;
            continue;
        };
        let number = Number { span: 0..0, value, currency: None, unit: None, mark, form };
        let mut reading = Reading { tokens: &tokens, free, start: at, end, number };
        reading.read_surroundings();
        (at, free) = (reading.end, reading.end);
        found.push(Number { span: tokens.span(reading.start..reading.end), ..reading.number });
    }
    found
}

/// The number that is all of `text`.
pub fn whole_number(text: &str) -> Option<Number> {
    let [number] = <[Number; 1]>::try_from(numbers(text)).ok()?;
    is_whole(text, &number.span).then_some(number)
}

pub(crate) fn is_whole(text: &str, span: &Range<usize>) -> bool {
    let blank = |rest: &str| rest.chars().all(|c| c.is_whitespace() || crate::words::is_invisible(c));
    blank(&text[..span.start]) && blank(&text[span.end..])
}

/// The decimal mark that the numbers in `texts` prove, unless they prove none or both.
pub fn mark_shown_by<'a>(texts: impl IntoIterator<Item = &'a str>) -> Option<DecimalMark> {
    let counted = texts.into_iter().flat_map(numbers).filter(|number| number.form != Form::Fragment);
    let mut marks = counted.filter_map(|number| number.mark);
    let first = marks.next()?;
    marks.all(|mark| mark == first).then_some(first)
}

fn fragment(tokens: &Tokens, at: usize) -> Number {
    let value = Value::Sure(Decimal::new(tokens.text(at), 0));
    Number { span: tokens.span(at..at + 1), value, currency: None, unit: None, mark: None, form: Form::Fragment }
}

fn starts_digits(tokens: &Tokens, at: usize) -> bool {
    let before = at.wrapping_sub(1);
    let opens = !tokens.glued(at) || (tokens.is(before, Kind::Mark) && !tokens.is_any(before, &[".", ")"]));
    let bare_fraction = tokens.text(at) == "." && opens && tokens.glued(at + 1) && tokens.is(at + 1, Kind::Digits);
    tokens.is(at, Kind::Digits) || bare_fraction
}

/// The digits from `start` on with the marks between them, and the token after them.
fn digit_run(tokens: &Tokens, start: usize) -> (String, usize) {
    let mut end = start + 1 + usize::from(!tokens.is(start, Kind::Digits));
    let mut written: String = (start..end).map(|at| tokens.text(at)).collect();
    let mut may_space = written.len() <= 3 && !written.starts_with(['0', '.']);
    loop {
        let digits_at = |at| tokens.is(at, Kind::Digits);
        if tokens.is_any(end, &[".", ",", "'"]) && tokens.glued(end) && tokens.glued(end + 1) && digits_at(end + 1) {
            written.extend([tokens.text(end), tokens.text(end + 1)]);
            (end, may_space) = (end + 2, false);
        } else if may_space && digits_at(end) && tokens.0[end].narrowly && tokens.text(end).len() == 3 {
            written.extend([" ", tokens.text(end)]);
            end += 1;
        } else {
            return (written, end);
        }
    }
}

/// A number that grows outward from its digits, over the tokens `start..end`.
struct Reading<'a> {
    tokens: &'a Tokens,
    /// The first token that no earlier number has taken.
    free: usize,
    start: usize,
    end: usize,
    number: Number,
}

impl Reading<'_> {
    fn read_surroundings(&mut self) {
        let digits = self.start..self.end;
        let in_digits = self.number.form == Form::Digits;
        let signed = in_digits && self.sign();
        if in_digits {
            self.leading_currency();
            if !signed && self.start < digits.start {
                self.sign();
            }
            self.exponent();
            self.multiplier();
        }
        self.trailing_affix();
        if in_digits && self.is_joined() {
            self.number.form = Form::Fragment;
        } else if in_digits && !signed {
            self.accounting(digits.len() > 1);
        }
    }

    /// The text of the free token before the number.
    fn before(&self) -> &str {
        if self.start > self.free { self.tokens.text(self.start - 1) } else { "" }
    }

    fn negate(&mut self) {
        self.number.value = self.number.value.map(Decimal::negated);
    }

    fn sign(&mut self) -> bool {
        let tokens = self.tokens;
        let sign @ ("-" | "−" | "+") = self.before() else { return false };
        let (negative, at) = (sign != "+", self.start - 1);
        let lead = at.wrapping_sub(1);
        let after_currency = CURRENCIES.ending(tokens, at).is_some_and(|(_, first)| first >= self.free);
        let opens = !tokens.glued(at) || after_currency || tokens.is_any(lead, &["(", "[", ":", "=", "<", ">", "~"]);
        // A dash with space on both sides is punctuation, unless nothing but a label comes before it.
        let apart = at == 0 || tokens.text(lead) == ":" || (sign == "−" && !tokens.is(lead, Kind::Digits));
        if !opens || !(tokens.glued(self.start) || apart) {
            return false;
        }
        self.start = at;
        if negative {
            self.negate();
        }
        true
    }

    fn leading_currency(&mut self) {
        let Some((name, first)) = CURRENCIES.ending(self.tokens, self.start) else { return };
        let written = self.tokens.text(first);
        let trails_only = self.tokens.is(first, Kind::Word) && written.len() > 3 || matches!(written, "円" | "元");
        if first >= self.free && !trails_only {
            (self.number.currency, self.start) = (Some(name), first);
        }
    }

    fn exponent(&mut self) {
        let (tokens, at) = (self.tokens, self.end);
        let signed = tokens.is_any(at + 1, &["-", "+", "−"]);
        let last = at + 1 + usize::from(signed);
        // Without a sign or a fraction, `12e4` is as likely to be a hash.
        let written = tokens.is_any(at, &["e"]) && (signed || self.number.mark.is_some());
        if written
            && (at..=last).all(|i| tokens.glued(i))
            && let Ok(power) = tokens.text(last).parse::<u8>()
        {
            let power = i32::from(power) * if signed && tokens.text(at + 1) != "+" { -1 } else { 1 };
            (self.number.value, self.end) = (self.number.value.map(|value| value.scaled(power)), last + 1);
        }
    }

    fn multiplier(&mut self) {
        let (glued, money) = (self.tokens.glued(self.end), self.number.currency.is_some());
        let power = match self.tokens.text(self.end) {
            "k" | "K" if glued || money => 3,
            "千" => 3,
            "万" | "萬" | "만" => 4,
            "M" if glued || money => 6,
            "m" | "MM" if glued && money => 6,
            "mn" | "Mio" => 6,
            "億" | "亿" | "억" => 8,
            "B" | "b" if glued && money => 9,
            "bn" | "Mrd" => 9,
            "T" if glued && money => 12,
            word => match spelled::scale(word) {
                Some(power) => power,
                None => return,
            },
        };
        self.number.value = self.number.value.map(|value| value.scaled(power));
        (self.number.form, self.end) = (Form::Scaled, self.end + 1);
    }

    fn trailing_affix(&mut self) {
        let (tokens, at) = (self.tokens, self.end);
        // In `2 $5` the sign belongs to the next number.
        let leads_next = |end| !tokens.glued(at) && tokens.glued(end) && tokens.is(end, Kind::Digits);
        if tokens.glued(at) && tokens.is_any(at, &["st", "nd", "rd", "th"]) {
            (self.number.form, self.end) = (Form::Ordinal, at + 1);
        } else if tokens.is_any(at, &["per"]) && tokens.is_any(at + 1, &["cent"]) {
            (self.number.unit, self.end) = (Some("%"), at + 2);
        } else if let Some((name, end)) = CURRENCIES.starting(tokens, at).filter(|&(_, end)| !leads_next(end)) {
            if self.number.currency.is_none_or(|leading| same_currency(leading, name)) {
                (self.number.currency, self.end) = (Some(name), end);
            }
        } else if let Some((name, end)) = UNITS.starting(tokens, at).filter(|_| self.number.currency.is_none()) {
            (self.number.unit, self.end) = (Some(name), end);
        }
    }

    /// Whether letters or other digits hang on to the number.
    fn is_joined(&self) -> bool {
        let tokens = self.tokens;
        let (before, two_before) = (self.start.wrapping_sub(1), self.start.wrapping_sub(2));
        let solid = |at| tokens.is(at, Kind::Word) || tokens.is(at, Kind::Digits);
        let link_before = match tokens.text(before) {
            "-" | "_" => solid(two_before),
            "/" | ":" => tokens.is(two_before, Kind::Digits),
            _ => false,
        };
        let link_after = tokens.is_any(self.end, &["-", "_", "/", ":"]) && tokens.is(self.end + 1, Kind::Digits);
        (tokens.glued(self.start) && (solid(before) || (link_before && tokens.glued(before))))
            || (tokens.glued(self.end) && (solid(self.end) || (link_after && tokens.glued(self.end + 1))))
    }

    /// Losses as accounts write them: `(12.00)`, `$(12)` and `12.00-`. In a sentence, brackets are an aside.
    fn accounting(&mut self, has_marks: bool) {
        let tokens = self.tokens;
        let last = self.end + 1 == tokens.len();
        if last && has_marks && tokens.glued(self.end) && tokens.is_any(self.end, &["-", "−"]) {
            self.end += 1;
            return self.negate();
        }
        if self.before() != "(" || tokens.text(self.end) != ")" {
            return;
        }
        let (inner, number) = (self.start..self.end, self.number.clone());
        (self.start, self.end) = (self.start - 1, self.end + 1);
        self.leading_currency();
        self.trailing_affix();
        if self.end < tokens.len() || (self.start > 0 && self.before() != ":") {
            (self.start, self.end, self.number) = (inner.start, inner.end, number);
        } else if self.number.currency.is_some() || (self.number.mark.is_some() && self.number.unit.is_none()) {
            self.negate();
        } else {
            self.number.form = Form::Bracketed;
        }
    }
}
