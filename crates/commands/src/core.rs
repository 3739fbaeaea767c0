//! A session with its judges: what one `JevBrowser`, or one CLI or MCP session, is in Rust.

use std::panic::AssertUnwindSafe;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use futures::FutureExt;
use jev_operations::{Code, Driver, Operation, Result, Session, Settings};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};
use tokio_util::sync::CancellationToken;

use crate::judges::{JudgeOptions, Judges};
use crate::{arguments, command, habits, table};

/// A day: longer than any real call, and short enough for every timer.
const LONGEST_TIMEOUT: Duration = Duration::from_secs(86_400);

#[derive(Deserialize, JsonSchema)]
#[schemars(rename = "CoreOptions")]
pub struct Options {
    #[serde(flatten)]
    pub settings: Settings,
    #[serde(flatten)]
    pub judges: JudgeOptions,
}

pub struct Core {
    pub session: Arc<Session>,
}

impl Options {
    pub fn schema() -> &'static Value {
        static SCHEMA: LazyLock<Value> =
            LazyLock::new(|| command::inline_generator().into_root_schema_for::<Options>().to_value());
        &SCHEMA
    }

    pub fn read(given: Map<String, Value>) -> Result<Options> {
        arguments::refuse_unknown(&given, Options::schema(), "JevBrowser", Code::Config)?;
        arguments::read(given, Options::schema(), "JevBrowser", Code::Config)
    }
}

impl Core {
    pub fn new(Options { settings, judges }: Options) -> Result<Core> {
        settings.timeout_ms.map(|ms| timeout(Some(ms), Code::Config)).transpose()?;
        let judges = Judges::new(judges, &settings)?;
        let session = Session::new(settings);
        judges.join(&session);
        Ok(Core { session: Arc::new(session) })
    }

    /// Runs one command to its JSON result. The caller runs one at a time for each tab.
    pub async fn call(
        &self,
        name: &str,
        mut given: Map<String, Value>,
        driver: Arc<dyn Driver>,
        cancel: &CancellationToken,
    ) -> Result<String> {
        let command =
            table::find(name).ok_or_else(|| Code::InvalidArgument.error(format!("there is no command {name:?}")))?;
        habits::translate(name, &mut given)?;
        let ms = given.remove("timeoutMs").map(|ms| ms.as_f64()).or(self.session.settings.timeout_ms.map(Some));
        let timeout = ms.map_or(Ok(command.timeout), |ms| timeout(ms, Code::InvalidArgument))?;
        let shows_request = match command.asks_judges.then(|| given.remove("showRequest")).flatten() {
            Some(shows) => {
                shows.as_bool().ok_or_else(|| Code::InvalidArgument.error("showRequest must be a boolean"))?
            }
            None => false,
        };
        let retries = given.get("decisionRetries").and_then(Value::as_u64).map(|retries| retries.min(2) as u32);
        let panel = Judges::of(&self.session).panel(&self.session, driver, retries, shows_request)?;
        let mut op =
            Operation::new(Arc::clone(&self.session), Arc::clone(&panel.driver), panel.cascade.clone(), timeout);
        // Every call that can ask a judge takes this limit, so no command declares it.
        if let Some(most) = given.remove("maxCandidates") {
            let most =
                most.as_u64().ok_or_else(|| Code::InvalidArgument.error("maxCandidates must be a whole number"))?;
            op.max_candidates = most as usize;
        }
        let noted = op.giving(command.name, &given);
        let guarded = AssertUnwindSafe(op.bounded(cancel, panel.attend(&op, command.run(&op, given)))).catch_unwind();
        let outcome = guarded
            .await
            .unwrap_or_else(|_| Err(Code::OperationFailed.error(format!("{name} met a fault in jev-browser itself"))));
        if let Ok(result) = &outcome {
            op.record_command(&noted, result);
        }
        tracing::info!(command = name, elapsed = ?op.started.elapsed(), error = outcome.as_ref().err().map(|error| error.code().name()));
        outcome
    }
}

/// Zero means no limit, as it does in Playwright.
pub(crate) fn timeout(ms: Option<f64>, code: Code) -> Result<Duration> {
    match ms {
        Some(0.0) => Ok(LONGEST_TIMEOUT),
        Some(ms) if ms > 0.0 => Ok(Duration::from_secs_f64((ms / 1000.0).min(LONGEST_TIMEOUT.as_secs_f64()))),
        _ => Err(code.error("timeoutMs must be a number of milliseconds, or 0 for no limit")),
    }
}
