//! The source question: which value, column or list on a page holds a described datum?

mod candidates;
mod fit;
mod limits;
mod traces;
mod want;

use std::sync::Arc;

pub use candidates::{Candidate, Candidates, Role};
pub use fit::{Fit, Saying};
use jev_page::sources::Bond;
use jev_page::{Secrets, clip};
pub use want::{Sort, Want};

use crate::{Offer, Offered};

/// How much of a label, value or context an offer shows.
const LONGEST_SHOWN: usize = 160;

#[derive(Debug, Clone)]
pub struct SourceQuestion {
    pub want: Arc<Want>,
    /// Questions that share their candidates and their `want.group` are about one thing.
    pub candidates: Arc<Candidates>,
    /// The candidates that code does not rule out, in document order.
    pub fits: Arc<[Fit]>,
    /// What code has already given to other fields: their group, and the candidate.
    pub taken: Arc<[(usize, usize)]>,
    pub floor: f64,
}

impl SourceQuestion {
    pub fn new(want: Arc<Want>, candidates: Arc<Candidates>, floor: f64) -> SourceQuestion {
        SourceQuestion { fits: fit::all(&want, &candidates).into(), want, candidates, taken: Arc::default(), floor }
    }

    /// The one candidate whose declared label is just what was asked for.
    pub fn exact(&self) -> Option<usize> {
        let candidate = |fit: &Fit| &self.candidates.options[fit.index];
        let mut named = self.fits.iter().filter(|fit| fit.label_cover > 0.85 && !candidate(fit).source.is_secondary);
        let fit = named.next().filter(|_| named.next().is_none())?;
        let Candidate { bond, repeats, source, setting, role, .. } = candidate(fit);
        let is_plain =
            *bond == Bond::Declared && !repeats && !source.is_struck && !setting.is_unseen && *role != Role::List;
        let is_unqualified = self.want.qualifiers.is_empty() && self.want.subject.iter().all(|term| !term.is_name);
        (is_plain && is_unqualified && fit.sayings.iter().all(|saying| saying.is_literal)).then_some(fit.index)
    }

    pub fn allows(&self, index: usize) -> bool {
        self.fits.binary_search_by_key(&index, |fit| fit.index).is_ok()
    }

    pub fn offer(&self, secrets: &Secrets, limit: usize) -> Offer {
        let mut best: Vec<&Fit> = self.fits.iter().collect();
        best.sort_by(|one, other| other.promise().total_cmp(&one.promise()));
        best.truncate(limit);
        best.sort_by_key(|fit| fit.index);
        let options = best.into_iter().map(|fit| self.offered(fit.index, secrets)).collect();
        Offer { subject: secrets.mask(&self.want.wording), options }
    }

    /// A candidate as a provider or a refusal sees it.
    pub fn offered(&self, index: usize, secrets: &Secrets) -> Offered {
        let candidate = &self.candidates.options[index];
        let show = |text: &str| clip(&secrets.mask(text), LONGEST_SHOWN);
        let is_piece = candidate.source.span.len() < candidate.source.text.len();
        let show_own = |text: &str| if is_piece { clip(&secrets.mask_piece(text), LONGEST_SHOWN) } else { show(text) };
        // Stored verdicts are found again by name and context, so those hold what identifies a source and not its data.
        let row = match (&candidate.list, candidate.role) {
            (Some((columns, ..)), _) => {
                let labels = columns
                    .options
                    .iter()
                    .filter(|column| column.bond == Bond::Declared && !column.source.is_secondary);
                Some(labels.map(|column| &*column.label).collect::<Vec<_>>().join(" | "))
                    .filter(|labels| !labels.is_empty())
            }
            (_, Role::Column) => candidate.label.is_empty().then(|| format!("part {} of each record", index + 1)),
            _ => {
                let texts = || {
                    candidate
                        .setting
                        .row
                        .iter()
                        .zip(candidate.row_words.iter())
                        .filter(|(text, _)| **text != candidate.source.text)
                };
                let is_asked = |words: &str| {
                    self.want.all_terms().any(|term| !term.is_vague() && words.split(' ').any(|word| word == term.word))
                };
                let worded = texts().find(|(text, _)| text.contains(char::is_alphabetic)).map(|(text, _)| text);
                let named = texts().filter(|(text, words)| Some(*text) == worded || is_asked(words));
                worded.map(|_| named.map(|(text, _)| &**text).collect::<Vec<_>>().join(" | "))
            }
        };
        let places = row.into_iter().chain(candidate.setting.titles.iter().take(2).map(|title| title.to_string()));
        Offered {
            index,
            operation: None,
            role: candidate.noun().to_owned(),
            name: show_own(&candidate.label),
            context: places.map(|place| show(&place)).collect::<Vec<_>>().join(" in "),
            detail: Some(show_own(&candidate.samples.join(" | "))),
        }
    }
}
