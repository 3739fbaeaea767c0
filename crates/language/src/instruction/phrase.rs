//! The words that point at a target, and the names that they could be.

use super::tokens::Token;
use crate::words::{fold, is_invisible, words};

/// What sort of thing a phrase says that its target is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Noun {
    Button,
    Link,
    Tab,
    Field,
    Toggle,
    Radio,
    Dropdown,
    Option,
    Slider,
    /// A word such as "element" or "section" that rules nothing out.
    Anything,
}

const NOUNS: &[(Noun, &[&str])] = &[
    (Noun::Toggle, &["check box", "tick box", "checkbox", "switch", "toggle", "チ ェ ッ ク ボ ッ ク ス"]),
    (Noun::Radio, &["radio button", "radio option", "radio"]),
    (Noun::Option, &["menu item", "menu entry", "menu option", "menuitem", "option"]),
    (
        Noun::Dropdown,
        &["dropdown menu", "dropdown list", "drop down", "drop-down", "combo box", "select box", "list box"],
    ),
    (Noun::Dropdown, &["dropdown", "select", "combobox", "listbox", "selector", "autocomplete"]),
    (
        Noun::Field,
        &[
            "input field",
            "text field",
            "input box",
            "text box",
            "text area",
            "text input",
            "date picker",
            "time picker",
        ],
    ),
    (Noun::Field, &["field", "input", "textbox", "textarea", "box", "bar", "editor", "picker", "欄", "フ ィ ー ル ド"]),
    (Noun::Button, &["button", "btn", "ボ タ ン"]),
    (Noun::Link, &["link", "リ ン ク"]),
    (Noun::Tab, &["tab", "タ ブ"]),
    (Noun::Slider, &["slider"]),
    (
        Noun::Anything,
        &["element", "control", "item", "icon", "menu", "list", "section", "panel", "pane", "card", "column"],
    ),
    (
        Noun::Anything,
        &["area", "zone", "node", "folder", "accordion", "text", "heading", "image", "group", "region", "cell", "row"],
    ),
];

const NAMING: &[&str] = &["labelled", "labeled", "named", "called", "titled"];

/// One name that a phrase could be giving.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Naming {
    /// As written.
    pub text: String,
    /// Its [`literal`] form.
    pub key: String,
    pub noun: Option<Noun>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Phrase {
    pub text: String,
    /// The most literal first: `the Save button` may be named just that, or be a button named `Save`.
    pub namings: Vec<Naming>,
}

impl Phrase {
    pub(super) fn new(instruction: &str, tokens: &[Token]) -> Phrase {
        let mut namings = vec![naming(instruction, tokens, None)];
        let has_article = tokens.len() > 1 && matches!(tokens[0].word.as_str(), "the" | "a" | "an");
        let bare = &tokens[usize::from(has_article)..];
        namings.push(naming(instruction, bare, None));
        for (noun, spelling) in
            NOUNS.iter().flat_map(|(noun, spellings)| spellings.iter().map(move |spelling| (*noun, spelling)))
        {
            let length = spelling.split(' ').count();
            let is_noun = |run: &[Token]| run.iter().map(|token| token.word.as_str()).eq(spelling.split(' '));
            if bare.len() <= length {
                continue;
            }
            let (name, last) = bare.split_at(bare.len() - length);
            namings.extend(is_noun(last).then(|| naming(instruction, name, Some(noun))));
            let (first, name) = bare.split_at(length);
            let introduced = name.len() > 1 && NAMING.contains(&name[0].word.as_str());
            namings.extend(is_noun(first).then(|| naming(instruction, &name[usize::from(introduced)..], Some(noun))));
        }
        namings.dedup();
        Phrase { text: written(instruction, tokens).to_owned(), namings }
    }
}

impl Naming {
    pub fn of(text: &str) -> Naming {
        Naming { text: text.to_owned(), key: literal(text), noun: None }
    }
}

fn naming(instruction: &str, tokens: &[Token], noun: Option<Noun>) -> Naming {
    Naming { noun, ..Naming::of(written(instruction, tokens)) }
}

/// The text of some tokens as it was written; for a lone quotation, its content.
pub(super) fn written<'a>(instruction: &'a str, tokens: &'a [Token]) -> &'a str {
    match tokens {
        [Token { quotation: Some((_, content)), .. }] => content,
        [first, .., last] => &instruction[first.span.start..last.span.end],
        [only] => &instruction[only.span.clone()],
        [] => "",
    }
}

/// A name without what never changes its meaning: case, accents, spacing and punctuation.
/// Signs that do (`C++`, `-5`, `1.5`, `10%`) stay, and a name of signs alone stays whole.
pub fn literal(name: &str) -> String {
    let folded = fold(name);
    let mut key = String::with_capacity(folded.len());
    for chunk in folded.split_whitespace() {
        let has_digit = chunk.contains(|c: char| c.is_ascii_digit());
        let trimmed =
            chunk.trim_end_matches(['.', ',', ':', ';', '!', '?', '*', ')', '"']).trim_start_matches(['(', '"']);
        if has_digit || (trimmed.ends_with(['+', '#']) && trimmed.starts_with(char::is_alphabetic)) {
            key.push_str(trimmed);
            // "1 2" is not "12".
            key.push(' ');
        } else {
            key.extend(words(chunk));
        }
    }
    if key.is_empty() {
        folded.replace(|c: char| c.is_whitespace() || is_invisible(c), "")
    } else {
        key.trim_end().to_owned()
    }
}
