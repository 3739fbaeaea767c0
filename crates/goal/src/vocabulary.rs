//! The word lists of `vocabulary.txt`.

use std::collections::HashMap;
use std::sync::LazyLock;

use jev_language::words::words;

struct Entry {
    written: &'static str,
    words: Vec<String>,
}

static LISTS: LazyLock<HashMap<&str, Vec<Entry>>> = LazyLock::new(|| {
    let mut lists: HashMap<_, Vec<_>> = HashMap::new();
    let lines = include_str!("vocabulary.txt").lines().filter(|line| !line.starts_with('#'));
    for (name, entries) in lines.filter_map(|line| line.split_once(": ")) {
        lists
            .entry(name)
            .or_default()
            .extend(entries.split(", ").map(|written| Entry { written, words: words(written) }));
    }
    lists
});

pub fn is_in(list: &str, word: &str) -> bool {
    LISTS[list].iter().any(|entry| entry.written == word)
}

/// How many of an instruction's words the longest entry at their start takes.
pub fn leading<'a>(list: &str, said: impl Iterator<Item = &'a str> + Clone) -> Option<usize> {
    let length = |entry: &Entry| {
        let length = entry.written.split(' ').count();
        said.clone().take(length).eq(entry.written.split(' ')).then_some(length)
    };
    LISTS[list].iter().filter_map(length).max()
}

/// Whether a text starts with an entry.
pub fn begins(list: &str, text: &str) -> bool {
    let said = words(text);
    LISTS[list].iter().any(|entry| said.starts_with(&entry.words))
}

/// Whether a text is an entry and no more.
pub fn equals(list: &str, text: &str) -> bool {
    let said = words(text);
    LISTS[list].iter().any(|entry| said == entry.words)
}

/// Whether an entry stands anywhere in a text.
pub fn says(list: &str, text: &str) -> bool {
    let said = words(text);
    LISTS[list].iter().any(|entry| position(&said, &entry.words).is_some())
}

/// Where `part` stands in `whole` as an unbroken run.
pub fn position(whole: &[String], part: &[String]) -> Option<usize> {
    if part.is_empty() { None } else { whole.windows(part.len()).position(|run| run == part) }
}
