//! Looks for a fresh record that shows what was saved.

use std::collections::HashMap;
use std::sync::Arc;

use jev_language::dates::whole_date;
use jev_language::lexicon::Phrase;
use jev_language::numbers::whole_number;
use jev_language::words::words;
use jev_page::{Flags, NodeId, Page};

use super::notices::is_in_notice;
use super::{data_record, is_chrome};
use crate::vocabulary::position;

/// One thing that the record should show.
#[derive(Debug, Clone)]
pub struct Expected {
    pub text: String,
    /// The name of its field.
    pub label: String,
    /// It was typed, or names the record. A choice from a list tells no record from another.
    pub identifies: bool,
    /// No record counts without it.
    pub is_essential: bool,
}

#[derive(Debug, Clone)]
pub struct Fresh {
    pub record: NodeId,
    /// For each expectation, whether the record shows it.
    pub shown: Vec<bool>,
}

pub fn is_same_number(one: &str, other: &str) -> bool {
    let read = |text: &str| {
        whole_number(text)
            .and_then(|number| number.value.under(Some(jev_language::numbers::DecimalMark::Point)).cloned())
    };
    read(one).is_some_and(|one| Some(one) == read(other))
}

fn is_same_date(one: &str, other: &str) -> bool {
    let read = |text: &str| whole_date(text)?.reading.under(None);
    read(one).is_some_and(|one| Some(one) == read(other))
}

/// Whether a text is the value, or has it as one of its parts: `Name: Ada`, `Ada (admin)`, `Ada - Oslo`.
fn is_shown_by(text: &str, value: &str, value_words: &[String]) -> bool {
    let has_digit = value.contains(|c: char| c.is_ascii_digit()) && value.len() <= 30;
    let is_it = |part: &str| {
        words(part) == value_words
            || (has_digit && (is_same_number(value, part.trim()) || is_same_date(value, part.trim())))
    };
    is_it(text) || super::sighting::parts(text).any(is_it)
}

/// The records of a page that show anything expected, each with what it shows.
fn showing(page: &Page, expected: &[Expected]) -> Vec<Fresh> {
    let wanted: Vec<Vec<String>> = expected.iter().map(|one| words(&one.text)).collect();
    let mut found: HashMap<NodeId, Vec<bool>> = HashMap::new();
    for id in page.ids().filter(|&id| page[id].is_text() && !page[id].is(Flags::EDITABLE | Flags::CLIPPED)) {
        let (text, said) = (page[id].name.as_str(), words(&page[id].name));
        let may_be_shown = |at: &usize| {
            position(&said, &wanted[*at]).is_some() || (text.len() < 60 && text.contains(|c: char| c.is_ascii_digit()))
        };
        for at in (0..expected.len()).filter(may_be_shown) {
            let is_whole = !wanted[at].is_empty() && is_shown_by(text, &expected[at].text, &wanted[at]);
            let is_telling = position(&said, &wanted[at]).is_some() && wanted[at].concat().len() > 2;
            let is_in_field =
                || page.ancestors(id).take(5).any(|outer| page.is_field(outer) || page[outer].role == "option");
            if !(is_whole || is_telling) || is_in_field() || is_in_notice(page, id) || is_chrome(page, id) {
                continue;
            }
            let record = data_record(page, id).filter(|&record| !is_property(page, record));
            let is_item = record.is_some_and(|record| page[record].role == "listitem");
            if is_whole || is_item {
                found.entry(record.unwrap_or(0)).or_insert_with(|| vec![false; expected.len()])[at] = true;
                // A record's own page is headed by its name, which counts as much as a second value.
                if record.is_none() && is_heading_or_detail(page, id) {
                    found.entry(usize::MAX).or_default();
                }
            }
        }
    }
    let is_headed = found.remove(&usize::MAX).is_some();
    let stands =
        |fresh: &Fresh| fresh.record != 0 || is_headed || fresh.shown.iter().filter(|&&shown| shown).count() > 1;
    found.into_iter().map(|(record, shown)| Fresh { record, shown }).filter(stands).collect()
}

fn is_heading_or_detail(page: &Page, text: NodeId) -> bool {
    page.ancestors(text)
        .take(3)
        .any(|outer| page[outer].role == "heading" || matches!(page[outer].tag.as_str(), "dd" | "td"))
}

/// A row that gives one property of the page's own record: a name, and its value.
fn is_property(page: &Page, record: NodeId) -> bool {
    let has_term =
        page.subtree(record).take(40).filter(|&part| page[part].tag == "dt" || page[part].role == "rowheader").count()
            == 1;
    has_term
        && page.text_count(record) <= 3
        && page.cells(record).last().is_none_or(|&cell| page.column_header(cell).is_none())
}

/// Whether the record has a place for a value, and shows something else there.
fn contradicts(page: &Page, record: NodeId, expected: &Expected) -> bool {
    let label = Phrase::new(&expected.label);
    let is_its = |name: &str| Phrase::new(name).relatedness(&label) > 0.95;
    let differs = |holder: NodeId| {
        let text = page.text(holder);
        let start = words(text.trim_end_matches(['…', '.'])).concat();
        // A date or a telephone number may be reformatted, and a long text cut short.
        whole_date(&expected.text).is_none()
            && !(start.len() > 3
                && (words(&expected.text).concat().starts_with(&start)
                    || start.contains(&words(&expected.text).concat())))
    };
    let cell = page.cells(record).into_iter().find(|&cell| record != 0 && page.column_header(cell).is_some_and(is_its));
    let mut terms = page.subtree(record).filter(|&id| page[id].tag == "dt" && is_its(&page.text(id)));
    let detail = terms.next().and_then(|term| (page[term].end..page[record].end).find(|&id| page[id].tag == "dd"));
    cell.or(detail).is_some_and(differs)
}

/// A record that shows the values, where no earlier page had as many that do.
pub fn fresh_record(page: &Page, earlier: &[Arc<Page>], expected: &[Expected]) -> Option<Fresh> {
    let counts = |fresh: &Fresh| {
        let each = || expected.iter().zip(&fresh.shown);
        each().any(|(one, &shown)| shown && one.identifies)
            && each().all(|(one, &shown)| shown || !(one.is_essential || contradicts(page, fresh.record, one)))
    };
    let now = showing(page, expected);
    let best = now
        .iter()
        .filter(|fresh| counts(fresh))
        .max_by_key(|fresh| (fresh.shown.iter().filter(|&&shown| shown).count(), fresh.record))?;
    let alike = |records: &[Fresh]| {
        // A review of the answers before saving is no older row.
        records
            .iter()
            .filter(|other| other.record != 0 || best.record == 0)
            .filter(|other| best.shown.iter().zip(&other.shown).all(|(&ours, &theirs)| theirs || !ours))
            .count()
    };
    let before = earlier.iter().map(|earlier| alike(&showing(earlier, expected))).max().unwrap_or(0);
    // Where the list was never seen before, two alike may both be old.
    let was_seen = earlier.iter().any(|earlier| super::place(earlier) == super::place(page));
    (alike(&now) > before && (was_seen || alike(&now) == before + 1)).then(|| best.clone())
}
