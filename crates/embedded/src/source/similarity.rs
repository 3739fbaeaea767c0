//! What the similarity model makes of the words that the lexicon leaves unexplained.

use std::collections::{BTreeSet, HashMap};

use jev_judge::source::{Candidate, Fit, Role, SourceQuestion, Want};
use jev_language::datum::Term;
use jev_models::{Embedding, ModelError, embedder};

/// The most texts that one question may send to the model.
const MOST_TEXTS: usize = 96;
/// Cosines between these two go from no credit to [`MOST_CREDIT`].
const LABELS: (f32, f32) = (0.42, 0.72);
/// The same, between a request and the values of a column that has no label.
const VALUES: (f32, f32) = (0.25, 0.55);
const MOST_CREDIT: f32 = 0.8;

#[derive(Default)]
pub(super) struct Likeness(HashMap<String, Embedding>);

fn picked(terms: &[Term], bits: u64) -> impl Iterator<Item = &Term> {
    terms.iter().take(64).enumerate().filter(move |(at, _)| bits >> at & 1 == 1).map(|(_, term)| term)
}

fn joined<'a>(terms: impl Iterator<Item = &'a Term>) -> String {
    terms.map(|term| term.word.as_str()).collect::<Vec<_>>().join(" ")
}

/// The two texts to compare, and the range of cosines that counts.
fn pair(want: &Want, saying: usize, fit: &Fit, option: &Candidate) -> Option<(String, String, (f32, f32))> {
    let asked = || picked(&want.sayings[saying].terms, fit.sayings[saying].unsaid_terms);
    let shown = || picked(&option.label_terms, fit.unasked_terms);
    if asked().all(Term::is_vague) || asked().any(|term| term.is_name) {
        return None;
    }
    if option.label_terms.is_empty() {
        let is_worded = option.role == Role::Column && option.looks.has("text");
        return is_worded.then(|| (joined(asked()), option.samples[..option.samples.len().min(4)].join(", "), VALUES));
    }
    // The model takes neighbours for synonyms; where the lexicon knows both sides, it knows better.
    let is_known = |term: &Term| !term.concepts.is_empty();
    let is_settled = (asked().all(is_known) && shown().all(is_known)) || shown().all(Term::is_vague);
    (!is_settled).then(|| (joined(asked()), joined(shown()), LABELS))
}

impl Likeness {
    pub async fn learn(&mut self, questions: &[&SourceQuestion]) -> Result<(), ModelError> {
        let mut texts: BTreeSet<String> = BTreeSet::new();
        for question in questions {
            let mut fits: Vec<&Fit> = question.fits.iter().collect();
            let option = |fit: &Fit| &question.candidates.options[fit.index];
            let promise = |fit: &Fit| {
                fit.record_named + fit.label_cover + f32::from(option(fit).bond as u8)
                    - 2.0 * f32::from(option(fit).setting.is_furniture)
            };
            fits.sort_by(|one, other| promise(other).total_cmp(&promise(one)));
            let mut own = BTreeSet::new();
            for (fit, saying) in
                fits.into_iter().flat_map(|fit| (0..fit.sayings.len()).map(move |saying| (fit, saying)))
            {
                if own.len() >= MOST_TEXTS {
                    break;
                }
                own.extend(
                    pair(&question.want, saying, fit, option(fit))
                        .into_iter()
                        .flat_map(|(asked, shown, _)| [asked, shown]),
                );
            }
            texts.extend(own);
        }
        let texts: Vec<String> = texts.into_iter().collect();
        if !texts.is_empty() {
            let embeddings = embedder().await?.embed(&texts).await?;
            self.0.extend(texts.into_iter().zip(embeddings));
        }
        Ok(())
    }

    /// From 0 to 1: how far what a saying leaves unsaid is what the candidate's label leaves unasked.
    pub fn of(&self, want: &Want, saying: usize, fit: &Fit, option: &Candidate) -> f32 {
        let credit = || {
            let (asked, shown, (low, high)) = pair(want, saying, fit, option)?;
            let cosine = self.0.get(&asked)?.similarity(self.0.get(&shown)?);
            Some(MOST_CREDIT * ((cosine - low) / (high - low)).clamp(0.0, 1.0))
        };
        if self.0.is_empty() { 0.0 } else { credit().unwrap_or(0.0) }
    }
}
