//! Contexts through GLX, for an X server that EGL has no driver for.

mod context;
mod window;

pub(super) use window::GlxSurface;
