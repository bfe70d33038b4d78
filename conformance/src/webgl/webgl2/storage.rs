//! The methods that take much memory without being given any data.

use crate::engine::call::{Call, Native, natives};
use crate::engine::memory::charge_pixels;
use crate::webgl::context::webgl2;
use crate::webgl::storage::TEXEL_BYTES;

pub const METHODS: &[Native] = natives! { call;
    renderbufferStorageMultisample(target: u32, samples: i32, format: u32, width: i32, height: i32) => {
        webgl2(call)?.renderbuffer_storage_multisample(target, samples, format, width, height);
        charge_layers(call, width, height, samples)
    };
    texStorage2D(target: u32, levels: i32, format: u32, width: i32, height: i32) => {
        webgl2(call)?.tex_storage_2d(target, levels, format, width, height);
        charge_layers(call, width, height, if target == webgl_native::gl::TEXTURE_CUBE_MAP { 6 } else { 1 })
    };
    texStorage3D(target: u32, levels: i32, format: u32, width: i32, height: i32, depth: i32) => {
        webgl2(call)?.tex_storage_3d(target, levels, format, width, height, depth);
        charge_layers(call, width, height, depth)
    };
};

pub fn charge_layers(call: &Call, width: i32, height: i32, layers: i32) {
    let layers = u64::from(layers.max(1).cast_unsigned());
    charge_pixels(call.ctx(), width, height, TEXEL_BYTES * layers);
}
