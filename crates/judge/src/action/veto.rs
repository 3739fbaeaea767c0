//! What no judge may pick, however sure it is.

use jev_language::lexicon::{Cue, RELATED, SYNONYM};
use jev_page::Page;

use super::wording::Wording;
use super::{Action, ActionKind, Evidence};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Veto {
    /// Disabled or read-only.
    Unusable,
    /// Its name says the reverse of the step.
    Opposite,
    /// The step says not to.
    Forbidden,
    /// The step names a thing that this is not: another record, code, number or file.
    OtherEntity,
    /// The step's ordinal picks one of its twins.
    OtherPosition,
    /// The step goes on to a second one.
    SeveralSteps,
}

pub(super) fn veto(page: &Page, wording: &Wording, action: &Action, evidence: &Evidence) -> Option<Veto> {
    let terms = || (0..wording.words.len()).map(|at| (at, &wording.words[at], &wording.terms()[at]));
    let lacks = |at: usize| evidence.accounts_for(at) < 0.1;
    let is_named = |at: usize| evidence.naming.covers[at] >= RELATED;
    let is_toggle =
        matches!(action.kind, ActionKind::Check | ActionKind::Uncheck) && page[evidence.subject].role != "radio";
    let negates = terms().any(|(at, word, term)| term.is(Cue::Negating) && !word.verbatim && !is_named(at));

    let is_read_only =
        action.kind == ActionKind::Fill && page.is_read_only(evidence.subject) && !page.takes_date(evidence.subject);
    let is_disabled =
        page.is_disabled(evidence.subject) || action.target.is_some_and(|target| page.is_disabled(target));
    if is_read_only || (is_disabled && !matches!(action.kind, ActionKind::Hover | ActionKind::Scroll)) {
        return Some(Veto::Unusable);
    }
    // A toggle serves both of two opposites, and "don't keep it" does ask for the reverse of "keep".
    if evidence.naming.opposed && !is_toggle && !negates && evidence.naming.said < SYNONYM {
        return Some(Veto::Opposite);
    }
    let mut naming = terms()
        .filter(|&(at, word, _)| (word.weight == 1.0 || word.negated && word.weight > 0.2) && is_named(at))
        .peekable();
    let is_only_negated = naming.peek().is_some() && naming.all(|(_, word, _)| word.negated);
    if action.kind == ActionKind::Click
        && negates
        && is_only_negated
        && evidence.naming.verb_said.is_some_and(|said| said >= SYNONYM)
    {
        return Some(Veto::Forbidden);
    }
    let is_one_of_many = evidence.twins > 1 && evidence.around.record.is_some();
    let names_another = terms().any(|(at, word, term)| {
        let is_number = term.root.parse::<u32>().is_ok() && !wording.codes.iter().any(|code| code.contains(&at));
        let is_rival = evidence.rivals >> at & 1 == 1;
        // A bare number may be reworded ("30 days" for "Last month"), and so may a name that tells no twins apart.
        let must_match = (word.verbatim && (!is_number || is_one_of_many || evidence.naming.other_number))
            || (word.capitalised && is_rival);
        word.weight == 1.0 && must_match && lacks(at)
    });
    if names_another {
        return Some(Veto::OtherEntity);
    }
    if evidence.position.missed && evidence.position.series > 1 && evidence.twins > 1 {
        return Some(Veto::OtherPosition);
    }
    let goes_on = terms().any(|(at, word, term)| {
        let has_acted = wording.words[..at].iter().any(|earlier| earlier.weight == 1.0);
        let joins = term.word == "and"
            && wording.terms().get(at + 1).is_some_and(|next| next.is(Cue::Clicking) || next.is(Cue::Typing));
        let is_of_it =
            joins && wording.terms().get(at + 2).is_none_or(|next| next.is(Cue::Role) || next.is(Cue::Placing));
        let rest_is_new =
            (at + 1..wording.words.len()).any(|later| wording.words[later].weight == 1.0 && !is_named(later));
        !word.verbatim
            && has_acted
            && (term.is(Cue::Continuing) || joins)
            && !is_of_it
            && (rest_is_new || (0..at).any(|earlier| wording.words[earlier].weight == 1.0 && !is_named(earlier)))
    });
    goes_on.then_some(Veto::SeveralSteps)
}
