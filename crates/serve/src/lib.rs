//! The CLI, named sessions and the MCP server, all over the command table. They hold no decisions.
//!
//! Each runs inside Node, where a small host (`js/host.ts`) starts browsers and performs driver requests.

mod browser;
mod cli;
mod host;
mod json;
mod mcp;
mod reply;
mod schema;
mod sessions;
mod setup;
mod stdio;

use std::path::PathBuf;
use std::sync::Arc;

use jev_operations::{Code, Driver};
use serde::Deserialize;
use tokio_util::sync::CancellationToken;

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// The most bytes in one MCP message, JSONL line, stdin argument or JSON file.
const LARGEST_MESSAGE: usize = 16 << 20;

/// How the process was started.
#[derive(Deserialize)]
pub struct Invocation {
    arguments: Vec<String>,
    node: PathBuf,
    script: PathBuf,
    /// Absent on Windows.
    uid: Option<u32>,
}

struct Process {
    invocation: Invocation,
    host: host::Host,
    /// Cancelled by a signal.
    stop: CancellationToken,
}

/// Runs a command line to its exit status.
pub async fn main(invocation: Invocation, host: Arc<dyn Driver>, stop: CancellationToken) -> i32 {
    let process = Process { invocation, host: host::Host::new(host), stop };
    tokio::spawn(async move { cli::run(&process).await }).await.unwrap_or_else(|_| {
        stdio::warn(&Code::OperationFailed.error("a fault in jev-browser itself").to_string());
        1
    })
}
