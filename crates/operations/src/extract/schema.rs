//! Reads a JSON Schema into the shapes that can be copied from a page, and refuses the rest by name.

use jev_judge::source::Sort;
use serde_json::{Map, Value};

use crate::{Code, Error, Result};

const DEEPEST: usize = 16;
const MOST_NODES: usize = 500;

/// Keywords that ask for data which a page does not hold, each with what it is called.
const REFUSED: [(&str, &str); 8] = [
    ("default", "a default or catch value"),
    ("prefixItems", "a tuple"),
    ("patternProperties", "an object with unnamed properties"),
    ("propertyNames", "an object with unnamed properties"),
    ("if", "a conditional schema"),
    ("dependentSchemas", "a conditional schema"),
    ("$dynamicRef", "recursion"),
    ("$recursiveRef", "recursion"),
];

#[derive(Debug, Clone, PartialEq)]
pub enum Shape {
    Scalar(Sort),
    Object(Vec<(String, Slot)>),
    Array(Box<Slot>),
}

/// One place in the data.
#[derive(Debug, Clone, PartialEq)]
pub struct Slot {
    pub shape: Shape,
    pub description: String,
    pub is_nullable: bool,
    pub is_optional: bool,
}

impl Slot {
    pub fn read(schema: &Value) -> Result<Slot> {
        SchemaReader { root: schema, references: Vec::new(), nodes: 0 }.slot(schema, "", 0)
    }

    pub fn is_required(&self) -> bool {
        !self.is_nullable && !self.is_optional
    }
}

/// The path of a property: `rows.0.total`. A backslash escapes dots and backslashes in names.
pub fn child_path(path: &str, name: &str) -> String {
    let name = if name.contains(['.', '\\']) { &name.replace('\\', "\\\\").replace('.', "\\.") } else { name };
    if path.is_empty() { name.to_owned() } else { format!("{path}.{name}") }
}

struct SchemaReader<'a> {
    root: &'a Value,
    /// The references being followed.
    references: Vec<&'a str>,
    nodes: usize,
}

fn refusal(path: &str, what: &str) -> Error {
    let error =
        Code::UnsupportedSchema.error(format!("{} is {what}", if path.is_empty() { "the schema" } else { path }));
    error.advice("Use strings, numbers, booleans, enums, objects and arrays, optional or nullable as needed.")
}

impl<'a> SchemaReader<'a> {
    fn slot(&mut self, schema: &'a Value, path: &str, depth: usize) -> Result<Slot> {
        self.nodes += 1;
        if depth > DEEPEST || self.nodes > MOST_NODES {
            return Err(Code::UnsupportedSchema
                .error(format!("a schema may be {DEEPEST} levels deep and have {MOST_NODES} parts")));
        }
        let keywords = schema.as_object().ok_or_else(|| refusal(path, "not a schema object"))?;
        if let Some((_, what)) = REFUSED.iter().find(|(keyword, _)| keywords.contains_key(*keyword)) {
            return Err(refusal(path, what));
        }
        let branches = ["anyOf", "oneOf", "allOf"]
            .iter()
            .find_map(|keyword| Some((*keyword, keywords.get(*keyword)?.as_array()?)));
        let mut slot = match (schema["$ref"].as_str(), branches) {
            (Some(reference), _) => self.referenced(reference, path, depth)?,
            (None, Some(("allOf", branches))) if branches.len() > 1 => return Err(refusal(path, "an intersection")),
            (None, Some((_, branches))) if !keywords.contains_key("type") => self.union(branches, path, depth)?,
            _ => self.plain(schema, keywords, path, depth)?,
        };
        if let Some(description) = schema["description"].as_str().or(schema["title"].as_str()) {
            slot.description = description.to_owned();
        }
        Ok(slot)
    }

    fn referenced(&mut self, reference: &'a str, path: &str, depth: usize) -> Result<Slot> {
        if reference == "#" || self.references.contains(&reference) {
            return Err(refusal(path, "recursive"));
        }
        let target = reference.strip_prefix('#').and_then(|pointer| self.root.pointer(pointer));
        let target = target.ok_or_else(|| refusal(path, "a reference to something outside the schema"))?;
        self.references.push(reference);
        let slot = self.slot(target, path, depth);
        self.references.pop();
        slot
    }

    /// Only null, or further texts to choose from, may stand beside a schema.
    fn union(&mut self, branches: &'a [Value], path: &str, depth: usize) -> Result<Slot> {
        let is_null = |branch: &&Value| branch["type"] == "null" || branch.get("const") == Some(&Value::Null);
        let mut slots =
            branches.iter().filter(|branch| !is_null(branch)).map(|branch| self.slot(branch, path, depth + 1));
        let mut slot = slots.next().ok_or_else(|| refusal(path, "always null"))??;
        for other in slots {
            match (&mut slot.shape, other?.shape) {
                (Shape::Scalar(Sort::Choice(choices)), Shape::Scalar(Sort::Choice(more))) => choices.extend(more),
                (Shape::Scalar(sort), Shape::Scalar(other)) if *sort == other => {}
                (Shape::Scalar(_), Shape::Scalar(_)) => return Err(refusal(path, "a union of different types")),
                _ => return Err(refusal(path, "a union of objects or arrays")),
            }
        }
        slot.is_nullable |= branches.iter().any(|branch| is_null(&branch));
        Ok(slot)
    }

    fn plain(&mut self, schema: &'a Value, keywords: &'a Map<String, Value>, path: &str, depth: usize) -> Result<Slot> {
        let allowed: Vec<&Value> =
            schema["enum"].as_array().into_iter().flatten().chain(keywords.get("const")).collect();
        let mut types: Vec<&str> = match &schema["type"] {
            Value::Array(types) => types.iter().filter_map(Value::as_str).collect(),
            Value::String(one) => vec![one],
            _ if keywords.contains_key("properties") => vec!["object"],
            _ if keywords.contains_key("items") => vec!["array"],
            _ => allowed.iter().map(|value| type_of(value)).collect(),
        };
        let is_nullable = types.contains(&"null");
        types.retain(|name| *name != "null");
        types.dedup();
        let shape = match (&types[..], schema["format"].as_str()) {
            (["string"], _) if !allowed.is_empty() => Shape::Scalar(Sort::Choice(
                allowed.iter().filter_map(|value| value.as_str()).map(str::to_owned).collect(),
            )),
            (["string"], Some("uri" | "url" | "iri" | "uri-reference")) => Shape::Scalar(Sort::Link),
            (["string"], Some("email" | "idn-email")) => Shape::Scalar(Sort::Email),
            (["string"], Some("date")) => Shape::Scalar(Sort::Date),
            (["string"], _) => Shape::Scalar(Sort::Text),
            (["number" | "integer"], _) => Shape::Scalar(Sort::Number),
            (["boolean"], _) => Shape::Scalar(Sort::Boolean),
            (["array"], _) if schema["items"].is_array() => return Err(refusal(path, "a tuple")),
            (["array"], _) => match keywords.get("items") {
                Some(items) => Shape::Array(Box::new(self.slot(items, &child_path(path, "*"), depth + 1)?)),
                None => return Err(refusal(path, "an array that does not say what its items are")),
            },
            (["object"], _) => self.object(schema, path, depth)?,
            ([], _) => return Err(refusal(path, "of no stated type")),
            ([unknown], _) => return Err(refusal(path, &format!("of the unknown type {unknown:?}"))),
            _ => return Err(refusal(path, "a union of different types")),
        };
        Ok(Slot { shape, description: String::new(), is_nullable, is_optional: false })
    }

    fn object(&mut self, schema: &'a Value, path: &str, depth: usize) -> Result<Shape> {
        let properties = schema["properties"].as_object().filter(|properties| !properties.is_empty());
        let properties = properties.ok_or_else(|| refusal(path, "an object with no named properties"))?;
        let is_required =
            |name: &str| schema["required"].as_array().is_some_and(|required| required.iter().any(|each| each == name));
        let read = |(name, property): (&String, &'a Value)| {
            let slot = self.slot(property, &child_path(path, name), depth + 1)?;
            Ok((name.clone(), Slot { is_optional: !is_required(name), ..slot }))
        };
        Ok(Shape::Object(properties.iter().map(read).collect::<Result<_>>()?))
    }
}

fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    }
}
