//! A browser context that takes calls in turn. It starts with the first call that needs it.

mod profile;
mod sight;
mod worker;

use std::future::Future;
use std::sync::{Arc, Mutex};

use jev_commands::{Command, Exposure, table};
use jev_operations::{Code, Result};
use serde_json::{Value, json};
use tokio::sync::{mpsc, oneshot};
use tokio_util::sync::CancellationToken;

use crate::host::{Context, Progress};
use crate::json::Object;
use crate::schema;
use crate::setup::Setup;
use worker::Worker;

pub struct Call {
    pub command: String,
    pub arguments: Object,
    pub cancel: CancellationToken,
    pub progress: Progress,
}

enum Work {
    Start,
    Run(Call),
    Close,
}

struct Job {
    work: Work,
    closing: CancellationToken,
    done: oneshot::Sender<Result<Value>>,
}

pub struct Browser {
    jobs: mpsc::UnboundedSender<Job>,
    /// Cancels what was asked before the next `close`.
    closing: Mutex<CancellationToken>,
}

impl Browser {
    /// `holder` is what another process calls this one when it finds the profile in use.
    pub fn new(context: Context, setup: Arc<Setup>, holder: String) -> Result<Browser> {
        let mut worker = Worker::new(context, setup, holder)?;
        let (jobs, mut queue) = mpsc::unbounded_channel();
        tokio::spawn(async move {
            while let Some(Job { work, closing, done }) = queue.recv().await {
                let outcome = match work {
                    Work::Start => worker.start(&closing).await.map(|name| json!({ "browser": name })),
                    Work::Run(call) => worker.run(call, &closing).await,
                    Work::Close => worker.close().await.map(|()| json!({ "status": "closed" })),
                };
                done.send(outcome).ok();
            }
        });
        Ok(Browser { jobs, closing: Mutex::default() })
    }

    pub fn start(&self) -> impl Future<Output = Result<Value>> + use<> {
        self.enqueue(Work::Start)
    }

    /// The call takes its place in the queue at once, before the future is polled.
    pub fn call(&self, call: Call) -> impl Future<Output = Result<Value>> + use<> {
        self.enqueue(if call.command == "close" { Work::Close } else { Work::Run(call) })
    }

    /// Cancels the calls ahead of it. A later call starts afresh.
    pub fn close(&self) -> impl Future<Output = Result<Value>> + use<> {
        self.enqueue(Work::Close)
    }

    fn enqueue(&self, work: Work) -> impl Future<Output = Result<Value>> + use<> {
        let mut closing = self.closing.lock().expect("not poisoned");
        if matches!(work, Work::Close) {
            std::mem::take(&mut *closing).cancel();
        }
        let (done, outcome) = oneshot::channel();
        self.jobs.send(Job { work, closing: closing.clone(), done }).ok();
        async { outcome.await.unwrap_or_else(|_| Err(Code::SessionError.error("the session has stopped"))) }
    }
}

/// The commands that can be called from outside the SDK.
pub fn commands() -> impl Iterator<Item = &'static Command> {
    table::all().iter().filter(|command| command.surface.exposure != Exposure::SdkOnly)
}

pub fn command(name: &str) -> Result<&'static Command> {
    commands().find(|command| command.name == name).ok_or_else(|| {
        let likeness = |command: &Command| strsim::jaro_winkler(command.name, name);
        let closest =
            commands().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).filter(|best| likeness(best) > 0.85);
        let error = Code::InvalidArgument.error(format!("there is no command {:?}", jev_page::clip(name, 60)));
        error.advice(closest.map(|command| format!("Did you mean {}?", command.name)).unwrap_or_default())
    })
}

/// What can be refused without starting a browser.
fn admit(call: &Call, setup: &Setup) -> Result<&'static Command> {
    let command = command(&call.command)?;
    setup.permit(command)?;
    match schema::required(command).find(|name| !call.arguments.contains_key(*name)) {
        Some(name) => Err(Code::InvalidArgument.error(format!("{}: {name:?} is required", command.name))),
        None => Ok(command),
    }
}
