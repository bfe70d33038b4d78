//! A context to test with, and ways to draw with it and look at the result.

use std::ops::Deref;

pub use webgl_native::{
    Alpha, Bitmap, ContextAttributes, Parameter, WebGlBuffer, WebGlFramebuffer, WebGlProgram,
    WebGlRenderbuffer, WebGlRenderingContext, WebGlShader, WebGlTexture, create_canvas, gl,
};
pub use webgl_native::{diagnostics::*, extensions::*, gl::GLenum};

pub type Rgba = [u8; 4];
pub const CLEAR: Rgba = [0; 4];
pub const BLACK: Rgba = [0, 0, 0, 255];
pub const RED: Rgba = [255, 0, 0, 255];
pub const GREEN: Rgba = [0, 255, 0, 255];
pub const BLUE: Rgba = [0, 0, 255, 255];
pub const WHITE: Rgba = [255; 4];

pub const QUAD: &str = "attribute vec2 corner; varying vec2 place;
    void main() { place = corner * 0.5 + 0.5; gl_Position = vec4(corner, 0, 1); }";
pub const SOLID_GREEN: &str = "void main() { gl_FragColor = vec4(0, 1, 0, 1); }";
pub const TEXTURED: &str = "precision mediump float; uniform sampler2D picture; varying vec2 place;
    void main() { gl_FragColor = texture2D(picture, place); }";

/// A context that must end its test with no unread error, and with a driver that raised none.
pub struct Gl(pub WebGlRenderingContext);

impl Deref for Gl {
    type Target = WebGlRenderingContext;

    fn deref(&self) -> &WebGlRenderingContext {
        &self.0
    }
}

impl Drop for Gl {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            assert_eq!(self.get_error(), gl::NO_ERROR, "{:?}", self.last_error());
            assert_eq!(self.audit(), Vec::<String>::new());
        }
    }
}

impl Gl {
    /// A 4x4 canvas without antialiasing.
    pub fn new() -> Self {
        Self::with(ContextAttributes {
            antialias: false,
            ..Default::default()
        })
    }

    pub fn with(attributes: ContextAttributes) -> Self {
        Self(create_canvas(4, 4).get_context_with(attributes).unwrap())
    }

    /// Asserts that exactly this error has been raised since the last check.
    #[track_caller]
    pub fn raised(&self, code: GLenum) {
        assert_eq!(
            gl::Named(self.get_error()),
            gl::Named(code),
            "{:?}",
            self.last_error()
        );
        assert_eq!(self.get_error(), gl::NO_ERROR, "{:?}", self.last_error());
    }

    /// As [`Self::raised`], for one particular rule.
    #[track_caller]
    pub fn refused(&self, error: impl Into<webgl_native::diagnostics::Error>) {
        let error = error.into();
        self.raised(error.code());
        assert_eq!(self.last_error(), Some(error));
    }

    /// Whether the driver is GL ES 2, which lacks antialiasing and several extensions.
    pub fn is_gles2(&self) -> bool {
        self.get_parameter(gl::VERSION)
            .to_string()
            .contains("OpenGL ES 2")
    }

    /// An extension that only GL ES 2 may lack.
    #[track_caller]
    pub fn modern<E: Extension>(&self) -> Option<E> {
        let extension = self.get_extension();
        assert!(
            extension.is_some() || self.is_gles2(),
            "{} is not offered",
            E::ID.name()
        );
        extension
    }

    pub fn shader(&self, ty: GLenum, source: &str) -> WebGlShader {
        let shader = self.create_shader(ty);
        self.shader_source(&shader, source);
        self.compile_shader(&shader);
        assert_eq!(self.get_shader_info_log(&shader), "");
        shader
    }

    /// Links a program, with `corner` at location 0, and uses it.
    pub fn program(&self, vertex: &str, fragment: &str) -> WebGlProgram {
        let program = self.create_program();
        self.attach_shader(&program, &self.shader(gl::VERTEX_SHADER, vertex));
        self.attach_shader(&program, &self.shader(gl::FRAGMENT_SHADER, fragment));
        self.bind_attrib_location(&program, 0, "corner");
        self.link_program(&program);
        assert_eq!(self.get_program_info_log(&program), "");
        self.use_program(&program);
        program
    }

    /// Gives an attribute a new buffer of floats.
    pub fn attribute(&self, index: i32, size: u32, values: &[f32]) -> WebGlBuffer {
        let buffer = self.create_buffer();
        self.bind_buffer(gl::ARRAY_BUFFER, &buffer);
        self.buffer_data(gl::ARRAY_BUFFER, values, gl::STATIC_DRAW);
        self.vertex_attrib_pointer(index, size, gl::FLOAT, false, 0, 0);
        self.enable_vertex_attrib_array(index);
        buffer
    }

    pub fn indices(&self, indices: &[u16]) -> WebGlBuffer {
        let buffer = self.create_buffer();
        self.bind_buffer(gl::ELEMENT_ARRAY_BUFFER, &buffer);
        self.buffer_data(gl::ELEMENT_ARRAY_BUFFER, indices, gl::STATIC_DRAW);
        buffer
    }

    /// Sets up four vertices that cover the viewport.
    pub fn quad(&self, fragment: &str) -> WebGlProgram {
        self.attribute(0, 2, &[-1.0, -1.0, 1.0, -1.0, -1.0, 1.0, 1.0, 1.0]);
        self.program(QUAD, fragment)
    }

    pub fn draw_quad(&self) {
        self.draw_arrays(gl::TRIANGLE_STRIP, 0, 4);
    }

    /// Draws the quad, and returns the bottom left pixel.
    pub fn drawn(&self) -> Rgba {
        self.draw_quad();
        self.pixel(0, 0)
    }

    /// Draws the quad, and returns its corners: the bottom two, then the top two.
    pub fn drawn_corners(&self) -> [Rgba; 4] {
        self.draw_quad();
        [(0, 0), (3, 0), (0, 3), (3, 3)].map(|(x, y)| self.pixel(x, y))
    }

    pub fn pixel(&self, x: i32, y: i32) -> Rgba {
        let mut pixel = [1; 4];
        self.read_pixels(x, y, 1, 1, gl::RGBA, gl::UNSIGNED_BYTE, &mut pixel);
        pixel
    }

    pub fn fill(&self, color: Rgba) {
        let [red, green, blue, alpha] = color.map(|byte| f32::from(byte) / 255.0);
        self.clear_color(red, green, blue, alpha);
        self.clear(gl::COLOR_BUFFER_BIT);
    }

    /// Binds a new texture that needs neither mipmaps nor sides that are powers of two.
    pub fn texture(&self) -> WebGlTexture {
        let texture = self.create_texture();
        self.bind_texture(gl::TEXTURE_2D, &texture);
        for filter in [gl::TEXTURE_MIN_FILTER, gl::TEXTURE_MAG_FILTER] {
            self.tex_parameteri(gl::TEXTURE_2D, filter, gl::NEAREST);
        }
        for wrap in [gl::TEXTURE_WRAP_S, gl::TEXTURE_WRAP_T] {
            self.tex_parameteri(gl::TEXTURE_2D, wrap, gl::CLAMP_TO_EDGE);
        }
        texture
    }

    /// Defines an RGBA image of one colour.
    pub fn solid(&self, face: GLenum, level: u32, (width, height): (usize, usize), color: Rgba) {
        let pixels = vec![color; width * height];
        self.tex_image_2d(
            face,
            level,
            gl::RGBA,
            width,
            height,
            0,
            gl::RGBA,
            gl::UNSIGNED_BYTE,
            &pixels,
        );
    }

    /// Defines a square level 0 with no pixels.
    pub fn blank(&self, side: u32, format: GLenum, ty: GLenum) {
        self.tex_image_2d(gl::TEXTURE_2D, 0, format, side, side, 0, format, ty, None);
    }

    pub fn attach(&self, attachment: GLenum, texture: &WebGlTexture) {
        self.framebuffer_texture_2d(gl::FRAMEBUFFER, attachment, gl::TEXTURE_2D, texture, 0);
    }

    /// Binds a new framebuffer that draws to a new 4x4 texture, which is left bound.
    pub fn target(&self, format: GLenum, ty: GLenum) -> (WebGlFramebuffer, WebGlTexture) {
        let (framebuffer, texture) = (self.create_framebuffer(), self.texture());
        self.blank(4, format, ty);
        self.bind_framebuffer(gl::FRAMEBUFFER, &framebuffer);
        self.attach(gl::COLOR_ATTACHMENT0, &texture);
        (framebuffer, texture)
    }

    /// Attaches a new renderbuffer to the bound framebuffer.
    pub fn renderbuffer(&self, attachment: GLenum, format: GLenum, side: u32) -> WebGlRenderbuffer {
        let renderbuffer = self.create_renderbuffer();
        self.bind_renderbuffer(gl::RENDERBUFFER, &renderbuffer);
        self.renderbuffer_storage(gl::RENDERBUFFER, format, side, side);
        self.framebuffer_renderbuffer(gl::FRAMEBUFFER, attachment, gl::RENDERBUFFER, &renderbuffer);
        renderbuffer
    }

    pub fn status(&self) -> GLenum {
        self.check_framebuffer_status(gl::FRAMEBUFFER)
    }
}
