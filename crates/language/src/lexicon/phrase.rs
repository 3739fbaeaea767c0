//! A short text read against the lexicon, and how two such texts relate.

use super::tables::LEXICON;
use super::{Concept, Term, terms};

/// Words that can follow a verb at a distance: "turn the alerts off".
const PARTICLES: [&str; 7] = ["on", "off", "out", "up", "down", "back", "away"];
const REVERSING_PREFIXES: [&str; 4] = ["un", "de", "dis", "non"];

/// How well a term stands for another: the same root, a synonym, a pointer to it, or two pointers to one concept.
pub const SAME: f32 = 1.0;
pub const SYNONYM: f32 = 0.9;
pub const RELATED: f32 = 0.55;
pub const DISTANT: f32 = 0.2;

/// A concept named by some terms of a phrase.
#[derive(Clone, Debug, PartialEq)]
pub struct Mention {
    pub concept: Concept,
    /// Indices into the phrase's terms, in order.
    pub terms: Vec<usize>,
    /// Whether the terms stand for the concept, rather than only point to it.
    pub close: bool,
    /// Whether the terms are part of a longer mention, as "name" is in "last name".
    pub nested: bool,
}

/// Read a text once, then compare it with many.
#[derive(Clone, Debug, Default)]
pub struct Phrase {
    pub terms: Vec<Term>,
    pub mentions: Vec<Mention>,
}

impl Phrase {
    pub fn new(text: &str) -> Self {
        Self::of(terms(text))
    }

    pub fn of(terms: Vec<Term>) -> Self {
        let mut mentions = Vec::new();
        let mut note = |senses: &[(Concept, bool)], at: Vec<usize>| {
            let mention = |&(concept, close)| Mention { concept, terms: at.clone(), close, nested: false };
            mentions.extend(senses.iter().map(mention));
        };
        for start in 0..terms.len() {
            let mut key = String::new();
            for (end, term) in terms.iter().enumerate().skip(start) {
                key.push_str(&term.root);
                let Some(senses) = LEXICON.senses.get(&key) else { break };
                note(senses, (start..=end).collect());
                key.push(' ');
            }
        }
        for (at, particle) in terms.iter().enumerate().skip(2) {
            let ends_clause = terms.get(at + 1).is_none_or(|next| next.filler);
            if ends_clause && PARTICLES.contains(&particle.word.as_str()) {
                for (verb, term) in terms.iter().enumerate().take(at - 1).skip(at.saturating_sub(6)) {
                    if let Some(senses) = LEXICON.senses.get(&format!("{} {}", term.root, particle.root)) {
                        note(senses, vec![verb, at]);
                    }
                }
            }
        }
        // "To" names the recipient as a label of its own, but not as a word in a sentence.
        if terms.iter().any(|term| !term.filler) {
            mentions.iter_mut().for_each(|mention| mention.close &= mention.terms.iter().any(|&at| !terms[at].filler));
        }
        let mut longest = vec![0; terms.len()];
        for mention in mentions.iter().filter(|mention| mention.close) {
            mention.terms.iter().for_each(|&at| longest[at] = mention.terms.len().max(longest[at]));
        }
        for mention in &mut mentions {
            mention.nested = mention.terms.iter().all(|&at| longest[at] > mention.terms.len());
        }
        Self { terms, mentions }
    }

    /// The concepts that the phrase names outright.
    pub fn concepts(&self) -> impl Iterator<Item = Concept> + '_ {
        self.mentions.iter().filter(|mention| mention.close && !mention.nested).map(|mention| mention.concept)
    }

    /// Whether the phrase names the concept whose first term is `name`.
    pub fn names(&self, name: &str) -> bool {
        self.concepts().any(|concept| concept.name() == name)
    }

    /// For each term of this phrase, how well `other` says it: from 0 to [`SAME`].
    pub fn coverage_by(&self, other: &Phrase) -> Vec<f32> {
        let is_said = |term: &Term| other.terms.iter().any(|theirs| theirs.root == term.root);
        let mut coverage: Vec<f32> = self.terms.iter().map(|term| if is_said(term) { SAME } else { 0.0 }).collect();
        for ours in &self.mentions {
            for theirs in other.mentions.iter().filter(|theirs| theirs.concept == ours.concept) {
                let strength = match (ours.close, theirs.close) {
                    (true, true) => SYNONYM,
                    (false, false) => DISTANT,
                    _ => RELATED,
                };
                let strength = if ours.nested || theirs.nested { strength * RELATED } else { strength };
                ours.terms.iter().for_each(|&at| coverage[at] = coverage[at].max(strength));
            }
        }
        coverage
    }

    /// How much of this phrase `other` says, from 0 to 1. Fillers count only in a phrase that has nothing else.
    pub fn share_in(&self, other: &Phrase) -> f32 {
        let only_fillers = self.terms.iter().all(|term| term.filler);
        let counted = self.coverage_by(other).into_iter().zip(&self.terms).filter(|(_, t)| only_fillers || !t.filler);
        let (sum, count) = counted.fold((0.0, 0.0), |(sum, count), (covered, _)| (sum + covered, count + 1.0));
        sum / f32::max(count, 1.0)
    }

    /// From 0 to 1: 1 for the same words, about 0.9 for synonyms, about 0.5 for neighbours, 0 for opposites and siblings.
    pub fn relatedness(&self, other: &Phrase) -> f32 {
        if self.opposes(other) || self.is_sibling_of(other) {
            return 0.0;
        }
        (self.share_in(other) * other.share_in(self)).sqrt()
    }

    /// Whether one phrase says the reverse of the other: "sign out" and "Log in", "unpin" and "Pin".
    pub fn opposes(&self, other: &Phrase) -> bool {
        self.reverses(other) || other.reverses(self) || self.contrasts(other, Concept::opposes)
    }

    /// Whether the phrases name different things of one kind: "billing city" and "Shipping city".
    pub fn is_sibling_of(&self, other: &Phrase) -> bool {
        self.contrasts(other, Concept::is_sibling_of)
    }

    fn contrasts(&self, other: &Phrase, differ: fn(Concept, Concept) -> bool) -> bool {
        let only_in = |phrase: &Phrase, rest: &Phrase| -> Vec<Concept> {
            // Terms that the other phrase also says, in any of their senses, are no point of difference.
            let covered = phrase.coverage_by(rest);
            let differs = |m: &&Mention| m.close && !m.nested && m.terms.iter().any(|&at| covered[at] < SYNONYM);
            phrase.mentions.iter().filter(differs).map(|mention| mention.concept).collect()
        };
        self.concepts().any(|a| other.concepts().any(|b| differ(a, b))) && {
            let theirs = only_in(other, self);
            only_in(self, other).into_iter().any(|a| theirs.iter().any(|&b| differ(a, b)))
        }
    }

    fn reverses(&self, other: &Phrase) -> bool {
        let has = |phrase: &Phrase, root: &str| phrase.terms.iter().any(|term| term.root == root);
        self.terms.iter().any(|term| {
            let mut bases = REVERSING_PREFIXES.iter().filter_map(|prefix| term.word.strip_prefix(prefix));
            bases.any(|base| {
                let base = super::root(base);
                let is_negation = base.len() > 2 && !super::tables::UNPREFIXED.contains(term.root.as_str());
                is_negation && has(other, &base) && !has(self, &base) && !has(other, &term.root)
            })
        })
    }
}
