//! What the page logged and what it requested.

use jev_page::clip;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::output::{Output, divert};
use super::tabs::shown_url;
use crate::read::pattern;
use crate::{Operation, Result, request};

const LONGEST_MESSAGE: usize = 2000;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct LogArguments {
    /// False: only since the last navigation.
    all: Option<bool>,
    all_tabs: Option<bool>,
    clear: Option<bool>,
    filename: Option<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct LogQuery {
    all_tabs: bool,
    since_navigation: bool,
    /// Forgets the entries of those tabs afterwards.
    clear: bool,
}

impl LogArguments {
    fn query(&self) -> LogQuery {
        LogQuery {
            all_tabs: self.all_tabs == Some(true),
            since_navigation: self.all == Some(false),
            clear: self.clear == Some(true),
        }
    }
}

/// From the most severe down. Each includes those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline, description = "")]
pub enum Level {
    Error,
    Warning,
    Info,
    Debug,
}

#[derive(Deserialize, JsonSchema)]
pub struct ConsoleArguments {
    level: Option<Level>,
    #[serde(flatten)]
    log: LogArguments,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct ReadMessages(LogQuery);
request!(ReadMessages as "readMessages" => Vec<Message>);

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "LoggedMessage")]
pub struct Message {
    /// An uncaught exception is an `error`.
    #[serde(rename = "type")]
    kind: String,
    text: String,
    url: String,
    page_id: u32,
}

#[derive(Serialize, JsonSchema)]
pub struct LoggedMessages {
    messages: Vec<Message>,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<String>,
}

pub async fn console_messages(op: &Operation, arguments: ConsoleArguments) -> Result<LoggedMessages> {
    let ConsoleArguments { level, log } = arguments;
    let output = Output::if_named(op, log.filename.as_deref())?;
    let level_of = |message: &Message| match message.kind.as_str() {
        "error" | "assert" => Level::Error,
        "warning" => Level::Warning,
        "debug" | "trace" | "verbose" => Level::Debug,
        _ => Level::Info,
    };
    let shown = |message: Message| Message {
        text: clip(&op.mask(&message.text), LONGEST_MESSAGE),
        url: shown_url(op, &message.url),
        ..message
    };
    let logged = op.ask(&ReadMessages(log.query())).await?.into_iter();
    let mut messages = logged.filter(|message| level_of(message) <= level.unwrap_or(Level::Debug)).map(shown).collect();
    Ok(LoggedMessages { path: divert(output, &mut messages)?, messages })
}

#[derive(Deserialize, JsonSchema)]
pub struct NetworkArguments {
    /// False: omit loaded images, scripts etc.
    #[serde(rename = "static")]
    with_static: Option<bool>,
    /// URL regex.
    filter: Option<String>,
    #[serde(flatten)]
    log: LogArguments,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct ReadRequests(LogQuery);
request!(ReadRequests as "readRequests" => Vec<Fetched>);

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "LoggedRequest")]
pub struct Fetched {
    method: String,
    url: String,
    resource_type: String,
    page_id: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    failure: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct LoggedRequests {
    requests: Vec<Fetched>,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<String>,
}

pub async fn network_requests(op: &Operation, arguments: NetworkArguments) -> Result<LoggedRequests> {
    let NetworkArguments { with_static, filter, log } = arguments;
    let filter = filter.as_deref().map(|filter| pattern(filter, "filter")).transpose()?;
    let output = Output::if_named(op, log.filename.as_deref())?;
    let is_wanted = |request: &Fetched| {
        let is_static = matches!(request.resource_type.as_str(), "image" | "font" | "script" | "stylesheet" | "media");
        let has_loaded = request.failure.is_none() && request.status.is_some_and(|status| status < 400);
        !(with_static == Some(false) && is_static && has_loaded)
            && filter.as_ref().is_none_or(|filter| filter.is_match(&request.url))
    };
    let logged = op.ask(&ReadRequests(log.query())).await?.into_iter();
    let mut requests = logged.map(|one| Fetched { url: shown_url(op, &one.url), ..one }).filter(is_wanted).collect();
    Ok(LoggedRequests { path: divert(output, &mut requests)?, requests })
}
