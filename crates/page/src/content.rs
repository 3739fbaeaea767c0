//! Which part of a page is its main content, and which is the site around it.

use jev_language::words::identifier_words;

use crate::{Flags, Node, NodeId, Page};

/// Words that sites use in classes and ids for what is not content.
const SURROUNDINGS: &str = include_str!("content/surroundings.txt");
const LANDMARKS: &[&str] = &["navigation", "banner", "contentinfo", "complementary", "search", "menu", "menubar"];

/// What `markdown::render` should be given to show a page, or only its main content.
pub struct Content<'a> {
    page: &'a Page,
    /// The mark that `:unseen` has in the observation.
    unseen: usize,
    pub roots: Vec<NodeId>,
    is_dropped: Vec<bool>,
    /// Running totals, in document order, of the bytes of visible text: all of it, and that in links.
    totals: Vec<(usize, usize)>,
}

impl<'a> Content<'a> {
    /// Everything in scope that can be seen.
    pub fn whole(page: &'a Page, unseen: usize) -> Content<'a> {
        let (roots, is_dropped) = (page.scope_roots().collect(), vec![false; page.ids().len()]);
        let mut content = Content { page, unseen, roots, is_dropped, totals: vec![(0, 0)] };
        let (mut hidden_until, mut link_until, mut total) = (0, 0, (0, 0));
        for id in page.ids() {
            let node = &page[id];
            if id >= hidden_until && content.is_hidden(id) {
                (hidden_until, content.is_dropped[id]) = (node.end, true);
            }
            if node.role == "link" {
                link_until = link_until.max(node.end);
            }
            let size = if node.is_text() && id >= hidden_until { node.name.trim().len() } else { 0 };
            total = (total.0 + size, total.1 + if id < link_until { size } else { 0 });
            content.totals.push(total);
        }
        content
    }

    pub fn main(page: &'a Page, unseen: usize) -> Content<'a> {
        let mut content = Content::whole(page, unseen);
        let is_main = |&id: &NodeId| page[id].role == "main" && page[id].frame == 0 && content.size(id) > 0;
        let declared = page.scoped().filter(is_main).max_by_key(|&id| content.size(id));
        let roots = std::mem::take(&mut content.roots);
        let surroundings: Vec<NodeId> = roots.iter().flat_map(|&root| content.surroundings(root, declared)).collect();
        let all: usize = roots.iter().map(|&root| content.size(root)).sum();
        let rest = all - surroundings.iter().map(|&id| content.size(id)).sum::<usize>();
        // A `<main>` that holds only a little of what is left was put on the wrong element.
        content.roots = declared.filter(|&main| content.size(main) * 4 >= rest).map_or(roots, |main| vec![main]);
        for id in surroundings {
            content.is_dropped[id] = true;
        }
        content
    }

    pub fn skips(&self, id: NodeId) -> bool {
        self.is_dropped[id]
    }

    /// The bytes of visible text that are kept, and those that are left out.
    pub fn sizes(&self) -> (usize, usize) {
        let mut kept = 0;
        for &root in &self.roots {
            let mut id = root;
            while id < self.page[root].end {
                kept += if self.page[id].is_text() && !self.skips(id) { self.size(id) } else { 0 };
                id = if self.skips(id) { self.page[id].end } else { id + 1 };
            }
        }
        (kept, self.page.scope_roots().map(|root| self.size(root)).sum::<usize>() - kept)
    }

    /// Whether what is kept says that more is on its way.
    pub fn shows_placeholder(&self) -> bool {
        let is_placeholder = |node: &Node| {
            let says_loading = node.is_text() && node.name.len() < 40 && {
                let text = node.name.trim().to_lowercase();
                text == "loading" || (text.starts_with("loading") && text.ends_with(['.', '…']))
            };
            let spins = node.role == "progressbar" && node.attribute("aria-valuenow").is_none();
            let is_skeleton = node.classes().any(|class| class.contains("skeleton") || class.contains("spinner"));
            !node.is(Flags::HIDDEN | Flags::PREFORMATTED)
                && (says_loading || spins || is_skeleton || node.state("aria-busy") == Some(true))
        };
        self.roots.iter().flat_map(|&root| self.page.subtree(root)).any(|id| is_placeholder(&self.page[id]))
    }

    fn size(&self, id: NodeId) -> usize {
        self.totals[self.page[id].end].0 - self.totals[id].0
    }

    /// Whether at least `percent` of its text is in links.
    fn is_links(&self, id: NodeId, percent: usize) -> bool {
        (self.totals[self.page[id].end].1 - self.totals[id].1) * 100 >= self.size(id) * percent
    }

    fn is_hidden(&self, id: NodeId) -> bool {
        let (page, node) = (self.page, &self.page[id]);
        let is_icon_font =
            node.classes().any(|class| class.starts_with("material-icons") || class.starts_with("material-symbols"));
        // A collapsed box can still hold a fixed one that shows, so it is its text that is left out.
        (node.is(Flags::CLIPPED) && (node.end == id + 1 || page.text_count(id) == 0))
            || node.has_mark(self.unseen)
            || is_icon_font
    }

    /// The outermost parts under `root` that belong to the site and not to this page.
    fn surroundings(&self, root: NodeId, main: Option<NodeId>) -> Vec<NodeId> {
        let page = self.page;
        let is_title = |&id: &NodeId| page.heading_level(id) == Some(1) && self.size(id) > 0 && !self.is_links(id, 100);
        let title = page.subtree(main.unwrap_or(root)).find(is_title);
        let (mut found, mut id) = (Vec::new(), root + 1);
        while id < page[root].end {
            let holds = |inner: Option<NodeId>| inner.is_some_and(|inner| page.contains(id, inner));
            let in_main = main.is_some_and(|main| page.contains(main, id));
            let leads = title.is_some_and(|title| id < title);
            if self.skips(id) || page[id].is(Flags::PREFORMATTED) {
                id = page[id].end;
            } else if !holds(main) && self.surrounds(id, in_main, holds(title), leads) {
                found.push(id);
                id = page[id].end;
            } else {
                id += 1;
            }
        }
        found
    }

    /// `leads` says that it stands before the page's title.
    fn surrounds(&self, id: NodeId, in_main: bool, holds_title: bool, leads: bool) -> bool {
        let node = &self.page[id];
        let is_minor = self.size(id) * 3 < self.size(0);
        match node.role.as_str() {
            _ if node.is_text() => return false,
            "navigation" | "search" if !holds_title => return true,
            _ if holds_title || node.tag == "body" => return false,
            // Inside the content, an aside is as often a note or a warning.
            "complementary" if in_main => return self.is_links(id, 70),
            "dialog" | "alertdialog" => return !in_main && self.size(id) * 10 < self.size(0) * 9,
            _ if node.has_role(LANDMARKS) => return true,
            _ if !node.is(Flags::BLOCK) || node.role == "heading" => return false,
            _ if node.is(Flags::FIXED) && is_minor => return true,
            "list" if leads && self.is_links(id, 80) => return true,
            _ => {}
        }
        // A section's id is made from its heading, and a definition's from its term, so they say nothing of its purpose.
        let html_id = node.attribute("id").filter(|_| matches!(node.tag.as_str(), "div" | "ul" | "td" | "table"));
        let words = node.classes().chain(html_id).flat_map(identifier_words);
        words.filter_map(|word| hint(&word)).any(|hint| match hint {
            "links" => self.is_links(id, 50),
            _ => !in_main && is_minor && !self.page.subtree(id).any(|inner| self.page[inner].tag == "pre"),
        })
    }
}

fn hint(word: &str) -> Option<&'static str> {
    static HINTS: std::sync::LazyLock<rustc_hash::FxHashMap<&str, &str>> = std::sync::LazyLock::new(|| {
        let lines = SURROUNDINGS.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(':'));
        lines.flat_map(|(sort, words)| words.split_whitespace().map(move |word| (word, sort))).collect()
    });
    HINTS.get(word).copied()
}
