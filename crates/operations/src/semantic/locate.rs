//! Finds the text that a description means, and remembers it so that its target can be compared later.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use jev_judge::Outcome;
use jev_page::{Page, quoted};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::shapes::{LocatedText, threshold};
use super::sources::Source;
use crate::extract::{Evidence, find_sources};
use crate::{Code, Operation, Result, View};

const MOST_REMEMBERED: usize = 5000;
const LONGEST_DESCRIPTION: usize = 2000;
const ADVICE: &str = "Name its label, row or section, pass scope, or use a Locator.";

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "SemanticLocateOptions")]
pub struct Options {
    /// The confidence that a source needs: 0.8 unless set.
    min_confidence: Option<f64>,
    #[serde(flatten)]
    view: View,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(rename = "SemanticLocateArguments")]
pub struct One {
    /// What to look for, in plain words: "the invoice total".
    description: String,
    #[serde(flatten)]
    options: Options,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(rename = "SemanticLocateBatchArguments")]
pub struct Many {
    descriptions: Vec<String>,
    #[serde(flatten)]
    options: Options,
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Target {
    #[serde(rename = "ref")]
    reference: String,
    snapshot_id: String,
    confidence: f64,
    evidence: Evidence,
    /// Set when exactly one model took part.
    #[serde(skip_serializing_if = "Option::is_none")]
    model: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty", default)]
    models: Vec<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Targets {
    targets: Vec<Target>,
}

/// The sources behind the targets that a session gave out, by ref. One element can hold several.
#[derive(Default)]
pub struct Located(Mutex<HashMap<String, Vec<Source>>>);

impl Located {
    fn remember(&self, name: &str, source: &Source) {
        let mut all = self.0.lock().expect("not poisoned");
        if all.len() >= MOST_REMEMBERED {
            all.clear();
        }
        let held = all.entry(name.to_owned()).or_default();
        held.retain(|other| other.anchor == source.anchor && other.evidence != source.evidence);
        held.push(source.clone());
    }

    /// The source of a target, given its `text`; for a bare ref, the latest that was located there and still holds.
    pub fn recall(&self, name: &str, text: Option<&LocatedText>, page: &Page) -> Option<Result<Source>> {
        let all = self.0.lock().expect("not poisoned");
        let mut held = all.get(name.trim_start_matches("ref:")).into_iter().flatten();
        let source = held.rfind(|source| {
            text.is_none_or(|text| {
                text.text == source.evidence.text && text.span.is_none_or(|span| span == source.evidence.span)
            }) && source.anchor.holds_in(page)
        });
        let stale = || Code::StaleTarget.error(format!("the text that was located at {name} has changed"));
        source.cloned().map(Ok).or_else(|| text.map(|_| Err(stale().advice("Locate it again."))))
    }
}

pub async fn locate(op: &Operation, One { description, options }: One) -> Result<Target> {
    Ok(locate_batch(op, Many { descriptions: vec![description], options }).await?.targets.remove(0))
}

pub async fn locate_batch(op: &Operation, Many { descriptions, options }: Many) -> Result<Targets> {
    if !(1..=super::MOST_CHECKS).contains(&descriptions.len()) {
        return Err(Code::InvalidArgument.error(format!("give from 1 to {} descriptions", super::MOST_CHECKS)));
    }
    let floor = threshold("minConfidence", options.min_confidence)?;
    let page = op.observe_settled(&options.view, &[]).await?;
    let wanted: Vec<_> = descriptions.iter().map(|description| (description.as_str(), floor)).collect();
    let targets = describe(op, &page, &wanted).await?.into_iter().zip(&descriptions).map(|(source, description)| {
        let (confidence, decision) = (source.verdict.confidence, op.decision([&source.verdict], op.started));
        if source.verdict.picked().is_none() {
            let [description, text] = [description, &source.evidence.text].map(|text| shown(op, text));
            let what =
                format!("{description} may be {text}, but the confidence is {confidence:.2}, and {floor} is needed");
            return Err(Code::SemanticInconclusive.error(what).listing(&source.verdict.remarks).advice(ADVICE));
        }
        let owner = source.found.as_ref().map_or(0, |found| found.owner);
        let reference = op.describe(&page, |describer, refs| describer.reference(owner, refs));
        op.session.extension::<Located>().remember(&reference, &source);
        let snapshot_id = op.snapshot_id();
        Ok(Target {
            reference,
            snapshot_id,
            confidence,
            evidence: source.evidence,
            model: decision.model,
            models: decision.models,
        })
    });
    Ok(Targets { targets: targets.collect::<Result<_>>()? })
}

/// The best source for each description and floor, sure or not, from one round of questions.
pub async fn describe(op: &Operation, page: &Arc<Page>, wanted: &[(&str, f64)]) -> Result<Vec<Source>> {
    if wanted.iter().any(|(description, _)| description.trim().is_empty() || description.len() > LONGEST_DESCRIPTION) {
        return Err(Code::InvalidArgument.error(format!("a description takes from 1 to {LONGEST_DESCRIPTION} bytes")));
    }
    let sources = find_sources(op, page, wanted).await?.into_iter().zip(wanted).map(|(found, (description, _))| {
        let error = match (found.best, found.verdict.outcome) {
            (Some(best), _) => return Ok(Source::described(page, best, found.verdict)),
            (_, Outcome::Ambiguous) => {
                Code::SemanticAmbiguous.error(format!("several texts fit {}", shown(op, description)))
            }
            _ => Code::SemanticNoMatch.error(format!("no text surely fits {}", shown(op, description))),
        };
        Err(error.listing(found.rivals).advice(ADVICE))
    });
    sources.collect()
}

fn shown(op: &Operation, text: &str) -> String {
    quoted(&jev_page::clip(&op.mask(text), 200))
}
