//! The contents of buffers.

use glow::HasContext;
use webgl_api::driver::{BufferRange, Buffers, Failure, Name};

use super::gl_driver::{GlDriver, Outcome};

/// What new buffers are filled from, a piece at a time.
static ZEROS: [u8; 64 << 10] = [0; _];

impl Buffers for GlDriver {
    fn allocate_buffer(&self, buffer: Name, target: u32, size: u32, usage: u32) -> Outcome {
        if let Some(zeros) = ZEROS.get(..size as usize) {
            return self.buffer_data(buffer, target, zeros, usage);
        }
        self.allocating(size as usize, |gl| {
            // SAFETY: no data is passed, and by *Legal* the size is not negative. It is zeroed below,
            // before anything can read it.
            self.editing_buffer(target, buffer, || unsafe {
                gl.buffer_data_size(target, size.cast_signed(), usage)
            })
        })?;
        self.allocating(0, |_| {
            for offset in (0..size).step_by(ZEROS.len()) {
                let length = ZEROS.len().min((size - offset) as usize);
                self.buffer_sub_data(buffer, target, offset, &ZEROS[..length]);
            }
        })
    }

    #[inline]
    fn buffer_data(&self, buffer: Name, target: u32, data: &[u8], usage: u32) -> Outcome {
        self.watch_for_restarts(target, 0, data);
        self.allocating(data.len(), |gl| {
            // SAFETY: GL reads only the slice, whose own length glow passes; by *Legal* that fits an `i32`.
            self.editing_buffer(target, buffer, || unsafe {
                gl.buffer_data_u8_slice(target, data, usage)
            })
        })
    }

    #[inline]
    fn buffer_sub_data(&self, buffer: Name, target: u32, offset: u32, data: &[u8]) {
        self.watch_for_restarts(target, offset, data);
        self.hold(data.len());
        // SAFETY: GL reads only the slice, whose own length glow passes, and by *Inside* it writes
        // only within the buffer.
        self.editing_buffer(target, buffer, || unsafe {
            (self.functions).buffer_sub_data_u8_slice(target, offset.cast_signed(), data)
        })
    }

    fn copy_buffer(&self, from: BufferRange, to: BufferRange) {
        let (gl, read, write) = (
            &self.functions,
            glow::COPY_READ_BUFFER,
            glow::COPY_WRITE_BUFFER,
        );
        let [start, place, length] = [from.offset, to.offset, from.length].map(u32::cast_signed);
        // SAFETY: by *Inside* both ranges lie within their buffers, which are bound when it runs.
        let copy = || unsafe { gl.copy_buffer_sub_data(read, write, start, place, length) };
        self.with_buffer(read, from.buffer, || {
            self.with_buffer(write, to.buffer, copy)
        });
    }

    fn read_buffer(&self, buffer: Name, target: u32, offset: u32, bytes: &mut [u8]) -> Outcome {
        let gl = &self.functions;
        let length = i32::try_from(bytes.len()).map_err(|_| Failure::OutOfMemory)?;
        if !self.may_read() {
            return Err(Failure::ContextLost);
        }
        // SAFETY: the method is called only where GL maps buffers, and by *Inside* this one has the range. GL
        // maps all `length` bytes or returns null, and they are read before they are unmapped.
        self.editing_buffer(target, buffer, || unsafe {
            let mapped =
                gl.map_buffer_range(target, offset.cast_signed(), length, glow::MAP_READ_BIT);
            if mapped.is_null() {
                return Err(Failure::OutOfMemory);
            }
            mapped.copy_to_nonoverlapping(bytes.as_mut_ptr(), bytes.len());
            gl.unmap_buffer(target);
            Ok(())
        })
    }
}
