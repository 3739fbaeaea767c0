//! `showRequest`: runs a command as far as its first request to a provider or its first effect, and makes neither.

use std::sync::{Arc, Mutex};

use async_trait::async_trait;
use indexmap::IndexMap;
use jev_hosted::wire::DecisionRequest;
use jev_hosted::{Attempts, Client, Engine, Fault};
use jev_operations::{Driver, Result};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};
use tokio_util::sync::CancellationToken;

/// What a call would send. It is empty when the call needs no provider.
#[derive(Default, Serialize, JsonSchema)]
pub struct ShownRequests {
    pub requests: Vec<ShownRequest>,
}

#[derive(Serialize, JsonSchema)]
pub struct ShownRequest {
    /// Where it would be posted. A custom engine has no address.
    #[serde(skip_serializing_if = "Option::is_none")]
    url: Option<String>,
    /// The key stands as the name of its setting.
    #[schemars(with = "std::collections::BTreeMap<String, String>")]
    headers: IndexMap<String, String>,
    body: Value,
}

pub enum Recipient {
    Nobody,
    Custom,
    Hosted(Box<Client>),
}

pub struct Preview {
    recipient: Recipient,
    shown: Mutex<ShownRequests>,
    /// Cancelled once the call has gone as far as it may.
    pub halt: CancellationToken,
}

impl Preview {
    pub fn of(recipient: Recipient) -> Preview {
        Preview { recipient, shown: Mutex::default(), halt: CancellationToken::new() }
    }

    pub fn has_engine(&self) -> bool {
        !matches!(self.recipient, Recipient::Nobody)
    }

    pub fn show(&self, chunks: &[DecisionRequest]) -> ShownRequests {
        let show = |chunk: &DecisionRequest| match &self.recipient {
            Recipient::Nobody => None,
            Recipient::Custom => Some(ShownRequest { url: None, headers: IndexMap::new(), body: json!(chunk) }),
            Recipient::Hosted(client) => Some(ShownRequest {
                url: Some(client.endpoint().url.to_string()),
                headers: client.shown_headers(),
                body: json!(client.body(chunk)),
            }),
        };
        ShownRequests { requests: chunks.iter().filter_map(show).collect() }
    }

    pub fn take(&self) -> ShownRequests {
        std::mem::take(&mut self.shown.lock().expect("not poisoned"))
    }
}

#[async_trait]
impl Engine for Preview {
    async fn decide(&self, _: &DecisionRequest, _: Attempts) -> std::result::Result<Value, Fault> {
        self.halt.cancel();
        std::future::pending().await
    }

    fn foresee(&self, chunks: &[DecisionRequest]) {
        *self.shown.lock().expect("not poisoned") = self.show(chunks);
    }
}

/// The driver's requests that do nothing to the page.
const LOOKS: &[&str] = &[
    "observe",
    "findListeners",
    "awaitChange",
    "awaitHappening",
    "inspect",
    "resolve",
    "readAttribute",
    "fence",
    "takeBlocked",
    "listConcealed",
    "listExchanges",
];

/// A driver that only looks. Asked for anything else, it halts the call.
pub struct LookOnly {
    pub driver: Arc<dyn Driver>,
    pub halt: CancellationToken,
}

#[async_trait]
impl Driver for LookOnly {
    async fn perform(&self, name: &'static str, request: String) -> Result<String> {
        if LOOKS.contains(&name) {
            return self.driver.perform(name, request).await;
        }
        self.halt.cancel();
        std::future::pending().await
    }
}
