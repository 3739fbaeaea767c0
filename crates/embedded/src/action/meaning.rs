//! What the similarity model adds to a candidate's features.

use std::collections::HashMap;

use jev_judge::action::{ActionQuestion, Evidence};
use jev_language::instruction::Origin;
use jev_language::words::identifier_words;
use jev_page::{ControlKind, clip};

use super::table::{Effect, Table};

/// How many of the pool's first candidates have their titles read too.
const TITLED: usize = 24;
const MOST_WORDS: usize = 10;

/// The texts whose vectors a question needs, and what each is for.
pub struct Comparison {
    pub texts: Vec<String>,
    /// The step's telling words: a term and its text.
    words: Vec<(usize, usize)>,
    candidates: Vec<Texts>,
}

struct Texts {
    /// The step without this candidate's value, and its telling words alone.
    step: usize,
    gist: usize,
    name: usize,
    /// An option with the label of its list, or a radio with its question.
    full_name: Option<usize>,
    title: Option<usize>,
    value_name: Option<usize>,
}

impl Comparison {
    pub fn new(question: &ActionQuestion, pool: &[usize]) -> Comparison {
        let (page, wording) = (&question.page, &question.wording);
        let mut known: HashMap<String, usize> = HashMap::new();
        let mut texts = Vec::new();
        let mut text = |text: String| {
            *known
                .entry(clip(text.replace('_', " ").trim_matches([' ', '*', ':']), 120).to_lowercase())
                .or_insert_with_key(|text| {
                    texts.push(text.clone());
                    texts.len() - 1
                })
        };
        let telling =
            (0..wording.words.len()).filter(|&at| wording.words[at].weight == 1.0 && !wording.words[at].verbatim);
        let words = telling.take(MOST_WORDS).map(|at| (at, text(wording.terms()[at].word.clone()))).collect();
        let tokens = jev_language::instruction::tokens(&question.step.text);
        let mut candidates = Vec::new();
        for (rank, &index) in pool.iter().enumerate() {
            let (action, evidence) = (&question.candidates[index], &question.survey.evidence[index]);
            let is_value = |at: usize| evidence.value_terms() >> at & 1 == 1;
            let kept =
                |token: &usize| !(0..wording.words.len()).any(|at| is_value(at) && wording.words[at].token == *token);
            let step: Vec<&str> =
                (0..tokens.len()).filter(kept).map(|token| &question.step.text[tokens[token].span.clone()]).collect();
            let gist: Vec<&str> = (0..wording.words.len())
                .filter(|&at| wording.words[at].weight == 1.0 && !is_value(at))
                .map(|at| wording.terms()[at].word.as_str())
                .collect();
            let target = action.target.unwrap_or(0);
            let title = match action.options.is_empty() {
                true => evidence.around.nearest_title.filter(|_| rank < TITLED).map(|context| page.title(context)),
                false => Some(page.label(target)),
            };
            let is_choice = rank < TITLED && (!action.options.is_empty() || page.kind(target) == ControlKind::Radio);
            let value_name = evidence.given.as_ref().filter(|given| matches!(given.value.origin, Origin::Named(_)));
            candidates.push(Texts {
                step: text(step.join(" ")),
                gist: text(if gist.is_empty() { step.join(" ") } else { gist.join(" ") }),
                name: text(evidence.name.clone()),
                full_name: title.as_ref().filter(|_| is_choice).map(|title| text(format!("{title} {}", evidence.name))),
                title: title.map(&mut text),
                value_name: value_name.map(|given| text(identifier_words(&given.value.key()).join(" "))),
            });
        }
        Comparison { texts, words, candidates }
    }

    /// Adds its columns to the pool's table. `vectors` are those of [`Self::texts`].
    pub fn extend(&self, table: &mut Table, question: &ActionQuestion, pool: &[usize], vectors: &[&[f32]]) {
        let similarities =
            |(texts, &index): (&Texts, &usize)| self.similarities(texts, &question.survey.evidence[index], vectors);
        let all: Vec<[f32; 11]> = self.candidates.iter().zip(pool).map(similarities).collect();
        let closeness = |at: usize| all[at][0] + all[at][1];
        table.extend(question, pool, |at, row| {
            let [step, gist, explained, in_full, rest @ ..] = all[at];
            // Twins share a name, so the lead over the next name says what the lead over the next control cannot.
            let others = (0..pool.len()).filter(|&other| self.candidates[other].name != self.candidates[at].name);
            row.add(Effect::Decides, [step, gist, explained, in_full].map(|similarity| 2.0 * similarity));
            row.add(Effect::Helps, rest);
            row.add(Effect::Helps, [2.0 * (closeness(at) - others.map(closeness).fold(0.0, f32::max))]);
        });
    }

    fn similarities(&self, texts: &Texts, evidence: &Evidence, vectors: &[&[f32]]) -> [f32; 11] {
        let cosine = |a: usize, b: usize| vectors[a].iter().zip(vectors[b]).map(|(x, y)| x * y).sum::<f32>();
        let to_name = |text: usize| if evidence.name.is_empty() { 0.0 } else { cosine(text, texts.name) };
        let to_title = |text: usize| texts.title.map_or(0.0, |title| cosine(text, title));
        let words = || self.words.iter().filter(|&&(at, _)| evidence.value_terms() >> at & 1 == 0);
        let left: Vec<usize> =
            words().filter(|&&(at, _)| evidence.accounts_for(at) < 0.5).map(|&(_, text)| text).collect();
        let most = |values: &mut dyn Iterator<Item = f32>| values.fold(0.0, f32::max);
        let explained: Vec<f32> =
            words().map(|&(at, text)| evidence.accounts_for(at).max(to_name(text)).max(0.9 * to_title(text))).collect();
        [
            to_name(texts.step),
            to_name(texts.gist),
            explained.iter().sum::<f32>() / explained.len().max(1) as f32,
            texts.full_name.map_or(to_name(texts.step), |full| cosine(texts.step, full)),
            explained.iter().copied().fold(1.0, f32::min),
            most(&mut words().map(|&(_, text)| to_name(text))),
            most(&mut left.iter().map(|&text| to_name(text))),
            left.iter().map(|&text| to_name(text)).sum::<f32>() / left.len().max(1) as f32,
            most(&mut left.iter().map(|&text| to_title(text))),
            to_title(texts.step),
            texts.value_name.map_or(0.0, to_name),
        ]
    }
}
