//! Compares sources with their expectations: by code where it can, else in one round of questions.

use std::collections::HashMap;

use jev_judge::meaning::{EQUIVALENT, MeaningQuestion, settle_toggle};
use jev_judge::{Outcome, Question, Tier, Verdict};

use super::shapes::{Basis, Choice, Comparison, Freshness, SemanticUsage, Status};
use super::sources::Source;
use crate::{Operation, Result};

pub struct Expectation {
    pub text: String,
    pub threshold: f64,
    pub source_threshold: f64,
}

/// The verdicts of one call, by check and text, so that a wait judges again only when a text has changed.
#[derive(Default)]
pub struct Judging(HashMap<(usize, String), Verdict>);

impl Judging {
    pub async fn compare(
        &mut self,
        op: &Operation,
        sources: &[Source],
        expected: &[Expectation],
    ) -> Result<Vec<Comparison>> {
        let secrets = op.session.secrets();
        let is_sure = |source: &Source, expected: &Expectation| {
            source.verdict.picked().is_some() && source.verdict.confidence >= expected.source_threshold
        };
        let (mut keys, mut questions) = (Vec::new(), Vec::new());
        for (at, (source, expected)) in sources.iter().zip(expected).enumerate() {
            let key = (at, source.text_for(&expected.text).to_owned());
            if !is_sure(source, expected) || self.0.contains_key(&key) {
                continue;
            }
            let posed = match source.evidence.value.and_then(|state| settle_toggle(state, &expected.text)) {
                Some(verdict) => Err(verdict),
                None => MeaningQuestion::pose(&key.1, &expected.text, source.customs, &secrets, expected.threshold),
            };
            match posed {
                Ok(question) => {
                    keys.push(key);
                    questions.push(Question::Meaning(question));
                }
                Err(verdict) => drop(self.0.insert(key, verdict)),
            }
        }
        let verdicts = op.decide(&questions).await?.into_iter().zip(questions).map(|(mut verdict, question)| {
            if let Question::Meaning(MeaningQuestion { bar: Some(bar), .. }) = question
                && verdict.picked().is_none()
                && !verdict.remarks.contains(&bar)
            {
                verdict.remarks.insert(0, bar);
            }
            verdict
        });
        self.0.extend(keys.into_iter().zip(verdicts));
        let results = sources.iter().zip(expected).enumerate().map(|(at, (source, expected))| {
            let verdict =
                self.0.get(&(at, source.text_for(&expected.text).to_owned())).filter(|_| is_sure(source, expected));
            comparison(op, source, expected, verdict)
        });
        Ok(results.collect())
    }
}

/// `verdict` is absent if the source was too weak to be compared.
fn comparison(op: &Operation, source: &Source, expected: &Expectation, verdict: Option<&Verdict>) -> Comparison {
    let choice_of = |index| if index == EQUIVALENT { Choice::Equivalent } else { Choice::Different };
    let (status, choice) = match verdict.map(|verdict| (verdict.outcome, verdict.ranking.first())) {
        Some((Outcome::Picked(EQUIVALENT), _)) => (Status::Passed, Choice::Equivalent),
        Some((Outcome::Picked(_), _)) => (Status::Failed, Choice::Different),
        Some((Outcome::Unsure, Some(leaning))) => (Status::Inconclusive, choice_of(leaning.index)),
        _ => (Status::Inconclusive, Choice::InsufficientEvidence),
    };
    let reason = match verdict {
        _ if status == Status::Passed => None,
        None => Some(under("the source's", source.verdict.confidence, expected.source_threshold)),
        Some(verdict)
            if !verdict.remarks.is_empty() && (status == Status::Inconclusive || verdict.tier == Tier::Exact) =>
        {
            Some(verdict.remarks.join("; "))
        }
        Some(_) if status == Status::Failed => Some("the text says something different".into()),
        Some(verdict) if verdict.outcome == Outcome::Unsure => {
            Some(under("the", verdict.confidence, expected.threshold))
        }
        Some(_) => Some("the text does not say enough".into()),
    };
    let decision = op.decision([&source.verdict].into_iter().chain(verdict), op.started);
    Comparison {
        status,
        choice,
        confidence: verdict.map_or(0.0, |verdict| verdict.confidence),
        source_confidence: source.verdict.confidence,
        threshold: expected.threshold,
        source_threshold: expected.source_threshold,
        source: if verdict.is_some_and(|verdict| verdict.tier == Tier::Exact) {
            Basis::Deterministic
        } else {
            Basis::Semantic
        },
        tier: decision.tier,
        reason,
        evidence: source.evidence.clone(),
        freshness: Freshness::Snapshot,
        current_evidence: None,
        model: decision.model,
        models: decision.models,
        usage: SemanticUsage::default(),
    }
}

fn under(whose: &str, confidence: f64, threshold: f64) -> String {
    format!("{whose} confidence is {confidence:.2}, and {threshold} is needed")
}
