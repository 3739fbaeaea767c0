//! The caller's values and instruction, as arguments.

use std::borrow::Cow;

use indexmap::IndexMap;
use jev_language::instruction::{Step, Value};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;

use crate::{Code, Operation, Result};

/// The longest instruction, in bytes. Longer text belongs in `values`.
const LONGEST_INSTRUCTION: usize = 16_000;

/// Text to type or choose, by name. Only the names reach a provider, a log or a result.
#[derive(Clone, Default, Deserialize)]
pub struct Values(IndexMap<String, serde_json::Value>);

impl JsonSchema for Values {
    fn schema_name() -> Cow<'static, str> {
        "Values".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "object", "properties": {}, "additionalProperties": { "type": ["string", "number", "boolean"] } })
    }
}

pub fn check_instruction(instruction: &str) -> Result<()> {
    if instruction.trim().is_empty() {
        return Err(Code::InvalidArgument.error("the instruction is empty"));
    }
    if instruction.len() > LONGEST_INSTRUCTION {
        let what = format!("the instruction is longer than {LONGEST_INSTRUCTION} bytes");
        return Err(Code::InvalidArgument.error(what).advice("Pass long text in values."));
    }
    Ok(())
}

impl Operation {
    /// Reads a step, and from now on hides its values.
    pub fn step(&self, instruction: &str, values: &Values) -> Result<Step> {
        check_instruction(instruction)?;
        let read = |(name, value): (&String, &serde_json::Value)| {
            let text = match value {
                serde_json::Value::String(text) => text.clone(),
                serde_json::Value::Number(_) | serde_json::Value::Bool(_) => value.to_string(),
                _ => {
                    return Err(
                        Code::InvalidArgument.error(format!("values.{name} must be a string, a number or a boolean"))
                    );
                }
            };
            if !value.is_boolean() {
                self.session.keep_secret(name, &text);
            }
            Ok(Value::named(name, &text))
        };
        Ok(Step::parse(instruction.trim(), values.0.iter().map(read).collect::<Result<_>>()?))
    }
}
