//! A goal's questions: the evidence of the page's words, plus similarity of meaning, against "none of these".

use jev_judge::goal::{GoalQuestion, Topic};
use jev_judge::{Outcome, Ranked, Tier, Verdict};
use jev_models::{ModelError, SIMILARITY, embedder};

/// The most prospects whose meaning is weighed.
const WEIGHED: usize = 150;
/// A lead of this much in score makes one prospect e times as likely as another.
const TEMPERATURE: f32 = 0.07;

/// What similarity counts for beside the evidence, and the score of "none of these".
fn scale(topic: Topic) -> (f32, f32) {
    match topic {
        Topic::Field => (0.7, 0.68),
        Topic::Next => (0.5, 0.55),
        Topic::Commit => (0.15, 0.45),
        Topic::Option => (0.6, 0.6),
    }
}

pub async fn decide(question: &GoalQuestion) -> Verdict {
    let shortlist = question.shortlist(WEIGHED);
    let mut verdict = Verdict::unsure(Tier::Embedded);
    let similarities = match similarities(question, &shortlist).await {
        Ok(similarities) => {
            verdict.models.push(SIMILARITY.name.into());
            similarities
        }
        Err(error) => {
            verdict.remarks.push(error.to_string());
            vec![0.0; shortlist.len()]
        }
    };
    let (weight, none) = scale(question.topic);
    let odds = |(&index, similarity): (&usize, f32)| {
        f64::from((question.prospects[index].evidence + weight * similarity - none) / TEMPERATURE).exp()
    };
    let odds: Vec<f64> = shortlist.iter().zip(similarities).map(odds).collect();
    let total = 1.0 + odds.iter().sum::<f64>();
    verdict.ranking =
        shortlist.into_iter().zip(odds).map(|(index, odds)| Ranked { index, probability: odds / total }).collect();
    verdict.ranking.sort_by(|a, b| b.probability.total_cmp(&a.probability));
    if let Some(best) = verdict.ranking.first() {
        (verdict.outcome, verdict.confidence) = (Outcome::Picked(best.index), best.probability);
    }
    verdict
}

async fn similarities(question: &GoalQuestion, shortlist: &[usize]) -> Result<Vec<f32>, ModelError> {
    let prospects = || shortlist.iter().map(|&index| &question.prospects[index]);
    let texts: Vec<&str> =
        std::iter::once(question.gist.as_str()).chain(prospects().map(|prospect| prospect.name.as_str())).collect();
    let embeddings = embedder().await?.embed(&texts).await?;
    let similarity = |(prospect, embedding): (&jev_judge::goal::Prospect, _)| {
        let has_meaning = prospect.node.is_some() && !prospect.name.is_empty() && !question.gist.is_empty();
        if has_meaning { embeddings[0].similarity(embedding) } else { 0.0 }
    };
    Ok(prospects().zip(&embeddings[1..]).map(similarity).collect())
}
