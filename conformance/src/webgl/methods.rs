//! The methods that both versions have, and that map straight onto the library's.

use webgl_native::{
    WebGlBuffer, WebGlFramebuffer, WebGlProgram, WebGlRenderbuffer, WebGlShader, WebGlTexture,
    WebGlUniformLocation,
};

use super::context::{Context, forward};
use super::values::{Lend, List, Nullable, Required};
use crate::engine::call::{Call, Native, natives};

/// One invocation for each method gives each its own line, by which the library limits its messages.
macro_rules! method {
    ($($entry:tt)*) => {
        forward!(Call::this::<Context>; $($entry)*;)[0]
    };
}

pub const METHODS: &[Native] = &[
    method!(getContextAttributes => get_context_attributes()),
    method!(isContextLost => is_context_lost()),
    method!(getSupportedExtensions => get_supported_extensions()),
    method!(activeTexture => active_texture(u32)),
    method!(bindAttribLocation => bind_attrib_location(Required<WebGlProgram>, u32, String)),
    method!(blendColor => blend_color(f32, f32, f32, f32)),
    method!(blendEquation => blend_equation(u32)),
    method!(blendEquationSeparate => blend_equation_separate(u32, u32)),
    method!(blendFunc => blend_func(u32, u32)),
    method!(blendFuncSeparate => blend_func_separate(u32, u32, u32, u32)),
    method!(checkFramebufferStatus => check_framebuffer_status(u32)),
    method!(clear => clear(u32)),
    method!(clearColor => clear_color(f32, f32, f32, f32)),
    method!(clearDepth => clear_depth(f32)),
    method!(clearStencil => clear_stencil(i32)),
    method!(colorMask => color_mask(bool, bool, bool, bool)),
    method!(copyTexSubImage2D => copy_tex_sub_image_2d(u32, i32, i32, i32, i32, i32, i32, i32)),
    method!(createBuffer => create_buffer()),
    method!(createFramebuffer => create_framebuffer()),
    method!(createProgram => create_program()),
    method!(createRenderbuffer => create_renderbuffer()),
    method!(createShader => create_shader(u32)),
    method!(createTexture => create_texture()),
    method!(cullFace => cull_face(u32)),
    method!(deleteBuffer => delete_buffer(Nullable<WebGlBuffer>)),
    method!(deleteFramebuffer => delete_framebuffer(Nullable<WebGlFramebuffer>)),
    method!(deleteProgram => delete_program(Nullable<WebGlProgram>)),
    method!(deleteRenderbuffer => delete_renderbuffer(Nullable<WebGlRenderbuffer>)),
    method!(deleteShader => delete_shader(Nullable<WebGlShader>)),
    method!(deleteTexture => delete_texture(Nullable<WebGlTexture>)),
    method!(depthFunc => depth_func(u32)),
    method!(depthMask => depth_mask(bool)),
    method!(depthRange => depth_range(f32, f32)),
    method!(disable => disable(u32)),
    method!(disableVertexAttribArray => disable_vertex_attrib_array(u32)),
    method!(drawArrays => draw_arrays(u32, i32, i32)),
    method!(drawElements => draw_elements(u32, i32, u32, i64)),
    method!(enable => enable(u32)),
    method!(enableVertexAttribArray => enable_vertex_attrib_array(u32)),
    method!(finish => finish()),
    method!(flush => flush()),
    method!(frontFace => front_face(u32)),
    method!(generateMipmap => generate_mipmap(u32)),
    method!(getActiveAttrib => get_active_attrib(Required<WebGlProgram>, u32)),
    method!(getActiveUniform => get_active_uniform(Required<WebGlProgram>, u32)),
    method!(getAttachedShaders => get_attached_shaders(Required<WebGlProgram>)),
    method!(getAttribLocation => get_attrib_location(Required<WebGlProgram>, String)),
    method!(getBufferParameter => get_buffer_parameter(u32, u32)),
    method!(getParameter => get_parameter(u32)),
    method!(getError => get_error()),
    method!(getFramebufferAttachmentParameter => get_framebuffer_attachment_parameter(u32, u32, u32)),
    method!(getProgramParameter => get_program_parameter(Required<WebGlProgram>, u32)),
    method!(getRenderbufferParameter => get_renderbuffer_parameter(u32, u32)),
    method!(getShaderParameter => get_shader_parameter(Required<WebGlShader>, u32)),
    method!(getShaderPrecisionFormat => get_shader_precision_format(u32, u32)),
    method!(getTexParameter => get_tex_parameter(u32, u32)),
    method!(getUniform => get_uniform(Required<WebGlProgram>, Required<WebGlUniformLocation>)),
    method!(getUniformLocation => get_uniform_location(Required<WebGlProgram>, String)),
    method!(getVertexAttrib => get_vertex_attrib(u32, u32)),
    method!(getVertexAttribOffset => get_vertex_attrib_offset(u32, u32)),
    method!(hint => hint(u32, u32)),
    method!(isBuffer => is_buffer(Nullable<WebGlBuffer>)),
    method!(isEnabled => is_enabled(u32)),
    method!(isFramebuffer => is_framebuffer(Nullable<WebGlFramebuffer>)),
    method!(isProgram => is_program(Nullable<WebGlProgram>)),
    method!(isRenderbuffer => is_renderbuffer(Nullable<WebGlRenderbuffer>)),
    method!(isShader => is_shader(Nullable<WebGlShader>)),
    method!(isTexture => is_texture(Nullable<WebGlTexture>)),
    method!(lineWidth => line_width(f32)),
    method!(pixelStorei => pixel_storei(u32, i32)),
    method!(polygonOffset => polygon_offset(f32, f32)),
    method!(sampleCoverage => sample_coverage(f32, bool)),
    method!(scissor => scissor(i32, i32, i32, i32)),
    method!(stencilFunc => stencil_func(u32, i32, u32)),
    method!(stencilFuncSeparate => stencil_func_separate(u32, u32, i32, u32)),
    method!(stencilMask => stencil_mask(u32)),
    method!(stencilMaskSeparate => stencil_mask_separate(u32, u32)),
    method!(stencilOp => stencil_op(u32, u32, u32)),
    method!(stencilOpSeparate => stencil_op_separate(u32, u32, u32, u32)),
    method!(texParameterf => tex_parameterf(u32, u32, f32)),
    method!(texParameteri => tex_parameteri(u32, u32, i32)),
    method!(uniform1f => uniform1f(Nullable<WebGlUniformLocation>, f32)),
    method!(uniform2f => uniform2f(Nullable<WebGlUniformLocation>, f32, f32)),
    method!(uniform3f => uniform3f(Nullable<WebGlUniformLocation>, f32, f32, f32)),
    method!(uniform4f => uniform4f(Nullable<WebGlUniformLocation>, f32, f32, f32, f32)),
    method!(uniform1i => uniform1i(Nullable<WebGlUniformLocation>, i32)),
    method!(uniform2i => uniform2i(Nullable<WebGlUniformLocation>, i32, i32)),
    method!(uniform3i => uniform3i(Nullable<WebGlUniformLocation>, i32, i32, i32)),
    method!(uniform4i => uniform4i(Nullable<WebGlUniformLocation>, i32, i32, i32, i32)),
    method!(validateProgram => validate_program(Required<WebGlProgram>)),
    method!(vertexAttrib1f => vertex_attrib1f(u32, f32)),
    method!(vertexAttrib2f => vertex_attrib2f(u32, f32, f32)),
    method!(vertexAttrib3f => vertex_attrib3f(u32, f32, f32, f32)),
    method!(vertexAttrib4f => vertex_attrib4f(u32, f32, f32, f32, f32)),
    method!(vertexAttrib1fv => vertex_attrib1fv(u32, List<f32>)),
    method!(vertexAttrib2fv => vertex_attrib2fv(u32, List<f32>)),
    method!(vertexAttrib3fv => vertex_attrib3fv(u32, List<f32>)),
    method!(vertexAttrib4fv => vertex_attrib4fv(u32, List<f32>)),
    method!(viewport => viewport(i32, i32, i32, i32)),
    method!(uniform1fv => uniform1fv(Nullable<WebGlUniformLocation>, List<f32>)),
    method!(uniform2fv => uniform2fv(Nullable<WebGlUniformLocation>, List<f32>)),
    method!(uniform3fv => uniform3fv(Nullable<WebGlUniformLocation>, List<f32>)),
    method!(uniform4fv => uniform4fv(Nullable<WebGlUniformLocation>, List<f32>)),
    method!(uniform1iv => uniform1iv(Nullable<WebGlUniformLocation>, List<i32>)),
    method!(uniform2iv => uniform2iv(Nullable<WebGlUniformLocation>, List<i32>)),
    method!(uniform3iv => uniform3iv(Nullable<WebGlUniformLocation>, List<i32>)),
    method!(uniform4iv => uniform4iv(Nullable<WebGlUniformLocation>, List<i32>)),
    method!(uniformMatrix2fv => uniform_matrix2fv(Nullable<WebGlUniformLocation>, bool, List<f32>)),
    method!(uniformMatrix3fv => uniform_matrix3fv(Nullable<WebGlUniformLocation>, bool, List<f32>)),
    method!(uniformMatrix4fv => uniform_matrix4fv(Nullable<WebGlUniformLocation>, bool, List<f32>)),
];

/// Where the IDL has `DOMString?`, the library returns a `String` that is empty in place of null.
pub const NULLABLE_STRINGS: &[Native] = natives! { call;
    getProgramInfoLog(program: Required<WebGlProgram>) =>
        call.this::<Context>()?.unless_lost(|gl| gl.get_program_info_log(&program.0));
    getShaderInfoLog(shader: Required<WebGlShader>) =>
        call.this::<Context>()?.unless_lost(|gl| gl.get_shader_info_log(&shader.0));
    getShaderSource(shader: Required<WebGlShader>) =>
        call.this::<Context>()?.unless_lost(|gl| gl.get_shader_source(&shader.0));
};

impl Context {
    fn unless_lost(&self, query: impl FnOnce(&Self) -> String) -> Option<String> {
        (!self.is_context_lost()).then(|| query(self))
    }
}
