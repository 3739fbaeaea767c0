//! One page of the pool, and when what it shows is complete.

use std::time::{Duration, Instant};

use jev_page::{Content, Page};
use schemars::JsonSchema;
use serde::Serialize;

use super::Brief;
use crate::read::{MARKS, Reading};
use crate::requests::{Observe, Walks};
use crate::view::MOST_NODES;
use crate::{Code, Operation, Result, request};

/// How long any page has to finish the requests and timers that it started while loading.
const RESTING: Duration = Duration::from_millis(1500);
/// How long a page that shows next to nothing has to bring its content.
const ARRIVING: Duration = Duration::from_secs(8);
const LOOK_AGAIN: Duration = Duration::from_millis(150);
/// Fewer bytes of text than this may be only the shell of a page.
const THIN: usize = 400;
/// Lets a closing page go, in case it is hung.
const CLOSING: Duration = Duration::from_millis(300);

#[derive(Debug, Serialize, JsonSchema)]
pub struct OpenReader {}
request!(OpenReader as "openReader" => u32);

#[derive(Debug, Serialize, JsonSchema)]
pub struct CloseReader(u32);
request!(CloseReader as "closeReader" => ());

/// Navigates as far as `DOMContentLoaded`, and gives the HTTP status.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Visit<'a> {
    reader: u32,
    url: &'a str,
}
request!(Visit<'_> as "visit" => Option<u16>);

/// True once the page has loaded, holds still, and has no request in flight and no timer due within `ms`.
#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct AwaitRest {
    reader: u32,
    ms: u64,
    /// Intervals and polling count too.
    every_timer: bool,
}
request!(AwaitRest as "awaitRest" => bool);

#[derive(Debug, Serialize, JsonSchema)]
pub struct ObserveReader {
    reader: u32,
    observe: Observe,
}
request!(ObserveReader as "observeReader" => Walks);

pub(super) struct Reader<'a> {
    op: &'a Operation,
    id: Option<u32>,
    /// Its last page was read, and had come to rest.
    is_idle: bool,
}

impl<'a> Reader<'a> {
    pub(super) fn new(op: &'a Operation) -> Reader<'a> {
        Reader { op, id: None, is_idle: true }
    }

    pub(super) async fn read(&mut self, url: &str, brief: &Brief, until: Instant) -> Result<Reading> {
        let op = self.op;
        self.is_idle = false;
        let reader = match self.id {
            Some(id) => id,
            None => *self.id.insert(op.ask(&OpenReader {}).await?),
        };
        match op.ask(&Visit { reader, url }).await {
            Ok(Some(status @ 400..)) => {
                return Err(Code::NavigationFailed.error(format!("the server answered {status}")));
            }
            Err(error) if error.what().contains("ERR_ABORTED") => return Err(op.explain_blocked(error).await),
            outcome => drop(outcome?),
        }
        // A third of the time is kept for reading.
        let patience = Instant::now() + ARRIVING.min(until.saturating_duration_since(Instant::now()) * 2 / 3);
        let left = || patience.saturating_duration_since(Instant::now());
        let rest = |wait: Duration, every_timer| async move {
            op.ask(&AwaitRest { reader, ms: wait.min(left()).as_millis() as u64, every_timer }).await
        };
        let (mut is_at_rest, mut has_more_to_do) = (rest(RESTING, false).await?, true);
        loop {
            let page = self.observe(reader).await?;
            let content = if brief.main { Content::main(&page, 0) } else { Content::whole(&page, 0) };
            let (size, _) = content.sizes();
            let is_promised = size == 0 || content.shows_placeholder();
            let is_awaited = is_promised || (size < THIN && has_more_to_do);
            if !is_awaited || left().is_zero() {
                self.is_idle = is_at_rest;
                let mut reading = Reading::of(&page, &content, 0, brief.max_bytes);
                if is_promised {
                    let doubt = "The page was still empty or loading when time ran out.";
                    reading.notice =
                        Some(format!("{doubt} {}", reading.notice.unwrap_or_default()).trim_end().to_owned());
                }
                return Ok(reading);
            }
            if !has_more_to_do {
                // A socket or a worker gives no sign.
                tokio::time::sleep(LOOK_AGAIN).await;
            }
            is_at_rest = rest(left(), false).await?;
            has_more_to_do = !rest(LOOK_AGAIN, true).await?;
        }
    }

    async fn observe(&self, reader: u32) -> Result<Page> {
        let marks = MARKS.iter().map(|&mark| mark.to_owned()).collect();
        let observe = Observe { marks, exclude: Vec::new(), max_nodes: MOST_NODES };
        let page = Page::from_walks(self.op.ask(&ObserveReader { reader, observe }).await?.0);
        page.frames.iter().try_for_each(|frame| self.op.check_host(&frame.url))?;
        match page.main().url.starts_with("chrome-error:") {
            true => Err(Code::NavigationFailed.error("the page went on to one that did not load")),
            false => Ok(page),
        }
    }

    /// A page that failed or is still busy could hang or redirect the next one, so that gets a new one.
    pub(super) async fn retire_unless_idle(&mut self) {
        if !self.is_idle {
            self.close().await;
        }
    }

    pub(super) async fn close(&mut self) {
        if let Some(id) = self.id.take() {
            // Whatever happens here, the driver closes it when the call ends.
            let _ = tokio::time::timeout(CLOSING, self.op.ask(&CloseReader(id))).await;
        }
    }
}
