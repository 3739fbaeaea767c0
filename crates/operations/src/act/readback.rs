//! Reading a control after an input, to learn whether it took.

use std::time::Duration;

use jev_page::{NodeId, Page};

use super::Control;
use crate::requests::{ControlState, Inspect, Sent};
use crate::{Code, Error, Result};

/// How long a control has to show that it took an input.
const TAKING: Duration = Duration::from_secs(1);
/// How long a value must stay, in a widget that may put its old one back on losing the focus.
const LASTING: Duration = Duration::from_millis(80);

impl Control<'_> {
    /// Fails with `VALUE_MISMATCH` unless the control's state comes to satisfy `took`.
    /// A control that left the page with its input, as a filter or a finished task does, has taken it.
    pub async fn confirm(
        &self,
        sent: Sent,
        typed: Option<&str>,
        took: impl Fn(&ControlState) -> bool,
        what: &str,
    ) -> Result<()> {
        match self.await_state(sent, typed, &took).await? {
            Some(state) if !took(&state) => Err(self.mismatch(what)),
            _ => Ok(()),
        }
    }

    /// The control's state once it satisfies `took`, or when time is up. None when it can no longer be read.
    pub(super) async fn await_state(
        &self,
        sent: Sent,
        typed: Option<&str>,
        took: impl Fn(&ControlState) -> bool,
    ) -> Result<Option<ControlState>> {
        let until = self.op.within(TAKING);
        let mut state = sent.state.filter(|_| !sent.navigated && !self.op.is_held_by_dialog());
        while state.as_ref().is_some_and(|state| !took(state)) && self.op.await_change(until).await? {
            state = self.inspect(typed).await?;
        }
        Ok(state)
    }

    /// As [`Control::confirm`], for what only the whole page can show.
    pub(super) async fn confirm_on_page(
        &self,
        sent: &Sent,
        took: impl Fn(&Page, NodeId) -> bool,
        what: &str,
    ) -> Result<()> {
        if sent.navigated || self.op.is_held_by_dialog() { Ok(()) } else { self.confirm_by(took, what).await }
    }

    pub(super) async fn confirm_lasting(&self, took: impl Fn(&Page, NodeId) -> bool, what: &str) -> Result<()> {
        if self.op.is_held_by_dialog() {
            return Ok(());
        }
        let lapsed = |page: &Page| page.find(self.address()).filter(|&id| !took(page, id));
        match self.op.watch(&self.view, self.op.within(LASTING), lapsed).await? {
            (_, None) => Ok(()),
            _ => self.confirm_by(took, what).await,
        }
    }

    async fn confirm_by(&self, took: impl Fn(&Page, NodeId) -> bool, what: &str) -> Result<()> {
        let holds = |page: &Page| page.find(self.address()).is_none_or(|id| took(page, id)).then_some(());
        self.op.watch(&self.view, self.op.within(TAKING), holds).await?.1.ok_or_else(|| self.mismatch(what))
    }

    pub async fn inspect(&self, typed: Option<&str>) -> Result<Option<ControlState>> {
        self.op.ask(&Inspect { address: self.address(), typed: typed.map(str::to_owned) }).await
    }

    pub fn mismatch(&self, what: &str) -> Error {
        Code::ValueMismatch.error(format!("{} {what}", self.line()))
    }
}
