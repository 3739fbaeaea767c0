//! Fits the ranker and reports how it does on pages that it was not fitted on. Run it with `npm run fit`.
//!
//! Arguments: the observations, the weights file to write, and optionally the sets whose misses to list.

mod cases;
mod report;
mod train;

use std::path::Path;

use cases::Case;
use jev_embedded::action::Weights;
use jev_embedded::action::table::Table;
use report::Report;
use train::Lesson;

/// The sets that are fitted on, and how much each of their cases counts. Any other set is only scored.
const FITTED: [(&str, f32); 2] = [("outlines", 1.0), ("sites", 3.0)];
const FOLDS: usize = 3;

fn weight(case: &Case) -> Option<f32> {
    FITTED.iter().find(|(set, _)| *set == case.set).map(|&(_, weight)| weight)
}

fn fit<'a>(cases: impl Iterator<Item = &'a Case>) -> Weights {
    // A case whose answer is not in the pool would teach "none" for a step that has an answer.
    let teaches = |case: &&Case| case.exact.is_none() && (case.label.mark.is_none() || case.right.contains(&true));
    let cases: Vec<(&Case, f32)> = cases.filter(teaches).filter_map(|case| Some((case, weight(case)?))).collect();
    let committee = |table: fn(&Case) -> &Table| {
        let effects = cases
            .iter()
            .map(|(case, _)| &table(case).effects)
            .find(|effects| !effects.is_empty())
            .expect("some case has candidates");
        train::committee(
            effects,
            &cases
                .iter()
                .map(|&(case, weight)| Lesson { rows: &table(case).rows, right: &case.right, weight })
                .collect::<Vec<_>>(),
        )
    };
    std::thread::scope(|scope| {
        let by_words = scope.spawn(|| committee(|case| &case.by_words));
        Weights {
            by_meaning: committee(|case| &case.by_meaning),
            by_words: by_words.join().expect("fitting does not panic"),
        }
    })
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [observations, output, listed @ ..] = &arguments[..] else {
        return Err("usage: fit OBSERVATIONS WEIGHTS [SET...]".into());
    };
    let cases = cases::read(Path::new(observations)).await?;
    let mut groups: Vec<&str> =
        cases.iter().filter(|case| weight(case).is_some()).map(|case| case.group.as_str()).collect();
    groups.dedup();
    let fold_of = |case: &Case| groups.iter().position(|group| *group == case.group).map(|at| at % FOLDS);
    let mut report = Report::new(listed);
    // `FIT_QUICK=1` skips the folds, to try a change.
    for fold in (0..FOLDS).map(Some).filter(|_| std::env::var_os("FIT_QUICK").is_none()) {
        let weights = fit(cases.iter().filter(|case| fold_of(case) != fold));
        cases.iter().filter(|case| fold_of(case) == fold).for_each(|case| report.add(case, &weights));
    }
    let weights = fit(cases.iter());
    cases.iter().filter(|case| fold_of(case).is_none()).for_each(|case| report.add(case, &weights));
    report.print();
    Ok(std::fs::write(output, serde_json::to_string(&weights)?.replace("],", "],\n") + "\n")?)
}
