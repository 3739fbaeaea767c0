//! What an agent is shown after a step: a glance at a new page, or the lines of the tree that changed.

use std::time::{Duration, Instant};

use rustc_hash::FxHashSet;
use serde::Serialize;
use similar::{Algorithm, DiffTag, capture_diff_slices_deadline};

use super::budget::{Budget, Limits, Sort, size_of};
use super::tree::{self, Line};
use crate::tree::hash_of;
use crate::{Address, Describer, Page, Refs, Secrets};

/// Past this, the comparison reports more lines as changed than it had to, and never fewer.
const LONGEST_COMPARISON: Duration = Duration::from_millis(150);
const MOST_GONE: usize = 8;
const LONGEST_GONE: usize = 120;

/// A small tree that keeps the viewport and an outline. Unlike a snapshot it was not asked for, so values are masked.
#[derive(Debug, Serialize)]
pub struct Glance {
    pub title: String,
    pub tree: String,
    pub truncated: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notice: Option<String>,
}

pub fn glance(describer: &mut Describer, refs: &mut Refs, max_bytes: usize) -> Glance {
    let mut budget = budget(max_bytes);
    let tree = tree::render(describer, refs, &mut budget);
    let (elements, texts) = (budget.elements.left_out, budget.texts.left_out);
    let truncated = elements + texts > 0;
    let notices = [
        truncated.then(|| format!("Not shown: {elements} elements and {texts} texts. Use find, read or snapshot.")),
        describer.page.is_busy().then(|| "The page is still loading.".to_owned()),
    ];
    let notice = notices.into_iter().flatten().reduce(|all, next| format!("{all} {next}"));
    Glance { title: describer.show(&describer.page.main().title, 200), tree, truncated, notice }
}

/// Lines of the tree marked `+` (new), `~` (changed, moved or under a new ref) or `-` (gone). Empty when there are none.
pub fn changes(before: &Page, describer: &mut Describer, refs: &mut Refs, max_bytes: usize) -> String {
    let after = describer.page;
    let (mut old, mut new) = (Side::of(before), Side::of(after));
    let deadline = Some(Instant::now() + LONGEST_COMPARISON);
    for step in capture_diff_slices_deadline(Algorithm::Myers, &old.keys(&new), &new.keys(&old), deadline) {
        if let (DiffTag::Delete | DiffTag::Insert | DiffTag::Replace, gone, come) = step.as_tag_tuple() {
            old.differs[gone].fill(true);
            new.differs[come].fill(true);
        }
    }
    for (line, differs) in new.lines.iter().zip(&mut new.differs) {
        // The same words may now stand for another record, and the caller's ref is then stale.
        *differs |= tree::has_ref(after, line.id) && describer.has_outdated_ref(line.id, refs);
    }
    let title = (before.main().title != after.main().title)
        .then(|| format!("~ title: {}", crate::quoted(&describer.show(&after.main().title, 200))));
    let gone = gone_lines(&old, &new, &mut describer.of(before));
    let room = max_bytes.saturating_sub(size_of(&gone) + size_of(&title));
    let shown = shown_lines(&old, &new, describer, refs, room);
    title.into_iter().chain(shown).chain(gone).collect::<Vec<_>>().join("\n")
}

/// One observation's lines.
struct Side<'a> {
    page: &'a Page,
    lines: Vec<Line>,
    /// The element of each line, and whether the line is a text inside it.
    owners: Vec<(Address, bool)>,
    all_owners: FxHashSet<(Address, bool)>,
    differs: Vec<bool>,
}

impl<'a> Side<'a> {
    fn of(page: &'a Page) -> Side<'a> {
        let lines = tree::outline(page);
        let owner = |line: &Line| (page.address(page.element_of(line.id)), page[line.id].is_text());
        let owners: Vec<_> = lines.iter().map(owner).collect();
        Side { page, all_owners: owners.iter().copied().collect(), owners, differs: vec![false; lines.len()], lines }
    }

    /// Text that was rendered again is the same line; a control that was has a new ref, and is not.
    fn keys(&self, other: &Side) -> Vec<u64> {
        let unmasked = Secrets::default();
        let mut describer = Describer::new(self.page, &unmasked);
        let key = |(line, owner): (&Line, &(Address, bool))| {
            let counts = other.all_owners.contains(owner) || tree::has_ref(self.page, line.id);
            hash_of((tree::describe(line, &mut describer, None), counts.then_some(owner)))
        };
        self.lines.iter().zip(&self.owners).map(key).collect()
    }

    fn changed(&self) -> impl Iterator<Item = usize> {
        (0..self.lines.len()).filter(|&index| self.differs[index])
    }

    fn changed_owners(&self) -> FxHashSet<(Address, bool)> {
        self.changed().map(|index| self.owners[index]).collect()
    }

    /// How many changed lines lie directly above it.
    fn depth(&self, index: usize) -> usize {
        let above = std::iter::successors(self.lines[index].parent, |&parent| self.lines[parent].parent);
        above.take(20).take_while(|&parent| self.differs[parent]).count()
    }
}

/// Each run of lines stands under the row or section that holds it.
fn shown_lines(old: &Side, new: &Side, describer: &mut Describer, refs: &mut Refs, max_bytes: usize) -> Vec<String> {
    let (changed, replaced): (Vec<usize>, _) = (new.changed().collect(), old.changed_owners());
    let items: Vec<_> = changed.iter().map(|&index| (new.lines[index].id, Sort::Text)).collect();
    let (mut budget, mut kept) = (budget(max_bytes), vec![None; changed.len()]);
    budget.choose(new.page, &items, |budget, item| {
        let index = changed[item];
        let (line, owner, depth) = (&new.lines[index], &new.owners[index], new.depth(index));
        let existed = if owner.1 { replaced.contains(owner) } else { old.all_owners.contains(owner) };
        let described = tree::describe(line, describer, Some(refs));
        let text = format!("{}{} {described}", "  ".repeat(depth), if existed { '~' } else { '+' });
        let place = (depth == 0).then(|| describer.context(line.id));
        let fits = budget.spend(size_of(&text) + size_of(&place));
        kept[item] = fits.then_some((place, text));
        fits
    });
    let (mut lines, mut current) = (Vec::new(), String::new());
    for (place, text) in kept.into_iter().flatten() {
        if let Some(place) = place.filter(|place| *place != current) {
            lines.extend((!place.is_empty()).then(|| format!("in {place}:")));
            current = place;
        }
        lines.push(if current.is_empty() { text } else { format!("  {text}") });
    }
    let left_out = budget.texts.left_out;
    lines.extend((left_out > 0).then(|| format!("({left_out} more lines changed; use find or snapshot)")));
    lines
}

/// The outermost lines that have gone. A container goes by its text, since its lines are not listed.
fn gone_lines(old: &Side, new: &Side, describer: &mut Describer) -> Vec<String> {
    let replaced = new.changed_owners();
    let is_gone = |index: usize| {
        let owner = &old.owners[index];
        old.differs[index] && !if owner.1 { replaced.contains(owner) } else { new.all_owners.contains(owner) }
    };
    let outermost: Vec<usize> =
        old.changed().filter(|&index| is_gone(index) && !old.lines[index].parent.is_some_and(is_gone)).collect();
    let mut write = |&index: &usize| {
        let (line, described) = (&old.lines[index], tree::describe(&old.lines[index], describer, None));
        let has_lines = old.lines.get(index + 1).is_some_and(|next| next.parent == Some(index));
        let inside = has_lines.then(|| format!(": {}", crate::quoted(&describer.show(&old.page.text(line.id), 60))));
        format!("- {}{}", crate::clip(&described, LONGEST_GONE), inside.unwrap_or_default())
    };
    let more = outermost.len().saturating_sub(MOST_GONE);
    outermost
        .iter()
        .take(MOST_GONE)
        .map(&mut write)
        .chain((more > 0).then(|| format!("({more} more are gone)")))
        .collect()
}

fn budget(max_bytes: usize) -> Budget {
    Budget::new(Limits { max_bytes: Some(max_bytes), ..Limits::default() }, 0)
}
