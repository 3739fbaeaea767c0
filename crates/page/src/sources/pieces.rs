//! Cuts a page into the pieces that a reader sees as separate: lines, badges, fields and empty cells.

use std::ops::Range;
use std::sync::Arc;

use jev_language::datum::{Spelling, is_blank, spelled_values, truth_of};
use jev_language::words::is_invisible;

use super::{Bond, Content, Part, Reader, Source, has_class_word, tidy_label};
use crate::tables::is_cell;
use crate::{Checked, ControlKind, Flags, NodeId, Page};

pub(super) struct Piece {
    pub source: Source,
    pub values: Vec<(Spelling, Range<usize>)>,
    /// The bytes of each line, where several were joined.
    pub lines: Vec<Range<usize>>,
}

impl Piece {
    fn new(page: &Page, nodes: Range<NodeId>, text: &str, content: Content) -> Piece {
        let holds_all = |&outer: &NodeId| page[outer].end >= nodes.end && !page[outer].is_text();
        let owner = std::iter::once(nodes.start).chain(page.ancestors(nodes.start)).find(holds_all).unwrap_or(0);
        let values = if matches!(content, Content::Text | Content::Field) { spelled_values(text) } else { Vec::new() };
        let source = Source {
            owner,
            nodes,
            text: text.into(),
            span: 0..text.len(),
            phrase: 0..text.len(),
            content,
            part: Part::Whole,
            label: Arc::default(),
            bond: Bond::None,
            outer_label: Arc::default(),
            is_secondary: false,
            is_label: false,
            holds_label: false,
            is_struck: std::iter::once(owner).chain(page.ancestors(owner).take(2)).any(|id| is_struck(page, id)),
            holder: None,
        };
        Piece { source, values, lines: Vec::new() }
    }

    fn of_text(page: &Page, nodes: Range<NodeId>) -> Piece {
        let text = page.run(nodes.clone()).text;
        Piece::new(page, nodes, text.trim_matches(|c: char| c.is_whitespace() || is_invisible(c)), Content::Text)
    }

    /// Whether it is a percentage, or a gauge that draws one.
    pub fn is_share(&self, page: &Page) -> bool {
        matches!(self.values[..], [(Spelling::Percent, _)])
            || page[self.source.owner].has_role(&["progressbar", "meter"])
    }

    /// Whether it is a percentage with a sign or an arrow.
    pub fn is_trend(&self, page: &Page) -> bool {
        let is_drawn = || page.subtree(self.source.owner).any(|id| matches!(page[id].tag.as_str(), "svg" | "i"));
        self.is_share(page) && (self.source.text.starts_with(['+', '-', '−', '▲', '▼', '↑', '↓']) || is_drawn())
    }

    /// Whether it opens with a quantity that its own words explain: "12 waiting".
    pub fn is_counted(&self) -> bool {
        let worded = |text: &str| text.split_whitespace().filter(|word| word.contains(char::is_alphabetic)).count();
        let text = &*self.source.text;
        let has_more_words = worded(text) > self.values.iter().map(|(_, span)| worded(&text[span.clone()])).sum();
        has_more_words
            && !self.is_figure()
            && self.values.first().is_some_and(|(spelling, span)| spelling.is_quantity() && span.start == 0)
    }

    /// Whether it is a number, date or code, with at most a short tail such as "/ mo".
    pub fn is_figure(&self) -> bool {
        let text = &self.source.text;
        let is_short = |rest: &str| {
            rest.chars().filter(|c| c.is_alphanumeric()).count() <= 3 || rest.trim_start().starts_with('/')
        };
        matches!(&self.values[..], [(_, span)] if !text[..span.start].contains(char::is_alphabetic) && is_short(&text[span.end..]))
    }
}

fn is_struck(page: &Page, id: NodeId) -> bool {
    matches!(page[id].tag.as_str(), "del" | "s" | "strike") || page[id].is(Flags::STRUCK)
}

impl Reader<'_> {
    pub(super) fn pieces(&mut self, nodes: Range<NodeId>) -> Vec<Piece> {
        let page = self.page;
        let mut pieces: Vec<Piece> = Vec::new();
        let mut line: Vec<NodeId> = Vec::new();
        let mut id = nodes.start;
        while id < nodes.end {
            let node = &page[id];
            let mut next = id + 1;
            if node.has_words() {
                if line.last().is_some_and(|&last| page.breaks_line(last, id)) {
                    split_line(page, &mut line, &mut pieces);
                }
                line.push(id);
            } else if node.is_text() {
            } else if !node.role.is_empty() && page.is_field(id) && page.is_control(id) {
                split_line(page, &mut line, &mut pieces);
                pieces.extend(field(page, id));
                next = node.end;
            } else if is_ornament(page, id) {
                next = node.end;
            } else {
                let silent = silent(page, id);
                if !silent.is_empty() {
                    split_line(page, &mut line, &mut pieces);
                    pieces.extend(silent);
                }
            }
            id = next;
        }
        split_line(page, &mut line, &mut pieces);
        for piece in &mut pieces {
            piece.source.holder = self.holder(piece.source.owner, &nodes);
        }
        join_lines(page, pieces)
    }
}

/// Initials in an avatar, or the ligature name of an icon.
fn is_ornament(page: &Page, id: NodeId) -> bool {
    let is_brief = |most: usize| page.text_of(page.subtree(id), most + 1).len() <= most;
    page.text_count(id) == 1
        && ((has_class_word(page, id, &["avatar", "initials", "icon"])
            && is_brief(2)
            && !page.text(id).contains(char::is_numeric))
            || page[id]
                .classes()
                .any(|class| class.starts_with("material-icons") || class.starts_with("material-symbols")))
}

/// What an element holds besides its text: a gauge's reading, or the emptiness of a cell.
fn silent(page: &Page, id: NodeId) -> Vec<Piece> {
    let node = &page[id];
    let piece = |text: &str, content| vec![Piece::new(page, page.subtree(id), text, content)];
    if node.has_role(&["progressbar", "meter"]) && page.text_count(id) == 0 {
        return node.attribute("aria-valuenow").map(|value| piece(value, Content::Field)).unwrap_or_default();
    }
    let is_slot = is_cell(node) || node.role == "definition";
    if !is_slot || page.text_count(id) > 0 || page.controls_in(id).iter().any(|&control| page.is_field(control)) {
        return Vec::new();
    }
    let named = |inner: NodeId| {
        Some(page[inner].name.as_str()).filter(|name| !name.is_empty()).or(page[inner].attribute("title"))
    };
    let name = page.subtree(id).find_map(named).unwrap_or_default();
    let drawn = || {
        page.icon_hints(id).iter().find_map(|hint| match hint.as_str() {
            "check" | "checkmark" | "tick" | "yes" | "true" => Some(true),
            "times" | "xmark" | "x" | "cross" | "close" | "no" | "false" => Some(false),
            _ => None,
        })
    };
    let truth = truth_of(name).or_else(drawn).filter(|_| page.controls_in(id).is_empty());
    piece(name, truth.map_or(Content::Text, Content::Toggle))
}

/// Whether a `<label>` or a header cell stands beside a field, even if it points at nothing.
fn has_label_element(page: &Page, field: NodeId) -> bool {
    let around = page.ancestors(field).take(3).take_while(|&outer| page.subtree(outer).len() < 400).last();
    around.is_some_and(|outer| page.subtree(outer).any(|id| matches!(page[id].tag.as_str(), "label" | "th")))
}

fn field(page: &Page, id: NodeId) -> Vec<Piece> {
    let piece = |text: &str, content, label: &str| {
        let mut piece = Piece::new(page, page.subtree(id), text, content);
        piece.source.label = tidy_label(label);
        piece.source.bond = match () {
            () if label.is_empty() => Bond::None,
            () if page[id].name.is_empty() && page.column_header(id).is_none() && !has_label_element(page, id) => {
                Bond::Wording
            }
            () => Bond::Declared,
        };
        piece
    };
    let label = page.label(id);
    match (page.kind(id), page.checked(id)) {
        (_, Some(Checked::Mixed)) => Vec::new(),
        _ if page.is_search_field(id) && !page[id].is(Flags::FILLED) => Vec::new(),
        (kind, Some(checked)) => {
            let is_on = checked == Checked::Yes;
            let mut pieces = vec![piece(if is_on { "checked" } else { "not checked" }, Content::Toggle(is_on), &label)];
            if kind == ControlKind::Radio && is_on {
                let group = page.closest(id, |node| node.has_role(&["radiogroup", "group"]) && !node.name.is_empty());
                let question = group.map(|group| page[group].name.as_str()).or(page[id].attribute("name"));
                pieces.push(piece(&label, Content::Field, question.unwrap_or_default()));
            }
            pieces
        }
        (kind, None) => {
            let invites = |text: &str| {
                is_blank(text)
                    || ["select", "choose", "pick", "please", "-", "—"]
                        .iter()
                        .any(|start| text.to_lowercase().starts_with(start))
            };
            let is_prompt = |option: NodeId| {
                page.is_selected(option) && page[option].attribute(".value") == Some("") && invites(&page[option].name)
            };
            let is_unset = kind == ControlKind::Select && page.options(id).any(is_prompt);
            page.value(id)
                .map(|value| piece(if is_unset { "" } else { &value }, Content::Field, &label))
                .into_iter()
                .collect()
        }
    }
}

/// Empties `line` into pieces, parting it where its markup sets something off.
fn split_line(page: &Page, line: &mut Vec<NodeId>, pieces: &mut Vec<Piece>) {
    let (Some(&first), Some(&last)) = (line.first(), line.last()) else { return };
    let mut start = first;
    if line.len() > 1 && !page[first].is(Flags::PREFORMATTED) {
        let owner = page.ancestors(first).find(|&outer| page[outer].end > last).unwrap_or(0);
        let is_loose =
            |&text: &NodeId| page[text].parent == Some(owner) && page[text].name.contains(char::is_alphanumeric);
        let has_loose_text = line.iter().any(is_loose);
        for pair in line.windows(2).filter(|pair| stand_apart(page, pair[0], pair[1], has_loose_text)) {
            pieces.push(Piece::of_text(page, start..pair[0] + 1));
            start = pair[1];
        }
    }
    pieces.push(Piece::of_text(page, start..last + 1));
    line.clear();
}

fn stand_apart(page: &Page, before: NodeId, after: NodeId, in_sentence: bool) -> bool {
    let wrappers =
        |text: NodeId, other: NodeId| page.ancestors(text).take_while(move |&outer| !page.contains(outer, other));
    let is_set_off = |id: NodeId| {
        let is_box = matches!(page[id].tag.as_str(), "button" | "label" | "li" | "div" | "p" | "dt" | "dd")
            || is_cell(&page[id]);
        is_box
            || is_struck(page, id)
            || has_class_word(page, id, &["badge", "tag", "label", "chip", "pill", "btn", "status"])
    };
    if wrappers(before, after).chain(wrappers(after, before)).any(is_set_off) {
        return true;
    }
    let (Some(left), Some(right)) = (wrappers(before, after).last(), wrappers(after, before).last()) else {
        // A smaller remark after a title.
        return wrappers(after, before).any(|id| page[id].tag == "small") && page[after].name.trim().len() > 4;
    };
    let (end, start) = (page[before].name.trim_end(), page[after].name.trim_start());
    let both_digits = end.ends_with(char::is_numeric) && start.starts_with(char::is_numeric);
    let is_spaced = after > right + 1 || right > page[left].end || page[before].name.ends_with(' ');
    let has_substance = |text: &str| text.contains(char::is_alphanumeric);
    let continues = start.starts_with(['/', '.', ',', '%']) || (both_digits && !is_spaced) || page[right].tag == "sup";
    let is_styled =
        |id: NodeId| page[id].attribute("class").is_some() || matches!(page[id].tag.as_str(), "a" | "time" | "small");
    !in_sentence && has_substance(end) && has_substance(start) && !continues && (is_styled(left) || is_styled(right))
}

/// Joins the lines of one value: an address, or the paragraphs of a definition.
fn join_lines(page: &Page, pieces: Vec<Piece>) -> Vec<Piece> {
    let mut joined: Vec<Piece> = Vec::with_capacity(pieces.len());
    let mut last_owner = 0;
    for piece in pieces {
        let (source, owner) = (&piece.source, piece.source.owner);
        let continues = |previous: &&mut Piece| {
            let is_plain = |source: &Source| {
                source.content == Content::Text && !source.text.is_empty() && !source.text.contains([':', '：'])
            };
            let (one, other) = (&page[last_owner], &page[owner]);
            let are_paragraphs =
                source.holder.is_some() && one.tag == "p" && other.tag == "p" && one.parent == other.parent;
            let alike = last_owner == owner || (are_paragraphs && one.attribute("class") == other.attribute("class"));
            let is_adjacent = || (previous.source.nodes.end..source.nodes.start).all(|id| !page[id].has_words());
            let is_caption =
                previous.lines.is_empty() && source.holder.is_none() && previous.is_figure() != piece.is_figure();
            alike && is_plain(&previous.source) && is_plain(source) && !is_caption && is_adjacent()
        };
        match joined.last_mut().filter(continues).filter(|previous| previous.lines.len() < 32) {
            Some(previous) => {
                let (text, holder) = (format!("{} {}", previous.source.text, source.text), source.holder);
                let offset = previous.source.text.len() + 1;
                let (mut lines, mut values) =
                    (std::mem::take(&mut previous.lines), std::mem::take(&mut previous.values));
                lines.extend(lines.is_empty().then_some(0..offset - 1));
                lines.push(offset..text.len());
                values.extend(
                    piece.values.iter().map(|(spelling, span)| (*spelling, span.start + offset..span.end + offset)),
                );
                let source =
                    Piece::new(page, previous.source.nodes.start..source.nodes.end, &text, Content::Text).source;
                *previous = Piece { source: Source { holder, ..source }, values, lines };
            }
            None => joined.push(piece),
        }
        last_owner = owner;
    }
    joined
}
