//! The tables as data, from which the TypeScript types and the reference pages are generated.

use jev_operations::{Code, Request};
use jev_page::Flags;
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Map, Value, json};

use crate::{Options, table};

/// Collects types by the direction in which they cross the boundary, since optional fields differ by direction.
pub struct Types {
    incoming: SchemaGenerator,
    outgoing: SchemaGenerator,
    requests: Map<String, Value>,
}

impl Types {
    /// Declares a driver request, so that TypeScript demands a handler for it.
    pub fn request<R: Request<Reply: JsonSchema>>(&mut self) {
        let types = json!({ "request": self.outgoing.subschema_for::<R>(), "reply": self.incoming.subschema_for::<R::Reply>() });
        self.requests.insert(R::NAME.to_owned(), types);
    }
}

pub fn describe() -> Value {
    let settings = SchemaSettings::draft07;
    let (incoming, outgoing) =
        (settings().for_deserialize().into_generator(), settings().for_serialize().into_generator());
    let mut types = Types { incoming, outgoing, requests: Map::new() };
    table::requests(&mut types);
    let describe_command = |command: &crate::Command| {
        json!({
            "name": command.name,
            "description": command.description,
            "effect": command.effect,
            "capability": command.capability,
            "schema": command.schema(),
            "arguments": (command.arguments_type)(&mut types.incoming),
            "result": (command.result_type)(&mut types.outgoing),
        })
    };
    let commands: Vec<Value> = table::all().iter().map(describe_command).collect();
    let options = types.incoming.subschema_for::<Options>();
    let mut definitions = types.outgoing.take_definitions(true);
    definitions.extend(types.incoming.take_definitions(true));
    let describe_code = |code: &Code| json!({ "code": code.name(), "retryable": code.retryable(), "meaning": code.meaning(), "advice": code.advice(), "exit": code.exit_status() });
    json!({
        "commands": commands,
        "requests": types.requests,
        "options": options,
        "definitions": definitions,
        "errors": Code::ALL.iter().map(describe_code).collect::<Vec<_>>(),
        "flags": Flags::all().iter_names().map(|(name, flag)| (name.to_owned(), flag.bits().into())).collect::<Map<_, _>>(),
    })
}
