//! What both versions of WebGL have, one file for each topic of the specification.
//!
//! Each rule is here once, and knows which version it serves.

mod attachment_queries;
pub(crate) mod blending;
pub(super) mod buffers;
pub(super) mod compressed_textures;
pub(super) mod copying;
mod depth_stencil;
pub(super) mod drawing;
mod drawing_buffer;
pub(super) mod framebuffers;
mod general;
mod limits;
mod parameters;
mod pixel_store;
pub(super) mod programs;
pub(super) mod rasterization;
pub(super) mod reading;
pub(super) mod reflection;
pub(super) mod renderbuffers;
pub(super) mod sampling;
mod shaders;
pub(super) mod texture_images;
pub(super) mod texture_sources;
pub(super) mod texture_storage;
mod textures;
mod uniforms;
mod unknown_uniforms;
pub(super) mod vertex_attributes;

pub use reflection::WebGlActiveInfo;
