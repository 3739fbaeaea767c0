//! The records that an array may draw on.

use std::ops::Range;

use indexmap::IndexMap;
use jev_page::sources::{List, Reader};
use jev_page::{NodeId, Page};

/// The mark under which the observation reports `recordsScope`.
const MARK: usize = 0;
/// Of the lists that stand in the same place in many records, a few are enough to show that there is no one answer.
const MOST_ALIKE: usize = 24;
/// A larger record is a region of the page.
const MOST_TEXTS: usize = 200;

/// The outermost elements that `recordsScope` matches, without header and sum rows.
pub(super) fn marked(page: &Page) -> Vec<Range<NodeId>> {
    let mut end = 0;
    let is_outermost =
        |&id: &NodeId| id >= end && page[id].has_mark(MARK) && std::mem::replace(&mut end, page[id].end) <= id;
    Reader::new(page).data_rows(page.scoped().filter(is_outermost).collect::<Vec<_>>())
}

/// The lists in scope. With `only_marked`, those whose records `recordsScope` matches.
pub(super) fn lists(page: &Page, only_marked: bool) -> Vec<List> {
    let mut reader = Reader::new(page);
    let mut lists: Vec<List> =
        page.scope_roots().flat_map(|root| reader.lists(page.subtree(root), only_marked)).collect();
    let roots: Vec<NodeId> = page.scope_roots().collect();
    // A scope that matches several elements may be naming the records themselves.
    if roots.len() > 1 {
        lists.push(List {
            holder: roots[0],
            records: reader.data_rows(roots),
            head: Vec::new(),
            key: 0,
            is_declared: true,
        });
    }
    let mut alike: IndexMap<u64, usize> = IndexMap::new();
    lists.retain_mut(|list| {
        list.records.retain(|record| !only_marked || page[record.start].has_mark(MARK));
        let is_region =
            !list.is_declared && list.records.iter().any(|record| page.text_count(record.start) > MOST_TEXTS);
        !is_region && *alike.entry(list.key).and_modify(|count| *count += 1).or_insert(1) <= MOST_ALIKE
    });
    lists
}

/// Lists within records. Those that stand in the same place are joined, each inner record with the index of its outer.
pub(super) fn nested(page: &Page, records: &[Range<NodeId>]) -> Vec<(List, Vec<usize>)> {
    let mut reader = Reader::new(page);
    let mut joined: IndexMap<u64, (List, Vec<usize>)> = IndexMap::new();
    for (outer, record) in records.iter().enumerate() {
        for list in reader.lists(record.clone(), true) {
            let (all, owners) =
                joined.entry(list.key).or_insert_with(|| (List { records: Vec::new(), ..list.clone() }, Vec::new()));
            owners.extend(list.records.iter().map(|_| outer));
            all.records.extend(list.records);
        }
    }
    let repeats =
        |(list, owners): &(List, Vec<usize>)| list.is_declared || owners.windows(2).any(|pair| pair[0] == pair[1]);
    joined.into_values().filter(repeats).collect()
}

/// Whether the page has mounted only some of the list that holds a record.
pub(super) fn is_partial(page: &Page, record: &Range<NodeId>) -> bool {
    std::iter::once(record.start).chain(page.ancestors(record.start)).any(|id| page.is_partial_list(id))
}
