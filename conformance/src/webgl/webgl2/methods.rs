//! The methods that map straight onto the library's.

use webgl_native::{
    WebGlProgram, WebGlQuery, WebGlSampler, WebGlSync, WebGlTransformFeedback,
    WebGlUniformLocation, WebGlVertexArrayObject,
};

use crate::engine::call::{Native, natives};
use crate::webgl::context::{forward, webgl2};
use crate::webgl::values::{Lend, List, Nullable, Required};

/// One invocation for each method gives each its own line, by which the library limits its messages.
macro_rules! method {
    ($($entry:tt)*) => {
        forward!(webgl2; $($entry)*;)[0]
    };
}

pub const METHODS: &[Native] = &[
    method!(copyBufferSubData => copy_buffer_sub_data(u32, u32, i64, i64, i64)),
    method!(blitFramebuffer => blit_framebuffer(i32, i32, i32, i32, i32, i32, i32, i32, u32, u32)),
    method!(invalidateFramebuffer => invalidate_framebuffer(u32, List<u32>)),
    method!(invalidateSubFramebuffer => invalidate_sub_framebuffer(u32, List<u32>, i32, i32, i32, i32)),
    method!(readBuffer => read_buffer(u32)),
    method!(getInternalformatParameter => get_internalformat_parameter(u32, u32, u32)),
    method!(copyTexSubImage3D => copy_tex_sub_image_3d(u32, i32, i32, i32, i32, i32, i32, i32, i32)),
    method!(getFragDataLocation => get_frag_data_location(Required<WebGlProgram>, String)),
    method!(uniform1ui => uniform1ui(Nullable<WebGlUniformLocation>, u32)),
    method!(uniform2ui => uniform2ui(Nullable<WebGlUniformLocation>, u32, u32)),
    method!(uniform3ui => uniform3ui(Nullable<WebGlUniformLocation>, u32, u32, u32)),
    method!(uniform4ui => uniform4ui(Nullable<WebGlUniformLocation>, u32, u32, u32, u32)),
    method!(vertexAttribI4i => vertex_attrib_i4i(u32, i32, i32, i32, i32)),
    method!(vertexAttribI4iv => vertex_attrib_i4iv(u32, List<i32>)),
    method!(vertexAttribI4ui => vertex_attrib_i4ui(u32, u32, u32, u32, u32)),
    method!(vertexAttribI4uiv => vertex_attrib_i4uiv(u32, List<u32>)),
    method!(vertexAttribDivisor => vertex_attrib_divisor(u32, u32)),
    method!(drawArraysInstanced => draw_arrays_instanced(u32, i32, i32, i32)),
    method!(drawElementsInstanced => draw_elements_instanced(u32, i32, u32, i64, i32)),
    method!(drawRangeElements => draw_range_elements(u32, u32, u32, i32, u32, i64)),
    method!(drawBuffers => draw_buffers(List<u32>)),
    method!(clearBufferfi => clear_bufferfi(u32, i32, f32, i32)),
    method!(createQuery => create_query()),
    method!(deleteQuery => delete_query(Nullable<WebGlQuery>)),
    method!(isQuery => is_query(Nullable<WebGlQuery>)),
    method!(endQuery => end_query(u32)),
    method!(getQuery => get_query(u32, u32)),
    method!(getQueryParameter => get_query_parameter(Required<WebGlQuery>, u32)),
    method!(createSampler => create_sampler()),
    method!(deleteSampler => delete_sampler(Nullable<WebGlSampler>)),
    method!(isSampler => is_sampler(Nullable<WebGlSampler>)),
    method!(samplerParameteri => sampler_parameteri(Required<WebGlSampler>, u32, i32)),
    method!(samplerParameterf => sampler_parameterf(Required<WebGlSampler>, u32, f32)),
    method!(getSamplerParameter => get_sampler_parameter(Required<WebGlSampler>, u32)),
    method!(fenceSync => fence_sync(u32, u32)),
    method!(isSync => is_sync(Nullable<WebGlSync>)),
    method!(deleteSync => delete_sync(Nullable<WebGlSync>)),
    method!(clientWaitSync => client_wait_sync(Required<WebGlSync>, u32, u64)),
    method!(waitSync => wait_sync(Required<WebGlSync>, u32, i64)),
    method!(getSyncParameter => get_sync_parameter(Required<WebGlSync>, u32)),
    method!(createTransformFeedback => create_transform_feedback()),
    method!(isTransformFeedback => is_transform_feedback(Nullable<WebGlTransformFeedback>)),
    method!(beginTransformFeedback => begin_transform_feedback(u32)),
    method!(endTransformFeedback => end_transform_feedback()),
    method!(getTransformFeedbackVarying => get_transform_feedback_varying(Required<WebGlProgram>, u32)),
    method!(pauseTransformFeedback => pause_transform_feedback()),
    method!(resumeTransformFeedback => resume_transform_feedback()),
    method!(getIndexedParameter => get_indexed_parameter(u32, u32)),
    method!(getActiveUniforms => get_active_uniforms(Required<WebGlProgram>, List<u32>, u32)),
    method!(getUniformBlockIndex => get_uniform_block_index(Required<WebGlProgram>, String)),
    method!(getActiveUniformBlockParameter => get_active_uniform_block_parameter(Required<WebGlProgram>, u32, u32)),
    method!(getActiveUniformBlockName => get_active_uniform_block_name(Required<WebGlProgram>, u32)),
    method!(uniformBlockBinding => uniform_block_binding(Required<WebGlProgram>, u32, u32)),
    method!(createVertexArray => create_vertex_array()),
    method!(isVertexArray => is_vertex_array(Nullable<WebGlVertexArrayObject>)),
];

pub const OTHERS: &[Native] = natives! { call;
    transformFeedbackVaryings(program: Required<WebGlProgram>, names: Vec<String>, mode: u32) =>
        webgl2(call)?.transform_feedback_varyings(&program.0, &names, mode);
    getUniformIndices(program: Required<WebGlProgram>, names: Vec<String>) =>
        webgl2(call)?.get_uniform_indices(&program.0, &names);
};
