//! What a native command does to its element. The inputs and their readback are those of `act`.

use std::time::Instant;

use jev_judge::action::{Action, ActionKind, OptionMatch, match_option};
use jev_language::entry::is_taken;
use jev_language::instruction::{Origin, Value};
use jev_page::{ControlKind, Flags, NodeId, Page};

use super::target::Named;
use crate::act::{self, Control};
use crate::requests::Input;
use crate::{Code, Error, Operation, Result};

pub(super) enum Deed {
    Send(Input),
    Type { text: String, slowly: bool },
    Check(bool),
    Choose(Vec<Wanted>),
    Upload(Vec<String>),
}

/// How a caller names an option.
pub(super) enum Wanted {
    Index(usize),
    Value(String),
    Label(String),
    Either(String),
}

impl Deed {
    /// Finds the element and does the deed. A selector is looked up again if its element changes first; a ref never is.
    pub(super) async fn on<'a>(&self, op: &'a Operation, named: Named<'_>) -> Result<Control<'a>> {
        let until = op.patience();
        loop {
            let control = self.retarget(named.control(op, until, |page, id| self.needs_only(page, id)).await?);
            match self.apply(&control, until).await {
                Err(error) if error.code() == Code::StaleTarget && !op.has_effects() => {
                    if matches!(named, Named::Ref(_)) || Instant::now() >= until {
                        return Err(error);
                    }
                }
                outcome => return outcome.map(|()| control),
            }
        }
    }

    /// Whether an earlier observation says all that matters of the element.
    fn needs_only(&self, page: &Page, id: NodeId) -> bool {
        match self {
            Deed::Send(_) => true,
            Deed::Type { .. } => page.takes_text(id) && !page.is_read_only(id),
            Deed::Check(_) => page.checked(id).is_some(),
            Deed::Choose(_) | Deed::Upload(_) => false,
        }
    }

    /// A label stands for its field.
    pub(super) fn retarget<'a>(&self, control: Control<'a>) -> Control<'a> {
        let (page, id) = (&control.page, control.id);
        if matches!(self, Deed::Send(_)) || page[id].tag != "label" {
            return control;
        }
        let inside = || page.controls_in(id).iter().copied().find(|&inner| page.kind(inner) != ControlKind::Pressable);
        let field = page.referenced(id, "for").next().or_else(inside);
        field.map_or(control.clone(), |field| control.other(page, field))
    }

    /// Refuses an element of the wrong sort, before anything is sent.
    pub(super) fn check_fit(&self, control: &Control<'_>) -> Result<()> {
        use ControlKind::{Combobox, Listbox, Picker, Radio, Select, Slider, Text};
        let (page, id, kind) = (&control.page, control.id, control.page.kind(control.id));
        let why = match self {
            Deed::Type { .. } if page.is_read_only(id) => "is read-only",
            Deed::Type { .. } if !page.takes_text(id) && !matches!(kind, Text | Picker | Slider) => "takes no text",
            Deed::Check(_) if page.checked(id).is_none() => "cannot be checked",
            Deed::Check(false) if kind == Radio && page[id].is(Flags::CHECKED) => "is unchecked by checking another",
            Deed::Choose(_) if !matches!(kind, Select | Listbox | Combobox) && !page.is_control(id) => "has no options",
            Deed::Choose(wanted) if kind == Select && wanted.len() > 1 && !page.is_multiple(id) => "takes one option",
            _ => return Ok(()),
        };
        Err(Code::UnsupportedInput.error(format!("{} {why}; nothing was sent to it", control.line())))
    }

    pub(super) async fn apply(&self, control: &Control<'_>, until: Instant) -> Result<()> {
        self.check_fit(control)?;
        match self {
            Deed::Send(input @ Input::Click { .. }) => act::await_promised(control, &control.send(input).await?).await,
            Deed::Send(input) => control.send(input).await.map(drop),
            Deed::Type { text, slowly } => Box::pin(type_into(control, text, *slowly)).await,
            Deed::Check(true) => perform(control, Action::new(ActionKind::Check, None)).await,
            Deed::Check(false) => perform(control, Action::new(ActionKind::Uncheck, None)).await,
            Deed::Choose(wanted) => Box::pin(choose(control, wanted, until)).await,
            Deed::Upload(paths) => act::attach(control, paths.clone()).await,
        }
    }
}

async fn perform(control: &Control<'_>, action: Action) -> Result<()> {
    let action = Action { target: Some(control.id), ..action };
    let Control { op, page, view, .. } = control;
    op.recording((page, view, &action), Box::pin(act::perform(op, page, &action, view))).await.map(drop)
}

fn literal(text: &str) -> Value {
    Value { origin: Origin::Quoted(0), text: text.to_owned() }
}

/// The text goes in as given: no suggestion is chosen and no date is rewritten.
async fn type_into(control: &Control<'_>, text: &str, slowly: bool) -> Result<()> {
    if control.page[control.id].is(Flags::SECRET) {
        control.op.session.keep_secret("password", text);
    }
    if !control.page.takes_text(control.id) {
        return perform(control, Action { value: Some(literal(text)), ..Action::new(ActionKind::Fill, None) }).await;
    }
    if !slowly {
        return act::fill_text(control, text).await;
    }
    let sent = control.send(&Input::Text { text: text.to_owned(), replaces: true, by_key: true }).await?;
    let took = |shown: &Option<String>| is_taken(text, shown.as_deref().unwrap_or_default());
    control.confirm(sent, Some(text), |state| took(&state.value), "did not take the value").await
}

async fn choose(control: &Control<'_>, wanted: &[Wanted], until: Instant) -> Result<()> {
    let kind = control.page.kind(control.id);
    if !matches!(kind, ControlKind::Select | ControlKind::Listbox) {
        return choose_in_popup(control, wanted).await;
    }
    let mut control = control.clone();
    // Options often arrive after their list does.
    let options = loop {
        match wanted.iter().map(|wanted| wanted.among_options(&control)).collect::<Result<Vec<_>>>() {
            Err(error) if error.code() == Code::NoMatch && control.op.await_change(until).await? => {
                let page = control.op.observe(&control.view).await?;
                let was = control.page.fingerprint(control.id);
                let same = page.find(control.address()).filter(|&id| page.fingerprint(id) == was);
                control = control.other(&page, same.ok_or_else(|| control.stale())?);
            }
            options => break options?,
        }
    };
    match kind {
        ControlKind::Select => {
            act::choose_only(&control, control.page.options(control.id).filter(|id| options.contains(id)).collect())
                .await
        }
        _ if options.is_empty() => Err(unlisted(&control)),
        _ => perform(&control, Action { options, ..Action::new(ActionKind::Select, None) }).await,
    }
}

async fn choose_in_popup(control: &Control<'_>, wanted: &[Wanted]) -> Result<()> {
    let labels: Option<Vec<&str>> = wanted.iter().map(Wanted::text).collect();
    let labels = labels.filter(|labels| !labels.is_empty()).ok_or_else(|| unlisted(control))?;
    let mut control = control.clone();
    for (at, label) in labels.into_iter().enumerate() {
        if at > 0 {
            // The last choice is part of how the control looks now.
            let page = control.op.observe(&control.view).await?;
            control = control.other(&page, page.find(control.address()).ok_or_else(|| control.stale())?);
        }
        perform(&control, Action { value: Some(literal(label)), ..Action::new(ActionKind::Select, None) }).await?;
    }
    Ok(())
}

fn unlisted(control: &Control<'_>) -> Error {
    Code::UnsupportedInput.error(format!("{} is not a <select>, so its options go by their labels", control.line()))
}

impl Wanted {
    fn text(&self) -> Option<&str> {
        match self {
            Wanted::Index(_) => None,
            Wanted::Value(text) | Wanted::Label(text) | Wanted::Either(text) => Some(text),
        }
    }

    fn among_options(&self, control: &Control<'_>) -> Result<NodeId> {
        let (op, page) = (control.op, &control.page);
        let options: Vec<NodeId> = page.options(control.id).collect();
        let those = |fits: &dyn Fn(NodeId) -> bool| options.iter().copied().filter(|&option| fits(option)).collect();
        let found: Vec<NodeId> = match self {
            Wanted::Index(index) => options.get(*index).copied().into_iter().collect(),
            Wanted::Value(value) => those(&|option| page[option].attribute(".value") == Some(value)),
            Wanted::Label(label) => those(&|option| page.label(option) == label.trim()),
            Wanted::Either(text) => match match_option(page, &options, &literal(text)) {
                OptionMatch::One(option) => vec![option],
                OptionMatch::Several(several) => several,
                OptionMatch::Absent => Vec::new(),
            },
        };
        match found[..] {
            [only] if page.is_disabled(only) => {
                Err(Code::NoMatch.error(format!("{} is disabled; nothing was chosen", op.line(page, only))))
            }
            [only] => Ok(only),
            [] => {
                let said = match self {
                    Wanted::Index(index) => literal(&format!("at index {index}")),
                    _ => literal(self.text().unwrap_or_default()),
                };
                Err(act::no_such_option(op, page, &control.line(), &said, &options))
            }
            _ => Err(act::several_options(op, page, &control.line(), &found)),
        }
    }
}
