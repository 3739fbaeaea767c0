//! The `find` command.

use jev_page::find::{self, Match};
use regex::{Regex, RegexBuilder};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::native::invalid;
use crate::native::output::{Output, divert};
use crate::{Operation, Result, View};

const DEFAULT_RESULTS: usize = 20;
const LONGEST_PATTERN: usize = 2000;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct FindArguments {
    text: Option<String>,
    regex: Option<String>,
    max_results: Option<usize>,
    offset: Option<usize>,
    filename: Option<String>,
    #[serde(flatten)]
    view: View,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "FindResult")]
pub struct Found {
    matches: Vec<Match>,
    total: usize,
    /// More matches follow: pass `offset`.
    truncated: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<String>,
}

/// A regular expression, bare or as JavaScript writes one: `/total/i`. `argument` names it in a refusal.
pub(crate) fn pattern(source: &str, argument: &str) -> Result<Regex> {
    if source.len() > LONGEST_PATTERN {
        return Err(invalid(format!("{argument} is longer than {LONGEST_PATTERN} bytes")));
    }
    let literal = source.strip_prefix('/').and_then(|rest| rest.rsplit_once('/'));
    let (body, flags) =
        literal.filter(|(_, flags)| flags.chars().all(|flag| "gimsu".contains(flag))).unwrap_or((source, ""));
    let mut builder = RegexBuilder::new(body);
    builder
        .case_insensitive(flags.contains('i'))
        .multi_line(flags.contains('m'))
        .dot_matches_new_line(flags.contains('s'));
    builder.build().map_err(|error| {
        let reason = error.to_string().lines().last().unwrap_or_default().replace("error: ", "");
        invalid(format!("{argument} is not a regular expression: {reason}"))
    })
}

pub async fn find(op: &Operation, arguments: FindArguments) -> Result<Found> {
    let FindArguments { text, regex, max_results, offset, filename, view } = arguments;
    let pattern = match (text.filter(|text| !text.trim().is_empty()), regex) {
        (Some(text), None) => {
            let words: Vec<String> = text.split_whitespace().map(regex::escape).collect();
            pattern(&format!("(?i){}", words.join(r"\s+")), "text")?
        }
        (None, Some(regex)) => pattern(&regex, "regex")?,
        _ => return Err(invalid("find takes either text or regex")),
    };
    let output = Output::if_named(op, filename.as_deref())?;
    let page = op.observe(&view).await?;
    let hits = find::search(&page, &pattern);
    let rest = hits.get(offset.unwrap_or(0)..).unwrap_or_default();
    let shown = &rest[..rest.len().min(max_results.unwrap_or(DEFAULT_RESULTS))];
    let mut matches = find::describe(&page, shown, &pattern, &mut op.session.state().refs);
    Ok(Found { path: divert(output, &mut matches)?, matches, total: hits.len(), truncated: shown.len() < rest.len() })
}
