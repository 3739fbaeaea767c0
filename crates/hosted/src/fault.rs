//! Why a provider gave no usable answer. A message never quotes a key or a provider's body, which may echo one.

use std::time::Duration;

use jev_judge::{JudgeError, JudgeFault};

/// Each message says what happened, then on a line of its own what to do.
#[derive(Debug, Clone, thiserror::Error)]
pub enum Fault {
    #[error("the hosted judge has no key\nSet JEV_API_KEY or pass apiKey, or name your own endpoint with baseURL.")]
    NoKey,
    /// A setting cannot be used; the text names it.
    #[error("{0}")]
    Setting(String),
    /// The request breaks the contract, and was not sent.
    #[error("{0}")]
    Request(String),
    #[error("the request is too large, and was not sent: {0}")]
    TooLarge(String),
    /// `answer` is the status, and the provider's id for the request if it gave one.
    #[error("{origin} answered {answer}\n{advice}")]
    Status { origin: String, status: u16, answer: String, too_large: bool, advice: String },
    #[error("{origin} did not answer within {} ms\nTry again, or allow more time.", waited.as_millis())]
    Timeout { origin: String, waited: Duration },
    #[error("the connection to {origin} failed: {cause}\nCheck baseURL (JEV_BASE_URL), the network and any proxy.")]
    Network { origin: String, cause: String },
    #[error("the engine's reply cannot be used: {0}")]
    Malformed(String),
    /// The caller's own engine failed.
    #[error("{}", .0.message)]
    Custom(JudgeError),
}

impl From<Fault> for JudgeError {
    fn from(fault: Fault) -> JudgeError {
        let kind = match &fault {
            Fault::Custom(error) => error.fault,
            Fault::NoKey | Fault::Setting(_) | Fault::Request(_) => JudgeFault::Config,
            Fault::TooLarge(_) => JudgeFault::TooLarge,
            Fault::Malformed(_) => JudgeFault::InvalidAnswer,
            _ => JudgeFault::Provider { retryable: fault.is_transient() },
        };
        JudgeError { fault: kind, message: fault.to_string() }
    }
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
            Self::Custom(_) => "engine_failed",
        }
        .into()
    }
}
