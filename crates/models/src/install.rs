//! `jev-browser install models`: fetches models ahead of need, with a progress bar on a terminal.

use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::store::beside;
use crate::{Model, ModelError, Store};

#[derive(Debug)]
pub struct Installed {
    pub folder: PathBuf,
    /// False if every file was already there and sound.
    pub downloaded: bool,
}

/// Hashes the files that are there afresh, so that it also repairs damage that left no trace in their dates.
pub async fn install(store: &Store, model: &'static Model) -> Result<Installed, ModelError> {
    let folder = store.folder_of(model);
    for file in model.files() {
        std::fs::remove_file(beside(&folder.join(file.local), "verified")).ok();
    }
    let style = ProgressStyle::with_template("{msg} {wide_bar} {decimal_bytes}/{decimal_total_bytes} {eta}")
        .expect("the template is valid");
    let bar = ProgressBar::new(model.bytes())
        .with_style(style)
        .with_message(format!("{} model", model.purpose))
        .with_finish(ProgressFinish::AndClear);
    let downloaded = store.fetch(model, &|bytes| bar.set_position(bytes)).await.map_err(|p| model.error(p))?;
    Ok(Installed { folder, downloaded })
}
