//! What both versions of WebGL have, one file for each topic of the specification.

mod blending;
mod buffers;
mod compressed_textures;
mod copying;
mod depth_stencil;
mod drawing;
mod drawing_buffer;
mod framebuffers;
mod general;
mod parameters;
mod pixel_store;
mod programs;
mod rasterization;
mod reading;
mod reflection;
mod renderbuffers;
mod shaders;
mod texture_images;
mod texture_storage;
mod textures;
mod uniforms;
mod vertex_attributes;

pub use reflection::WebGlActiveInfo;
pub(crate) use vertex_attributes::attribute_index;
