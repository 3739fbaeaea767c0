//! The control that does what a task's verb says: Delete, Archive, Reply, Add to cart.

use jev_judge::action::{Action, ActionKind};
use jev_page::{ControlKind, Flags, NodeId, quoted};

use super::wanted::{Wanted, read, share};
use super::{Choice, Move, Planner, Sending, Stop, Travel};
use crate::brief::Aim;
use crate::survey::forms::Form;
use crate::survey::sighting::{Listing, Sighting, sight};
use crate::survey::{caption, data_record, destination, theme};
use crate::vocabulary::{begins, says};

impl Planner<'_> {
    /// How well a control's name says the task's verb, and nothing that the task does not say.
    pub(super) fn says_verb(&self, name: &str, around: &str) -> f32 {
        let (label, said) = (read(name), read(&format!("{} {}", self.task.text, self.task.verbs.join(" "))));
        let verbs = self.task.verbs.iter().map(|verb| read(verb));
        let by_verb =
            verbs.map(|verb| if verb.opposes(&label) { 0.0 } else { share(&verb, &label) }).fold(0.0, f32::max);
        let is_vague = matches!(self.task.aim, Aim::Change | Aim::Create);
        let object = Wanted::new(self.brief, self.task.words(), |at| {
            f32::from(self.task.subject.as_ref().is_none_or(|subject| !subject.span.contains(&at)))
        });
        let (precision, gain) = (share(&label, &said), object.gain(&[&label]));
        let is_framed =
            share(&label, &read(&format!("{} {} {around} now item", self.task.text, self.task.verbs.join(" ")))) > 0.8;
        match is_vague {
            true if precision > 0.8
                && gain > 0.4
                && (by_verb > 0.85 || self.task.aim == Aim::Change)
                && !label.opposes(&said) =>
            {
                precision + gain
            }
            false if by_verb > 0.85 && is_framed => by_verb + precision + gain,
            _ => 0.0,
        }
    }

    pub(super) fn use_verb(
        &self,
        listing: Option<&Listing>,
        forms: &[Form],
        pending: &[usize],
        is_sought: bool,
    ) -> Option<Move> {
        let page = &**self.page;
        let has_subject = self.task.subject.is_some() && !is_sought;
        let applies = match self.task.aim {
            Aim::Remove | Aim::Perform => true,
            Aim::Change | Aim::Create => {
                has_subject && pending.is_empty() && !self.task.inherits
                    || (self.task.aim == Aim::Change && pending.is_empty())
            }
            _ => false,
        };
        if !applies || self.progress.writes > 0 {
            return None;
        }
        let (topic, listed) = (theme(page), self.still_listed());
        let object = Wanted::new(self.brief, self.task.words(), |at| {
            f32::from(self.brief.words[at].value.is_none() && (!self.is_datum(at) || pending.is_empty()))
        });
        let is_in_reach = |&id: &NodeId| {
            let is_its = listing.map_or_else(
                || !has_subject || page.column_header(id).is_none(),
                |listing| page.contains(listing.record, id),
            );
            let is_place = self.task.aim == Aim::Change && destination(page, id).is_some() && !has_subject;
            is_its
                && !self.is_of_another(listed, id)
                && !is_place
                && !page.is_field(id)
                && !page.is_disabled(id)
                && !page[id].is(Flags::CLIPPED)
                && !self.progress.tried.contains(&self.key(id))
        };
        let merit = |id: NodeId| {
            let name = caption(page, id);
            let own = self.says_verb(&name, &topic);
            if own == 0.0 {
                return None;
            }
            let context = read(
                &page.contexts(id).into_iter().take(3).map(|context| page.title(context)).collect::<Vec<_>>().join(" "),
            );
            let placed = object.gain(&[&read(&name), &context]);
            let known = object.gain(&[&read(&name), &context, &read(&topic)]);
            // With no record in sight, the page itself must show that this control is about what the task names.
            let needed = if self.task.aim == Aim::Remove || is_sought { 0.99 } else { 0.3 };
            let is_its_form =
                !pending.is_empty() || (begins("commit", &name) && page.form_of(id).is_some() && !is_sought);
            let is_elsewhere = has_subject && listing.is_none() && data_record(page, id).is_some();
            (has_subject || object.is_empty() || known >= needed || is_its_form)
                .then_some((id, own + placed - 0.5 * f32::from(is_elsewhere)))
        };
        let mut found: Vec<(NodeId, f32)> =
            self.controls.iter().copied().filter(is_in_reach).filter_map(merit).collect();
        found.sort_by(|a, b| b.1.total_cmp(&a.1));
        let Some(&(id, best)) = found.first() else { return self.use_verb_otherwise(listing, forms, has_subject) };
        let is_twin = |other: NodeId| {
            page.contains(id, other)
                || (page.record_of(id) == page.record_of(other) && caption(page, id) == caption(page, other))
                || destination(page, id).is_some_and(|url| Some(url) == destination(page, other))
        };
        let tied: Vec<NodeId> = found
            .iter()
            .filter(|&&(other, merit)| best - merit < 0.05 && (other == id || !is_twin(other)))
            .map(|&(other, _)| other)
            .collect();
        if tied.len() > 1 {
            return Some(Move::Stop(Stop::ambiguous(
                format!("{} controls fit {}; nothing was changed", tied.len(), quoted(&self.task.text)),
                &tied,
            )));
        }
        if let Some(stop) = self.objection(id) {
            return Some(Move::Stop(stop));
        }
        let form = forms.iter().find(|form| {
            form.buttons.iter().any(|button| button.id == id && button.goes_forward()) && listing.is_none()
        });
        let has_data = pending.iter().any(|&input| self.brief.inputs[input].task.is_some() || self.is_last());
        if has_data && (self.task.aim != Aim::Remove) && !pending.iter().all(|&input| self.is_said_by(input, id)) {
            let opening =
                Travel { choices: vec![Choice::click(id)], key: self.key(id), opens: true, ..Travel::default() };
            // A form's own button would send it without the data.
            return self
                .travel(opening)
                .filter(|_| form.is_none() && self.objection_to_effect().is_none())
                .or(self.objection_to_effect().map(Move::Stop));
        }
        let hindrance = form.filter(|_| self.task.aim != Aim::Remove).and_then(|form| self.hindrance(form));
        Some(hindrance.unwrap_or_else(|| self.sending(Choice::click(id), Sending::Commit)))
    }

    /// The subject's row, where opening it has left its list on the page.
    fn still_listed(&self) -> Option<NodeId> {
        match sight(self.page, self.task.subject.as_ref()?, true) {
            Sighting::Listed(listing) => Some(listing.record),
            _ => None,
        }
    }

    /// Whether a control lies in one of the other records of the subject's list.
    fn is_of_another(&self, listed: Option<NodeId>, id: NodeId) -> bool {
        let page = &**self.page;
        listed.is_some_and(|own| {
            page.ancestors(id).any(|outer| {
                outer != own && page[outer].parent == page[own].parent && page.shape(outer) == page.shape(own)
            })
        })
    }

    /// "CSV" in "export as CSV" is no datum where the button is called "Export CSV".
    fn is_said_by(&self, input: usize, id: NodeId) -> bool {
        let input = &self.brief.inputs[input];
        input.path.is_none() && share(&read(&input.value.text), &read(&caption(self.page, id))) > 0.99
    }

    /// No control bears the verb: a menu may hold it, a record's box may stand for it, or a form's button may be meant.
    fn use_verb_otherwise(&self, listing: Option<&Listing>, forms: &[Form], has_subject: bool) -> Option<Move> {
        let page = &**self.page;
        if let Some(listing) = listing.filter(|_| says("completing", &self.task.text)) {
            let boxes: Vec<NodeId> = page
                .controls_in(listing.record)
                .iter()
                .copied()
                .filter(|&id| page.kind(id) == ControlKind::Toggle)
                .collect();
            if let (&[only], true) = (boxes.as_slice(), page[listing.record].role != "row") {
                return Some(self.sending(Choice::exact(Action::new(ActionKind::Check, Some(only))), Sending::Commit));
            }
        }
        if self.task.verbs.iter().any(|verb| ["save", "submit", "confirm", "apply", "finish"].contains(&verb.as_str()))
            && self.task.subject.is_none()
        {
            let is_begun = |form: &&Form| {
                form.fields.iter().any(|field| self.ledger.written.iter().any(|written| written.key == field.key))
            };
            let form = forms.iter().find(is_begun).or(forms.first().filter(|_| forms.len() == 1))?;
            return Some(self.send(form, false, false));
        }
        if !has_subject && self.task.subject.is_some() {
            return None;
        }
        let within = listing.map_or(0, |listing| listing.record);
        let listed = self.still_listed();
        let is_own = |opener: NodeId| {
            !self.is_of_another(listed, opener)
                && page.contains(within, opener)
                && (listing.is_some() || data_record(page, opener).is_none())
        };
        let known = self.reveal(|opener, text| if is_own(opener) { self.says_verb(text, "") } else { 0.0 });
        let is_menu = |&id: &NodeId| {
            is_own(id)
                && page.kind(id) == ControlKind::Pressable
                && (listing.is_some() || has_subject)
                && !crate::survey::is_chrome(page, id)
                && begins("more", &caption(page, id))
                && destination(page, id).is_none()
        };
        known.or_else(|| self.controls.iter().copied().filter(is_menu).find_map(|id| self.opening(id)))
    }
}
