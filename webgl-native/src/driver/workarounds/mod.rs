//! Faults of particular drivers, and what is done about each.
//!
//! Smaller ones are noted where they are handled.

mod background_link;
mod rgb16f_mipmaps;
mod scissor_leak;

pub(super) use background_link::BackgroundLinker;
pub(super) use scissor_leak::ScissorGuard;
