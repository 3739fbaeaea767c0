//! Accounts for every term of both texts. The entailment model alone passes one hard negative in five
//! ("Close ticket" for "The ticket is closed"), so it is asked only about what is left over here.

use jev_judge::meaning::{ClausePair, Link, Pairing};
use jev_language::statement::{Fact, Form, Role, Term};

/// How much is left for the model to decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    /// Both texts say the same things; only how they are put together is open.
    Phrasing,
    /// One gives details that the other lacks.
    Detail,
    /// A word outside the vocabulary must stand for another.
    Wording,
}

/// The gap, or why no answer of the model could close it.
type Finding = Result<Gap, String>;

pub fn gap(pairing: &Pairing) -> Finding {
    let clauses = pairing.clauses();
    let mut widest = other_clauses(pairing, &clauses)?;
    for pair in &clauses {
        for check in [polarity, qualifiers, tense, predicates, things, values] {
            widest = widest.max(check(pair)?);
        }
    }
    let mut terms = pairing.actual.terms.iter().chain(&pairing.expected.terms);
    let foreign = terms.any(|term| term.is_foreign() && !term.is_name());
    let unknown = clauses.iter().flat_map(|pair| pair.unmet().chain(pair.spare())).any(|term| term.senses.is_empty());
    if foreign && unknown {
        return Err("the entailment model reads only English".into());
    }
    if widest != Gap::Wording && clauses.iter().any(|pair| pair.links.is_empty()) || clauses.is_empty() {
        return Err("the texts have nothing in common".into());
    }
    Ok(widest)
}

fn unsaid(term: &Term) -> String {
    format!("the text does not say \"{}\"", if term.text.is_empty() { &term.lower } else { &term.text })
}

fn unexpected(term: &Term) -> String {
    format!("the text also says \"{}\"", if term.text.is_empty() { &term.lower } else { &term.text })
}

fn refuse<'a>(mut terms: impl Iterator<Item = &'a Term>, reason: fn(&Term) -> String) -> Result<(), String> {
    terms.next().map_or(Ok(()), |term| Err(reason(term)))
}

fn turns(term: &Term) -> bool {
    term.denies() || term.is_failure()
}

/// What the text goes on to say may take the claim back.
fn other_clauses(pairing: &Pairing, clauses: &[ClausePair]) -> Finding {
    let is_used = |term: &Term| clauses.iter().any(|pair| pair.actual.first().is_some_and(|t| t.clause == term.clause));
    let rest: Vec<_> = pairing.actual.terms.iter().filter(|term| !is_used(term)).collect();
    let expects_trouble = pairing.expected.terms.iter().any(|term| turns(term) || term.is("but"));
    let contrast = pairing.actual.terms.iter().filter(|term| term.is("but"));
    refuse(
        contrast.chain(rest.iter().copied().filter(|term| term.is_failure())).filter(|_| !expects_trouble),
        unexpected,
    )?;
    Ok(if rest.is_empty() { Gap::Phrasing } else { Gap::Detail })
}

/// "Not enabled" is "disabled". Two turns on one side are never taken to cancel out.
fn polarity(pair: &ClausePair) -> Finding {
    let count = |clause: &[Term]| {
        let linked_both_ways =
            |term: &Term| pair.link_of(term).is_some_and(|link| turns(link.actual) != turns(link.expected));
        clause.iter().filter(|term| turns(term) && !linked_both_ways(term)).count()
    };
    let (has, wants) = (count(pair.actual), count(pair.expected));
    let flips: Vec<_> = pair.links.iter().filter(|link| link.flipped).collect();
    let failed_instead = |link: &&Link| link.expected.form == Form::Done && pair.spare().any(Term::is_failure);
    let claims: Vec<_> =
        pair.links.iter().filter(|link| link.actual.form.is_predicate() && !link.actual.is_outcome()).collect();
    let misplaced = claims.len() > 1
        && claims.iter().any(|link| {
            link.flipped != (is_denied(pair.actual, link.actual) != is_denied(pair.expected, link.expected))
        });
    if has.abs_diff(wants) != flips.len() || flips.len() > 1 || flips.iter().any(failed_instead) || misplaced {
        return Err("one text denies what the other says".into());
    }
    Ok(Gap::Phrasing)
}

fn is_denied(clause: &[Term], predicate: &Term) -> bool {
    let before = clause.iter().take_while(|term| !std::ptr::eq(*term, predicate)).collect::<Vec<_>>();
    before.into_iter().rev().find(|term| turns(term) || term.form.is_predicate()).is_some_and(turns)
}

fn qualifiers(pair: &ClausePair) -> Finding {
    // "Renews on 5 May" is about the future without saying "will".
    let looks_ahead = |clause: &[Term]| {
        clause.iter().any(|term| term.form == Form::Present || (term.form == Form::Noun && is_event(term)))
            && !clause.iter().any(|term| term.form.is_settled() || term.form == Form::Ongoing)
    };
    let dated = |clause: &[Term]| clause.iter().any(|term| term.fact.is_some() || term.is_any(&["today", "tomorrow"]));
    let is_spoken_for = |term: &Term, other: &[Term]| {
        (term.is("will") && looks_ahead(other))
            || (term.is("must") && other.iter().any(|term| term.is_any(&["at least", "at most", "missing"])))
            || (term.is("estimated") && looks_ahead(other) && dated(other))
            || (term.is("ongoing") && other.iter().any(|term| term.form == Form::State && term.lower.ends_with("ing")))
    };
    let binds = |term: &Term| matches!(term.form, Form::Qualifier | Form::Strengthener);
    refuse(pair.unmet().filter(|term| binds(term) && !is_spoken_for(term, pair.actual)), unsaid)?;
    let denied = pair.actual.iter().any(turns);
    let mut gap = Gap::Phrasing;
    for term in pair.spare().filter(|term| binds(term)) {
        let only_when = term.is_any(&["today", "yesterday", "ago"]) && pair.actual.iter().any(|t| t.form == Form::Done);
        let only_stronger = term.form == Form::Strengthener && !denied && !term.is("only");
        let only_few = term.is("only") && neighbour(pair.actual, term, 1).is_some_and(|next| next.fact.is_some());
        if only_when || only_stronger {
            gap = Gap::Detail;
        } else if !(only_few || term.is("never") || (!term.is("estimated") && is_spoken_for(term, pair.expected))) {
            return Err(unexpected(term));
        }
    }
    Ok(gap)
}

fn is_event(term: &Term) -> bool {
    term.senses.iter().any(|sense| sense.is_event())
}

/// "Refund" does not say "refunded", "expired" does not say "expires", and "was down" does not say "is down".
fn tense(pair: &ClausePair) -> Finding {
    let denied = pair.actual.iter().any(turns);
    let has = |clause: &[Term], name| clause.iter().any(|term| term.is(name));
    let qualified = pair.expected.iter().any(|term| term.form == Form::Qualifier);
    let off = pair.links.iter().filter(|link| match (link.actual.form, link.expected.form) {
        (Form::State, Form::State) => {
            has(pair.actual, "was") && !has(pair.expected, "was") && !link.actual.is_outcome()
        }
        (_, Form::Done | Form::State) if link.expected.is_light() || link.actual.lower == link.expected.lower => {
            link.actual.form == Form::Base && !denied
        }
        (Form::Qualifier, Form::State) => false,
        (_, Form::Done | Form::State) => !pair.has_happened(link) && !denied,
        (Form::Done, Form::Present) => !link.expected.is_light(),
        (Form::Done, Form::Base) => !qualified && !denied && !link.flipped,
        _ => false,
    });
    refuse(off.map(|link| link.expected), |term| format!("the text does not say that \"{}\" holds now", term.text))?;
    Ok(Gap::Phrasing)
}

fn predicates(pair: &ClausePair) -> Finding {
    let happened = pair.links.iter().any(|link| {
        link.actual.senses.is_empty() && link.actual.form == Form::Done
            || is_event(link.actual) && pair.has_happened(link)
    });
    let failed = pair.actual.iter().any(Term::is_failure);
    // "Uploaded" says "the upload is complete", and "upload complete" says "uploaded".
    let unmet_outcome_is_said = |term: &Term| match term.is_failure() || pair.expected.iter().any(turns) {
        true => failed || pair.actual.iter().any(|term| term.is("can")),
        false => happened || !term.form.is_settled(),
    };
    let has_event = pair.links.iter().any(|link| is_event(link.actual));
    let counts = |term: &&Term| term.form.is_predicate() && !term.is_light();
    let unmet: Vec<_> =
        pair.unmet().filter(counts).filter(|term| !(term.is_outcome() && unmet_outcome_is_said(term))).collect();
    let spare: Vec<_> = pair.spare().filter(counts).filter(|term| !(term.is_outcome() && has_event)).collect();
    match (&unmet[..], &spare[..]) {
        ([], []) => Ok(Gap::Phrasing),
        ([], spare) => {
            refuse(spare.iter().copied().filter(|term| !only_describes(pair, term)), unexpected).map(|()| Gap::Detail)
        }
        ([wanted], [offered]) if offered.form.is_settled() || !wanted.form.is_settled() => reworded(offered, wanted),
        ([wanted, ..], _) => Err(unsaid(wanted)),
    }
}

/// Whether a spare predicate is an adjective on a noun, beside a claim that is met: "Saved card removed".
fn only_describes(pair: &ClausePair, term: &Term) -> bool {
    let before_noun = neighbour(pair.actual, term, 1).is_some_and(|next| next.form == Form::Noun);
    let claim_is_met = pair.links.iter().any(|link| link.actual.form.is_predicate());
    term.form.is_settled() && before_noun && (claim_is_met || !term.role.is_central()) && !pair.actual.iter().any(turns)
}

/// Two words that the vocabulary keeps apart are not the same, and the model confuses words that look alike.
fn reworded(offered: &Term, wanted: &Term) -> Finding {
    let shared = |a: &mut dyn Iterator<Item = char>, b: &mut dyn Iterator<Item = char>| {
        a.zip(b).take_while(|(a, b)| a == b).count()
    };
    let [a, b] = [offered, wanted].map(|term| term.lower.trim_end_matches("ed").trim_end_matches("ing"));
    let alike = shared(&mut a.chars(), &mut b.chars()).max(shared(&mut a.chars().rev(), &mut b.chars().rev())) >= 3;
    let both_known = !offered.senses.is_empty() && !wanted.senses.is_empty();
    let turned = [offered, wanted].iter().any(|term| term.senses.iter().any(|sense| sense.negated));
    if both_known || alike || wanted.is_name() || (turned && wanted.form == Form::Noun) {
        return Err(format!("\"{}\" is not known to mean \"{}\"", offered.text, wanted.text));
    }
    Ok(Gap::Wording)
}

fn things(pair: &ClausePair) -> Finding {
    let is_thing = |term: &&Term| term.form == Form::Noun;
    let spare: Vec<_> = pair.spare().filter(is_thing).collect();
    let mut replaced: Vec<&Term> = Vec::new();
    let mut gap = Gap::Phrasing;
    for wanted in pair.unmet().filter(is_thing) {
        let rival = spare.iter().find(|offered| stand_alike(pair, offered, wanted));
        replaced.extend(rival.copied());
        gap = gap.max(match rival {
            Some(offered) => reworded(offered, wanted)?,
            None if wanted.is_light() || is_assumed_subject(pair, wanted) => Gap::Phrasing,
            None if wanted.is_name() => return Err(unsaid(wanted)),
            None => Gap::Wording,
        });
    }
    let none_of_them = pair.actual.iter().any(|term| term.is("no") || term.fact.as_ref().is_some_and(Fact::is_zero));
    for &offered in spare.iter().filter(|&&term| !replaced.iter().any(|&other| std::ptr::eq(other, term))) {
        let joins_a_met_noun =
            |step| joined_noun(pair.actual, offered, step).is_some_and(|noun| pair.link_of(noun).is_some());
        // A "reset link" is no reset, and "no new messages" leaves old ones.
        let changes_the_thing = (joins_a_met_noun(-1) && !offered.is_light()) || (joins_a_met_noun(1) && none_of_them);
        let is_condition = governor(pair.actual, offered).is_some_and(|word| word.is("for"))
            && !pair.actual.iter().any(|term| term.form == Form::Done && !term.is_outcome() && !is_event(offered));
        if changes_the_thing
            || is_condition
            || (is_event(offered)
                && offered.role.is_central()
                && !offered.is_light()
                && !joins_a_met_noun(1)
                && !has_met_claim(pair))
        {
            return Err(unexpected(offered));
        }
        gap = gap.max(if offered.is_light() { Gap::Phrasing } else { Gap::Detail });
    }
    Ok(gap)
}

fn has_met_claim(pair: &ClausePair) -> bool {
    pair.links.iter().any(|link| link.actual.form.is_predicate())
}

/// Whether two unmatched nouns fill the same place, so that one would have to mean the other.
fn stand_alike(pair: &ClausePair, offered: &Term, wanted: &Term) -> bool {
    // A general word beside a met noun only completes it: the email field, the Business plan.
    let completes = |clause, term: &Term| {
        term.is_light()
            && [-1, 1]
                .iter()
                .any(|&step| joined_noun(clause, term, step).is_some_and(|noun| pair.link_of(noun).is_some()))
    };
    let is_reader = offered.lower == "you" && !wanted.is_name() || wanted.lower == "you" && !offered.is_name();
    let is_label = offered.is_light() && neighbour(pair.actual, offered, 1).is_some_and(|next| next.text == ":");
    let same_place = offered.role == wanted.role
        || offered.role.is_central() == wanted.role.is_central()
            && ![offered, wanted].iter().any(|term| term.role == Role::Agent && term.is_light());
    let both_complete = completes(pair.actual, offered) && completes(pair.expected, wanted);
    let one_completes = completes(pair.actual, offered) || completes(pair.expected, wanted);
    same_place && !is_reader && !is_label && (both_complete || !one_completes)
}

/// A bare "Delivered" is about whatever the locator points at: "The package has arrived".
fn is_assumed_subject(pair: &ClausePair, wanted: &Term) -> bool {
    let names_a_subject = pair
        .actual
        .iter()
        .any(|term| term.form == Form::Noun && term.role.is_central() && !term.is_light() && !is_event(term));
    let has_article = pair.expected.first().is_some_and(|first| first.is("the"));
    let leads = pair
        .expected
        .iter()
        .take_while(|term| term.is("the") || term.form == Form::Noun)
        .any(|term| std::ptr::eq(term, wanted));
    let alone = [-1, 1]
        .iter()
        .all(|&step| joined_noun(pair.expected, wanted, step).is_none_or(|noun| pair.link_of(noun).is_none()));
    !names_a_subject && leads && alone && (has_article || !wanted.is_name()) && !pair.links.is_empty()
}

/// A spare value may say that only a part is done ("90%", "9 of 10"), or be the other end of a range.
fn values(pair: &ClausePair) -> Finding {
    let claims_done = pair.expected.iter().any(|term| term.form.is_settled() && !term.is_light());
    let mut gap = Gap::Phrasing;
    for term in pair.spare().filter(|term| term.fact.as_ref().is_some_and(|fact| !fact.is_zero())) {
        let joined_by = |step: isize, name| {
            neighbour(pair.actual, term, step).is_some_and(|word| word.is(name))
                && neighbour(pair.actual, term, 2 * step).is_some_and(|other| other.fact.is_some())
        };
        let met = |step| neighbour(pair.actual, term, step).is_some_and(|other| pair.link_of(other).is_some());
        let is_range = [-1, 1].iter().any(|&step| joined_by(step, "to") && met(2 * step));
        let is_part = joined_by(1, "of") || term.fact.as_ref().is_some_and(Fact::is_share);
        if is_range || (is_part && claims_done) {
            return Err(unexpected(term));
        }
        gap = Gap::Detail;
    }
    Ok(gap)
}

fn neighbour<'a>(clause: &'a [Term], term: &Term, step: isize) -> Option<&'a Term> {
    clause.get(clause.iter().position(|other| std::ptr::eq(other, term))?.checked_add_signed(step)?)
}

fn joined_noun<'a>(clause: &'a [Term], term: &Term, step: isize) -> Option<&'a Term> {
    neighbour(clause, term, step).filter(|other| other.form == Form::Noun)
}

/// The preposition that a noun follows.
fn governor<'a>(clause: &'a [Term], term: &Term) -> Option<&'a Term> {
    let before = (1..).map_while(|back| neighbour(clause, term, -back));
    before.filter(|_| term.role == Role::Aside).find(|other| other.form == Form::Grammar && !other.is("the"))
}
