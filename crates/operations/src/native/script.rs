//! Running the caller's script in the page. None ever runs in Node.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::output::{Output, divert};
use super::{Aim, Outcome, Place, Report, outcome};
use crate::requests::Happenings;
use crate::{Code, Operation, Result, request};

#[derive(Deserialize, JsonSchema)]
pub struct EvaluateArguments {
    /// (arg) => ..., or with a target (element, arg) => ...
    function: String,
    #[schemars(extend("tsType" = "unknown"))]
    arg: Option<Value>,
    #[serde(flatten)]
    aim: Aim,
    filename: Option<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Evaluate {
    source: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("tsType" = "unknown"))]
    arg: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<Place>,
    frame: usize,
}
request!(Evaluate as "evaluate" => Returned);

#[derive(Debug, Deserialize, JsonSchema)]
pub struct Returned {
    #[serde(default)]
    #[schemars(extend("tsType" = "unknown"))]
    value: Value,
    happenings: Happenings,
}

#[derive(Serialize, JsonSchema)]
pub struct Evaluated {
    #[schemars(extend("tsType" = "unknown"))]
    value: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<String>,
    /// Only when the script set something off.
    #[serde(flatten)]
    outcome: Option<Outcome>,
}

fn check_enabled(op: &Operation) -> Result<()> {
    match op.session.settings.allow_evaluate {
        Some(true) => Ok(()),
        _ => Err(Code::CapabilityDisabled
            .error("running script in the page is off")
            .advice("Turn it on with allowEvaluate (--allow-evaluate).")),
    }
}

pub async fn evaluate(
    op: &Operation,
    EvaluateArguments { function, arg, aim, filename }: EvaluateArguments,
) -> Result<Evaluated> {
    check_enabled(op)?;
    let output = Output::if_named(op, filename.as_deref())?;
    let request = Evaluate { source: function, arg, place: aim.place(op).await?, frame: aim.frame.unwrap_or(0) };
    op.begin_effect();
    let Returned { mut value, happenings } = op.ask(&request).await?;
    op.note(happenings).await?;
    let is_eventful = op.has_happenings();
    let outcome = Some(outcome(op).await?).filter(|outcome| is_eventful || !outcome.events.blocked.is_empty());
    Ok(Evaluated { path: divert(output, &mut value)?, value, outcome })
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct InitScript {
    script: String,
}
request!(InitScript as "initScript" => ());

pub async fn init_script(op: &Operation, request: InitScript) -> Result<Report> {
    check_enabled(op)?;
    op.ask(&request).await.map(|()| Report::status("installed"))
}
