//! The methods that make a context or an object refer to another object.
//!
//! The library keeps such an object alive, and a query must return it with the properties that the
//! page gave it. So its JavaScript object is held in the same way, where the collector can see it.

use rquickjs::Value;
use webgl_native::extensions::{ExtDisjointTimerQuery, OesVertexArrayObject};
use webgl_native::{
    GLenum, Parameter, WebGlBuffer, WebGlFramebuffer, WebGlProgram, WebGlRenderbuffer,
    WebGlRenderingContext, WebGlShader, WebGlTexture, WebGlTimerQuery, WebGlVertexArrayObject, gl,
};

use super::context::Context;
use super::handles::Exposed;
use super::values::{Nullable, Required};
use crate::engine::call::{Call, Native, natives};
use crate::engine::opaque::{self, Slot, held, hold};

/// Of an extension.
pub const CONTEXT: Slot = [0, 0];
/// Of a context. Most of its slots start with the name of the query that gives their contents.
pub const VERTEX_ARRAY: Slot = [gl::VERTEX_ARRAY_BINDING, 0];
const TIMER_QUERY: Slot = [gl::TIME_ELAPSED_EXT, 0];

pub const METHODS: &[Native] = natives! { call;
    bindBuffer(target: u32, buffer: Nullable<WebGlBuffer>) => {
        let gl = call.this::<Context>()?;
        gl.bind_buffer(target, &buffer.0);
        let holder = match target {
            gl::ELEMENT_ARRAY_BUFFER => vertex_array(call),
            _ => call.params.this(),
        };
        if let Some(name) = binding_name(&gl, target) {
            hold_binding(&gl, &holder, [name, 0], call.params.arg(1));
        }
    };
    bindFramebuffer(target: u32, framebuffer: Nullable<WebGlFramebuffer>) => {
        let gl = call.this::<Context>()?;
        gl.bind_framebuffer(target, &framebuffer.0);
        // One call may change either binding, or both.
        for name in [gl::FRAMEBUFFER, gl::READ_FRAMEBUFFER].into_iter().filter_map(|it| binding_name(&gl, it)) {
            hold_binding(&gl, &call.params.this(), [name, 0], call.params.arg(1));
        }
    };
    bindRenderbuffer(target: u32, renderbuffer: Nullable<WebGlRenderbuffer>) => {
        let gl = call.this::<Context>()?;
        gl.bind_renderbuffer(target, &renderbuffer.0);
        hold_binding(&gl, &call.params.this(), [gl::RENDERBUFFER_BINDING, 0], call.params.arg(1))
    };
    bindTexture(target: u32, texture: Nullable<WebGlTexture>) => {
        let gl = call.this::<Context>()?;
        gl.bind_texture(target, &texture.0);
        if let Some(name) = binding_name(&gl, target)
            && let Parameter::Int(unit) = gl.get_parameter(gl::ACTIVE_TEXTURE)
        {
            hold_binding(&gl, &call.params.this(), [name, unit as u32], call.params.arg(1));
        }
    };
    useProgram(program: Nullable<WebGlProgram>) => {
        let gl = call.this::<Context>()?;
        gl.use_program(&program.0);
        hold_binding(&gl, &call.params.this(), [gl::CURRENT_PROGRAM, 0], call.params.arg(0))
    };
    vertexAttribPointer(index: u32, size: i32, kind: u32, normalized: bool, stride: i32, offset: i64) => {
        call.this::<Context>()?.vertex_attrib_pointer(index, size, kind, normalized, stride, offset);
        hold_vertex_buffer(call, index)
    };
    framebufferRenderbuffer(
        target: u32, attachment: u32, kind: u32, renderbuffer: Nullable<WebGlRenderbuffer>
    ) => {
        call.this::<Context>()?.framebuffer_renderbuffer(target, attachment, kind, &renderbuffer.0);
        hold_attachment(call, target, attachment, call.params.arg(3))
    };
    framebufferTexture2D(
        target: u32, attachment: u32, face: u32, texture: Nullable<WebGlTexture>, level: i32
    ) => {
        call.this::<Context>()?.framebuffer_texture_2d(target, attachment, face, &texture.0, level);
        hold_attachment(call, target, attachment, call.params.arg(3))
    };
    attachShader(program: Required<WebGlProgram>, shader: Required<WebGlShader>) => {
        call.this::<Context>()?.attach_shader(&program.0, &shader.0);
        hold_shader(call, call.params.arg(1))
    };
    detachShader(program: Required<WebGlProgram>, shader: Required<WebGlShader>) => {
        call.this::<Context>()?.detach_shader(&program.0, &shader.0);
        hold_shader(call, None)
    };
};

pub const VERTEX_ARRAY_METHODS: &[Native] = natives! { call;
    bindVertexArrayOES(array: Nullable<WebGlVertexArrayObject>) => {
        call.this::<OesVertexArrayObject>()?.bind_vertex_array_oes(&array.0);
        hold(&context_of_extension(call), VERTEX_ARRAY, call.params.arg(0))
    };
    deleteVertexArrayOES(array: Nullable<WebGlVertexArrayObject>) => {
        call.this::<OesVertexArrayObject>()?.delete_vertex_array_oes(&array.0);
        let context = context_of_extension(call);
        if held(&context, VERTEX_ARRAY) == call.params.arg(0) {
            hold(&context, VERTEX_ARRAY, None);
        }
    };
};

pub const TIMER_QUERY_METHODS: &[Native] = natives! { call;
    beginQueryEXT(target: u32, query: Required<WebGlTimerQuery>) => {
        call.this::<ExtDisjointTimerQuery>()?.begin_query_ext(target, &query.0);
        hold(&context_of_extension(call), TIMER_QUERY, call.params.arg(1))
    };
};

/// The name by which `gl` can be asked what is bound to `target`, if it has that target.
fn binding_name(gl: &Context, target: GLenum) -> Option<GLenum> {
    Some(match target {
        gl::ARRAY_BUFFER => gl::ARRAY_BUFFER_BINDING,
        gl::ELEMENT_ARRAY_BUFFER => gl::ELEMENT_ARRAY_BUFFER_BINDING,
        gl::FRAMEBUFFER => gl::FRAMEBUFFER_BINDING,
        gl::TEXTURE_2D => gl::TEXTURE_BINDING_2D,
        gl::TEXTURE_CUBE_MAP => gl::TEXTURE_BINDING_CUBE_MAP,
        _ if gl.as_webgl2().is_none() => return None,
        gl::COPY_READ_BUFFER => gl::COPY_READ_BUFFER_BINDING,
        gl::COPY_WRITE_BUFFER => gl::COPY_WRITE_BUFFER_BINDING,
        gl::PIXEL_PACK_BUFFER => gl::PIXEL_PACK_BUFFER_BINDING,
        gl::PIXEL_UNPACK_BUFFER => gl::PIXEL_UNPACK_BUFFER_BINDING,
        gl::READ_FRAMEBUFFER => gl::READ_FRAMEBUFFER_BINDING,
        gl::TEXTURE_2D_ARRAY => gl::TEXTURE_BINDING_2D_ARRAY,
        gl::TEXTURE_3D => gl::TEXTURE_BINDING_3D,
        gl::TRANSFORM_FEEDBACK_BUFFER => gl::TRANSFORM_FEEDBACK_BUFFER_BINDING,
        gl::UNIFORM_BUFFER => gl::UNIFORM_BUFFER_BINDING,
        _ => return None,
    })
}

/// [`hold_if_bound`] for a slot that starts with the name of its query.
pub fn hold_binding<'js>(
    gl: &WebGlRenderingContext,
    holder: &Value<'js>,
    slot: Slot,
    object: Option<Value<'js>>,
) {
    hold_if_bound(&gl.get_parameter(slot[0]), holder, slot, object);
}

/// Holds `object` if it is what is now `bound`. If the call was refused, what was held is still bound.
pub fn hold_if_bound<'js>(
    bound: &Parameter,
    holder: &Value<'js>,
    slot: Slot,
    object: Option<Value<'js>>,
) {
    let exposed = object.as_ref().and_then(opaque::unwrap::<Exposed>);
    match bound {
        Parameter::Null => hold(holder, slot, None),
        bound if exposed.is_some_and(|it| it.is(bound)) => hold(holder, slot, object),
        _ => {}
    }
}

pub fn hold_vertex_buffer(call: &Call, index: u32) {
    let buffer = held(&call.params.this(), [gl::ARRAY_BUFFER_BINDING, 0]);
    let slot = [gl::VERTEX_ATTRIB_ARRAY_BUFFER_BINDING, index];
    hold(&vertex_array(call), slot, buffer);
}

pub fn hold_attachment<'js>(
    call: &Call<'_, 'js>,
    target: GLenum,
    attachment: GLenum,
    image: Option<Value<'js>>,
) {
    let name = match target {
        gl::READ_FRAMEBUFFER => gl::READ_FRAMEBUFFER_BINDING,
        _ => gl::FRAMEBUFFER_BINDING,
    };
    if let Some(framebuffer) = held(&call.params.this(), [name, 0]) {
        hold(&framebuffer, [attachment, 0], image);
    }
}

fn hold_shader<'js>(call: &Call<'_, 'js>, value: Option<Value<'js>>) {
    let shader = call
        .params
        .arg(1)
        .and_then(|it| opaque::unwrap::<Exposed>(&it));
    if let Some((program, shader)) = call.params.arg(0).zip(shader) {
        hold(&program, [gl::ATTACHED_SHADERS, shader.number()], value);
    }
}

/// The bound vertex array, or the context, which stands for the default one.
fn vertex_array<'js>(call: &Call<'_, 'js>) -> Value<'js> {
    let context = call.params.this();
    held(&context, VERTEX_ARRAY).unwrap_or(context)
}

fn context_of_extension<'js>(call: &Call<'_, 'js>) -> Value<'js> {
    let extension = call.params.this();
    held(&extension, CONTEXT).unwrap_or(extension)
}
