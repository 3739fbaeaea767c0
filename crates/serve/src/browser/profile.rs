//! One browser at a time in a profile folder. Headless Chromium takes no lock of its own, and two would corrupt it.

use std::fs::{self, File, TryLockError};
use std::path::Path;
use std::sync::{Arc, Mutex, Weak};

use jev_operations::{Code, Error, Result};

const ADVICE: &str = "Close it, or give another --user-data-dir.";

/// The contexts of this process share one browser, and so one lock.
pub fn share_lock(folder: &str, holder: &str) -> Result<Arc<File>> {
    static HELD: Mutex<Weak<File>> = Mutex::new(Weak::new());
    let mut held = HELD.lock().expect("not poisoned");
    let file = held.upgrade().map_or_else(|| lock(folder, holder).map(Arc::new), Ok)?;
    *held = Arc::downgrade(&file);
    Ok(file)
}

/// The lock lasts as long as the file is open, and so never outlives its process.
fn lock(folder: &str, holder: &str) -> Result<File> {
    let path = Path::new(folder).join("jev-browser.lock");
    // Apart from the lock, since Windows lets nobody read a locked file.
    let note = path.with_extension("holder");
    let unusable = |error| Code::Config.error(format!("the profile {folder} cannot be used: {error}"));
    let file = fs::create_dir_all(folder).and_then(|()| File::create(&path)).map_err(unusable)?;
    match file.try_lock() {
        Ok(()) => {
            fs::write(note, format!("{holder} (process {})", std::process::id())).map(|()| file).map_err(unusable)
        }
        Err(TryLockError::WouldBlock) => Err(in_use(folder, &fs::read_to_string(note).unwrap_or_default())),
        Err(TryLockError::Error(error)) => Err(unusable(error)),
    }
}

/// Adds the holder of Chromium's own lock, a link to `host-pid`, to a failed launch.
pub fn explain(error: Error, folder: Option<&str>) -> Error {
    let holder = |folder: &str| {
        let link = fs::read_link(Path::new(folder).join("SingletonLock")).ok()?;
        let (host, pid) = link.to_str()?.rsplit_once('-')?;
        Some(format!("The profile is locked by a browser (process {pid} on {host}). {ADVICE}"))
    };
    match folder.filter(|_| error.code() == Code::BrowserLaunchFailed).and_then(holder) {
        Some(advice) => error.advice(advice),
        None => error,
    }
}

fn in_use(folder: &str, holder: &str) -> Error {
    Code::BrowserLaunchFailed.error(format!("the profile {folder} is in use by {holder}")).advice(ADVICE)
}
