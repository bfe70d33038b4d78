//! Common porting mistakes, each made in a program that is otherwise right.

mod explained;
mod labels;
mod unusual;

use std::ops::Deref;

use webgl_native::prelude::*;
use webgl_native::{Backend, create_canvas_with};

use crate::recorder::logged;
use crate::support::{GREEN, Gl};

const VERTEX: &str = "attribute vec2 corner; attribute vec4 color; uniform mat4 matrix;
    varying vec4 tint; void main() { tint = color; gl_Position = matrix * vec4(corner, 0, 1); }";
const FRAGMENT: &str = "precision mediump float; uniform sampler2D picture; uniform vec3 light;
    varying vec4 tint; void main() { gl_FragColor = tint * texture2D(picture, tint.xy) * vec4(light, 1); }";
const CORNERS: [f32; 8] = [-1.0, -1.0, 1.0, -1.0, -1.0, 1.0, 1.0, 1.0];
const INDICES: [u16; 6] = [0, 1, 2, 2, 1, 3];

/// Some words, and the calls that they are about.
type Case = (&'static str, fn(&Port));

/// A textured square, ready to draw.
struct Port {
    gl: Gl,
    program: WebGlProgram,
    corners: WebGlBuffer,
    texture: WebGlTexture,
}

impl Deref for Port {
    type Target = Gl;

    fn deref(&self) -> &Gl {
        &self.gl
    }
}

impl Port {
    fn new(is_webgl2: bool) -> Self {
        let gl = match is_webgl2 {
            true => {
                let on_desktop = |_| create_canvas_with(Backend::Gl, 4, 4).get_context2();
                let gl = create_canvas(4, 4).get_context2().or_else(on_desktop);
                Gl(gl.unwrap().into())
            }
            false => Gl::new(),
        };
        gl.attribute(1, 4, &[1.0; 16]);
        let (corners, texture) = (gl.attribute(0, 2, &CORNERS), gl.texture());
        gl.solid(gl::TEXTURE_2D, 0, (2, 2), GREEN);
        gl.indices(&INDICES);
        let program = gl.program(VERTEX, FRAGMENT);
        let port = Self {
            gl,
            program,
            corners,
            texture,
        };
        port.set_matrix(Mat4::IDENTITY);
        port.uniform3f(&port.at("light"), 1, 1, 1);
        port
    }

    /// A uniform of the program in use.
    fn at(&self, name: &str) -> WebGlUniformLocation {
        let program = self.get_parameter(gl::CURRENT_PROGRAM).into_program();
        self.get_uniform_location(&program, name)
    }

    #[track_caller]
    fn set_matrix(&self, matrix: Mat4) {
        self.uniform_matrix4fv(&self.at("matrix"), false, &matrix);
    }

    /// Uses a program with this fragment shader, and sets its matrix.
    fn shade(&self, fragment: &str) {
        self.program(VERTEX, &format!("precision mediump float; {fragment}"));
        self.set_matrix(Mat4::IDENTITY);
    }

    /// Refills the corners' buffer.
    fn refill(&self, data: impl webgl_native::ArrayData) {
        self.buffer_data(gl::ARRAY_BUFFER, data, gl::STATIC_DRAW);
    }

    fn reindex(&self, data: impl webgl_native::ArrayData) {
        self.buffer_data(gl::ELEMENT_ARRAY_BUFFER, data, gl::STATIC_DRAW);
    }

    /// Binds a framebuffer with a square renderbuffer.
    fn offscreen(&self, side: u32) -> WebGlFramebuffer {
        let framebuffer = self.create_framebuffer();
        self.bind_framebuffer(gl::FRAMEBUFFER, &framebuffer);
        self.renderbuffer(gl::COLOR_ATTACHMENT0, gl::RGBA4, side);
        framebuffer
    }

    fn two(&self) -> WebGl2RenderingContext {
        self.as_webgl2().unwrap()
    }

    #[track_caller]
    fn draw(&self) {
        self.draw_elements(gl::TRIANGLES, 6, gl::UNSIGNED_SHORT, 0);
    }
}

/// What is logged for some calls and then a draw.
fn messages(is_webgl2: bool, calls: fn(&Port)) -> Vec<String> {
    let port = Port::new(is_webgl2);
    let lines = logged(|| {
        calls(&port);
        port.draw();
    });
    while port.get_error() != gl::NO_ERROR {}
    lines
}
