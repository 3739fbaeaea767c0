//! The System One judge: question wording, wire types and the HTTP client.

pub mod ask;
pub mod choose;
mod client;
mod engine;
mod fault;
mod judge;
mod regions;
mod reply;
mod retry;
mod settings;
mod text_helper;
pub mod wire;
mod wording;

pub use client::{Client, http_client, read_body};
pub use engine::{Attempts, Engine, chunks, consult};
pub use fault::Fault;
pub use judge::EngineJudge;
pub use settings::{Endpoint, KeySource, Settings, is_loopback};
pub use text_helper::TextHelper;
