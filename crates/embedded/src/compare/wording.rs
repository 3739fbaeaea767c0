//! Words a pair for the entailment model.

use jev_judge::meaning::Pairing;
use jev_language::statement::{Form, Term};

/// The premise and the hypothesis.
pub fn for_the_model(pairing: &Pairing) -> (String, String) {
    (spelled(pairing.actual.terms.iter().map(|term| (term, term))), hypothesis(pairing))
}

/// The expectation in the text's own words wherever code knows them to be the same, since the model doubts
/// that $1,200.00 is $1200, or that a bag is a cart.
fn hypothesis(pairing: &Pairing) -> String {
    let clauses = pairing.clauses();
    spelled(clauses.iter().flat_map(|pair| {
        pair.expected.iter().map(move |term| {
            let same = pair.link_of(term).filter(|link| {
                let (has, wants) = (link.actual.form, term.form);
                !link.flipped
                    && !link.actual.text.is_empty()
                    && !term.text.is_empty()
                    && (has == wants || (has.is_settled() && wants.is_settled()))
            });
            (term, same.map_or(term, |link| link.actual))
        })
    }))
}

/// Each term's place, filled with the words of its partner.
fn spelled<'a>(terms: impl Iterator<Item = (&'a Term, &'a Term)>) -> String {
    let mut text = String::new();
    for (place, words) in terms.filter(|(_, words)| !words.text.is_empty()) {
        if !text.is_empty()
            && (place.spaced || place.form != Form::Grammar && place.form != Form::Break && !std::ptr::eq(place, words))
        {
            text.push(' ');
        }
        match words.form == Form::Value || words.is_name() || std::ptr::eq(place, words) {
            true => text.push_str(&words.text),
            false => text.push_str(&words.lower),
        }
    }
    text
}
