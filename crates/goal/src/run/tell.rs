//! Turns what a run did into its result.

use jev_operations::{Code, Result};
use jev_page::{NodeId, Page, public_url};

use super::aftermath::Save;
use super::{End, Flow, Run, entry};
use crate::plan::{FLOOR, Stop};
use crate::report::{
    Basis, Blocker, BlockerTarget, Candidate, Checkpoint, Continuation, Effect, EffectKind, EffectState, InputReport,
    Obstacle, Purpose, Reason, Region, RunResult, Source, Verification,
};
use crate::survey::caption;
use crate::survey::readback::Fresh;

impl Run<'_> {
    pub(super) async fn conclude(mut self, end: End) -> Result<RunResult> {
        let end = match end {
            End::Finished if self.is_checked() => self.await_checks().await.unwrap_or_else(|end| end),
            End::Failed(error) if error.code() == Code::ValueMismatch => {
                Stop::new(Reason::ValueMismatch, Obstacle::ValueMismatch, error.what()).into()
            }
            End::Failed(error) if error.code() == Code::NoMatch => {
                Stop::new(Reason::UnresolvedInput, Obstacle::NoMatch, error.what()).into()
            }
            End::Failed(error) if error.code() == Code::AmbiguousSelection => {
                Stop::new(Reason::Ambiguous, Obstacle::Ambiguous, error.what()).into()
            }
            end => end,
        };
        let journey = &self.journey;
        let unplaced = (0..journey.inputs.len())
            .find(|input| journey.brief.inputs[*input].path.is_some() && !journey.ledger.applied.contains(input));
        let (reason, stop) = match end {
            End::Failed(error) => {
                self.keep_partial();
                return Err(error);
            }
            End::Stopped(stop) => (stop.reason, Some(*stop)),
            End::Verified => (Reason::Verified, None),
            End::Finished if unplaced.is_some() && journey.unproven.is_none() => (
                Reason::UnresolvedInput,
                Some(Stop {
                    input: unplaced,
                    ..Stop::new(Reason::UnresolvedInput, Obstacle::NoMatch, "a value found no use")
                }),
            ),
            End::Finished if self.is_checked() => (Reason::ConditionUnmet, None),
            End::Finished if journey.unproven.is_some() || journey.has_doubt => (Reason::EffectUnknown, None),
            End::Finished if journey.ends_proven => (Reason::UiReadback, None),
            End::Finished => (Reason::ModelComplete, None),
        };
        entry::forget(self.op, &journey.id);
        let mut result = self.result(reason);
        result.blockers.extend(stop.as_ref().map(|stop| self.blocker(stop)));
        let is_gate =
            stop.as_ref().is_some_and(|stop| matches!(stop.obstacle, Obstacle::Captcha | Obstacle::SecondFactor));
        let has_tasks = journey.task < journey.brief.tasks.len();
        let carries = is_gate || !journey.checkpoints.is_empty() || !journey.ledger.written.is_empty();
        if reason != Reason::Verified && (journey.unproven.is_some() || (has_tasks && carries)) {
            self.journey.ledger.is_past_gate = is_gate;
            result.continuation = Some(self.continuation(reason));
        }
        Ok(result)
    }

    async fn await_checks(&mut self) -> Flow<End> {
        let until = self.op.within(self.settle);
        loop {
            self.read().await?;
            if self.is_satisfied().await? {
                return Ok(End::Verified);
            }
            if !self.pause(until).await? {
                return Ok(End::Finished);
            }
        }
    }

    fn continuation(&self, reason: Reason) -> Continuation {
        let id = entry::keep(self.op, &self.journey, self.page.as_deref());
        Continuation { id, reason, pending_effect: self.journey.unproven.is_some().then_some(EffectKind::Commit) }
    }

    /// Whatever ends the call early, a timeout included, carries the run so far.
    pub(super) fn keep_partial(&self) {
        let mut partial = self.result(Reason::Error);
        partial.continuation = self.journey.unproven.is_some().then(|| self.continuation(Reason::EffectUnknown));
        self.op.on_failure("partial", partial);
    }

    fn result(&self, reason: Reason) -> RunResult {
        let journey = &self.journey;
        let report = |(index, report): (usize, &InputReport)| {
            Some(InputReport {
                path: journey.brief.inputs[index].path.clone()?,
                applied: journey.ledger.applied.contains(&index),
                ..report.clone()
            })
        };
        let inputs: Vec<InputReport> = journey.inputs.iter().enumerate().filter_map(report).collect();
        let paths = |fits: fn(&InputReport) -> bool| {
            inputs.iter().filter(|input| fits(input)).map(|input| input.path.clone()).collect()
        };
        let verification = match reason {
            Reason::Verified => {
                Some((Source::Caller, if journey.expect.is_empty() { Basis::Condition } else { Basis::Assertion }))
            }
            Reason::UiReadback => Some((Source::Inferred, Basis::UiReadback)),
            _ => None,
        };
        let verification = verification.map(|(source, basis)| Verification {
            source,
            basis,
            record_id: journey.checkpoints.last().and_then(|checkpoint| checkpoint.result_record_id.clone()),
            readback: paths(|input| input.readback),
            unobserved: paths(|input| !input.readback),
            semantic_inputs: paths(|input| input.resolution.is_some()),
        });
        RunResult {
            status: reason.status(),
            reason,
            url: self.page.as_ref().map(|page| self.op.mask(&public_url(&page.main().url))).unwrap_or_default(),
            steps: self.steps.clone(),
            effects: journey.effects.clone(),
            checkpoints: journey.checkpoints.clone(),
            regions: journey.regions.clone(),
            blockers: Vec::new(),
            continuation: None,
            usage: self.op.usage(),
            code: self.op.code(),
            verification,
            inputs,
        }
    }

    fn blocker(&self, stop: &Stop) -> Blocker {
        let page = self.page.as_deref();
        let target = page
            .zip(stop.target)
            .filter(|(page, id)| page.ids().contains(id))
            .map(|(page, id)| self.op.element(page, id));
        let input_path = stop.input.and_then(|input| self.journey.brief.inputs[input].path.clone());
        let threshold =
            input_path.as_ref().and_then(|path| self.journey.rules.semantic.get(path)).copied().unwrap_or(FLOOR);
        Blocker {
            reason: stop.obstacle,
            message: self.op.mask(&stop.message),
            target: target.map(|element| BlockerTarget {
                r#ref: element.id,
                name: element.label.unwrap_or(element.name),
                role: element.role,
                frame: element.frame,
            }),
            confidence: stop.rivals.first().map(|(_, probability)| *probability),
            threshold: (!stop.rivals.is_empty()).then_some(threshold),
            candidates: page.map(|page| self.candidates(page, &stop.rivals)).unwrap_or_default(),
            input_path,
        }
    }

    pub(super) fn candidates(&self, page: &Page, rivals: &[(NodeId, f64)]) -> Vec<Candidate> {
        self.op.describe(page, |describer, _| {
            let candidate = |&(id, probability): &(NodeId, f64)| Candidate {
                role: describer.role(id).to_owned(),
                name: describer.show(&caption(page, id), 80),
                context: describer.context(id),
                probability,
            };
            rivals.iter().filter(|(id, _)| page.ids().contains(id)).map(candidate).collect()
        })
    }

    pub(super) fn add_effect(&mut self, kind: EffectKind, status: EffectState, input: Option<String>) -> usize {
        let effects = &mut self.journey.effects;
        effects.push(Effect { id: format!("effect-{}", effects.len() + 1), kind, status, input });
        effects.len() - 1
    }

    pub(super) fn note_region(&mut self, page: &Page, id: NodeId, purpose: Purpose) {
        let name = page
            .headings_over(id)
            .next()
            .filter(|_| page[id].name.is_empty())
            .map_or(page[id].name.to_string(), |heading| page.text(heading));
        let role = [&page[id].role, &page[id].tag]
            .into_iter()
            .find(|role| !role.is_empty())
            .map(|role| role.to_string())
            .unwrap_or_default();
        let region = Region { purpose, name: self.op.mask(&name), role, frame: page[id].frame };
        if id != 0 && !self.journey.regions.contains(&region) {
            self.journey.regions.push(region);
        }
    }

    pub(super) fn add_checkpoint(&mut self, page: &Page, save: &Save, fresh: &Fresh) {
        self.note_region(page, fresh.record, Purpose::Readback);
        let record_id = (fresh.record != 0).then(|| self.op.element(page, fresh.record).id);
        let journey = &mut self.journey;
        for input in save.sources.iter().zip(&fresh.shown).filter_map(|(input, &shown)| input.filter(|_| shown)) {
            journey.inputs[input].readback = true;
        }
        let mut sent = save.inputs.clone();
        sent.sort_unstable();
        sent.dedup();
        let paths = |fits: fn(&InputReport) -> bool| {
            sent.iter()
                .filter(|&&input| fits(&journey.inputs[input]))
                .filter_map(|&input| journey.brief.inputs[input].path.clone())
                .collect()
        };
        let verification = Verification {
            source: Source::Inferred,
            basis: Basis::UiReadback,
            record_id: record_id.clone(),
            readback: paths(|input| input.readback),
            unobserved: paths(|input| !input.readback),
            semantic_inputs: paths(|input| input.resolution.is_some()),
        };
        let (id, effect_id) =
            (format!("checkpoint-{}", journey.checkpoints.len() + 1), journey.effects[save.effect].id.clone());
        let checkpoint =
            Checkpoint { id, effect_id, verification, input_paths: paths(|_| true), result_record_id: record_id };
        journey.checkpoints.push(checkpoint);
        journey.effects[save.effect].status = EffectState::Observed;
        journey.ends_proven = true;
        // Words that found no field may have asked for something that the record lacks.
        let unmet = journey
            .brief
            .tasks
            .get(journey.task)
            .is_some_and(|task| journey.brief.has_unmet_part(task, &journey.progress.used));
        journey.has_doubt |= unmet && journey.progress.writes > 0;
    }
}
