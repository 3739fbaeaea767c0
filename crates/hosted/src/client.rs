//! The HTTP client for System One endpoints.

use std::error::Error;
use std::sync::OnceLock;
use std::time::{Duration, Instant, SystemTime};

use async_trait::async_trait;
use indexmap::IndexMap;
use reqwest::header::{ACCEPT, AUTHORIZATION, HeaderMap};
use reqwest::{Response, redirect};
use serde::Serialize;
use serde_json::Value;
use url::Url;

use crate::wire::DecisionRequest;
use crate::{Attempts, Endpoint, Engine, Fault, is_loopback, retry};

const USER_AGENT: &str = concat!("jev-browser/", env!("CARGO_PKG_VERSION"));
const JSON: &str = "application/json";
const MAX_REPLY_BYTES: usize = 4 * 1024 * 1024;

#[derive(Clone)]
pub struct Client {
    endpoint: Endpoint,
}

#[derive(Serialize)]
struct Body<'a> {
    model: &'a str,
    #[serde(flatten)]
    request: &'a DecisionRequest,
}

/// A failed attempt, and the wait that the server asked for.
struct Setback(Fault, Option<Duration>);

impl Client {
    pub fn new(endpoint: Endpoint) -> Self {
        Self { endpoint }
    }

    pub fn endpoint(&self) -> &Endpoint {
        &self.endpoint
    }

    /// The JSON body that carries `request`.
    pub fn body<'a>(&'a self, request: &'a DecisionRequest) -> impl Serialize + 'a {
        Body { model: &self.endpoint.model, request }
    }

    /// The headers of a first attempt, with the name of the key's setting in place of the key.
    pub fn shown_headers(&self) -> IndexMap<String, String> {
        let fixed = [("accept", JSON), ("content-type", JSON), ("user-agent", USER_AGENT)];
        let key = self.endpoint.key_source().map(|source| ("authorization".into(), format!("Bearer {{{source}}}")));
        fixed.into_iter().map(|(name, value)| (name.into(), value.into())).chain(key).collect()
    }

    async fn attempt(&self, request: &DecisionRequest, retries: u32, timeout: Duration) -> Result<Value, Setback> {
        let Endpoint { url, authorization, .. } = &self.endpoint;
        let http = http_client(url).map_err(|fault| Setback(fault, None))?;
        let mut post = http.post(url.clone()).timeout(timeout).header(ACCEPT, JSON);
        if let Some((_, header)) = authorization {
            post = post.header(AUTHORIZATION, header);
        }
        if retries > 0 {
            post = post.header("X-TypeSafe-Retry-Count", retries);
        }
        let lost = |error: reqwest::Error| {
            let origin = self.endpoint.origin();
            let fault = match error.is_timeout() {
                true => Fault::Timeout { origin, waited: timeout },
                false => Fault::Network { origin, cause: root_cause(&error.without_url()) },
            };
            Setback(fault, None)
        };
        let response = post.json(&self.body(request)).send().await.map_err(lost)?;
        let (status, headers) = (response.status(), response.headers().clone());
        let body = read_body(response).await.map_err(lost)?;
        let json = body.and_then(|bytes| serde_json::from_slice::<Value>(&bytes).ok());
        tracing::debug!(status = status.as_u16(), retries, questions = request.questions.len(), "hosted reply");
        if !status.is_success() {
            let fault = self.refusal(status.as_u16(), &headers, &json.unwrap_or_default());
            return Err(Setback(fault, retry::requested_wait(&headers, SystemTime::now())));
        }
        let flaw = "it is not JSON of at most 4 MiB; check that baseURL (JEV_BASE_URL) names a System One endpoint";
        json.ok_or_else(|| Setback(Fault::Malformed(flaw.into()), None))
    }

    fn refusal(&self, status: u16, headers: &HeaderMap, body: &Value) -> Fault {
        let too_large = status == 413 || body["detail"]["error_type"] == "max_tokens_exceeded";
        let advice = match (status, self.endpoint.key_source()) {
            _ if too_large => "The request is too large for the model: narrow it with scope, or send less.".into(),
            (300..=399, _) => "Redirects are not followed: set baseURL (JEV_BASE_URL) to the final address.".into(),
            (401 | 403, Some(source)) => format!("The key was refused: check {source}."),
            (401 | 403, None) => {
                "It wants a key: pass apiKey or set JEV_ENDPOINT_API_KEY. JEV_API_KEY goes only to the hosted service."
                    .into()
            }
            (402, _) => "The account has no credit.".into(),
            (404 | 405, _) => "Check baseURL (JEV_BASE_URL) and model (JEV_MODEL).".into(),
            (408, _) => "It timed out waiting for the request: try again.".into(),
            (429, _) => "The rate limit is reached: run fewer workers, or try again later.".into(),
            (500.., _) => "The service is failing or overloaded: try again later, or set engine to 'embedded'.".into(),
            _ => format!("It refused the request: check model (JEV_MODEL), now {:?}.", self.endpoint.model),
        };
        let request_id = headers.get("x-typesafe-request-id").and_then(|id| id.to_str().ok());
        let request_id = request_id.filter(|id| id.len() <= 128);
        let answer = request_id.map_or(status.to_string(), |id| format!("{status} (request {id})"));
        Fault::Status { origin: self.endpoint.origin(), status, answer, too_large, advice }
    }
}

#[async_trait]
impl Engine for Client {
    async fn decide(&self, request: &DecisionRequest, attempts: Attempts) -> Result<Value, Fault> {
        if self.endpoint.is_missing_key() {
            return Err(Fault::NoKey);
        }
        let time_left = || attempts.deadline.map_or(Duration::MAX, |end| end.saturating_duration_since(Instant::now()));
        let mut retries = 0;
        loop {
            let timeout = self.endpoint.timeout.min(time_left());
            let Setback(fault, requested) = match self.attempt(request, retries, timeout).await {
                Ok(reply) => return Ok(reply),
                Err(setback) => setback,
            };
            let wait = requested.unwrap_or_else(|| retry::backoff(retries, fastrand::f64()));
            if !fault.is_transient() || retries >= attempts.retries || wait >= time_left() {
                return Err(fault);
            }
            tokio::time::sleep(wait).await;
            retries += 1;
        }
    }
}

/// The process's client for `url`, so that connections outlive any one browser. It follows no redirect, which could
/// carry a request elsewhere, and reaches this machine without a proxy, which would see a key sent in the clear.
pub fn http_client(url: &Url) -> Result<&'static reqwest::Client, Fault> {
    static LOCAL: OnceLock<Result<reqwest::Client, Fault>> = OnceLock::new();
    static REMOTE: OnceLock<Result<reqwest::Client, Fault>> = OnceLock::new();
    let local = is_loopback(url);
    let build = || {
        let builder = reqwest::Client::builder().user_agent(USER_AGENT).redirect(redirect::Policy::none());
        let built = if local { builder.no_proxy() } else { builder }.build();
        built.map_err(|error| Fault::Setting(format!("HTTP cannot be set up: {}", root_cause(&error))))
    };
    if local { &LOCAL } else { &REMOTE }.get_or_init(build).as_ref().map_err(Fault::clone)
}

/// The body, or `None` once it has grown past any real reply.
pub async fn read_body(mut response: Response) -> reqwest::Result<Option<Vec<u8>>> {
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await? {
        if body.len() + chunk.len() > MAX_REPLY_BYTES {
            return Ok(None);
        }
        body.extend_from_slice(&chunk);
    }
    Ok(Some(body))
}

fn root_cause(error: &dyn Error) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
}
