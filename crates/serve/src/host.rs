//! What the JavaScript host can be asked. `js/host.ts` is the other half.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use jev_operations::{Code, Driver, Result};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

pub type Progress = Arc<dyn Fn(String) + Send + Sync>;

#[derive(Clone)]
pub struct Host(Arc<dyn Driver>);

/// One browser context of the host. Number 0 gets the profile or the attached context, where there is one.
#[derive(Clone)]
pub struct Context {
    host: Host,
    number: u32,
}

#[derive(Deserialize)]
pub struct Playwright {
    pub version: String,
    /// Its command-line script.
    pub cli: PathBuf,
}

impl Host {
    pub fn new(pump: Arc<dyn Driver>) -> Host {
        Host(pump)
    }

    pub fn context(&self, number: u32) -> Context {
        Context { host: self.clone(), number }
    }

    pub async fn playwright(&self) -> Result<Playwright> {
        self.ask("playwright", Value::Null).await
    }

    async fn ask<T: DeserializeOwned>(&self, name: &'static str, request: Value) -> Result<T> {
        serde_json::from_str(&self.0.perform(name, request.to_string()).await?)
            .map_err(|_| Code::OperationFailed.error(format!("the reply to {name} is malformed")))
    }
}

impl Context {
    /// Opens it, in the browser that all contexts share, and names that browser.
    pub async fn open(&self, options: Value) -> Result<String> {
        self.host.ask("open", json!({ "context": self.number, "options": options })).await
    }

    /// Starts a call, or gives `None` when the browser has gone.
    pub async fn begin(&self, progress: Progress) -> Result<Option<Arc<dyn Driver>>> {
        let is_alive: bool = self.host.ask("begin", json!({ "context": self.number })).await?;
        Ok(is_alive.then(|| self.driver(progress)))
    }

    pub fn driver(&self, progress: Progress) -> Arc<dyn Driver> {
        Arc::new(CallDriver { context: self.clone(), progress })
    }

    /// Waits for the fetches that the page has started during this call, and says whether there were any.
    pub async fn await_fetches(&self, limit: Duration) -> Result<bool> {
        self.host.ask("awaitFetches", json!({ "context": self.number, "ms": limit.as_millis() as u64 })).await
    }

    /// Ends the call. Input that has not been sent by now never is.
    pub async fn end(&self) -> Result<()> {
        self.host.ask("end", json!({ "context": self.number })).await
    }

    /// The last context to close takes the browser with it.
    pub async fn close(&self) -> Result<()> {
        self.host.ask("close", json!({ "context": self.number })).await
    }
}

struct CallDriver {
    context: Context,
    progress: Progress,
}

#[async_trait]
impl Driver for CallDriver {
    async fn perform(&self, name: &'static str, request: String) -> Result<String> {
        let Context { host, number } = &self.context;
        host.0.perform("perform", format!(r#"{{"context":{number},"name":"{name}","request":{request}}}"#)).await
    }

    fn progress(&self, message: String) {
        (self.progress)(message);
    }
}
