//! Text: CSS fonts, font files, the layout of a line, and the coverage of glyphs.

mod coverage;
mod faces;
mod font;
mod line;

pub(super) use coverage::cover;
pub use faces::add_font;
pub(super) use font::Font;
pub use line::TextMetrics;
pub(super) use line::{Align, Baseline, Line, TextStyle};
