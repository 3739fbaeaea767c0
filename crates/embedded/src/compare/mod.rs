//! Whether a text bears out an expectation: code accounts for the words, and the entailment model for the rest.

mod claims;
mod coverage;
mod extras;
mod opinion;
#[cfg(test)]
mod tests;
mod things;
mod wording;

use jev_judge::meaning::{DIFFERENT, EQUIVALENT, MeaningQuestion};
use jev_judge::{Outcome, Ranked, Tier, Verdict};
use jev_models::{ENTAILMENT, Entailer, Inference, ModelError, entailer};
use opinion::{Case, Opinion};

/// One verdict per question. Without the model each is unsure, and says how to install it.
pub async fn decide(questions: &[&MeaningQuestion]) -> Vec<Verdict> {
    if questions.is_empty() {
        return Vec::new();
    }
    verdicts(questions).await.unwrap_or_else(|error| vec![unsure(error.to_string()); questions.len()])
}

async fn verdicts(questions: &[&MeaningQuestion]) -> Result<Vec<Verdict>, ModelError> {
    let model = entailer().await?;
    let cases: Vec<_> = questions.iter().map(|asked| Case::new(&asked.pairing, asked.bar.clone())).collect();
    let mut answers = model.infer(cases.iter().flat_map(|case| case.questions.clone()).collect()).await?.into_iter();
    Ok(cases.iter().map(|case| verdict(case, answers.by_ref().take(case.questions.len()).collect())).collect())
}

fn verdict(case: &Case, answers: Vec<Option<Inference>>) -> Verdict {
    let Some(answers) = answers.into_iter().collect::<Option<Vec<_>>>() else {
        let most = Entailer::MAX_TOKENS;
        return unsure(format!("the texts are longer than the {most} tokens that the entailment model reads"));
    };
    let picked = |index, confidence| Verdict {
        ranking: vec![Ranked { index, probability: confidence }],
        ..Verdict::new(Outcome::Picked(index), confidence, Tier::Embedded)
    };
    let verdict = match case.opinion(&answers) {
        Opinion::Equivalent(confidence) => picked(EQUIVALENT, confidence),
        Opinion::Different(confidence) => picked(DIFFERENT, confidence),
        Opinion::Unsure(reason) => unsure(reason),
    };
    Verdict { models: vec![ENTAILMENT.name.into()], ..verdict }
}

fn unsure(reason: String) -> Verdict {
    Verdict { remarks: vec![reason], ..Verdict::unsure(Tier::Embedded) }
}
