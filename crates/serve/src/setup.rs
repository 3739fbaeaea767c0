//! The options of a browser session: those of `JevBrowser.launch`, with `caps` and `idleTimeoutMs`.

use std::time::Duration;

use jev_commands::{Capability, Command, Core, Options};
use jev_operations::{Code, Result};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::json::{self, Object};

const DEFAULT_IDLE_TIMEOUT: Duration = Duration::from_secs(30 * 60);

type Fits = fn(&Value) -> bool;

/// What the host reads.
const LAUNCH_OPTIONS: [(&str, Fits, &str); 9] = [
    ("browser", |name| matches!(name.as_str(), Some("chromium" | "firefox" | "webkit")), "chromium, firefox or webkit"),
    ("headless", Value::is_boolean, "true or false"),
    ("launchOptions", Value::is_object, "an object"),
    ("contextOptions", Value::is_object, "an object"),
    ("storageState", |state| state.is_string() || state.is_object(), "a path or an object"),
    ("userDataDir", Value::is_string, "a path"),
    ("cdpEndpoint", Value::is_string, "a URL"),
    ("wsEndpoint", Value::is_string, "a URL"),
    ("newTab", Value::is_boolean, "true or false"),
];

/// Only what was given, so that a later command can be compared with it.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Setup(pub Object);

impl Setup {
    /// Checks every option, so that a bad one is refused before a browser starts.
    pub fn core(&self) -> Result<Core> {
        let mut options = self.0.clone();
        for (name, fits, expected) in LAUNCH_OPTIONS {
            if options.remove(name).is_some_and(|value| !fits(&value)) {
                return Err(Code::Config.error(format!("{name} must be {expected}")));
            }
        }
        self.idle_timeout()?;
        options.retain(|name, _| !matches!(name.as_str(), "caps" | "idleTimeoutMs"));
        if self.capabilities()?.contains(&Capability::Evaluate) {
            options.insert("allowEvaluate".into(), true.into());
        }
        // An agent picks the paths here, so no folder is open to it until the user names one.
        options.entry("fileRoots").or_insert(json!([]));
        options.entry("captureDialogs").or_insert(true.into());
        Core::new(Options::read(options)?)
    }

    pub fn launch_options(&self) -> Result<Value> {
        let given = LAUNCH_OPTIONS.iter().filter_map(|(name, ..)| Some((*name, self.0.get(*name)?.clone())));
        let mut options: Value = given.collect();
        if let Some(path) = options["storageState"].as_str() {
            options["storageState"] = json::object(json::read_file(path)?, path)?.into();
        }
        Ok(options)
    }

    pub fn user_data_dir(&self) -> Option<&str> {
        self.0.get("userDataDir")?.as_str()
    }

    /// Zero means no limit.
    pub fn idle_timeout(&self) -> Result<Duration> {
        match self.0.get("idleTimeoutMs").map(Value::as_u64) {
            None => Ok(DEFAULT_IDLE_TIMEOUT),
            Some(Some(0)) => Ok(Duration::MAX),
            Some(Some(ms)) => Ok(Duration::from_millis(ms)),
            Some(None) => Err(Code::Config.error("idleTimeoutMs must be a whole number of milliseconds")),
        }
    }

    /// Refuses a command whose capability is off.
    pub fn permit(&self, command: &Command) -> Result<()> {
        match command.capability {
            Some(needed) if !self.capabilities()?.contains(&needed) => {
                let name = json!(needed).as_str().unwrap_or_default().to_owned();
                Err(Code::CapabilityDisabled
                    .error(format!("{} needs the {name} capability", command.name))
                    .advice(format!("Start the session or the server with --caps {name}.")))
            }
            _ => Ok(()),
        }
    }

    /// The options in `wanted` that a session with this setup does not have.
    pub fn lacks<'a>(&self, wanted: &'a Setup) -> Vec<&'a str> {
        let capabilities = |setup: &Setup| setup.capabilities().unwrap_or_default();
        let has = |name: &str, value: &Value| match (name, self.0.get(name)) {
            ("caps" | "allowEvaluate", _) => capabilities(wanted).iter().all(|one| capabilities(self).contains(one)),
            (_, Some(own)) => includes(own, value),
            ("headless", None) => value == true,
            ("browser", None) => value == "chromium" && std::env::var("JEV_BROWSER").unwrap_or_default().is_empty(),
            (_, None) => false,
        };
        wanted.0.iter().filter(|(name, value)| !has(name, value)).map(|(name, _)| name.as_str()).collect()
    }

    fn capabilities(&self) -> Result<Vec<Capability>> {
        let mut capabilities: Vec<Capability> = self
            .0
            .get("caps")
            .map_or(Ok(Vec::new()), Vec::deserialize)
            .map_err(|_| Code::Config.error("caps takes a list of: storage, network, trace, evaluate"))?;
        capabilities.extend((self.0.get("allowEvaluate") == Some(&true.into())).then_some(Capability::Evaluate));
        Ok(capabilities)
    }
}

fn includes(whole: &Value, part: &Value) -> bool {
    match part {
        Value::Object(fields) => fields.iter().all(|(name, field)| includes(&whole[name], field)),
        _ => whole == part,
    }
}
