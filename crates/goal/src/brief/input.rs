//! What a goal has to put into a page: the caller's values, and data written in the instruction.

use std::borrow::Cow;
use std::ops::Range;

use indexmap::IndexMap;
use jev_language::instruction::Value;
use jev_language::words::identifier_words;
use jev_operations::{Code, Result};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde_json::Value as Json;

const MOST_VALUES: usize = 500;

/// What to enter, by name. Objects may nest, and an array of scalars chooses several options.
#[derive(Clone, Default, Deserialize)]
pub struct GoalValues(IndexMap<String, Json>);

impl JsonSchema for GoalValues {
    fn schema_name() -> Cow<'static, str> {
        "GoalValues".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "object", "properties": {}, "additionalProperties": true })
    }
}

/// An option that is known only by how it starts and ends.
#[derive(Debug, Clone, Default)]
pub struct Affixes {
    pub start: String,
    pub end: String,
}

#[derive(Debug, Clone)]
pub struct Input {
    /// The JSON Pointer of a supplied value.
    pub path: Option<String>,
    pub value: Value,
    /// The members of an array.
    pub items: Option<Vec<Value>>,
    /// Set for a boolean.
    pub switch: Option<bool>,
    /// What its field may be called.
    pub hints: Vec<String>,
    /// The names of the objects around it, such as `billing`.
    pub group: String,
    /// The instruction's words that give it.
    pub words: Range<usize>,
    /// The instruction's words that say where it goes.
    pub hint_words: Vec<usize>,
    /// The task that names it; any task may use one that none names.
    pub task: Option<usize>,
    pub affixes: Option<Affixes>,
    /// The words that say where on the page its text is, until that has been read.
    pub source: Option<Range<usize>>,
    /// The text helper wrote it.
    pub is_generated: bool,
}

impl Input {
    pub fn new(value: Value) -> Input {
        Input {
            path: None,
            value,
            items: None,
            switch: None,
            hints: Vec::new(),
            group: String::new(),
            words: 0..0,
            hint_words: Vec::new(),
            task: None,
            affixes: None,
            source: None,
            is_generated: false,
        }
    }

    /// Its one value, or each member of an array.
    pub fn members(&self) -> &[Value] {
        self.items.as_deref().unwrap_or(std::slice::from_ref(&self.value))
    }

    /// How messages call it.
    pub fn shown(&self) -> String {
        self.value.shown()
    }
}

impl GoalValues {
    /// One input for each leaf, in order.
    pub fn inputs(&self) -> Result<Vec<Input>> {
        let mut inputs = Vec::new();
        for (name, value) in &self.0 {
            gather(&mut vec![name.as_str()], value, &mut inputs)?;
        }
        Ok(inputs)
    }
}

fn gather<'a>(names: &mut Vec<&'a str>, json: &'a Json, inputs: &mut Vec<Input>) -> Result<()> {
    let key = names.join(".");
    let refuse = |what: &str| Code::InvalidArgument.error(format!("values.{key} {what}"));
    let scalar = |json: &Json| match json {
        Json::String(text) => Ok(Value::named(&key, text)),
        Json::Number(_) | Json::Bool(_) => Ok(Value::named(&key, &json.to_string())),
        Json::Null => Ok(Value::named(&key, "")),
        _ => Err(refuse("may hold only strings, numbers and booleans")),
    };
    let (value, items) = match json {
        Json::Object(members) => {
            for (name, member) in members {
                names.push(name);
                gather(names, member, inputs)?;
                names.pop();
            }
            return Ok(());
        }
        Json::Array(members) => {
            let items: Vec<Value> = members.iter().map(scalar).collect::<Result<_>>()?;
            let texts: Vec<&str> = items.iter().map(|item| item.text.as_str()).collect();
            (Value::named(&key, &texts.join(", ")), Some(items))
        }
        _ => (scalar(json)?, None),
    };
    if inputs.len() == MOST_VALUES {
        return Err(Code::InvalidArgument.error(format!("a goal takes at most {MOST_VALUES} values")));
    }
    let spoken = |names: &[&str]| identifier_words(&names.join(" ")).join(" ");
    let (group, leaf) = names.split_at(names.len() - 1);
    let mut hints = vec![spoken(leaf), spoken(names)];
    hints.dedup();
    inputs.push(Input {
        path: Some(names.iter().map(|name| format!("/{}", name.replace('~', "~0").replace('/', "~1"))).collect()),
        items,
        switch: json.as_bool(),
        hints,
        group: spoken(group),
        ..Input::new(value)
    });
    Ok(())
}
