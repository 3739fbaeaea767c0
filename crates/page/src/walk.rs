//! Reads the probe's walks, one per frame, into one tree.

use std::fmt;

use compact_str::CompactString;
use serde::de::{self, SeqAccess};
use serde::{Deserialize, Deserializer};

use crate::{Address, Flags, Frame, Node, NodeId, Page, Scroll};

/// One frame's walk. The main frame comes first.
#[derive(Debug, Deserialize)]
pub struct FrameWalk {
    document: u32,
    /// The `<iframe>` that shows it.
    owner: Option<Address>,
    /// Absent when the frame did not answer.
    walk: Option<Walk>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Walk {
    url: String,
    base: String,
    title: String,
    ready_state: String,
    scroll: Scroll,
    rows: Vec<Row>,
}

/// `[parent, text]`, or `[parent, tag, key, nthChild, flags, role?, attributes?, name?]`.
#[derive(Debug)]
struct Row(Node);

impl<'de> Deserialize<'de> for Row {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(RowVisitor)
    }
}

struct RowVisitor;

impl<'de> de::Visitor<'de> for RowVisitor {
    type Value = Row;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a row of the probe's walk")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut row: A) -> Result<Row, A::Error> {
        let parent = row.next_element::<i64>()?.and_then(|index| NodeId::try_from(index).ok());
        let tag_or_text: CompactString = row.next_element()?.unwrap_or_default();
        let Some(key) = row.next_element()? else {
            return Ok(Row(Node { parent, name: tag_or_text, ..Node::default() }));
        };
        Ok(Row(Node {
            parent,
            key,
            tag: tag_or_text,
            nth_child: row.next_element()?.unwrap_or(1),
            flags: Flags::from_bits_truncate(row.next_element()?.unwrap_or(0)),
            role: row.next_element()?.unwrap_or_default(),
            attributes: row.next_element()?.unwrap_or_default(),
            name: row.next_element()?.unwrap_or_default(),
            ..Node::default()
        }))
    }
}

impl Page {
    /// Reads a stored observation: the driver's reply to `observe`.
    pub fn parse(json: &str) -> serde_json::Result<Page> {
        Ok(Page::from_walks(serde_json::from_str(json)?))
    }

    pub fn from_walks(mut walks: Vec<FrameWalk>) -> Page {
        let (mut nodes, mut frames) = (Vec::new(), Vec::new());
        if !walks.is_empty() {
            splice(0, None, &mut walks, &mut nodes, &mut frames);
        }
        if nodes.is_empty() {
            nodes.push(Node { tag: "html".into(), ..Node::default() });
            frames.resize_with(1, Frame::default);
        }
        for id in (0..nodes.len()).rev() {
            nodes[id].end = nodes[id].end.max(id + 1);
            if let Some(parent) = nodes[id].parent {
                nodes[parent].end = nodes[parent].end.max(nodes[id].end);
            }
        }
        Page::new(nodes, frames)
    }
}

/// Appends a frame's nodes, with each inner frame's under its `<iframe>`.
fn splice(at: usize, owner: Option<NodeId>, walks: &mut [FrameWalk], nodes: &mut Vec<Node>, frames: &mut Vec<Frame>) {
    let (document, frame) = (walks[at].document, frames.len());
    let readable = walks[at].walk.is_some();
    let Walk { url, base, title, ready_state, scroll, rows } = walks[at].walk.take().unwrap_or_default();
    let (parsed, loaded) = (ready_state != "loading", ready_state == "complete");
    frames.push(Frame { document, owner, readable, url, base, title, parsed, loaded, scroll });
    let outer = owner.map_or(Flags::ON_SCREEN, |owner| nodes[owner].flags);
    let mut placed: Vec<NodeId> = Vec::with_capacity(rows.len());
    nodes.reserve(rows.len());
    for Row(mut node) in rows {
        node.parent = node.parent.and_then(|parent| placed.get(parent).copied()).or(owner);
        node.frame = frame;
        if let (true, Some(parent)) = (node.is_text(), node.parent) {
            node.flags = nodes[parent].flags - Flags::BLOCK;
        }
        node.flags |= outer & (Flags::ARIA_HIDDEN | Flags::INERT | Flags::CLIPPED);
        node.flags -= Flags::ON_SCREEN - outer;
        let shown = matches!(node.tag.as_str(), "iframe" | "frame").then_some(Address { document, node: node.key });
        let id = nodes.len();
        placed.push(id);
        nodes.push(node);
        if let Some(inner) = shown.and_then(|shown| walks.iter().position(|walk| walk.owner == Some(shown))) {
            splice(inner, Some(id), walks, nodes, frames);
        }
    }
}
