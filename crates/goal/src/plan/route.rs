//! Finds the way: by links that say what is still wanted, by search and paging, and last by trying.

use super::wanted::{Wanted, read, share};
use super::ways::Search;
use super::{Authority, Choice, FLOOR, Move, Planner, Stop, Travel, clear_winner, rivals};
use crate::brief::Aim;
use crate::report::{Obstacle, Reason};
use crate::survey::forms::forms;
use crate::survey::{data_record, destination, is_chrome, place, theme};
use crate::vocabulary::begins;
use jev_judge::action::{Action, ActionKind};
use jev_judge::goal::{Prospect, Topic};
use jev_judge::{Outcome, Verdict};
use jev_language::instruction::Value;
use jev_page::NodeId;

/// The evidence at which code follows a control without asking, and that at which it is worth a try.
const CLEAR: f32 = 0.7;
const PROMISING: f32 = 0.33;
/// How many moves a task may make on no evidence, in all and in a row.
const MOST_BLIND: (usize, usize) = (8, 2);
const MOST_SEARCHES: usize = 3;

impl Planner<'_> {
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
