//! Does a text bear out an expectation? What code can say of that, before and above any judge.

mod guards;
mod pairing;
mod question;

pub use guards::Ruling;
pub use pairing::{ClausePair, Link, Pairing};
pub use question::{DIFFERENT, EQUIVALENT, MeaningQuestion, settle_toggle};
