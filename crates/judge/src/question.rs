//! The kinds of question, and the form that they all take for a judge outside the process.

use jev_page::Secrets;

use crate::action::ActionQuestion;
use crate::goal::GoalQuestion;
use crate::meaning::MeaningQuestion;
use crate::source::SourceQuestion;

#[derive(Debug, Clone)]
pub enum Question {
    /// Which operation on which element does a step mean?
    Action(ActionQuestion),
    /// Does a text bear out an expectation?
    Meaning(MeaningQuestion),
    /// Which value, column or list holds a datum?
    Source(SourceQuestion),
    /// Which field, way or button serves a goal?
    Goal(GoalQuestion),
}

/// A question as it may leave the process or be stored: short, and with every value masked.
#[derive(Debug, Clone, PartialEq)]
pub struct Offer {
    /// The instruction or description that is being resolved.
    pub subject: String,
    pub options: Vec<Offered>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Offered {
    /// What to answer in [`Outcome::Picked`](crate::Outcome::Picked) to choose it.
    pub index: usize,
    /// For an action, what would be done: `click`, `fill`.
    pub operation: Option<String>,
    pub role: String,
    pub name: String,
    pub context: String,
    /// The option, key or value name that goes with it.
    pub detail: Option<String>,
}

impl Question {
    /// The likeliest options, at most `limit` of them, in document order.
    pub fn offer(&self, secrets: &Secrets, limit: usize) -> Offer {
        match self {
            Question::Action(question) => question.offer(secrets, limit),
            Question::Meaning(question) => question.offer(secrets),
            Question::Source(question) => question.offer(secrets, limit),
            Question::Goal(question) => question.offer(secrets, limit),
        }
    }

    /// The confidence that a verdict needs.
    pub fn floor(&self) -> f64 {
        match self {
            Question::Action(question) => question.floor,
            Question::Meaning(question) => question.floor,
            Question::Source(question) => question.floor,
            Question::Goal(question) => question.floor,
        }
    }

    /// Whether code lets any judge pick this option.
    pub fn allows(&self, index: usize) -> bool {
        match self {
            Question::Action(question) => question.allows(index),
            Question::Meaning(question) => question.allows(index),
            Question::Source(question) => question.allows(index),
            Question::Goal(question) => question.allows(index),
        }
    }
}
