//! The error of an assertion that did not hold. Unlike a result, it shows values only by their names.

use jev_page::{clip, quoted};

use super::judging::Expectation;
use super::shapes::{Comparison, Failure, Status};
use crate::extract::Evidence;
use crate::{Code, Error, Operation};

const LONGEST_QUOTE: usize = 300;

/// Takes its code from the first result that is not the one `sought`.
pub fn error(op: &Operation, mut results: Vec<Comparison>, expected: &[Expectation], sought: Status) -> Error {
    let mask = |evidence: &mut Evidence| {
        for text in [&mut evidence.text, &mut evidence.context].into_iter().chain(&mut evidence.label) {
            *text = op.mask(text);
        }
    };
    let expected: Vec<String> = expected.iter().map(|expected| expected.text.clone()).collect();
    for (result, expected) in results.iter_mut().zip(&expected) {
        // A reason quotes single words, which the mask of a longer value would miss.
        let holds_values = [&result.evidence.text, expected].iter().any(|&text| op.mask(text) != *text);
        result.reason = result.reason.take().map(|reason| if holds_values { without_quotes(&reason) } else { reason });
        mask(&mut result.evidence);
        result.current_evidence.iter_mut().for_each(mask);
    }
    let expected: Vec<String> = expected.iter().map(|text| op.mask(text)).collect();
    let at = results.iter().position(|result| result.status != sought).unwrap_or(0);
    let first = &results[at];
    let code = match first.status {
        Status::Inconclusive => Code::SemanticAssertionInconclusive,
        _ => Code::SemanticAssertionFailed,
    };
    let place = if results.len() > 1 { format!("request {} of {}: ", at + 1, results.len()) } else { String::new() };
    let quote = |text| quoted(&clip(text, LONGEST_QUOTE));
    let within =
        if first.evidence.context.is_empty() { String::new() } else { format!(" in {}", first.evidence.context) };
    let lines = [
        format!("expected: {}{}", if sought == Status::Failed { "not " } else { "" }, quote(&expected[at])),
        format!("received: {}{within}", quote(&first.evidence.text)),
    ];
    let what = format!("{place}{}", first.reason.as_deref().unwrap_or("the text says so"));
    code.error(what).listing(lines).with("semantic", Failure { results, expected })
}

/// Lets a matcher show what was expected of a source that never came, with values masked.
pub fn with_expectation(op: &Operation, error: Error, expected: &[Expectation]) -> Error {
    match (error.field("semantic").or(error.field("details")), expected) {
        (None, [only]) => error.with("details", serde_json::json!({ "expected": op.mask(&only.text) })),
        _ => error,
    }
}

fn without_quotes(reason: &str) -> String {
    reason.split('"').enumerate().map(|(at, part)| if at % 2 == 0 { part } else { "…" }).collect()
}
