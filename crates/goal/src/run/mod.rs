//! The runtime: look, plan one move, make it, and again, until the tasks are done or something stops them.

mod aftermath;
mod entry;
mod look;
mod moves;
mod tell;

use std::sync::Arc;
use std::time::{Duration, Instant};

use async_trait::async_trait;
use jev_judge::Question;
use jev_operations::act::{Resolution, resolve};
use jev_operations::native::assert::AssertArguments;
use jev_operations::requests::FindListeners;
use jev_operations::{Code, Error, Held, Operation, Result, View};
use jev_page::Page;

use crate::brief::Brief;
use crate::plan::{Answers, Ledger, Move, Progress, Rules, Situation, Stop, plan};
use crate::report::{Checkpoint, Effect, InputReport, Obstacle, Reason, Region, RunResult, RunStep};
use crate::requests::ListConcealed;
use aftermath::Save;
pub(crate) use entry::{Options, begin};
pub use entry::{ResumeArguments, RunArguments, resume, run};

/// Writes what to type where neither the values nor the instruction holds it. It never sees a target to pick.
#[async_trait]
pub trait Writer: Send + Sync {
    /// None when it declines.
    async fn write(&self, goal: &str, field: &str, page: &str) -> Result<Option<String>>;
}

/// All that a continuation carries from one call to the next.
#[derive(Clone)]
pub(crate) struct Journey {
    /// Of its continuation.
    id: String,
    brief: Brief,
    view: View,
    pub rules: Rules,
    expect: Vec<AssertArguments>,
    task: usize,
    progress: Progress,
    ledger: Ledger,
    /// One for each of the brief's inputs.
    inputs: Vec<InputReport>,
    effects: Vec<Effect>,
    checkpoints: Vec<Checkpoint>,
    regions: Vec<Region>,
    /// The latest look at each place, to tell a fresh record from an old one.
    seen: Vec<Arc<Page>>,
    /// A save that nothing has proven yet.
    unproven: Option<Save>,
    /// Something was done that no record bears out.
    has_doubt: bool,
    /// The last thing done was a save that a record bore out.
    ends_proven: bool,
}

/// One call's run of a journey.
pub(crate) struct Run<'a> {
    op: &'a Operation,
    pub journey: Journey,
    until: Option<Held>,
    on_step: Option<Held>,
    pub max_steps: usize,
    max_decisions: usize,
    settle: Duration,
    pub writer: Option<&'a dyn Writer>,
    /// Text that the title, a heading or the URL must come to hold.
    pub sign: Option<String>,
    /// Stops on any page that asks for a credential.
    pub shuns_credentials: bool,
    steps: Vec<RunStep>,
    decisions: usize,
    answers: Answers,
    page: Option<Arc<Page>>,
}

/// Why a run goes no further.
enum End {
    /// The caller's checks hold.
    Verified,
    /// No task is left.
    Finished,
    Stopped(Box<Stop>),
    Failed(Error),
}

type Flow<T> = std::result::Result<T, End>;

impl From<Error> for End {
    fn from(error: Error) -> End {
        End::Failed(error)
    }
}

impl From<Stop> for End {
    fn from(stop: Stop) -> End {
        End::Stopped(Box::new(stop))
    }
}

/// How long the page is given to offer something better before a guess or a retreat.
const SECOND_THOUGHT: Duration = Duration::from_millis(250);

impl Run<'_> {
    pub async fn go(mut self) -> Result<RunResult> {
        self.keep_partial();
        let end = match self.pursue().await {
            Ok(()) => End::Finished,
            Err(end) => end,
        };
        self.conclude(end).await
    }

    async fn pursue(&mut self) -> Flow<()> {
        self.op.confine(&self.journey.rules.hosts).await?;
        self.exchanges(true).await?;
        if self.journey.unproven.is_some() && !self.prove_again().await? {
            return Ok(());
        }
        let mut waiting_since: Option<Instant> = None;
        let mut stale = 0;
        while self.journey.task < self.journey.brief.tasks.len() {
            let page = self.look().await?;
            if self.journey.ledger.written.is_empty() && self.is_satisfied().await? {
                return Err(End::Verified);
            }
            let next = self.decide(&page).await?;
            let patience = match &next {
                Move::Stop(stop) if !matches!(stop.reason, Reason::PermissionRequired | Reason::MissingInput) => {
                    self.settle
                }
                Move::Travel(travel) if travel.is_blind => SECOND_THOUGHT.min(self.settle),
                Move::Back => SECOND_THOUGHT.min(self.settle),
                _ => Duration::ZERO,
            };
            if !patience.is_zero() {
                // An element that only listens for clicks may be what was missing.
                let found_more = waiting_since.is_none() && self.op.ask(&FindListeners {}).await?;
                let left = patience.saturating_sub(waiting_since.get_or_insert_with(Instant::now).elapsed());
                if found_more || self.await_difference(&page, self.op.within(left)).await? {
                    continue;
                }
            }
            waiting_since = None;
            match self.make(&page, next).await {
                Err(End::Failed(error)) if error.code() == Code::StaleTarget && stale < 5 => stale += 1,
                outcome => outcome?,
            }
            self.keep_partial();
        }
        Ok(())
    }

    /// Plans until the planner needs nothing more. What one pass needs of the judges goes out in one round.
    async fn decide(&mut self, page: &Arc<Page>) -> Flow<Move> {
        (self.answers.concealed, self.answers.step) = (None, None);
        loop {
            let Journey { brief, task, progress, ledger, rules, .. } = &self.journey;
            let (next, needs) = plan(page, &Situation { brief, task: *task, progress, ledger, rules }, &self.answers);
            if needs.concealed {
                self.answers.concealed = Some(self.op.ask(&ListConcealed {}).await?);
                continue;
            }
            if needs.questions.is_empty() && needs.step.is_none() {
                return Ok(next);
            }
            if self.decisions >= self.max_decisions {
                return Err(Stop::new(
                    Reason::StepLimit,
                    Obstacle::Budget,
                    format!("maxDecisions ({}) is used up", self.max_decisions),
                )
                .into());
            }
            if let Some(step) = needs.step {
                self.answers.step = Some(match resolve(self.op, page, &Arc::new(step)).await? {
                    Resolution::Act(action, verdict) => Some((*action, verdict)),
                    Resolution::Decline(_) => None,
                });
            } else {
                let (keys, questions): (Vec<u64>, Vec<Question>) =
                    needs.questions.into_iter().map(|(key, question)| (key, Question::Goal(question))).unzip();
                self.answers.verdicts.extend(keys.into_iter().zip(self.op.decide(&questions).await?));
            }
            self.decisions += 1;
        }
    }

    fn finish_task(&mut self) {
        let journey = &mut self.journey;
        journey.task += 1;
        journey.progress = Progress::default();
    }
}
