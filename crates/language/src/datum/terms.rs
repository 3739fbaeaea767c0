//! The words of a label or a description, each with its concepts and its importance.

use std::sync::LazyLock;

use super::concepts::{Concepts, LEXICON, key, singular};
use crate::lexicon::{self, Phrase};
use crate::ordinals::{Ordinal, ordinals};
use crate::words::identifier_words;

/// Words that fit any datum.
static PADDING: LazyLock<Concepts> = LazyLock::new(|| Concepts::named("thing record present flag"));
/// Their words are no synonyms of one another.
static UNLIKE: LazyLock<Concepts> = LazyLock::new(|| Concepts::named("thing present"));

const LONGEST_PHRASE: usize = 4;

const READING_WORDS: &str =
    "all every each both only still read get extract find return give tell fetch collect grab scrape";
/// These end the noun phrase that names the datum.
const LINKS: &str = "of for in on at from to with by under above below beside near next about per that which whose over \
    within inside into across between";
/// What follows these is what the datum is not.
const EXCLUSIONS: &str = "before excluding without including not except rather like eg";

fn listed(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|each| each == word)
}

/// One word that carries meaning.
#[derive(Clone, Debug)]
pub struct Term {
    /// Folded and singular.
    pub word: String,
    /// As the general lexicon reads it.
    general: Phrase,
    /// For a word of a known phrase, those of the phrase.
    pub concepts: Concepts,
    pub broader: Concepts,
    /// Near 1 for a word that tells data apart; less for "number" or "current", and for each word of a phrase.
    pub weight: f32,
    /// Written as a proper name, a number or a quotation: only the same word will do.
    pub is_name: bool,
    pub place: Option<Ordinal>,
    in_phrase: bool,
    /// Which run between prepositions it stands in.
    chunk: usize,
}

impl Term {
    pub fn is_vague(&self) -> bool {
        !self.is_name && !self.concepts.is_empty() && self.concepts.specific().is_empty()
    }

    /// How much it would prove to find this term alone: little for "applied", all for "tax".
    pub fn strength(&self) -> f32 {
        if self.concepts.is_empty() && self.weight < 0.6 { 0.85 } else { 1.0 }
    }

    /// From 0 to 1: how well `shown`, on a page, says what this term asks for.
    pub fn likeness(&self, shown: &Term) -> f32 {
        let shared = self.concepts & shown.concepts;
        let same_word = self.word == shown.word;
        if same_word && (self.is_name || !shared.is_empty() || !(self.in_phrase || shown.in_phrase)) {
            1.0
        } else if !shared.is_empty() && !shared.without(*UNLIKE).is_empty() {
            if self.is_name || (shared.specific().is_empty() && !(self.is_vague() && shown.is_vague())) {
                0.7
            } else {
                0.9
            }
        } else if self.concepts.rivals().meets(shown.concepts) {
            0.0
        } else if self.concepts.meets(shown.broader) {
            // That a subtotal is money does not make it a "charge".
            let is_only_amount =
                (self.concepts & shown.broader).without(Concepts::named("money number count")).is_empty();
            match (self.is_vague() || self.concepts.has("line-total"), is_only_amount) {
                (true, _) => 0.7,
                (false, true) => 0.4,
                (false, false) => 0.8,
            }
        } else if same_word {
            0.6
        } else if !self.in_phrase && !shown.in_phrase && self.general.relatedness(&shown.general) > 0.8 {
            0.85
        } else if self.broader.meets(shown.concepts) {
            if self.broader.meets(shown.concepts.specific()) { 0.6 } else { 0.35 }
        } else if self.is_short_for(shown) || shown.is_short_for(self) {
            0.7
        } else {
            0.0
        }
    }

    /// Whether `shown` says the reverse, as "Unlocked" does of "locked".
    pub fn opposes(&self, shown: &Term) -> bool {
        !self.is_vague()
            && !shown.is_vague()
            && !self.concepts.meets(shown.concepts)
            && self.general.opposes(&shown.general)
    }

    /// "stmt" for "statement", "cyl" for "cylinder".
    fn is_short_for(&self, long: &Term) -> bool {
        let (short, mut letters) = (self.word.as_str(), long.word.chars());
        let plain = self.concepts.is_empty() && short.bytes().all(|b| b.is_ascii_lowercase());
        if !plain || !(3..=6).contains(&short.len()) || long.word.len() < short.len() + 3 {
            return false;
        }
        let is_skeleton = !short.contains(['a', 'e', 'i', 'o', 'u']) && long.word.starts_with(&short[..1]);
        long.word.starts_with(short) || (is_skeleton && short.chars().all(|c| letters.any(|letter| letter == c)))
    }
}

/// The terms of something that a page shows.
pub fn terms(text: &str) -> Vec<Term> {
    read(identifier_words(text).into_iter().map(|word| (word, false)).collect(), false)
}

/// What a caller wrote to name a datum.
#[derive(Clone, Debug, Default)]
pub struct Description {
    pub terms: Vec<Term>,
    /// The term that says what sort of datum it is: "price" in "the unit price of the lamp".
    pub head: Option<usize>,
    /// `money` for "in dollars", `percent` for "in percent".
    pub measure: Concepts,
}

impl Description {
    pub fn of(text: &str) -> Self {
        let mut spelled = marked_words(text);
        let measure = take_measure(&mut spelled);
        let is_question = spelled.first().is_some_and(|(word, _)| listed("who when where", word));
        let mut described = Self::new(read(spelled, true), measure);
        // The verb of "where it stands" only completes the question.
        for term in described.terms.iter_mut().filter(|term| is_question && term.concepts.is_empty() && !term.is_name) {
            term.weight = term.weight.min(0.5);
        }
        Self { head: described.head.map(|head| if is_question { 0 } else { head }), ..described }
    }

    /// A property name such as `unitPrice`.
    pub fn of_identifier(name: &str) -> Self {
        Self::new(read(identifier_words(name).into_iter().map(|word| (word, false)).collect(), true), Concepts::NONE)
    }

    fn new(terms: Vec<Term>, measure: Concepts) -> Self {
        let says_what = |term: &Term| !term.is_name && term.place.is_none() && !is_padding(term);
        let chunk = terms.iter().find(|term| !is_padding(term)).map(|term| term.chunk);
        let nouns: Vec<usize> =
            (0..terms.len()).filter(|&at| Some(terms[at].chunk) == chunk && says_what(&terms[at])).collect();

        let noun = nouns.iter().rfind(|&&at| !is_participle(&terms[at].word)).or(nouns.last()).copied();
        // In "the GPA of Ann" the name that comes first is what is asked for.
        let head = noun.or_else(|| {
            terms.iter().rposition(|term| Some(term.chunk) == chunk && !is_padding(term) && term.place.is_none())
        });
        Self { terms, head, measure }
    }

    pub fn concepts(&self) -> Concepts {
        self.terms.iter().filter(|term| !term.is_name).map(|term| term.concepts).collect()
    }
}

/// "Current", "field": words that fit any datum.
pub fn is_padding(term: &Term) -> bool {
    term.is_vague() && term.concepts.without(*PADDING).is_empty()
}

fn is_participle(word: &str) -> bool {
    word.len() > 5 && (word.ends_with("ed") || word.ends_with("able"))
}

/// Each word, and whether it is written as a name.
fn marked_words(text: &str) -> Vec<(String, bool)> {
    let chunks: Vec<&str> = text.split_whitespace().collect();
    let (mut found, mut quoted, mut opens_sentence) = (Vec::new(), false, true);
    for (at, chunk) in chunks.iter().enumerate() {
        quoted |= chunk.starts_with(['"', '“', '\'', '‘', '「']);
        let bare = chunk.trim_start_matches(|c: char| !c.is_alphanumeric());
        let is_capital = |word: &str| word.starts_with(char::is_uppercase);
        let starts_name =
            chunk.ends_with("'s") || chunks.get(at + 1).is_some_and(|next| is_capital(next) && next.ends_with("'s"));
        // A capital that opens a sentence proves nothing.
        let measures = chunks
            .get(at + 1)
            .is_some_and(|next| crate::numbers::unit_named(next.trim_end_matches([',', '.'])).is_some());
        let is_name = quoted
            || (bare.contains(|c: char| c.is_ascii_digit()) && !measures)
            || (is_capital(bare) && (!opens_sentence || starts_name));
        let is_acronym = !quoted && bare.len() > 1 && !bare.contains(char::is_lowercase);
        for word in identifier_words(chunk) {
            // "VAT" and "ID" are common nouns.
            let is_common = is_acronym && LEXICON.phrases.contains_key(&word);
            let is_possessive = word == "s";
            found.push((word, is_name && !is_common && !is_possessive));
        }
        quoted &= !chunk.trim_end_matches([',', '.']).ends_with(['"', '”', '\'', '’', '」']);
        opens_sentence = chunk.ends_with(['.', ':', '?']);
    }
    found
}

/// Removes "in dollars" and "as shown", which say how a datum is given and not which it is.
fn take_measure(spelled: &mut Vec<(String, bool)>) -> Concepts {
    let mut measure = Concepts::NONE;
    while let Some(at) = (1..spelled.len()).find(|&at| {
        let word = spelled[at].0.as_str();
        let is_money = word == "pounds"
            || crate::numbers::currency_named(word).or(crate::numbers::currency_named(&word.to_uppercase())).is_some();
        let unit = crate::numbers::unit_named(word).filter(|_| word.len() > 1);
        let is_measure = spelled[at - 1].0 == "in" && (is_money || unit.is_some());
        if is_measure {
            measure |= Concepts::named(if unit == Some("%") {
                "percent"
            } else if is_money && word != "pounds" {
                "money"
            } else {
                ""
            });
        }
        is_measure || (spelled[at - 1].0 == "as" && listed("shown written displayed printed text", word))
    }) {
        spelled.drain(at - 1..=at);
    }
    measure
}

fn read(spelled: Vec<(String, bool)>, is_request: bool) -> Vec<Term> {
    let is_name: Vec<bool> = spelled.iter().map(|(_, is_name)| *is_name).collect();
    let all: Vec<String> = spelled.into_iter().map(|(word, _)| singular(word)).collect();
    let as_whole = LEXICON.phrases.get(&format!("={}", all.join(" "))).copied();
    let mut found: Vec<Term> = Vec::new();
    let (mut at, mut chunk, mut excluded) = (0, 0, false);
    while at < all.len() {
        let known = |length: usize| Some((length, *LEXICON.phrases.get(&all.get(at..at + length)?.join(" "))?));
        let (length, concepts) = (1..=LONGEST_PHRASE).rev().find_map(known).unwrap_or((1, Concepts::NONE));
        let concepts = concepts | as_whole.unwrap_or_default();
        let phrase = at..at + length;
        let is_filler = |&index: &usize| {
            let is_empty_word = lexicon::is_filler(&all[index]) && (concepts.is_empty() || length > 1);
            is_empty_word || listed(LINKS, &all[index]) || (is_request && listed(READING_WORDS, &all[index]))
        };
        let mut kept: Vec<usize> = phrase.clone().filter(|index| !is_filler(index)).collect();
        // "To" alone is a label, "by" names an author, and "Plan A" needs its letter.
        let stands_alone =
            (all.len() == 1 || length > 1 || ((!is_request || is_name[at]) && all[at] == "by")) && !concepts.is_empty();
        chunk += usize::from(length > 1 && listed(LINKS, &all[at]));
        if kept.is_empty() && (stands_alone || (is_name[at] && all[at].len() == 1)) {
            kept.push(at);
        }
        let excludes =
            is_request && !is_name[at] && phrase.clone().any(|index| listed(EXCLUSIONS, &all[index])) && at > 0;
        let is_dropped = (excluded && !is_name[at]) || (excludes && length == 1);
        if !is_dropped {
            let share = kept.len() as f32;
            found.extend(
                kept.iter().map(|&index| term(&all[index], concepts, share, length > 1, is_name[index], chunk)),
            );
        }
        let links = listed(LINKS, &all[phrase.end - 1]) || listed(LINKS, &all[at]) && length == 1;
        excluded = excludes || (excluded && !links);
        chunk += usize::from(links);
        at = phrase.end;
    }
    found
}

fn term(word: &str, concepts: Concepts, share: f32, in_phrase: bool, is_name: bool, chunk: usize) -> Term {
    let place = ordinals(&[word]).pop().map(|(_, place)| place).or((word == "top").then_some(Ordinal::FromStart(1)));
    let mut term = Term {
        word: word.to_owned(),
        general: Phrase::new(word),
        concepts,
        broader: concepts.broader(),
        weight: 0.0,
        is_name,
        place: place.filter(|_| !in_phrase && !is_name),
        in_phrase,
        chunk,
    };
    term.weight = match () {
        () if is_name => 1.0,
        () if is_padding(&term) => 0.1 / share,
        () if term.is_vague() => 0.35 / share,
        () if !concepts.is_empty() => 1.0 / share,
        () if word.starts_with(|c: char| c.is_ascii_digit()) => 0.3,
        () if is_participle(word) || word.ends_with("ing") || word.ends_with("ly") => 0.5,
        () => 0.8,
    };
    term
}

/// The concepts of a text that is one known phrase and no more.
pub fn concepts_of(text: &str) -> Concepts {
    LEXICON.phrases.get(&key(text)).copied().unwrap_or_default()
}
