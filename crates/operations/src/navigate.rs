//! Opening a URL.

use schemars::JsonSchema;
use serde::Deserialize;
use url::Url;

use crate::events::Events;
use crate::requests::Goto;
use crate::{Code, Operation, Result};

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
    op.session.state().plan = None;
    op.note(op.ask(&Goto { url: url.to_string() }).await?).await?;
    op.record_goto(&url);
    op.take_events().await
}
