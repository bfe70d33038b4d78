//! The promise, for what WebGL 2 adds.

mod bounds;
mod fresh_storage;
mod handles;

#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub use handles::Handles;

use webgl_native::prelude::*;

use crate::{model::Machine, scene};

const SIDE: usize = 8;

/// Runs `test` on the model, which sees what no driver reports, and then on the real driver.
fn on_both(test: impl Fn(&WebGl2RenderingContext)) {
    test(&context(Machine::new().canvas(SIDE as u32, SIDE as u32)).unwrap());
    natively(test);
}

pub fn natively(test: impl Fn(&WebGl2RenderingContext)) {
    context(create_canvas(SIDE as u32, SIDE as u32)).inspect(test);
}

/// A context with every extension, which is ready to draw.
fn context(canvas: Canvas) -> Option<WebGl2RenderingContext> {
    let gl = scene::webgl2(&canvas, ContextAttributes::default())?;
    for name in gl.get_supported_extensions().unwrap() {
        gl.get_extension_by_name(name);
    }
    scene::set_up(&gl);
    Some(gl)
}

/// Binds a new buffer.
fn new_buffer(gl: &WebGl2RenderingContext, target: GLenum, bytes: &[u8]) -> WebGlBuffer {
    let buffer = gl.create_buffer();
    gl.bind_buffer(target, &buffer);
    gl.buffer_data(target, bytes, gl::DYNAMIC_DRAW);
    buffer
}

/// Starts to capture the 16 bytes of each point's position, in a new buffer.
fn capture_points(gl: &WebGl2RenderingContext, bytes: usize) -> WebGlBuffer {
    let program = gl.get_parameter(gl::CURRENT_PROGRAM).into_program();
    gl.transform_feedback_varyings(&program, &["gl_Position"], gl::SEPARATE_ATTRIBS);
    gl.link_program(&program);
    let buffer = new_buffer(gl, gl::TRANSFORM_FEEDBACK_BUFFER, &vec![7; bytes]);
    gl.bind_buffer_base(gl::TRANSFORM_FEEDBACK_BUFFER, 0, &buffer);
    gl.begin_transform_feedback(gl::POINTS);
    buffer
}

#[track_caller]
fn assert_refused(gl: &WebGl2RenderingContext) {
    assert_eq!(gl.get_error(), gl::INVALID_OPERATION);
}
