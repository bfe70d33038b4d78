//! The bytes of buffers.

use std::ops::Range;

use webgl_api::{
    GLenum,
    driver::{BufferPixels, BufferRange, Buffers, Name},
    gl,
};

use super::{Allocation, Model, object};

#[derive(Default)]
pub struct Buffer {
    pub bytes: Vec<u8>,
    target: Option<GLenum>,
}

impl Model {
    /// Visits a range, which must lie inside a buffer that is only ever used with `target`.
    #[track_caller]
    pub(super) fn bytes<T>(
        &self,
        name: Name,
        target: GLenum,
        range: Range<usize>,
        visit: impl FnOnce(&mut [u8]) -> T,
    ) -> T {
        assert!(matches!(
            target,
            gl::ARRAY_BUFFER | gl::ELEMENT_ARRAY_BUFFER
        ));
        let mut buffer = object!(self, Buffer(name));
        assert_eq!(*buffer.target.get_or_insert(target), target);
        let length = buffer.bytes.len();
        assert!(range.end <= length, "{range:?} of {length} bytes");
        visit(&mut buffer.bytes[range])
    }

    #[track_caller]
    pub(super) fn range<T>(&self, range: BufferRange, visit: impl FnOnce(&mut [u8]) -> T) -> T {
        self.webgl2();
        let bytes = span(range.offset, range.length as usize);
        self.bytes(range.buffer, gl::ARRAY_BUFFER, bytes, visit)
    }

    /// Visits all that a driver could touch of pixels in a buffer.
    pub(super) fn buffer_pixels(&self, pixels: BufferPixels, visit: impl FnOnce(&mut [u8])) {
        let (layout, size) = (pixels.layout, pixels.layout.size);
        let element = match layout.packing.ty {
            gl::BYTE | gl::UNSIGNED_BYTE => 1,
            gl::SHORT | gl::UNSIGNED_SHORT | gl::HALF_FLOAT => 2,
            gl::UNSIGNED_SHORT_5_6_5 | gl::UNSIGNED_SHORT_4_4_4_4 | gl::UNSIGNED_SHORT_5_5_5_1 => 2,
            _ => 4,
        };
        assert!(pixels.offset.is_multiple_of(element));
        let rows = size.depth.saturating_sub(1) * layout.layer_rows + size.height;
        let length = super::surface::stride(layout) * rows as usize;
        let range = BufferRange {
            buffer: pixels.buffer,
            offset: pixels.offset,
            length: if size.is_empty() { 0 } else { length }.try_into().unwrap(),
        };
        self.range(range, visit);
    }
}

pub fn span(offset: u32, length: usize) -> Range<usize> {
    offset as usize..offset as usize + length
}

/// Stands for what the GPU writes. As indices, these bytes are past the end of every array.
pub fn scribble(bytes: &mut [u8]) {
    bytes.fill(0xFE);
}

impl Buffers for Model {
    fn allocate_buffer(
        &self,
        buffer: Name,
        target: GLenum,
        size: u32,
        usage: GLenum,
    ) -> Allocation {
        self.buffer_data(buffer, target, &vec![0; size as usize], usage)
    }

    fn buffer_data(&self, buffer: Name, target: GLenum, data: &[u8], _: GLenum) -> Allocation {
        self.bytes(buffer, target, 0..0, |_| ());
        let bytes = &mut object!(self, Buffer(buffer)).bytes;
        bytes.clear();
        self.allocate().map(|()| bytes.extend(data))
    }

    fn buffer_sub_data(&self, buffer: Name, target: GLenum, offset: u32, data: &[u8]) {
        let range = span(offset, data.len());
        self.bytes(buffer, target, range, |bytes| bytes.copy_from_slice(data));
    }

    fn read_buffer(&self, buffer: Name, target: GLenum, offset: u32, to: &mut [u8]) -> Allocation {
        assert!(!to.is_empty());
        self.bytes(buffer, target, span(offset, to.len()), |bytes| {
            self.allocate().map(|()| to.copy_from_slice(bytes))
        })
    }

    fn copy_buffer(&self, from: BufferRange, to: BufferRange) {
        assert!(from.length > 0);
        assert!(from.buffer != to.buffer || from.offset.abs_diff(to.offset) >= from.length);
        let copied = self.range(from, |bytes| bytes.to_vec());
        self.range(to, |bytes| bytes.copy_from_slice(&copied));
    }
}
