//! The question of which action a step means, when it names nothing literally.

use std::sync::{Arc, OnceLock};

use jev_language::instruction::Step;
use jev_language::lexicon::Cue;
use jev_page::{Describer, Flags, NodeId, Page, Secrets};

use super::exact::is_same;
use super::{Action, ActionKind, Exact, Survey, Veto, Wording, candidates, evidence, veto};
use crate::{Offer, Offered};

/// No action is taken on less.
const FLOOR: f64 = 0.65;
/// How much each further twin of a listed control falls back, so that one repeated button cannot fill a shortlist.
const REPETITION: f32 = 0.04;

#[derive(Debug, Clone)]
pub struct ActionQuestion {
    pub page: Arc<Page>,
    pub step: Arc<Step>,
    /// Everything that the step could come to on this page. A verdict's index points here.
    pub candidates: Vec<Action>,
    pub floor: f64,
    pub wording: Arc<Wording>,
    pub survey: Arc<Survey>,
    /// The control that the step names literally, when only its option is in question.
    named: Option<NodeId>,
    /// The order in which an earlier judge put the candidates.
    suggested: Arc<OnceLock<Vec<usize>>>,
}

impl ActionQuestion {
    pub fn new(page: Arc<Page>, step: Arc<Step>) -> ActionQuestion {
        let wording = Wording::read(&step);
        let candidates = candidates::enumerate(&page, &step, &wording);
        let survey = evidence::survey(&page, &wording, &candidates).into();
        ActionQuestion {
            page,
            step,
            candidates,
            floor: FLOOR,
            wording: wording.into(),
            survey,
            named: None,
            suggested: Arc::default(),
        }
    }

    /// Holds the judges to what the exact tier found.
    pub fn after(self, literal: &Exact) -> ActionQuestion {
        let named =
            if let Exact::Refused(id, _) = literal { Some(*id).filter(|&id| self.page.is_control(id)) } else { None };
        ActionQuestion { named, ..self }
    }

    pub fn veto(&self, index: usize) -> Option<Veto> {
        if self.named.is_some_and(|named| self.candidates[index].target != Some(named)) {
            return Some(Veto::OtherEntity);
        }
        veto::veto(&self.page, &self.wording, &self.candidates[index], &self.survey.evidence[index])
    }

    pub(crate) fn allows(&self, index: usize) -> bool {
        index < self.candidates.len() && self.veto(index).is_none()
    }

    /// Whether two candidates come to the same, as two links to one address do.
    pub fn are_same(&self, one: usize, other: usize) -> bool {
        let (a, b) = (&self.survey.evidence[one], &self.survey.evidence[other]);
        (a.name == b.name || a.around.record == b.around.record)
            && is_same(&self.page, &self.candidates[one], &self.candidates[other])
    }

    /// Lets a judge that could not decide put its likeliest candidates first on the next judge's shortlist.
    pub fn suggest(&self, order: Vec<usize>) {
        self.suggested.get_or_init(|| order);
    }

    /// Every candidate, vetoed or not, by how much of the step it accounts for. Needs no model.
    pub fn by_promise(&self) -> Vec<usize> {
        let mut scored: Vec<(f32, usize)> =
            (0..self.candidates.len()).map(|index| (self.promise(index), index)).collect();
        let sort = |scored: &mut Vec<(f32, usize)>| scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        sort(&mut scored);
        let mut listed = rustc_hash::FxHashMap::default();
        for (score, index) in &mut scored {
            let earlier: &mut f32 = listed.entry(self.survey.evidence[*index].twin_group).or_default();
            *score -= REPETITION * *earlier;
            *earlier += 1.0;
        }
        sort(&mut scored);
        scored.into_iter().map(|(_, index)| index).collect()
    }

    fn promise(&self, index: usize) -> f32 {
        let (action, evidence, words) = (&self.candidates[index], &self.survey.evidence[index], &self.wording.words);
        let accounted: f32 = words
            .iter()
            .enumerate()
            .map(|(at, word)| word.weight * (evidence.accounts_for(at) + evidence.naming.covers[at]))
            .sum();
        let fits_verb = match action.kind {
            ActionKind::Fill => self.wording.opens_with(Cue::Typing),
            ActionKind::Check | ActionKind::Uncheck => {
                self.wording.opens_with(Cue::Ticking) || self.wording.opens_with(Cue::Refusing)
            }
            _ => false,
        };
        let is_unseen = self.page[evidence.subject].is(Flags::CLIPPED | Flags::ARIA_HIDDEN);
        let priors = [
            (fits_verb, 0.5),
            (evidence.around.in_dialog, 0.3),
            (evidence.around.in_chrome, -0.15),
            (is_unseen, -0.3),
            (evidence.name.is_empty(), -0.2),
            (evidence.position.missed, -0.5),
        ];
        accounted
            + evidence.naming.said
            + priors.iter().filter(|(holds, _)| *holds).map(|(_, weight)| weight).sum::<f32>()
    }

    /// The likeliest candidates that may be picked, best first.
    pub fn shortlist(&self, limit: usize) -> Vec<usize> {
        let suggested = self.suggested.get().into_iter().flatten().copied().take(limit / 2);
        let mut is_listed = vec![false; self.candidates.len()];
        let fresh = suggested.chain(self.by_promise()).filter(|&index| !std::mem::replace(&mut is_listed[index], true));
        fresh.filter(|&index| self.allows(index)).take(limit).collect()
    }

    pub(crate) fn offer(&self, secrets: &Secrets, limit: usize) -> Offer {
        let mut describer = Describer::new(&self.page, secrets);
        let mut shortlist = self.shortlist(limit);
        shortlist.sort_unstable();
        let offered = |index: usize| {
            let action = &self.candidates[index];
            let id = action.target.unwrap_or(0);
            let option = action.options.first().map(|&option| describer.show(&self.page.label(option), 80));
            let evidence = &self.survey.evidence[index];
            let label = self.page.label(id);
            let is_icon = label.is_empty() && !evidence.name.is_empty() && evidence.subject == id;
            let name = if is_icon { format!("({} icon)", evidence.name) } else { label };
            Offered {
                index,
                operation: Some(action.kind.to_string()),
                role: describer.role(id).to_owned(),
                name: describer.show(&name, 80),
                context: describer.context(id),
                detail: option
                    .or_else(|| action.key.clone())
                    .or_else(|| action.value.as_ref().map(|value| value.key())),
            }
        };
        Offer { subject: secrets.mask(&self.step.text), options: shortlist.into_iter().map(offered).collect() }
    }
}
