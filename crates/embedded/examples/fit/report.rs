//! Tallies what the whole cascade would do with each case.

use std::collections::BTreeMap;

use jev_embedded::action::{SURE, SURE_WITHOUT_MODEL, Weights, by_probability, conclude, conclude_early};
use jev_judge::Outcome;
use jev_judge::action::Action;
use jev_page::{Describer, Secrets};

use crate::cases::Case;

const THRESHOLDS: [f64; 5] = [0.6, 0.65, 0.7, 0.8, 0.9];
/// About as many candidates as a hosted request holds.
const SHORTLIST: usize = 40;

/// How many cases each column of each row counts.
pub struct Report<'a> {
    listed: &'a [String],
    rows: BTreeMap<String, BTreeMap<String, [usize; 3]>>,
    /// By tenth of probability: how often the first candidate was wrong and right.
    calibration: [[usize; 2]; 10],
}

impl<'a> Report<'a> {
    pub fn new(listed: &'a [String]) -> Self {
        Report { listed, rows: BTreeMap::new(), calibration: Default::default() }
    }

    pub fn add(&mut self, case: &Case, weights: &Weights) {
        let Case { question, pool, label, .. } = case;
        let (by_words, by_meaning) = (
            weights.by_words.probabilities(&case.by_words.rows),
            weights.by_meaning.probabilities(&case.by_meaning.rows),
        );
        let early = conclude_early(question, pool, &by_words);
        let decide = |probabilities: &[f32], sure: f64| -> Option<Action> {
            let outcome = if early.outcome == Outcome::Unsure {
                conclude(question, pool, probabilities, sure).outcome
            } else {
                early.outcome
            };
            let picked =
                if let Outcome::Picked(index) = outcome { Some(question.candidates[index].clone()) } else { None };
            case.exact.clone().unwrap_or(picked)
        };
        let is_right = |index: &usize| label.is_met_by(&question.page, &question.candidates[*index]);
        let grade = |action: Option<Action>| match action {
            Some(action) => {
                if label.is_met_by(&question.page, &action) {
                    0
                } else {
                    2
                }
            }
            None => usize::from(label.mark.is_some()),
        };
        let order: Vec<usize> = by_probability(&by_meaning).into_iter().map(|at| pool[at]).collect();
        let mut columns: Vec<(String, usize)> =
            THRESHOLDS.iter().map(|&sure| (format!("at {sure}"), grade(decide(&by_meaning, sure)))).collect();
        columns.push(("no model".into(), grade(decide(&by_words, SURE_WITHOUT_MODEL))));
        if case.exact.is_none() && label.mark.is_some() {
            columns.push(("first".into(), usize::from(!order.first().is_some_and(is_right))));
            columns.push(("listed alone".into(), usize::from(!question.shortlist(SHORTLIST).iter().any(is_right))));
            question.suggest(order.clone());
            columns.push(("listed".into(), usize::from(!question.shortlist(SHORTLIST).iter().any(is_right))));
        }
        let confidence = by_meaning.iter().copied().fold(0.0, f32::max);
        if let (None, Some(first)) = (&case.exact, order.first()) {
            self.calibration[((confidence * 10.0) as usize).min(9)][usize::from(is_right(first))] += 1;
        }
        for row in [case.set.clone(), format!("{}/{}", case.set, label.kind)] {
            let row = self.rows.entry(row).or_default();
            columns.iter().for_each(|(column, grade)| row.entry(column.clone()).or_default()[*grade] += 1);
        }
        let graded = grade(decide(&by_meaning, SURE));
        if graded > 0 && self.listed.contains(&case.set) {
            let secrets = Secrets::default();
            let mut describer = Describer::new(&question.page, &secrets);
            let mut line = |index: Option<usize>| {
                index.map_or("nothing".into(), |index| {
                    let (action, subject) = (&question.candidates[index], question.survey.evidence[index].subject);
                    let evidence = &question.survey.evidence[index];
                    let terms = question.wording.terms().iter().enumerate().filter(|(_, term)| !term.filler);
                    let accounts: Vec<String> = terms
                        .map(|(at, term)| {
                            format!(
                                "{:.4}:{:.0}/{:.0}",
                                term.word,
                                evidence.naming.covers[at] * 10.0,
                                evidence.accounts_for(at) * 10.0
                            )
                        })
                        .collect();
                    let probability = pool.iter().position(|&pooled| pooled == index).map_or(0.0, |at| by_meaning[at]);
                    format!(
                        "{probability:.2} {} {:?} {:.50} x{} said {:.1} {} {:?}",
                        action.kind,
                        action.value,
                        describer.line(subject),
                        evidence.twins,
                        evidence.naming.said,
                        accounts.join(" "),
                        question.veto(index)
                    )
                    .replace(" None", "")
                })
            };
            let wanted = (0..question.candidates.len()).find(is_right).filter(|wanted| order.first() != Some(wanted));
            let first = format!(
                "\n   {} {}\n   {} {}",
                if order.first().is_some_and(is_right) { "+" } else { "-" },
                line(order.first().copied()),
                if wanted.is_some() { "+" } else { "-" },
                line(wanted.or(order.get(1).copied()))
            );
            let literal = case.exact.as_ref().map(|action| {
                format!(
                    "exact {:?}",
                    action.as_ref().map(|action| (action.kind, action.target.map(|id| describer.line(id))))
                )
            });
            let tier = if let Some(literal) = &literal {
                literal
            } else if early.outcome == Outcome::Unsure {
                "model"
            } else {
                "words"
            };
            println!(
                "{} {} {}  {tier} {:?}{first}",
                ["", "declined", "WRONG"][graded],
                case.set,
                label.kind,
                label.instruction
            );
        }
    }

    pub fn print(&self) {
        println!(
            "Right/declined/wrong on pages that were not fitted on. `first` and `listed` count ranked cases only."
        );
        for (name, row) in &self.rows {
            let cells: Vec<String> = row
                .iter()
                .map(|(column, [right, declined, wrong])| format!("{column}: {right}/{declined}/{wrong}"))
                .collect();
            println!("{name:22} {}", cells.join("  "));
        }
        for (tenth, [wrong, right]) in self.calibration.iter().enumerate() {
            println!("probability 0.{tenth}: right in {right} of {}", right + wrong);
        }
    }
}
