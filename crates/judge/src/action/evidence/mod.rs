//! What the page says for and against each candidate. Code works this out once, for every judge.

mod naming;
mod position;
mod sightings;
mod surroundings;

use std::sync::Arc;

use jev_language::instruction::Origin;
use jev_language::lexicon::{Phrase, RELATED};
use jev_language::words::identifier_words;
use jev_page::{ControlKind, NodeId, Page};
use rustc_hash::FxHashMap;

pub use naming::Naming;
pub use position::Position;
use sightings::Sightings;
pub use surroundings::Surroundings;
use surroundings::Surveyor;

use super::Action;
use super::wording::{Given, Terms, Wording, set_of};

#[derive(Debug, Clone)]
pub struct Evidence {
    /// What the step would be naming: the option if one is chosen, or else the control.
    pub subject: NodeId,
    pub control: NodeId,
    /// Its label, or what its icon says.
    pub name: String,
    pub is_pictured: bool,
    pub naming: Arc<Naming>,
    /// For an option, the label of its list; for anything else, the hints in its markup.
    pub backing: Arc<Naming>,
    pub around: Surroundings,
    pub position: Position,
    /// How many controls have this name and kind, and a number that they share.
    pub twins: usize,
    pub twin_group: usize,
    pub given: Option<Given>,
    /// How much of its name the name of the caller's value says.
    pub value_name_fit: f32,
    /// The terms that it lacks and that a twin, or another record of its list, bears out.
    pub rivals: Terms,
    /// The terms that it lacks and that name another control of its record.
    pub neighbours: Terms,
    /// A twin is named more exactly by its record or title.
    pub outmatched: bool,
}

/// The evidence for each candidate, and what the page as a whole says.
#[derive(Debug, Default)]
pub struct Survey {
    pub evidence: Vec<Evidence>,
    /// The terms that some text on the page says.
    pub on_page: Terms,
    /// The terms that the name of some candidate says.
    pub in_names: Terms,
    /// The terms that stand around most candidates or in the page's title, and so say what the page is about.
    pub topic: Terms,
}

impl Evidence {
    /// The terms that its own name says.
    pub fn named_terms(&self) -> Terms {
        set_of((0..self.naming.covers.len()).filter(|&at| self.naming.covers[at] >= RELATED))
    }

    pub fn value_terms(&self) -> Terms {
        self.given.as_ref().map_or(0, |given| given.terms)
    }

    /// How well anything about the candidate accounts for a term of the step, from 0 to 1.
    pub fn accounts_for(&self, at: usize) -> f32 {
        let around = &self.around;
        let sets =
            [(self.value_terms() | self.position.met, 1.0), (around.near | around.titles, 0.9), (around.beside, 0.4)];
        let placed = sets.iter().find(|(set, _)| set >> at & 1 == 1).map_or(0.0, |&(_, strength)| strength);
        self.naming.covers[at].max(0.85 * self.backing.covers[at]).max(placed)
    }
}

pub(super) fn survey(page: &Page, wording: &Wording, candidates: &[Action]) -> Survey {
    let sightings = Sightings::new(page, wording);
    let mut names: FxHashMap<NodeId, Vec<String>> = FxHashMap::default();
    let mut groups: FxHashMap<(String, ControlKind), usize> = FxHashMap::default();
    let (mut members, mut group_of): (Vec<Vec<NodeId>>, FxHashMap<NodeId, usize>) = Default::default();
    for id in page.controls().filter(|&id| !page.is_blocked(id)) {
        let own = names.entry(id).or_insert_with(|| naming::names(page, id));
        let group = *groups
            .entry((own.first().map(|name| name.to_lowercase()).unwrap_or_default(), page.kind(id)))
            .or_insert(members.len());
        members.resize(members.len().max(group + 1), Vec::new());
        members[group].push(id);
        group_of.insert(id, group);
    }
    let is_repeated = |id: &NodeId| group_of.get(id).is_some_and(|&group| members[group].len() > 1);
    let mut surveyor = Surveyor::new(page, &sightings, page.controls().filter(is_repeated).collect());
    let mut compared: FxHashMap<(Vec<String>, Terms, bool), Arc<Naming>> = FxHashMap::default();
    let mut compare = |names: Vec<String>, without: Terms, is_toggle: bool| {
        let compare_all = |(names, ..): &(Vec<String>, Terms, bool)| {
            Arc::new(naming::best(
                names.iter().map(|name| naming::compare(name, wording, without, is_toggle)).collect(),
                wording.words.len(),
            ))
        };
        Arc::clone(compared.entry((names, without, is_toggle)).or_insert_with_key(compare_all))
    };
    let mut surveyed: FxHashMap<NodeId, Surroundings> = FxHashMap::default();
    let mut evidence: Vec<Evidence> = Vec::with_capacity(candidates.len());
    for action in candidates {
        let target = action.target.unwrap_or(0);
        let control = page.controls_in(target).first().copied().filter(|_| !page.is_control(target)).unwrap_or(target);
        let option = action.options.first().copied();
        let control_names = names.get(&control).cloned().unwrap_or_default();
        let (own, backing) = match option {
            Some(option) => (naming::names(page, option), control_names),
            None => (control_names, vec![naming::hints(page, control)]),
        };
        let given = action.value.as_ref().and_then(|value| {
            let unlisted = || Given {
                value: value.clone(),
                terms: wording.run_of(&jev_language::words::words(&value.text)),
                parsed: true,
            };
            option
                .is_none()
                .then(|| wording.given.iter().find(|given| given.value == *value).cloned().unwrap_or_else(unlisted))
        });
        let name = own.first().cloned().unwrap_or_default();
        let value_name = given
            .as_ref()
            .filter(|given| matches!(given.value.origin, Origin::Named(_)))
            .map(|given| given.value.key());
        let without = given.as_ref().map_or(0, |given| given.terms);
        let twin_group = group_of.get(&control).copied().unwrap_or_default();
        let twins = &members[twin_group];
        evidence.push(Evidence {
            subject: option.unwrap_or(control),
            control,
            is_pictured: !page.label(option.unwrap_or(control)).contains(char::is_alphabetic),
            value_name_fit: value_name
                .map_or(0.0, |key| Phrase::new(&name).share_in(&Phrase::new(&identifier_words(&key).join(" ")))),
            name,
            naming: compare(own, without, page.kind(control) == ControlKind::Toggle),
            backing: compare(backing, without, false),
            around: surveyed.entry(control).or_insert_with(|| surveyor.survey(control, twins)).clone(),
            position: Position::default(),
            twins: twins.len(),
            twin_group,
            given,
            rivals: 0,
            neighbours: 0,
            outmatched: false,
        });
    }
    position::place(page, wording, &sightings, &mut evidence);
    mark_rivals(page, wording, &mut evidence);
    let in_names = evidence.iter().fold(0, |set, evidence| set | evidence.named_terms());
    let titled = sightings.in_text(&page.main().title).terms;
    let is_common = |&at: &usize| {
        let content = || evidence.iter().filter(|evidence| !evidence.around.in_chrome);
        2 * content().filter(|evidence| evidence.around.titles >> at & 1 == 1).count() > content().count()
    };
    let headline = page
        .ids()
        .filter(|&id| page[id].tag == "h1")
        .fold(0, |set, id| set | sightings.all_within(page.subtree(id)).terms);
    let topic = titled | headline | set_of((0..wording.words.len()).filter(is_common));
    Survey { evidence, topic, on_page: sightings.all_within(page.ids()).terms | titled, in_names }
}

fn mark_rivals(page: &Page, wording: &Wording, all: &mut [Evidence]) {
    let list_of = |evidence: &Evidence| {
        evidence
            .around
            .record
            .filter(|&record| page[record].role == "row" || evidence.twins > 1)
            .and_then(|record| page[record].parent)
    };
    let (mut of_twins, mut of_lists): (FxHashMap<usize, Terms>, FxHashMap<NodeId, Terms>) = Default::default();
    let exactness = |evidence: &Evidence| {
        let (around, own) = (&evidence.around, evidence.named_terms());
        ((around.near_whole | around.titles_whole) & !own).count_ones() + (around.title & !own).count_ones()
    };
    let mut most_exact: FxHashMap<usize, u32> = FxHashMap::default();
    let mut of_records: FxHashMap<NodeId, Terms> = FxHashMap::default();
    for evidence in all.iter() {
        if let Some(record) = evidence.around.record {
            let own = set_of(
                (0..wording.words.len())
                    .filter(|&at| evidence.naming.covers[at].max(evidence.backing.covers[at]) >= RELATED),
            );
            *of_records.entry(record).or_default() |= own;
        }
        let most = most_exact.entry(evidence.twin_group).or_default();
        *most = exactness(evidence).max(*most);
        *of_twins.entry(evidence.twin_group).or_default() |= evidence.around.near | evidence.around.titles;
        if let Some(list) = list_of(evidence) {
            *of_lists.entry(list).or_default() |= evidence.around.near;
        }
    }
    for evidence in all {
        let lacking = set_of(
            (0..wording.words.len()).filter(|&at| wording.words[at].weight == 1.0 && evidence.accounts_for(at) < 0.3),
        );
        let unnamed = set_of(
            (0..wording.words.len()).filter(|&at| evidence.accounts_for(at) < 0.5 && !wording.terms()[at].filler),
        );
        evidence.neighbours = unnamed & evidence.around.record.map_or(0, |record| of_records[&record]);
        evidence.outmatched =
            evidence.subject == evidence.control && exactness(evidence) < most_exact[&evidence.twin_group];
        evidence.rivals =
            lacking & (of_twins[&evidence.twin_group] | list_of(evidence).map_or(0, |list| of_lists[&list]));
    }
}
