//! A whole session as a Playwright Test file.

use std::fmt::Write;

use indexmap::IndexMap;
use jev_language::words::identifier_words;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::MOST_ENTRIES;
use super::source::{Source, Variable, string_literal};
use crate::{Code, Operation, Result};

const READ_VALUE: &str = "
function value(name = '') {
  const text = process.env[name];
  if (text === undefined) throw new Error(`Set ${name} in the environment.`);
  return text;
}
";

#[derive(Deserialize, JsonSchema)]
pub struct ExportArguments {
    /// The test's title.
    pub title: Option<String>,
    /// Also save it under this name in the output folder, such as checkout.spec.ts.
    pub filename: Option<String>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "ExportedSpec")]
pub struct Exported {
    /// A test that needs only @playwright/test. It is both JavaScript and TypeScript.
    pub code: String,
    /// The environment variables that it reads its values from.
    pub variables: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
}

pub async fn export(op: &Operation, arguments: ExportArguments) -> Result<Exported> {
    let (made, body) = op.journal(|journal| {
        let entries = journal.entries.iter().map(|(_, source)| source.clone());
        (journal.made, Source::joining(journal.start.clone().into_iter().chain(entries), "\n"))
    });
    if made == 0 {
        let advice = "Take some steps first. On the command line, name the session that took them with --session.";
        return Err(Code::InvalidArgument.error("this session has done nothing to export").advice(advice));
    }
    if made > MOST_ENTRIES {
        return Err(Code::StepLimit.error(format!("a session of more than {MOST_ENTRIES} inputs cannot be exported")));
    }
    let mut variables = IndexMap::new();
    let body = body.render(|variable| format!("value('{}')", environment_name(variable, &mut variables)));
    let title = string_literal(&op.mask(arguments.title.as_deref().unwrap_or("recorded session")));
    let imports = if body.lines().any(|line| line.starts_with("await expect")) { "expect, test" } else { "test" };
    let mut code =
        format!("import {{ {imports} }} from '@playwright/test';\n\ntest({title}, async ({{ page }}) => {{\n");
    body.lines().for_each(|line| writeln!(code, "  {line}").expect("a string takes any text"));
    code.extend(["});\n", if variables.is_empty() { "" } else { READ_VALUE }]);
    let path = arguments.filename.map(|filename| save(op, &filename, &code)).transpose()?;
    Ok(Exported { code, variables: variables.into_values().collect(), path })
}

/// `VALUE_FIRST_NAME` for `firstName`, and `VALUE_FIRST_NAME_2` once that name stands for another text.
fn environment_name(variable: &Variable, known: &mut IndexMap<Variable, String>) -> String {
    if let Some(name) = known.get(variable) {
        return name.clone();
    }
    let words =
        identifier_words(&variable.name).into_iter().filter(|word| word.chars().all(|c| c.is_ascii_alphanumeric()));
    let stem = std::iter::once("value".to_owned()).chain(words).collect::<Vec<_>>().join("_").to_uppercase();
    let mut names = std::iter::once(stem.clone()).chain((2..).map(|number| format!("{stem}_{number}")));
    let name = names.find(|name| !known.values().any(|taken| taken == name)).unwrap_or_default();
    known.insert(variable.clone(), name.clone());
    name
}

fn save(op: &Operation, filename: &str, code: &str) -> Result<String> {
    let path = op.session.fresh_output(filename)?;
    let refused = |error| Code::FileAccessDenied.error(format!("{} cannot be written: {error}", path.display()));
    std::fs::write(&path, code).map_err(refused)?;
    Ok(path.to_string_lossy().into_owned())
}
