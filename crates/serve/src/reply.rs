//! How a command ended, in the form that crosses a session's socket and reaches stdout.

use jev_operations::{Code, Error};
use serde_json::{Value, json};

/// An error as JSON, since it may come from another process.
#[derive(Debug)]
pub struct Failure(pub Value);

pub type Reply = Result<Value, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure(json!(error))
    }
}

impl Failure {
    pub fn code(&self) -> Code {
        self.0["code"].as_str().and_then(Code::named).unwrap_or(Code::OperationFailed)
    }

    pub fn message(&self) -> &str {
        self.0["message"].as_str().unwrap_or_default()
    }
}

pub fn envelope(reply: Reply) -> Value {
    let (ok, key, body) = reply.map_or_else(|failure| (false, "error", failure.0), |result| (true, "result", result));
    let mut envelope = json!({ "ok": ok });
    envelope[key] = body;
    envelope
}

/// `None` for a message that is no envelope.
pub fn from_envelope(message: &mut Value) -> Option<Reply> {
    let ok = message.get("ok")?.as_bool()?;
    Some(if ok { Ok(message["result"].take()) } else { Err(Failure(message["error"].take())) })
}

pub fn exit_status(reply: &Reply) -> i32 {
    match reply {
        Ok(result) if matches!(result["status"].as_str(), Some("stopped" | "unverified" | "dialog")) => 2,
        Ok(_) => 0,
        Err(failure) => failure.code().exit_status(),
    }
}
