//! Why a provider gave no usable answer. A message never quotes a key or a provider's body, which may echo one.

use std::time::Duration;

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Fault {
    #[error(
        "The hosted judge has no key. Set JEV_API_KEY or pass apiKey, or name your own endpoint with JEV_BASE_URL or baseURL."
    )]
    NoKey,
    /// A setting cannot be used; the text names it.
    #[error("{0}")]
    Setting(String),
    /// The request breaks the contract, and was not sent.
    #[error("Invalid request: {0}.")]
    Request(String),
    #[error("The request is too large, and was not sent: {0}.")]
    TooLarge(String),
    #[error("{origin} answered {status}{}. {advice}", request_id.as_ref().map(|id| format!(" (request {id})")).unwrap_or_default())]
    Status { origin: String, status: u16, request_id: Option<String>, too_large: bool, advice: String },
    #[error("{origin} did not answer within {} ms. Try again, or raise timeoutMs.", waited.as_millis())]
    Timeout { origin: String, waited: Duration },
    #[error("The connection to {origin} failed: {cause}. Check baseURL (JEV_BASE_URL), the network and any proxy.")]
    Network { origin: String, cause: String },
    #[error("The decision engine's reply cannot be used: {0}.")]
    Malformed(String),
}

impl Fault {
    /// Whether the same request may succeed later.
    pub fn is_transient(&self) -> bool {
        matches!(self, Self::Timeout { .. } | Self::Network { .. } | Self::Status { status: 408 | 429 | 500..600, .. })
    }

    /// The word by which `choose` and `ask` report it.
    pub fn word(&self) -> String {
        match self {
            Self::NoKey => "no_key",
            Self::Setting(_) => "invalid_config",
            Self::Request(_) | Self::Status { status: 422, .. } => "invalid_request",
            Self::TooLarge(_) | Self::Status { too_large: true, .. } => "state_too_large",
            Self::Status { status: 401 | 403, .. } => "auth_failed",
            Self::Status { status: 429, .. } => "rate_limited",
            Self::Status { status: 503 | 529, .. } => "overloaded",
            Self::Timeout { .. } | Self::Status { status: 408, .. } => "timeout",
            Self::Status { status, .. } => return format!("http_{status}"),
            Self::Network { .. } => "network",
            Self::Malformed(_) => "malformed",
        }
        .into()
    }
}
