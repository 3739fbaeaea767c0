//! Looking at the page within the run's limits, and waiting for it to answer an input.

use std::sync::Arc;
use std::time::{Duration, Instant};

use jev_language::words::fold;
use jev_operations::Code;
use jev_operations::native::assert::holds;
use jev_page::{Page, public_url};

use super::{Flow, Run};
use crate::plan::Stop;
use crate::report::{Obstacle, Reason};
use crate::requests::{Exchange, ListExchanges};
use crate::survey::gates::credential_field;
use crate::survey::{outline, place};

/// How many places are remembered.
const MOST_SEEN: usize = 12;
/// How long an input that changed nothing and asked the server for nothing is given to show an effect.
pub const QUIET: Duration = Duration::from_millis(450);
/// A page that has stayed the same for this long has finished drawing.
const STILL: Duration = Duration::from_millis(30);

impl Run<'_> {
    /// The page within the caller's scope. A dialog is dealt with first, and a page that is out of bounds stops the run.
    pub(super) async fn look(&mut self) -> Flow<Arc<Page>> {
        let until = self.op.within(self.settle);
        let page = loop {
            match self.op.observe(&self.journey.view).await {
                Err(error) if error.code() == Code::DialogPending => self.answer_dialog(None).await?,
                Err(error) if error.code() == Code::ScopeNotFound => {
                    if !self.op.await_change(until).await? {
                        return Err(Stop::new(Reason::NoMatch, Obstacle::NoMatch, error.what()).into());
                    }
                }
                page => break page?,
            }
        };
        self.admit(page)
    }

    /// The whole page, for reading only: the record that a save makes may lie outside the scope.
    pub(super) async fn read(&mut self) -> Flow<Arc<Page>> {
        loop {
            match self.op.observe(&self.journey.view.widened()).await {
                Err(error) if error.code() == Code::DialogPending => self.answer_dialog(None).await?,
                page => return self.admit(page?),
            }
        }
    }

    fn admit(&mut self, page: Arc<Page>) -> Flow<Arc<Page>> {
        self.page = Some(Arc::clone(&page));
        if !self.journey.rules.allows(&page.main().url) {
            return Err(off_host(&page.main().url).into());
        }
        if let Some(field) =
            self.shuns_credentials.then(|| credential_field(&page)).flatten().filter(|_| !self.shows_sign())
        {
            let message = "the page asks for a password, a payment card or another credential";
            return Err(Stop::new(Reason::PermissionRequired, Obstacle::Credentials, message).at(field).into());
        }
        Ok(page)
    }

    pub(super) fn remember(&mut self, page: &Arc<Page>) {
        let seen = &mut self.journey.seen;
        // A list is also remembered as it was before a search or a dialog hid some of its rows.
        let is_superseded =
            |earlier: &Arc<Page>| place(earlier) == place(page) && earlier.text_count(0) <= page.text_count(0);
        seen.retain(|earlier| !is_superseded(earlier));
        seen.push(Arc::clone(page));
        seen.drain(..seen.len().saturating_sub(MOST_SEEN));
    }

    pub(super) async fn exchanges(&self, afresh: bool) -> Flow<Vec<Exchange>> {
        Ok(self.op.ask(&ListExchanges { afresh }).await?)
    }

    pub(super) async fn is_exchanging(&self) -> Flow<bool> {
        Ok(self.exchanges(false).await?.iter().any(|exchange| exchange.status.is_none()))
    }

    /// Waits for a change, unless a dialog opens, which the next look deals with.
    pub(super) async fn pause(&self, until: Instant) -> Flow<bool> {
        match self.op.await_change(until).await {
            Err(error) if error.code() == Code::DialogPending => Ok(true),
            changed => Ok(changed?),
        }
    }

    /// Whether the page comes to differ from `page` before `until`.
    pub(super) async fn await_difference(&mut self, page: &Arc<Page>, until: Instant) -> Flow<bool> {
        let known = outline(page);
        while self.pause(until).await? {
            let now = self.look().await?;
            if outline(&now) != known {
                return Ok(true);
            }
        }
        self.page = Some(Arc::clone(page));
        Ok(false)
    }

    /// Waits until the page has answered an input: it has changed, asks the server for nothing, and holds still.
    pub(super) async fn settle(&mut self, before: &Page, quiet: Duration) -> Flow<()> {
        let (until, quiet_until) = (self.op.within(self.settle), self.op.within(quiet.min(self.settle)));
        let (known, mut last) = (outline(before), None);
        loop {
            let is_waiting = self.is_exchanging().await?;
            let page = self.read().await?;
            let now = outline(&page);
            let is_new_document = page.main().document != before.main().document;
            let has_answered =
                if now == known { Instant::now() >= quiet_until } else { is_new_document || last == Some(now) };
            if has_answered && !is_waiting && !page.is_busy() {
                return Ok(());
            }
            last = Some(now);
            if Instant::now() >= until {
                return Ok(());
            }
            self.pause(if now == known || is_waiting { until } else { self.op.within(STILL) }).await?;
        }
    }

    pub(super) fn is_checked(&self) -> bool {
        self.until.is_some() || !self.journey.expect.is_empty() || self.sign.is_some()
    }

    fn shows_sign(&self) -> bool {
        let (Some(sign), Some(page)) = (&self.sign, &self.page) else { return false };
        let even = |text: &str| fold(text).split_whitespace().collect::<Vec<_>>().join(" ");
        let headings =
            page.ids().filter(|&id| page[id].role == "heading" && page[id].frame == 0).map(|id| page.text(id));
        [page.main().title.clone(), page.main().url.clone()]
            .into_iter()
            .chain(headings)
            .any(|text| even(&text).contains(&even(sign)))
    }

    /// Whether every value is in, and each of the caller's checks holds now.
    pub(super) async fn is_satisfied(&self) -> Flow<bool> {
        let journey = &self.journey;
        let is_placed = |(index, input): (usize, &crate::brief::Input)| {
            input.path.is_none() || journey.ledger.applied.contains(&index)
        };
        if !self.is_checked()
            || !journey.brief.inputs.iter().enumerate().all(is_placed)
            || (self.sign.is_some() && !self.shows_sign())
        {
            return Ok(false);
        }
        for assertion in &journey.expect {
            if !holds(self.op, assertion).await? {
                return Ok(false);
            }
        }
        match self.until {
            Some(until) => Ok(self.op.call_back(until, None).await?),
            None => Ok(true),
        }
    }
}

pub fn off_host(url: &str) -> Stop {
    Stop::new(
        Reason::PermissionRequired,
        Obstacle::HostNotAllowed,
        format!("{} is not on an allowed host", public_url(url)),
    )
}
