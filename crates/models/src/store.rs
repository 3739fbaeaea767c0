//! The folder that holds the models, and the check that a file in it is the pinned one.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use sha2::{Digest, Sha256};

use crate::{Model, ModelFile, Problem};

/// Where models are kept and where they come from.
#[derive(Debug, Clone)]
pub struct Store {
    pub folder: PathBuf,
    pub endpoint: String,
    pub offline: bool,
}

impl Store {
    /// Reads `JEV_MODEL_DIR`, `HF_ENDPOINT` and `HF_HUB_OFFLINE`. A blank setting is unset.
    pub fn from_env() -> Self {
        let setting = |name| std::env::var(name).ok().map(|value| value.trim().to_owned()).filter(|v| !v.is_empty());
        let cache = || dirs::cache_dir().unwrap_or_else(std::env::temp_dir).join("jev-browser").join("models");
        Self {
            folder: setting("JEV_MODEL_DIR").map_or_else(cache, PathBuf::from),
            endpoint: setting("HF_ENDPOINT").unwrap_or_else(|| "https://huggingface.co".into()),
            offline: setting("HF_HUB_OFFLINE")
                .is_some_and(|value| matches!(value.to_ascii_lowercase().as_str(), "1" | "true" | "yes" | "on")),
        }
    }

    /// Revisions sit side by side, so projects on different versions of the package can share a store.
    pub fn folder_of(&self, model: &Model) -> PathBuf {
        self.folder.join(format!("{}-{}", model.name, &model.revision[..8]))
    }

    /// The path of a file that is known to be the pinned one. Blocks while it hashes a file it has not seen before.
    pub(crate) fn verified(&self, model: &Model, file: &ModelFile) -> Result<PathBuf, Problem> {
        let path = self.folder_of(model).join(file.local);
        let stamp = stamp(&path, file).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => Problem::Missing(self.folder.clone()),
            _ => Problem::disk(&path)(error),
        })?;
        if fs::read_to_string(beside(&path, "verified")).is_ok_and(|kept| kept == stamp) {
            return Ok(path);
        }
        if !has_pinned_content(&path, file)? {
            return Err(Problem::Damaged(path));
        }
        mark_verified(&path, file);
        Ok(path)
    }
}

pub(crate) fn has_pinned_content(path: &Path, file: &ModelFile) -> Result<bool, Problem> {
    let matches = || Ok(fs::metadata(path)?.len() == file.bytes && sha256(File::open(path)?)? == file.sha256);
    matches().map_err(Problem::disk(path))
}

/// Spares later starts the hashing. A read-only store goes without, and is hashed each time.
pub(crate) fn mark_verified(path: &Path, file: &ModelFile) {
    if let Err(error) = stamp(path, file).and_then(|stamp| fs::write(beside(path, "verified"), stamp)) {
        tracing::debug!(%error, ?path, "could not record that the file was verified");
    }
}

/// `model.onnx` and `part` give `model.onnx.part`.
pub(crate) fn beside(path: &Path, suffix: &str) -> PathBuf {
    path.with_added_extension(suffix)
}

/// Any write to the file changes its stamp.
fn stamp(path: &Path, file: &ModelFile) -> io::Result<String> {
    let metadata = fs::metadata(path)?;
    let modified = metadata.modified()?.duration_since(UNIX_EPOCH).unwrap_or_default();
    Ok(format!("{} {} {}\n", file.sha256, metadata.len(), modified.as_nanos()))
}

pub(crate) fn sha256(mut content: impl Read) -> io::Result<String> {
    let mut hasher = Sha256::new();
    let mut block = vec![0; 1 << 20];
    loop {
        match content.read(&mut block)? {
            0 => return Ok(hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect()),
            read => hasher.update(&block[..read]),
        }
    }
}
