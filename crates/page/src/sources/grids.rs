//! Rows and columns where the markup does not declare them: headers in `td`s, in a table apart, or in `div`s.

use std::ops::Range;
use std::sync::Arc;

use jev_language::datum::{concepts_of, spelling_of};
use rustc_hash::FxHashMap;

use super::{Reader, has_class_word, is_name_like, tidy_label};
use crate::tables::is_cell;
use crate::{NodeId, Page};

/// A cell with more texts than this lays out a page; it holds no one value.
const MOST_TEXTS: usize = 12;

#[derive(Debug)]
struct Head {
    row: NodeId,
    labels: Vec<Arc<str>>,
}

#[derive(Default)]
pub(super) struct Grids {
    /// By the parent of the rows.
    heads: FxHashMap<NodeId, Option<Head>>,
    labels: FxHashMap<String, Arc<str>>,
}

impl Reader<'_> {
    /// The cell or definition that holds an element.
    pub(super) fn holder(&mut self, owner: NodeId, within: &Range<NodeId>) -> Option<NodeId> {
        let page = self.page;
        let outward = std::iter::once(owner).chain(page.ancestors(owner));
        let mut near = outward.take_while(|&id| id >= within.start && page.text_count(id) <= MOST_TEXTS);
        let declared = near.clone().find(|&id| is_cell(&page[id]) || page[id].role == "definition");
        declared.or_else(|| near.find(|&id| page[id].parent.is_some_and(|row| self.head_over(row).is_some())))
    }

    /// The header of a cell's column.
    pub(super) fn header(&mut self, cell: NodeId) -> Option<Arc<str>> {
        let page = self.page;
        if let Some(header) =
            is_cell(&page[cell]).then(|| page.column_header(cell)).flatten().or(page[cell].attribute("data-label"))
        {
            if !self.grids.labels.contains_key(header) {
                self.grids.labels.insert(header.to_owned(), tidy_label(header));
            }
            return self.grids.labels.get(header).cloned();
        }
        let row = row_of(page, cell)?;
        let column = page.column(cell).or_else(|| slots(page, row).iter().position(|&slot| slot == cell))?;
        self.head_over(row)?.labels.get(column).filter(|label| !label.is_empty()).cloned()
    }

    /// Whether a row holds the names of the columns.
    pub(super) fn is_head(&mut self, row: NodeId) -> bool {
        let page = self.page;
        (page[row].role == "row" && page.is_header_row(row)) || self.head_among(row).is_some_and(|head| head.row == row)
    }

    /// Whether a row sums up or divides the rows around it.
    pub(super) fn is_summary(&self, row: NodeId) -> bool {
        let page = self.page;
        if page[row].role != "row" {
            return false;
        }
        let cells = page.cells(row);
        let span =
            |&cell: &NodeId| page[cell].attribute("colspan").and_then(|span| span.parse::<usize>().ok()).unwrap_or(1);
        let mut worded = cells.iter().filter(|&&cell| page.text_count(cell) > 0);
        let is_sum = |&cell: &NodeId| {
            let text = page.text_of(page.subtree(cell), 40);
            text.len() >= 3 && concepts_of(&text).has("total subtotal")
        };
        let is_banner = cells.iter().any(|cell| span(cell) > 1) && worded.clone().count() <= 2;
        page[row].parent.is_some_and(|parent| page[parent].tag == "tfoot")
            || is_banner
            || worded.next().is_some_and(is_sum)
    }

    fn head_over(&mut self, row: NodeId) -> Option<&Head> {
        let page = self.page;
        let fits =
            |head: &&Head| head.row != row && (page[row].role == "row" || slots(page, row).len() == head.labels.len());
        self.head_among(row).filter(fits)
    }

    fn head_among(&mut self, row: NodeId) -> Option<&Head> {
        let (page, parent) = (self.page, self.page[row].parent?);
        self.grids.heads.entry(parent).or_insert_with(|| implied_head(page, parent)).as_ref()
    }
}

pub(super) fn row_of(page: &Page, cell: NodeId) -> Option<NodeId> {
    if is_cell(&page[cell]) { page.closest(cell, |node| node.role == "row") } else { page[cell].parent }
}

/// The cells of a row, or the child elements of what is laid out as one.
pub(super) fn slots(page: &Page, row: NodeId) -> Vec<NodeId> {
    if page[row].role == "row" { page.cells(row) } else { elements(page, row).take(65).collect() }
}

fn elements(page: &Page, id: NodeId) -> impl Iterator<Item = NodeId> {
    page.children(id).filter(|&child| !page[child].is_text())
}

fn implied_head(page: &Page, parent: NodeId) -> Option<Head> {
    let rows: Vec<NodeId> = elements(page, parent).filter(|&row| page.text_count(row) > 0).take(6).collect();
    let (&first, rest) = rows.split_first()?;
    let head = |row: NodeId| {
        let labels = slots(page, row).into_iter().map(|slot| tidy_label(&page.text_of(page.subtree(slot), 200)));
        Head { row, labels: labels.collect() }
    };
    let is_table = page[first].role == "row";
    if is_table && slots(page, *rows.last()?).iter().any(|&cell| page.column_header(cell).is_some()) {
        return None;
    }
    if let Some(above) =
        row_above(page, parent, first).filter(|&above| heads(page, above, &rows, is_marked(page, above, parent)))
    {
        return Some(head(above));
    }
    heads(
        page,
        first,
        rest,
        is_marked(page, first, parent) || (is_table && is_bold(page, first) && !is_bold(page, *rest.first()?)),
    )
    .then(|| head(first))
}

/// The row that comes just before a list, in an element of its own: scrolling tables keep their header so.
fn row_above(page: &Page, list: NodeId, first: NodeId) -> Option<NodeId> {
    let text = (list.saturating_sub(200)..list).rfind(|&id| page[id].has_words())?;
    let width = slots(page, first).len();
    let mut outward = page.ancestors(text).take_while(|&outer| !page.contains(outer, list));
    let row = match page[first].role == "row" {
        true => outward.find(|&outer| page[outer].role == "row").filter(|&row| page.is_header_row(row)),
        false => outward.find(|&outer| slots(page, outer).len() == width && page.text_count(outer) > 1),
    };
    row.filter(|&row| is_marked(page, row, list))
}

fn is_marked(page: &Page, row: NodeId, list: NodeId) -> bool {
    let mut outward =
        std::iter::once(row).chain(page.ancestors(row).take(1).filter(|&outer| !page.contains(outer, list)));
    let says_so = |id: NodeId| has_class_word(page, id, &["head", "header", "thead", "headers", "headings"]);
    if page[row].role == "row" {
        page.is_header_row(row) || says_so(row)
    } else {
        outward.any(says_so) && page.subtree(row).all(|id| page[id].role != "heading")
    }
}

fn is_bold(page: &Page, row: NodeId) -> bool {
    let in_bold =
        |text: NodeId| page.ancestors(text).take(2).any(|outer| matches!(page[outer].tag.as_str(), "b" | "strong"));
    page.subtree(row).filter(|&id| page[id].has_words()).all(in_bold)
}

/// Whether `head` names the columns of `rows`: it is marked so, or it has words where they all have figures.
fn heads(page: &Page, head: NodeId, rows: &[NodeId], is_marked: bool) -> bool {
    let names = slots(page, head);
    let text = |slot: NodeId| page.text_of(page.subtree(slot), 80);
    let is_name = |&slot: &NodeId| {
        page.text_count(slot) <= 2
            && (text(slot).len() <= 1 || (is_name_like(&text(slot)) && spelling_of(&text(slot)).is_none()))
    };
    let is_row = page[head].role == "row";
    let (fewest_columns, fewest_rows) = (if is_marked { 2 } else { 3 }, if is_marked && is_row { 1 } else { 2 });
    if !is_row
        && (page[head].has_role(&["list", "tablist"])
            || rows.windows(2).any(|pair| page[pair[0]].tag != page[pair[1]].tag))
    {
        return false;
    }
    if names.len() < fewest_columns
        || page.text_count(head) < fewest_columns
        || rows.len() < fewest_rows
        || !names.iter().all(is_name)
    {
        return false;
    }
    let body: Vec<Vec<NodeId>> = rows.iter().map(|&row| slots(page, row)).collect();
    let has_figures = |column: usize| {
        let is_figure = |row: &Vec<NodeId>| row.get(column).is_some_and(|&slot| spelling_of(&text(slot)).is_some());
        page.text_count(names[column]) > 0 && body.iter().all(is_figure)
    };
    let is_as_wide =
        |row: &Vec<NodeId>| row.len() == names.len() || (page[head].role == "row" && row.len() + 1 == names.len());
    let is_named_plainly =
        || names.iter().filter(|&&slot| !concepts_of(&text(slot)).is_empty()).count() * 2 >= names.len();
    let is_block = page[head].role == "row" || body.iter().all(is_as_wide);
    is_as_wide(&body[0]) && is_block && (is_marked || ((0..names.len()).any(has_figures) && is_named_plainly()))
}
