//! The tree snapshot: one indented line for each control, text and container worth naming.

use std::fmt::Write;
use std::ops::Range;

use super::budget::{Budget, Sort, size_of};
use super::lists::LONGEST_TEXT;
use crate::{Checked, ControlKind, Describer, Flags, NodeId, Page, Refs, quoted};

/// Containers that get a ref, so that they can be passed as `scope`.
const REGIONS: &[&str] = &[
    "main",
    "navigation",
    "banner",
    "contentinfo",
    "complementary",
    "search",
    "region",
    "form",
    "dialog",
    "alertdialog",
    "table",
    "grid",
    "treegrid",
    "tabpanel",
    "menu",
    "menubar",
    "tree",
];
const STRUCTURE: &[&str] = &[
    "heading",
    "list",
    "listitem",
    "row",
    "cell",
    "gridcell",
    "columnheader",
    "rowheader",
    "group",
    "radiogroup",
    "tablist",
    "toolbar",
    "article",
    "alert",
    "status",
    "term",
    "definition",
    "progressbar",
];
/// Deeper lines are indented no further, which keeps the size linear.
const DEEPEST: usize = 40;
const LISTED_OPTIONS: usize = 12;

pub(super) struct Line {
    pub parent: Option<usize>,
    depth: usize,
    /// The element, or for a line of text its first text node.
    pub id: NodeId,
    /// The text of the line; an element with no controls in it takes its first.
    text: Option<Range<NodeId>>,
}

pub(super) fn render(describer: &mut Describer, refs: &mut Refs, budget: &mut Budget) -> String {
    let page = describer.page;
    let lines = outline(page);
    let sort_of = |line: &Line| match page.is_control(line.id) {
        true => Some(Sort::Element),
        false => (line.text.is_some() || !page[line.id].name.is_empty()).then_some(Sort::Text),
    };
    let (indices, items): (Vec<usize>, Vec<_>) =
        lines.iter().enumerate().filter_map(|(index, line)| Some((index, (line.id, sort_of(line)?)))).unzip();
    let mut shown: Vec<Option<String>> = vec![None; lines.len()];
    budget.choose(page, &items, |budget, item| {
        let needed = std::iter::successors(Some(indices[item]), |&index| lines[index].parent);
        let missing = needed.take_while(|&index| shown[index].is_none());
        let written: Vec<(usize, String)> =
            missing.map(|index| (index, write(&lines[index], describer, refs))).collect();
        let fits = budget.spend(written.iter().map(|(_, text)| size_of(text)).sum());
        for (index, text) in written.into_iter().filter(|_| fits) {
            shown[index] = Some(text);
        }
        fits
    });
    shown.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

pub(super) fn outline(page: &Page) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    for root in page.scope_roots() {
        let mut open: Vec<usize> = Vec::new();
        // Text up to here is already said by the name or the value of a control.
        let mut said_until = 0;
        for id in page.subtree(root) {
            let node = &page[id];
            let is_line = if node.is_text() {
                node.has_words() && id >= said_until && !is_said_by_field(page, id)
            } else {
                has_line(page, id)
            };
            if !is_line {
                continue;
            }
            while open.last().is_some_and(|&line| page[lines[line].id].end <= id) {
                open.pop();
            }
            let (parent, depth) = (open.last().copied(), open.len().min(DEEPEST));
            if !node.is_text() {
                if page.is_control(id) && page.controls_in(id).is_empty() && page.subtree(id).len() < 60 {
                    said_until = said_until.max(node.end);
                }
                open.push(lines.len());
                lines.push(Line { parent, depth, id, text: None });
                continue;
            }
            let last = lines.len().checked_sub(1);
            match lines.last_mut() {
                Some(Line { text: Some(text), id: first, parent: above, .. })
                    if (if page[*first].is_text() { *above == parent } else { last == parent })
                        && !page.breaks_line(text.end - 1, id) =>
                {
                    text.end = id + 1;
                }
                Some(line @ Line { text: None, .. }) if last == parent && page.controls_in(line.id).is_empty() => {
                    line.text = Some(id..id + 1)
                }
                _ => lines.push(Line { parent, depth, id, text: Some(id..id + 1) }),
            }
        }
    }
    lines
}

fn has_line(page: &Page, id: NodeId) -> bool {
    let node = &page[id];
    let is_picture =
        node.role == "img" && !node.name.is_empty() && !node.parent.is_some_and(|parent| page.is_control(parent));
    page.is_control(id)
        || (!node.is(Flags::HIDDEN | Flags::ARIA_HIDDEN)
            && (is_region(page, id) || node.has_role(STRUCTURE) || is_picture))
}

/// Whether a text is part of a label, and so of some field's name.
fn is_said_by_field(page: &Page, text: NodeId) -> bool {
    page.ancestors(text).take(3).find(|&outer| page[outer].tag == "label").is_some_and(|label| {
        let mut fields = page.referenced(label, "for").chain(page.controls_in(label).iter().copied());
        fields.any(|field| page.is_control(field) && page[field].name.contains(page[text].name.trim()))
    })
}

fn is_region(page: &Page, id: NodeId) -> bool {
    page[id].has_role(REGIONS) || page[id].tag == "iframe" || page[id].is(Flags::SCROLLS)
}

pub(super) fn has_ref(page: &Page, id: NodeId) -> bool {
    !page[id].is_text() && (page.is_control(id) || is_region(page, id))
}

fn write(line: &Line, describer: &mut Describer, refs: &mut Refs) -> String {
    format!("{:indent$}- {}", "", describe(line, describer, Some(refs)), indent = 2 * line.depth)
}

/// A line without its bullet, masked as the describer masks.
pub(super) fn describe(line: &Line, describer: &mut Describer, refs: Option<&mut Refs>) -> String {
    let (page, id) = (describer.page, line.id);
    let node = &page[id];
    let is_control = page.is_control(id);
    let role = if node.is_text() {
        "text"
    } else if node.tag == "iframe" {
        "iframe"
    } else {
        describer.role(id)
    };
    let mut out = role.to_owned();
    let mut text = line.text.clone().map(|nodes| page.run(nodes).text);
    let name = match role {
        "text" => String::new(),
        "heading" if node.name.is_empty() => text.take().unwrap_or_default(),
        _ if is_control => page.name(id),
        _ => node.name.to_string(),
    };
    if !name.is_empty() {
        out.extend([" ", &quoted(&describer.show(&name, LONGEST_TEXT))]);
    }
    if !node.is_text() {
        for state in states(describer, id, is_control, &name) {
            out.extend([" [", &state, "]"]);
        }
        if let Some(refs) = refs.filter(|_| has_ref(page, id)) {
            let _ = write!(out, " [ref={}]", describer.reference(id, refs));
        }
    }
    let shown = if is_control && page.is_field(id) { page.value(id) } else { text };
    if let Some(text) = shown.filter(|text| !text.is_empty() && *text != name) {
        let text = describer.show(&text, LONGEST_TEXT);
        let could_mislead = text.contains(char::is_control) || text.contains("[ref=");
        out.extend([": ", &if could_mislead { quoted(&text) } else { text }]);
    }
    out
}

fn states(describer: &Describer, id: NodeId, is_control: bool, name: &str) -> Vec<String> {
    let page = describer.page;
    let node = &page[id];
    let mut states = Vec::new();
    if node.role == "heading" {
        states.extend(page.heading_level(id).map(|level| format!("level={level}")));
    }
    states.extend(node.is(Flags::SCROLLS).then(|| "scrollable".to_owned()));
    if !is_control {
        return states;
    }
    states.extend(page.near_label(id).map(|label| format!("label={}", quoted(&describer.show(&label, LONGEST_TEXT)))));
    if !page.is_field(id) && !name.contains(char::is_alphanumeric) {
        let hints = page.icon_hints(id);
        states.extend((!hints.is_empty()).then(|| format!("icon={}", quoted(&describer.show(&hints.join(" "), 60)))));
    }
    let checked = page.checked(id);
    let flags = [
        (checked == Some(Checked::Yes), "checked"),
        (checked == Some(Checked::Mixed), "checked=mixed"),
        (page.is_selected(id), "selected"),
        (page.expanded(id) == Some(true), "expanded"),
        (page.is_disabled(id), "disabled"),
        (page.is_read_only(id), "readonly"),
        (node.is(Flags::SECRET) && node.is(Flags::FILLED), "filled"),
    ];
    states.extend(flags.into_iter().filter(|(set, _)| *set).map(|(_, state)| state.to_owned()));
    if page.kind(id) == ControlKind::Select {
        let listed: Vec<String> = page
            .options(id)
            .take(LISTED_OPTIONS)
            .map(|option| quoted(&describer.show(&page[option].name, 60)))
            .collect();
        let more = page.options(id).count() - listed.len();
        states.push(format!(
            "options={}{}",
            listed.join(","),
            if more > 0 { format!(" and {more} more") } else { String::new() }
        ));
    }
    states
}
