//! Reads JSON arguments, with errors that name the argument and never quote its value.

use jev_operations::{Code, Result};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

/// Refuses keys that the schema's `properties` lack. `subject` names what takes them.
pub fn refuse_unknown(given: &Map<String, Value>, schema: &Value, subject: &str, code: Code) -> Result<()> {
    let empty = Map::new();
    let known = schema["properties"].as_object().unwrap_or(&empty);
    let Some(unknown) = given.keys().find(|key| !known.contains_key(*key)) else { return Ok(()) };
    let closest = known.keys().find(|key| strsim::jaro_winkler(&key.to_lowercase(), &unknown.to_lowercase()) > 0.88);
    let advice = match (crate::habits::replacement(unknown), closest) {
        (Some(replacement), _) => replacement.to_owned(),
        (_, Some(key)) => format!("Did you mean {key}?"),
        _ => format!("It takes: {}.", known.keys().map(String::as_str).collect::<Vec<_>>().join(", ")),
    };
    Err(code.error(format!("{subject} does not take {unknown:?}")).advice(advice))
}

pub fn read<T: DeserializeOwned>(given: Map<String, Value>, schema: &Value, subject: &str, code: Code) -> Result<T> {
    let given = Value::Object(given);
    T::deserialize(&given).map_err(|error| {
        // Serde does not say where in a flattened struct it failed; the schema does.
        let located = jsonschema::validator_for(schema).ok().and_then(|validator| {
            let fault = validator.iter_errors(&given).next()?;
            let path = fault.instance_path().as_str().trim_start_matches('/').replace('/', ".");
            Some(fault.masked_with(if path.is_empty() { "the argument" } else { &path }).to_string())
        });
        code.error(format!("{subject}: {}", located.unwrap_or_else(|| error.to_string())))
    })
}
