//! A copy of what each buffer holds.

use std::ops::Range;
use std::rc::Rc;

use webgl_native::prelude::*;

use super::watcher::{Buffer, Watcher};
use crate::compare::seen::{Bytes, Computed, Indices};
use crate::recording::{Array, Call};

impl Watcher {
    pub(super) fn note_buffer_write(&mut self, call: &Call) {
        let part =
            |data: &Array, offset, length| data.part(offset, length).unwrap_or_default().to_vec();
        let (target, offset, bytes, array) = match *call {
            Call::BufferData {
                target, ref data, ..
            } => (target, None, part(data, 0, 0), Some(data)),
            Call::BufferDataWithSize { target, size, .. } => {
                (target, None, vec![0; size as usize], None)
            }
            Call::BufferDataWithOffset {
                target,
                ref data,
                src_offset,
                length,
                ..
            } => (target, None, part(data, src_offset, length), Some(data)),
            Call::BufferSubData {
                target,
                offset,
                ref data,
            } => (target, Some(offset), part(data, 0, 0), Some(data)),
            Call::BufferSubDataWithOffset {
                target,
                dst_byte_offset,
                ref data,
                src_offset,
                length,
            } => (
                target,
                Some(dst_byte_offset),
                part(data, src_offset, length),
                Some(data),
            ),
            Call::CopyBufferSubData {
                read_target,
                write_target,
                read_offset,
                write_offset,
                size,
            } => {
                let range = read_offset as usize..(read_offset + size) as usize;
                let source = self.read_buffer(&self.bound_buffer(read_target), range);
                (
                    write_target,
                    Some(write_offset),
                    source.from(read_offset as usize).to_vec(),
                    None,
                )
            }
            _ => return,
        };
        let buffer = self.changed_buffer(self.bound_buffer(target));
        buffer.element_type = array.and_then(Array::element_type);
        match offset {
            Some(offset) => {
                let all = Rc::make_mut(&mut buffer.bytes);
                all[offset as usize..][..bytes.len()].copy_from_slice(&bytes);
            }
            None => (buffer.bytes, buffer.is_stale) = (bytes.into(), false),
        }
    }

    /// Notes that an operation has written to a buffer.
    pub(super) fn note_computed(&mut self, buffer: WebGlBuffer, computed: Computed) {
        let buffer = self.changed_buffer(buffer);
        (buffer.computed, buffer.element_type, buffer.is_stale) = (Some(computed), None, true);
    }

    fn changed_buffer(&mut self, handle: WebGlBuffer) -> &mut Buffer {
        let buffer = self.buffers.entry(handle).or_default();
        (buffer.version, buffer.computed) = (self.call, None);
        buffer.indices.clear();
        buffer
    }

    /// As much of `range` as the buffer has.
    pub(super) fn read_buffer(&mut self, handle: &WebGlBuffer, range: Range<usize>) -> Bytes {
        let buffer = self.buffers.entry(handle.clone()).or_default();
        if let Some(gl) = &self.gl2
            && std::mem::take(&mut buffer.is_stale)
        {
            let bound = gl.get_parameter(gl::COPY_READ_BUFFER_BINDING).into_buffer();
            gl.bind_buffer(gl::COPY_READ_BUFFER, handle);
            gl.get_buffer_sub_data(gl::COPY_READ_BUFFER, 0, Rc::make_mut(&mut buffer.bytes));
            gl.bind_buffer(gl::COPY_READ_BUFFER, &bound);
        }
        let length = buffer.bytes.len();
        let range = range.start.min(length)..range.end.min(length);
        // Sharing the whole would have the next write copy it, however little the draw reads.
        let (data, start) = match range.len() < length / 2 {
            true => (buffer.bytes[range.clone()].to_vec().into(), range.start),
            false => (buffer.bytes.clone(), 0),
        };
        Bytes {
            buffer: handle.clone(),
            version: buffer.version,
            element_type: buffer.element_type,
            computed: buffer.computed.clone(),
            range,
            data,
            start,
        }
    }

    pub(super) fn read_indices(&mut self, ty: GLenum, offset: usize, count: usize) -> Rc<Indices> {
        let (handle, key) = (
            self.bound_buffer(gl::ELEMENT_ARRAY_BUFFER),
            (ty, offset, count),
        );
        if let Some(known) = self
            .buffers
            .get(&handle)
            .and_then(|it| it.indices.get(&key))
        {
            return known.clone();
        }
        let (size, largest) = match ty {
            gl::UNSIGNED_BYTE => (1, u8::MAX.into()),
            gl::UNSIGNED_SHORT => (2, u16::MAX.into()),
            _ => (4, u32::MAX),
        };
        let bytes = self.read_buffer(&handle, offset..offset + count * size);
        let restart = self.gl2.as_ref().map(|_| largest);
        let index = |bytes: &[u8]| match *bytes {
            [byte] => byte.into(),
            [a, b] => u16::from_ne_bytes([a, b]).into(),
            _ => bytemuck::pod_read_unaligned(bytes),
        };
        let values = bytes.from(offset).chunks_exact(size).map(index);
        let values: Vec<_> = values
            .map(|it| Some(it).filter(|_| Some(it) != restart))
            .collect();
        let used = || values.iter().flatten().copied();
        let span = used().min().unwrap_or(0)..used().max().map_or(0, |it| it.saturating_add(1));
        let indices = Rc::new(Indices {
            values,
            span,
            ty,
            bytes,
        });
        self.buffers
            .entry(handle)
            .or_default()
            .indices
            .insert(key, indices.clone());
        indices
    }
}
