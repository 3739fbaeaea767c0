//! Weighs the entailment model's answer by how much was left for it to decide.

use jev_judge::meaning::Pairing;
use jev_models::Inference;

use super::coverage::Gap;

#[derive(Clone, Debug, PartialEq)]
pub enum Opinion {
    Equivalent(f64),
    Different(f64),
    /// With the reason, worded for the user.
    Unsure(String),
}

pub fn opinion(pairing: &Pairing, gap: Result<Gap, String>, forward: &Inference, backward: &Inference) -> Opinion {
    let confidence = |doubt: f32| f64::from((1.0 - doubt).clamp(0.0, 0.999));
    let same = gap.clone().map(|gap| match gap {
        Gap::Phrasing => confidence(forward.contradiction + 0.1 * forward.neutral),
        Gap::Detail => confidence(2.0 * (1.0 - forward.entailment)),
        Gap::Wording => confidence(6.0 * (1.0 - forward.entailment)),
        Gap::Leap => confidence((10.0 * (1.0 - forward.entailment)).max(3.0 * (1.0 - backward.entailment))),
    });
    let foreign = pairing
        .actual
        .terms
        .iter()
        .chain(&pairing.expected.terms)
        .any(|term| term.is_foreign() && term.senses.is_empty());
    let different = confidence(8.0 * (1.0 - forward.contradiction.min(backward.contradiction)));
    match same {
        Ok(confidence) if confidence >= 0.5 => Opinion::Equivalent(confidence),
        Ok(_) => Opinion::Unsure("the entailment model does not find that the text says so".into()),
        Err(_) if different >= 0.5 && !foreign => Opinion::Different(different),
        Err(reason) => Opinion::Unsure(reason),
    }
}
