//! Contexts through EGL.

#[cfg(any(windows, target_os = "macos"))]
pub(super) mod angle;
pub(super) mod context;
#[cfg(not(any(windows, target_os = "macos")))]
pub(super) mod devices;
pub(super) mod display;
#[cfg(not(any(windows, target_os = "macos")))]
mod servers;
pub(super) mod sharer;
pub(super) mod window;
