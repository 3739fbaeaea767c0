//! The question of whether a text bears out an expectation, when the two are not equal.

use jev_language::statement::{Customs, same_text};
use jev_language::words::words;
use jev_page::Secrets;

use super::{Pairing, Ruling};
use crate::{Offer, Offered, Outcome, Tier, Verdict};

/// The index of each answer. A judge that finds too little evidence answers `NoneFits`.
pub const EQUIVALENT: usize = 0;
pub const DIFFERENT: usize = 1;

/// Longer texts are compared for equality alone.
const LONGEST: usize = 4000;

#[derive(Debug, Clone)]
pub struct MeaningQuestion {
    pub actual: String,
    pub expected: String,
    pub pairing: Pairing,
    /// Why no judge may find the two equivalent.
    pub bar: Option<String>,
    pub floor: f64,
}

impl MeaningQuestion {
    /// The question to ask, or the verdict if code can settle it.
    pub fn pose(
        actual: &str,
        expected: &str,
        customs: Customs,
        secrets: &Secrets,
        floor: f64,
    ) -> Result<Self, Verdict> {
        let remarked = |verdict: Verdict, remark: String| Verdict { remarks: vec![remark], ..verdict };
        if actual == expected || same_text(actual, expected, customs) {
            return Err(Verdict::exact(Outcome::Picked(EQUIVALENT)));
        }
        if actual.trim().is_empty() {
            return Err(remarked(Verdict::unsure(Tier::Exact), "the text is empty".into()));
        }
        if [actual, expected].iter().any(|text| text.chars().count() > LONGEST) {
            let remark = format!("texts of more than {LONGEST} characters are compared for equality alone");
            return Err(remarked(Verdict::unsure(Tier::Exact), remark));
        }
        let pairing = Pairing::read(actual, expected, customs);
        let bar = match pairing.ruling() {
            Some(Ruling::Different(why)) => return Err(remarked(Verdict::exact(Outcome::Picked(DIFFERENT)), why)),
            Some(Ruling::Unproven(why)) => Some(why),
            None => masks_a_difference(actual, expected, secrets).then(|| "the texts hold different values".into()),
        };
        Ok(Self { actual: actual.to_owned(), expected: expected.to_owned(), pairing, bar, floor })
    }

    pub(crate) fn allows(&self, index: usize) -> bool {
        index == DIFFERENT || (index == EQUIVALENT && self.bar.is_none())
    }

    /// The subject is the expectation, and each option's context is the whole of the actual text.
    pub(crate) fn offer(&self, secrets: &Secrets) -> Offer {
        let context = secrets.mask(&self.actual);
        let offered = |(index, name): (usize, &str)| Offered {
            index,
            name: name.into(),
            context: context.clone(),
            ..Offered::default()
        };
        let options = [(EQUIVALENT, "equivalent"), (DIFFERENT, "different")].map(offered);
        Offer { subject: secrets.mask(&self.expected), options: options.into() }
    }
}

/// Compares the state of a checkbox with a plain word for one.
pub fn settle_toggle(checked: bool, expected: &str) -> Option<Verdict> {
    let wanted = match words(expected).join(" ").as_str() {
        "true" | "yes" | "on" | "checked" | "ticked" | "selected" => true,
        "false" | "no" | "off" | "unchecked" | "unticked" | "unselected" | "not checked" | "not selected" => false,
        _ => return None,
    };
    Some(Verdict::exact(Outcome::Picked(if checked == wanted { EQUIVALENT } else { DIFFERENT })))
}

/// Two values that were given under one name look alike once they are masked.
fn masks_a_difference(actual: &str, expected: &str, secrets: &Secrets) -> bool {
    let (shown, has) = (words(&secrets.mask(expected)), words(actual).concat());
    words(expected).iter().any(|word| !shown.contains(word) && !has.contains(word))
}
