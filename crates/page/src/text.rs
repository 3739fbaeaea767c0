//! A page's text, as a reader sees it.

use std::ops::Range;

use crate::{Flags, NodeId, Page};

/// One line of layout: the inline content between two block boundaries.
#[derive(Debug, Clone)]
pub struct TextRun {
    /// The smallest element that holds all of it.
    pub owner: NodeId,
    /// From its first text node to one past its last.
    pub nodes: Range<NodeId>,
    pub text: String,
}

impl Page {
    /// The subtree's text on one line, without the options of a select.
    pub fn text(&self, id: NodeId) -> String {
        self.text_of(self.subtree(id), usize::MAX)
    }

    /// The text of a range of nodes on one line. It stops reading once it has `enough` bytes.
    pub fn text_of(&self, nodes: Range<NodeId>, enough: usize) -> String {
        let mut text = String::new();
        let mut previous = None;
        for id in nodes.filter(|&id| self[id].is_text()) {
            let piece = self[id].name.as_str();
            let mut gap = piece.starts_with(' ') || previous.is_some_and(|previous| self.stands_apart(previous, id));
            for word in piece.split_whitespace() {
                if gap && !text.is_empty() {
                    text.push(' ');
                }
                text.push_str(word);
                gap = true;
                if text.len() >= enough {
                    return text;
                }
            }
            previous = Some(id);
        }
        text
    }

    /// The lines of a subtree, in order. Preformatted text keeps its white space.
    pub fn runs(&self, id: NodeId) -> Vec<TextRun> {
        let mut spans: Vec<Range<NodeId>> = Vec::new();
        for text in self.subtree(id).filter(|&text| self[text].has_words()) {
            match spans.last_mut() {
                Some(span) if !self.breaks_line(span.end - 1, text) => span.end = text + 1,
                _ => spans.push(text..text + 1),
            }
        }
        spans.into_iter().map(|nodes| self.run(nodes)).collect()
    }

    pub(crate) fn run(&self, nodes: Range<NodeId>) -> TextRun {
        let owner = self.ancestors(nodes.start).find(|&outer| self[outer].end >= nodes.end).unwrap_or(0);
        let text = if self[nodes.start].is(Flags::PREFORMATTED) {
            let pieces = nodes.clone().filter(|&id| self[id].is_text()).map(|id| self[id].name.as_str());
            pieces.collect::<String>().trim_matches('\n').to_owned()
        } else {
            self.text_of(nodes.clone(), usize::MAX)
        };
        TextRun { owner, nodes, text }
    }

    /// Whether a block or a `<br>` starts or ends between two text nodes.
    pub fn breaks_line(&self, before: NodeId, after: NodeId) -> bool {
        let breaks = |id: NodeId| self[id].is(Flags::BLOCK) || self[id].tag == "br";
        (before + 1..after).any(breaks)
            || self.ancestors(before).take_while(|&outer| self[outer].end <= after).any(breaks)
    }

    fn stands_apart(&self, before: NodeId, after: NodeId) -> bool {
        self[before].name.ends_with(char::is_whitespace)
            || self[after].name.starts_with(char::is_whitespace)
            || self.breaks_line(before, after)
            || (before + 1..after).any(|between| self[between].tag == "button")
    }
}

/// At most `limit` characters, with an ellipsis where it was cut.
pub fn clip(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((end, _)) => format!("{}…", text[..end].trim_end()),
        None => text.to_owned(),
    }
}

/// In double quotes, escaped so that it cannot pass for anything but text.
pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
