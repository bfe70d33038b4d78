//! Contexts through EGL.

#[cfg(any(windows, target_os = "macos"))]
pub(super) mod angle;
#[cfg(all(feature = "window", any(windows, target_os = "macos")))]
pub(super) mod angle_window;
pub(super) mod context;
#[cfg(not(any(windows, target_os = "macos")))]
pub(super) mod devices;
pub(super) mod display;
