//! The methods that make a context or an object refer to another object, which is then held.

use rquickjs::Result;
use webgl_native::{
    GLenum, Parameter, WebGlBuffer, WebGlQuery, WebGlSampler, WebGlTexture, WebGlTransformFeedback,
    WebGlVertexArrayObject, gl,
};

use crate::engine::call::{Call, Native, natives};
use crate::engine::opaque::{Slot, held, hold};
use crate::webgl::context::webgl2;
use crate::webgl::references::{
    VERTEX_ARRAY, hold_attachment, hold_binding, hold_if_bound, hold_vertex_buffer,
};
use crate::webgl::values::{Nullable, Required};

const FEEDBACK: Slot = [gl::TRANSFORM_FEEDBACK_BINDING, 0];

pub const METHODS: &[Native] = natives! { call;
    beginQuery(target: u32, query: Required<WebGlQuery>) => {
        let gl = webgl2(call)?;
        gl.begin_query(target, &query.0);
        let active = gl.get_query(target, gl::CURRENT_QUERY);
        hold_if_bound(&active, &call.params.this(), [target, 0], call.params.arg(1))
    };
    bindBufferBase(target: u32, index: u32, buffer: Nullable<WebGlBuffer>) => {
        webgl2(call)?.bind_buffer_base(target, index, &buffer.0);
        hold_indexed_buffer(call, target, index)?
    };
    bindBufferRange(target: u32, index: u32, buffer: Nullable<WebGlBuffer>, offset: i64, size: i64) => {
        webgl2(call)?.bind_buffer_range(target, index, &buffer.0, offset, size);
        hold_indexed_buffer(call, target, index)?
    };
    bindSampler(unit: u32, sampler: Nullable<WebGlSampler>) => {
        let gl = webgl2(call)?;
        gl.bind_sampler(unit, &sampler.0);
        // Only the active unit can be asked what it has.
        if is_below(unit, gl.get_parameter(gl::MAX_COMBINED_TEXTURE_IMAGE_UNITS))
            && (sampler.0.is_null() || gl.is_sampler(&sampler.0))
        {
            hold(&call.params.this(), [gl::SAMPLER_BINDING, unit], call.params.arg(1));
        }
    };
    bindTransformFeedback(target: u32, feedback: Nullable<WebGlTransformFeedback>) => {
        let gl = webgl2(call)?;
        gl.bind_transform_feedback(target, &feedback.0);
        hold_binding(&gl, &call.params.this(), FEEDBACK, call.params.arg(1))
    };
    deleteTransformFeedback(feedback: Nullable<WebGlTransformFeedback>) => {
        let gl = webgl2(call)?;
        gl.delete_transform_feedback(&feedback.0);
        hold_binding(&gl, &call.params.this(), FEEDBACK, None)
    };
    bindVertexArray(array: Nullable<WebGlVertexArrayObject>) => {
        let gl = webgl2(call)?;
        gl.bind_vertex_array(&array.0);
        hold_binding(&gl, &call.params.this(), VERTEX_ARRAY, call.params.arg(0))
    };
    deleteVertexArray(array: Nullable<WebGlVertexArrayObject>) => {
        let gl = webgl2(call)?;
        gl.delete_vertex_array(&array.0);
        hold_binding(&gl, &call.params.this(), VERTEX_ARRAY, None)
    };
    framebufferTextureLayer(
        target: u32, attachment: u32, texture: Nullable<WebGlTexture>, level: i32, layer: i32
    ) => {
        webgl2(call)?.framebuffer_texture_layer(target, attachment, &texture.0, level, layer);
        hold_attachment(call, target, attachment, call.params.arg(2))
    };
    vertexAttribIPointer(index: u32, size: i32, kind: u32, stride: i32, offset: i64) => {
        webgl2(call)?.vertex_attrib_i_pointer(index, size, kind, stride, offset);
        hold_vertex_buffer(call, index)
    };
};

fn is_below(index: u32, limit: Parameter) -> bool {
    matches!(limit, Parameter::Int(limit) if i64::from(index) < limit)
}

/// Holds the call's buffer for the indexed binding, and for the general one that is set with it.
fn hold_indexed_buffer(call: &Call, target: GLenum, index: u32) -> Result<()> {
    let (gl, context) = (webgl2(call)?, call.params.this());
    let (name, limit, holder) = match target {
        gl::UNIFORM_BUFFER => (
            gl::UNIFORM_BUFFER_BINDING,
            gl::MAX_UNIFORM_BUFFER_BINDINGS,
            None,
        ),
        gl::TRANSFORM_FEEDBACK_BUFFER => (
            gl::TRANSFORM_FEEDBACK_BUFFER_BINDING,
            gl::MAX_TRANSFORM_FEEDBACK_SEPARATE_ATTRIBS,
            held(&context, FEEDBACK),
        ),
        _ => return Ok(()),
    };
    // Asking about a binding that is not there would raise an error of its own.
    if is_below(index, gl.get_parameter(limit)) {
        let bound = gl.get_indexed_parameter(name, index);
        let holder = holder.as_ref().unwrap_or(&context);
        hold_if_bound(&bound, holder, [target, index], call.params.arg(2));
        hold_binding(&gl, &context, [name, 0], call.params.arg(2));
    }
    Ok(())
}
