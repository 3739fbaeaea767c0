//! Sends one input to one element: past obstacles that clear, and never twice.

use std::sync::Arc;
use std::time::{Duration, Instant};

use jev_page::{Address, ControlKind, Flags, NodeId, Page};

use crate::requests::{ControlState, Delivery, Gesture, Input, Inspect, Obstacle, Performed, Sent, Steady};
use crate::{Code, Error, Operation, Result, View};

/// How long a control has to show that it took an input.
const TAKING: Duration = Duration::from_secs(1);
/// Playwright's waits are run in slices, since they cannot know that a label will do as well as its hidden input.
const STEADYING: Duration = Duration::from_millis(500);

/// An element that is being operated, as last observed.
#[derive(Clone)]
pub struct Control<'a> {
    pub op: &'a Operation,
    pub page: Arc<Page>,
    pub id: NodeId,
    /// Never scoped: a widget's parts may mount anywhere.
    pub view: View,
}

impl<'a> Control<'a> {
    pub fn new(op: &'a Operation, page: &Arc<Page>, id: NodeId, view: &View) -> Control<'a> {
        Control { op, page: Arc::clone(page), id: page.element_of(id), view: view.widened() }
    }

    pub fn address(&self) -> Address {
        self.page.address(self.id)
    }

    pub fn line(&self) -> String {
        self.op.line(&self.page, self.id)
    }

    /// Another element, in the same or a later observation.
    pub fn other(&self, page: &Arc<Page>, id: NodeId) -> Control<'a> {
        Control::new(self.op, page, id, &self.view)
    }

    pub async fn send(&self, input: &Input) -> Result<Sent> {
        let (op, until) = (self.op, self.op.patience());
        let node = &self.page[self.id];
        let is_stand_in =
            node.is(Flags::CLIPPED | Flags::ARIA_HIDDEN) && self.page.kind(self.id) == ControlKind::Select;
        let needs_no_pointer = matches!(input, Input::Reveal | Input::Scroll(_) | Input::Blur | Input::Files { .. });
        let checks_cover = !(needs_no_pointer || (is_stand_in && !self.page.is_blocked(self.id)));
        let mut target = self.page.target(self.id);
        let mut renewals = 0;
        loop {
            op.begin_effect();
            let obstacle = match op.ask(&Gesture { target: Some(&target), input, checks_cover }).await? {
                Performed::Obstacle(obstacle) => obstacle,
                // The guard stopped it because the page had just changed; find out how.
                Performed::Sent(sent) if sent.delivery == Delivery::Blocked => Obstacle::Moving,
                Performed::Sent(sent) => return self.received(*sent).await,
            };
            op.retract_effect();
            let left = until.saturating_duration_since(Instant::now());
            match obstacle {
                Obstacle::AtEnd => {
                    return Ok(Sent {
                        delivery: Delivery::Blocked,
                        state: None,
                        dropped: None,
                        navigated: false,
                        happenings: Default::default(),
                    });
                }
                Obstacle::Stale if renewals < 3 => {
                    // A redraw may have replaced the witnesses around the element while it still stands for the same.
                    let page = op.observe(&self.view).await?;
                    let same =
                        page.find(self.address()).filter(|&id| page.fingerprint(id) == self.page.fingerprint(self.id));
                    target = page.target(same.ok_or_else(|| self.stale())?);
                    renewals += 1;
                }
                Obstacle::Stale => return Err(self.stale()),
                _ if left.is_zero() => return Err(self.obstructed(obstacle).await),
                Obstacle::Disabled | Obstacle::Unfocusable => drop(op.await_change(until).await?),
                _ => {
                    op.ask(&Steady { address: Some(self.address()), ms: left.min(STEADYING).as_millis() as u64 + 1 })
                        .await?
                }
            }
        }
    }

    async fn received(&self, mut sent: Sent) -> Result<Sent> {
        self.op.note(std::mem::take(&mut sent.happenings)).await?;
        let failed = |why: &str| Err(Code::ActionFailed.error(format!("{} {why}", self.line())));
        match sent.delivery {
            Delivery::Interrupted => failed("moved or changed in the middle of the gesture, so the rest was blocked"),
            Delivery::Unseen => failed("was not seen to receive the input"),
            _ => Ok(sent),
        }
    }

    /// Waits for the control's state to satisfy `took`, and fails with `VALUE_MISMATCH` if it does not.
    /// A control that left the page with its input, as a filter or a finished task does, has taken it.
    pub async fn confirm(
        &self,
        sent: Sent,
        typed: Option<&str>,
        took: impl Fn(&ControlState) -> bool,
        what: &str,
    ) -> Result<()> {
        let until = self.op.within(TAKING);
        let mut state = sent.state;
        while !sent.navigated && !self.op.is_held_by_dialog() && state.as_ref().is_some_and(|state| !took(state)) {
            if !self.op.await_change(until).await? {
                return Err(self.mismatch(what));
            }
            state = self.inspect(typed).await?;
        }
        Ok(())
    }

    pub async fn inspect(&self, typed: Option<&str>) -> Result<Option<ControlState>> {
        self.op.ask(&Inspect { address: self.address(), typed: typed.map(str::to_owned) }).await
    }

    pub fn mismatch(&self, what: &str) -> Error {
        Code::ValueMismatch.error(format!("{} {what}", self.line()))
    }

    pub fn stale(&self) -> Error {
        Code::StaleTarget.error(format!("{} is gone or has changed; nothing was sent to it", self.line()))
    }

    async fn obstructed(&self, obstacle: Obstacle) -> Error {
        let obscured =
            |why: String| Code::TargetObscured.error(format!("{} {why}; nothing was sent to it", self.line()));
        match obstacle {
            Obstacle::Covered { by, document } => {
                let address = Address { node: by, document: document.unwrap_or(self.address().document) };
                let cover = self.op.observe(&View::default()).await.ok().and_then(|page| {
                    let hit = page.find(address)?;
                    let says_what_it_is = |&id: &NodeId| {
                        !page.contains(id, page.find(self.address()).unwrap_or(0)) && !page.label(id).is_empty()
                    };
                    let cover = std::iter::once(hit).chain(page.ancestors(hit)).find(says_what_it_is).unwrap_or(hit);
                    let html_id = page[cover]
                        .attribute("id")
                        .map(|html_id| format!(" (id {})", jev_page::quoted(&self.op.mask(html_id))));
                    Some(self.op.line(&page, cover) + &html_id.unwrap_or_default())
                });
                obscured(format!("is covered by {}", cover.as_deref().unwrap_or("another element")))
            }
            Obstacle::Moving => obscured("does not hold still".into()).advice("Wait for its animation to end."),
            Obstacle::Disabled => Code::NoMatch.error(format!("{} is disabled; nothing was sent to it", self.line())),
            Obstacle::Unfocusable => Code::UnsupportedInput.error(format!("{} does not take the focus", self.line())),
            _ => obscured("cannot be brought into view".into()).advice("Open the menu or panel that holds it."),
        }
    }
}
