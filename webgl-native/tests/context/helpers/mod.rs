//! The helpers, in both versions.

mod buffers;
mod shapes;
mod textures;
mod uniforms;

use webgl_native::{Backend, create_canvas_with};
use webgl_native::{helpers::*, prelude::*};

use crate::recorder::logged;
use crate::support::Gl;

const VERTEX: &str = "attribute vec2 a_position; varying vec2 place;
    void main() { place = a_position * 0.5 + 0.5; gl_Position = vec4(a_position, 0, 1); }";

/// GL ES 2 cannot back WebGL 2, so there it runs on desktop GL.
fn webgl2() -> Gl {
    let attributes = ContextAttributes {
        antialias: false,
        ..Default::default()
    };
    let gl = create_canvas(4, 4).get_context2_with(attributes);
    let gl = gl.or_else(|_| create_canvas_with(Backend::Gl, 4, 4).get_context2_with(attributes));
    Gl(gl.unwrap().into())
}

fn both_versions() -> [Gl; 2] {
    [Gl::new(), webgl2()]
}

/// Uses a new program, and sets up the square for `draw_quad`.
fn quad(gl: &Gl, fragment: &str) -> ProgramInfo {
    let info = match fragment.strip_prefix("#version 300 es") {
        None => create_program_info(gl, VERTEX, &format!("precision highp float; {fragment}")),
        Some(_) => {
            let vertex = VERTEX.replace("attribute", "in").replace("varying", "out");
            create_program_info(gl, &format!("#version 300 es\n{vertex}"), fragment)
        }
    };
    let info = info.unwrap();
    gl.use_program(&info.program);
    let square = primitives::create_xy_quad_buffer_info(gl).unwrap();
    set_buffers_and_attributes(gl, &info, &square);
    info
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T>, words: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}

/// Asserts that the calls log one message, at the caller's line, however often they are made.
#[track_caller]
fn assert_explained(calls: impl Fn(), words: &str) {
    let lines = logged(|| (0..3).for_each(|_| calls()));
    let file = std::panic::Location::caller().file();
    let is_right = matches!(&lines[..], [line] if line.starts_with(file) && line.contains(words));
    assert!(is_right, "{lines:?}");
}
