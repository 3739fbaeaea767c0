//! Every command, declared once. SDK validation, TypeScript types, the CLI, MCP tools and the reference derive from it.

mod deciding;
mod export;
mod extract;
mod goal;
mod models;
mod native;
mod page;
mod semantic;

use std::sync::LazyLock;

use crate::Command;
use crate::describe::Types;

pub fn all() -> &'static [Command] {
    static TABLE: LazyLock<Vec<Command>> = LazyLock::new(|| {
        let mut table = Vec::new();
        table.extend(page::commands());
        table.extend(native::commands());
        table.extend(deciding::commands());
        table.extend(extract::commands());
        table.extend(goal::commands());
        table.extend(export::commands());
        table.extend(semantic::commands());
        table.extend(models::commands());
        table
    });
    &TABLE
}

pub fn find(name: &str) -> Option<&'static Command> {
    all().iter().find(|command| command.name == name)
}

/// Every request that a command can make of the driver.
pub(crate) fn requests(types: &mut Types) {
    deciding::requests(types);
    goal::requests(types);
    page::requests(types);
    semantic::requests(types);
    native::requests(types);
}
