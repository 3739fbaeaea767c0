//! Weighs the entailment model's answers by how much was left for it to decide.

use jev_judge::meaning::{ClausePair, Pairing};
use jev_language::statement::{Agreement, Statement, Term};
use jev_models::Inference;

use super::coverage::{self, Account, Gap};
use super::wording;

/// How sure it is that two names differ when the model sees no link between them. It does not know every alias.
const OTHER_NAME: f64 = 0.85;

#[derive(Clone, Debug, PartialEq)]
pub enum Opinion {
    Equivalent(f64),
    Different(f64),
    /// With the reason, worded for the user.
    Unsure(String),
}

/// One comparison, made ready for the model.
pub struct Case {
    pub account: Result<Account, String>,
    /// Premises and hypotheses: the pair, then the pair reversed where that matters, then each swapped word alone.
    pub questions: Vec<(String, String)>,
    may_differ: bool,
    are_two_names: bool,
}

impl Case {
    /// `bar` is the reason, if code has already ruled that the pair cannot pass.
    pub fn new(pairing: &Pairing, bar: Option<String>) -> Case {
        let account = bar.map_or_else(|| coverage::account(pairing), Err);
        let (text, claim) = wording::for_the_model(pairing, account.as_ref().ok());
        let mut questions = vec![(text.clone(), claim.clone())];
        if !account.as_ref().is_ok_and(|account| account.gap <= Gap::Detail) {
            questions.push((claim, text));
        }
        questions.extend(account.iter().flat_map(|account| account.swaps.clone()));
        Case { account, questions, may_differ: may_differ(pairing), are_two_names: are_two_names(pairing) }
    }

    /// `answers` are those to `questions`. Doubt is scaled so that a confidence of 0.8 is as safe for every gap.
    pub fn opinion(&self, answers: &[Inference]) -> Opinion {
        let (forward, backward) = (answers[0], answers.get(1));
        let doubt = |answer: &Inference| 1.0 - answer.entailment;
        let confidence = |doubt: f32| f64::from((1.0 - doubt).clamp(0.0, 0.999));
        let same = self.account.as_ref().map_or(0.0, |account| {
            let of_the_whole = match account.gap {
                Gap::Phrasing => forward.contradiction + 0.1 * forward.neutral,
                Gap::Detail => 2.0 * doubt(&forward),
                Gap::Wording => 6.0 * doubt(&forward),
                Gap::Leap => (8.0 * doubt(&forward)).max(1.5 * backward.map_or(1.0, doubt)),
            };
            confidence(answers.iter().skip(2).map(|swap| 6.0 * doubt(swap)).fold(of_the_whole, f32::max))
        });
        let opposed = backward.filter(|_| self.may_differ).map(|back| forward.contradiction.min(back.contradiction));
        let different = confidence(8.0 * (1.0 - opposed.unwrap_or(0.0)));
        let is_an_alias = doubt(&forward) < 0.5 || backward.is_none_or(|backward| doubt(backward) < 0.5);
        let different = if self.are_two_names && !is_an_alias { different.max(OTHER_NAME) } else { different };
        match &self.account {
            _ if same >= 0.5 => Opinion::Equivalent(same),
            _ if different >= 0.5 => Opinion::Different(different),
            Err(reason) => Opinion::Unsure(reason.clone()),
            Ok(_) => Opinion::Unsure("the entailment model is not sure that the text says so".into()),
        }
    }
}

/// Whether each text is only a proper name, and they share no word. An acronym may stand for anything.
fn are_two_names(pairing: &Pairing) -> bool {
    let is_capitalised =
        |term: &Term| term.text.starts_with(char::is_uppercase) && term.text.contains(char::is_lowercase);
    let is_name = |text: &Statement| text.terms.iter().all(is_capitalised) && text.terms.iter().any(Term::is_name);
    is_name(&pairing.actual) && is_name(&pairing.expected) && pairing.clauses().iter().all(|pair| pair.links.is_empty())
}

/// Whether the model can be believed when it finds a contradiction. It reads only English, and it is no judge of
/// values that code has left open, such as 1.322 and 1322.
fn may_differ(pairing: &Pairing) -> bool {
    let is_open = |pair: &ClausePair| {
        let has: Vec<_> = pair.spare().filter_map(|term| term.fact.as_ref()).collect();
        let mut wants = pair.unmet().filter_map(|term| term.fact.as_ref());
        wants.any(|wanted| has.iter().any(|fact| fact.bears_out(wanted, pairing.customs) == Agreement::Open))
    };
    let mut terms = pairing.actual.terms.iter().chain(&pairing.expected.terms);
    !terms.any(|term| term.is_foreign() && term.senses.is_empty()) && !pairing.clauses().iter().any(is_open)
}
