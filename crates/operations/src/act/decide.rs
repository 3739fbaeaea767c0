//! From a step to a decision: the exact tier, then the judges, again whenever the page changes.

use std::sync::Arc;
use std::time::{Duration, Instant};

use jev_judge::action::{Action, ActionKind, ActionQuestion, Exact, clicks_heading, exact, is_renamed};
use jev_judge::{Outcome, Question, Tier, Verdict};
use jev_language::instruction::{Intent, Step};
use jev_page::Page;

use super::{Decided, refusal};
use crate::requests::{FindListeners, Steady};
use crate::{Code, Error, Operation, Result, View};

/// How long after an input the page may still be bringing what the next step names, as a dialog that fades in does.
const ANSWERING: Duration = Duration::from_millis(700);

/// What the cascade makes of a step on one page.
pub enum Resolution {
    Act(Box<Action>, Verdict),
    /// `NO_MATCH`, which a change of the page may cure, or an ambiguity.
    Decline(Error),
}

/// Resolves a step on one observation, without waiting.
pub async fn resolve(op: &Operation, page: &Arc<Page>, step: &Arc<Step>) -> Result<Resolution> {
    match literally(op, page, step) {
        Some(resolution) => Ok(resolution),
        None => by_judges(op, page, step).await,
    }
}

fn literally(op: &Operation, page: &Page, step: &Step) -> Option<Resolution> {
    Some(match exact(page, step) {
        open if open.leaves_room(page) => return None,
        Exact::Found(action) => Resolution::Act(action.into(), Verdict::exact(Outcome::Picked(0))),
        Exact::Ambiguous(actions) => {
            Resolution::Decline(refusal::ambiguous(op, page, step, &actions.iter().collect::<Vec<_>>()))
        }
        Exact::Refused(id, misfit) => Resolution::Decline(refusal::misfit(op, page, id, &misfit)),
        Exact::Nothing => return None,
    })
}

async fn by_judges(op: &Operation, page: &Arc<Page>, step: &Arc<Step>) -> Result<Resolution> {
    let literal = exact(page, step);
    let questions = [Question::Action(ActionQuestion::new(Arc::clone(page), Arc::clone(step)).after(&literal))];
    let verdict = op.decide(&questions).await?.remove(0);
    #[allow(irrefutable_let_patterns)]
    let [Question::Action(question)] = &questions else { unreachable!() };
    let strays = |&index: &usize| is_renamed(page, step, &question.candidates[index]) && clicks_heading(page, step);
    Ok(match (verdict.picked().filter(|index| !strays(index)), literal) {
        (Some(index), _) => Resolution::Act(question.candidates[index].clone().into(), verdict),
        (None, Exact::Refused(id, misfit)) => Resolution::Decline(refusal::misfit(op, page, id, &misfit)),
        (None, _) => Resolution::Decline(refusal::undecided(op, question, &verdict)),
    })
}

/// With `waits`, an absent target is awaited until `until`; without, only a page that is still loading is.
pub(super) async fn decide(
    op: &Operation,
    step: &Arc<Step>,
    view: &View,
    until: Instant,
    waits: bool,
) -> Result<Decided> {
    let mut judged: Option<(Vec<(u64, bool)>, Error)> = None;
    let mut searched = None;
    let mut handlers_ran = Instant::now();
    loop {
        let is_last_look = Instant::now() >= until;
        let page = match op.observe(view).await {
            Err(error) if error.code() == Code::DialogPending => return answer_dialog(op, step, view, error).await,
            Err(error) if error.code() == Code::ScopeNotFound && waits && op.await_change(until).await? => continue,
            page => page?,
        };
        let since = Instant::now();
        let is_settled = !page.is_busy() || is_last_look;
        let mut resolution = literally(op, &page, step);
        if resolution.is_none() && is_settled {
            // Judges are asked again only when the controls differ, not at every tick of a clock.
            let controls: Vec<_> =
                page.controls().map(|id| (page.fingerprint(id), page.is_disabled(id) || page.is_blocked(id))).collect();
            if searched.replace(page.digest()) != Some(page.digest()) && op.ask(&FindListeners {}).await? {
                continue;
            }
            resolution = Some(match judged.take() {
                Some((before, error)) if before == controls => Resolution::Decline(error),
                _ => by_judges(op, &page, step).await?,
            });
            if let Some(Resolution::Decline(error)) = &resolution {
                judged = Some((controls, error.clone()));
            }
        }
        match resolution {
            Some(Resolution::Act(action, verdict)) => {
                let answered = op.session.state().last_effect.map(|at| (at + ANSWERING).min(until));
                let is_early = |answered: &Instant| Instant::now() < *answered && verdict.tier != Tier::Exact;
                if let Some(answered) = answered.filter(is_early).filter(|_| is_renamed(&page, step, &action)) {
                    let named = |page: &Page| matches!(exact(page, step), Exact::Found(_)).then_some(());
                    if op.watch(view, answered, named).await?.1.is_some() {
                        continue;
                    }
                }
                let decided = Decided::new(op, page, view, *action, &verdict, since);
                tracing::debug!(plan = decided.plan.description, tier = ?verdict.tier, "decided");
                return Ok(decided);
            }
            Some(Resolution::Decline(error))
                if is_last_look || (is_settled && !(waits && error.code() == Code::NoMatch)) =>
            {
                return Err(error);
            }
            _ => {}
        }
        // The caller's locator handlers may be what clears the way.
        if waits && handlers_ran.elapsed().as_millis() > 250 {
            op.ask(&Steady {
                address: None,
                ms: until.saturating_duration_since(Instant::now()).as_millis() as u64 + 1,
            })
            .await?;
            handlers_ran = Instant::now();
        }
        op.await_change(until).await?;
    }
}

/// While a dialog blocks the page, the only step that can be taken is to answer it.
async fn answer_dialog(op: &Operation, step: &Step, view: &View, blocked: Error) -> Result<Decided> {
    let answers = |intent: Intent| matches!(intent, Intent::AcceptDialog | Intent::DismissDialog);
    let reading = step
        .readings
        .iter()
        .find(|reading| answers(reading.intent) && reading.value.iter().all(|value| value.may_be_typed()));
    let reading = reading.ok_or(blocked)?;
    let action = Action {
        state: Some(reading.intent == Intent::AcceptDialog),
        value: reading.value.clone(),
        ..Action::new(ActionKind::Dialog, None)
    };
    let nothing = Arc::new(Page::from_walks(Vec::new()));
    let mut decided = Decided::new(op, nothing, view, action, &Verdict::exact(Outcome::Picked(0)), Instant::now());
    decided.plan.action.dialog = Some(op.pending_dialog().await?);
    Ok(decided)
}
