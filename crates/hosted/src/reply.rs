//! Checks a reply against what was offered. Nothing that an engine says is used before it has passed here.

use std::time::Duration;

use indexmap::IndexMap;
use jev_judge::Usage;
use serde_json::Value;

use crate::Fault;
use crate::wire::{DecisionAnswer, DecisionQuestion, DecisionRequest, Reply, Tokens};

/// Probabilities come rounded to two decimals, so sums and near ties are only this exact.
const TOLERANCE: f64 = 0.02 + 1e-9;
const ROUNDING: f64 = 0.005;
const MAX_MODEL_NAME: usize = 128;

impl Reply {
    pub fn read(request: &DecisionRequest, reply: &Value) -> Result<Self, Fault> {
        let answers = reply["answers"].as_object().ok_or_else(|| Fault::Malformed("it has no `answers`".into()))?;
        let answers = request.questions.iter().map(|(id, question)| {
            let answer = answers.get(id).ok_or("is missing").and_then(|answer| read_answer(question, answer));
            Ok((id.clone(), answer.map_err(|flaw| Fault::Malformed(format!("the answer to {id:?} {flaw}")))?))
        });
        let count = |name: &str| reply["usage"][name].as_u64().unwrap_or(0);
        let model = reply["model"].as_str().filter(|name| (1..=MAX_MODEL_NAME).contains(&name.len()));
        Ok(Self {
            answers: answers.collect::<Result<_, Fault>>()?,
            models: model.map(String::from).into_iter().collect(),
            tokens: Tokens { input_tokens: count("input_tokens"), output_tokens: count("output_tokens") },
            requests: 1,
        })
    }

    pub(crate) fn add_to(&self, usage: &mut Usage, elapsed: Duration) {
        usage.requests += self.requests as u64;
        usage.questions += self.answers.len() as u64;
        usage.serial_decision_depth += 1;
        usage.input_tokens = usage.input_tokens.saturating_add(self.tokens.input_tokens);
        usage.output_tokens = usage.output_tokens.saturating_add(self.tokens.output_tokens);
        usage.provider_ms += elapsed.as_micros() as f64 / 1000.0;
    }

    /// Adds the reply to another chunk of the same request.
    pub(crate) fn merge(mut self, other: Self) -> Self {
        self.answers.extend(other.answers);
        for model in other.models {
            if !self.models.contains(&model) {
                self.models.push(model);
            }
        }
        self.tokens.input_tokens = self.tokens.input_tokens.saturating_add(other.tokens.input_tokens);
        self.tokens.output_tokens = self.tokens.output_tokens.saturating_add(other.tokens.output_tokens);
        self.requests += other.requests;
        self
    }
}

fn read_answer(question: &DecisionQuestion, answer: &Value) -> Result<DecisionAnswer, &'static str> {
    if !answer["type"].is_null() && answer["type"] != question.kind() {
        return Err("is of another type than the question");
    }
    let confidence = || fraction(&answer["confidence"]).ok_or("has no confidence between 0 and 1");
    match question {
        DecisionQuestion::Choice { criteria, .. } => {
            let choice = answer["choice"].as_str().filter(|label| criteria.contains_key(*label));
            let choice = choice.ok_or("is not one of the options offered")?;
            let probabilities = distribution(&answer["probabilities"], criteria.keys().cloned())?;
            let chosen = probabilities.get(choice).copied().unwrap_or(0.0);
            if probabilities.values().any(|p| p - chosen > TOLERANCE) {
                return Err("contradicts its own probabilities");
            }
            Ok(DecisionAnswer::Choice { choice: choice.into(), confidence: confidence()?, probabilities })
        }
        DecisionQuestion::Noul { .. } => {
            Ok(DecisionAnswer::Noul { noul: fraction(&answer["noul"]).ok_or("has no probability between 0 and 1")? })
        }
        DecisionQuestion::Score { criteria, .. } => {
            let levels = 0.0..=criteria.len().saturating_sub(1) as f64;
            Ok(DecisionAnswer::Score {
                score: answer["score"].as_f64().filter(|score| levels.contains(score)).ok_or("is off the scale")?,
                confidence: confidence()?,
                legend: answer["legend"].clone(),
                probabilities: distribution(&answer["probabilities"], (0..criteria.len()).map(|i| i.to_string()))?,
            })
        }
    }
}

/// The probabilities in the order offered, or none if the engine gives none.
fn distribution(
    given: &Value,
    labels: impl ExactSizeIterator<Item = String>,
) -> Result<IndexMap<String, f64>, &'static str> {
    let given = match given {
        Value::Null => return Ok(IndexMap::new()),
        Value::Object(given) => given,
        _ => return Err("has probabilities that are not a map"),
    };
    let slack = TOLERANCE + ROUNDING * labels.len() as f64;
    let known: IndexMap<_, _> = labels.filter_map(|label| fraction(given.get(&label)?).map(|p| (label, p))).collect();
    if known.len() != given.len() {
        return Err("has a probability that is out of range, or for something not offered");
    }
    if !known.is_empty() && (known.values().sum::<f64>() - 1.0).abs() > slack {
        return Err("has probabilities that do not add up to 1");
    }
    Ok(known)
}

fn fraction(value: &Value) -> Option<f64> {
    value.as_f64().filter(|number| (0.0..=1.0).contains(number))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn read(question: &Value, answer: &Value) -> Result<Reply, Fault> {
        let request = serde_json::from_value(json!({ "state": "", "questions": { "q": question } })).unwrap();
        Reply::read(&request, &json!({ "answers": { "q": answer }, "usage": { "input_tokens": null } }))
    }

    #[test]
    fn a_choice_must_be_offered_and_consistent() {
        let question = json!({ "type": "choice", "criteria": { "a": null, "b": null } });
        for good in [
            json!({ "choice": "a", "confidence": 1 }),
            json!({ "type": "choice", "choice": "a", "confidence": 0, "probabilities": { "b": 0.51, "a": 0.5 } }),
            json!({ "choice": "a", "confidence": 0.96, "probabilities": { "a": 0.98 } }),
        ] {
            assert!(read(&question, &good).is_ok(), "{good}");
        }
        for bad in [
            json!("a"),
            json!({ "choice": "c", "confidence": 1 }),
            json!({ "choice": "a" }),
            json!({ "choice": "a", "confidence": "1" }),
            json!({ "choice": "a", "confidence": 1.2 }),
            json!({ "type": "noul", "choice": "a", "confidence": 1 }),
            json!({ "choice": "a", "confidence": 1, "probabilities": { "a": 0.1, "b": 0.9 } }),
            json!({ "choice": "a", "confidence": 1, "probabilities": { "a": 0.9, "b": 0.9 } }),
            json!({ "choice": "a", "confidence": 1, "probabilities": { "a": 1, "c": 0 } }),
        ] {
            assert!(matches!(read(&question, &bad), Err(Fault::Malformed(_))), "{bad}");
        }
    }

    #[test]
    fn nouls_and_scores_stay_on_their_scale() {
        let noul = json!({ "type": "noul", "instructions": "?" });
        assert_eq!(read(&noul, &json!({ "noul": 0.25 })).unwrap().answers["q"], DecisionAnswer::Noul { noul: 0.25 });
        assert!(read(&noul, &json!({ "noul": -0.1 })).is_err());
        let score = json!({ "type": "score", "criteria": ["low", "middle", "high"] });
        assert!(
            read(&score, &json!({ "score": 1.5, "confidence": 0.5, "probabilities": { "1": 0.5, "2": 0.5 } })).is_ok()
        );
        assert!(read(&score, &json!({ "score": 2.1, "confidence": 1 })).is_err());
    }
}
