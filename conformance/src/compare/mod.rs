//! Compares a port with its page, by what each draw sees.
//!
//! Both recordings are played through the public API (`replay`). A context is asked for its state
//! at each draw, clear, blit and copy (`watch`), which gives a list of facts (`seen`). `align`
//! matches the two sides' operations, `judge` compares their facts, and `report` finds the calls
//! behind a difference in the `history`.

mod align;
mod comparison;
mod history;
mod judge;
mod pictures;
mod replay;
mod report;
mod seen;
mod watch;

pub use comparison::{Comparison, compare};
pub use judge::Tolerance;
