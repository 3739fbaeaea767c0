//! The process behind a named session.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use interprocess::local_socket::tokio::{Listener, Stream, prelude::*};
use interprocess::local_socket::{GenericFilePath, ListenerOptions, ToFsName};
use jev_operations::{Code, Result};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio::time::{interval, interval_at, timeout};
use tokio_util::sync::CancellationToken;

use super::Request;
use super::registry::Slot;
use crate::browser::{Browser, Call};
use crate::host::Progress;
use crate::setup::Setup;
use crate::{Process, reply, stdio};

pub const SUBCOMMAND: &str = "__daemon";
const HEARTBEAT: Duration = Duration::from_secs(1);

/// What a daemon is told on stdin, where no other user can read it.
#[derive(Serialize, Deserialize)]
pub(super) struct Charter {
    pub name: String,
    pub slot: Slot,
    pub socket: PathBuf,
    pub setup: Setup,
}

struct Daemon {
    charter: Charter,
    browser: Browser,
    ending: CancellationToken,
}

pub async fn run(process: &Process) -> Result<()> {
    let mut input = BufReader::new(stdio::input());
    let line = stdio::read_line(&mut input).await.transpose()?.unwrap_or_default();
    let charter: Charter =
        serde_json::from_slice(&line).map_err(|_| Code::InvalidArgument.error("sessions are started by open"))?;
    let holder = format!("the session {:?}", charter.name);
    let browser = Browser::new(process.host.context(0), Arc::new(charter.setup.clone()), holder)?;
    let daemon = Arc::new(Daemon { charter, browser, ending: process.stop.child_token() });
    let mut clients = JoinSet::new();
    let serving = async {
        daemon.browser.start().await?;
        let listener = daemon.listen()?;
        stdio::print(&reply::envelope(Ok(json!({ "pid": std::process::id() }))).to_string());
        stdio::read_line(&mut input).await;
        daemon.accept(listener, &mut clients).await
    };
    let outcome = daemon.ending.run_until_cancelled(serving).await;
    daemon.end().await.ok();
    timeout(HEARTBEAT, clients.join_all()).await.ok();
    outcome.unwrap_or(Ok(()))
}

impl Daemon {
    fn listen(&self) -> Result<Listener> {
        let name = self.charter.socket.as_path().to_fs_name::<GenericFilePath>();
        name.and_then(|name| ListenerOptions::new().name(name).create_tokio())
            .map_err(|error| Code::SessionStartFailed.error(format!("its socket cannot be made: {error}")))
    }

    /// Serves until it has been idle too long, or nobody could find it any more.
    async fn accept(self: &Arc<Self>, listener: Listener, clients: &mut JoinSet<Option<()>>) -> Result<()> {
        let Charter { slot, socket, setup, .. } = &self.charter;
        let (idle_timeout, mut last_used, mut checks) = (setup.idle_timeout()?, Instant::now(), interval(HEARTBEAT));
        loop {
            tokio::select! {
                Ok(stream) = listener.accept() => drop(clients.spawn(Arc::clone(self).serve(stream))),
                Some(served) = clients.join_next() => {
                    // Listing the sessions connects and asks nothing, which is no use of them.
                    if matches!(served, Ok(Some(()))) {
                        last_used = Instant::now();
                    }
                }
                _ = checks.tick() => {
                    let is_reachable = slot.belongs_to(socket) && (cfg!(windows) || socket.exists());
                    if !is_reachable || (clients.is_empty() && last_used.elapsed() >= idle_timeout) {
                        return Ok(());
                    }
                }
            }
        }
    }

    /// `None` when the client asked nothing.
    async fn serve(self: Arc<Self>, stream: Stream) -> Option<()> {
        let (reader, mut writer) = (&stream, &stream);
        let mut reader = BufReader::new(reader);
        let line = timeout(10 * HEARTBEAT, stdio::read_line(&mut reader)).await.ok()??;
        let (cancel, (notes, mut noted)) = (CancellationToken::new(), mpsc::unbounded_channel());
        let progress: Progress = Arc::new(move |message| drop(notes.send(message)));
        let mut answering = std::pin::pin!(self.answer(line, cancel.clone(), progress));
        let mut beats = interval_at(tokio::time::Instant::now() + HEARTBEAT, HEARTBEAT);
        loop {
            let (message, is_last) = tokio::select! {
                biased;
                _ = reader.read_u8(), if !cancel.is_cancelled() => {
                    cancel.cancel();
                    continue;
                }
                Some(message) = noted.recv() => (json!({ "progress": message }), false),
                outcome = &mut answering => (reply::envelope(outcome.map_err(Into::into)), true),
                _ = beats.tick() => (json!({}), false),
            };
            writer.write_all(format!("{message}\n").as_bytes()).await.ok();
            if is_last {
                return Some(());
            }
        }
    }

    async fn answer(&self, line: Result<Vec<u8>>, cancel: CancellationToken, progress: Progress) -> Result<Value> {
        let Request { command, arguments, setup } =
            serde_json::from_slice(&line?).map_err(|_| Code::SessionError.error("the request is malformed"))?;
        if command == "close" {
            let closed = self.end().await;
            self.ending.cancel();
            return closed;
        }
        let lacking = self.charter.setup.lacks(&setup).join(", ");
        if !lacking.is_empty() {
            // An option that is wrong in itself is the better thing to report.
            setup.core()?;
            return Err(Code::SessionModeMismatch
                .error(format!("the session {:?} is open with other options: {lacking}", self.charter.name))
                .advice("Leave them out, or close the session and open it with them."));
        }
        match command.as_str() {
            "open" => self.browser.start().await,
            _ => self.browser.call(Call { command, arguments, cancel, progress }).await,
        }
    }

    /// The record goes last, so that a profile is written out before the name can be opened again.
    async fn end(&self) -> Result<Value> {
        let closed = self.browser.close().await;
        self.charter.slot.clear(&self.charter.socket);
        closed
    }
}
