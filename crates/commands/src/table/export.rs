//! A session as a test.

use jev_operations::export;

use crate::{Command, command};

pub fn commands() -> Vec<Command> {
    vec![
        command!("export", ReadOnly, export::export, "Give this session's actions as a Playwright test.")
            .positional(&["filename"]),
    ]
}
