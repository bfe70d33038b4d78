//! Drawing a buffer info, or a list of them.

use webgl_api::extensions::AngleInstancedArrays;
use webgl_api::{GLenum, Int, WebGlRenderingContext, gl};

use super::attributes::set_buffers_and_attributes;
use super::buffers::BufferInfo;
use super::programs::ProgramInfo;
use super::uniforms::set_uniforms;
use super::values::Uniforms;
use crate::Result;

/// Draws all of a buffer info as triangles, by its indices if it has any.
#[doc(alias = "drawBufferInfo")]
#[track_caller]
pub fn draw_buffer_info(gl: &WebGlRenderingContext, buffer_info: &BufferInfo) {
    draw_buffer_info_with_mode(gl, buffer_info, gl::TRIANGLES);
}

/// As [`draw_buffer_info`], in a mode such as `LINES`.
#[doc(alias = "drawBufferInfo")]
#[track_caller]
pub fn draw_buffer_info_with_mode(
    gl: &WebGlRenderingContext,
    buffer_info: &BufferInfo,
    mode: GLenum,
) {
    draw_buffer_info_with_range(gl, buffer_info, mode, buffer_info.num_elements, 0);
}

/// Draws part of a buffer info. With indices `offset` is in bytes, and otherwise in vertices.
#[doc(alias = "drawBufferInfo")]
#[track_caller]
pub fn draw_buffer_info_with_range(
    gl: &WebGlRenderingContext,
    buffer_info: &BufferInfo,
    mode: GLenum,
    count: impl Int,
    offset: impl Int,
) {
    if buffer_info.indices.is_null() {
        gl.draw_arrays(mode, offset, count);
    } else {
        gl.draw_elements(mode, count, buffer_info.element_type, offset);
    }
}

/// As [`draw_buffer_info_with_range`], `instances` times over.
///
/// # Errors
/// The context is WebGL 1, and lacks `ANGLE_instanced_arrays`.
#[doc(alias = "drawBufferInfo")]
#[track_caller]
pub fn draw_buffer_info_instanced(
    gl: &WebGlRenderingContext,
    buffer_info: &BufferInfo,
    mode: GLenum,
    count: impl Int,
    offset: impl Int,
    instances: impl Int,
) -> Result {
    let (is_indexed, ty) = (!buffer_info.indices.is_null(), buffer_info.element_type);
    match gl.as_webgl2() {
        Some(gl) if is_indexed => gl.draw_elements_instanced(mode, count, ty, offset, instances),
        Some(gl) => gl.draw_arrays_instanced(mode, offset, count, instances),
        None => match gl.get_extension::<AngleInstancedArrays>() {
            Some(it) if is_indexed => {
                it.draw_elements_instanced_angle(mode, count, ty, offset, instances);
            }
            Some(it) => it.draw_arrays_instanced_angle(mode, offset, count, instances),
            None if gl.is_context_lost() => {}
            None => return Err("this driver cannot draw instances".into()),
        },
    }
    Ok(())
}

/// One of the things that [`draw_object_list`] draws. End a literal with `..Default::default()`.
#[derive(Clone, Debug)]
pub struct DrawObject {
    /// The program to draw it with.
    pub program_info: ProgramInfo,
    /// Its vertices.
    pub buffer_info: BufferInfo,
    /// What to set before it is drawn.
    pub uniforms: Uniforms,
    /// By default `TRIANGLES`.
    #[doc(alias = "type")]
    pub mode: GLenum,
    /// Whether to draw it, which is the default.
    pub active: bool,
}

impl Default for DrawObject {
    fn default() -> Self {
        Self {
            program_info: ProgramInfo::default(),
            buffer_info: BufferInfo::default(),
            uniforms: Uniforms::default(),
            mode: gl::TRIANGLES,
            active: true,
        }
    }
}

/// For each object, uses its program, sets its attributes and its uniforms, and draws it.
#[doc(alias = "drawObjectList")]
#[track_caller]
pub fn draw_object_list<'a>(
    gl: &WebGlRenderingContext,
    objects: impl IntoIterator<Item = &'a DrawObject>,
) {
    for object in objects.into_iter().filter(|it| it.active) {
        gl.use_program(&object.program_info.program);
        set_buffers_and_attributes(gl, &object.program_info, &object.buffer_info);
        set_uniforms(&object.program_info, &object.uniforms);
        draw_buffer_info_with_mode(gl, &object.buffer_info, object.mode);
    }
}
