//! `JevDecisionEngine`: the hosted client by itself, for engines that wrap it.

use std::time::Instant;

use jev_hosted::wire::DecisionRequest;
use jev_hosted::{Attempts, Client, consult};
use jev_operations::{Code, Result};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value, json};
use tokio_util::sync::CancellationToken;

use super::error_of;
use super::options::{ProviderOptions, from_env};
use crate::{arguments, command};

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Options {
    #[serde(flatten)]
    provider: ProviderOptions,
    timeout_ms: Option<f64>,
    max_retries: Option<u8>,
}

pub async fn decide(
    options: Map<String, Value>,
    request: Map<String, Value>,
    cancel: &CancellationToken,
) -> Result<String> {
    let schema = command::inline_generator().into_root_schema_for::<Options>().to_value();
    arguments::refuse_unknown(&options, &schema, "JevDecisionEngine", Code::Config)?;
    let options: Options = arguments::read(options, &schema, "JevDecisionEngine", Code::Config)?;
    let client = Client::new(options.provider.settings(options.timeout_ms)?.endpoint(&from_env).map_err(error_of)?);
    let schema = command::inline_generator().into_root_schema_for::<DecisionRequest>().to_value();
    let request = arguments::read(request, &schema, "decide", Code::InvalidArgument)?;
    let retries = options.max_retries.map_or(Attempts::default().retries, u32::from);

    let started = Instant::now();
    let reply = cancel.run_until_cancelled(consult(&client, request, Attempts { retries, deadline: None })).await;
    let reply = reply.ok_or_else(|| Code::Cancelled.error("the call was cancelled"))?.map_err(error_of)?;
    let elapsed_ms = started.elapsed().as_micros() as f64 / 1000.0;
    let mut result = json!({ "answers": reply.answers, "usage": reply.tokens, "elapsedMs": elapsed_ms });
    if let [model] = reply.models.as_slice() {
        result["model"] = model.as_str().into();
    }
    Ok(result.to_string())
}
