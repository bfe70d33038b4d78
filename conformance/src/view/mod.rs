//! A page in a window, on the window's clock and with its input.

mod engine;
mod input;
mod mirror;
mod rehearsal;
mod viewer;

pub use rehearsal::Rehearsal;
pub use viewer::Viewer;
