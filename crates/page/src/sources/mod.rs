//! A page as data: each value that it shows, with the words that say what the value is.

mod columns;
mod grids;
mod labelling;
mod lists;
mod parts;
mod pieces;
mod setting;

use std::ops::Range;
use std::sync::Arc;

pub use columns::Column;
use jev_language::datum::{Spelling, spelling_of};
pub use lists::List;
pub use setting::Setting;

use crate::{NodeId, Page};

/// How firmly a label belongs to its value.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Bond {
    #[default]
    None,
    /// The two only stand next to each other.
    Near,
    /// They are one phrase: "11 products".
    Wording,
    /// By a table header, a term, a form label or a colon.
    Declared,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Content {
    Text,
    /// The value of an input, or the chosen option.
    Field,
    /// A checkbox, or an icon that stands for yes or no.
    Toggle(bool),
    /// The address that a link leads to.
    Link,
}

/// Which part of a piece of text a source is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Part {
    Whole,
    /// One line of several, or one stretch between bullets.
    Line,
    /// What follows a label in the same line.
    Value,
    /// A link or an emphasis within a sentence.
    Inline,
    Spelled(Spelling),
}

/// One value on the page. Sources overlap: a sentence is one, and so is the date in it.
#[derive(Debug, Clone)]
pub struct Source {
    /// The smallest element that holds it.
    pub owner: NodeId,
    pub nodes: Range<NodeId>,
    /// All the text of `nodes`, a field's value or an address.
    pub text: Arc<str>,
    /// The value's bytes within `text`.
    pub span: Range<usize>,
    /// The value with the words that count it: "11 products" for 11.
    pub phrase: Range<usize>,
    pub content: Content,
    pub part: Part,
    pub label: Arc<str>,
    pub bond: Bond,
    /// A further name for it: the row of a cell, or the label of the line that it is part of.
    pub outer_label: Arc<str>,
    /// Its label belongs first to another source, as a cell's header does to the cell's first line.
    pub is_secondary: bool,
    /// It names another source.
    pub is_label: bool,
    /// It opens with a label of its own, as "Email: ann@example.com" does.
    pub holds_label: bool,
    pub is_struck: bool,
    holder: Option<NodeId>,
}

impl Source {
    pub fn value(&self) -> &str {
        &self.text[self.span.clone()]
    }

    /// The table cell or definition that holds it.
    pub fn holder(&self) -> Option<NodeId> {
        self.holder
    }

    /// The value in the form that `expected` takes: a bare figure, or a figure with its words.
    pub fn text_for(&self, expected: &str) -> &str {
        if spelling_of(expected).is_some() { self.value() } else { &self.text[self.phrase.clone()] }
    }

    /// Whether the two share any text.
    pub fn overlaps(&self, other: &Source) -> bool {
        self.nodes == other.nodes && self.span.start < other.span.end && other.span.start < self.span.end
    }
}

/// Reads sources from one page, and remembers what it has worked out.
pub struct Reader<'a> {
    page: &'a Page,
    grids: grids::Grids,
    settings: setting::Memory,
}

impl<'a> Reader<'a> {
    pub fn new(page: &'a Page) -> Self {
        Reader { page, grids: Default::default(), settings: Default::default() }
    }

    /// The sources among some nodes, in document order. Only headers are looked for outside them.
    pub fn sources(&mut self, nodes: Range<NodeId>) -> Vec<Source> {
        let mut pieces = self.pieces(nodes.clone());
        self.label(&mut pieces, &nodes);
        let mut sources = Vec::with_capacity(pieces.len());
        for piece in pieces {
            parts::split(self.page, piece, &mut sources);
        }
        sources
    }

    /// What a source of an earlier observation shows now, if its element is still there under the same label.
    pub fn reread(&mut self, earlier: &Page, source: &Source) -> Option<Source> {
        let owner = self.page.find(earlier.address(source.owner))?;
        let alike = |reader: &mut Reader, owner: NodeId| {
            let page = reader.page;
            let around =
                page.ancestors(owner).take_while(|&outer| page.text_count(outer) <= 400).last().unwrap_or(owner);
            let mut sources = reader.sources(
                page.subtree(page.closest(owner, |node| node.role == "row").map_or(around, |row| row.min(around))),
            );
            sources.retain(|other| {
                other.owner == owner
                    && other.part == source.part
                    && (other.content == Content::Link) == (source.content == Content::Link)
            });
            sources
        };
        let before = alike(&mut Reader::new(earlier), source.owner);
        let nth = before.iter().position(|other| other.nodes == source.nodes && other.span == source.span)?;
        alike(self, owner).into_iter().nth(nth).filter(|now| now.label == before[nth].label)
    }
}

/// Whether any word of an element's classes is one of `words`.
fn has_class_word(page: &Page, id: NodeId, words: &[&str]) -> bool {
    let class = page[id].attribute("class").unwrap_or_default();
    class.split(|c: char| !c.is_ascii_alphabetic()).any(|part| words.iter().any(|word| word.eq_ignore_ascii_case(part)))
}

/// Whether an element is the caption of a drop-down menu.
fn opens_menu(page: &Page, id: NodeId) -> bool {
    let node = &page[id];
    node.role == "link"
        && (node.attribute("aria-haspopup").is_some() || node.classes().any(|class| class == "dropdown-toggle"))
}

/// Short enough to name something, and with a word in it.
fn is_name_like(text: &str) -> bool {
    text.len() <= 64 && text.split_whitespace().count() <= 7 && text.contains(char::is_alphabetic)
}

fn tidy_label(text: &str) -> Arc<str> {
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, ':' | '：' | '*' | '▲' | '▼' | '↑' | '↓')).into()
}
