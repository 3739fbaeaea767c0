//! What words mean, with no page in sight: instructions, numbers, dates, ordinals and the lexicon. No I/O.

pub mod dates;
pub mod datum;
pub mod entry;
pub mod instruction;
pub mod lexicon;
pub mod numbers;
pub mod ordinals;
pub mod statement;
pub mod words;
