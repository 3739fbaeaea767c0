//! The page as a tree in document order, and ways to move through it.

use std::hash::{BuildHasher, Hash};
use std::ops::{Index, Range};
use std::sync::OnceLock;

use rustc_hash::{FxBuildHasher, FxHashMap};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use url::Url;

use crate::sections::Sections;
use crate::tables::Tables;
use crate::{Address, Flags, Node, NodeId, controls, records};

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "ScrollPosition")]
pub struct Scroll {
    pub y: i64,
    pub max_y: i64,
    pub height: i64,
}

#[derive(Debug, Default)]
pub struct Frame {
    pub document: u32,
    /// Its `<iframe>`; none for the main frame.
    pub owner: Option<NodeId>,
    /// False when the frame did not answer in time.
    pub readable: bool,
    /// In full; report it through [`public_url`].
    pub url: String,
    pub base: String,
    pub title: String,
    /// All of its HTML has arrived.
    pub parsed: bool,
    pub loaded: bool,
    pub scroll: Scroll,
}

/// Everything rendered in a tab at one moment. Node 0 is the root, and a node's descendants follow it directly.
#[derive(Debug)]
pub struct Page {
    pub frames: Vec<Frame>,
    pub(crate) nodes: Vec<Node>,
    pub(crate) controls: Vec<NodeId>,
    pub(crate) records: Vec<bool>,
    pub(crate) modal: Option<NodeId>,
    pub(crate) sections: OnceLock<Sections>,
    pub(crate) tables: OnceLock<Tables>,
    /// How many texts with words come before each node.
    texts_before: Vec<u32>,
    scope: Vec<Range<NodeId>>,
    by_address: OnceLock<FxHashMap<Address, NodeId>>,
    by_html_id: OnceLock<FxHashMap<String, Vec<NodeId>>>,
}

impl Index<NodeId> for Page {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id]
    }
}

impl Page {
    pub(crate) fn new(nodes: Vec<Node>, frames: Vec<Frame>) -> Page {
        let running = nodes.iter().scan(0, |count, node| {
            *count += u32::from(node.has_words());
            Some(*count)
        });
        let mut page = Page {
            texts_before: std::iter::once(0).chain(running).collect(),
            scope: std::iter::once(0..nodes.len()).collect(),
            frames,
            nodes,
            controls: Vec::new(),
            records: Vec::new(),
            modal: None,
            sections: OnceLock::new(),
            tables: OnceLock::new(),
            by_address: OnceLock::new(),
            by_html_id: OnceLock::new(),
        };
        page.controls = controls::find(&page);
        page.records = records::find(&page);
        page.modal = controls::topmost_modal(&page);
        page
    }

    pub fn main(&self) -> &Frame {
        &self.frames[0]
    }

    pub fn ids(&self) -> Range<NodeId> {
        0..self.nodes.len()
    }

    /// The node and its descendants.
    pub fn subtree(&self, id: NodeId) -> Range<NodeId> {
        id..self[id].end
    }

    pub fn contains(&self, outer: NodeId, inner: NodeId) -> bool {
        self.subtree(outer).contains(&inner)
    }

    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let within = move |child: NodeId| (child < self[id].end).then_some(child);
        std::iter::successors(within(id + 1), move |&child| within(self[child].end))
    }

    /// Nearest first, without the node itself. It goes on through the `<iframe>` of an inner frame.
    pub fn ancestors(&self, id: NodeId) -> impl Iterator<Item = NodeId> + Clone {
        std::iter::successors(self[id].parent, |&outer| self[outer].parent)
    }

    /// The node itself or its nearest ancestor that `fits`.
    pub fn closest(&self, id: NodeId, fits: impl Fn(&Node) -> bool) -> Option<NodeId> {
        std::iter::once(id).chain(self.ancestors(id)).find(|&outer| fits(&self[outer]))
    }

    /// How many texts with words the subtree holds, in constant time.
    pub fn text_count(&self, id: NodeId) -> usize {
        (self.texts_before[self[id].end] - self.texts_before[id]) as usize
    }

    /// The element itself, or a text's parent.
    pub fn element_of(&self, id: NodeId) -> NodeId {
        self[id].parent.filter(|_| self[id].is_text()).unwrap_or(id)
    }

    pub fn address(&self, id: NodeId) -> Address {
        let node = &self[self.element_of(id)];
        Address { document: self.frames[node.frame].document, node: node.key }
    }

    /// Where a live element stands in this observation, if it is rendered.
    pub fn find(&self, address: Address) -> Option<NodeId> {
        let index = || self.ids().filter(|&id| !self[id].is_text()).map(|id| (self.address(id), id)).collect();
        self.by_address.get_or_init(index).get(&address).copied()
    }

    /// The rendered elements whose `id` attribute is `html_id`, in any frame.
    pub(crate) fn with_html_id(&self, html_id: &str) -> &[NodeId] {
        let index = || {
            let mut index: FxHashMap<String, Vec<NodeId>> = FxHashMap::default();
            for (id, html_id) in self.ids().filter_map(|id| Some((id, self[id].attribute("id")?))) {
                index.entry(html_id.to_owned()).or_default().push(id);
            }
            index
        };
        self.by_html_id.get_or_init(index).get(html_id).map_or(&[], Vec::as_slice)
    }

    /// The rendered elements that an attribute such as `aria-controls` or `for` points at.
    pub fn referenced(&self, id: NodeId, attribute: &str) -> impl Iterator<Item = NodeId> {
        let html_ids = self[id].attribute(attribute).unwrap_or_default().split_ascii_whitespace();
        html_ids.filter_map(move |html_id| {
            // Each shadow root has its own ids, so the same one can stand many times: the nearest is meant.
            let in_frame =
                self.with_html_id(html_id).iter().copied().filter(|&other| self[other].frame == self[id].frame);
            in_frame.min_by_key(|&other| self.ancestors(id).position(|outer| self.contains(outer, other)))
        })
    }

    /// A link's absolute address.
    pub fn link_target(&self, id: NodeId) -> Option<Url> {
        let href = self[id].attribute("href")?;
        Url::options().base_url(Url::parse(&self.frames[self[id].frame].base).ok().as_ref()).parse(href).ok()
    }

    /// The language that the page declares for a node, such as `de-AT`.
    pub fn language(&self, id: NodeId) -> Option<&str> {
        self[self.closest(id, |node| node.attribute("lang").is_some())?].attribute("lang")
    }

    /// Whether the page is still loading, or says that it is.
    pub fn is_busy(&self) -> bool {
        let says_busy = |node: &Node| node.state("aria-busy") == Some(true) && !node.is(Flags::HIDDEN);
        !self.main().loaded || self.nodes.iter().any(says_busy)
    }

    /// Differs whenever anything observed differs.
    pub fn digest(&self) -> u64 {
        let frames: Vec<_> = self.frames.iter().map(|frame| (frame.document, &frame.url, frame.loaded)).collect();
        hash_of((frames, &self.nodes))
    }

    /// Confines the page to the subtrees of `roots`, given in document order. The rest still gives context.
    pub fn narrow(&mut self, roots: impl IntoIterator<Item = NodeId>) {
        let mut scope: Vec<Range<NodeId>> = Vec::new();
        for root in roots {
            if scope.last().is_none_or(|last| last.end <= root) {
                scope.push(self.subtree(root));
            }
        }
        self.scope = scope;
    }

    pub fn in_scope(&self, id: NodeId) -> bool {
        self.scope.get(self.scope.partition_point(|range| range.end <= id)).is_some_and(|range| range.contains(&id))
    }

    /// The roots of the scope: node 0 unless the page was narrowed.
    pub fn scope_roots(&self) -> impl Iterator<Item = NodeId> {
        self.scope.iter().map(|range| range.start)
    }

    /// The nodes in scope, in document order.
    pub fn scoped(&self) -> impl Iterator<Item = NodeId> {
        self.scope.iter().flat_map(Range::clone)
    }
}

pub(crate) fn hash_of(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}

/// A URL as results show it: without credentials, query or fragment.
pub fn public_url(url: &str) -> String {
    match Url::parse(url) {
        Ok(url) if url.scheme() == "data" => "data:".into(),
        Ok(mut url) => {
            // These fail only on URLs that cannot hold credentials.
            let _ = (url.set_username(""), url.set_password(None));
            url.set_query(None);
            url.set_fragment(None);
            url.into()
        }
        Err(_) => String::new(),
    }
}
