//! Accounts for every term of both texts. The entailment model alone passes many a near miss ("Close ticket" for
//! "The ticket is closed"), so it is asked only about what is left over here.

use jev_judge::meaning::{ClausePair, Pairing};
use jev_language::statement::{Form, Term};

use super::{claims, things};

/// How much is left for the model to decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    /// Both texts say the same things; only how they are put together is open.
    Phrasing,
    /// The text gives details that the expectation lacks.
    Detail,
    /// Something expected must follow from words that code cannot match.
    Wording,
    /// As `Wording`, where a near miss would look just the same.
    Leap,
}

/// The gap, or why no answer of the model could close it.
pub type Finding = Result<Gap, String>;

pub fn gap(pairing: &Pairing) -> Finding {
    let clauses = pairing.clauses();
    let mut widest = other_clauses(pairing, &clauses)?;
    for pair in &clauses {
        for check in [claims::qualifiers, claims::tense, claims::predicates, things::nouns, things::values] {
            widest = widest.max(check(pair)?);
        }
    }
    let foreign =
        pairing.actual.terms.iter().chain(&pairing.expected.terms).any(|term| term.is_foreign() && !term.is_name());
    let mut left_over = clauses.iter().flat_map(|pair| pair.unmet().chain(pair.spare()));
    if foreign && (widest >= Gap::Wording || left_over.any(|term| term.senses.is_empty() && term.fact.is_none())) {
        return Err("the entailment model reads only English".into());
    }
    if clauses.is_empty() || (widest < Gap::Wording && clauses.iter().any(|pair| pair.links.is_empty())) {
        return Err("the texts have nothing in common".into());
    }
    Ok(widest)
}

/// What the text goes on to say may take the claim back.
fn other_clauses(pairing: &Pairing, clauses: &[ClausePair]) -> Finding {
    let is_used = |term: &Term| clauses.iter().any(|pair| pair.actual.first().is_some_and(|t| t.clause == term.clause));
    let expects_trouble = pairing.expected.terms.iter().any(|term| turns(term) || term.is("but"));
    let mut terms = pairing.actual.terms.iter();
    if let Some(trouble) =
        terms.find(|term| !expects_trouble && (term.is("but") || (term.is_failure() && !is_used(term))))
    {
        return Err(unexpected(trouble));
    }
    // "Please wait" and "Try again later" take nothing back.
    let is_advice = |clause: &[Term]| clause.iter().any(|term| term.is_any(&["please", "try"]) || term.is_request());
    let mut others = pairing.actual.clauses().filter(|clause| !is_used(&clause[0]));
    Ok(if others.all(is_advice) { Gap::Phrasing } else { Gap::Detail })
}

/// Two words that the vocabulary keeps apart are not the same, and the model confuses words that look alike.
pub fn reworded(offered: &Term, wanted: &Term) -> Finding {
    let [a, b] = [offered, wanted].map(|term| term.lower.trim_end_matches("ed").trim_end_matches("ing"));
    let same_start = a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count();
    let same_end = a.chars().rev().zip(b.chars().rev()).take_while(|(a, b)| a == b).count();
    let known = [offered, wanted].iter().filter(|term| !term.senses.is_empty()).count();
    let is_broad = |term: &Term| term.form != Form::Noun && term.is_any(&["add", "change", "end"]);
    match known {
        2 if is_broad(offered) || is_broad(wanted) => Ok(Gap::Leap),
        0 | 1 if same_start < 3 && same_end < 4 => {
            Ok(if known == 0 || wanted.is_name() { Gap::Leap } else { Gap::Wording })
        }
        _ => Err(format!("\"{}\" is not known to mean \"{}\"", offered.text, wanted.text)),
    }
}

/// Whether a term turns its clause around.
pub fn turns(term: &Term) -> bool {
    term.denies() || term.is_failure()
}

pub fn unsaid(term: &Term) -> String {
    format!("the text does not say \"{}\"", if term.text.is_empty() { &term.lower } else { &term.text })
}

pub fn unexpected(term: &Term) -> String {
    match term.text.as_str() {
        "" if term.is_request() => "the text asks for it, and does not report it".into(),
        "" => "the text says that it is still going on".into(),
        words => format!("the text also says \"{words}\""),
    }
}

pub fn neighbour<'a>(clause: &'a [Term], term: &Term, step: isize) -> Option<&'a Term> {
    clause.get(clause.iter().position(|other| std::ptr::eq(other, term))?.checked_add_signed(step)?)
}
