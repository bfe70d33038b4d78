//! The further calls that these workloads make, each as both sides make it.

use glow::{HasContext, PixelUnpackData};
use webgl_native::{WebGlVertexArrayObject, create_program_with_varyings, gl};

use crate::{calls::Calls, ours::Ours, raw::Raw};

macro_rules! calls {
    ($gl:ident; $(
        fn $name:ident($($argument:ident: $ty:ty),*) $(-> $result:ty)? { ours: $ours:expr, raw: $raw:expr $(,)? }
    )*) => {
        pub trait EngineCalls: Calls {
            type VertexArray;
            $(fn $name(&self, $($argument: $ty),*) $(-> $result)?;)*
        }

        impl EngineCalls for Ours {
            type VertexArray = WebGlVertexArrayObject;
            $(fn $name(&self, $($argument: $ty),*) $(-> $result)? {
                let $gl = &self.webgl2;
                $ours
            })*
        }

        impl EngineCalls for Raw {
            type VertexArray = glow::NativeVertexArray;
            $(fn $name(&self, $($argument: $ty),*) $(-> $result)? {
                let $gl = &self.gl;
                // SAFETY: as for the methods of `Calls`.
                unsafe { $raw }
            })*
        }
    };
}

const RGBA: u32 = gl::RGBA;
const BYTE: u32 = gl::UNSIGNED_BYTE;

calls! {
    gl;

    fn create_vertex_array() -> Self::VertexArray {
        ours: gl.create_vertex_array(),
        raw: gl.create_vertex_array().expect("a vertex array"),
    }
    fn bind_vertex_array(array: &Self::VertexArray) {
        ours: gl.bind_vertex_array(array),
        raw: gl.bind_vertex_array(Some(*array)),
    }
    fn vertex_attrib_divisor(index: u32, divisor: u32) {
        ours: gl.vertex_attrib_divisor(index, divisor),
        raw: gl.vertex_attrib_divisor(index, divisor),
    }
    fn draw_instances(count: i32, instances: i32) {
        ours: gl.draw_elements_instanced(gl::TRIANGLES, count, gl::UNSIGNED_SHORT, 0, instances),
        raw: gl.draw_elements_instanced(gl::TRIANGLES, count, gl::UNSIGNED_SHORT, 0, instances),
    }
    fn drop_buffer(buffer: Self::Buffer) {
        ours: gl.delete_buffer(&buffer),
        raw: gl.delete_buffer(buffer),
    }
    fn drop_texture(texture: Self::Texture) {
        ours: gl.delete_texture(&texture),
        raw: gl.delete_texture(texture),
    }
    fn switch(capability: u32, on: bool) {
        ours: if on { gl.enable(capability) } else { gl.disable(capability) },
        raw: if on { gl.enable(capability) } else { gl.disable(capability) },
    }
    fn blend_func(source: u32, destination: u32) {
        ours: gl.blend_func(source, destination),
        raw: gl.blend_func(source, destination),
    }
    fn uniform1f(location: &Self::Location, value: f32) {
        ours: gl.uniform1f(location, value),
        raw: gl.uniform_1_f32(Some(location), value),
    }
    fn uniform3fv(location: &Self::Location, values: &[f32; 3]) {
        ours: gl.uniform3fv(location, values),
        raw: gl.uniform_3_f32_slice(Some(location), values),
    }
    fn uniform_matrices(location: &Self::Location, values: &[f32]) {
        ours: gl.uniform_matrix4fv(location, false, values),
        raw: gl.uniform_matrix_4_f32_slice(Some(location), false, values),
    }
    fn bind_block(program: &Self::Program, name: &str, binding: u32) {
        ours: gl.uniform_block_binding(program, gl.get_uniform_block_index(program, name), binding),
        raw: gl.uniform_block_binding(*program, gl.get_uniform_block_index(*program, name).expect("a block"), binding),
    }
    fn bind_buffer_range(target: u32, index: u32, buffer: &Self::Buffer, offset: i32, size: i32) {
        ours: gl.bind_buffer_range(target, index, buffer, offset, size),
        raw: gl.bind_buffer_range(target, index, Some(*buffer), offset, size),
    }
    fn unbind_buffer(target: u32) {
        ours: gl.bind_buffer(target, None),
        raw: gl.bind_buffer(target, None),
    }
    fn build_capturing_program(vertex: &str, fragment: &str, varying: &str) -> Self::Program {
        ours: create_program_with_varyings(gl, vertex, fragment, &[varying], gl::INTERLEAVED_ATTRIBS).expect("a program"),
        raw: {
            let program = gl.create_program().expect("a program");
            gl.transform_feedback_varyings(program, &[varying], gl::INTERLEAVED_ATTRIBS);
            crate::raw::link(gl, program, vertex, fragment)
        },
    }
    fn capture_points(count: i32) {
        ours: {
            gl.begin_transform_feedback(gl::POINTS);
            gl.draw_arrays(gl::POINTS, 0, count);
            gl.end_transform_feedback();
        },
        raw: {
            gl.begin_transform_feedback(gl::POINTS);
            gl.draw_arrays(gl::POINTS, 0, count);
            gl.end_transform_feedback();
        },
    }
    fn tex_sub_image_2d(x: i32, y: i32, side: i32, rgba: &[u8]) {
        ours: gl.tex_sub_image_2d(gl::TEXTURE_2D, 0, x, y, side, side, RGBA, BYTE, rgba),
        raw: gl.tex_sub_image_2d(gl::TEXTURE_2D, 0, x, y, side, side, RGBA, BYTE, PixelUnpackData::Slice(Some(rgba))),
    }
    fn tex_sub_image_2d_from_buffer(x: i32, y: i32, side: i32, offset: u32) {
        ours: gl.tex_sub_image_2d_with_buffer(gl::TEXTURE_2D, 0, x, y, side, side, RGBA, BYTE, offset),
        raw: gl.tex_sub_image_2d(gl::TEXTURE_2D, 0, x, y, side, side, RGBA, BYTE, PixelUnpackData::BufferOffset(offset)),
    }
    fn define_layers(texture: &Self::Texture, side: i32, layers: i32) {
        ours: {
            gl.bind_texture(gl::TEXTURE_2D_ARRAY, texture);
            gl.tex_storage_3d(gl::TEXTURE_2D_ARRAY, 1, gl::RGBA8, side, side, layers);
        },
        raw: {
            gl.bind_texture(gl::TEXTURE_2D_ARRAY, Some(*texture));
            gl.tex_storage_3d(gl::TEXTURE_2D_ARRAY, 1, gl::RGBA8, side, side, layers);
        },
    }
    fn write_layer(layer: i32, side: i32, rgba: &[u8]) {
        ours: gl.tex_sub_image_3d(gl::TEXTURE_2D_ARRAY, 0, 0, 0, layer, side, side, 1, RGBA, BYTE, rgba),
        raw: gl.tex_sub_image_3d(gl::TEXTURE_2D_ARRAY, 0, 0, 0, layer, side, side, 1, RGBA, BYTE, PixelUnpackData::Slice(Some(rgba))),
    }
}
