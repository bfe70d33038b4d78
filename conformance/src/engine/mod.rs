//! What joins Rust to QuickJS. Nothing here knows of the DOM or of WebGL's rules.

pub mod buffers;
pub mod call;
pub mod environment;
pub mod memory;
pub mod opaque;
pub mod tape;
