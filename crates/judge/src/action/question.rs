//! The question of which action a step means, when it names nothing literally.

use std::sync::Arc;

use jev_language::instruction::{Intent, Reading, Step};
use jev_language::words::words;
use jev_page::{Describer, Page, Secrets};

use super::{Action, fit};
use crate::{Offer, Offered};

/// No action is taken on less.
const FLOOR: f64 = 0.65;

#[derive(Debug, Clone)]
pub struct ActionQuestion {
    pub page: Arc<Page>,
    pub step: Arc<Step>,
    /// Everything that the step could come to on this page. A verdict's index points here.
    pub candidates: Vec<Action>,
    pub floor: f64,
}

impl ActionQuestion {
    pub fn new(page: Arc<Page>, step: Arc<Step>) -> ActionQuestion {
        let has_verb = |reading: &&Reading| reading.target.as_ref().is_some_and(|target| target.text != step.text);
        let mut readings: Vec<&Reading> = step.readings.iter().filter(has_verb).collect();
        let click = Reading::new(Intent::Click);
        if readings.is_empty() {
            readings.push(&click);
        }
        let mut candidates: Vec<Action> = Vec::new();
        for id in page.controls().filter(|&id| !page.is_blocked(id)) {
            let first = candidates.len();
            for action in readings
                .iter()
                .filter(|reading| reading.intent != Intent::Drag)
                .flat_map(|reading| fit(&page, reading, id))
            {
                if !candidates[first..].contains(&action) {
                    candidates.push(action);
                }
            }
        }
        ActionQuestion { page, step, candidates, floor: FLOOR }
    }

    pub(crate) fn allows(&self, index: usize) -> bool {
        index < self.candidates.len()
    }

    /// The candidates that share most words with the step, best first.
    pub fn shortlist(&self, limit: usize) -> Vec<usize> {
        let said = words(&self.step.text);
        let shared = |index: usize| {
            let label = self.candidates[index].target.map(|id| self.page.label(id)).unwrap_or_default();
            words(&label).iter().filter(|word| said.contains(word)).count()
        };
        let mut indices: Vec<usize> = (0..self.candidates.len()).collect();
        indices.sort_by_cached_key(|&index| std::cmp::Reverse(shared(index)));
        indices.truncate(limit);
        indices
    }

    pub(crate) fn offer(&self, secrets: &Secrets, limit: usize) -> Offer {
        let mut describer = Describer::new(&self.page, secrets);
        let mut shortlist = self.shortlist(limit);
        shortlist.sort_unstable();
        let offered = |index: usize| {
            let action = &self.candidates[index];
            let id = action.target.unwrap_or(0);
            let option = action.options.first().map(|&option| describer.show(&self.page.label(option), 80));
            Offered {
                index,
                operation: Some(action.kind.to_string()),
                role: describer.role(id).to_owned(),
                name: describer.show(&self.page.label(id), 80),
                context: describer.context(id),
                detail: option
                    .or_else(|| action.key.clone())
                    .or_else(|| action.value.as_ref().map(|value| value.key())),
            }
        };
        Offer { subject: secrets.mask(&self.step.text), options: shortlist.into_iter().map(offered).collect() }
    }
}
