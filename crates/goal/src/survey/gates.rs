//! What only the person may pass, and what a guarded run must not show to a provider.

use jev_language::lexicon::Phrase;
use jev_page::{Flags, Node, NodeId, Page};

use crate::vocabulary::{is_in, says};

fn is_captcha(node: &Node) -> bool {
    let marks = ["src", "title", "class", "id", "name"].into_iter().filter_map(|name| node.attribute(name));
    let is_named_so = |text: &str| ["captcha", "turnstile"].iter().any(|word| text.to_ascii_lowercase().contains(word));
    let asks = matches!(node.role.as_str(), "checkbox" | "textbox" | "button") && says("captcha", &node.name);
    !node.is_text()
        && !matches!(node.tag.as_str(), "html" | "body" | "form" | "a")
        && (marks.into_iter().any(is_named_so) || asks)
}

pub fn is_in_captcha(page: &Page, id: NodeId) -> bool {
    std::iter::once(id)
        .chain(page.ancestors(id))
        .take(8)
        .any(|outer| page.subtree(outer).len() < 200 && is_captcha(&page[outer]))
}

/// A challenge that is waiting for the person. The badge of one that runs unseen is none.
pub fn captcha(page: &Page, root: NodeId) -> Option<NodeId> {
    let runs_unseen = |node: &Node| {
        node.classes().any(|class| class.ends_with("badge"))
            || node.attribute("src").is_some_and(|src| src.contains("invisible"))
    };
    page.subtree(root).find(|&id| {
        let node = &page[id];
        let is_sender = node.role == "button" && !says("captcha", &node.name);
        !node.is(Flags::HIDDEN | Flags::CLIPPED)
            && !is_sender
            && is_captcha(node)
            && page.closest(id, runs_unseen).is_none()
    })
}

pub fn is_second_factor(page: &Page, id: NodeId) -> bool {
    let label = Phrase::new(&page.label(id));
    let is_code = label.names("verification code") && !label.names("cvv");
    page.takes_text(id)
        && (page[id].attribute("autocomplete") == Some("one-time-code") || is_code || label.names("two factor"))
}

/// A field for a password, a payment card or another credential.
pub fn credential_field(page: &Page) -> Option<NodeId> {
    page.controls().filter(|&id| page.takes_text(id)).find(|&id| {
        let is_declared =
            page[id].attribute("autocomplete").is_some_and(|token| token.contains("cc-") || token == "one-time-code");
        let said = [page.label(id), page.markup_words(id).join(" ")];
        let is_named =
            said.iter().any(|text| Phrase::new(text).concepts().any(|concept| is_in("credential", concept.name())));
        page[id].is(Flags::SECRET) || is_declared || is_named
    })
}
