//! Web storage, cookies and routes.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Report, invalid};
use crate::{Operation, Result, request};

#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub enum Area {
    #[default]
    Local,
    Session,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub enum StorageAction {
    Get,
    Set,
    Delete,
    Clear,
    List,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct StorageArguments {
    #[serde(default)]
    area: Area,
    action: StorageAction,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<String>,
}
request!(StorageArguments as "useStorage" => Stored);

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct Stored {
    /// The item, or for `list` an object of them all; otherwise null.
    #[schemars(extend("tsType" = "unknown"))]
    value: Value,
}

pub async fn storage(op: &Operation, request: StorageArguments) -> Result<Stored> {
    use StorageAction::{Clear, Delete, Get, List, Set};
    if matches!(request.action, Get | Set | Delete) != request.name.is_some() {
        return Err(invalid("get, set and delete need a name; clear and list take none"));
    }
    if (request.action == Set) != request.value.is_some() {
        return Err(invalid("set needs a value, and nothing else takes one"));
    }
    match request.action {
        Set | Delete | Clear => op.begin_effect(),
        Get | List => {}
    }
    op.ask(&request).await
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub enum CookiesAction {
    List,
    Add,
    Clear,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct CookiesArguments {
    action: CookiesAction,
    /// List or clear only what these would be sent.
    #[serde(skip_serializing_if = "Option::is_none")]
    urls: Option<Vec<String>>,
    /// Each has name, value, and url or domain and path.
    #[serde(skip_serializing_if = "Option::is_none")]
    cookies: Option<Vec<Map<String, Value>>>,
}
request!(CookiesArguments as "useCookies" => Option<Vec<Map<String, Value>>>);

#[derive(Serialize, JsonSchema)]
pub struct Cookies {
    #[serde(skip_serializing_if = "Option::is_none")]
    cookies: Option<Vec<Map<String, Value>>>,
    #[serde(flatten)]
    report: Report,
}

pub async fn cookies(op: &Operation, request: CookiesArguments) -> Result<Cookies> {
    if (request.action == CookiesAction::Add) != request.cookies.is_some() {
        return Err(invalid("add needs cookies, and nothing else takes them"));
    }
    // Playwright takes an empty list for all of them.
    if request.urls.as_ref().is_some_and(Vec::is_empty) {
        return Err(invalid("urls is empty; leave it out to mean every cookie"));
    }
    let changes = request.action != CookiesAction::List;
    if changes {
        op.begin_effect();
    }
    let report = if changes { Report::status("executed") } else { Report::default() };
    Ok(Cookies { cookies: op.ask(&request).await?, report })
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub enum RouteAction {
    Fulfill,
    Abort,
    Remove,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct RouteArguments {
    action: RouteAction,
    /// A URL glob.
    pattern: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    body: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    content_type: Option<String>,
}
request!(RouteArguments as "route" => ());

pub async fn route(op: &Operation, request: RouteArguments) -> Result<Report> {
    if request.status.is_some_and(|status| !(200..600).contains(&status)) {
        return Err(invalid("status must be from 200 to 599"));
    }
    op.ask(&request).await?;
    Ok(Report::status(if request.action == RouteAction::Remove { "removed" } else { "installed" }))
}
