//! Reads a step such as `Fill Name with name`. Wording alone can be ambiguous, so it gives every reading.

mod grammar;
mod keys;
mod phrase;
mod tokens;
mod value;

use serde::Deserialize;

use grammar::{Filling, Slot};
pub use keys::chord;
pub use phrase::{Naming, Noun, Phrase, literal};
pub use tokens::{Token, tokens};
pub use value::{Origin, Value};

/// An instruction of more words than this is not one literal step. Quotations count as one word.
const MOST_TOKENS: usize = 120;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Intent {
    Click,
    DoubleClick,
    RightClick,
    Hover,
    Focus,
    Clear,
    Expand,
    Collapse,
    /// Type a value.
    Fill,
    /// Give a control a value, in whatever way it takes one.
    Set,
    Search,
    Select,
    Deselect,
    Check,
    Uncheck,
    Press,
    Upload,
    Drag,
    ScrollDown,
    ScrollUp,
    ScrollRight,
    ScrollLeft,
    ScrollToEnd,
    ScrollToStart,
    /// Scroll the target into view.
    Reveal,
    AcceptDialog,
    DismissDialog,
}

/// One way to understand a step.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Reading {
    pub intent: Intent,
    pub target: Option<Phrase>,
    pub value: Option<Value>,
    /// Where a drag ends.
    pub destination: Option<Phrase>,
    /// A key or chord in Playwright's spelling.
    pub key: Option<String>,
}

#[derive(Debug, Clone)]
pub struct Step {
    pub text: String,
    /// The caller's values, whether or not the text names them.
    pub values: Vec<Value>,
    /// The whole text as the name of something to click is always among them.
    pub readings: Vec<Reading>,
}

impl Reading {
    pub fn new(intent: Intent) -> Reading {
        Reading { intent, target: None, value: None, destination: None, key: None }
    }
}

impl Step {
    pub fn parse(text: &str, values: Vec<Value>) -> Step {
        let all = tokens(text);
        let polite = all.len() > 1 && all[0].word == "please";
        let words = if all.len() > MOST_TOKENS { &[] } else { &all[usize::from(polite)..] };
        let mut readings: Vec<Reading> = Vec::new();
        for (intent, filling) in grammar::matches(words) {
            readings.extend(read(text, words, intent, &filling, &values).filter(|reading| !readings.contains(reading)));
        }
        Step { text: text.to_owned(), values, readings }
    }
}

fn read(text: &str, words: &[Token], intent: Intent, filling: &Filling, values: &[Value]) -> Option<Reading> {
    let mut reading = Reading::new(intent);
    for (slot, range) in filling {
        let words = &words[range.clone()];
        match slot {
            Slot::Target => reading.target = Some(Phrase::new(text, words)),
            Slot::Destination => reading.destination = Some(Phrase::new(text, words)),
            Slot::Value => reading.value = Some(Value::read(text, words, values)),
            Slot::Key => {
                let key = phrase::written(text, words);
                reading.key = Some(chord(key).or_else(|| chord(key.strip_suffix('.')?))?);
            }
        }
    }
    let Some(target) = &mut reading.target else { return Some(reading) };
    let named = target.namings.iter().find_map(|naming| Some((value::named_by(&naming.text, values)?, naming.noun)));
    match (&mut reading.value, intent) {
        // "Fill Email" takes the value of that name.
        (None, Intent::Fill) => reading.value = Some(named?.0.clone()),
        // "Open product" may mean the thing that the value `product` names.
        (None, _) => target.namings.extend(named.map(|(value, noun)| Naming { noun, ..Naming::of(&value.text) })),
        // "Fill Email with email", with no such value, must not type the word.
        (Some(value), _) if value.origin == Origin::Plain => {
            let said = crate::words::identifier_words(&value.text);
            if said.iter().all(|word| crate::words::words(&target.text).contains(word)) {
                value.origin = Origin::Described;
            }
        }
        _ => {}
    }
    Some(reading)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Asserts that one reading is `intent target=value`.
    #[track_caller]
    fn check(text: &str, values: &[(&str, &str)], expected: &str) {
        let step = Step::parse(text, values.iter().map(|(name, text)| Value::named(name, text)).collect());
        let show = |reading: &Reading| {
            let name =
                reading.target.as_ref().and_then(|target| target.namings.last()).map(|naming| naming.text.clone());
            let value =
                reading.value.as_ref().map(|value| format!("{}{value:?}", if value.may_be_typed() { "" } else { "?" }));
            format!(
                "{:?} {}={}",
                reading.intent,
                name.unwrap_or_default(),
                value.or(reading.key.clone()).unwrap_or_default()
            )
        };
        let readings: Vec<String> = step.readings.iter().map(show).collect();
        assert!(readings.iter().any(|reading| reading == expected), "{expected} is not among {readings:#?}");
    }

    #[test]
    fn targets_and_values() {
        check("Please click the Save button.", &[], "Click Save=");
        check("Fill First name with the first name", &[("firstName", "Ada")], "Fill First name={firstName}");
        check("Type \"a in b\" into the Notes field", &[], "Fill Notes=\"a in b\"");
        check("Select 'option 3' in the dropdown labelled \"Select\"", &[], "Select Select=\"option 3\"");
        check("search for desk lamp", &[], "Search =\"desk lamp\"");
        check("氏名に「山田」を入力してください", &[], "Fill 氏名=\"山田\"");
        check("Press ctrl + shift + k in Search", &[], "Press Search=Control+Shift+K");
        check("Open %product%", &[("product", "Desk lamp")], "Click Desk lamp=");
    }

    #[test]
    fn words_that_only_describe_a_value_are_not_typed() {
        check("Fill Email with my address", &[], "Fill Email=?\"my address\"");
        check("Fill Email with email", &[], "Fill Email=?\"email\"");
        check("Fill Name with Bob and click Save", &[], "Fill Name=?\"Bob and click Save\"");
        check("Fill Name with nmae", &[("name", "Ada")], "Fill Name=?\"nmae\"");
    }

    #[test]
    fn literal_names_keep_signs_that_matter() {
        assert_eq!(literal("E-mail address: *"), literal("email address"));
        assert_eq!(literal("+ Add item"), literal("Add item"));
        for (one, other) in [("C++", "C"), ("C#", "C"), ("1.5", "15"), ("-5", "5"), ("1 2", "12"), ("«", "»")] {
            assert_ne!(literal(one), literal(other));
        }
    }

    #[test]
    fn lists_split_into_items() {
        let items = Value::named("v", "Red, \"Salt and pepper\" and Light blue").items();
        assert_eq!(
            items.iter().map(|item| item.text.as_str()).collect::<Vec<_>>(),
            ["Red", "Salt and pepper", "Light blue"]
        );
    }
}
