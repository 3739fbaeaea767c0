//! JavaScript source in which page text is always a string and a caller's value is always a variable.

use std::collections::HashMap;
use std::fmt::Write;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use jev_language::words::is_invisible;
use jev_page::Secrets;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Source(Vec<Part>);

#[derive(Debug, Clone, PartialEq)]
enum Part {
    Code(String),
    Variable(Variable),
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Variable {
    pub name: String,
    /// Tells apart the texts that one name has stood for in a session.
    digest: u64,
    may_not_be_text: bool,
}

/// `js!("await {}.fill({});", locator, text)`. Only the template, which is a literal, is read as code.
macro_rules! js {
    ($template:literal $(, $part:expr)*) => {
        $crate::export::source::Source::filling($template, &[$(&$part),*])
    };
}
pub(crate) use js;

impl Source {
    pub fn filling(template: &'static str, parts: &[&Source]) -> Source {
        let mut source = Source::default();
        for (at, code) in template.split("{}").enumerate() {
            source.0.push(Part::Code(code.to_owned()));
            source.0.extend(parts.get(at).into_iter().flat_map(|part| part.0.clone()));
        }
        source
    }

    pub fn joining(parts: impl IntoIterator<Item = Source>, separator: &'static str) -> Source {
        let mut source = Source::default();
        for (at, part) in parts.into_iter().enumerate() {
            source.0.extend((at > 0).then(|| Part::Code(separator.to_owned())));
            source.0.extend(part.0);
        }
        source
    }

    /// A number or a boolean.
    pub fn scalar(value: impl Into<serde_json::Value>) -> Source {
        Source(vec![Part::Code(value.into().to_string())])
    }

    /// A string literal, for text that holds no value.
    pub fn string(text: &str) -> Source {
        Source(vec![Part::Code(string_literal(text))])
    }

    pub fn variable(name: &str, text: &str) -> Source {
        Source(vec![Part::Variable(Variable::new(name, text))])
    }

    /// An expression for `text`, unless it echoes a value in another spelling.
    pub fn exactly(text: &str, secrets: &Secrets) -> Option<Source> {
        Source::spelling(text, secrets, |echo, value| echo == value)
    }

    /// An expression that differs from `text` at most in case.
    pub fn in_any_case(text: &str, secrets: &Secrets) -> Option<Source> {
        Source::spelling(text, secrets, |echo, value| echo.to_lowercase() == value.to_lowercase())
    }

    fn spelling(text: &str, secrets: &Secrets, same: impl Fn(&str, &str) -> bool) -> Option<Source> {
        let (mut parts, mut done) = (Vec::new(), 0);
        for echo in secrets.echoes(text) {
            if !same(&text[echo.span.clone()], echo.value) {
                return None;
            }
            parts.extend((echo.span.start > done).then(|| Source::string(&text[done..echo.span.start])));
            parts.push(Source::variable(echo.name, echo.value));
            done = echo.span.end;
        }
        parts.extend((done < text.len() || parts.is_empty()).then(|| Source::string(&text[done..])));
        Some(Source::joining(parts, " + "))
    }

    /// The text, with each variable as `name` writes it.
    pub fn render(&self, mut name: impl FnMut(&Variable) -> String) -> String {
        let part = |part: &Part| match part {
            Part::Code(code) => code.clone(),
            Part::Variable(variable) => name(variable),
        };
        self.0.iter().map(part).collect()
    }

    /// The text, reading its variables from the same `values` that the call was given.
    pub fn over_values(&self, paths: &Paths) -> String {
        self.render(|variable| {
            let path = paths.0.get(variable).cloned().unwrap_or_else(|| member(&variable.name));
            if variable.may_not_be_text { format!("String(values{path})") } else { format!("values{path}") }
        })
    }
}

/// The way to each value that is nested in `values`, such as `.address.city` or `.tags[1]`.
#[derive(Default)]
pub struct Paths(HashMap<Variable, String>);

impl Paths {
    /// `name` is its keys joined by dots, and `index` its place if it is an item of a list.
    pub fn add(&mut self, name: &str, text: &str, index: Option<usize>) {
        let path = name.split('.').map(member).chain(index.map(|index| format!("[{index}]")));
        self.0.insert(Variable::new(name, text), path.collect());
    }
}

impl Variable {
    fn new(name: &str, text: &str) -> Variable {
        let digest = BuildHasherDefault::<DefaultHasher>::default().hash_one(text);
        let may_not_be_text = text.parse::<f64>().is_ok() || text.parse::<bool>().is_ok();
        Variable { name: name.to_owned(), digest, may_not_be_text }
    }
}

fn member(key: &str) -> String {
    let is_word = key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    match is_word && key.starts_with(|c: char| !c.is_ascii_digit()) {
        true => format!(".{key}"),
        false => format!("[{}]", string_literal(key)),
    }
}

/// In single quotes, on one line, with nothing in it that a reader cannot see.
pub fn string_literal(text: &str) -> String {
    let mut literal = String::from("'");
    for c in text.chars() {
        let is_unseen = c.is_control() || is_invisible(c) || (c.is_whitespace() && c != ' ');
        let turns_text = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        match c {
            '\'' | '\\' => literal.extend(['\\', c]),
            '\n' => literal.push_str("\\n"),
            _ if is_unseen || turns_text || ('\u{e000}'..='\u{f8ff}').contains(&c) => {
                write!(literal, "\\u{{{:x}}}", c as u32).expect("a string takes any text");
            }
            _ => literal.push(c),
        }
    }
    literal + "'"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_cannot_leave_its_string() {
        let source = js!("f({}, {})", Source::string("{}'); \\\n\u{2028}"), Source::scalar(1));
        assert_eq!(source.over_values(&Paths::default()), r"f('{}\'); \\\n\u{2028}', 1)");
    }

    #[test]
    fn values_stand_as_variables() {
        let mut secrets = Secrets::default();
        let mut paths = Paths::default();
        paths.add("order.the name", "Desk lamp", Some(1));
        secrets.add("order.the name", "Desk lamp");
        secrets.add("count", "12");
        let exactly = |text| Source::exactly(text, &secrets).map(|source| source.over_values(&paths));
        assert_eq!(exactly("Buy Desk lamp").unwrap(), "'Buy ' + values.order['the name'][1]");
        assert_eq!(exactly("12").unwrap(), "String(values.count)");
        assert_eq!(exactly("DESK LAMP"), None);
        assert!(Source::in_any_case("DESK LAMP", &secrets).is_some());
        assert_eq!(Source::in_any_case("desk-lamp", &secrets), None);
    }
}
