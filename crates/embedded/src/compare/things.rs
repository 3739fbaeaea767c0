//! What each clause is about: its nouns and its values.

use jev_judge::meaning::{ClausePair, Link};
use jev_language::statement::{Fact, Form, Role, Term};

use super::coverage::{Account, Finding, Gap, neighbour, turns, unexpected, unsaid};
use super::extras::{is_harmless, restricts};

pub fn nouns(pair: &ClausePair, account: &mut Account) -> Finding {
    let is_noun = |term: &&Term| term.form == Form::Noun;
    let mut spare: Vec<_> = pair.spare().filter(is_noun).collect();
    let mut gap = Gap::Phrasing;
    for wanted in pair.unmet().filter(is_noun) {
        let rival = spare.iter().position(|offered| stand_alike(pair, offered, wanted)).map(|at| spare.remove(at));
        gap = gap.max(match rival {
            Some(offered) => account.swap(offered, wanted)?,
            None if is_assumed_subject(pair, wanted) => {
                account.subject.push(wanted.lower.clone());
                Gap::Phrasing
            }
            None if wanted.is_light() => Gap::Phrasing,
            None if wanted.is_name() => return Err(unsaid(wanted)),
            None => Gap::Wording,
        });
    }
    for offered in spare {
        gap = gap.max(spare_noun(pair, offered).ok_or_else(|| unexpected(offered))?);
    }
    Ok(gap)
}

/// None if the noun changes what the clause is about, or who it holds for.
fn spare_noun(pair: &ClausePair, noun: &Term) -> Option<Gap> {
    let joins_a_met_noun =
        |step| joined_noun(pair.actual, noun, step).is_some_and(|other| pair.link_of(other).is_some());
    // "No new messages" leaves old ones.
    let narrows_a_none = joins_a_met_noun(1)
        && pair.actual.iter().any(|term| term.is("no") || term.fact.as_ref().is_some_and(Fact::is_zero));
    // "Free for members" has a condition, and "sent for approval" is unfinished; "booked for Ann" is neither.
    let is_done = pair.actual.iter().any(|term| term.form == Form::Done && !term.is_outcome());
    let is_condition = governor(pair.actual, noun).is_some_and(|word| word.is("for")) && (!is_done || noun.is_event());
    // In "Cancellation of booking complete", it is not the booking that is complete.
    let claim_is_met = pair.links.iter().any(|link| link.actual.form.is_predicate() && !link.actual.is_outcome());
    let is_the_event = noun.is_event() && noun.role.is_central() && !joins_a_met_noun(1) && !claim_is_met;
    if narrows_a_none || is_condition || undercuts(pair, noun) {
        None
    } else if is_the_head(pair, noun) {
        is_harmless(pair, "head", noun).then_some(Gap::Phrasing)
    } else if restricts(pair, noun) {
        None
    } else if noun.is_light() {
        Some(Gap::Phrasing)
    } else if is_label(pair.actual, noun) && !noun.is_event() {
        Some(if noun.senses.is_empty() { Gap::Phrasing } else { Gap::Detail })
    } else {
        (!is_the_event && !limits_a_state(pair, noun)).then_some(Gap::Detail)
    }
}

/// A "reset link" is no reset, and "proof of payment" is no payment.
fn is_the_head(pair: &ClausePair, noun: &Term) -> bool {
    let mut compound = (1..).map_while(|back| joined_noun(pair.actual, noun, -back));
    let after = (2..).map_while(|step| neighbour(pair.actual, noun, step));
    let mut complement = after.take_while(|term| term.form == Form::Noun || term.is("the"));
    let is_the_topic = |term: &Term| pair.link_of(term).is_some_and(|link| leads(pair.expected, link.expected));
    let has_complement = neighbour(pair.actual, noun, 1).is_some_and(|word| word.is_any(&["of", "for"]));
    compound.any(|other| pair.link_of(other).is_some()) || (has_complement && complement.any(is_the_topic))
}

/// "Uploaded with errors", "sent to spam", "test payment", "$50 off".
fn undercuts(pair: &ClausePair, noun: &Term) -> bool {
    let expects_trouble = pair.expected.iter().any(turns);
    (noun.is_any(&["error", "warning", "spam", "test"]) && !expects_trouble && !pair.actual.iter().any(Term::denies))
        || (noun.is("discount") && pair.links.iter().any(|link| link.actual.fact.is_some()))
}

/// What has happened stays so wherever it happened, but a state may hold only "from Monday" or "with membership".
fn limits_a_state(pair: &ClausePair, noun: &Term) -> bool {
    let is_state = |link: &Link| link.actual.form == Form::State && !link.actual.is_outcome();
    pair.links.iter().any(is_state) && (noun.is_event() || !(noun.role.is_central() || noun.role == Role::Of))
}

/// "Page 2" numbers a page, and "2 pages" counts them.
fn numbers_instead_of_counting(pair: &ClausePair, link: &Link) -> bool {
    let numbers = |clause: &[Term], value: &Term, other_clause: &[Term], other_value: &Term| {
        let label = joined_noun(clause, value, -1).filter(|noun| !noun.lower.ends_with('s'));
        let links = label.and_then(|noun| pair.link_of(noun)).zip(joined_noun(other_clause, other_value, 1));
        links.is_some_and(|(link, counted)| std::ptr::eq(link.actual, counted) || std::ptr::eq(link.expected, counted))
    };
    link.actual.lower.bytes().all(|byte| byte.is_ascii_digit())
        && link.actual.fact.is_some()
        && (numbers(pair.actual, link.actual, pair.expected, link.expected)
            || numbers(pair.expected, link.expected, pair.actual, link.actual))
}

/// Whether two unmatched nouns fill the same place, so that one would have to mean the other.
fn stand_alike(pair: &ClausePair, offered: &Term, wanted: &Term) -> bool {
    // A general word beside a met noun only completes it: the email field, the Business plan.
    let completes = |clause, term: &Term| {
        let joins_a_met_noun =
            |&step: &isize| joined_noun(clause, term, step).is_some_and(|noun| pair.link_of(noun).is_some());
        term.is_light() && [-1, 1].iter().any(joins_a_met_noun)
    };
    let is_reader = |you: &Term, other: &Term| you.lower == "you" && !other.is_person();
    let is_aspect = is_aspect_label(pair, offered)
        && (offered.is_light() || offered.senses.is_empty())
        && leads(pair.expected, wanted);
    let is_bystander = |term: &Term| term.role == Role::Agent && term.is_light();
    let same_side =
        offered.role.is_central() == wanted.role.is_central() && !is_bystander(offered) && !is_bystander(wanted);
    (offered.role == wanted.role || same_side)
        && !(is_reader(offered, wanted) || is_reader(wanted, offered) || is_aspect)
        && completes(pair.actual, offered) == completes(pair.expected, wanted)
}

/// A bare "Delivered" is about whatever the locator points at: "The package has arrived".
fn is_assumed_subject(pair: &ClausePair, wanted: &Term) -> bool {
    let is_subject = |term: &Term| {
        term.form == Form::Noun && term.role.is_central() && !term.is_light() && !is_aspect_label(pair, term)
    };
    let has_article = pair.expected.first().is_some_and(|first| first.is("the"));
    let is_unmet = |term: &Term| pair.link_of(term).is_none();
    let whole_phrase = pair.expected.iter().filter(|term| leads(pair.expected, term)).all(is_unmet);
    leads(pair.expected, wanted)
        && whole_phrase
        && !(wanted.role == Role::Agent && wanted.is_person())
        && (has_article || !wanted.is_name())
        && !pair.spare().any(is_subject)
}

/// Whether a term is part of the noun phrase that opens its clause.
fn leads(clause: &[Term], term: &Term) -> bool {
    let mut phrase = clause.iter().take_while(|other| other.is("the") || other.form == Form::Noun);
    phrase.any(|other| std::ptr::eq(other, term))
}

/// In "Visibility: private" the label is no subject. In "Handling: $5" nothing else can be.
fn is_aspect_label(pair: &ClausePair, term: &Term) -> bool {
    let says_more =
        pair.links.iter().any(|link| link.actual.fact.as_ref().is_none_or(|fact| term.is_light() && !fact.is_money()));
    is_label(pair.actual, term) && says_more
}

fn is_label(clause: &[Term], term: &Term) -> bool {
    neighbour(clause, term, 1).is_some_and(|next| next.text == ":")
}

/// A spare value may say that only a part is done ("90%", "9 of 10"), be the other end of a range, or be a rival price.
pub fn values(pair: &ClausePair) -> Finding {
    if let Some(link) = pair.links.iter().find(|link| numbers_instead_of_counting(pair, link)) {
        return Err(format!("only one text counts with \"{}\"", link.actual.text));
    }
    let claims_done = pair.expected.iter().any(|term| term.form.is_settled() && !term.is_light());
    let mut gap = Gap::Phrasing;
    for (term, fact) in pair.spare().filter_map(|term| Some((term, term.fact.as_ref().filter(|fact| !fact.is_zero())?)))
    {
        let at = |step| neighbour(pair.actual, term, step);
        let is_met_rival = |other: &Term| {
            pair.link_of(other).is_some() && other.fact.as_ref().is_some_and(|its| its.is_like(fact) || !its.is_money())
        };
        let is_joint = |word: &Term| word.is_any(&["to", "and"]) || matches!(word.text.as_str(), "-" | "–" | "\n");
        let is_range =
            [-1, 1].iter().any(|&step| at(step).is_some_and(is_joint) && at(2 * step).is_some_and(is_met_rival));
        let is_rival = fact.is_money() && [-1, 1].iter().any(|&step| at(step).is_some_and(is_met_rival));
        let is_part = fact.is_share()
            || (at(1).is_some_and(|word| word.is("of")) && at(2).is_some_and(|whole| whole.fact.is_some()));
        // "Available on 5 May" is not available now.
        let is_later = matches!(fact, Fact::Date(_) | Fact::Time(_))
            && claims_done
            && !pair.actual.iter().any(|term| term.form == Form::Done);
        if is_range || is_rival || is_later || (is_part && claims_done) {
            return Err(unexpected(term));
        }
        let is_count = matches!(fact, Fact::Amount(_))
            && at(1).is_some_and(|next| next.form == Form::Noun)
            && term.role.is_central();
        gap = gap.max(if is_count { Gap::Phrasing } else { Gap::Detail });
    }
    Ok(gap)
}

fn joined_noun<'a>(clause: &'a [Term], term: &Term, step: isize) -> Option<&'a Term> {
    neighbour(clause, term, step).filter(|other| other.form == Form::Noun)
}

/// The preposition that a noun follows.
fn governor<'a>(clause: &'a [Term], term: &Term) -> Option<&'a Term> {
    let before = (1..).map_while(|back| neighbour(clause, term, -back));
    before.filter(|_| term.role == Role::Aside).find(|other| other.form == Form::Grammar && !other.is("the"))
}
