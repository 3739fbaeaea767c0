//! Whether a field that reformats its input has still taken it, and dates in the form that a field wants.

use jiff::civil::Time;

use crate::dates::{Date, Order, dates, order_shown_by, times, whole_date, whole_time};
use crate::numbers::{DecimalMark, whole_number};

/// Whether `shown` is `typed`, give or take what masks and editors add: case, spacing, separators, a country code.
pub fn is_taken(typed: &str, shown: &str) -> bool {
    let lines = |text: &str| -> Vec<String> {
        let even = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase());
        even.filter(|line| !line.trim_matches(['\u{200B}', '\u{FEFF}']).is_empty()).collect()
    };
    if lines(typed) == lines(shown) {
        return true;
    }
    if let (Some(typed), Some(shown)) = (Moment::read(typed, None), Moment::read(shown, None)) {
        return typed == shown;
    }
    if let (Some(typed), Some(shown)) = (whole_date(typed), whole_date(shown)) {
        return [Order::DayFirst, Order::MonthFirst]
            .map(Some)
            .iter()
            .any(|&order| typed.reading.under(order) == shown.reading.under(order));
    }
    let amount = whole_number(typed);
    if let (Some(typed), Some(shown)) = (&amount, whole_number(shown)) {
        let marks = [DecimalMark::Point, DecimalMark::Comma].map(Some);
        return marks.iter().any(|&mark| typed.value.under(mark) == shown.value.under(mark));
    }
    // In an amount the signs are not separators: 12.5 is not 125.
    let is_code = typed.contains(|c: char| c.is_ascii_digit()) && !typed.contains('@');
    let has_signs = amount.is_some() && typed.contains(['.', ',', '-']);
    let bare = |text: &str| text.replace(|c: char| c.is_whitespace() || "-()/.:_".contains(c), "").to_lowercase();
    let (typed, shown) = (bare(typed), bare(shown));
    let has_country_code = || shown.strip_suffix(&typed).is_some_and(|code| code.starts_with('+') && code.len() <= 4);
    is_code && !has_signs && (typed == shown || has_country_code())
}

/// A date, a time of day, or both.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Moment {
    pub date: Option<Date>,
    pub time: Option<Time>,
}

impl Moment {
    /// None unless the whole text is one, with no doubt left by `order`.
    pub fn read(text: &str, order: Option<Order>) -> Option<Moment> {
        let text = text.trim();
        if let Some(written) = whole_time(text) {
            return Some(Moment { date: None, time: Some(written.time) });
        }
        let [written] = dates(text).try_into().ok()?;
        let rest = text[written.span.end..].trim_start_matches([' ', ',', 'T']).trim_start_matches("at ");
        let time = if rest.is_empty() { None } else { Some(whole_time(rest)?.time) };
        let is_whole = !text[..written.span.start].contains(|c: char| c.is_ascii_digit());
        is_whole.then_some(Moment { date: Some(written.reading.under(order)?), time })
    }

    /// Whether a text that may be ambiguous can be read as this.
    pub fn is_shown_by(&self, text: &str, order: Option<Order>) -> bool {
        let orders = order.map_or(vec![Order::DayFirst, Order::MonthFirst], |order| vec![order]);
        let has_date = |date: Date| {
            dates(text)
                .iter()
                .any(|written| orders.iter().any(|&order| written.reading.under(Some(order)) == Some(date)))
        };
        self.date.is_none_or(has_date)
            && self.time.is_none_or(|time| times(text).iter().any(|written| written.time == time))
    }

    /// The value that an `<input>` of this type holds for it.
    pub fn for_input(&self, input_type: &str) -> Option<String> {
        let day = || self.date.filter(|date| date.year.is_some() && date.day.is_some()).map(|date| date.to_string());
        let time =
            || self.time.map(|time| time.strftime(if time.second() == 0 { "%H:%M" } else { "%H:%M:%S" }).to_string());
        match input_type {
            "date" => day().filter(|_| self.time.is_none()),
            "time" => time().filter(|_| self.date.is_none()),
            "datetime-local" => Some(format!("{}T{}", day()?, time()?)),
            "month" => Some(format!("{:04}-{:02}", self.date?.year?, self.date?.month)),
            _ => None,
        }
    }
}

/// How a text field writes dates, as its placeholder or its present value shows.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct DateFormat(String);

impl DateFormat {
    /// From a hint such as `DD/MM/YYYY`, or an example such as `31.12.2030`.
    pub fn shown_by(hint: &str) -> Option<DateFormat> {
        let separator = hint.chars().find(|c| "/.-".contains(*c))?;
        let hint = hint
            .split_whitespace()
            .find(|word| word.matches(separator).count() == 2)?
            .trim_matches(['(', ')'])
            .to_lowercase();
        // Nobody writes the month first with dots.
        let order = if separator == '.' { Some(Order::DayFirst) } else { order_shown_by([hint.as_str()]) };
        let parts: Vec<&str> = hint.split(separator).collect();
        let year_first = parts[0].len() == 4;
        let part = |(at, part): (usize, &&str)| match *part {
            "yyyy" | "jjjj" | "aaaa" => Some("Y"),
            "mm" | "m" => Some("M"),
            "dd" | "d" | "tt" | "jj" => Some("D"),
            _ if !part.bytes().all(|byte| byte.is_ascii_digit()) => None,
            _ if year_first => Some(["Y", "M", "D"][at]),
            _ => Some(if order? == Order::DayFirst { ["D", "M", "Y"] } else { ["M", "D", "Y"] }[at]),
        };
        let parts: Vec<&str> = parts.iter().enumerate().map(part).collect::<Option<_>>()?;
        ["Y", "M", "D"].iter().all(|part| parts.contains(part)).then(|| DateFormat(parts.join(&separator.to_string())))
    }

    pub fn order(&self) -> Order {
        if self.0.find('D') < self.0.find('M') { Order::DayFirst } else { Order::MonthFirst }
    }

    pub fn write(&self, date: Date) -> Option<String> {
        let (year, month, day) =
            (format!("{:04}", date.year?), format!("{:02}", date.month), format!("{:02}", date.day?));
        Some(self.0.replace('Y', &year).replace('M', &month).replace('D', &day))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reformatted_value_is_taken() {
        let pairs = [
            ("5551234567", "(555) 123-4567"),
            ("5551234567", "+1 555-123-4567"),
            ("4242424242424242", "4242 4242 4242 4242"),
            ("1234.5", "$1,234.50"),
            ("sw1a1aa", "SW1A 1AA"),
            ("2027-03-25", "03/25/2027"),
            ("one\ntwo", "one\n\ntwo\n"),
        ];
        for (typed, shown) in pairs {
            assert!(is_taken(typed, shown), "{typed} as {shown}");
        }
    }

    #[test]
    fn an_altered_value_is_not() {
        let pairs = [
            ("12.5", "125"),
            ("1234", "12.34"),
            ("-5", "5"),
            ("a@b.co", "abco"),
            ("abcdef", "abc"),
            ("a\nb", "a b"),
            ("x", ""),
        ];
        for (typed, shown) in pairs {
            assert!(!is_taken(typed, shown), "{typed} as {shown}");
        }
    }

    #[test]
    fn dates_are_written_as_the_field_wants() {
        let date = Moment::read("5 March 2027", None).and_then(|moment| moment.date).unwrap();
        let write = |hint: &str| DateFormat::shown_by(hint).and_then(|format| format.write(date));
        assert_eq!(write("DD/MM/YYYY").as_deref(), Some("05/03/2027"));
        assert_eq!(write("Date (mm-dd-yyyy)").as_deref(), Some("03-05-2027"));
        assert_eq!(write("31.12.2030").as_deref(), Some("05.03.2027"));
        assert_eq!(write("01/02/2030"), None);
        assert_eq!(
            Moment::read("2027-03-05T14:30", None).unwrap().for_input("datetime-local").as_deref(),
            Some("2027-03-05T14:30")
        );
    }
}
