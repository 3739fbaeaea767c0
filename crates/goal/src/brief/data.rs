//! Finds the data in a clause, each with the words that say where it goes.

use std::ops::Range;

use jev_language::instruction::{Origin, Value};
use jev_language::lexicon::is_determiner;

use super::clause::{Aim, Clause, segments};
use super::input::Affixes;
use super::{Brief, Input};

/// A stretch of words that is a datum, and the stretches that may name its field.
struct Found {
    words: Range<usize>,
    hints: Vec<Range<usize>>,
}

impl Brief {
    /// Adds a clause's data to the inputs. It gives the words that are left to say which record is meant.
    pub(super) fn read_data(&mut self, clause: &Clause, task: usize) -> Range<usize> {
        let mut head = segments(&self.words, clause.rest.clone()).first().cloned().unwrap_or(clause.rest.clone());
        for index in self.words[clause.rest.clone()].iter().filter_map(|word| word.value) {
            self.inputs[index].task.get_or_insert(task);
        }
        if matches!(clause.aim, Some(Aim::Gesture)) || self.read_affixes(clause, task) {
            return head;
        }
        for segment in segments(&self.words, clause.rest.clone()) {
            let stated = self.stated(clause, segment.clone());
            if let Some(found) = stated.as_ref().filter(|found| head.contains(&found.words.start)) {
                head.end = found.words.start.saturating_sub(1).max(head.start);
            }
            let rest = stated.as_ref().map_or(segment.clone(), |found| match clause.aim {
                Some(Aim::Enter) => 0..0,
                _ => segment.start..found.words.start,
            });
            let is_renaming = self.words[clause.verb.clone()].iter().any(|verb| verb.lower == "rename");
            for found in self.names(rest) {
                self.add(found, task, None);
            }
            stated.into_iter().for_each(|found| self.add(found, task, is_renaming.then_some("name")));
        }
        self.sort_sought(clause).into_iter().for_each(|found| self.add(found, task, None));
        head
    }

    /// A datum that grammar marks out: "set X to Y", "fill X with Y", "enter Y in X", "where X is Y", "search for Y".
    fn stated(&self, clause: &Clause, segment: Range<usize>) -> Option<Found> {
        let verb = self.words[clause.verb.clone()].first()?;
        let word_at = |wanted: &[&str]| {
            let is_joint = |&at: &usize| !self.words[at].is_name && wanted.contains(&self.words[at].lower.as_str());
            (segment.start..segment.end - 1).find(is_joint)
        };
        let field_then_value = |joint: usize| {
            let start = (joint + 1..segment.end).find(|&at| !matches!(self.words[at].lower.as_str(), "exactly" | "be"));
            let field = word_at(&["whose", "where"]).filter(|&at| at < joint).map_or(segment.start, |at| at + 1)..joint;
            let of = field.clone().find(|&at| matches!(self.words[at].lower.as_str(), "of" | "for" | "on"));
            let owner = field.clone().find(|&at| self.words[at].is_possessive);
            let own = owner.map(|at| at + 1..joint).or(of.map(|at| field.start..at));
            Some(Found { words: start?..segment.end, hints: own.into_iter().chain([field]).collect() })
        };
        match clause.aim? {
            Aim::Change if verb.is("assigning") => field_then_value(word_at(&["to"])?),
            Aim::Enter if verb.lower == "fill" || verb.lower == "populate" => field_then_value(word_at(&["with"])?)
                .filter(|found| self.words[found.hints[0].clone()].iter().any(|word| word.is_content())),
            Aim::Enter => {
                let joint = word_at(&["in", "into", "as", "for", "from", "with", "using", "under", "on", "to"]);
                let words = segment.start..joint.filter(|&at| at > segment.start)?;
                let said = &self.words[words.clone()];
                let marked: Vec<usize> = words.clone().filter(|&at| self.words[at].quotation.is_some()).collect();
                let hints = Vec::from_iter(std::iter::once(words.end + 1..segment.end));
                match marked.as_slice() {
                    [only] => Some(Found {
                        words: *only..only + 1,
                        hints: vec![words.end + 1..segment.end, words.start..*only],
                    }),
                    [] if is_determiner(&said[0].lower) && said.iter().all(|word| word.lower != "of") => {
                        let named = self.names(words.clone()).pop();
                        Some(named.map_or(Found { words, hints: hints.clone() }, |found| Found {
                            hints: [hints, found.hints].concat(),
                            ..found
                        }))
                    }
                    [] => Some(Found { words, hints }),
                    _ => None,
                }
            }
            Aim::Query if word_at(&["whose", "where"]).is_some() => {
                field_then_value(word_at(&["is", "equals", "=", "contains"])?)
            }
            Aim::Query if verb.is("searching") && segment.start == clause.rest.start => {
                let start = word_at(&["for"]).map_or(segment.start, |at| at + 1);
                let is_place = |&at: &usize| matches!(self.words[at].lower.as_str(), "in" | "on" | "using" | "with");
                let words = start..(start + 1..segment.end).find(is_place).unwrap_or(segment.end);
                let quoted = words.clone().find(|&at| self.words[at].quotation.is_some());
                (self.names(segment.clone()).len() <= 1)
                    .then(|| Found { words: quoted.map_or(words, |at| at..at + 1), hints: Vec::new() })
            }
            _ => None,
        }
    }

    /// The sort of thing that a search by several criteria is for: "comic" in "search for comic novels by…".
    fn sort_sought(&self, clause: &Clause) -> Option<Found> {
        let [joint, sort, noun, ..] = &self.words[clause.rest.clone()] else { return None };
        let is_so = clause.aim == Some(Aim::Query)
            && joint.lower == "for"
            && sort.is_content()
            && !sort.is_name
            && noun.is_content();
        let at = clause.rest.start + 1;
        (is_so && !self.inputs.iter().any(|input| input.words.contains(&at)))
            .then(|| Found { words: at..at + 1, hints: Vec::new() })
    }

    /// Each quotation and run of names, with the words on either side as hints.
    fn names(&self, segment: Range<usize>) -> Vec<Found> {
        let words = &self.words;
        let mut found: Vec<Found> = Vec::new();
        let mut at = segment.start;
        while at < segment.end {
            let introduced = at > segment.start && (words[at - 1].is("naming") || words[at - 1].is("quoting"));
            if !words[at].is_name && !introduced {
                at += 1;
                continue;
            }
            // After its field's name, a datum may go on in lower case: "title Oak stool".
            let follows_field =
                at > segment.start && words[at - 1].is_content() && words[at].text.starts_with(char::is_uppercase);
            let goes_on = |next: usize| match &words[next] {
                word if word.quotation.is_some()
                    || words[next - 1].quotation.is_some()
                    || words[next - 1].is_possessive =>
                {
                    false
                }
                word if word.is_name => true,
                word if matches!(word.lower.as_str(), "of" | "&" | "de" | "van" | "von") => {
                    next + 1 < segment.end && words[next + 1].is_name
                }
                word if at > segment.start && words[at - 1].is("quoting") => word.value.is_none(),
                word => {
                    let names_next = next + 1 < segment.end && words[next + 1].is_name && !introduced;
                    (introduced || follows_field)
                        && !word.is("preposition")
                        && word.value.is_none()
                        && !names_next
                        && (introduced || word.is_content())
                }
            };
            let end = (at + 1..segment.end).find(|&next| !goes_on(next)).unwrap_or(segment.end);
            let since = found.last().map_or(segment.start, |last| last.words.end);
            let phrase = (since..at.saturating_sub(1)).rev().find(|&before| words[before].is("preposition"));
            let noun = (end..segment.end).find(|&after| !words[after].is_content() || words[after].is_name);
            let before = phrase.map_or(since, |joint| joint + 1)..at;
            found.push(Found { words: at..end, hints: vec![before, end..noun.unwrap_or(segment.end)] });
            at = end;
        }
        found
    }

    fn add(&mut self, found: Found, task: usize, field: Option<&str>) {
        let said = &self.words[found.words.clone()];
        let mut hints: Vec<String> = field.map(str::to_owned).into_iter().collect();
        hints.extend(found.hints.iter().flat_map(|hint| self.hints(hint.clone())));
        let hint_words: Vec<usize> = found.hints.iter().flat_map(Range::clone).collect();
        let telling = || said.iter().filter(|word| word.is_content() || word.value.is_some());
        if let Some(index) = telling()
            .next()
            .and_then(|word| word.value)
            .filter(|&index| telling().all(|word| word.value == Some(index)))
        {
            let input = &mut self.inputs[index];
            input.hints.extend(hints);
            (input.words, input.hint_words) = (found.words, hint_words);
            return;
        }
        let quoted = telling().next().filter(|word| word.quotation.is_some() && telling().count() == 1);
        let value = match quoted {
            Some(word) => Value { origin: Origin::Quoted(word.quotation.unwrap_or(0)), text: word.text.clone() },
            None if telling().next().is_none() || telling().all(|word| word.value.is_some()) => return,
            None => {
                let describes = is_determiner(&said[0].lower) && !said[0].is_name;
                let origin = if describes { Origin::Described } else { Origin::Plain };
                Value { origin, text: self.written(found.words.clone()).to_owned() }
            }
        };
        let case = hint_words.windows(2).find(|pair| self.words[pair[1]].lower == "case").map(|pair| pair[0]);
        let value = match case.map(|at| self.words[at].lower.as_str()) {
            Some("upper") => Value { text: value.text.to_uppercase(), ..value },
            Some("lower") => Value { text: value.text.to_lowercase(), ..value },
            _ => value,
        };
        if case.is_some() {
            hints.clear();
        }
        let points = matches!(said, [_, noun, of, _, ..] if noun.lower == "value" && of.lower == "of");
        let source = points.then(|| found.words.start + 3..found.words.end);
        self.inputs.push(Input {
            hints,
            hint_words,
            source,
            words: found.words,
            task: Some(task),
            ..Input::new(value)
        });
    }

    /// The names that some words may give a field: all of them, and the last alone.
    fn hints(&self, range: Range<usize>) -> Vec<String> {
        let said = &self.words[range];
        let mut hints = Vec::new();
        match said.last().map(|word| word.lower.as_str()) {
            Some("titled" | "entitled") => hints.push("title".to_owned()),
            Some("named" | "called") => hints.extend(["name".to_owned(), "title".to_owned()]),
            Some("saying" | "reading" | "says") => hints.push("message".to_owned()),
            Some(joint @ ("to" | "from")) => hints.push(joint.to_owned()),
            _ => {}
        }
        let telling = said.iter().filter(|word| (word.is_content() || word.value.is_some()) && !word.is("naming"));
        let telling: Vec<&str> = telling.map(|word| word.text.as_str()).collect();
        if !telling.is_empty() && !said.last().is_some_and(|word| word.is("naming")) {
            hints.push(telling.join(" "));
            // "Novels written by" names the field by its last word.
            hints.extend(
                telling
                    .last()
                    .filter(|_| telling.len() > 1 && said.last().is_some_and(|word| word.is("preposition")))
                    .map(|&last| last.to_owned()),
            );
        }
        hints
    }

    /// "An item that starts with X and ends with Y".
    fn read_affixes(&mut self, clause: &Clause, task: usize) -> bool {
        let after = |verbs: &[&str]| {
            let said = &self.words[clause.rest.clone()];
            said.windows(3)
                .find(|run| verbs.contains(&run[0].lower.as_str()) && run[1].lower == "with")
                .map(|run| run[2].clone())
        };
        let Some(start) =
            after(&["starts", "starting", "begins", "beginning"]).filter(|_| clause.aim == Some(Aim::Enter))
        else {
            return false;
        };
        let end = after(&["ends", "ending"]).map(|word| word.text).unwrap_or_default();
        let value = Value { origin: start.quotation.map_or(Origin::Plain, Origin::Quoted), text: start.text.clone() };
        let affixes = Some(Affixes { start: start.text, end });
        self.inputs.push(Input { affixes, words: clause.rest.clone(), task: Some(task), ..Input::new(value) });
        true
    }
}
