//! Accounts for every term of both texts. The entailment model alone passes many a near miss ("Close ticket" for
//! "The ticket is closed"), so it is asked only about what is left over here.

use jev_judge::meaning::{ClausePair, Pairing};
use jev_language::statement::{Form, Term};

use super::{claims, extras, things};

/// How much is left for the model to decide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    /// Both texts say the same things; only how they are put together is open.
    #[default]
    Phrasing,
    /// The text gives details that the expectation lacks.
    Detail,
    /// Something expected must follow from words that code cannot match.
    Wording,
    /// As `Wording`, where a near miss would look much the same: each text must imply the other.
    Leap,
}

#[derive(Debug, Default)]
pub struct Account {
    pub gap: Gap,
    /// Words that must stand for one another, each in a bare sentence. There the words around them cannot sway the model.
    pub swaps: Vec<(String, String)>,
    /// The words of a subject that the expectation names and the text leaves unsaid.
    pub subject: Vec<String>,
}

/// A gap, or why no answer of the model could close it.
pub type Finding = Result<Gap, String>;

pub fn account(pairing: &Pairing) -> Result<Account, String> {
    let clauses = pairing.clauses();
    let mut account = Account { gap: other_clauses(pairing, &clauses)?, ..Account::default() };
    for pair in &clauses {
        let unrelated = if pair.links.is_empty() { Gap::Wording } else { Gap::Phrasing };
        let gaps = [
            claims::qualifiers(pair)?,
            claims::tense(pair)?,
            extras::particles(pair)?,
            claims::predicates(pair, &mut account)?,
            things::nouns(pair, &mut account)?,
            things::values(pair)?,
            unrelated,
        ];
        account.gap = gaps.into_iter().fold(account.gap, Gap::max);
    }
    let mut terms = pairing.actual.terms.iter().chain(&pairing.expected.terms);
    let foreign = terms.any(|term| term.is_foreign() && !term.is_name());
    let mut left_over = clauses.iter().flat_map(|pair| pair.unmet().chain(pair.spare()));
    if foreign && (account.gap >= Gap::Wording || left_over.any(|term| term.senses.is_empty() && term.fact.is_none())) {
        return Err("the entailment model reads only English".into());
    }
    if [&pairing.actual, &pairing.expected].iter().any(|text| !text.terms.iter().any(|term| term.form.is_content())) {
        return Err("there is nothing in the words to compare".into());
    }
    Ok(account)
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

impl Account {
    /// Leaves it to the model whether one word stands for another, unless it is known to confuse such words.
    pub fn swap(&mut self, offered: &Term, wanted: &Term) -> Finding {
        let [a, b] = [offered, wanted].map(|term| term.lower.trim_end_matches("ed").trim_end_matches("ing"));
        let same_start = a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count();
        let same_end = a.chars().rev().zip(b.chars().rev()).take_while(|(a, b)| a == b).count();
        let known = [offered, wanted].iter().filter(|term| !term.senses.is_empty()).count();
        // "Payment refunded" went well too, but it is not "the payment succeeded".
        let is_another_outcome = known == 2 && wanted.is_outcome();
        if is_another_outcome
            || offered.is_rival_of(wanted)
            || wanted.is_name()
            || (known < 2 && (same_start >= 3 || same_end >= 4))
        {
            return Err(unlike(offered, wanted));
        }
        // Known nouns of different families are a part and its whole, if anything: a balance and an account.
        if wanted.form != Form::Noun || known < 2 {
            self.swaps.push((bare(offered, false), bare(wanted, false)));
        }
        Ok(if known == 2 && wanted.form == Form::Noun { Gap::Leap } else { Gap::Wording })
    }
}

pub fn bare(term: &Term, is_denied: bool) -> String {
    let not = if is_denied { "not " } else { "" };
    match term.form {
        Form::Noun => format!("It is {not}the {}.", term.lower),
        _ => format!("It was {not}{}.", term.lower),
    }
}

pub fn unlike(offered: &Term, wanted: &Term) -> String {
    format!("\"{}\" is not known to mean \"{}\"", offered.text, wanted.text)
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
