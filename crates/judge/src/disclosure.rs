//! What a provider is sent and a replay file keeps of a question.

use std::fmt;

use jev_language::instruction::Origin;
use jev_page::{Secrets, quoted};

use crate::action::{ActionKind, ActionQuestion};
use crate::goal::Topic;
use crate::{Offer, Offered, Question};

impl Question {
    /// The sort of question, as replay files name it.
    pub fn kind(&self) -> &'static str {
        match self {
            Question::Action(_) => "action",
            Question::Meaning(_) => "comparison",
            Question::Source(_) => "source",
            Question::Goal(goal) => match goal.topic {
                Topic::Field => "field",
                Topic::Next => "move",
                Topic::Commit => "commit",
                Topic::Option => "option",
            },
        }
    }

    /// The offer, less what no outside judge needs: vetoed actions, and the text that a step would type.
    pub fn disclose(&self, secrets: &Secrets, limit: usize) -> Offer {
        let secrets = secrets.distinguishing();
        let mut offer = self.offer(&secrets, limit);
        if let Question::Action(question) = self {
            offer.options.retain(|option| self.allows(option.index));
            offer.subject = secrets.mask(&without_typed_text(question));
        }
        offer
    }
}

/// The step, with the text that it types standing as its name. Text that could also name the target has to stay.
fn without_typed_text(question: &ActionQuestion) -> String {
    let step = &question.step.text;
    let fills = question.candidates.iter().filter(|action| action.kind == ActionKind::Fill);
    let typed: Vec<_> = fills.filter_map(|action| action.value.as_ref()).collect();
    // One reading may take the quotation alone, and another the words around it too.
    let Some(value) = typed.iter().min_by_key(|value| value.text.len()) else { return step.clone() };
    let is_agreed = typed.iter().all(|other| other.text.contains(&value.text));
    match (&value.origin, step.matches(&value.text).count()) {
        (Origin::Quoted(_) | Origin::Plain, 1) if is_agreed => {
            step.replace(&value.text, &format!("{{{}}}", value.key()))
        }
        _ => step.clone(),
    }
}

/// `button "Edit" in row "Invoice 17"`, without its operation and detail.
impl fmt::Display for Offered {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let name = (!self.name.is_empty()).then(|| quoted(&self.name));
        let place = (!self.context.is_empty()).then(|| format!("in {}", self.context));
        let parts = [Some(self.role.clone()).filter(|role| !role.is_empty()), name, place];
        formatter.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}
