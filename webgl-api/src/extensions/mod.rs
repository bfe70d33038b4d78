//! WebGL's extensions. Each changes nothing until it is enabled.
//!
//! ```
//! # use webgl_api::{WebGlRenderingContext, extensions::AngleInstancedArrays, gl};
//! # let gl = WebGlRenderingContext::default();
//! if let Some(instancing) = gl.get_extension::<AngleInstancedArrays>() {
//!     instancing.draw_arrays_instanced_angle(gl::TRIANGLES, 0, 3, 100);
//! }
//! ```
//!
//! Those that have methods have a file each; what the others allow is checked
//! where the constant or format is.

mod angle_instanced_arrays;
mod enabled_in;
mod ext_clip_control;
mod ext_disjoint_timer_query;
mod ext_polygon_offset_clamp;
mod multi_draw;
mod oes_draw_buffers_indexed;
mod oes_vertex_array_object;
mod types;
mod webgl_base_vertex_base_instance;
mod webgl_compressed_texture_astc;
mod webgl_debug_shaders;
mod webgl_draw_buffers;
mod webgl_lose_context;
mod webgl_multi_draw;
mod webgl_polygon_mode;

pub use types::*;

pub use crate::registry::{ExtensionId, ExtensionInfo};
