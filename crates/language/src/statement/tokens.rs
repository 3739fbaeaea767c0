//! Cuts a text into words, marks and facts.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::Fact;
use crate::dates::{dates, month_named, times};
use crate::numbers::{Form, Number, numbers};
use crate::words::{is_invisible, is_unspaced};

#[derive(Clone, Debug)]
pub struct Token {
    pub text: String,
    pub lower: String,
    /// What came before it: nothing, a space, or the hyphen of a compound.
    pub gap: &'static str,
    pub fact: Option<Fact>,
}

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

/// Email and web addresses, file names and identifiers with an underscore.
static ADDRESS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?-u)[a-z]+://[!-~]*[\w/]|[\w.+-]+@[\w.-]*\w|[\w-]{2,}(\.[\w-]+)*\.[a-z][a-z0-9]{1,4}\b(/[!-~]*\w)?|\w+_\w+",
    )
});
static TELEPHONE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?-u)(\+\d{1,3}[ -]?(\(\d+\) ?)?|\(\d{2,4}\) ?|\b0\d{2,4} )\d{1,4}([ .-]?\d{2,4}){1,4}\b|\b\d{3}[.-]\d{3}[.-]\d{4}\b",
    )
});
static GRADE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:^|\s)([ABCDO]{1,2}[-+−])(?:$|[\s.,)])"));
static DIGITS_IN_A_CODE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?-u)[0-9A-Za-z]+([-./:][0-9A-Za-z]+)*"));
/// Spellings that hide a number from the number reader, with the words they stand for.
static RESPELLINGS: LazyLock<[(Regex, &str); 5]> = LazyLock::new(|| {
    [
        (r"(^|[\s(])([$€£]?[0-9]{1,3})[-–]([$€£]?[0-9]{1,3})($|[\s%),])", "$1$2 to $3$4"),
        (r"(^|[\s(])([0-9.]{1,5})/([0-9]{1,4})($|[\s),])", "$1$2 of $3$4"),
        (r"(^|\s)([0-9]+)-([a-z]{3,})", "$1$2 $3"),
        (r"([0-9])\+($|\s)", "$1 or more$2"),
        (r"(^|\s)v([0-9]+\.[0-9])", "${1}version $2"),
    ]
    .map(|(source, words)| (pattern(source), words))
});

pub fn tokens(text: &str) -> Vec<Token> {
    let text = evened(text);
    let mut found = Vec::new();
    let mut at = 0;
    for (span, fact) in facts(&text) {
        words_and_marks(&text, at..span.start, &mut found);
        found.push(token(&text, span.clone(), Some(fact)));
        at = span.end;
    }
    words_and_marks(&text, at..text.len(), &mut found);
    found
}

/// Without the stops that only close the text. An ellipsis is not one of them: "Saving…" is not "Saving".
pub fn significant(tokens: &[Token]) -> Vec<&Token> {
    let closing = tokens.iter().rev().take_while(|token| matches!(token.text.as_str(), "." | "!" | "。")).count();
    let kept = if closing == tokens.len() { tokens } else { &tokens[..tokens.len() - closing] };
    kept.iter().filter(|token| token.text != "\n").collect()
}

/// Full-width forms, quotes and invisible marks evened out. Accents and superscripts mean something, and stay.
fn evened(text: &str) -> String {
    let mut even = String::with_capacity(text.len());
    for c in text.trim().chars().filter(|&c| !is_invisible(c)) {
        match c {
            '’' | '‘' | 'ʼ' => even.push('\''),
            '“' | '”' | '„' | '«' | '»' | '「' | '」' => even.push('"'),
            '\u{FF01}'..='\u{FFEE}' | '\u{FB00}'..='\u{FB06}' => even.extend(c.nfkc()),
            _ => even.push(c),
        }
    }
    let mut even = even.nfc().collect::<String>().replace("...", "…");
    if even.contains(|c: char| c.is_ascii_digit()) {
        for (spelling, words) in RESPELLINGS.iter() {
            even = spelling.replace_all(&even, *words).into_owned();
        }
    }
    even
}

/// In order. Where two readings overlap, the one that is listed first here wins.
fn facts(text: &str) -> Vec<(Range<usize>, Fact)> {
    let code = |span: Range<usize>| (span.clone(), Fact::Code(text[span].to_lowercase()));
    let mut readings = Vec::new();
    if text.contains(['.', '@', '_', ':']) {
        readings.extend(ADDRESS.find_iter(text).map(|found| code(found.range())));
    }
    readings.extend(GRADE.captures_iter(text).filter_map(|found| found.get(1)).map(|grade| code(grade.range())));
    readings.extend(dates(text).into_iter().map(|date| (after_weekday(text, date.span), Fact::Date(date.reading))));
    readings.extend(times(text).into_iter().map(|time| (time.span.clone(), Fact::Time(time))));
    let all_numbers = numbers(text);
    if !all_numbers.is_empty() {
        let digits = |written: &str| written.replace(|c: char| !c.is_ascii_digit() && c != '+', "");
        let telephones = TELEPHONE.find_iter(text).map(|found| (found.range(), digits(found.as_str())));
        readings.extend(telephones.filter(|(_, number)| number.len() >= 9).map(|(span, n)| (span, Fact::Code(n))));
        let amounts = all_numbers.into_iter().filter(|number| number.form != Form::Fragment && !is_label(text, number));
        readings.extend(amounts.map(|number| with_pounds(text, number)).map(|n| (n.span.clone(), Fact::Amount(n))));
        let codes = DIGITS_IN_A_CODE.find_iter(text).filter(|found| found.as_str().contains(char::is_numeric));
        readings.extend(codes.map(|found| code(found.range())));
    }
    let mut taken = vec![false; text.len()];
    readings.retain(|(span, _)| {
        let free = !taken[span.clone()].contains(&true);
        if free {
            taken[span.clone()].fill(true);
        }
        free
    });
    readings.sort_by_key(|(span, _)| span.start);
    readings
}

/// A weekday is a claim of its own, and stays a word.
fn after_weekday(text: &str, span: Range<usize>) -> Range<usize> {
    let written = &text[span.clone()];
    let rest = written.trim_start_matches(char::is_alphabetic);
    if rest.len() == written.len() || month_named(&written[..written.len() - rest.len()]).is_some() {
        return span;
    }
    span.end - rest.trim_start_matches(|c: char| !c.is_alphanumeric()).len()..span.end
}

/// Whether its zeros count: postcode 02134 is not 2134, and Python 3.10 is not Python 3.1.
fn is_label(text: &str, number: &Number) -> bool {
    let written = &text[number.span.clone()];
    let padded = written.len() > 1 && written.starts_with('0') && written.bytes().all(|b| b.is_ascii_digit());
    let before = text[..number.span.start].trim_end().rsplit(char::is_whitespace).next().unwrap_or_default();
    let named = before.eq_ignore_ascii_case("version") || before.starts_with(char::is_uppercase);
    let dotted = written.split_once('.').is_some_and(|(whole, part)| {
        whole.len() <= 2 && part.len() == 2 && part.ends_with('0') && !part.starts_with('0')
    });
    padded || (named && dotted && before.ends_with(char::is_alphabetic) && number.currency.or(number.unit).is_none())
}

/// Pounds are money or weight; the other text shows which.
fn with_pounds(text: &str, mut number: Number) -> Number {
    if let Some(word) = [" pounds", " pound"].iter().find(|&word| text[number.span.end..].starts_with(word)) {
        (number.unit, number.span.end) = (Some("pound"), number.span.end + word.len());
    }
    number
}

fn words_and_marks(text: &str, span: Range<usize>, found: &mut Vec<Token>) {
    let in_word = |c: char| (c.is_alphanumeric() || is_combining_mark(c)) && !is_unspaced(c);
    let mut at = span.start;
    while let Some(first) = text[at..span.end].chars().next() {
        let rest = &text[at..span.end];
        let run = |from: usize| rest[from..].find(|c| !in_word(c)).map_or(rest.len(), |end| from + end);
        let after_word = text[..at].ends_with(char::is_alphanumeric);
        let length = if in_word(first) {
            let word = run(0);
            let before_not = word > 1 && rest[..word].ends_with('n') && rest[word..].starts_with("'t");
            word - usize::from(before_not)
        } else if first == '\'' && after_word && ["s", "re", "ve", "ll", "m"].contains(&&rest[1..run(1)]) {
            run(1)
        } else {
            ["->", "!=", ">=", "<="].iter().find(|&mark| rest.starts_with(mark)).map_or(first.len_utf8(), |_| 2)
        };
        let length = if rest.starts_with("n't") { 3 } else { length };
        let joins = first == '-' && after_word && text[at + 1..].starts_with(char::is_alphabetic);
        if first == '\n' || !(first.is_whitespace() || joins) {
            found.push(token(text, at..at + length, None));
        }
        at += length;
    }
}

fn token(text: &str, span: Range<usize>, fact: Option<Fact>) -> Token {
    let gap = match text[..span.start].chars().next_back() {
        Some('-') => "-",
        Some(c) if c.is_whitespace() => " ",
        _ => "",
    };
    Token { lower: text[span.clone()].to_lowercase(), text: text[span].to_owned(), gap, fact }
}
