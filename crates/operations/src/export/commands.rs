//! The Playwright statements for commands that send no input to an element.

use jev_page::{Page, Secrets, is_ref};
use serde_json::{Map, Value};

use super::source::{Source, js};
use super::statements::entered;
use super::{Placement, locating};
use crate::{Operation, View};

/// These matter to what follows, and are left for the reader to write.
const UNWRITTEN: &[&str] =
    &["evaluate", "init_script", "route", "storage", "cookies", "semantic_assert", "semantic_assert_batch"];

/// A command as it was given, to be written down once it has succeeded.
pub struct Given {
    name: &'static str,
    arguments: Map<String, Value>,
    /// The observation in which its ref was given.
    page: Option<std::sync::Arc<Page>>,
    first_entry: usize,
}

struct Writing<'a> {
    op: &'a Operation,
    given: &'a Given,
    secrets: &'a Secrets,
}

impl Operation {
    pub fn giving(&self, name: &'static str, arguments: &Map<String, Value>) -> Given {
        let first_entry = self.journal(|journal| journal.entries.len());
        Given { name, arguments: arguments.clone(), page: self.session.latest(), first_entry }
    }

    pub fn record_command(&self, given: &Given, result: &str) {
        let writing = Writing { op: self, given, secrets: &self.session.secrets() };
        let is_for_chooser = given.name == "file_upload" && writing.target().is_none();
        let written = match given.name {
            "navigate_back" => Some(js!("await page.goBack();")),
            "navigate_forward" => Some(js!("await page.goForward();")),
            "reload" => Some(js!("await page.reload();")),
            "resize" => Some(js!(
                "await page.setViewportSize({ width: {}, height: {} });",
                writing.number("width"),
                writing.number("height")
            )),
            "tabs" => writing.tabs(result),
            "mouse" => Some(writing.mouse()),
            "wait_for" => writing.wait(),
            "assert" => writing.assertion(),
            "file_upload" if self.code().is_empty() => writing.upload(),
            name if UNWRITTEN.contains(&name) => None,
            _ => return,
        };
        let placement = if is_for_chooser { Placement::BeforeLatestInput } else { Placement::At(given.first_entry) };
        self.place(written.unwrap_or_else(|| js!("// Not exported: {}.", Source::string(given.name))), placement);
    }
}

impl Writing<'_> {
    fn word(&self, key: &str) -> Option<&str> {
        self.given.arguments.get(key)?.as_str()
    }

    fn text(&self, text: &str) -> Source {
        entered(text, None, self.secrets)
    }

    fn number(&self, key: &str) -> Source {
        Source::scalar(self.given.arguments.get(key).filter(|number| number.is_number()).cloned().unwrap_or(0.into()))
    }

    fn target(&self) -> Option<&str> {
        self.word("ref").or(self.word("target"))
    }

    fn locator(&self) -> Option<Source> {
        let target = self.target()?;
        if !is_ref(target) {
            let is_in_frame = self.given.arguments.get("frame").is_some_and(|frame| frame.as_u64() > Some(0));
            let root = if is_in_frame { js!("page.frames()[{}]", self.number("frame")) } else { js!("page") };
            return Some(js!("{}.locator({})", root, self.text(target)));
        }
        [self.given.page.clone(), self.op.session.latest()].into_iter().flatten().find_map(|page| {
            let id = self.op.session.resolve(target, &page).ok()?;
            Some(locating(&page, &View::default(), self.secrets).locator(id))
        })
    }

    fn tabs(&self, result: &str) -> Option<Source> {
        let result: Value = serde_json::from_str(result).ok()?;
        let selected = result["tabs"].as_array()?.iter().position(|tab| tab["selected"] == true);
        let selecting = selected.map(selecting_tab);
        let closing = match self.given.arguments.get("index") {
            Some(_) => js!("await page.context().pages()[{}].close();", self.number("index")),
            None => js!("await page.close();"),
        };
        match self.word("action") {
            Some("new") => Some(js!("page = await page.context().newPage();")),
            Some("select") => selecting,
            Some("close") => Some(Source::joining(std::iter::once(closing).chain(selecting), "\n")),
            _ => Some(Source::default()),
        }
    }

    fn mouse(&self) -> Source {
        let point = js!("{}, {}", self.number("x"), self.number("y"));
        let button = js!("{ button: {} }", Source::string(self.word("button").unwrap_or("left")));
        let moving = self.given.arguments.contains_key("x").then(|| js!("await page.mouse.move({});", point));
        let then = match self.word("action") {
            Some("click") => return js!("await page.mouse.click({}, {});", point, button),
            Some("down") => Some(js!("await page.mouse.down({});", button)),
            Some("up") => Some(js!("await page.mouse.up({});", button)),
            Some("wheel") => Some(js!("await page.mouse.wheel({}, {});", self.number("deltaX"), self.number("deltaY"))),
            _ => None,
        };
        Source::joining(moving.into_iter().chain(then), "\n")
    }

    fn wait(&self) -> Option<Source> {
        let seconds = self.given.arguments.get("time").and_then(Value::as_f64);
        let pause =
            seconds.map(|seconds| js!("await page.waitForTimeout({});", Source::scalar((seconds * 1e3) as u64)));
        let shown =
            |key| self.word(key).map(|text| js!("page.getByText({}).filter({ visible: true })", self.text(text)));
        let gone = shown("textGone").map(|texts| js!("await {}.first().waitFor({ state: 'detached' });", texts));
        let come = shown("text").map(|texts| js!("await {}.first().waitFor();", texts));
        let state = Source::string(self.word("state").unwrap_or("visible"));
        let reached = match self.target() {
            Some(_) => Some(js!("await {}.waitFor({ state: {} });", self.locator()?, state)),
            None => None,
        };
        Some(Source::joining([pause, gone, come, reached].into_iter().flatten(), "\n"))
    }

    fn assertion(&self) -> Option<Source> {
        let expected = self.given.arguments.get("expected").filter(|expected| !expected.is_null());
        let expected = expected.map(|expected| expected.as_str().map_or_else(|| expected.to_string(), str::to_owned));
        let text = || expected.as_deref().map(|expected| self.text(expected));
        let not = if expected.as_deref() == Some("false") { js!("not.") } else { js!("") };
        let matcher = match self.word("property")? {
            "url" => return Some(js!("await expect(page).toHaveURL({});", text()?)),
            "title" => return Some(js!("await expect(page).toHaveTitle({});", text()?)),
            "text" => js!("toHaveText({})", text()?),
            "value" => js!("toHaveValue({})", text()?),
            "count" => js!("toHaveCount({})", Source::scalar(expected?.parse::<u64>().ok()?)),
            "visible" => js!("{}toBeVisible()", not),
            "hidden" => js!("{}toBeHidden()", not),
            "enabled" => js!("{}toBeEnabled()", not),
            "checked" => js!("{}toBeChecked()", not),
            _ => return None,
        };
        Some(js!("await expect({}).{};", self.locator()?, matcher))
    }

    /// For an input that is not rendered, or for the chooser that an earlier click opened.
    fn upload(&self) -> Option<Source> {
        let paths = self.given.arguments.get("paths").and_then(Value::as_array).into_iter().flatten();
        let paths = Source::joining(paths.filter_map(Value::as_str).map(|path| self.text(path)), ", ");
        Some(match self.target() {
            Some(_) => js!("await {}.setInputFiles([{}]);", self.locator()?, paths),
            None => js!("page.once('filechooser', (chooser) => chooser.setFiles([{}]));", paths),
        })
    }
}

/// A pop-up may take a moment to appear.
fn selecting_tab(index: usize) -> Source {
    let index = Source::scalar(index);
    js!(
        "while (!page.context().pages()[{}]) await page.context().waitForEvent('page');\npage = page.context().pages()[{}];",
        index,
        index
    )
}
