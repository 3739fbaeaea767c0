//! Refusals that teach: what was close, and what would settle it.

use jev_judge::action::{Action, ActionQuestion, Misfit};
use jev_judge::{Outcome, Verdict};
use jev_language::instruction::{Step, Value};
use jev_page::{NodeId, Page, clip, quoted};
use serde_json::json;

use crate::{Code, Error, Operation};

const LISTED: usize = 6;

fn said(op: &Operation, step: &Step) -> String {
    quoted(&clip(&op.mask(&step.text), 200))
}

/// Lists some nodes with their refs, in the message and in `details.candidates`.
pub(super) fn with_candidates(error: Error, op: &Operation, page: &Page, ids: &[NodeId]) -> Error {
    let shown: Vec<_> = ids.iter().take(LISTED).map(|&id| (op.element(page, id), op.line(page, id))).collect();
    let more = (ids.len() > LISTED).then(|| format!("and {} more", ids.len() - LISTED));
    let lines = shown
        .iter()
        .map(|(element, line)| format!("{}  {line}{}", element.id, if element.disabled { " (disabled)" } else { "" }));
    let candidates: Vec<_> = shown.iter().map(|(element, _)| element).collect();
    error.listing(lines.chain(more)).with("details", json!({ "candidates": candidates }))
}

pub(super) fn ambiguous(op: &Operation, page: &Page, step: &Step, actions: &[&Action]) -> Error {
    let differ_in_target = actions.iter().any(|action| action.target != actions[0].target);
    let telling = |action: &&Action| {
        action.destination.or(action.options.first().copied()).filter(|_| !differ_in_target).or(action.target)
    };
    let ids: Vec<NodeId> = actions.iter().filter_map(telling).collect();
    let what = format!("{} fits {} elements; nothing was done", said(op, step), ids.len());
    with_candidates(Code::AmbiguousTarget.error(what), op, page, &ids)
}

pub(super) fn misfit(op: &Operation, page: &Page, id: NodeId, misfit: &Misfit) -> Error {
    let target = op.line(page, id);
    let no_match = |why: &str| Code::NoMatch.error(format!("{target} {why}; nothing was done"));
    match misfit {
        Misfit::Unfit => no_match("cannot take this step"),
        Misfit::Disabled if page.is_disabled(id) => no_match("is disabled").advice("Do first whatever enables it."),
        Misfit::Disabled => no_match("has that option, but it is disabled"),
        Misfit::ReadOnly => no_match("is read-only"),
        Misfit::NoValue(value) => {
            no_match(&format!("fits, but {} is not the name of a value", op.mask(&value.shown())))
                .advice("Pass the text in values and name it, or put it in quotation marks.")
        }
        Misfit::NoSuchOption(value) => {
            let listed: Vec<NodeId> = page.options(id).collect();
            no_such_option(op, page, &target, value, if listed.is_empty() { page.controls_in(id) } else { &listed })
        }
        Misfit::SeveralOptions(options) => several_options(op, page, &target, options),
    }
}

fn option_lines(op: &Operation, page: &Page, options: &[NodeId]) -> Vec<String> {
    let label = |&option: &NodeId| quoted(&op.describe(page, |describer, _| describer.show(&page.label(option), 80)));
    let more = (options.len() > 2 * LISTED).then(|| format!("and {} more", options.len() - 2 * LISTED));
    options.iter().take(2 * LISTED).map(label).chain(more).collect()
}

pub(crate) fn no_such_option(op: &Operation, page: &Page, target: &str, value: &Value, options: &[NodeId]) -> Error {
    let offers = if options.is_empty() { "" } else { ". It offers:" };
    let what = format!("{target} has no option {}; nothing was chosen{offers}", op.mask(&value.shown()));
    Code::NoMatch.error(what).listing(option_lines(op, page, options))
}

pub(crate) fn several_options(op: &Operation, page: &Page, target: &str, options: &[NodeId]) -> Error {
    let what = format!("{} options of {target} fit; nothing was chosen", options.len());
    Code::AmbiguousSelection.error(what).listing(option_lines(op, page, options))
}

pub(super) fn undecided(op: &Operation, question: &ActionQuestion, verdict: &Verdict) -> Error {
    let ActionQuestion { page, step, candidates, .. } = question;
    let ranked: Vec<usize> = verdict.ranking.iter().map(|ranked| ranked.index).collect();
    if verdict.outcome == Outcome::Ambiguous && ranked.len() > 1 {
        return ambiguous(op, page, step, &ranked.iter().map(|&index| &candidates[index]).collect::<Vec<_>>());
    }
    let closest = if ranked.is_empty() { question.shortlist(LISTED) } else { ranked };
    let mut ids: Vec<NodeId> = closest.iter().take(LISTED).filter_map(|&index| candidates[index].target).collect();
    ids.dedup();
    let code = if verdict.outcome == Outcome::Ambiguous { Code::AmbiguousTarget } else { Code::NoMatch };
    let closest = if ids.is_empty() { "" } else { ". The closest:" };
    let what = format!("no element surely fits {}; nothing was done{closest}", said(op, step));
    let advice = std::iter::once("Use the element's name as the page shows it.")
        .chain(verdict.remarks.iter().map(String::as_str));
    with_candidates(code.error(what), op, page, &ids).advice(advice.collect::<Vec<_>>().join("\n"))
}
