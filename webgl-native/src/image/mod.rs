//! Pictures to make textures from, decoded as a browser decodes them.

mod color;
mod decode;
mod picture;
mod save;
mod truncation;

pub use picture::Image;
pub use save::SavePng;
