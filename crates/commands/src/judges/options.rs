//! The options that choose and set up the judges.

use std::path::PathBuf;

use jev_judge::replay::ReplayMode;
use jev_operations::{Code, Held, Result};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::core::timeout;

#[derive(Deserialize, JsonSchema)]
pub struct JudgeOptions {
    /// Who decides what no literal match settles: `auto` (embedded, then hosted if there is a key or a baseURL),
    /// `embedded` or `hosted`.
    pub(super) engine: Option<EngineChoice>,
    #[serde(flatten)]
    pub(super) provider: ProviderOptions,
    /// Stores verdicts in files, and reuses them while their evidence holds.
    pub(super) replay: Option<ReplayOptions>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum EngineChoice {
    Named(EngineName),
    Custom(Held),
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum EngineName {
    Auto,
    Embedded,
    Hosted,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ProviderOptions {
    /// The hosted judge's key: `JEV_API_KEY` unless set, or `JEV_ENDPOINT_API_KEY` for an endpoint of your own.
    api_key: Option<String>,
    /// A System One endpoint of your own: `JEV_BASE_URL` unless set.
    #[serde(rename = "baseURL")]
    base_url: Option<String>,
    /// The hosted model: `JEV_MODEL` unless set, else `jev-latest`.
    model: Option<String>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReplayOptions {
    /// The folder of recorded verdicts: `JEV_REPLAY_DIR` unless set.
    dir: Option<String>,
    /// `JEV_REPLAY` unless set, else `auto`.
    mode: Option<ReplayMode>,
}

pub(super) struct Recordings {
    pub dir: PathBuf,
    pub mode: ReplayMode,
}

impl ProviderOptions {
    pub(super) fn settings(self, timeout_ms: Option<f64>) -> Result<jev_hosted::Settings> {
        let timeout = timeout_ms.map(|ms| timeout(Some(ms), Code::Config)).transpose()?;
        Ok(jev_hosted::Settings { api_key: self.api_key, base_url: self.base_url, model: self.model, timeout })
    }
}

impl ReplayOptions {
    pub(super) fn recordings(self) -> Result<Option<Recordings>> {
        let is_filled = |text: &String| !text.trim().is_empty();
        let dir = self.dir.filter(is_filled).or_else(|| from_env("JEV_REPLAY_DIR").filter(is_filled));
        let read_mode = |name: String| {
            serde_json::from_value(name.trim().to_lowercase().into())
                .map_err(|_| Code::Config.error("JEV_REPLAY must be auto, frozen or off"))
        };
        let mode = self.mode.map(Ok).or_else(|| from_env("JEV_REPLAY").filter(is_filled).map(read_mode)).transpose()?;
        match (dir, mode) {
            (_, Some(ReplayMode::Off)) | (None, None) => Ok(None),
            (None, Some(_)) => Err(Code::Config
                .error("a replay mode is set, but no folder")
                .advice("Set replay.dir or JEV_REPLAY_DIR.")),
            (Some(dir), mode) => {
                let dir =
                    std::path::absolute(dir).map_err(|error| Code::Config.error(format!("replay.dir: {error}")))?;
                Ok(Some(Recordings { dir, mode: mode.unwrap_or(ReplayMode::Auto) }))
            }
        }
    }
}

pub(super) fn from_env(name: &str) -> Option<String> {
    std::env::var(name).ok()
}
