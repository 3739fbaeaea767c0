//! Makes one move, and notes what it did.

use std::sync::Arc;
use std::time::{Duration, Instant};

use jev_judge::action::{Action, ActionKind};
use jev_language::instruction::Value;
use jev_operations::Code;
use jev_operations::act::{ActResult, Decided, carry_out};
use jev_operations::native::tabs::select_page;
use jev_operations::navigate::{GotoArguments, goto};
use jev_page::{Flags, Page, quoted};

use super::look::{QUIET, off_host};
use super::{End, Flow, Journey, Run};
use crate::brief::Input;
use crate::plan::{Authority, Choice, Move, Stop, Travel, Write, Written};
use crate::report::{EffectKind, EffectState, InputReport, Obstacle, Purpose, Reason, Resolution, RunStep};
use crate::survey::buttons::Risk;
use crate::survey::fields::{Field, Shape, Want};
use crate::survey::theme;

impl Run<'_> {
    pub(super) async fn make(&mut self, page: &Arc<Page>, next: Move) -> Flow<()> {
        self.remember(page);
        match next {
            Move::Write(writes) => self.write_all(page, writes).await?,
            Move::Travel(travel) => self.travel(page, travel).await?,
            Move::Step(choice) => {
                self.exchanges(true).await?;
                self.step(page, &choice).await?;
                self.journey.ends_proven = false;
                self.place_values(&[choice]);
                self.finish_task();
                self.settle(page, Duration::ZERO).await?;
            }
            Move::Send(choice, sending) => self.send(page, &choice, sending).await?,
            Move::Verify => self.verify(page).await?,
            Move::Back => self.back(page).await?,
            Move::Compose(field) => self.compose(page, &field).await?,
            Move::Copy(input, text) => {
                let input = &mut self.journey.brief.inputs[input];
                (input.value, input.source) = (Value::named("copied", &text), None);
            }
            Move::Done => {
                self.journey.ends_proven &= self.journey.progress.writes + self.journey.progress.moves == 0;
                self.place_subject();
                self.finish_task();
            }
            Move::Stop(stop) => return Err(stop.into()),
        }
        Ok(())
    }

    /// Takes one step under the caller's guards, and follows the dialog or the tab that it opens.
    pub(super) async fn step(&mut self, page: &Arc<Page>, choice: &Choice) -> Flow<()> {
        self.check_budget()?;
        let decided = Decided::new(
            self.op,
            Arc::clone(page),
            &self.journey.view,
            choice.action.clone(),
            &choice.verdict,
            Instant::now(),
        );
        let result = carry_out(self.op, &decided).await?;
        let events = result.events.clone();
        self.record(page, choice, result).await?;
        if let Some(url) = events.blocked.first() {
            return Err(off_host(url).into());
        }
        if events.dialog.is_some_and(|dialog| dialog.pending) {
            self.answer_dialog(choice.action.target.map(|id| page.label(id)).as_deref()).await?;
        }
        if let Some(popup) = events.popups.last() {
            select_page(self.op, popup.page_id).await?;
            self.op.record_popup();
            self.exchanges(true).await?;
        }
        Ok(())
    }

    pub(super) fn check_budget(&self) -> Flow<()> {
        match self.steps.len() < self.max_steps {
            true => Ok(()),
            false => Err(Stop::new(
                Reason::StepLimit,
                Obstacle::Budget,
                format!("the limit of {} steps is used up", self.max_steps),
            )
            .into()),
        }
    }

    async fn record(&mut self, page: &Page, choice: &Choice, result: ActResult) -> Flow<()> {
        let is_generated = |input: &Input| input.is_generated && Some(&input.value) == choice.action.value.as_ref();
        let generated = self.journey.brief.inputs.iter().any(is_generated);
        self.op.progress(&format!("step {}: {}", self.steps.len() + 1, result.plan.description));
        tracing::debug!(step = result.plan.description, confidence = result.plan.confidence, "goal");
        self.steps.push(RunStep { result, candidates: self.candidates(page, &choice.rivals), generated });
        self.keep_partial();
        if let Some(on_step) = self.on_step {
            self.op.call_back(on_step, serde_json::to_value(self.steps.last()).ok()).await?;
        }
        Ok(())
    }

    /// An alert is accepted, and a confirm that asks about no more than the goal does. Anything else is the person's.
    pub(super) async fn answer_dialog(&mut self, pressed: Option<&str>) -> Flow<()> {
        let dialog = self.op.pending_dialog().await?;
        let Journey { brief, rules, .. } = &self.journey;
        let risks = Risk::all_in(&dialog.message);
        let is_asked = |risk: Risk| {
            rules.authority == Authority::Instruction
                && (brief.asks_for(risk, "") || pressed.and_then(Risk::of) == Some(risk))
        };
        let fits = dialog.kind == "alert"
            || (dialog.kind == "confirm" && !self.steps.is_empty() && risks.into_iter().all(is_asked));
        if !fits {
            return Err(Stop::new(
                Reason::Dialog,
                Obstacle::Dialog,
                format!("the {} dialog {} needs an answer", dialog.kind, quoted(&dialog.message)),
            )
            .into());
        }
        let nothing = Arc::new(Page::from_walks(Vec::new()));
        let choice = Choice::exact(Action { state: Some(true), ..Action::new(ActionKind::Dialog, None) });
        self.check_budget()?;
        let mut decided = Decided::new(
            self.op,
            Arc::clone(&nothing),
            &self.journey.view,
            choice.action.clone(),
            &choice.verdict,
            Instant::now(),
        );
        decided.plan.action.dialog = Some(dialog.clone());
        let result = carry_out(self.op, &decided).await?;
        self.record(&nothing, &choice, result).await?;
        let complains = dialog.kind == "alert"
            && crate::survey::notices::complains(&dialog.message)
            && !self.journey.ledger.written.is_empty();
        if complains { Err(Stop::new(Reason::Validation, Obstacle::Validation, dialog.message).into()) } else { Ok(()) }
    }

    /// Text goes in one field after another. Any other input may change the form, so the page is looked at again.
    async fn write_all(&mut self, page: &Arc<Page>, writes: Vec<Write>) -> Flow<()> {
        if let Some(form) = writes.first().map(|write| page.form_of(write.field.id).or(page.modal()).unwrap_or(0)) {
            self.note_region(page, form, Purpose::Act);
        }
        let changes_form = |write: &Write| write.field.shape != Shape::Text && !write.choices.is_empty();
        let is_twin = |at: usize| {
            writes[at].input.is_some() && writes[at + 1..].iter().any(|later| later.input == writes[at].input)
        };
        for (at, write) in writes.iter().enumerate() {
            if changes_form(write) {
                self.exchanges(true).await?;
            }
            for choice in &write.choices {
                self.step(page, choice).await?;
            }
            // An input with two fields is placed once the second has it.
            self.note_write(page, write, !is_twin(at));
            if changes_form(write)
                && !(0..=at).any(|done| {
                    writes[done].input.is_some()
                        && writes[at + 1..].iter().any(|later| later.input == writes[done].input)
                })
            {
                if self.is_exchanging().await? {
                    self.settle(page, Duration::ZERO).await?;
                }
                break;
            }
        }
        Ok(())
    }

    fn note_write(&mut self, page: &Page, write: &Write, is_placed: bool) {
        let path = write.input.and_then(|input| self.journey.brief.inputs[input].path.clone());
        if !write.choices.is_empty() {
            self.add_effect(EffectKind::Input, EffectState::Observed, path.clone());
        }
        let plan =
            self.steps.last().map(|step| &step.result.plan).filter(|_| write.is_semantic && !write.choices.is_empty());
        let resolution = plan.map(|plan| Resolution {
            source: "semantic",
            confidence: plan.confidence,
            threshold: path.and_then(|path| self.journey.rules.semantic.get(&path).copied()).unwrap_or_default(),
            options: plan.action.option.iter().cloned().collect(),
            model: plan.decision.model.clone(),
            models: plan.decision.models.clone(),
        });
        let Journey { ledger, progress, inputs, .. } = &mut self.journey;
        let field = &write.field;
        let is_same =
            |known: &Written| known.key == field.key && (!field.takes_several(page) || known.want == write.want);
        let attempts = ledger.written.iter().find(|known| is_same(known)).map_or(0, |known| known.attempts) + 1;
        ledger.written.retain(|known| !is_same(known));
        let (is_typed, is_secret) = (field.shape == Shape::Text, page[field.id].is(Flags::SECRET));
        // A record shows an option's label, though the value may be what the form sends.
        let label_of = |value: &Value| match field.option(page, value) {
            jev_judge::action::OptionMatch::One(option) if field.has_options() => {
                Value { text: page.label(option), ..value.clone() }
            }
            _ => value.clone(),
        };
        let want = if let Want::Value(value) = &write.want { Want::Value(label_of(value)) } else { write.want.clone() };
        ledger.written.push(Written {
            key: field.key.clone(),
            label: field.label.clone(),
            want,
            input: write.input,
            is_typed,
            is_secret,
            attempts,
        });
        progress.writes += 1;
        if let Some(input) = write.input {
            let report = &mut inputs[input];
            report.target.get_or_insert_with(|| self.op.mask(&field.label));
            report.resolution = resolution.or(report.resolution.take());
        }
        if is_placed {
            progress.used.extend(&write.words);
            ledger.applied.extend(write.input);
        }
    }

    async fn travel(&mut self, page: &Arc<Page>, travel: Travel) -> Flow<()> {
        self.exchanges(true).await?;
        let mut now = Arc::clone(page);
        for (at, choice) in travel.choices.iter().enumerate() {
            let mut choice = choice.clone();
            if at > 0 {
                // Typing may have redrawn the page around the field.
                now = self.look().await?;
                let Some(id) = choice.action.target.and_then(|id| now.find(page.address(id))) else { break };
                (choice.action.target, choice.rivals) = (Some(id), vec![(id, 1.0)]);
            }
            match self.step(&now, &choice).await {
                // What cannot be reached is a dead end, and there may be another way.
                Err(End::Failed(error)) if error.code() == Code::TargetObscured => {
                    self.journey.progress.tried.insert(travel.key);
                    return Ok(());
                }
                outcome => outcome?,
            }
        }
        self.place_values(&travel.choices);
        let progress = &mut self.journey.progress;
        let used = progress.used.clone();
        progress.tried.insert(travel.key);
        progress.used.extend(travel.words);
        progress.moves += 1;
        progress.blind =
            if travel.is_blind { (progress.blind.0 + 1, progress.blind.1 + 1) } else { (progress.blind.0, 0) };
        progress.is_located = travel.locates || (progress.is_located && !travel.is_blind);
        progress.is_opened = travel.opens || (progress.is_opened && !travel.is_blind);
        progress.has_queried |= travel.choices.len() > 1;
        if travel.locates {
            self.place_subject();
        }
        self.settle(page, QUIET).await?;
        if self.page.as_ref().is_some_and(|after| after.main().url != page.main().url)
            && page.main().url.starts_with("http")
        {
            self.journey.progress.trail.push((page.main().url.clone(), used));
        }
        Ok(())
    }

    fn place_values(&mut self, choices: &[Choice]) {
        let is_typed = |input: &Input| choices.iter().any(|choice| choice.action.value.as_ref() == Some(&input.value));
        self.place(is_typed);
    }

    /// A value that says which record is meant has served once that record is found.
    pub(super) fn place_subject(&mut self) {
        let query = self.journey.brief.tasks[self.journey.task].subject.as_ref().map(|subject| subject.query.clone());
        self.place(|input| Some(&input.value) == query.as_ref());
    }

    fn place(&mut self, is_placed: impl Fn(&Input) -> bool) {
        let Journey { brief, ledger, .. } = &mut self.journey;
        ledger.applied.extend((0..brief.inputs.len()).filter(|&input| is_placed(&brief.inputs[input])));
    }

    /// Opens the earlier address again. History could send a form a second time.
    async fn back(&mut self, page: &Arc<Page>) -> Flow<()> {
        self.check_budget()?;
        let Some((url, used)) = self.journey.progress.trail.pop() else { return Ok(()) };
        let choice = Choice::exact(Action { key: Some("BrowserBack".into()), ..Action::new(ActionKind::Press, None) });
        let plan = Decided::new(
            self.op,
            Arc::clone(page),
            &self.journey.view,
            choice.action.clone(),
            &choice.verdict,
            Instant::now(),
        )
        .plan;
        self.op.permit_action(&plan, &plan.description).await?;
        self.op.permit_command(&serde_json::json!({ "command": "navigate_back" }), &plan.description).await?;
        let events = goto(self.op, GotoArguments { url }).await?;
        self.record(page, &choice, ActResult { status: events.status(), plan, events }).await?;
        let progress = &mut self.journey.progress;
        (progress.used, progress.blind.1, progress.is_located, progress.is_opened) = (used, 0, false, false);
        self.settle(page, QUIET).await
    }

    async fn compose(&mut self, page: &Arc<Page>, field: &Field) -> Flow<()> {
        self.journey.progress.tried.insert(field.key.clone());
        let Some(writer) = self.writer else { return Ok(()) };
        let mask = |text: &str| self.op.mask(text);
        let Some(text) =
            writer.write(&mask(&self.journey.brief.text), &mask(&field.label), &mask(&theme(page))).await?
        else {
            return Ok(());
        };
        let Journey { brief, inputs, task, .. } = &mut self.journey;
        let value = Value::named("generated", &text);
        brief.inputs.push(Input { task: Some(*task), is_generated: true, ..Input::new(value.clone()) });
        inputs.push(InputReport::default());
        let choices =
            vec![Choice::exact(Action { value: Some(value.clone()), ..Action::new(ActionKind::Fill, Some(field.id)) })];
        let write = Write {
            field: field.clone(),
            want: Want::Value(value),
            input: Some(inputs.len() - 1),
            words: Vec::new(),
            choices,
            is_semantic: false,
        };
        self.write_all(page, vec![write]).await
    }
}
