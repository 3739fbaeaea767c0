//! One element or text of a page.

use bitflags::bitflags;
use compact_str::CompactString;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A node's place in one [`Page`](crate::Page), in document order. It means nothing in another observation.
pub type NodeId = usize;

/// Names a live element to the driver, across observations.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Address {
    pub document: u32,
    pub node: u32,
}

bitflags! {
    /// Facts that the probe reports. Its own table is generated from this one.
    #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
    pub struct Flags: u32 {
        /// Starts a new line.
        const BLOCK = 1;
        /// Its block meets the viewport.
        const ON_SCREEN = 1 << 1;
        /// `visibility: hidden`, or an unrendered input that can still be operated.
        const HIDDEN = 1 << 2;
        /// In a box that is collapsed, or shown to screen readers only.
        const CLIPPED = 1 << 3;
        const ARIA_HIDDEN = 1 << 4;
        const INERT = 1 << 5;
        /// A `<dialog>` opened with `showModal`.
        const MODAL = 1 << 6;
        const FIXED = 1 << 7;
        /// Has more content than it shows; `.scroll` holds top, height and full height.
        const SCROLLS = 1 << 8;
        const PREFORMATTED = 1 << 9;
        /// The pointer cursor starts here.
        const POINTER = 1 << 10;
        const LISTENS = 1 << 11;
        const TABBABLE = 1 << 12;
        const FOCUSED = 1 << 13;
        const EDITABLE = 1 << 14;
        const DISABLED = 1 << 15;
        const READ_ONLY = 1 << 16;
        const CHECKED = 1 << 17;
        const MIXED = 1 << 18;
        const SELECTED = 1 << 19;
        const FILLED = 1 << 20;
        /// A password: its value never leaves the page.
        const SECRET = 1 << 21;
        const SHADOW_HOST = 1 << 22;
        const SHADOW_CHILD = 1 << 23;
        /// Its text is struck through.
        const STRUCK = 1 << 24;
    }
}

#[derive(Debug, Clone, Default, Hash)]
pub struct Node {
    pub parent: Option<NodeId>,
    /// One past its last descendant.
    pub end: NodeId,
    /// Index into [`Page::frames`](crate::Page::frames).
    pub frame: usize,
    /// Empty for a text.
    pub tag: CompactString,
    /// The ARIA role; empty when it has none.
    pub role: CompactString,
    /// An element's accessible name (computed for controls, images and labelled containers), or a text's content.
    pub name: CompactString,
    /// A text has its parent's.
    pub flags: Flags,
    pub(crate) key: u32,
    pub(crate) nth_child: u32,
    /// Name and value in turn.
    pub(crate) attributes: std::sync::Arc<[CompactString]>,
}

impl Node {
    pub fn is_text(&self) -> bool {
        self.tag.is_empty()
    }

    /// Whether any of `flags` is set.
    pub fn is(&self, flags: Flags) -> bool {
        self.flags.intersects(flags)
    }

    /// An attribute that the probe keeps (see `js/probe/facts.ts`). Names with a leading dot are live properties.
    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes().find(|(key, _)| *key == name).map(|(_, value)| value)
    }

    pub fn attributes(&self) -> impl Iterator<Item = (&str, &str)> {
        self.attributes.chunks_exact(2).map(|pair| (pair[0].as_str(), pair[1].as_str()))
    }

    /// An ARIA state such as `aria-expanded`, where it is plainly true or false.
    pub fn state(&self, name: &str) -> Option<bool> {
        self.attribute(name)?.parse().ok()
    }

    pub fn classes(&self) -> impl Iterator<Item = &str> {
        self.attribute("class").unwrap_or_default().split_ascii_whitespace()
    }

    /// Whether it matched the selector at `index` in the observation's `marks`.
    pub fn has_mark(&self, index: usize) -> bool {
        self.attributes().any(|(key, value)| key == ".mark" && value.parse() == Ok(index))
    }

    /// The `type` of an `<input>` in lower case; empty for other elements.
    pub fn input_type(&self) -> CompactString {
        if self.tag != "input" {
            return CompactString::default();
        }
        CompactString::from(self.attribute("type").unwrap_or("text")).to_ascii_lowercase()
    }

    pub fn has_role(&self, roles: &[&str]) -> bool {
        roles.contains(&self.role.as_str())
    }

    /// Whether it is a text that is more than white space.
    pub fn has_words(&self) -> bool {
        self.is_text() && !self.name.trim_ascii().is_empty()
    }
}
