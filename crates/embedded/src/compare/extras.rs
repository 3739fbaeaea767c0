//! Extra words that can change a claim: the head of a compound, an adjective, a phrase, a verb's particle.
//! A text may have them only where `harmless.txt` says so.

use std::sync::LazyLock;

use jev_judge::meaning::ClausePair;
use jev_language::statement::{Form, Role, Term};

use super::coverage::{Finding, Gap, neighbour, unexpected, unlike, unsaid};

struct Allowance {
    places: Vec<&'static str>,
    words: Vec<&'static str>,
    only_with: Vec<&'static str>,
}

static HARMLESS: LazyLock<Vec<Allowance>> = LazyLock::new(|| {
    let lines = include_str!("harmless.txt").lines().filter(|line| !line.starts_with('#'));
    let list = |words: &'static str| words.split_terminator(", ").collect();
    let read = |(places, rest): (&'static str, &'static str)| {
        let (words, only_with) = rest.split_once("; ").unwrap_or((rest, ""));
        Allowance { places: list(places), words: list(words), only_with: list(only_with) }
    };
    lines.filter_map(|line| line.split_once(": ")).map(read).collect()
});

pub fn is_harmless(pair: &ClausePair, place: &str, term: &Term) -> bool {
    let is_listed = |term: &Term, words: &[&str]| {
        words.iter().any(|&word| match word {
            "NAME" => term.is_name(),
            "VALUE" => term.fact.is_some(),
            _ => term.lower == word || term.is(word),
        })
    };
    let is_shared = |words: &[&str]| pair.links.iter().any(|link| is_listed(link.actual, words));
    let mut lines = HARMLESS.iter().filter(|line| line.places.contains(&place) && is_listed(term, &line.words));
    !term.senses.iter().any(|sense| sense.negated && sense.form.is_predicate())
        && lines.any(|line| line.only_with.is_empty() || is_shared(&line.only_with))
}

/// Whether a spare noun stands where it may restrict or spoil the claim: "enabled for admins", "sent to archive".
pub fn restricts(pair: &ClausePair, noun: &Term) -> bool {
    let mut before = (1..).map_while(|back| neighbour(pair.actual, noun, -back));
    let place = match noun.role {
        Role::To => "to",
        Role::From => "from",
        Role::Aside if before.find(|word| word.is_any(&["in", "for"])).is_some_and(|word| word.is("for")) => "for",
        Role::Aside => "in",
        _ if trails_the_claim(pair, noun) => "after",
        _ if narrows_a_noun(pair, noun) => "modifier",
        _ => return false,
    };
    !is_harmless(pair, place, noun)
}

/// "Order delivered elsewhere": the claim is whole before the word.
fn trails_the_claim(pair: &ClausePair, noun: &Term) -> bool {
    let met = |step| neighbour(pair.actual, noun, step).filter(|term| pair.link_of(term).is_some());
    let mut before = (2..).map_while(|back| neighbour(pair.actual, noun, -back));
    met(-1).is_some_and(|verb| verb.form.is_settled())
        && before.any(|term| term.form == Form::Noun && pair.link_of(term).is_some())
}

/// A "draft invoice" may not be the invoice.
fn narrows_a_noun(pair: &ClausePair, noun: &Term) -> bool {
    let after = (1..).map_while(|step| neighbour(pair.actual, noun, step));
    after.take_while(|term| term.form == Form::Noun).any(|term| pair.link_of(term).is_some())
}

/// "Sent back" is not "sent", whichever text has the particle, and whether or not the vocabulary knows the two as one verb.
pub fn particles(pair: &ClausePair) -> Finding {
    let extends = |long: &Term, short: &Term| {
        long.form.is_predicate() && long.lower.split_once(' ').is_some_and(|(verb, _)| verb == short.lower)
    };
    for wanted in pair.unmet() {
        if let Some(offered) = pair.spare().find(|offered| extends(offered, wanted) || extends(wanted, offered)) {
            return Err(unlike(offered, wanted));
        }
    }
    if let Some(particle) = loose_particle(pair, pair.actual, pair.expected) {
        return Err(unexpected(particle));
    }
    loose_particle(pair, pair.expected, pair.actual).map_or(Ok(Gap::Phrasing), |particle| Err(unsaid(particle)))
}

/// A particle that follows a shared verb in one clause only. One that can be a preposition must end its phrase.
fn loose_particle<'a>(pair: &ClausePair, clause: &'a [Term], other: &[Term]) -> Option<&'a Term> {
    let is_particle = |term: &&Term| match term.lower.as_str() {
        "back" | "off" | "out" | "up" | "down" | "away" | "aside" | "apart" => true,
        "in" | "on" | "over" | "through" | "around" => {
            neighbour(clause, term, 1).is_none_or(|next| next.form == Form::Break || next.is("to"))
        }
        _ => false,
    };
    let after_verb = clause.iter().skip_while(|term| {
        !(term.is_event() || term.form == Form::Done) || !term.form.is_predicate() || pair.link_of(term).is_none()
    });
    after_verb
        .skip(1)
        .filter(is_particle)
        .find(|term| pair.link_of(term).is_none() && other.iter().all(|its| its.lower != term.lower))
}
