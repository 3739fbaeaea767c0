//! Which of a step's words stand around a control: in its record, beside it, or in the titles over it.

use jev_page::{Context, ContextKind, Flags, Node, NodeId, Page};
use rustc_hash::FxHashMap;

use super::sightings::{Seen, Sightings};
use crate::action::wording::Terms;

/// The most texts in a record, and in the block that tells a control from its twins.
const RECORD_TEXTS: usize = 40;
const TERRITORY_TEXTS: usize = 40;
/// A larger block, unless it is a row, says nothing about a control that has a name of its own.
const SMALL_RECORD_TEXTS: usize = 10;
/// The most texts that merely stand beside a control.
const NEIGHBOURS: usize = 3;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Surroundings {
    /// The terms said in its record or beside it, and those of them that are a whole text there.
    pub near: Terms,
    pub near_whole: Terms,
    /// The terms said only by repeated controls next to it, as "Delete" is beside a row's link.
    pub beside: Terms,
    /// The terms said by the nearest title or column header, and by any title over it.
    pub title: Terms,
    pub titles: Terms,
    pub titles_whole: Terms,
    pub record: Option<NodeId>,
    pub nearest_title: Option<Context>,
    pub in_dialog: bool,
    /// In a page's navigation, header, footer or sidebar.
    pub in_chrome: bool,
}

pub(super) struct Surveyor<'a> {
    page: &'a Page,
    sightings: &'a Sightings<'a>,
    /// The controls that have twins, in document order.
    repeated: Vec<NodeId>,
    titles: FxHashMap<Context, Seen>,
    /// The terms that mean a dialog.
    dialog: Terms,
}

impl<'a> Surveyor<'a> {
    pub fn new(page: &'a Page, sightings: &'a Sightings<'a>, repeated: Vec<NodeId>) -> Self {
        Surveyor { page, sightings, repeated, titles: FxHashMap::default(), dialog: sightings.in_text("dialog").terms }
    }

    /// `twins` are the controls of the same name, with this one, in document order.
    pub fn survey(&mut self, id: NodeId, twins: &[NodeId]) -> Surroundings {
        let page = self.page;
        let mut around = Surroundings::default();
        for context in page.contexts(id).into_iter().filter(|context| context.kind != ContextKind::Record) {
            let seen = self.title(context);
            around.titles |= seen.terms;
            around.titles_whole |= seen.whole;
            around.in_dialog |= context.kind == ContextKind::Dialog;
            around.in_chrome |=
                context.kind == ContextKind::Landmark && !page[context.holder].has_role(&["main", "search"]);
            if around.nearest_title.is_none() && context.kind != ContextKind::Landmark {
                (around.nearest_title, around.title) = (Some(context), seen.terms);
            }
        }
        let is_styled_as_dialog = |node: &Node| {
            node.is(Flags::FIXED) && node.classes().any(|class| class.contains("modal") || class.contains("dialog"))
        };
        around.in_dialog |= page.closest(id, is_styled_as_dialog).is_some();
        around.title |= if around.in_dialog { self.dialog } else { 0 };
        around.title |= page.column_header(id).map_or(0, |header| self.sightings.in_text(header).terms);
        around.titles |= around.title;
        around.record = page.record_of(id).filter(|&record| page.text_count(record) <= RECORD_TEXTS);

        let at = twins.partition_point(|&twin| twin < id);
        let adjacent = [at.checked_sub(1), Some(at + 1)].map(|at| twins.get(at?).copied());
        let is_own = |&outer: &NodeId| match twins.len() {
            1 => page.text_count(outer) <= page.text_count(id) + NEIGHBOURS && page.controls_in(outer).len() <= 2,
            _ => {
                page.text_count(outer) <= TERRITORY_TEXTS
                    && adjacent.iter().flatten().all(|&twin| !page.contains(outer, twin))
            }
        };
        let territory = page.ancestors(id).take_while(is_own).last().unwrap_or(id);
        // A row is the whole of a control's territory. Any other record that holds a twin is a mere block of the layout.
        let row = around.record.filter(|&record| page[record].role == "row");
        let record = around.record.filter(|record| {
            if twins.len() == 1 { page.text_count(*record) <= SMALL_RECORD_TEXTS } else { is_own(record) }
        });
        let block = row.unwrap_or(record.map_or(territory, |record| record.min(territory)));
        // What another row says is about that row, even within this control's block.
        let is_around = |text: NodeId| {
            !page.contains(id, text)
                && page
                    .closest(text, |node| node.role == "row")
                    .is_none_or(|row| page.contains(row, id) || page.controls_in(row).is_empty())
        };
        for &(text, seen) in self.sightings.within(page.subtree(block)).iter().filter(|(text, _)| is_around(*text)) {
            let owner = std::iter::once(text)
                .chain(page.ancestors(text))
                .take_while(|&outer| !page.contains(outer, id))
                .find(|&outer| page.is_control(outer) || page[outer].tag == "label");
            // A record's link names it for its repeated buttons. The other entries of a menu say nothing about this one.
            let names_record =
                |owner: NodeId| (twins.len() > 1 || row.is_some()) && self.repeated.binary_search(&owner).is_err();
            if owner.is_some_and(|owner| !names_record(owner)) {
                around.beside |= seen.terms;
            } else {
                around.near |= seen.terms;
                around.near_whole |= seen.whole;
            }
        }
        around
    }

    fn title(&mut self, context: Context) -> Seen {
        let (page, sightings) = (self.page, self.sightings);
        *self.titles.entry(context).or_insert_with(|| {
            let is_named_by_kind = context.kind == ContextKind::Landmark;
            let kind = if is_named_by_kind { sightings.in_text(page.noun(context)).terms } else { 0 };
            let parts = if context.kind == ContextKind::Section {
                sightings.all_within(page.subtree(context.title))
            } else {
                Seen::default()
            };
            sightings.in_text(&page.title(context)) | parts | Seen { terms: kind, whole: 0 }
        })
    }
}
