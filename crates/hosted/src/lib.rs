//! The System One judge: question wording, wire types and the HTTP client.

pub mod ask;
pub mod choose;
mod client;
mod engine;
mod fault;
mod reply;
mod retry;
mod settings;
pub mod wire;

pub use client::{Client, http_client, read_body};
pub use engine::{Attempts, Engine, chunks, consult};
pub use fault::Fault;
pub use settings::{Endpoint, KeySource, Settings, is_loopback};
