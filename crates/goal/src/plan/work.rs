//! A task that says what is to be achieved, and leaves the steps open.

use jev_page::quoted;

use super::fill::Fitting;
use super::wanted::{Wanted, read};
use super::{Authority, Choice, Move, Planner, Stop, Travel};
use crate::brief::Aim;
use crate::report::{Obstacle, Reason};
use crate::survey::buttons::{Button, Role};
use crate::survey::fields::Shape;
use crate::survey::forms::{Form, forms};
use crate::survey::sighting::{Listing, Sighting, sight};
use crate::survey::theme;
use crate::vocabulary::{begins, says};

impl Planner<'_> {
    pub(super) fn work(&self) -> Move {
        let (page, task) = (&**self.page, self.task);
        let is_visit = task.aim == Aim::Reach || self.rules.authority == Authority::Visitor;
        let is_begun = self.progress.writes > 0 || self.progress.is_opened;
        let sighting = match &task.subject {
            Some(_) if self.progress.is_located || is_begun => Sighting::Here,
            Some(subject) => match sight(page, subject, is_visit) {
                Sighting::Absent if task.inherits && self.progress.moves == 0 => Sighting::Here,
                sighting => sighting,
            },
            None => Sighting::Absent,
        };
        let is_firm = task.subject.as_ref().is_some_and(|subject| subject.is_firm);
        let listing = match &sighting {
            Sighting::Several(records) if is_firm && !is_visit => {
                let name = task.subject.as_ref().map(|subject| subject.query.shown()).unwrap_or_default();
                return Move::Stop(Stop::ambiguous(
                    format!("{} records fit {name}; nothing was changed", records.len()),
                    records,
                ));
            }
            Sighting::Listed(listing) => Some(listing),
            _ => None,
        };
        let is_here = sighting == Sighting::Here;
        let is_sought = task.subject.is_some() && !is_here && listing.is_none();
        let must_find = is_sought && is_firm;
        if !is_visit && !must_find {
            let forms = forms(page, &self.controls, listing.filter(|_| is_firm).map(|listing| listing.record));
            let pending = self.pending(is_firm || is_here);
            if let Some(next) = self.use_form(&forms, &pending, is_sought || listing.is_some()) {
                return next;
            }
            let pending = self.pending(!is_sought);
            if let Some(next) = self.use_verb(listing, &forms, &pending, is_sought) {
                return next;
            }
        } else if let Some(next) = self.sign_in().filter(|_| self.rules.authority != Authority::Visitor) {
            return next;
        }
        let opened = listing.and_then(|listing| self.open(listing));
        opened.unwrap_or_else(|| self.route(is_sought || listing.is_some()))
    }

    fn open(&self, listing: &Listing) -> Option<Move> {
        let opener = listing
            .opener(self.page, self.task.aim == Aim::Change)
            .filter(|&id| self.objection(id).is_none() && self.controls.contains(&id))
            .filter(|&id| {
                self.rules.authority != Authority::Visitor || crate::survey::destination(self.page, id).is_some()
            })?;
        let words = self.task.subject.iter().flat_map(|subject| subject.span.clone()).collect();
        self.travel(Travel {
            choices: vec![Choice::click(opener)],
            key: self.key(opener),
            words,
            locates: true,
            ..Travel::default()
        })
    }

    /// A sign-in form that stands in the way is passed with the caller's values.
    fn sign_in(&self) -> Option<Move> {
        let forms = forms(self.page, &self.controls, None);
        let form = forms.iter().position(|form| form.buttons.iter().any(|button| button.role == Role::SignIn))?;
        let supplied: Vec<usize> =
            self.pending(true).into_iter().filter(|&input| self.brief.inputs[input].path.is_some()).collect();
        let fitting = self.best_form(&forms[form..=form], &supplied).ok()??;
        Some(self.complete_form(&fitting))
    }

    fn use_form(&self, forms: &[Form], pending: &[usize], is_sought: bool) -> Option<Move> {
        if self.task.aim == Aim::Query && self.progress.has_queried && pending.is_empty() {
            return None;
        }
        let fitting = match self.best_form(forms, pending) {
            Ok(fitting) => fitting.filter(|fitting| fitting.is_begun || self.is_the_form(fitting, pending, is_sought)),
            Err(stop) => return Some(Move::Stop(stop)),
        };
        if let Some(fitting) = fitting {
            return Some(self.complete_form(&fitting));
        }
        if self.progress.has_advanced {
            return self.carry_on(forms, !pending.is_empty());
        }
        // A switch that took effect at once may have left the page with it.
        if !self.ledger.written.is_empty()
            && self.progress.writes > 0
            && pending.is_empty()
            && self.task.aim != Aim::Query
        {
            return Some(Move::Verify);
        }
        let adds =
            |button: &Button| begins("adder", &button.caption) && self.topic().gain(&[&read(&button.caption)]) > 0.4;
        let is_meant = |form: &&Form| self.progress.is_opened || form.buttons.iter().any(adds);
        let is_opened = |form: &&Form| {
            !form.is_query && form.buttons.iter().any(|button| button.goes_forward() && button.role != Role::Other)
        };
        let form = forms
            .iter()
            .filter(is_opened)
            .filter(is_meant)
            .max_by_key(|form| form.fields.len())
            .filter(|_| self.task.aim == Aim::Create && pending.is_empty())?;
        Some(self.complete_form(&Fitting { form, binding: self.bind(form, pending, true), is_begun: false }))
    }

    /// Whether a form that takes some of the task's data is the one that the task means.
    fn is_the_form(&self, fitting: &Fitting, pending: &[usize], is_sought: bool) -> bool {
        let (page, form, binding) = (&**self.page, fitting.form, &fitting.binding);
        if self.progress.has_advanced || form.buttons.iter().any(|button| button.role == Role::SignIn) {
            return true;
        }
        let has_next = form.buttons.iter().any(|button| button.role == Role::Advance);
        let takes_enough =
            has_next || 2 * fitting.taken() >= pending.len().min(form.fields.len() + 1) || self.task.aim == Aim::Query;
        let leaves_subject = is_sought && binding.unbound.iter().any(|(input, _)| self.names_subject(*input));
        let said = format!("{} | {}", theme(page), self.form_theme(form));
        let is_filled = |bond: &&super::bind::Bond| {
            form.fields[bond.field].shape == Shape::Text && !form.fields[bond.field].is_empty(page)
        };
        let is_existing = 2 * binding.bonds.iter().filter(is_filled).count() > binding.bonds.len();
        let is_other_kind = match self.task.aim {
            Aim::Create => is_existing && !self.progress.is_opened && says("editor", &said),
            Aim::Change => {
                says("adder", &theme(page))
                    && !is_existing
                    && form.fields.iter().all(|field| field.shape != Shape::Text || field.is_empty(page))
                    && !self.progress.is_located
            }
            _ => false,
        };
        let topic = self.topic();
        let is_off_topic = !self.progress.is_opened
            && !self.progress.is_located
            && !topic.is_empty()
            && topic.gain(&[&read(&said)]) == 0.0;
        // A page that was reached by a link, and is about something else, needs more than a field that is left over.
        let is_astray = !self.progress.trail.is_empty()
            && !self.progress.is_located
            && !topic.is_empty()
            && topic.gain(&[&read(&said)]) == 0.0;
        if is_astray && binding.mentions.is_empty() && binding.bonds.iter().all(|bond| bond.is_by_elimination) {
            return false;
        }
        let has_better = || matches!(self.task.aim, Aim::Create | Aim::Query) && self.has_lead();
        takes_enough && !(leaves_subject || is_other_kind || (is_off_topic && has_better()))
    }

    /// What the task's first words say that it is about: "supplier" in "add a supplier with…".
    pub(super) fn topic(&self) -> Wanted {
        let words = self.task.parts.first().map_or(0..0, |part| part.words.clone());
        let is_end = |&at: &usize| {
            at > words.start
                && (self.brief.words[at].is("preposition")
                    || self.brief.words[at].is("naming")
                    || self.brief.words[at].is("quoting"))
        };
        let end = words.clone().find(is_end).unwrap_or(words.end);
        Wanted::new(self.brief, words.start..end, |at| f32::from(!self.is_datum(at)))
    }

    /// Whether a word is a part of something to type or choose.
    pub(super) fn is_datum(&self, at: usize) -> bool {
        self.brief.inputs.iter().any(|input| input.words.contains(&at))
    }

    pub(super) fn dead_end(&self) -> Stop {
        let gate = self.gate(
            0,
            &forms(self.page, &self.controls, None).into_iter().flat_map(|form| form.fields).collect::<Vec<_>>(),
        );
        gate.unwrap_or_else(|| {
            Stop::new(
                Reason::NoMatch,
                Obstacle::NoMatch,
                format!("nothing here leads on to {}", quoted(&self.task.text)),
            )
        })
    }
}
