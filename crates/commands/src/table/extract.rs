//! Reading data from a page.

use jev_operations::extract;

use crate::{Command, command};

pub fn commands() -> Vec<Command> {
    vec![
        command!(
            "extract",
            ReadOnly,
            extract::extract,
            "Copy named values or records from the page, each with its evidence."
        )
        .asking_judges(),
    ]
}
