//! Sends one input to one element: past obstacles that clear, and never twice.

use std::sync::Arc;
use std::time::{Duration, Instant};

use jev_page::{Address, ControlKind, Flags, NodeId, Page, Target};

use crate::requests::{Delivery, Gesture, Input, Obstacle, Performed, Sent, Steady};
use crate::{Code, Error, Operation, Result, View};

/// Playwright's waits are run in slices, since they cannot know that a label will do as well as its hidden input.
const STEADYING: Duration = Duration::from_millis(500);

/// What must still hold for an element to be the one that was meant.
#[derive(Clone, Copy, PartialEq, Eq)]
enum KnownBy {
    Fingerprint,
    /// An option of a list that we opened, where what stands around it changes as the pointer moves.
    Label,
    /// Our own input has begun to change it.
    Node,
}

/// An element that is being operated, as last observed.
#[derive(Clone)]
pub struct Control<'a> {
    pub op: &'a Operation,
    pub page: Arc<Page>,
    pub id: NodeId,
    /// Never scoped: a widget's parts may mount anywhere.
    pub view: View,
    known_by: KnownBy,
}

impl<'a> Control<'a> {
    pub fn new(op: &'a Operation, page: &Arc<Page>, id: NodeId, view: &View) -> Control<'a> {
        Control {
            op,
            page: Arc::clone(page),
            id: page.element_of(id),
            view: view.widened(),
            known_by: KnownBy::Fingerprint,
        }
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

    /// For the later inputs of one action. The first has shown that this is the element that was meant.
    pub fn loosely(&self) -> Control<'a> {
        Control { known_by: KnownBy::Node, ..self.clone() }
    }

    pub(super) fn by_label(self) -> Control<'a> {
        Control { known_by: KnownBy::Label, ..self }
    }

    /// The same element in an observation that nothing has outdated.
    pub async fn afresh(&self) -> Result<Control<'a>> {
        let is_current = !self.op.has_effects()
            && self.op.has_observed()
            && self.op.session.latest().is_some_and(|latest| Arc::ptr_eq(&latest, &self.page));
        if is_current { Ok(self.clone()) } else { self.observed_again().await }
    }

    async fn observed_again(&self) -> Result<Control<'a>> {
        let page = self.op.observe(&self.view).await?;
        let is_same = |&id: &NodeId| match self.known_by {
            KnownBy::Fingerprint => page.fingerprint(id) == self.page.fingerprint(self.id),
            KnownBy::Label => page.text(id) == self.page.text(self.id),
            KnownBy::Node => true,
        };
        let id = page.find(self.address()).filter(is_same).ok_or_else(|| self.stale())?;
        Ok(Control { page, id, ..self.clone() })
    }

    fn target(&self) -> Target {
        let target = self.page.target(self.id);
        match self.known_by {
            KnownBy::Fingerprint => target,
            KnownBy::Label => target.alone(),
            KnownBy::Node => target.by_node(),
        }
    }

    pub async fn send(&self, input: &Input) -> Result<Sent> {
        let (op, until) = (self.op, self.op.patience());
        let node = &self.page[self.id];
        let is_stand_in =
            node.is(Flags::CLIPPED | Flags::ARIA_HIDDEN) && self.page.kind(self.id) == ControlKind::Select;
        let follows_up = self.known_by == KnownBy::Node && matches!(input, Input::Keys { .. } | Input::Text { .. });
        let needs_no_pointer = follows_up
            || matches!(input, Input::Reveal | Input::Scroll(_) | Input::Blur | Input::Commit | Input::Files { .. });
        let checks_cover = !(needs_no_pointer || (is_stand_in && !self.page.is_blocked(self.id)));
        let mut target = self.target();
        let mut renewals = 0;
        loop {
            op.begin_effect();
            let obstacle = match op.ask(&Gesture { target: Some(&target), input, checks_cover }).await? {
                Performed::Obstacle(obstacle) => obstacle,
                // The guard stopped it because the page had just changed; find out how.
                Performed::Sent(sent) if sent.delivery == Delivery::Blocked => Obstacle::Moving,
                Performed::Sent(sent) => {
                    let pointed = sent.pointed.and_then(|node| self.page.find(Address { node, ..self.address() }));
                    op.record_input((&self.page, &self.view), Some(self.id), pointed, input);
                    return self.received(*sent).await;
                }
            };
            op.retract_effect();
            let left = until.saturating_duration_since(Instant::now());
            match obstacle {
                Obstacle::AtEnd => {
                    return Ok(Sent {
                        delivery: Delivery::Blocked,
                        state: None,
                        dropped: None,
                        pointed: None,
                        navigated: false,
                        happenings: Default::default(),
                    });
                }
                Obstacle::Stale if renewals < 3 => {
                    // A redraw may have replaced the witnesses around the element while it still stands for the same.
                    target = self.observed_again().await?.target();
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
            // Within an action the result is read back, and some widgets do act, and redraw, on mouse-down.
            Delivery::Interrupted if self.known_by != KnownBy::Fingerprint => Ok(sent),
            Delivery::Interrupted => failed("moved or changed in the middle of the gesture, so the rest was blocked"),
            Delivery::Unseen => failed("was not seen to receive the input"),
            _ => Ok(sent),
        }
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
