//! What a run may touch: its hosts, the instruction's limits, and effects that need asking for.

use std::collections::HashMap;

use jev_language::lexicon::Phrase;
use jev_operations::hosts::Hosts;
use jev_page::{NodeId, Page, quoted};

use super::{Planner, Stop};
use crate::brief::{Aim, Brief};
use crate::report::{Obstacle, Reason};
use crate::survey::buttons::Risk;
use crate::survey::{caption, destination};
use crate::vocabulary::{begins, says};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Authority {
    /// What the instruction says, and no more.
    Instruction,
    /// No sending, publishing, buying, deleting or account change, whatever it says.
    Harmless,
    /// Links only, and none on a guess.
    Visitor,
}

#[derive(Debug, Clone)]
pub struct Rules {
    pub hosts: Hosts,
    pub authority: Authority,
    /// The values that may be disclosed to match an option by meaning, each with the confidence that it needs.
    pub semantic: HashMap<String, f64>,
    pub has_writer: bool,
    /// The caller will check the outcome, and has not been satisfied yet.
    pub is_checked: bool,
}

impl Rules {
    /// A frame with no host of its own, such as `about:srcdoc`, is its parent's.
    pub fn allows(&self, url: &str) -> bool {
        !url.starts_with("http") || self.hosts.allows(url)
    }

    pub fn controls(&self, page: &Page) -> Vec<NodeId> {
        let mut allowed: Vec<bool> = Vec::new();
        for frame in &page.frames {
            let outer = frame.owner.and_then(|owner| allowed.get(page[owner].frame).copied());
            allowed.push(self.allows(&frame.url) && outer != Some(false));
        }
        page.controls().filter(|&id| allowed[page[id].frame] && !page.is_blocked(id)).collect()
    }

    /// Why a control may not be pressed, if it may not.
    pub fn objection(&self, page: &Page, brief: &Brief, id: NodeId) -> Option<Stop> {
        let name = caption(page, id);
        let refuse = |obstacle, why: &str| {
            Some(Stop::new(Reason::PermissionRequired, obstacle, format!("{} {why}", quoted(&name))).at(id))
        };
        let action = page
            .form_of(id)
            .filter(|_| page[id].role == "button")
            .and_then(|form| page[id].attribute("formaction").or(page[form].attribute("action")));
        let posts_to =
            action.and_then(|action| url::Url::parse(&page.frames[page[id].frame].base).ok()?.join(action).ok());
        if let Some(url) = destination(page, id).or(posts_to).filter(|url| !self.allows(url.as_str())) {
            return refuse(
                Obstacle::HostNotAllowed,
                &format!("leads to {}, which is not an allowed host", url.host_str().unwrap_or_default()),
            );
        }
        if brief.forbids(&name) {
            return refuse(Obstacle::Forbidden, "is ruled out by the instruction");
        }
        let risk = Risk::of(&name)?;
        match self.authority {
            Authority::Instruction if brief.asks_for(risk, &name) => None,
            Authority::Instruction => {
                refuse(Obstacle::NotAsked, "does something that the instruction does not ask for")
            }
            _ => refuse(
                Obstacle::NeedsConsent,
                "would send, publish, buy, delete or change an account, which needs --yes",
            ),
        }
    }
}

impl Brief {
    pub fn forbids(&self, name: &str) -> bool {
        !self.limits.things.is_empty() && {
            let name = Phrase::new(name);
            self.limits.things.iter().any(|limit| name.share_in(limit) > 0.85)
        }
    }

    /// Only a verb asks: "open the Delete page" and "a note on how to pay" do not.
    pub fn asks_for(&self, risk: Risk, name: &str) -> bool {
        let mut verbs = self.tasks.iter().flat_map(|task| task.verbs.iter().chain(&task.commit));
        let name = Phrase::new(name);
        verbs.any(|verb| says(&risk.asked_by(), verb) || Phrase::new(verb).relatedness(&name) > 0.85)
    }
}

impl Planner<'_> {
    pub(super) fn objection(&self, id: NodeId) -> Option<Stop> {
        self.rules.objection(self.page, self.brief, id)
    }

    /// Why the task may not have its effect at all, whatever the button is called.
    pub(super) fn objection_to_effect(&self) -> Option<Stop> {
        let is_grave = self.task.aim == Aim::Remove
            || self.task.verbs.iter().chain(&self.task.commit).any(|verb| begins("grave", verb))
            || (matches!(self.task.aim, Aim::Change | Aim::Create) && says("account-noun", &self.task.text));
        let message = format!(
            "{} would send, publish, buy, delete or change an account, which needs --yes",
            quoted(&self.task.text)
        );
        (is_grave && self.rules.authority != Authority::Instruction)
            .then(|| Stop::new(Reason::PermissionRequired, Obstacle::NeedsConsent, message))
    }

    pub(super) fn may_type(&self) -> bool {
        !self.brief.limits.typing && self.rules.authority != Authority::Visitor
    }
}
