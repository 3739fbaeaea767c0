//! Which option some text names.

use jev_language::instruction::{Origin, Value, literal};
use jev_page::{NodeId, Page};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum OptionMatch {
    One(NodeId),
    Several(Vec<NodeId>),
    Absent,
}

/// By label as written, then by label in any case, then by the value that a form would send.
pub fn match_option(page: &Page, options: &[NodeId], value: &Value) -> OptionMatch {
    let text = value.text.trim();
    let is_prose = matches!(value.origin, Origin::Plain | Origin::Described);
    let unframed = text.strip_prefix("the ").unwrap_or(text);
    let unframed = unframed.strip_suffix(" option").or(unframed.strip_prefix("option ")).unwrap_or(unframed);
    let (key, unframed_key) = (literal(text), literal(unframed));
    let labels: Vec<String> = options.iter().map(|&option| page.label(option)).collect();
    let tests: [&dyn Fn(usize) -> bool; 5] = [
        &|at| labels[at] == text,
        &|at| literal(&labels[at]) == key,
        &|at| is_prose && literal(&labels[at]) == unframed_key,
        &|at| page.text_count(options[at]) > 0 && literal(&page.option_title(options[at])) == key,
        &|at| page[options[at]].attribute(".value").is_some_and(|sent| sent == text),
    ];
    for test in tests {
        let mut found: Vec<NodeId> = (0..options.len()).filter(|&at| test(at)).map(|at| options[at]).collect();
        if found.iter().any(|&option| !page.is_disabled(option)) {
            found.retain(|&option| !page.is_disabled(option));
        }
        // A country list often repeats its favourites at the top.
        let sent = |option: NodeId| page[option].attribute(".value");
        found.dedup_by(|one, other| sent(*one).is_some() && sent(*one) == sent(*other));
        match found.as_slice() {
            [] => {}
            [only] => return OptionMatch::One(*only),
            _ => return OptionMatch::Several(found),
        }
    }
    OptionMatch::Absent
}

/// As [`match_option`], but a suggestion may also go on after the value: `Lisbon, Portugal` for `Lisbon`.
pub fn match_suggestion(page: &Page, options: &[NodeId], value: &Value) -> OptionMatch {
    let exact = match_option(page, options, value);
    let key = literal(&value.text);
    let goes_on = |&option: &NodeId| {
        page.label(option).split([',', '(', '–', '—', '·', '<']).next().is_some_and(|start| literal(start) == key)
    };
    match (exact, options.iter().copied().filter(goes_on).collect::<Vec<_>>()) {
        (OptionMatch::Absent, found) if found.len() == 1 => OptionMatch::One(found[0]),
        (OptionMatch::Absent, found) if !found.is_empty() => OptionMatch::Several(found),
        (exact, _) => exact,
    }
}
