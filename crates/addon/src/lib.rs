//! The napi boundary, and nothing else. Everything crosses it as JSON; errors cross as data.

mod pump;

use std::sync::Arc;

use jev_commands::Options;
use jev_operations::{Code, Error};
use napi_derive::napi;
use pump::Pump;
use serde_json::{Map, Value};

/// What one `JevBrowser` is in Rust.
#[napi]
pub struct Core(Arc<jev_commands::Core>);

#[napi]
impl Core {
    #[napi(constructor, catch_unwind)]
    pub fn new(options: String) -> napi::Result<Self> {
        start_logging();
        let core = object(&options).and_then(Options::read).and_then(jev_commands::Core::new);
        Ok(Core(Arc::new(core.map_err(thrown)?)))
    }

    /// Starts a command. It runs for as long as JavaScript pumps it.
    #[napi(catch_unwind)]
    pub fn start(&self, command: String, arguments: String) -> Pump {
        let core = Arc::clone(&self.0);
        Pump::spawn(|driver, cancel| async move { core.call(&command, object(&arguments)?, driver, &cancel).await })
    }

    /// How a test report names a call.
    #[napi(catch_unwind)]
    pub fn title(&self, command: String, arguments: String) -> String {
        self.0.title(&command, object(&arguments).unwrap_or_default())
    }

    /// Gathers what a test report shows of an error.
    #[napi(catch_unwind)]
    pub fn explain(&self, error: String) -> Pump {
        let core = Arc::clone(&self.0);
        Pump::spawn(|driver, cancel| async move { core.explain(object(&error)?.into(), driver, &cancel).await })
    }

    /// The Playwright selectors that lead to a ref, as a JSON array.
    #[napi(catch_unwind)]
    pub fn selector(&self, name: String) -> napi::Result<String> {
        Ok(Value::from(self.0.session.selector(&name).map_err(thrown)?.0).to_string())
    }
}

/// Puts one request to a System One endpoint, for `JevDecisionEngine`.
#[napi(catch_unwind)]
pub fn decide(options: String, request: String) -> Pump {
    start_logging();
    Pump::spawn(|_, cancel| async move { jev_commands::decide(object(&options)?, object(&request)?, &cancel).await })
}

/// Runs the command line. Its requests are for `js/host.ts`, and its result is the exit status.
#[napi(catch_unwind)]
pub fn serve(invocation: String) -> Pump {
    start_logging();
    Pump::spawn(|host, stop| async move {
        let invocation = serde_json::from_str(&invocation).map_err(|error| Code::Config.error(error.to_string()))?;
        Ok(jev_serve::main(invocation, host, stop).await.to_string())
    })
}

/// The command, request and error tables as JSON.
#[napi(catch_unwind)]
pub fn describe() -> String {
    jev_commands::describe().to_string()
}

/// Whether a list of hosts from Rust allows a URL. The driver asks between calls too, when no pump runs.
#[napi(catch_unwind)]
pub fn allows(hosts: Vec<String>, url: String) -> bool {
    jev_operations::hosts::Hosts::try_from(hosts).is_ok_and(|hosts| hosts.allows(&url))
}

fn object(json: &str) -> Result<Map<String, Value>, Error> {
    // The parser's message gives a place and never quotes the text.
    serde_json::from_str(json)
        .map_err(|error| Code::InvalidArgument.error(format!("the arguments cannot be read: {error}")))
}

fn thrown(error: Error) -> napi::Error {
    napi::Error::from_reason(serde_json::json!(error).to_string())
}

/// Logs go to stderr, and only when `JEV_LOG` is set: `1`, a level, or `target=level` pairs.
fn start_logging() {
    use tracing_subscriber::filter::Targets;
    use tracing_subscriber::prelude::*;
    let Some(wanted) = std::env::var("JEV_LOG").ok().filter(|wanted| !wanted.is_empty()) else { return };
    // A bare level is for our crates alone: the HTTP stack's logs could hold a key.
    let ours = |level: tracing::Level| Targets::new().with_target("jev", level);
    let filter = match (wanted.parse::<tracing::Level>(), wanted.contains('=')) {
        (Ok(level), _) if wanted != "1" => ours(level),
        (_, true) => wanted.parse().unwrap_or_default(),
        _ => ours(tracing::Level::DEBUG),
    };
    let layer = tracing_subscriber::fmt::layer().with_writer(std::io::stderr).with_filter(filter);
    // It fails only when an earlier JevBrowser has started it.
    let _ = tracing_subscriber::registry().with(layer).try_init();
}
