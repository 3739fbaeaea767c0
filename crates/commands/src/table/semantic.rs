//! Checking what a page says by its meaning.

use jev_operations::semantic;

use crate::describe::Types;
use crate::{Command, command};

pub fn commands() -> Vec<Command> {
    let commands = [
        command!("semantic_locate", ReadOnly, semantic::locate, "Find the text that a description means."),
        command!("semantic_locate_batch", ReadOnly, semantic::locate_batch, "Find several described texts at once."),
        command!(
            "semantic_compare",
            ReadOnly,
            semantic::compare,
            "Say whether a text on the page bears out an expectation."
        ),
        command!("semantic_compare_batch", ReadOnly, semantic::compare_batch, "Make several comparisons at once."),
        command!(
            "semantic_assert",
            ReadOnly,
            semantic::assert,
            "Fail unless a text on the page surely bears out an expectation."
        ),
        command!("semantic_assert_batch", ReadOnly, semantic::assert_batch, "Make several assertions at once."),
    ];
    commands.map(Command::asking_judges).into()
}

pub fn requests(types: &mut Types) {
    types.request::<semantic::ReadAttribute>();
}
