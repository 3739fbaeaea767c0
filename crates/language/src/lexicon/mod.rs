//! The vocabulary of interfaces: which terms mean the same, which are opposites, and what icons and field hints say.

mod phrase;
mod tables;

pub use phrase::{DISTANT, Mention, Phrase, RELATED, SAME, SYNONYM};
use tables::{AUTOCOMPLETE, CUES, DETERMINERS, FILLERS, ICONS, LEXICON, ROOTS};

use crate::words::{identifier_words, stem, words};

/// One meaning, shared by the terms on a line of the data files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Concept(u16);

impl Concept {
    /// The concept's first term.
    pub fn name(self) -> &'static str {
        LEXICON.names[usize::from(self.0)]
    }

    /// Whether it is something to do, rather than a thing or a state.
    pub fn is_action(self) -> bool {
        usize::from(self.0) < LEXICON.actions
    }

    /// The roots of the single words that stand for it.
    pub fn synonyms(self) -> &'static [String] {
        &LEXICON.synonyms[usize::from(self.0)]
    }

    pub fn opposes(self, other: Concept) -> bool {
        LEXICON.opposites.contains(&(self, other))
    }

    pub fn is_sibling_of(self, other: Concept) -> bool {
        LEXICON.siblings.contains(&(self, other))
    }
}

/// A part that a word plays in a step; `data/cues.txt` lists the words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Cue {
    Clicking,
    /// A verb that fits any target: "open", "use".
    Pointing,
    Typing,
    Ticking,
    /// Asks for something to be off.
    Refusing,
    Negating,
    /// A kind of control.
    Role,
    /// A kind of container.
    Place,
    /// Starts the words that say where a target is.
    Placing,
    /// Takes a number as its position: "row 3".
    Numbered,
    /// A span of time, which an ordinal dates rather than counts.
    Period,
    /// Starts a second step.
    Continuing,
}

/// A folded word and the root it is compared by.
#[derive(Clone, Debug, PartialEq)]
pub struct Term {
    pub word: String,
    pub root: String,
    pub filler: bool,
}

impl Term {
    pub fn new(word: String) -> Self {
        Self { root: root(&word), filler: is_filler(&word), word }
    }

    pub fn is(&self, cue: Cue) -> bool {
        CUES.contains(&(cue, self.word.as_str()))
    }
}

/// The words of a text, without articles and possessives unless it has no others.
pub fn terms(text: &str) -> Vec<Term> {
    let mut words = words(text);
    if !words.iter().all(|word| is_determiner(word)) {
        words.retain(|word| !is_determiner(word));
    }
    words.into_iter().map(Term::new).collect()
}

/// What the forms of a folded word have in common: "colours" and "color" share a root, "customer" and "custom" do not.
pub fn root(word: &str) -> String {
    match ROOTS.get(word) {
        Some(root) => (*root).to_owned(),
        None if word.len() > 3 && word.is_ascii() => stem(word),
        None => word.to_owned(),
    }
}

/// Whether a folded word says nothing about which thing is meant: "the", "of", "please".
pub fn is_filler(word: &str) -> bool {
    FILLERS.contains(word)
}

/// Whether a folded word is an article, a possessive or the like, which [`terms`] leaves out.
pub fn is_determiner(word: &str) -> bool {
    DETERMINERS.contains(word)
}

/// See [`Phrase::relatedness`].
pub fn relatedness(a: &str, b: &str) -> f32 {
    Phrase::new(a).relatedness(&Phrase::new(b))
}

/// See [`Phrase::opposes`].
pub fn opposed(a: &str, b: &str) -> bool {
    Phrase::new(a).opposes(&Phrase::new(b))
}

/// What an icon says, from its name or class: `fa-trash-alt` gives "delete". The longest known run of words decides.
/// Several meanings are joined by " / ".
pub fn icon_meaning(name: &str) -> Option<&'static str> {
    let words = identifier_words(name);
    if words.is_empty() {
        return ICONS.get(name.trim()).copied();
    }
    (1..=words.len().min(4))
        .rev()
        .find_map(|length| words.windows(length).find_map(|run| ICONS.get(run.join(" ").as_str()).copied()))
}

/// What a field asks for, from one `autocomplete` token or its input type: `postal-code` gives "postcode".
pub fn field_meaning(token: &str) -> Option<&'static str> {
    AUTOCOMPLETE.get(token).copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn synonyms_are_closer_than_neighbours() {
        for (a, b) in
            [("log me out", "Sign out"), ("surname", "Family name"), ("ZIP", "Postal code"), ("colours", "Color")]
        {
            assert!(relatedness(a, b) >= 0.89, "{a} / {b}");
        }
        assert!((0.4..0.7).contains(&relatedness("receipt", "Invoice")));
        for (a, b) in
            [("first name", "Last name"), ("billing city", "Shipping city"), ("customer", "Custom"), ("x", "")]
        {
            assert_eq!(relatedness(a, b), 0.0, "{a} / {b}");
        }
    }

    #[test]
    fn opposites_are_told_from_lookalikes() {
        for (a, b) in [("sign out", "Log in"), ("unpin the note", "Pin"), ("turn the alerts off", "Enable alerts")] {
            assert!(opposed(a, b) && opposed(b, a), "{a} / {b}");
        }
        for (a, b) in [("display", "Play"), ("show or hide", "Hide"), ("remove", "Delete"), ("design", "Sign")] {
            assert!(!opposed(a, b), "{a} / {b}");
        }
    }

    #[test]
    fn icons_and_hints_have_meanings() {
        assert_eq!(icon_meaning("fas fa-trash-alt"), Some("delete"));
        assert_eq!(icon_meaning("bi-eye-slash-fill"), Some("hide"));
        assert_eq!(icon_meaning("logo"), None);
        assert_eq!(field_meaning("address-level2"), Some("city"));
    }
}
