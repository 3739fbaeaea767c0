//! The questions of a goal. Code lists the prospects, each with what the page's words say for it.

use std::sync::Arc;

use jev_page::{Describer, NodeId, Page, Secrets};

use crate::{Offer, Offered};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Topic {
    /// Which field takes a value?
    Field,
    /// Which control leads towards the goal?
    Next,
    /// Which button saves the form as the goal means it?
    Commit,
    /// Which option means the same as a value? The caller has allowed the value to be disclosed.
    Option,
}

impl Topic {
    /// What a judge outside the process is asked about the subject.
    pub fn wording(self) -> &'static str {
        match self {
            Topic::Field => "`wanted` names a value that is to be entered. Which field of the form is meant for it?",
            Topic::Next => "`wanted` is a goal. Which one of these moves brings it closest, or is it reached already?",
            Topic::Commit => {
                "`wanted` is a goal, and its form is filled in. Which button carries it out, and does no more?"
            }
            Topic::Option => "`wanted` is a value. Which option means the same?",
        }
    }
}

#[derive(Debug, Clone)]
pub struct Prospect {
    /// None for the claim that the goal is reached.
    pub node: Option<NodeId>,
    pub operation: &'static str,
    pub name: String,
    /// From 0 to about 1: how far words and markup speak for it.
    pub evidence: f32,
    /// No judge may pick it when this is false.
    pub is_allowed: bool,
}

#[derive(Debug, Clone)]
pub struct GoalQuestion {
    pub topic: Topic,
    pub page: Arc<Page>,
    pub subject: String,
    /// The subject's telling words, for comparing meanings.
    pub gist: String,
    pub prospects: Vec<Prospect>,
    pub floor: f64,
}

impl GoalQuestion {
    pub(crate) fn allows(&self, index: usize) -> bool {
        self.prospects.get(index).is_some_and(|prospect| prospect.is_allowed)
    }

    /// The allowed prospects with most evidence, best first.
    pub fn shortlist(&self, limit: usize) -> Vec<usize> {
        let mut indices: Vec<usize> = (0..self.prospects.len()).filter(|&index| self.allows(index)).collect();
        indices.sort_by(|&a, &b| self.prospects[b].evidence.total_cmp(&self.prospects[a].evidence));
        indices.truncate(limit);
        indices
    }

    pub(crate) fn offer(&self, secrets: &Secrets, limit: usize) -> Offer {
        let mut describer = Describer::new(&self.page, secrets);
        let mut shortlist = self.shortlist(limit);
        shortlist.sort_unstable();
        let offered = |index: usize| {
            let Prospect { node, operation, name, .. } = &self.prospects[index];
            Offered {
                index,
                operation: Some((*operation).to_owned()),
                role: node.map_or("page", |id| describer.role(id)).to_owned(),
                name: describer.show(name, 80),
                context: node.map(|id| describer.context(id)).unwrap_or_default(),
                detail: None,
            }
        };
        let subject = if self.topic == Topic::Option { self.subject.clone() } else { secrets.mask(&self.subject) };
        Offer { subject, options: shortlist.into_iter().map(offered).collect() }
    }
}
