//! What a page is: the probe's facts as one tree, and what they mean. No I/O.
//!
//! [`Page::parse`] builds the tree; each module adds the methods of one subject to [`Page`].

mod calendar;
mod content;
mod context;
mod controls;
mod element;
pub mod find;
mod fingerprint;
mod labels;
pub mod markdown;
mod node;
mod popups;
mod records;
mod refs;
mod secrets;
mod sections;
mod selector;
pub mod snapshot;
pub mod sources;
mod tables;
mod text;
mod tree;
mod walk;
mod widgets;

pub use calendar::Calendar;
pub use content::Content;
pub use context::{Context, ContextKind};
pub use controls::{Checked, ControlKind};
pub use element::{Describer, Element, ElementOption};
pub use fingerprint::{Target, Testimony, Witnesses};
pub use node::{Address, Flags, Node, NodeId};
pub use popups::Popup;
pub use refs::{Refs, is_ref};
pub use secrets::{Echo, Secrets};
pub use selector::Selector;
pub use text::{TextRun, clip, quoted};
pub use tree::{Frame, Page, Scroll, public_url};
pub use walk::FrameWalk;
pub use widgets::DatePart;
