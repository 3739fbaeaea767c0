//! How the names and markup of one control compare with a step.

use jev_language::instruction::{Origin, literal};
use jev_language::lexicon::{self, Cue, Mention, Phrase, RELATED, SAME};
use jev_language::words::{identifier_words, is_unspaced};
use jev_page::{NodeId, Page, clip};

use crate::action::wording::{Terms, Wording};

const LONGEST_NAME: usize = 160;
/// How well a term says its opposite, on a toggle.
const REVERSED: f32 = 0.8;

/// Concepts whose controls send, publish, buy, delete or end something.
const GRAVE: [&str; 16] = [
    "delete",
    "discard",
    "pay",
    "buy",
    "place order",
    "send",
    "publish",
    "transfer",
    "refund",
    "withdraw",
    "revoke",
    "disable",
    "sign out",
    "reset",
    "deploy",
    "merge",
];

/// What a control is called: its label first, then the label's parts and what its icon says.
pub(super) fn names(page: &Page, id: NodeId) -> Vec<String> {
    let label = page.label(id);
    let label = clip(&misplaced_label(page, id, &label).unwrap_or(label), LONGEST_NAME);
    let has_letters = label.contains(char::is_alphabetic);
    let mut names = Vec::from_iter(label.contains(char::is_alphanumeric).then(|| label.clone()));
    if page[id].tag == "option" {
        return vec![label];
    }
    if !has_letters || label.eq_ignore_ascii_case("x") {
        let meaning = lexicon::icon_meaning(&label).or_else(|| icon(page, id));
        names.extend(meaning.into_iter().flat_map(|meanings| meanings.split(" / ")).map(str::to_owned));
    }
    names.extend(label.split_once('(').map(|(before, _)| before.to_owned()));
    if page.text_count(id) > 0 && !page.is_field(id) {
        names.push(page.text_of(page.subtree(id), LONGEST_NAME));
        let texts = page
            .subtree(id)
            .take(40)
            .filter(|&part| page[part].is_text() && page[part].name.contains(char::is_alphabetic));
        names.extend(texts.take(1).map(|text| clip(&page[text].name, LONGEST_NAME)));
    }
    names.retain(|name| name.contains(char::is_alphanumeric));
    names.dedup();
    names
}

/// Pages often point two labels at one field, and none at the next. The label that stands with a field is then its own.
fn misplaced_label(page: &Page, id: NodeId, label: &str) -> Option<String> {
    let is_alone = |&outer: &NodeId| {
        page.takes_text(id)
            && page.subtree(outer).len() < 30
            && page.controls_in(outer).iter().filter(|&&other| page.is_field(other)).count() == 1
    };
    let block = page.ancestors(id).take_while(is_alone).last()?;
    let mut labels =
        page.subtree(block).filter(|&part| page[part].tag == "label" && page[part].attribute("for").is_some());
    let own = page.text(labels.next().filter(|_| labels.next().is_none())?);
    (own.contains(char::is_alphabetic) && (label.is_empty() || label.starts_with(&own))).then_some(own)
}

fn icon(page: &Page, id: NodeId) -> Option<&'static str> {
    // The control's own classes, such as `nav-link`, say less than those of a picture inside it.
    let pictures = page.subtree(id).skip(1).take(8).filter(|&part| !page[part].is_text() && page.text_count(part) == 0);
    let own = (page.text_count(id) == 0 && !page.is_field(id)).then_some(id);
    pictures.chain(own).find_map(|part| lexicon::icon_meaning(&page.icon_hints(part).join(" ")))
}

/// What the markup adds: field types, identifiers, tooltips, descriptions, a link's file name and the icon.
pub(super) fn hints(page: &Page, id: NodeId) -> String {
    let node = &page[id];
    let tokens =
        ["autocomplete", "type"].into_iter().filter_map(|name| node.attribute(name)).flat_map(str::split_whitespace);
    let mut hints: Vec<String> =
        tokens.filter_map(lexicon::field_meaning).chain(icon(page, id)).map(str::to_owned).collect();
    let address = node.attribute("href").and_then(|href| href.rsplit('/').find(|part| !part.is_empty()));
    let identifiers = ["name", "id", "data-testid"].into_iter().filter_map(|name| node.attribute(name)).chain(address);
    // Numbers in identifiers count rows and say nothing to a reader.
    let spoken = |word: &String| word.len() > 2 && word.chars().all(char::is_alphabetic);
    hints.extend(identifiers.flat_map(|name| identifier_words(&clip(name, 60))).filter(spoken));
    let shown = ["placeholder", "title", "data-original-title", "data-bs-original-title", "data-tooltip"];
    hints.extend(shown.into_iter().filter_map(|name| node.attribute(name)).map(|text| clip(text, LONGEST_NAME)));
    hints.extend(page.referenced(id, "aria-describedby").map(|note| page.text_of(page.subtree(note), LONGEST_NAME)));
    if page.takes_text(id) && page.is_search_field(id) {
        hints.push("search".to_owned());
    }
    if page.text_count(id) == 0 && !page.is_field(id) {
        hints.extend(page.icon_hints(id).into_iter().filter(spoken));
    }
    hints.join(" ")
}

/// One name against the step.
#[derive(Debug, Clone, Default)]
pub struct Naming {
    /// For each term of the step, how well the name says it.
    pub covers: Vec<f32>,
    /// How much of the name the step says, by any term; and by its very words.
    pub said: f32,
    pub said_exactly: f32,
    /// How many of the name's words the step does not say.
    pub unsaid: f32,
    pub length: f32,
    /// The step holds the name as one run of words.
    pub quoted_whole: bool,
    pub opposed: bool,
    pub sibling: bool,
    /// The name starts with a verb, and how well the step says that verb.
    pub verb_said: Option<f32>,
    /// Next to a word that both have, the step and the name each have one that the other lacks: "grid view" and "List view".
    pub swapped: bool,
    /// The name has a number that the step lacks.
    pub other_number: bool,
    /// The name negates or switches off, in words that the step does not repeat.
    pub negative: bool,
    pub grave: bool,
}

/// `without` are the terms that give a value, and so name nothing. A toggle is named by its reverse too: "hide prices" means "Show prices".
pub(super) fn compare(name: &str, wording: &Wording, without: Terms, is_toggle: bool) -> Naming {
    let own = Phrase::new(name);
    let blanked;
    let step = if without == 0 {
        &wording.phrase
    } else {
        let blank = |(at, term): (usize, &lexicon::Term)| {
            if without >> at & 1 == 1 { lexicon::Term::new(String::new()) } else { term.clone() }
        };
        let mentions =
            wording.phrase.mentions.iter().filter(|mention| mention.terms.iter().all(|at| without >> at & 1 == 0));
        blanked = Phrase {
            terms: wording.terms().iter().enumerate().map(blank).collect(),
            mentions: mentions.cloned().collect(),
        };
        &blanked
    };
    let mut covers = step.coverage_by(&own);
    let mut said = own.coverage_by(step);
    let outright = |mention: &&Mention| is_toggle && mention.close && !mention.nested;
    for (ours, theirs) in step
        .mentions
        .iter()
        .filter(outright)
        .flat_map(|ours| own.mentions.iter().filter(outright).map(move |theirs| (ours, theirs)))
    {
        if ours.concept.opposes(theirs.concept) && ours.concept.is_action() {
            ours.terms.iter().for_each(|&at| covers[at] = covers[at].max(REVERSED));
            theirs.terms.iter().for_each(|&at| said[at] = said[at].max(REVERSED));
        }
    }
    let holds = |run: &[lexicon::Term], part: &[lexicon::Term]| {
        !part.is_empty()
            && run
                .windows(part.len())
                .any(|window| window.iter().map(|term| &term.root).eq(part.iter().map(|term| &term.root)))
    };
    for code in wording.codes.iter().filter(|&code| !holds(&own.terms, &step.terms[code.clone()])) {
        covers[code.clone()].fill(0.0);
    }
    for (at, _) in wording.words.iter().enumerate().filter(|(_, word)| word.quoted) {
        covers[at] = covers[at].floor();
    }
    for given in wording
        .given
        .iter()
        .filter(|given| matches!(given.value.origin, Origin::Named(_)) && given.terms & !without != 0)
    {
        if literal(&given.value.text) == literal(name) {
            said.fill(SAME);
            covers
                .iter_mut()
                .enumerate()
                .filter(|(at, _)| given.terms >> at & 1 == 1)
                .for_each(|(_, cover)| *cover = SAME);
        }
    }
    if own.terms.iter().any(|term| term.word.starts_with(is_unspaced)) && !holds(&step.terms, &own.terms) {
        said.iter_mut().for_each(|said| *said /= 4.0);
    }
    let is_new = |at: Option<usize>| {
        at.and_then(|at| Some(wording.words.get(at)?.weight == 1.0 && covers[at] < RELATED && without >> at & 1 == 0))
            == Some(true)
    };
    let is_unsaid =
        |at: Option<usize>| at.and_then(|at| Some(!own.terms.get(at)?.filler && said[at] < RELATED)) == Some(true);
    let swapped = own.terms.iter().enumerate().any(|(theirs, term)| {
        let mut shared = (0..step.terms.len()).filter(|&ours| !term.filler && step.terms[ours].root == term.root);
        shared.any(|ours| {
            [-1, 1]
                .into_iter()
                .any(|side| is_new(ours.checked_add_signed(side)) && is_unsaid(theirs.checked_add_signed(side)))
        })
    });
    let only_fillers = own.terms.iter().all(|term| term.filler);
    // "Show" tells less about "Show invoices" than "invoices" does.
    let weight = |term: &lexicon::Term| {
        if term.filler && !only_fillers {
            0.0
        } else if term.is(Cue::Pointing) || term.is(Cue::Role) {
            0.35
        } else {
            1.0
        }
    };
    let sum = |part: &dyn Fn(f32) -> f32| {
        said.iter().zip(&own.terms).map(|(&said, term)| part(said) * weight(term)).sum::<f32>()
    };
    let share = |part: &dyn Fn(f32) -> f32| sum(part) / sum(&|_| 1.0).max(0.01);
    let lacks = |test: &dyn Fn(&lexicon::Term) -> bool| {
        own.terms.iter().zip(&said).any(|(term, &said)| said < RELATED && test(term))
    };
    let leading = || own.mentions.iter().filter(|mention| mention.close && !mention.nested && mention.terms[0] == 0);
    let opposed = own.opposes(step) && !own.terms.iter().any(|term| term.word == "not");
    // "In" is a filler elsewhere, but it is all that tells "Sign in" from "sign out".
    let differs_by_particle = opposed
        && own.mentions.iter().any(|mention| {
            mention.close && mention.terms.len() > 1 && mention.terms.iter().any(|&at| said[at] < RELATED)
        });
    Naming {
        said: share(&|said| said).min(if differs_by_particle { 0.5 } else { SAME }),
        said_exactly: share(&f32::floor),
        unsaid: sum(&|said| 1.0 - said),
        length: sum(&|_| 1.0),
        quoted_whole: holds(&step.terms, &own.terms),
        swapped,
        opposed,
        sibling: own.is_sibling_of(step),
        verb_said: leading().any(|mention| mention.concept.is_action()).then(|| said[0]),
        other_number: lacks(&|term| term.word.starts_with(|c: char| c.is_ascii_digit())),
        negative: lacks(&|term| term.is(Cue::Negating) || term.is(Cue::Refusing)),
        grave: leading().any(|mention| GRAVE.contains(&mention.concept.name())),
        covers,
    }
}

/// The best that any of a control's names does. The first name decides what is unsaid, opposed or grave, unless a later one is said better.
pub(super) fn best(namings: Vec<Naming>, terms: usize) -> Naming {
    let covers = (0..terms).map(|at| namings.iter().map(|naming| naming.covers[at]).fold(0.0, f32::max)).collect();
    let best = namings.into_iter().reduce(|best, next| if next.said > best.said { next } else { best });
    Naming { covers, ..best.unwrap_or_default() }
}
