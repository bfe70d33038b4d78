//! Windows on a real screen, and the connection that they share.

mod connection;
mod fingers;
mod fullscreen;
mod gl_window;
mod input;
mod keys;
mod screen;
#[cfg(not(any(windows, target_os = "macos")))]
mod wayland;
#[cfg_attr(any(windows, target_os = "macos"), path = "no_x11.rs")]
mod x11;

pub(super) use connection::{Client, Connection};
pub(super) use screen::Screen;
