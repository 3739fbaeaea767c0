//! Finding the element that a caller named by ref or by selector.

use std::sync::Arc;
use std::time::Instant;

use jev_page::{Address, NodeId, Page, is_ref, quoted};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::invalid;
use crate::act::Control;
use crate::requests::Resolve;
use crate::{Code, Operation, Result, View};

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
pub struct Aim {
    pub target: Option<String>,
    #[serde(rename = "ref")]
    pub reference: Option<String>,
    // Only a label, for the caller's own guard and logs.
    pub element: Option<String>,
    pub frame: Option<usize>,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Named<'a> {
    Ref(&'a str),
    Selector { selector: &'a str, frame: usize },
}

/// An element for Playwright to work on.
#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "ElementPlace")]
pub enum Place {
    Address(Address),
    Selector { selector: String, frame: usize },
}

impl Aim {
    pub(super) fn optional(&self) -> Result<Option<Named<'_>>> {
        match (self.reference.as_deref(), self.target.as_deref()) {
            (None, None) => Ok(None),
            (Some(name), Some(other)) if name != other => Err(invalid("give either ref or target")),
            (Some(name), _) => Ok(Some(Named::Ref(name))),
            (None, Some(name)) if is_ref(name) => Ok(Some(Named::Ref(name))),
            (None, Some(selector)) if selector.trim().is_empty() => Err(invalid("the target is empty")),
            (None, Some(selector)) => Ok(Some(Named::Selector { selector, frame: self.frame.unwrap_or(0) })),
        }
    }

    pub(super) fn required(&self) -> Result<Named<'_>> {
        self.optional()?.ok_or_else(|| invalid("a target is needed: a ref from snapshot or find, or a selector"))
    }

    /// A ref is checked against the page as it is now, and a selector is waited for. It need not be rendered.
    pub(super) async fn place(&self, op: &Operation) -> Result<Option<Place>> {
        let Some(named) = self.optional()? else { return Ok(None) };
        Ok(Some(match named {
            Named::Ref(_) => Place::Address(named.control(op, op.patience(), |_, _| false).await?.address()),
            Named::Selector { selector, frame } => {
                await_match(op, selector, frame, op.patience()).await?;
                Place::Selector { selector: selector.to_owned(), frame }
            }
        }))
    }
}

impl Named<'_> {
    /// The element, rendered. Where the latest observation `suffices`, the page is not walked again: the witnesses
    /// that go with each input say whether it still holds.
    pub(super) async fn control<'a>(
        self,
        op: &'a Operation,
        until: Instant,
        suffices: impl Fn(&Page, NodeId) -> bool,
    ) -> Result<Control<'a>> {
        let view = View::default();
        let control = |page: Arc<Page>, id: NodeId| Control::new(op, &page, id, &view);
        let known = |find: &dyn Fn(&Page) -> Option<NodeId>| {
            let page = op.session.latest().filter(|_| op.session.settings.allow_hosts.is_none())?;
            find(&page).filter(|&id| suffices(&page, id)).map(|id| control(page, id))
        };
        match self {
            Named::Ref(name) => {
                if let Some(known) = known(&|page| op.session.resolve(name, page).ok()) {
                    return Ok(known);
                }
                let page = op.observe(&view).await?;
                op.session.resolve(name, &page).map(|id| control(page, id))
            }
            Named::Selector { selector, frame } => loop {
                let address = await_match(op, selector, frame, until).await?;
                if let Some(known) = known(&|page| page.find(address)) {
                    return Ok(known);
                }
                let page = op.observe(&view).await?;
                if let Some(id) = page.find(address) {
                    return Ok(control(page, id));
                }
                if !op.await_change(until).await? {
                    return Err(Code::NoMatch.error(format!("{} matches an element that is not shown", self.shown(op))));
                }
            },
        }
    }

    pub(super) fn shown(self, op: &Operation) -> String {
        match self {
            Named::Ref(name) => name.to_owned(),
            Named::Selector { selector, .. } => quoted(&op.mask(selector)),
        }
    }
}

async fn await_match(op: &Operation, selector: &str, frame: usize, until: Instant) -> Result<Address> {
    let request = Resolve::Selector { selector: selector.to_owned(), frame };
    loop {
        match op.ask(&request).await {
            Err(error) if error.code() == Code::NoMatch && op.await_change(until).await? => {}
            Err(error) if error.code() == Code::AmbiguousTarget => {
                return Err(error.advice("Narrow the selector, or use a ref from snapshot or find."));
            }
            outcome => return outcome,
        }
    }
}
