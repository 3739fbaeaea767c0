//! What a datum is called and what its value looks like: the language behind finding one on a page.

mod concepts;
mod conditions;
mod terms;
#[cfg(test)]
mod tests;
mod values;

pub use concepts::{Concepts, key};
pub use conditions::{Bound, Comparison, Conditions, Take};
pub use terms::{Description, Term, concepts_of, is_padding, terms};
pub use values::{Spelling, is_blank, looks, only_number, spelled_values, spelling_of, truth_of};
