//! Observing the page, within the caller's `scope` and `exclude`, and waiting for it to change.

use std::sync::Arc;
use std::time::{Duration, Instant};

use jev_page::{Flags, Page, is_ref, quoted};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::requests::{AwaitChange, Observe, Walks};
use crate::{Code, Operation, Result};

const MOST_EXCLUDES: usize = 64;
/// The most rendered elements and texts in one frame. A table of 50,000 rows has about 600,000.
pub(crate) const MOST_NODES: usize = 3_000_000;
/// Changes in shadow roots and style sheets give no signal, so a wait also looks again this often.
const POLL: Duration = Duration::from_millis(100);

/// The part of the page that a call looks at.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, JsonSchema)]
pub struct View {
    /// A CSS selector or a ref. Only what lies inside is used.
    pub scope: Option<String>,
    /// CSS selectors of parts to ignore.
    pub exclude: Option<Vec<String>>,
}

impl View {
    /// The same view with no scope: a widget's popup may mount anywhere.
    pub fn widened(&self) -> View {
        View { scope: None, ..self.clone() }
    }
}

impl Operation {
    /// The page once its HTML has arrived.
    pub async fn observe(&self, view: &View) -> Result<Arc<Page>> {
        self.observe_marking(view, &[]).await
    }

    /// Also notes which nodes match each CSS selector in `marks`: see `Node::has_mark`.
    pub async fn observe_marking(&self, view: &View, marks: &[&str]) -> Result<Arc<Page>> {
        let exclude = view.exclude.clone().unwrap_or_default();
        if exclude.len() > MOST_EXCLUDES {
            return Err(Code::InvalidArgument.error(format!("exclude takes at most {MOST_EXCLUDES} selectors")));
        }
        let selector = view.scope.as_deref().filter(|scope| !is_ref(scope));
        let all_marks = marks.iter().copied().chain(selector).map(str::to_owned).collect();
        let request = Observe { marks: all_marks, exclude, max_nodes: MOST_NODES };
        let until = self.patience();
        let mut page = loop {
            let Walks(walks) = self.ask(&request).await?;
            let page = Page::from_walks(walks);
            page.frames.iter().try_for_each(|frame| self.check_host(&frame.url))?;
            if page.main().parsed || !self.await_change(until).await? {
                break page;
            }
        };
        if let Some(scope) = &view.scope {
            let roots: Vec<_> = match selector {
                Some(_) => page.ids().filter(|&id| page[id].has_mark(marks.len())).collect(),
                None => vec![self.session.resolve(scope, &page)?],
            };
            if roots.iter().all(|&root| page.subtree(root).all(|id| page[id].is(Flags::HIDDEN))) {
                return Err(Code::ScopeNotFound.error(format!("scope {} matches nothing", quoted(&self.mask(scope)))));
            }
            page.narrow(roots);
        }
        let page = Arc::new(page);
        let mut state = self.session.state();
        state.refs.forget_absent(&page);
        state.observations += 1;
        state.plan = None;
        state.latest = Some(Arc::clone(&page));
        Ok(page)
    }

    /// The page once it has stopped loading, or as it is when patience runs out.
    pub async fn observe_settled(&self, view: &View, marks: &[&str]) -> Result<Arc<Page>> {
        let until = self.patience();
        loop {
            let page = self.observe_marking(view, marks).await?;
            if !page.is_busy() || !self.await_change(until).await? {
                return Ok(page);
            }
        }
    }

    /// Waits until the page may have changed. False, at once, when `until` has passed.
    pub async fn await_change(&self, until: Instant) -> Result<bool> {
        let Some(left) = until.checked_duration_since(Instant::now()) else { return Ok(false) };
        self.ask(&AwaitChange { ms: left.min(POLL).as_millis() as u64 + 1 }).await?;
        Ok(true)
    }

    /// Observes until `find` finds something, or `until` passes. It gives the last page either way.
    pub async fn watch<T>(
        &self,
        view: &View,
        until: Instant,
        mut find: impl FnMut(&Page) -> Option<T>,
    ) -> Result<(Arc<Page>, Option<T>)> {
        loop {
            let page = self.observe(view).await?;
            let found = find(&page);
            if found.is_some() || !self.await_change(until).await? {
                return Ok((page, found));
            }
        }
    }
}
