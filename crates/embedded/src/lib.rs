//! The judge that needs no key: a fitted ranker for steps, and guarded entailment for comparisons.

pub mod action;
pub mod choice;
pub mod compare;
mod goal;
pub mod source;

use async_trait::async_trait;
use jev_judge::{Inquiry, Judge, JudgeError, Question, Verdict};

pub struct EmbeddedJudge;

#[async_trait]
impl Judge for EmbeddedJudge {
    async fn decide(&self, questions: &[&Question], _inquiry: &Inquiry) -> Result<Vec<Verdict>, JudgeError> {
        // Comparisons share one run of their model.
        let meanings = questions.iter().filter_map(|question| match question {
            Question::Meaning(question) => Some(question),
            _ => None,
        });
        let mut compared = compare::decide(&meanings.collect::<Vec<_>>()).await.into_iter();
        // The fields of one object are weighed together.
        let sources = questions.iter().filter_map(|question| match question {
            Question::Source(question) => Some(question),
            _ => None,
        });
        let mut sourced = source::decide(&sources.collect::<Vec<_>>()).await.into_iter();
        let mut verdicts = Vec::with_capacity(questions.len());
        for question in questions {
            verdicts.push(match question {
                Question::Action(question) => action::decide(question).await,
                Question::Goal(question) => goal::decide(question).await,
                Question::Meaning(_) => compared.next().expect("each comparison has a verdict"),
                Question::Source(_) => sourced.next().expect("each source question has a verdict"),
            });
        }
        Ok(verdicts)
    }
}
