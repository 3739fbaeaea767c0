//! Shorter names, and those of Playwright CLI.

use serde_json::Value;

pub struct Alias {
    pub name: &'static str,
    pub command: &'static str,
    /// In place of the command's own.
    pub positionals: Option<&'static [&'static str]>,
    /// Arguments that the name implies, as a JSON object.
    implied: &'static str,
}

const fn same(name: &'static str, command: &'static str) -> Alias {
    Alias { name, command, positionals: None, implied: "{}" }
}

const fn with(
    name: &'static str,
    command: &'static str,
    positionals: &'static [&'static str],
    implied: &'static str,
) -> Alias {
    Alias { name, command, positionals: Some(positionals), implied }
}

pub static ALIASES: &[Alias] = &[
    same("fill", "type"),
    same("press", "press_key"),
    same("select", "select_option"),
    same("back", "navigate_back"),
    same("go-back", "navigate_back"),
    same("forward", "navigate_forward"),
    same("go-forward", "navigate_forward"),
    same("upload", "file_upload"),
    same("screenshot", "take_screenshot"),
    same("screenshot-file", "take_screenshot"),
    same("eval", "evaluate"),
    same("console", "console_messages"),
    same("requests", "network_requests"),
    same("state-save", "storage_state"),
    with("uncheck", "check", &["target"], r#"{"checked":false}"#),
    with("dblclick", "click", &["target"], r#"{"doubleClick":true}"#),
    with("dialog-accept", "handle_dialog", &["promptText"], r#"{"accept":true}"#),
    with("dialog-dismiss", "handle_dialog", &[], r#"{"accept":false}"#),
    with("tab-list", "tabs", &[], r#"{"action":"list"}"#),
    with("tab-new", "tabs", &["url"], r#"{"action":"new"}"#),
    with("tab-select", "tabs", &["index"], r#"{"action":"select"}"#),
    with("tab-close", "tabs", &["index"], r#"{"action":"close"}"#),
];

impl Alias {
    pub fn implied(&self) -> serde_json::Map<String, Value> {
        serde_json::from_str(self.implied).expect("the table holds JSON objects")
    }
}
