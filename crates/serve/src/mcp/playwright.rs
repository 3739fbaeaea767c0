//! Playwright MCP's tools and arguments, where ours go by other names.

use jev_operations::Result;

use crate::json::Object;

pub fn translate<'a>(tool: &'a str, _arguments: &mut Object) -> Result<&'a str> {
    Ok(tool)
}
