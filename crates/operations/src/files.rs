//! Keeps uploads inside `fileRoots`, and outputs inside `outputDir`.

use std::fs::{self, OpenOptions};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::{Code, Result, Session};

impl Session {
    /// The real path of a file that may be uploaded. `shown` is how a refusal may name it.
    pub fn readable_file(&self, path: &str, shown: &str) -> Result<String> {
        let refuse = |why: String| Code::FileAccessDenied.error(format!("{shown} {why}"));
        let real = fs::canonicalize(path).map_err(|error| refuse(format!("cannot be read: {error}")))?;
        let roots = self.settings.file_roots.clone().unwrap_or_else(|| vec![PathBuf::from(".")]);
        if !roots.iter().flat_map(fs::canonicalize).any(|root| real.starts_with(root)) {
            return Err(refuse("is outside the folders that uploads may come from".into())
                .advice("Add its folder to fileRoots (--file-root)."));
        }
        if real.is_file() { Ok(real.to_string_lossy().into_owned()) } else { Err(refuse("is not a file".into())) }
    }

    /// The folder for outputs, made if need be.
    pub fn output_dir(&self) -> Result<PathBuf> {
        let folder = self.settings.output_dir.as_deref().unwrap_or(Path::new(".jev-browser/artifacts"));
        let made = fs::create_dir_all(folder).and_then(|()| std::path::absolute(folder));
        made.map_err(|error| Code::FileAccessDenied.error(format!("{} cannot be made: {error}", folder.display())))
    }

    /// Reserves a new file in the output folder, named after `suggested`. Nothing is ever overwritten.
    pub fn fresh_output(&self, suggested: &str) -> Result<PathBuf> {
        let safe = suggested.replace(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c), "_");
        let safe = safe.trim_matches(['.', ' ']);
        let name =
            if safe.is_empty() { "download" } else { &safe[safe.ceil_char_boundary(safe.len().saturating_sub(200))..] };
        let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
        let folder = self.output_dir()?;
        let mut path = folder.join(name);
        for copy in 2.. {
            match OpenOptions::new().write(true).create_new(true).open(&path) {
                Ok(_) => break,
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                    path = folder.join(format!("{stem}-{copy}{extension}"))
                }
                Err(error) => {
                    return Err(Code::FileAccessDenied.error(format!("{} cannot be written: {error}", path.display())));
                }
            }
        }
        Ok(path)
    }
}
