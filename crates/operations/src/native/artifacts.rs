//! Commands that make files: screenshots, PDFs, traces, stored state and downloads.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::output::Output;
use super::tabs::shown_url;
use super::{Aim, Place, Report, invalid};
use crate::{Code, Operation, Result, request};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub enum ImageType {
    Png,
    Jpeg,
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub enum Scale {
    Css,
    #[default]
    Device,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ScreenshotArguments {
    #[serde(flatten)]
    aim: Aim,
    filename: Option<String>,
    full_page: Option<bool>,
    #[serde(rename = "type")]
    kind: Option<ImageType>,
    scale: Option<Scale>,
    omit_background: Option<bool>,
}

/// Replies with the image in base64.
#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Capture {
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<Place>,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<String>,
    #[serde(rename = "type")]
    kind: ImageType,
    full_page: bool,
    scale: Scale,
    omit_background: bool,
    timeout: u64,
}
request!(Capture as "capture" => String);

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Screenshot {
    mime_type: &'static str,
    /// In base64.
    data: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<String>,
}

pub async fn take_screenshot(op: &Operation, arguments: ScreenshotArguments) -> Result<Screenshot> {
    let ScreenshotArguments { aim, filename, full_page, kind, scale, omit_background } = arguments;
    let (full_page, omit_background) = (full_page == Some(true), omit_background == Some(true));
    if full_page && aim.optional()?.is_some() {
        return Err(invalid("a screenshot is of the full page or of a target, not both"));
    }
    let name = filename.as_deref().unwrap_or_default().to_lowercase();
    let kind = kind.unwrap_or(if name.ends_with(".jpg") || name.ends_with(".jpeg") {
        ImageType::Jpeg
    } else {
        ImageType::Png
    });
    let output = Output::if_named(op, filename.as_deref())?;
    let (place, path, scale) = (aim.place(op).await?, output.as_ref().map(Output::path), scale.unwrap_or_default());
    let timeout = op.remaining().as_millis() as u64 + 1;
    let data = op.ask(&Capture { place, path, kind, full_page, scale, omit_background, timeout }).await?;
    let mime_type = if kind == ImageType::Png { "image/png" } else { "image/jpeg" };
    Ok(Screenshot { mime_type, data, path: output.map(Output::keep) })
}

/// Has Playwright write a file.
#[derive(Debug, Serialize, JsonSchema)]
pub struct WriteArtifact {
    path: String,
    artifact: Artifact,
}
request!(WriteArtifact as "writeArtifact" => ());

#[derive(Debug, Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[schemars(inline)]
enum Artifact {
    Pdf {
        format: String,
        print_background: bool,
    },
    StorageState,
    /// Ends the recording.
    Trace,
    Download {
        id: u32,
    },
}

async fn write(op: &Operation, output: Output, artifact: Artifact) -> Result<String> {
    op.ask(&WriteArtifact { path: output.path(), artifact }).await?;
    Ok(output.keep())
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct PdfArguments {
    filename: Option<String>,
    /// Default A4.
    format: Option<String>,
    print_background: Option<bool>,
}

pub async fn pdf(op: &Operation, PdfArguments { filename, format, print_background }: PdfArguments) -> Result<Report> {
    let pdf = Artifact::Pdf { format: format.unwrap_or("A4".into()), print_background: print_background == Some(true) };
    write(op, Output::reserve(op, filename.as_deref(), "page.pdf")?, pdf).await.map(Report::path)
}

#[derive(Deserialize, JsonSchema)]
pub struct StorageStateArguments {
    filename: Option<String>,
}

pub async fn storage_state(op: &Operation, arguments: StorageStateArguments) -> Result<Report> {
    let output = Output::reserve(op, arguments.filename.as_deref(), "storage-state.json")?.private()?;
    write(op, output, Artifact::StorageState).await.map(Report::path)
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub enum TraceAction {
    Start,
    Stop,
}

#[derive(Deserialize, JsonSchema)]
pub struct TraceArguments {
    action: TraceAction,
    filename: Option<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct StartTrace {}
request!(StartTrace as "startTrace" => ());

pub async fn trace(op: &Operation, TraceArguments { action, filename }: TraceArguments) -> Result<Report> {
    match action {
        TraceAction::Start => op.ask(&StartTrace {}).await.map(|()| Report::status("recording")),
        TraceAction::Stop => {
            let output = Output::reserve(op, filename.as_deref(), "trace.zip")?.private()?;
            write(op, output, Artifact::Trace).await.map(Report::path)
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub enum DownloadsAction {
    #[default]
    List,
    Save,
    Cancel,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct DownloadsArguments {
    action: Option<DownloadsAction>,
    id: Option<u32>,
    index: Option<usize>,
    filename: Option<String>,
    all_tabs: Option<bool>,
}

/// Waits up to `ms` for there to be one.
#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ListDownloads {
    all_tabs: bool,
    ms: u64,
}
request!(ListDownloads as "listDownloads" => Vec<Download>);

#[derive(Debug, Serialize, JsonSchema)]
pub struct CancelDownload {
    id: u32,
}
request!(CancelDownload as "cancelDownload" => ());

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "ListedDownload")]
pub struct Download {
    id: u32,
    index: usize,
    filename: String,
    url: String,
    page_id: u32,
    /// How many times its tab had navigated.
    navigation: u32,
}

#[derive(Default, Serialize, JsonSchema)]
pub struct Downloads {
    #[serde(skip_serializing_if = "Option::is_none")]
    downloads: Option<Vec<Download>>,
    #[serde(flatten)]
    report: Report,
}

/// With neither `id` nor `index`, the latest is meant.
pub async fn downloads(op: &Operation, arguments: DownloadsArguments) -> Result<Downloads> {
    let DownloadsArguments { action, id, index, filename, all_tabs } = arguments;
    if id.is_some() && index.is_some() {
        return Err(invalid("give either id or index"));
    }
    let action = action.unwrap_or_default();
    let wait = op.patience().saturating_duration_since(op.started).as_millis() as u64;
    let ms = if action == DownloadsAction::List { 0 } else { wait };
    let listed = op.ask(&ListDownloads { all_tabs: all_tabs == Some(true) || id.is_some(), ms }).await?;
    let shown = |one: Download| Download { filename: op.mask(&one.filename), url: shown_url(op, &one.url), ..one };
    let mut listed = listed.into_iter().map(shown);
    if action == DownloadsAction::List {
        return Ok(Downloads { downloads: Some(listed.collect()), ..Downloads::default() });
    }
    let meant = listed.rfind(|one| id.is_none_or(|id| one.id == id) && index.is_none_or(|index| one.index == index));
    let Download { id, filename: suggested, .. } =
        meant.ok_or_else(|| Code::NoMatch.error("there is no such download"))?;
    let report = if action == DownloadsAction::Save {
        Report::path(write(op, Output::reserve(op, filename.as_deref(), &suggested)?, Artifact::Download { id }).await?)
    } else {
        op.ask(&CancelDownload { id }).await.map(|()| Report::status("cancelled"))?
    };
    Ok(Downloads { downloads: None, report })
}
