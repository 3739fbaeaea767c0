//! The request of `ask`: typed questions about a state of the caller's own.

use std::time::Duration;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::Fault;
use crate::wire::{DecisionQuestion, DecisionRequest};

const MAX_STATE_CHARACTERS: usize = 60_000;
const MAX_QUESTIONS: usize = 1024;

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AskRequest {
    /// What the questions are about: a string, an object or an array, of at most 60,000 characters.
    pub state: Value,
    /// A map from id to `{type, instructions, criteria?}`, or a list of these with an optional `id`. The type is
    /// `choice`, `noul` or `score`.
    pub questions: Value,
    /// Seconds to wait for the answers; 5 by default.
    pub timeout: Option<f64>,
    /// Return what would be sent to the hosted judge, and send nothing.
    #[serde(default, rename = "showRequest")]
    pub show_request: bool,
}

impl AskRequest {
    pub fn budget(&self) -> Result<Duration, Fault> {
        let seconds = Some(self.timeout.unwrap_or(5.0)).filter(|seconds| *seconds > 0.0 && *seconds <= 3600.0);
        seconds.map(Duration::from_secs_f64).ok_or(Fault::Request("`timeout` must be over 0 and at most 3600".into()))
    }

    pub fn into_decision(self) -> Result<DecisionRequest, Fault> {
        let size = self.state.as_str().map_or_else(|| self.state.to_string().chars().count(), |s| s.chars().count());
        if size > MAX_STATE_CHARACTERS {
            let flaw = format!("`state` has {size} characters, and the limit is {MAX_STATE_CHARACTERS}");
            return Err(Fault::TooLarge(flaw));
        }
        let listed: Vec<(String, Value)> = match self.questions {
            Value::Object(map) => map.into_iter().collect(),
            Value::Array(list) => list.into_iter().enumerate().map(identified).collect::<Result<_, _>>()?,
            _ => return Err(Fault::Request("`questions` must be a map or a list".into())),
        };
        if listed.len() > MAX_QUESTIONS {
            return Err(Fault::Request(format!("`questions` holds more than {MAX_QUESTIONS}")));
        }
        let mut questions = IndexMap::new();
        for (id, question) in listed {
            let question =
                read_question(question).map_err(|flaw| Fault::Request(format!("question {id:?}: {flaw}")))?;
            if questions.insert(id.clone(), question).is_some() {
                return Err(Fault::Request(format!("two questions have the id {id:?}")));
            }
        }
        let request = DecisionRequest { state: self.state, questions };
        request.check().map(|()| request)
    }
}

fn identified((index, mut question): (usize, Value)) -> Result<(String, Value), Fault> {
    match question.as_object_mut().and_then(|fields| fields.shift_remove("id")) {
        None | Some(Value::Null) => Ok((format!("q{}", index + 1), question)),
        Some(Value::String(id)) if !id.is_empty() => Ok((id, question)),
        Some(_) => Err(Fault::Request(format!("questions[{index}].id must be a string that is not empty"))),
    }
}

fn read_question(question: Value) -> Result<DecisionQuestion, String> {
    let Value::Object(given) = question else { return Err("it must be an object".into()) };
    let mut fields = Map::new();
    for (name, value) in given {
        let name = match name.as_str() {
            "kind" => "type".into(),
            "text" => "instructions".into(),
            _ => name,
        };
        if fields.insert(name.clone(), value).is_some() {
            return Err(format!("`{name}` is given twice, once by its alias"));
        }
    }
    if fields.get("instructions").is_none_or(|text| text.is_null() || text == "") {
        return Err("`instructions` is missing".into());
    }
    match serde_json::from_value(fields.into()).map_err(|error| error.to_string())? {
        DecisionQuestion::Noul { criteria: Some(_), .. } => Err("a noul takes no `criteria`".into()),
        question => Ok(question),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn read(state: &str, questions: Value) -> Result<DecisionRequest, Fault> {
        AskRequest { state: state.into(), questions, timeout: None, show_request: false }.into_decision()
    }

    #[test]
    fn a_list_with_aliases_equals_a_map() {
        let list = json!([{ "kind": "noul", "text": "Paid?" }, { "id": "late", "type": "noul", "text": "Late?" }]);
        let map = json!({
            "q1": { "type": "noul", "instructions": "Paid?" },
            "late": { "type": "noul", "instructions": "Late?" },
        });
        assert_eq!(read("", list).unwrap(), read("", map).unwrap());
    }

    #[test]
    fn bad_questions_are_named() {
        let noul = json!({ "type": "noul", "text": "?" });
        assert_eq!(read(&"語".repeat(60_001), json!([noul])).unwrap_err().word(), "state_too_large");
        for (questions, expected) in [
            (json!([]), "at least one"),
            (json!("Paid?"), "a map or a list"),
            (json!([noul, { "id": "q1", "type": "noul", "text": "?" }]), "two questions"),
            (json!([{ "type": "box", "text": "?" }]), "unknown variant `box`"),
            (json!([{ "type": "noul" }]), "`instructions` is missing"),
            (json!([{ "type": "noul", "text": "?", "criteria": { "true": "y" } }]), "no `criteria`"),
            (json!([{ "type": "choice", "text": "?" }]), "missing field `criteria`"),
        ] {
            assert!(read("", questions).unwrap_err().to_string().contains(expected), "{expected}");
        }
    }
}
