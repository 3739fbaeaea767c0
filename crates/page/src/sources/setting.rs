//! What surrounds a source: the words of its markup, its record, and the titles over it.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Content, Reader, Source, is_name_like, opens_menu, tidy_label};
use crate::{ContextKind, Flags, NodeId, Page};

/// A box with more texts than this is not named by its first.
const MOST_TEXTS: usize = 40;
/// A short link that opens with one of these is a command, not data.
const VERBS: &str = "view edit delete remove change show see read more add download details reply share manage";

#[derive(Debug, Clone, Default)]
pub struct Setting {
    /// Words from the classes, ids and roles of its own element, then of those around it.
    pub hints: [String; 2],
    /// The record that it belongs to, if it has like ones beside it.
    pub record: Option<NodeId>,
    /// The short texts of that record.
    pub row: Arc<[Arc<str>]>,
    /// The record's place among its like, and their number.
    pub place: (usize, usize),
    /// The headings and opening words of the boxes around it, nearest first.
    pub titles: Vec<Arc<str>>,
    /// 1 to 6 in a heading, 7 in what is styled as a title.
    pub heading: Option<u8>,
    /// In a menu, a header or a footer, or the caption of a button.
    pub is_furniture: bool,
    /// The caption of a button, or of a link that does something.
    pub is_action: bool,
    /// Shown to screen readers only, or behind a dialog.
    pub is_unseen: bool,
}

#[derive(Default)]
pub(super) struct Memory {
    rows: FxHashMap<NodeId, Arc<[Arc<str>]>>,
    places: FxHashMap<NodeId, (usize, usize)>,
    titles: FxHashMap<NodeId, Arc<str>>,
    leads: FxHashMap<NodeId, Option<(NodeId, Arc<str>)>>,
}

impl Reader<'_> {
    pub fn setting(&mut self, source: &Source) -> Setting {
        let (page, owner) = (self.page, source.owner);
        let outward = || std::iter::once(owner).chain(page.ancestors(owner));
        let is_pair = |id: NodeId| source.holder.is_none() && page.text_count(id) <= page.text_count(owner);
        let record = outward().find(|&id| page[id].role == "row" || (page.is_record(id) && !is_pair(id)));
        let is_furniture = |id: NodeId| {
            let node = &page[id];
            node.has_role(&["navigation", "banner", "contentinfo", "menu", "menubar", "tablist"])
                || (source.holder.is_none() && (node.role == "button" || node.classes().any(|class| class == "btn")))
                || (node.tag != "body"
                    && node.tag != "html"
                    && node.classes().any(|class| {
                        matches!(
                            class,
                            "navbar" | "nav" | "sidebar" | "main-sidebar" | "menu" | "breadcrumb" | "pagination"
                        )
                    }))
        };
        let is_command = |id: NodeId| {
            let is_button =
                opens_menu(page, id) || page[id].role == "button" || page[id].classes().any(|class| class == "btn");
            let opening = source.text.split_whitespace().next().unwrap_or_default();
            let commands = VERBS.split(' ').any(|verb| verb.eq_ignore_ascii_case(opening))
                && source.text.split_whitespace().count() <= 3;
            page.text_count(id) <= 2
                && ((is_button && source.holder.is_none()) || (commands && (is_button || page[id].role == "link")))
        };
        Setting {
            is_action: source.content != Content::Field && outward().take(4).any(is_command),
            hints: hints(page, source),
            record,
            row: record.map(|record| self.row(page.subtree(record))).unwrap_or_default(),
            place: record.map_or((0, 1), |record| self.place(record)),
            titles: self.titles(source.nodes.start),
            heading: outward().take(3).find_map(|id| page.heading_level(id)),
            is_furniture: outward().any(is_furniture),
            is_unseen: page[source.nodes.start].is(Flags::CLIPPED) || page.is_blocked(owner),
        }
    }

    fn row(&mut self, record: Range<NodeId>) -> Arc<[Arc<str>]> {
        if !self.settings.rows.contains_key(&record.start) {
            let pieces = self.pieces(record.clone()).into_iter().take(MOST_TEXTS);
            let texts = pieces.map(|piece| piece.source.text).filter(|text| (1..=120).contains(&text.len()));
            self.settings.rows.insert(record.start, texts.collect());
        }
        self.settings.rows[&record.start].clone()
    }

    fn place(&mut self, record: NodeId) -> (usize, usize) {
        let page = self.page;
        if !self.settings.places.contains_key(&record) {
            let siblings = page[record].parent.into_iter().flat_map(|parent| page.children(parent));
            let is_like = |&id: &NodeId| {
                page.is_record(id) && page[id].tag == page[record].tag && !self.is_head(id) && !self.is_summary(id)
            };
            let like: Vec<NodeId> = siblings.filter(is_like).collect();
            self.settings.places.extend(like.iter().enumerate().map(|(at, &id)| (id, (at, like.len()))));
        }
        *self.settings.places.entry(record).or_insert((0, 1))
    }

    /// The titles over a node, nearest first.
    pub fn titles(&mut self, id: NodeId) -> Vec<Arc<str>> {
        let page = self.page;
        let mut found: Vec<(NodeId, Arc<str>)> = Vec::new();
        for context in page.contexts(id).into_iter().filter(|context| context.kind != ContextKind::Record) {
            let title = self.settings.titles.entry(context.title).or_insert_with(|| tidy_label(&page.title(context)));
            found.push((context.holder, title.clone()));
        }
        for outer in page.ancestors(id).take_while(|&outer| page.text_count(outer) <= MOST_TEXTS) {
            // A message beside a field is about that field.
            if let [field] = page.controls_in(outer)[..]
                && page.is_field(field)
                && page.text_count(outer) <= 6
            {
                found.push((outer, tidy_label(&page.label(field))));
            }
            let lead = self.settings.leads.entry(outer).or_insert_with(|| lead(page, outer));
            // The opening words of a neighbouring record say nothing of this one.
            let is_neighbours = |text: NodeId| {
                page.ancestors(text).take_while(|&inner| !page.contains(inner, id)).any(|inner| page.is_record(inner))
            };
            found.extend(
                lead.clone().filter(|(text, _)| *text < id && !is_neighbours(*text)).map(|(_, lead)| (outer, lead)),
            );
        }
        found.sort_by_key(|(holder, _)| std::cmp::Reverse(*holder));
        let mut titles: Vec<Arc<str>> = Vec::new();
        for (_, title) in found {
            if !title.is_empty() && !titles.contains(&title) {
                titles.push(title);
            }
        }
        titles
    }

    /// What the page as a whole is about: its title and main headings.
    pub fn topics(&self) -> Vec<Arc<str>> {
        let page = self.page;
        let main = page.ids().filter(|&id| page[id].role == "heading" && page.heading_level(id) == Some(1)).take(3);
        main.map(|id| page.text_of(page.subtree(id), 200)).chain([page.main().title.clone()]).map(Arc::from).collect()
    }
}

/// The first text of a box, if it could name the box.
fn lead(page: &Page, outer: NodeId) -> Option<(NodeId, Arc<str>)> {
    let first = page.subtree(outer).find(|&id| page[id].has_words())?;
    let is_pair_label =
        |id: NodeId| page[id].has_role(&["term", "columnheader", "button"]) && page.text_count(outer) > 4;
    let labels_one_of_many = || page[page.element_of(first)].tag == "label" && page.controls_in(outer).len() > 2;
    let is_own = !page.ancestors(first).take(2).any(is_pair_label) && !labels_one_of_many();
    (is_own && is_name_like(&page[first].name)).then(|| (first, tidy_label(&page[first].name)))
}

/// The words of an element's markup that could say what it holds.
pub(super) fn markup(page: &Page, id: NodeId, words: &mut String) {
    const TELLING: [&str; 9] =
        ["class", "id", "itemprop", "data-testid", "name", "autocomplete", "type", "rel", "aria-label"];
    let node = &page[id];
    const PAINT: &str = "text- bg- border btn font- fw- col- float- pull- align- justify- position- display- flex- d- order- \
        list-group input-group form-group form-control no- is- lead rounded shadow w- h- nav-link";
    let is_paint = |class: &&str| {
        PAINT.split_ascii_whitespace().any(|start| class.starts_with(start)) && !class.ends_with("danger")
    };
    let said = node
        .attributes()
        .filter(|(name, _)| TELLING.contains(name))
        .flat_map(|(_, value)| value.split_ascii_whitespace());
    let role = Some(node.role.as_str()).filter(|role| {
        matches!(
            *role,
            "alert"
                | "heading"
                | "dialog"
                | "navigation"
                | "contentinfo"
                | "tooltip"
                | "caption"
                | "term"
                | "definition"
        )
    });
    let by_tag = match node.tag.as_str() {
        "time" => Some("date"),
        "address" | "h1" => Some(node.tag.as_str()),
        _ => (node.role == "status" || node.attribute("aria-live").is_some()).then_some("notification"),
    };
    for word in said.filter(|word| !is_paint(word)).chain(role).chain(by_tag) {
        words.extend([word, " ; "]);
    }
}

fn hints(page: &Page, source: &Source) -> [String; 2] {
    let mut hints = [String::new(), String::new()];
    let texts = page.text_count(source.owner).max(1);
    for id in std::iter::once(source.owner).chain(page.ancestors(source.owner).take(5)) {
        let is_own = page.text_count(id) <= texts || Some(id) == source.holder;
        if is_own || page.text_count(id) <= texts + 8 {
            markup(page, id, &mut hints[usize::from(!is_own)]);
        }
        // An icon that opens the element says what follows.
        let opening = page.children(id).find(|&child| page[child].has_words() || !page[child].is_text());
        if let Some(icon) = opening
            .filter(|&icon| is_own && matches!(page[icon].tag.as_str(), "i" | "svg") && page.text_count(icon) == 0)
        {
            markup(page, icon, &mut hints[0]);
        }
    }
    // A word that the boxes around it have too, as `task` in `task__status`, does not say which part this is.
    let [own, around] = &hints;
    let parts = |said| str::split(said, ['-', '_']).filter(|part| !part.is_empty());
    let telling = |said| {
        let shared = around
            .split(" ; ")
            .map(|outer| parts(said).zip(parts(outer)).take_while(|(own, outer)| own == outer).count());
        parts(said)
            .skip(shared.max().unwrap_or(0).min(parts(said).count().saturating_sub(1)))
            .filter(|part| !matches!(*part, "item" | "items"))
            .collect::<Vec<_>>()
            .join(" ")
    };
    [own.split(" ; ").map(telling).collect::<Vec<_>>().join(" ; "), around.clone()]
}
