//! What a page holds for a goal: forms, buttons, messages, records and gates. Nothing here does I/O.

pub mod buttons;
pub mod fields;
pub mod forms;
pub mod gates;
pub mod notices;
pub mod readback;
pub mod sighting;

use std::hash::{DefaultHasher, Hash, Hasher};

use jev_language::lexicon::icon_meaning;
use jev_page::{Flags, NodeId, Page};
use url::Url;

/// What a control is called; for a bare icon, what it shows.
pub fn caption(page: &Page, id: NodeId) -> String {
    let label = page.label(id);
    if label.contains(char::is_alphanumeric) {
        return label;
    }
    let own = jev_language::words::identifier_words(page[id].attribute("id").unwrap_or_default());
    let hints = [own, page.icon_hints(id)].concat().join(" ");
    match label.as_str() {
        "+" => "add".to_owned(),
        ">" | "›" | "→" => "next".to_owned(),
        "×" | "✕" => "close".to_owned(),
        "…" | "..." | "⋮" | "⋯" => "more".to_owned(),
        _ => icon_meaning(&hints).map_or(hints.clone(), str::to_owned),
    }
}

/// Where a link leads, if to another page or route and not to a script or a spot on this page.
pub fn destination(page: &Page, id: NodeId) -> Option<Url> {
    let href = page[id].attribute("href")?;
    let is_route = !href.starts_with('#') || href.starts_with("#/") || href.starts_with("#!/");
    page.link_target(id).filter(|url| is_route && !href.is_empty() && url.scheme() != "javascript")
}

/// The page's address without its query: the same for every page of one list.
pub fn place(page: &Page) -> String {
    let url = &page.main().url;
    let route = url.split_once("#/").map(|(_, route)| route.split('?').next().unwrap_or(route));
    format!("{}{}", url.split(['?', '#']).next().unwrap_or(url), route.unwrap_or_default())
}

/// Differs when the page's address, text or controls do, but not with the focus or the pointer.
pub fn outline(page: &Page) -> u64 {
    let mut hasher = DefaultHasher::new();
    (&page.main().url, page.main().document).hash(&mut hasher);
    page.ids().filter(|&id| page[id].is_text()).for_each(|id| page[id].name.hash(&mut hasher));
    page.controls()
        .for_each(|id| (page.address(id), page.is_disabled(id), page[id].is(Flags::CLIPPED)).hash(&mut hasher));
    hasher.finish()
}

/// Whether a node is part of a site's frame, and not of the page's own content.
pub fn is_chrome(page: &Page, id: NodeId) -> bool {
    page.closest(id, |node| node.has_role(&["navigation", "banner", "contentinfo", "menubar"])).is_some()
}

/// What the page says that it is: its top headings, or those of an open dialog.
pub fn headings(page: &Page) -> Vec<NodeId> {
    let is_own = |&id: &NodeId| page[id].role == "heading" && !is_chrome(page, id) && data_record(page, id).is_none();
    let mut found: Vec<NodeId> = page.subtree(page.modal().unwrap_or(0)).filter(is_own).take(40).collect();
    let top = found.iter().filter_map(|&id| page.heading_level(id)).min().unwrap_or(1);
    found.retain(|&id| page.heading_level(id).is_some_and(|level| level <= top + 1));
    found.truncate(4);
    found
}

/// The page's title and first headings as one text.
pub fn theme(page: &Page) -> String {
    let headings = headings(page);
    let top = headings.iter().filter_map(|&id| page.heading_level(id)).min();
    let texts = headings.into_iter().filter(|&id| page.heading_level(id) == top).map(|id| page.text(id));
    texts.chain([page.main().title.clone()]).collect::<Vec<_>>().join(" | ")
}

/// The row, item or card around a node, if it holds data: one of a series, and no mere row of a form or a menu.
pub fn data_record(page: &Page, id: NodeId) -> Option<NodeId> {
    let is_data = |&record: &NodeId| {
        let controls = page.controls_in(record);
        let is_labelled_field = |&control: &NodeId| page.takes_text(control) || page[control].tag == "select";
        let own_texts =
            page.text_count(record).saturating_sub(controls.iter().map(|&control| page.text_count(control)).sum());
        let is_row = page[record].role == "row"
            && page.cells(record).last().is_some_and(|&cell| page.column_header(cell).is_some());
        let is_layout = page
            .subtree(record)
            .take(600)
            .any(|part| page[part].has_role(&["table", "navigation", "main"]) || page[part].tag == "h1");
        let says_something = own_texts > 0 || (page.is_control(record) && page.text_count(record) > 1);
        says_something && !is_layout && (is_row || !controls.iter().any(is_labelled_field))
    };
    let mut records = std::iter::once(id).chain(page.ancestors(id)).filter(|&outer| page.is_record(outer));
    records.find(is_data).filter(|&record| !is_chrome(page, record))
}
