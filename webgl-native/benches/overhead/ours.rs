//! The calls, through the public API.

use webgl_native::{
    ContextAttributes, WebGl2RenderingContext, WebGlBuffer, WebGlProgram, WebGlRenderingContext,
    WebGlTexture, WebGlUniformLocation, create_canvas, gl,
};

use crate::calls::{Calls, SIDE, Unpack};

pub struct Ours {
    gl: WebGlRenderingContext,
    /// The same context, if it is of that version.
    pub webgl2: WebGl2RenderingContext,
}

fn attributes() -> ContextAttributes {
    ContextAttributes {
        antialias: false,
        ..ContextAttributes::default()
    }
}

impl Ours {
    pub fn with_webgl2() -> Self {
        let webgl2 = create_canvas(SIDE, SIDE).get_context2_with(attributes());
        let webgl2 = webgl2.expect("a context");
        Self {
            gl: (*webgl2).clone(),
            webgl2,
        }
    }
}

impl Calls for Ours {
    type Buffer = WebGlBuffer;
    type Location = WebGlUniformLocation;
    type Program = WebGlProgram;
    type Texture = WebGlTexture;

    fn new() -> Self {
        let gl = create_canvas(SIDE, SIDE).get_context_with(attributes());
        Self {
            gl: gl.expect("a context"),
            webgl2: WebGl2RenderingContext::default(),
        }
    }

    fn resume(&self) {
        self.gl.flush();
    }

    fn pause(&self) {}

    fn build_program(&self, vertex: &str, fragment: &str) -> WebGlProgram {
        let (gl, program) = (&self.gl, self.gl.create_program());
        for (stage, source) in [(gl::VERTEX_SHADER, vertex), (gl::FRAGMENT_SHADER, fragment)] {
            let shader = gl.create_shader(stage);
            gl.shader_source(&shader, source);
            gl.compile_shader(&shader);
            assert_eq!(gl.get_shader_parameter(&shader, gl::COMPILE_STATUS), true);
            gl.attach_shader(&program, &shader);
            gl.delete_shader(&shader);
        }
        gl.bind_attrib_location(&program, 0, "position");
        gl.bind_attrib_location(&program, 1, "coords");
        gl.link_program(&program);
        assert_eq!(gl.get_program_parameter(&program, gl::LINK_STATUS), true);
        program
    }

    fn delete_program(&self, program: WebGlProgram) {
        self.gl.delete_program(&program);
    }

    fn use_program(&self, program: &WebGlProgram) {
        self.gl.use_program(program);
    }

    fn uniform_location(&self, program: &WebGlProgram, name: &str) -> WebGlUniformLocation {
        self.gl.get_uniform_location(program, name)
    }

    fn uniform1i(&self, location: &WebGlUniformLocation, value: i32) {
        self.gl.uniform1i(location, value);
    }

    fn uniform_matrix4fv(&self, location: &WebGlUniformLocation, matrix: &[f32; 16]) {
        self.gl.uniform_matrix4fv(location, false, matrix);
    }

    fn create_buffer(&self) -> WebGlBuffer {
        self.gl.create_buffer()
    }

    fn bind_buffer(&self, target: u32, buffer: &WebGlBuffer) {
        self.gl.bind_buffer(target, buffer);
    }

    fn buffer_data(&self, target: u32, bytes: &[u8], usage: u32) {
        self.gl.buffer_data(target, bytes, usage);
    }

    fn buffer_sub_data(&self, target: u32, offset: i32, bytes: &[u8]) {
        self.gl.buffer_sub_data(target, offset, bytes);
    }

    fn enable_vertex_attrib_array(&self, index: u32) {
        self.gl.enable_vertex_attrib_array(index);
    }

    fn vertex_attrib_pointer(&self, index: u32, size: i32, stride: i32, offset: i32) {
        self.gl
            .vertex_attrib_pointer(index, size, gl::FLOAT, false, stride, offset);
    }

    fn create_texture(&self) -> WebGlTexture {
        self.gl.create_texture()
    }

    fn active_texture(&self, unit: u32) {
        self.gl.active_texture(unit);
    }

    fn bind_texture(&self, texture: &WebGlTexture) {
        self.gl.bind_texture(gl::TEXTURE_2D, texture);
    }

    fn tex_parameteri(&self, name: u32, value: u32) {
        self.gl.tex_parameteri(gl::TEXTURE_2D, name, value);
    }

    fn set_unpack(&self, unpack: Unpack) {
        self.gl.pixel_storei(gl::UNPACK_FLIP_Y_WEBGL, unpack.flip);
        self.gl
            .pixel_storei(gl::UNPACK_PREMULTIPLY_ALPHA_WEBGL, unpack.premultiply);
    }

    fn tex_image_2d(&self, side: u32, rgba: &[u8]) {
        self.gl.tex_image_2d(
            gl::TEXTURE_2D,
            0,
            gl::RGBA,
            side,
            side,
            0,
            gl::RGBA,
            gl::UNSIGNED_BYTE,
            rgba,
        );
    }

    fn clear(&self) {
        self.gl.clear(gl::COLOR_BUFFER_BIT | gl::DEPTH_BUFFER_BIT);
    }

    fn draw_elements(&self, count: i32, offset: i32) {
        self.gl
            .draw_elements(gl::TRIANGLES, count, gl::UNSIGNED_SHORT, offset);
    }

    fn finish(&self) {
        self.gl.finish();
    }

    fn read_pixels(&self) -> Vec<u8> {
        let mut pixels = vec![0; (SIDE * SIDE * 4) as usize];
        self.gl
            .read_pixels(0, 0, SIDE, SIDE, gl::RGBA, gl::UNSIGNED_BYTE, &mut pixels);
        assert_eq!(self.gl.last_error(), None);
        pixels
    }
}
