//! Turns the facts of a fit into log-odds against "none of these". The weights are set by hand.

use std::sync::Arc;

use jev_judge::source::{Candidate, Fit, Role, Saying, Sort, SourceQuestion};
use jev_page::sources::{Bond, Content, Part};

use super::similarity::Likeness;

/// What a saying must reach to be as likely as no source at all. A perfect one reaches 14.
const NONE: f32 = 8.8;
/// Log-odds for each point of score.
const SHARPNESS: f32 = 1.5;
/// What stands in for the cover of a label that is not there.
const UNLABELLED: f32 = 0.55;

/// The log-odds of each fit of a question about a value or a column.
pub(super) fn values(question: &SourceQuestion, likeness: &Likeness) -> Vec<f32> {
    let want = &question.want;
    let option = |fit: &Fit| &question.candidates.options[fit.index];
    let by_saying: Vec<Vec<f32>> = (0..want.sayings.len())
        .map(|at| {
            question
                .fits
                .iter()
                .map(|fit| said(fit, &fit.sayings[at], option(fit), likeness.of(want, at, fit, option(fit))))
                .collect()
        })
        .collect();
    // A property name that fits nothing on the page says nothing against the description.
    let is_heard = |at: &usize| {
        *at + 1 < by_saying.len()
            || *at == 0
            || !want.ends_with_name
            || by_saying[*at].iter().any(|&score| score > NONE)
    };
    let heard: Vec<usize> = (0..by_saying.len()).filter(is_heard).collect();
    let is_vague_name = want
        .sayings
        .last()
        .is_some_and(|name| name.terms.iter().all(|term| term.is_vague() || term.concepts.has("name")));
    let all_fit = heard.iter().all(|&at| by_saying[at].iter().any(|&score| score > NONE));
    let most = |of: fn(&Fit) -> f32| question.fits.iter().map(of).fold(0.0, f32::max);
    let (subject, qualifier) = (most(|fit| fit.subject_cover), most(|fit| fit.qualifier_cover));
    let score = |(at, fit): (usize, &Fit)| {
        let heed = |&saying: &usize| match saying > 0 && want.ends_with_name {
            // `title` says too little to make up for a "job title" that is not there.
            true if is_vague_name => (by_saying[saying][at] - 0.7).min(by_saying[0][at] + 2.0),
            true => by_saying[saying][at] - 0.7,
            false => by_saying[saying][at],
        };
        let scores = || heard.iter().map(heed);
        let (high, low) = (scores().fold(0.0, f32::max), scores().fold(f32::MAX, f32::min));
        let agreed = high - 0.3 * (high - low).clamp(0.0, if all_fit { 7.0 } else { 4.5 });
        let placed = 1.5 * (fit.subject_cover - subject) + 3.0 * (fit.qualifier_cover - qualifier);
        // The only tick, link or address in a record needs no label.
        let is_sole = question.fits.len() == 1 && option(fit).role == Role::Column && fit.firmness == 0.0;
        let is_typed = matches!(want.sort, Sort::Boolean | Sort::Link | Sort::Email);
        let agreed = if is_sole && is_typed && want.is_required { agreed.max(NONE + 1.0) } else { agreed };
        SHARPNESS * (agreed + placed + standing(question, fit, option(fit)) - NONE)
    };
    question.fits.iter().enumerate().map(score).collect()
}

/// `alike` is how far the words left over on each side mean the same.
fn said(fit: &Fit, saying: &Saying, option: &Candidate, alike: f32) -> f32 {
    let raise = |share: f32| share + alike * (1.0 - share).max(0.0);
    // A doubtful label counts for a candidate nearly in full, and hardly against it.
    let lead = raise(fit.label_cover) - UNLABELLED;
    let is_own = fit.firmness > 0.0 && !option.source.is_secondary;
    let label = UNLABELLED + lead * if lead > 0.0 && is_own { fit.firmness.max(0.85) } else { fit.firmness };
    let clash = saying.unsaid.min(fit.unasked).min(1.0) * (1.0 - alike) * fit.firmness;
    5.5 * raise(saying.cover) + 3.0 * saying.anchor.max(alike) + 2.5 * saying.head.max(alike) + 3.0 * label
        - 2.5 * clash
}

/// What counts for or against a candidate whatever it is called.
fn standing(question: &SourceQuestion, fit: &Fit, option: &Candidate) -> f32 {
    let (want, source) = (&question.want, &option.source);
    let asks = |names: &str| want.concepts().has(names);
    let is_column = option.role == Role::Column;
    let is_excerpt = matches!(source.part, Part::Spelled(_) | Part::Inline | Part::Line);

    let facts = [
        (is_column, 1.0),
        (option.repeats && fit.record_named < 1.0, fit.record_named * 1.5 - 3.0),
        (option.has_likes && !option.repeats && fit.record_named < 1.0 && fit.label_cover < 0.3, -2.0),
        (fit.has_measure, 1.0),
        (fit.sayings.iter().all(|saying| saying.unsaid == 0.0 && saying.anchor > 0.8), 0.3),
        (
            option.setting.heading == Some(1)
                && option.prominence > 0.0
                && !is_column
                && want.terms().any(|term| matches!(term.word.as_str(), "heading" | "headline" | "h1"))
                && fit.sayings[0].anchor > 0.8,
            0.8,
        ),
        (fit.label_cover > 0.99 && fit.firmness > 0.5, 0.4),
        (option.setting.is_action && source.content != Content::Link && !want.names_control(), -3.0),
        (question.candidates.page[source.owner].role == "progressbar", -1.5),
        (want.is_required, 4.0 * (option.fill - 1.0)),
        (fit.sayings.iter().any(|saying| saying.misses_name), -6.0),
        (fit.misses_subject, -6.0),
        (fit.is_under_rival, -5.0),
        (fit.looks_wrong, -3.5),
        (fit.echoes, -4.0),
        (
            option.samples.first().is_some_and(|value| !value.contains(char::is_alphanumeric))
                && option.bond < Bond::Declared,
            -6.0,
        ),
        (source.holds_label && option.bond < Bond::Declared, -0.7),
        (source.is_label && !want.names_control(), -5.0),
        (source.is_secondary, -0.4),
        (is_excerpt && !source.is_secondary, -0.4),
        (source.is_struck && !asks("old"), -5.0),
        (!source.is_struck && asks("old") && option.looks.has("price") && fit.label_cover < 0.5, -4.0),
        (option.setting.is_unseen, -2.5),
        (
            option.setting.is_furniture
                && !option.setting.is_action
                && fit.label_cover < 0.9
                && !is_column
                && source.content != Content::Link
                && !want.names_control()
                && !asks("navigation footer breadcrumb pagination signed-in cart"),
            -1.7,
        ),
        (option.samples.is_empty(), if is_column && want.is_required { -3.0 } else { -0.5 }),
        (matches!(source.content, Content::Toggle(_)) && want.sort == Sort::Any && !asks("flag"), -1.0),
        // For these sorts the looks of a value are most of the proof.
        (
            matches!(want.sort, Sort::Choice(_)) && option.samples.iter().all(|value| want.choice_of(value).is_some()),
            3.5,
        ),
        (
            want.sort == Sort::Boolean
                && option.samples.iter().any(|value| jev_language::datum::truth_of(value).is_none())
                && source.content == Content::Text,
            4.0,
        ),
    ];
    facts.into_iter().filter(|(holds, _)| *holds).map(|(_, points)| points).sum()
}

/// The log-odds of each list: by how well its columns suit the fields, and its titles the instruction.
pub(super) fn lists(question: &SourceQuestion, likeness: &Likeness) -> Vec<f32> {
    let title = |fit: &Fit| fit.sayings.iter().map(|saying| saying.cover).fold(0.0, f32::max);
    let best_title = question.fits.iter().map(title).fold(0.0, f32::max);
    let score = |fit: &Fit| {
        let option = &question.candidates.options[fit.index];
        let Some((columns, records, is_declared)) = &option.list else { return f32::MIN };
        let mut taken: Vec<usize> = Vec::new();
        let mut suited = 0.0;
        for field in &question.want.fields {
            let field = SourceQuestion::new(Arc::clone(field), Arc::clone(columns), 0.0);
            let scores = field.fits.iter().zip(values(&field, likeness)).filter(|(fit, _)| !taken.contains(&fit.index));
            let best = scores.max_by(|one, other| one.1.total_cmp(&other.1));
            taken.extend(best.filter(|(_, odds)| *odds > 2.0).map(|(fit, _)| fit.index));
            suited += best.map_or(-8.0, |(_, odds)| odds.clamp(-6.0, 6.0)).max(if field.want.is_required {
                -8.0
            } else {
                0.0
            });
        }
        let suited = suited / question.want.fields.len().max(1) as f32;
        let size = match (*records, is_declared) {
            (1, false) => -3.0,
            (0..=2, false) | (1, true) => -1.0,
            (_, is_declared) => f32::from(*is_declared),
        };
        // Boxes that each hold a table are the page's layout, unless the items are to hold lists too.
        let is_layout = !is_declared
            && !question.want.is_nested
            && columns
                .options
                .iter()
                .any(|column| column.source.holder().is_some_and(|cell| columns.page.column_header(cell).is_some()));
        let is_menu = option.setting.is_furniture
            && !question.want.concepts().has("navigation footer breadcrumb pagination link");
        1.3 * suited + 13.0 * title(fit) - 10.0 * best_title + size
            - 5.0 * f32::from(is_layout || is_menu || option.setting.is_unseen)
            - 1.5
            + 2.5 * fit.title_named
    };
    question.fits.iter().map(score).collect()
}
