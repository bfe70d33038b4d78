//! Canvases inside other programs.

mod texture_canvas;
mod window_canvas;
mod window_output;

pub use texture_canvas::TextureCanvas;
pub use window_canvas::WindowCanvas;
#[cfg(feature = "window")]
pub(crate) use window_output::WindowOutput;
