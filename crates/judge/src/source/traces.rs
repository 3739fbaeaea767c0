//! Where a term of the request shows in one candidate: in its label or markup, around it, or in its looks.

use std::sync::LazyLock;

use jev_language::datum::{Concepts, Description, Term, is_padding};
use jev_language::lexicon::is_filler;
use jev_page::sources::{Bond, Content, Part};

use super::limits::Limits;
use super::{Candidate, Candidates, Role};

/// What nearly any text or number looks like.
static COMMON: LazyLock<Concepts> =
    LazyLock::new(|| Concepts::named("name heading text number count money id year message description proper-name"));
/// What a bare sum of money or a bare date is, while no label says otherwise.
static PRESUMED: LazyLock<Concepts> = LazyLock::new(|| Concepts::named("price published created"));
static NAMES: LazyLock<Concepts> = LazyLock::new(|| Concepts::named("name heading full-name"));
static PERSON: LazyLock<Concepts> = LazyLock::new(|| Concepts::named("person"));
static MESSAGE: LazyLock<Concepts> = LazyLock::new(|| Concepts::named("message"));
/// What a record has, and is never called by.
static TRAITS: LazyLock<Concepts> =
    LazyLock::new(|| Concepts::named("status number date id link contact location message"));

fn best(term: &Term, shown: &[Term]) -> f32 {
    shown.iter().map(|shown| term.likeness(shown)).fold(0.0, f32::max)
}

fn has_word(words: &str, term: &Term) -> bool {
    words.contains(&term.word) && words.split(' ').any(|word| word == term.word)
}

pub(super) fn concepts_in(terms: &[Term]) -> Concepts {
    terms.iter().map(|term| term.concepts).collect()
}

/// The mean of `score` over terms, by their weights.
pub(super) fn share(terms: &[Term], score: impl Fn(&Term) -> f32) -> f32 {
    let weight: f32 = terms.iter().map(|term| term.weight).sum();
    terms.iter().map(|term| term.weight * score(term)).sum::<f32>() / weight.max(0.01)
}

/// What the looks of a value do for one term.
#[derive(Default)]
pub(super) struct Looks {
    pub cover: f32,
    pub anchor: f32,
    pub head: f32,
}

pub(super) struct Traces<'a> {
    pub option: &'a Candidate,
    candidates: &'a Candidates,
    limits: &'a Limits<'a>,
    label_weight: f32,
    outer_weight: f32,
    hint_weight: f32,
    is_called_otherwise: bool,
}

impl<'a> Traces<'a> {
    /// `objection` is how firmly the label says something that was not asked for.
    pub fn new(
        option: &'a Candidate,
        candidates: &'a Candidates,
        limits: &'a Limits<'a>,
        label_cover: f32,
        objection: f32,
    ) -> Self {
        let (label_weight, hint_weight) = match option.bond {
            Bond::Declared => (1.0, 0.6),
            Bond::Wording => (0.97, 0.75),
            // A neighbour that says much else is a title that happens to hold the word.
            Bond::Near | Bond::None => (0.35 + 0.6 * label_cover, 0.85),
        };
        let is_cell = option.source.part == Part::Whole
            && option.source.content != Content::Link
            && option.source.holder().is_some();
        // In a matrix the column may be what is named, and the row what is asked for.
        let is_named = |shown: &Term| limits.want.all_terms().any(|term| term.is_name && term.word == shown.word);
        let outer_weight = match () {
            () if !is_cell || option.role != Role::Value => 0.75,
            () if option.bond == Bond::Declared && option.label_terms.iter().all(is_named) => 0.95,
            () => 0.0,
        };
        let label_weight = label_weight * if option.source.is_secondary { 0.8 } else { 1.0 };
        Traces {
            option,
            candidates,
            limits,
            label_weight,
            outer_weight,
            hint_weight,
            is_called_otherwise: objection > 0.5,
        }
    }

    /// How well a term is said of the candidate itself.
    pub fn said(&self, term: &Term) -> f32 {
        let (option, limits) = (self.option, self.limits);
        let is_message = limits.wants_message && option.looks.meets(*MESSAGE);
        let own_weight = if limits.names_control { 1.0 } else { 0.7 * f32::from(is_message) };
        let is_role = limits.names_control
            && self.candidates.page.closest(option.source.owner, |node| node.role == term.word).is_some();
        let mut hints = option.hint_terms.iter().flat_map(|hints| hints.iter());
        let is_marked_so =
            is_message && term.concepts.meets(*MESSAGE) && hints.any(|hint| hint.broader.meets(*MESSAGE));
        let scores = [
            self.label_weight * best(term, &option.label_terms),
            self.outer_weight * best(term, &option.outer_terms),
            self.hint_weight * best(term, &option.hint_terms[0]),
            self.hint_weight * if is_message { 0.95 } else { 0.6 } * best(term, &option.hint_terms[1]),
            own_weight * f32::from(has_word(&option.words, term)),
            0.9 * f32::from(is_role || is_marked_so),
        ];
        scores.into_iter().fold(0.0, f32::max)
    }

    /// How well a term is said around the candidate.
    pub fn near(&self, term: &Term) -> f32 {
        let option = self.option;
        if term.place.is_some() {
            return if self.is_at(term) { 1.0 } else { 0.6 * f32::from(!option.repeats) };
        }
        let in_row = option.row_words.iter().any(|words| has_word(words, term));
        let titles =
            option.title_terms.iter().enumerate().map(|(at, title)| (0.95 - 0.08 * at as f32) * best(term, title));
        let others = [
            f32::from(in_row)
                * if option.repeats || term.is_name { 1.0 } else { 0.6 }
                * if option.role == Role::List { 0.75 } else { 1.0 },
            0.9 * best(term, &option.outer_terms),
            0.7 * best(term, &option.label_terms),
            0.7 * best(term, &option.hint_terms[1]),
            0.65 * best(term, &self.candidates.topics),
            // What the instruction calls the records is true of each column.
            0.6 * f32::from(
                option.role == Role::Column && option.prominence > 0.0 && best(term, &self.limits.want.topic) >= 0.9,
            ),
            0.6 * f32::from(has_word(&option.words, term)),
        ];
        let found = titles.chain(others).fold(0.0, f32::max);
        // A page about one thing need not name it beside each value.
        let is_on_page = || !option.repeats && self.candidates.vocabulary.get(&term.word) == Some(&false);
        if term.is_name && found < 0.55 { 0.3 * f32::from(is_on_page()) } else { found }
    }

    fn is_at(&self, term: &Term) -> bool {
        let (place, count) = self.option.setting.place;
        let is_layout = self.limits.wants_message && matches!(term.word.as_str(), "top" | "bottom");
        count > 1 && !is_layout && term.place.is_some_and(|ordinal| ordinal.index(count) == Some(place))
    }

    pub fn looks(&self, term: &Term) -> Looks {
        let (option, looks) = (self.option, self.option.looks);
        let shared = term.concepts & looks;
        let telling = looks.without(*COMMON | *PRESUMED);
        let (cover, anchor, head) = match () {
            () if term.is_name => return Looks::default(),
            () if is_padding(term) || (option.source.content == Content::Link && term.word == "address") => {
                (0.7, 0.0, 0.7)
            }
            () if shared.meets(telling) => (0.9, 0.85, 0.9),
            () if shared.meets(*PRESUMED) && self.is_called_otherwise => (0.4, 0.2, 0.7),
            () if shared.meets(*PRESUMED) => (0.8, 0.75, 0.85),
            // A sum of money for "amount", a serial code for "number".
            () if term.is_vague()
                && (term.concepts.has("money") && looks.has("price")
                    || term.concepts.has("id") && looks.has("code")) =>
            {
                (0.85, if self.is_called_otherwise { 0.25 } else { 0.7 }, 0.85)
            }
            // The one person in a record is whoever is asked for.
            () if term.concepts.or_broader().meets(*PERSON)
                && looks.has("person proper-name")
                && !self.is_called_otherwise
                && (term.concepts.has("person full-name")
                    || option.role == Role::Column && (looks.meets(*PERSON) || option.prominence == 0.0)) =>
            {
                if looks.meets(*PERSON) { (0.8, 0.7, 0.85) } else { (0.7, 0.55, 0.8) }
            }
            () if !shared.is_empty() => (0.75, 0.25, 0.8),
            () if term.concepts.specific().meets(telling.broader()) => (0.8, 0.7, 0.8),
            () if term.broader.meets(telling) => (0.45, 0.4, 0.75),
            () if term.broader.meets(looks) => (0.15, 0.0, 0.45),
            () => return Looks::default(),
        };
        Looks { cover, anchor, head }
    }

    /// A record or a page is called by its title: "product name" in a list of products. How far that is meant here.
    pub fn titled(&self, saying: &Description) -> f32 {
        let option = self.option;
        let titles = || {
            option
                .title_terms
                .first()
                .filter(|_| option.role == Role::Column)
                .into_iter()
                .flat_map(|title| title.iter())
        };
        let is_subject = |term: &Term| {
            let is_thing =
                !term.is_vague() && !term.concepts.or_broader().meets(*TRAITS) || term.concepts.has("plan ticket task");
            is_thing && self.limits.want.topic.iter().chain(titles()).any(|other| term.likeness(other) >= 0.9)
        };
        let fits = |term: &Term| {
            term.concepts.meets(*NAMES) || term.word == "name" && term.concepts.has("product") || is_subject(term)
        };
        let is_column = option.role == Role::Column;
        let says_name = saying.terms.iter().any(|term| term.concepts.meets(*NAMES) || term.word == "name");
        if option.prominence == 0.0 || !(says_name || (is_column && saying.terms.iter().any(is_subject))) {
            return 0.0;
        }
        let credit = |term: &Term| match () {
            () if term.concepts.has("full-name")
                && !term.concepts.has("name")
                && !option.looks.has("person proper-name") =>
            {
                0.0
            }
            () if fits(term) || is_padding(term) || term.concepts.has("text") => 1.0,
            // Of a "service name", nothing says that the records are not services.
            () if is_column
                && option.bond == Bond::None
                && !term.is_name
                && (term.concepts.is_empty()
                    || term.concepts.has("product plan task project post file vehicle ticket")
                        && !term.concepts.has("job")) =>
            {
                0.8
            }
            () => 0.0,
        };
        option.prominence * saying.terms.iter().map(credit).fold(1.0, f32::min)
    }

    /// How fully the request spells out one text of the candidate's record, or gives its place.
    pub fn record_named(&self) -> f32 {
        let terms = || self.limits.want.all_terms();
        if terms().any(|term| self.is_at(term)) {
            return 1.0;
        }
        let is_asked = |word: &str| terms().any(|term| term.word == word);
        let named = |words: &String| {
            let telling = || words.split(' ').filter(|word| !word.is_empty() && !is_filler(word));
            let tells = terms().any(|term| !term.is_vague() && has_word(words, term));
            let asked = telling().filter(|word| is_asked(word)).count() as f32 / telling().count().max(1) as f32;
            if tells { asked } else { 0.95 * asked.floor() }
        };
        self.option.row_words.iter().map(named).fold(0.0, f32::max)
    }
}
