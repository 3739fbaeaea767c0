//! Lines up the sources of like records, so that one decision serves them all.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use jev_language::datum::{Spelling, key, spelling_of};
use rustc_hash::{FxHashMap, FxHashSet};

use super::grids::{row_of, slots};
use super::{Bond, Content, Part, Reader, Source};
use crate::tree::hash_of;
use crate::{NodeId, Page};

/// The sources that play one part in each record.
#[derive(Debug, Clone)]
pub struct Column {
    /// The label that its sources share, if they share one.
    pub label: Arc<str>,
    pub bond: Bond,
    /// Each source with the index of its record, in order. A record may have none.
    pub cells: Vec<(usize, Source)>,
}

impl Column {
    pub fn in_record(&self, record: usize) -> Option<&Source> {
        self.cells.binary_search_by_key(&record, |(at, _)| *at).ok().map(|at| &self.cells[at].1)
    }

    pub fn sources(&self) -> impl Iterator<Item = &Source> + Clone {
        self.cells.iter().map(|(_, source)| source)
    }
}

/// Sparse columns are compared in pairs, so only this many are tried.
const MOST_MERGED: usize = 200;

impl Reader<'_> {
    pub fn columns(&mut self, records: &[Range<NodeId>]) -> Vec<Column> {
        let page = self.page;
        let sources: Vec<Vec<Source>> = records.iter().map(|record| self.sources(record.clone())).collect();
        let mut labels = Labels::count(&sources);
        let slots: Vec<Vec<(u64, bool)>> = (sources.iter().zip(records))
            .map(|(sources, record)| sources.iter().map(|source| slot(page, source, record, &mut labels)).collect())
            .collect();
        let uneven = uneven_slots(&slots);
        let mut columns: Vec<Column> = Vec::new();
        let mut index: FxHashMap<(u64, Option<Spelling>, usize), usize> = FxHashMap::default();
        let mut seen: FxHashMap<(u64, Option<Spelling>), usize> = FxHashMap::default();
        let mut shifting: FxHashSet<usize> = FxHashSet::default();
        for (record, (sources, slots)) in sources.into_iter().zip(slots).enumerate() {
            seen.clear();
            for (source, (slot, is_labelled)) in sources.into_iter().zip(slots) {
                // Where a record may lack one of several like lines, position no longer says which is which.
                let is_uneven = uneven.contains(&slot);
                let spelling = is_uneven.then(|| spelling_of(source.value())).flatten();
                let nth = *seen.entry((slot, spelling)).and_modify(|nth| *nth += 1).or_insert(0);
                let at = *index.entry((slot, spelling, nth)).or_insert(columns.len());
                if at == columns.len() {
                    let (label, bond) =
                        if is_labelled { (source.label.clone(), source.bond) } else { Default::default() };
                    columns.push(Column { label, bond, cells: Vec::new() });
                    shifting.extend((is_uneven && nth > 0).then_some(at));
                }
                columns[at].cells.push((record, source));
            }
        }
        let is_steady = |(at, column): &(usize, Column)| !shifting.contains(at) || column.cells.len() == records.len();
        merge_variants(
            page,
            columns.into_iter().enumerate().filter(is_steady).map(|(_, column)| column).collect(),
            records,
        )
    }
}

impl Reader<'_> {
    /// The columns of a table that has header rows and nothing under them.
    pub fn empty_columns(&mut self, head: &[Range<NodeId>]) -> Vec<Column> {
        let headers = head
            .iter()
            .flat_map(|row| self.sources(row.clone()))
            .filter(|source| source.part == Part::Whole && source.content == Content::Text);
        let empty = |header: Source| Column {
            label: header.text.clone(),
            bond: Bond::Declared,
            cells: vec![(0, Source { span: 0..0, is_label: false, is_secondary: false, ..header })],
        };
        headers.map(empty).collect()
    }
}

/// How many records use each label.
struct Labels {
    /// By label as written: a hash of its plain form.
    keys: FxHashMap<Arc<str>, u64>,
    uses: FxHashMap<u64, (usize, usize)>,
    records: usize,
    any_declared_twice: bool,
}

impl Labels {
    fn count(records: &[Vec<Source>]) -> Labels {
        let mut labels = Labels {
            keys: FxHashMap::default(),
            uses: FxHashMap::default(),
            records: records.len(),
            any_declared_twice: false,
        };
        for (record, sources) in records.iter().enumerate() {
            for source in sources.iter().filter(|source| source.bond > Bond::None) {
                let key = labels.key(&source.label);
                let (uses, last) = labels.uses.entry(key).or_insert((1, record));
                *uses += usize::from(std::mem::replace(last, record) != record);
                labels.any_declared_twice |= *uses > 1 && source.bond == Bond::Declared;
            }
        }
        labels
    }

    fn key(&mut self, label: &Arc<str>) -> u64 {
        *self.keys.entry(label.clone()).or_insert_with(|| hash_of(key(label)))
    }

    /// A label that differs from record to record is itself data, as a term is in a list of definitions.
    fn shared(&mut self, source: &Source) -> Option<u64> {
        let key = (source.bond > Bond::None).then(|| self.key(&source.label))?;
        let uses = self.uses[&key].0;
        let is_shared = match source.bond {
            Bond::Declared => self.any_declared_twice || self.records == 1,
            Bond::Wording if matches!(source.part, Part::Spelled(_)) => uses > 1 || self.records == 1,
            _ => uses > 1 && uses * 10 >= self.records * 9,
        };
        is_shared.then_some(key)
    }
}

/// What a source shares with its like in other records, and whether its label is part of that.
fn slot(page: &Page, source: &Source, record: &Range<NodeId>, labels: &mut Labels) -> (u64, bool) {
    let label = labels.shared(source);
    let sort = (source.part, source.content == Content::Link, source.is_secondary, source.is_struck);
    let cell =
        source.holder.filter(|&holder| page[holder].role != "definition" && row_of(page, holder) == Some(record.start));
    let column = cell
        .and_then(|cell| page.column(cell).or_else(|| slots(page, record.start).iter().position(|&slot| slot == cell)));
    let is_placed = match source.part {
        Part::Whole => !source.is_secondary && source.bond == Bond::Declared && (label.is_some() || column.is_some()),
        _ => label.is_some() && !source.is_secondary,
    };
    let path = if is_placed { Vec::new() } else { path(page, source.owner, cell.unwrap_or(record.start)) };
    let path: Vec<_> = path.into_iter().map(|(tag, classes)| (tag, classes.split_ascii_whitespace().next())).collect();
    (hash_of((label, sort, column, path)), label.is_some())
}

/// The tag and classes of each element from below `root` down to `owner`.
fn path(page: &Page, owner: NodeId, root: NodeId) -> Vec<(&str, &str)> {
    let outward = std::iter::once(owner)
        .chain(page.ancestors(owner))
        .take_while(|&id| id > root || (id == root && page[id].role == "term"));
    let mut steps: Vec<_> =
        outward.map(|id| (page[id].tag.as_str(), page[id].attribute("class").unwrap_or_default())).collect();
    steps.reverse();
    steps
}

/// The slots that some records fill more often than others do.
fn uneven_slots(records: &[Vec<(u64, bool)>]) -> FxHashSet<u64> {
    let mut usual: FxHashMap<u64, usize> = FxHashMap::default();
    let mut uneven = FxHashSet::default();
    let mut counts: FxHashMap<u64, usize> = FxHashMap::default();
    for slots in records {
        slots.iter().for_each(|(slot, _)| *counts.entry(*slot).or_default() += 1);
        uneven.extend(
            counts.drain().filter(|(slot, count)| usual.entry(*slot).or_insert(*count) != count).map(|(slot, _)| slot),
        );
    }
    uneven
}

/// Joins columns that are one thing in two dresses, such as a status that is a badge in some records only.
fn merge_variants(page: &Page, columns: Vec<Column>, records: &[Range<NodeId>]) -> Vec<Column> {
    let mut merged: Vec<Column> = Vec::new();
    for column in columns {
        let is_variant = |other: &&mut Column| {
            let ((one_at, one), (two_at, two)) = (&column.cells[0], &other.cells[0]);
            let sort = |source: &Source| {
                (source.part, source.content == Content::Link, source.holder.and_then(|cell| page.column(cell)))
            };
            let spelling = |source: &Source| spelling_of(source.value()).map(Spelling::is_quantity);
            column.label == other.label
                && column.cells.len() + other.cells.len() <= records.len()
                && sort(one) == sort(two)
                && spelling(one) == spelling(two)
                && are_variants(
                    &path(page, one.owner, records[*one_at].start),
                    &path(page, two.owner, records[*two_at].start),
                )
                && column.cells.iter().all(|(record, _)| other.in_record(*record).is_none())
        };
        match merged.iter_mut().take(MOST_MERGED).find(is_variant) {
            Some(other) => {
                other.cells.extend(column.cells);
                other.cells.sort_by_key(|(record, _)| *record);
            }
            None => merged.push(column),
        }
    }
    merged
}

/// Whether two paths part only where one goes deeper, or where classes vary a theme (`text-success`, `text-danger`).
fn are_variants<'a>(one: &[(&str, &'a str)], two: &[(&str, &'a str)]) -> bool {
    let theme = |class| str::split(class, ['-', '_', ' ']).next();
    let last = one.len().min(two.len()).saturating_sub(1);
    one.iter().zip(two).enumerate().all(|(at, (&(tag, class), &(other_tag, other_class)))| {
        let sorted = |classes: &'a str| classes.split_ascii_whitespace().collect::<BTreeSet<_>>();
        let first = |classes: &'a str| classes.split_ascii_whitespace().next();
        let is_same = first(class) == first(other_class)
            || sorted(class).is_subset(&sorted(other_class))
            || sorted(other_class).is_subset(&sorted(class));
        let is_themed = theme(class) == theme(other_class) && !class.contains("__");
        is_same && (tag == other_tag || at == last) || (tag == other_tag && is_themed)
    })
}
