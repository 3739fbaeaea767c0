//! Searching a page's controls and text, wherever they are.

use regex::Regex;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{Describer, Flags, NodeId, Page, Refs, Secrets, clip, quoted};

/// How much of a long text is shown on each side of the match, in bytes.
const AROUND: usize = 100;
const LISTED_CONTROLS: usize = 6;

#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "FoundElement")]
pub struct Match {
    #[serde(rename = "ref")]
    pub reference: String,
    pub role: String,
    /// A control's label, or the text around the match.
    pub text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    #[serde(skip_serializing_if = "String::is_empty", default)]
    pub context: String,
    /// For a text, the controls of its row or card.
    #[serde(skip_serializing_if = "Vec::is_empty", default)]
    pub controls: Vec<String>,
}

pub struct Hit {
    id: NodeId,
    text: String,
}

/// Controls that match as a whole come first, then other controls, then texts, each in the order of the page.
pub fn search(page: &Page, pattern: &Regex) -> Vec<Hit> {
    let is_whole = |text: &str| pattern.find(text).is_some_and(|found| found.len() == text.len());
    let mut controls: Vec<Hit> = Vec::new();
    for id in page.controls().filter(|&id| page.in_scope(id)) {
        let label = page.label(id);
        let hints = if label.contains(char::is_alphanumeric) { Vec::new() } else { page.icon_hints(id) };
        let options = page.options(id).filter(|_| page[id].tag == "select").map(|option| page[option].name.to_string());
        let placeholder = page[id].attribute("placeholder").map(str::to_owned);
        let mut said = page.value(id).into_iter().chain(placeholder).chain(options).chain(hints.clone());
        if pattern.is_match(&label) || is_whole(&page[id].role) || said.any(|text| pattern.is_match(&text)) {
            controls.push(Hit { id, text: if label.is_empty() { hints.join(" ") } else { label } });
        }
    }
    let found: rustc_hash::FxHashSet<NodeId> = controls.iter().map(|hit| hit.id).collect();
    controls.sort_by_key(|hit| !is_whole(&hit.text));
    let pictures = page.scoped().filter(|&id| page[id].role == "img" && !page[id].is(Flags::HIDDEN));
    let pictures = pictures.map(|id| (id, id..id + 1, page[id].name.to_string()));
    let runs = page.scope_roots().flat_map(|root| page.runs(root)).map(|run| (run.owner, run.nodes, run.text));
    let texts = runs.chain(pictures).filter(|(_, nodes, text)| {
        // A line whose match is a control's own text has been found already.
        let is_own =
            |id: NodeId| pattern.is_match(&page[id].name) && page.ancestors(id).any(|outer| found.contains(&outer));
        let mut holders = nodes.clone().filter(|&id| page[id].is_text() && pattern.is_match(&page[id].name)).peekable();
        let in_control =
            || page.ancestors(nodes.start).any(|outer| found.contains(&outer) && page[outer].end >= nodes.end);
        pattern.is_match(text) && !in_control() && !(holders.peek().is_some() && holders.all(is_own))
    });
    controls.extend(texts.map(|(id, _, text)| Hit { id, text }));
    controls
}

/// As a snapshot does, it shows the page as it is.
pub fn describe(page: &Page, hits: &[Hit], pattern: &Regex, refs: &mut Refs) -> Vec<Match> {
    let unmasked = Secrets::default();
    let mut describer = Describer::new(page, &unmasked);
    let describe_hit = |&Hit { id, ref text }: &Hit| {
        let record = page.record_of(id).filter(|_| !page.is_control(id));
        let controls = record.map_or(&[][..], |record| page.controls_in(record)).iter().take(LISTED_CONTROLS);
        let line = |&control: &NodeId| {
            let (role, label) = (describer.role(control), quoted(&clip(&page.label(control), 60)));
            format!("{role} {label} [ref={}]", describer.reference(control, refs))
        };
        Match {
            controls: controls.map(line).collect(),
            reference: describer.reference(id, refs),
            role: describer.role(id).to_owned(),
            text: excerpt(text, pattern),
            value: page.value(id).filter(|value| !value.is_empty()).map(|value| excerpt(&value, pattern)),
            context: describer.context(id),
        }
    };
    hits.iter().map(describe_hit).collect()
}

fn excerpt(text: &str, pattern: &Regex) -> String {
    let at = pattern.find(text).filter(|_| text.len() > 3 * AROUND).map_or(0, |found| found.start());
    let start = text.floor_char_boundary(at.saturating_sub(AROUND));
    format!("{}{}", if start > 0 { "…" } else { "" }, clip(&text[start..], 3 * AROUND))
}
