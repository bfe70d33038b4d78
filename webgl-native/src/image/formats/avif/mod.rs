//! AVIF: AV1 frames, in a container that says how they make up the picture.

mod container;
mod planes;
mod yuv;

pub(in crate::image) use container::read;
