//! The judge that asks an [`Engine`]: the hosted service, or the caller's own.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use async_trait::async_trait;
use jev_judge::action::ActionQuestion;
use jev_judge::{Inquiry, Judge, JudgeError, Offer, Outcome, Question, Ranked, Tier, Verdict};
use jev_language::ordinals::ordinals;
use jev_language::words::words;

use crate::engine::json_len;
use crate::wording::{self, Ballot};
use crate::{Attempts, Engine, consult, regions};

/// No request for one question is larger, whatever the page. The rest of 8 KB is room for the model's name.
const MOST_BYTES: usize = 7800;
const SHORTLIST: usize = 60;
/// How far down the ranking a second look reaches.
const WIDENED: usize = 600;
/// A longer wording would crowd out the options, and a clipped one could lose its "but not".
const LONGEST_SUBJECT: usize = 4000;
/// An attempt that the call's own deadline cuts short is reported as that call's timeout.
const PAST_THE_DEADLINE: Duration = Duration::from_millis(50);

pub struct EngineJudge {
    pub engine: Arc<dyn Engine>,
    pub tier: Tier,
    pub retries: u32,
}

/// Where a question stands between two requests.
enum Stage {
    Shortlist(Offer),
    /// The shortlist held nothing. These are the parts of the page that it left out.
    Regions(Vec<Offer>),
    Region(Offer),
}

struct Pending<'a> {
    position: usize,
    question: &'a Question,
    stage: Stage,
    ballot: Ballot,
}

#[async_trait]
impl Judge for EngineJudge {
    async fn decide(&self, questions: &[&Question], inquiry: &Inquiry) -> Result<Vec<Verdict>, JudgeError> {
        let mut verdicts = vec![Verdict::unsure(self.tier); questions.len()];
        let mut pending = Vec::new();
        for (position, &question) in questions.iter().enumerate() {
            match shortlist(question, inquiry) {
                Ok((offer, _)) if offer.options.is_empty() => verdicts[position] = Verdict::exact(Outcome::NoneFits),
                Ok((offer, ballot)) => {
                    pending.push(Pending { position, question, stage: Stage::Shortlist(offer), ballot })
                }
                Err(remark) => verdicts[position].remarks.push(remark),
            }
        }
        while !pending.is_empty() {
            pending = self.round(pending, &mut verdicts, inquiry).await?;
        }
        Ok(verdicts)
    }
}

impl EngineJudge {
    /// Asks all that is pending at once, and gives back what needs a wider look.
    async fn round<'a>(
        &self,
        pending: Vec<Pending<'a>>,
        verdicts: &mut [Verdict],
        inquiry: &Inquiry<'_>,
    ) -> Result<Vec<Pending<'a>>, JudgeError> {
        let request = wording::request(&pending.iter().map(|asked| &asked.ballot).collect::<Vec<_>>());
        let attempts = Attempts { retries: self.retries, deadline: Some(inquiry.deadline + PAST_THE_DEADLINE) };
        let started = Instant::now();
        let reply = consult(&*self.engine, request, attempts).await?;
        reply.add_to(&mut inquiry.usage.lock().expect("not poisoned"), started.elapsed());

        let mut next = Vec::new();
        for (number, Pending { position, question, stage, ballot }) in pending.into_iter().enumerate() {
            let (tally, verdict) = (ballot.tally(number, &reply.answers), &mut verdicts[position]);
            verdict.models.extend(reply.models.iter().cloned());
            verdict.models.dedup();
            let wider = match (stage, tally.outcome) {
                (Stage::Regions(mut regions), Outcome::Picked(region)) => {
                    Some(within(question, regions.swap_remove(region)))
                }
                (Stage::Regions(_), _) => {
                    verdict.confidence = verdict.confidence.min(tally.confidence);
                    None
                }
                (Stage::Shortlist(offer), Outcome::NoneFits) => {
                    (verdict.outcome, verdict.confidence) = (Outcome::NoneFits, tally.confidence);
                    widen(question, &offer, inquiry)
                }
                (Stage::Shortlist(offer) | Stage::Region(offer), outcome) => {
                    (verdict.outcome, verdict.confidence, verdict.ranking) = (outcome, tally.confidence, tally.ranking);
                    if let (Question::Action(action), Outcome::Picked(index)) = (question, outcome) {
                        refuse_a_guess(verdict, action, &offer, index);
                    }
                    None
                }
            };
            next.extend(wider.map(|(stage, ballot)| Pending { position, question, stage, ballot }));
        }
        Ok(next)
    }
}

fn size(ballot: &Ballot) -> usize {
    json_len(&wording::request(&[ballot]))
}

fn most_options(inquiry: &Inquiry) -> usize {
    inquiry.max_candidates.clamp(1, SHORTLIST)
}

/// The longest shortlist that fits a request.
fn shortlist(question: &Question, inquiry: &Inquiry) -> Result<(Offer, Ballot), String> {
    let mut limit = most_options(inquiry);
    loop {
        let offer = question.disclose(&inquiry.secrets, limit);
        let ballot = Ballot::of(question, &offer);
        let size = size(&ballot);
        // A comparison has no list to shorten, and needs both texts whole.
        if matches!(question, Question::Meaning(_)) {
            return Ok((offer, ballot));
        }
        if json_len(&offer.subject) > LONGEST_SUBJECT || (size > MOST_BYTES && limit == 1) {
            return Err("The wording is too long for a provider; pass long text in values.".into());
        }
        if size <= MOST_BYTES {
            return Ok((offer, ballot));
        }
        limit = (limit * MOST_BYTES / size).clamp(1, limit - 1);
    }
}

/// The question about what the shortlist left out, if it left out anything.
fn widen(question: &Question, seen: &Offer, inquiry: &Inquiry) -> Option<(Stage, Ballot)> {
    let shown: HashSet<usize> = seen.options.iter().map(|option| option.index).collect();
    let mut rest = question.disclose(&inquiry.secrets, WIDENED);
    rest.options.retain(|option| !shown.contains(&option.index));
    let offer = |options: Vec<_>| Offer { subject: seen.subject.clone(), options };
    // One option of each operation brings in all the wording that any part could need.
    let mut operations = HashSet::new();
    let samples = rest.options.iter().filter(|option| operations.insert(&option.operation)).cloned().collect();
    let room = MOST_BYTES.checked_sub(size(&Ballot::of(question, &offer(samples))))?;
    let parts = regions::divide(&rest.options, most_options(inquiry), room);
    let parts = &parts[..parts.len().min(room / 100).min(SHORTLIST)];
    match parts {
        [] => None,
        [only] => Some(within(question, offer(only.to_vec()))),
        _ => {
            let summaries = parts.iter().map(|part| regions::summarise(part, room / parts.len() - 10)).collect();
            let ballot = Ballot::of_regions(question, seen, summaries);
            Some((Stage::Regions(parts.iter().map(|part| offer(part.to_vec())).collect()), ballot))
        }
    }
}

fn within(question: &Question, region: Offer) -> (Stage, Ballot) {
    let ballot = Ballot::of(question, &region);
    (Stage::Region(region), ballot)
}

/// Between options that read alike an engine can only guess, unless the step counts them or they lead to one place.
fn refuse_a_guess(verdict: &mut Verdict, question: &ActionQuestion, offer: &Offer, picked: usize) {
    let Some(pick) = offer.options.iter().find(|option| option.index == picked) else { return };
    let reads = |option| (wording::describe(option), &option.operation);
    let twins: Vec<usize> = offer.options.iter().filter(|o| reads(o) == reads(pick)).map(|o| o.index).collect();
    let is_same = |&twin: &usize| twin == picked || question.are_same(twin, picked);
    let name = words(&pick.name);
    let said: Vec<String> = words(&offer.subject).into_iter().filter(|word| !name.contains(word)).collect();
    if !twins.iter().all(is_same) && ordinals(&said).is_empty() {
        let probability = 1.0 / twins.len() as f64;
        verdict.outcome = Outcome::Ambiguous;
        verdict.ranking = twins.into_iter().map(|index| Ranked { index, probability }).collect();
    }
}
