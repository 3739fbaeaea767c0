//! The values inside a piece: after a colon, in a link, or spelled out as a number, date or address.

use std::ops::Range;
use std::sync::Arc;

use jev_language::datum::{Spelling, spelled_values};

use super::pieces::Piece;
use super::{Bond, Content, Part, Source, is_name_like, tidy_label};
use crate::{NodeId, Page};

/// In longer text a number is too far from any words that would name it.
const LONGEST_TEXT: usize = 400;
/// How many words before and after a value may name it.
const WORDS_AROUND: (usize, usize) = (5, 3);

/// The ends of the label and the start of the value in "Label: value".
pub(super) fn colon(text: &str) -> Option<(usize, usize)> {
    let at = text.find([':', '：'])?;
    let rest = &text[at + text[at..].chars().next()?.len_utf8()..];
    let is_joined = text[at..].starts_with(':')
        && (rest.starts_with(['/', ':'])
            || (text[..at].ends_with(char::is_numeric) && rest.starts_with(char::is_numeric)));
    (is_name_like(&text[..at]) && !is_joined && !rest.trim().is_empty())
        .then(|| (at, text.len() - rest.trim_start().len()))
}

pub(super) fn split(page: &Page, piece: Piece, sources: &mut Vec<Source>) {
    let Piece { source: whole, values, lines } = piece;
    let first = sources.len();
    sources.push(whole.clone());
    if whole.content != Content::Text {
        return;
    }
    let is_one_value = matches!(&values[..], [(_, span)] if *span == whole.span);
    if whole.text.len() <= LONGEST_TEXT && !is_one_value {
        let lines = if lines.is_empty() { stretches(&whole.text) } else { lines };
        for span in &lines {
            let mut line = whole.clone();
            if lines.len() > 1 {
                line =
                    Source { span: span.clone(), phrase: span.clone(), part: Part::Line, is_secondary: true, ..line };
                sources.push(line.clone());
            }
            let inside = values.iter().filter(|(_, value)| span.start <= value.start && value.end <= span.end);
            split_line(page, &line, inside.cloned().collect(), sources);
        }
    }
    let is_link = |&id: &NodeId| page[id].role == "link";
    let around = std::iter::once(whole.owner).chain(page.ancestors(whole.owner).take(4)).find(is_link);
    // A link around several pieces is listed with its first.
    let around = around.filter(|&link| (link..whole.nodes.start).all(|id| !page[id].has_words()));
    for link in around
        .into_iter()
        .chain((whole.owner + 1..whole.nodes.end).filter(is_link).filter(|&link| page[link].end > whole.nodes.start))
    {
        let Some(address) = page.link_target(link).filter(|url| url.scheme() != "javascript") else { continue };
        let shown = sources[first..].iter().rfind(|source| source.owner == link).unwrap_or(&whole);
        let (text, name): (Arc<str>, _) = (address.as_str().into(), tidy_label(&page.name(link)));
        let (label, bond, outer_label) = match shown.bond {
            Bond::None | Bond::Near => (name, Bond::Wording, shown.label.clone()),
            bond => (shown.label.clone(), bond, name),
        };
        let (nodes, span) = (page.subtree(link), 0..text.len());
        let source =
            Source { owner: link, nodes, phrase: span.clone(), span, text, label, bond, outer_label, ..shown.clone() };
        sources.push(Source { content: Content::Link, part: Part::Whole, is_label: false, ..source });
    }
}

/// The stretches between bullets and bars.
fn stretches(text: &str) -> Vec<Range<usize>> {
    let mut start = 0;
    let mut found = Vec::new();
    for (at, mark) in text.match_indices(['·', '•', '|']).chain([(text.len(), "")]) {
        found.push(trimmed(text, start..at));
        start = at + mark.len();
    }
    found.retain(|span| !span.is_empty());
    found
}

fn trimmed(text: &str, span: Range<usize>) -> Range<usize> {
    let start = span.end - text[span.clone()].trim_start().len();
    start..start + text[start..span.end].trim_end().len()
}

fn split_line(page: &Page, line: &Source, mut values: Vec<(Spelling, Range<usize>)>, sources: &mut Vec<Source>) {
    let text = &*line.text;
    let part = |of: &Source, part, span: Range<usize>, label: &str, bond| {
        let named =
            Source { label: tidy_label(label), bond, outer_label: of.label.clone(), is_secondary: false, ..of.clone() };
        let source =
            if label.contains(char::is_alphabetic) { named } else { Source { is_secondary: true, ..of.clone() } };
        Source { phrase: span.clone(), span, part, is_label: false, ..source }
    };
    let start = line.span.start;
    let inline = inline_elements(page, line);
    let bold_lead = inline.first().filter(|(id, span)| {
        span.start == start
            && span.end < line.span.end
            && is_name_like(&text[span.clone()])
            && matches!(page[*id].tag.as_str(), "b" | "strong")
    });
    let stated = colon(line.value()).map(|(end, value)| (start + end, start + value, Bond::Declared));
    let stated =
        stated.or(bold_lead.map(|(_, span)| (span.end, trimmed(text, span.end..line.span.end).start, Bond::Wording)));
    let mut of = line.clone();
    if let Some((end, value, bond)) = stated {
        of = part(line, Part::Value, value..line.span.end, &text[start..end], bond);
        // "Orders: 17" as a page's title names the page.
        of.is_secondary |= page.closest(line.owner, |node| node.tag == "h1").is_some();
        if let Some(whole) = sources.last_mut().filter(|_| bond == Bond::Declared) {
            whole.holds_label = true;
            if whole.bond == Bond::Near {
                (whole.label, whole.bond) = Default::default();
            }
        }
        sources.push(of.clone());
        values.retain(|(_, span)| span.start >= value);
    }
    for (at, (spelling, span)) in values.iter().enumerate().filter(|(_, (_, span))| *span != of.span) {
        let earliest = at.checked_sub(1).map_or(of.span.start, |previous| values[previous].1.end);
        let latest = values.get(at + 1).map_or(of.span.end, |(_, next)| next.start);
        // Words up to a following link or tag belong to that.
        let latest = inline
            .iter()
            .map(|(_, inner)| inner.start)
            .find(|&inner| inner > span.end)
            .map_or(latest, |inner| inner.min(latest));
        let (before, after) = (lead_in(&text[earliest..span.start]), tail(&text[span.end..latest]));
        let after = if spelling.is_quantity() { after } else { "" };
        let counts_previous = at > 0 && values[at - 1].0.is_quantity() && !after.is_empty() && before != "of";
        let before = if counts_previous { "" } else { before };
        // "of 57 entries" gives the total.
        let label = format!("{} {after}", if before == "of" && at > 0 { "total" } else { before });
        let end = if after.is_empty() { span.end } else { trimmed(text, span.end..latest).start + after.len() };
        // Both ends of a range go by one name, so that neither passes for the value.
        let ends_range = at > 0
            && values[at - 1].0 == *spelling
            && matches!(text[earliest..span.start].trim(), "and" | "to" | "or" | "-" | "–");
        let label = sources
            .last()
            .filter(|start| ends_range && !start.is_secondary)
            .map_or(label, |start| start.label.to_string());
        let is_hashed = text[span.clone()].starts_with('#');
        let value = span.start + usize::from(is_hashed && !before.is_empty())..span.end;
        let label = if is_hashed && !before.is_empty() { format!("{before} number") } else { label };
        sources.push(Source {
            phrase: span.start..end,
            ..part(&of, Part::Spelled(*spelling), value, &label, Bond::Wording)
        });
    }
    let mut earliest = of.span.start;
    for (id, span) in inline.into_iter().filter(|(_, span)| span.start >= of.span.start && *span != of.span) {
        let before = text.get(earliest..span.start).unwrap_or_default();
        let before = spelled_values(before).last().map_or(before, |(_, value)| &before[value.end..]);
        if values.iter().all(|(_, value)| *value != span) {
            sources.push(Source { owner: id, ..part(&of, Part::Inline, span.clone(), lead_in(before), Bond::Wording) });
        }
        earliest = span.end;
    }
}

/// The links and emphases in a line, with their bytes.
fn inline_elements(page: &Page, line: &Source) -> Vec<(NodeId, Range<usize>)> {
    let mut found: Vec<(NodeId, Range<usize>)> = Vec::new();
    let mut cursor = 0;
    for id in line.nodes.clone().filter(|&id| page[id].has_words() && line.nodes.len() > 1) {
        let own = page[id].name.trim();
        let Some(start) = line.text[cursor..].find(own).map(|at| cursor + at) else { continue };
        cursor = start + own.len();
        let wrapper = page.ancestors(id).take_while(|&outer| outer != line.owner).last();
        match (wrapper, found.last_mut()) {
            (Some(wrapper), Some((open, span))) if *open == wrapper => span.end = cursor,
            (Some(wrapper), _) => found.push((wrapper, start..cursor)),
            (None, _) => {}
        }
    }
    found.retain(|(_, span)| {
        line.span.start <= span.start
            && span.end <= line.span.end
            && line.text[span.clone()].contains(char::is_alphanumeric)
    });
    found
}

fn ends_clause(text: &str, at: usize, c: char) -> bool {
    matches!(c, ',' | ';' | '!' | '?' | ')')
        || (c == '.' && text[at + 1..].starts_with(' ') && text[at + 1..].trim().len() > 1)
}

/// The last few words of the clause before a value.
fn lead_in(text: &str) -> &str {
    // A greeting leads in to a name: "Welcome, Ann".
    let text = text.trim().strip_suffix(',').filter(|word| !word.contains(' ')).unwrap_or(text);
    let clause =
        text.char_indices().rfind(|&(at, c)| ends_clause(text, at, c)).map_or(text, |(at, _)| &text[at + 1..]).trim();
    clause.rmatch_indices(' ').nth(WORDS_AROUND.0 - 1).map_or(clause, |(at, _)| &clause[at + 1..])
}

/// The words that a quantity counts, up to a clause about something else.
fn tail(text: &str) -> &str {
    const BREAKS: [&str; 10] = ["if", "where", "when", "and", "or", "but", "from", "by", "to", "of"];
    let clause = text.split([',', ';', '!', '?', '.', '(', ')']).next().unwrap_or_default().trim();
    let kept = clause.split(' ').take(WORDS_AROUND.1).take_while(|word| !BREAKS.contains(word));
    &clause[..kept.map(|word| word.len() + 1).sum::<usize>().saturating_sub(1)]
}
