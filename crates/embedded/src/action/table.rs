//! Features of a pool of candidates, each with the way in which it may move a score.

use jev_judge::action::ActionQuestion;

/// What the fitting may make of a feature. Holding it to one direction keeps the ranker sensible on pages unlike any it saw.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    /// It helps, and so does its lead over the best rival.
    Decides,
    Helps,
    Harms,
    Any,
}

pub fn flag(holds: bool) -> f32 {
    f32::from(u8::from(holds))
}

/// Counts flatten out: 0, 0.5, 0.67, 0.75.
pub fn few(count: f32) -> f32 {
    count / (count + 1.0)
}

#[derive(Default)]
pub struct Row(Vec<(Effect, f32)>);

impl Row {
    pub fn add<const N: usize>(&mut self, effect: Effect, features: [f32; N]) {
        self.0.extend(features.map(|feature| (effect, feature)));
    }
}

#[derive(Debug, Clone, Default)]
pub struct Table {
    pub rows: Vec<Vec<f32>>,
    /// One for each column.
    pub effects: Vec<Effect>,
}

impl Table {
    /// Appends columns: `fill` gives those of the candidate at a place in the pool.
    pub fn extend(&mut self, question: &ActionQuestion, pool: &[usize], fill: impl Fn(usize, &mut Row)) {
        let first = self.effects.len();
        self.rows.resize(pool.len(), Vec::new());
        for (at, features) in self.rows.iter_mut().enumerate() {
            let mut row = Row::default();
            fill(at, &mut row);
            features.extend(row.0.iter().map(|&(_, feature)| feature));
            self.effects.extend(row.0.iter().filter(|_| at == 0).map(|&(effect, _)| effect));
        }
        for column in first..self.effects.len() {
            if self.effects[column] == Effect::Decides {
                self.add_lead(column, question, pool);
            }
        }
    }

    fn add_lead(&mut self, column: usize, question: &ActionQuestion, pool: &[usize]) {
        let subject = |at: usize| question.survey.evidence[pool[at]].subject;
        let mut order: Vec<usize> = (0..pool.len()).collect();
        order.sort_by(|&a, &b| self.rows[b][column].total_cmp(&self.rows[a][column]));
        let best = order[0];
        let rival = order.iter().find(|&&at| subject(at) != subject(best) && !question.are_same(pool[at], pool[best]));
        let (top, second) = (self.rows[best][column], rival.map_or(0.0, |&at| self.rows[at][column]));
        for row in &mut self.rows {
            row.push(2.0 * (row[column] - if row[column] == top { second } else { top }));
        }
        self.effects.push(Effect::Helps);
    }
}
