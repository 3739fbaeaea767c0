//! Dialogs, pop-up tabs and downloads, gathered for the result of the call that caused them.

use jev_page::public_url;
use schemars::JsonSchema;
use serde::Serialize;

use crate::requests::{AnswerDialog, AwaitHappening, Dialog, Happenings, Popup, SaveDownload};
use crate::{Code, Operation, Result};

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[schemars(rename = "SavedDownload")]
pub struct Download {
    pub filename: String,
    /// Where it was saved, inside `outputDir`.
    pub path: String,
}

#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
pub struct Events {
    /// The tab's address afterwards, without credentials, query or fragment.
    pub url: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dialog: Option<Dialog>,
    #[serde(skip_serializing_if = "Vec::is_empty", default)]
    pub popups: Vec<Popup>,
    #[serde(skip_serializing_if = "Vec::is_empty", default)]
    pub downloads: Vec<Download>,
    /// Pages and frames that were not loaded, because their host is not allowed.
    #[serde(skip_serializing_if = "Vec::is_empty", default)]
    pub blocked: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "EffectStatus")]
pub enum Status {
    Executed,
    /// A dialog is waiting for an answer.
    Dialog,
}

impl Events {
    pub fn status(&self) -> Status {
        if self.dialog.as_ref().is_some_and(|dialog| dialog.pending) { Status::Dialog } else { Status::Executed }
    }
}

impl Operation {
    /// Notes what the driver saw, and saves any download.
    pub async fn note(&self, happenings: Happenings) -> Result<()> {
        let mut downloads = Vec::new();
        for started in happenings.downloads {
            let path = self.session.fresh_output(&self.mask(&started.filename))?.to_string_lossy().into_owned();
            self.ask(&SaveDownload { id: started.id, path: path.clone() }).await?;
            downloads.push(Download { filename: self.mask(&started.filename), path });
        }
        let shown = |url: &str| self.mask(&public_url(url));
        let mut events = self.events.lock().expect("not poisoned");
        events.url = shown(&happenings.url);
        events.downloads.extend(downloads);
        events.popups.extend(happenings.popups.into_iter().map(|popup| Popup { url: shown(&popup.url), ..popup }));
        if let Some(dialog) = happenings.dialog {
            events.dialog = Some(self.masked_dialog(dialog));
        }
        Ok(())
    }

    /// Everything noted since this was last called.
    pub async fn take_events(&self) -> Result<Events> {
        if self.events.lock().expect("not poisoned").url.is_empty() {
            self.note(self.ask(&AwaitHappening { ms: 0 }).await?).await?;
        }
        let blocked = self.take_blocked().await?;
        Ok(Events { blocked, ..std::mem::take(&mut self.events.lock().expect("not poisoned")) })
    }

    /// Whether an input of this call opened a dialog that still blocks the page.
    pub fn is_held_by_dialog(&self) -> bool {
        self.events.lock().expect("not poisoned").status() == Status::Dialog
    }

    pub(crate) fn has_happenings(&self) -> bool {
        let events = self.events.lock().expect("not poisoned");
        events.dialog.is_some() || events.popups.len() + events.downloads.len() > 0
    }

    pub async fn pending_dialog(&self) -> Result<Dialog> {
        let dialog = self.ask(&AwaitHappening { ms: 0 }).await?.dialog.filter(|dialog| dialog.pending);
        Ok(self.masked_dialog(dialog.ok_or_else(|| Code::NoDialog.error("no dialog is open"))?))
    }

    fn masked_dialog(&self, dialog: Dialog) -> Dialog {
        Dialog { message: self.mask(&dialog.message), default_value: self.mask(&dialog.default_value), ..dialog }
    }

    pub async fn answer_dialog(&self, id: u32, accept: bool, prompt_text: Option<String>) -> Result<()> {
        self.begin_effect();
        let happenings = self.ask(&AnswerDialog { id, accept, prompt_text: prompt_text.clone() }).await?;
        self.record_dialog(accept, prompt_text.as_deref());
        self.note(happenings).await
    }
}
