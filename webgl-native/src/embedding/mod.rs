//! Canvases inside other programs.

mod window_canvas;
mod window_output;

pub use window_canvas::WindowCanvas;
#[cfg(feature = "window")]
pub(crate) use window_output::WindowOutput;
