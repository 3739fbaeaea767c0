//! Reads a goal into tasks, inputs and limits. It looks at no page, so it leaves open what only a page can settle.

mod clause;
mod data;
mod input;
mod subject;
#[cfg(test)]
mod tests;
mod word;

use std::ops::Range;

use jev_language::lexicon::Phrase;

use crate::vocabulary::{begins, says};
pub use clause::Aim;
use clause::{Clause, is_constraint, segments, verb_at};
pub use input::{Affixes, GoalValues, Input};
pub use subject::Subject;
pub use word::Word;

#[derive(Debug, Clone)]
pub struct Brief {
    pub text: String,
    pub words: Vec<Word>,
    /// The supplied values come first.
    pub inputs: Vec<Input>,
    pub tasks: Vec<Task>,
    pub limits: Limits,
    /// Places that count as progress.
    pub waypoints: Vec<Phrase>,
}

/// What the instruction forbids.
#[derive(Debug, Clone, Default)]
pub struct Limits {
    pub typing: bool,
    pub saving: bool,
    /// Controls and fields to leave alone.
    pub things: Vec<Phrase>,
}

/// One thing to get done, with the clauses that only add to it.
#[derive(Debug, Clone)]
pub struct Task {
    pub aim: Aim,
    pub text: String,
    /// What a control that does it may be called.
    pub verbs: Vec<String>,
    /// The words after the verb, in parts. The first says what it is about.
    pub parts: Vec<Part>,
    pub subject: Option<Subject>,
    /// The subject is that of the task before, so the page may be showing it already.
    pub inherits: bool,
    /// The clause that says how to save.
    pub commit: Option<String>,
}

#[derive(Debug, Clone)]
pub struct Part {
    pub words: Range<usize>,
    /// It has a verb of its own, so it must have an effect.
    pub is_order: bool,
    /// It asks for something to be turned off or left out.
    pub is_negative: bool,
}

impl Task {
    pub fn words(&self) -> impl Iterator<Item = usize> + '_ {
        self.parts.iter().flat_map(|part| part.words.clone())
    }
}

impl Brief {
    pub fn read(text: &str, supplied: Vec<Input>) -> Brief {
        let mut brief = Brief {
            text: text.to_owned(),
            words: word::read(text, &supplied),
            inputs: supplied,
            tasks: Vec::new(),
            limits: Limits::default(),
            waypoints: Vec::new(),
        };
        let mut clauses = clause::split(&brief.words);
        clauses.retain(|clause| !brief.read_aside(clause));
        let mut topic: Option<Subject> = None;
        for (at, clause) in clauses.iter().enumerate() {
            let is_last = at + 1 == clauses.len();
            // "Find the order from Bob and…" and "For the user Bob, …" only say what the next clause is about.
            let is_preface = clause.aim == Some(Aim::Find)
                || (clause.aim.is_none() && brief.words[clause.rest.start].is("preposition"));
            if is_preface && !is_last {
                let subject = brief.subject(Aim::Find, clause.rest.clone());
                let is_means = clause.aim.is_none() || clause.rest.is_empty();
                if subject.is_some() || is_means {
                    topic = subject.filter(|subject| {
                        clause.aim.is_some() || subject.span.clone().any(|at| brief.words[at].is_name)
                    });
                    continue;
                }
            }
            let pastes = clauses.get(at + 1).filter(|next| brief.words[next.verb.start].lower == "paste");
            if let Some(paste) = pastes.filter(|_| brief.words[clause.verb.start].lower == "copy") {
                let (source, hint_words) = (Some(clause.rest.clone()), paste.rest.clone().collect());
                let pointer = Input::new(jev_language::instruction::Value::named("copied", ""));
                let hints = vec![brief.naming(paste.rest.clone())];
                brief.inputs.push(Input {
                    source,
                    hints,
                    hint_words,
                    words: clause.rest.clone(),
                    task: Some(brief.tasks.len()),
                    ..pointer
                });
                continue;
            }
            brief.read_task(clause, topic.take());
        }
        brief
    }

    /// The instruction's own text for some of its words.
    pub fn written(&self, words: Range<usize>) -> &str {
        match &self.words[words] {
            [] => "",
            [only] => &self.text[only.span.clone()],
            [first, .., last] => &self.text[first.span.start..last.span.end],
        }
    }

    /// Whether a later part of a task, such as "available from spring", has left no trace in `used`.
    pub fn has_unmet_part(&self, task: &Task, used: &std::collections::HashSet<usize>) -> bool {
        let is_met = |at: usize| used.contains(&at) || self.words[at].value.is_some();
        let mut later = task
            .parts
            .iter()
            .skip(1)
            .filter(|part| part.words.clone().any(|at| self.words[at].is_name || self.words[at].is("preposition")));
        later.any(|part| part.words.clone().any(|at| self.words[at].is_content()) && !part.words.clone().any(is_met))
    }

    /// Takes in a clause that asks for nothing: a constraint, a stepping stone, or a remark on the way to go.
    fn read_aside(&mut self, clause: &Clause) -> bool {
        let (said, text) = (&self.words[clause.all()], self.written(clause.all()).to_owned());
        if is_constraint(said) {
            self.limits.typing |= said.iter().any(|word| word.is("typing"));
            self.limits.saving |= said.iter().any(|word| word.is("saving"));
            self.limits.things.push(Phrase::new(&text));
        } else if says("stepping-stone", &text) {
            let stones = self.words[clause.all()]
                .split(|word| !word.is_name)
                .flat_map(|run| run.split_inclusive(|word| word.pause != word::Pause::None));
            let names = stones.map(|run| run.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" "));
            self.waypoints.extend(names.map(|name| Phrase::new(&name)));
        } else if said.iter().any(|word| word.lower == "only") && said.iter().any(|word| word.lower == "links") {
            self.limits.typing = true;
            return said.len() <= 5;
        } else {
            let is_means = clause.aim == Some(Aim::Reach)
                && said.get(1).is_some_and(|word| word.lower == "through")
                && clause.rest.end < self.words.len();
            return is_means || said[0].lower == "wait";
        }
        true
    }

    fn read_task(&mut self, clause: &Clause, topic: Option<Subject>) {
        let mut clause = clause.clone();
        // "Close the dialog by clicking X" is that click.
        let is_by_clicking = |&at: &usize| {
            self.words[at].lower == "by"
                && matches!(self.words[at + 1].lower.as_str(), "clicking" | "pressing" | "tapping")
        };
        let by_clicking = (clause.rest.start..clause.rest.end.saturating_sub(2)).find(is_by_clicking);
        if let Some(at) = by_clicking {
            clause = Clause { aim: Some(Aim::Gesture), verb: at + 1..at + 2, rest: at + 2..clause.rest.end };
        }
        if clause.aim.is_none()
            && self.words[clause.rest.start].is_content()
            && !self.words[clause.rest.start].is_name
            && clause.rest.len() > 1
        {
            (clause.verb.end, clause.rest.start) = (clause.verb.start + 1, clause.rest.start + 1);
        }
        let mut aim = match clause.aim {
            Some(Aim::Find) => Aim::Reach,
            aim => aim.unwrap_or(Aim::Perform),
        };
        let mut verbs = vec![self.written(clause.verb.clone()).to_lowercase()];
        if aim == Aim::Gesture {
            // In "click the bin icon to delete it", either may be the control's name.
            let purpose = clause.rest.clone().find(|&at| {
                self.words[at].lower == "to"
                    && verb_at(&self.words[at + 1..clause.rest.end]).is_some_and(|_| !self.words[at + 1].is_name)
            });
            let purpose = purpose.filter(|&at| {
                self.words[at + 1..clause.rest.end].iter().any(|word| word.is("pronoun") || word.lower == "the")
            });
            verbs = vec![self.naming(clause.rest.start..purpose.unwrap_or(clause.rest.end))];
            verbs.extend(purpose.map(|at| self.words[at + 1].lower.clone()));
            clause.rest.end = purpose.unwrap_or(clause.rest.end);
        }
        let text = match by_clicking {
            Some(_) => format!("click {}", self.written(clause.rest.clone())),
            None => self.written(clause.all()).to_owned(),
        };
        let follows_form = self.tasks.last().is_some_and(|last| {
            last.commit.is_none() && matches!(last.aim, Aim::Create | Aim::Change | Aim::Remove | Aim::Perform)
        });
        let says_commit = ["save", "submit", "confirm", "apply", "finish"].contains(&verbs[0].as_str())
            || (aim == Aim::Gesture && (begins("commit", &verbs[0]) || begins("affirm", &verbs[0])));
        if let Some(last) = self.tasks.last_mut().filter(|_| follows_form && says_commit && topic.is_none()) {
            last.commit = Some(verbs.remove(0));
            return;
        }
        let index = self.tasks.len();
        let head = self.read_data(&clause, index);
        let refers_back = self.words[head.clone()].iter().take(2).any(|word| word.is("pronoun"));
        let own = self.subject(aim, head).filter(|_| topic.is_none() && !(refers_back && index > 0));
        let is_negative =
            |range: Range<usize>| self.words[range].iter().any(|word| word.is("unsetting") && !word.is_name);
        let part = |words: Range<usize>| Part {
            is_negative: is_negative(clause.verb.clone()) || is_negative(words.clone()),
            words,
            is_order: false,
        };
        let mut parts: Vec<Part> = segments(&self.words, clause.rest.clone()).into_iter().map(part).collect();
        let ticks = self.words[clause.all().start].is("ticking");
        let edits = aim == Aim::Enter || (aim == Aim::Change && own.as_ref().is_none_or(|own| !own.is_firm));
        let after_editing = self.tasks.last().is_some_and(|last| matches!(last.aim, Aim::Create | Aim::Change));
        if follows_form && topic.is_none() && (ticks || (edits && after_editing)) {
            if ticks {
                parts = vec![part(clause.all())];
            }
            parts.iter_mut().for_each(|part| part.is_order = true);
            self.inputs
                .iter_mut()
                .filter(|input| input.task == Some(index))
                .for_each(|input| input.task = Some(index - 1));
            let last = &mut self.tasks[index - 1];
            last.parts.extend(parts);
            last.text = format!("{}, {text}", last.text);
            return;
        }
        if aim == Aim::Gesture && topic.is_some() {
            aim = Aim::Perform;
        }
        let acts_on_record = matches!(aim, Aim::Change | Aim::Remove | Aim::Perform | Aim::Create) || refers_back;
        let earlier = self
            .tasks
            .last()
            .filter(|_| acts_on_record && own.is_none() && topic.is_none())
            .and_then(|last| last.subject.clone());
        let inherits = earlier.is_some();
        let subject =
            topic.or(own).or(earlier.map(|subject| Subject { is_firm: subject.is_firm && refers_back, ..subject }));
        self.tasks.push(Task { aim, text, verbs, parts, subject, inherits, commit: None });
    }

    /// The name that some words give a control, without articles and nouns such as "button".
    pub fn naming(&self, words: Range<usize>) -> String {
        let said = &self.words[words];
        let quoted = said.iter().find(|word| word.quotation.is_some());
        let telling = said
            .iter()
            .filter(|word| word.is_name || (word.is_content() && !word.is_control_noun() && !word.is("naming")));
        quoted.map_or_else(
            || telling.map(|word| word.text.as_str()).collect::<Vec<_>>().join(" "),
            |word| word.text.clone(),
        )
    }
}
