//! The methods that take much memory without being given any data, and what each is charged.

use webgl_native::{WebGlProgram, WebGlShader};

use super::context::Context;
use super::values::Required;
use crate::engine::call::{Native, natives};
use crate::engine::memory::{charge, charge_pixels};

// Estimates: they set only how often garbage is collected.
pub const CONTEXT_BYTES: u64 = 8 << 20;
/// Colour and depth with four samples each.
pub const DRAWING_BUFFER_PIXEL_BYTES: u64 = 32;
pub const TEXEL_BYTES: u64 = 4;
const SHADER_BYTES: u64 = 64 << 10;
const PROGRAM_BYTES: u64 = 512 << 10;

pub const METHODS: &[Native] = natives! { call;
    compileShader(shader: Required<WebGlShader>) => {
        call.this::<Context>()?.compile_shader(&shader.0);
        charge(call.ctx(), SHADER_BYTES)
    };
    copyTexImage2D(
        target: u32, level: i32, format: u32, x: i32, y: i32, width: i32, height: i32, border: i32
    ) => {
        call.this::<Context>()?.copy_tex_image_2d(target, level, format, x, y, width, height, border);
        charge_pixels(call.ctx(), width, height, TEXEL_BYTES)
    };
    drawingBufferStorage(format: u32, width: u32, height: u32) => {
        call.this::<Context>()?.drawing_buffer_storage(format, width, height);
        charge_pixels(call.ctx(), width, height, DRAWING_BUFFER_PIXEL_BYTES)
    };
    linkProgram(program: Required<WebGlProgram>) => {
        call.this::<Context>()?.link_program(&program.0);
        charge(call.ctx(), PROGRAM_BYTES)
    };
    renderbufferStorage(target: u32, format: u32, width: i32, height: i32) => {
        call.this::<Context>()?.renderbuffer_storage(target, format, width, height);
        charge_pixels(call.ctx(), width, height, TEXEL_BYTES)
    };
    shaderSource(shader: Required<WebGlShader>, source: String) => {
        call.this::<Context>()?.shader_source(&shader.0, &source);
        charge(call.ctx(), source.len() as u64)
    };
};
