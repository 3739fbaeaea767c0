//! What a value looks like, and the values that stand inside a longer text.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::FxHashMap;

use super::concepts::{Concepts, entries, key};
use super::terms::concepts_of;
use crate::dates::{dates, month_named, times};
use crate::numbers::{Form, Number, is_whole, numbers};
use crate::words::fold;

/// A sort of value that its spelling gives away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Spelling {
    Email,
    Url,
    Date,
    Time,
    Phone,
    /// Letters and digits that identify something: `INV-0042`, `#183`, `3.1.0`.
    Code,
    Money,
    Percent,
    Number,
}

impl Spelling {
    pub fn is_quantity(self) -> bool {
        matches!(self, Self::Money | Self::Percent | Self::Number)
    }
}

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

static EMAIL: LazyLock<Regex> = LazyLock::new(|| pattern(r"[A-Za-z0-9._%+'-]+@[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)+"));
static URL: LazyLock<Regex> = LazyLock::new(|| pattern(r#"(https?://|www\.)[!-~]*[A-Za-z0-9/=]"#));
static PHONE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"\+[0-9][0-9 ().-]{6,18}[0-9]|(1 )?\([0-9]{2,5}\) ?[0-9][0-9 -]{4,10}[0-9]|0[0-9]{1,4}[ -][0-9]{3,6}([ -]?[0-9]{3,4})|[0-9]{3}[.-][0-9]{3}[.-][0-9]{4}",
    )
});
static AGO: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"([0-9]+|[Aa]n?) (sec|min|hour|day|week|month|year)[a-z]*(, [0-9]+ [a-z]+)? ago"));
static CODE: LazyLock<Regex> = LazyLock::new(|| pattern(r"#?[A-Za-z0-9]+([-_./][A-Za-z0-9]+)*"));

/// The addresses, dates, codes and numbers in a text, in order and without overlap.
pub fn spelled_values(text: &str) -> Vec<(Spelling, Range<usize>)> {
    let mut found: Vec<(Spelling, Range<usize>)> = Vec::new();
    let mut add = |spelling: Spelling, span: Range<usize>| {
        if found.iter().all(|(_, taken)| taken.end <= span.start || span.end <= taken.start) {
            found.push((spelling, span));
        }
    };
    let searches = [
        (Spelling::Email, &EMAIL, "@"),
        (Spelling::Url, &URL, "://"),
        (Spelling::Url, &URL, "www."),
        (Spelling::Date, &AGO, " ago"),
    ];
    for (spelling, regex, _) in searches.into_iter().filter(|(_, _, sign)| text.contains(sign)) {
        regex.find_iter(text).for_each(|each| add(spelling, each.range()));
    }
    let digits = text.chars().filter(|c| c.is_numeric()).count();
    if digits > 0 {
        let mut clock = times(text).into_iter().map(|time| time.span).peekable();
        for date in dates(text) {
            // A time right after a date is part of it.
            let joins = |time: &Range<usize>| {
                text.get(date.span.end..time.start).is_some_and(|gap| matches!(gap.trim(), "" | "," | "T" | "at"))
            };
            let end = clock.next_if(joins).map_or(date.span.end, |time| time.end);
            add(Spelling::Date, date.span.start..end);
        }
        clock.for_each(|time| add(Spelling::Time, time));
        let stands_clear = |span: &Range<usize>| {
            let joined = |c: char| c.is_alphanumeric() || c == '-';
            !text[..span.start].ends_with(joined) && !text[span.end..].starts_with(joined)
        };
        if digits >= 8 {
            PHONE
                .find_iter(text)
                .map(|each| each.range())
                .filter(stands_clear)
                .for_each(|span| add(Spelling::Phone, span));
        }
        let (fragments, whole): (Vec<Number>, Vec<Number>) =
            numbers(text).into_iter().partition(|number| number.form == Form::Fragment);
        if !fragments.is_empty() || text.contains('#') {
            for code in CODE.find_iter(text) {
                let holds_fragment = fragments.iter().any(|number| code.range().contains(&number.span.start));
                if holds_fragment
                    || (code.as_str().starts_with('#') && code.as_str().contains(|c: char| c.is_ascii_digit()))
                {
                    add(Spelling::Code, code.range());
                }
            }
        }
        for number in whole.into_iter().filter(|number| !matches!(number.form, Form::Words | Form::Ordinal)) {
            let spelling = match (number.currency, number.unit) {
                (Some(_), _) => Spelling::Money,
                (_, Some("%")) => Spelling::Percent,
                _ => Spelling::Number,
            };
            add(spelling, number.span);
        }
    }
    found.sort_by_key(|(_, span)| span.start);
    found
}

/// The spelling of a text that is one such value and no more.
pub fn spelling_of(text: &str) -> Option<Spelling> {
    let (spelling, span) = spelled_values(text).into_iter().next()?;
    is_whole(text, &span).then_some(spelling)
}

/// The one number that a text holds, leaving out the digits of dates and codes.
pub fn only_number(text: &str) -> Option<Number> {
    let [number] = <[Number; 1]>::try_from(numbers(text)).ok().or_else(|| {
        let quantities = spelled_values(text).into_iter().filter(|(spelling, _)| spelling.is_quantity());
        let [(_, span)] = <[_; 1]>::try_from(quantities.collect::<Vec<_>>()).ok()?;
        Some([numbers(text).into_iter().find(|number| number.span == span)?])
    })?;
    let is_alone = is_whole(text, &number.span);
    let counts = number.form != Form::Fragment
        && (is_alone
            || (number.form != Form::Words && dates(text).iter().all(|date| !date.span.contains(&number.span.start))));
    counts.then_some(number)
}

/// Whether a text is a page's way to say that there is no value.
pub fn is_blank(text: &str) -> bool {
    let bare = text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '-' | '–' | '—' | '(' | ')'));
    ["", "n/a", "null"].iter().any(|blank| blank.eq_ignore_ascii_case(bare))
}

/// The truth that a word or a tick states.
pub fn truth_of(text: &str) -> Option<bool> {
    match fold(text).trim() {
        "yes" | "y" | "true" | "on" | "enabled" | "checked" | "✓" | "✔" | "✅" | "☑" | "ja" | "oui" | "はい" => {
            Some(true)
        }
        "no" | "n" | "false" | "off" | "disabled" | "unchecked" | "✗" | "✘" | "✕" | "✖" | "❌" | "☐" | "nein"
        | "non" | "いいえ" => Some(false),
        _ => None,
    }
}

/// By whole value, and by a word within it.
static TELLING: LazyLock<[FxHashMap<String, Concepts>; 2]> = LazyLock::new(|| {
    let mut tables: [FxHashMap<String, Concepts>; 2] = Default::default();
    for (head, values) in entries(include_str!("../../data/datum-values.txt")).filter_map(|line| line.split_once(": "))
    {
        let (name, how) = head.split_once(' ').unwrap_or((head, "is"));
        for value in values.split(", ") {
            *tables[usize::from(how == "has")].entry(key(value)).or_default() |= Concepts::named(name);
        }
    }
    tables
});

/// What a value could be, going by its looks alone.
pub fn looks(value: &str) -> Concepts {
    let word_count = value.split_whitespace().count();
    if word_count > 12 {
        return Concepts::named("text message description");
    }
    let values = spelled_values(value);
    let rest = |span: &Range<usize>| value[..span.start].split_whitespace().chain(value[span.end..].split_whitespace());
    match &values[..] {
        [(spelling, span)] if is_whole(value, span) => spelled_looks(*spelling, value),
        // "$9 / mo.", "11 products"
        [(spelling, span)] if spelling.is_quantity() && span.start == 0 && rest(span).count() <= 2 => {
            spelled_looks(*spelling, &value[span.clone()])
        }
        // "2 hours 54 mins"
        [_, _, ..]
            if word_count <= 2 * values.len()
                && values
                    .iter()
                    .all(|(spelling, span)| spelled_looks(*spelling, &value[span.clone()]).has("duration")) =>
        {
            Concepts::named("duration")
        }
        [(Spelling::Date, _), (Spelling::Date, _)] if word_count <= 8 => Concepts::named("period"),
        [(Spelling::Date, span)] if span.start == 0 && value[span.end..].trim_start().starts_with(['-', '–', '—']) => {
            Concepts::named("period")
        }
        _ => worded_looks(value, word_count),
    }
}

fn spelled_looks(spelling: Spelling, value: &str) -> Concepts {
    Concepts::named(match spelling {
        Spelling::Email => "email",
        Spelling::Url => "link website",
        Spelling::Date if value.contains(':') || value.ends_with("ago") => "date time published created",
        Spelling::Date => "date published created",
        Spelling::Time if value.len() <= 4 && value.ends_with(char::is_numeric) => "time duration",
        Spelling::Time => "time",
        Spelling::Phone => "phone",
        Spelling::Code if value.split('.').count() == 4 => "id code ip version",
        Spelling::Code if value.contains('.') => "id code version",
        Spelling::Code => "id code",
        Spelling::Money => "number money price",
        Spelling::Percent => "number percent",
        Spelling::Number => match only_number(value).and_then(|number| number.unit) {
            Some("byte" | "kb" | "mb" | "gb" | "tb" | "kib" | "mib" | "gib") => "number size",
            Some("ms" | "second" | "minute" | "hour" | "day" | "week" | "month" | "year") => "number count duration",
            Some("mg" | "g" | "kg" | "oz" | "lb") => "number weight",
            Some("°C" | "°F" | "°") => "number temperature",
            Some(_) => "number",
            None if value.parse::<u16>().is_ok_and(|year| (1000..2200).contains(&year)) => "number count money id year",
            None if value.bytes().all(|b| b.is_ascii_digit()) => "number count money id",
            None => "number count money",
        },
    })
}

/// Whether it is made of letters, and few of its words are common ones.
fn is_unknown(value: &str) -> bool {
    let known = value.split_whitespace().filter(|word| !concepts_of(word).is_empty()).count();
    known == 0 && value.chars().all(|c| c.is_alphabetic() || " .'’-".contains(c))
}

fn worded_looks(value: &str, word_count: usize) -> Concepts {
    let key = key(value);
    if key.is_empty() {
        return Concepts::NONE;
    }
    let is_sentence = word_count >= 4 || (word_count >= 2 && value.ends_with(['.', '!']));
    let mut found = Concepts::named(if is_sentence { "text name message" } else { "text name" });
    found |= TELLING[0].get(&key).copied().unwrap_or_default();
    let is_capitalised = value.split_whitespace().all(|word| !word.starts_with(char::is_lowercase));
    if word_count <= 6 {
        let told: Concepts = key.split(' ').filter_map(|word| TELLING[1].get(word).copied()).collect();
        let person = Concepts::named("full-name");
        let may_be_person = (2..=3).contains(&word_count) && is_capitalised && told == person;
        found |= if may_be_person { told | Concepts::named("person proper-name") } else { told.without(person) };
    }
    let extension = value
        .rsplit_once('.')
        .map(|(_, end)| end)
        .filter(|end| (2..=4).contains(&end.len()) && end.bytes().all(|b| b.is_ascii_lowercase()));
    for (holds, names) in [
        (concepts_of(value).broader().has("status"), "status"),
        (
            word_count == 1 && value.len() <= 12 && value.bytes().all(|b| b.is_ascii_uppercase() || b.is_ascii_digit()),
            "id",
        ),
        (
            is_capitalised
                && (2..=4).contains(&word_count)
                && found == Concepts::named("text name")
                && is_unknown(value),
            "proper-name",
        ),
        (value.starts_with('/') && word_count == 1, "path"),
        (month_named(value).is_some(), "month"),
        (value.starts_with('@') && word_count == 1, "username"),
        (extension.is_some_and(|end| !matches!(end, "com" | "org" | "net" | "io")), "file"),
    ] {
        if holds {
            found |= Concepts::named(names);
        }
    }
    found
}
