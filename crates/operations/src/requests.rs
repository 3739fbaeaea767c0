//! What the core operations ask of the driver.

use jev_page::{Address, FrameWalk, Target, Witnesses};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Held, request};

/// Walks every frame.
#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Observe {
    /// CSS selectors; a node says which of them it matches.
    pub marks: Vec<String>,
    pub exclude: Vec<String>,
    pub max_nodes: usize,
}
request!(Observe as "observe" => Walks);

#[derive(Debug, Deserialize, JsonSchema)]
pub struct Walks(#[schemars(with = "serde_json::Value")] pub Vec<FrameWalk>);

/// Marks elements that have pointer listeners, and says whether it found new ones.
#[derive(Debug, Serialize, JsonSchema)]
pub struct FindListeners {}
request!(FindListeners as "findListeners" => bool);

/// Returns at the page's next change, or after `ms`.
#[derive(Debug, Serialize, JsonSchema)]
pub struct AwaitChange {
    pub ms: u64,
}
request!(AwaitChange as "awaitChange" => ());

/// Runs Playwright's actionability waits, and so the caller's locator handlers, for up to `ms`. It sends no input.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Steady {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub address: Option<Address>,
    pub ms: u64,
}
request!(Steady as "steady" => ());

/// Reads a control as it is now. The reply is null when it is gone.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Inspect {
    pub address: Address,
    /// What was typed. A password's value is reported only if it equals this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub typed: Option<String>,
}
request!(Inspect as "inspect" => Option<ControlState>);

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ControlState {
    pub value: Option<String>,
    pub value_now: Option<String>,
    pub checked: Option<bool>,
    /// The labels of a native select's chosen options.
    pub selected: Vec<String>,
    pub focused: bool,
}

/// The element that a Locator or a Playwright selector matches. It fails unless there is exactly one.
#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Resolve {
    Locator(Held),
    Selector {
        selector: String,
        /// An index into Playwright's `page.frames()`.
        frame: usize,
    },
}
request!(Resolve as "resolve" => Address);

/// One guarded input. Without a target, keys go wherever the focus is.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Gesture<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<&'a Target>,
    pub input: &'a Input,
    /// False for a control that is hidden by design, and worked without the pointer.
    #[serde(rename = "checksCover")]
    pub checks_cover: bool,
}
request!(Gesture<'_> as "gesture" => Performed);

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Button {
    #[default]
    Left,
    Right,
    Middle,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Input {
    Click {
        button: Button,
        count: u8,
        modifiers: Vec<String>,
    },
    Hover,
    Focus,
    Blur,
    /// Takes the focus away and gives it back.
    Commit,
    /// Scrolls the target into view.
    Reveal,
    Scroll(Scroll),
    /// Keys or chords, in turn.
    Keys {
        keys: Vec<String>,
    },
    /// `by_key` sends each character as a key press, for fields that listen to nothing else.
    Text {
        text: String,
        replaces: bool,
        by_key: bool,
    },
    /// Makes these the chosen options of a native select.
    Choose {
        options: Vec<Witnesses>,
    },
    /// Sets the value of a native picker or range.
    Assign {
        value: String,
    },
    /// Gives files to a file input.
    Files {
        paths: Vec<String>,
    },
    /// Clicks, and gives files to the chooser that opens.
    PickFiles {
        paths: Vec<String>,
    },
    Drag {
        to: Target,
    },
}

impl Input {
    pub const CLICK: Input = Input::Click { button: Button::Left, count: 1, modifiers: Vec::new() };

    pub fn key(key: &str) -> Input {
        Input::Keys { keys: vec![key.to_owned()] }
    }
}

#[derive(Debug, Clone, Copy, Serialize, JsonSchema)]
#[schemars(inline)]
pub struct Scroll {
    pub across: f64,
    pub down: f64,
    pub unit: ScrollUnit,
}

#[derive(Debug, Clone, Copy, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ScrollUnit {
    Pixel,
    View,
    Whole,
}

/// Why no input was sent.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Obstacle {
    /// The witnesses no longer hold.
    Stale,
    Covered {
        by: u32,
        /// The document of `by`, if not the target's.
        document: Option<u32>,
    },
    Hidden,
    Disabled,
    Moving,
    Unfocusable,
    /// There is no further to scroll.
    AtEnd,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Delivery {
    Delivered,
    /// It would have landed elsewhere, and the page saw none of it.
    Blocked,
    /// It began on the target, which then moved or changed; the rest was blocked.
    Interrupted,
    /// The guard saw nothing, so nobody knows where it went.
    Unseen,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Performed {
    Obstacle(Obstacle),
    Sent(Box<Sent>),
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct Sent {
    pub delivery: Delivery,
    /// The target just afterwards, unless it is gone or a dialog blocks the page.
    pub state: Option<ControlState>,
    /// For an HTML drag, whether the drop fired on the destination.
    pub dropped: Option<bool>,
    /// For a click, what took it: the target, or the label or frame that is drawn in its place.
    pub pointed: Option<u32>,
    /// The input replaced the document of its frame or of the tab.
    pub navigated: bool,
    pub happenings: Happenings,
}

impl Sent {
    /// False for a scroll that had no further to go.
    pub fn moved(&self) -> bool {
        self.delivery == Delivery::Delivered
    }
}

/// What the tab did on its own since the driver last said.
#[derive(Debug, Default, Deserialize, JsonSchema)]
pub struct Happenings {
    pub url: String,
    /// The latest dialog, whether held or answered by the caller's own listener.
    pub dialog: Option<Dialog>,
    pub popups: Vec<Popup>,
    pub downloads: Vec<StartedDownload>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Dialog {
    pub id: u32,
    #[serde(rename = "type")]
    pub kind: String,
    pub message: String,
    pub default_value: String,
    pub page_id: u32,
    /// It is still open, and blocks the page.
    pub pending: bool,
    /// How it was answered, where the browser says.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accepted: Option<bool>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Popup {
    pub page_id: u32,
    pub url: String,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct StartedDownload {
    pub id: u32,
    pub filename: String,
}

/// Reports happenings, waiting up to `ms` for the first. A pending dialog is always among them.
#[derive(Debug, Serialize, JsonSchema)]
pub struct AwaitHappening {
    pub ms: u64,
}
request!(AwaitHappening as "awaitHappening" => Happenings);

#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct AnswerDialog {
    pub id: u32,
    pub accept: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prompt_text: Option<String>,
}
request!(AnswerDialog as "answerDialog" => Happenings);

#[derive(Debug, Serialize, JsonSchema)]
pub struct SaveDownload {
    pub id: u32,
    pub path: String,
}
request!(SaveDownload as "saveDownload" => ());

/// Navigates, as far as `DOMContentLoaded` or a dialog.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Goto {
    pub url: String,
}
request!(Goto as "goto" => Happenings);

/// Calls one of the caller's functions with `argument`, or with the Page if there is none. Only `true` is true.
#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct CallBack {
    pub function: Held,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub argument: Option<serde_json::Value>,
    pub timeout_ms: u64,
}
request!(CallBack as "callBack" => bool);
