//! Fetching the pretrained models ahead of need. It uses no browser.

use std::path::PathBuf;
use std::time::Duration;

use jev_models::{MODELS, Store};
use jev_operations::{Code, Operation, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Command, Exposure, command};

/// A download gives up when it stalls, however long it has run.
const NO_LIMIT: Duration = Duration::from_secs(86_400);

pub fn commands() -> Vec<Command> {
    let description = "Download and verify the similarity model (24 MB) and the entailment model (746 MB).";
    vec![
        command!("install_models", Changes, install, description)
            .lasting(NO_LIMIT)
            .without_browser()
            .exposed(Exposure::NotInMcp),
    ]
}

#[derive(Deserialize, JsonSchema)]
struct InstallModelsArguments {
    /// Installs just this model.
    #[schemars(extend("enum" = ["similarity", "entailment"]))]
    only: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct InstalledModels {
    models: Vec<InstalledModel>,
}

#[derive(Serialize, JsonSchema)]
struct InstalledModel {
    name: &'static str,
    purpose: &'static str,
    folder: PathBuf,
    /// False if it was already there and sound.
    downloaded: bool,
}

async fn install(_: &Operation, InstallModelsArguments { only }: InstallModelsArguments) -> Result<InstalledModels> {
    let store = Store::from_env();
    let mut models = Vec::new();
    for model in MODELS.into_iter().filter(|model| only.as_ref().is_none_or(|only| only == model.purpose)) {
        let failed = |error: jev_models::ModelError| format!("the {} model {}", error.purpose, error.problem);
        let installed = jev_models::install(&store, model).await.map_err(|error| Code::Config.error(failed(error)))?;
        let (name, purpose) = (model.name, model.purpose);
        models.push(InstalledModel { name, purpose, folder: installed.folder, downloaded: installed.downloaded });
    }
    if models.is_empty() {
        return Err(Code::InvalidArgument.error("only must be \"similarity\" or \"entailment\""));
    }
    Ok(InstalledModels { models })
}
