//! Helpers in the style of twgl and webgl-utils, for contexts of either version.
//!
//! They are not in the prelude, since many ports have helpers of their own by these names. They make the GL calls that those libraries make, so a port draws what
//! its page draws, and a mistake is explained at the line that called the helper.
//!
//! ```
//! use webgl_native::{helpers::*, prelude::*};
//!
//! # fn main() -> Result {
//! let gl = create_canvas(64, 64).get_context()?;
//! let program_info = create_program_info(
//!     &gl,
//!     "attribute vec4 a_position; void main() { gl_Position = a_position; }",
//!     "uniform lowp vec4 u_color; void main() { gl_FragColor = u_color; }",
//! )?;
//! let sphere = primitives::create_sphere_buffer_info(&gl, 1, 24, 12)?;
//!
//! gl.use_program(&program_info.program);
//! set_buffers_and_attributes(&gl, &program_info, &sphere);
//! set_uniforms(&program_info, &uniforms! { u_color: [1, 0.5, 0, 1] });
//! draw_buffer_info(&gl, &sphere);
//! # Ok(())
//! # }
//! ```

mod arrays;
mod attributes;
mod buffers;
mod drawing;
mod framebuffers;
mod macros;
pub mod primitives;
mod programs;
mod texture_formats;
mod textures;
mod uniforms;
mod values;
mod variables;

pub use crate::{arrays, uniforms};
pub use attributes::{create_vao_from_buffer_info, set_buffers_and_attributes};
pub use buffers::{AttribInfo, BufferInfo, create_buffer_info_from_arrays};
pub use drawing::{
    DrawObject, draw_buffer_info, draw_buffer_info_instanced, draw_buffer_info_with_mode,
    draw_buffer_info_with_range, draw_object_list,
};
pub use framebuffers::{
    FramebufferInfo, bind_framebuffer_info, create_framebuffer_info, create_framebuffer_info_with,
    resize_framebuffer_info, resize_framebuffer_info_with,
};
pub use primitives::{Vertices, flattened as flattened_primitives};
pub use programs::{
    ProgramInfo, ProgramOptions, create_program_info, create_program_info_from_program,
    create_program_info_with,
};
pub use textures::{
    TextureOptions, create_texture, create_texture_with_image, create_texture_with_images,
};
pub use uniforms::set_uniforms;
pub use values::{Arrays, NamedValue, NamedValues, Uniforms};
