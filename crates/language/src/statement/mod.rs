//! Reads a short statement, such as a status line or an expectation, into terms that can be compared one by one.

mod clauses;
mod facts;
mod forms;
mod sense;
mod tokens;
mod vocabulary;

pub use facts::{Agreement, Customs, Fact};
pub use sense::{Form, Sense};
use tokens::Token;
use vocabulary::VOCABULARY;
pub use vocabulary::with_s;

/// Whether a text and an expectation differ only in case, spacing, a closing stop, or the spelling of numbers and dates.
pub fn same_text(actual: &str, expected: &str, customs: Customs) -> bool {
    let [a, b] = [actual, expected].map(tokens::tokens);
    let [a, b] = [&a, &b].map(|all| tokens::significant(all));
    // "$265.24" is 265.24, though "265.24" is not known to be dollars.
    let says_no_more = |has: &Fact, wants: &Fact| has.is_money() || wants.bears_out(has, customs) == Agreement::Same;
    a.len() == b.len()
        && a.iter().zip(&b).all(|(a, b)| match (&a.fact, &b.fact) {
            (Some(a), Some(b)) => a.bears_out(b, customs) == Agreement::Same && says_no_more(a, b),
            (None, None) => a.lower == b.lower,
            _ => false,
        })
}

/// The part that a thing plays in its clause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// What the clause is about.
    Subject,
    /// What a verb acts on: its object, or the subject of a passive.
    Object,
    /// Who acts: the subject of a verb with an object, or what follows "by".
    Agent,
    To,
    From,
    Of,
    /// After any other preposition.
    Aside,
}

impl Role {
    pub fn is_central(self) -> bool {
        matches!(self, Self::Subject | Self::Object)
    }
}

/// A word, set phrase, value or mark.
#[derive(Clone, Debug)]
pub struct Term {
    /// As written, unless it stood in an idiom.
    pub text: String,
    pub lower: String,
    /// Whether a space came before it.
    pub spaced: bool,
    pub form: Form,
    /// Empty for a word that the vocabulary lacks.
    pub senses: Vec<Sense>,
    pub fact: Option<Fact>,
    pub role: Role,
    pub clause: usize,
}

impl Term {
    /// Whether a sense of this term is on the vocabulary line that starts with `name`.
    pub fn is(&self, name: &str) -> bool {
        self.senses.iter().any(|sense| sense.name() == name)
    }

    pub fn is_any(&self, names: &[&str]) -> bool {
        names.iter().any(|name| self.is(name))
    }

    /// Whether it says that something ran its course, or failed to: "complete", "succeeded", "failed".
    pub fn is_outcome(&self) -> bool {
        self.implies("complete")
    }

    /// Whether something can happen under this name, as against a thing that only is.
    pub fn is_event(&self) -> bool {
        self.senses.iter().any(Sense::is_event)
    }

    /// Whether it stands for the mood of an imperative.
    pub fn is_request(&self) -> bool {
        self.text.is_empty() && self.is("must")
    }

    /// Whether the two are known to be easily confused, and not the same: siblings such as "total" and "subtotal".
    pub fn is_rival_of(&self, other: &Term) -> bool {
        let are_nouns = self.form == Form::Noun && other.form == Form::Noun;
        let rivals = |a: &Sense, b: &Sense| a.is_rival_of(b) || (are_nouns && a.is_of_one_family(b));
        self.senses.iter().any(|a| other.senses.iter().any(|b| rivals(a, b)))
    }

    pub fn is_person(&self) -> bool {
        self.is_name() || self.lower == "user" || self.implies("person") || self.is_any(&["team", "organization"])
    }

    fn implies(&self, name: &str) -> bool {
        self.senses.iter().any(|sense| sense.consequences().any(|implied| implied == name))
    }

    pub fn is_failure(&self) -> bool {
        self.is_outcome() && self.senses.iter().any(|sense| sense.negated)
    }

    /// Whether it turns its clause around: "not", "no", "failed", a zero.
    pub fn denies(&self) -> bool {
        self.is_any(&["not", "no", "never"]) || self.fact.as_ref().is_some_and(Fact::is_zero)
    }

    /// Whether it adds nothing that a reader would not assume: "item", "field", "found".
    pub fn is_light(&self) -> bool {
        self.senses.iter().any(Sense::is_light)
    }

    /// Whether it is taken for a proper name: capitalised, and no word of the vocabulary.
    pub fn is_name(&self) -> bool {
        self.form == Form::Noun && self.senses.is_empty() && self.text.starts_with(char::is_uppercase)
    }

    /// Whether it is known to be of a language other than English.
    pub fn is_foreign(&self) -> bool {
        let unlisted = self.senses.is_empty() && self.lower.chars().any(|c| c.is_alphabetic() && !c.is_ascii());
        unlisted || (!self.senses.is_empty() && self.senses.iter().all(|sense| sense.foreign))
    }

    fn of(tokens: &[Token], senses: Vec<Sense>) -> Self {
        let pieces =
            tokens.iter().enumerate().flat_map(|(at, token)| [if at > 0 { token.gap } else { "" }, &token.text]);
        let text: String = pieces.collect();
        let fact = if senses.is_empty() { tokens[0].fact.clone() } else { None };
        let (lower, spaced) = (text.to_lowercase(), !tokens[0].gap.is_empty());
        Self { text, lower, spaced, form: Form::Grammar, senses, fact, role: Role::Subject, clause: 0 }
    }
}

#[derive(Clone, Debug)]
pub struct Statement {
    pub terms: Vec<Term>,
}

impl Statement {
    /// Reads two texts together, since either may show what a word of the other means: a card that is "frozen" is locked.
    pub fn read_pair(texts: [&str; 2]) -> [Self; 2] {
        let read = texts.map(|text| look_up(&VOCABULARY.without_idioms(tokens::tokens(text))));
        let mut topics: Vec<_> = read.iter().flatten().flat_map(|term| &term.senses).flat_map(Sense::topics).collect();
        topics.sort_unstable();
        topics.dedup();
        read.map(|mut terms| {
            terms.iter_mut().for_each(|term| term.senses.retain(|sense| sense.applies_among(&topics)));
            forms::settle(&mut terms);
            clauses::divide(&mut terms);
            Self { terms }
        })
    }

    pub fn clauses(&self) -> impl Iterator<Item = &[Term]> {
        self.terms.chunk_by(|a, b| a.clause == b.clause)
    }
}

/// Groups tokens into the longest phrases of the vocabulary.
fn look_up(mut tokens: &[Token]) -> Vec<Term> {
    let mut terms = Vec::new();
    while !tokens.is_empty() {
        let (length, senses) = VOCABULARY.longest_phrase(tokens).unwrap_or((1, &[]));
        terms.push(Term::of(&tokens[..length], senses.to_vec()));
        tokens = &tokens[length..];
    }
    terms
}
