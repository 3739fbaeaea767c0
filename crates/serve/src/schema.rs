//! The table's schemas in their plainest form, which flags are made from and every MCP client accepts.

use jev_commands::{Command, Shows};
use serde_json::{Value, json};

use crate::json::Object;

/// The arguments that a command takes outside the SDK.
pub fn arguments(command: &Command) -> Object {
    let mut arguments = properties(command.schema());
    let shown = match command.surface.shows {
        Shows::Nothing => return arguments,
        Shows::Page => "Return a small tree of the page: true unless set.",
        Shows::Changes => "Return what changed on the page: true unless set.",
    };
    arguments.insert("snapshot".into(), json!({ "type": "boolean", "description": shown }));
    arguments
}

pub fn required(command: &Command) -> impl Iterator<Item = &str> {
    command.schema()["required"].as_array().into_iter().flatten().filter_map(Value::as_str)
}

pub fn properties(schema: &Value) -> Object {
    let all = schema["properties"].as_object().into_iter().flatten();
    all.filter_map(|(name, property)| Some((name.clone(), plain(property)?))).collect()
}

/// Whether a plain schema allows a JSON type. One that names no type allows any.
pub fn allows(schema: &Value, kind: &str) -> bool {
    match (&schema["type"], &schema["anyOf"]) {
        (Value::String(own), _) => own == kind || (own == "integer" && kind == "number"),
        (_, Value::Array(choices)) => choices.iter().any(|choice| allows(choice, kind)),
        _ => true,
    }
}

/// Keeps types, choices and descriptions. `None` for null, and for what only the SDK can pass.
fn plain(schema: &Value) -> Option<Value> {
    if schema["sdkOnly"] == true || schema["type"] == "null" {
        return None;
    }
    let typed = |kind: &Value| {
        let mut one = schema.clone();
        one["type"] = kind.clone();
        one.as_object_mut()?.shift_remove("description");
        plain(&one)
    };
    let listed = ["anyOf", "oneOf", "allOf"].iter().find_map(|key| schema[key].as_array());
    let mut plain = match (schema["type"].as_array(), listed) {
        (Some(kinds), _) => union(kinds.iter().filter_map(typed).collect())?,
        (None, Some(choices)) if schema.get("properties").is_none() => {
            union(choices.iter().filter_map(plain).collect())?
        }
        _ => single(schema)?,
    };
    if let Some(description) = schema["description"].as_str() {
        plain["description"] = description.replace('\n', " ").into();
    }
    Some(plain)
}

fn single(schema: &Value) -> Option<Value> {
    let mut single = json!({});
    if let Some(kind) = schema.get("type") {
        single["type"] = kind.clone();
    }
    if let Some(choices) = schema["enum"].as_array().cloned().or_else(|| Some(vec![schema.get("const")?.clone()])) {
        single["enum"] = choices.into_iter().filter(|choice| !choice.is_null()).collect();
    }
    if schema["type"] == "array" {
        single["items"] = plain(&schema["items"])?;
    }
    if schema["type"] == "object" {
        let properties = properties(schema);
        let required = schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
        if required.clone().any(|name| !properties.contains_key(name)) {
            return None;
        }
        // Some clients refuse an object without `properties`, and others then close it unless told otherwise.
        if properties.is_empty() {
            single["additionalProperties"] = true.into();
        }
        single["properties"] = properties.into();
        if required.clone().next().is_some() {
            single["required"] = required.collect();
        }
    }
    Some(single)
}

fn union(mut choices: Vec<Value>) -> Option<Value> {
    let words = |choice: &Value| choice["enum"].as_array().filter(|_| choice["type"] == "string").cloned();
    match choices.iter().map(words).collect::<Option<Vec<_>>>() {
        _ if choices.len() < 2 => choices.pop(),
        Some(words) => Some(json!({ "type": "string", "enum": words.concat() })),
        None => Some(json!({ "anyOf": choices })),
    }
}
