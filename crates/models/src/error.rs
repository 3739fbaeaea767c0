//! Why a model cannot be used. The text is written for the user and ends with the remedy.

use std::error::Error;
use std::path::{Path, PathBuf};

#[derive(Debug, Clone, thiserror::Error)]
#[error("the {purpose} model {problem}; run `jev-browser install models`")]
pub struct ModelError {
    pub purpose: &'static str,
    pub problem: Problem,
}

/// Each reads on from "the … model".
#[derive(Debug, Clone, thiserror::Error)]
pub enum Problem {
    #[error("is not installed in {}", .0.display())]
    Missing(PathBuf),
    #[error("is damaged ({} does not have its pinned SHA-256)", .0.display())]
    Damaged(PathBuf),
    #[error("{0}, and HF_HUB_OFFLINE forbids downloading it")]
    Offline(Box<Problem>),
    #[error("could not be downloaded from {origin} ({cause}); check the network, HTTPS_PROXY and HF_ENDPOINT")]
    Download { origin: String, cause: String },
    #[error("could not be stored or read at {} ({cause}); JEV_MODEL_DIR chooses another folder", path.display())]
    Disk { path: PathBuf, cause: String },
    #[error("could not be run ({0})")]
    Runtime(String),
}

impl Problem {
    pub(crate) fn disk(path: &Path) -> impl Fn(std::io::Error) -> Self {
        move |error| Self::Disk { path: path.to_owned(), cause: error.to_string() }
    }

    pub(crate) fn runtime(error: impl ToString) -> Self {
        Self::Runtime(error.to_string())
    }
}

impl crate::Model {
    pub(crate) fn error(&self, problem: Problem) -> ModelError {
        ModelError { purpose: self.purpose, problem }
    }
}

/// The innermost cause, which is the one that says what happened: "connection refused".
pub(crate) fn root_cause(error: &(dyn Error + 'static)) -> String {
    std::iter::successors(Some(error), |&error| error.source()).last().unwrap_or(error).to_string()
}
