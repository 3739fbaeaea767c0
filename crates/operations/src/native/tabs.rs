//! Tabs, their history, their frames and their dialogs.

use jev_page::{clip, public_url};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{NoArguments, Outcome, invalid, outcome};
use crate::events::Events;
use crate::navigate::{self, GotoArguments};
use crate::requests::Happenings;
use crate::{Code, Operation, Result, request};

const LARGEST_VIEWPORT: u32 = 16_384;
const LONGEST_TITLE: usize = 200;

#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Traverse {
    Back,
    Forward,
    Reload,
}
request!(Traverse as "traverse" => Happenings);

pub async fn back(op: &Operation, _: NoArguments) -> Result<Events> {
    navigate::travel(op, &Traverse::Back).await
}

pub async fn forward(op: &Operation, _: NoArguments) -> Result<Events> {
    navigate::travel(op, &Traverse::Forward).await
}

pub async fn reload(op: &Operation, _: NoArguments) -> Result<Events> {
    navigate::travel(op, &Traverse::Reload).await
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct ListTabs {}
request!(ListTabs as "listTabs" => Vec<Tab>);

/// Tabs are named by `pageId`. A new one is selected; when the selected one closes, its opener or a neighbour is.
#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ChangeTabs {
    Open {},
    Select(u32),
    Close(u32),
}
request!(ChangeTabs as "changeTabs" => ());

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "ListedTab")]
pub struct Tab {
    pub index: usize,
    pub selected: bool,
    pub url: String,
    pub title: String,
    pub page_id: u32,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub enum TabsAction {
    #[default]
    List,
    New,
    Select,
    Close,
}

#[derive(Deserialize, JsonSchema)]
pub struct TabsArguments {
    action: Option<TabsAction>,
    index: Option<usize>,
    url: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Tabs {
    tabs: Vec<Tab>,
    /// What opening a URL set off.
    #[serde(flatten)]
    opened: Option<Outcome>,
}

pub async fn list(op: &Operation) -> Result<Vec<Tab>> {
    let shown = |tab: Tab| Tab { url: shown_url(op, &tab.url), title: shown_title(op, &tab.title), ..tab };
    Ok(op.ask(&ListTabs {}).await?.into_iter().map(shown).collect())
}

/// Sends later requests to another tab, such as a pop-up.
pub async fn select_page(op: &Operation, page_id: u32) -> Result<()> {
    change(op, ChangeTabs::Select(page_id)).await
}

async fn change(op: &Operation, change: ChangeTabs) -> Result<()> {
    {
        let mut state = op.session.state();
        (state.plan, state.latest) = (None, None);
    }
    op.ask(&change).await
}

pub async fn tabs(op: &Operation, TabsArguments { action, index, url }: TabsArguments) -> Result<Tabs> {
    let action = action.unwrap_or_default();
    if url.is_some() && action != TabsAction::New {
        return Err(invalid("only a new tab takes a url"));
    }
    match action {
        TabsAction::List => {}
        TabsAction::New => {
            if let Some(url) = &url {
                op.check_host(navigate::openable(url)?.as_str())?;
            }
            change(op, ChangeTabs::Open {}).await?;
        }
        TabsAction::Select => {
            let index = index.ok_or_else(|| invalid("selecting a tab needs its index"))?;
            select_page(op, page_id(op, Some(index)).await?).await?;
        }
        TabsAction::Close => change(op, ChangeTabs::Close(page_id(op, index).await?)).await?,
    }
    let events = match url {
        Some(url) => Some(navigate::goto(op, GotoArguments { url }).await?),
        None => None,
    };
    Ok(Tabs { tabs: list(op).await?, opened: events.map(|events| Outcome { status: events.status(), events }) })
}

/// Of the tab at `index`, or else of the selected one.
async fn page_id(op: &Operation, index: Option<usize>) -> Result<u32> {
    let tabs = op.ask(&ListTabs {}).await?;
    let tab = tabs.iter().find(|tab| index.map_or(tab.selected, |index| tab.index == index));
    tab.map(|tab| tab.page_id).ok_or_else(|| match index {
        Some(index) => invalid(format!("there is no tab {index}; {} are open, counted from 0", tabs.len())),
        None => Code::TabClosed.error("the tab is closed already"),
    })
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct ListFrames {}
request!(ListFrames as "listFrames" => Vec<Frame>);

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "ListedFrame")]
pub struct Frame {
    /// What `frame` takes, beside a selector.
    index: usize,
    name: String,
    url: String,
    title: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Frames {
    frames: Vec<Frame>,
}

pub async fn frames(op: &Operation, _: NoArguments) -> Result<Frames> {
    let shown = |Frame { index, name, url, title }| Frame {
        index,
        name: shown_title(op, &name),
        url: shown_url(op, &url),
        title: shown_title(op, &title),
    };
    Ok(Frames { frames: op.ask(&ListFrames {}).await?.into_iter().map(shown).collect() })
}

pub(super) fn shown_url(op: &Operation, url: &str) -> String {
    op.mask(&public_url(url))
}

fn shown_title(op: &Operation, title: &str) -> String {
    clip(&op.mask(title), LONGEST_TITLE)
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct Viewport {
    width: u32,
    height: u32,
}
request!(Viewport as "resize" => ());

pub async fn resize(op: &Operation, viewport: Viewport) -> Result<Viewport> {
    if ![viewport.width, viewport.height].iter().all(|side| (1..=LARGEST_VIEWPORT).contains(side)) {
        return Err(invalid(format!("width and height must be from 1 to {LARGEST_VIEWPORT}")));
    }
    op.session.state().plan = None;
    op.ask(&viewport).await.map(|()| viewport)
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct HandleDialogArguments {
    accept: bool,
    prompt_text: Option<String>,
}

pub async fn handle_dialog(op: &Operation, arguments: HandleDialogArguments) -> Result<Outcome> {
    let dialog = op.pending_dialog().await?;
    op.answer_dialog(dialog.id, arguments.accept, arguments.prompt_text).await?;
    outcome(op).await
}
