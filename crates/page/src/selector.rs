//! Playwright selectors for observed elements, built from structure so that no page text enters them.

use serde::Serialize;

use crate::{Address, Flags, NodeId, Page};

/// One selector for each `<iframe>` on the way in, then one for the element.
#[derive(Debug, Serialize)]
pub struct Selector(pub Vec<String>);

impl Page {
    pub fn selector(&self, id: NodeId) -> Selector {
        let owners = std::iter::successors(Some(self.element_of(id)), |&inner| self.frames[self[inner].frame].owner);
        let mut parts: Vec<String> = owners.map(|id| self.selector_in_frame(id)).collect();
        parts.reverse();
        Selector(parts)
    }

    fn selector_in_frame(&self, id: NodeId) -> String {
        let mut steps = Vec::new();
        let mut at = id;
        let root = loop {
            let node = &self[at];
            let Some(parent) = self.dom_parent(at) else { break ":root".to_owned() };
            if let Some(html_id) = node.attribute("id").filter(|html_id| self.is_anchor(at, html_id)) {
                // An unrendered twin may share the id, hence `:visible`.
                break format!("#{html_id}:visible");
            }
            let tag = if is_identifier(&node.tag) { node.tag.as_str() } else { "*" };
            // Playwright's `>` sees a host's light and shadow children alike, the light ones first.
            let side = match (self[parent].is(Flags::SHADOW_HOST), node.is(Flags::SHADOW_CHILD)) {
                (false, _) => "",
                (true, false) => " >> nth=0 >> :scope",
                (true, true) => " >> nth=-1 >> :scope",
            };
            steps.push(format!(" > {tag}:nth-child({}){side}", node.nth_child));
            at = parent;
        };
        std::iter::once(root).chain(steps.into_iter().rev()).collect()
    }

    /// An id is a better start than a place: it survives siblings being inserted.
    fn is_anchor(&self, id: NodeId, html_id: &str) -> bool {
        let has_a_box = self.text_count(id) > 0 || self.takes_text(id);
        let shown = self.is_control(id) && has_a_box && !self[id].is(Flags::HIDDEN | Flags::CLIPPED);
        shown && is_identifier(html_id) && self.with_html_id(html_id).len() == 1
    }

    /// The parent in the DOM, which for a slotted element is its host and not its slot.
    fn dom_parent(&self, id: NodeId) -> Option<NodeId> {
        let host = self[id].attribute(".host").and_then(|key| key.parse().ok());
        let host = host.and_then(|node| self.find(Address { node, ..self.address(id) }));
        host.or(self[id].parent).filter(|&parent| self[parent].frame == self[id].frame)
    }
}

fn is_identifier(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_')
}
