//! The MCP server, on stdin and stdout.

mod playwright;
mod tools;

use std::collections::HashMap;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};

use jev_commands::Exposure;
use jev_operations::{Code, Result};
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, ListToolsResult,
    PaginatedRequestParams, ProgressNotificationParam, ServerCapabilities, ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use serde_json::{Value, json};
use tokio::runtime::Handle;
use tokio::sync::{mpsc, oneshot};

use crate::browser::{self, Browser, Call};
use crate::host::{Host, Progress};
use crate::json::{self, Object};
use crate::setup::Setup;
use crate::{Process, VERSION, stdio};

const MOST_SESSIONS: usize = 32;

#[derive(Clone)]
struct Server(Arc<Shared>);

struct Shared {
    host: Host,
    setup: Arc<Setup>,
    /// Where commands run, so that a long one never keeps the protocol from answering.
    workers: Handle,
    /// By `session_id`; the default one is under the empty name.
    browsers: Mutex<HashMap<String, Browser>>,
    last_context: AtomicU32,
}

/// Serves until stdin closes or a signal comes.
pub async fn serve(process: &Process, setup: Setup) -> Result<()> {
    let server = Server(Arc::new(Shared {
        host: process.host.clone(),
        setup: Arc::new(setup),
        workers: Handle::current(),
        browsers: Mutex::default(),
        last_context: AtomicU32::new(0),
    }));
    server.0.browsers.lock().expect("not poisoned").insert(String::new(), server.new_browser(0)?);
    // One thread starts the handlers in the order of their requests, which is then the order of their effects.
    let protocol = tokio::runtime::Builder::new_current_thread().enable_time().build();
    let protocol = protocol.map_err(|error| Code::OperationFailed.error(error.to_string()))?;
    let (handler, input, (ended, end)) = (server.clone(), stdio::input(), oneshot::channel());
    std::thread::spawn(move || {
        ended.send(protocol.block_on(async { handler.serve((input, stdio::Output)).await.ok()?.waiting().await.ok() }))
    });
    process.stop.run_until_cancelled(end).await;
    let closings: Vec<_> = server.0.browsers.lock().expect("not poisoned").values().map(Browser::close).collect();
    for closing in closings {
        closing.await?;
    }
    Ok(())
}

impl Server {
    fn new_browser(&self, context: u32) -> Result<Browser> {
        let _entered = self.0.workers.enter();
        Browser::new(self.0.host.context(context), Arc::clone(&self.0.setup), "an MCP server".into())
    }

    /// Queues the call on its session's browser. Closing a session frees its name.
    fn enqueue(&self, mut call: Call) -> Result<impl Future<Output = Result<Value>> + use<>> {
        let name = match call.arguments.shift_remove("session_id") {
            None | Some(Value::Null) => String::new(),
            Some(Value::String(name)) => {
                if name == "default" {
                    String::new()
                } else {
                    name
                }
            }
            Some(_) => return Err(Code::InvalidArgument.error("session_id must be a string")),
        };
        let mut browsers = self.0.browsers.lock().expect("not poisoned");
        let is_close = call.command == "close";
        if !browsers.contains_key(&name) {
            if browsers.len() >= MOST_SESSIONS && !is_close {
                let error = Code::SessionError.error(format!("{MOST_SESSIONS} sessions are open"));
                return Err(error.advice("End one with browser_close."));
            }
            browsers.insert(name.clone(), self.new_browser(self.0.last_context.fetch_add(1, Ordering::Relaxed) + 1)?);
        }
        let outcome = browsers[&name].call(call);
        if is_close && !name.is_empty() {
            browsers.remove(&name);
        }
        Ok(outcome)
    }

    async fn run(&self, command: &str, arguments: Object, context: &RequestContext<RoleServer>) -> Result<Value> {
        let (notes, mut noted) = mpsc::unbounded_channel();
        let progress: Progress = Arc::new(move |message| drop(notes.send(message)));
        let call = Call { command: command.into(), arguments, cancel: context.ct.clone(), progress };
        let (mut outcome, mut count) = (std::pin::pin!(self.enqueue(call)?), 0.0);
        loop {
            let message = tokio::select! {
                biased;
                Some(message) = noted.recv() => message,
                outcome = &mut outcome => return outcome,
            };
            if let Some(token) = context.meta.get_progress_token() {
                count += 1.0;
                context
                    .peer
                    .notify_progress(ProgressNotificationParam::new(token, count).with_message(message))
                    .await
                    .ok();
            }
        }
    }
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("jev-browser", VERSION))
            .with_instructions(tools::INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> std::result::Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(tools::list(&self.0.setup)))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> std::result::Result<CallToolResponse, ErrorData> {
        let unknown = |why: String| ErrorData::invalid_params(why, None);
        let name =
            request.name.strip_prefix(tools::PREFIX).ok_or_else(|| unknown("tools are named browser_*".into()))?;
        let mut arguments = request.arguments.unwrap_or_default();
        // Clients that must send every property send null for those they mean to leave out.
        arguments.retain(|_, value| !value.is_null());
        arguments.values_mut().for_each(json::drop_zero_fractions);
        let outcome = match playwright::translate(name, &mut arguments) {
            Ok(command) => {
                if command != "close" {
                    let found = browser::command(command).map_err(|error| unknown(error.to_string()))?;
                    if found.surface.exposure == Exposure::NotInMcp {
                        return Err(unknown(format!("{command} runs only from the command line")));
                    }
                }
                self.run(command, arguments, &context).await
            }
            Err(error) => Err(error),
        };
        let failed = |error| CallToolResult::error(vec![ContentBlock::text(json!({ "error": error }).to_string())]);
        Ok(outcome.map_or_else(failed, succeeded).into())
    }
}

/// A picture goes as an image, and not as text too.
fn succeeded(mut result: Value) -> CallToolResult {
    let kind = result["mimeType"].as_str().filter(|kind| kind.starts_with("image/")).map(str::to_owned);
    let image = kind.and_then(|kind| match result.as_object_mut()?.shift_remove("data")? {
        Value::String(data) => Some(ContentBlock::image(data, kind)),
        _ => None,
    });
    let mut answer = CallToolResult::structured(result);
    answer.content.extend(image);
    answer
}
