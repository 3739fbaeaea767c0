//! Some of an instruction's words, weighted, and how much of them a text says.

use jev_language::lexicon::{Phrase, RELATED, Term};
use jev_language::words::words;

use crate::brief::Brief;

/// What a term counts for when another only starts alike, as "directed" and "Director" do.
const KINDRED: f32 = 0.7;

/// A page's text as a phrase; `v2` is read as "version 2".
pub fn read(text: &str) -> Phrase {
    let spelled = |word: String| match word.strip_prefix('v').filter(|number| number.parse::<u8>().is_ok()) {
        Some(number) => format!("version {number}"),
        None => word,
    };
    Phrase::new(&words(&text[..text.floor_char_boundary(400)]).into_iter().map(spelled).collect::<Vec<_>>().join(" "))
}

/// For each term of `ours`, how well `theirs` says it.
pub fn coverage(ours: &Phrase, theirs: &Phrase) -> Vec<f32> {
    let is_kindred = |one: &Term, other: &Term| {
        let (short, long) =
            if one.root.len() < other.root.len() { (&one.root, &other.root) } else { (&other.root, &one.root) };
        short.len() >= 5 && long.starts_with(short.as_str()) && long.len() - short.len() <= 3
    };
    let covered = ours.coverage_by(theirs).into_iter().zip(&ours.terms);
    covered
        .map(
            |(known, term)| {
                if known < KINDRED && theirs.terms.iter().any(|other| is_kindred(term, other)) {
                    KINDRED
                } else {
                    known
                }
            },
        )
        .collect()
}

/// How much of `ours` is said by `theirs`, from 0 to 1.
pub fn share(ours: &Phrase, theirs: &Phrase) -> f32 {
    let only_fillers = ours.terms.iter().all(|term| term.filler);
    let counted: Vec<f32> = coverage(ours, theirs)
        .into_iter()
        .zip(&ours.terms)
        .filter(|(_, term)| only_fillers || !term.filler)
        .map(|(covered, _)| covered)
        .collect();
    counted.iter().sum::<f32>() / counted.len().max(1) as f32
}

pub struct Wanted {
    pub phrase: Phrase,
    /// For each term, its word in the instruction and its weight.
    terms: Vec<(usize, f32)>,
}

impl Wanted {
    /// Words that name nothing weigh nothing, but stay, since "log in" and "on sale" need them.
    pub fn new(brief: &Brief, said: impl Iterator<Item = usize>, weight: impl Fn(usize) -> f32) -> Wanted {
        let (mut all, mut terms) = (Vec::new(), Vec::new());
        for at in said {
            let word = &brief.words[at];
            let is_left_out = |term: &Term| jev_language::lexicon::is_determiner(&term.word) && !word.is_name;
            for term in read(&word.text).terms.into_iter().filter(|term| !is_left_out(term)) {
                terms.push((at, if word.is_content() && (!term.filler || word.is_name) { weight(at) } else { 0.0 }));
                all.push(term);
            }
        }
        Wanted { phrase: Phrase::of(all), terms }
    }

    pub fn is_empty(&self) -> bool {
        self.terms.iter().all(|(_, weight)| *weight == 0.0)
    }

    /// The weighted share of the words that the texts say between them.
    pub fn gain(&self, texts: &[&Phrase]) -> f32 {
        let each: Vec<Vec<f32>> = texts.iter().map(|text| coverage(&self.phrase, text)).collect();
        let best = |at: usize| {
            each.iter().map(|covered| covered[at]).filter(|&covered| covered >= RELATED).fold(0.0, f32::max)
        };
        let total: f32 = self.terms.iter().map(|(_, weight)| weight).sum();
        self.terms.iter().enumerate().map(|(at, (_, weight))| weight * best(at)).sum::<f32>() / total.max(f32::EPSILON)
    }

    /// The instruction's words that a text says.
    pub fn said_by(&self, text: &Phrase) -> Vec<usize> {
        let covered = coverage(&self.phrase, text);
        let is_said = |word: usize| {
            self.terms
                .iter()
                .zip(&covered)
                .all(|((at, weight), &covered)| *at != word || *weight == 0.0 || covered >= KINDRED)
        };
        let mut said: Vec<usize> = self
            .terms
            .iter()
            .zip(&covered)
            .filter(|&(&(at, _), &covered)| covered >= KINDRED && is_said(at))
            .map(|((at, _), _)| *at)
            .collect();
        said.dedup();
        said
    }

    /// The words that count, for comparing meanings.
    pub fn gist(&self) -> String {
        let counted = self.phrase.terms.iter().zip(&self.terms).filter(|(_, (_, weight))| *weight > 0.0);
        counted.map(|(term, _)| term.word.as_str()).collect::<Vec<_>>().join(" ")
    }
}
