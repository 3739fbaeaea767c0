//! What the semantic commands take and give.

use jev_judge::{Tier, Usage};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::extract::{Evidence, Span};
use crate::{Code, Held, Result, View};

const DEFAULT_THRESHOLD: f64 = 0.8;

/// Where the actual text is: a description, a ref, a target from `semantic_locate`, or in the SDK a Locator.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "SemanticActual")]
pub struct Actual {
    /// What to look for, in plain words: "the invoice total".
    pub description: Option<String>,
    #[serde(rename = "ref")]
    pub reference: Option<String>,
    pub locator: Option<Held>,
    /// What to read from a Locator or a ref: its text unless set.
    pub property: Option<Property>,
    /// The name of the attribute to read.
    pub attribute: Option<String>,
    /// A target's own evidence. It says which text of the element was located, and is not trusted further.
    pub evidence: Option<LocatedText>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[schemars(inline)]
pub struct LocatedText {
    pub text: String,
    pub span: Option<Span>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "SemanticProperty")]
pub enum Property {
    Text,
    Value,
    Checked,
    Attribute,
}

#[derive(Debug, Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Thresholds {
    /// The confidence that a comparison needs: 0.8 unless set.
    pub min_confidence: Option<f64>,
    /// The confidence that a described source needs: `minConfidence` unless set.
    pub min_source_confidence: Option<f64>,
}

impl Thresholds {
    /// Those of the comparison and of its source. An item's own beat the call's.
    pub fn over(self, call: Thresholds) -> Result<(f64, f64)> {
        let comparison = threshold("minConfidence", self.min_confidence.or(call.min_confidence))?;
        let source = self.min_source_confidence.or(call.min_source_confidence).or(Some(comparison));
        Ok((comparison, threshold("minSourceConfidence", source)?))
    }
}

pub fn threshold(name: &str, given: Option<f64>) -> Result<f64> {
    Some(given.unwrap_or(DEFAULT_THRESHOLD))
        .filter(|threshold| (0.0..=1.0).contains(threshold))
        .ok_or_else(|| Code::InvalidArgument.error(format!("{name} must be from 0 to 1")))
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[schemars(rename = "SemanticRequest")]
pub struct Check {
    pub actual: Actual,
    /// What the text should say, in any words.
    pub expected: String,
    #[serde(flatten)]
    pub thresholds: Thresholds,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(rename = "SemanticCompareArguments")]
pub struct One {
    #[serde(flatten)]
    pub check: Check,
    #[serde(flatten)]
    pub view: View,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(rename = "SemanticCompareBatchArguments")]
pub struct Many {
    pub requests: Vec<Check>,
    #[serde(flatten)]
    pub thresholds: Thresholds,
    #[serde(flatten)]
    pub view: View,
}

impl From<One> for Many {
    fn from(One { check, view }: One) -> Many {
        Many { requests: vec![check], thresholds: Thresholds::default(), view }
    }
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(inline)]
pub struct Asserting<Checks> {
    #[serde(flatten)]
    pub checks: Checks,
    /// How long to wait for the page to satisfy it. Unless set, the page is judged once.
    pub wait_ms: Option<f64>,
    /// Asserts that the text surely says something different.
    pub not: Option<bool>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub enum Status {
    Passed,
    Failed,
    Inconclusive,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
pub enum Choice {
    Equivalent,
    Different,
    InsufficientEvidence,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub enum Basis {
    Deterministic,
    Semantic,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub enum Freshness {
    Snapshot,
    Verified,
    Changed,
}

#[derive(Debug, Clone, Copy, Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct SemanticUsage {
    #[serde(flatten)]
    pub provider: Usage,
    pub observation_ms: f64,
    pub verification_ms: f64,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Comparison {
    pub status: Status,
    pub choice: Choice,
    /// How sure the comparison is.
    pub confidence: f64,
    /// How sure it is that the right text was compared.
    pub source_confidence: f64,
    pub threshold: f64,
    pub source_threshold: f64,
    /// Whether code or a model compared the texts.
    pub source: Basis,
    pub tier: Tier,
    /// Why it did not pass.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    pub evidence: Evidence,
    /// An assertion reads its source again before it returns; a comparison does not.
    pub freshness: Freshness,
    /// What a changed source shows now, if it is still there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub current_evidence: Option<Evidence>,
    /// Set when exactly one model took part.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty", default)]
    pub models: Vec<String>,
    /// That of the whole batch.
    pub usage: SemanticUsage,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Comparisons {
    pub results: Vec<Comparison>,
    pub usage: SemanticUsage,
}

/// The `semantic` field of a failed assertion's error.
#[derive(Debug, Serialize)]
pub struct Failure {
    pub results: Vec<Comparison>,
    pub expected: Vec<String>,
}
