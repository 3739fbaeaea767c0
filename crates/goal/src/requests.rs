//! What a goal asks of the driver, beyond what single steps do.

use jev_operations::request;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Lists the parts of the page that are not rendered, such as closed menus and tabs.
#[derive(Debug, Serialize, JsonSchema)]
pub struct ListConcealed {}
request!(ListConcealed as "listConcealed" => Vec<Concealed>);

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Concealed {
    pub document: u32,
    /// The rendered element around it, and the one before it.
    pub parent: u32,
    pub previous: Option<u32>,
    /// The element whose markup points at it.
    pub named_by: Option<u32>,
    pub texts: Vec<String>,
}

/// Lists the tab's navigations and scripted requests. The first of a call starts the noting.
#[derive(Debug, Serialize, JsonSchema)]
pub struct ListExchanges {
    /// Forgets those so far.
    pub afresh: bool,
}
request!(ListExchanges as "listExchanges" => Vec<Exchange>);

#[derive(Debug, Clone, Deserialize, JsonSchema)]
pub struct Exchange {
    pub method: String,
    pub host: String,
    /// Absent until it has ended; 0 when it failed with no answer.
    pub status: Option<u16>,
}
