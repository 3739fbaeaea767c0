use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

use tempfile::TempDir;

use super::*;
use crate::install;
use crate::store::sha256;

const SIZE: usize = 200_000;

#[derive(Clone, Copy)]
enum Fault {
    HangUpAfter(usize),
    IgnoreRange,
    Garble,
    Status(u16),
}

/// A hub on loopback that serves one content under any name, and commits the scripted faults in turn.
struct Hub {
    model: &'static Model,
    store: Store,
    /// The path and the start of the range of each request for the weights.
    requests: Arc<Mutex<Vec<(String, usize)>>>,
    _folder: TempDir,
}

fn content() -> Vec<u8> {
    (0..SIZE).map(|at| (at % 251) as u8).collect()
}

impl Hub {
    fn start(faults: &[Fault]) -> Hub {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let folder = TempDir::new().unwrap();
        let endpoint = format!("http://user:secret@{}/", listener.local_addr().unwrap());
        let requests = Arc::new(Mutex::new(Vec::new()));
        let (seen, mut faults) = (Arc::clone(&requests), VecDeque::from(faults.to_vec()));
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let head: Vec<_> =
                    BufReader::new(&stream).lines().map_while(Result::ok).take_while(|l| !l.is_empty()).collect();
                let path = head[0].split(' ').nth(1).unwrap().to_owned();
                let range =
                    head.iter().find_map(|line| line.strip_prefix("range: bytes=")?.trim_end_matches('-').parse().ok());
                let mut fault = None;
                if path.ends_with("weights") {
                    seen.lock().unwrap().push((path, range.unwrap_or(0)));
                    fault = faults.pop_front();
                }
                stream.write_all(&reply(range, fault)).ok();
            }
        });
        let sha256 = &*sha256(&content()[..]).unwrap().leak();
        let file = |name| ModelFile { remote: name, local: name, bytes: SIZE as u64, sha256 };
        let (weights, tokenizer) = (file("weights"), file("tokenizer"));
        let model =
            Model { purpose: "test", name: "tiny", repository: "a/b", revision: "0123456789", weights, tokenizer };
        let store = Store { folder: folder.path().join("models"), endpoint, offline: false };
        Hub { model: Box::leak(Box::new(model)), store, requests, _folder: folder }
    }

    async fn fetch(&self) -> Result<bool, String> {
        self.store.fetch(self.model, &|_| {}).await.map_err(|problem| self.model.error(problem).to_string())
    }

    fn weights(&self) -> PathBuf {
        self.store.folder_of(self.model).join("weights")
    }

    fn leave_part(&self, bytes: &[u8]) {
        fs::create_dir_all(self.store.folder_of(self.model)).unwrap();
        fs::write(beside(&self.weights(), "part"), bytes).unwrap();
    }

    fn ranges(&self) -> Vec<usize> {
        self.requests.lock().unwrap().iter().map(|(_, start)| *start).collect()
    }

    fn is_sound(&self) -> bool {
        fs::read(self.weights()).is_ok_and(|bytes| bytes == content())
    }
}

fn reply(range: Option<usize>, fault: Option<Fault>) -> Vec<u8> {
    let (status, start) = match (fault, range) {
        (Some(Fault::Status(status)), _) => (status, SIZE),
        (Some(Fault::IgnoreRange), _) | (_, None) => (200, 0),
        (_, Some(start)) => (206, start),
    };
    let mut body = content().split_off(start);
    let head = format!(
        "HTTP/1.1 {status} -\r\nconnection: close\r\ncontent-length: {}\r\ncontent-range: bytes {start}-{}/{SIZE}\r\n\r\n",
        body.len(),
        SIZE - 1
    );
    match fault {
        Some(Fault::HangUpAfter(bytes)) => body.truncate(bytes),
        Some(Fault::Garble) => body[7] ^= 1,
        _ => {}
    }
    [head.into_bytes(), body].concat()
}

#[tokio::test]
async fn fetches_the_pinned_revision_once() {
    let hub = Hub::start(&[]);
    assert_eq!([hub.fetch().await, hub.fetch().await], [Ok(true), Ok(false)]);
    assert!(hub.is_sound());
    assert_eq!(*hub.requests.lock().unwrap(), [("/a/b/resolve/0123456789/weights".into(), 0)]);
}

#[tokio::test]
async fn resumes_after_each_broken_connection() {
    let hub = Hub::start(&[&[Fault::HangUpAfter(30_000); 4][..], &[Fault::Status(503)]].concat());
    hub.fetch().await.unwrap();
    assert!(hub.is_sound());
    assert_eq!(hub.ranges(), [0, 30_000, 60_000, 90_000, 120_000, 120_000]);
}

#[tokio::test]
async fn takes_up_what_an_earlier_process_left() {
    for (left, faults, ranges) in [
        (content()[..500].to_vec(), vec![], vec![500]),
        (content()[..500].to_vec(), vec![Fault::IgnoreRange], vec![500]),
        (content(), vec![], vec![]),
        (vec![9; 500], vec![], vec![500, 0]),
        (vec![9; SIZE + 1], vec![], vec![0]),
    ] {
        let hub = Hub::start(&faults);
        hub.leave_part(&left);
        hub.fetch().await.unwrap();
        assert!(hub.is_sound());
        assert_eq!(hub.ranges(), ranges);
    }
}

#[tokio::test]
async fn a_failed_download_installs_nothing_and_says_why() {
    for (faults, cause) in [
        (vec![Fault::Garble], "pinned SHA-256"),
        (vec![Fault::Status(404)], "HTTP 404"),
        (vec![Fault::Status(429); 3], "HTTP 429"),
    ] {
        let hub = Hub::start(&faults);
        let message = hub.fetch().await.unwrap_err();
        assert!(message.contains(cause) && message.ends_with("`jev-browser install models`"), "{message}");
        assert!(!message.contains("secret") && !hub.weights().exists());
        assert_eq!(hub.fetch().await, Ok(true));
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn many_workers_share_one_download() {
    let hub = Arc::new(Hub::start(&[Fault::HangUpAfter(1000), Fault::Status(503)]));
    let mut workers = tokio::task::JoinSet::new();
    for hub in std::iter::repeat_n(Arc::clone(&hub), 12) {
        workers.spawn(async move { hub.fetch().await.map(|_| hub.is_sound()) });
    }
    assert_eq!(workers.join_all().await, vec![Ok(true); 12]);
    assert_eq!(hub.ranges(), [0, 1000, 1000]);
}

#[tokio::test]
async fn a_damaged_file_is_named_offline_and_replaced_online() {
    let mut hub = Hub::start(&[]);
    hub.store.offline = true;
    assert!(hub.fetch().await.unwrap_err().contains("is not installed in"));
    hub.store.offline = false;
    hub.fetch().await.unwrap();
    fs::write(hub.weights(), &content()[1..]).unwrap();
    hub.store.offline = true;
    let message = hub.fetch().await.unwrap_err();
    assert!(message.contains("is damaged") && message.contains("HF_HUB_OFFLINE"), "{message}");
    assert_eq!(hub.ranges(), [0]);
    hub.store.offline = false;
    assert_eq!(hub.fetch().await, Ok(true));
    assert!(hub.is_sound());
}

#[tokio::test]
async fn a_start_trusts_the_stamp_and_install_does_not() {
    let hub = Hub::start(&[]);
    hub.fetch().await.unwrap();
    let modified = fs::metadata(hub.weights()).unwrap().modified().unwrap();
    let mut file = File::options().write(true).open(hub.weights()).unwrap();
    file.write_all(b"rot").unwrap();
    file.set_modified(modified).unwrap();
    assert_eq!(hub.fetch().await, Ok(false));
    assert!(install(&hub.store, hub.model).await.unwrap().downloaded);
    assert!(hub.is_sound());
}
