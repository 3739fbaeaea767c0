//! A reworded step, word by word: which words name things, which say where, and which carry a value.

use std::ops::Range;

use jev_language::instruction::{Intent, Origin, Step, Token, Value, tokens};
use jev_language::lexicon::{Cue, Phrase, Term, is_determiner};
use jev_language::ordinals::{Ordinal, ordinals};
use jev_language::words::{identifier_words, is_unspaced, words};

/// A set of a step's terms.
pub type Terms = u64;
/// A step with more terms than this is not one action.
const MOST_TERMS: usize = Terms::BITS as usize;

/// A long quotation is text to type, and its start stands for it.
const TOKEN_TERMS: usize = 16;
/// The weight of words that say what is not meant: "the draft, not the whole post".
const ASIDE: f32 = 0.3;

pub fn set_of(terms: impl IntoIterator<Item = usize>) -> Terms {
    terms.into_iter().fold(0, |set, at| set | 1 << at)
}

#[derive(Debug, Clone, Default)]
pub struct Word {
    /// Which token of the step it comes from.
    pub token: usize,
    /// How much it says about the target: 0 for "the", little for "click" or "button", 1 for the rest.
    pub weight: f32,
    pub capitalised: bool,
    /// Quoted, or a number, code, address or file name: only itself can stand for it.
    pub verbatim: bool,
    pub quoted: bool,
    /// Follows "this" or "these", and so means what the page is already about.
    pub deictic: bool,
    /// Part of the words that say where the target is, or whose.
    pub placing: bool,
    /// Under "not", "without" or the like.
    pub negated: bool,
}

/// A value that the step could be giving.
#[derive(Debug, Clone)]
pub struct Given {
    pub value: Value,
    /// The terms that give it; none for a caller's value that the step does not mention.
    pub terms: Terms,
    /// Whether a known wording, such as `type … into …`, marks it as the value.
    pub parsed: bool,
}

#[derive(Debug, Clone)]
pub struct Counting {
    pub ordinal: Ordinal,
    pub terms: Terms,
    /// The term for what is counted: "row" in "the third row".
    pub noun: Option<usize>,
}

#[derive(Debug, Default)]
pub struct Wording {
    pub phrase: Phrase,
    /// One for each term of the phrase.
    pub words: Vec<Word>,
    /// The first term that is no filler.
    pub verb: Option<usize>,
    pub given: Vec<Given>,
    pub countings: Vec<Counting>,
    /// Runs of terms that one token makes, as in `INV-2041`, and that match only together.
    pub codes: Vec<Range<usize>>,
}

impl Wording {
    pub fn read(step: &Step) -> Wording {
        let all = tokens(&step.text);
        let (terms, words) = split(step, &all);
        if terms.len() > MOST_TERMS {
            return Wording::default();
        }
        let verb = terms.iter().position(|term| !term.filler);
        let mut wording = Wording { phrase: Phrase::of(terms), words, verb, ..Wording::default() };
        for (at, token) in all.iter().enumerate().filter(|(_, token)| is_code(token)) {
            let first = wording.words.partition_point(|word| word.token < at);
            let run = first..wording.words.partition_point(|word| word.token <= at);
            wording.codes.extend((run.len() > 1 && token.quotation.is_none()).then_some(run));
        }
        // "List" or "filter" as a place points to no control that lists or filters.
        let Phrase { terms, mentions } = &mut wording.phrase;
        mentions.retain(|mention| {
            mention.close || mention.terms.iter().any(|&at| Some(at) == verb || !terms[at].is(Cue::Place))
        });
        wording.join_unspaced();
        wording.countings = wording.find_countings();
        wording.drop_bare_list();
        wording.given = wording.find_values(step, &all);
        wording
    }

    pub fn terms(&self) -> &[Term] {
        &self.phrase.terms
    }

    /// Whether the step's verb plays this part.
    pub fn opens_with(&self, cue: Cue) -> bool {
        self.verb.is_some_and(|at| self.terms()[at].is(cue))
    }

    /// Whether a word outside quotation marks is one of these.
    pub fn says(&self, any: &[&str]) -> bool {
        self.terms().iter().zip(&self.words).any(|(term, word)| !word.verbatim && any.contains(&term.word.as_str()))
    }

    /// In Japanese and Chinese each character is a term, so a run of one script is the word that must match.
    fn join_unspaced(&mut self) {
        let script = |at: &usize| {
            let first =
                self.phrase.terms[*at].word.chars().next().filter(|&c| is_unspaced(c) && self.words[*at].weight > 0.0);
            first.map(|c| (c < '\u{3400}', self.words[*at].quoted))
        };
        let all: Vec<usize> = (0..self.words.len()).collect();
        let runs = all.chunk_by(|a, b| script(a) == script(b)).filter(|run| script(&run[0]).is_some());
        for run in runs.map(|run| run[0]..run[0] + run.len()).collect::<Vec<_>>() {
            let whole = Term::new(self.phrase.terms[run.clone()].iter().map(|term| term.word.as_str()).collect());
            let is_generic = [Cue::Pointing, Cue::Role, Cue::Place].iter().any(|&cue| whole.is(cue));
            self.words[run.clone()].iter_mut().filter(|_| is_generic).for_each(|word| word.weight = 0.05);
            self.codes.push(run);
        }
    }

    /// Whatever is counted stands in a list, so a closing "in the list" adds nothing to "the second invoice".
    fn drop_bare_list(&mut self) {
        let [.., before, last] = self.terms() else { return };
        let at = self.words.len() - 1;
        let is_counted_before = self.countings.iter().any(|counting| counting.noun.is_some_and(|noun| noun + 1 < at))
            && self.countings.len() == 1;
        if last.word == "list" && before.filler && is_counted_before && !self.words[at].verbatim {
            self.phrase.terms.truncate(at - 1);
            self.words.truncate(at - 1);
            self.phrase.mentions.retain(|mention| mention.terms.iter().all(|&term| term < at - 1));
        }
    }

    fn of_tokens(&self, run: Range<usize>) -> Terms {
        set_of((0..self.words.len()).filter(|&at| run.contains(&self.words[at].token)))
    }

    fn find_countings(&self) -> Vec<Counting> {
        let terms = self.terms();
        let said: Vec<&str> = terms.iter().map(|term| term.word.as_str()).collect();
        let mut found = ordinals(&said);
        for (at, pair) in terms.windows(2).enumerate() {
            let is_counted = !pair[1].filler || pair[1].word == "one";
            let edge = [("top", Ordinal::FromStart(1)), ("bottom", Ordinal::FromEnd(1))]
                .into_iter()
                .find(|(word, _)| is_counted && *word == said[at]);
            found.extend(edge.map(|(_, ordinal)| (at..at + 1, ordinal)));
            let number = pair[1].root.parse().ok().filter(|&number| pair[0].is(Cue::Numbered) && number < 100);
            found.extend(number.map(|number| (at + 1..at + 2, Ordinal::FromStart(number))));
        }
        // "First" counts nothing in "first name".
        let is_in_term = |run: &Range<usize>| {
            self.phrase
                .mentions
                .iter()
                .any(|mention| mention.close && mention.terms.len() > 1 && mention.terms.contains(&run.start))
        };
        let counting = |(run, ordinal): (Range<usize>, Ordinal)| {
            let numbered = run
                .start
                .checked_sub(1)
                .filter(|&before| terms[before].is(Cue::Numbered) && terms[run.start].root.parse::<u8>().is_ok());
            let is_kind = |at: usize| terms[at].is(Cue::Role) || terms[at].is(Cue::Place);
            let goes_on = |&at: &usize| !terms[at].filler && (at == run.end || is_kind(at) || !is_kind(at - 1));
            let noun = numbered.or((run.end..terms.len()).take_while(goes_on).take(3).last());
            Counting { ordinal, terms: set_of(run), noun }
        };
        // Nor does it in "put these first", or "last" in "the last two weeks".
        let counts = |counting: &Counting| match counting.noun {
            Some(noun) => !terms[noun].is(Cue::Period),
            None => {
                terms
                    .get(Terms::BITS as usize - counting.terms.leading_zeros() as usize)
                    .is_some_and(|next| matches!(next.word.as_str(), "one" | "of"))
                    || self.opens_with(Cue::Clicking)
            }
        };
        found.into_iter().filter(|(run, _)| !is_in_term(run)).map(counting).filter(counts).collect()
    }

    fn find_values(&self, step: &Step, all: &[Token]) -> Vec<Given> {
        let carries = |intent| matches!(intent, Intent::Fill | Intent::Set | Intent::Search | Intent::Upload);
        let readings = step.readings.iter().filter(|reading| carries(reading.intent));
        let parsed: Vec<&Value> = readings.filter_map(|reading| reading.value.as_ref()).collect();
        let mut given: Vec<Given> = Vec::new();
        let mut add = |value: Value, terms: Terms| {
            if given.iter().all(|known| known.value != value) {
                given.push(Given { parsed: parsed.contains(&&value), value, terms });
            }
        };
        for value in &step.values {
            add(value.clone(), self.run_of(&identifier_words(&value.key())));
        }
        for (at, token) in all.iter().enumerate() {
            if let Some((number, text)) = &token.quotation {
                add(Value { origin: Origin::Quoted(*number), text: text.clone() }, self.of_tokens(at..at + 1));
            }
        }
        for value in parsed.iter().filter(|value| value.origin == Origin::Plain) {
            add((*value).clone(), self.run_of(&words(&value.text)));
        }
        if step.values.is_empty() && all.iter().all(|token| token.quotation.is_none()) {
            for run in self.data_runs(all) {
                let text = step.text[all[run.start].span.start..all[run.end - 1].span.end]
                    .trim_end_matches(['.', ',', '!', '?', ';']);
                add(Value { origin: Origin::Plain, text: text.to_owned() }, self.of_tokens(run));
            }
        }
        given
    }

    /// Runs of tokens that look like data: numbers, addresses, and names that no plain word continues.
    fn data_runs(&self, all: &[Token]) -> Vec<Range<usize>> {
        let counted = self.countings.iter().fold(0, |set, counting| set | counting.terms);
        let is_data = |&token: &usize| {
            let stands_out = self.words.iter().any(|word| word.token == token && (word.capitalised || word.verbatim));
            stands_out && self.of_tokens(token..token + 1) & counted == 0
        };
        let data: Vec<usize> = (0..all.len()).filter(is_data).collect();
        let runs = data.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..run[run.len() - 1] + 1);
        let is_whole = |run: &Range<usize>| {
            let ends = all.get(run.end).is_none_or(|next| jev_language::lexicon::is_filler(&next.word));
            ends || (run.len() == 1 && is_code(&all[run.start]))
        };
        runs.filter(is_whole).collect()
    }

    /// Where some words stand as a value. Said twice, they are the value right after a verb of typing, or else the last time.
    pub(super) fn run_of(&self, wanted: &[String]) -> Terms {
        let wanted: Vec<&String> = wanted.iter().filter(|word| !is_determiner(word)).collect();
        let terms = self.terms();
        let starts = (0..terms.len()).filter(|&at| {
            !wanted.is_empty()
                && terms[at..].iter().take(wanted.len()).map(|term| &term.word).eq(wanted.iter().copied())
        });
        let is_object = |&at: &usize| {
            let leads_on = terms
                .get(at + wanted.len())
                .is_some_and(|next| matches!(next.word.as_str(), "in" | "into" | "as" | "for" | "under" | "on"));
            leads_on
                && terms[..at]
                    .iter()
                    .rfind(|term| !term.filler)
                    .is_some_and(|verb| verb.is(Cue::Typing) || verb.is(Cue::Pointing))
        };
        let start = starts.clone().find(is_object).or(starts.clone().next_back());
        start.map_or(0, |start| set_of(start..start + wanted.len()))
    }
}

fn is_code(token: &Token) -> bool {
    let is_dotted = token.word.trim_matches('.').contains(['.', '@', '_']);
    is_dotted || (token.word.contains(|c: char| c.is_ascii_digit()) && ordinals(&[&token.word]).is_empty())
}

fn split(step: &Step, all: &[Token]) -> (Vec<Term>, Vec<Word>) {
    let (mut terms, mut found): (Vec<Term>, Vec<Word>) = (Vec::new(), Vec::new());
    let (mut placing, mut negated, mut aside) = (false, false, false);
    // In a step written in capitals or in Title Case, capitals mark no names.
    let has_lower_case =
        all.iter().any(|token| step.text[token.span.clone()].starts_with(char::is_lowercase)) || all.len() < 4;
    for (at, token) in all.iter().enumerate() {
        let written = &step.text[token.span.clone()];
        let is_value_name =
            step.values.iter().any(|value| written.trim_matches(|c: char| !c.is_alphanumeric()) == value.key());
        let is_quoted = token.quotation.is_some();
        let deictic = at > 0 && matches!(all[at - 1].word.as_str(), "this" | "these");
        let owns = written.ends_with("'s") || written.ends_with("’s");
        let opens_sentence = at == 0 || step.text[..token.span.start].trim_end().ends_with(['.', '!', '?']);
        let capitalised = has_lower_case && !opens_sentence && written.starts_with(char::is_uppercase);
        let parts = if is_value_name { identifier_words(written) } else { words(written) };
        for part in parts.into_iter().filter(|part| !is_determiner(part)).take(TOKEN_TERMS) {
            let mut term = Term::new(part);
            let is_letter = capitalised && written.len() == 1 && written != "I";
            let is_hiragana = term.word.starts_with(|c| matches!(c, 'ぁ'..='ゖ'));
            term.filler = (term.filler && !is_letter && !is_code(token)) || is_hiragana;
            // "Next to" says where, and is no name of a button.
            let says_where = term.word == "next" && all.get(at + 1).is_some_and(|next| next.word == "to");
            term.filler |= says_where;
            // "Like" is a verb of its own, except in "I would like".
            term.filler &= !(at == 0 && term.word == "like");
            let is_generic = !(is_quoted || capitalised && term.is(Cue::Pointing))
                && [Cue::Pointing, Cue::Role, Cue::Place, Cue::Negating].iter().any(|&cue| term.is(cue));
            let weight = if term.filler {
                0.0
            } else if is_generic {
                0.2
            } else {
                1.0
            };
            let weight = if aside { f32::min(weight, ASIDE) } else { weight };
            let verbatim = !is_value_name && (is_quoted || is_code(token));
            let is_name = capitalised && !term.filler;
            found.push(Word {
                token: at,
                weight,
                capitalised: is_name,
                verbatim,
                quoted: is_quoted,
                deictic,
                placing: placing || owns,
                negated,
            });
            let follows_verb =
                terms.last().is_some_and(|last| last.is(Cue::Pointing) || last.word == "sign" || last.word == "log");
            placing |= !is_quoted && !follows_verb && (term.is(Cue::Placing) || says_where);
            negated |= !is_quoted && term.is(Cue::Negating);
            let follows_comma = step.text[..token.span.start].trim_end().ends_with(',');
            aside |= !is_quoted
                && at > 1
                && term.is(Cue::Negating)
                && (follows_comma || term.word == "instead" || term.word == "rather");
            terms.extend([if says_where { Term { root: String::new(), ..term } } else { term }]);
        }
        if written.ends_with([',', ';', '.']) || token.word == "but" {
            (placing, negated, aside) = (false, false, false);
        }
    }
    (terms, found)
}
