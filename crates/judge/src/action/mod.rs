//! Deciding what a step does: the exact tier, and the question that goes to judges when that finds nothing.

mod candidates;
mod evidence;
mod exact;
mod fit;
mod names;
mod options;
mod question;
mod renaming;
mod veto;
mod wording;

use jev_language::instruction::Value;
use jev_page::NodeId;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use evidence::{Evidence, Survey};
pub use exact::{Exact, exact};
pub use fit::{Misfit, fit, switch_position};
pub use options::{OptionMatch, match_option, match_suggestion};
pub use question::ActionQuestion;
pub use renaming::{clicks_heading, is_renamed};
pub use veto::Veto;
pub use wording::{Given, Terms, Wording};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ActionKind {
    Click,
    Dblclick,
    Rightclick,
    Hover,
    Focus,
    Fill,
    Clear,
    Check,
    Uncheck,
    Select,
    Deselect,
    Press,
    Upload,
    Drag,
    Scroll,
    Dialog,
}

impl std::fmt::Display for ActionKind {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&format!("{self:?}").to_lowercase())
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
    Top,
    Bottom,
}

/// One operation on one observed page.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Action {
    pub kind: ActionKind,
    pub target: Option<NodeId>,
    /// What to type, choose or upload.
    pub value: Option<Value>,
    /// The options meant, where the control shows them already.
    pub options: Vec<NodeId>,
    pub key: Option<String>,
    /// A scroll with no direction brings its target into view.
    pub direction: Option<Direction>,
    /// Where a drag ends.
    pub destination: Option<NodeId>,
    /// The state to reach: expanded for a click, accepted for a dialog.
    pub state: Option<bool>,
}

impl Action {
    pub fn new(kind: ActionKind, target: Option<NodeId>) -> Action {
        Action {
            kind,
            target,
            value: None,
            options: Vec::new(),
            key: None,
            direction: None,
            destination: None,
            state: None,
        }
    }
}
