//! The messages that a page shows about what was just done.

use jev_language::words::identifier_words;
use jev_page::{Flags, Node, NodeId, Page};

use crate::vocabulary::{is_in, says};

/// A block with more texts than this is a part of the page, whatever its class.
const MOST_TEXTS: usize = 24;

fn has_class(node: &Node, list: &str) -> bool {
    let names = node.classes().chain(node.attribute("id"));
    // Utility classes such as `invalid:border-red` say how it would look, and not how it is.
    names.filter(|name| !name.contains(':')).flat_map(identifier_words).any(|word| is_in(list, &word))
}

fn is_notice(page: &Page, id: NodeId) -> bool {
    let node = &page[id];
    let is_live = node.has_role(&["alert", "status"])
        || (node.attribute("aria-live").is_some() && page.subtree(id).all(|part| !page.is_record(part)));
    let is_in_table = || page.closest(id, |outer| outer.role == "row").is_some();
    !node.is_text()
        && page.text_count(id) <= MOST_TEXTS
        && (is_live || (has_class(node, "notice-class") && !is_in_table()))
}

pub fn is_in_notice(page: &Page, id: NodeId) -> bool {
    page.ancestors(id).take(6).any(|outer| is_notice(page, outer))
}

/// Whether a text has a word of complaint, outside any address.
pub fn complains(text: &str) -> bool {
    says("error-text", &text.split_whitespace().filter(|word| !word.contains(['@', '/'])).collect::<Vec<_>>().join(" "))
}

fn is_shown(page: &Page, id: NodeId) -> bool {
    page.text_count(id) > 0 && !page[id].is(Flags::HIDDEN)
}

/// Each complaint with the node that it stands at: error messages, and the browser's own for invalid fields.
pub fn complaints(page: &Page) -> Vec<(NodeId, String)> {
    let mut found: Vec<(NodeId, String)> = Vec::new();
    for id in page.ids().filter(|&id| !page[id].is_text()) {
        let node = &page[id];
        if found.last().is_some_and(|(outer, _)| page.contains(*outer, id)) {
            continue;
        }
        if node.attribute(".invalid").is_some() || node.state("aria-invalid") == Some(true) {
            let described =
                ["aria-errormessage", "aria-describedby"].into_iter().flat_map(|name| page.referenced(id, name));
            let why =
                node.attribute(".invalid").map(str::to_owned).or(described.last().map(|message| page.text(message)));
            found.push((
                id,
                format!(
                    "{}: {}",
                    page.label(id).trim_end_matches([':', '*', ' ']),
                    why.as_deref().unwrap_or("invalid")
                ),
            ));
        } else if is_shown(page, id) && page.text_count(id) <= MOST_TEXTS && !page.is_control(id) && node.tag != "label"
        {
            let holds_field = || page.controls_in(id).iter().any(|&control| page.is_field(control));
            let is_data =
                || page.column_header(id).is_some() || page.ancestors(id).take(2).any(|outer| page.is_control(outer));
            let reads_so = || is_notice(page, id) && complains(&page.text(id)) && !says("success-text", &page.text(id));
            if (has_class(node, "error-class") || reads_so()) && !holds_field() && !is_data() {
                found.extend(Some((id, page.text(id))).filter(|(_, text)| text.contains(char::is_alphabetic)));
            }
        }
    }
    found
}

/// Plain lines that read as complaints. They count only where the form has stayed and nothing else has happened.
pub fn plain_complaints(page: &Page) -> Vec<(NodeId, String)> {
    let lines = page.ids().filter(|&id| page[id].is_text() && page[id].name.len() < 200 && complains(&page[id].name));
    lines.filter(|&id| super::data_record(page, id).is_none()).map(|id| (id, page[id].name.trim().to_owned())).collect()
}

/// Whether a message or a heading says that something worked.
pub fn says_success(page: &Page) -> bool {
    let messages = page.ids().filter(|&id| is_shown(page, id) && is_notice(page, id));
    messages.chain(super::headings(page)).any(|id| says("success-text", &page.text(id)))
}
