//! What a session did, as plain Playwright code.
//!
//! Each input is written down where it is sent, so steps, goals and native commands are all covered.

mod commands;
mod locate;
mod query;
mod source;
mod spec;
mod statements;

use std::future::Future;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use jev_judge::action::{Action, ActionKind};
use jev_page::{NodeId, Page, Secrets, public_url};
use url::Url;

use crate::requests::Input;
use crate::{Operation, Result, View};
pub use commands::Given;
use locate::Locating;
use source::{Paths, Source, js};
pub use spec::{ExportArguments, Exported, export};
use statements::Statements;

/// A session that has sent more inputs than this is no longer written down.
const MOST_ENTRIES: usize = 20_000;

#[derive(Default)]
struct Journal {
    /// Each with the start of the call that made it.
    entries: Vec<(Instant, Source)>,
    /// Where the session was at its first input, unless it had opened a URL by then.
    start: Option<Source>,
    /// The action that a call is performing.
    in_hand: Option<(Instant, Action)>,
    /// How many entries were made, counting those that were not kept.
    made: usize,
    latest_input: usize,
    paths: Paths,
}

enum Placement {
    AsInput,
    /// For a listener that answers what the input opens.
    BeforeLatestInput,
    At(usize),
}

fn locating<'a>(page: &'a Page, view: &View, secrets: &'a Secrets) -> Locating<'a> {
    Locating { page, secrets, is_whole: view.exclude.as_ref().is_none_or(Vec::is_empty) }
}

impl Operation {
    fn journal<T>(&self, access: impl FnOnce(&mut Journal) -> T) -> T {
        access(&mut self.session.extension::<Mutex<Journal>>().lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn action_in_hand(&self) -> Option<Action> {
        self.journal(|journal| journal.in_hand.clone()).filter(|(call, _)| *call == self.started).map(|(_, it)| it)
    }

    /// Says where a goal's value stands in its nested `values`: `name` is the keys joined by dots.
    pub fn note_nested(&self, name: &str, text: &str, index: Option<usize>) {
        self.journal(|journal| journal.paths.add(name, text, index));
    }

    /// The statements for all that this call has done so far.
    pub fn code(&self) -> String {
        self.code_from(0)
    }

    fn code_from(&self, first: usize) -> String {
        self.journal(|journal| {
            let own = journal.entries.iter().skip(first).filter(|(call, _)| *call == self.started);
            Source::joining(own.map(|(_, source)| source.clone()), "\n").over_values(&journal.paths)
        })
    }

    pub(crate) fn planned_code(&self, page: &Page, view: &View, action: &Action) -> String {
        let planned = self.planned(page, view, action);
        self.journal(|journal| planned.over_values(&journal.paths))
    }

    fn planned(&self, page: &Page, view: &View, action: &Action) -> Source {
        let secrets = self.session.secrets();
        Statements { locating: locating(page, view, &secrets), action: Some(action), pointed: None }.planned(action)
    }

    /// Runs `performing`, and gives the statements for the inputs that it sent.
    pub(crate) async fn recording(
        &self,
        (page, view, action): (&Page, &View, &Action),
        performing: impl Future<Output = Result<()>>,
    ) -> Result<String> {
        let (first, made) = self.journal(|journal| {
            journal.in_hand = Some((self.started, action.clone()));
            (journal.entries.len(), journal.made)
        });
        let outcome = performing.await;
        self.journal(|journal| journal.in_hand = None);
        outcome?;
        // A box that was ticked already may not be next time.
        let sets_state = matches!(action.kind, ActionKind::Check | ActionKind::Uncheck);
        if sets_state && self.journal(|journal| journal.made) == made {
            self.record(self.planned(page, view, action));
        }
        Ok(self.code_from(first))
    }

    fn record(&self, source: Source) {
        self.place(source, Placement::AsInput);
    }

    fn place(&self, source: Source, placement: Placement) {
        self.journal(|journal| {
            journal.made += usize::from(source != Source::default());
            if source == Source::default() || journal.made > MOST_ENTRIES {
                return;
            }
            if let Placement::AsInput = placement {
                journal.latest_input = journal.entries.len();
            }
            let at = if let Placement::At(at) = placement { at } else { journal.latest_input };
            journal.entries.insert(at, (self.started, source));
        });
    }

    /// `pointed` is the element that took the pointer for the target.
    pub(crate) fn record_input(
        &self,
        (page, view): (&Page, &View),
        target: Option<NodeId>,
        pointed: Option<NodeId>,
        input: &Input,
    ) {
        let (secrets, action) = (self.session.secrets(), self.action_in_hand());
        if self.journal(|journal| journal.made) == 0 && page.main().url.starts_with("http") {
            let start = self.opening(&public_url(&page.main().url));
            self.journal(|journal| journal.start = Some(start));
        }
        let statements = Statements { locating: locating(page, view, &secrets), action: action.as_ref(), pointed };
        self.record(statements.of(target, input));
    }

    /// Writes down a move to the tab that the latest input opened.
    pub fn record_popup(&self) {
        let number = Source::scalar(self.journal(|journal| journal.made));
        self.place(js!("const popup{} = page.context().waitForEvent('page');", number), Placement::BeforeLatestInput);
        self.record(js!("page = await popup{};", number));
    }

    pub(crate) fn record_goto(&self, url: &Url) {
        self.record(self.opening(url.as_str()));
    }

    fn opening(&self, url: &str) -> Source {
        let has_login = Url::parse(url).is_ok_and(|url| !url.username().is_empty() || url.password().is_some());
        let written = Source::exactly(url, &self.session.secrets()).filter(|_| !has_login);
        js!("await page.goto({});", written.unwrap_or_else(|| Source::variable("url", url)))
    }

    pub(crate) fn record_dialog(&self, accept: bool, text: Option<&str>) {
        let value = self.action_in_hand().and_then(|action| action.value);
        let text = text.map(|text| statements::entered(text, value.as_ref(), &self.session.secrets()));
        self.place(statements::dialog_answer(accept, text), Placement::BeforeLatestInput);
    }
}
