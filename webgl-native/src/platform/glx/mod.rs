//! Contexts through GLX, for an X server that EGL has no driver for, and for toolkits that use it.

mod context;
mod sharer;
mod window;

pub(super) use {sharer::GlxSharer, window::GlxSurface};
