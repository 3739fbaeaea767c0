//! Fetching, verifying and running the pretrained models. Nothing here knows about pages or judges.
//!
//! Each model is loaded once per process, on first use, and runs on blocking threads.

mod catalog;
mod download;
mod embedder;
mod entailment;
mod error;
mod install;
mod runtime;
mod store;

pub use catalog::{ENTAILMENT, MODELS, Model, ModelFile, SIMILARITY};
pub use embedder::{Embedder, Embedding, embedder};
pub use entailment::{Entailer, Inference, entailer};
pub use error::{ModelError, Problem};
pub use install::{Installed, install};
pub use store::Store;
