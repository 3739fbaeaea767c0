//! A task that gives its step in so many words: "click Save", "enter X as the name".

use jev_judge::action::{Action, ActionKind, Direction, Exact, exact};
use jev_judge::{Outcome, Verdict};
use jev_language::instruction::{Origin, Step, literal};
use jev_language::ordinals::ordinals;
use jev_language::words::{fold, words};
use jev_page::{NodeId, quoted};

use super::fill::Fitting;
use super::{Choice, Move, Planner, Sending, Stop, Write};
use crate::brief::Affixes;
use crate::report::{Obstacle, Reason};
use crate::survey::buttons::{Button, Role};
use crate::survey::fields::Want;
use crate::survey::forms::{Form, forms};
use crate::survey::is_chrome;

impl Planner<'_> {
    /// In "Select File > Export", the last is the target and the rest is the way there.
    fn step(&self) -> Step {
        let values = self.brief.inputs.iter().filter(|input| input.path.is_some()).map(|input| input.value.clone());
        match self.task.text.rsplit_once('>').filter(|(way, _)| !way.contains('"')) {
            Some((_, last)) => Step::parse(&format!("click \"{}\"", last.trim()), Vec::new()),
            None => Step::parse(&self.task.text, values.collect()),
        }
    }

    /// What the step calls its target.
    fn name(&self) -> String {
        let quoted = self.task.words().map(|at| &self.brief.words[at]).find(|word| word.quotation.is_some());
        let last = self.task.text.rsplit_once('>').map(|(_, last)| last.trim().to_owned());
        quoted
            .map(|word| word.text.clone())
            .or(last)
            .unwrap_or_else(|| self.brief.naming(self.task.parts.first().map_or(0..0, |part| part.words.clone())))
    }

    /// The step's action by the single-step judges, once they have been asked.
    fn judged(&self, step: Step) -> Option<Choice> {
        let Some(answer) = &self.answers.step else {
            self.needs.borrow_mut().step = Some(step);
            return None;
        };
        let (action, verdict) = answer.clone()?;
        Some(Choice { rivals: action.target.map(|id| (id, verdict.confidence)).into_iter().collect(), action, verdict })
    }

    fn is_waiting(&self) -> bool {
        let needs = self.needs.borrow();
        needs.concealed || needs.step.is_some()
    }

    pub(super) fn gesture(&self) -> Move {
        let (step, name) = (self.step(), self.name());
        let as_written = |action: &Action| action.target.is_some_and(|id| self.page.label(id) == name);
        let folded_as_written = || self.reveal(|_, text| f32::from(text == name));
        let action = match exact(self.page, &step) {
            Exact::Found(action) if as_written(&action) || !self.task.text.contains('"') => Some(action),
            Exact::Found(action) => return folded_as_written().unwrap_or_else(|| self.take(Choice::exact(action))),
            Exact::Ambiguous(actions) => {
                match actions.iter().filter(|action| as_written(action)).collect::<Vec<_>>().as_slice() {
                    [only] => Some((*only).clone()),
                    _ => {
                        let ids: Vec<NodeId> = actions.iter().filter_map(|action| action.target).collect();
                        return Move::Stop(Stop::ambiguous(
                            format!("{} fits {} elements", quoted(&self.task.text), ids.len()),
                            &ids,
                        ));
                    }
                }
            }
            Exact::Refused(..) | Exact::Nothing => None,
        };
        if let Some(action) = action {
            return self.take(Choice::exact(action));
        }
        let key = literal(&name);
        if let Some(opening) =
            folded_as_written().or_else(|| self.reveal(|_, text| f32::from(!key.is_empty() && literal(text) == key)))
        {
            return opening;
        }
        let nothing = || Move::Stop(self.dead_end());
        if self.is_waiting() {
            return nothing();
        }
        match self.judged(step) {
            Some(choice) => self.take(choice),
            None => self
                .by_name_alone(&name)
                .or_else(|| self.sole_control(&name))
                .or_else(|| self.unopened(0))
                .or_else(|| self.turn_page().filter(|_| ordinals(&words(&name)).is_empty()))
                .unwrap_or_else(nothing),
        }
    }

    /// A quoted name that one control bears, where the other words only say what it looks like. A cross closes.
    fn by_name_alone(&self, name: &str) -> Option<Move> {
        let is_only_name = self.task.words().filter(|&at| self.brief.words[at].is_name).count() == 1;
        let name = if matches!(name, "x" | "X" | "×") { "close" } else { name };
        let Exact::Found(action) = exact(self.page, &Step::parse(&format!("click \"{name}\""), Vec::new())) else {
            return None;
        };
        let is_in_row = self.page.closest(action.target?, |node| node.role == "row").is_some();
        (is_only_name && !is_in_row && self.clicks()).then(|| self.take(Choice::exact(action)))
    }

    fn clicks(&self) -> bool {
        ["click", "tap", "press", "hit"].iter().any(|verb| self.task.text.to_lowercase().starts_with(verb))
    }

    /// "Click the button", "expand the section": a step with no name, where one control is of its sort or at its position.
    fn sole_control(&self, name: &str) -> Option<Move> {
        let page = &**self.page;
        let says = |list: &str| self.task.words().any(|at| self.brief.words[at].is(list));
        let verb = self.brief.words[self.task.parts.first()?.words.start.checked_sub(1)?].lower.as_str();
        let fits = |&id: &NodeId| match verb {
            "expand" => page.expanded(id) == Some(false),
            _ if says("toggle-noun") && !self.task.text.contains("radio") => page[id].role == "checkbox",
            _ if says("toggle-noun") => page[id].role == "radio",
            _ if says("text-noun") => page[id].role == "textbox" && (verb != "scroll" || page[id].tag == "textarea"),
            _ => self.task.words().any(|at| self.brief.words[at].lower == page[id].role),
        };
        // In "click a checkbox", any will do.
        let is_any = self.clicks()
            && self.task.words().any(|at| matches!(self.brief.words[at].lower.as_str(), "a" | "an" | "any"));
        let is_such = |&id: &NodeId| page[id].input_type() == name || page[id].tag == name;
        if let Some(id) = self.controls.iter().copied().find(is_such).filter(|_| is_any && !name.is_empty()) {
            return Some(self.take(Choice::click(id)));
        }
        let found: Vec<NodeId> = self.controls.iter().copied().filter(fits).collect();
        let said = words(name);
        let (at, rest) = match ordinals(&said).first() {
            Some((span, ordinal)) => (ordinal.index(found.len())?, said.len() - span.len()),
            None => ((found.len() == 1).then_some(0)?, said.len()),
        };
        let action = |kind| Action::new(kind, Some(found[at]));
        let action = match (verb, said.as_slice()) {
            ("scroll", [end]) if end == "bottom" || end == "end" => {
                Action { direction: Some(Direction::Bottom), ..action(ActionKind::Scroll) }
            }
            _ if rest > 0 => return None,
            ("focus", _) => action(ActionKind::Focus),
            ("check" | "tick" | "select", _) if page.checked(found[at]).is_some() => action(ActionKind::Check),
            _ if self.clicks() || verb == "expand" => action(ActionKind::Click),
            _ => return None,
        };
        Some(self.take(Choice::exact(action)))
    }

    /// A step that sends a form gets a form's care: all values in, and checked again.
    fn take(&self, choice: Choice) -> Move {
        let Some(id) = choice.action.target.filter(|&id| id != 0) else { return Move::Step(choice) };
        if !self.rules.allows(&self.page.frames[self.page[id].frame].url) {
            return Move::Stop(Stop::new(
                Reason::PermissionRequired,
                Obstacle::HostNotAllowed,
                "the element is in a frame of a host that is not allowed",
            ));
        }
        let is_click = choice.action.kind == ActionKind::Click;
        if let Some(stop) = self.objection(id).filter(|_| is_click) {
            return Move::Stop(stop);
        }
        let button = Button::of(self.page, id).filter(|_| is_click);
        let is_enter = choice.action.key.as_deref() == Some("Enter");
        let forms = forms(self.page, &self.controls, None);
        let holds = |form: &&Form| {
            form.buttons.iter().any(|own| own.id == id) || (is_enter && form.fields.iter().any(|field| field.id == id))
        };
        let sends = is_enter || button.as_ref().is_some_and(|button| button.goes_forward());
        if let Some(form) = forms.iter().find(holds).filter(|_| sends) {
            let fitting = Fitting { form, binding: self.bind(form, &self.pending(false), false), is_begun: true };
            let is_commit = button.as_ref().is_some_and(|button| button.role == Role::Commit);
            let hindrance = || {
                self.leftover(&fitting)
                    .filter(|_| is_commit)
                    .or_else(|| self.gate(form.root, &form.fields))
                    .map(Move::Stop)
            };
            if let Some(next) = self.writes(&fitting).or_else(|| self.rewrites(form)).or_else(hindrance) {
                return next;
            }
        }
        let confirms_later =
            self.brief.tasks[self.index + 1..].iter().any(|task| task.aim == crate::brief::Aim::Gesture);
        match button.map(|button| button.role) {
            Some(Role::Commit | Role::SignIn | Role::Other)
                if sends && !self.ledger.written.is_empty() && !confirms_later =>
            {
                self.sending(choice, Sending::Commit)
            }
            None if is_enter && !self.ledger.written.is_empty() && !self.page.is_search_field(id) => {
                self.sending(choice, Sending::Commit)
            }
            _ => Move::Step(choice),
        }
    }

    pub(super) fn enter(&self) -> Move {
        if let Some(copying) = self.copying() {
            return copying;
        }
        let forms = forms(self.page, &self.controls, None);
        let pending = self.pending(false);
        let own: Vec<usize> =
            pending.iter().copied().filter(|&input| self.brief.inputs[input].task == Some(self.index)).collect();
        let has_own = self.brief.inputs.iter().any(|input| input.task == Some(self.index));
        let pending = if has_own && !self.is_last() { own.clone() } else { pending };
        if self.task.text.contains('>') && !self.task.text.contains('"') {
            return self.gesture();
        }
        let is_copied = own.iter().any(|&input| {
            self.brief.inputs[input].path.is_none() && matches!(self.brief.inputs[input].value.origin, Origin::Named(_))
        });
        let is_single = !is_copied && self.progress.writes == 0 && self.task.parts.len() == 1 && pending.len() <= 1;
        if let (true, Exact::Found(action)) = (is_single, exact(self.page, &self.step())) {
            let places_datum =
                action.value.is_some() || pending.iter().all(|&input| self.brief.inputs[input].path.is_none());
            if places_datum && self.brief.inputs.iter().all(|input| input.affixes.is_none()) {
                return self.as_write(Choice::exact(action), &forms, &pending);
            }
        }
        let fitting = match self.best_form(&forms, &pending) {
            Ok(fitting) => fitting,
            Err(stop) => return Move::Stop(stop),
        };
        if let Some(next) =
            fitting.as_ref().and_then(|fitting| self.writes(fitting).or_else(|| self.rewrites(fitting.form)))
        {
            return next;
        }
        let is_empty = self.task.words().all(|at| !self.brief.words[at].is_content()) && pending.is_empty();
        let leftover = fitting.as_ref().and_then(|fitting| Some((fitting, self.leftover(fitting)?)));
        match leftover {
            Some((fitting, stop)) if self.progress.writes > 0 => {
                let has_next = fitting.form.buttons.iter().any(|button| button.role == Role::Advance);
                self.reveal_fields(fitting.form, fitting)
                    .unwrap_or_else(|| if has_next { self.send(fitting.form, true, false) } else { Move::Stop(stop) })
            }
            _ if self.progress.writes > 0 && self.has_unmade_choice() => Move::Stop(Stop::new(
                Reason::UnresolvedInput,
                Obstacle::NoMatch,
                format!("not all of {} is offered", quoted(&self.task.text)),
            )),
            _ if self.progress.writes > 0 || is_empty => self.suggestion().unwrap_or(Move::Done),
            _ if own.iter().all(|&input| self.brief.inputs[input].path.is_none())
                && (has_own || pending.is_empty()) =>
            {
                match self.gesture() {
                    Move::Step(choice) => self.as_write(choice, &forms, &pending),
                    other => other,
                }
            }
            _ => self.route(false),
        }
    }

    /// Whether one item of a list of choices, as in "tick red, green and blue", has found nothing.
    fn has_unmade_choice(&self) -> bool {
        let is_telling = |at: usize| self.brief.words[at].is_content() && !self.brief.words[at].is_control_noun();
        let is_met = |at: usize| self.progress.used.contains(&at) || self.brief.words[at].value.is_some();
        self.task.parts.len() > 1
            && self.task.parts.iter().any(|part| part.words.clone().any(is_telling) && !part.words.clone().any(is_met))
    }

    /// Notes which field and input a single step is about, so that it is checked again and read back.
    fn as_write(&self, choice: Choice, forms: &[Form], pending: &[usize]) -> Move {
        let field = forms.iter().flat_map(|form| &form.fields).find(|field| Some(field.id) == choice.action.target);
        let (Some(field), Some(value)) = (field, choice.action.value.clone()) else { return self.take(choice) };
        let is_it =
            |&input: &usize| self.brief.inputs[input].value == value || !matches!(value.origin, Origin::Named(_));
        match self.write(field, Want::Value(value.clone()), &Verdict::exact(Outcome::Picked(0)), &[]) {
            Err(stop) if stop.obstacle == Obstacle::Forbidden => Move::Stop(stop),
            _ if choice.action.kind == ActionKind::Deselect => Move::Step(choice),
            _ => {
                let (input, words) = (pending.iter().copied().find(is_it), self.task.words().collect());
                Move::Write(vec![Write {
                    field: field.clone(),
                    want: Want::Value(value),
                    input,
                    words,
                    choices: vec![choice],
                    is_semantic: false,
                }])
            }
        }
    }

    /// The suggestion that starts and ends as the task says, once its start has been typed.
    fn suggestion(&self) -> Option<Move> {
        let Affixes { start, end } = self
            .brief
            .inputs
            .iter()
            .filter(|input| input.task == Some(self.index))
            .find_map(|input| input.affixes.as_ref())?;
        let page = &**self.page;
        let fits = |&id: &NodeId| {
            let name = fold(&page.text_of(page.subtree(id), 200));
            name.starts_with(&fold(start)) && name.ends_with(&fold(end))
        };
        let mut items =
            page.ids().filter(|&id| page[id].has_role(&["option", "listitem", "menuitem"]) && !is_chrome(page, id));
        let absent = || Move::Stop(Stop::new(Reason::NoMatch, Obstacle::NoMatch, "no suggestion fits"));
        Some(items.find(fits).map_or_else(absent, |id| Move::Step(Choice::click(id))))
    }
}
