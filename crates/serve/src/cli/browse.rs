//! `jev-browser browse`: the guarded runner, always in a browser or a tab of its own.

use clap::Arg;
use jev_commands::Command;
use jev_operations::Code;
use serde_json::Value;

use super::grammar::{Entry, switch};
use super::place::Place;
use super::{Line, SIGNALLED, options, output};
use crate::reply::Reply;
use crate::setup::Setup;
use crate::{json, stdio};

/// The exit status when it did not start.
pub const REFUSED: i32 = 2;

pub fn args(command: &Command) -> impl Iterator<Item = Arg> {
    let own = || {
        [
            switch("json", "Print the whole result as JSON."),
            switch("no-launch-chrome", "Only attach, to --cdp or BU_CDP_WS."),
        ]
    };
    (command.name == "browse").then(own).into_iter().flatten()
}

pub async fn run(line: &Line<'_>) -> i32 {
    let reply = browse(line).await;
    let status = reply.as_ref().map_or(REFUSED, |result| result["exitCode"].as_i64().unwrap_or(1) as i32);
    match reply {
        Ok(result) if line.is_on("json") => drop(stdio::print(&result.to_string())),
        Ok(result) => drop(stdio::print(&output::printable(&summary(&result)))),
        failed => output::print(failed, !line.is_on("json")),
    }
    if line.process.stop.is_cancelled() { SIGNALLED } else { status }
}

async fn browse(line: &Line<'_>) -> Reply {
    let (arguments, Setup(given)) = line.read(&Entry::named("browse")?).await?;
    if line.text("session").is_some() {
        return Err(Code::InvalidArgument.error("browse joins no session").advice("In a session, use run.").into());
    }
    let mut given = Value::from(given);
    for (variable, path) in [("BU_CDP_WS", "cdpEndpoint"), ("BH_CHROME_PATH", "launchOptions.executablePath")] {
        let is_unset = given.pointer(&format!("/{}", path.replace('.', "/"))).is_none();
        if let Some(value) = std::env::var(variable).ok().filter(|value| is_unset && !value.trim().is_empty()) {
            options::put(&mut given, path, value.trim().into())?;
        }
    }
    let attaches = given.get("cdpEndpoint").or(given.get("wsEndpoint")).is_some();
    if line.is_on("no-launch-chrome") && !attaches {
        let error = Code::Config.error("--no-launch-chrome leaves no browser").advice("Pass --cdp, or set BU_CDP_WS.");
        return Err(error.into());
    }
    given["newTab"] = attaches.into();
    let place = Place::new(line.process, None, Setup(json::object(given, "the options")?))?;
    let reply = place.call("browse", arguments).await;
    place.leave().await;
    let mut result = reply?;
    result["browser"] = if attaches { "attached" } else { "owned" }.into();
    Ok(result)
}

fn summary(result: &Value) -> String {
    let lines = result["summary"].as_array().map_or(std::slice::from_ref(&result["summary"]), Vec::as_slice);
    let browser = format!("browser: {}", result["browser"].as_str().unwrap_or_default());
    lines.iter().filter_map(Value::as_str).chain([browser.as_str()]).collect::<Vec<_>>().join("\n")
}
