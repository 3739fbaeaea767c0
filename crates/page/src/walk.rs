//! Reads the probe's walks, one per frame, into one tree.

use std::sync::Arc;

use compact_str::CompactString;
use serde::Deserialize;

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
    shapes: Vec<Shape>,
    texts: Vec<CompactString>,
    /// `js/probe/rows.ts` gives the layout.
    rows: Vec<i64>,
}

/// Tag, flags, role, attributes and name.
type Shape = (CompactString, u32, CompactString, Arc<[CompactString]>, CompactString);

impl Walk {
    /// Each node, with how many rows back its parent stands.
    fn nodes(&self) -> impl Iterator<Item = (usize, Node)> {
        let mut numbers = self.rows.iter().copied();
        let mut key = 0;
        std::iter::from_fn(move || {
            let (back, index) = (numbers.next()? as usize, numbers.next()?);
            if index < 0 {
                return Some((back, Node { name: self.texts.get(!index as usize)?.clone(), ..Node::default() }));
            }
            let (tag, flags, role, attributes, name) = self.shapes.get(index as usize)?.clone();
            key += numbers.next()?;
            let (flags, nth_child) = (Flags::from_bits_truncate(flags), numbers.next()? as u32);
            Some((back, Node { tag, role, name, flags, attributes, nth_child, key: key as u32, ..Node::default() }))
        })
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
    let walk = walks[at].walk.take().unwrap_or_default();
    let (url, base, title, scroll) = (walk.url.clone(), walk.base.clone(), walk.title.clone(), walk.scroll);
    let (parsed, loaded) = (walk.ready_state != "loading", walk.ready_state == "complete");
    frames.push(Frame { document, owner, readable, url, base, title, parsed, loaded, scroll });
    let outer = owner.map_or(Flags::ON_SCREEN, |owner| nodes[owner].flags);
    let mut placed: Vec<NodeId> = Vec::new();
    nodes.reserve(walk.rows.len() / 2);
    for (back, mut node) in walk.nodes() {
        node.parent = placed.len().checked_sub(back).and_then(|parent| placed.get(parent).copied()).or(owner);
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
