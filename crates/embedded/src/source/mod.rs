//! Picks the value, column or list that holds a datum: by words first, and by the similarity model when they leave doubt.

mod odds;
mod score;
mod similarity;

use std::sync::Arc;

use jev_judge::Verdict;
use jev_judge::source::{Sort, SourceQuestion};
use jev_models::SIMILARITY;
use odds::{Claim, Odds};
use similarity::Likeness;

/// Words alone settle a question at this confidence.
const SURE: f64 = 0.93;
/// The log-odds of a label that is word for word what was asked.
const EXACT: f32 = 8.0;

/// One verdict for each question. Questions about one object are weighed together.
pub async fn decide(questions: &[&SourceQuestion]) -> Vec<Verdict> {
    let mut likeness = Likeness::default();
    let plain = weigh(questions, &likeness);
    let doubtful: Vec<&SourceQuestion> = questions
        .iter()
        .zip(&plain)
        .filter(|(_, verdict)| verdict.picked().is_none() || verdict.confidence < SURE)
        .map(|(question, _)| *question)
        .collect();
    if doubtful.is_empty() {
        return plain;
    }
    let loaded = likeness.learn(&doubtful).await;
    let mut verdicts = weigh(questions, &likeness);
    for (verdict, plain) in verdicts.iter_mut().zip(plain) {
        match &loaded {
            _ if plain.picked().is_some() && plain.confidence >= SURE => *verdict = plain,
            Ok(()) => verdict.models.push(SIMILARITY.name.to_owned()),
            Err(error) => verdict.remarks.push(error.to_string()),
        }
    }
    verdicts
}

fn weigh(questions: &[&SourceQuestion], likeness: &Likeness) -> Vec<Verdict> {
    let scores = |question: &SourceQuestion| match question.want.sort {
        Sort::List => score::lists(question, likeness),
        _ => score::values(question, likeness),
    };
    let mut all: Vec<Odds> = questions.iter().map(|question| Odds::new(question, scores(question))).collect();
    // What one field settles is taken from the others, and draws its fellows to the same part of the page.
    for _ in 0..2 {
        let settled: Vec<_> = all.iter().map(Odds::settled).collect();
        for (at, odds) in all.iter_mut().enumerate() {
            let is_fellow = |&other: &usize| {
                other != at
                    && Arc::ptr_eq(&questions[other].candidates, &questions[at].candidates)
                    && questions[at].want.sort != Sort::Any
            };
            let judged = (0..questions.len()).filter(is_fellow).filter_map(|other| settled[other]);
            let exact = questions[at].taken.iter().map(|&(group, index)| Claim { group, index, odds: EXACT });
            odds.heed(
                &judged
                    .chain(exact.filter(|_| !matches!(questions[at].want.sort, Sort::Any | Sort::List)))
                    .collect::<Vec<_>>(),
            );
        }
    }
    all.iter().map(Odds::verdict).collect()
}
