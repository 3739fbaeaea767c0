//! What a wording means, and the form in which it says so.

use super::vocabulary::VOCABULARY;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// "save".
    Base,
    /// "saves".
    Present,
    /// "saving".
    Ongoing,
    /// "saved".
    Done,
    /// "empty".
    State,
    Noun,
    /// What a claim hangs on: "if", "will", "partly", "at most".
    Qualifier,
    /// What only makes a claim stronger: "all", "permanently".
    Strengthener,
    /// An article, preposition, auxiliary or courtesy.
    Grammar,
    Value,
    /// Punctuation.
    Break,
}

impl Form {
    pub fn is_predicate(self) -> bool {
        self.is_settled() || matches!(self, Self::Base | Self::Present | Self::Ongoing)
    }

    /// Whether it says that something is so already.
    pub fn is_settled(self) -> bool {
        matches!(self, Self::Done | Self::State)
    }

    pub fn is_content(self) -> bool {
        !matches!(self, Self::Grammar | Self::Break)
    }
}

/// One meaning of a wording.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sense {
    pub(super) concept: usize,
    /// Whether the wording stands for the concept's absence: "unpaid".
    pub negated: bool,
    pub form: Form,
    pub foreign: bool,
}

impl Sense {
    /// The first sense of a wording, for a term that the grammar implies.
    pub(super) fn named(name: &str, form: Form) -> Self {
        Self { concept: VOCABULARY.names[name], negated: false, form, foreign: false }
    }

    pub fn name(&self) -> &'static str {
        self.concept().name
    }

    pub fn is_light(&self) -> bool {
        self.concept().light && !self.negated
    }

    pub(super) fn is_event(&self) -> bool {
        self.concept().form == Form::Base
    }

    pub(super) fn is_rival_of(&self, other: &Self) -> bool {
        self.concept().rivalries & other.concept().rivalries != 0
    }

    pub(super) fn is_of_one_family(&self, other: &Self) -> bool {
        self.concept().family == other.concept().family
    }

    pub fn is_same_concept(&self, other: &Self) -> bool {
        self.concept == other.concept
    }

    /// Whether its concept implies that of `other` (`false`) or the absence of it (`true`).
    pub fn implies(&self, other: &Self) -> Option<bool> {
        self.concept().implies.iter().find(|(concept, _)| *concept == other.concept).map(|&(_, absent)| absent)
    }

    /// The names of its concept and of all that it implies.
    pub(super) fn consequences(&self) -> impl Iterator<Item = &'static str> + use<> {
        let implied = self.concept().implies.iter().filter(|(_, absent)| !absent);
        std::iter::once(self.name()).chain(implied.map(|&(concept, _)| VOCABULARY.concepts[concept].name))
    }

    /// The concepts that mentioning this sense brings up.
    pub(super) fn topics(&self) -> Vec<&'static str> {
        let unconditional = self.concept().only_with.is_empty();
        self.consequences().filter(|_| unconditional).collect()
    }

    pub(super) fn applies_among(&self, topics: &[&str]) -> bool {
        let needed = &self.concept().only_with;
        needed.is_empty() || needed.iter().any(|name| topics.contains(name))
    }

    fn concept(&self) -> &'static Concept {
        &VOCABULARY.concepts[self.concept]
    }
}

/// A line of the vocabulary.
pub(super) struct Concept {
    pub name: &'static str,
    pub form: Form,
    pub light: bool,
    /// The number of its section.
    pub family: usize,
    /// One bit for each line of `rivals.txt` that names it.
    pub rivalries: u32,
    pub only_with: Vec<&'static str>,
    pub implies: Vec<(usize, bool)>,
}
