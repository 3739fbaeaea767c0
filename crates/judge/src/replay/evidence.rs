//! What a verdict rested on, and whether the live page still shows it.

use std::collections::BTreeSet;

use jev_language::lexicon::{is_filler, root};
use jev_language::ordinals::ordinals;
use jev_language::words::words;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{Offer, Offered};

/// A picked option, by what it is and where it stands. Nothing here is an index or a selector.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Evidence {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    operation: Option<String>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    role: String,
    name: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    context: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    detail: Option<String>,
    /// A digest of the options that it was picked among, in order, when the wording does not name it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    among: Option<String>,
    /// Its place among identical options, when the wording counts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    nth: Option<usize>,
}

impl Evidence {
    pub fn of(offer: &Offer, pick: &Offered) -> Evidence {
        let own = roots(&format!("{} {}", pick.name, pick.context));
        // "First name" counts nothing if it is the field's own name.
        let name = words(&pick.name);
        let said: Vec<String> = words(&offer.subject).into_iter().filter(|word| !name.contains(word)).collect();
        let (counts, compares) = (counts(&said), compares(&said));

        let is_alike = |other: &&Offered| (&other.operation, &other.role) == (&pick.operation, &pick.role);
        let namesakes = || offer.options.iter().filter(is_alike).filter(|other| other.name == pick.name);
        let shared: BTreeSet<String> = roots(&offer.subject).intersection(&own).cloned().collect();
        let is_rival = |other: &Offered| {
            other.context != pick.context && shared.is_subset(&roots(&format!("{} {}", other.name, other.context)))
        };
        let among = match (counts || compares, namesakes().count() > 1) {
            (true, true) => Some(digest(namesakes().map(ToString::to_string))),
            (true, false) => {
                let is_peer = |other: &&Offered| noun(other) == noun(pick);
                Some(digest(offer.options.iter().filter(is_alike).filter(is_peer).map(ToString::to_string)))
            }
            (false, _) => namesakes().any(is_rival).then(|| digest(namesakes().map(ToString::to_string))),
        };
        let Offered { operation, role, name, context, detail, .. } = pick.clone();
        let mut evidence = Evidence { operation, role, name, context, detail, among, nth: None };
        if counts && evidence.bearers(offer).count() > 1 {
            let nth = evidence.bearers(offer).position(|twin| twin.index == pick.index);
            evidence.nth = nth;
        }
        evidence
    }

    /// The one option that this still describes, or else what has changed.
    pub fn find<'a>(&self, offer: &'a Offer) -> Result<&'a Offered, String> {
        let bearers: Vec<&Offered> = self.bearers(offer).collect();
        let was = self.as_option();
        let found = match (bearers.as_slice(), self.nth) {
            ([], _) => return Err(format!("{was} is gone{}", self.successor(offer))),
            ([only], None) => Some(*only),
            (several, None) => return Err(format!("{was} fits {} elements", several.len())),
            (twins, Some(nth)) => twins.get(nth).copied(),
        };
        let holds = |found: &&Offered| Evidence::of(offer, found) == *self;
        found.filter(holds).ok_or_else(|| format!("{was} was picked among others like it, and those have changed"))
    }

    fn bearers<'a>(&self, offer: &'a Offer) -> impl Iterator<Item = &'a Offered> {
        let was = self.as_option();
        offer.options.iter().filter(move |option| {
            (&option.name, &option.context, &option.role) == (&was.name, &was.context, &was.role)
                && (&option.operation, &option.detail) == (&was.operation, &was.detail)
        })
    }

    /// What stands nearest to where it stood, to say what it may have become.
    fn successor(&self, offer: &Offer) -> String {
        let is_near = |option: &&Offered| (option.name == self.name) != (option.context == self.context);
        let near = offer.options.iter().filter(|option| option.role == self.role).filter(is_near);
        let near: Vec<String> = near.take(3).map(ToString::to_string).collect();
        if near.is_empty() { String::new() } else { format!("; there is now {}", near.join(", ")) }
    }

    fn as_option(&self) -> Offered {
        let Evidence { operation, role, name, context, detail, .. } = self.clone();
        Offered { index: 0, operation, role, name, context, detail }
    }
}

/// Equal for two pages that have the same controls, however they are ordered or repeated.
pub fn vocabulary(offer: &Offer) -> String {
    digest(offer.options.iter().map(|option| format!("{} {}", option.role, option.name)).collect::<BTreeSet<_>>())
}

/// Equal only if the same options stand in the same places.
pub fn inventory(offer: &Offer) -> String {
    let mut options: Vec<String> = offer.options.iter().map(|option| format!("{option} {:?}", option.detail)).collect();
    options.sort();
    digest(options)
}

pub fn digest(parts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let hash = parts.into_iter().fold(Sha256::new(), |hash, part| hash.chain_update(part.as_ref()).chain_update([0]));
    hash.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

pub fn roots(text: &str) -> BTreeSet<String> {
    words(text).iter().filter(|word| !is_filler(word)).map(|word| root(word)).collect()
}

/// What sort of place it stands in: a context starts with `row`, `card`, `section` or the like.
fn noun(option: &Offered) -> &str {
    option.context.split(' ').next().unwrap_or_default()
}

/// Whether words pick a thing by its position.
pub fn counts(words: &[String]) -> bool {
    !ordinals(words).is_empty()
}

/// Whether words pick a thing by how it stands to others.
pub fn compares(words: &[String]) -> bool {
    words.iter().any(|word| is_relative(word))
}

fn is_relative(word: &str) -> bool {
    let listed = include_str!("relative-words.txt").lines().filter(|line| !line.starts_with('#'));
    (word.len() > 5 && word.ends_with("est")) || listed.flat_map(str::split_whitespace).any(|known| known == word)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Options are written `name|context`.
    fn offer(subject: &str, options: &[&str]) -> Offer {
        let offered = |(index, option): (usize, &&str)| {
            let (name, context) = option.split_once('|').unwrap_or((option, ""));
            Offered { index, role: "button".into(), name: name.into(), context: context.into(), ..Offered::default() }
        };
        Offer { subject: subject.into(), options: options.iter().enumerate().map(offered).collect() }
    }

    fn replayed(subject: &str, before: &[&str], pick: usize, after: &[&str]) -> Result<usize, String> {
        let before = offer(subject, before);
        Evidence::of(&before, &before.options[pick]).find(&offer(subject, after)).map(|option| option.index)
    }

    const ROWS: &[&str] = &["Delete|row Ann", "Delete|row Bob Smith", "Save"];
    const GROWN: &[&str] = &["Save", "Delete|row Cy", "Delete|row Ann", "Delete|row Bob Smith"];

    #[test]
    fn a_named_option_is_followed_wherever_it_moves() {
        assert_eq!(replayed("Get rid of Bob", ROWS, 1, GROWN), Ok(3));
        assert_eq!(replayed("Keep my changes", ROWS, 2, GROWN), Ok(0));
    }

    #[test]
    fn an_option_picked_by_position_or_comparison_needs_the_same_neighbours() {
        for subject in ["Bin the second person", "Bin the one after Ann", "Bin the oldest", "Entferne den Zweiten"] {
            assert_eq!(replayed(subject, ROWS, 1, &["Save", ROWS[0], ROWS[1]]), Ok(2), "{subject}");
            assert!(replayed(subject, ROWS, 1, GROWN).unwrap_err().contains("have changed"), "{subject}");
        }
        assert!(replayed("Open the first result", &["Oak", "Elm"], 0, &["Elm", "Oak"]).is_err());
        assert_eq!(replayed("Enter the first name", &["First name", "Age"], 0, &["Age", "First name"]), Ok(1));
    }

    #[test]
    fn a_new_rival_voids_the_verdict() {
        assert!(replayed("Get rid of Bob", ROWS, 1, &[ROWS[1], "Delete|row Bob Jones"]).is_err());
        assert!(replayed("Keep my changes", ROWS, 2, &["Save", "Save|dialog"]).is_err());
        assert_eq!(replayed("Keep it", ROWS, 2, &["Save", "Save"]), Err("button \"Save\" fits 2 elements".into()));
    }

    #[test]
    fn identical_options_are_told_apart_only_by_counting() {
        assert_eq!(replayed("Use the second", &["Go", "Go"], 1, &["Go", "Go"]), Ok(1));
        assert!(replayed("Use the second", &["Go", "Go"], 1, &["Go", "Go", "Go"]).is_err());
    }

    #[test]
    fn what_changed_is_named() {
        let change = replayed("Keep it", ROWS, 2, &["Publish"]).unwrap_err();
        assert_eq!(change, "button \"Save\" is gone; there is now button \"Publish\"");
    }
}
