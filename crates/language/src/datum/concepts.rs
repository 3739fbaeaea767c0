//! The concepts that data go by, read from `data/datum-concepts.txt`.

use std::ops::{BitAnd, BitOr, BitOrAssign};
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::words::words;

/// A set of concepts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Concepts([u64; 5]);

impl Concepts {
    pub const NONE: Self = Self([0; 5]);

    /// The concepts with these names, apart by spaces. Panics on a name that the data file lacks.
    pub fn named(names: &str) -> Self {
        LEXICON.named(names)
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// Whether it holds any of the concepts named.
    pub fn has(self, names: &str) -> bool {
        !self.is_empty() && self.meets(Self::named(names))
    }

    /// Everything that these are kinds of: `city` gives `location`.
    pub fn broader(self) -> Self {
        self.gather(&LEXICON.broader)
    }

    pub fn or_broader(self) -> Self {
        self | self.broader()
    }

    /// Everything that is a kind of these.
    pub fn narrower(self) -> Self {
        (0..LEXICON.broader.len()).filter(|&index| LEXICON.broader[index].meets(self)).map(Self::single).collect()
    }

    /// Those of `sorts` that these are kinds of, provided that every one of these is a kind of some.
    pub fn implied_among(self, sorts: Self) -> Self {
        let each = || self.indices().map(|index| Self::single(index).or_broader() & sorts);
        if each().any(Self::is_empty) { Self::NONE } else { each().collect() }
    }

    /// Those that at least half of the sets hold.
    pub fn common(sets: &[Self]) -> Self {
        let all: Self = sets.iter().copied().collect();
        let is_common = |concept: &Self| 2 * sets.iter().filter(|set| set.meets(*concept)).count() >= sets.len();
        all.indices().map(Self::single).filter(is_common).collect()
    }

    /// What these exclude: `total` gives `subtotal`.
    pub fn rivals(self) -> Self {
        self.gather(&LEXICON.rivals).without(self)
    }

    pub fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] & !other.0[at]))
    }

    /// Those that say something alone: `tax`, but not `number`.
    pub fn specific(self) -> Self {
        self.without(LEXICON.vague)
    }

    fn single(index: usize) -> Self {
        let mut set = Self::NONE;
        set.0[index / 64] = 1 << (index % 64);
        set
    }

    fn indices(self) -> impl Iterator<Item = usize> {
        self.0.into_iter().enumerate().flat_map(|(at, bits)| {
            let rest = std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
            rest.take_while(|&bits| bits != 0).map(move |bits| at * 64 + bits.trailing_zeros() as usize)
        })
    }

    fn gather(self, table: &[Self]) -> Self {
        self.indices().map(|index| table[index]).collect()
    }
}

impl BitOr for Concepts {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] | other.0[at]))
    }
}

impl BitOrAssign for Concepts {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitAnd for Concepts {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] & other.0[at]))
    }
}

impl FromIterator<Concepts> for Concepts {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::NONE, BitOr::bitor)
    }
}

#[derive(Default)]
pub(super) struct Lexicon {
    names: FxHashMap<&'static str, usize>,
    broader: Vec<Concepts>,
    rivals: Vec<Concepts>,
    vague: Concepts,
    /// By singular words joined with spaces; a leading `=` marks a whole label.
    pub phrases: FxHashMap<String, Concepts>,
}

pub(super) static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| {
    let lines = entries(include_str!("../../data/datum-concepts.txt"));
    let (contrasts, concepts): (Vec<_>, Vec<_>) = lines.partition(|line| line.starts_with('!'));
    let mut lexicon = Lexicon::default();
    let mut parents = Vec::new();
    for (index, (head, phrases)) in concepts.iter().filter_map(|line| line.split_once(": ")).enumerate() {
        let (name, broader) = head.split_once(" < ").unwrap_or((head, ""));
        let concept = Concepts::single(index);
        lexicon.names.insert(name.trim_start_matches('~'), index);
        parents.push(broader);
        if name.starts_with('~') {
            lexicon.vague |= concept;
        }
        for phrase in phrases.split(", ") {
            let mark = if phrase.starts_with('=') { "=" } else { "" };
            *lexicon.phrases.entry(format!("{mark}{}", key(phrase))).or_default() |= concept;
        }
    }
    let direct: Vec<Concepts> = parents.iter().map(|names| lexicon.named(names)).collect();
    lexicon.broader = direct.iter().map(|&parents| parents | parents.gather(&direct)).collect();
    lexicon.rivals = vec![Concepts::NONE; direct.len()];
    for line in contrasts {
        let set = lexicon.named(&line[1..]);
        set.indices().for_each(|index| lexicon.rivals[index] |= set);
    }
    lexicon
});

impl Lexicon {
    fn named(&self, names: &str) -> Concepts {
        names.split_ascii_whitespace().map(|name| Concepts::single(self.names[name])).collect()
    }
}

pub(super) fn entries(file: &'static str) -> impl Iterator<Item = &'static str> {
    file.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// The singular words of a text, joined with spaces.
pub fn key(text: &str) -> String {
    words(text).into_iter().map(singular).collect::<Vec<_>>().join(" ")
}

/// Both sides of a comparison pass through this, so it need only be consistent.
pub(super) fn singular(mut word: String) -> String {
    const NOT_PLURAL: [&str; 8] = ["news", "dates", "does", "this", "goods", "series", "as", "has"];
    let ends = |endings: &[&str]| endings.iter().any(|ending| word.ends_with(ending));
    if word.len() <= 3 || !ends(&["s"]) || ends(&["ss", "us", "is"]) || NOT_PLURAL.contains(&word.as_str()) {
        return word;
    }
    let (cut, add) = match () {
        () if ends(&["ies"]) && word.len() > 4 => (3, "y"),
        () if ends(&["sses", "xes", "ches", "shes", "tuses"]) => (2, ""),
        () => (1, ""),
    };
    word.truncate(word.len() - cut);
    word + add
}
