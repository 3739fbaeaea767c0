//! Opens, lists and calls named sessions.

use std::fs::{File, TryLockError};
use std::io;
use std::process::Stdio;
use std::time::Duration;

use interprocess::local_socket::tokio::{Stream, prelude::*};
use interprocess::local_socket::{GenericFilePath, ToFsName};
use jev_operations::{Code, Error, Result};
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::time::timeout;

use super::daemon::{self, Charter};
use super::registry::{Record, Registry, Slot};
use super::{DEFAULT_NAME, Request};
use crate::browser::Call;
use crate::reply::{self, Failure, Reply};
use crate::setup::Setup;
use crate::{Process, VERSION};

/// A daemon that is working speaks every second.
const SILENCE: Duration = Duration::from_secs(8);
const START_TIMEOUT: Duration = Duration::from_secs(70);

/// A name in this working directory, open or not.
pub struct Named {
    pub name: String,
    cwd: String,
    registry: Registry,
    slot: Slot,
}

impl Named {
    pub fn new(process: &Process, name: &str) -> Result<Named> {
        let fits = |(at, c): (usize, char)| c.is_ascii_alphanumeric() || (at > 0 && "_-".contains(c));
        if !(1..=64).contains(&name.len()) || !name.char_indices().all(fits) {
            return Err(Code::InvalidArgument
                .error("a session name is 1 to 64 letters, digits, - and _, and starts with a letter or digit"));
        }
        let cwd = std::env::current_dir()
            .map_err(|error| Code::SessionError.error(format!("the working directory cannot be read: {error}")))?;
        let (cwd, registry) = (cwd.to_string_lossy().into_owned(), Registry::open(process.invocation.uid)?);
        Ok(Named { name: name.into(), slot: registry.slot(&cwd, name), cwd, registry })
    }

    /// It was opened and never closed, though its daemon may have died.
    pub fn is_recorded(&self) -> bool {
        self.slot.read().is_some()
    }

    /// Starts the daemon unless one is running, and says whether one was. Those who race take turns.
    pub async fn open(&self, process: &Process, setup: &Setup) -> std::result::Result<bool, Failure> {
        let opening = async {
            let _turn = self.take_turn().await.map_err(|error| self.start_failure(error))?;
            match self.connect().await {
                Ok(_) => Ok(true),
                Err(error) if error.code() == Code::SessionNotFound => self.start(process, setup).await.map(|()| false),
                Err(error) => Err(error.into()),
            }
        };
        match process.stop.run_until_cancelled(timeout(START_TIMEOUT, opening)).await {
            Some(opened) => opened.map_err(|_| self.start_failure("it took too long"))?,
            None => Err(Code::Cancelled.error("opening was cancelled").into()),
        }
    }

    pub async fn call(&self, call: Call, setup: &Setup) -> Reply {
        let (was_recorded, is_close) = (self.is_recorded(), call.command == "close");
        let (record, stream) = match self.connect().await {
            Err(error) if is_close && was_recorded && error.code() == Code::SessionNotFound => {
                return Ok(json!({ "status": "closed" }));
            }
            connected => connected?,
        };
        if record.version != VERSION && !is_close {
            let what = format!("version {} opened the session {:?}, and this is {VERSION}", record.version, self.name);
            return Err(Code::SessionModeMismatch.error(what).advice("Close it and open it again.").into());
        }
        let Call { command, arguments, cancel, progress } = call;
        let request = json!(Request { command, arguments, setup: setup.clone() });
        let (reader, mut writer) = (&stream, &stream);
        let silent = || {
            // A daemon exits when it finds its record gone.
            if is_close {
                self.slot.clear(&record.socket);
            }
            self.lost(&record, "does not answer")
        };
        let sent = timeout(SILENCE, writer.write_all(format!("{request}\n").as_bytes())).await;
        sent.map_err(|_| silent())?.map_err(|_| self.lost(&record, "has ended"))?;
        let (mut lines, mut has_cancelled) = (BufReader::new(reader).lines(), false);
        loop {
            let line = tokio::select! {
                line = timeout(SILENCE, lines.next_line()) => line.map_err(|_| silent())?,
                () = cancel.cancelled(), if !has_cancelled => {
                    has_cancelled = true;
                    writer.write_all(b"\n").await.ok();
                    continue;
                }
            };
            let line = line.ok().flatten().ok_or_else(|| self.lost(&record, "ended during the command"))?;
            let mut message: Value = serde_json::from_str(&line).unwrap_or_default();
            if let Some(reply) = reply::from_envelope(&mut message) {
                return reply;
            }
            if let Some(message) = message["progress"].as_str() {
                progress(message.into());
            }
        }
    }

    async fn connect(&self) -> Result<(Record, Stream)> {
        let flag = if self.name == DEFAULT_NAME { String::new() } else { format!(" --session {}", self.name) };
        let absent = |why: &str| {
            Code::SessionNotFound
                .error(format!("the session {:?} {why}", self.name))
                .advice(format!("Start it with: jev-browser open URL{flag}"))
        };
        let record = self.slot.read().ok_or_else(|| absent(&format!("is not open in {}", self.cwd)))?;
        match reach(&self.slot, &record).await {
            Ok(Some(stream)) => Ok((record, stream)),
            Ok(None) => Err(absent("has ended, and its page is lost")),
            Err(error) => {
                Err(Code::SessionUnavailable.error(format!("the session {:?} cannot be reached: {error}", self.name)))
            }
        }
    }

    async fn take_turn(&self) -> io::Result<File> {
        let file = self.slot.lock_file()?;
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(file),
                Err(TryLockError::WouldBlock) => tokio::time::sleep(Duration::from_millis(20)).await,
                Err(TryLockError::Error(error)) => return Err(error),
            }
        }
    }

    /// The daemon looks for its record once its stdin closes, so it also ends if this process dies half way.
    async fn start(&self, process: &Process, setup: &Setup) -> std::result::Result<(), Failure> {
        let socket = self.registry.new_socket()?;
        let charter = Charter { name: self.name.clone(), slot: self.slot.clone(), socket, setup: setup.clone() };
        let failed = |error: io::Error| self.start_failure(error);
        let mut command = tokio::process::Command::new(&process.invocation.node);
        command.arg(&process.invocation.script).arg(daemon::SUBCOMMAND);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(File::create(self.slot.log()).map_err(failed)?);
        #[cfg(unix)]
        command.process_group(0);
        // DETACHED_PROCESS and CREATE_NEW_PROCESS_GROUP.
        #[cfg(windows)]
        command.creation_flags(0x8 | 0x200);
        let mut child = command.spawn().map_err(failed)?;
        let (mut stdin, stdout) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        stdin.write_all(format!("{}\n", json!(charter)).as_bytes()).await.map_err(failed)?;
        let line = BufReader::new(stdout).lines().next_line().await.map_err(failed)?;
        let mut message = serde_json::from_str(&line.unwrap_or_default()).unwrap_or_default();
        let ready = reply::from_envelope(&mut message).ok_or_else(|| self.start_failure("its process exited"))??;
        let record = Record {
            name: charter.name,
            cwd: self.cwd.clone(),
            pid: ready["pid"].as_u64().unwrap_or_default() as u32,
            created_at: format!("{:.3}", jiff::Timestamp::now()),
            version: VERSION.into(),
            socket: charter.socket,
        };
        Ok(self.slot.write(&record).map_err(failed)?)
    }

    fn start_failure(&self, why: impl std::fmt::Display) -> Error {
        Code::SessionStartFailed
            .error(format!("the session {:?} did not start: {why}", self.name))
            .advice(format!("Its log is {}.", self.slot.log().display()))
    }

    /// The command was sent, so it must not be repeated blindly.
    fn lost(&self, record: &Record, how: &str) -> Error {
        Code::SessionUnavailable
            .error(format!("the session {:?} (process {}) {how}", self.name, record.pid))
            .advice("The command may have had its effect. Open the session again, and look before repeating it.")
            .retryable(false)
    }
}

/// This user's running sessions, in every working directory.
pub async fn list(process: &Process) -> Result<Value> {
    let mut running = Vec::new();
    for slot in Registry::open(process.invocation.uid)?.slots() {
        let Some(record) = slot.read() else { continue };
        if !matches!(reach(&slot, &record).await, Ok(None)) {
            running.push(record);
        }
    }
    running.sort_by(|a, b| a.created_at.cmp(&b.created_at));
    let shown = |one: Record| json!({ "name": one.name, "cwd": one.cwd, "pid": one.pid, "createdAt": one.created_at });
    Ok(json!({ "sessions": running.into_iter().map(shown).collect::<Value>() }))
}

/// `None`, with the record cleared, when nobody listens.
async fn reach(slot: &Slot, record: &Record) -> io::Result<Option<Stream>> {
    match timeout(SILENCE, Stream::connect(record.socket.as_path().to_fs_name::<GenericFilePath>()?)).await? {
        Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::ConnectionRefused) => {
            slot.clear(&record.socket);
            Ok(None)
        }
        connected => connected.map(Some),
    }
}
