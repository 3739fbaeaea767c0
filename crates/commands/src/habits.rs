//! Stagehand's options: each either works under its old name, or fails with what replaces it.

use jev_language::words::words;
use jev_operations::{Code, Result};
use serde_json::{Map, Value};

const COMMANDS: &[&str] = &["act", "observe", "extract", "run"];

const RENAMED: &[(&str, &str)] =
    &[("variables", "values"), ("timeout", "timeoutMs"), ("selector", "scope"), ("ignoreSelectors", "exclude")];

const MODEL: &str = "No model is needed. For a hosted one, pass apiKey, baseURL or model to JevBrowser.";
const CACHE: &str = "Pass replay: { dir } to JevBrowser.";
const PAGE: &str = "A JevBrowser works on one Page: use new JevBrowser({ page }) for each.";
const DRIVEN: &str = "A goal picks its steps among the page's controls. Put what it must do in the instruction.";

const REPLACED: &[(&str, &str)] = &[
    ("page", PAGE),
    ("model", MODEL),
    ("modelName", MODEL),
    ("executionModel", MODEL),
    ("llmClient", MODEL),
    ("cache", CACHE),
    ("cacheDir", CACHE),
    ("serverCache", CACHE),
    ("selfHeal", "Pass replay: { dir, mode: 'auto' } to JevBrowser; mode 'frozen' never heals."),
    ("env", "Use JevBrowser.launch() for a local browser, and JevBrowser.launch({ cdpEndpoint }) for a remote one."),
    ("localBrowserLaunchOptions", "Pass headless, launchOptions and contextOptions to JevBrowser.launch()."),
    ("verbose", "Set JEV_LOG=1 in the environment."),
    ("locator", "Pass scope, a CSS selector or a ref."),
    ("ignoreLocators", "Pass exclude, a list of CSS selectors."),
    ("screenshot", "Data is copied from the page's text, never read from a picture. Leave it out."),
    ("output", "Call extract(instruction, schema) after the run."),
    ("mode", DRIVEN),
    ("tools", DRIVEN),
    ("systemPrompt", DRIVEN),
];

/// What to do in place of an option that is not taken.
pub(crate) fn replacement(option: &str) -> Option<&'static str> {
    REPLACED.iter().find(|(old, _)| *old == option).map(|(_, advice)| *advice)
}

pub(crate) fn translate(command: &str, given: &mut Map<String, Value>) -> Result<()> {
    for (old, new) in RENAMED.iter().filter(|_| COMMANDS.contains(&command)) {
        let Some(mut value) = given.remove(*old) else { continue };
        match (*old, &mut value) {
            ("variables", Value::Object(variables)) => {
                for variable in variables.values_mut() {
                    if let Some(described) = variable.get_mut("value") {
                        *variable = described.take();
                    }
                }
            }
            ("selector", Value::String(selector)) if selector.starts_with('/') || selector.starts_with("xpath=") => {
                let advice = "Pass scope, a CSS selector or a ref such as plan.action.target.id.";
                return Err(Code::InvalidSelector.error(format!("{command} does not take XPath")).advice(advice));
            }
            _ => {}
        }
        if given.insert((*new).to_owned(), value).is_some() {
            return Err(Code::InvalidArgument.error(format!("{command} takes {new} or {old}, not both")));
        }
    }
    let instruction = given.get("instruction").and_then(Value::as_str).filter(|_| command == "extract");
    if instruction.is_some_and(asks_for_summary) {
        let advice = "Call read() for the page's text, and summarise that. For one that the page shows, ask for \"the summary\".";
        return Err(Code::InvalidArgument
            .error("extract copies what the page shows, and writes no summary")
            .advice(advice));
    }
    Ok(())
}

/// "Summarise the page" and "a short summary", but not "the order summary" or "a link to the summary".
fn asks_for_summary(instruction: &str) -> bool {
    let words = words(&instruction[..instruction.floor_char_boundary(400)]);
    let is_indefinite =
        |at: usize| words[..at].iter().rev().take(3).take_while(|word| *word != "the").any(|word| word == "a");
    words.iter().enumerate().any(|(at, word)| match word.as_str() {
        "summarise" | "summarize" | "paraphrase" => true,
        "summary" => is_indefinite(at) && words.get(at + 1).is_none_or(|next| next == "of"),
        _ => false,
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_summary_is_asked_for_only_when_it_would_have_to_be_written() {
        for asked in ["Summarize this page", "extract a brief summary of the article", "Give me a summary"] {
            assert!(super::asks_for_summary(asked), "{asked}");
        }
        for shown in ["the order summary", "a link to the summary", "the summary of each post", "a summary row's total"]
        {
            assert!(!super::asks_for_summary(shown), "{shown}");
        }
    }
}
