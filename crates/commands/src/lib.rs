//! The command table, and the core that runs it. The SDK, the CLI and MCP all come through here.

mod arguments;
mod command;
mod core;
mod describe;
mod habits;
mod judges;
mod report;
mod surface;
pub mod table;

pub use command::{Capability, Command, Effect};
pub use core::{Core, Options};
pub use describe::describe;
pub use judges::decide;
pub use surface::{Exposure, Filter, Shows, Surface};
