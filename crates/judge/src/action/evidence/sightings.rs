//! Where on the page a step's words stand.

use std::ops::Range;

use jev_language::instruction::Origin;
use jev_language::lexicon::{is_filler, root};
use jev_language::words::{fold, words};
use jev_page::{NodeId, Page};

use crate::action::wording::{Terms, Wording, set_of};

/// Longer text is prose, and identifies nothing.
const LONGEST_TEXT: usize = 400;

/// The terms that some text says.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Seen {
    pub terms: Terms,
    /// The terms of texts that the step says in full: "Desk lamp" does, of "Desk lamp" but not of "Desk lamp XL".
    pub whole: Terms,
}

impl std::ops::BitOr for Seen {
    type Output = Seen;

    fn bitor(self, other: Seen) -> Seen {
        Seen { terms: self.terms | other.terms, whole: self.whole | other.whole }
    }
}

pub(super) struct Sightings<'a> {
    wording: &'a Wording,
    /// The roots that stand for each term: its own and its synonyms'.
    roots: Vec<(&'a str, usize)>,
    /// The folded text of each caller's value that the step mentions by name.
    values: Vec<(String, Terms)>,
    /// In document order.
    pub found: Vec<(NodeId, Seen)>,
}

/// Whether a text has some folded words, in a row.
fn holds(text: &str, wanted: &str) -> bool {
    fold(text).contains(wanted.split(' ').next().unwrap_or_default())
        && format!(" {} ", words(text).join(" ")).contains(&format!(" {wanted} "))
}

impl<'a> Sightings<'a> {
    pub fn new(page: &Page, wording: &'a Wording) -> Self {
        let own = wording.terms().iter().enumerate().filter(|(_, term)| !term.filler);
        let mut roots: Vec<(&str, usize)> = own.map(|(at, term)| (term.root.as_str(), at)).collect();
        for mention in wording
            .phrase
            .mentions
            .iter()
            .filter(|mention| mention.close && !mention.nested && !mention.concept.is_action())
        {
            let terms = mention.terms.iter().filter(|&&at| {
                !wording.words[at].verbatim && (wording.words[at].weight == 1.0 || mention.concept.name() == "dialog")
            });
            roots.extend(terms.flat_map(|&at| mention.concept.synonyms().iter().map(move |root| (root.as_str(), at))));
        }
        let named =
            wording.given.iter().filter(|given| given.terms != 0 && matches!(given.value.origin, Origin::Named(_)));
        let values = named
            .map(|given| (words(&given.value.text).join(" "), given.terms))
            .filter(|(text, _)| !text.is_empty())
            .collect();
        let mut sightings = Sightings { wording, roots, values, found: Vec::new() };
        let text_of = |id: NodeId| match page[id].tag.as_str() {
            "" | "img" => Some(page[id].name.as_str()),
            "input" => page[id].attribute(".value"),
            _ => None,
        };
        // Where the page shows a caller's value, its name stands for that value and is no word to look for.
        let is_shown = |value: &str| page.ids().filter_map(text_of).any(|text| holds(text, value));
        let shown = sightings.values.iter().filter(|(value, _)| is_shown(value)).fold(0, |set, (_, terms)| set | terms);
        sightings.roots.retain(|&(_, at)| shown >> at & 1 == 0);
        let seen = page.ids().filter_map(|id| Some((id, sightings.in_text(text_of(id)?))));
        sightings.found = seen.filter(|(_, seen)| seen.terms != 0).collect();
        sightings
    }

    pub fn in_text(&self, text: &str) -> Seen {
        if text.len() > LONGEST_TEXT || text.trim_ascii().is_empty() {
            return Seen::default();
        }
        let said = words(text);
        let (mut terms, mut is_whole) = (0, true);
        for word in &said {
            // Stemming is the cost here, and a root starts as its word does.
            let may_match = word.len() < 3
                || self.roots.iter().any(|(root, _)| root.as_bytes().get(..2) == word.as_bytes().get(..2));
            let own = may_match.then(|| root(word));
            let matched =
                set_of(self.roots.iter().filter(|(root, _)| Some(*root) == own.as_deref()).map(|&(_, at)| at));
            terms |= matched;
            is_whole &= matched != 0 || is_filler(word);
        }
        for code in &self.wording.codes {
            let parts = &self.wording.terms()[code.clone()];
            let is_whole_code = || {
                let kept: Vec<&String> =
                    said.iter().filter(|word| !jev_language::lexicon::is_determiner(word)).collect();
                kept.windows(parts.len()).any(|run| run.iter().copied().eq(parts.iter().map(|term| &term.word)))
            };
            if terms & set_of(code.clone()) != 0 && !is_whole_code() {
                terms &= !set_of(code.clone());
            }
        }
        for (value, named) in &self.values {
            if holds(text, value) {
                (terms, is_whole) = (terms | named, said.join(" ") == *value);
            }
        }
        Seen { terms, whole: if is_whole { terms } else { 0 } }
    }

    pub fn within(&self, nodes: Range<NodeId>) -> &[(NodeId, Seen)] {
        let from = |id: NodeId| self.found.partition_point(|&(found, _)| found < id);
        &self.found[from(nodes.start)..from(nodes.end)]
    }

    pub fn all_within(&self, nodes: Range<NodeId>) -> Seen {
        self.within(nodes).iter().fold(Seen::default(), |all, &(_, seen)| all | seen)
    }
}
