//! Commands that name their target themselves, and so need no judge.

pub mod artifacts;
pub mod assert;
mod deed;
pub mod fields;
pub mod input;
pub mod logs;
pub(crate) mod output;
pub mod script;
pub mod state;
pub mod tabs;
mod target;
pub mod wait;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::events::{Events, Status};
use crate::{Code, Error, Operation, Result};
pub use target::{Aim, Place};

#[derive(Deserialize, JsonSchema)]
pub struct NoArguments {}

/// What an input came to, with whatever it set off.
#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "NativeResult")]
pub struct Outcome {
    pub status: Status,
    #[serde(flatten)]
    pub events: Events,
}

async fn outcome(op: &Operation) -> Result<Outcome> {
    let events = op.take_events().await?;
    Ok(Outcome { status: events.status(), events })
}

/// A result that is one word, and the file that was written if there is one.
#[derive(Debug, Default, Serialize, JsonSchema)]
#[schemars(rename = "NativeReport")]
pub struct Report {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
}

impl Report {
    fn status(status: &'static str) -> Report {
        Report { status: Some(status), path: None }
    }

    fn path(path: String) -> Report {
        Report { status: None, path: Some(path) }
    }
}

pub(crate) fn invalid(what: impl Into<String>) -> Error {
    Code::InvalidArgument.error(what)
}
