//! One row of the command table.

use std::sync::OnceLock;
use std::time::Duration;

use futures::future::BoxFuture;
use jev_operations::{Code, Operation, Result};
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::{Surface, arguments};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);

/// Commands that are off in the CLI and MCP until `--caps` names them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Capability {
    Storage,
    Network,
    Trace,
    Evaluate,
}

/// What a command can do to the page or the world.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Effect {
    ReadOnly,
    /// It changes the browser's state, and destroys nothing.
    Changes,
    /// It can submit, delete or buy.
    Destructive,
}

type Run =
    Box<dyn for<'a> Fn(&'a Command, &'a Operation, Map<String, Value>) -> BoxFuture<'a, Result<String>> + Send + Sync>;

pub struct Command {
    pub name: &'static str,
    pub description: &'static str,
    pub effect: Effect,
    pub capability: Option<Capability>,
    /// Unless `timeoutMs` is set.
    pub timeout: Duration,
    pub surface: Surface,
    /// It takes `showRequest`.
    pub asks_judges: bool,
    /// `allowCommand` is asked before it runs.
    is_guarded: bool,
    pub(crate) arguments_type: fn(&mut SchemaGenerator) -> Schema,
    pub(crate) result_type: fn(&mut SchemaGenerator) -> Schema,
    root_schema: fn(SchemaGenerator) -> Schema,
    schema: OnceLock<Value>,
    run: Run,
}

/// `command!("act", Destructive, act::act, "What it does.")`, for an `async fn(&Operation, Arguments) -> Result<T>`.
#[macro_export]
macro_rules! command {
    ($name:literal, $effect:ident, $run:path, $description:expr) => {
        $crate::Command::new(
            $name,
            $crate::Effect::$effect,
            |op, arguments| Box::pin($run(op, arguments)),
            $description,
        )
    };
}

impl Command {
    pub fn new<A, R>(
        name: &'static str,
        effect: Effect,
        run: for<'a> fn(&'a Operation, A) -> BoxFuture<'a, Result<R>>,
        description: &'static str,
    ) -> Command
    where
        A: DeserializeOwned + JsonSchema + Send + 'static,
        R: Serialize + JsonSchema + 'static,
    {
        Command {
            name,
            description,
            effect,
            capability: None,
            timeout: DEFAULT_TIMEOUT,
            surface: Surface::of(effect),
            asks_judges: false,
            is_guarded: false,
            arguments_type: SchemaGenerator::subschema_for::<A>,
            result_type: SchemaGenerator::subschema_for::<R>,
            root_schema: SchemaGenerator::into_root_schema_for::<A>,
            schema: OnceLock::new(),
            run: Box::new(move |command, op, given| {
                Box::pin(async move {
                    arguments::refuse_unknown(&given, command.schema(), name, Code::InvalidArgument)?;
                    let is_asked = command.is_guarded && op.session.settings.allow_command.is_some();
                    let asked: Option<Map<_, _>> =
                        is_asked.then(|| [("command".into(), name.into())].into_iter().chain(given.clone()).collect());
                    let arguments = arguments::read(given, command.schema(), name, Code::InvalidArgument)?;
                    if let Some(asked) = asked {
                        op.permit_command(&asked, name).await?;
                    }
                    let result = run(op, arguments).await?;
                    Ok(serde_json::to_string(&result).expect("results serialise"))
                })
            }),
        }
    }

    pub fn needing(self, capability: Capability) -> Command {
        Command { capability: Some(capability), ..self }
    }

    pub fn asking_judges(self) -> Command {
        Command { asks_judges: true, ..self }
    }

    pub fn guarded(self) -> Command {
        Command { is_guarded: true, ..self }
    }

    pub fn lasting(self, timeout: Duration) -> Command {
        Command { timeout, ..self }
    }

    /// The JSON Schema of its arguments: one self-contained object, `timeoutMs` included.
    pub fn schema(&self) -> &Value {
        self.schema.get_or_init(|| {
            let mut schema = (self.root_schema)(inline_generator()).to_value();
            schema["properties"]["timeoutMs"] = json!({ "type": "number", "description": "The time for this call." });
            if self.asks_judges {
                let description = "Only show what a provider would be sent.";
                schema["properties"]["showRequest"] = json!({ "type": "boolean", "description": description });
            }
            schema
        })
    }

    /// The result as JSON.
    pub async fn run(&self, op: &Operation, arguments: Map<String, Value>) -> Result<String> {
        (self.run)(self, op, arguments).await
    }
}

pub(crate) fn inline_generator() -> SchemaGenerator {
    let settings = SchemaSettings::draft07().with(|settings| {
        settings.inline_subschemas = true;
        settings.meta_schema = None;
    });
    settings.into_generator()
}
