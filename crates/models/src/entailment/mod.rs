//! The entailment model: given that one text is true, is another true, false, or left open?

mod deberta;
mod onnx;

use std::collections::HashMap;
use std::fs::File;
use std::path::Path;
use std::sync::Mutex;

use memmap2::Mmap;
use rten::{ModelOptions, ShapeInferenceMode};
use rten_tensor::NdTensor;

use crate::runtime::{Loaded, Tokenizer, blocking};
use crate::{ENTAILMENT, ModelError, Problem, Store};

/// Padded tokens in one pass. Short pairs share a pass, so that the weights are read once for all of them.
const PASS_TOKENS: usize = 256;
const CACHED_PAIRS: usize = 4096;
/// No token covers this many bytes, so a longer pair is too long without being tokenised.
const MAX_BYTES: usize = deberta::MAX_TOKENS * 64;

/// Probabilities that sum to 1.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Inference {
    pub contradiction: f32,
    pub entailment: f32,
    pub neutral: f32,
}

pub struct Entailer {
    model: rten::Model,
    tokenizer: Tokenizer,
    cache: Mutex<HashMap<Vec<i32>, Inference>>,
}

/// The process's entailment model. The first call loads it. It is too large to be downloaded unasked.
pub async fn entailer() -> Result<&'static Entailer, ModelError> {
    static LOADED: Loaded<Entailer> = Loaded::new();
    let load = |_| blocking(|| Entailer::load(&Store::from_env()));
    LOADED.get(load).await.map_err(|problem| ENTAILMENT.error(problem))
}

impl Entailer {
    /// The most tokens that a premise and a hypothesis may have between them.
    pub const MAX_TOKENS: usize = deberta::MAX_TOKENS;

    fn load(store: &Store) -> Result<Self, Problem> {
        let weights = store.verified(&ENTAILMENT, &ENTAILMENT.weights)?;
        let tokenizer = store.verified(&ENTAILMENT, &ENTAILMENT.tokenizer)?;
        std::thread::scope(|scope| {
            let tokenizer = scope.spawn(|| Tokenizer::load(&tokenizer));
            let weights = map_for_good(&weights).map_err(Problem::disk(&weights))?;
            let model = ModelOptions::with_all_ops()
                .shape_inference(ShapeInferenceMode::Off)
                .external_data_static(onnx::WEIGHTS, weights)
                .load(deberta::model(weights).map_err(Problem::runtime)?)
                .map_err(Problem::runtime)?;
            let tokenizer = tokenizer.join().expect("loading a verified tokenizer does not panic")?;
            Ok(Self { model, tokenizer, cache: Mutex::default() })
        })
    }

    /// One inference per (premise, hypothesis), in order; `None` for a pair too long to be read whole.
    pub async fn infer(&'static self, pairs: Vec<(String, String)>) -> Result<Vec<Option<Inference>>, ModelError> {
        self.infer_in_passes(pairs).await.map_err(|problem| ENTAILMENT.error(problem))
    }

    /// Each pass is a task of its own, so that a caller who gives up stops the work.
    async fn infer_in_passes(&'static self, pairs: Vec<(String, String)>) -> Result<Vec<Option<Inference>>, Problem> {
        let encoded: Vec<_> = blocking(|| pairs.into_iter().map(|pair| self.encode(pair)).collect()).await?;
        let mut known: HashMap<Vec<i32>, Inference> = {
            let cache = self.cache.lock().unwrap();
            encoded.iter().flatten().filter_map(|ids| Some((ids.clone(), *cache.get(ids)?))).collect()
        };
        let mut waiting: Vec<_> = encoded.iter().flatten().filter(|&ids| !known.contains_key(ids)).cloned().collect();
        waiting.sort_by(|a, b| a.len().cmp(&b.len()).then_with(|| a.cmp(b)));
        waiting.dedup();
        while let Some(longest) = waiting.last() {
            let pass = waiting.split_off(waiting.len().saturating_sub((PASS_TOKENS / longest.len()).max(1)));
            known.extend(blocking(move || self.run_and_keep(pass)).await?);
        }
        Ok(encoded.iter().map(|ids| ids.as_ref().map(|ids| known[ids])).collect())
    }

    fn encode(&self, pair: (String, String)) -> Result<Option<Vec<i32>>, Problem> {
        if pair.0.len() + pair.1.len() > MAX_BYTES {
            return Ok(None);
        }
        Ok(Some(self.tokenizer.ids(pair)?).filter(|ids| ids.len() <= Self::MAX_TOKENS))
    }

    fn run_and_keep(&self, pairs: Vec<Vec<i32>>) -> Result<Vec<(Vec<i32>, Inference)>, Problem> {
        let inferences = self.run(&pairs)?;
        let found: Vec<_> = pairs.into_iter().zip(inferences).collect();
        let mut cache = self.cache.lock().unwrap();
        if cache.len() >= CACHED_PAIRS {
            cache.clear();
        }
        cache.extend(found.iter().cloned());
        Ok(found)
    }

    fn run(&self, pairs: &[Vec<i32>]) -> Result<Vec<Inference>, Problem> {
        let length = pairs.iter().map(Vec::len).max().unwrap_or(0);
        let reach = length as i32;
        let padding = |[pair, _, _, token]: [usize; 4]| if token < pairs[pair].len() { 0.0f32 } else { -1e9 };
        let values = [
            NdTensor::from_fn([pairs.len(), length], |[pair, token]| *pairs[pair].get(token).unwrap_or(&0)).into(),
            NdTensor::from_fn([pairs.len(), 1, 1, length], padding).into(),
            NdTensor::from_fn([2 * length], |[at]| deberta::position_row(at as i32 - reach)).into(),
            NdTensor::from_fn([length, length], |[i, j]| reach + i as i32 - j as i32).into(),
            NdTensor::from_fn([length, length], |[i, j]| reach + j as i32 - i as i32).into(),
        ];
        let inputs = self.model.input_ids().iter().copied().zip(values).collect();
        let [logits] = self.model.run_n(inputs, [self.model.output_ids()[0]], None).map_err(Problem::runtime)?;
        let logits = NdTensor::<f32, 3>::try_from(logits).map_err(Problem::runtime)?.into_data();
        Ok(logits.as_chunks().0.iter().map(Inference::from_logits).collect())
    }
}

impl Inference {
    fn from_logits(logits: &[f32; 3]) -> Self {
        let odds = logits.map(f32::exp);
        let [contradiction, entailment, neutral] = odds.map(|share| share / odds.iter().sum::<f32>());
        Self { contradiction, entailment, neutral }
    }
}

/// Maps a file for the life of the process. Only the pages that are read become resident, and every process shares them.
#[allow(unsafe_code)]
fn map_for_good(path: &Path) -> std::io::Result<&'static [u8]> {
    // SAFETY: the store replaces a file by renaming another over it, so mapped bytes never change.
    let mapped = unsafe { Mmap::map(&File::open(path)?)? };
    Ok(&Box::leak(Box::new(mapped))[..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn reads_a_long_premise_to_its_end_and_never_cuts_one() {
        let filler = "The shop sells lamps, chairs and rugs in many colours. ";
        let pair = |sentences, ending| (filler.repeat(sentences) + ending, "The parcel has arrived.".to_owned());
        let pairs = vec![
            pair(0, "The parcel was delivered."),
            pair(0, "The parcel never arrived."),
            pair(0, "The parcel is brown."),
            pair(16, "The parcel never arrived."),
            pair(60, "The parcel never arrived."),
        ];
        let model = entailer().await.unwrap();
        let found = model.infer(pairs.clone()).await.unwrap();
        let [entailed, denied, open, denied_late] = [0, 1, 2, 3].map(|at| found[at].unwrap());
        assert!(entailed.entailment > 0.9 && denied.contradiction > 0.9 && open.neutral > 0.9, "{found:?}");
        assert!(denied_late.contradiction > 0.9, "{denied_late:?}");
        assert_eq!(found[4], None);

        let alone = model.run(&[model.encode(pairs[2].clone()).unwrap().unwrap()]).unwrap()[0];
        assert!((alone.neutral - open.neutral).abs() < 1e-4, "padding changes nothing");
    }
}
