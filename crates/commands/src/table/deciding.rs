//! `choose` and `ask`: decisions for agents that drive a browser with a tool of their own.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use indexmap::IndexMap;
use jev_embedded::EmbeddedJudge;
use jev_hosted::ask::AskRequest;
use jev_hosted::choose::{self, ABSTAIN, ChoiceRequest, REOBSERVE};
use jev_hosted::wire::{DecisionAnswer, DecisionQuestion, DecisionRequest, Reply, Tokens};
use jev_hosted::{Attempts, Fault, chunks, consult};
use jev_judge::meaning::{EQUIVALENT, MeaningQuestion};
use jev_judge::{Cascade, Inquiry, Question};
use jev_operations::{Code, Error, Operation, Result};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

use crate::describe::Types;
use crate::judges::custom::AskEngine;
use crate::judges::preview::ShownRequests;
use crate::judges::{Judges, error_of};
use crate::{Command, Exposure, Filter, command};

const CHOICE_BUDGET: Duration = Duration::from_secs(3);
/// The embedded judge says yes to a claim only when it is as sure as an assertion has to be.
const CLAIM_FLOOR: f64 = 0.8;

pub fn commands() -> Vec<Command> {
    let failed = |result: &Value| if result.get("error").is_some() { 2 } else { 0 };
    vec![
        command!("choose", ReadOnly, choose, "Pick an agent's next move among candidates that it lists.")
            .filter(Filter { exit_status: |_| 0, failure: None })
            .exposed(Exposure::Unlisted),
        command!("ask", ReadOnly, ask, "Answer choice, noul and score questions about a state that you give.")
            .filter(Filter { exit_status: failed, failure: Some(unanswered) })
            .exposed(Exposure::Unlisted)
            .lasting(Duration::from_secs(3601)),
    ]
}

pub fn requests(types: &mut Types) {
    types.request::<AskEngine>();
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
enum ChooseResult {
    Choice {
        schema: &'static str,
        selected_id: String,
        confidence: f64,
        reason: String,
        observation_id: String,
        #[schemars(with = "BTreeMap<String, f64>")]
        probabilities: IndexMap<String, f64>,
    },
    Shown(ShownRequests),
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
enum AskResult {
    Answered {
        #[schemars(with = "BTreeMap<String, DecisionAnswer>")]
        answers: IndexMap<String, DecisionAnswer>,
        usage: Tokens,
        latency_ms: u64,
    },
    Failed {
        error: String,
        detail: String,
    },
    Shown(ShownRequests),
}

async fn choose(op: &Operation, request: ChoiceRequest) -> Result<ChooseResult> {
    request.check().map_err(error_of)?;
    let floor = choose::floor(std::env::var("JEV_MIN_CONFIDENCE").ok().as_deref()).map_err(error_of)?;
    let judges = Judges::of(&op.session);
    let reply = |id: &str, confidence: f64, reason: &str, probabilities| ChooseResult::Choice {
        schema: "jev.action_choice_v1",
        selected_id: id.into(),
        confidence,
        reason: reason.into(),
        observation_id: request.observation_echo(),
        probabilities,
    };
    let embedded = judges.uses_embedded().then(|| choose_embedded(&request)).flatten();
    let embedded = embedded.filter(|(_, confidence)| *confidence >= floor);
    if request.show_request {
        let sent = (embedded.is_none() && !request.mock).then(|| request.to_decision());
        return show(&judges, sent).map(ChooseResult::Shown);
    }
    if request.mock {
        return Ok(reply(REOBSERVE, 0.0, "mock", IndexMap::new()));
    }
    if let Some((id, confidence)) = embedded {
        let rest = (1.0 - confidence) / (request.candidates.len() - 1) as f64;
        let share = |other: &str| if other == id { confidence } else { rest };
        let probabilities = request.candidates.iter().map(|other| (other.id.clone(), share(&other.id))).collect();
        return Ok(reply(id, confidence, "chosen", probabilities));
    }
    let answer = put(op, &judges, request.to_decision(), CHOICE_BUDGET).await;
    Ok(match answer.map(|mut reply| reply.answers.swap_remove(choose::QUESTION)) {
        Ok(Some(DecisionAnswer::Choice { choice, confidence, probabilities })) => match confidence >= floor {
            true => reply(&choice, confidence, "chosen", probabilities),
            false => reply(REOBSERVE, confidence, "low confidence", probabilities),
        },
        Ok(_) => unreachable!("a reply is checked against its request"),
        Err(fault @ Fault::Setting(_)) => return Err(error_of(fault)),
        Err(fault) => reply(REOBSERVE, 0.0, &format!("Jev unavailable ({})", fault.word()), IndexMap::new()),
    })
}

/// Whether a move that was made already should be made again depends on its outcome, which only a provider can read.
fn choose_embedded(request: &ChoiceRequest) -> Option<(&str, f64)> {
    let moves: Vec<_> = request.candidates.iter().filter(|c| c.id != REOBSERVE && c.id != ABSTAIN).collect();
    let descriptions: Vec<&str> = moves.iter().map(|candidate| candidate.description.as_str()).collect();
    let (index, confidence) = jev_embedded::choice::choose(&request.goal, &descriptions)?;
    let id = moves[index].id.as_str();
    request.history.iter().all(|past| past.selected_id.as_deref() != Some(id)).then_some((id, confidence))
}

async fn ask(op: &Operation, arguments: AskRequest) -> Result<AskResult> {
    let failed = |fault: Fault| Ok(AskResult::Failed { error: fault.word(), detail: fault.to_string() });
    let (judges, shows) = (Judges::of(&op.session), arguments.show_request);
    let (budget, mut request) = match arguments.budget().and_then(|budget| Ok((budget, arguments.into_decision()?))) {
        Ok(read) => read,
        Err(fault) => return failed(fault),
    };
    let order: Vec<String> = request.questions.keys().cloned().collect();
    let mut answers = match judges.uses_embedded() {
        true => tokio::time::timeout(budget / 2, ask_embedded(op, &request)).await.unwrap_or(Ok(IndexMap::new()))?,
        false => IndexMap::new(),
    };
    request.questions.retain(|id, _| !answers.contains_key(id));
    let remainder = (!request.questions.is_empty()).then_some(request);
    if shows {
        return show(&judges, remainder).map(AskResult::Shown);
    }
    let mut usage = Tokens::default();
    if let Some(request) = remainder {
        match put(op, &judges, request, budget.saturating_sub(op.started.elapsed())).await {
            Ok(reply) => {
                usage = reply.tokens;
                answers.extend(reply.answers);
            }
            Err(fault) => return failed(fault),
        }
    }
    let answers = order.iter().filter_map(|id| answers.swap_remove_entry(id)).collect();
    Ok(AskResult::Answered { answers, usage, latency_ms: op.started.elapsed().as_millis() as u64 })
}

/// The embedded judge can tell that a text bears out a claim. That it does not is no proof that the claim is false.
async fn ask_embedded(op: &Operation, request: &DecisionRequest) -> Result<IndexMap<String, DecisionAnswer>> {
    let (secrets, usage) = (op.session.secrets(), Mutex::default());
    let inquiry = Inquiry { secrets: Arc::clone(&secrets), deadline: op.deadline, max_candidates: 2, usage: &usage };
    let cascade = Cascade { judges: vec![Arc::new(EmbeddedJudge)] };
    let mut answers = IndexMap::new();
    for (id, question) in &request.questions {
        let DecisionQuestion::Noul { instructions: Value::String(claim), .. } = question else { continue };
        let Some(text) = request.state.as_str().filter(|_| !claim.contains(['?', '？'])) else { continue };
        let verdict = match MeaningQuestion::pose(text, claim, Default::default(), &secrets, CLAIM_FLOOR) {
            Ok(question) => cascade.decide(&[Question::Meaning(question)], &inquiry).await?.remove(0),
            Err(settled) => settled,
        };
        if verdict.picked() == Some(EQUIVALENT) {
            answers.insert(id.clone(), DecisionAnswer::Noul { noul: verdict.confidence });
        }
    }
    Ok(answers)
}

async fn put(
    op: &Operation,
    judges: &Judges,
    request: DecisionRequest,
    budget: Duration,
) -> std::result::Result<Reply, Fault> {
    let (engine, _) = judges.engine(&op.driver).ok_or(Fault::NoKey)?;
    let attempts = Attempts { deadline: Some(Instant::now() + budget), ..Attempts::default() };
    let late = |_| Fault::Timeout { origin: "the engine".into(), waited: budget };
    tokio::time::timeout(budget, consult(&*engine, request, attempts)).await.map_err(late)?
}

fn show(judges: &Judges, request: Option<DecisionRequest>) -> Result<ShownRequests> {
    let chunks = request.map(chunks).transpose().map_err(error_of)?;
    Ok(judges.preview()?.show(&chunks.unwrap_or_default()))
}

fn unanswered(error: &Error) -> Value {
    let word = match error.code() {
        Code::InvalidArgument => "invalid_request".into(),
        Code::Config => "invalid_config".into(),
        code => code.name().to_lowercase(),
    };
    json!({ "error": word, "detail": error.what() })
}
