//! What identifies a target, so that a decision holds only while its evidence does.

use jev_language::words::words;
use schemars::JsonSchema;
use serde::Serialize;

use crate::tree::hash_of;
use crate::{Address, ControlKind, NodeId, Page};

/// How many texts of a record or dialog identify it.
const MOST_TESTIMONIES: usize = 32;

/// A string that an element must still show.
#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Testimony {
    node: u32,
    text: String,
    /// It is the element's value, not one of its text nodes.
    is_value: bool,
    /// It says which record the target belongs to.
    of_record: bool,
    /// It is the target's own text.
    #[serde(skip)]
    is_own: bool,
}

/// What the probe compares with the live DOM at the moment of an effect.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Witnesses {
    pub node: u32,
    role: String,
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    href: Option<String>,
    /// The record or dialog that must still contain it.
    #[serde(skip_serializing_if = "Option::is_none")]
    holder: Option<u32>,
    texts: Vec<Testimony>,
}

/// An element as it was when it was decided on.
#[derive(Debug, Clone, Serialize, JsonSchema)]
#[schemars(rename = "GuardedTarget")]
pub struct Target {
    pub address: Address,
    pub witnesses: Witnesses,
}

impl Target {
    /// By its own name and text, without what stands around it.
    pub fn alone(mut self) -> Target {
        self.witnesses.holder = None;
        self.witnesses.texts.retain(|testimony| testimony.is_own);
        self
    }

    /// By its node and role only.
    pub fn by_node(self) -> Target {
        let mut target = self.alone();
        target.witnesses.name.clear();
        target.witnesses.texts.clear();
        target
    }
}

impl Page {
    /// Equal in two observations only if the element is the same node and still stands for the same thing.
    pub fn fingerprint(&self, id: NodeId) -> u64 {
        self.fingerprint_in(id, self.identity(self.holder(id)))
    }

    /// `identity` is that of the node's holder, which the many controls of one row share.
    pub(crate) fn fingerprint_in(&self, id: NodeId, identity: u64) -> u64 {
        let node = &self[id];
        let own: Vec<_> = self.own_texts(id).map(|text| &self[text].name).collect();
        hash_of((self.address(id), &node.role, self.stable_name(id), node.attribute("href"), own, identity))
    }

    pub(crate) fn identity(&self, holder: Option<NodeId>) -> u64 {
        let said = |id: NodeId| {
            if self[id].is_text() { self[id].name.as_str() } else { self[id].attribute(".value").unwrap_or_default() }
        };
        hash_of(holder.map(|holder| self.identifying(holder).into_iter().map(said).collect::<Vec<_>>()))
    }

    pub fn target(&self, id: NodeId) -> Target {
        let id = self.element_of(id);
        let (node, holder) = (&self[id], self.holder(id));
        let testimony = |witness: NodeId, of_record: bool| {
            let is_value = !self[witness].is_text();
            let text =
                if is_value { self[witness].attribute(".value").unwrap_or_default() } else { &self[witness].name };
            Testimony {
                node: self.address(witness).node,
                text: text.to_owned(),
                is_value,
                of_record,
                is_own: self.contains(id, witness),
            }
        };
        let around = holder
            .into_iter()
            .flat_map(|holder| self.identifying(holder))
            .filter(|&witness| !self.contains(id, witness));
        // A click on a field only opens it, and may well change the text around it on the way.
        let only_opens = matches!(self.kind(id), ControlKind::Text | ControlKind::Combobox);
        let in_record = holder.is_some_and(|holder| self.is_record(holder)) && !only_opens;
        let texts = around
            .map(|witness| testimony(witness, in_record))
            .chain(self.own_texts(id).map(|text| testimony(text, false)));
        let witnesses = Witnesses {
            node: node.key,
            role: node.role.to_string(),
            name: self.stable_name(id).to_owned(),
            href: node.attribute("href").map(str::to_owned),
            holder: holder.map(|holder| self[holder].key),
            texts: texts.collect(),
        };
        Target { address: self.address(id), witnesses }
    }

    /// The record, dialog or titled block that says what a control acts on, within its own frame.
    pub(crate) fn holder(&self, id: NodeId) -> Option<NodeId> {
        if self.kind(id) == ControlKind::Option {
            return None;
        }
        let titled = || {
            let section = self.section_of(self.headings_over(id).next()?);
            (!matches!(self[section].tag.as_str(), "body" | "main") && self.contains(section, id)).then_some(section)
        };
        let dialog = || self.ancestors(id).find(|&outer| self[outer].has_role(&["dialog", "alertdialog"]));
        self.record_of(id).or_else(dialog).or_else(titled).filter(|&holder| self[holder].frame == self[id].frame)
    }

    /// The texts that tell a holder from its like; where it has none, the fields whose values do.
    fn identifying(&self, holder: NodeId) -> Vec<NodeId> {
        let is_dialog = self[holder].has_role(&["dialog", "alertdialog"]);
        // A dialog with fields changes as it is filled in, so only its title identifies it.
        let is_question = is_dialog && !self.controls_in(holder).iter().any(|&control| self.is_field(control));
        let part = match self.is_record(holder) || is_question {
            true => Some(holder),
            false => self.subtree(holder).take(200).find(|&id| self.heading_level(id).is_some()),
        };
        let nodes = || {
            part.into_iter()
                .flat_map(|part| self.subtree(part).take(1000))
                .filter(|&id| self[id].frame == self[holder].frame)
        };
        let mut found: Vec<NodeId> = nodes().filter(|&id| self.identifies(id, holder)).take(MOST_TESTIMONIES).collect();
        if found.iter().all(|&text| self.ancestors(text).take(3).any(|outer| self[outer].role == "button")) {
            let has_value = |&id: &NodeId| self[id].tag == "input" && self[id].attribute(".value").is_some();
            found.extend(nodes().filter(has_value).take(MOST_TESTIMONIES));
        }
        found
    }

    fn identifies(&self, text: NodeId, holder: NodeId) -> bool {
        let changes = |outer: NodeId| {
            let shows_value =
                matches!(self.kind(outer), ControlKind::Text | ControlKind::Combobox | ControlKind::Slider);
            shows_value || self[outer].has_role(&["timer", "marquee", "progressbar", "tooltip", "alert"])
        };
        self[text].has_words()
            && !is_ticking(&self[text].name)
            && !self.ancestors(text).take_while(|&outer| outer != holder).any(changes)
    }

    /// An element with no computed name is known by its text.
    fn own_texts(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let by_text =
            self.stable_name(id).is_empty() && !self.is_field(id) && (self.is_control(id) || self.text_count(id) <= 4);
        let nodes = if by_text { self.subtree(id) } else { id..id };
        nodes.take(200).filter(move |&text| self[text].frame == self[id].frame && self.identifies(text, id)).take(8)
    }

    /// Empty where the name cannot vouch for the element: it ticks, or it is an option's, which may gain a hint on hover.
    fn stable_name(&self, id: NodeId) -> &str {
        let name = self[id].name.as_str();
        let is_by_text = self.kind(id) == ControlKind::Option && self.text_count(id) > 0;
        if is_by_text || is_ticking(name) { "" } else { name }
    }
}

/// Whether a text is only a running clock or an age, such as `12:04:59` or `3 seconds ago`.
fn is_ticking(text: &str) -> bool {
    if text.len() > 24 || !(text.contains(':') || text.contains("ago")) {
        return false;
    }
    let parts = words(text);
    let is_number = |word: &&String| word.starts_with(|c: char| c.is_ascii_digit());
    let rest: Vec<&str> = parts.iter().filter(|word| !is_number(word)).map(String::as_str).collect();
    match rest.as_slice() {
        [] | ["am" | "pm"] => text.matches(':').count() == 2,
        [unit, "ago"] | ["a" | "an", unit, "ago"] => unit.starts_with("sec") || unit.starts_with("min"),
        ["ago"] => true,
        _ => false,
    }
}
