//! Shows an agent the page after a command: a small tree of a new page, or what changed on one it has seen.

use std::sync::Arc;
use std::time::{Duration, Instant};

use jev_commands::Shows;
use jev_judge::Cascade;
use jev_operations::{Code, Driver, Operation, Result, Session, View};
use jev_page::{Page, snapshot};
use serde_json::{Value, json};
use tokio_util::sync::CancellationToken;

use crate::host::Context;

const MOST_BYTES: usize = 4000;
/// How long a look waits for what the command set going.
const SETTLING: Duration = Duration::from_secs(1);
/// How long a page is given to render what it has fetched.
const RENDERING: Duration = Duration::from_millis(30);
const TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Default)]
pub struct Sight {
    /// The page as the caller last saw it.
    seen: Option<Arc<Page>>,
}

impl Sight {
    pub fn saw(&mut self, page: Option<Arc<Page>>) {
        self.seen = page;
    }

    /// A field for the result. The command has had its effect, so a failure here is only a notice.
    pub async fn look(
        &mut self,
        shows: Shows,
        session: &Arc<Session>,
        driver: Arc<dyn Driver>,
        context: &Context,
        cancel: &CancellationToken,
    ) -> Option<(String, Value)> {
        let op = Operation::new(Arc::clone(session), driver, Cascade::default(), TIMEOUT);
        let page = match op.bounded(cancel, self.settled(&op, context)).await {
            Ok(page) => page,
            // The result reports the dialog.
            Err(error) if error.code() == Code::DialogPending => return None,
            Err(error) => {
                return Some(("notice".into(), format!("The page could not be read: {}", error.what()).into()));
            }
        };
        let before = self.seen.replace(Arc::clone(&page));
        let before = before.filter(|before| shows == Shows::Changes && is_same_document(before, &page));
        Some(op.describe(&page, |describer, refs| match before {
            Some(before) => ("changes".into(), snapshot::changes(&before, describer, refs, MOST_BYTES).into()),
            None => ("snapshot".into(), json!(snapshot::glance(describer, refs, MOST_BYTES))),
        }))
    }

    async fn settled(&self, op: &Operation, context: &Context) -> Result<Arc<Page>> {
        let until = Instant::now() + SETTLING;
        loop {
            let page = op.observe(&View::default()).await?;
            let Some(left) = until.checked_duration_since(Instant::now()) else { return Ok(page) };
            // A spinner that was there before is not this command's.
            let was_busy = self.seen.as_ref().is_some_and(|seen| is_same_document(seen, &page) && seen.is_busy());
            if context.await_fetches(left).await? {
                op.await_change(Instant::now() + RENDERING).await?;
            } else if was_busy || !page.is_busy() || !op.await_change(until).await? {
                return Ok(page);
            }
        }
    }
}

fn is_same_document(before: &Page, after: &Page) -> bool {
    before.main().document == after.main().document
}
