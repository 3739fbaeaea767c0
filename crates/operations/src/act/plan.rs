//! A decision, as the runtime keeps it and as the caller sees it.

use std::sync::Arc;
use std::time::Instant;

use jev_judge::action::{Action, ActionKind, Direction};
use jev_judge::{Decision, Verdict};
use jev_page::{Element, NodeId, Page};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::json;

use crate::requests::Dialog;
use crate::{Operation, View};

/// An action with the page that it was decided on.
#[derive(Debug, Clone)]
pub struct Decided {
    pub page: Arc<Page>,
    pub action: Action,
    pub view: View,
    pub plan: Plan,
}

/// What a step would do. It works once, and holds no values.
#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Plan {
    pub id: String,
    pub snapshot_id: String,
    /// The action in one line.
    pub description: String,
    /// The plain Playwright statements with the same effect, over `page` and `values`.
    pub code: String,
    pub confidence: f64,
    pub decision: Decision,
    pub action: PlanAction,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct PlanAction {
    pub kind: ActionKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Element>,
    /// The name of the value; `quoted_0` for the instruction's first quotation, `instruction` for its plain words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value_key: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub option: Option<PlanOption>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub option_indices: Option<Vec<usize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub direction: Option<Direction>,
    /// Where a drag ends.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub destination: Option<Element>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dialog: Option<Dialog>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accept: Option<bool>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct PlanOption {
    /// Absent when the list is not open yet.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub index: Option<usize>,
    pub label: String,
    pub value: String,
}

impl Decided {
    /// `since` is when deciding began.
    pub fn new(
        op: &Operation,
        page: Arc<Page>,
        view: &View,
        action: Action,
        verdict: &Verdict,
        since: Instant,
    ) -> Decided {
        let decision = op.decision([verdict], since);
        // The root stands for the page itself, which is no element to the caller.
        let target = action.target.filter(|&id| id != 0);
        let index_of = |option: NodeId| page.options(target?).position(|other| other == option);
        let listed = action.options.first().map(|&id| {
            let option = op.describe(&page, |describer, _| describer.option(id, 0));
            PlanOption { index: index_of(id), label: option.label, value: option.value }
        });
        let is_choice = matches!(action.kind, ActionKind::Select | ActionKind::Deselect);
        let unlisted = action.value.as_ref().filter(|_| is_choice).map(|value| op.mask(&value.text));
        let plan_action = PlanAction {
            kind: action.kind,
            target: target.map(|id| op.element(&page, id)),
            value_key: action.value.as_ref().map(|value| value.key()),
            option: listed.or(unlisted.map(|label| PlanOption { index: None, value: label.clone(), label })),
            option_indices: (action.options.len() > 1)
                .then(|| action.options.iter().filter_map(|&id| index_of(id)).collect()),
            key: action.key.clone(),
            direction: action.direction,
            destination: action.destination.map(|id| op.element(&page, id)),
            dialog: None,
            accept: action.state.filter(|_| action.kind == ActionKind::Dialog),
        };
        let said = [Some(action.kind.to_string()), action.key.clone(), target.map(|id| op.line(&page, id))];
        let number = {
            let mut state = op.session.state();
            state.plans += 1;
            state.plans
        };
        let plan = Plan {
            id: format!("p{number}-{:08x}", fastrand::u32(..)),
            snapshot_id: op.snapshot_id(),
            description: said.into_iter().flatten().collect::<Vec<_>>().join(" "),
            code: op.planned_code(&page, view, &action),
            confidence: verdict.confidence,
            decision,
            action: plan_action,
        };
        Decided { page, action, view: view.clone(), plan }
    }
}

impl Plan {
    /// The native command that has the same effect, for `allowCommand`.
    pub(super) fn as_command(&self) -> serde_json::Value {
        let command = match self.action.kind {
            ActionKind::Click | ActionKind::Dblclick | ActionKind::Rightclick | ActionKind::Focus => "click",
            ActionKind::Fill | ActionKind::Clear => "type",
            ActionKind::Check | ActionKind::Uncheck => "check",
            ActionKind::Select | ActionKind::Deselect => "select_option",
            ActionKind::Hover => "hover",
            ActionKind::Press => "press_key",
            ActionKind::Upload => "file_upload",
            ActionKind::Drag => "drag",
            ActionKind::Scroll => "scroll",
            ActionKind::Dialog => "handle_dialog",
        };
        let target = self.action.target.as_ref();
        json!({ "command": command, "ref": target.map(|target| &target.id), "element": target.map(|target| &target.name) })
    }
}
