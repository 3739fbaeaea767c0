//! What a caller asks for, read into terms.

use std::sync::Arc;

use jev_language::datum::{Concepts, Description, Term, concepts_of, is_padding, key, terms, truth_of};
use jev_language::instruction::Naming;

/// The sort of value that will do.
#[derive(Debug, Clone, PartialEq)]
pub enum Sort {
    /// Whatever a reader can see: the subject of a check.
    Any,
    Text,
    Number,
    Boolean,
    /// The address of a link.
    Link,
    Email,
    Date,
    /// One of these texts.
    Choice(Vec<String>),
    List,
}

#[derive(Debug)]
pub struct Want {
    /// The request in one line, for a provider.
    pub wording: String,
    pub sort: Sort,
    /// Each names the datum by itself: its description first, if it has one, then its name or the instruction.
    pub sayings: Vec<Description>,
    /// Whether the last saying is a property name, which may say nothing.
    pub ends_with_name: bool,
    /// What the objects around it are called: `seller` in `seller.email`.
    pub qualifiers: Vec<Term>,
    /// What the instruction says of all the fields together: "Desk lamp" in "Read the details of Desk lamp".
    pub subject: Vec<Term>,
    /// What the instruction and the name of its array call the thing that is read.
    pub topic: Vec<Term>,
    /// Equal for the fields of one object.
    pub group: usize,
    pub is_required: bool,
    /// For a list, what each record should hold.
    pub fields: Vec<Arc<Want>>,
    /// For a list, whether its records hold lists in turn.
    pub is_nested: bool,
}

impl Want {
    /// A datum known by a description alone.
    pub fn described(description: &str, group: usize) -> Want {
        Want {
            wording: description.to_owned(),
            sort: Sort::Any,
            sayings: vec![Description::of(description)],
            ends_with_name: false,
            qualifiers: Vec::new(),
            subject: Vec::new(),
            topic: Vec::new(),
            group,
            is_required: true,
            fields: Vec::new(),
            is_nested: false,
        }
    }

    /// The terms of its sayings.
    pub fn terms(&self) -> impl Iterator<Item = &Term> + Clone {
        self.sayings.iter().flat_map(|saying| &saying.terms)
    }

    /// Every term that could explain a word on the page.
    pub fn all_terms(&self) -> impl Iterator<Item = &Term> + Clone {
        self.terms().chain(&self.qualifiers).chain(&self.subject)
    }

    pub fn concepts(&self) -> Concepts {
        self.sayings.iter().map(Description::concepts).collect()
    }

    /// Whether it means where a link leads, and not what the link says.
    pub fn asks_for_address(&self) -> bool {
        let is_link = |term: &Term| term.concepts.has("link");
        let heads = self.sayings.iter().filter_map(|saying| Some(&saying.terms[saying.head?]));
        match self.sort {
            Sort::Link => true,
            Sort::Text => heads.clone().any(is_link) && !heads.clone().any(|head| head.concepts.has("text name")),
            Sort::Any => self.terms().any(|term| is_link(term) && !matches!(term.word.as_str(), "link" | "point")),
            _ => false,
        }
    }

    /// The truth that a text gives: "Yes", or for `isPaid`, "Paid" or "Unpaid".
    pub fn truth_of(&self, text: &str) -> Option<bool> {
        truth_of(text).or_else(|| {
            let (is_denied, rest) =
                key(text).strip_prefix("not ").map_or((false, key(text)), |rest| (true, rest.to_owned()));
            let shown = terms(&rest);
            let asked = || self.terms().filter(|term| !term.is_vague() && !term.concepts.has("status"));
            let agrees = |shown: &Term| asked().any(|term| term.likeness(shown) >= 0.9);
            let differs =
                |shown: &Term| asked().any(|term| term.opposes(shown) || term.concepts.rivals().meets(shown.concepts));
            let truth = if shown.iter().all(agrees) {
                true
            } else if shown.iter().all(|shown| differs(shown) || agrees(shown)) {
                false
            } else {
                return None;
            };
            (!shown.is_empty()).then_some(truth != is_denied)
        })
    }

    /// The one allowed text that a value spells, or is another word for.
    pub fn choice_of(&self, value: &str) -> Option<&str> {
        let Sort::Choice(choices) = &self.sort else { return None };
        let only = |fits: &dyn Fn(&str) -> bool| {
            let mut fitting = choices.iter().filter(|choice| fits(choice));
            fitting.next().filter(|_| fitting.next().is_none()).map(String::as_str)
        };
        let plain = |text: &str| Naming::of(&text.replace('_', " ")).key;
        let states = |text: &str| concepts_of(text) & Concepts::named("status").narrower();
        only(&|choice| choice == value)
            .or_else(|| only(&|choice| plain(choice) == plain(value)))
            .or_else(|| only(&|choice| !states(choice).is_empty() && states(choice) == states(value)))
    }

    /// Whether it points at a control by what the control says: "the Save button".
    pub fn names_control(&self) -> bool {
        let last = self.terms().filter(|term| !is_padding(term) || term.word == "tab").last();
        self.sort == Sort::Any && last.is_some_and(|term| matches!(term.word.as_str(), "button" | "link" | "tab"))
    }
}
