//! Semantic checks: finding a text by its description, and comparing it with an expectation by meaning.

mod failure;
mod judging;
mod locate;
mod shapes;
mod sources;

use std::time::{Duration, Instant};

use judging::{Expectation, Judging};
pub use locate::{locate, locate_batch};
use shapes::{Asserting, Comparison, Comparisons, Freshness, Many, One, SemanticUsage, Status};
pub use sources::ReadAttribute;
use sources::{Look, Source, Wanted};

use crate::{Code, Error, Operation, Result, View};

const MOST_CHECKS: usize = 1000;

pub async fn compare(op: &Operation, check: One) -> Result<Comparison> {
    Ok(compare_batch(op, check.into()).await?.results.remove(0))
}

pub async fn compare_batch(op: &Operation, checks: Many) -> Result<Comparisons> {
    let mut batch = Batch::new(op, checks)?;
    if batch.wanted.is_empty() {
        return Ok(batch.finish(Vec::new()));
    }
    let look = batch.look().await?;
    let (_, results) = batch.judge(&look).await?;
    Ok(batch.finish(results))
}

pub async fn assert(op: &Operation, Asserting { checks, wait_ms, not }: Asserting<One>) -> Result<Comparison> {
    Ok(assert_batch(op, Asserting { checks: checks.into(), wait_ms, not }).await?.results.remove(0))
}

pub async fn assert_batch(op: &Operation, Asserting { checks, wait_ms, not }: Asserting<Many>) -> Result<Comparisons> {
    let mut batch = Batch::new(op, checks)?;
    if batch.wanted.is_empty() {
        return Err(Code::InvalidArgument.error("an assertion needs at least one request"));
    }
    let wait = Duration::try_from_secs_f64(wait_ms.unwrap_or(0.0) / 1000.0);
    let until = op.within(wait.map_err(|_| Code::InvalidArgument.error("waitMs must be a number of milliseconds"))?);
    let sought = if not == Some(true) { Status::Failed } else { Status::Passed };
    let mut refused: Option<(Look, Error)> = None;
    loop {
        // A look that began in time is judged, but one more is owed if judging itself used up the wait.
        let is_last = Instant::now() >= until;
        let error = match (batch.look().await, refused.take()) {
            (Err(error), _) => error,
            (Ok(look), Some((before, error))) if look.is_same(&before) => refused.insert((look, error)).1.clone(),
            (Ok(look), _) => match batch.assert_once(&look, sought).await {
                Ok(results) => return Ok(results),
                Err(error) => refused.insert((look, error)).1.clone(),
            },
        };
        if is_last || !may_pass_later(&error) {
            return Err(failure::with_expectation(op, error, &batch.expected));
        }
        op.await_change(until).await?;
    }
}

fn may_pass_later(error: &Error) -> bool {
    let code = error.code();
    code.name().starts_with("SEMANTIC_") || matches!(code, Code::ScopeNotFound | Code::StaleSnapshot)
}

/// The checks of one call.
struct Batch<'a> {
    op: &'a Operation,
    view: View,
    wanted: Vec<Wanted>,
    expected: Vec<Expectation>,
    judging: Judging,
    observing: Duration,
    verifying: Duration,
}

impl<'a> Batch<'a> {
    fn new(op: &'a Operation, Many { requests, thresholds, view }: Many) -> Result<Self> {
        if requests.len() > MOST_CHECKS {
            return Err(Code::InvalidArgument.error(format!("a batch takes at most {MOST_CHECKS} requests")));
        }
        let (mut wanted, mut expected) = (Vec::new(), Vec::new());
        for check in requests {
            if check.expected.trim().is_empty() {
                return Err(Code::InvalidArgument.error("expected is blank"));
            }
            let (threshold, source_threshold) = check.thresholds.over(thresholds)?;
            wanted.push(Wanted::of(check.actual, source_threshold)?);
            expected.push(Expectation { text: check.expected, threshold, source_threshold });
        }
        let (observing, verifying) = Default::default();
        Ok(Batch { op, view, wanted, expected, judging: Judging::default(), observing, verifying })
    }

    async fn look(&mut self) -> Result<Look> {
        let started = Instant::now();
        let look = Look::take(self.op, &self.view, &self.wanted).await;
        self.observing += started.elapsed();
        look
    }

    async fn judge(&mut self, look: &Look) -> Result<(Vec<Source>, Vec<Comparison>)> {
        let sources = look.sources(self.op, &self.wanted).await?;
        let results = self.judging.compare(self.op, &sources, &self.expected).await?;
        Ok((sources, results))
    }

    async fn assert_once(&mut self, look: &Look, sought: Status) -> Result<Comparisons> {
        let (sources, mut results) = self.judge(look).await?;
        let started = Instant::now();
        let again = match Look::take(self.op, &self.view, &self.wanted).await {
            Err(error) if !may_pass_later(&error) && error.code() != Code::StaleTarget => return Err(error),
            again => again.ok(),
        };
        for (at, result) in results.iter_mut().enumerate() {
            let verified = again.as_ref().map(|again| again.verify(self.op, at, &self.wanted[at], &sources[at]));
            let (holds, now) = verified.unwrap_or_default();
            result.freshness = if holds { Freshness::Verified } else { Freshness::Changed };
            if !holds {
                result.status = Status::Inconclusive;
                result.reason = Some("the text changed while it was being judged".into());
                result.current_evidence = now.map(|source| source.evidence);
            }
        }
        self.verifying += started.elapsed();
        let finished = self.finish(results);
        match finished.results.iter().all(|result| result.status == sought) {
            true => Ok(finished),
            false => Err(failure::error(self.op, finished.results, &self.expected, sought)),
        }
    }

    fn finish(&self, mut results: Vec<Comparison>) -> Comparisons {
        let [observation_ms, verification_ms] =
            [self.observing, self.verifying].map(|time| time.as_micros() as f64 / 1e3);
        let usage = SemanticUsage { provider: self.op.usage(), observation_ms, verification_ms };
        results.iter_mut().for_each(|result| result.usage = usage);
        Comparisons { results, usage }
    }
}
