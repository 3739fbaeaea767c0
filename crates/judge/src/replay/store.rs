//! The replay folder: a folder for each wording, and in it a file for each verdict. Two branches, workers or shards
//! therefore write the same file only when they reached the same verdict.

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::{fs, io};

use jev_language::words::words;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::evidence::{Evidence, digest};
use crate::{JudgeError, JudgeFault};

pub const FORMAT: u64 = 1;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub format: u64,
    pub kind: String,
    pub subject: String,
    /// The page's path, with no host and no ids.
    pub route: String,
    /// A digest of the names on that page.
    pub vocabulary: String,
    pub verdict: Stored,
    pub confidence: f64,
    pub models: Vec<String>,
}

/// A verdict that picks nothing holds the digest of all the options that it turned down.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Stored {
    Picked(Evidence),
    NoneFits(String),
    Ambiguous(String),
    Unsure(String),
}

impl Stored {
    pub fn turned_down(&self) -> Option<&str> {
        match self {
            Stored::Picked(_) => None,
            Stored::NoneFits(options) | Stored::Ambiguous(options) | Stored::Unsure(options) => Some(options),
        }
    }
}

#[derive(Debug, Clone)]
pub struct Store {
    pub dir: PathBuf,
}

impl Store {
    /// Every verdict on a wording. One unreadable file fails them all, since it may hold the one that matters.
    pub fn read(&self, kind: &str, subject: &str) -> Result<Vec<Entry>, JudgeError> {
        let folder = self.folder(kind, subject);
        let listing = fs::read_dir(&folder).and_then(|files| files.map(|file| Ok(file?.path())).collect());
        let mut paths: Vec<PathBuf> = match listing {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            listing => listing.map_err(|error| unusable(&folder, "read", &error))?,
        };
        let is_hidden = |path: &Path| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'));
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "json") && !is_hidden(path));
        paths.sort();
        let entries = paths.iter().map(|path| read_entry(path)).collect::<Result<Vec<_>, _>>()?;
        Ok(entries.into_iter().filter(|entry| entry.kind == kind && entry.subject == subject).collect())
    }

    /// Renames a whole file into place, so that a reader, or a kill, never meets half of one.
    pub fn write(&self, entry: &Entry) -> Result<(), JudgeError> {
        let identity = match &entry.verdict {
            Stored::Picked(evidence) => serde_json::to_string(evidence).expect("evidence serialises"),
            declined => declined.turned_down().unwrap_or_default().to_owned(),
        };
        let folder = self.folder(&entry.kind, &entry.subject);
        let path = folder.join(format!("{}.json", digest([&entry.route, &identity])));
        if path.exists() && read_entry(&path)? == *entry {
            return Ok(());
        }
        let write = || -> io::Result<()> {
            fs::create_dir_all(&folder)?;
            let create = |path: &Path| fs::File::create_new(path);
            let mut file = tempfile::Builder::new().suffix(".tmp").make_in(&folder, create)?;
            file.write_all((serde_json::to_string_pretty(entry)? + "\n").as_bytes())?;
            file.persist(&path)?;
            Ok(())
        };
        write().map_err(|error| unusable(&path, "written", &error))
    }

    fn folder(&self, kind: &str, subject: &str) -> PathBuf {
        let plain = words(subject).into_iter().filter(|word| word.is_ascii());
        let slug: String = std::iter::once(kind.to_owned()).chain(plain).collect::<Vec<_>>().join("-");
        self.dir.join(format!("{}-{}", &slug[..slug.len().min(48)], &digest([kind, subject])[..10]))
    }
}

fn read_entry(path: &Path) -> Result<Entry, JudgeError> {
    let bytes = fs::read(path).map_err(|error| unusable(path, "read", &error))?;
    let damaged = |flaw: String| {
        let advice = "It was left as it is. Restore it, or delete it and record again.";
        refusal(format!("the replay file {} {flaw}\n{advice}", path.display()))
    };
    let json = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&bytes);
    let value: Value = serde_json::from_slice(json).map_err(|error| damaged(format!("is damaged: {error}")))?;
    if let Some(format) = value["format"].as_u64().filter(|&format| format != FORMAT) {
        return Err(damaged(format!("has format {format}, and this version reads format {FORMAT}")));
    }
    let entry = Entry::deserialize(value).map_err(|error| damaged(format!("is damaged: {error}")))?;
    match (0.0..=1.0).contains(&entry.confidence) {
        true => Ok(entry),
        false => Err(damaged("is damaged: its confidence is not between 0 and 1".into())),
    }
}

fn unusable(path: &Path, verb: &str, error: &io::Error) -> JudgeError {
    refusal(format!("{} cannot be {verb}: {error}\nCheck replay.dir (JEV_REPLAY_DIR).", path.display()))
}

fn refusal(message: String) -> JudgeError {
    JudgeError { fault: JudgeFault::Config, message }
}
