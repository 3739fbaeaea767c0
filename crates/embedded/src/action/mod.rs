//! Chooses the action that a reworded step means: by words and structure if they suffice, else with the similarity model too.

pub mod features;
pub mod meaning;
pub mod network;
pub mod table;

use std::collections::HashSet;
use std::sync::LazyLock;

use jev_judge::action::{ActionKind, ActionQuestion, Evidence};
use jev_judge::{Outcome, Ranked, Tier, Verdict};
use jev_language::lexicon::{Cue, DISTANT, RELATED, SAME, SYNONYM};
use jev_models::{Embedding, SIMILARITY};
use jev_page::{Checked, Flags};
use serde::{Deserialize, Serialize};

use meaning::Comparison;
use network::Committee;

/// The most candidates that are ranked, and the most names among them: each new name costs a run of the model.
const POOL: usize = 120;
const POOL_NAMES: usize = 64;
const RANKED: usize = 6;

/// Words alone settle a step at this probability, and no model is loaded.
const SURE_BY_WORDS: f64 = 0.95;
/// What they need when the model cannot be had.
pub const SURE_WITHOUT_MODEL: f64 = 0.85;
/// The probability that an action needs when all the evidence is in.
pub const SURE: f64 = 0.7;
/// What it needs instead if it sends, buys or deletes and the step has no word for that, or names another object.
const SURE_IF_GRAVE: f64 = 0.98;
/// What a click needs when nothing about its control accounts for the step's verb.
const SURE_WITHOUT_VERB: f64 = 0.85;

/// The content of `weights.json`, which `npm run fit` writes.
#[derive(Serialize, Deserialize)]
pub struct Weights {
    pub by_words: Committee,
    pub by_meaning: Committee,
}

static WEIGHTS: LazyLock<Weights> =
    LazyLock::new(|| serde_json::from_str(include_str!("weights.json")).expect("the fitted weights are valid"));

pub async fn decide(question: &ActionQuestion) -> Verdict {
    let pool = pool(question);
    let mut table = features::lexical(question, &pool);
    let by_words = WEIGHTS.by_words.probabilities(&table.rows);
    let mut verdict = conclude_early(question, &pool, &by_words);
    if verdict.outcome != Outcome::Unsure || pool.is_empty() {
        return verdict;
    }
    let comparison = Comparison::new(question, &pool);
    let embedded = async { jev_models::embedder().await?.embed(&comparison.texts).await };
    let probabilities = match embedded.await {
        Ok(vectors) => {
            comparison.extend(
                &mut table,
                question,
                &pool,
                &vectors.iter().map(Embedding::as_slice).collect::<Vec<_>>(),
            );
            let by_meaning = WEIGHTS.by_meaning.probabilities(&table.rows);
            verdict =
                Verdict { models: vec![SIMILARITY.name.to_owned()], ..conclude(question, &pool, &by_meaning, SURE) };
            by_meaning
        }
        Err(missing) => {
            verdict = Verdict {
                remarks: vec![missing.to_string()],
                ..conclude(question, &pool, &by_words, SURE_WITHOUT_MODEL)
            };
            by_words
        }
    };
    question.suggest(by_probability(&probabilities).into_iter().map(|at| pool[at]).collect());
    verdict
}

/// The candidates worth ranking. Vetoed ones stay in, so that a step which fits one best is refused.
pub fn pool(question: &ActionQuestion) -> Vec<usize> {
    let mut names = HashSet::new();
    let has_room = |&index: &usize| {
        let name = question.survey.evidence[index].name.as_str();
        names.contains(name) || (names.len() < POOL_NAMES && names.insert(name))
    };
    question.by_promise().into_iter().filter(has_room).take(POOL).collect()
}

pub fn by_probability(probabilities: &[f32]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..probabilities.len()).collect();
    order.sort_by(|&a, &b| probabilities[b].total_cmp(&probabilities[a]));
    order
}

/// The verdict on words alone. A name that the step only hints at waits for the model.
pub fn conclude_early(question: &ActionQuestion, pool: &[usize], probabilities: &[f32]) -> Verdict {
    let verdict = conclude(question, pool, probabilities, SURE_BY_WORDS);
    let is_hinted = |index: usize| {
        let said = question.survey.evidence[index].naming.said;
        said < SYNONYM && (said > 0.0 || !has_no_other_words(question, index))
    };
    if verdict.picked().is_some_and(is_hinted) { Verdict { outcome: Outcome::Unsure, ..verdict } } else { verdict }
}

/// The verdict that some probabilities over the pool come to, when an action needs `sure`.
pub fn conclude(question: &ActionQuestion, pool: &[usize], probabilities: &[f32], sure: f64) -> Verdict {
    // Code has done the counting, so what stands elsewhere than the ordinal says takes no share.
    let is_counted_out = |at: &usize| question.survey.evidence[pool[*at]].position.missed;
    let rest = 1.0 - (0..pool.len()).filter(is_counted_out).map(|at| f64::from(probabilities[at])).sum::<f64>();
    let ranked = |at: usize| Ranked { index: pool[at], probability: f64::from(probabilities[at]) / rest.max(0.25) };
    let order: Vec<Ranked> =
        by_probability(probabilities).into_iter().filter(|at| !is_counted_out(at)).map(ranked).collect();
    let Some(best) = order.first().map(|best| best.index) else { return Verdict::unsure(Tier::Embedded) };
    let mass = |of: &dyn Fn(usize) -> bool| {
        order.iter().filter(|ranked| of(ranked.index)).map(|ranked| ranked.probability).sum::<f64>().min(1.0)
    };
    let is_same = |index: usize| question.are_same(best, index);
    let is_twin = |index: usize| index == best || (!is_same(index) && are_indistinguishable(question, best, index));
    let evidence = &question.survey.evidence[best];
    let naming = &evidence.naming;
    let needed = sure.max(extra_care(question, best));
    // The lexicon and the model know English alone: in other scripts only the name itself counts.
    let is_guess = naming.said < SYNONYM
        && question.step.text.contains(|c: char| c.is_alphabetic() && c > '\u{24F}')
        && !naming.quoted_whole;
    let is_on = question.page.checked(evidence.subject) == Some(Checked::Yes);
    let is_so_already =
        matches!((question.candidates[best].kind, is_on), (ActionKind::Check, true) | (ActionKind::Uncheck, false));
    // A step that seems to ask for what is so already has more likely been misread.
    let changes_nothing = is_so_already && !has_no_other_words(question, best);
    let twins: Vec<Ranked> = order.iter().copied().filter(|ranked| is_twin(ranked.index)).collect();
    let (outcome, confidence, ranking) = match twins.len() {
        _ if is_guess || changes_nothing || lacks_the_name(question, evidence) || question.veto(best).is_some() => {
            (Outcome::Unsure, 0.0, &order[..order.len().min(RANKED)])
        }
        1 if mass(&is_same) >= needed => (Outcome::Picked(best), mass(&is_same), &order[..order.len().min(RANKED)]),
        2.. if mass(&is_twin) >= sure && has_no_other_words(question, best) => {
            (Outcome::Ambiguous, mass(&is_twin), &twins[..])
        }
        _ => (Outcome::Unsure, mass(&is_same), &order[..order.len().min(RANKED)]),
    };
    Verdict { ranking: ranking.to_vec(), ..Verdict::new(outcome, confidence, Tier::Embedded) }
}

/// The probability that a risky sort of match needs; zero for any other.
fn extra_care(question: &ActionQuestion, index: usize) -> f64 {
    let (wording, evidence) = (&question.wording, &question.survey.evidence[index]);
    let naming = &evidence.naming;
    let has_object =
        |at: usize| Some(at) != wording.verb && wording.words[at].weight == 1.0 && naming.covers[at] < SYNONYM;
    let objects_differ = naming.said < SYNONYM
        && naming.length >= 2.0
        && evidence.around.near == 0
        && (0..wording.words.len()).any(has_object);
    let is_lost_action = |at: usize| {
        let mut mentions = wording.phrase.mentions.iter().filter(|mention| mention.close && !mention.nested);
        wording.words[at].weight == 1.0
            && evidence.accounts_for(at) < DISTANT
            && mentions.any(|mention| mention.concept.is_action() && mention.terms.contains(&at))
    };
    if naming.grave && (naming.verb_said.is_none_or(|said| said < RELATED) || naming.swapped || objects_differ) {
        SURE_IF_GRAVE
    } else if question.candidates[index].kind == ActionKind::Click && wording.verb.is_some_and(is_lost_action) {
        SURE_WITHOUT_VERB
    } else {
        0.0
    }
}

/// "Click Payments" gives a name. A control that has only a word of like meaning somewhere in its own is not it.
fn lacks_the_name(question: &ActionQuestion, evidence: &Evidence) -> bool {
    let (wording, around) = (&question.wording, &evidence.around);
    let mut name =
        (0..wording.words.len()).filter(|&at| wording.words[at].capitalised && !wording.words[at].placing).peekable();
    let is_found = |at: usize| evidence.naming.covers[at] == SAME || (around.near | around.titles) >> at & 1 == 1;
    wording.opens_with(Cue::Clicking) && evidence.naming.said < RELATED && name.peek().is_some() && !name.any(is_found)
}

/// Whether two records' controls have one name and the step says nothing that tells them apart.
fn are_indistinguishable(question: &ActionQuestion, one: usize, other: usize) -> bool {
    let (a, b) = (&question.survey.evidence[one], &question.survey.evidence[other]);
    let told = |evidence: &Evidence| {
        let around = &evidence.around;
        (
            around.near | around.titles | around.beside,
            around.near_whole | around.titles_whole,
            around.in_dialog,
            evidence.outmatched,
            evidence.position.met,
            evidence.value_terms(),
        )
    };
    let is_by_title = a.around.nearest_title != b.around.nearest_title && !has_no_other_words(question, one);
    let is_unseen = question.page[b.subject].is(Flags::CLIPPED | Flags::ARIA_HIDDEN);
    let is_like = a.twin_group == b.twin_group
        && a.name == b.name
        && question.candidates[one].kind == question.candidates[other].kind;
    is_like && told(a) == told(b) && a.backing.covers == b.backing.covers && !is_by_title && !is_unseen
}

/// Whether no word is left over from which a later judge could learn more.
fn has_no_other_words(question: &ActionQuestion, index: usize) -> bool {
    let evidence = &question.survey.evidence[index];
    question
        .wording
        .words
        .iter()
        .enumerate()
        .all(|(at, word)| word.weight < 1.0 || evidence.accounts_for(at) >= RELATED)
}
