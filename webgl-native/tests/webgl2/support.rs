//! A WebGL 2 context to test with.

use webgl_native::{Backend, create_canvas_with};
pub use webgl_native::{Int32Array, WebGl2RenderingContext};

pub use crate::shared::*;

const QUAD_300: &str = "in vec2 corner; out vec2 place;
    void main() { place = corner * 0.5 + 0.5; gl_Position = vec4(corner, 0, 1); }";

/// Runs a test with the helpers and the context of a 4x4 canvas without antialiasing.
///
/// GL ES 2 cannot back WebGL 2, so there it must say so, and the test runs on desktop GL.
pub fn with_webgl2(test: impl FnOnce(&Gl, &WebGl2RenderingContext)) {
    let canvas = create_canvas(4, 4);
    let attributes = ContextAttributes {
        antialias: false,
        ..Default::default()
    };
    let gl = canvas.get_context2_with(attributes).or_else(|error| {
        assert!(Gl(canvas.get_context().unwrap()).is_gles2(), "{error}");
        let message = error.to_string();
        assert!(message.starts_with("WebGL 2 needs OpenGL ES 3.0 or desktop OpenGL 3.3"));
        assert!(message.contains("OpenGL ES 2"), "{message}");
        create_canvas_with(Backend::Gl, 4, 4).get_context2_with(attributes)
    });
    let gl = gl.unwrap();
    test(&Gl(gl.clone().into()), &gl);
}

pub fn es300(body: &str) -> String {
    format!("#version 300 es\nprecision highp float; precision highp int;\n{body}")
}

impl Gl {
    /// As `quad`, in GLSL ES 3.00.
    pub fn quad300(&self, fragment: &str) -> WebGlProgram {
        self.attribute(0, 2, &[-1.0, -1.0, 1.0, -1.0, -1.0, 1.0, 1.0, 1.0]);
        self.program(&es300(QUAD_300), &es300(fragment))
    }

    /// Binds a new buffer with these bytes.
    pub fn buffer(&self, target: GLenum, bytes: &[u8]) -> WebGlBuffer {
        let buffer = self.create_buffer();
        self.bind_buffer(target, &buffer);
        self.buffer_data(target, bytes, gl::STATIC_DRAW);
        buffer
    }

    /// Binds a new texture with `NEAREST` filters.
    pub fn unfiltered(&self, target: GLenum) -> WebGlTexture {
        let texture = self.create_texture();
        self.bind_texture(target, &texture);
        for filter in [gl::TEXTURE_MIN_FILTER, gl::TEXTURE_MAG_FILTER] {
            self.tex_parameteri(target, filter, gl::NEAREST);
        }
        texture
    }

    /// Binds a new framebuffer with a 4x4 renderbuffer at each colour attachment.
    pub fn color_buffers(&self, formats: &[GLenum]) -> WebGlFramebuffer {
        let framebuffer = self.create_framebuffer();
        self.bind_framebuffer(gl::FRAMEBUFFER, &framebuffer);
        for (point, &format) in (gl::COLOR_ATTACHMENT0..).zip(formats) {
            self.renderbuffer(point, format, 4);
        }
        framebuffer
    }

    /// Asserts that the latest error has this code, and each of these parts in its message.
    #[track_caller]
    pub fn explained(&self, code: GLenum, parts: &[&str]) {
        self.raised(code);
        let message = self.last_error().unwrap().to_string();
        assert!(parts.iter().all(|part| message.contains(part)), "{message}");
    }
}
