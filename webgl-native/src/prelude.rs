//! All that a port needs, in one `use`, apart from the [helpers](crate::helpers).
//!
//! The projections are glam's for OpenGL's clip space, which is WebGL's. glam has others for
//! Direct3D and Vulkan, which would look nearly right and be wrong.

pub use webgl_api::extensions::*;
pub use webgl_api::glam::camera::rh::proj::opengl::{frustum, orthographic, perspective};
pub use webgl_api::glam::camera::rh::view::look_at_mat4;
pub use webgl_api::glam::{Mat2, Mat3, Mat4, Quat, Vec2, Vec3, Vec4, vec2, vec3, vec4};
pub use webgl_api::{
    Alpha, Bitmap, Canvas, ContextAttributes, ContextEvent, GLenum, Int32Array, Parameter,
    WebGl2RenderingContext, WebGlActiveInfo, WebGlBuffer, WebGlFramebuffer, WebGlProgram,
    WebGlQuery, WebGlRenderbuffer, WebGlRenderingContext, WebGlSampler, WebGlShader, WebGlSync,
    WebGlTexture, WebGlTransformFeedback, WebGlUniformLocation, WebGlVertexArrayObject, gl,
};

#[cfg(feature = "canvas2d")]
pub use crate::canvas2d::{
    Canvas2d, CanvasGradient, CanvasPattern, CanvasRenderingContext2d, ImageData, add_font,
    create_canvas_2d,
};
#[cfg(feature = "window")]
pub use crate::{
    CallbackId, Event, KeyboardEvent, MouseEvent, PointerEvent, Touch, TouchEvent, WheelEvent,
    Window,
};
#[cfg(feature = "controls")]
pub use crate::{Control, ControlValue, Label, Picture};
pub use crate::{
    Error, Image, Result, SavePng, ToPng, asset, create_canvas, create_program_from_sources,
    create_program_with_varyings, log_to_stderr, stop_logging_to_stderr,
};
