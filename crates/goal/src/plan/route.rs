//! Finds the way: by links that say what is still wanted, by search and paging, and last by trying.

use jev_judge::action::{Action, ActionKind};
use jev_judge::goal::{Prospect, Topic};
use jev_judge::{Outcome, Verdict};
use jev_language::instruction::Value;
use jev_language::lexicon::Phrase;
use jev_page::{ControlKind, Flags, NodeId};

use super::wanted::{Wanted, read, share};
use super::{Authority, Choice, FLOOR, Move, Planner, Stop, Travel, clear_winner, rivals};
use crate::brief::Aim;
use crate::report::{Obstacle, Reason};
use crate::survey::buttons::{Button, Risk, Role};
use crate::survey::forms::forms;
use crate::survey::{caption, data_record, destination, is_chrome, place, theme};
use crate::vocabulary::{begins, equals, says};

/// The evidence at which code follows a control without asking, and that at which it is worth a try.
const CLEAR: f32 = 0.7;
const PROMISING: f32 = 0.33;
/// How many moves a task may make on no evidence, in all and in a row.
const MOST_BLIND: (usize, usize) = (8, 2);
const MOST_SEARCHES: usize = 3;

/// What is still to be found, and what the page shows of it.
struct Search {
    wanted: Wanted,
    /// All that the task says, to tell how much of a label is beside the point.
    said: Phrase,
    theme: Phrase,
    is_sought: bool,
}

impl Planner<'_> {
    fn search(&self, is_sought: bool) -> Search {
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
    fn worth(&self, search: &Search, label: &Phrase) -> f32 {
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

    fn ways(&self, search: &Search) -> Vec<Prospect> {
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

    /// `is_sought` says that the task's subject has yet to be reached.
    pub(super) fn route(&self, is_sought: bool) -> Move {
        let search = self.search(is_sought);
        let mut ways = self.ways(&search);
        let best = ways.iter().filter(|way| way.is_allowed).map(|way| way.evidence).fold(0.0, f32::max);
        let is_visit = matches!(self.task.aim, Aim::Reach | Aim::Query) || self.rules.authority == Authority::Visitor;
        let unfound = |at: &usize| self.brief.words[*at].is_name && !self.progress.used.contains(at);
        let shown = search.wanted.said_by(&search.theme);
        let lacks_name = is_sought
            || self.task.words().filter(unfound).any(|at| {
                !shown.contains(&at) && self.task.subject.as_ref().is_none_or(|subject| !subject.span.contains(&at))
            });
        let has_moved = self.progress.moves > 0 && self.progress.blind.1 == 0;
        let is_shown = search.wanted.is_empty() || (search.wanted.gain(&[&search.theme]) > 0.85 && best < CLEAR);
        if is_visit
            && !is_sought
            && is_shown
            && (self.task.aim != Aim::Query || has_moved || self.progress.has_queried)
            && (self.pending(true).is_empty() || self.task.aim == Aim::Reach)
        {
            return Move::Done;
        }
        let folded = if best < 0.9 { self.folds() } else { Vec::new() };
        let inner = |(opener, texts): &(NodeId, Vec<String>)| {
            (*opener, texts.iter().map(|text| self.folded_worth(&search, text)).fold(0.0, f32::max))
        };
        let mut folds: Vec<(NodeId, f32)> =
            folded.iter().map(inner).filter(|(_, worth)| *worth > best.max(0.45) + 0.01).collect();
        folds.sort_by(|a, b| b.1.total_cmp(&a.1));
        if let Some(opening) = folds.iter().find_map(|&(opener, _)| self.opening(opener)) {
            return opening;
        }
        let is_list = self
            .task
            .subject
            .as_ref()
            .is_some_and(|subject| subject.kinds.iter().any(|kind| share(&read(kind), &search.theme) > 0.85));
        if let Some(verdict) = clear_winner(&ways, CLEAR).filter(|_| !(is_sought && is_list)) {
            return self.follow(&search, &ways, &verdict, false);
        }
        if let Some(lookup) = self.look_up(is_sought).filter(|_| is_list || best < 0.5) {
            return lookup;
        }
        if let Some(stop) =
            ways.iter().filter(|way| way.evidence > best.max(CLEAR)).find_map(|way| self.objection(way.node?))
        {
            return Move::Stop(stop);
        }
        let has_arrived = is_visit
            && !lacks_name
            && (has_moved || self.progress.has_queried)
            && !self.progress.used.is_empty()
            && self.pending(true).iter().all(|&input| self.brief.inputs[input].path.is_none());
        if has_arrived && best < if self.rules.is_checked && self.is_last() { PROMISING } else { 0.5 } {
            return Move::Done;
        }
        // A judge may say that the goal is reached, but only where the page's own text bears that out.
        let is_borne_out = is_visit
            && Wanted::new(self.brief, self.task.words(), |at| f32::from(self.brief.words[at].is_name))
                .gain(&[&read(&theme(self.page))])
                + f32::from(!lacks_name)
                > 0.99;
        ways.push(Prospect {
            node: None,
            operation: "done",
            name: "The goal is reached".into(),
            evidence: 0.0,
            is_allowed: is_borne_out,
        });
        let gist = if is_sought || search.wanted.is_empty() {
            Wanted::new(self.brief, self.task.words(), |_| 1.0).gist()
        } else {
            search.wanted.gist()
        };
        let subject = format!("{} (now on the page {:?})", self.task.text, theme(self.page));
        let Some(verdict) = self.ask(Topic::Next, &subject, &gist, &ways, FLOOR) else { return self.back_out(None) };
        match verdict.picked() {
            Some(index) if ways[index].node.is_none() => Move::Done,
            Some(_) => self.follow(&search, &ways, verdict, false),
            None => self.try_something(&search, &ways, verdict),
        }
    }

    fn folded_worth(&self, search: &Search, text: &str) -> f32 {
        let label = read(text);
        let adds = self.task.aim == Aim::Create && begins("adder", text) && self.topic().gain(&[&label]) > 0.4;
        if adds { 0.9 } else { self.worth(search, &label) }
    }

    /// Under the floor, only a link or a tab is followed, since that can be undone.
    fn try_something(&self, search: &Search, ways: &[Prospect], verdict: &Verdict) -> Move {
        let page = &**self.page;
        let torn = rivals(verdict, ways);
        if self.rules.authority == Authority::Visitor {
            return Move::Stop(Stop {
                rivals: torn,
                ..Stop::new(Reason::Ambiguous, Obstacle::LowConfidence, "no link surely leads on")
            });
        }
        let may_guess = self.progress.blind.0 < MOST_BLIND.0
            && self.progress.blind.1 < MOST_BLIND.1
            && verdict.outcome != Outcome::NoneFits
            && self.ledger.written.is_empty()
            && !(self.progress.is_located && self.task.aim != Aim::Reach)
            && self.gate(0, &[]).is_none();
        let is_safe = |way: &Prospect| {
            let Some(id) = way.node else { return false };
            let is_place =
                destination(page, id).is_some() || page[id].role == "tab" || page.expanded(id) == Some(false);
            let is_guess = is_place
                && data_record(page, id).is_none()
                && !begins("adder", &way.name)
                && !way.name.is_empty()
                && !begins("fetching", &way.name)
                && self.task.aim != Aim::Gesture;
            if way.evidence >= PROMISING {
                is_place || begins("opener", &way.name) || begins("adder", &way.name)
            } else {
                may_guess && is_guess
            }
        };
        let promising = verdict
            .ranking
            .iter()
            .find(|ranked| ways[ranked.index].evidence >= PROMISING && is_safe(&ways[ranked.index]));
        let Some(ranked) = promising.or_else(|| verdict.ranking.iter().find(|ranked| is_safe(&ways[ranked.index])))
        else {
            return self.back_out(Some(torn));
        };
        let tried =
            Verdict { outcome: Outcome::Picked(ranked.index), confidence: ranked.probability, ..verdict.clone() };
        self.follow(search, ways, &tried, promising.is_none())
    }

    fn back_out(&self, torn: Option<Vec<(NodeId, f64)>>) -> Move {
        let stop = Stop { rivals: torn.unwrap_or_default(), ..self.dead_end() };
        let may_return = !self.progress.trail.is_empty()
            && self.progress.blind.0 < MOST_BLIND.0
            && stop.obstacle == Obstacle::NoMatch
            && self.progress.writes == 0
            && !self.progress.is_located;
        if may_return && self.rules.authority != Authority::Visitor { Move::Back } else { Move::Stop(stop) }
    }

    fn follow(&self, search: &Search, ways: &[Prospect], verdict: &Verdict, is_blind: bool) -> Move {
        let page = &**self.page;
        let way = &ways[verdict.picked().unwrap_or(0)];
        let id = way.node.unwrap_or(0);
        let label = read(&way.name);
        // Unfolding a menu gets nowhere yet.
        let is_wholly_said =
            share(&label, &search.said) > 0.8 && (page.expanded(id).is_none() || page[id].role == "tab");
        let heading = page
            .headings_over(id)
            .next()
            .filter(|_| is_wholly_said)
            .map(|heading| page.text(heading))
            .unwrap_or_default();
        let mut words =
            if is_wholly_said || self.task.aim == Aim::Query { search.wanted.said_by(&label) } else { Vec::new() };
        words.extend(search.wanted.said_by(&read(&heading)).into_iter().filter(|_| self.task.aim == Aim::Query));
        let opens = (self.task.aim == Aim::Create && begins("adder", &way.name))
            || (self.task.aim == Aim::Change && begins("editor", &way.name) && !search.is_sought);
        let choices = vec![Choice::judged(Action::new(ActionKind::Click, Some(id)), verdict, ways)];
        Move::Travel(Travel { choices, key: self.key(id), words, opens, is_blind, locates: false })
    }

    /// Searches for the subject, or for a query's one datum, and then pages through what is listed.
    fn look_up(&self, is_sought: bool) -> Option<Move> {
        let page = &**self.page;
        let pending = self.pending(true);
        let datum = pending
            .first()
            .filter(|_| self.task.aim == Aim::Query && pending.len() == 1)
            .map(|&input| &self.brief.inputs[input]);
        let query: Option<&Value> = datum.map(|input| &input.value).or(self
            .task
            .subject
            .as_ref()
            .filter(|_| is_sought)
            .map(|subject| &subject.query));
        let is_menu_filter =
            |id: NodeId| page.form_of(id).is_none() && page.closest(id, |node| node.role == "navigation").is_some();
        let boxes = forms(page, &self.controls, None).into_iter().flat_map(|form| form.fields).filter(|field| {
            page.is_search_field(field.id) && page[field.id].tag == "input" && !is_menu_filter(field.id)
        });
        let field = boxes.min_by_key(|field| is_chrome(page, field.id));
        if let (None, Some(field), true) =
            (query, &field, self.task.aim == Aim::Query && self.is_searching() && !self.progress.has_queried)
        {
            return Some(self.missing(field));
        }
        let query = query?;
        let field = field
            .filter(|_| self.progress.tried.iter().filter(|key| key.starts_with("search ")).count() < MOST_SEARCHES);
        let search = field
            .filter(|field| self.may_type() && page.value(field.id).as_ref() != Some(&query.text))
            .and_then(|field| {
                let typing = Choice::exact(Action {
                    value: Some(query.clone()),
                    ..Action::new(ActionKind::Fill, Some(field.id))
                });
                let words = datum
                    .iter()
                    .flat_map(|input| input.words.clone().chain(input.hint_words.iter().copied()))
                    .collect();
                self.travel(Travel {
                    choices: vec![typing, Choice::enter_key(field.id)],
                    key: format!("search {}", place(page)),
                    words,
                    ..Travel::default()
                })
            });
        let has_records = || page.records().filter(|&record| data_record(page, record).is_some()).nth(1).is_some();
        search.or_else(|| self.turn_page().filter(|_| is_sought && has_records()))
    }
}
