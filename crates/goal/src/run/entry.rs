//! `run` and `resume`: their arguments, and the continuations that join them.

use std::collections::{HashMap, VecDeque};
use std::sync::Mutex;
use std::time::Duration;

use jev_operations::hosts::Hosts;
use jev_operations::native::assert::AssertArguments;
use jev_operations::requests::AwaitHappening;
use jev_operations::values::check_instruction;
use jev_operations::{Code, Held, Operation, Result, View};
use jev_page::{Page, is_ref};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Journey, Run};
use crate::brief::{Brief, GoalValues, Input};
use crate::plan::{Authority, Rules};
use crate::report::{InputReport, RunResult};
use crate::survey::place;

const MOST_CONTINUATIONS: usize = 32;

#[derive(Deserialize, JsonSchema)]
pub struct RunArguments {
    /// The goal in plain words, such as "Add a supplier with the given name and email".
    pub instruction: String,
    #[serde(flatten)]
    pub options: Options,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ResumeArguments {
    pub continuation_id: String,
    #[serde(flatten)]
    pub options: Options,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Options {
    #[serde(default)]
    pub values: GoalValues,
    /// Arguments of `assert`, one or several, that must hold at the end.
    pub expect: Option<Expectations>,
    pub until: Option<Held>,
    pub on_step: Option<Held>,
    pub max_steps: Option<usize>,
    pub max_decisions: Option<usize>,
    pub decision_retries: Option<u8>,
    pub settle_timeout_ms: Option<u64>,
    /// Values, by JSON Pointer, that may be disclosed to match an option by meaning, each with its threshold.
    pub semantic_inputs: Option<HashMap<String, f64>>,
    /// Hosts beside the one that the goal starts on.
    pub allow_hosts: Option<Hosts>,
    #[serde(flatten)]
    pub view: View,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Expectations {
    Several(Vec<AssertArguments>),
    One(Box<AssertArguments>),
}

/// A journey as it stopped, and where.
struct Kept {
    id: String,
    journey: Journey,
    origin: String,
    /// Set while a form holds input that has not been sent.
    form_place: Option<String>,
}

#[derive(Default)]
struct Continuations(Mutex<VecDeque<Kept>>);

fn origin(url: &str) -> String {
    url::Url::parse(url).map(|url| url.origin().ascii_serialization()).unwrap_or_default()
}

pub(super) fn keep(op: &Operation, journey: &Journey, page: Option<&Page>) -> String {
    let form_place = page
        .filter(|_| journey.unproven.is_none() && !journey.ledger.written.is_empty() && !journey.ledger.is_past_gate)
        .map(place);
    let (id, origin) = (journey.id.clone(), page.map(|page| origin(&page.main().url)).unwrap_or_default());
    forget(op, &id);
    let continuations = op.session.extension::<Continuations>();
    let mut kept = continuations.0.lock().expect("not poisoned");
    kept.push_front(Kept { id: id.clone(), journey: journey.clone(), origin, form_place });
    kept.truncate(MOST_CONTINUATIONS);
    id
}

pub(super) fn forget(op: &Operation, id: &str) {
    op.session.extension::<Continuations>().0.lock().expect("not poisoned").retain(|kept| kept.id != id);
}

pub async fn run(op: &Operation, RunArguments { instruction, options }: RunArguments) -> Result<RunResult> {
    begin(op, &instruction, options).await?.go().await
}

pub async fn begin<'a>(op: &'a Operation, instruction: &str, options: Options) -> Result<Run<'a>> {
    check_instruction(instruction)?;
    if options.view.scope.as_deref().is_some_and(is_ref) {
        return Err(
            Code::InvalidArgument.error("a goal's scope must be a CSS selector, since a ref does not outlive its page")
        );
    }
    let brief = Brief::read(instruction.trim(), supplied(op, &options.values)?);
    if brief.tasks.is_empty() {
        return Err(Code::InvalidArgument.error("the instruction asks for nothing to be done"));
    }
    let hosts = op
        .session
        .settings
        .allow_hosts
        .clone()
        .unwrap_or_default()
        .with_host_of(&op.ask(&AwaitHappening { ms: 0 }).await?.url);
    let journey = Journey {
        id: format!("c{:016x}", fastrand::u64(..)),
        inputs: vec![InputReport::default(); brief.inputs.len()],
        view: options.view.clone(),
        rules: Rules {
            hosts,
            authority: Authority::Instruction,
            semantic: HashMap::new(),
            has_writer: false,
            is_checked: false,
        },
        brief,
        expect: Vec::new(),
        task: 0,
        progress: Default::default(),
        ledger: Default::default(),
        effects: Vec::new(),
        checkpoints: Vec::new(),
        regions: Vec::new(),
        seen: Vec::new(),
        unproven: None,
        has_doubt: false,
        ends_proven: false,
    };
    equip(op, journey, options)
}

pub async fn resume(
    op: &Operation,
    ResumeArguments { continuation_id, options }: ResumeArguments,
) -> Result<RunResult> {
    let page = op.observe(&View::default()).await?;
    let mut journey = {
        let continuations = op.session.extension::<Continuations>();
        let all = continuations.0.lock().expect("not poisoned");
        let kept = all
            .iter()
            .find(|kept| kept.id == continuation_id)
            .ok_or_else(|| Code::ContinuationNotFound.error("no such continuation is waiting"))?;
        if kept.origin != origin(&page.main().url)
            || kept.form_place.as_ref().is_some_and(|known| *known != place(&page))
        {
            return Err(Code::ContinuationContextChanged.error("the page is no longer where the run stopped"));
        }
        kept.journey.clone()
    };
    if options.view != View::default() && options.view != journey.view {
        return Err(Code::ContinuationConflict.error("resume cannot change the scope"));
    }
    for input in supplied(op, &options.values)? {
        match journey.brief.inputs.iter().find(|known| known.path == input.path) {
            Some(known) if known.value == input.value => {}
            Some(_) => return Err(Code::ContinuationConflict.error(format!("resume cannot alter {}", input.shown()))),
            None => {
                journey.brief.inputs.push(input);
                journey.inputs.push(InputReport::default());
            }
        }
    }
    equip(op, journey, options)?.go().await
}

/// Reads the caller's values, and from now on hides them.
fn supplied(op: &Operation, values: &GoalValues) -> Result<Vec<Input>> {
    let inputs = values.inputs()?;
    for input in inputs.iter().filter(|input| input.switch.is_none()) {
        for (index, value) in input.members().iter().enumerate() {
            op.session.keep_secret(&value.key(), &value.text);
            op.note_nested(&value.key(), &value.text, input.items.is_some().then_some(index));
        }
    }
    Ok(inputs)
}

fn equip(op: &Operation, mut journey: Journey, options: Options) -> Result<Run<'_>> {
    let invalid = |what: String| Err(Code::InvalidArgument.error(what));
    if options.max_steps == Some(0) || options.max_decisions == Some(0) {
        return invalid("maxSteps and maxDecisions must be at least 1".into());
    }
    for (path, threshold) in options.semantic_inputs.unwrap_or_default() {
        if !journey.brief.inputs.iter().any(|input| input.path.as_ref() == Some(&path))
            || !(0.0..=1.0).contains(&threshold)
        {
            return invalid(format!(
                "semanticInputs must map the JSON Pointer of a value to a threshold from 0 to 1, and {path:?} does not"
            ));
        }
        journey.rules.semantic.insert(path, threshold);
    }
    match options.expect {
        Some(Expectations::Several(assertions)) => journey.expect = assertions,
        Some(Expectations::One(assertion)) => journey.expect = vec![*assertion],
        None => {}
    }
    journey.expect.iter().try_for_each(AssertArguments::check)?;
    journey.rules.hosts = journey.rules.hosts.and(&options.allow_hosts.unwrap_or_default());
    journey.rules.is_checked = options.until.is_some() || !journey.expect.is_empty();
    Ok(Run {
        op,
        journey,
        until: options.until,
        on_step: options.on_step,
        max_steps: options.max_steps.unwrap_or(100),
        max_decisions: options.max_decisions.unwrap_or(32),
        settle: Duration::from_millis(options.settle_timeout_ms.unwrap_or(2000)),
        writer: None,
        sign: None,
        shuns_credentials: false,
        steps: Vec::new(),
        decisions: 0,
        answers: Default::default(),
        page: None,
    })
}
