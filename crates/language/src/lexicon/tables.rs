//! Reads the data files into lookup tables, once.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};

use super::{Concept, Cue, terms};

const CONCEPTS: [&str; 4] = [
    include_str!("data/actions.txt"),
    include_str!("data/fields.txt"),
    include_str!("data/things.txt"),
    include_str!("data/places.txt"),
];

fn lines(file: &'static str) -> impl Iterator<Item = &'static str> {
    file.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}

fn items(list: &'static str, separator: char) -> impl Iterator<Item = &'static str> + Clone {
    list.split(separator).map(str::trim).filter(|item| !item.is_empty())
}

/// Reads lines of `meaning: name, name` as a table from name to meaning.
fn meanings(file: &'static str) -> FxHashMap<&'static str, &'static str> {
    let entries = lines(file).filter_map(|line| line.split_once(':'));
    entries.flat_map(|(meaning, names)| items(names, ',').map(move |name| (name, meaning))).collect()
}

type Table = LazyLock<FxHashMap<&'static str, &'static str>>;
type Set = LazyLock<FxHashSet<&'static str>>;

pub static ICONS: Table = LazyLock::new(|| meanings(include_str!("data/icons.txt")));
pub static AUTOCOMPLETE: Table = LazyLock::new(|| meanings(include_str!("data/autocomplete.txt")));
pub static ROOTS: Table = LazyLock::new(|| {
    let forms = |line: &'static str| items(line, ' ').zip(items(line, ' ').take(1).cycle());
    lines(include_str!("data/roots.txt")).flat_map(forms).collect()
});

const FILLER_FILE: &str = include_str!("data/fillers.txt");
pub static FILLERS: Set = LazyLock::new(|| lines(FILLER_FILE).flat_map(|line| items(line, ' ')).collect());
pub static DETERMINERS: Set = LazyLock::new(|| lines(FILLER_FILE).take(1).flat_map(|line| items(line, ' ')).collect());

#[derive(Default)]
pub struct Concepts {
    pub names: Vec<&'static str>,
    /// How many concepts are actions; they come first.
    pub actions: usize,
    /// For each concept, the roots of the single words that stand for it.
    pub synonyms: Vec<Vec<String>>,
    /// From a term's roots, joined by spaces, to its concepts and whether it stands for each. A term's beginnings are
    /// keys too, so that a search knows when to stop.
    pub senses: FxHashMap<String, Vec<(Concept, bool)>>,
    pub opposites: FxHashSet<(Concept, Concept)>,
    pub siblings: FxHashSet<(Concept, Concept)>,
}

pub static LEXICON: LazyLock<Concepts> = LazyLock::new(|| {
    let mut lexicon = Concepts { actions: lines(CONCEPTS[0]).count(), ..Concepts::default() };
    for line in CONCEPTS.into_iter().flat_map(lines) {
        lexicon.define(line);
    }
    lexicon.opposites = lexicon.pairs(include_str!("data/opposites.txt"));
    lexicon.siblings = lexicon.pairs(include_str!("data/siblings.txt"));
    lexicon
});

impl Concepts {
    fn define(&mut self, line: &'static str) -> Concept {
        let concept = Concept(self.names.len() as u16);
        let (close, loose) = line.split_once('|').unwrap_or((line, ""));
        self.names.extend(items(close, ',').next());
        let mut synonyms = Vec::new();
        for (term, is_close) in items(close, ',').map(|t| (t, true)).chain(items(loose, ',').map(|t| (t, false))) {
            let key = terms(term).into_iter().map(|term| term.root).collect::<Vec<_>>().join(" ");
            for (end, _) in key.match_indices(' ') {
                self.senses.entry(key[..end].to_owned()).or_default();
            }
            synonyms.extend((is_close && !key.contains(' ')).then(|| key.clone()));
            let senses = self.senses.entry(key).or_default();
            if senses.iter().all(|(known, _)| *known != concept) {
                senses.push((concept, is_close));
            }
        }
        self.synonyms.push(synonyms);
        concept
    }

    /// Every ordered pair of concepts that share a line.
    fn pairs(&mut self, file: &'static str) -> FxHashSet<(Concept, Concept)> {
        let mut pairs = FxHashSet::default();
        for line in lines(file) {
            let set: Vec<_> =
                items(line, '/').map(|name| self.named(name).unwrap_or_else(|| self.define(name))).collect();
            pairs.extend(set.iter().flat_map(|&a| set.iter().filter(move |&&b| a != b).map(move |&b| (a, b))));
        }
        pairs
    }

    pub fn named(&self, name: &str) -> Option<Concept> {
        self.names.iter().position(|known| *known == name).map(|index| Concept(index as u16))
    }
}

/// The roots of words that only look as if a prefix reversed them.
pub static UNPREFIXED: LazyLock<FxHashSet<String>> = LazyLock::new(|| {
    lines(include_str!("data/unprefixed.txt")).flat_map(|line| items(line, ' ')).map(super::root).collect()
});

pub static CUES: LazyLock<FxHashSet<(Cue, &'static str)>> = LazyLock::new(|| {
    let read = |line: &'static str| {
        let (name, words) = line.split_once(':')?;
        let cue = Cue::deserialize(StrDeserializer::<Error>::new(name)).ok()?;
        Some(items(words, ' ').map(move |word| (cue, word)))
    };
    lines(include_str!("data/cues.txt"))
        .flat_map(|line| read(line).unwrap_or_else(|| panic!("bad cue: {line}")))
        .collect()
});
