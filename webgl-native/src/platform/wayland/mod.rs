//! What drawing to a Wayland surface needs beside EGL.

mod egl_window;
mod pacer;

pub(super) use {egl_window::EglWindow, pacer::Pacer};
