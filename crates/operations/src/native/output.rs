//! A file in the output folder that a command is about to write.

use std::fs::{self, OpenOptions};
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use jev_page::quoted;
use serde::Serialize;

use crate::{Code, Operation, Result};

/// Reserved and empty. It is removed again unless it is kept.
pub(crate) struct Output(PathBuf);

impl Output {
    /// A name of the caller's is used as it is or refused; `otherwise` is numbered until it is free.
    pub(crate) fn reserve(op: &Operation, filename: Option<&str>, otherwise: &str) -> Result<Output> {
        let Some(filename) = filename else { return op.session.fresh_output(otherwise).map(Output) };
        let folder = op.session.output_dir()?;
        let refuse = |why: &str| Code::FileAccessDenied.error(format!("{} {why}", quoted(&op.mask(filename))));
        let relative = Path::new(filename).strip_prefix(&folder).unwrap_or(Path::new(filename));
        let parts: Vec<Component> = relative.components().filter(|part| *part != Component::CurDir).collect();
        if parts.is_empty() || !parts.iter().all(|part| matches!(part, Component::Normal(_))) {
            return Err(refuse("is not a file inside the output folder")
                .advice(format!("Give a name relative to {}, or set outputDir (--output-dir).", folder.display())));
        }
        create(folder, &parts).map(Output).map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => refuse("exists, and is not overwritten").advice("Give another filename."),
            _ => refuse(&format!("cannot be written: {error}")),
        })
    }

    pub(crate) fn if_named(op: &Operation, filename: Option<&str>) -> Result<Option<Output>> {
        filename.map(|filename| Output::reserve(op, Some(filename), "")).transpose()
    }

    /// For what holds credentials: only its owner can read it.
    pub(crate) fn private(self) -> Result<Output> {
        #[cfg(unix)]
        fs::set_permissions(&self.0, std::os::unix::fs::PermissionsExt::from_mode(0o600))
            .map_err(|error| self.unwritable(&error))?;
        Ok(self)
    }

    pub(crate) fn path(&self) -> String {
        self.0.to_string_lossy().into_owned()
    }

    pub(crate) fn keep(mut self) -> String {
        std::mem::take(&mut self.0).to_string_lossy().into_owned()
    }

    pub(crate) fn write(self, text: &str) -> Result<String> {
        fs::write(&self.0, text).map_err(|error| self.unwritable(&error))?;
        Ok(self.keep())
    }

    fn unwritable(&self, error: &io::Error) -> crate::Error {
        Code::FileAccessDenied.error(format!("{} cannot be written: {error}", self.0.display()))
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        // After `keep` the path is empty, and this fails as it should.
        let _ = fs::remove_file(&self.0);
    }
}

/// Moves `data` into the file as JSON, if the caller named one, and gives its path.
pub(crate) fn divert<T: Serialize + Default>(output: Option<Output>, data: &mut T) -> Result<Option<String>> {
    let json = |data: T| serde_json::to_string_pretty(&data).expect("results serialise");
    output.map(|output| output.write(&json(std::mem::take(data)))).transpose()
}

/// Follows no symbolic link below `path`.
fn create(mut path: PathBuf, parts: &[Component]) -> io::Result<PathBuf> {
    for folder in &parts[..parts.len() - 1] {
        path.push(folder);
        if fs::create_dir(&path).is_err() && !fs::symlink_metadata(&path)?.is_dir() {
            return Err(io::Error::other("a folder on the way is a link or a file"));
        }
    }
    path.extend(parts.last());
    OpenOptions::new().write(true).create_new(true).open(&path).map(|_| path)
}
