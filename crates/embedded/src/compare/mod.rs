//! Whether a text bears out an expectation: code accounts for the words, and the entailment model for the rest.

mod claims;
mod coverage;
mod opinion;
mod things;
mod wording;

use jev_judge::meaning::{DIFFERENT, EQUIVALENT, MeaningQuestion};
use jev_judge::{Outcome, Tier, Verdict};
use jev_models::{ENTAILMENT, Entailer, Inference, ModelError, entailer};
use opinion::{Opinion, opinion};

/// One verdict per question. Without the model each is unsure, and says how to install it.
pub async fn decide(questions: &[&MeaningQuestion]) -> Vec<Verdict> {
    if questions.is_empty() {
        return Vec::new();
    }
    match infer(questions).await {
        Ok(inferences) => {
            questions.iter().zip(inferences.as_chunks().0).map(|(asked, both)| verdict(asked, both)).collect()
        }
        Err(error) => vec![unsure(error.to_string()); questions.len()],
    }
}

/// Two inferences per question: from the text to the expectation, and back.
async fn infer(questions: &[&MeaningQuestion]) -> Result<Vec<Option<Inference>>, ModelError> {
    let worded = questions.iter().map(|question| wording::for_the_model(&question.pairing));
    let both_ways = worded.flat_map(|(text, claim)| [(text.clone(), claim.clone()), (claim, text)]).collect();
    entailer().await?.infer(both_ways).await
}

fn verdict(question: &MeaningQuestion, inferences: &[Option<Inference>; 2]) -> Verdict {
    let [Some(forward), Some(backward)] = inferences else {
        return unsure(format!(
            "the texts are longer than the {} tokens that the entailment model reads",
            Entailer::MAX_TOKENS
        ));
    };
    let gap = question.bar.clone().map_or_else(|| coverage::gap(&question.pairing), Err);
    let picked = |index, confidence| Verdict::new(Outcome::Picked(index), confidence, Tier::Embedded);
    let verdict = match opinion(&question.pairing, gap, forward, backward) {
        Opinion::Equivalent(confidence) => picked(EQUIVALENT, confidence),
        Opinion::Different(confidence) => picked(DIFFERENT, confidence),
        Opinion::Unsure(reason) => unsure(reason),
    };
    Verdict { models: vec![ENTAILMENT.name.into()], ..verdict }
}

fn unsure(reason: String) -> Verdict {
    Verdict { remarks: vec![reason], ..Verdict::unsure(Tier::Embedded) }
}
