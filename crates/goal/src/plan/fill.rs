//! Chooses the form that a task means, and the writes that it still needs.

use jev_judge::action::{Action, ActionKind, Misfit};
use jev_judge::goal::{Prospect, Topic};
use jev_judge::{Outcome, Verdict};
use jev_language::instruction::{Origin, Value};
use jev_language::lexicon::relatedness;
use jev_page::{NodeId, quoted};

use super::bind::{Binding, Bond};
use super::mention::plain;
use super::wanted::{Wanted, read};
use super::{Choice, Move, Planner, Stop, Write};
use crate::brief::{Aim, Input};
use crate::report::{Obstacle, Reason};
use crate::survey::buttons::Role;
use crate::survey::fields::{Field, Shape, Want};
use crate::survey::forms::Form;
use crate::survey::theme;

pub struct Fitting<'a> {
    pub form: &'a Form,
    pub binding: Binding,
    /// The run has written into it already.
    pub is_begun: bool,
}

impl Fitting<'_> {
    pub fn taken(&self) -> usize {
        self.binding.bonds.len() + self.binding.mentions.len()
    }
}

impl Planner<'_> {
    /// Whether an input is the very words that name the task's subject.
    pub(super) fn names_subject(&self, input: usize) -> bool {
        let (words, subject) = (&self.brief.inputs[input].words, self.task.subject.as_ref());
        let is_referred_to = |at: usize| self.brief.words[at].value == Some(input) && words.is_empty();
        subject.is_some_and(|subject| {
            subject.span.clone().any(|at| words.contains(&at) || is_referred_to(at))
                || subject.query == self.brief.inputs[input].value
        })
    }

    /// The inputs that this task has yet to place.
    pub(super) fn pending(&self, knows_subject: bool) -> Vec<usize> {
        let is_pending = |&(index, input): &(usize, &Input)| {
            let is_due =
                input.task.is_none_or(|task| task == self.index || (task < self.index && input.path.is_some()));
            let is_spent = input.path.is_none()
                && input.words.clone().all(|at| self.progress.used.contains(&at) || !self.brief.words[at].is_content());
            let is_placed =
                is_spent || self.ledger.applied.contains(&index) || (knows_subject && self.names_subject(index));
            is_due && !is_placed
        };
        self.brief.inputs.iter().enumerate().filter(is_pending).map(|(index, _)| index).collect()
    }

    /// The words of a form's headings and buttons, and of the page's.
    pub(super) fn form_theme(&self, form: &Form) -> String {
        let page = &**self.page;
        let first = form.fields.first().map_or(form.root, |field| field.id);
        let titles = page
            .contexts(first)
            .into_iter()
            .filter(|context| !page.is_record(context.holder))
            .map(|context| page.title(context));
        titles
            .chain(form.buttons.iter().filter(|button| button.goes_forward()).map(|button| button.caption.clone()))
            .collect::<Vec<_>>()
            .join(" | ")
    }

    /// The form that takes most of what the task has to give.
    pub(super) fn best_form<'f>(&self, forms: &'f [Form], pending: &[usize]) -> Result<Option<Fitting<'f>>, Stop> {
        let said = Wanted::new(self.brief, self.task.words(), |at| f32::from(!self.brief.words[at].is_name));
        let verbs = read(&self.task.verbs.join(" "));
        let suits = |form: &&Form| match self.task.aim {
            Aim::Enter | Aim::Gesture => true,
            Aim::Query => {
                form.is_query
                    || form
                        .buttons
                        .iter()
                        .all(|button| button.role != Role::Commit || button.caption.eq_ignore_ascii_case("submit"))
            }
            _ => !form.is_query,
        };
        let mut fittings: Vec<((bool, usize, u32), Fitting)> = Vec::new();
        for form in forms.iter().filter(suits) {
            let own = read(&self.form_theme(form));
            let bears_verb = form.buttons.iter().any(|button| {
                verbs.share_in(&read(&button.caption)) > 0.85
                    || (self.task.aim == Aim::Create
                        && button.role == Role::Commit
                        && said.gain(&[&own, &read(&theme(self.page))]) > 0.0)
            });
            let is_alone = forms.len() == 1
                && form.fields.iter().filter(|field| field.shape == Shape::Text).count() == 1
                && self.task.aim == Aim::Create;
            let is_meant =
                self.task.aim == Aim::Enter || self.is_searching() || self.progress.is_opened || bears_verb || is_alone;
            let is_begun =
                form.fields.iter().any(|field| self.ledger.written.iter().any(|written| written.key == field.key));
            let fitting = Fitting { form, binding: self.bind(form, pending, is_meant), is_begun };
            let by_name = fitting.binding.bonds.iter().filter(|bond| !bond.is_by_elimination).count();
            let fit = (100.0 * said.gain(&[&own])) as u32
                + 50 * u32::from(bears_verb)
                + u32::from(!form.is_query)
                + 200 * by_name as u32;
            let leads = is_begun && (self.task.aim != Aim::Enter || fitting.taken() > 0);
            fittings.extend((is_begun || fitting.taken() > 0).then_some(((leads, fitting.taken(), fit), fitting)));
        }
        fittings.sort_by_key(|(merit, _)| *merit);
        match fittings.as_slice() {
            [.., (second, one), (best, other)] if second == best && !best.0 && best.1 > 0 => {
                let message = "several forms take the values equally well; name the section, or pass scope".into();
                Err(Stop::ambiguous(message, &[one.form.fields[0].id, other.form.fields[0].id]))
            }
            _ => Ok(fittings.pop().map(|(_, fitting)| fitting)),
        }
    }

    /// The writes that can be made now, in document order; or else why the first of them cannot be.
    pub(super) fn writes(&self, fitting: &Fitting) -> Option<Move> {
        let form = fitting.form;
        let mut planned: Vec<Result<Write, Stop>> =
            fitting.binding.bonds.iter().map(|bond| self.bound_write(&form.fields[bond.field], bond)).collect();
        let exact = Verdict::exact(Outcome::Picked(0));
        for mention in &fitting.binding.mentions {
            let write = self.write(&form.fields[mention.field], mention.want.clone(), &exact, &[]);
            planned.push(write.map(|write| Write { words: mention.words.clone(), ..write }));
        }
        // A list that depends on another may offer its option once that one is set.
        let mut writes: Vec<Write> = planned.iter().flatten().cloned().collect();
        writes.sort_by_key(|write| write.field.control());
        if writes.is_empty() {
            planned.into_iter().find_map(Result::err).map(Move::Stop)
        } else {
            Some(Move::Write(writes))
        }
    }

    fn bound_write(&self, field: &Field, bond: &Bond) -> Result<Write, Stop> {
        let input = &self.brief.inputs[bond.input];
        let position = input
            .switch
            .or_else(|| jev_judge::action::switch_position(&input.value.text).filter(|_| field.shape == Shape::Toggle));
        let want = match (position, &input.items) {
            (Some(on), _) => Want::Switch(on),
            (_, Some(items)) => Want::Exactly(items.clone()),
            _ => Want::Value(input.value.clone()),
        };
        let words = input
            .words
            .clone()
            .chain(input.hint_words.iter().copied().filter(|&at| !self.brief.words[at].is_name))
            .collect();
        let write = match self.write(field, want, &bond.verdict, &bond.rivals) {
            Err(stop) if stop.obstacle == Obstacle::NoMatch && field.has_options() => {
                self.by_meaning(field, input, stop)
            }
            write => write,
        };
        write
            .map(|write| Write { input: Some(bond.input), words, ..write })
            .map_err(|stop| Stop { input: Some(bond.input), ..stop })
    }

    pub(super) fn write(
        &self,
        field: &Field,
        want: Want,
        verdict: &Verdict,
        rivals: &[(NodeId, f64)],
    ) -> Result<Write, Stop> {
        let name = quoted(&field.label);
        let stop = |reason, obstacle, why: String| Stop::new(reason, obstacle, format!("{name} {why}")).at(field.id);
        if field.shape == Shape::Text && !self.may_type() {
            return Err(stop(
                Reason::PermissionRequired,
                Obstacle::Forbidden,
                "needs typing, which is ruled out".into(),
            ));
        }
        let is_suggested =
            self.brief.inputs.iter().any(|input| input.affixes.is_some() && want == Want::Value(input.value.clone()));
        let actions = match &want {
            Want::Value(value) if is_suggested => Ok(vec![Action {
                value: Some(value.clone()),
                state: Some(true),
                ..Action::new(ActionKind::Fill, Some(field.id))
            }]),
            _ if field.shows(self.page, &want) => Ok(Vec::new()),
            _ => field.actions(self.page, &want),
        };
        let actions = actions.map_err(|misfit| match misfit {
            Misfit::NoSuchOption(value) => {
                stop(Reason::UnresolvedInput, Obstacle::NoMatch, format!("has no option {}", value.shown()))
            }
            Misfit::SeveralOptions(_) => {
                stop(Reason::Ambiguous, Obstacle::Ambiguous, "has several options that fit".into())
            }
            Misfit::NoValue(value) => stop(
                Reason::MissingInput,
                Obstacle::MissingValue,
                format!("needs a value, and {} only describes one", value.shown()),
            ),
            Misfit::Unfit | Misfit::Disabled | Misfit::ReadOnly => {
                stop(Reason::UnresolvedInput, Obstacle::UnsupportedSelection, "cannot take the value".into())
            }
        })?;
        let choice = |action: Action| match rivals {
            [] => Choice::exact(action),
            _ => Choice { action, verdict: verdict.clone(), rivals: rivals.to_vec() },
        };
        Ok(Write {
            field: field.clone(),
            want,
            input: None,
            words: Vec::new(),
            choices: actions.into_iter().map(choice).collect(),
            is_semantic: false,
        })
    }

    /// A supplied value is matched by meaning only where `semanticInputs` allows it to be disclosed.
    fn by_meaning(&self, field: &Field, input: &Input, absent: Stop) -> Result<Write, Stop> {
        let offered =
            |&&option: &&NodeId| !self.page.is_disabled(option) && self.page[option].attribute(".value") != Some("");
        let options: Vec<NodeId> = field.members.iter().filter(offered).copied().collect();
        if input.items.is_some() || options.is_empty() {
            return Err(absent);
        }
        let text = &input.value.text;
        let prospect = |&option: &NodeId| {
            let name = self.page.label(option);
            Prospect {
                node: Some(option),
                operation: "select",
                evidence: relatedness(text, &name),
                name,
                is_allowed: true,
            }
        };
        let prospects: Vec<Prospect> = options.iter().map(prospect).collect();
        let floor = match &input.path {
            Some(path) => *self.rules.semantic.get(path).ok_or_else(|| Stop {
                obstacle: Obstacle::SemanticPermissionRequired,
                message: format!("{}; name {path} in semanticInputs to match it by meaning", absent.message),
                ..absent.clone()
            })?,
            None if prospects.iter().any(|prospect| prospect.evidence > 0.85) => 0.9,
            None => return Err(absent),
        };
        let verdict = self.ask(Topic::Option, text, text, &prospects, floor).ok_or_else(|| absent.clone())?;
        let rivals = super::rivals(verdict, &prospects);
        let Some(index) = verdict.picked() else {
            let obstacle = if verdict.outcome == Outcome::Unsure { Obstacle::LowConfidence } else { Obstacle::NoMatch };
            return Err(Stop { obstacle, rivals, ..absent });
        };
        let value = Value { origin: input.value.origin.clone(), ..plain(&prospects[index].name) };
        let write = self.write(field, Want::Value(value), verdict, &[(field.id, verdict.confidence)])?;
        Ok(Write { is_semantic: !matches!(input.value.origin, Origin::Plain), ..write })
    }

    /// Sets again, once, whatever the page has undone since it was written.
    pub(super) fn rewrites(&self, form: &Form) -> Option<Move> {
        let lost = |field: &Field| {
            self.ledger.written.iter().find(|written| {
                written.key == field.key && field.has_lost(self.page, &written.want) && !self.was_moved(form, field)
            })
        };
        let (field, written) = form.fields.iter().find_map(|field| Some((field, lost(field)?)))?;
        let mismatch = Stop::new(
            Reason::ValueMismatch,
            Obstacle::ValueMismatch,
            format!("{} does not keep its value", quoted(&field.label)),
        );
        let write = self
            .write(field, written.want.clone(), &Verdict::exact(Outcome::Picked(0)), &[])
            .ok()
            .filter(|_| written.attempts < 3);
        Some(write.map_or(Move::Stop(Stop { input: written.input, ..mismatch.at(field.id) }), |write| {
            Move::Write(vec![Write { input: written.input, ..write }])
        }))
    }

    /// Of two lists side by side, the first offers what a button between them moves to the second.
    pub(super) fn mover(&self, form: &Form, list: &Field) -> Option<NodeId> {
        let is_list = |field: &&Field| field.shape == Shape::List && field.takes_several(self.page);
        let other = form.fields.iter().filter(is_list).find(|other| other.id > list.id).filter(|_| is_list(&list))?;
        let between =
            self.controls.iter().copied().filter(|&id| list.id < id && id < other.id && !self.page.is_field(id));
        let moves = |&id: &NodeId| {
            let caption = crate::survey::caption(self.page, id);
            (crate::vocabulary::begins("mover", &caption) || caption == "next")
                && !crate::vocabulary::says("wholesale", &caption)
                && crate::survey::destination(self.page, id).is_none()
        };
        between.take(4).find(moves)
    }

    fn was_moved(&self, form: &Form, list: &Field) -> bool {
        self.mover(form, list).is_some() && self.progress.tried.contains(&format!("move {}", list.key))
    }
}
