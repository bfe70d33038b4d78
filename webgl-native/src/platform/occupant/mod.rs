//! The context that is current on this thread before we take it, which may be other code's.

#[cfg(target_os = "macos")]
mod cgl;
#[cfg(not(any(windows, target_os = "macos")))]
mod egl;
#[cfg(windows)]
mod wgl;

#[cfg(target_os = "macos")]
pub(super) use cgl::Occupant;
#[cfg(not(any(windows, target_os = "macos")))]
pub(super) use egl::{Occupant, keeping_bound_api};
#[cfg(windows)]
pub(super) use wgl::Occupant;

/// Only EGL keeps a choice of API for each thread.
#[cfg(any(windows, target_os = "macos"))]
pub(super) fn keeping_bound_api<T>(work: impl FnOnce() -> T) -> T {
    work()
}
