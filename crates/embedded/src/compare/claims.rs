//! What each clause claims: its predicates, whether they are denied, what they hang on, and when they hold.

use jev_judge::meaning::{ClausePair, Link};
use jev_language::statement::{Form, Term};

use super::coverage::{Account, Finding, Gap, bare, neighbour, turns, unexpected, unlike, unsaid};
use super::extras::is_harmless;

fn has(clause: &[Term], names: &[&str]) -> bool {
    clause.iter().any(|term| term.is_any(names))
}

pub fn qualifiers(pair: &ClausePair) -> Finding {
    let binds = |term: &&Term| matches!(term.form, Form::Qualifier | Form::Strengthener) && !term.is("never");
    let mut gap = Gap::Phrasing;
    for term in pair.unmet().filter(binds).filter(|term| !is_understood(pair, term, pair.actual)) {
        let is_expected_then = term.is("estimated") && looks_ahead(pair.actual);
        let is_mild = term.is_any(&[
            "last",
            "next",
            "temporarily",
            "within",
            "recently",
            "too",
            "back",
            "enough",
            "automatically",
        ]) || (term.is("pending")
            && pair.actual.iter().any(|term| term.lower == "yet" || term.is("ongoing")));
        gap = gap.max(if is_expected_then {
            Gap::Phrasing
        } else {
            is_mild.then_some(Gap::Leap).ok_or_else(|| unsaid(term))?
        });
    }
    for term in pair.spare().filter(binds).filter(|term| !is_understood(pair, term, pair.expected)) {
        let is_done = pair.actual.iter().any(|term| term.form == Form::Done);
        let only_when =
            (is_done && term.is_any(&["today", "yesterday", "ago"])) || (term.is("next") && looks_ahead(pair.expected));
        let only_stronger = term.form == Form::Strengthener && !term.is("only") && !pair.actual.iter().any(turns);
        let only_few = term.is("only") && neighbour(pair.actual, term, 1).is_some_and(|next| next.fact.is_some());
        if term.is_any(&["back", "too", "enough"]) {
            gap = Gap::Leap;
        } else if !(only_when || only_stronger || only_few) {
            return Err(unexpected(term));
        }
        gap = gap.max(if only_when { Gap::Detail } else { Gap::Phrasing });
    }
    Ok(gap)
}

/// Whether the `other` clause conveys a qualifier without using it.
fn is_understood(pair: &ClausePair, qualifier: &Term, other: &[Term]) -> bool {
    let is_met = |names: &[&str]| pair.links.iter().any(|link| link.expected.is_any(names));
    let is_running = |term: &Term| term.form == Form::State && term.lower.ends_with("ing");
    let is_expected = std::ptr::eq(other, pair.actual);
    // "Awaiting approval" and "needs approval" say the same.
    let is_awaited = has(other, &["must"])
        && !other.iter().any(Term::is_request)
        && pair.links.iter().any(|link| link.actual.is_event());
    let asks_for_repair = has(pair.actual, &["resolve"]) && is_met(&["error", "conflict"]) && !is_met(&["resolve"]);
    qualifier.senses.iter().any(|sense| is_met(&[sense.name()]))
        || (qualifier.is("will") && (looks_ahead(other) || is_met(&["soon"])))
        || (qualifier.is("ongoing") && (other.iter().any(is_running) || is_met(&["soon", "pending", "queued"])))
        || (qualifier.is("pending") && (is_met(&["queued"]) || is_awaited))
        || (qualifier.is("at most") && has(other, &["limit"]))
        || (qualifier.is("ongoing") && !is_expected && has(other, &["start", "pending"]))
        || (qualifier.is("must")
            && (has(other, &["at least", "at most", "missing"])
                || (is_expected && has(other, &["pending"]))
                || asks_for_repair))
}

/// "Renews on 5 May" is about the future without saying "will".
fn looks_ahead(clause: &[Term]) -> bool {
    clause.iter().any(|term| matches!(term.form, Form::Present | Form::Noun) && term.is_event())
        && !clause.iter().any(|term| term.form.is_settled() || term.form == Form::Ongoing)
}

/// "Refund" does not say "refunded", "expired" does not say "expires", and "was down" does not say "is down".
pub fn tense(pair: &ClausePair) -> Finding {
    let denied = pair.actual.iter().any(turns);
    let cannot = pair.actual.iter().any(Term::is_failure) || (denied && has(pair.actual, &["do", "can"]));
    let qualified = pair.expected.iter().any(|term| term.form == Form::Qualifier);
    let is_off = |link: &&Link| match (link.actual.form, link.expected.form) {
        (Form::State, Form::State) => {
            has(pair.actual, &["was"]) && !has(pair.expected, &["was"]) && !link.actual.is_outcome()
        }
        (Form::Base, Form::Done | Form::State) => !cannot,
        (_, Form::Done | Form::State) if link.expected.is_light() || link.actual.lower == link.expected.lower => false,
        (Form::Qualifier, Form::State) => false,
        (_, Form::Done | Form::State) => !pair.has_happened(link) && !denied,
        (Form::Done, Form::Present) => !link.expected.is_light(),
        (Form::Done, Form::Base) => !qualified && !denied && !link.flipped,
        _ => false,
    };
    match pair.links.iter().find(is_off) {
        Some(link) => Err(format!("the text does not say that \"{}\" holds now", link.expected.text)),
        None => Ok(Gap::Phrasing),
    }
}

pub fn predicates(pair: &ClausePair, account: &mut Account) -> Finding {
    let unmet: Vec<_> = pair.unmet().filter(|term| term.form.is_predicate() && !is_implied(pair, term)).collect();
    let spare: Vec<_> = pair.spare().filter(|term| term.form.is_predicate() && !is_idle(pair, term)).collect();
    let denies_the_same = polarity(pair);
    // "Not approved" may well be "rejected", but "submitted" is never "approved".
    for wanted in unmet.iter().filter(|_| denies_the_same) {
        let mut events = pair.spare().filter(|term| term.form.is_predicate() || term.is_event());
        if let Some(rival) = events.find(|offered| offered.is_rival_of(wanted)) {
            return Err(unlike(rival, wanted));
        }
    }
    let is_unsettled =
        |wanted: &&&Term| wanted.form.is_settled() && !pair.actual.iter().any(|term| reports(pair, term));
    if let Some(wanted) = unmet.iter().find(is_unsettled) {
        return Err(unsaid(wanted));
    }
    if !denies_the_same {
        // The model is sound on negation, which a word may carry in itself: "no longer open" and "filled".
        let is_reworded = pair.unmet().any(|term| !turns(term) || term.is_failure()) && pair.spare().next().is_some();
        let is_open = is_reworded && pair.links.iter().all(|link| !link.flipped);
        if let ([wanted], [offered]) = (&unmet[..], &spare[..]) {
            let [has, wants] = [pair.actual, pair.expected].map(|clause| clause.iter().any(turns));
            account.swaps.push((bare(offered, has), bare(wanted, wants)));
        }
        return if is_open { Ok(Gap::Leap) } else { Err("one text denies what the other says".into()) };
    }
    let spoils = |term: &&&Term| only_describes(pair, term) && !is_harmless(pair, "adjective", term);
    if let Some(adjective) = spare.iter().find(spoils).filter(|_| unmet.is_empty() || spare.len() > unmet.len()) {
        return Err(unexpected(adjective));
    }
    match (&unmet[..], &spare[..]) {
        ([], []) => Ok(Gap::Phrasing),
        ([], spare) if spare.iter().all(|term| only_describes(pair, term)) => Ok(Gap::Detail),
        // In "10 seats used", the count belongs to the verb.
        ([], spare) if pair.links.iter().any(|link| link.actual.fact.is_some()) => Err(unexpected(spare[0])),
        ([], spare) => match spare.iter().find(|term| !term.form.is_settled() && !term.is_light()) {
            Some(unsettled) if pair.expected.iter().any(|term| term.form.is_settled()) => Err(unexpected(unsettled)),
            _ => Ok(Gap::Leap),
        },
        ([wanted], [offered]) => account.swap(offered, wanted),
        ([_], []) if pair.spare().any(|term| term.senses.is_empty() && reports(pair, term)) => Ok(Gap::Wording),
        _ => Ok(Gap::Leap),
    }
}

/// Whether a term can say that something is so. An unknown word that ends a clause is read as a noun, but may be the
/// state of the noun before it: "Account overdrawn".
fn reports(pair: &ClausePair, term: &Term) -> bool {
    let at = |step| neighbour(pair.actual, term, step).map(|other| other.form);
    let may_be_a_state =
        term.senses.is_empty() && at(-1) == Some(Form::Noun) && at(1).is_none_or(|next| next == Form::Break);
    term.form.is_settled()
        || turns(term)
        || term.is_any(&["be", "was", "have", "error", "ongoing"])
        || (term.form == Form::Noun && may_be_a_state)
}

/// "Uploaded" says that the upload is complete.
fn is_implied(pair: &ClausePair, wanted: &Term) -> bool {
    let happened = |link: &Link| (link.actual.is_event() || link.actual.senses.is_empty()) && pair.has_happened(link);
    let was_not_done =
        |link: &Link| link.actual.form == Form::Done && !link.flipped && link.expected.form == Form::Base;
    let failed = pair.actual.iter().any(Term::is_failure) || has(pair.actual, &["can"]);
    let denies_outright = pair.links.iter().any(was_not_done) && !pair.actual.iter().any(|term| term.lower == "yet");
    match wanted.is_outcome() {
        true if pair.expected.iter().any(turns) => failed || denies_outright,
        true => pair.links.iter().any(happened) || !wanted.form.is_settled(),
        false => wanted.is_light(),
    }
}

/// "Upload complete" says no more than "uploaded".
fn is_idle(pair: &ClausePair, offered: &Term) -> bool {
    let is_met = |test: &dyn Fn(&Term) -> bool| pair.links.iter().any(|link| test(link.actual));
    offered.senses.iter().all(|sense| sense.is_light()) && offered.is_light()
        || (offered.is_outcome() && is_met(&Term::is_event))
        || (offered.is("resolve") && offered.form == Form::Base && is_met(&|term| term.is_any(&["error", "conflict"])))
}

/// Whether a spare predicate is an adjective on a noun, beside a claim that is met: "Saved card removed".
fn only_describes(pair: &ClausePair, term: &Term) -> bool {
    let before_noun = neighbour(pair.actual, term, 1).is_some_and(|next| next.form == Form::Noun);
    let claim_is_met = pair.links.iter().any(|link| link.actual.form.is_predicate() || link.actual.fact.is_some());
    let is_adjective = term.form == Form::State || pair.links.iter().any(|link| link.actual.form.is_predicate());
    term.form.is_settled()
        && before_noun
        && ((claim_is_met && is_adjective) || !term.role.is_central())
        && !pair.actual.iter().any(turns)
}

/// Whether both clauses deny the same things. "Not enabled" is "disabled", but two turns on one side never cancel out.
fn polarity(pair: &ClausePair) -> bool {
    let count = |clause: &[Term]| {
        let is_a_flip =
            |term: &Term| pair.link_of(term).is_some_and(|link| link.actual.is_failure() != link.expected.is_failure());
        clause.iter().filter(|term| turns(term) && !is_a_flip(term)).count()
    };
    let flips: Vec<_> = pair.links.iter().filter(|link| link.flipped).collect();
    // "Failed to sign in" is not "signed out".
    let failed_instead =
        flips.iter().any(|link| link.expected.form == Form::Done && pair.spare().any(Term::is_failure));
    let claims: Vec<_> =
        pair.links.iter().filter(|link| link.actual.form.is_predicate() && !link.actual.is_outcome()).collect();
    let is_misplaced =
        |link: &&Link| link.flipped != (is_denied(pair.actual, link.actual) != is_denied(pair.expected, link.expected));
    count(pair.actual).abs_diff(count(pair.expected)) == flips.len()
        && flips.len() <= 1
        && !failed_instead
        && (claims.len() <= 1 || !claims.iter().any(is_misplaced))
}

fn is_denied(clause: &[Term], predicate: &Term) -> bool {
    let mut before = (1..).map_while(|back| neighbour(clause, predicate, -back));
    before.find(|term| turns(term) || term.form.is_predicate()).is_some_and(turns)
}
