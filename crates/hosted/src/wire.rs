//! The System One contract: what is asked and what is answered.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Fault;

const MAX_OPTIONS: usize = 255;
const MAX_LEVELS: usize = 10;

/// Questions about one state. They are answered independently, and their ids are hidden from the model.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DecisionRequest {
    /// A string, an object or an array.
    pub state: Value,
    #[schemars(with = "BTreeMap<String, DecisionQuestion>")]
    pub questions: IndexMap<String, DecisionQuestion>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "lowercase", deny_unknown_fields)]
pub enum DecisionQuestion {
    /// Which one of these? The model reads the labels as well as their descriptions.
    Choice {
        #[serde(default, skip_serializing_if = "Value::is_null")]
        instructions: Value,
        #[schemars(with = "BTreeMap<String, Value>")]
        criteria: IndexMap<String, Value>,
    },
    /// Yes or no? The criteria may describe `true` and `false`.
    Noul {
        #[serde(default, skip_serializing_if = "Value::is_null")]
        instructions: Value,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[schemars(with = "Option<BTreeMap<String, Value>>")]
        criteria: Option<IndexMap<String, Value>>,
    },
    /// Which level? The criteria describe the levels, lowest first.
    Score {
        #[serde(default, skip_serializing_if = "Value::is_null")]
        instructions: Value,
        criteria: Vec<Value>,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum DecisionAnswer {
    Choice {
        choice: String,
        confidence: f64,
        #[serde(skip_serializing_if = "IndexMap::is_empty")]
        #[schemars(with = "BTreeMap<String, f64>")]
        probabilities: IndexMap<String, f64>,
    },
    Noul {
        /// The probability of yes.
        noul: f64,
    },
    Score {
        /// The expected level, counted from 0.
        score: f64,
        confidence: f64,
        #[serde(skip_serializing_if = "Value::is_null")]
        legend: Value,
        #[serde(skip_serializing_if = "IndexMap::is_empty")]
        #[schemars(with = "BTreeMap<String, f64>")]
        probabilities: IndexMap<String, f64>,
    },
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, JsonSchema)]
pub struct Tokens {
    pub input_tokens: u64,
    pub output_tokens: u64,
}

/// An answer to every question of a request, each checked against what was offered.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Reply {
    pub answers: IndexMap<String, DecisionAnswer>,
    /// The models that answered, as far as they named themselves.
    pub models: Vec<String>,
    pub tokens: Tokens,
    pub requests: usize,
}

impl DecisionRequest {
    /// Refuses what the contract would refuse, before anything is sent.
    pub fn check(&self) -> Result<(), Fault> {
        if !is_prose(&self.state) {
            return Err(Fault::Request("`state` must be a string, an object or an array".into()));
        }
        if self.questions.is_empty() {
            return Err(Fault::Request("`questions` must hold at least one question".into()));
        }
        self.questions.iter().try_for_each(|(id, question)| match question.flaw() {
            Some(flaw) => Err(Fault::Request(format!("question {id:?}: {flaw}"))),
            None => Ok(()),
        })
    }
}

impl DecisionQuestion {
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Choice { .. } => "choice",
            Self::Noul { .. } => "noul",
            Self::Score { .. } => "score",
        }
    }

    fn flaw(&self) -> Option<String> {
        let optional_prose = |value: &Value| value.is_null() || is_prose(value);
        let (Self::Choice { instructions, .. } | Self::Noul { instructions, .. } | Self::Score { instructions, .. }) =
            self;
        match self {
            _ if !optional_prose(instructions) => Some("`instructions` must be a string, an object or an array".into()),
            Self::Choice { criteria, .. } if !(2..=MAX_OPTIONS).contains(&criteria.len()) => {
                Some(format!("a choice takes 2 to {MAX_OPTIONS} options, not {}", criteria.len()))
            }
            Self::Noul { criteria: Some(criteria), .. } if criteria.keys().any(|k| k != "true" && k != "false") => {
                Some("the criteria of a noul are `true` and `false`".into())
            }
            Self::Noul { criteria, .. }
                if instructions.is_null() && criteria.iter().flatten().all(|(_, text)| text.is_null()) =>
            {
                Some("a noul needs `instructions` or `criteria`".into())
            }
            Self::Choice { criteria, .. } | Self::Noul { criteria: Some(criteria), .. }
                if !criteria.values().all(optional_prose) =>
            {
                Some("each description must be a string, an object, an array or null".into())
            }
            Self::Score { criteria, .. } if !(2..=MAX_LEVELS).contains(&criteria.len()) => {
                Some(format!("a score takes 2 to {MAX_LEVELS} levels, not {}", criteria.len()))
            }
            Self::Score { criteria, .. } if !criteria.iter().all(is_prose) => {
                Some("each level must be a string, an object or an array".into())
            }
            _ => None,
        }
    }
}

fn is_prose(value: &Value) -> bool {
    matches!(value, Value::String(_) | Value::Object(_) | Value::Array(_))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn flaw(state: Value, question: Value) -> String {
        let request: DecisionRequest =
            serde_json::from_value(json!({ "state": state, "questions": { "q": question } })).unwrap();
        request.check().err().map(|fault| fault.to_string()).unwrap_or_default()
    }

    #[test]
    fn what_the_contract_refuses_is_refused_here() {
        let yes_no = json!({ "type": "noul", "instructions": "Is it paid?" });
        assert_eq!(flaw(json!("paid"), yes_no.clone()), "");
        assert!(flaw(Value::Null, yes_no).contains("`state`"));
        for (question, expected) in [
            (json!({ "type": "choice", "criteria": { "a": null } }), "2 to 255 options, not 1"),
            (json!({ "type": "choice", "criteria": { "a": 1, "b": 2 } }), "each description"),
            (json!({ "type": "noul" }), "needs `instructions` or `criteria`"),
            (json!({ "type": "noul", "criteria": { "yes": "y" } }), "`true` and `false`"),
            (json!({ "type": "score", "criteria": ["low"] }), "2 to 10 levels"),
            (json!({ "type": "score", "criteria": ["low", null] }), "each level"),
        ] {
            assert!(flaw(json!({}), question).contains(expected), "{expected}");
        }
    }
}
