//! The controls that might lead on, each with what its words say for it.

use super::wanted::{Wanted, read, share};
use super::{Authority, Planner};
use crate::brief::Aim;
use crate::survey::buttons::{Button, Risk, Role};
use crate::survey::{caption, data_record, destination, is_chrome, theme};
use crate::vocabulary::{begins, equals, says};
use jev_judge::goal::Prospect;
use jev_language::lexicon::Phrase;
use jev_page::{ControlKind, Flags, NodeId};

/// What is still to be found, and what the page shows of it.
pub(super) struct Search {
    pub(super) wanted: Wanted,
    /// All that the task says, to tell how much of a label is beside the point.
    pub(super) said: Phrase,
    pub(super) theme: Phrase,
    pub(super) is_sought: bool,
}

impl Planner<'_> {
    pub(super) fn search(&self, is_sought: bool) -> Search {
        let (words, subject) = (&self.brief.words, self.task.subject.as_ref());
        let shown = read(&theme(self.page));
        let is_visit = matches!(self.task.aim, Aim::Reach | Aim::Query | Aim::Gesture);
        let all = Wanted::new(self.brief, self.task.words(), |_| 1.0);
        let reached =
            if self.progress.moves > 0 || self.task.aim != Aim::Reach { all.said_by(&shown) } else { Vec::new() };
        let weight = |at: usize| match subject.is_some_and(|subject| subject.span.contains(&at)) {
            _ if self.progress.used.contains(&at)
                || (reached.contains(&at) && !(is_sought && words[at].is_name))
                || words[at].is_control_noun()
                || words[at].is("naming") =>
            {
                0.0
            }
            true => f32::from(is_sought),
            false if self.is_datum(at) && (!is_visit || self.is_searching()) && !is_sought => 0.0,
            false
                if is_sought
                    && self.task.aim == Aim::Change
                    && self
                        .brief
                        .inputs
                        .iter()
                        .any(|input| input.hint_words.contains(&at) || input.words.contains(&at)) =>
            {
                0.0
            }
            false if words[at].value.is_some() && !self.topic_holds(at) => 0.0,
            false => {
                if is_sought {
                    0.5
                } else {
                    1.0
                }
            }
        };
        let said = read(&format!("{} {}", self.task.text, self.task.verbs.join(" ")));
        Search { wanted: Wanted::new(self.brief, self.task.words(), weight), said, theme: shown, is_sought }
    }

    fn topic_holds(&self, at: usize) -> bool {
        !self.is_datum(at)
            && self.task.parts.first().is_some_and(|part| {
                part.words.contains(&at)
                    && !self.brief.words[part.words.start..at].iter().any(|word| word.lower == "with")
            })
    }

    /// How far a text speaks for following it.
    pub(super) fn worth(&self, search: &Search, label: &Phrase) -> f32 {
        let gain = search.wanted.gain(&[label]);
        let is_contrary = label.opposes(&search.said) || label.is_sibling_of(&search.wanted.phrase);
        let own = if gain > 0.0 && !is_contrary {
            (0.45 + 0.55 * gain) * (0.3 + 0.7 * share(label, &search.said))
        } else {
            0.0
        };
        let is_stone = self.brief.waypoints.iter().any(|stone| stone.relatedness(label) > 0.8);
        if is_stone { own.max(0.65) } else { own }
    }

    fn way(&self, search: &Search, id: NodeId) -> Option<Prospect> {
        let page = &**self.page;
        let (name, url) = (caption(page, id), destination(page, id));
        let is_adder =
            self.task.aim == Aim::Create && (begins("adder", &name) || name.to_lowercase().ends_with(" new"));
        let in_form = || {
            page.form_of(id).is_some_and(|form| {
                page.controls_in(form).iter().any(|&field| page.takes_text(field) && !page.is_search_field(field))
            })
        };
        let sends = Button::of(page, id).is_some_and(|button| {
            (button.submits && in_form())
                || (button.role == Role::Commit && !is_adder)
                || matches!(button.role, Role::Retreat | Role::Ask)
        });
        let is_file = page[id].attribute("download").is_some()
            || url.as_ref().is_some_and(|url| !url.scheme().starts_with("http") && url.scheme() != "file");
        let sorts = page.closest(id, |node| node.role == "columnheader").is_some() && !says("sorting", &self.task.text);
        let is_here = url.as_ref().is_some_and(|url| url.as_str() == page.main().url);
        let is_link_only = self.rules.authority == Authority::Visitor && url.is_none() && page.expanded(id).is_none();
        if page.kind(id) != ControlKind::Pressable
            || page.is_disabled(id)
            || page[id].is(Flags::CLIPPED)
            || sends
            || is_file
            || sorts
            || is_here
            || is_link_only
            || self.progress.tried.contains(&self.key(id))
            || Risk::of(&name).is_some()
        {
            return None;
        }
        let label = read(&name);
        let path = read(
            &url.as_ref()
                .map(|url| format!("{} {}", url.path(), url.fragment().unwrap_or_default()))
                .unwrap_or_default(),
        );
        let context = || {
            read(
                &page.contexts(id).into_iter().take(2).map(|context| page.title(context)).collect::<Vec<_>>().join(" "),
            )
        };
        let mut evidence = self.worth(search, &label);
        if evidence > 0.0 || equals("opener", &name) {
            let placed = search.wanted.gain(&[&label, &context(), &path]) - search.wanted.gain(&[&label]);
            evidence += placed * if evidence > 0.0 { 0.25 } else { 0.4 };
        }
        let edits = self.task.aim == Aim::Change && !search.is_sought;
        let is_in_data = data_record(page, id).is_some();
        if is_adder && !(search.is_sought && self.task.subject.as_ref().is_some_and(|subject| subject.is_firm)) {
            let topic = self.topic();
            let is_bare = label
                .terms
                .iter()
                .all(|term| term.filler || equals("adder", &term.word) || equals("empty", &term.word));
            evidence = match () {
                _ if topic.gain(&[&label]) > 0.4 && share(&label, &search.said) > 0.6 => {
                    0.9 + 0.3 * share(&label, &search.said)
                }
                _ if is_bare && topic.gain(&[&path]) > 0.4 => 1.0,
                _ if is_bare && !is_chrome(page, id) && topic.gain(&[&context()]) > 0.4 => 0.88,
                _ if topic.is_empty() => {
                    if is_bare {
                        0.72
                    } else {
                        0.0
                    }
                }
                _ if is_bare && topic.gain(&[&search.theme]) > 0.4 && url.is_none() => 0.85,
                _ if is_bare => {
                    if url.is_none() {
                        0.45
                    } else {
                        0.2
                    }
                }
                _ => evidence / 2.0,
            } - 0.3 * f32::from(in_form() && !is_chrome(page, id));
        } else if edits
            && begins("editor", &name)
            && !is_in_data
            && (self.progress.is_located || self.task.subject.is_some() || url.is_none())
        {
            evidence =
                evidence.max(0.35) + 0.36 * share(&label, &read(&format!("edit {} {}", self.task.text, theme(page))));
        } else if !matches!(self.task.aim, Aim::Reach | Aim::Query)
            && is_in_data
            && (self.task.subject.is_none() || !search.is_sought)
        {
            return None;
        } else if self.task.aim != Aim::Create && begins("adder", &name) {
            evidence *= share(&label, &search.said).powi(2);
        } else if self.task.aim == Aim::Perform {
            evidence = evidence.max(0.4 * self.says_verb(&name, "") * f32::from(url.is_some() && !search.is_sought));
        }
        let is_allowed = self.objection(id).is_none();
        Some(Prospect { node: Some(id), operation: "click", name, evidence, is_allowed })
    }

    pub(super) fn ways(&self, search: &Search) -> Vec<Prospect> {
        let mut ways: Vec<Prospect> = self.controls.iter().filter_map(|&id| self.way(search, id)).collect();
        // Several links to one place are one way, and the best named stands for it.
        ways.sort_by(|a, b| b.evidence.total_cmp(&a.evidence));
        let mut seen = std::collections::HashSet::new();
        ways.retain(|way| way.node.is_some_and(|id| seen.insert(self.key(id))));
        ways.sort_by_key(|way| way.node);
        ways
    }

    /// Whether some control plainly leads towards the task's topic.
    pub(super) fn has_lead(&self) -> bool {
        let (search, topic) = (self.search(false), self.topic());
        self.ways(&search).iter().any(|way| {
            way.is_allowed && way.evidence >= 0.5 && (way.evidence > 0.9 || topic.gain(&[&read(&way.name)]) > 0.4)
        })
    }
}
