//! Runs one context's calls: launching, the command itself, and a look at the page afterwards.

use std::fs::File;
use std::sync::Arc;
use std::time::Duration;

use jev_commands::{Command, Core, Shows};
use jev_operations::{Code, Driver, Result};
use serde_json::Value;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use super::sight::Sight;
use super::{Call, admit, profile};
use crate::host::Context;
use crate::setup::Setup;

const LAUNCH_TIMEOUT: Duration = Duration::from_secs(60);
/// Time for a profile to be written out. Playwright kills what is left when the process exits.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(8);

pub struct Worker {
    context: Context,
    setup: Arc<Setup>,
    holder: String,
    core: Core,
    sight: Sight,
    state: State,
    profile_lock: Option<Arc<File>>,
}

enum State {
    Closed,
    /// The host may have a browser or not: the launch was given up on.
    Starting,
    Open(String),
}

impl Worker {
    pub fn new(context: Context, setup: Arc<Setup>, holder: String) -> Result<Worker> {
        let (core, sight) = (setup.core()?, Sight::default());
        Ok(Worker { context, setup, holder, core, sight, state: State::Closed, profile_lock: None })
    }

    /// Opens the context unless it is open, and names the browser.
    pub async fn start(&mut self, cancel: &CancellationToken) -> Result<String> {
        if let State::Open(name) = &self.state {
            return Ok(name.clone());
        }
        let options = self.setup.launch_options()?;
        let folder = self.setup.user_data_dir();
        self.profile_lock = folder.map(|folder| profile::share_lock(folder, &self.holder)).transpose()?;
        self.state = State::Starting;
        let name = match cancel.run_until_cancelled(timeout(LAUNCH_TIMEOUT, self.context.open(options))).await {
            Some(Ok(opened)) => opened.map_err(|error| profile::explain(error, folder))?,
            Some(Err(_)) => return Err(Code::BrowserLaunchFailed.error("the browser did not start within 60 s")),
            None => return Err(Code::Cancelled.error("the call was cancelled")),
        };
        self.state = State::Open(name.clone());
        Ok(name)
    }

    pub async fn run(&mut self, mut call: Call, closing: &CancellationToken) -> Result<Value> {
        let command = admit(&call, &self.setup)?;
        if closing.is_cancelled() || call.cancel.is_cancelled() {
            return Err(Code::Cancelled.error("the call was cancelled before its turn"));
        }
        call.cancel = call.cancel.child_token();
        let cancel = call.cancel.clone();
        let mut running = std::pin::pin!(self.perform(command, call));
        tokio::select! {
            outcome = &mut running => outcome,
            () = closing.cancelled() => {
                cancel.cancel();
                running.await
            }
        }
    }

    /// Forgets the refs and values too.
    pub async fn close(&mut self) -> Result<()> {
        if !matches!(self.state, State::Closed) {
            self.release().await;
            self.core = self.setup.core()?;
        }
        Ok(())
    }

    async fn release(&mut self) {
        if !matches!(timeout(CLOSE_TIMEOUT, self.context.close()).await, Ok(Ok(()))) {
            tracing::warn!("the browser did not close cleanly");
        }
        (self.state, self.sight, self.profile_lock) = (State::Closed, Sight::default(), None);
    }

    async fn perform(&mut self, command: &Command, mut call: Call) -> Result<Value> {
        let shows = match command.surface.shows {
            Shows::Nothing => Shows::Nothing,
            shows => match call.arguments.shift_remove("snapshot") {
                None | Some(Value::Null | Value::Bool(true)) => shows,
                Some(Value::Bool(false)) => Shows::Nothing,
                Some(_) => return Err(Code::InvalidArgument.error("snapshot must be true or false")),
            },
        };
        if !command.surface.needs_browser {
            let driver = self.context.driver(call.progress);
            return self.core.call(command.name, call.arguments, driver, &call.cancel).await.map(parsed);
        }
        let driver = self.begin(command, &call).await?;
        let is_whole_view =
            ["scope", "exclude"].iter().all(|name| call.arguments.get(*name).is_none_or(Value::is_null));
        let mut outcome = self.core.call(command.name, call.arguments, driver.clone(), &call.cancel).await.map(parsed);
        if let Ok(Value::Object(result)) = &mut outcome {
            if command.name == "snapshot" && is_whole_view {
                self.sight.saw(self.core.session.latest());
            }
            if shows != Shows::Nothing {
                result.extend(self.sight.look(shows, &self.core.session, driver, &self.context, &call.cancel).await);
            }
        }
        self.context.end().await.ok();
        outcome
    }

    async fn begin(&mut self, command: &Command, call: &Call) -> Result<Arc<dyn Driver>> {
        let gone = || Code::TabClosed.error("the browser has exited").advice("Navigate to start a new one.");
        if matches!(self.state, State::Open(_)) {
            if let Some(driver) = self.context.begin(call.progress.clone()).await? {
                return Ok(driver);
            }
            self.release().await;
            // Anything but opening a page was meant for the page that is lost.
            if command.surface.shows != Shows::Page || !call.arguments.contains_key("url") {
                return Err(gone());
            }
        }
        (call.progress)("starting the browser".into());
        self.start(&call.cancel).await?;
        self.context.begin(call.progress.clone()).await?.ok_or_else(gone)
    }
}

fn parsed(result: String) -> Value {
    serde_json::from_str(&result).unwrap_or_else(|_| result.into())
}
