//! One call: its driver, its judges, its deadline, and what it has done so far.

use std::future::Future;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use jev_judge::{Cascade, Decision, Inquiry, Question, Usage, Verdict};
use jev_page::{Describer, Element, NodeId, Page, Refs};
use tokio_util::sync::CancellationToken;

use crate::events::Events;
use crate::{Code, Driver, Error, Request, Result, Session};

const DEFAULT_MAX_CANDIDATES: usize = 250;
/// How long an operation waits for the page to offer what it needs, as a locator would.
const PATIENCE: Duration = Duration::from_secs(5);

pub struct Operation {
    pub session: Arc<Session>,
    pub driver: Arc<dyn Driver>,
    pub cascade: Cascade,
    pub started: Instant,
    pub deadline: Instant,
    pub max_candidates: usize,
    pub(crate) events: Mutex<Events>,
    /// How many observations the session had made when this call began.
    earlier_observations: u64,
    /// Set once `allowHosts` is in force.
    pub(crate) fence: tokio::sync::OnceCell<()>,
    pub(crate) is_confined: AtomicBool,
    usage: Mutex<Usage>,
    /// Inputs that reached the page, or may have.
    effects: AtomicU32,
    /// Fields for the error that ends the call early, such as a goal's `partial`.
    legacy: Mutex<Vec<(&'static str, serde_json::Value)>>,
}

impl Operation {
    pub fn new(session: Arc<Session>, driver: Arc<dyn Driver>, cascade: Cascade, timeout: Duration) -> Operation {
        let started = Instant::now();
        let earlier_observations = session.state().observations;
        Operation {
            earlier_observations,
            max_candidates: session.settings.max_candidates.unwrap_or(DEFAULT_MAX_CANDIDATES),
            session,
            driver,
            cascade,
            started,
            deadline: started + timeout,
            events: Mutex::default(),
            fence: Default::default(),
            is_confined: AtomicBool::new(false),
            usage: Mutex::default(),
            effects: AtomicU32::new(0),
            legacy: Mutex::default(),
        }
    }

    /// Runs `work` until the deadline or a cancellation, either of which drops it at its next await.
    pub async fn bounded<T>(&self, cancel: &CancellationToken, work: impl Future<Output = Result<T>>) -> Result<T> {
        let stopped = |code: Code, what: String| match self.has_effects() {
            true => Err(Code::ActionInterrupted.error(format!("{what} after input was sent"))),
            false => Err(code.error(what)),
        };
        let outcome = tokio::select! {
            biased;
            () = cancel.cancelled() => stopped(Code::Cancelled, "the call was cancelled".into()),
            outcome = work => outcome,
            () = tokio::time::sleep_until(self.deadline.into()) => {
                stopped(Code::Timeout, format!("{} ms passed", (self.deadline - self.started).as_millis()))
            }
        };
        outcome.map_err(|error| {
            let error = if self.has_effects() { error.retryable(false) } else { error };
            self.legacy
                .lock()
                .expect("not poisoned")
                .drain(..)
                .fold(error, |error, (field, value)| error.with(field, value))
        })
    }

    /// Sets a field of whatever error ends this call, a timeout or a cancellation included.
    pub fn on_failure(&self, field: &'static str, value: impl serde::Serialize) {
        let mut legacy = self.legacy.lock().expect("not poisoned");
        legacy.retain(|(known, _)| *known != field);
        legacy.push((field, serde_json::to_value(value).unwrap_or_default()));
    }

    pub async fn ask<R: Request>(&self, request: &R) -> Result<R::Reply> {
        self.raise_fence().await?;
        self.driver.ask(request).await.map_err(|error| self.masked(error))
    }

    /// The browser's own messages can quote what was typed.
    fn masked(&self, error: Error) -> Error {
        let what = self.mask(error.what());
        if what == error.what() { error } else { error.code().error(what) }
    }

    pub fn mask(&self, text: &str) -> String {
        self.session.secrets().mask(text)
    }

    /// One line for a terminal or an MCP client, such as the step just taken.
    pub fn progress(&self, message: &str) {
        self.driver.progress(self.mask(message));
    }

    pub fn remaining(&self) -> Duration {
        self.deadline.saturating_duration_since(Instant::now())
    }

    /// When to stop waiting for the page: soon enough that the refusal, and not a timeout, is reported.
    pub fn patience(&self) -> Instant {
        self.within(PATIENCE)
    }

    /// `wait` from now, or a little before the deadline if that is sooner.
    pub fn within(&self, wait: Duration) -> Instant {
        let remaining = self.remaining();
        Instant::now() + wait.min(remaining - (remaining / 3).min(Duration::from_millis(500)))
    }

    /// Call before anything that may change the page. It voids the plan, and makes later errors not retryable.
    pub fn begin_effect(&self) {
        self.effects.fetch_add(1, Ordering::Relaxed);
        let mut state = self.session.state();
        (state.plan, state.last_effect) = (None, Some(Instant::now()));
    }

    /// Takes back [`Operation::begin_effect`] when the page surely saw nothing.
    pub(crate) fn retract_effect(&self) {
        self.effects.fetch_sub(1, Ordering::Relaxed);
    }

    pub fn effects(&self) -> u32 {
        self.effects.load(Ordering::Relaxed)
    }

    pub fn has_effects(&self) -> bool {
        self.effects() > 0
    }

    /// Puts independent questions to the judges in one round.
    pub async fn decide(&self, questions: &[Question]) -> Result<Vec<Verdict>> {
        let inquiry = Inquiry {
            secrets: self.session.secrets(),
            deadline: self.deadline,
            max_candidates: self.max_candidates,
            usage: &self.usage,
        };
        Ok(self.cascade.decide(questions, &inquiry).await?)
    }

    pub fn usage(&self) -> Usage {
        *self.usage.lock().expect("not poisoned")
    }

    /// How results report the verdicts reached since `since`.
    pub fn decision<'a>(&self, verdicts: impl IntoIterator<Item = &'a Verdict>, since: Instant) -> Decision {
        Decision::of(verdicts, self.usage(), since.elapsed())
    }

    /// Lends a masking describer and the session's refs.
    pub fn describe<T>(&self, page: &Page, describe: impl FnOnce(&mut Describer, &mut Refs) -> T) -> T {
        let secrets = self.session.secrets();
        describe(&mut Describer::new(page, &secrets), &mut self.session.state().refs)
    }

    /// A node as plans and results show it: with a ref, and with values masked.
    pub fn element(&self, page: &Page, id: NodeId) -> Element {
        self.describe(page, |describer, refs| describer.element(id, refs))
    }

    /// A node as messages show it: `button "Edit" in row "Invoice 17"`.
    pub fn line(&self, page: &Page, id: NodeId) -> String {
        self.describe(page, |describer, _| describer.line(id))
    }

    pub(crate) fn has_observed(&self) -> bool {
        self.session.state().observations > self.earlier_observations
    }

    /// The id of the latest observation.
    pub fn snapshot_id(&self) -> String {
        format!("s{}", self.session.state().observations)
    }
}
