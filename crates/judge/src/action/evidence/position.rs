//! Whether a control stands where a step's ordinals say.

use std::hash::BuildHasher;

use jev_language::lexicon::{Cue, RELATED};
use jev_language::ordinals::Ordinal;
use jev_page::{NodeId, Page};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Evidence;
use super::sightings::Sightings;
use crate::action::wording::{Counting, Terms, Wording, set_of};

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Position {
    /// The terms of the ordinals that it meets, with what they count.
    pub met: Terms,
    /// Some ordinal picks another member of its series, or it stands in none.
    pub missed: bool,
    /// It is the one counted among its twins; among its record's siblings.
    pub by_twins: bool,
    pub by_record: bool,
    /// How many members its series has.
    pub series: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Series<'a> {
    /// The controls of one name, or those of them that offer one option.
    Twins(usize, u64),
    /// The records under one parent that are built alike.
    Records(NodeId, u64),
    Role(&'a str),
    Tag(&'static str),
}

/// Each series with its members in document order, and the terms that each member bears out.
struct Counter<'a> {
    members: FxHashMap<Series<'a>, Vec<(NodeId, Terms)>>,
    picks: FxHashMap<(Series<'a>, Terms), (Option<NodeId>, usize)>,
}

pub(super) fn place(page: &Page, wording: &Wording, sightings: &Sightings, all: &mut [Evidence]) {
    // "Last" counts nothing on a page that has the text "Last login".
    let is_page_text = |counting: &Counting| {
        sightings.found.iter().any(|(_, seen)| seen.whole & counting.terms != 0 && seen.whole & !counting.terms != 0)
    };
    for counting in wording.countings.iter().filter(|counting| !is_page_text(counting)) {
        // Only qualifiers narrow a series: in "the last unpaid invoice", "unpaid" does and "invoice" does not.
        let nouns = set_of(wording.countings.iter().filter_map(|counting| counting.noun));
        let ordinals = wording.countings.iter().fold(0, |set, counting| set | counting.terms);
        let qualifiers =
            set_of((0..wording.words.len()).filter(|&at| wording.words[at].weight == 1.0)) & !nouns & !ordinals;
        let mut counter = Counter { members: FxHashMap::default(), picks: FxHashMap::default() };
        let borne = |evidence: &Evidence| {
            let (around, named) = (evidence.around.near | evidence.around.titles, evidence.named_terms());
            qualifiers & if evidence.subject == evidence.control { around | named } else { around & !named }
        };
        for evidence in all.iter() {
            for series in [twins_of(evidence), Series::Role(&page[evidence.control].role)] {
                let members = counter.members.entry(series).or_default();
                members.extend(
                    members
                        .last()
                        .is_none_or(|last| last.0 != evidence.control)
                        .then(|| (evidence.control, borne(evidence))),
                );
            }
        }
        let in_record = |record: NodeId| sightings.all_within(page.subtree(record)).terms & qualifiers;
        for id in page.scoped().filter(|&id| !page.is_blocked(id) || page.modal().is_none()) {
            let tag = ["table", "form"].into_iter().find(|&tag| page[id].tag == tag);
            counter.members.entry(tag.map_or(Series::Tag(""), Series::Tag)).or_default().extend(tag.map(|_| (id, 0)));
            if page.is_record(id) {
                counter.members.entry(records_like(page, id)).or_default().push((id, in_record(id)));
            }
        }
        let list_size = |record: NodeId| page[record].parent.map_or(0, |list| page.text_count(list));
        let in_content =
            all.iter().filter(|evidence| !evidence.around.in_chrome).filter_map(|evidence| evidence.around.record);
        let largest_table = in_content.filter(|&record| page[record].role == "row").map(list_size).max().unwrap_or(0);
        for evidence in all.iter_mut() {
            let is_a_name = (evidence.named_terms() | evidence.around.titles_whole) & counting.terms != 0;
            if is_a_name {
                continue;
            }
            let noun = counting.noun.map(|at| &wording.terms()[at]);
            let id = evidence.control;
            let record =
                evidence.around.record.or_else(|| page.ancestors(id).take(4).find(|&outer| page.is_record(outer)));
            let mut stands = |series, member, terms| counter.stands(series, member, terms, counting);
            let twins = (evidence.twins > 1).then(|| stands(twins_of(evidence), id, borne(evidence)));
            let records = record.map(|record| stands(records_like(page, record), record, in_record(record)));
            let container = ["table", "form"].into_iter().find(|&tag| noun.is_some_and(|noun| noun.word == tag));
            let counts_controls = noun.is_some_and(|noun| noun.is(Cue::Role))
                || counting.noun.is_some_and(|at| evidence.naming.covers[at] >= RELATED && evidence.naming.said > 0.8);
            let (fits, series) = match (container, twins) {
                _ if is_page_number(page, evidence, counting, wording) => (true, 1),
                // A link called "Products" is the way to the products, not the first of them.
                (None, None)
                    if counts_controls
                        && evidence.subject == id
                        && evidence.naming.said > 0.8
                        && noun.is_some_and(|noun| !noun.is(Cue::Role)) =>
                {
                    (false, 0)
                }
                (Some(tag), _) => nearest(page, id, &counter.members, tag)
                    .map_or((false, 0), |found| counter.stands(Series::Tag(tag), found, 0, counting)),
                (_, Some(twins)) if counts_controls && evidence.naming.said > 0.5 => twins,
                _ if noun.is_some_and(|noun| {
                    noun.is(Cue::Role) && matches!(noun.word.as_str(), "link" | "button" | "tab") && page.is_field(id)
                }) =>
                {
                    (false, 0)
                }
                _ if noun.is_some_and(|noun| noun.is(Cue::Role)) => {
                    stands(Series::Role(&page[id].role), id, borne(evidence))
                }
                // With nothing to say which list is meant, a short list beside a table is not.
                _ if borne(evidence) == 0
                    && evidence.around.title & nouns == 0
                    && record.is_some_and(|record| list_size(record) * 4 < largest_table) =>
                {
                    (false, 0)
                }
                // Twins that span several lists, or that some records lack, would count differently from the records.
                (_, Some(twins))
                    if records.is_none_or(|(_, count)| {
                        count < twins.1 && record.is_some_and(|record| page[record].role != "row")
                    }) =>
                {
                    twins
                }
                _ => records
                    .filter(|&(_, count)| count > 1 || record.is_some_and(|record| page[record].role == "row"))
                    .unwrap_or((false, 0)),
            };
            let position = &mut evidence.position;
            position.met |= if fits { counting.terms | set_of(counting.noun) } else { 0 };
            position.missed |= !fits;
            position.by_twins |= twins.is_some_and(|(fits, _)| fits);
            position.by_record |= records.is_some_and(|(fits, _)| fits);
            position.series = position.series.max(series);
        }
    }
}

impl<'a> Counter<'a> {
    /// Whether the ordinal picks `member` among those that bear out `terms`, and how many do.
    fn stands(&mut self, series: Series<'a>, member: NodeId, terms: Terms, counting: &Counting) -> (bool, usize) {
        let (picked, count) = *self.picks.entry((series, terms)).or_insert_with(|| {
            let alike: Vec<NodeId> = self
                .members
                .get(&series)
                .into_iter()
                .flatten()
                .filter(|(_, borne)| borne & terms == terms)
                .map(|&(id, _)| id)
                .collect();
            (counting.ordinal.index(alike.len()).map(|at| alike[at]), alike.len())
        });
        (picked == Some(member), count)
    }
}

fn twins_of<'a>(evidence: &Evidence) -> Series<'a> {
    let option = (evidence.subject != evidence.control).then_some(&evidence.name);
    Series::Twins(evidence.twin_group, FxBuildHasher.hash_one(option))
}

fn records_like<'a>(page: &Page, record: NodeId) -> Series<'a> {
    // Rows and items differ by classes such as `odd` and `active`.
    let shape = if page[record].has_role(&["row", "listitem"]) { 0 } else { page.shape(record) };
    Series::Records(page[record].parent.unwrap_or(0), shape)
}

/// The table or form that holds a control, or else the only one in the smallest block around it.
fn nearest(
    page: &Page,
    id: NodeId,
    members: &FxHashMap<Series, Vec<(NodeId, Terms)>>,
    tag: &'static str,
) -> Option<NodeId> {
    let all = members.get(&Series::Tag(tag))?;
    let inside = |outer: NodeId| {
        &all[all.partition_point(|&(found, _)| found < outer)
            ..all.partition_point(|&(found, _)| found < page[outer].end)]
    };
    let (outer, found) = page.ancestors(id).map(|outer| (outer, inside(outer))).find(|(_, found)| !found.is_empty())?;
    (found.len() == 1 || found[0].0 == outer).then_some(found[0].0)
}

/// "The third page" is the control called 3, and "the last page" the one with the highest number.
fn is_page_number(page: &Page, evidence: &Evidence, counting: &Counting, wording: &Wording) -> bool {
    let counts_pages = counting.noun.is_some_and(|at| matches!(wording.terms()[at].word.as_str(), "page" | "step"));
    let number_of = |name: &str| name.to_lowercase().trim_start_matches("page").trim().parse::<usize>().ok();
    let is_highest = |number: usize| {
        let pager = page.ancestors(evidence.control).find(|&outer| page.controls_in(outer).len() > 1);
        let others = || {
            pager
                .into_iter()
                .flat_map(|pager| page.controls_in(pager))
                .filter_map(|&other| number_of(&page.label(other)))
        };
        others().count() > 1 && others().all(|other| other <= number)
    };
    let number = number_of(&evidence.name);
    counts_pages
        && number.is_some_and(|number| {
            counting.ordinal == Ordinal::FromStart(number)
                || (counting.ordinal == Ordinal::FromEnd(1) && is_highest(number))
        })
}
