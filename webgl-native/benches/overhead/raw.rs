//! The calls, straight to glow, on a plain GL ES context from EGL.

use glow::{HasContext, PixelPackData, PixelUnpackData};
use glutin::{api::egl::context::PossiblyCurrentContext, prelude::*};

use crate::{
    calls::{Calls, SIDE, Unpack},
    egl,
};

pub struct Raw {
    pub gl: glow::Context,
    context: PossiblyCurrentContext,
}

/// Links a program, with `position` at location 0 and `coords` at 1.
///
/// # Safety
/// The context must be current, and the program its own.
pub unsafe fn link(
    gl: &glow::Context,
    program: glow::NativeProgram,
    vertex: &str,
    fragment: &str,
) -> glow::NativeProgram {
    // SAFETY: the caller's promise.
    unsafe {
        for (stage, source) in [
            (glow::VERTEX_SHADER, vertex),
            (glow::FRAGMENT_SHADER, fragment),
        ] {
            let shader = gl.create_shader(stage).expect("a shader");
            gl.shader_source(shader, source);
            gl.compile_shader(shader);
            assert!(gl.get_shader_compile_status(shader));
            gl.attach_shader(program, shader);
            gl.delete_shader(shader);
        }
        gl.bind_attrib_location(program, 0, "position");
        gl.bind_attrib_location(program, 1, "coords");
        gl.link_program(program);
        assert!(gl.get_program_link_status(program));
        program
    }
}

/// Defines methods whose bodies are all GL calls.
macro_rules! forward {
    ($gl:ident; $(fn $name:ident($($argument:ident: $ty:ty),*) $(-> $result:ty)? $body:block)*) => {$(
        fn $name(&self, $($argument: $ty),*) $(-> $result)? {
            let $gl = &self.gl;
            // SAFETY: the context is current, since each batch starts with `resume`. The workloads
            // pass live objects and whole images, which the validated side checks on each run.
            unsafe { $body }
        }
    )*};
}

impl Calls for Raw {
    type Buffer = glow::NativeBuffer;
    type Location = glow::NativeUniformLocation;
    type Program = glow::NativeProgram;
    type Texture = glow::NativeTexture;

    fn new() -> Self {
        let (gl, context) = egl::new_context();
        // SAFETY: the context is current, and no memory is passed.
        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, gl.create_framebuffer().ok());
            for (point, format) in [
                (glow::COLOR_ATTACHMENT0, glow::RGBA8),
                (glow::DEPTH_STENCIL_ATTACHMENT, glow::DEPTH24_STENCIL8),
            ] {
                let renderbuffer = gl.create_renderbuffer().ok();
                gl.bind_renderbuffer(glow::RENDERBUFFER, renderbuffer);
                gl.renderbuffer_storage(glow::RENDERBUFFER, format, SIDE as i32, SIDE as i32);
                gl.framebuffer_renderbuffer(
                    glow::FRAMEBUFFER,
                    point,
                    glow::RENDERBUFFER,
                    renderbuffer,
                );
            }
            gl.viewport(0, 0, SIDE as i32, SIDE as i32);
            Self { gl, context }
        }
    }

    fn resume(&self) {
        self.context
            .make_current_surfaceless()
            .expect("a current context");
    }

    fn pause(&self) {
        self.context
            .make_not_current_in_place()
            .expect("no context");
    }

    fn set_unpack(&self, unpack: Unpack) {
        assert!(unpack == Unpack::default());
    }

    forward! {
        gl;

        fn build_program(vertex: &str, fragment: &str) -> Self::Program {
            link(gl, gl.create_program().expect("a program"), vertex, fragment)
        }

        fn delete_program(program: Self::Program) {
            gl.delete_program(program)
        }

        fn use_program(program: &Self::Program) {
            gl.use_program(Some(*program))
        }

        fn uniform_location(program: &Self::Program, name: &str) -> Self::Location {
            gl.get_uniform_location(*program, name).expect("an active uniform")
        }

        fn uniform1i(location: &Self::Location, value: i32) {
            gl.uniform_1_i32(Some(location), value)
        }

        fn uniform_matrix4fv(location: &Self::Location, matrix: &[f32; 16]) {
            gl.uniform_matrix_4_f32_slice(Some(location), false, matrix)
        }

        fn create_buffer() -> Self::Buffer {
            gl.create_buffer().expect("a buffer")
        }

        fn bind_buffer(target: u32, buffer: &Self::Buffer) {
            gl.bind_buffer(target, Some(*buffer))
        }

        fn buffer_data(target: u32, bytes: &[u8], usage: u32) {
            gl.buffer_data_u8_slice(target, bytes, usage)
        }

        fn buffer_sub_data(target: u32, offset: i32, bytes: &[u8]) {
            gl.buffer_sub_data_u8_slice(target, offset, bytes)
        }

        fn enable_vertex_attrib_array(index: u32) {
            gl.enable_vertex_attrib_array(index)
        }

        fn vertex_attrib_pointer(index: u32, size: i32, stride: i32, offset: i32) {
            gl.vertex_attrib_pointer_f32(index, size, glow::FLOAT, false, stride, offset)
        }

        fn create_texture() -> Self::Texture {
            gl.create_texture().expect("a texture")
        }

        fn active_texture(unit: u32) {
            gl.active_texture(unit)
        }

        fn bind_texture(texture: &Self::Texture) {
            gl.bind_texture(glow::TEXTURE_2D, Some(*texture))
        }

        fn tex_parameteri(name: u32, value: u32) {
            gl.tex_parameter_i32(glow::TEXTURE_2D, name, value as i32)
        }

        fn tex_image_2d(side: u32, rgba: &[u8]) {
            let (side, pixels) = (side as i32, PixelUnpackData::Slice(Some(rgba)));
            let (format, ty) = (glow::RGBA, glow::UNSIGNED_BYTE);
            gl.tex_image_2d(glow::TEXTURE_2D, 0, format as i32, side, side, 0, format, ty, pixels)
        }

        fn clear() {
            gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT)
        }

        fn draw_elements(count: i32, offset: i32) {
            gl.draw_elements(glow::TRIANGLES, count, glow::UNSIGNED_SHORT, offset)
        }

        fn finish() {
            gl.finish()
        }

        fn read_pixels() -> Vec<u8> {
            let mut pixels = vec![0; (SIDE * SIDE * 4) as usize];
            let (side, target) = (SIDE as i32, PixelPackData::Slice(Some(&mut pixels)));
            gl.read_pixels(0, 0, side, side, glow::RGBA, glow::UNSIGNED_BYTE, target);
            assert_eq!(gl.get_error(), glow::NO_ERROR);
            pixels
        }
    }
}
