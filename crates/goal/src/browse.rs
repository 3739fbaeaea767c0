//! `browse`: a goal under tighter guards, for agents; and `review`, which only follows links.

use jev_operations::hosts::Hosts;
use jev_operations::navigate::{GotoArguments, goto, openable};
use jev_operations::{Code, Operation, Result};
use jev_page::{public_url, quoted};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::brief::GoalValues;
use crate::plan::Authority;
use crate::report::{Blocker, Obstacle, Reason, RunStep, Status};
use crate::run::{Options, Writer, begin};

const DEFAULT_TICKS: usize = 30;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct BrowseArguments {
    pub url: String,
    /// What to achieve. A review takes several.
    pub goal: Vec<String>,
    /// The hosts to stay on, each with its subdomains: that of the URL unless set.
    pub allow_hosts: Option<Vec<String>>,
    /// Text that the title, a heading or the URL holds once the goal is reached.
    pub expect: Option<String>,
    pub max_ticks: Option<usize>,
    /// Allows sending, publishing, buying, deleting and account changes.
    #[serde(default)]
    pub yes: bool,
    /// Follows links only, and reports where a visitor would be unsure.
    #[serde(default)]
    pub review: bool,
    #[serde(default)]
    pub values: GoalValues,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct BrowseResult {
    /// 0 when `expect` was found, 4 when not, and 5 when the way led off the allowed hosts.
    pub exit_code: i32,
    pub verified: bool,
    pub goals: Vec<Outing>,
    pub summary: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Outing {
    pub goal: String,
    pub status: Status,
    pub reason: Reason,
    /// The addresses in the order reached. It stopped at the last.
    pub path: Vec<String>,
    pub steps: Vec<RunStep>,
    pub blockers: Vec<Blocker>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

fn hosts(entries: Option<Vec<String>>, url: &str) -> Result<Hosts> {
    let Some(entries) = entries else { return Ok(Hosts::default().with_host_of(url)) };
    let names = entries.iter().flat_map(|entry| entry.split(',')).map(str::trim).filter(|name| !name.is_empty());
    let is_domain = |name: &str| name.starts_with(char::is_alphabetic);
    let all: Vec<String> = names
        .flat_map(|name| [Some(name.to_owned()), is_domain(name).then(|| format!("*.{name}"))])
        .flatten()
        .collect();
    let hosts: Hosts =
        serde_json::from_value(all.into()).map_err(|error| Code::InvalidArgument.error(error.to_string()))?;
    if hosts.allows(url) { Ok(hosts) } else { Err(Code::InvalidArgument.error("the URL is not on an allowed host")) }
}

/// An error means that it refused to start. Whatever happens later is in the result.
pub async fn browse(op: &Operation, arguments: BrowseArguments, writer: Option<&dyn Writer>) -> Result<BrowseResult> {
    let BrowseArguments { url, goal: goals, expect, review, .. } = &arguments;
    if goals.is_empty() || (goals.len() > 1 && !review) || expect.as_ref().is_some_and(|sign| sign.trim().is_empty()) {
        return Err(Code::InvalidArgument
            .error("browse takes one goal, or several with review, and an expect that is not blank"));
    }
    let hosts = hosts(arguments.allow_hosts.clone(), openable(url)?.as_str())?;
    op.confine(&hosts).await?;
    let mut outings = Vec::new();
    for goal in goals {
        let mut outing = Outing {
            goal: goal.clone(),
            status: Status::Stopped,
            reason: Reason::Error,
            path: Vec::new(),
            steps: Vec::new(),
            blockers: Vec::new(),
            error: None,
        };
        let options = Options {
            values: arguments.values.clone(),
            max_steps: arguments.max_ticks.or(Some(DEFAULT_TICKS)),
            ..Options::default()
        };
        let mut run = begin(op, goal, options).await?;
        let rules = &mut run.journey.rules;
        rules.authority = if *review {
            Authority::Visitor
        } else if arguments.yes {
            Authority::Instruction
        } else {
            Authority::Harmless
        };
        (rules.hosts, rules.has_writer, rules.is_checked) = (hosts.clone(), writer.is_some(), expect.is_some());
        (run.writer, run.sign, run.shuns_credentials) = (writer, expect.clone(), true);
        outing.goal = op.mask(goal);
        outing.path.push(op.mask(&public_url(url)));
        let arrived = goto(op, GotoArguments { url: url.clone() }).await;
        match arrived {
            Err(error) if error.code() == Code::ActionDenied => {
                outing.reason = Reason::PermissionRequired;
                outing.blockers.push(Blocker::of(Obstacle::HostNotAllowed, error.what().to_owned()));
            }
            Err(error) => return Err(error),
            Ok(_) => match run.go().await {
                Ok(result) => {
                    outing
                        .path
                        .extend(result.steps.iter().map(|step| step.result.events.url.clone()).chain([result.url]));
                    outing.path.dedup();
                    (outing.status, outing.reason, outing.steps, outing.blockers) =
                        (result.status, result.reason, result.steps, result.blockers);
                }
                Err(error) => outing.error = Some(error.to_string()),
            },
        }
        outings.push(outing);
    }
    let verified = outings.iter().all(|outing| outing.reason == Reason::Verified);
    let left =
        outings.iter().flat_map(|outing| &outing.blockers).any(|blocker| blocker.reason == Obstacle::HostNotAllowed);
    let exit_code = if left {
        5
    } else if verified {
        0
    } else {
        4
    };
    Ok(BrowseResult { exit_code, verified, summary: outings.iter().flat_map(Outing::lines).collect(), goals: outings })
}

impl Outing {
    fn lines(&self) -> Vec<String> {
        let word = |value: serde_json::Value| value.as_str().unwrap_or_default().to_owned();
        let mut lines = vec![format!(
            "{}: {} ({})",
            quoted(&self.goal),
            word(serde_json::json!(self.status)),
            word(serde_json::json!(self.reason))
        )];
        for (at, step) in self.steps.iter().enumerate() {
            let plan = &step.result.plan;
            lines.push(format!(
                "  {}. {} ({:.2}){}",
                at + 1,
                plan.description,
                plan.confidence,
                if step.generated { ", generated text" } else { "" }
            ));
        }
        lines.extend(self.path.last().map(|url| format!("  ended at {url}")));
        for blocker in &self.blockers {
            lines.push(format!("  {}", blocker.message.escape_debug().to_string().replace("\\\"", "\"")));
            lines.extend(
                blocker
                    .candidates
                    .iter()
                    .map(|rival| format!("    {} {} ({:.2})", rival.role, quoted(&rival.name), rival.probability)),
            );
        }
        lines.extend(self.error.iter().map(|error| format!("  {error}")));
        lines
    }
}
