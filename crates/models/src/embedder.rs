//! The similarity model: a text becomes a vector, and near meanings get near vectors.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use rten::ModelOptions;
use rten_tensor::{NdTensor, NdTensorView};

use crate::runtime::{Loaded, Tokenizer, blocking};
use crate::{ModelError, Problem, SIMILARITY, Store};

const WIDTH: usize = 384;
/// Tokens in one pass. A longer text is read in several, and averaged.
const WINDOW: usize = 254;
/// About 13 MB of vectors.
const CACHED_TEXTS: usize = 8192;

/// A unit vector.
#[derive(Debug, Clone)]
pub struct Embedding(Arc<[f32]>);

impl Embedding {
    /// The cosine, from -1 to 1. Opposites score high too: this finds a topic and never proves a meaning.
    pub fn similarity(&self, other: &Self) -> f32 {
        self.0.iter().zip(other.0.iter()).map(|(a, b)| a * b).sum()
    }

    pub fn as_slice(&self) -> &[f32] {
        &self.0
    }
}

pub struct Embedder {
    model: rten::Model,
    tokenizer: Tokenizer,
    cache: Mutex<HashMap<String, Embedding>>,
}

/// The process's embedder. The first call loads it, and downloads it if need be.
pub async fn embedder() -> Result<&'static Embedder, ModelError> {
    static LOADED: Loaded<Embedder> = Loaded::new();
    let load = |may_download| async move {
        let store = Store::from_env();
        if may_download {
            store.fetch(&SIMILARITY, &|_| {}).await?;
        }
        blocking(move || Embedder::load(&store)).await
    };
    LOADED.get(load).await.map_err(|problem| SIMILARITY.error(problem))
}

impl Embedder {
    fn load(store: &Store) -> Result<Self, Problem> {
        let weights = store.verified(&SIMILARITY, &SIMILARITY.weights)?;
        let tokenizer = Tokenizer::load(&store.verified(&SIMILARITY, &SIMILARITY.tokenizer)?)?;
        let model = ModelOptions::with_all_ops().prepack_weights(true).load_file(weights).map_err(Problem::runtime)?;
        Ok(Self { model, tokenizer, cache: Mutex::default() })
    }

    /// One embedding per text, in order. Texts seen before cost a lookup.
    pub async fn embed(&'static self, texts: &[impl AsRef<str>]) -> Result<Vec<Embedding>, ModelError> {
        let texts: Vec<String> = texts.iter().map(|text| text.as_ref().to_owned()).collect();
        if let Some(known) = texts.iter().map(|text| self.cached(text)).collect() {
            return Ok(known);
        }
        blocking(move || self.embed_all(&texts)).await.map_err(|problem| SIMILARITY.error(problem))
    }

    /// Texts run side by side but never in one batch: the model quantises a batch as a whole, so a text's
    /// vector, and with it a decision, would depend on its neighbours.
    fn embed_all(&self, texts: &[String]) -> Result<Vec<Embedding>, Problem> {
        let threads = std::thread::available_parallelism().map_or(1, |cores| cores.get().min(4));
        std::thread::scope(|scope| {
            let shares: Vec<_> = texts
                .chunks(texts.len().div_ceil(threads))
                .map(|share| scope.spawn(|| share.iter().map(|text| self.embed_one(text)).collect::<Vec<_>>()))
                .collect();
            shares.into_iter().flat_map(|share| share.join().expect("inference does not panic")).collect()
        })
    }

    fn cached(&self, text: &str) -> Option<Embedding> {
        self.cache.lock().unwrap().get(text).cloned()
    }

    fn embed_one(&self, text: &str) -> Result<Embedding, Problem> {
        if let Some(known) = self.cached(text) {
            return Ok(known);
        }
        let ids = self.tokenizer.ids(text)?;
        let [start, body @ .., end] = &ids[..] else { return Err(Problem::runtime("no start and end tokens")) };
        let mut sum = [0.0; WIDTH];
        for window in body.chunks(WINDOW).chain(body.is_empty().then_some(body)) {
            for token in self.token_vectors(&[&[*start], window, &[*end]].concat())?.chunks(WIDTH) {
                sum.iter_mut().zip(token).for_each(|(total, part)| *total += part);
            }
        }
        let length = sum.iter().map(|part| part * part).sum::<f32>().sqrt();
        let embedding = Embedding(sum.iter().map(|part| part / length).collect());
        let mut cache = self.cache.lock().unwrap();
        if cache.len() >= CACHED_TEXTS {
            cache.clear();
        }
        cache.insert(text.to_owned(), embedding.clone());
        Ok(embedding)
    }

    fn token_vectors(&self, ids: &[i32]) -> Result<Vec<f32>, Problem> {
        let shape = [1, ids.len()];
        let node = |name| self.model.node_id(name).map_err(Problem::runtime);
        let inputs = vec![
            (node("input_ids")?, NdTensorView::from_data(shape, ids).into()),
            (node("attention_mask")?, NdTensor::full(shape, 1).into()),
            (node("token_type_ids")?, NdTensor::full(shape, 0).into()),
        ];
        let [vectors] = self.model.run_n(inputs, [node("last_hidden_state")?], None).map_err(Problem::runtime)?;
        Ok(NdTensor::<f32, 3>::try_from(vectors).map_err(Problem::runtime)?.into_data())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn near_meanings_get_near_vectors_whatever_their_neighbours() {
        let embedder = embedder().await.unwrap();
        let long = "terms and conditions ".repeat(100);
        let texts = ["shopping cart", "basket", "privacy policy", "", &long, &format!("{long} of your basket")];
        let found = embedder.embed(&texts).await.unwrap();
        assert!(found[0].similarity(&found[1]) > found[0].similarity(&found[2]) + 0.15);
        assert!(found.iter().all(|embedding| (embedding.similarity(embedding) - 1.0).abs() < 1e-4));
        assert_ne!(found[4].as_slice(), found[5].as_slice(), "the end of a long text counts");

        embedder.cache.lock().unwrap().clear();
        assert_eq!(embedder.embed(&["basket"]).await.unwrap()[0].as_slice(), found[1].as_slice());
    }
}
