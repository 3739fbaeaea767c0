//! How a command appears in the CLI and MCP, where its schema does not say.

use jev_operations::Error;
use serde_json::Value;

use crate::{Command, Effect};

pub struct Surface {
    /// The arguments that the command line takes by position. Unless set, the required ones in order.
    pub positionals: Option<&'static [&'static str]>,
    pub shows: Shows,
    pub needs_browser: bool,
    pub exposure: Exposure,
    pub filter: Option<Filter>,
}

/// What the result gains, so that an agent need not ask again.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shows {
    Nothing,
    /// A small tree of the page.
    Page,
    /// What changed on the page.
    Changes,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exposure {
    Everywhere,
    /// MCP answers to it but leaves it out of the tool list, which every prompt pays for.
    Unlisted,
    NotInMcp,
    SdkOnly,
}

/// A command that is a shell filter: all of stdin is its arguments, and stdout is its bare result.
#[derive(Clone, Copy)]
pub struct Filter {
    /// The exit status for a result.
    pub exit_status: fn(&Value) -> i32,
    /// The result that stands for an error. Without it, an error goes to stderr.
    pub failure: Option<fn(&Error) -> Value>,
}

impl Surface {
    pub(crate) fn of(effect: Effect) -> Surface {
        let shows = if effect == Effect::Destructive { Shows::Changes } else { Shows::Nothing };
        Surface { positionals: None, shows, needs_browser: true, exposure: Exposure::Everywhere, filter: None }
    }
}

impl Command {
    pub fn positional(mut self, names: &'static [&'static str]) -> Command {
        self.surface.positionals = Some(names);
        self
    }

    pub fn showing(mut self, shows: Shows) -> Command {
        self.surface.shows = shows;
        self
    }

    /// It asks nothing of the driver, so no browser is started and no session is joined.
    pub fn without_browser(mut self) -> Command {
        self.surface.needs_browser = false;
        self.showing(Shows::Nothing)
    }

    pub fn exposed(mut self, exposure: Exposure) -> Command {
        self.surface.exposure = exposure;
        self
    }

    pub fn filter(mut self, filter: Filter) -> Command {
        self.surface.filter = Some(filter);
        self.positional(&[]).without_browser()
    }
}
