//! Named sessions: a daemon holds a browser, and each command reaches it through a private local socket.
//!
//! A connection carries one [`Request`] line. The daemon answers with `{"progress"}` lines and a `{}` every second,
//! then one envelope. A second line from the client, or its going away, cancels the call.

mod client;
pub mod daemon;
mod registry;

use serde::{Deserialize, Serialize};

use crate::json::Object;
use crate::setup::Setup;
pub use client::{Named, list};

pub const DEFAULT_NAME: &str = "default";

#[derive(Serialize, Deserialize)]
struct Request {
    command: String,
    arguments: Object,
    /// The options on this command line, which the session must have.
    setup: Setup,
}
