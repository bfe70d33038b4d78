//! The canvas: a size, and the one context that draws to it.

mod element;
mod events;

pub use element::Canvas;
pub use events::ContextEvent;
