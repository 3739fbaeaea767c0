//! What a test report says of a call: its title, and the evidence of its failure. Neither holds a value.

use std::sync::Arc;
use std::time::Duration;

use jev_operations::requests::{Observe, Walks};
use jev_operations::{Code, Driver, Operation, Result};
use jev_page::{Flags, NodeId, Page, Secrets, Selector, TextRun, clip, is_ref, public_url};
use serde::Serialize;
use serde_json::{Map, Value};
use tokio_util::sync::CancellationToken;

use crate::{Core, habits};

/// The arguments that say what a call is about. Text to type, and expected text, are never among them.
const SUBJECTS: &[&str] = &["instruction", "description", "actual", "action", "element", "target", "ref", "property"];
const LONGEST_SUBJECT: usize = 160;
/// Failures that the page's look says nothing of, or after which it should not be asked.
const UNPICTURED: &[Code] = &[
    Code::Config,
    Code::InvalidArgument,
    Code::InvalidUrl,
    Code::InvalidSelector,
    Code::UnsupportedSchema,
    Code::Timeout,
    Code::Cancelled,
    Code::ActionInterrupted,
    Code::TabClosed,
    Code::DialogPending,
    Code::StalePlan,
    Code::ObservationLimit,
];
const LOOKING: Duration = Duration::from_secs(2);
const MOST_NODES: usize = 200_000;
const MOST_OUTLINES: usize = 12;
/// A page with more values to cover than this gets no picture.
const MOST_COVERS: usize = 300;

#[derive(Serialize)]
struct Explanation {
    evidence: Value,
    picture: Option<Picture>,
}

#[derive(Serialize)]
struct Picture {
    outlines: Vec<Outline>,
    /// What shows a value.
    covers: Vec<Selector>,
}

#[derive(Serialize)]
struct Outline {
    label: String,
    selector: Selector,
}

impl Core {
    /// Such as `jev.act: Fill Email with {email}`.
    pub fn title(&self, name: &str, mut given: Map<String, Value>) -> String {
        if habits::translate(name, &mut given).is_err() {
            return format!("jev.{name}");
        }
        let mut secrets = Secrets::clone(&self.session.secrets());
        keep_secret("value", given.get("values").unwrap_or(&Value::Null), &mut secrets);
        let said = |key: &&str| {
            let argument = given.get(*key)?;
            Some(argument.get("description").unwrap_or(argument).as_str()?.to_owned())
        };
        let plan = given.get("planId").and_then(Value::as_str).and_then(|id| self.session.planned(id));
        let url = given.get("url").and_then(Value::as_str).map(public_url);
        let subject = SUBJECTS.iter().filter_map(said).chain(plan).chain(url).collect::<Vec<_>>().join(" ");
        let subject = secrets.mask(&subject[..subject.floor_char_boundary(64 * LONGEST_SUBJECT)]);
        let subject = clip(&subject.split_whitespace().collect::<Vec<_>>().join(" "), LONGEST_SUBJECT);
        if subject.is_empty() { format!("jev.{name}") } else { format!("jev.{name}: {subject}") }
    }

    /// The evidence of a thrown error, and what to outline and to cover in a screenshot, as JSON.
    pub async fn explain(&self, error: Value, driver: Arc<dyn Driver>, cancel: &CancellationToken) -> Result<String> {
        let code = error["code"].as_str().and_then(Code::named);
        let mut explanation = Explanation { evidence: error, picture: None };
        if code.is_some_and(|code| !UNPICTURED.contains(&code)) {
            let op = Operation::new(Arc::clone(&self.session), driver, Default::default(), LOOKING);
            // Not `op.observe`, which would void the caller's plan.
            let request = Observe { marks: Vec::new(), exclude: Vec::new(), max_nodes: MOST_NODES };
            if let Ok(Walks(walks)) = op.bounded(cancel, op.ask(&request)).await {
                explanation.picture = picture(&op, &Page::from_walks(walks), &mut explanation.evidence);
            }
        }
        mask(&mut explanation.evidence, &self.session.secrets());
        Ok(serde_json::to_string(&explanation).expect("it serialises"))
    }
}

/// Also adds the picture's legend to the evidence.
fn picture(op: &Operation, page: &Page, evidence: &mut Value) -> Option<Picture> {
    let covers = showing_values(page, &op.session.secrets())?;
    let mut refs = Vec::new();
    for field in ["details", "semantic"] {
        refs_in(&evidence[field], &mut refs);
    }
    let shown = refs.iter().filter_map(|name| Some((name, op.session.resolve(name, page).ok()?))).take(MOST_OUTLINES);
    let outline = |((name, id), number): ((&String, NodeId), usize)| {
        let outline = Outline { label: format!("{number} · {name}"), selector: page.selector(id) };
        (format!("{}  {}", outline.label, op.line(page, id)), outline)
    };
    let (legend, outlines): (Vec<String>, Vec<Outline>) = shown.zip(1..).map(outline).unzip();
    if !legend.is_empty() {
        evidence["outlined"] = legend.into();
    }
    Some(Picture { outlines, covers: covers.into_iter().map(|id| page.selector(id)).collect() })
}

/// None when they are too many.
fn showing_values(page: &Page, secrets: &Secrets) -> Option<Vec<NodeId>> {
    if secrets.is_empty() {
        return Some(Vec::new());
    }
    let echoes = |text: &str| !secrets.echoes(text).is_empty();
    // Any filled field is covered, since a date or a code is not shown as it was given.
    let is_filled = |&id: &NodeId| {
        let is_typed_in = page[id].is(Flags::FILLED) && page.is_field(id) && page[id].tag != "select";
        is_typed_in
            || page.value(id).is_some_and(|value| echoes(&value))
            || (page[id].tag == "input" && echoes(&page[id].name))
    };
    let texts = page.runs(0).into_iter().flat_map(|run| holders_of_echoes(page, &run, secrets));
    let unread = page.frames.iter().filter(|frame| !frame.readable).filter_map(|frame| frame.owner);
    let covers: Vec<NodeId> =
        page.controls().filter(is_filled).chain(texts).chain(unread).take(MOST_COVERS + 1).collect();
    (covers.len() <= MOST_COVERS).then_some(covers)
}

/// The elements right around the values in a line, or around all of its texts when a value is split among them.
fn holders_of_echoes(page: &Page, run: &TextRun, secrets: &Secrets) -> Vec<NodeId> {
    let echoed = |text: &str| secrets.echoes(text).iter().map(|echo| echo.span.len()).sum::<usize>();
    let (in_line, texts) = (echoed(&run.text), run.nodes.clone().filter(|&id| page[id].is_text()));
    if in_line == 0 {
        return Vec::new();
    }
    let is_split = texts.clone().map(|id| echoed(&page[id].name)).sum::<usize>() < in_line;
    texts.filter(|&id| is_split || echoed(&page[id].name) > 0).map(|id| page.element_of(id)).collect()
}

fn refs_in(value: &Value, refs: &mut Vec<String>) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| refs_in(item, refs)),
        Value::Object(fields) => {
            let name = ["id", "ref", "sourceId"].iter().find_map(|key| fields.get(*key)?.as_str());
            refs.extend(name.filter(|name| is_ref(name) && !refs.iter().any(|known| known == name)).map(str::to_owned));
            fields.values().for_each(|field| refs_in(field, refs));
        }
        _ => {}
    }
}

fn keep_secret(name: &str, value: &Value, secrets: &mut Secrets) {
    match value {
        Value::String(text) => secrets.add(name, text),
        Value::Number(number) => secrets.add(name, &number.to_string()),
        Value::Array(items) => items.iter().for_each(|item| keep_secret(name, item, secrets)),
        Value::Object(fields) => fields.iter().for_each(|(name, field)| keep_secret(name, field, secrets)),
        Value::Null | Value::Bool(_) => {}
    }
}

/// An assertion's evidence shows the page as it is, which a report must not.
fn mask(value: &mut Value, secrets: &Secrets) {
    match value {
        Value::String(text) => *text = secrets.mask(text),
        Value::Array(items) => items.iter_mut().for_each(|item| mask(item, secrets)),
        Value::Object(fields) => fields.values_mut().for_each(|field| mask(field, secrets)),
        _ => {}
    }
}
