//! `jev-browser`: reads the command line, finds the browser that it means, and prints the reply.

mod aliases;
mod browse;
mod doctor;
mod grammar;
mod install;
mod lines;
mod options;
mod output;
mod place;
mod values;

use clap::ArgMatches;
use clap::error::ErrorKind;
use jev_commands::Filter;
use jev_operations::{Code, Result};
use serde_json::json;

use crate::json::{self, Object};
use crate::reply::{self, Reply};
use crate::sessions::{self, DEFAULT_NAME, Named, daemon};
use crate::setup::Setup;
use crate::{Process, mcp, stdio};
use grammar::Entry;
use place::Place;

const SIGNALLED: i32 = 130;

/// A parsed command line. Flags may stand on either side of the command's name.
struct Line<'a> {
    process: &'a Process,
    before: &'a ArgMatches,
    after: &'a ArgMatches,
}

pub async fn run(process: &Process) -> i32 {
    let arguments = &process.invocation.arguments;
    let matches = match grammar::root().no_binary_name(true).try_get_matches_from(arguments) {
        Ok(matches) => matches,
        Err(error) => return unparsed(&error, arguments.first().map_or("", String::as_str)),
    };
    let (name, after) = matches.subcommand().expect("a subcommand is required");
    let line = Line { process, before: &matches, after };
    let reply = match name {
        "mcp" => return line.mcp().await,
        "browse" => return browse::run(&line).await,
        "session" => match lines::run(&line).await {
            Ok(status) => return if process.stop.is_cancelled() { SIGNALLED } else { status },
            Err(failure) => Err(failure),
        },
        daemon::SUBCOMMAND => match daemon::run(process).await {
            Ok(()) => return 0,
            Err(error) => Err(error.into()),
        },
        "open" => line.open().await,
        "close" => line.close().await,
        "sessions" => sessions::list(process).await.map_err(Into::into),
        "install" => install::run(&line).await,
        "doctor" => doctor::run(&line).await,
        "call" => line.call().await,
        name => match Entry::named(name) {
            Ok(entry) => match entry.command.surface.filter {
                Some(filter) => return line.filter(&entry, filter).await,
                None => line.command(&entry).await,
            },
            Err(error) => Err(error.into()),
        },
    };
    let status = if process.stop.is_cancelled() { SIGNALLED } else { reply::exit_status(&reply) };
    output::print(reply, line.is_on("raw"));
    status
}

fn unparsed(error: &clap::Error, first: &str) -> i32 {
    match error.kind() {
        ErrorKind::DisplayHelp | ErrorKind::DisplayVersion | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => {
            stdio::print(error.to_string().trim_end());
            return 0;
        }
        _ if first == "mcp" => stdio::warn(&grammar::refusal(error).to_string()),
        _ => output::print(Err(grammar::refusal(error).into()), false),
    }
    if first == "browse" { browse::REFUSED } else { 1 }
}

impl Line<'_> {
    fn text(&self, id: &str) -> Option<&str> {
        values::texts(self.after, id).pop().or_else(|| values::texts(self.before, id).pop())
    }

    fn is_on(&self, switch: &str) -> bool {
        grammar::is_on(self.before, switch) || grammar::is_on(self.after, switch)
    }

    async fn setup(&self) -> Result<Setup> {
        options::read(self.before, self.after, |_| false).await
    }

    /// Either may wait for stdin, which a signal must be able to end.
    async fn read(&self, entry: &Entry) -> Result<(Object, Setup)> {
        self.unless_stopped(async {
            let setup = options::read(self.before, self.after, |long| entry.takes(long)).await?;
            Ok((entry.read(self.before, self.after).await?, setup))
        })
        .await
    }

    async fn unless_stopped<T>(&self, work: impl Future<Output = Result<T>>) -> Result<T> {
        let outcome = self.process.stop.run_until_cancelled(work).await;
        outcome.unwrap_or_else(|| Err(Code::Cancelled.error("the command was cancelled")))
    }

    /// Stdout is the protocol's, so a refusal goes to stderr.
    async fn mcp(&self) -> i32 {
        let served = async { mcp::serve(self.process, self.setup().await?).await };
        served.await.map_or_else(
            |error| {
                stdio::warn(&error.to_string());
                1
            },
            |()| 0,
        )
    }

    async fn open(&self) -> Reply {
        let setup = self.setup().await?;
        let session = Named::new(self.process, self.text("session").unwrap_or(DEFAULT_NAME))?;
        let url = self.text("page").or(self.text("url"));
        url.map(jev_operations::navigate::openable).transpose()?;
        let reused = session.open(self.process, &setup).await?;
        let mut result = Object::from_iter([
            ("session".into(), json!(session.name)),
            ("status".into(), json!("open")),
            ("reused".into(), json!(reused)),
        ]);
        let place = Place::named(self.process, session, setup);
        let arrived = match url {
            Some(url) => place.go_to(url, !self.is_on("no-snapshot")).await?,
            None => place.call("open", Object::new()).await?,
        };
        for (name, value) in json::object(arrived, "the result")? {
            result.entry(name).or_insert(value);
        }
        Ok(result.into())
    }

    async fn close(&self) -> Reply {
        let session = Named::new(self.process, self.text("session").unwrap_or(DEFAULT_NAME))?;
        if self.text("session").is_none() && !session.is_recorded() {
            return Ok(json!({ "status": "closed" }));
        }
        Place::named(self.process, session, Setup::default()).call("close", Object::new()).await
    }

    async fn call(&self) -> Reply {
        let name = self.text("command").unwrap_or_default();
        if name == "close" {
            return self.close().await;
        }
        let entry = Entry::named(name)?;
        let (arguments, setup) = self.read(&entry).await?;
        self.perform(&entry, arguments, setup).await
    }

    async fn command(&self, entry: &Entry) -> Reply {
        let (arguments, setup) = self.read(entry).await?;
        self.perform(entry, arguments, setup).await
    }

    async fn perform(&self, entry: &Entry, arguments: Object, setup: Setup) -> Reply {
        let needs_browser = entry.command.surface.needs_browser;
        let first_page = self.text("url").filter(|_| needs_browser && !entry.takes("url"));
        let session = match (self.text("session"), first_page) {
            _ if !needs_browser => None,
            (Some(name), _) => Some(Named::new(self.process, name)?),
            (None, Some(_)) => None,
            (None, None) => Some(Named::new(self.process, DEFAULT_NAME)?).filter(Named::is_recorded),
        };
        let is_blank = needs_browser
            && session.is_none()
            && first_page.is_none()
            && !arguments.keys().any(|name| name.starts_with("url"));
        let place = Place::new(self.process, session, setup)?;
        let performed = async {
            if let Some(url) = first_page {
                place.go_to(url, false).await?;
            }
            place.call(entry.command.name, arguments).await
        };
        let reply = performed.await;
        place.leave().await;
        reply.map_err(|mut failure| {
            if is_blank
                && !matches!(
                    failure.code(),
                    Code::InvalidArgument | Code::CapabilityDisabled | Code::BrowserLaunchFailed | Code::Config
                )
            {
                let hint =
                    "No session is open here, so this ran on a blank page. Run jev-browser open URL, or pass --url.";
                failure.0["message"] = format!("{}\n{hint}", failure.message()).into();
            }
            failure
        })
    }

    async fn filter(&self, entry: &Entry, filter: Filter) -> i32 {
        let prepared = async {
            let (flags, setup) = self.read(entry).await?;
            let mut arguments = Object::new();
            if self.text("args").is_none() {
                let bytes = self.unless_stopped(async { Ok(stdio::read_all().await) }).await?;
                arguments = json::object(json::parse(&bytes, "stdin")?, "stdin")?;
            }
            arguments.extend(flags);
            place::without_browser(self.process, entry.command.name, arguments, setup).await
        };
        let result = match (prepared.await, filter.failure) {
            _ if self.process.stop.is_cancelled() => return SIGNALLED,
            (Ok(result), _) => result,
            (Err(error), Some(stand_in)) => stand_in(&error),
            (Err(error), None) => {
                stdio::warn(&error.to_string());
                return 1;
            }
        };
        stdio::print(&result.to_string());
        (filter.exit_status)(&result)
    }
}
