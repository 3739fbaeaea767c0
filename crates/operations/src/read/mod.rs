//! `read` and `find`: the page as Markdown, and a search of it.

mod find;

use jev_page::{Content, Page, clip, markdown, public_url};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::native::invalid;
use crate::native::output::Output;
use crate::{Operation, Result, View};
pub use find::find;
pub(crate) use find::pattern;

/// The probe's own mark for what is rendered and cannot be seen.
pub(crate) const MARKS: &[&str] = &[":unseen"];
const DEFAULT_BYTES: usize = 20_000;
const FEWEST_BYTES: usize = 100;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ReadArguments {
    /// Only the main content.
    main: Option<bool>,
    max_bytes: Option<usize>,
    offset: Option<usize>,
    filename: Option<String>,
    #[serde(flatten)]
    view: View,
}

#[derive(Debug, Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "PageMarkdown")]
pub struct Reading {
    pub url: String,
    pub title: String,
    pub markdown: String,
    pub truncated: bool,
    /// Where `read` goes on, when the Markdown was cut.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_offset: Option<usize>,
    /// What is missing, and how to get it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notice: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
}

pub async fn read(
    op: &Operation,
    ReadArguments { main, max_bytes, offset, filename, view }: ReadArguments,
) -> Result<Reading> {
    let max_bytes = byte_limit(max_bytes, if filename.is_some() { usize::MAX } else { DEFAULT_BYTES })?;
    let output = Output::if_named(op, filename.as_deref())?;
    let page = op.observe_marking(&view, MARKS).await?;
    let content = if main == Some(true) { Content::main(&page, 0) } else { Content::whole(&page, 0) };
    let mut reading = Reading::of(&page, &content, offset.unwrap_or(0), max_bytes);
    reading.path = output.map(|output| output.write(&std::mem::take(&mut reading.markdown))).transpose()?;
    Ok(reading)
}

pub(crate) fn byte_limit(given: Option<usize>, default: usize) -> Result<usize> {
    let limit = Some(given.unwrap_or(default)).filter(|&limit| limit >= FEWEST_BYTES);
    limit.ok_or_else(|| invalid(format!("maxBytes must be at least {FEWEST_BYTES}")))
}

impl Reading {
    pub(crate) fn of(page: &Page, content: &Content, offset: usize, max_bytes: usize) -> Reading {
        let whole = markdown::render(page, content.roots.iter().copied(), &|id| content.skips(id));
        let start = whole.ceil_char_boundary(offset);
        let end = start + cut(&whole[start..], max_bytes);
        let (truncated, (_, left_out)) = (end < whole.len(), content.sizes());
        let unread = page.frames.iter().filter(|frame| !frame.readable).count();
        let notices = [
            truncated
                .then(|| format!("Cut at byte {end} of {}; raise maxBytes, or read from that offset.", whole.len())),
            (left_out > 0).then(|| {
                format!("{left_out} bytes of text around the main content were left out; main: false keeps them.")
            }),
            page.has_partial_list().then(|| "A list has mounted only some of its rows.".to_owned()),
            (unread > 0).then(|| format!("{unread} frames did not answer.")),
        ];
        Reading {
            url: public_url(&page.main().url),
            title: clip(&page.main().title, 300),
            markdown: whole[start..end].to_owned(),
            truncated,
            next_offset: truncated.then_some(end),
            notice: notices.into_iter().flatten().reduce(|all, next| format!("{all} {next}")),
            path: None,
        }
    }
}

/// How much of `text` to show: up to the end of a block, a line or a word, unless that would lose half of it.
fn cut(text: &str, max_bytes: usize) -> usize {
    let fitting = &text[..text.floor_char_boundary(max_bytes)];
    let mut ends = ["\n\n", "\n", " "].into_iter().filter_map(|gap| Some(fitting.rfind(gap)? + gap.len()));
    ends.find(|&end| fitting.len() < text.len() && end * 2 > fitting.len()).unwrap_or(fitting.len())
}
