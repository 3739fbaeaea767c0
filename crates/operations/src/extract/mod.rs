//! The `extract` operation: copies what a schema asks for from the page, each value with its evidence.

mod assemble;
mod copy;
mod evidence;
mod fill;
mod filter;
mod locate;
mod mentions;
mod records;
mod schema;
mod wants;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

pub use evidence::{Evidence, Span};
use indexmap::IndexMap;
use jev_judge::Decision;
use jev_page::{Describer, Page, Secrets};
pub use locate::{Located, find_sources};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use self::fill::Filler;
use self::schema::Slot;
use crate::{Code, Operation, Result, View};

const LONGEST_INSTRUCTION: usize = 2000;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ExtractArguments {
    /// What to read. It may name a row, or filter records: "the open invoices".
    pub instruction: String,
    /// One object to read: each name with its type, or with `{type, description, nullable}`.
    #[schemars(with = "Option<BTreeMap<String, Field>>")]
    pub fields: Option<IndexMap<String, Field>>,
    /// A JSON Schema, in place of `fields`: for arrays, nested objects and enums.
    pub schema: Option<Map<String, Value>>,
    /// A CSS selector that matches each record of an array.
    pub records_scope: Option<String>,
    #[serde(flatten)]
    pub view: View,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, deny_unknown_fields)]
#[schemars(rename = "ExtractField")]
pub enum Field {
    Typed(FieldType),
    Described { r#type: FieldType, description: Option<String>, nullable: Option<bool> },
}

#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "ExtractFieldType")]
pub enum FieldType {
    String,
    Number,
    Integer,
    Boolean,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Extraction {
    pub data: Value,
    /// By path: `rows.0.total`, or `value` for a lone value.
    #[schemars(with = "BTreeMap<String, Evidence>")]
    pub evidence: IndexMap<String, Evidence>,
    /// The page has mounted only some of a list's records.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub incomplete: Option<bool>,
    pub snapshot_id: String,
    pub decision: Decision,
}

pub async fn extract(op: &Operation, arguments: ExtractArguments) -> Result<Extraction> {
    let request = Request::read(&arguments)?;
    let marks: Vec<&str> = arguments.records_scope.as_deref().into_iter().collect();
    request.answer(op, &op.observe_settled(&arguments.view, &marks).await?).await
}

/// A checked request, which any observation can answer.
pub struct Request<'a> {
    arguments: &'a ExtractArguments,
    slot: Slot,
    validator: jsonschema::Validator,
}

impl<'a> Request<'a> {
    pub fn read(arguments: &'a ExtractArguments) -> Result<Self> {
        if arguments.instruction.trim().is_empty() || arguments.instruction.len() > LONGEST_INSTRUCTION {
            return Err(Code::InvalidArgument
                .error(format!("instruction must say what to read, in at most {LONGEST_INSTRUCTION} bytes")));
        }
        let schema = match (&arguments.fields, &arguments.schema) {
            (Some(fields), None) => schema_of(fields),
            (None, Some(schema)) => Value::Object(schema.clone()),
            _ => return Err(Code::InvalidArgument.error("extract takes either fields or schema")),
        };
        let slot = Slot::read(&schema)?;
        let validator = jsonschema::options().should_validate_formats(true).build(&schema);
        let validator = validator
            .map_err(|error| Code::UnsupportedSchema.error(format!("the schema is not valid JSON Schema: {error}")))?;
        Ok(Request { arguments, slot, validator })
    }

    /// `page` must have been observed with `recordsScope`, if there is one, as its first mark.
    pub async fn answer(&self, op: &Operation, page: &Arc<Page>) -> Result<Extraction> {
        let (since, has_records_scope) = (Instant::now(), self.arguments.records_scope.is_some());
        let instruction = &self.arguments.instruction;
        let mut filler = Filler {
            op,
            page,
            instruction,
            has_records_scope,
            verdicts: Vec::new(),
            copied: Vec::new(),
            is_incomplete: false,
        };
        let data = filler.fill(&self.slot).await?;
        let faults = self.validator.iter_errors(&data).take(5).map(|fault| {
            let path = fault.instance_path().as_str().trim_start_matches('/').replace('/', ".");
            op.mask(&jev_page::clip(&format!("{}: {fault}", if path.is_empty() { "the value" } else { &path }), 240))
        });
        let faults: Vec<String> = faults.collect();
        if !faults.is_empty() {
            return Err(Code::ExtractionSchema
                .error("what the page shows does not satisfy the schema")
                .listing(faults));
        }
        // What the caller asks to read is shown as it is.
        let unmasked = Secrets::default();
        let mut describer = Describer::new(page, &unmasked);
        let evidence = filler.copied.into_iter().map(|(path, source, value)| {
            (path, Evidence { copied_value: Some(value), ..Evidence::of(&mut describer, &source) })
        });
        Ok(Extraction {
            data,
            evidence: evidence.collect(),
            incomplete: filler.is_incomplete.then_some(true),
            snapshot_id: op.snapshot_id(),
            decision: op.decision(&filler.verdicts, since),
        })
    }
}

fn schema_of(fields: &IndexMap<String, Field>) -> Value {
    let property = |field: &Field| match field {
        Field::Typed(name) => json!({ "type": name }),
        Field::Described { r#type, description, nullable } => {
            let types = if *nullable == Some(true) { json!([r#type, "null"]) } else { json!(r#type) };
            json!({ "type": types, "description": description.as_deref().unwrap_or_default() })
        }
    };
    let properties: Map<String, Value> = fields.iter().map(|(name, field)| (name.clone(), property(field))).collect();
    json!({ "type": "object", "properties": properties, "required": fields.keys().collect::<Vec<_>>() })
}
