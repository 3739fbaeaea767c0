//! Prints a reply: one line of JSON, or plain text for `--raw`.

use serde_json::Value;

use crate::reply::{self, Reply};
use crate::stdio;

pub fn print(mut reply: Reply, is_raw: bool) {
    // A picture that is in a file would only flood the reader in base64.
    if let Ok(Value::Object(result)) = &mut reply
        && result.contains_key("mimeType")
        && result.contains_key("path")
    {
        result.shift_remove("data");
    }
    match (reply, is_raw) {
        (Err(failure), true) => stdio::warn(&printable(failure.message())),
        (Ok(result), true) => {
            let mut lines = Vec::new();
            list("", &result, &mut lines);
            stdio::print(&printable(&lines.join("\n")));
        }
        (reply, false) => drop(stdio::print(&reply::envelope(reply).to_string())),
    }
}

/// Page text must not reach a terminal as escape sequences.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n' && c != '\t', "\u{fffd}")
}

/// A `path: value` line for each field. Text of several lines is indented under its path; a list's item is one line.
fn list(path: &str, value: &Value, lines: &mut Vec<String>) {
    let holds_lines = |item: &Value| item.as_object().is_some_and(|fields| fields.values().any(is_lines));
    let inside = |key: &str| if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") };
    match value {
        Value::Object(fields) => fields.iter().for_each(|(key, field)| list(&inside(key), field, lines)),
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                match item {
                    Value::Object(_) if !holds_lines(item) => lines.push(format!("{path}.{index}: {item}")),
                    _ => list(&inside(&index.to_string()), item, lines),
                }
            }
        }
        Value::String(text) if is_lines(value) => lines.push(format!("{path}:\n  {}", text.replace('\n', "\n  "))),
        Value::String(text) => lines.push(format!("{path}: {text}")),
        scalar => lines.push(format!("{path}: {scalar}")),
    }
}

fn is_lines(value: &Value) -> bool {
    value.as_str().is_some_and(|text| text.contains('\n'))
}
