//! The caller's own engine, which lives in JavaScript.

use std::sync::Arc;

use async_trait::async_trait;
use jev_hosted::wire::DecisionRequest;
use jev_hosted::{Attempts, Engine, Fault};
use jev_judge::{JudgeError, JudgeFault};
use jev_operations::{Code, Driver, Held, request};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

/// Calls `engine.decide`. A failure is retryable if the handler gives it that mark.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct AskEngine {
    engine: Held,
    request: DecisionRequest,
    max_retries: u32,
}
request!(AskEngine as "askEngine" => Value);

/// A driver's failure has only a code and a text, so js/driver/engine.ts starts the text with this.
const RETRYABLE: &str = "retryable:";

pub struct CustomEngine {
    pub engine: Held,
    pub driver: Arc<dyn Driver>,
}

#[async_trait]
impl Engine for CustomEngine {
    async fn decide(&self, request: &DecisionRequest, attempts: Attempts) -> Result<Value, Fault> {
        let call = AskEngine { engine: self.engine, request: request.clone(), max_retries: attempts.retries };
        self.driver.ask(&call).await.map_err(|error| {
            let transient = error.what().strip_prefix(RETRYABLE);
            let fault = match error.code() {
                Code::Config => JudgeFault::Config,
                Code::InvalidDecision => JudgeFault::InvalidAnswer,
                _ => JudgeFault::Provider { retryable: transient.is_some() },
            };
            Fault::Custom(JudgeError { fault, message: transient.unwrap_or(error.what()).into() })
        })
    }
}
