//! Carries one instruction through to a verified end.
//!
//! `brief` reads the instruction, `survey` reads a page, `plan` chooses one move from the two, and `run` makes the
//! move and looks for evidence. Only `run` does I/O.

mod brief;
pub mod browse;
mod plan;
pub mod report;
pub mod requests;
mod run;
mod survey;
mod vocabulary;

pub use run::{ResumeArguments, RunArguments, Writer, resume, run};
