//! Choosing from a list that must be opened first: comboboxes, autocompletes, dropdowns and menus.

mod chosen;

use std::sync::Arc;
use std::time::{Duration, Instant};

use jev_judge::action::{OptionMatch, match_option, match_suggestion};
use jev_language::entry::is_taken;
use jev_language::instruction::Value;
use jev_page::{ControlKind, NodeId, Page, Popup};

use super::{Control, refusal, text};
use crate::requests::{Input, Scroll, ScrollUnit};
use crate::{Code, Error, Result};
pub(super) use chosen::clear;

/// How long a list that can be filtered has to open by itself before we type.
const OPENING: Duration = Duration::from_millis(250);
/// How long suggestions have to arrive, for a field that may also take text of its own.
const SUGGESTING: Duration = Duration::from_secs(2);
/// How long a list that has options, but not the one wanted, has to bring more.
const LOADING: Duration = Duration::from_millis(1500);

/// One attempt to choose, from before the list opens until it has closed.
struct Chooser<'a> {
    control: Control<'a>,
    /// The page with the list closed, against which a list that nothing declares is found.
    before: Arc<Page>,
    page: Arc<Page>,
    popup: Popup,
    /// The field that we typed a filter into.
    filter: Option<Control<'a>>,
}

pub(super) async fn choose(control: &Control<'_>, value: &Value, on: bool) -> Result<()> {
    let mut chooser = Chooser::new(control).await?;
    if !on && chooser.remove_chip(value).await? {
        return Ok(());
    }
    chooser.open().await?;
    let items = value.items();
    let is_listed = |item: &Value| chooser.matching(item) != OptionMatch::Absent;
    if items.len() > 1 && !is_listed(value) && items.iter().any(is_listed) && chooser.is_multiple() {
        chooser.close().await?;
        for item in &items {
            Box::pin(choose(&control.loosely(), item, on)).await?;
        }
        return Ok(());
    }
    // A list may leave out what has been chosen already.
    if on && !is_listed(value) && chooser.shows(&chooser.before, &value.text, false) {
        return chooser.close().await;
    }
    match chooser.find(value, control.op.patience()).await? {
        OptionMatch::One(option) => chooser.take_named(option, value, on).await,
        found => Err(chooser.give_up(value, found).await),
    }
}

/// Chooses the first option whose label `fits`.
pub(super) async fn choose_where(control: &Control<'_>, fits: impl Fn(&str) -> bool) -> Result<()> {
    let mut chooser = Chooser::new(control).await?;
    chooser.open().await?;
    match chooser.popup.options.iter().copied().find(|&option| fits(&chooser.page.label(option))) {
        Some(option) => chooser.take(option, true).await,
        None => {
            chooser.close().await?;
            Err(Code::NoMatch.error(format!("{} does not offer that value", control.line())))
        }
    }
}

/// Types into a field that suggests, and takes the suggestion if one fits. Otherwise the text must stay by itself.
pub(super) async fn fill(control: &Control<'_>, value: &Value) -> Result<()> {
    let mut chooser = Chooser::new(control).await?;
    chooser.type_filter(chooser.control.clone(), &value.text).await?;
    match chooser.await_match(value, control.op.within(SUGGESTING)).await? {
        OptionMatch::One(option) => chooser.take_named(option, value, true).await,
        _ => {
            let field = chooser.control.loosely();
            field.send(&Input::Blur).await?;
            field
                .confirm_lasting(
                    |page, id| page.value(id).is_some_and(|shown| is_taken(&value.text, &shown)),
                    "offers nothing that fits the value, and did not keep it",
                )
                .await
        }
    }
}

impl<'a> Chooser<'a> {
    async fn new(control: &Control<'a>) -> Result<Chooser<'a>> {
        let control = control.afresh().await?;
        let page = Arc::clone(&control.page);
        Ok(Chooser { popup: page.popup(control.id, &page), before: Arc::clone(&page), page, control, filter: None })
    }

    async fn open(&mut self) -> Result<()> {
        let (page, id) = (&self.before, self.control.id);
        let is_open = page.expanded(id) != Some(false) && !self.popup.options.is_empty();
        if is_open || page.kind(id) == ControlKind::Listbox {
            self.popup = if is_open { self.popup.clone() } else { page.list_itself(id) };
            return Ok(());
        }
        if page.expanded(id) == Some(true) {
            // It is open, but nothing says which list is its own. Closing it lets us see that list appear.
            self.control.send(&Input::key("Escape")).await?;
            let address = self.control.address();
            let closed =
                |page: &Page| page.find(address).is_none_or(|id| page.expanded(id) != Some(true)).then_some(());
            (self.before, _) =
                self.control.op.watch(&self.control.view, self.control.op.within(LOADING), closed).await?;
        }
        self.control.send(&Input::CLICK).await?;
        let until =
            if self.control.page.takes_text(id) { self.control.op.within(OPENING) } else { self.control.op.patience() };
        self.watch(until, |chooser| !chooser.popup.options.is_empty() || chooser.search_box().is_some()).await.map(drop)
    }

    /// Observes until `done`, and says whether that came true.
    async fn watch(&mut self, until: Instant, done: impl Fn(&Self) -> bool) -> Result<bool> {
        let op = self.control.op;
        loop {
            self.page = op.observe(&self.control.view).await?;
            self.popup = match self.page.find(self.control.address()) {
                Some(id) if self.page.kind(id) == ControlKind::Listbox => self.page.list_itself(id),
                Some(id) => self.page.popup(id, &self.before),
                None => Popup::default(),
            };
            if done(self) || !op.await_change(until).await? {
                return Ok(done(self));
            }
        }
    }

    fn matching(&self, value: &Value) -> OptionMatch {
        match_option(&self.page, &self.popup.options, value)
    }

    fn is_multiple(&self) -> bool {
        let mut parts = self.popup.roots.iter().flat_map(|&root| self.page.subtree(root));
        let widget = self.before.widget_of(self.control.id);
        let says_so = |id: NodeId| self.before[id].classes().any(|class| class.contains("multi"));
        parts.any(|part| self.page.is_multiple(part)) || self.before.subtree(widget).any(says_so)
    }

    /// The field that a dropdown has inside its popup, or has moved the focus to.
    fn search_box(&self) -> Option<NodeId> {
        let page = &self.page;
        let appeared = page.appeared_since(&self.before);
        let is_new = |id: NodeId| appeared.iter().any(|&root| page.contains(root, id));
        page.ids().find(|&id| {
            page.is_control(id) && page.takes_text(id) && is_new(id) && page.address(id) != self.control.address()
        })
    }

    async fn find(&mut self, value: &Value, until: Instant) -> Result<OptionMatch> {
        let found = self.matching(value);
        if found != OptionMatch::Absent {
            return Ok(found);
        }
        let own = self.page.find(self.control.address()).filter(|&id| self.page.takes_text(id));
        if let Some(field) = own.or_else(|| self.search_box()) {
            let had_options = !self.popup.options.is_empty();
            self.type_filter(self.control.other(&self.page, field), &value.text).await?;
            return self
                .await_match(value, if had_options { until.min(self.control.op.within(LOADING)) } else { until })
                .await;
        }
        self.scroll_through(value).await
    }

    async fn type_filter(&mut self, field: Control<'a>, text: &str) -> Result<()> {
        text::replace(&field, text, true).await?;
        self.filter = Some(field.loosely());
        Ok(())
    }

    /// A suggestion that only starts with the value is taken once the list has stopped changing.
    async fn await_match(&mut self, value: &Value, until: Instant) -> Result<OptionMatch> {
        let suggested = |chooser: &Self| match_suggestion(&chooser.page, &chooser.popup.options, value);
        self.watch(until, |chooser| suggested(chooser) != OptionMatch::Absent).await?;
        if self.matching(value) == OptionMatch::Absent && !self.popup.options.is_empty() {
            self.watch(self.control.op.within(OPENING), |chooser| chooser.matching(value) != OptionMatch::Absent)
                .await?;
        }
        Ok(suggested(self))
    }

    /// Goes through a list that mounts its options as it scrolls, from the top.
    async fn scroll_through(&mut self, value: &Value) -> Result<OptionMatch> {
        let mut scroll = Scroll { across: 0.0, down: -1.0, unit: ScrollUnit::Whole };
        loop {
            let Some(&first) = self.popup.options.first() else { return Ok(OptionMatch::Absent) };
            let Some(pane) = self.page.closest(first, |node| node.attribute(".scroll").is_some()) else { break };
            if !self
                .popup
                .roots
                .iter()
                .any(|&root| self.page.contains(root, pane) || self.page[root].parent == Some(pane))
            {
                break;
            }
            let labels = |chooser: &Self| {
                chooser.popup.options.iter().map(|&option| chooser.page.label(option)).collect::<Vec<_>>()
            };
            let seen = labels(self);
            let sent = self.control.other(&self.page, pane).loosely().send(&Input::Scroll(scroll)).await?;
            if sent.moved() {
                self.watch(self.control.op.within(OPENING / 2), |chooser| labels(chooser) != seen).await?;
            }
            if self.matching(value) != OptionMatch::Absent || (!sent.moved() && scroll.down > 0.0) {
                return Ok(self.matching(value));
            }
            scroll = Scroll { down: 0.9, unit: ScrollUnit::View, ..scroll };
        }
        self.watch(self.control.op.within(OPENING), |chooser| chooser.matching(value) != OptionMatch::Absent).await?;
        Ok(self.matching(value))
    }

    /// A list that is still answering earlier keys may redraw the option just before the click.
    async fn take_named(&mut self, mut option: NodeId, value: &Value, on: bool) -> Result<()> {
        let until = self.control.op.patience();
        loop {
            match self.take(option, on).await {
                Err(error) if error.code() == Code::StaleTarget && Instant::now() < until => {}
                outcome => return outcome,
            }
            option = match self.await_match(value, until).await? {
                OptionMatch::One(redrawn) => redrawn,
                found => return Err(self.give_up(value, found).await),
            };
        }
    }

    async fn take(&mut self, option: NodeId, on: bool) -> Result<()> {
        let (page, op) = (Arc::clone(&self.page), self.control.op);
        if page.is_disabled(option) {
            self.abandon().await?;
            return Err(Code::NoMatch.error(format!("{} is disabled; nothing was chosen", op.line(&page, option))));
        }
        let (label, target) = (page.option_title(option), self.control.other(&page, option).by_label());
        // `aria-selected` can also mean that an option is merely highlighted, so the closed widget must agree.
        let is_ticked = page.is_chosen(option) == Some(true)
            && (page.checked(option).is_some() || self.shows(&self.before, &label, false));
        let is_chip = self.is_multiple() && self.shows(&self.before, &label, false);
        if (is_ticked || is_chip) == on && (self.filter.is_none() || !on) {
            return self.abandon().await;
        }
        let sent = target.send(&Input::CLICK).await?;
        if sent.navigated || op.is_held_by_dialog() {
            return Ok(());
        }
        // A menu's item is a command: nothing is left to show that it ran.
        let is_command =
            page[option].role.starts_with("menuitem") || self.before.kind(self.control.id) == ControlKind::Pressable;
        let took = |chooser: &Self| {
            let listed = chooser.page.find(target.address()).filter(|option| chooser.popup.options.contains(option));
            let marked = listed.and_then(|option| chooser.page.is_chosen(option));
            let is_gone = chooser.page.find(chooser.control.address()).is_none();
            // What we typed proves nothing until the list has closed on it.
            let shown = chooser.shows(&chooser.page, &label, listed.is_some());
            is_gone
                || (is_command && listed.is_none())
                || (marked == Some(on) && (chooser.is_multiple() || is_command))
                || shown == on
        };
        if !self.watch(op.within(LOADING), took).await? {
            return Err(self.control.mismatch("does not show the option that was clicked"));
        }
        if self.is_multiple() || is_command { self.close().await } else { Ok(()) }
    }

    /// Closes the list, but only if it is open: Escape could otherwise close a dialog around it.
    async fn close(&mut self) -> Result<()> {
        let op = self.control.op;
        let is_open = |chooser: &Self| {
            let id = chooser
                .page
                .find(chooser.control.address())
                .filter(|&id| chooser.page.kind(id) != ControlKind::Listbox);
            id.is_some_and(|id| chooser.page.expanded(id).unwrap_or(!chooser.popup.options.is_empty()))
        };
        if is_open(self) {
            super::perform::send_to_focus(op, &Input::key("Escape")).await?;
            self.watch(op.within(OPENING), |chooser| !is_open(chooser)).await?;
        }
        Ok(())
    }

    /// Puts the widget back as it was found.
    async fn abandon(&mut self) -> Result<()> {
        if let Some(filter) = self.filter.take() {
            let former = self.before.find(filter.address()).and_then(|id| self.before.value(id)).unwrap_or_default();
            text::replace(&filter, &former, false).await?;
            self.watch(Instant::now(), |_| true).await?;
        }
        self.close().await
    }

    async fn give_up(&mut self, value: &Value, found: OptionMatch) -> Error {
        let (op, line) = (self.control.op, self.control.line());
        let refusal = match found {
            OptionMatch::Several(options) => refusal::several_options(op, &self.page, &line, &options),
            _ => refusal::no_such_option(op, &self.page, &line, value, &self.popup.options),
        };
        // The refusal says more than a failure to tidy up would.
        let _ = self.abandon().await;
        refusal
    }
}
