//! The Playwright statements that have the same effect as an input or an action.

use jev_judge::action::{Action, ActionKind};
use jev_language::instruction::{Origin, Value};
use jev_page::{Checked, ControlKind, Flags, NodeId, Secrets};

use super::locate::Locating;
use super::source::{Source, js};
use crate::act::plain_input;
use crate::requests::{Button, Input, Scroll, ScrollUnit};

pub struct Statements<'a> {
    pub locating: Locating<'a>,
    /// What the inputs are part of.
    pub action: Option<&'a Action>,
    /// What took a click for its target, once that is known.
    pub pointed: Option<NodeId>,
}

fn named(value: Option<&Value>) -> Option<(&str, &str)> {
    match value? {
        Value { origin: Origin::Named(name), text } => Some((name, text)),
        _ => None,
    }
}

/// An expression for text that is entered. Whatever was made from `value` is a variable too.
pub fn entered(text: &str, value: Option<&Value>, secrets: &Secrets) -> Source {
    // A goal also names text that it copied from the page, which the caller could not supply.
    let is_callers = |(_, whole): &(&str, &str)| !text.is_empty() && !secrets.echoes(whole).is_empty();
    let Some((name, whole)) = named(value).filter(is_callers) else {
        return Source::exactly(text, secrets).unwrap_or_else(|| Source::variable("text", text));
    };
    let units = |text: &str| Source::scalar(text.encode_utf16().count());
    let is_item = || secrets.echoes(text).iter().any(|echo| (echo.name, echo.value) == (name, text));
    match whole.find(text) {
        _ if text == whole || is_item() => Source::variable(name, text),
        Some(at) => {
            let (start, end) = (units(&whole[..at]), units(&whole[..at + text.len()]));
            js!("{}.slice({}, {})", Source::variable(name, whole), start, end)
        }
        None => Source::variable(&format!("{name}AsEntered"), text),
    }
}

/// It has to stand before the statement that opens the dialog.
pub fn dialog_answer(accept: bool, text: Option<Source>) -> Source {
    match accept {
        true => js!("page.once('dialog', (dialog) => dialog.accept({}));", text.unwrap_or_default()),
        false => js!("page.once('dialog', (dialog) => dialog.dismiss());"),
    }
}

fn lines(statements: impl IntoIterator<Item = Source>) -> Source {
    Source::joining(statements, "\n")
}

fn one_or_list(mut items: Vec<Source>) -> Source {
    if items.len() == 1 { items.remove(0) } else { js!("[{}]", Source::joining(items, ", ")) }
}

impl Statements<'_> {
    fn value(&self) -> Option<&Value> {
        self.action?.value.as_ref()
    }

    fn entered(&self, text: &str) -> Source {
        entered(text, self.value(), self.locating.secrets)
    }

    /// What an action is expected to take. A widget may turn out to need more.
    pub fn planned(&self, action: &Action) -> Source {
        let page = self.locating.page;
        let text = action.value.as_ref().map(|value| value.text.clone()).unwrap_or_default();
        if action.kind == ActionKind::Dialog {
            return dialog_answer(action.state == Some(true), action.value.as_ref().map(|_| self.entered(&text)));
        }
        let Some(id) = action.target else {
            return plain_input(action).map(|key| self.of(None, &key)).unwrap_or_default();
        };
        let is_on = page.checked(id) == Some(Checked::Yes);
        let input = match action.kind {
            ActionKind::Click if action.state.is_some() && action.state == page.expanded(id) => {
                return Source::default();
            }
            ActionKind::Check | ActionKind::Uncheck => {
                let is_done = is_on == (action.kind == ActionKind::Check) && !self.is_checkable(id);
                return if is_done { Source::default() } else { self.of(Some(id), &Input::CLICK) };
            }
            ActionKind::Fill | ActionKind::Clear => Input::Text { text, replaces: true, by_key: false },
            ActionKind::Select | ActionKind::Deselect => return self.planned_choice(id, action, &text),
            ActionKind::Upload if page.kind(id) == ControlKind::File => Input::Files { paths: vec![text] },
            ActionKind::Upload => Input::PickFiles { paths: vec![text] },
            ActionKind::Drag => Input::Drag { to: page.target(action.destination.unwrap_or(id)) },
            _ => plain_input(action).unwrap_or(Input::CLICK),
        };
        self.of(Some(id), &input)
    }

    fn planned_choice(&self, id: NodeId, action: &Action, text: &str) -> Source {
        let page = self.locating.page;
        if page.kind(id) == ControlKind::Select {
            let is_chosen = |option: &NodeId| match action.options.contains(option) {
                true => action.kind == ActionKind::Select,
                false => page.is_multiple(id) && page.is_selected(*option),
            };
            return self.choice(id, &page.options(id).filter(is_chosen).collect::<Vec<_>>());
        }
        if !action.options.is_empty() {
            return lines(action.options.iter().map(|&option| self.of(Some(option), &Input::CLICK)));
        }
        let option = js!("await page.getByRole('option', { name: {} }).click();", self.entered(text));
        lines([self.of(Some(id), &Input::CLICK), option])
    }

    /// Without a target, keys go wherever the focus is.
    pub fn of(&self, target: Option<NodeId>, input: &Input) -> Source {
        let page = self.locating.page;
        let Some(id) = target else {
            let Input::Keys { keys } = input else { return Source::default() };
            return self.keys(&js!("page.keyboard"), keys);
        };
        let on = || self.locating.locator(id);
        match input {
            Input::Click { button, count, modifiers } => self.click(id, *button, *count, modifiers),
            Input::Hover => js!("await {}.hover();", self.pointed_at(id)),
            Input::Focus => js!("await {}.focus();", on()),
            Input::Blur | Input::Commit => js!("await {}.blur();", on()),
            Input::Reveal if self.action.is_some_and(|action| action.kind != ActionKind::Scroll) => Source::default(),
            Input::Reveal => js!("await {}.scrollIntoViewIfNeeded();", on()),
            Input::Scroll(scroll) => self.scroll(id, scroll),
            Input::Keys { keys } => self.keys(&on(), keys),
            Input::Text { text, replaces: true, .. } if text.is_empty() => js!("await {}.clear();", on()),
            Input::Text { text, replaces: true, by_key: false } | Input::Assign { value: text } => {
                js!("await {}.fill({});", on(), self.typed(id, text))
            }
            Input::Text { text, replaces, .. } => {
                let (on, text) = (on(), self.typed(id, text));
                let clearing = replaces.then(|| js!("await {}.clear();", on));
                lines(clearing.into_iter().chain([js!("await {}.pressSequentially({});", on, text)]))
            }
            Input::Choose { options } => {
                let is_chosen =
                    |&option: &NodeId| options.iter().any(|chosen| chosen.node == page.address(option).node);
                self.choice(id, &page.options(id).filter(is_chosen).collect::<Vec<_>>())
            }
            Input::Files { paths } => js!("await {}.setInputFiles({});", on(), self.files(paths)),
            Input::PickFiles { paths } => js!(
                "await Promise.all([\n  page.waitForEvent('filechooser').then((chooser) => chooser.setFiles({})),\n  {}.click(),\n]);",
                self.files(paths),
                self.pointed_at(id)
            ),
            Input::Drag { to } => {
                js!("await {}.dragTo({});", on(), self.locating.locator(page.find(to.address).unwrap_or(id)))
            }
        }
    }

    /// What goes into a password field is a variable even when the caller wrote it out.
    fn typed(&self, id: NodeId, text: &str) -> Source {
        let secrets = self.locating.secrets;
        let is_written_out =
            named(self.value()).is_none() && secrets.echoes(text).iter().all(|echo| echo.value != text);
        match self.locating.page[id].is(Flags::SECRET) && self.locating.page[id].role != "combobox" && is_written_out {
            true => Source::variable("password", text),
            false => self.entered(text),
        }
    }

    fn keys(&self, on: &Source, keys: &[String]) -> Source {
        let key = |key: &String| if key.chars().count() == 1 { self.entered(key) } else { Source::string(key) };
        lines(keys.chunk_by(|one, next| one == next).map(|same| match js!("await {}.press({});", on, key(&same[0])) {
            press if same.len() == 1 => press,
            press => js!("for (let count = 0; count < {}; count++) {}", Source::scalar(same.len()), press),
        }))
    }

    /// The path that the caller gave, not the one that it resolved to.
    fn files(&self, paths: &[String]) -> Source {
        match (self.value(), paths) {
            (Some(value), [_]) => self.entered(&value.text),
            _ => one_or_list(paths.iter().map(|path| self.entered(path)).collect()),
        }
    }

    fn is_checkable(&self, id: NodeId) -> bool {
        self.locating.page[id].has_role(&["checkbox", "radio", "switch"])
    }

    fn click(&self, id: NodeId, button: Button, count: u8, modifiers: &[String]) -> Source {
        let on = self.pointed_at(id);
        let tells_state =
            self.pointed.is_none_or(|pointed| pointed == id || self.locating.page[pointed].tag == "label");
        match self
            .action
            .filter(|action| action.target == Some(id) && self.is_checkable(id) && tells_state)
            .map(|action| action.kind)
        {
            Some(ActionKind::Check) => return js!("await {}.check();", on),
            Some(ActionKind::Uncheck) => return js!("await {}.uncheck();", on),
            _ => {}
        }
        let held = Source::joining(modifiers.iter().map(|key| Source::string(key)), ", ");
        let button = match button {
            Button::Left => None,
            Button::Right => Some(js!("button: 'right'")),
            Button::Middle => Some(js!("button: 'middle'")),
        };
        let options: Vec<Source> =
            button.into_iter().chain((!modifiers.is_empty()).then(|| js!("modifiers: [{}]", held))).collect();
        let options = if options.is_empty() { js!("") } else { js!("{ {} }", Source::joining(options, ", ")) };
        if count == 2 { js!("await {}.dblclick({});", on, options) } else { js!("await {}.click({});", on, options) }
    }

    /// A restyled checkbox is hidden or lies under its picture, and Playwright reaches it only through its label.
    fn pointed_at(&self, id: NodeId) -> Source {
        let (page, node) = (self.locating.page, &self.locating.page[id]);
        if let Some(pointed) = self.pointed {
            return self.locating.locator(pointed);
        }
        let next = page.ids().contains(&node.end).then_some(node.end);
        let is_picture = |next: NodeId| {
            let is_decoration = !page[next].is_text() && page.text_count(next) == 0 && page[next].tag != "br";
            page[next].parent == node.parent
                && (is_decoration || (page[next].tag == "label" && node.classes().count() > 0))
        };
        let is_restyled = node.is(Flags::HIDDEN | Flags::CLIPPED) || next.is_some_and(is_picture);
        let label =
            (node.tag == "input" && self.is_checkable(id) && is_restyled).then(|| page.label_elements(id).next());
        self.locating.locator(label.flatten().unwrap_or(id))
    }

    fn choice(&self, id: NodeId, chosen: &[NodeId]) -> Source {
        let page = self.locating.page;
        let option = |&option: &NodeId| {
            let (label, given) = (page[option].name.as_str(), named(self.value()));
            let index = page.options(id).position(|other| other == option).unwrap_or_default();
            let is_first = page.options(id).position(|other| page[other].name == label) == Some(index);
            let sayable = Source::exactly(label, self.locating.secrets).filter(|_| is_first);
            match (given, sayable) {
                (Some((name, text)), _) if text != label && page[option].attribute(".value") == Some(text) => {
                    js!("{ value: {} }", Source::variable(name, text))
                }
                (_, Some(label)) => js!("{ label: {} }", label),
                _ => js!("{ index: {} }", Source::scalar(index)),
            }
        };
        js!("await {}.selectOption({});", self.locating.locator(id), one_or_list(chosen.iter().map(option).collect()))
    }

    fn scroll(&self, id: NodeId, scroll: &Scroll) -> Source {
        let (across, down) = match scroll.unit {
            ScrollUnit::Pixel => (js!(""), js!("")),
            ScrollUnit::View => (js!(" * pane.clientWidth"), js!(" * pane.clientHeight")),
            ScrollUnit::Whole => (js!(" * pane.scrollWidth"), js!(" * pane.scrollHeight")),
        };
        let by = |amount: f64, unit| if amount == 0.0 { js!("0") } else { js!("{}{}", Source::scalar(amount), unit) };
        let pane = if id == 0 { js!("page.locator('html')") } else { self.locating.locator(id) };
        js!(
            "await {}.evaluate((pane) => pane.scrollBy({}, {}));",
            pane,
            by(scroll.across, across),
            by(scroll.down, down)
        )
    }
}
