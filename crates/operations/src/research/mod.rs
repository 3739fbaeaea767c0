//! `research`: many URLs at once, each as the Markdown of its main content.

mod reader;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use futures::future::join_all;
use jev_page::public_url;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::native::invalid;
use crate::read::{Reading, byte_limit};
use crate::{Code, Error, Operation, Result, navigate};
use reader::Reader;
pub use reader::{AwaitRest, CloseReader, ObserveReader, OpenReader, Visit};

const DEFAULT_CONCURRENT: usize = 5;
const MOST_CONCURRENT: usize = 32;
const MOST_URLS: usize = 500;
const DEFAULT_BYTES: usize = 50_000;
const DEFAULT_PAGE_MS: u64 = 15_000;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ResearchArguments {
    urls: Vec<String>,
    /// Default 5.
    #[serde(rename = "max_concurrent")]
    max_concurrent: Option<usize>,
    /// For each URL.
    max_bytes: Option<usize>,
    page_timeout_ms: Option<u64>,
    /// False keeps navigation too.
    main: Option<bool>,
}

#[derive(Serialize, JsonSchema)]
pub struct Researched {
    /// One for each URL, in order.
    results: Vec<Entry>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "ResearchEntry")]
pub struct Entry {
    #[serde(flatten)]
    reading: Reading,
    /// Where it led, if that is another page.
    #[serde(skip_serializing_if = "Option::is_none")]
    final_url: Option<String>,
    /// Why there is no Markdown.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("tsType" = "{ code: string; message: string; retryable: boolean }"), with = "Option<serde_json::Value>")]
    error: Option<Error>,
}

/// How each page is read.
struct Brief {
    main: bool,
    max_bytes: usize,
    page_time: Duration,
    /// When the whole call must stop, so that it still reports what it has.
    until: Instant,
}

pub async fn research(op: &Operation, arguments: ResearchArguments) -> Result<Researched> {
    let ResearchArguments { urls, max_concurrent, max_bytes, page_timeout_ms, main } = arguments;
    let workers = max_concurrent.unwrap_or(DEFAULT_CONCURRENT);
    if !(1..=MOST_CONCURRENT).contains(&workers) {
        return Err(invalid(format!("max_concurrent must be from 1 to {MOST_CONCURRENT}")));
    }
    if urls.len() > MOST_URLS {
        return Err(invalid(format!("research takes at most {MOST_URLS} urls")));
    }
    let page_time = match page_timeout_ms.unwrap_or(DEFAULT_PAGE_MS) {
        0 => op.remaining(),
        ms => Duration::from_millis(ms).min(op.remaining()),
    };
    let (max_bytes, until) = (byte_limit(max_bytes, DEFAULT_BYTES)?, op.within(op.remaining()));
    let (brief, next) = (Brief { main: main != Some(false), max_bytes, page_time, until }, AtomicUsize::new(0));
    let done = join_all((0..workers.min(urls.len())).map(|_| work(op, &urls, &next, &brief))).await;
    let mut entries: Vec<(usize, Entry)> = done.into_iter().flatten().collect();
    entries.sort_by_key(|(at, _)| *at);
    // What the readers were kept from is no news for the next call.
    op.take_blocked().await?;
    Ok(Researched { results: entries.into_iter().map(|(_, entry)| entry).collect() })
}

/// Takes URLs from the list until none is left.
async fn work(op: &Operation, urls: &[String], next: &AtomicUsize, brief: &Brief) -> Vec<(usize, Entry)> {
    let (mut reader, mut entries) = (Reader::new(op), Vec::new());
    loop {
        let at = next.fetch_add(1, Ordering::Relaxed);
        let Some(url) = urls.get(at) else { break };
        let outcome = fetch(op, &mut reader, url, brief).await;
        op.progress(&format!("{} of {}: {}", at + 1, urls.len(), public_url(url)));
        entries.push((at, Entry::of(url, outcome)));
    }
    reader.close().await;
    entries
}

async fn fetch(op: &Operation, reader: &mut Reader<'_>, url: &str, brief: &Brief) -> Result<Reading> {
    let url = navigate::openable(url)?;
    op.check_host(url.as_str())?;
    let started = Instant::now();
    if started >= brief.until {
        return Err(Code::Timeout.error("the call's time ran out before this page was opened"));
    }
    let until = brief.until.min(started + brief.page_time);
    let outcome =
        tokio::time::timeout_at(until.into(), reader.read(url.as_str(), brief, until)).await.unwrap_or_else(|_| {
            let what = format!("the page did not answer within {} ms", (until - started).as_millis());
            Err(Code::Timeout.error(what).advice("Raise pageTimeoutMs, and timeoutMs, if it is just slow."))
        });
    reader.retire_unless_idle().await;
    outcome
}

impl Entry {
    /// An entry keeps the URL as the caller gave it, query and all, so that the two can be matched.
    fn of(given: &str, outcome: Result<Reading>) -> Entry {
        let (reading, error) =
            outcome.map_or_else(|error| (Reading::default(), Some(error)), |reading| (reading, None));
        let final_url = Some(reading.url.clone()).filter(|url| !url.is_empty() && *url != public_url(given));
        let url = match url::Url::parse(given) {
            Ok(mut url) if url.password().is_some() => {
                let _ = (url.set_username(""), url.set_password(None));
                url.into()
            }
            _ => given.to_owned(),
        };
        Entry { reading: Reading { url, ..reading }, final_url, error }
    }
}
