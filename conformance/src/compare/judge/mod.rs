//! Finds the differences between what two operations see.
//!
//! Wherever there are two of something, the page's comes first.

mod finding;
mod images;
mod memory;
mod operations;
mod streams;
mod tolerance;

pub use finding::{Finding, SIDES, contrast};
pub use memory::Judge;
pub use tolerance::Tolerance;
