//! The driver trait over glow, for GL ES 3, GL ES 2 and desktop GL 3.3 core.
//!
//! # Why the calls here are sound
//!
//! Every GL call needs its context to be *current*. A `GlDriver` is private to its
//! [`BatchingDriver`], which calls it only in a turn, so that holds in all of its methods, and a
//! comment names it only where a call needs nothing more.
//!
//! The other words in italics are clauses of the contract on [`Driver`](webgl_api::driver::Driver).
//! They hold because no caller but `webgl-api` can reach a `BatchingDriver`. Where the driver calls
//! its own methods, it keeps to the same clauses.
//!
//! A context that is not robust need not survive a bad call, and glow panics on a function that the
//! driver lacks. A pixel buffer is bound only for the one call that uses it, so a pointer to pixels is
//! never taken for an offset.
//!
//! `Bound` mirrors GL's bindings, so that a call that would change nothing is not made. Work of
//! the driver's own, such as clearing new storage, puts back whatever it changes.

mod audit;
mod background_link;
mod backlog;
mod batching;
mod bound;
mod buffers;
mod capabilities;
mod copies;
mod drawing;
mod drawing_buffer;
mod errors;
mod export;
mod formats;
mod framebuffers;
mod functions;
mod gl_driver;
mod guest;
mod images;
mod lifetime;
mod link;
mod mirror;
#[cfg(feature = "controls")]
mod overlay;
#[cfg(feature = "controls")]
mod overlay_painter;
mod own_draws;
mod present;
mod programs;
mod queries;
mod quirks;
mod raster;
mod restart;
mod sampling;
mod surfaces;
mod textures;
mod vertex_arrays;
mod webgl2_limits;
mod workarounds;

pub(crate) use batching::BatchingDriver;
#[cfg(feature = "controls")]
pub(crate) use overlay::{Overlay, OverlayBatch, OverlayTexture, OverlayVertex};
