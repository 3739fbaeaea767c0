//! What a button does to its form, and which controls need the caller's say-so.

use jev_page::{ControlKind, Flags, NodeId, Page};

use super::{caption, destination};
use crate::vocabulary::{begins, equals, says};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Commit,
    /// Goes to a wizard's next step.
    Advance,
    SignIn,
    /// Runs a search or a filter.
    Ask,
    Retreat,
    Other,
}

#[derive(Debug, Clone)]
pub struct Button {
    pub id: NodeId,
    pub caption: String,
    pub role: Role,
    /// The browser submits the form with it.
    pub submits: bool,
}

impl Button {
    /// None for what is no button: a field, a tab, a plain link.
    pub fn of(page: &Page, id: NodeId) -> Option<Button> {
        let node = &page[id];
        if page.kind(id) != ControlKind::Pressable
            || node.is(Flags::CLIPPED)
            || node.has_role(&["tab", "treeitem"])
            || node.tag == "summary"
        {
            return None;
        }
        let caption = caption(page, id);
        let role = match &caption {
            text if begins("retreat", text) => Role::Retreat,
            text if begins("enter-site", text) => Role::SignIn,
            text if equals("advance", text) || (begins("advance", text) && !begins("commit", text)) => Role::Advance,
            text if begins("ask", text) => Role::Ask,
            text if begins("commit", text) => Role::Commit,
            _ => Role::Other,
        };
        let kind = node.attribute("type").unwrap_or(if node.tag == "button" { "submit" } else { "" });
        let submits = matches!(kind, "submit" | "image") && page.form_of(id).is_some();
        let is_plain_link = destination(page, id).is_some() && !(role == Role::Advance && node.role == "button");
        (!is_plain_link).then_some(Button { id, caption, role, submits })
    }

    /// Whether it takes a form onwards.
    pub fn goes_forward(&self) -> bool {
        !matches!(self.role, Role::Retreat | Role::Other) || (self.submits && self.role == Role::Other)
    }
}

/// An effect that happens only where the caller asked for it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Risk(&'static str);

const RISKS: [&str; 5] = ["sending", "publishing", "buying", "deleting", "account"];

impl Risk {
    /// Every such effect that a question speaks of.
    pub fn all_in(question: &str) -> Vec<Risk> {
        RISKS.into_iter().filter(|kind| says(kind, question)).map(Risk).collect()
    }

    /// A long text that merely starts with such a word is a title, and no command.
    pub fn of(caption: &str) -> Option<Risk> {
        let after_and = caption.split_once(" and ").or(caption.split_once(" & ")).map_or("", |(_, rest)| rest);
        let is_so = |kind: &&str| begins(kind, caption) || begins(kind, after_and);
        RISKS.into_iter().find(is_so).filter(|_| caption.split_whitespace().count() <= 8).map(Risk)
    }

    /// The list of the words that ask for it.
    pub fn asked_by(self) -> String {
        format!("{}-asked", self.0)
    }
}
