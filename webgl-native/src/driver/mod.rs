//! The driver trait over glow, for GL ES 3, GL ES 2 and desktop GL 3.3 core.
//!
//! # Why the calls here are sound
//!
//! Each `unsafe` block rests on three things, which its comment refers to:
//! - *Current*: a `GlDriver` is private to its [`BatchingDriver`], which calls it only in a turn of
//!   its context.
//! - *Validated*: the type is private, so its only caller is `webgl-api`, which passes live names
//!   and draws that stay inside their buffers. Every attribute array and index is in a buffer, so
//!   GL never takes an offset for a pointer.
//! - *Sized*: pixels come with a layout that they are known to fill, and the pixel store is set
//!   from that layout just before the call.
//!
//! `Bound` mirrors GL's bindings, so that a call that would change nothing is not made. Work of
//! the driver's own, such as clearing new storage, puts back whatever it changes.

mod audit;
mod backlog;
mod batching;
mod bound;
mod buffers;
mod capabilities;
mod drawing;
mod drawing_buffer;
mod formats;
mod framebuffers;
mod functions;
mod gl_driver;
#[cfg(feature = "window")]
mod present;
mod programs;
mod raster;
mod textures;
mod timers;
mod workarounds;

pub(crate) use batching::BatchingDriver;
