//! `jev-browser install`: a browser through Playwright's own installer, or the models.

use std::process::Stdio;

use jev_operations::Code;
use serde_json::json;

use super::{Line, place};
use crate::json::Object;
use crate::reply::Reply;
use crate::setup::Setup;

pub async fn run(line: &Line<'_>) -> Reply {
    let chosen = std::env::var("JEV_BROWSER").ok().filter(|name| !name.is_empty());
    match line.text("what").or(chosen.as_deref()).unwrap_or("chromium") {
        "models" => models(line).await,
        name @ ("chromium" | "firefox" | "webkit" | "chrome" | "msedge") => browser(line, name).await,
        _ => {
            Err(Code::InvalidArgument.error("install takes chromium, firefox, webkit, chrome, msedge or models").into())
        }
    }
}

async fn models(line: &Line<'_>) -> Reply {
    let only = line.text("only");
    if line.is_on("dry-run") {
        let wanted = jev_models::MODELS.iter().filter(|model| only.is_none_or(|only| only == model.purpose));
        let models: Vec<_> = wanted.map(|model| json!({ "name": model.name, "bytes": model.bytes() })).collect();
        return Ok(json!({ "status": "dry-run", "models": models }));
    }
    let arguments: Object = only.map(|only| ("only".into(), only.into())).into_iter().collect();
    Ok(place::without_browser(line.process, "install_models", arguments, Setup::default()).await?)
}

async fn browser(line: &Line<'_>, name: &str) -> Reply {
    let playwright = line.process.host.playwright().await?;
    let switches = ["dry-run", "with-deps"].into_iter().filter(|switch| line.is_on(switch));
    let mut installer = tokio::process::Command::new(&line.process.invocation.node);
    installer.arg(playwright.cli).args(["install", name]).args(switches.map(|switch| format!("--{switch}")));
    installer.stdout(Stdio::from(std::io::stderr())).kill_on_drop(true);
    let failed = |why: String| {
        Code::BrowserLaunchFailed
            .error(format!("Playwright could not install {name}: {why}"))
            .advice("An installed Chrome or Chromium works too; JEV_EXECUTABLE_PATH names one that is not found.")
    };
    let status =
        line.unless_stopped(async { installer.status().await.map_err(|error| failed(error.to_string())) }).await?;
    match status.success() {
        true => Ok(json!({ "status": if line.is_on("dry-run") { "dry-run" } else { "installed" }, "browser": name })),
        false => Err(failed(status.to_string()).into()),
    }
}
