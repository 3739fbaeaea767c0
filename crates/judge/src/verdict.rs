//! What a judge answers, and what results say of it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The step of the cascade that decided.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Tier {
    Exact,
    Replay,
    Embedded,
    Hosted,
    Custom,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    /// An index into the question's options.
    Picked(usize),
    NoneFits,
    /// Several options fit equally well.
    Ambiguous,
    /// The judge cannot say; the next one is asked.
    Unsure,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ranked {
    pub index: usize,
    pub probability: f64,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Verdict {
    pub outcome: Outcome,
    /// How sure the judge is of the outcome. Under the question's floor, the next judge is asked.
    pub confidence: f64,
    /// The closest options, best first.
    pub ranking: Vec<Ranked>,
    pub tier: Tier,
    pub models: Vec<String>,
    /// What a refusal should add, such as the model that is missing.
    pub remarks: Vec<String>,
    /// Why a recorded verdict no longer held, so that this one was reached.
    pub repair: Option<Box<str>>,
}

impl Verdict {
    pub fn new(outcome: Outcome, confidence: f64, tier: Tier) -> Verdict {
        Verdict {
            outcome,
            confidence,
            ranking: Vec::new(),
            tier,
            models: Vec::new(),
            remarks: Vec::new(),
            repair: None,
        }
    }

    pub fn exact(outcome: Outcome) -> Verdict {
        Verdict::new(outcome, 1.0, Tier::Exact)
    }

    pub fn unsure(tier: Tier) -> Verdict {
        Verdict::new(Outcome::Unsure, 0.0, tier)
    }

    pub fn picked(&self) -> Option<usize> {
        match self.outcome {
            Outcome::Picked(index) => Some(index),
            _ => None,
        }
    }
}

/// What an operation spent on providers.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Usage {
    pub requests: u64,
    pub questions: u64,
    /// Rounds of requests that had to wait for one another.
    pub serial_decision_depth: u64,
    pub input_tokens: u64,
    pub output_tokens: u64,
    pub provider_ms: f64,
}

/// Who decided, as results report it.
#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Decision {
    pub tier: Tier,
    /// Set when exactly one model took part.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty", default)]
    pub models: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub usage: Option<Usage>,
    /// What had changed, for each recorded verdict that was decided again.
    #[serde(skip_serializing_if = "Vec::is_empty", default)]
    pub repairs: Vec<String>,
    pub elapsed_ms: f64,
}

impl Decision {
    /// Sums up the verdicts behind one result: the furthest tier, and every model.
    pub fn of<'a>(
        verdicts: impl IntoIterator<Item = &'a Verdict>,
        usage: Usage,
        elapsed: std::time::Duration,
    ) -> Decision {
        let (mut tier, mut models, mut repairs) = (Tier::Exact, Vec::new(), Vec::new());
        for verdict in verdicts {
            tier = tier.max(verdict.tier);
            models.extend(verdict.models.iter().cloned());
            repairs.extend(verdict.repair.as_deref().map(String::from));
        }
        models.sort();
        models.dedup();
        Decision {
            tier,
            model: models.first().filter(|_| models.len() == 1).cloned(),
            models,
            repairs,
            usage: (usage.requests > 0).then_some(usage),
            elapsed_ms: (elapsed.as_secs_f64() * 1e5).round() / 100.0,
        }
    }
}
