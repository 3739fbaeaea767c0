//! Assembles the cascade from the options.

use std::sync::Arc;

use jev_judge::Cascade;
use jev_operations::{Driver, Result, Settings};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
pub struct JudgeOptions {}

/// The judges that last for a session.
pub struct Judges {}

impl Judges {
    pub fn new(_options: JudgeOptions, _settings: &Settings) -> Result<Judges> {
        Ok(Judges {})
    }

    /// The cascade for one call. A judge that lives in JavaScript is reached through that call's driver.
    pub fn cascade(&self, _driver: &Arc<dyn Driver>) -> Cascade {
        Cascade { judges: vec![Arc::new(jev_embedded::EmbeddedJudge)] }
    }
}
