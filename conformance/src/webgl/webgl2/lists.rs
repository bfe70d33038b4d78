//! The methods that take a list of numbers, and optionally the part of it to use.
//!
//! An optional number that is left out converts to 0, which is also its default.

use webgl_native::WebGlUniformLocation;

use crate::engine::call::{Native, natives};
use crate::webgl::context::webgl2;
use crate::webgl::values::{Nullable, Numbers};

macro_rules! uniform {
    ($name:ident => $method:ident(transpose, $type:ty)) => {
        uniform!($name, $method, $type, transpose)
    };
    ($name:ident => $method:ident($type:ty)) => {
        uniform!($name, $method, $type,)
    };
    ($name:ident, $method:ident, $type:ty, $($flag:ident)?) => {
        (natives! { call;
            $name(location: Nullable<WebGlUniformLocation>, $($flag: bool,)? data: Numbers<$type>) => {
                let (gl, offset, length) = (webgl2(call)?, call.next::<u64>()?, call.next::<u32>()?);
                data.lend_to(move |data| gl.$method(&location.0, $($flag,)? data, offset, length))
            };
        })[0]
    };
}

macro_rules! clear {
    ($name:ident => $method:ident($type:ty)) => {
        (natives! { call;
            $name(buffer: u32, index: i32, values: Numbers<$type>) => {
                let (gl, offset) = (webgl2(call)?, call.next::<u64>()?);
                values.lend_to(move |values| gl.$method(buffer, index, values, offset))
            };
        })[0]
    };
}

pub const METHODS: &[Native] = &[
    uniform!(uniform1fv => uniform1fv_with_offset(f32)),
    uniform!(uniform2fv => uniform2fv_with_offset(f32)),
    uniform!(uniform3fv => uniform3fv_with_offset(f32)),
    uniform!(uniform4fv => uniform4fv_with_offset(f32)),
    uniform!(uniform1iv => uniform1iv_with_offset(i32)),
    uniform!(uniform2iv => uniform2iv_with_offset(i32)),
    uniform!(uniform3iv => uniform3iv_with_offset(i32)),
    uniform!(uniform4iv => uniform4iv_with_offset(i32)),
    uniform!(uniform1uiv => uniform1uiv_with_offset(u32)),
    uniform!(uniform2uiv => uniform2uiv_with_offset(u32)),
    uniform!(uniform3uiv => uniform3uiv_with_offset(u32)),
    uniform!(uniform4uiv => uniform4uiv_with_offset(u32)),
    uniform!(uniformMatrix2fv => uniform_matrix2fv_with_offset(transpose, f32)),
    uniform!(uniformMatrix3fv => uniform_matrix3fv_with_offset(transpose, f32)),
    uniform!(uniformMatrix4fv => uniform_matrix4fv_with_offset(transpose, f32)),
    uniform!(uniformMatrix2x3fv => uniform_matrix2x3fv_with_offset(transpose, f32)),
    uniform!(uniformMatrix2x4fv => uniform_matrix2x4fv_with_offset(transpose, f32)),
    uniform!(uniformMatrix3x2fv => uniform_matrix3x2fv_with_offset(transpose, f32)),
    uniform!(uniformMatrix3x4fv => uniform_matrix3x4fv_with_offset(transpose, f32)),
    uniform!(uniformMatrix4x2fv => uniform_matrix4x2fv_with_offset(transpose, f32)),
    uniform!(uniformMatrix4x3fv => uniform_matrix4x3fv_with_offset(transpose, f32)),
    clear!(clearBufferfv => clear_bufferfv_with_offset(f32)),
    clear!(clearBufferiv => clear_bufferiv_with_offset(i32)),
    clear!(clearBufferuiv => clear_bufferuiv_with_offset(u32)),
];
