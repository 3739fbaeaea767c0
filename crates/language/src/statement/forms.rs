//! Settles each term's form from its neighbours: "Close ticket" asks, "Ticket closed" reports, "Upload" is a noun.

use super::{Fact, Form, Sense, Term};

const PREPOSITIONS: [&str; 6] = ["to", "from", "by", "of", "in", "for"];
/// Qualifiers after which a verb is not yet a fact.
const MODALS: [&str; 8] = ["will", "can", "may", "must", "should", "would", "try", "want"];

pub fn settle(terms: &mut Vec<Term>) {
    let mut unsettled = std::mem::take(terms).into_iter();
    while let Some(mut term) = unsettled.next() {
        let around = Around { before: terms, after: unsettled.as_slice() };
        // In "Grade: A" and "Plan A" the letter is no article.
        if term.text == "A" && !around.before.is_empty() && !around.precedes_noun() {
            term.senses.clear();
        }
        let written = around.form_of(&term);
        term.senses.retain(|sense| is_kin(sense.form, written));
        term.form = around.under_auxiliary(written);
        // What the verb's form says is made a term, so that "Saving" can meet "Save in progress".
        let implied = match term.form {
            Form::Ongoing => Some("ongoing"),
            _ if around.follows(&["being"]) => Some("ongoing"),
            Form::Base if around.opens_clause() => Some("must"),
            _ => None,
        };
        if let Some(name) = implied {
            let senses = vec![Sense::named(name, Form::Qualifier)];
            terms.push(Term { text: String::new(), lower: name.into(), form: Form::Qualifier, senses, ..term.clone() });
        }
        terms.push(term);
    }
}

fn is_kin(sense: Form, settled: Form) -> bool {
    let unsettled_verb = |form| matches!(form, Form::Base | Form::Present);
    sense == settled
        || (sense.is_settled() && settled.is_settled())
        || (unsettled_verb(sense) && unsettled_verb(settled))
        || (settled == Form::Noun && matches!(sense, Form::Base | Form::Present | Form::Ongoing))
}

fn may_be(term: &Term, form: Form) -> bool {
    term.senses.iter().any(|sense| sense.form == form)
}

fn is_break(term: &Term) -> bool {
    term.senses.is_empty() && term.fact.is_none() && term.text.chars().all(|c| ".,:;!()[]-–—|·•…\n。、¡¿".contains(c))
}

/// The settled terms before a term, and the unsettled ones after it.
struct Around<'a> {
    before: &'a [Term],
    after: &'a [Term],
}

impl Around<'_> {
    fn form_of(&self, term: &Term) -> Form {
        if term.fact.is_some() {
            return Form::Value;
        }
        match term.senses.first() {
            None if is_break(term) => Form::Break,
            None => self.form_of_unknown(term),
            Some(first) if term.senses.iter().all(|sense| sense.form == first.form) => first.form,
            Some(first) => self.likeliest(term).unwrap_or(first.form),
        }
    }

    /// The first form that the term can have and that its place calls for.
    fn likeliest(&self, term: &Term) -> Option<Form> {
        use Form::*;
        let after_article = self.follows(&["the", "no"]);
        let after_value = self.before.last().is_some_and(|last| last.form == Value);
        let after_auxiliary = self.follows(&["be", "was", "have", "being"]);
        let next_is_value = self.after.first().is_some_and(|next| next.fact.is_some());
        let bounds = next_is_value && self.after.first().is_some_and(|next| matches!(next.fact, Some(Fact::Amount(_))));
        let takes_object = self.precedes(&["the", "we", "you", "all"]) || self.precedes_noun();
        let ends =
            self.after.first().is_none_or(|next| is_break(next) || next.is_any(&["for", "by", "and", "successfully"]));
        let places = [
            (Qualifier, bounds || !(may_be(term, Grammar) || may_be(term, State) || may_be(term, Noun))),
            (Noun, after_value && term.is("discount")),
            (State, may_be(term, Grammar) && ends),
            (State, term.is("exceed") && self.precedes(&["the", "limit", "budget"])),
            (Grammar, true),
            (Strengthener, true),
            (Base, self.follows(&MODALS) || self.follows(&["please", "do", "did"])),
            (Base, self.follows(&["to"]) && (takes_object || !may_be(term, Noun) || self.after_failure())),
            (Base, self.opens_clause() && self.precedes(&["the", "we", "you", "all"])),
            (Noun, after_article && !self.precedes_noun()),
            (State, term.is("left") && !self.follows(&["have"]) && !takes_object),
            (Done, after_auxiliary),
            (
                Ongoing,
                after_auxiliary && !may_be(term, State) || self.after.first().is_some_and(|next| next.text == "…"),
            ),
            (State, after_auxiliary),
            (Present, !after_article && !after_value && (next_is_value || self.precedes(&["in", "tomorrow", "today"]))),
            (Base, self.opens_clause() && !may_be(term, Noun) && self.precedes_noun()),
            (Noun, self.opens_clause() && may_be(term, Done)),
            (Done, true),
            (Noun, !may_be(term, State) || self.precedes_predicate()),
            (State, true),
            (Noun, true),
        ];
        places.into_iter().find(|&(form, fits)| fits && may_be(term, form)).map(|(form, _)| form)
    }

    fn form_of_unknown(&self, term: &Term) -> Form {
        let word = term.lower.as_str();
        let ends = |suffix: &str| word.len() > suffix.len() + 2 && word.ends_with(suffix);
        let is_name =
            term.text.starts_with(char::is_uppercase) && !self.opens_clause() && term.text != word.to_uppercase();
        if !word.starts_with(char::is_alphanumeric) {
            Form::Qualifier // An unknown sign may say anything.
        } else if is_name {
            Form::Noun
        } else if ends("ed") {
            Form::Done
        } else if ends("ing") && !self.follows(&["the"]) && self.after.first().is_none_or(|next| next.text != ":") {
            Form::Ongoing
        } else if ends("ly") && !self.follows(&["the"]) && !self.opens_clause() {
            Form::Qualifier
        } else if self.follows(&MODALS) || self.follows(&["please"]) || (self.opens_clause() && self.precedes(&["the"]))
        {
            Form::Base
        } else if ends("able") || ends("ible") || (self.follows(&["be", "was"]) && !self.precedes_noun()) {
            Form::State
        } else {
            Form::Noun
        }
    }

    /// "Is being saved" is ongoing, "will be saved" is not done, and "did save" is.
    fn under_auxiliary(&self, written: Form) -> Form {
        let mut auxiliaries =
            self.significant().take_while(|term| term.is_any(&["be", "have"]) || term.is_any(&MODALS));
        match written {
            Form::Done if self.follows(&["being"]) => Form::Ongoing,
            Form::Done if auxiliaries.any(|term| term.is_any(&MODALS)) => Form::Base,
            Form::Base if self.follows(&["did"]) => Form::Done,
            Form::Base | Form::Present if self.follows(&["the"]) => Form::Noun,
            Form::Ongoing if self.is_thanked_for() => Form::Done,
            Form::Ongoing if self.follows(&["must"]) => Form::Base,
            Form::Ongoing if self.follows(&["stop", "complete"]) => Form::Noun,
            Form::Base if !self.opens_clause() && !self.follows(&["to", "do"]) && !self.follows(&MODALS) => {
                Form::Present
            }
            Form::Ongoing if self.follows(&PREPOSITIONS) || self.follows(&["the"]) || self.precedes_outcome() => {
                Form::Noun
            }
            other => other,
        }
    }

    /// The terms before this one, nearest first, past adverbs.
    fn significant(&self) -> impl Iterator<Item = &Term> {
        let is_adverb = |term: &&Term| term.is_any(&["not", "successfully"]) || term.form == Form::Strengthener;
        self.before.iter().rev().filter(move |term| !is_adverb(term))
    }

    fn follows(&self, names: &[&str]) -> bool {
        self.significant().next().is_some_and(|term| term.is_any(names))
    }

    fn is_thanked_for(&self) -> bool {
        matches!(self.before, [.., thanks, word] if word.is("for") && thanks.lower.starts_with("thank"))
    }

    fn after_failure(&self) -> bool {
        self.significant().nth(1).is_some_and(|term| term.form.is_predicate())
    }

    fn opens_clause(&self) -> bool {
        self.significant().next().is_none_or(|term| term.form == Form::Break || term.is("please"))
    }

    fn precedes(&self, names: &[&str]) -> bool {
        self.after.first().is_some_and(|term| term.is_any(names) && term.text != "'s")
    }

    fn precedes_noun(&self) -> bool {
        self.after.first().is_some_and(|next| {
            let unknown =
                next.senses.is_empty() && next.text.starts_with(char::is_alphabetic) && !next.lower.ends_with("ed");
            unknown
                || (may_be(next, Form::Noun) && ![Form::Grammar, Form::State].iter().any(|&form| may_be(next, form)))
        })
    }

    fn precedes_predicate(&self) -> bool {
        self.precedes(&["be", "was", "have"]) || self.after.first().is_some_and(|next| may_be(next, Form::Done))
    }

    fn precedes_outcome(&self) -> bool {
        self.precedes(&["be", "was", "have"])
            || self
                .after
                .first()
                .is_some_and(|next| next.is_any(&["complete", "succeed", "enable", "pause", "start", "stop"]))
    }
}
