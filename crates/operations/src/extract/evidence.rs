//! Where a value came from, as results report it.

use jev_page::Describer;
use jev_page::sources::{Content, Source};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// How much text stands on each side of a value within a longer one.
const MARGIN: usize = 300;

/// The place on the page that a value was read from.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Evidence {
    pub source_id: String,
    pub frame: usize,
    pub role: String,
    /// The line, field value or address that holds the value.
    pub text: String,
    /// Where the value stands in `text`: `text.slice(start, end)` in JavaScript.
    pub span: Span,
    /// What the page calls the value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    pub context: String,
    /// `href`, `value` or `checked`, when the value is not the element's text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attribute: Option<String>,
    /// The state of a checkbox or a tick.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<bool>,
    /// In an extraction, the value as it stands in the data.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub copied_value: Option<Value>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Evidence {
    /// The text is given as the page shows it; label and context pass through the describer's masking.
    pub fn of(describer: &mut Describer, source: &Source) -> Evidence {
        let (page, text) = (describer.page, &*source.text);
        let from = text.floor_char_boundary(source.span.start.saturating_sub(MARGIN));
        let to = text.ceil_char_boundary(source.span.end + MARGIN);
        let units = |end: usize| text[from..end].encode_utf16().count();
        let (attribute, value) = match source.content {
            Content::Text => (None, None),
            Content::Field => (Some("value"), None),
            Content::Toggle(is_on) => (Some("checked"), Some(is_on)),
            Content::Link => (Some("href"), None),
        };
        Evidence {
            source_id: page.text_id(source.nodes.start),
            frame: page[source.owner].frame,
            role: page.text_role(source.owner).to_owned(),
            text: text[from..to].to_owned(),
            span: Span { start: units(source.span.start), end: units(source.span.end) },
            label: (!source.label.is_empty()).then(|| describer.show(&source.label, 120)),
            context: describer.context(source.nodes.start),
            attribute: attribute.map(str::to_owned),
            value,
            copied_value: None,
        }
    }
}
