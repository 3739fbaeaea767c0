//! Passes questions from judge to judge, stopping for each at the first sure answer.

use std::sync::{Arc, Mutex};
use std::time::Instant;

use async_trait::async_trait;
use jev_page::Secrets;

use crate::{Outcome, Question, Tier, Usage, Verdict};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum JudgeFault {
    Config,
    /// The provider could not be reached, or refused.
    Provider {
        retryable: bool,
    },
    /// The answer was malformed, or was not among the options.
    InvalidAnswer,
    TooLarge,
}

#[derive(Debug, Clone, thiserror::Error)]
#[error("{message}")]
pub struct JudgeError {
    pub fault: JudgeFault,
    pub message: String,
}

/// What every judge may know of the operation that is asking.
#[derive(Debug)]
pub struct Inquiry<'a> {
    pub secrets: Arc<Secrets>,
    pub deadline: Instant,
    /// The most options that one offer may hold.
    pub max_candidates: usize,
    pub usage: &'a Mutex<Usage>,
}

#[async_trait]
pub trait Judge: Send + Sync {
    /// One verdict for each question, in order. The questions are independent of one another.
    async fn decide(&self, questions: &[&Question], inquiry: &Inquiry) -> Result<Vec<Verdict>, JudgeError>;
}

/// The judges after the exact tier, which each operation applies itself before it asks.
#[derive(Clone, Default)]
pub struct Cascade {
    pub judges: Vec<Arc<dyn Judge>>,
}

impl Cascade {
    /// A verdict is `Picked` only if it met its floor and no veto. Otherwise it keeps the last ranking, for the refusal.
    pub async fn decide(&self, questions: &[Question], inquiry: &Inquiry<'_>) -> Result<Vec<Verdict>, JudgeError> {
        let mut verdicts = vec![Verdict::unsure(Tier::Exact); questions.len()];
        let mut open: Vec<usize> = (0..questions.len()).collect();
        for judge in &self.judges {
            if open.is_empty() {
                break;
            }
            let asked: Vec<&Question> = open.iter().map(|&index| &questions[index]).collect();
            let answers = judge.decide(&asked, inquiry).await?;
            for (index, answer) in std::mem::take(&mut open).into_iter().zip(answers) {
                tracing::debug!(tier = ?answer.tier, outcome = ?answer.outcome, answer.confidence, "verdict");
                if !absorb(&mut verdicts[index], answer, &questions[index]) {
                    open.push(index);
                }
            }
        }
        Ok(verdicts)
    }
}

/// Merges a judge's answer into what is known so far, and says whether that settles the question.
fn absorb(known: &mut Verdict, mut answer: Verdict, question: &Question) -> bool {
    let allowed = answer.picked().is_none_or(|index| question.allows(index));
    let is_sure = allowed && answer.outcome != Outcome::Unsure && answer.confidence >= question.floor();
    if !is_sure && answer.picked().is_some() {
        answer.outcome = Outcome::Unsure;
    }
    if answer.ranking.is_empty() && answer.picked().is_none() {
        answer.ranking = std::mem::take(&mut known.ranking);
    }
    answer.models.splice(0..0, known.models.drain(..));
    answer.remarks.splice(0..0, known.remarks.drain(..));
    *known = answer;
    is_sure
}
