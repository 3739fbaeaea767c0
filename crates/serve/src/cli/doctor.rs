//! `jev-browser doctor`: tries each thing that a command depends on.

use jev_models::{MODELS, Model, Store};
use jev_operations::{Code, Result};
use serde::Serialize;
use serde_json::json;

use super::{Line, place};
use crate::reply::Reply;
use crate::{VERSION, sessions};

#[derive(Serialize)]
struct Check {
    name: String,
    ok: bool,
    /// Literal steps and native commands work without it.
    optional: bool,
    detail: String,
}

pub async fn run(line: &Line<'_>) -> Reply {
    let process = line.process;
    let playwright = process.host.playwright().await.map(|found| found.version);
    let running = sessions::list(process).await;
    let running = running.map(|list| format!("{} running", list["sessions"].as_array().map_or(0, Vec::len)));
    let mut checks = vec![
        check("addon", Ok(format!("{VERSION} for {}-{}", std::env::consts::OS, std::env::consts::ARCH))),
        check("playwright-core", playwright),
        check("browser", line.unless_stopped(launch(line)).await),
        check("sessions", running),
    ];
    checks.extend(MODELS.map(model));
    let faults = checks.iter().filter(|check| !check.ok && !check.optional);
    let faults: Vec<_> = faults.map(|check| format!("{}: {}", check.name, check.detail)).collect();
    let report = json!({ "checks": checks });
    match faults.is_empty() {
        true => Ok(report),
        false => Err(Code::Config.error("something is missing").listing(faults).with("details", report).into()),
    }
}

fn check(name: &str, outcome: Result<String>) -> Check {
    let ok = outcome.is_ok();
    Check {
        name: name.into(),
        ok,
        optional: false,
        detail: outcome.unwrap_or_else(|error| error.to_string().replace('\n', ". ")),
    }
}

async fn launch(line: &Line<'_>) -> Result<String> {
    let browser = place::own_browser(line.process, line.setup().await?)?;
    let started = browser.start().await;
    browser.close().await?;
    Ok(started?["browser"].as_str().unwrap_or_default().to_owned())
}

fn model(model: &Model) -> Check {
    let folder = Store::from_env().folder_of(model);
    let ok = model
        .files()
        .iter()
        .all(|file| folder.join(file.local).metadata().is_ok_and(|found| found.len() == file.bytes));
    let detail = match ok {
        true => folder.display().to_string(),
        false => format!("not in {}. Run: jev-browser install models", folder.display()),
    };
    Check { name: format!("{} model", model.purpose), ok, optional: true, detail }
}
