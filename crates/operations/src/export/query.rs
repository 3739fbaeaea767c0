//! Playwright's ways of finding an element, modelled over an observed page.
//!
//! A query is only offered for an element that it surely matches, and counts every element that it may match.

use jev_page::{Flags, Node, NodeId, Page, Secrets};

use super::source::{Source, js};

/// A longer text is found by its start.
const LONGEST_WORDING: usize = 100;
/// Inputs that Playwright's users find by label, though it gives them a role.
const LABELLED_TYPES: &[&str] = &["password", "file", "date", "time", "datetime-local", "month", "week", "color"];

#[derive(Clone, PartialEq)]
pub struct Wording {
    /// As [`comparable`] leaves it.
    text: String,
    source: Source,
    /// Otherwise it matches any text that holds it, in any case.
    is_exact: bool,
}

#[derive(Clone, PartialEq)]
pub enum Query {
    Role(String, Option<Wording>),
    Label(Wording),
    Placeholder(Wording),
    Text(Wording),
    /// A tag with one attribute, or with one of its classes.
    Css {
        tag: String,
        attribute: Option<(&'static str, String)>,
    },
    Editable,
}

/// Without white space, where Playwright and the walk may disagree.
fn comparable(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&c| !c.is_whitespace() && !matches!(c, '\u{200b}' | '\u{ad}'))
}

impl Wording {
    pub fn of(text: &str, secrets: &Secrets) -> Option<Wording> {
        let text = text.trim();
        let is_long = text.len() > LONGEST_WORDING && secrets.echoes(text).is_empty();
        let text = if is_long { text[..text.floor_char_boundary(LONGEST_WORDING)].trim_end() } else { text };
        let exact = Source::exactly(text, secrets);
        let is_exact = exact.is_some() && !is_long;
        let source = exact.or_else(|| Source::in_any_case(text, secrets))?;
        let text: String = comparable(text).collect();
        (!text.is_empty()).then(|| Wording {
            text: if is_exact { text } else { text.to_lowercase() },
            source,
            is_exact,
        })
    }

    fn loosened(self) -> Wording {
        Wording { text: self.text.to_lowercase(), is_exact: false, ..self }
    }

    fn fits(&self, text: impl Iterator<Item = char>) -> bool {
        match self.is_exact {
            true => text.eq(self.text.chars()),
            false => text.collect::<String>().to_lowercase().contains(&self.text),
        }
    }

    fn fits_attribute(&self, node: &Node, name: &str) -> bool {
        node.attribute(name).is_some_and(|value| self.fits(comparable(value)))
    }

    fn fits_content(&self, page: &Page, id: NodeId) -> bool {
        let texts = page.subtree(id).filter(|&text| page[text].is_text());
        page.text_count(id) > 0 && self.fits(texts.flat_map(|text| comparable(&page[text].name)))
    }

    fn arguments(&self) -> Source {
        if self.is_exact { js!("{}, { exact: true }", self.source) } else { self.source.clone() }
    }
}

/// The role under which `getByRole` finds a node. The probe also gives one to summaries and to rich text.
fn role_of(node: &Node) -> Option<&str> {
    let is_ours = node.tag == "summary" || node.is(Flags::EDITABLE);
    let is_unseen = node.is(Flags::HIDDEN | Flags::ARIA_HIDDEN);
    Some(node.role.as_str()).filter(|role| !is_ours && !is_unseen && !matches!(*role, "" | "none" | "generic"))
}

fn is_plain(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_alphabetic())
        && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_')
}

/// Ids and classes with digits in them are mostly generated, and differ from one build or visit to the next.
fn is_lasting(word: &str) -> bool {
    is_plain(word) && !word.contains(|c: char| c.is_ascii_digit())
}

impl Query {
    /// The queries that match an element, the most readable first.
    pub fn all_for(page: &Page, id: NodeId, secrets: &Secrets) -> Vec<Query> {
        let node = &page[id];
        let wording = |text: &str| Wording::of(text, secrets);
        // Versions of Playwright differ on whether a branch's name takes in its children's.
        let is_branch = node.role == "treeitem" && page.subtree(id).any(|inner| page[inner].role == "group");
        let caption = page
            .subtree(id)
            .take(40)
            .find(|&text| page[text].is_text() && node.name.starts_with(page[text].name.as_str()));
        let name = match caption.filter(|_| is_branch) {
            Some(caption) => wording(&page[caption].name).map(Wording::loosened),
            None => wording(&node.name),
        };
        let by_role = role_of(node).zip(name.clone()).map(|(role, name)| Query::Role(role.to_owned(), Some(name)));
        let is_labelled = node.attribute("aria-label").is_some_and(|label| label.trim() == node.name)
            || (page.is_field(id) && page.label_elements(id).any(|label| page.text(label) == node.name));
        let by_label = name.filter(|_| is_labelled && !node.is(Flags::HIDDEN)).map(Query::Label);
        let mut queries = match LABELLED_TYPES.contains(&node.input_type().as_str()) {
            true if node.input_type() == "file" => vec![by_label],
            true => vec![by_label, by_role],
            false => vec![by_role, by_label],
        };
        queries.push(node.attribute("placeholder").and_then(wording).map(Query::Placeholder));
        queries.push(Query::by_content(page, id, secrets).filter(|_| node.tag == "label" || !page.is_field(id)));
        queries.extend(Query::by_markup(node, secrets).map(Some));
        queries.into_iter().flatten().collect()
    }

    /// For an element whose whole content is one text.
    pub fn by_content(page: &Page, id: NodeId, secrets: &Secrets) -> Option<Query> {
        let text = page.children(id).find(|&child| page[child].is_text() && !page[child].name.trim().is_empty())?;
        let wording = Wording::of(&page[text].name, secrets).filter(|_| page.text_count(id) == 1)?;
        let node = &page[id];
        let is_bare = page.subtree(id).len() == 2 && (node.name.is_empty() || node.name == page[text].name.trim());
        Some(match role_of(node) {
            Some(role @ ("heading" | "cell" | "gridcell" | "rowheader" | "link")) if is_bare => {
                Query::Role(role.to_owned(), Some(wording))
            }
            _ => Query::Text(wording),
        })
    }

    /// Queries that use no wording: from a test id down to the bare role or tag.
    pub fn by_markup(node: &Node, secrets: &Secrets) -> impl Iterator<Item = Query> {
        let tag = if is_plain(&node.tag) { node.tag.as_str() } else { "*" };
        let css = move |attribute| Query::Css { tag: tag.to_owned(), attribute };
        let with = move |name: &'static str, value: Option<&str>| {
            let value = value.filter(|value| !value.is_empty() && value.len() <= LONGEST_WORDING)?;
            let is_sayable = !value.contains(char::is_control) && secrets.echoes(value).is_empty();
            is_sayable.then(|| css(Some((name, value.to_owned()))))
        };
        let [test_id, name, title] = ["data-testid", "name", "title"].map(|name| with(name, node.attribute(name)));
        let html_id = with("id", node.attribute("id").filter(|html_id| is_lasting(html_id)));
        let is_file = node.input_type() == "file";
        let role = role_of(node).filter(|_| !is_file).map(|role| Query::Role(role.to_owned(), None));
        let kind = if node.is(Flags::EDITABLE) { Some(Query::Editable) } else { with("type", node.attribute("type")) };
        let class = with("class", node.classes().find(|class| is_lasting(class)));
        [test_id, name, html_id, title, role, kind, class, Some(css(None))].into_iter().flatten()
    }

    pub fn may_match(&self, page: &Page, id: NodeId) -> bool {
        let node = &page[id];
        let is_named = |wording: &Wording| wording.fits(comparable(&node.name));
        match self {
            _ if node.is_text() => false,
            Query::Role(role, name) => {
                let has_name = |name: &Wording| match node.name.is_empty() {
                    true => name.fits_content(page, id),
                    false => is_named(name),
                };
                node.role == *role && !node.is(Flags::HIDDEN | Flags::ARIA_HIDDEN) && name.iter().all(has_name)
            }
            Query::Label(label) => {
                let may_have_one = || page.is_field(id) || node.attribute("aria-labelledby").is_some();
                label.fits_attribute(node, "aria-label") || (is_named(label) && may_have_one())
            }
            Query::Placeholder(placeholder) => placeholder.fits_attribute(node, "placeholder"),
            Query::Text(text) if matches!(node.tag.as_str(), "input" | "option") => {
                node.has_role(&["button", "option"]) && is_named(text)
            }
            Query::Text(text) => {
                // Only the innermost element counts.
                let in_child = |child: NodeId| !page[child].is_text() && text.fits_content(page, child);
                text.fits_content(page, id) && !page.children(id).any(in_child)
            }
            Query::Css { attribute: Some(("data-testid", value)), .. } => node.attribute("data-testid") == Some(value),
            Query::Css { tag, attribute } => {
                (tag == "*" || node.tag == *tag)
                    && attribute.iter().all(|(name, value)| match *name {
                        "class" => node.classes().any(|class| class == value),
                        _ => node.attribute(name).is_some_and(|other| other.eq_ignore_ascii_case(value)),
                    })
            }
            Query::Editable => node.is(Flags::EDITABLE),
        }
    }

    /// Whether it also finds elements that are not rendered, which the walk does not list.
    pub fn finds_the_unseen(&self) -> bool {
        !matches!(self, Query::Role(..))
    }

    /// The call, such as `getByRole('row')`.
    pub fn call(&self) -> Source {
        match self {
            Query::Role(role, None) => js!("getByRole({})", Source::string(role)),
            Query::Role(role, Some(name)) if name.is_exact => {
                js!("getByRole({}, { name: {}, exact: true })", Source::string(role), name.source)
            }
            Query::Role(role, Some(name)) => js!("getByRole({}, { name: {} })", Source::string(role), name.source),
            Query::Label(label) => js!("getByLabel({})", label.arguments()),
            Query::Placeholder(placeholder) => js!("getByPlaceholder({})", placeholder.arguments()),
            Query::Text(text) => js!("getByText({})", text.arguments()),
            Query::Editable => js!("locator('[contenteditable]:read-write')"),
            Query::Css { tag, attribute } => {
                // Not `getByTestId`, which a project may have pointed at another attribute.
                let css = match attribute {
                    None => tag.clone(),
                    Some(("id", value)) => format!("{tag}#{value}"),
                    Some(("class", value)) => format!("{tag}.{value}"),
                    Some((name @ "data-testid", value)) => format!("[{name}={}]", jev_page::quoted(value)),
                    Some((name, value)) => format!("{tag}[{name}={}]", jev_page::quoted(value)),
                };
                js!("locator({})", Source::string(&css))
            }
        }
    }
}
