//! The currencies and units written beside numbers.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::tokens::{Kind, Tokens};

pub(super) static CURRENCIES: LazyLock<Affixes> =
    LazyLock::new(|| Affixes::read(include_str!("../../data/currencies.txt")));
pub(super) static UNITS: LazyLock<Affixes> = LazyLock::new(|| Affixes::read(include_str!("../../data/units.txt")));

/// Each spelling with the name that it stands for.
pub(super) struct Affixes(FxHashMap<&'static str, &'static str>);

impl Affixes {
    fn read(list: &'static str) -> Self {
        let lines = list.lines().filter(|line| !line.starts_with('#'));
        let named =
            |line: &'static str| line.split(' ').map(move |each| (each, line.split(' ').next().unwrap_or(line)));
        Self(lines.flat_map(named).collect())
    }

    fn name(&self, written: &str) -> Option<&'static str> {
        let in_any_case = || self.0.get(written.to_lowercase().as_str()).filter(|_| written.len() > 1);
        self.0.get(written).or_else(in_any_case).copied()
    }

    /// The affix of two tokens (`US$`, `°C`) that starts at `at`.
    fn pair(&self, tokens: &Tokens, at: usize) -> Option<&'static str> {
        let joined = at < tokens.len() && tokens.glued(at + 1) && !tokens.is(at + 1, Kind::Digits);
        joined.then(|| self.name(&[tokens.text(at), tokens.text(at + 1)].concat()))?
    }

    /// The affix that starts at token `at`, and the token after it.
    pub fn starting(&self, tokens: &Tokens, at: usize) -> Option<(&'static str, usize)> {
        self.pair(tokens, at).map(|name| (name, at + 2)).or_else(|| Some((self.name(tokens.text(at))?, at + 1)))
    }

    /// The affix that ends just before token `end`, and its first token.
    pub fn ending(&self, tokens: &Tokens, end: usize) -> Option<(&'static str, usize)> {
        let pair = end.checked_sub(2).and_then(|at| Some((self.pair(tokens, at)?, at)));
        pair.or_else(|| Some((self.name(tokens.text(end.checked_sub(1)?))?, end - 1)))
    }
}

/// Whether two currencies of [`super::Number`] can be the same money: `$` can be `USD`, `CAD` cannot.
pub fn same_currency(a: &str, b: &str) -> bool {
    let covers = |sign: &str, code: &str| match sign {
        "$" => matches!(code, "USD" | "CAD" | "AUD" | "NZD" | "HKD" | "SGD" | "MXN"),
        "¥" => matches!(code, "JPY" | "CNY"),
        "kr" => matches!(code, "SEK" | "NOK" | "DKK"),
        _ => false,
    };
    a == b || covers(a, b) || covers(b, a)
}

/// The currency that a word or sign names, as [`super::Number`] would give it.
pub fn currency_named(word: &str) -> Option<&'static str> {
    CURRENCIES.name(word)
}

/// The unit that a word or sign names, as [`super::Number`] would give it.
pub fn unit_named(word: &str) -> Option<&'static str> {
    UNITS.name(word)
}
