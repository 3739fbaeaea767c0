//! Sending a form: whether it is ready, and with which button.

use jev_judge::action::{Action, ActionKind};
use jev_judge::goal::{Prospect, Topic};
use jev_language::words::words;
use jev_page::{NodeId, Page, quoted};

use super::fill::Fitting;
use super::wanted::{read, share};
use super::{Choice, FLOOR, Move, Planner, Sending, Stop, Travel, clear_winner};
use crate::brief::Aim;
use crate::report::{Obstacle, Reason};
use crate::survey::buttons::{Button, Risk, Role};
use crate::survey::fields::{Field, Shape};
use crate::survey::forms::Form;
use crate::survey::gates::{captcha, is_second_factor};
use crate::survey::notices::says_success;
use crate::survey::{caption, data_record, is_chrome, theme};
use crate::vocabulary::{begins, position, says};

impl Planner<'_> {
    /// The next move on the task's own form: write, check again, look for missing fields, send.
    pub(super) fn complete_form(&self, fitting: &Fitting) -> Move {
        let form = fitting.form;
        if let Some(next) = self.writes(fitting).or_else(|| self.move_across(form)).or_else(|| self.rewrites(form)) {
            return next;
        }
        let has_next = form.buttons.iter().any(|button| button.role == Role::Advance);
        let signs_in = form.buttons.iter().any(|button| button.role == Role::SignIn)
            && !self.task.verbs.iter().any(|verb| begins("enter-site", verb));
        let leftover = self.leftover(fitting);
        match leftover {
            Some(stop) if !has_next && !signs_in && (!form.is_query || self.is_searching()) => {
                self.reveal_fields(form, fitting).unwrap_or(Move::Stop(stop))
            }
            _ => self.send(form, leftover.is_some(), signs_in),
        }
    }

    fn move_across(&self, form: &Form) -> Option<Move> {
        let is_chosen = |field: &&Field| {
            !field.is_empty(self.page) && self.ledger.written.iter().any(|written| written.key == field.key)
        };
        let (list, mover) =
            form.fields.iter().filter(is_chosen).find_map(|list| Some((list, self.mover(form, list)?)))?;
        self.travel(Travel {
            choices: vec![Choice::click(mover)],
            key: format!("move {}", list.key),
            ..Travel::default()
        })
    }

    /// What the task asks for that no field has taken.
    pub(super) fn leftover(&self, fitting: &Fitting) -> Option<Stop> {
        let later = &self.brief.tasks[self.index + 1..];
        let may_wait =
            later.iter().any(|task| matches!(task.aim, Aim::Enter | Aim::Create | Aim::Change | Aim::Perform));
        let shown = words(&format!("{} | {}", theme(self.page), self.form_theme(fitting.form)));
        for (index, rivals) in &fitting.binding.unbound {
            let input = &self.brief.inputs[*index];
            let said = words(&input.value.text);
            let is_label = || {
                position(&shown, &said).is_some() || fitting.form.fields.iter().any(|field| words(&field.label) == said)
            };
            if (input.task.is_none() && may_wait) || (input.path.is_none() && is_label()) {
                continue;
            }
            let is_torn = rivals.get(1).is_some_and(|second| second.1 > 0.25);
            let (reason, obstacle) = if is_torn {
                (Reason::Ambiguous, Obstacle::Ambiguous)
            } else {
                (Reason::UnresolvedInput, Obstacle::NoMatch)
            };
            let message = format!("no one field surely takes {}; nothing was saved", input.shown());
            return Some(Stop { input: Some(*index), rivals: rivals.clone(), ..Stop::new(reason, obstacle, message) });
        }
        let is_unmet = |part: &&crate::brief::Part| {
            let telling: Vec<usize> = part
                .words
                .clone()
                .filter(|&at| self.brief.words[at].is_content() && self.brief.words[at].value.is_none())
                .collect();
            part.is_order
                && !telling.is_empty()
                && !part
                    .words
                    .clone()
                    .any(|at| self.progress.used.contains(&at) || self.brief.words[at].value.is_some())
        };
        let part = self.task.parts.iter().find(is_unmet)?;
        let message = format!("no field fits {}; nothing was saved", quoted(self.brief.written(part.words.clone())));
        Some(Stop::new(Reason::UnresolvedInput, Obstacle::NoMatch, message))
    }

    /// A CAPTCHA, a second factor or a required field that stands between a form and its sending.
    pub(super) fn hindrance(&self, form: &Form) -> Option<Move> {
        let page = &**self.page;
        if let Some(stop) = self.gate(form.root, &form.fields) {
            return Some(Move::Stop(stop));
        }
        let is_wordless = self.progress.is_opened
            && self.ledger.written.is_empty()
            && form.fields.iter().all(|field| field.shape != Shape::Text || field.is_empty(page));
        let is_missing = |field: &&Field| {
            field.is_empty(page)
                && (field.is_required(page)
                    || page[field.id].is(jev_page::Flags::SECRET) && self.task.aim == Aim::Perform)
        };
        let first_text = || form.fields.iter().find(|field| field.shape == Shape::Text && is_wordless);
        let field = form.fields.iter().find(is_missing).or_else(first_text)?;
        Some(self.missing(field))
    }

    pub(super) fn missing(&self, field: &Field) -> Move {
        let is_composable = field.shape == Shape::Text
            && !self.page[field.id].is(jev_page::Flags::SECRET)
            && !self.progress.tried.contains(&field.key);
        if self.rules.has_writer && self.may_type() && is_composable {
            return Move::Compose(field.clone());
        }
        let message =
            format!("{} needs a value, and neither values nor the instruction holds one", quoted(&field.label));
        Move::Stop(Stop::new(Reason::MissingInput, Obstacle::MissingValue, message).at(field.id))
    }

    pub(super) fn gate(&self, root: NodeId, fields: &[Field]) -> Option<Stop> {
        let ask = |obstacle, what: &str, id| {
            Stop::new(Reason::PermissionRequired, obstacle, format!("{what} needs the person; resume when it is done"))
                .at(id)
        };
        let challenge = captcha(self.page, root)
            .filter(|_| !self.ledger.is_past_gate)
            .map(|id| ask(Obstacle::Captcha, "a CAPTCHA", id));
        let code = fields.iter().find(|field| field.is_empty(self.page) && is_second_factor(self.page, field.id));
        challenge.or(code.map(|field| ask(Obstacle::SecondFactor, "a second factor", field.id)))
    }

    /// With `goes_on`, something is left for a later step of the form.
    pub(super) fn send(&self, form: &Form, goes_on: bool, signs_in: bool) -> Move {
        if self.brief.limits.saving && !form.is_query && !goes_on {
            return Move::Done;
        }
        if let Some(hindrance) = self.hindrance(form) {
            return hindrance;
        }
        let mut buttons: Vec<&Button> = form.buttons.iter().filter(|button| button.role != Role::Retreat).collect();
        buttons.sort_by_key(|button| (button.caption.clone(), self.page.is_disabled(button.id)));
        buttons.dedup_by_key(|button| button.caption.clone());
        let prospect = |button: &&Button| Prospect {
            node: Some(button.id),
            operation: "click",
            name: button.caption.clone(),
            evidence: self.merit(button, form, goes_on),
            is_allowed: self.objection(button.id).is_none()
                && (!goes_on || form.is_query || button.role != Role::Commit),
        };
        let prospects: Vec<Prospect> = buttons.iter().map(prospect).collect();
        let likeliest = prospects
            .iter()
            .filter(|prospect| prospect.evidence >= 0.5)
            .max_by(|a, b| a.evidence.total_cmp(&b.evidence));
        let has_allowed = prospects.iter().any(|prospect| prospect.is_allowed && prospect.evidence >= 0.5);
        if let Some(stop) = likeliest.filter(|_| !has_allowed).and_then(|prospect| self.objection(prospect.node?)) {
            return Move::Stop(stop);
        }
        let texts: Vec<&Field> = form
            .fields
            .iter()
            .filter(|field| {
                self.page.takes_text(field.id) && self.page[field.id].tag == "input" && !field.is_empty(self.page)
            })
            .collect();
        if likeliest.is_none() {
            let is_lone = form.is_query || form.fields.iter().filter(|field| field.shape == Shape::Text).count() == 1;
            return match texts.last() {
                Some(field) if is_lone => self
                    .sending(Choice::enter_key(field.id), if form.is_query { Sending::Query } else { Sending::Commit }),
                _ if self.ledger.written.is_empty() => {
                    Move::Stop(Stop::new(Reason::NoMatch, Obstacle::NoMatch, "the form has no button that saves it"))
                }
                _ => Move::Verify,
            };
        }
        let sure = clear_winner(&prospects, 0.5);
        let verdict =
            sure.as_ref().or_else(|| self.ask(Topic::Commit, &self.task.text, &self.task.text, &prospects, FLOOR));
        let Some((verdict, button)) = verdict.and_then(|verdict| Some((verdict, buttons[verdict.picked()?]))) else {
            let rivals = verdict.map(|verdict| super::rivals(verdict, &prospects)).unwrap_or_default();
            return Move::Stop(Stop {
                rivals,
                ..Stop::ambiguous("no one button surely saves the form; name it in the instruction".into(), &[])
            });
        };
        if self.page.is_disabled(button.id) {
            return Move::Stop(
                Stop::new(
                    Reason::Validation,
                    Obstacle::Validation,
                    format!("{} stays disabled", quoted(&button.caption)),
                )
                .at(button.id),
            );
        }
        let sending = match button.role {
            _ if form.is_query || self.task.aim == Aim::Query => Sending::Query,
            Role::Advance => Sending::Advance,
            _ if signs_in => Sending::Advance,
            _ => Sending::Commit,
        };
        self.sending(Choice::judged(Action::new(ActionKind::Click, Some(button.id)), verdict, &prospects), sending)
    }

    pub(super) fn sending(&self, choice: Choice, sending: Sending) -> Move {
        self.objection_to_effect().filter(|_| sending != Sending::Query).map_or(Move::Send(choice, sending), Move::Stop)
    }

    fn merit(&self, button: &Button, form: &Form, goes_on: bool) -> f32 {
        let (label, said) = (read(&button.caption), read(&self.task.text));
        let is_named = |name: &String| {
            if name == "submit" && self.task.aim != Aim::Perform { 0.0 } else { read(name).relatedness(&label) }
        };
        let named = self.task.commit.iter().map(is_named).fold(0.0, f32::max);
        let bears_verb = self.task.verbs.iter().any(|verb| share(&read(verb), &label) > 0.85);
        let base = match button.role {
            Role::Advance | Role::SignIn if goes_on => 1.0,
            Role::Ask if form.is_query || self.task.aim == Aim::Query => 0.8,
            Role::Commit | Role::SignIn => 0.65,
            Role::Advance => 0.55,
            Role::Other if button.submits || (bears_verb && Risk::of(&button.caption).is_none()) || named > 0.85 => {
                0.45
            }
            _ if bears_verb => 0.45,
            _ => return 0.0,
        };
        let is_variant = says("variant", &button.caption) && share(&label, &said) < 0.85 && !form.is_query;
        let is_after = form.fields.last().is_none_or(|last| last.id < button.id);
        let is_plain_save = ["save", "submit", "save changes"].contains(&button.caption.to_lowercase().as_str());
        // A button among the fields, such as the Apply beside a coupon's box, serves its own field.
        let bonuses =
            [(button.submits, 0.12), (is_after, 0.1), (bears_verb, 0.15), (is_plain_save, 0.16), (is_variant, -0.3)];
        base + 0.5 * named
            + 0.1 * share(&label, &said)
            + bonuses.iter().filter(|(holds, _)| *holds).map(|(_, worth)| worth).sum::<f32>()
    }

    /// After a wizard's step: an optional step, a review, or the end.
    pub(super) fn carry_on(&self, forms: &[Form], goes_on: bool) -> Option<Move> {
        let page = &**self.page;
        if says_success(page) && !goes_on {
            return Some(Move::Verify);
        }
        let is_own = |button: &Button| {
            matches!(button.role, Role::Advance | Role::Commit)
                && !is_chrome(page, button.id)
                && data_record(page, button.id).is_none()
        };
        let is_review = says("asking", &theme(page));
        let mut buttons: Vec<Button> =
            self.controls.iter().filter_map(|&id| Button::of(page, id)).filter(is_own).collect();
        buttons.retain(|button| is_review || !begins("adder", &button.caption) || self.has_way_back());
        let form =
            forms.iter().find(|form| form.buttons.iter().any(|own| buttons.iter().any(|button| button.id == own.id)));
        let bare = Form { root: 0, fields: Vec::new(), buttons, is_query: false };
        let has_next = bare.buttons.iter().any(|button| button.role == Role::Advance);
        match form.unwrap_or(&bare) {
            form if has_next
                || (!goes_on
                    && !bare.buttons.is_empty()
                    && (is_review || form.fields.is_empty() || self.has_way_back())) =>
            {
                Some(self.send(form, goes_on, false))
            }
            _ => (!goes_on).then_some(Move::Verify),
        }
    }

    fn has_way_back(&self) -> bool {
        self.controls.iter().any(|&id| ["back", "previous"].contains(&caption(self.page, id).to_lowercase().as_str()))
    }
}

/// The button of a page or dialog that asks whether `pressed` was meant. It is new, and there is nothing to fill in.
pub fn confirmation(before: &Page, page: &Page, pressed: NodeId, controls: &[NodeId]) -> Option<NodeId> {
    let is_new = |id: NodeId| {
        before
            .find(page.address(id))
            .is_none_or(|old| !before.is_control(old) || caption(before, old) != caption(page, id))
    };
    let risk = Risk::of(&caption(before, pressed));
    // A Delete link that leads to a page of its own has deleted nothing yet.
    let is_its_page = risk.is_some()
        && crate::survey::destination(before, pressed).is_some_and(|url| url.as_str() == page.main().url);
    let confirms = |button: &Button| {
        let holder = page.closest(button.id, |node| node.has_role(&["dialog", "alertdialog", "main"])).unwrap_or(0);
        let is_dialog = holder != 0 && page[holder].role != "main";
        let asks = is_its_page || says("asking", &page.text_of(page.subtree(holder), 4000));
        let repeats = (risk.is_some() && Risk::of(&button.caption) == risk)
            || (button.role == Role::Commit && (!begins("adder", &button.caption) || is_dialog));
        let form = is_dialog.then_some(holder).or(page.form_of(button.id));
        let wants_input = form
            .is_some_and(|form| page.controls_in(form).iter().any(|&id| page.takes_text(id) && !page.is_disabled(id)));
        let is_asked = if begins("affirm", &button.caption) {
            asks || is_dialog
        } else {
            repeats && (asks || (is_dialog && risk.is_some()))
        };
        is_asked
            && !wants_input
            && !page.is_disabled(button.id)
            && !is_chrome(page, button.id)
            && (is_dialog || page.column_header(button.id).is_none())
    };
    let buttons = controls.iter().copied().filter(|&id| is_new(id)).take(300).filter_map(|id| Button::of(page, id));
    let mut found: Vec<Button> = buttons
        .filter(|button| button.role != Role::Retreat || begins("affirm", &button.caption))
        .filter(confirms)
        .collect();
    found.dedup_by_key(|button| button.caption.clone());
    match found.as_slice() {
        [only] if !says_success(page) || says_success(before) => Some(only.id),
        _ => None,
    }
}
