//! What lasts between the calls of one `JevBrowser`.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use jev_page::{NodeId, Page, Refs, Secrets, Selector};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::act::Decided;
use crate::{Code, Held, Result};

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Settings {
    /// The time for each call: 30 s unless set, and 60 s for a goal.
    pub timeout_ms: Option<f64>,
    /// The most elements that a snapshot shows.
    pub max_elements: Option<usize>,
    /// The most texts that a snapshot shows.
    pub max_texts: Option<usize>,
    /// The most candidates that one question to a provider holds.
    pub max_candidates: Option<usize>,
    /// The folders that uploads may come from: the working directory unless set.
    pub file_roots: Option<Vec<PathBuf>>,
    /// Where downloads and other files are written: `.jev-browser/artifacts` unless set.
    pub output_dir: Option<PathBuf>,
    pub allow_action: Option<Held>,
    pub allow_command: Option<Held>,
    /// The only hosts whose pages may load, in any tab or frame: `example.com`, `*.example.com`, `localhost:3000`.
    pub allow_hosts: Option<crate::hosts::Hosts>,
    /// Permits `evaluate` and `init_script`, which run the caller's script in the page.
    pub allow_evaluate: Option<bool>,
    /// Holds dialogs that open between calls. On for a launched browser, off for a borrowed Page.
    pub capture_dialogs: Option<bool>,
}

#[derive(Default)]
pub struct Session {
    pub settings: Settings,
    state: Mutex<State>,
    extensions: Mutex<HashMap<TypeId, Arc<dyn Any + Send + Sync>>>,
}

#[derive(Default)]
pub(crate) struct State {
    pub refs: Refs,
    /// Every value that the caller has supplied, since the page may echo one long after.
    pub secrets: Arc<Secrets>,
    pub latest: Option<Arc<Page>>,
    pub observations: u64,
    pub plans: u64,
    pub last_effect: Option<std::time::Instant>,
    /// The one plan that can still be used.
    pub plan: Option<Decided>,
}

impl Session {
    pub fn new(settings: Settings) -> Session {
        Session { settings, ..Session::default() }
    }

    pub(crate) fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// State that a higher layer keeps for this session, made on first use.
    pub fn extension<T: Default + Send + Sync + 'static>(&self) -> Arc<T> {
        let mut extensions = self.extensions.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = extensions.entry(TypeId::of::<T>()).or_insert_with(|| Arc::new(T::default()));
        Arc::clone(kept).downcast().expect("extensions are keyed by their type")
    }

    pub fn secrets(&self) -> Arc<Secrets> {
        Arc::clone(&self.state().secrets)
    }

    /// From now on, `value` stands as `name` in everything that leaves or is reported.
    pub fn keep_secret(&self, name: &str, value: &str) {
        Arc::make_mut(&mut self.state().secrets).add(name, value);
    }

    /// The description of the plan called `id`, while it can be used.
    pub fn planned(&self, id: &str) -> Option<String> {
        self.state()
            .plan
            .as_ref()
            .filter(|decided| decided.plan.id == id)
            .map(|decided| decided.plan.description.clone())
    }

    /// The latest observation.
    pub fn latest(&self) -> Option<Arc<Page>> {
        self.state().latest.clone()
    }

    /// The node that a ref names in `page`.
    pub fn resolve(&self, name: &str, page: &Page) -> Result<NodeId> {
        let refs = &self.state().refs;
        refs.resolve(name, page).ok_or_else(|| match refs.was_issued(name) {
            true => Code::StaleTarget.error(format!("{name} is gone from the page, or has changed")),
            false => Code::StaleTarget
                .error(format!("{name:?} is not a ref of this session"))
                .advice("Take a snapshot to get refs."),
        })
    }

    /// How Playwright finds the element that a ref named in the latest observation.
    pub fn selector(&self, name: &str) -> Result<Selector> {
        let page = self.latest().unwrap_or_else(|| Arc::new(Page::from_walks(Vec::new())));
        Ok(page.selector(self.resolve(name, &page)?))
    }
}
