//! Hides the caller's values, and the page's echoes of them, behind their names.

use std::collections::VecDeque;
use std::ops::Range;

use jev_language::words::is_unspaced;

/// How many values a session remembers; the oldest go first.
const MOST_VALUES: usize = 2000;
/// A value with fewer letters and digits is hidden only where it stands as a whole word.
const DISTINCTIVE: usize = 6;
/// A longer value is also known by its start, since pages and limits cut text short.
const TELLING_START: usize = 24;

#[derive(Debug, Clone, Default)]
pub struct Secrets {
    known: VecDeque<Secret>,
}

#[derive(Debug, Clone, PartialEq)]
struct Secret {
    name: String,
    value: String,
    /// Its letters and digits in lower case, plain and as a URL spells it: what survives reformatting.
    cores: Vec<String>,
}

/// A value where it stands in a text.
pub struct Echo<'a> {
    pub span: Range<usize>,
    pub name: &'a str,
    pub value: &'a str,
}

/// The lower-case letters and digits of a text, and for each of their bytes the character it came from.
fn core_of(text: &str) -> (String, Vec<Range<usize>>) {
    let (mut core, mut origins) = (String::new(), Vec::new());
    for (at, c) in text.char_indices().filter(|(_, c)| c.is_alphanumeric()) {
        core.extend(c.to_lowercase());
        origins.resize(core.len(), at..at + c.len_utf8());
    }
    (core, origins)
}

impl Secrets {
    pub fn add(&mut self, name: &str, value: &str) {
        let form_encoded: String = url::form_urlencoded::byte_serialize(value.as_bytes()).collect();
        let mut cores = vec![core_of(value).0, core_of(&form_encoded).0, core_of(&form_encoded.replace('+', "%20")).0];
        cores.dedup();
        cores.retain(|core| !core.is_empty());
        self.known.retain(|secret| secret.value != value);
        if !value.trim().is_empty() {
            self.known.push_front(Secret { name: name.to_owned(), value: value.to_owned(), cores });
            self.known.truncate(MOST_VALUES);
        }
    }

    /// The same, except that a name stands only for its latest value. A judge must not take an earlier one for it.
    pub fn distinguishing(&self) -> Secrets {
        let mut named = std::collections::HashSet::new();
        let rename = |secret: &Secret| match named.insert(secret.name.clone()) {
            true => secret.clone(),
            false => Secret { name: "earlier".into(), ..secret.clone() },
        };
        Secrets { known: self.known.iter().map(rename).collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.known.is_empty()
    }

    /// The text with each value replaced by `{name}`.
    pub fn mask(&self, text: &str) -> String {
        let (mut masked, mut done) = (String::new(), 0);
        for Echo { span, name, .. } in self.echoes(text) {
            masked.extend([&text[done..span.start], "{", name, "}"]);
            done = span.end;
        }
        masked + &text[done..]
    }

    /// For a piece cut out of a longer text, which may hold only some words of a value: each of those is hidden too.
    pub fn mask_piece(&self, piece: &str) -> String {
        let mut words = Secrets::default();
        for secret in &self.known {
            let parts = secret.value.split(|c: char| !c.is_alphanumeric());
            let present = parts.filter(|part| !part.is_empty() && piece.to_lowercase().contains(&part.to_lowercase()));
            present.for_each(|part| words.add(&secret.name, part));
        }
        words.mask(&self.mask(piece))
    }

    /// Where values stand in a text, whatever their case, spacing or punctuation there. No two overlap.
    pub fn echoes(&self, text: &str) -> Vec<Echo<'_>> {
        if self.is_empty() {
            return Vec::new();
        }
        let (core, origins) = core_of(text);
        let mut found = Vec::new();
        for secret in &self.known {
            let verbatim = text.match_indices(&secret.value).map(|(at, value)| at..at + value.len());
            let echoes = secret.cores.iter().flat_map(|wanted| echoes_of(wanted, &core));
            let echoes = echoes.map(|echo| origins[echo.start].start..origins[echo.end - 1].end);
            let distinctive = secret.cores.first().is_some_and(|core| core.chars().count() >= DISTINCTIVE);
            let spans = verbatim.chain(echoes).filter(|span| distinctive || stands_alone(text, span));
            found.extend(spans.map(|span| Echo { span, name: &secret.name, value: &secret.value }));
        }
        found.sort_by_key(|echo| (echo.span.start, std::cmp::Reverse(echo.span.end)));
        found.dedup_by(|later, kept| {
            let overlaps = later.span.start < kept.span.end;
            kept.span.end = if overlaps { kept.span.end.max(later.span.end) } else { kept.span.end };
            overlaps
        });
        found
    }
}

/// Where `wanted`, or a telling start of it, stands in `core`.
fn echoes_of<'a>(wanted: &'a str, core: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
    let start = &wanted[..wanted.floor_char_boundary(TELLING_START)];
    core.match_indices(start).map(move |(at, _)| {
        let shared = core[at..].chars().zip(wanted.chars()).take_while(|(seen, wanted)| seen == wanted);
        at..at + shared.map(|(c, _)| c.len_utf8()).sum::<usize>()
    })
}

fn stands_alone(text: &str, span: &Range<usize>) -> bool {
    let joins = |c: char| c.is_alphanumeric() && !is_unspaced(c);
    !text[..span.start].ends_with(joins) && !text[span.end..].starts_with(joins)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn masked(value: &str, text: &str) -> String {
        let mut secrets = Secrets::default();
        secrets.add("v", value);
        secrets.mask(text)
    }

    #[test]
    fn echoes_are_hidden_however_the_page_spells_them() {
        assert_eq!(masked("5551234567", "Call 555 123-4567 now"), "Call {v} now");
        assert_eq!(masked("Douro Glass", "Saved DOURO GLASS."), "Saved {v}.");
        assert_eq!(masked("a@b.example", "/users/a%40b.example/edit"), "/users/{v}/edit");
        assert_eq!(masked("p@ss-word!", "typed p@ss-word!"), "typed {v}");
        assert_eq!(masked("correct horse battery staple and more", "correct horse battery staple an…"), "{v}…");
        assert_eq!(masked("山田", "山田さん"), "{v}さん");
    }

    #[test]
    fn a_short_value_is_hidden_only_as_a_whole_word() {
        assert_eq!(masked("Al", "Also ask Al"), "Also ask {v}");
    }
}
