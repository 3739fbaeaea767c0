//! What both models share: blocking work, loading once, and tokenising.

use std::future::Future;
use std::path::Path;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use tokenizers::{EncodeOptions, Inputs};
use tokio::sync::Mutex;

use crate::Problem;

/// How long a failed download is remembered, so that offline steps do not each wait for the network.
const DOWNLOAD_REST: Duration = Duration::from_secs(60);

/// Runs `work` off the async threads. A panic in it becomes an error.
pub(crate) async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Problem> + Send + 'static,
) -> Result<T, Problem> {
    tokio::task::spawn_blocking(work).await.map_err(Problem::runtime)?
}

/// A model that is loaded once per process. Failure is not final: it may be installed while a server runs.
pub(crate) struct Loaded<T> {
    model: OnceLock<T>,
    failed_download: Mutex<Option<(Instant, Problem)>>,
}

impl<T: Send + Sync> Loaded<T> {
    pub const fn new() -> Self {
        Self { model: OnceLock::new(), failed_download: Mutex::const_new(None) }
    }

    /// `load` is told whether it may download. It runs as a task of its own, so a caller's timeout wastes none of it.
    pub async fn get<F>(&'static self, load: fn(bool) -> F) -> Result<&'static T, Problem>
    where
        F: Future<Output = Result<T, Problem>> + Send + 'static,
    {
        if let Some(model) = self.model.get() {
            return Ok(model);
        }
        let task = tokio::spawn(async move {
            let mut failed = self.failed_download.lock().await;
            if let Some(model) = self.model.get() {
                return Ok(model);
            }
            let recent = failed.clone().filter(|(when, _)| when.elapsed() < DOWNLOAD_REST);
            match (load(recent.is_none()).await, recent) {
                (Ok(model), _) => Ok(self.model.get_or_init(|| model)),
                (Err(_), Some((_, problem))) => Err(problem),
                (Err(problem), None) => {
                    *failed = matches!(problem, Problem::Download { .. }).then(|| (Instant::now(), problem.clone()));
                    Err(problem)
                }
            }
        });
        task.await.map_err(Problem::runtime)?
    }
}

pub(crate) struct Tokenizer(tokenizers::Tokenizer);

impl Tokenizer {
    pub fn load(path: &Path) -> Result<Self, Problem> {
        tokenizers::from_file(path).map(Self).map_err(Problem::runtime)
    }

    /// Every token, between the model's start and end marks. A "[SEP]" on a page is only text.
    pub fn ids(&self, text: impl Into<Inputs>) -> Result<Vec<i32>, Problem> {
        let options = EncodeOptions::default().without_padding().without_truncation().with_encode_special_tokens(true);
        let encodings = self.0.encode(text, &options).wait().map_err(Problem::runtime)?;
        Ok(encodings.iter().flat_map(|encoding| encoding.ids()).map(|&id| id as i32).collect())
    }
}
