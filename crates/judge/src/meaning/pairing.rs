//! Pairs each term of an expectation with the term of the actual text that says it.

use jev_language::statement::{Agreement, Customs, Fact, Form, Statement, Term, with_s};
use jev_language::words::stem;

/// An expected term and the actual term that says it.
#[derive(Clone, Copy, Debug)]
pub struct Link<'a> {
    pub actual: &'a Term,
    pub expected: &'a Term,
    /// Whether one says the absence of the other: "unpaid" and "paid".
    pub flipped: bool,
    /// Whether the actual term only implies the expected one.
    pub implied: bool,
}

/// A clause of the expectation, beside the clause of the actual text that is most like it.
#[derive(Debug)]
pub struct ClausePair<'a> {
    pub actual: &'a [Term],
    pub expected: &'a [Term],
    pub links: Vec<Link<'a>>,
}

#[derive(Clone, Debug)]
pub struct Pairing {
    pub actual: Statement,
    pub expected: Statement,
    pub customs: Customs,
}

impl Pairing {
    pub fn read(actual: &str, expected: &str, customs: Customs) -> Self {
        let [actual, expected] = Statement::read_pair([actual, expected]);
        Self { actual, expected, customs }
    }

    pub fn clauses(&self) -> Vec<ClausePair<'_>> {
        self.expected.clauses().map(|expected| self.nearest_clause(expected)).collect()
    }

    fn nearest_clause<'a>(&'a self, expected: &'a [Term]) -> ClausePair<'a> {
        let beside = |actual: &'a [Term]| {
            let mut pair = ClausePair { actual, expected, links: Vec::new() };
            pair.link(actual, self.customs, |_| true);
            pair
        };
        let likeness = |pair: &ClausePair| -> usize {
            pair.links.iter().map(|link| if link.expected.form == Form::Noun { 3 } else { 2 }).sum()
        };
        let pairs: Vec<_> = self.actual.clauses().map(beside).collect();
        let mut pair = pairs.into_iter().rev().max_by_key(likeness).unwrap_or_else(|| beside(&[]));
        // In "File saved and published", the second clause takes its subject from the first.
        if !pair.actual.iter().any(|term| term.form == Form::Noun) {
            pair.link(&self.actual.terms, self.customs, |term| term.form == Form::Noun);
        }
        pair
    }
}

impl<'a> ClausePair<'a> {
    /// What the expectation says and the actual clause does not.
    pub fn unmet(&self) -> impl Iterator<Item = &'a Term> {
        self.expected.iter().filter(|term| term.form.is_content() && self.link_of(term).is_none())
    }

    /// What the actual clause says besides.
    pub fn spare(&self) -> impl Iterator<Item = &'a Term> {
        self.actual.iter().filter(|term| term.form.is_content() && self.link_of(term).is_none())
    }

    /// The link that a term of either side is part of.
    pub fn link_of(&self, term: &Term) -> Option<&Link<'a>> {
        self.links.iter().find(|link| std::ptr::eq(link.actual, term) || std::ptr::eq(link.expected, term))
    }

    /// Takes the closest matches first, so that a loose one never uses up a term that has an exact one.
    fn link(&mut self, among: &'a [Term], customs: Customs, wanted: fn(&Term) -> bool) {
        let affirms = !self.actual.iter().any(|term| term.denies() || term.is_failure());
        for closeness in [Closeness::Spelling, Closeness::Concept, Closeness::Implication] {
            for expected in self.unmet().filter(|term| wanted(term)).collect::<Vec<_>>() {
                let candidates = among.iter().filter(|term| term.form.is_content()).filter_map(|actual| {
                    // "Not delivered" does not imply "not shipped".
                    let holds = closeness != Closeness::Implication || affirms || actual.form == Form::Noun;
                    let flipped = says(actual, expected, closeness, customs).filter(|_| holds)?;
                    Some(Link { actual, expected, flipped, implied: closeness == Closeness::Implication })
                });
                let free = candidates.filter(|link| self.link_of(link.actual).is_none() || may_share(link));
                let best =
                    free.min_by_key(|link| (link.actual.form != expected.form, link.actual.role != expected.role));
                self.links.extend(best);
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Closeness {
    Spelling,
    Concept,
    Implication,
}

/// "Download started" says both "download" and "ongoing"; "payment" says both words of "the payment was paid".
fn may_share(link: &Link) -> bool {
    link.implied && !link.flipped && link.expected.form != Form::Noun
}

/// Whether `actual` says `expected` (`false`) or its absence (`true`).
fn says(actual: &Term, expected: &Term, closeness: Closeness, customs: Customs) -> Option<bool> {
    if actual.fact.is_some() || expected.fact.is_some() {
        let is_free = |money: &Term, word: &Term| {
            money.denies()
                && money.fact.as_ref().is_some_and(Fact::is_money)
                && word.is("cost")
                && word.form == Form::State
        };
        if is_free(actual, expected) || is_free(expected, actual) {
            return Some(true);
        }
        let (has, wants) = actual.fact.as_ref().zip(expected.fact.as_ref())?;
        return (has.bears_out(wants, customs) == Agreement::Same).then_some(false);
    }
    let mut senses = actual.senses.iter().flat_map(|has| expected.senses.iter().map(move |wants| (has, wants)));
    match closeness {
        Closeness::Spelling => (actual.lower == expected.lower).then_some(false),
        Closeness::Concept if actual.senses.is_empty() || expected.senses.is_empty() => {
            is_inflection(actual, expected).then_some(false)
        }
        Closeness::Concept => {
            senses.find(|(has, wants)| has.is_same_concept(wants)).map(|(has, wants)| has.negated != wants.negated)
        }
        Closeness::Implication => senses.find_map(|(has, wants)| {
            let implied = has.implies(wants).filter(|_| !has.negated).map(|absent| absent != wants.negated);
            // A page's "item" is whatever the expectation calls it.
            let general = has.name() == "item" && wants.implies(has).is_some();
            implied.or(general.then_some(has.negated))
        }),
    }
}

/// Stems are too coarse for nouns: "Ann" and "Anne" share one, as do "refunded" and "refundable".
fn is_inflection(a: &Term, b: &Term) -> bool {
    let is_inflected_verb = |term: &Term| matches!(term.form, Form::Done | Form::Ongoing);
    if (is_inflected_verb(a) || is_inflected_verb(b)) && a.form != Form::State && b.form != Form::State {
        return stem(&a.lower) == stem(&b.lower);
    }
    !(a.is_name() && b.is_name()) && (with_s(&a.lower) == b.lower || with_s(&b.lower) == a.lower)
}
