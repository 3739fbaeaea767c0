//! JSON that people wrote. A refusal names the place and the likely cause, and never quotes a value.

use std::collections::HashSet;
use std::fmt;
use std::fs::File;
use std::io::Read;

use jev_operations::{Code, Result};
use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use crate::{LARGEST_MESSAGE, stdio};

pub type Object = Map<String, Value>;

/// `subject` is what a refusal calls the bytes.
pub fn parse(bytes: &[u8], subject: &str) -> Result<Value> {
    if bytes.len() > LARGEST_MESSAGE {
        return Err(stdio::too_large(subject));
    }
    let text = str::from_utf8(bytes).ok().filter(|text| !text.contains('\0')).ok_or_else(|| {
        Code::InvalidArgument.error(format!("{subject} is not UTF-8 text")).advice("Save it with the UTF-8 encoding.")
    })?;
    let text = text.trim_start_matches('\u{feff}');
    if text.trim().is_empty() {
        return Err(Code::InvalidArgument.error(format!("{subject} is empty")));
    }
    let parsed = serde_json::from_str::<UniqueKeys>(text).and_then(|_| serde_json::from_str(text));
    let mut value = parsed.map_err(|error| {
        Code::InvalidArgument.error(format!("{subject} is not valid JSON: {error}")).advice(likely_cause(text, &error))
    })?;
    drop_zero_fractions(&mut value);
    Ok(value)
}

/// JSON has one kind of number, so `900.0` must do wherever `900` does.
pub fn drop_zero_fractions(value: &mut Value) {
    const LARGEST_EXACT: f64 = (1u64 << 53) as f64;
    match value {
        Value::Array(items) => items.iter_mut().for_each(drop_zero_fractions),
        Value::Object(fields) => fields.values_mut().for_each(drop_zero_fractions),
        _ => {
            if let Some(whole) = value.as_f64().filter(|number| number.fract() == 0.0 && number.abs() < LARGEST_EXACT) {
                *value = (whole as i64).into();
            }
        }
    }
}

pub fn read_file(path: &str) -> Result<Value> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(LARGEST_MESSAGE as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| Code::InvalidArgument.error(format!("{path} cannot be read: {error}")))?;
    parse(&bytes, path)
}

pub fn object(value: Value, subject: &str) -> Result<Object> {
    match value {
        Value::Object(object) => Ok(object),
        _ => Err(Code::InvalidArgument.error(format!("{subject} must be a JSON object"))),
    }
}

fn likely_cause(text: &str, error: &serde_json::Error) -> &'static str {
    let line = text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or_default();
    let rest = &line[line.floor_char_boundary(error.column().saturating_sub(1))..];
    let says = |words: &str| error.to_string().starts_with(words);
    match rest.chars().next() {
        _ if error.is_data() => "",
        _ if error.is_eof() => "It ends early: a bracket or a quote is not closed.",
        _ if says("invalid escape") => "Write each backslash twice, or use / in paths.",
        _ if says("control character") => "Write a line break as \\n and a tab as \\t.",
        _ if rest.starts_with("NaN") || rest.starts_with("Infinity") => "JSON has no NaN or Infinity.",
        _ if says("invalid number") => "A number has no leading zero or separator; put such a value in double quotes.",
        Some('/' | '#') => "JSON has no comments.",
        Some('\'') => "JSON takes double quotes, not single ones.",
        Some('“' | '”' | '„' | '‘' | '’') => "Replace the curly quotes with straight double quotes.",
        Some('`') => "Remove the Markdown fence around it.",
        Some(space) if space.is_whitespace() && !space.is_ascii() => "Replace the non-breaking space with a plain one.",
        _ if says("trailing characters") => "Give one JSON value, with nothing after it.",
        Some(letter) if letter.is_alphabetic() => {
            "Keys and strings take double quotes; true, false and null are lower case. If a shell ate the quotes, pass @FILE."
        }
        _ => "",
    }
}

/// Parses only if no object has a key twice, where the last would otherwise win unseen.
struct UniqueKeys;

impl<'de> Deserialize<'de> for UniqueKeys {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_any(UniqueKeys)
    }
}

macro_rules! accept {
    ($($visit:ident($($scalar:ty)?)),*) => {
        $(fn $visit<E>(self $(, _: $scalar)?) -> std::result::Result<Self, E> { Ok(self) })*
    };
}

impl<'de> Visitor<'de> for UniqueKeys {
    type Value = Self;

    accept!(visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("JSON")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> std::result::Result<Self, A::Error> {
        while items.next_element::<UniqueKeys>()?.is_some() {}
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> std::result::Result<Self, A::Error> {
        let mut seen = HashSet::new();
        while let Some(key) = entries.next_key::<String>()? {
            if let Some(key) = seen.replace(key) {
                return Err(de::Error::custom(format!("the key {key:?} appears twice")));
            }
            entries.next_value::<UniqueKeys>()?;
        }
        Ok(self)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_byte_order_mark_windows_line_ends_and_zero_fractions_change_nothing() {
        let saved = "\u{feff}{\r\n\t\"city\": \"São Paulo\", \"sizes\": [900.0, 1.5]\r\n}\r\n\r\n";
        assert_eq!(parse(saved.as_bytes(), "it").unwrap(), json!({ "city": "São Paulo", "sizes": [900, 1.5] }));
    }

    #[test]
    fn a_refusal_names_the_cause_and_quotes_no_value() {
        let utf16: Vec<u8> = r#"{"a":"hunter2"}"#.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let cases: [(&[u8], &str); 12] = [
            (&utf16, "not UTF-8"),
            (b"{\"a\":\"hunter2\xe9\"}", "not UTF-8"),
            (b" \n", "is empty"),
            (br#"{"a":"hunter2",}"#, "trailing comma at line 1"),
            (b"{\n// note\n\"a\":\"hunter2\"}", "no comments"),
            (b"{'a':'hunter2'}", "not single ones"),
            ("{“a”:“hunter2”}".as_bytes(), "curly quotes"),
            ("{\"a\":\u{a0}\"hunter2\"}".as_bytes(), "non-breaking space"),
            (b"{a:hunter2}", "shell ate the quotes"),
            (br#"{"a":"C:\Users\hunter2"}"#, "backslash twice"),
            (br#"{"a":{"b":"hunter2","b":1}}"#, r#""b" appears twice"#),
            (br#"{"a":"hunter2""#, "ends early"),
        ];
        for (bytes, cause) in cases {
            let message = parse(bytes, "it").unwrap_err().to_string();
            assert!(message.contains(cause) && !message.contains("hunter2"), "{cause}: {message}");
        }
    }
}
