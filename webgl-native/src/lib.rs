//! WebGL 1.0 outside the browser.

#[allow(dead_code)]
mod driver;
mod error;
mod file;
mod image;
#[allow(dead_code)]
mod platform;

pub use self::image::Image;
pub use error::{Error, Result};
pub use platform::{Backend, release_current_context};
