//! Fits networks by minimising the log loss of the right answer, with Adam.

use jev_embedded::action::network::{Committee, Network};
use jev_embedded::action::table::Effect;

const NETWORKS: u64 = 4;
const UNITS: usize = 16;
const EPOCHS: usize = 12;
const BATCH: usize = 16;
const RATE: f32 = 0.006;
const DECAY: f32 = 0.03;
/// After the first pass most candidates are plainly wrong. Each pass rescores all of them only this often.
const RESCORE_EVERY: usize = 4;
const KEPT: usize = 12;

pub struct Lesson<'a> {
    pub rows: &'a [Vec<f32>],
    /// For each row, whether it is a right answer. With none, "none" is.
    pub right: &'a [bool],
    pub weight: f32,
}

pub fn committee(effects: &[Effect], lessons: &[Lesson]) -> Committee {
    Committee {
        networks: (0..NETWORKS).map(|seed| network(effects, lessons, fastrand::Rng::with_seed(seed))).collect(),
    }
}

fn network(effects: &[Effect], lessons: &[Lesson], mut random: fastrand::Rng) -> Network {
    let width = effects.len() + 2;
    let mut network =
        Network { units: (0..UNITS).map(|_| (0..width).map(|_| (random.f32() - 0.5) * 0.3).collect()).collect() };
    for (at, unit) in network.units.iter_mut().enumerate() {
        unit[width - 1] = 0.2 * direction(at);
    }
    constrain(&mut network, effects);
    let zeros = vec![vec![0.0; width]; UNITS];
    let (mut means, mut squares, mut steps) = (zeros.clone(), zeros.clone(), 0);
    let mut contested: Vec<(Vec<Vec<f32>>, Vec<bool>, f32)> = Vec::new();
    for epoch in 0..EPOCHS {
        if epoch == 0 || epoch % RESCORE_EVERY == 1 {
            contested = lessons.iter().map(|lesson| hardest(&network, lesson, epoch == 0)).collect();
        }
        random.shuffle(&mut contested);
        let rate = RATE * (1.0 - epoch as f32 / EPOCHS as f32);
        for batch in contested.chunks(BATCH) {
            let mut slopes = zeros.clone();
            batch.iter().for_each(|(rows, right, weight)| {
                add_slopes(&network, &Lesson { rows, right, weight: *weight }, &mut slopes)
            });
            steps += 1;
            let (mean_bias, square_bias) = (1.0 - 0.9_f32.powi(steps), 1.0 - 0.999_f32.powi(steps));
            let moments = means.iter_mut().flatten().zip(squares.iter_mut().flatten());
            for ((weight, slope), (mean, square)) in
                network.units.iter_mut().flatten().zip(slopes.iter().flatten()).zip(moments)
            {
                *mean = 0.9 * *mean + 0.1 * slope + 1e-12;
                *square = 0.999 * *square + 0.001 * slope * slope + 1e-12;
                *weight -= rate * (*mean / mean_bias / ((*square / square_bias).sqrt() + 1e-3) + DECAY * *weight);
            }
            constrain(&mut network, effects);
        }
    }
    network.units.iter_mut().flatten().for_each(|weight| *weight = (*weight * 1e3).round() / 1e3);
    network
}

/// Even units raise a score and odd ones lower it.
fn direction(unit: usize) -> f32 {
    if unit.is_multiple_of(2) { 1.0 } else { -1.0 }
}

/// Zeroes every weight through which a feature would move the score against its effect.
fn constrain(network: &mut Network, effects: &[Effect]) {
    for (at, unit) in network.units.iter_mut().enumerate() {
        for (weight, effect) in unit.iter_mut().zip(effects.iter().chain(&[Effect::Any, Effect::Helps])) {
            let sign = match effect {
                Effect::Decides | Effect::Helps => 1.0,
                Effect::Harms => -1.0,
                Effect::Any => 0.0,
            };
            if *weight * sign * direction(at) < 0.0 {
                *weight = 0.0;
            }
        }
    }
}

/// A lesson cut down to its right answers and their closest rivals.
fn hardest(network: &Network, lesson: &Lesson, is_untrained: bool) -> (Vec<Vec<f32>>, Vec<bool>, f32) {
    let order = if is_untrained {
        (0..lesson.rows.len()).collect()
    } else {
        jev_embedded::action::by_probability(&network.probabilities(lesson.rows))
    };
    let kept = order.into_iter().enumerate().filter(|&(rank, at)| rank < KEPT || lesson.right[at]);
    let (rows, right) = kept.map(|(_, at)| (lesson.rows[at].clone(), lesson.right[at])).unzip();
    (rows, right, lesson.weight)
}

fn add_slopes(network: &Network, lesson: &Lesson, slopes: &mut [Vec<f32>]) {
    let probabilities = network.probabilities(lesson.rows);
    let right: f32 = probabilities
        .iter()
        .zip(lesson.right)
        .filter(|(_, right)| **right)
        .map(|(probability, _)| probability + 1e-20)
        .sum();
    for ((row, probability), &is_right) in lesson.rows.iter().zip(probabilities).zip(lesson.right) {
        let error = lesson.weight * (probability - if is_right { (probability + 1e-20) / right } else { 0.0 });
        if error.abs() < 1e-3 {
            continue;
        }
        for (unit, slopes) in network.units.iter().zip(slopes.iter_mut()) {
            let activation = Network::activation(unit, row);
            if activation > 0.0 {
                let inward = error * unit[row.len() + 1];
                slopes.iter_mut().zip(row).for_each(|(slope, feature)| *slope += inward * feature);
                slopes[row.len()] += inward;
                slopes[row.len() + 1] += error * activation;
            }
        }
    }
}
