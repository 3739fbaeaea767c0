//! The options that a shortlist left out, divided into parts of the page that each fit one request.

use indexmap::IndexSet;
use jev_judge::Offered;

use crate::engine::json_len;
use crate::wording::describe;

/// An option's label and punctuation.
const OPTION_OVERHEAD: usize = 8;

/// Runs of options in document order. A section is split only if it is too large by itself.
pub fn divide(options: &[Offered], most_options: usize, most_bytes: usize) -> Vec<&[Offered]> {
    let size = |option: &Offered| json_len(&describe(option)) + OPTION_OVERHEAD;
    let (mut parts, mut start, mut end, mut used) = (Vec::new(), 0, 0, 0);
    for section in options.chunk_by(|a, b| place(a) == place(b)) {
        let whole = (section.len(), section.iter().map(size).sum());
        for (position, option) in section.iter().enumerate() {
            let (count, bytes) = if position == 0 { whole } else { (1, size(option)) };
            if end > start && (end - start + count > most_options || used + bytes > most_bytes) {
                parts.push(&options[start..end]);
                (start, used) = (end, 0);
            }
            end += 1;
            used += size(option);
        }
    }
    parts.extend((end > start).then(|| &options[start..end]));
    parts
}

/// A part's sections, then the names in it, then its records, as far as `most_bytes` goes.
pub fn summarise(part: &[Offered], most_bytes: usize) -> String {
    let places = part.iter().map(place);
    let names = part.iter().map(|option| option.name.as_str());
    let records = part.iter().map(|option| option.context.as_str());
    let mut summary = String::new();
    for mention in places.chain(names).chain(records).filter(|text| !text.is_empty()).collect::<IndexSet<_>>() {
        if json_len(&summary) + json_len(&mention) <= most_bytes {
            summary.extend([if summary.is_empty() { "" } else { "; " }, mention]);
        }
    }
    summary
}

/// The outer half of a context: the section, and not the row.
fn place(option: &Offered) -> &str {
    match option.context.rsplit_once("\" in ") {
        Some((_, outer)) => outer,
        None if ["row", "card", "item"].iter().any(|noun| option.context.starts_with(noun)) => "",
        None => &option.context,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn options(sections: &[(&str, usize)]) -> Vec<Offered> {
        let rows = sections.iter().flat_map(|&(title, rows)| (0..rows).map(move |row| (title, row)));
        let context = |(title, row)| format!("row \"{row}\" in section \"{title}\"");
        rows.map(|row| Offered { name: "Open".into(), context: context(row), ..Offered::default() }).collect()
    }

    #[test]
    fn sections_stay_whole_unless_they_are_too_large() {
        let options = options(&[("A", 3), ("B", 4), ("C", 5), ("D", 25)]);
        let parts = divide(&options, 10, usize::MAX);
        assert_eq!(parts.iter().map(|part| part.len()).collect::<Vec<_>>(), [7, 5, 10, 10, 5]);
        assert_eq!(summarise(parts[0], 40), "section \"A\"; section \"B\"; Open");
    }
}
