//! The private folder in which sessions are recorded.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use jev_operations::{Code, Result};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// macOS allows 104 bytes, and Linux 108.
const LONGEST_SOCKET_PATH: usize = 100;

/// Every version reads this, so its fields stay as they are.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Record {
    pub name: String,
    pub cwd: String,
    pub pid: u32,
    pub created_at: String,
    pub version: String,
    /// Each daemon has a new one.
    pub socket: PathBuf,
}

pub struct Registry {
    folder: PathBuf,
    uid: Option<u32>,
}

/// Where the record of one name in one working directory goes.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Slot(PathBuf);

impl Registry {
    pub fn open(uid: Option<u32>) -> Result<Registry> {
        let chosen = std::env::var_os("JEV_SESSION_DIR").filter(|folder| !folder.is_empty());
        Ok(Registry { folder: private_folder(&chosen.map_or_else(std::env::temp_dir, PathBuf::from), uid)?, uid })
    }

    pub fn slot(&self, cwd: &str, name: &str) -> Slot {
        let digest = Sha256::digest(format!("{cwd}\0{name}"));
        let key: String = digest[..8].iter().map(|byte| format!("{byte:02x}")).collect();
        Slot(self.folder.join(format!("{key}.json")))
    }

    pub fn slots(&self) -> Vec<Slot> {
        let paths = fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|entry| entry.path());
        paths.filter(|path| path.extension().is_some_and(|extension| extension == "json")).map(Slot).collect()
    }

    pub fn new_socket(&self) -> Result<PathBuf> {
        let name = format!("{:016x}.sock", fastrand::u64(..));
        match self.folder.join(&name) {
            _ if cfg!(windows) => Ok(format!(r"\\.\pipe\jev-browser-{name}").into()),
            path if path.as_os_str().len() <= LONGEST_SOCKET_PATH => Ok(path),
            _ => Ok(private_folder(Path::new("/tmp"), self.uid)?.join(name)),
        }
    }
}

impl Slot {
    pub fn read(&self) -> Option<Record> {
        serde_json::from_slice(&fs::read(&self.0).ok()?).ok()
    }

    pub fn write(&self, record: &Record) -> io::Result<()> {
        let draft = self.0.with_extension("draft");
        fs::write(&draft, serde_json::to_vec(record)?).and_then(|()| fs::rename(draft, &self.0))
    }

    pub fn belongs_to(&self, socket: &Path) -> bool {
        self.read().is_some_and(|record| record.socket == socket)
    }

    /// Removes what the daemon on `socket` left, and nothing of a successor's.
    pub fn clear(&self, socket: &Path) {
        if self.belongs_to(socket) {
            if fs::metadata(self.log()).is_ok_and(|log| log.len() == 0) {
                fs::remove_file(self.log()).ok();
            }
            fs::remove_file(&self.0).ok();
        }
        fs::remove_file(socket).ok();
    }

    /// Held while a session is being opened. The file stays, or two processes could each lock one.
    pub fn lock_file(&self) -> io::Result<File> {
        File::create(self.0.with_extension("lock"))
    }

    pub fn log(&self) -> PathBuf {
        self.0.with_extension("log")
    }
}

/// Windows keeps each user's temporary folder private by itself.
fn private_folder(parent: &Path, uid: Option<u32>) -> Result<PathBuf> {
    let folder = parent.join(uid.map_or("jev-browser".into(), |uid| format!("jev-browser-{uid}")));
    let refusal = |why: &str| {
        Code::SessionAccess
            .error(format!("{} {why}", folder.display()))
            .advice("Remove it, or set JEV_SESSION_DIR to a folder of your own.")
    };
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    let found = builder.recursive(true).create(&folder).and_then(|()| fs::symlink_metadata(&folder));
    let found = found.map_err(|error| refusal(&format!("cannot be made: {error}")))?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        if Some(found.uid()) != uid || found.mode() & 0o077 != 0 {
            return Err(refusal("is not private to this user"));
        }
    }
    std::path::absolute(&folder).ok().filter(|_| found.is_dir()).ok_or_else(|| refusal("is not a folder"))
}
