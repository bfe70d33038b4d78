//! What WebGL 2 adds, one file for each topic of the specification.
//!
//! An extension of WebGL 1 that became part of WebGL 2 calls the same bodies.

mod blitting;
mod buffers;
mod clearing;
mod compressed_textures;
mod context;
mod feedback;
mod framebuffers;
mod indexed_bindings;
pub(crate) mod queries;
mod reading;
mod reflection;
mod samplers;
mod syncs;
mod texture_images;
mod texture_layers;
mod texture_storage;
mod uniforms;
pub(crate) mod vertices;

pub use context::WebGl2RenderingContext;
pub(crate) use framebuffers::draw_buffers;
