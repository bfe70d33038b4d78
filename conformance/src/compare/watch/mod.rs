//! Follows a context through a replay, and notes what each operation sees.
//!
//! State is asked of the context, so that no rule of WebGL is repeated here. Only what cannot be
//! asked is kept: the contents of buffers and images, and the shaders of a link.

mod buffers;
mod calls;
mod clears;
mod destinations;
mod draws;
mod keys;
mod operations;
mod programs;
mod raster;
mod sampling;
mod targets;
mod uploads;
mod watcher;

pub use operations::kinds_of;
pub use watcher::Watcher;
