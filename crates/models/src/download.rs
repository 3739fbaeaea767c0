//! Brings a model's files into the store: resumable, atomic, and safe when many processes ask at once.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

use reqwest::header::{CONTENT_RANGE, RANGE};
use reqwest::{Client, StatusCode, Url};
use tokio::io::AsyncWriteExt;

use crate::error::root_cause;
use crate::runtime::blocking;
use crate::store::{beside, has_pinned_content, mark_verified};
use crate::{Model, ModelFile, Problem, Store};

#[cfg(test)]
mod tests;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const STALL_TIMEOUT: Duration = Duration::from_secs(30);
const RETRY_PAUSE: Duration = Duration::from_millis(250);
/// Attempts in a row that may bring no new bytes.
const FRUITLESS_ATTEMPTS: u32 = 3;

/// Told how many of a model's bytes are in the store.
pub(crate) type Progress<'a> = &'a (dyn Fn(u64) + Sync);

impl Store {
    /// Downloads whichever of the model's files are missing or damaged, and says whether there were any.
    pub(crate) async fn fetch(&self, model: &'static Model, progress: Progress<'_>) -> Result<bool, Problem> {
        let mut downloaded = false;
        let mut earlier = 0;
        for file in model.files() {
            downloaded |= self.fetch_file(model, file, &|bytes| progress(earlier + bytes)).await?;
            earlier += file.bytes;
        }
        Ok(downloaded)
    }

    async fn fetch_file(
        &self,
        model: &'static Model,
        file: &'static ModelFile,
        progress: Progress<'_>,
    ) -> Result<bool, Problem> {
        let check = || {
            let store = self.clone();
            blocking(move || store.verified(model, file))
        };
        match check().await {
            Ok(_) => return Ok(false),
            Err(problem) if self.offline => return Err(Problem::Offline(Box::new(problem))),
            Err(_) => {}
        }
        let folder = self.folder_of(model);
        fs::create_dir_all(&folder).map_err(Problem::disk(&folder))?;
        let path = folder.join(file.local);
        let download = Download { url: self.url(model, file)?, part: beside(&path, "part"), file, progress };
        let _lock = download.lock(&beside(&path, "lock")).await?;
        if check().await.is_ok() {
            return Ok(false); // Whoever held the lock has fetched it.
        }
        download.run().await?;
        // A rename, never a write in place: another process may have the old file mapped.
        fs::rename(&download.part, &path).map_err(Problem::disk(&path))?;
        mark_verified(&path, file);
        Ok(true)
    }

    fn url(&self, model: &Model, file: &ModelFile) -> Result<Url, Problem> {
        let endpoint = self.endpoint.trim_end_matches('/');
        Url::parse(&format!("{endpoint}/{}/resolve/{}/{}", model.repository, model.revision, file.remote))
            .ok()
            .filter(|url| matches!(url.scheme(), "http" | "https"))
            .ok_or_else(|| Problem::Download { origin: "HF_ENDPOINT".into(), cause: "not an HTTP(S) URL".into() })
    }
}

struct Download<'a> {
    url: Url,
    part: PathBuf,
    file: &'static ModelFile,
    progress: Progress<'a>,
}

/// Why one request did not complete the file.
enum Setback {
    Passing(String),
    Lasting(Problem),
}

impl Download<'_> {
    /// The operating system lets go of the lock when its holder dies, so none is ever stale.
    async fn lock(&self, path: &Path) -> Result<File, Problem> {
        let lock = File::options().create(true).write(true).truncate(false).open(path).map_err(Problem::disk(path))?;
        loop {
            match lock.try_lock() {
                Ok(()) => return Ok(lock),
                Err(TryLockError::Error(error)) => return Err(Problem::disk(path)(error)),
                Err(TryLockError::WouldBlock) => (self.progress)(self.held()),
            }
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
    }

    /// Leaves the whole, verified content in `part`.
    async fn run(&self) -> Result<(), Problem> {
        let client = Client::builder()
            .user_agent(concat!("jev-browser/", env!("CARGO_PKG_VERSION")))
            .connect_timeout(CONNECT_TIMEOUT)
            .read_timeout(STALL_TIMEOUT)
            .build()
            .map_err(|error| self.failure(root_cause(&error)))?;
        loop {
            let resumed = self.held() > 0;
            self.complete(&client).await?;
            let (part, file) = (self.part.clone(), self.file);
            if blocking(move || has_pinned_content(&part, file)).await? {
                return Ok(());
            }
            fs::remove_file(&self.part).map_err(Problem::disk(&self.part))?;
            // Bytes left by an earlier run may be the bad ones, which is worth one fresh start.
            if !resumed {
                return Err(self.failure(format!("{} does not have its pinned SHA-256", self.file.remote)));
            }
        }
    }

    async fn complete(&self, client: &Client) -> Result<(), Problem> {
        let mut furthest = self.held();
        let mut fruitless = 0;
        while self.held() < self.file.bytes {
            match self.request_rest(client).await {
                Ok(()) => break,
                Err(Setback::Lasting(problem)) => return Err(problem),
                Err(Setback::Passing(cause)) => {
                    fruitless = if self.held() > furthest { 0 } else { fruitless + 1 };
                    furthest = furthest.max(self.held());
                    if fruitless == FRUITLESS_ATTEMPTS {
                        return Err(self.failure(cause));
                    }
                    tokio::time::sleep(RETRY_PAUSE * fruitless).await;
                }
            }
        }
        Ok(())
    }

    async fn request_rest(&self, client: &Client) -> Result<(), Setback> {
        let disk = |error| Setback::Lasting(Problem::disk(&self.part)(error));
        let mut held = self.held();
        let mut request = client.get(self.url.clone());
        if held > 0 {
            request = request.header(RANGE, format!("bytes={held}-"));
        }
        // With no route to the host, trying again would only make each offline step slower.
        let mut response = request.send().await.map_err(|error| match error.is_connect() {
            true => Setback::Lasting(self.failure(root_cause(&error))),
            false => Setback::Passing(root_cause(&error.without_url())),
        })?;
        let range = response.headers().get(CONTENT_RANGE).and_then(|range| range.to_str().ok()).unwrap_or_default();
        match response.status() {
            StatusCode::PARTIAL_CONTENT if range.starts_with(&format!("bytes {held}-")) => {}
            StatusCode::OK => held = 0,
            status if status.is_server_error() || matches!(status.as_u16(), 408 | 429) => {
                return Err(Setback::Passing(format!("HTTP {status}")));
            }
            status => return Err(Setback::Lasting(self.failure(format!("HTTP {status}")))),
        }
        let mut options = tokio::fs::File::options();
        let options = options.create(true).write(true).append(held > 0).truncate(held == 0);
        let mut part = options.open(&self.part).await.map_err(disk)?;
        let ending = loop {
            match response.chunk().await {
                Ok(Some(chunk)) => {
                    part.write_all(&chunk).await.map_err(disk)?;
                    held += chunk.len() as u64;
                    (self.progress)(held.min(self.file.bytes));
                    if held > self.file.bytes {
                        break Ok(()); // Not our file; the hash will say so before it fills the disk.
                    }
                }
                Ok(None) => break Ok(()),
                Err(error) => break Err(Setback::Passing(root_cause(&error.without_url()))),
            }
        };
        part.flush().await.map_err(disk)?;
        part.sync_all().await.map_err(disk)?;
        ending
    }

    fn held(&self) -> u64 {
        fs::metadata(&self.part).map_or(0, |metadata| metadata.len())
    }

    /// Names the origin alone: a mirror's address may carry credentials.
    fn failure(&self, cause: String) -> Problem {
        Problem::Download { origin: self.url.origin().ascii_serialization(), cause }
    }
}
