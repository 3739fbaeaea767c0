//! Finds the nodes that bear a name.

use jev_language::instruction::{Naming, Noun, literal};
use jev_page::{ControlKind, Flags, NodeId, Page};

/// How directly a node bears a name; the more direct wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Directness {
    /// The control's accessible name, or the label that stands beside it.
    Name,
    /// Its visible text, placeholder or tooltip, or its name without a bracketed remark.
    Alias,
    /// The name of a group, pane or frame.
    Container,
    /// An option of a native select.
    Option,
    /// Plain text.
    Text,
}

/// Every name on a page, folded once for all the readings of a step.
pub(super) struct Names<'a> {
    page: &'a Page,
    entries: Vec<(String, NodeId, Directness)>,
}

impl<'a> Names<'a> {
    pub fn of_controls(page: &'a Page) -> Self {
        let mut names = Names { page, entries: Vec::new() };
        for id in page.controls() {
            let (node, name) = (&page[id], page.name(id));
            let near = page.near_label(id);
            names.add(&name, id, if near.is_some() { Directness::Alias } else { Directness::Name });
            names.add(near.as_deref().unwrap_or_default(), id, Directness::Name);
            let shown = (node.end > id + 1 && node.tag != "select" && !page.takes_text(id))
                .then(|| page.text_of(page.subtree(id), 300));
            let unbracketed = near.as_ref().unwrap_or(&name).trim_end_matches([' ', '*', ':']).strip_suffix(')');
            let unbracketed = unbracketed.and_then(|name| name.rsplit_once('(')).map(|(name, _)| name);
            // A widget that is labelled by its own label and value together.
            let labelling: Vec<String> = page
                .referenced(id, "aria-labelledby")
                .filter(|_| page.is_field(id))
                .map(|label| page.text(label))
                .collect();
            let attributes =
                ["placeholder", "aria-placeholder", "data-placeholder", "title"].map(|name| node.attribute(name));
            let title = node.has_role(&["treeitem", "option", "menuitem"]).then(|| page.option_title(id));
            let aliases = [shown.as_deref(), title.as_deref(), unbracketed]
                .into_iter()
                .chain(attributes)
                .flatten()
                .chain(labelling.iter().map(String::as_str));
            aliases.filter(|alias| *alias != name).for_each(|alias| names.add(alias, id, Directness::Alias));
        }
        names
    }

    /// The names of what is not a control: containers, native options and plain text.
    pub fn of_the_rest(page: &'a Page) -> Self {
        let mut names = Names { page, entries: Vec::new() };
        for id in page.scoped().filter(|&id| !page[id].is(Flags::HIDDEN) && !page.is_control(id)) {
            let node = &page[id];
            if node.is_text() {
                // Text that is all of a control is that control, which has been tried.
                let owner = page.element_of(id);
                let is_all_of = |outer: NodeId| page.is_control(outer) && page.text_count(outer) == 1;
                if node.name.len() < 300 && !page.ancestors(id).take(4).any(is_all_of) {
                    names.add(&node.name, owner, Directness::Text);
                    page.group_labelled_by(owner)
                        .into_iter()
                        .for_each(|group| names.add(&node.name, group, Directness::Container));
                }
            } else {
                names.add(
                    &node.name,
                    id,
                    if node.tag == "option" { Directness::Option } else { Directness::Container },
                );
            }
        }
        names
    }

    fn add(&mut self, name: &str, id: NodeId, directness: Directness) {
        if !name.trim().is_empty() {
            self.entries.push((literal(name), id, directness));
        }
    }

    pub fn bearing(&self, naming: &Naming) -> impl Iterator<Item = (NodeId, Directness)> {
        let fits = |(key, id, _): &&(String, NodeId, Directness)| {
            *key == naming.key && naming.noun.is_none_or(|noun| is_such(self.page, *id, noun))
        };
        self.entries.iter().filter(fits).map(|&(_, id, directness)| (id, directness))
    }
}

/// Whether a person could call the node by this noun. Looks decide, so a link may be a button.
fn is_such(page: &Page, id: NodeId, noun: Noun) -> bool {
    use ControlKind as Control;
    let kind = page.kind(id);
    match noun {
        Noun::Anything => true,
        Noun::Button => !matches!(kind, Control::Text | Control::Picker | Control::Select | Control::Slider),
        Noun::Link => kind == Control::Pressable,
        Noun::Tab => matches!(kind, Control::Pressable | Control::Radio),
        Noun::Field => page.is_field(id) || !page.is_control(id),
        Noun::Toggle => page.checked(id).is_some() || page.expanded(id).is_some(),
        Noun::Radio => kind == Control::Radio,
        Noun::Dropdown => !matches!(kind, Control::Toggle | Control::Radio | Control::Slider | Control::Option),
        Noun::Option => matches!(kind, Control::Option | Control::Radio | Control::Toggle | Control::Pressable),
        Noun::Slider => kind == Control::Slider || !page.is_control(id),
    }
}

/// Whether the node's own role is the one that the noun names.
pub(super) fn is_exactly(page: &Page, id: NodeId, noun: Noun) -> bool {
    let roles: &[&str] = match noun {
        Noun::Button => &["button"],
        Noun::Link => &["link"],
        Noun::Tab => &["tab"],
        Noun::Field => &["textbox", "searchbox", "spinbutton"],
        Noun::Dropdown => &["combobox", "listbox"],
        Noun::Option => &["option", "menuitem", "menuitemradio", "menuitemcheckbox"],
        Noun::Toggle => &["checkbox", "switch"],
        Noun::Radio | Noun::Slider | Noun::Anything => return true,
    };
    page[id].has_role(roles)
}
