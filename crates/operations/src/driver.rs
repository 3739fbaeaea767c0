//! The boundary to whatever performs requests: Playwright in the product, a script in tests.

use std::borrow::Cow;

use async_trait::async_trait;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Code, Result};

#[async_trait]
pub trait Driver: Send + Sync {
    /// Performs the request called `name`. Both it and the reply are JSON.
    async fn perform(&self, name: &'static str, request: String) -> Result<String>;

    /// Tells whoever is watching how a long call is going.
    fn progress(&self, _message: String) {}
}

/// Something that a driver can be asked. Declare one with [`request!`](crate::request).
pub trait Request: Serialize + JsonSchema + Send + Sync {
    /// The name of its handler in `js/driver/handlers.ts`.
    const NAME: &'static str;
    type Reply: DeserializeOwned;
}

/// `request!(Goto as "goto" => Arrived)`
#[macro_export]
macro_rules! request {
    ($request:ty as $name:literal => $reply:ty) => {
        impl $crate::Request for $request {
            const NAME: &'static str = $name;
            type Reply = $reply;
        }
    };
}

impl dyn Driver {
    pub async fn ask<R: Request>(&self, request: &R) -> Result<R::Reply> {
        let started = std::time::Instant::now();
        let reply = self.perform(R::NAME, serde_json::to_string(request).expect("requests serialise")).await;
        tracing::trace!(request = R::NAME, elapsed = ?started.elapsed(), ok = reply.is_ok());
        // The parser's own message could quote the reply, and with it a value.
        serde_json::from_str(&reply?).map_err(|error| {
            Code::OperationFailed.error(format!("the reply to {} is malformed at byte {}", R::NAME, error.column()))
        })
    }
}

/// A function, Locator or engine of the caller's. It stays in JavaScript, and requests refer to it by number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Held {
    #[serde(rename = "$held")]
    number: u32,
}

impl JsonSchema for Held {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Held".into()
    }

    /// `sdkOnly` marks what the CLI and MCP cannot offer.
    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "object", "tsType": "{ $held: number }", "sdkOnly": true })
    }
}
