//! What a run tells its caller. Everything here is masked.

use jev_judge::Usage;
use jev_operations::act::{ActResult, PlanOption};
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "RunStatus")]
pub enum Status {
    Complete,
    /// Nothing is left to do, and nothing proves that the goal is met.
    Unverified,
    Stopped,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "RunReason")]
pub enum Reason {
    Verified,
    UiReadback,
    ModelComplete,
    EffectUnknown,
    ConditionUnmet,
    StepLimit,
    Dialog,
    PermissionRequired,
    MissingInput,
    UnresolvedInput,
    Ambiguous,
    Validation,
    NoMatch,
    ValueMismatch,
    Error,
}

impl Reason {
    pub fn status(self) -> Status {
        match self {
            Reason::Verified | Reason::UiReadback => Status::Complete,
            Reason::ModelComplete | Reason::EffectUnknown | Reason::ConditionUnmet => Status::Unverified,
            _ => Status::Stopped,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "BlockerReason")]
pub enum Obstacle {
    SemanticPermissionRequired,
    NoMatch,
    Ambiguous,
    LowConfidence,
    UnsupportedSelection,
    MissingValue,
    ValueMismatch,
    Validation,
    Captcha,
    SecondFactor,
    Credentials,
    HostNotAllowed,
    NotAsked,
    NeedsConsent,
    Forbidden,
    Dialog,
    Budget,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct RunResult {
    pub status: Status,
    pub reason: Reason,
    pub url: String,
    pub steps: Vec<RunStep>,
    pub inputs: Vec<InputReport>,
    pub effects: Vec<Effect>,
    pub checkpoints: Vec<Checkpoint>,
    pub regions: Vec<Region>,
    pub blockers: Vec<Blocker>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verification: Option<Verification>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub continuation: Option<Continuation>,
    pub usage: Usage,
    /// The steps as Playwright code.
    pub code: String,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct RunStep {
    #[serde(flatten)]
    pub result: ActResult,
    /// The three best, the chosen one among them.
    pub candidates: Vec<Candidate>,
    /// The text helper wrote what was typed.
    #[serde(skip_serializing_if = "std::ops::Not::not", default)]
    pub generated: bool,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[schemars(rename = "RunCandidate")]
pub struct Candidate {
    pub role: String,
    pub name: String,
    pub context: String,
    pub probability: f64,
}

#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
#[schemars(rename = "RunInput")]
pub struct InputReport {
    /// A JSON Pointer into `values`.
    pub path: String,
    pub applied: bool,
    /// A saved record showed it.
    pub readback: bool,
    /// The name of its field.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resolution: Option<Resolution>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[schemars(rename = "InputResolution")]
pub struct Resolution {
    /// Always `semantic`.
    pub source: &'static str,
    pub confidence: f64,
    pub threshold: f64,
    pub options: Vec<PlanOption>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    pub models: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum EffectKind {
    Input,
    Advance,
    Commit,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum EffectState {
    Attempted,
    Observed,
    Unknown,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[schemars(rename = "RunEffect")]
pub struct Effect {
    pub id: String,
    pub kind: EffectKind,
    pub status: EffectState,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input: Option<String>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Checkpoint {
    pub id: String,
    pub effect_id: String,
    pub verification: Verification,
    pub input_paths: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result_record_id: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "VerificationSource")]
pub enum Source {
    Caller,
    Inferred,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "VerificationBasis")]
pub enum Basis {
    UiReadback,
    Assertion,
    Condition,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Verification {
    pub source: Source,
    pub basis: Basis,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub record_id: Option<String>,
    /// The paths of the values that the record shows, and of those that it does not.
    pub readback: Vec<String>,
    pub unobserved: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty", default)]
    pub semantic_inputs: Vec<String>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Continuation {
    pub id: String,
    pub reason: Reason,
    /// `commit` while a save is unproven.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pending_effect: Option<EffectKind>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "RegionPurpose")]
pub enum Purpose {
    Act,
    Readback,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "RunRegion")]
pub struct Region {
    pub purpose: Purpose,
    pub name: String,
    pub role: String,
    pub frame: usize,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Blocker {
    pub reason: Obstacle,
    /// What stands in the way, with the page's own words for a validation error.
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input_path: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<BlockerTarget>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub confidence: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub threshold: Option<f64>,
    /// What it was torn between.
    #[serde(skip_serializing_if = "Vec::is_empty", default)]
    pub candidates: Vec<Candidate>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct BlockerTarget {
    pub r#ref: String,
    pub name: String,
    pub role: String,
    pub frame: usize,
}

impl Blocker {
    pub fn of(reason: Obstacle, message: String) -> Blocker {
        Blocker {
            reason,
            message,
            input_path: None,
            target: None,
            confidence: None,
            threshold: None,
            candidates: Vec::new(),
        }
    }
}
