//! Operations on a page, as ordinary async Rust over a [`Driver`]. Nothing here knows napi or Playwright.
//!
//! A [`Session`] lasts as long as a `JevBrowser`; an [`Operation`] is one call, with its deadline and its judges.

pub mod act;
mod driver;
mod errors;
pub mod events;
pub mod export;
pub mod extract;
pub mod files;
pub mod hosts;
pub mod native;
pub mod navigate;
mod operation;
mod policy;
pub mod read;
pub mod requests;
pub mod research;
pub mod semantic;
mod session;
pub mod snapshot;
pub mod values;
mod view;

pub use driver::{Driver, Held, Request};
pub use errors::{Code, Error, Result};
pub use operation::Operation;
pub use session::{Session, Settings};
pub use view::View;
