//! Chooses a goal's next move from one observation. It does no I/O: what it would ask of a judge or of the page it
//! lists as [`Needs`], and it is run again with the [`Answers`], so that one round serves a whole move.

mod authority;
mod bind;
mod commit;
mod copy;
mod evidence;
mod fill;
mod literal;
mod mention;
mod reveal;
mod route;
mod verb;
mod wanted;
mod ways;
mod work;

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use jev_judge::action::{Action, ActionKind};
use jev_judge::goal::{GoalQuestion, Prospect, Topic};
use jev_judge::{Outcome, Ranked, Verdict};
use jev_language::instruction::Step;
use jev_page::{NodeId, Page};

use crate::brief::{Aim, Brief, Task};
use crate::report::{Obstacle, Reason};
use crate::requests::Concealed;
use crate::survey::fields::{Field, Want};
pub use authority::{Authority, Rules};
pub use commit::confirmation;

/// A choice with less confidence than this is only a try, which is never one that changes anything.
pub const FLOOR: f64 = 0.65;

pub enum Move {
    Write(Vec<Write>),
    /// Actions that look for something, and change no data.
    Travel(Travel),
    /// A step that the instruction gives in so many words.
    Step(Choice),
    /// Sends a form, or acts on a record.
    Send(Choice, Sending),
    /// A wizard has run out of steps, so its last one was the save.
    Verify,
    Back,
    /// Asks the text helper what to type.
    Compose(Field),
    /// Gives an input the text that it points at.
    Copy(usize, String),
    Done,
    Stop(Stop),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sending {
    Commit,
    /// To a wizard's next step, or past a sign-in form that stands in the way.
    Advance,
    Query,
}

#[derive(Debug, Clone)]
pub struct Choice {
    pub action: Action,
    pub verdict: Verdict,
    /// The best few candidates, with their probabilities.
    pub rivals: Vec<(NodeId, f64)>,
}

#[derive(Debug, Clone)]
pub struct Write {
    pub field: Field,
    pub want: Want,
    pub input: Option<usize>,
    /// The instruction's words that it accounts for.
    pub words: Vec<usize>,
    /// Empty when the field is right already.
    pub choices: Vec<Choice>,
    /// The option was matched by meaning.
    pub is_semantic: bool,
}

#[derive(Debug, Clone, Default)]
pub struct Travel {
    pub choices: Vec<Choice>,
    /// Stands for this move, so that it is not made twice.
    pub key: String,
    pub words: Vec<usize>,
    /// It leads to the task's subject.
    pub locates: bool,
    /// It opens the form that the task needs.
    pub opens: bool,
    /// Nothing on the page speaks for it.
    pub is_blind: bool,
}

#[derive(Debug, Clone)]
pub struct Stop {
    pub reason: Reason,
    pub obstacle: Obstacle,
    /// Not yet masked.
    pub message: String,
    pub input: Option<usize>,
    pub target: Option<NodeId>,
    pub rivals: Vec<(NodeId, f64)>,
}

/// A field that was set, and is to be checked again before its form is sent.
#[derive(Debug, Clone)]
pub struct Written {
    pub key: String,
    pub label: String,
    pub want: Want,
    pub input: Option<usize>,
    pub is_typed: bool,
    pub is_secret: bool,
    pub attempts: u8,
}

/// What one task has done so far.
#[derive(Debug, Clone, Default)]
pub struct Progress {
    /// The instruction's words that are accounted for.
    pub used: HashSet<usize>,
    pub tried: HashSet<String>,
    /// The addresses to go back to, each with the words that were accounted for there.
    pub trail: Vec<(String, HashSet<usize>)>,
    pub moves: usize,
    pub writes: usize,
    /// Blind moves in all, and since the last that had a reason.
    pub blind: (usize, usize),
    pub is_located: bool,
    pub is_opened: bool,
    pub has_advanced: bool,
    pub has_queried: bool,
}

/// What lasts from task to task.
#[derive(Debug, Clone, Default)]
pub struct Ledger {
    pub applied: HashSet<usize>,
    /// Since the last save.
    pub written: Vec<Written>,
    /// The person has had their turn at a CAPTCHA.
    pub is_past_gate: bool,
}

#[derive(Default)]
pub struct Answers {
    pub verdicts: HashMap<u64, Verdict>,
    /// These two hold for one observation.
    pub concealed: Option<Vec<Concealed>>,
    pub step: Option<Option<(Action, Verdict)>>,
}

#[derive(Default)]
pub struct Needs {
    pub questions: Vec<(u64, GoalQuestion)>,
    pub concealed: bool,
    pub step: Option<Step>,
}

pub struct Planner<'a> {
    page: &'a Arc<Page>,
    brief: &'a Brief,
    index: usize,
    task: &'a Task,
    progress: &'a Progress,
    ledger: &'a Ledger,
    rules: &'a Rules,
    answers: &'a Answers,
    /// Those that are in reach, on allowed hosts.
    controls: Vec<NodeId>,
    needs: RefCell<Needs>,
}

pub struct Situation<'a> {
    pub brief: &'a Brief,
    pub task: usize,
    pub progress: &'a Progress,
    pub ledger: &'a Ledger,
    pub rules: &'a Rules,
}

/// The move holds only if nothing is needed.
pub fn plan(page: &Arc<Page>, situation: &Situation, answers: &Answers) -> (Move, Needs) {
    let &Situation { brief, task: index, progress, ledger, rules } = situation;
    let (task, controls) = (&brief.tasks[index], rules.controls(page));
    let planner =
        Planner { page, brief, index, task, progress, ledger, rules, answers, controls, needs: RefCell::default() };
    let chosen = match task.aim {
        _ if rules.authority == Authority::Visitor => planner.work(),
        Aim::Gesture => planner.gesture(),
        Aim::Enter => planner.enter(),
        _ => planner.work(),
    };
    (chosen, planner.needs.into_inner())
}

impl Choice {
    pub fn exact(action: Action) -> Choice {
        let rivals = action.target.map(|id| (id, 1.0)).into_iter().collect();
        Choice { action, verdict: Verdict::exact(Outcome::Picked(0)), rivals }
    }

    pub fn click(id: NodeId) -> Choice {
        Choice::exact(Action::new(ActionKind::Click, Some(id)))
    }

    fn enter_key(id: NodeId) -> Choice {
        Choice::exact(Action { key: Some("Enter".into()), ..Action::new(ActionKind::Press, Some(id)) })
    }

    fn judged(action: Action, verdict: &Verdict, prospects: &[Prospect]) -> Choice {
        let mut rivals = rivals(verdict, prospects);
        if rivals.is_empty() {
            rivals.extend(action.target.map(|id| (id, verdict.confidence)));
        }
        Choice { action, verdict: verdict.clone(), rivals }
    }
}

fn rivals(verdict: &Verdict, prospects: &[Prospect]) -> Vec<(NodeId, f64)> {
    verdict
        .ranking
        .iter()
        .filter_map(|ranked| Some((prospects[ranked.index].node?, ranked.probability)))
        .take(3)
        .collect()
}

/// The verdict of code alone, where one prospect has `enough` evidence and no other comes near.
fn clear_winner(prospects: &[Prospect], enough: f32) -> Option<Verdict> {
    let mut order: Vec<usize> = (0..prospects.len()).filter(|&index| prospects[index].is_allowed).collect();
    order.sort_by(|&a, &b| prospects[b].evidence.total_cmp(&prospects[a].evidence));
    let best = prospects[*order.first()?].evidence;
    if best < enough || order.get(1).is_some_and(|&second| best - prospects[second].evidence < 0.095) {
        return None;
    }
    let odds = |index: usize| f64::from((prospects[index].evidence - best) * 25.0).exp();
    let total: f64 = order.iter().map(|&index| odds(index)).sum();
    let ranking: Vec<Ranked> =
        order.iter().take(3).map(|&index| Ranked { index, probability: odds(index) / total }).collect();
    Some(Verdict { confidence: ranking[0].probability, ranking, ..Verdict::exact(Outcome::Picked(order[0])) })
}

impl Stop {
    pub fn new(reason: Reason, obstacle: Obstacle, message: impl Into<String>) -> Stop {
        Stop { reason, obstacle, message: message.into(), input: None, target: None, rivals: Vec::new() }
    }

    pub fn at(self, target: NodeId) -> Stop {
        Stop { target: Some(target), ..self }
    }

    fn ambiguous(message: String, ids: &[NodeId]) -> Stop {
        let rivals = ids.iter().take(3).map(|&id| (id, 1.0 / ids.len() as f64)).collect();
        Stop { rivals, ..Stop::new(Reason::Ambiguous, Obstacle::Ambiguous, message) }
    }
}

impl Planner<'_> {
    /// The judges' verdict, once they have been asked.
    fn ask(&self, topic: Topic, subject: &str, gist: &str, prospects: &[Prospect], floor: f64) -> Option<&Verdict> {
        if !prospects.iter().any(|prospect| prospect.is_allowed && prospect.node.is_some()) {
            return None;
        }
        let mut hasher = DefaultHasher::new();
        (topic, subject).hash(&mut hasher);
        for prospect in prospects {
            (prospect.node.map(|id| self.page.address(id)), &prospect.name, prospect.is_allowed).hash(&mut hasher);
        }
        let key = hasher.finish();
        let verdict = self.answers.verdicts.get(&key);
        let mut needs = self.needs.borrow_mut();
        if verdict.is_none() && needs.questions.iter().all(|(known, _)| *known != key) {
            let (subject, gist, prospects) = (subject.to_owned(), gist.to_owned(), prospects.to_vec());
            needs
                .questions
                .push((key, GoalQuestion { topic, page: Arc::clone(self.page), subject, gist, prospects, floor }));
        }
        verdict
    }

    fn is_last(&self) -> bool {
        self.index + 1 == self.brief.tasks.len()
    }
}
