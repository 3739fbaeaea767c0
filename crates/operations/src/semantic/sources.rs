//! Reads the actual text of each check from the page, and reads it again to see that it still holds.

use std::sync::Arc;

use jev_judge::{Outcome, Verdict};
use jev_language::statement::Customs;
use jev_page::sources::Source as PageSource;
use jev_page::{Address, Checked, Describer, Flags, NodeId, Page, Secrets};
use schemars::JsonSchema;
use serde::Serialize;

use super::locate::{Located, describe};
use super::shapes::{Actual, LocatedText, Property};
use crate::extract::{Evidence, Span};
use crate::requests::Resolve;
use crate::{Code, Held, Operation, Result, View, request};

/// An attribute of the one element that a Locator matches, or null. The walk reports only a few.
#[derive(Debug, Serialize, JsonSchema)]
pub struct ReadAttribute {
    pub locator: Held,
    pub name: String,
}
request!(ReadAttribute as "readAttribute" => Option<String>);

#[derive(Debug, Clone)]
pub enum Wanted {
    Described { description: String, floor: f64 },
    Ref { name: String, located_text: Option<LocatedText>, property: Option<Property> },
    Locator { locator: Held, property: Property, attribute: String },
}

impl Wanted {
    pub fn of(actual: Actual, floor: f64) -> Result<Wanted> {
        let invalid = |what: &str| Err(Code::InvalidArgument.error(what));
        let Actual { description, reference, locator, property, attribute, evidence } = actual;
        let property = property.or(attribute.as_ref().map(|_| Property::Attribute));
        let names_attribute = attribute.as_ref().is_some_and(|name| !name.trim().is_empty());
        if (property == Some(Property::Attribute)) != names_attribute || (names_attribute && locator.is_none()) {
            return invalid("the property \"attribute\" goes with a Locator and the attribute's name");
        }
        match (description, reference, locator) {
            (Some(_), None, None) if property.is_some() => invalid("a description takes no property"),
            (Some(description), None, None) => Ok(Wanted::Described { description, floor }),
            (None, Some(name), None) => Ok(Wanted::Ref { name, located_text: evidence, property }),
            (None, None, Some(locator)) => {
                let (property, attribute) = (property.unwrap_or(Property::Text), attribute.unwrap_or_default());
                Ok(Wanted::Locator { locator, property, attribute })
            }
            _ => invalid("actual takes exactly one of description, ref and locator"),
        }
    }
}

/// One actual text, as it was observed.
#[derive(Debug, Clone)]
pub struct Source {
    pub evidence: Evidence,
    /// The text with its line breaks, which end sentences.
    reading: String,
    pub customs: Customs,
    /// How the source was chosen. It is `Picked` only if it met its floor.
    pub verdict: Verdict,
    pub anchor: Anchor,
    /// For a described source, the value within its line, so that each expectation can take what it needs of it.
    pub found: Option<PageSource>,
}

/// What must be the same in a later observation for a source to hold.
#[derive(Debug, Clone, PartialEq)]
pub struct Anchor {
    address: Address,
    /// It covers the row or card around the element.
    fingerprint: u64,
    shown: Option<(String, Option<Checked>)>,
}

impl Anchor {
    pub fn of(page: &Page, id: NodeId) -> Anchor {
        let shown = is_shown(page, id).then(|| (page.value(id).unwrap_or_else(|| page.text(id)), page.checked(id)));
        Anchor { address: page.address(id), fingerprint: page.fingerprint(id), shown }
    }

    pub fn holds_in(&self, page: &Page) -> bool {
        page.find(self.address).is_some_and(|id| *self == Anchor::of(page, id))
    }
}

impl Source {
    /// The whole of an element. Like any reading that the caller asked for, its evidence shows the page as it is.
    fn whole(op: &Operation, page: &Page, id: NodeId, reading: String) -> Source {
        let no_secrets = Secrets::default();
        let mut describer = Describer::new(page, &no_secrets);
        let evidence = Evidence {
            source_id: describer.reference(id, &mut op.session.state().refs),
            frame: page[id].frame,
            role: describer.role(id).to_owned(),
            text: reading.replace('\n', " "),
            span: Span { start: 0, end: reading.encode_utf16().count() },
            label: None,
            context: describer.context(id),
            attribute: None,
            value: None,
            copied_value: None,
        };
        let verdict = Verdict::exact(Outcome::Picked(0));
        Source { evidence, reading, customs: customs(page, id), verdict, anchor: Anchor::of(page, id), found: None }
    }

    pub fn described(page: &Page, found: PageSource, verdict: Verdict) -> Source {
        Source {
            evidence: Evidence::of(&mut Describer::new(page, &Secrets::default()), &found),
            reading: found.value().to_owned(),
            customs: customs(page, found.owner),
            verdict,
            anchor: Anchor::of(page, found.owner),
            found: Some(found),
        }
    }

    /// The text to compare with `expected`: 11 for "11", and "11 products" for "11 products".
    pub fn text_for(&self, expected: &str) -> &str {
        self.found.as_ref().map_or(&self.reading, |found| found.text_for(expected))
    }
}

fn customs(page: &Page, id: NodeId) -> Customs {
    page.language(id).map(Customs::of_language).unwrap_or_default()
}

/// The page, and the element that each Locator matched just before.
pub struct Look {
    pub page: Arc<Page>,
    matched: Vec<Option<Result<Matched>>>,
}

/// An element, with the value of the attribute that was asked for.
type Matched = (Address, Option<String>);

impl Look {
    pub async fn take(op: &Operation, view: &View, wanted: &[Wanted]) -> Result<Look> {
        let mut matched = Vec::new();
        for one in wanted {
            matched.push(match one {
                Wanted::Locator { locator, attribute, .. } => Some(resolve(op, *locator, attribute).await),
                _ => None,
            });
        }
        let describes = wanted.iter().any(|one| matches!(one, Wanted::Described { .. }));
        // On a page that is still loading, the best fit for a description may not be there yet.
        let page = if describes { op.observe_settled(view, &[]).await? } else { op.observe(view).await? };
        Ok(Look { page, matched })
    }

    pub fn is_same(&self, other: &Look) -> bool {
        let found = |look: &Look| look.matched.iter().map(|it| it.clone()?.ok()).collect::<Vec<_>>();
        self.page.digest() == other.page.digest() && found(self) == found(other)
    }

    /// One source per check. Descriptions take one round of questions between them.
    pub async fn sources(&self, op: &Operation, wanted: &[Wanted]) -> Result<Vec<Source>> {
        let explicit = wanted.iter().enumerate().map(|(at, one)| self.explicit(op, at, one).transpose());
        let explicit: Vec<Option<Source>> = explicit.collect::<Result<_>>()?;
        let descriptions = wanted.iter().filter_map(|one| match one {
            Wanted::Described { description, floor } => Some((description.as_str(), *floor)),
            _ => None,
        });
        let mut described = describe(op, &self.page, &descriptions.collect::<Vec<_>>()).await?.into_iter();
        Ok(explicit.into_iter().filter_map(|source| source.or_else(|| described.next())).collect())
    }

    /// Whether a source still holds, and what is there now.
    pub fn verify(&self, op: &Operation, at: usize, wanted: &Wanted, was: &Source) -> (bool, Option<Source>) {
        if let Wanted::Locator { .. } = wanted {
            let now = self.explicit(op, at, wanted).and_then(Result::ok);
            let is_same = |now: &Source| now.anchor.address == was.anchor.address && now.reading == was.reading;
            return (now.as_ref().is_some_and(is_same), now);
        }
        let now = self.page.find(was.anchor.address).and_then(|id| read(op, &self.page, id, Property::Text, None).ok());
        (was.anchor.holds_in(&self.page), now)
    }

    /// The source that a ref or a Locator names.
    fn explicit(&self, op: &Operation, at: usize, wanted: &Wanted) -> Option<Result<Source>> {
        let page = &*self.page;
        Some(match wanted {
            Wanted::Described { .. } => return None,
            Wanted::Ref { name, located_text, property } => op.session.resolve(name, page).and_then(|id| {
                let located = op.session.extension::<Located>();
                match property.is_none().then(|| located.recall(name, located_text.as_ref(), page)).flatten() {
                    Some(source) => source,
                    None => read(op, page, id, property.unwrap_or(Property::Text), None),
                }
            }),
            Wanted::Locator { property, attribute, .. } => self.matched[at].clone()?.and_then(|(address, value)| {
                let id = page.find(address).ok_or_else(not_shown)?;
                let absent = || Code::SemanticNoMatch.error(format!("the element has no attribute {attribute:?}"));
                let value = if *property == Property::Attribute { Some(value.ok_or_else(absent)?) } else { None };
                let mut source = read(op, page, id, *property, value)?;
                source.evidence.attribute = (*property == Property::Attribute).then(|| attribute.clone());
                Ok(source)
            }),
        })
    }
}

async fn resolve(op: &Operation, locator: Held, attribute: &str) -> Result<Matched> {
    let address = op.ask(&Resolve::Locator(locator)).await.map_err(|error| match error.code() {
        Code::NoMatch => Code::SemanticNoMatch.error(error.what()),
        Code::AmbiguousTarget => Code::SemanticAmbiguous.error(error.what()),
        _ => error,
    })?;
    if attribute.is_empty() {
        return Ok((address, None));
    }
    Ok((address, op.ask(&ReadAttribute { locator, name: attribute.to_owned() }).await?))
}

fn is_shown(page: &Page, id: NodeId) -> bool {
    page.in_scope(id) && page.subtree(id).any(|inner| !page[inner].is(Flags::HIDDEN))
}

fn not_shown() -> crate::Error {
    Code::SemanticNoMatch.error("the element is hidden, or outside the scope")
}

fn read(op: &Operation, page: &Page, id: NodeId, property: Property, attribute: Option<String>) -> Result<Source> {
    let lacks = |what: &str| Code::InvalidArgument.error(format!("{} has no {what}", op.line(page, id)));
    if !is_shown(page, id) {
        return Err(not_shown());
    }
    if page[id].is(Flags::SECRET) && property != Property::Checked {
        return Err(Code::InvalidArgument.error("a password field is never read"));
    }
    let checked = match (property, page.checked(id)) {
        (Property::Checked, None) => return Err(lacks("checked state")),
        (Property::Checked, state) => state,
        _ => None,
    };
    let lines = || page.runs(id).into_iter().map(|run| run.text).collect::<Vec<_>>().join("\n");
    let reading = match (property, checked) {
        (_, Some(Checked::Yes)) => "true".into(),
        (_, Some(Checked::No)) => "false".into(),
        (_, Some(Checked::Mixed)) => "mixed".into(),
        (Property::Attribute, _) => attribute.unwrap_or_default(),
        (Property::Value, _) => page.value(id).ok_or_else(|| lacks("value"))?,
        _ => page.value(id).unwrap_or_else(lines),
    };
    let mut source = Source::whole(op, page, id, reading);
    source.evidence.value = checked.filter(|&state| state != Checked::Mixed).map(|state| state == Checked::Yes);
    Ok(source)
}
