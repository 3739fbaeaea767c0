//! Opening a URL.

use schemars::JsonSchema;
use serde::Deserialize;
use url::Url;

use crate::events::Events;
use crate::requests::{Goto, Happenings};
use crate::{Code, Operation, Request, Result};

#[derive(Deserialize, JsonSchema)]
pub struct GotoArguments {
    /// An http or https URL.
    pub url: String,
}

/// Only http, https and `about:blank` open. The refusal does not quote the URL, which may hold a secret.
pub fn openable(url: &str) -> Result<Url> {
    let url = Url::parse(url).map_err(|error| Code::InvalidUrl.error(format!("the URL does not parse: {error}")))?;
    match url.scheme() {
        "http" | "https" => Ok(url),
        _ if url.as_str() == "about:blank" => Ok(url),
        scheme => Err(Code::InvalidUrl.error(format!("{scheme}: URLs are not opened"))),
    }
}

pub async fn goto(op: &Operation, arguments: GotoArguments) -> Result<Events> {
    let url = openable(&arguments.url)?;
    op.check_host(url.as_str())?;
    let events = travel(op, &Goto { url: url.to_string() }).await?;
    op.record_goto(&url);
    Ok(events)
}

/// Performs a request that navigates the tab.
pub(crate) async fn travel(op: &Operation, request: &impl Request<Reply = Happenings>) -> Result<Events> {
    op.session.state().plan = None;
    op.take_blocked().await?;
    let happenings = match op.ask(request).await {
        Ok(happenings) => happenings,
        Err(error) => return Err(op.explain_blocked(error).await),
    };
    op.check_host(&happenings.url)?;
    op.note(happenings).await?;
    op.take_events().await
}
