//! Pictures to make textures from, decoded as a browser decodes them.

mod color;
mod decode;
mod error;
mod formats;
mod hdr;
mod picture;
mod save;

pub use picture::Image;
pub use save::{SavePng, ToPng};
