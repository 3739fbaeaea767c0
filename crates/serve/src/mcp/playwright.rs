//! Playwright MCP's tools and arguments, where ours go by other names.

use jev_operations::{Code, Result};
use serde_json::{Value, json};

use crate::json::Object;

/// The command that a tool stands for, with the arguments rewritten for it.
pub fn translate<'a>(tool: &'a str, arguments: &mut Object) -> Result<&'a str> {
    if let Some(alternative) = alternative(tool) {
        return Err(Code::InvalidArgument.error(format!("there is no tool browser_{tool}")).advice(alternative));
    }
    let (command, implied) = match tool.split_once('_').unwrap_or((tool, "")) {
        ("pdf", "save") => ("pdf", json!({})),
        ("mouse", action @ ("move_xy" | "click_xy" | "down" | "up" | "wheel")) => {
            ("mouse", json!({ "action": action.trim_end_matches("_xy") }))
        }
        (area @ ("localstorage" | "sessionstorage"), action) => {
            rename(arguments, "key", "name");
            ("storage", json!({ "area": area.trim_end_matches("storage"), "action": action }))
        }
        ("cookie", action @ ("list" | "clear")) => ("cookies", json!({ "action": action })),
        (action @ ("start" | "stop"), "tracing") => ("trace", json!({ "action": action })),
        ("unroute", "") => ("route", json!({ "action": "remove" })),
        ("route", "") => {
            let aborts = arguments.shift_remove("abort").is_some_and(|abort| abort != false);
            ("route", json!({ "action": if aborts { "abort" } else { "fulfill" } }))
        }
        ("snapshot", "") => {
            rename(arguments, "target", "scope");
            // Both only make its output smaller, and ours is bounded anyway.
            arguments.retain(|name, value| name != "depth" && (name != "boxes" || *value == true));
            (tool, json!({}))
        }
        ("tabs", "") => {
            arguments.retain(|name, value| name != "isolatedContext" || *value == true);
            if arguments.contains_key("isolatedContext") {
                let error = Code::InvalidArgument.error("tabs does not take \"isolatedContext\"");
                return Err(error.advice("Pass a session_id to any tool for a separate context."));
            }
            (tool, json!({}))
        }
        _ => (tool, Value::Null),
    };
    for (name, value) in implied.as_object().into_iter().flatten() {
        arguments.entry(name).or_insert_with(|| value.clone());
    }
    Ok(command)
}

fn rename(arguments: &mut Object, theirs: &str, ours: &str) {
    if let Some(value) = (!arguments.contains_key(ours)).then(|| arguments.shift_remove(theirs)).flatten() {
        arguments.insert(ours.into(), value);
    }
}

fn alternative(tool: &str) -> Option<&'static str> {
    Some(match tool {
        "run_code" | "run_code_unsafe" => {
            "Nothing runs in Node. With --caps evaluate, browser_evaluate runs in the page."
        }
        "drop" => "browser_file_upload gives files to a target, and browser_drag moves an element.",
        "mouse_drag_xy" => "Use browser_drag, or browser_mouse with move, down, move and up.",
        "emulate_media" => "Start the server with --color-scheme or --reduced-motion.",
        "network_request" => "browser_network_requests lists requests, without headers or bodies.",
        "cookie_get" | "cookie_set" | "cookie_delete" => "With --caps storage, browser_cookies lists, adds and clears.",
        "set_storage_state" => "Start the server with --storage-state.",
        "network_state_set" | "route_list" => "With --caps network, browser_route answers or aborts requests.",
        "generate_locator" => "browser_observe gives a step's Playwright code, and browser_export the session's.",
        "install" => "Run: jev-browser install",
        _ if tool.starts_with("verify_") => "Use browser_assert, browser_wait_for or browser_semantic_assert.",
        _ => return None,
    })
}
