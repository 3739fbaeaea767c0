//! `act` and `observe`: decide what a step means, then do it under guard and read it back.

mod calendar;
mod choose;
mod combobox;
mod date;
mod decide;
mod gesture;
mod inputs;
mod perform;
mod plan;
mod readback;
mod refusal;
mod slider;
mod text;
mod toggle;
mod transfer;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::events::{Events, Status};
use crate::values::Values;
use crate::{Code, Operation, Result, View};
pub(crate) use choose::set as choose_only;
pub use decide::{Resolution, resolve};
pub use gesture::Control;
pub(crate) use inputs::plain_input;
pub use perform::{perform, send_to_focus};
pub use plan::{Decided, Plan, PlanAction, PlanOption};
pub(crate) use refusal::{no_such_option, several_options};
pub(crate) use text::fill as fill_text;
pub(crate) use transfer::{attach, await_promised};

#[derive(Deserialize, JsonSchema)]
pub struct ObserveArguments {
    /// One step in plain words, such as "Click Save" or "Fill Email with email".
    pub instruction: String,
    #[serde(default)]
    pub values: Values,
    #[serde(flatten)]
    pub view: View,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ActArguments {
    /// One step in plain words, such as "Click Save" or "Fill Email with email".
    pub instruction: Option<String>,
    /// The id of a plan from `observe`, in place of an instruction.
    pub plan_id: Option<String>,
    #[serde(default)]
    pub values: Values,
    #[serde(flatten)]
    pub view: View,
}

#[derive(Serialize, JsonSchema)]
pub struct Observed {
    /// Null when nothing fits.
    pub plan: Option<Plan>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct ActResult {
    pub status: Status,
    pub plan: Plan,
    #[serde(flatten)]
    pub events: Events,
}

pub async fn observe(op: &Operation, arguments: ObserveArguments) -> Result<Observed> {
    let step = op.step(&arguments.instruction, &arguments.values)?.into();
    match decide::decide(op, &step, &arguments.view, op.patience(), false).await {
        Ok(decided) => {
            let plan = decided.plan.clone();
            op.session.state().plan = Some(decided);
            Ok(Observed { plan: Some(plan) })
        }
        Err(error) if error.code() == Code::NoMatch => Ok(Observed { plan: None }),
        Err(error) => Err(error),
    }
}

pub async fn act(op: &Operation, arguments: ActArguments) -> Result<ActResult> {
    let instruction = match (arguments.instruction, arguments.plan_id) {
        (Some(instruction), None) => instruction,
        (None, Some(id)) => {
            let decided = op.session.state().plan.take_if(|decided| decided.plan.id == id);
            let decided =
                decided.ok_or_else(|| Code::StalePlan.error("the plan was used, or a later call replaced it"))?;
            return carry_out(op, &decided).await;
        }
        _ => return Err(Code::InvalidArgument.error("act takes either an instruction or a plan")),
    };
    let step = op.step(&instruction, &arguments.values)?.into();
    let until = op.patience();
    // What a guard approved is that element as it was, and no successor.
    let is_guarded = op.session.settings.allow_action.is_some() || op.session.settings.allow_command.is_some();
    loop {
        let decided = decide::decide(op, &step, &arguments.view, until, true).await?;
        let outcome = carry_out(op, &decided).await;
        let changed_under_us =
            outcome.as_ref().is_err_and(|error| error.code() == Code::StaleTarget) && !op.has_effects();
        if !changed_under_us || is_guarded || std::time::Instant::now() >= until {
            return outcome;
        }
    }
}

/// Passes a decision through the caller's guards, performs it and reads it back.
pub async fn carry_out(op: &Operation, decided: &Decided) -> Result<ActResult> {
    let plan = &decided.plan;
    op.permit_action(plan, &plan.description).await?;
    op.permit_command(&plan.as_command(), &plan.description).await?;
    let performing = async {
        let Some(dialog) = &plan.action.dialog else {
            return perform(op, &decided.page, &decided.action, &decided.view).await;
        };
        let answer = decided.action.value.as_ref().map(|value| value.text.clone());
        op.answer_dialog(dialog.id, decided.action.state == Some(true), answer).await
    };
    let done = op.recording((&decided.page, &decided.view, &decided.action), performing).await?;
    let code = if done.is_empty() || plan.action.dialog.is_some() { plan.code.clone() } else { done };
    let events = op.take_events().await?;
    Ok(ActResult { status: events.status(), plan: Plan { code, ..plan.clone() }, events })
}
