//! The fitted scorer: small networks that each turn a pool's features into probabilities, with one left for "none".

use serde::{Deserialize, Serialize};

/// One hidden layer of rectified units. Each unit is its input weights, then its bias, then its output weight.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Network {
    pub units: Vec<Vec<f32>>,
}

impl Network {
    pub fn activation(unit: &[f32], features: &[f32]) -> f32 {
        debug_assert_eq!(unit.len(), features.len() + 2, "the weights were fitted to other features");
        // Eight running sums, which the compiler keeps in one vector register.
        let (weights, bias) = unit.split_at(features.len());
        let ((weights, weights_rest), (features, features_rest)) =
            (weights.as_chunks::<8>(), features.as_chunks::<8>());
        let mut sums = [0.0; 8];
        for (weights, features) in weights.iter().zip(features) {
            sums = std::array::from_fn(|lane| sums[lane] + weights[lane] * features[lane]);
        }
        let rest: f32 = weights_rest.iter().zip(features_rest).map(|(weight, feature)| weight * feature).sum();
        (sums.iter().sum::<f32>() + rest + bias[0]).max(0.0)
    }

    /// "None" scores zero, and takes what the candidates leave.
    pub fn probabilities(&self, rows: &[Vec<f32>]) -> Vec<f32> {
        let score =
            |row: &Vec<f32>| self.units.iter().map(|unit| Self::activation(unit, row) * unit[unit.len() - 1]).sum();
        let scores: Vec<f32> = rows.iter().map(score).collect();
        let top = scores.iter().copied().fold(0.0, f32::max);
        let total = (-top).exp() + scores.iter().map(|score| (score - top).exp()).sum::<f32>();
        scores.iter().map(|score| (score - top).exp() / total).collect()
    }
}

/// Networks fitted from different starts. They agree on what the data taught them, and differ on the unfamiliar.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Committee {
    pub networks: Vec<Network>,
}

impl Committee {
    pub fn probabilities(&self, rows: &[Vec<f32>]) -> Vec<f32> {
        let mut mean = vec![0.0; rows.len()];
        for network in &self.networks {
            mean.iter_mut()
                .zip(network.probabilities(rows))
                .for_each(|(mean, own)| *mean += own / self.networks.len() as f32);
        }
        mean
    }
}
