//! Turns what was typed into the JSON that a schema asks for.

use clap::{Arg, ArgAction, ArgMatches};
use jev_operations::{Code, Result};
use serde_json::{Value, json};

use crate::schema::allows;
use crate::{json, stdio};

/// Lists of single words, which may also be given with commas.
const COMMA_SEPARATED: [&str; 2] = ["caps", "allow-hosts"];

/// `maxBytes` and `max_bytes` give `max-bytes`; `baseURL` gives `base-url`.
pub fn kebab(name: &str) -> String {
    let mut words = String::new();
    let mut follows_lower = false;
    for c in name.chars() {
        words.extend((c.is_uppercase() && follows_lower).then_some('-'));
        words.push(if c == '_' { '-' } else { c.to_ascii_lowercase() });
        follows_lower = c.is_lowercase();
    }
    words
}

pub fn flag(long: &str, schema: &Value) -> Arg {
    let flag = described(Arg::new(long.to_owned()).long(long.to_owned()), schema);
    match schema["type"].as_str() {
        Some("boolean") => flag.num_args(0..=1).require_equals(true).default_missing_value("true"),
        Some("array") => flag.action(ArgAction::Append),
        _ => flag,
    }
}

pub fn described(arg: Arg, schema: &Value) -> Arg {
    let one = if schema["type"] == "array" { &schema["items"] } else { schema };
    let choices = one["enum"].as_array().map(|all| all.iter().filter_map(Value::as_str).collect::<Vec<_>>().join("|"));
    let kind = match one["type"].as_str() {
        Some("boolean") => "true|false",
        Some("integer" | "number") => "N",
        Some("string") => "TEXT",
        Some(_) => "JSON",
        None => "VALUE",
    };
    let repeats = if schema["type"] == "array" && !arg.is_positional() { " Repeats." } else { "" };
    let help = format!("{}{repeats}", schema["description"].as_str().unwrap_or_default());
    arg.value_name(choices.unwrap_or(kind.into())).help(help.trim().to_owned()).allow_negative_numbers(true)
}

pub fn texts<'a>(matches: &'a ArgMatches, id: &str) -> Vec<&'a str> {
    matches.try_get_many::<String>(id).ok().flatten().into_iter().flatten().map(String::as_str).collect()
}

/// `None` when nothing was typed. `name` is the flag, without its dashes.
pub async fn read(name: &str, texts: &[&str], schema: &Value) -> Result<Option<Value>> {
    let Some(last) = texts.last() else { return Ok(None) };
    if schema["type"] != "array" {
        return one(name, last, schema).await.map(Some);
    }
    let mut items = Vec::new();
    for text in texts {
        if COMMA_SEPARATED.contains(&name) {
            items.extend(text.split(',').map(|word| Value::from(word.trim())));
            continue;
        }
        match one(name, text, &schema["items"]).await? {
            Value::Array(all) => items.extend(all),
            item => items.push(item),
        }
    }
    Ok(Some(items.into()))
}

/// Where text is allowed it stays text, unless it is plainly an allowed object or list.
async fn one(name: &str, text: &str, schema: &Value) -> Result<Value> {
    let is_structure = |open: char, kind: &str| text.trim_start().starts_with(open) && allows(schema, kind);
    if allows(schema, "string") {
        let could_be_json = is_structure('{', "object") || is_structure('[', "array");
        return Ok(could_be_json.then(|| serde_json::from_str(text).ok()).flatten().unwrap_or_else(|| text.into()));
    }
    // A place on the page may be given as a ref or in plain words.
    let key = if jev_page::is_ref(text) { "ref" } else { "description" };
    if schema["properties"].get(key).is_some() && !text.trim_start().starts_with(['{', '@', '-']) {
        return Ok(json!({ key: text }));
    }
    if allows(schema, "object") || allows(schema, "array") {
        return structure(name, text).await;
    }
    match serde_json::from_str(text) {
        Ok(value @ Value::Bool(_)) if allows(schema, "boolean") => Ok(value),
        Ok(value @ Value::Number(_)) if allows(schema, "number") => Ok(value),
        _ => {
            let expected = if allows(schema, "number") { "a number" } else { "true or false" };
            Err(Code::InvalidArgument.error(format!("{name} must be {expected}")))
        }
    }
}

/// JSON as it stands, from stdin (`-`) or from a file (`@path`).
pub async fn structure(name: &str, text: &str) -> Result<Value> {
    match text.strip_prefix('@') {
        Some(path) => json::read_file(path),
        None if text == "-" => json::parse(&stdio::read_all().await, "stdin"),
        None => json::parse(text.as_bytes(), &format!("--{name}")),
    }
}
