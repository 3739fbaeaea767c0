//! The guards that no judge can overrule: values, bounds, who did what to whom, and done against not yet done.

use jev_language::statement::{Agreement, Fact, Form, Role, Term};

use super::{ClausePair, Link, Pairing};

const BOUNDS: [&str; 6] = ["at least", "at most", "more than", "less than", "approximately", "between"];
const OPPOSITE_BOUNDS: [(&[&str], &[&str]); 2] =
    [(&["at least", "more than"], &["at most", "less than"]), (&["before", "until"], &["after", "since"])];
const NOT_YET: [&str; 9] = ["question", "will", "ongoing", "soon", "pending", "must", "may", "partly", "almost"];

/// Each carries its reason, worded for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ruling {
    /// The texts give different values for the same thing.
    Different(String),
    /// The text cannot prove the expectation, though a judge may yet find that it contradicts it.
    Unproven(String),
}

impl Pairing {
    pub fn ruling(&self) -> Option<Ruling> {
        let clauses = self.clauses();
        let different = clauses.iter().find_map(|pair| different_value(pair, self));
        different.map(Ruling::Different).or_else(|| {
            let guards = [unmet_value, misplaced_value, opposite_bound, exchanged_roles, not_yet_done];
            clauses.iter().find_map(|pair| guards.iter().find_map(|guard| guard(pair))).map(Ruling::Unproven)
        })
    }
}

impl ClausePair<'_> {
    /// Whether the actual clause says that `link`'s event has happened, as "Paid" and "Payment complete" do.
    pub fn has_happened(&self, link: &Link) -> bool {
        let concluded = self.actual.iter().any(|term| term.is_outcome() && term.form.is_settled());
        link.actual.form.is_settled()
            || (concluded && link.actual.form == Form::Noun && link.actual.role != Role::Aside)
    }
}

/// Only where the words agree: "3 of 5 used" does not deny "2 left".
fn different_value(pair: &ClausePair, pairing: &Pairing) -> Option<String> {
    let customs = pairing.customs;
    let mut terms = pair.actual.iter().chain(pair.expected);
    let hedged = terms.any(|term| term.is_any(&BOUNDS) || term.is_any(&["not", "before", "after", "within"]));
    let is_word = |term: &Term| term.fact.is_none() && !term.is_light();
    let other_words = pair.unmet().any(is_word) && pair.spare().any(is_word);
    let other_period = pair.unmet().chain(pair.spare()).any(|term| term.form == Form::Qualifier);
    if hedged || other_words || other_period || pair.links.iter().any(|link| link.flipped) {
        return None;
    }
    pair.unmet().find_map(|expected| {
        let wanted = expected.fact.as_ref()?;
        let agreement = |term: &Term| term.fact.as_ref().map(|fact| fact.bears_out(wanted, customs));
        let elsewhere = pairing.actual.terms.iter().any(|term| agreement(term) == Some(Agreement::Same));
        let rivals: Vec<_> = pair.spare().filter(|term| term.fact.is_some()).collect();
        let all_differ = rivals.iter().all(|term| agreement(term) == Some(Agreement::Different));
        let rival = rivals.first().filter(|_| all_differ && !elsewhere)?;
        Some(format!("the text has \"{}\", not \"{}\"", rival.text, expected.text))
    })
}

/// A zero may be met in words: "no results", "free".
fn unmet_value(pair: &ClausePair) -> Option<String> {
    let has_values = pair.spare().any(|term| term.fact.is_some());
    let unmet = pair.unmet().find(|term| term.fact.as_ref().is_some_and(|fact| has_values || !fact.is_zero()))?;
    Some(format!("the text does not clearly give \"{}\"", unmet.text))
}

/// In "Subtotal $40, total $45" both "total" and $40 occur, but not together.
fn misplaced_value(pair: &ClausePair) -> Option<String> {
    let values = pair.links.iter().filter_map(|link| Some((link, link.actual.fact.as_ref()?)));
    for (value, fact) in values {
        let alike = pair.actual.iter().filter(|term| term.fact.as_ref().is_some_and(|other| other.is_like(fact)));
        if alike.count() < 2 {
            continue;
        }
        let misplaced = pair.links.iter().any(|other| match &other.actual.fact {
            Some(other_fact) => other_fact.is_like(fact) && is_reordered(value, other),
            None => {
                let goes_with =
                    |clause, word, value| value_beside(clause, word, fact).is_some_and(|v| std::ptr::eq(v, value));
                goes_with(pair.expected, other.expected, value.expected)
                    && !goes_with(pair.actual, other.actual, value.actual)
            }
        });
        if misplaced {
            return Some(format!("in the text, \"{}\" belongs to something else", value.actual.text));
        }
    }
    None
}

fn is_reordered(a: &Link, b: &Link) -> bool {
    let comes_first = |a: *const Term, b: *const Term| a < b;
    let marked =
        |link: &Link| matches!(link.actual.role, Role::To | Role::From) && link.actual.role == link.expected.role;
    comes_first(a.actual, b.actual) != comes_first(a.expected, b.expected) && !(marked(a) && marked(b))
}

/// The value like `kind` that `word` labels: the only one between the same commas, else the next, or the one before
/// if the clause puts its values first.
fn value_beside<'a>(clause: &'a [Term], word: &Term, kind: &Fact) -> Option<&'a Term> {
    let is_value = |term: &&Term| term.fact.as_ref().is_some_and(|fact| fact.is_like(kind));
    let holds_word = |terms: &&[Term]| terms.as_ptr_range().contains(&std::ptr::from_ref(word));
    let phrase =
        clause.split(|term| matches!(term.text.as_str(), "," | ";" | "|" | "·" | "\n" | "and")).find(holds_word)?;
    let scope = if phrase.iter().any(|term| is_value(&term)) { phrase } else { clause };
    let (before, after) = scope.split_at(scope.iter().position(|term| std::ptr::eq(term, word))?);
    let (previous, next) = (before.iter().rfind(is_value), after.iter().find(is_value));
    let values_lead = scope.iter().find(|term| term.form.is_content()).is_some_and(|first| is_value(&first));
    if values_lead { previous.or(next) } else { next.or(previous) }
}

fn opposite_bound(pair: &ClausePair) -> Option<String> {
    let either_way = OPPOSITE_BOUNDS.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
    let negated = pair.actual.iter().chain(pair.expected).any(Term::denies);
    either_way.filter(|_| !negated).find_map(|(has, wants)| {
        let (has, wants) = (pair.spare().find(|term| term.is_any(has))?, pair.unmet().find(|term| term.is_any(wants))?);
        Some(format!("\"{}\" is not \"{}\"", has.text, wants.text))
    })
}

fn exchanged_roles(pair: &ClausePair) -> Option<String> {
    let is_party = |link: &&Link| matches!(link.actual.form, Form::Noun | Form::Value);
    let parties: Vec<_> = pair.links.iter().filter(is_party).collect();
    let exchanged = parties.iter().find(|party| {
        let roles = [party.actual.role, party.expected.role];
        let has = |a, b| roles == [a, b] || roles == [b, a];
        let is_person = party.actual.is_person() || party.expected.is_person();
        let swaps = |other: &&Link| [other.expected.role, other.actual.role] == roles;
        has(Role::To, Role::From)
            || (has(Role::To, Role::Agent) && party.actual.fact.is_none())
            || (is_person && (has(Role::Agent, Role::Object) || has(Role::Agent, Role::Aside)))
            || (roles[0] != roles[1] && roles.contains(&Role::Agent) && parties.iter().any(swaps))
    })?;
    Some(format!("\"{}\" plays another part in the text", exchanged.actual.text))
}

/// "Confirm your order" and "Saving…" name the very event that the expectation takes for done.
fn not_yet_done(pair: &ClausePair) -> Option<String> {
    let hedges = |term: &Term| term.form == Form::Qualifier || term.denies() || term.is_failure();
    if pair.expected.iter().any(hedges) {
        return None;
    }
    let done = |link: &&Link| link.expected.form == Form::Done && !link.flipped;
    let open = pair.links.iter().filter(done).find(|link| matches!(link.actual.form, Form::Base | Form::Ongoing))?;
    let marked = pair.spare().any(|term| term.is_any(&NOT_YET));
    marked.then(|| format!("the text does not say that \"{}\" has happened", open.expected.text))
}
