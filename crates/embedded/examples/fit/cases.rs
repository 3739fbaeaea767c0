//! Reads the observed pages, and takes each case through the code that decides in use.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use jev_embedded::action::meaning::Comparison;
use jev_embedded::action::table::Table;
use jev_embedded::action::{features, pool};
use jev_judge::action::{Action, ActionKind, ActionQuestion, Exact, exact};
use jev_language::instruction::{Step, Value};
use jev_page::Page;
use serde::Deserialize;
use serde_json::value::RawValue;

/// One line of the file that `evals/fitting/observe.mjs` writes.
#[derive(Deserialize)]
struct Observed {
    set: String,
    group: String,
    walks: Box<RawValue>,
    cases: Vec<Label>,
}

#[derive(Deserialize)]
pub struct Label {
    pub instruction: String,
    #[serde(default)]
    values: HashMap<String, String>,
    pub kind: String,
    op: ActionKind,
    value: Option<String>,
    /// Which of the observation's marks its target has.
    pub mark: Option<usize>,
}

pub struct Case {
    pub set: String,
    /// The cases of one group are never split between fitting and testing.
    pub group: String,
    pub label: Label,
    /// What the exact tier made of it, if it settled it.
    pub exact: Option<Option<Action>>,
    pub question: ActionQuestion,
    pub pool: Vec<usize>,
    pub right: Vec<bool>,
    pub by_words: Table,
    pub by_meaning: Table,
}

impl Label {
    pub fn is_met_by(&self, page: &Page, action: &Action) -> bool {
        use ActionKind::{Check, Click, Uncheck};
        let (Some(mark), Some(target)) = (self.mark, action.target) else { return false };
        let value = action
            .options
            .first()
            .map(|&option| page[option].name.as_str())
            .or(action.value.as_ref().map(|value| value.text.as_str()));
        let does_it = action.kind == self.op
            || matches!((action.kind, self.op), (Click, Check | Uncheck) | (Check | Uncheck, Click));
        let has_value = self.value.as_deref().is_none_or(|wanted| value.or(action.key.as_deref()) == Some(wanted));
        page.closest(target, |node| node.has_mark(mark)).is_some() && does_it && has_value
    }
}

pub async fn read(file: &Path) -> Result<Vec<Case>, Box<dyn std::error::Error>> {
    let embedder = jev_models::embedder().await?;
    // Vectors are kept beside the observations: computing them is most of a run's time.
    let store = file.with_extension("vectors");
    let mut vectors: HashMap<String, Vec<f32>> =
        std::fs::read(&store).map_or(Ok(HashMap::new()), |bytes| serde_json::from_slice(&bytes))?;
    let known = vectors.len();
    let mut cases = Vec::new();
    for line in std::fs::read_to_string(file)?.lines() {
        let Observed { set, group, walks, cases: labels } = serde_json::from_str(line)?;
        let page = Arc::new(Page::parse(walks.get())?);
        for label in labels {
            let step = Step::parse(
                &label.instruction,
                label.values.iter().map(|(name, text)| Value::named(name, text)).collect(),
            );
            let literal = exact(&page, &step);
            let exact = match &literal {
                open if open.leaves_room(&page) => None,
                Exact::Found(action) => Some(Some(action.clone())),
                _ => Some(None),
            };
            let question = ActionQuestion::new(Arc::clone(&page), step.into()).after(&literal);
            let pool = pool(&question);
            let by_words = features::lexical(&question, &pool);
            let comparison = Comparison::new(&question, &pool);
            let new: Vec<&String> = comparison.texts.iter().filter(|text| !vectors.contains_key(*text)).collect();
            for (text, vector) in new.iter().zip(embedder.embed(&new).await?) {
                vectors.insert((*text).clone(), vector.as_slice().to_vec());
            }
            let mut by_meaning = by_words.clone();
            comparison.extend(
                &mut by_meaning,
                &question,
                &pool,
                &comparison.texts.iter().map(|text| vectors[text].as_slice()).collect::<Vec<_>>(),
            );
            let right = pool.iter().map(|&index| label.is_met_by(&page, &question.candidates[index])).collect();
            cases.push(Case {
                set: set.clone(),
                group: group.clone(),
                label,
                exact,
                question,
                pool,
                right,
                by_words,
                by_meaning,
            });
        }
    }
    if vectors.len() > known {
        std::fs::write(store, serde_json::to_vec(&vectors)?)?;
    }
    Ok(cases)
}
