//! Puts source questions to the cascade, and words what could not be settled.

use std::sync::Arc;

use jev_judge::source::{Candidates, SourceQuestion, Want};
use jev_judge::{Outcome, Question, Verdict};
use jev_page::sources::Source;
use jev_page::{Page, clip, quoted};

use crate::{Operation, Result};

/// What became of one description.
#[derive(Debug, Clone)]
pub struct Located {
    /// `Picked` only if the source is sure enough.
    pub verdict: Verdict,
    /// The likeliest source, sure or not.
    pub best: Option<Source>,
    /// The closest candidates, worded for a refusal.
    pub rivals: Vec<String>,
}

/// Finds the source of each description, given with its confidence floor, in one round of questions.
pub async fn find_sources(op: &Operation, page: &Arc<Page>, descriptions: &[(&str, f64)]) -> Result<Vec<Located>> {
    if descriptions.is_empty() {
        return Ok(Vec::new());
    }
    let candidates = Arc::new(Candidates::values(page, None));
    let ask = |(at, &(description, floor))| {
        SourceQuestion::new(Arc::new(Want::described(description, at)), Arc::clone(&candidates), floor)
    };
    let questions: Vec<SourceQuestion> = descriptions.iter().enumerate().map(ask).collect();
    let located = |(question, verdict): (&SourceQuestion, Verdict)| {
        let likeliest =
            verdict.ranking.first().filter(|_| verdict.outcome == Outcome::Unsure).map(|ranked| ranked.index);
        let best = verdict.picked().or(likeliest).map(|index| candidates.options[index].source.clone());
        Located { best, rivals: rivals(op, question, &verdict), verdict }
    };
    Ok(questions.iter().zip(settle(op, &questions).await?).map(located).collect())
}

/// The exact tier, then the judges in one round.
pub(super) async fn settle(op: &Operation, questions: &[SourceQuestion]) -> Result<Vec<Verdict>> {
    let by_code = |question: &SourceQuestion| match question.fits.is_empty() {
        true => Some(Verdict::exact(Outcome::NoneFits)),
        false => question.exact().map(|index| Verdict::exact(Outcome::Picked(index))),
    };
    let exact: Vec<Option<Verdict>> = questions.iter().map(by_code).collect();
    let taken: Arc<[(usize, usize)]> = questions
        .iter()
        .zip(&exact)
        .filter_map(|(question, verdict)| Some((question.want.group, verdict.as_ref()?.picked()?)))
        .collect();
    let open = questions.iter().zip(&exact).filter(|(_, verdict)| verdict.is_none());
    let open: Vec<Question> = open
        .map(|(question, _)| Question::Source(SourceQuestion { taken: Arc::clone(&taken), ..question.clone() }))
        .collect();
    let mut judged = op.decide(&open).await?.into_iter();
    Ok(exact.into_iter().filter_map(|verdict| verdict.or_else(|| judged.next())).collect())
}

/// Lines such as `text "$5.80" labelled "Shipping" in Invoice`, then whatever the judges remarked.
pub(super) fn rivals(op: &Operation, question: &SourceQuestion, verdict: &Verdict) -> Vec<String> {
    let secrets = op.session.secrets();
    let line = |index: usize| {
        let offered = question.offered(index, &secrets);
        let part = |lead: &str, text: &str| {
            if text.is_empty() { String::new() } else { format!(" {lead}{}", quoted(&clip(text, 60))) }
        };
        [
            offered.role,
            part("", &offered.detail.unwrap_or_default()),
            part("labelled ", &offered.name),
            part("in ", &offered.context),
        ]
        .concat()
    };
    verdict.ranking.iter().take(3).map(|ranked| line(ranked.index)).chain(verdict.remarks.iter().cloned()).collect()
}
