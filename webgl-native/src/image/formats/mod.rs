//! Each file format: the library that reads it, and where browsers differ from that library.

#[cfg(feature = "avif")]
pub(super) mod avif;
pub(super) mod bmp;
mod common;
pub(super) mod gif;
pub(super) mod ico;
pub(super) mod jpeg;
pub(super) mod png;
#[cfg(feature = "svg")]
pub(super) mod svg;
pub(super) mod webp;

pub(super) use common::Decoded;
