//! Words a pair for the entailment model.

use jev_judge::meaning::{Link, Pairing};
use jev_language::statement::{Form, Term};

use super::coverage::Account;

/// The premise and the hypothesis. A subject that the text leaves to its place on the page is put before it.
pub fn for_the_model(pairing: &Pairing, account: Option<&Account>) -> (String, String) {
    let text = spelled(pairing.actual.terms.iter().map(|term| (term, term)));
    let subject = account.map(|account| account.subject.join(" ")).filter(|subject| !subject.is_empty());
    (subject.map_or_else(|| text.clone(), |subject| format!("The {subject}: {text}")), hypothesis(pairing))
}

/// The expectation in the text's own words wherever code knows them to be the same, since the model doubts
/// that $1,200.00 is $1200, or that a bag is a cart.
fn hypothesis(pairing: &Pairing) -> String {
    let fits = |link: &&Link| {
        let (has, wants) = (link.actual, link.expected);
        let same_form = has.form == wants.form || (has.form.is_settled() && wants.form.is_settled());
        same_form && !link.flipped && !has.text.is_empty() && !wants.text.is_empty() && has.lower != "you"
    };
    let clauses = pairing.clauses();
    spelled(clauses.iter().flat_map(|pair| {
        pair.expected.iter().map(move |term| (term, pair.link_of(term).filter(fits).map_or(term, |link| link.actual)))
    }))
}

/// Each term's place, filled with the words of its partner.
fn spelled<'a>(terms: impl Iterator<Item = (&'a Term, &'a Term)>) -> String {
    let mut text = String::new();
    for (place, words) in terms.filter(|(_, words)| !words.text.is_empty()) {
        let is_own = std::ptr::eq(place, words);
        if !text.is_empty() && (place.spaced || !is_own) {
            text.push(' ');
        }
        text.push_str(if is_own || words.form == Form::Value || words.is_name() { &words.text } else { &words.lower });
    }
    text
}
