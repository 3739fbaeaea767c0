//! How well the words around a candidate say what is wanted. Judges weigh these facts; code only rules out.

use jev_language::datum::{Concepts, Description, Term, is_padding};
use jev_page::sources::{Bond, Content, Part};

use super::limits::Limits;
use super::traces::{Traces, concepts_in, share};
use super::{Candidate, Candidates, Role, Want};

/// How one way of naming the datum fits one candidate. Shares run from 0 to 1.
#[derive(Debug, Clone, Default)]
pub struct Saying {
    /// The share of its terms that anything about the candidate accounts for.
    pub cover: f32,
    /// How well its most telling term is said of the candidate itself, and not just near it.
    pub anchor: f32,
    /// How well the candidate is the sort of thing that is named.
    pub head: f32,
    /// The weight of its terms that nothing accounts for, and one bit for each.
    pub unsaid: f32,
    pub unsaid_terms: u64,
    /// It gives a proper name that does not stand with the candidate.
    pub misses_name: bool,
    /// It is the label, word for word.
    pub is_literal: bool,
}

#[derive(Debug, Clone, Default)]
pub struct Fit {
    pub index: usize,
    pub sayings: Vec<Saying>,
    /// The share of the label that the request accounts for.
    pub label_cover: f32,
    /// From 0 to 1: how surely the label is one. Words that only stand nearby may be a name or a title.
    pub firmness: f32,
    /// The weight of the label's terms that it does not, and one bit for each.
    pub unasked: f32,
    pub unasked_terms: u64,
    /// How fully the request spells out one text of the candidate's record, or its place.
    pub record_named: f32,
    /// For a list, the share of its nearest title that the request says.
    pub title_named: f32,
    /// The shares of the subject and of the qualifiers that stand with the candidate.
    pub subject_cover: f32,
    pub qualifier_cover: f32,
    /// The instruction gives a proper name that does not stand with the candidate.
    pub misses_subject: bool,
    /// It stands under a title such as "Billing" when shipping was asked for.
    pub is_under_rival: bool,
    /// The request implies a sort of value, such as a date, that this is not.
    pub looks_wrong: bool,
    /// It is written in the measure that was asked for, such as percent.
    pub has_measure: bool,
    /// Its value only repeats the request, as a label would.
    pub echoes: bool,
}

impl Fit {
    /// A rough order, for a shortlist.
    pub(super) fn promise(&self) -> f32 {
        let said = self.sayings.iter().map(|saying| saying.cover + saying.anchor + saying.head).fold(0.0, f32::max);
        said + self.label_cover + self.record_named + self.subject_cover
    }
}

pub(super) fn all(want: &Want, candidates: &Candidates) -> Vec<Fit> {
    let limits = Limits::new(want);
    let allowed =
        candidates.options.iter().enumerate().filter(|(_, option)| limits.suits(option) && !limits.is_rival(option));
    allowed.map(|(index, option)| fit(index, option, candidates, &limits)).collect()
}

fn fit(index: usize, option: &Candidate, candidates: &Candidates, limits: &Limits) -> Fit {
    let want = limits.want;
    // The instruction explains the rest of a label, not the whole of one.
    let is_about = option.label_terms.iter().any(|shown| want.terms().any(|term| term.likeness(shown) >= 0.7));
    let asked = |shown: &Term| {
        let subject = want.subject.iter().filter(|term| is_about || term.is_name || option.role == Role::List);
        let around = want.qualifiers.iter().chain(subject).map(|term| 0.9 * term.likeness(shown));
        // That a label is some kind of name or number does not make it the one that is asked for.
        let most =
            |term: &Term| if term.is_vague() && !shown.is_vague() && !term.concepts.has("person") { 0.4 } else { 1.0 };
        want.terms()
            .map(|term| term.likeness(shown).min(if term.word == shown.word { 1.0 } else { most(term) }))
            .chain(around)
            .fold(0.0, f32::max)
    };
    let label_cover = share(&option.label_terms, asked);
    let unasked = option.label_terms.iter().enumerate().filter(|(_, shown)| asked(shown) < 0.5);
    let is_known = |term: &Term| !term.concepts.specific().is_empty();
    let firmness = match option.bond {
        _ if option.label_terms.is_empty() => 0.0,
        _ if option.source.is_secondary => 0.3,
        Bond::Declared => 1.0,
        Bond::Near if option.label_terms.iter().all(is_padding) => 0.0,
        _ if option.label_terms.len() <= 3
            && option.label_terms.iter().all(|term| is_known(term) || term.is_vague()) =>
        {
            0.9
        }
        Bond::Wording if option.source.content == Content::Field => 0.9,
        Bond::Wording if option.source.part != Part::Whole && option.is_numeric => 0.8,
        _ => 0.3,
    };
    let traces = Traces::new(
        option,
        candidates,
        limits,
        label_cover.max(firmness),
        firmness * f32::from(unasked.clone().any(|(_, shown)| !shown.is_vague())),
    );
    let stands_with = |term: &Term| traces.said(term).max(traces.near(term));
    let titles = option.title_terms.iter().take(2).filter(|title| title.len() <= 3);
    let mut titled = titles.chain([&option.label_terms]).map(|title| concepts_in(title));
    let is_plain = |word: &str| want.all_terms().any(|term| !term.is_name && term.word == word);
    let is_bare_text = option.source.content == Content::Text && option.bond < Bond::Declared;
    let qualifier_cover = share(&want.qualifiers, stands_with);
    let record_named = if qualifier_cover > 0.6 || titled.clone().any(|title| limits.sides.meets(title)) {
        1.0
    } else {
        traces.record_named()
    };
    Fit {
        index,
        sayings: want.sayings.iter().map(|said| saying(said, &traces, label_cover * firmness, record_named)).collect(),
        label_cover,
        firmness,
        unasked: unasked.clone().map(|(_, shown)| shown.weight).sum(),
        unasked_terms: unasked.map(|(at, _)| 1 << at).sum(),
        record_named,
        title_named: option
            .title_terms
            .first()
            .filter(|_| option.role == Role::List)
            .map_or(0.0, |title| share(title, asked)),
        subject_cover: share(&want.subject, stands_with),
        qualifier_cover,
        misses_subject: option.role == Role::Value
            && want.subject.iter().any(|term| term.is_name && stands_with(term) == 0.0),
        is_under_rival: titled.any(|title| limits.sides.rivals().meets(title) && !limits.sides.meets(title)),
        looks_wrong: limits.looks_wrong(option, label_cover * firmness > 0.75),
        has_measure: limits.measure.meets(option.looks & Concepts::named("percent price")),
        echoes: !limits.names_control && is_bare_text && option.words.split(' ').all(is_plain),
    }
}

fn saying(saying: &Description, traces: &Traces, label_cover: f32, record_named: f32) -> Saying {
    let (mut fit, option) = (Saying::default(), traces.option);
    let is_telling = |term: &Term| !term.is_vague() && term.place.is_none();
    let any_telling = saying.terms.iter().any(is_telling);
    let head = saying.head.map(|at| &saying.terms[at]);
    let titled = traces.titled(saying);
    let (mut total, mut vague_anchor, mut name_anchor) = (0.01, 0.0f32, 0.0f32);
    for (at, term) in saying.terms.iter().enumerate().take(64) {
        let (said, looks, near) = (traces.said(term).max(titled), traces.looks(term), traces.near(term));
        let found = said.max(looks.cover).max(near);
        fit.cover += term.weight * found;
        total += term.weight;
        if term.is_name && Some(at) != saying.head {
            name_anchor = name_anchor.max(said);
        } else if is_telling(term) || (!any_telling && !is_padding(term)) {
            fit.anchor = fit.anchor.max(said.max(looks.anchor) * term.strength());
        } else if !is_padding(term) || (said > 0.9 && Some(at) != saying.head.filter(|_| any_telling)) {
            vague_anchor = vague_anchor.max(said.max(looks.anchor));
        }
        if Some(at) == saying.head {
            fit.head = said.max(looks.head).max(0.5 * near);
        }
        if said.max(near) < 0.5 && looks.anchor < 0.6 && (looks.cover < 0.5 || !term.is_vague()) && !is_padding(term) {
            fit.unsaid += term.weight;
            fit.unsaid_terms |= 1 << at;
        }
        fit.misses_name |= term.is_name && found == 0.0;
    }
    fit.cover /= total;
    // "Airport name" is the label "Name" on a page about an airport.
    if fit.unsaid == 0.0 {
        fit.anchor = fit.anchor.max(0.9 * vague_anchor);
    }
    // "Name" is no proof of a "company name" while nothing speaks of a company.
    if head.is_some_and(Term::is_vague)
        && saying
            .terms
            .iter()
            .take(64)
            .enumerate()
            .any(|(at, term)| fit.unsaid_terms >> at & 1 == 1 && !term.concepts.specific().is_empty())
    {
        fit.head = fit.head.min(fit.anchor + 0.1);
    }
    match head {
        _ if option.source.content == Content::Link => fit.head = fit.head.max(0.9),
        None => fit.head = fit.anchor,
        // "Code" in "IATA code" adds little to a label that says the rest.
        Some(head) if head.is_vague() && !head.concepts.has("message") => {
            fit.head = fit.head.max(0.8 * fit.anchor * label_cover)
        }
        Some(_) => {}
    }
    // A value that stands under the right name must still be the right sort of thing.
    fit.anchor = fit.anchor.max(name_anchor * (fit.head + 0.2).min(1.0));
    // In "the amount of order 17", everything that tells is said by the record.
    if head.is_some_and(|head| head.is_vague() && !is_padding(head))
        && fit.unsaid == 0.0
        && fit.head >= 0.75
        && record_named == 1.0
    {
        fit.anchor = fit.anchor.max(0.45 + 0.4 * label_cover);
    }
    fit.is_literal = !saying.terms.is_empty()
        && saying.terms.iter().map(|term| &term.word).eq(option.label_terms.iter().map(|term| &term.word));
    fit
}
