//! The contents of buffers.

use glow::HasContext;
use webgl_api::driver::{Buffers, Name};

use super::{Allocation, GlDriver};

impl Buffers for GlDriver {
    fn allocate_buffer(&self, buffer: Name, target: u32, size: u32, usage: u32) -> Allocation {
        const CHUNK: u32 = 256 << 10;
        self.allocating(|gl| {
            self.bind_buffer(gl, target, buffer);
            // SAFETY: current and validated.
            unsafe { gl.buffer_data_size(target, size.cast_signed(), usage) }
        })?;
        let zeros = vec![0; size.min(CHUNK) as usize];
        for offset in (0..size).step_by(CHUNK as usize) {
            self.buffer_sub_data(
                buffer,
                target,
                offset,
                &zeros[..(size - offset).min(CHUNK) as usize],
            );
        }
        self.collect_errors()
    }

    fn buffer_data(&self, buffer: Name, target: u32, data: &[u8], usage: u32) -> Allocation {
        self.allocating(|gl| {
            self.bind_buffer(gl, target, buffer);
            // SAFETY: current, and glow passes the slice's own length.
            unsafe { gl.buffer_data_u8_slice(target, data, usage) }
        })
    }

    fn buffer_sub_data(&self, buffer: Name, target: u32, offset: u32, data: &[u8]) {
        self.quickly(move |gl| {
            self.bind_buffer(gl, target, buffer);
            // SAFETY: current and validated, and glow passes the slice's own length.
            unsafe { gl.buffer_sub_data_u8_slice(target, offset.cast_signed(), data) }
        });
    }
}
