//! The caller's guards over effects.

use serde::Serialize;

use crate::requests::CallBack;
use crate::{Code, Held, Operation, Result};

impl Operation {
    /// Asks `allowAction`, if it is set. `what` describes the effect in a refusal.
    pub async fn permit_action(&self, plan: &impl Serialize, what: &str) -> Result<()> {
        self.permit(self.session.settings.allow_action, "allowAction", plan, what).await
    }

    /// Asks `allowCommand`, if it is set, about an object that has `command` and that command's arguments.
    pub async fn permit_command(&self, command: &impl Serialize, what: &str) -> Result<()> {
        self.permit(self.session.settings.allow_command, "allowCommand", command, what).await
    }

    /// Calls a function of the caller's with `argument`, or with the Page if there is none.
    pub async fn call_back(&self, function: Held, argument: Option<serde_json::Value>) -> Result<bool> {
        self.ask(&CallBack { function, argument, timeout_ms: self.remaining().as_millis() as u64 }).await
    }

    async fn permit(&self, guard: Option<Held>, name: &str, subject: &impl Serialize, what: &str) -> Result<()> {
        let Some(guard) = guard else { return Ok(()) };
        match self.call_back(guard, serde_json::to_value(subject).ok()).await? {
            true => Ok(()),
            false => Err(Code::ActionDenied.error(format!("{name} did not permit: {what}"))),
        }
    }
}
