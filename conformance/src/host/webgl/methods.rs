//! The methods of `WebGLRenderingContext` that map straight onto the library's.

use webgl_native::{
    WebGlBuffer, WebGlFramebuffer, WebGlProgram, WebGlRenderbuffer, WebGlShader, WebGlTexture,
    WebGlUniformLocation,
};

use super::values::{Lend, List, Nullable, Required};
use super::{Context, forward};
use crate::host::call::{Native, natives};

pub const METHODS: &[Native] = forward! { Context;
    getContextAttributes => get_context_attributes();
    isContextLost => is_context_lost();
    getSupportedExtensions => get_supported_extensions();
    drawingBufferStorage => drawing_buffer_storage(u32, u32, u32);
    activeTexture => active_texture(u32);
    attachShader => attach_shader(Required<WebGlProgram>, Required<WebGlShader>);
    bindAttribLocation => bind_attrib_location(Required<WebGlProgram>, u32, String);
    bindBuffer => bind_buffer(u32, Nullable<WebGlBuffer>);
    bindFramebuffer => bind_framebuffer(u32, Nullable<WebGlFramebuffer>);
    bindRenderbuffer => bind_renderbuffer(u32, Nullable<WebGlRenderbuffer>);
    bindTexture => bind_texture(u32, Nullable<WebGlTexture>);
    blendColor => blend_color(f32, f32, f32, f32);
    blendEquation => blend_equation(u32);
    blendEquationSeparate => blend_equation_separate(u32, u32);
    blendFunc => blend_func(u32, u32);
    blendFuncSeparate => blend_func_separate(u32, u32, u32, u32);
    checkFramebufferStatus => check_framebuffer_status(u32);
    clear => clear(u32);
    clearColor => clear_color(f32, f32, f32, f32);
    clearDepth => clear_depth(f32);
    clearStencil => clear_stencil(i32);
    colorMask => color_mask(bool, bool, bool, bool);
    compileShader => compile_shader(Required<WebGlShader>);
    copyTexImage2D => copy_tex_image_2d(u32, i32, u32, i32, i32, i32, i32, i32);
    copyTexSubImage2D => copy_tex_sub_image_2d(u32, i32, i32, i32, i32, i32, i32, i32);
    createBuffer => create_buffer();
    createFramebuffer => create_framebuffer();
    createProgram => create_program();
    createRenderbuffer => create_renderbuffer();
    createShader => create_shader(u32);
    createTexture => create_texture();
    cullFace => cull_face(u32);
    deleteBuffer => delete_buffer(Nullable<WebGlBuffer>);
    deleteFramebuffer => delete_framebuffer(Nullable<WebGlFramebuffer>);
    deleteProgram => delete_program(Nullable<WebGlProgram>);
    deleteRenderbuffer => delete_renderbuffer(Nullable<WebGlRenderbuffer>);
    deleteShader => delete_shader(Nullable<WebGlShader>);
    deleteTexture => delete_texture(Nullable<WebGlTexture>);
    depthFunc => depth_func(u32);
    depthMask => depth_mask(bool);
    depthRange => depth_range(f32, f32);
    detachShader => detach_shader(Required<WebGlProgram>, Required<WebGlShader>);
    disable => disable(u32);
    disableVertexAttribArray => disable_vertex_attrib_array(u32);
    drawArrays => draw_arrays(u32, i32, i32);
    drawElements => draw_elements(u32, i32, u32, i64);
    enable => enable(u32);
    enableVertexAttribArray => enable_vertex_attrib_array(u32);
    finish => finish();
    flush => flush();
    framebufferRenderbuffer => framebuffer_renderbuffer(u32, u32, u32, Nullable<WebGlRenderbuffer>);
    framebufferTexture2D => framebuffer_texture_2d(u32, u32, u32, Nullable<WebGlTexture>, i32);
    frontFace => front_face(u32);
    generateMipmap => generate_mipmap(u32);
    getActiveAttrib => get_active_attrib(Required<WebGlProgram>, u32);
    getActiveUniform => get_active_uniform(Required<WebGlProgram>, u32);
    getAttachedShaders => get_attached_shaders(Required<WebGlProgram>);
    getAttribLocation => get_attrib_location(Required<WebGlProgram>, String);
    getBufferParameter => get_buffer_parameter(u32, u32);
    getParameter => get_parameter(u32);
    getError => get_error();
    getFramebufferAttachmentParameter => get_framebuffer_attachment_parameter(u32, u32, u32);
    getProgramParameter => get_program_parameter(Required<WebGlProgram>, u32);
    getRenderbufferParameter => get_renderbuffer_parameter(u32, u32);
    getShaderParameter => get_shader_parameter(Required<WebGlShader>, u32);
    getShaderPrecisionFormat => get_shader_precision_format(u32, u32);
    getTexParameter => get_tex_parameter(u32, u32);
    getUniform => get_uniform(Required<WebGlProgram>, Required<WebGlUniformLocation>);
    getUniformLocation => get_uniform_location(Required<WebGlProgram>, String);
    getVertexAttrib => get_vertex_attrib(u32, u32);
    getVertexAttribOffset => get_vertex_attrib_offset(u32, u32);
    hint => hint(u32, u32);
    isBuffer => is_buffer(Nullable<WebGlBuffer>);
    isEnabled => is_enabled(u32);
    isFramebuffer => is_framebuffer(Nullable<WebGlFramebuffer>);
    isProgram => is_program(Nullable<WebGlProgram>);
    isRenderbuffer => is_renderbuffer(Nullable<WebGlRenderbuffer>);
    isShader => is_shader(Nullable<WebGlShader>);
    isTexture => is_texture(Nullable<WebGlTexture>);
    lineWidth => line_width(f32);
    linkProgram => link_program(Required<WebGlProgram>);
    pixelStorei => pixel_storei(u32, i32);
    polygonOffset => polygon_offset(f32, f32);
    renderbufferStorage => renderbuffer_storage(u32, u32, i32, i32);
    sampleCoverage => sample_coverage(f32, bool);
    scissor => scissor(i32, i32, i32, i32);
    shaderSource => shader_source(Required<WebGlShader>, String);
    stencilFunc => stencil_func(u32, i32, u32);
    stencilFuncSeparate => stencil_func_separate(u32, u32, i32, u32);
    stencilMask => stencil_mask(u32);
    stencilMaskSeparate => stencil_mask_separate(u32, u32);
    stencilOp => stencil_op(u32, u32, u32);
    stencilOpSeparate => stencil_op_separate(u32, u32, u32, u32);
    texParameterf => tex_parameterf(u32, u32, f32);
    texParameteri => tex_parameteri(u32, u32, i32);
    uniform1f => uniform1f(Nullable<WebGlUniformLocation>, f32);
    uniform2f => uniform2f(Nullable<WebGlUniformLocation>, f32, f32);
    uniform3f => uniform3f(Nullable<WebGlUniformLocation>, f32, f32, f32);
    uniform4f => uniform4f(Nullable<WebGlUniformLocation>, f32, f32, f32, f32);
    uniform1i => uniform1i(Nullable<WebGlUniformLocation>, i32);
    uniform2i => uniform2i(Nullable<WebGlUniformLocation>, i32, i32);
    uniform3i => uniform3i(Nullable<WebGlUniformLocation>, i32, i32, i32);
    uniform4i => uniform4i(Nullable<WebGlUniformLocation>, i32, i32, i32, i32);
    useProgram => use_program(Nullable<WebGlProgram>);
    validateProgram => validate_program(Required<WebGlProgram>);
    vertexAttrib1f => vertex_attrib1f(u32, f32);
    vertexAttrib2f => vertex_attrib2f(u32, f32, f32);
    vertexAttrib3f => vertex_attrib3f(u32, f32, f32, f32);
    vertexAttrib4f => vertex_attrib4f(u32, f32, f32, f32, f32);
    vertexAttrib1fv => vertex_attrib1fv(u32, List<f32>);
    vertexAttrib2fv => vertex_attrib2fv(u32, List<f32>);
    vertexAttrib3fv => vertex_attrib3fv(u32, List<f32>);
    vertexAttrib4fv => vertex_attrib4fv(u32, List<f32>);
    vertexAttribPointer => vertex_attrib_pointer(u32, i32, u32, bool, i32, i64);
    viewport => viewport(i32, i32, i32, i32);
    uniform1fv => uniform1fv(Nullable<WebGlUniformLocation>, List<f32>);
    uniform2fv => uniform2fv(Nullable<WebGlUniformLocation>, List<f32>);
    uniform3fv => uniform3fv(Nullable<WebGlUniformLocation>, List<f32>);
    uniform4fv => uniform4fv(Nullable<WebGlUniformLocation>, List<f32>);
    uniform1iv => uniform1iv(Nullable<WebGlUniformLocation>, List<i32>);
    uniform2iv => uniform2iv(Nullable<WebGlUniformLocation>, List<i32>);
    uniform3iv => uniform3iv(Nullable<WebGlUniformLocation>, List<i32>);
    uniform4iv => uniform4iv(Nullable<WebGlUniformLocation>, List<i32>);
    uniformMatrix2fv => uniform_matrix2fv(Nullable<WebGlUniformLocation>, bool, List<f32>);
    uniformMatrix3fv => uniform_matrix3fv(Nullable<WebGlUniformLocation>, bool, List<f32>);
    uniformMatrix4fv => uniform_matrix4fv(Nullable<WebGlUniformLocation>, bool, List<f32>);
};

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
