//! A readable Playwright locator that matches one observed element and no other.

use std::collections::HashSet;

use jev_page::{Flags, NodeId, Page, Secrets};

use super::query::{Query, Wording};
use super::source::{Source, js};

/// Each of these bounds a number of passes over the page.
const MOST_MARKERS: usize = 4;
const MOST_HOLDERS: usize = 6;
const MOST_QUERIES: usize = 4;
/// On a page so large that those passes would visit more nodes than this, the search gives up sooner.
const MOST_VISITS: usize = 4_000_000;

/// A query, perhaps filtered to what holds the match of another.
#[derive(Clone)]
struct Link {
    query: Query,
    has: Option<Query>,
}

pub struct Locating<'a> {
    pub page: &'a Page,
    pub secrets: &'a Secrets,
    /// False when `exclude` kept parts of the page out of the walk, so that rivals cannot be counted.
    pub is_whole: bool,
}

impl Locating<'_> {
    pub fn locator(&self, id: NodeId) -> Source {
        let (page, id) = (self.page, self.page.element_of(id));
        let root = match page.frames[page[id].frame].owner {
            Some(owner) => js!("{}.contentFrame()", self.locator(owner)),
            None => js!("page"),
        };
        let Some(chain) = self.is_whole.then(|| self.chain(id)).flatten() else {
            return js!("{}.locator({})", root, Source::string(&page.selector(id).0.pop().unwrap_or_default()));
        };
        let calls = chain.iter().map(|Link { query, has }| match has {
            Some(has) => js!("{}.filter({ has: page.{} })", query.call(), self.visible(has, has.call())),
            None => query.call(),
        });
        let locator = js!("{}.{}", root, Source::joining(calls, "."));
        if page[id].is(Flags::HIDDEN) { locator } else { self.visible(&chain[chain.len() - 1].query, locator) }
    }

    fn visible(&self, query: &Query, locator: Source) -> Source {
        if query.finds_the_unseen() { js!("{}.filter({ visible: true })", locator) } else { locator }
    }

    /// The outermost link first.
    fn chain(&self, id: NodeId) -> Option<Vec<Link>> {
        let queries = Query::all_for(self.page, id, self.secrets);
        let mut passes = (MOST_VISITS / self.page.ids().len()).max(MOST_MARKERS);
        queries.into_iter().take(MOST_QUERIES).find_map(|query| self.narrowed(id, query, &mut passes))
    }

    /// Puts a query within what holds the element, from the inside out, until no rival is left.
    fn narrowed(&self, id: NodeId, query: Query, passes: &mut usize) -> Option<Vec<Link>> {
        let page = self.page;
        *passes = passes.checked_sub(1)?;
        let last = Link { query, has: None };
        // Each match, with the outermost element that the chain has reached from it.
        let mut found: Vec<(NodeId, NodeId)> = self.matches(id, &last).into_iter().map(|id| (id, id)).collect();
        let mut chain = vec![last];
        // A row's button says nothing of its row, and must not come to mean another when the rows change.
        let row = page.record_of(id).filter(|&row| page[row].role == "row" && page[id].role != "link");
        let holders = page.ancestors(id).take_while(|&outer| page[outer].frame == page[id].frame);
        let holders = holders.map(|holder| (holder, self.links_for(holder, id))).filter(|(_, links)| !links.is_empty());
        for (holder, links) in holders.take(MOST_HOLDERS) {
            let is_needed = Some(holder) == row;
            if found.len() == 1 && row.is_none_or(|row| !page.contains(row, holder)) {
                break;
            }
            let mut best: Option<(Link, Vec<(NodeId, NodeId)>)> = None;
            for link in links {
                *passes = passes.checked_sub(1)?;
                let holders: HashSet<NodeId> = self.matches(id, &link).into_iter().collect();
                let within = |&(id, reached): &(NodeId, NodeId)| {
                    Some((id, page.ancestors(reached).find(|outer| holders.contains(outer))?))
                };
                let left: Vec<_> = found.iter().filter_map(within).collect();
                let to_beat = best.as_ref().map_or(found.len() + usize::from(is_needed), |(_, left)| left.len());
                if left.len() < to_beat && left.iter().any(|&(other, _)| other == id) {
                    best = Some((link, left));
                }
                if best.as_ref().is_some_and(|(_, left)| left.len() == 1) {
                    break;
                }
            }
            if let Some((link, left)) = best {
                chain.insert(0, link);
                found = left;
            }
        }
        matches!(found[..], [(only, _)] if only == id).then_some(chain)
    }

    /// What a link may match in the frame of `id`.
    fn matches(&self, id: NodeId, link: &Link) -> Vec<NodeId> {
        let page = self.page;
        let all = |query: &Query| -> Vec<NodeId> {
            page.ids().filter(|&other| page[other].frame == page[id].frame && query.may_match(page, other)).collect()
        };
        let mut found = all(&link.query);
        if let Some(markers) = link.has.as_ref().map(all) {
            let next = |outer: NodeId| markers.get(markers.partition_point(|&marker| marker <= outer));
            found.retain(|&outer| next(outer).is_some_and(|&marker| page.contains(outer, marker)));
        }
        found
    }

    /// Ways to name a record, a titled block, a named container or a landmark around `id`.
    fn links_for(&self, holder: NodeId, id: NodeId) -> Vec<Link> {
        let (page, node) = (self.page, &self.page[holder]);
        let alone = |query| Link { query, has: None };
        let mut links = Vec::new();
        if !node.role.is_empty() && !node.is(Flags::ARIA_HIDDEN) {
            let name = Wording::of(&node.name, self.secrets);
            links.extend(name.map(|name| alone(Query::Role(node.role.to_string(), Some(name)))));
        }
        let by_markup: Vec<Query> = Query::by_markup(node, self.secrets).collect();
        let is_shared =
            |query: &&Query| matches!(query, Query::Role(..) | Query::Css { attribute: None | Some(("class", _)), .. });
        let heading = page.headings_over(id).find(|&heading| page.section_of(heading) == holder);
        let titles = match page.is_record(holder) || node.role == "row" {
            true => page.subtree(holder),
            false => heading.map_or(0..0, |heading| page.subtree(heading)),
        };
        let mut markers: Vec<NodeId> = titles
            .take(400)
            .filter(|&text| page[text].is_text() && !page.contains(id, text) && !page[text].name.trim().is_empty())
            .collect();
        // A title or a name outlasts a count or a time.
        markers.sort_by_key(|&text| {
            let is_title = page.closest(text, |outer| outer.has_role(&["heading", "rowheader"])).is_some();
            let is_on_button = page.closest(text, |outer| outer.role == "button").is_some();
            (is_on_button, !is_title, !page[text].name.contains(char::is_alphabetic))
        });
        let markers = markers.into_iter().map(|text| page.element_of(text)).filter(|&marker| marker != holder);
        let markers = markers.filter_map(|marker| Query::by_content(page, marker, self.secrets)).take(MOST_MARKERS);
        if let Some(kind) = by_markup.iter().find(is_shared) {
            links.extend(markers.map(|marker| Link { query: kind.clone(), has: Some(marker) }));
        }
        let landmarks =
            ["dialog", "alertdialog", "navigation", "banner", "contentinfo", "complementary", "main", "menu"];
        let stands_alone = |query: &Query| match query {
            Query::Role(role, _) => landmarks.contains(&role.as_str()),
            query => !is_shared(&query),
        };
        links.extend(by_markup.iter().filter(|query| stands_alone(query)).cloned().map(alone));
        links
    }
}
