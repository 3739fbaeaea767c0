//! Hands an operation's driver requests to JavaScript as values, and takes the answers back.

use std::collections::HashMap;
use std::future::Future;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};

use async_trait::async_trait;
use jev_operations::{Code, Driver, Result};
use napi_derive::napi;
use tokio::sync::{mpsc, oneshot};
use tokio_util::sync::CancellationToken;

type Waiting = Mutex<HashMap<u32, oneshot::Sender<Result<String>>>>;

struct PumpDriver {
    outbox: mpsc::UnboundedSender<String>,
    waiting: Waiting,
    last_id: AtomicU32,
}

#[async_trait]
impl Driver for PumpDriver {
    async fn perform(&self, name: &'static str, request: String) -> Result<String> {
        let id = self.last_id.fetch_add(1, Ordering::Relaxed);
        let (answer, answered) = oneshot::channel();
        self.waiting.lock().expect("not poisoned").insert(id, answer);
        // If JavaScript has stopped listening, the cancellation that follows ends the call.
        let _ = self.outbox.send(format!(r#"{{"id":{id},"name":"{name}","request":{request}}}"#));
        answered.await.unwrap_or_else(|_| Err(Code::Cancelled.error("the driver has gone")))
    }
}

/// One running piece of work. Call `next` until it yields a `result` or an `error`; answer each request by its id.
#[napi]
pub struct Pump {
    driver: Arc<PumpDriver>,
    inbox: tokio::sync::Mutex<mpsc::UnboundedReceiver<String>>,
    cancel: CancellationToken,
}

impl Pump {
    pub fn spawn<Work>(work: impl FnOnce(Arc<dyn Driver>, CancellationToken) -> Work) -> Pump
    where
        Work: Future<Output = Result<String>> + Send + 'static,
    {
        let (outbox, inbox) = mpsc::unbounded_channel();
        let driver =
            Arc::new(PumpDriver { outbox: outbox.clone(), waiting: Waiting::default(), last_id: AtomicU32::new(0) });
        let cancel = CancellationToken::new();
        let work = work(driver.clone(), cancel.clone());
        napi::bindgen_prelude::spawn(async move {
            outbox
                .send(match work.await {
                    Ok(result) => format!(r#"{{"result":{result}}}"#),
                    Err(error) => serde_json::json!({ "error": error }).to_string(),
                })
                .ok();
        });
        Pump { driver, inbox: inbox.into(), cancel }
    }

    fn settle(&self, id: u32, outcome: Result<String>) {
        if let Some(answer) = self.driver.waiting.lock().expect("not poisoned").remove(&id) {
            // The operation may have stopped waiting.
            let _ = answer.send(outcome);
        }
    }
}

#[napi]
impl Pump {
    #[napi]
    pub async fn next(&self) -> Option<String> {
        self.inbox.lock().await.recv().await
    }

    #[napi(catch_unwind)]
    pub fn answer(&self, id: u32, reply: String) {
        self.settle(id, Ok(reply));
    }

    #[napi(catch_unwind)]
    pub fn fail(&self, id: u32, code: String, what: String) {
        self.settle(id, Err(Code::named(&code).unwrap_or(Code::OperationFailed).error(what)));
    }

    #[napi(catch_unwind)]
    pub fn cancel(&self) {
        self.cancel.cancel();
    }
}
