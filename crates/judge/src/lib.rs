//! Typed questions, their verdicts, and the cascade of judges that answers them.
//!
//! Every question is a choice among options that code enumerated from the page. A judge returns an index, never text.

pub mod action;
mod cascade;
mod disclosure;
pub mod goal;
pub mod meaning;
mod question;
pub mod replay;
pub mod source;
mod verdict;

pub use cascade::{Cascade, Inquiry, Judge, JudgeError, JudgeFault};
pub use question::{Offer, Offered, Question};
pub use verdict::{Decision, Outcome, Ranked, Tier, Usage, Verdict};
