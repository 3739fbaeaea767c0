//! Gives each piece the label that markup or layout puts with it.

use std::ops::Range;
use std::sync::Arc;

use jev_language::datum::spelling_of;

use super::grids::{row_of, slots};
use super::parts::colon;
use super::pieces::Piece;
use super::{Bond, Content, Reader, has_class_word, is_name_like, opens_menu, tidy_label};
use crate::{Flags, NodeId, Page};

/// What a cell or a definition is called.
#[derive(Default, Clone)]
struct Naming {
    label: Arc<str>,
    bond: Bond,
    row_label: Arc<str>,
    is_label: bool,
    is_secondary: bool,
}

/// A row as its cells need to know it.
#[derive(Default)]
struct Row {
    id: NodeId,
    is_head: bool,
    is_summary: bool,
    worded: Vec<NodeId>,
    name: Arc<str>,
}

impl Reader<'_> {
    pub(super) fn label(&mut self, pieces: &mut [Piece], within: &Range<NodeId>) {
        let page = self.page;
        let mut row = Row::default();
        for held in pieces.chunk_by_mut(|one, other| one.source.holder == other.source.holder) {
            let Some(holder) = held[0].source.holder else { continue };
            let naming = match page[holder].role == "definition" {
                true => term_of(page, holder),
                false => self.name_cell(holder, &mut row),
            };
            let is_plain =
                |piece: &Piece| !piece.source.is_struck && !page[piece.source.nodes.start].is(Flags::CLIPPED);
            let is_data = |piece: &Piece| {
                is_plain(piece)
                    && piece.source.text.contains(char::is_alphanumeric)
                    && tidy_label(&piece.source.text) != naming.label
            };
            let is_main = |piece: &Piece| {
                is_data(piece) && (held.len() == 1 || !matches!(piece.source.content, Content::Toggle(_)))
            };
            let main = held.iter().position(is_main).unwrap_or(0);
            for (at, Piece { source, .. }) in held.iter_mut().enumerate() {
                source.is_label = naming.is_label && (at == main || spelling_of(&source.text).is_none());
                source.outer_label = naming.row_label.clone();
                if naming.bond > Bond::None {
                    (source.label, source.bond) = (naming.label.clone(), naming.bond);
                    source.is_secondary = naming.is_secondary || at != main;
                }
            }
        }
        let mut named: Vec<(usize, usize)> = Vec::new();
        for at in 0..pieces.len() {
            let source = &mut pieces[at].source;
            let is_caption =
                |id: NodeId| page[id].role == "term" || matches!(page[id].tag.as_str(), "label" | "legend");
            let mut outward = std::iter::once(source.owner)
                .chain(page.ancestors(source.owner).take(2))
                .filter(|id| within.contains(id));
            source.is_label |=
                source.content == Content::Text && (outward.any(is_caption) || source.text.ends_with([':', '：']));
            if source.bond == Bond::None
                && !source.is_label
                && let Some((partner, bond)) = partner(page, pieces, at)
            {
                pieces[partner].source.is_label |=
                    bond == Bond::Declared || looks_like_label(page, &pieces[partner]) == Look::Label;
                (pieces[at].source.label, pieces[at].source.bond) = (tidy_label(&pieces[partner].source.text), bond);
                named.extend((bond == Bond::Near).then_some((partner, at)));
            }
        }
        for fellows in named.chunk_by(|one, other| one.0 == other.0) {
            // Beside an amount, a percentage is how it has changed.
            let has_amount = fellows.iter().any(|&(_, at)| pieces[at].is_figure() && !pieces[at].is_share(page));
            // A caption between a figure and a trend may name either.
            if let [(label, at)] = *fellows
                && label + 1 == at
                && label > 0
                && pieces[at].is_trend(page)
                && pieces[label - 1].is_figure()
                && !pieces[label - 1].is_trend(page)
            {
                let (caption, is_share) = (pieces[at].source.label.clone(), pieces[label - 1].is_share(page));
                let figure = &mut pieces[label - 1].source;
                figure.outer_label = if is_share && figure.bond == Bond::Near {
                    std::mem::replace(&mut figure.label, caption)
                } else {
                    caption
                };
                (pieces[at].source.is_secondary, pieces[at].source.outer_label) = (true, "change".into());
                continue;
            }
            for &(_, at) in fellows {
                let piece = &mut pieces[at];
                let is_change = has_amount && piece.is_share(page);
                piece.source.is_secondary =
                    is_change || piece.is_counted() || page[piece.source.owner].has_role(&["progressbar", "meter"]);
                if is_change {
                    piece.source.outer_label = "change".into();
                }
            }
        }
    }

    fn name_cell(&mut self, cell: NodeId, row: &mut Row) -> Naming {
        let page = self.page;
        let text = |cell: NodeId| tidy_label(&page.text_of(page.subtree(cell), 120));
        let Some(id) = row_of(page, cell) else { return Naming::default() };
        if row.id != id {
            let worded: Vec<NodeId> = slots(page, id).into_iter().filter(|&cell| page.text_count(cell) > 0).collect();
            let name = worded.first().map(|&first| text(first)).unwrap_or_default();
            *row = Row { id, is_head: self.is_head(id), is_summary: self.is_summary(id), worded, name };
        }
        let before = row.worded.iter().rfind(|&&other| other < cell).copied();
        let is_header = |cell: NodeId| {
            page[cell].tag == "th" || page[cell].role == "rowheader" || page.text(cell).ends_with([':', '：'])
        };
        let named = |label, bond, row_label| Naming { label, bond, row_label, ..Naming::default() };
        let of_row = if before.is_some() { row.name.clone() } else { Arc::default() };
        match (self.header(cell), before) {
            // A `th` before an empty cell is a label with no value, not a header row.
            _ if row.is_head && (row.worded.len() > 1 || before.is_none()) => {
                Naming { is_label: true, ..Naming::default() }
            }
            (Some(header), Some(_)) if row.is_summary && row.worded.len() > 2 => named(of_row, Bond::Declared, header),
            (header, Some(before)) if row.is_summary => named(text(before), Bond::Declared, header.unwrap_or_default()),
            (_, None) if row.is_summary && row.worded.len() > 1 => Naming { is_label: true, ..Naming::default() },
            (Some(header), _) if !row.is_summary => named(header, Bond::Declared, of_row),
            (_, Some(before)) if is_header(before) && !is_header(cell) => {
                named(text(before), Bond::Declared, Arc::default())
            }
            (_, Some(before))
                if row.worded.len() <= 2 && before == row.worded[0] && !is_header(cell) && is_name_like(&row.name) =>
            {
                named(of_row, Bond::Wording, Arc::default())
            }
            _ => named(Arc::default(), Bond::None, of_row),
        }
    }
}

fn term_of(page: &Page, definition: NodeId) -> Naming {
    let start = page[definition].parent.unwrap_or(0);
    let is_sibling = |&id: &NodeId| page[id].parent == Some(start) && !page[id].is_text();
    let mut before = (start..definition).rev().take(400).filter(is_sibling).peekable();
    let is_secondary = before.peek().is_some_and(|&id| page[id].role == "definition");
    let term = before.find(|&id| page[id].role == "term");
    let label = term.map(|term| tidy_label(&page.text_of(page.subtree(term), 200)));
    label.map(|label| Naming { label, bond: Bond::Declared, is_secondary, ..Naming::default() }).unwrap_or_default()
}

#[derive(PartialEq, PartialOrd, Clone, Copy)]
enum Look {
    Plain,
    /// Bold, or a heading: it may be a label, or a name in its own right.
    Title,
    Label,
}

fn looks_like_label(page: &Page, piece: &Piece) -> Look {
    let owner = piece.source.owner;
    let alone = |&id: &NodeId| page.text_count(id) == page.text_count(owner);
    let wrappers = || std::iter::once(owner).chain(page.ancestors(owner).take(3).take_while(alone));
    let is_badge =
        |id: NodeId| page[id].classes().any(|class| class.starts_with("label-") || class.contains("-label-"));
    if piece.source.is_label
        || wrappers().any(|id| has_class_word(page, id, &["label", "key", "term", "lbl"]) && !is_badge(id))
    {
        return Look::Label;
    }
    let is_title = |id: NodeId| {
        let is_bold = page[id].role == "heading" || matches!(page[id].tag.as_str(), "b" | "strong" | "th");
        is_bold || has_class_word(page, id, &["title", "name", "heading", "header", "subheader", "caption"])
    };
    if wrappers().any(is_title) { Look::Title } else { Look::Plain }
}

/// The neighbouring piece that names the one at `at`.
fn partner(page: &Page, pieces: &[Piece], at: usize) -> Option<(usize, Bond)> {
    let piece = &pieces[at];
    let is_figure = piece.is_figure() || matches!(piece.source.content, Content::Toggle(_));
    // A larger number is a smaller element around the two.
    let shared = |other: usize| {
        let mut outward = std::iter::once(piece.source.owner).chain(page.ancestors(piece.source.owner));
        outward.find(|&outer| page.contains(outer, pieces[other].source.owner)).unwrap_or(0)
    };
    let is_passed = |other: usize| {
        is_figure
            && (pieces[other].is_figure()
                || opens_menu(page, pieces[other].source.owner)
                || !pieces[other].source.text.contains(char::is_alphanumeric))
    };
    let before = (at.saturating_sub(3)..at).rev().find(|&other| !is_passed(other));
    let after = (at + 1..pieces.len().min(at + 4)).find(|&other| !is_passed(other));
    let may_name = |&other: &usize| {
        let (candidate, around) = (&pieces[other], shared(other));
        let source = &candidate.source;
        let is_worded = source.content == Content::Text
            && is_name_like(&source.text)
            && !candidate.is_figure()
            && colon(&source.text).is_none();

        let within =
            |id: NodeId| std::iter::once(id).chain(page.ancestors(id)).take_while(move |&outer| outer != around);
        let is_apart = |id: NodeId| page[id].has_role(&["row", "listitem", "article", "table", "button", "navigation"]);
        let is_elsewhere =
            |id: NodeId| is_apart(id) || page.text_count(id) > 6 || (page.is_record(id) && page.text_count(id) > 2);
        let is_taken = source.bond == Bond::Declared
            || (page[source.owner].tag == "label" && page.referenced(source.owner, "for").next().is_some());
        let is_page_title = page.closest(source.owner, |node| node.tag == "h1").is_some_and(|title| title > around);
        is_worded
            && !is_page_title
            && !candidate.is_counted()
            && !is_taken
            && !within(source.owner).any(is_elsewhere)
            && !within(piece.source.owner).any(is_apart)
    };
    let [near_before, near_after] = [before, after].map(|other| other.map(shared));
    let is_gauge = page[piece.source.owner].role == "progressbar";
    let before = before.filter(|&before| !is_gauge || pieces[before].source.bond == Bond::None);
    let (before, after) = (before.filter(may_name), after.filter(may_name).filter(|_| !is_gauge));
    let look = |other: usize| looks_like_label(page, &pieces[other]);
    if let Some(before) = before.filter(|&before| {
        before + 1 == at
            && pieces[before].source.is_label
            && near_before >= near_after.filter(|_| is_figure && after.is_some())
    }) {
        let is_stated =
            pieces[before].source.text.ends_with([':', '：']) || page[pieces[before].source.owner].tag == "label";
        return Some((before, if is_stated { Bond::Declared } else { Bond::Near }));
    }
    let chosen = if !is_figure {
        // Words follow their label. Between two plain lines only a shared box of their own says that they pair.
        before.filter(|&before| {
            let opens_box = before == 0 || Some(shared(before - 1)) < near_before;
            let is_small = page.text_count(shared(before)) <= 8;
            look(before) > look(at)
                || (opens_box && is_small && pieces[before].source.bond == Bond::None && look(at) != Look::Label)
        })
    } else if near_before != near_after {
        if near_before > near_after { before } else { after }
    } else {
        // In one box, labels and figures take turns: the box's first piece shows which leads.
        let first =
            (at.saturating_sub(40)..=at).find(|&other| pieces[other].source.owner >= near_before.unwrap_or(0))?;
        match (before, after) {
            (Some(before), Some(after)) if look(after) == Look::Label && look(before) != Look::Label => Some(after),
            (Some(_), Some(after)) if pieces[first].is_figure() => Some(after),
            (None, after) => after.filter(|_| pieces[first].is_figure()),
            _ => before,
        }
    };
    chosen.map(|partner| (partner, Bond::Near))
}
