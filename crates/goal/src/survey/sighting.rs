//! Whether the record that a task is about is on this page.

use jev_language::lexicon::{Phrase, is_filler};
use jev_language::words::{fold, words};
use jev_page::{ControlKind, Flags, NodeId, Page};

use super::notices::is_in_notice;
use super::{caption, data_record, destination, headings, is_chrome, theme};
use crate::brief::Subject;
use crate::vocabulary::{begins, is_in, position};

#[derive(Debug, Clone, PartialEq)]
pub enum Sighting {
    /// The page is the record's own.
    Here,
    Listed(Listing),
    Several(Vec<NodeId>),
    Absent,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Listing {
    /// Its row or card; a bare link is its own.
    pub record: NodeId,
    /// The control that bears its name.
    pub link: Option<NodeId>,
}

/// The parts of a line such as `Orders: Ada Lovelace (12)`.
pub fn parts(text: &str) -> impl Iterator<Item = &str> {
    let marks = ['|', '·', '•', '—', '–', '(', ')', '<', '>', '›', '»', '[', ']', '\n'];
    text.split(marks)
        .flat_map(|part| part.split(" - "))
        .flat_map(|part| part.split(": "))
        .flat_map(|part| part.split(", "))
        .flat_map(|part| part.split(" / "))
}

impl Subject {
    /// The subject's words in those parts of a text that say nothing else, so that "Desk lamp XL" is not "Desk lamp".
    fn said_by(&self, text: &str, is_heading: bool) -> Vec<String> {
        if self.is_partial {
            let is_there = position(&words(text), &self.required).is_some();
            return if is_there { self.required.clone() } else { Vec::new() };
        }
        let is_framing = |word: &String| {
            let is_kind = || {
                is_heading
                    && !Phrase::new(word).mentions.is_empty()
                    && !matches!(word.as_str(), "search" | "results" | "result")
            };
            is_heading && (is_in("opener", word) || is_filler(word) || is_kind())
        };
        let is_only = |said: &Vec<String>| {
            let start =
                said.iter().position(|word| self.words.contains(word) || !is_framing(word)).unwrap_or(said.len());
            let is_ours = |word: &String| self.words.contains(word) || (is_heading && is_in("opener", word));
            said.iter().any(|word| self.required.contains(word)) && said[start..].iter().all(is_ours)
        };
        // A number stands for itself at the start of a title: "#12 Printer jams".
        let numbered = text.split_whitespace().filter(|word| word.starts_with('#'));
        let said = std::iter::once(text).chain(parts(text)).chain(numbered).map(words).filter(is_only);
        said.flatten().filter(|word| self.words.contains(word)).collect()
    }

    /// All that is required, and at most one word fewer than the whole name that the instruction may be giving.
    fn is_named_by(&self, said: &[String]) -> bool {
        let is_unknown = |word: &&String| !said.contains(word) && Phrase::new(word).mentions.is_empty();
        self.required.iter().all(|word| said.contains(word))
            && words(&self.query.text).iter().filter(is_unknown).count() <= 1
    }
}

pub fn sight(page: &Page, subject: &Subject, opens: bool) -> Sighting {
    let is_named = |text: &str, is_heading| subject.is_named_by(&subject.said_by(text, is_heading));
    let is_edited = |id: NodeId| {
        let is_own =
            page.kind(id) == ControlKind::Text && !page.is_search_field(id) && page.column_header(id).is_none();
        is_own && page.value(id).is_some_and(|value| is_named(&value, false))
    };
    let top = headings(page);
    let is_titled = top.iter().any(|&id| is_named(&page.text(id), true)) || is_named(&page.main().title, true);
    if is_titled || (!opens && subject.is_firm && page.controls().any(is_edited)) {
        return Sighting::Here;
    }
    let mut found: Vec<(Listing, Vec<String>)> = Vec::new();
    for id in
        page.scoped().filter(|&id| !page[id].is(Flags::CLIPPED) && (page[id].is_text() || page[id].tag == "input"))
    {
        let own = page[id]
            .attribute(".value")
            .filter(|_| page.column_header(id).is_some())
            .unwrap_or(if page[id].is_text() { &page[id].name } else { "" });
        let folded = fold(own);
        if !subject.required.iter().any(|word| folded.contains(word)) || page.is_blocked(id) || is_in_notice(page, id) {
            continue;
        }
        // Search results mark the words that were found, and so cut a name into pieces.
        let marked = page[id].parent.filter(|&parent| page[parent].tag == "mark").and_then(|mark| page[mark].parent);
        let said = subject.said_by(&marked.map_or(own.to_owned(), |whole| page.text(whole)), false);
        let link = page
            .ancestors(id)
            .take(5)
            .find(|&outer| page.is_control(outer) && page.kind(outer) == ControlKind::Pressable);
        let record = data_record(page, id).or_else(|| page.record_of(link?).filter(|_| !is_chrome(page, id))).or(link);
        let Some(record) =
            record.filter(|&record| !said.is_empty() && !is_mere_reference(page, subject, record, id, link))
        else {
            continue;
        };
        match found.iter_mut().rfind(|(listing, _)| listing.record == record) {
            Some((listing, known)) => {
                known.extend(said);
                listing.link = listing.link.or(link);
            }
            None => found.push((Listing { record, link }, said)),
        }
    }
    found.retain(|(listing, said)| {
        subject.is_named_by(said) && (listing.link.is_some() || !page.controls_in(listing.record).is_empty())
    });
    let merit = |(listing, said): &(Listing, Vec<String>)| {
        let rest = words(&page.text_of(page.subtree(listing.record), 600));
        let count = |known: &[String]| subject.words.iter().filter(|word| known.contains(word)).count();
        (count(said), count(&rest), !is_chrome(page, listing.record), page[listing.record].role == "row")
    };
    let best = found.iter().map(merit).max();
    let mut listings: Vec<Listing> =
        found.iter().filter(|one| Some(merit(one)) == best).map(|(listing, _)| listing.clone()).collect();
    let target = |listing: &Listing| destination(page, listing.link?);
    listings.dedup_by(|one, other| target(one).is_some() && target(one) == target(other));
    match listings.as_slice() {
        [] => Sighting::Absent,
        [only] => Sighting::Listed(only.clone()),
        _ => Sighting::Several(listings.iter().map(|listing| listing.record).collect()),
    }
}

/// A supplier's name in the Supplier column of a list of products does not make that row the supplier.
fn is_mere_reference(page: &Page, subject: &Subject, record: NodeId, text: NodeId, link: Option<NodeId>) -> bool {
    let Some(header) = page.column_header(text).filter(|_| link.is_none()).map(Phrase::new) else { return false };
    let is_first = page.row_header(record).is_some_and(|cell| page.contains(cell, text));
    let says = |phrase: &Phrase| subject.kinds.iter().any(|kind| Phrase::new(kind).share_in(phrase) > 0.85);
    !is_first && says(&header) && !says(&Phrase::new(&theme(page)))
}

impl Listing {
    /// The control that leads to the record, or with `edits` straight to its form.
    pub fn opener(&self, page: &Page, edits: bool) -> Option<NodeId> {
        let controls =
            || page.controls_in(self.record).iter().copied().filter(|&id| page.kind(id) == ControlKind::Pressable);
        let called = |list: &str| controls().find(|&id| begins(list, &caption(page, id)));
        let is_harmless =
            |&id: &NodeId| destination(page, id).is_some() && super::buttons::Risk::of(&caption(page, id)).is_none();
        let own = page.is_control(self.record).then_some(self.record);
        called("editor")
            .filter(|_| edits)
            .or(self.link)
            .or_else(|| controls().find(is_harmless))
            .or_else(|| called("opener"))
            .or(own)
    }
}
