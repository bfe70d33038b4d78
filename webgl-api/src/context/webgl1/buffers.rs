//! Buffer objects.

use std::rc::Rc;

use crate::{
    ArrayBufferView, ArrayData, Error, Int, Parameter, WebGlBuffer, WebGlRenderingContext,
    context::buffer_use::{check_other_target, check_unshared, with_bound},
    diagnostics::{InvalidOperation, InvalidValue, Result, ensure, in_range, one_of},
    gl::{self, GLenum},
    objects::{Buffer, Object},
    recording::record,
    state::State,
};

impl WebGlRenderingContext {
    /// Makes an empty buffer.
    #[doc(alias = "createBuffer")]
    #[track_caller]
    pub fn create_buffer(&self) -> WebGlBuffer {
        WebGlBuffer(self.create("create_buffer", Buffer::default()))
    }

    /// Unbinds a buffer, and frees it once no other vertex array uses it.
    #[doc(alias = "deleteBuffer")]
    #[track_caller]
    pub fn delete_buffer<'a>(&self, buffer: impl Into<Option<&'a WebGlBuffer>>) {
        self.delete("delete_buffer", WebGlBuffer::of(buffer), |state, buffer| {
            state.vertices.unbind_buffer(buffer);
            state.buffers.unbind(buffer);
            state.feedback.unbind_buffer(buffer);
        });
    }

    /// Whether this is a buffer of this context that has been bound and not deleted.
    #[doc(alias = "isBuffer")]
    pub fn is_buffer<'a>(&self, buffer: impl Into<Option<&'a WebGlBuffer>>) -> bool {
        self.is(WebGlBuffer::of(buffer), |buffer| {
            buffer.has_been_bound() && !buffer.is_deleted()
        })
    }

    /// Binds a buffer to `ARRAY_BUFFER`, `ELEMENT_ARRAY_BUFFER`, or one of WebGL 2's targets. The
    /// first binding decides for life whether it holds indices or other data.
    #[doc(alias = "bindBuffer")]
    #[inline]
    #[track_caller]
    pub fn bind_buffer<'a>(&self, target: GLenum, buffer: impl Into<Option<&'a WebGlBuffer>>) {
        let buffer = WebGlBuffer::of(buffer);
        record!(self; bind_buffer: target, buffer);
        self.call("bind_buffer", |state| match target {
            gl::ARRAY_BUFFER | gl::ELEMENT_ARRAY_BUFFER => {
                state.vertices.bind_buffer(&state.device, target, buffer)
            }
            _ => bind_to_other_target(state, target, buffer),
        });
    }

    /// Replaces the bound buffer's contents with a copy of `data`.
    #[doc(alias = "bufferData")]
    #[track_caller]
    pub fn buffer_data(&self, target: GLenum, data: impl ArrayData, usage: GLenum) {
        record!(self; buffer_data: target, data.view(), usage);
        let data = data.view();
        self.call("buffer_data", |state| {
            let data = data.ok_or(InvalidValue::Null("data"))?;
            buffer_data(state, target, data.bytes.len().to_i64(), Some(data), usage)
        });
    }

    /// Replaces the bound buffer's contents with `size` bytes of zeros.
    #[doc(alias = "bufferData")]
    #[track_caller]
    pub fn buffer_data_with_size(&self, target: GLenum, size: impl Int, usage: GLenum) {
        record!(self; buffer_data_with_size: target, size, usage);
        self.call("buffer_data_with_size", |state| {
            buffer_data(state, target, size.to_i64(), None, usage)
        });
    }

    /// Overwrites part of the bound buffer, from `offset` bytes in.
    #[doc(alias = "bufferSubData")]
    #[track_caller]
    pub fn buffer_sub_data(&self, target: GLenum, offset: impl Int, data: impl ArrayData) {
        record!(self; buffer_sub_data: target, offset, data.view());
        let data = data.view();
        self.call("buffer_sub_data", |state| {
            buffer_sub_data(state, target, offset.to_i64(), data)
        });
    }

    /// The bound buffer's `BUFFER_SIZE` or `BUFFER_USAGE`.
    #[doc(alias = "getBufferParameter")]
    #[track_caller]
    pub fn get_buffer_parameter(&self, target: GLenum, pname: GLenum) -> Parameter {
        self.call("get_buffer_parameter", |state| {
            one_of!(pname: BUFFER_SIZE | BUFFER_USAGE)?;
            with_bound(state, target, |buffer| match pname {
                gl::BUFFER_SIZE => Ok(buffer.size().into()),
                _ => Ok(buffer.usage().into()),
            })
        })
    }
}

#[inline(never)]
fn bind_to_other_target(
    state: &mut State,
    target: GLenum,
    buffer: Option<&Rc<Object<Buffer>>>,
) -> Result {
    state.device.check_bindable(buffer)?;
    check_other_target(state, target)?;
    state.buffers.bind(target, buffer)
}

/// Checks that `length` bytes at `offset` lie inside a buffer, and gives the offset.
#[inline]
pub(in crate::context) fn check_inside(
    buffer: &Object<Buffer>,
    offset: i64,
    length: usize,
) -> Result<u32> {
    let size = buffer.size();
    ensure!(
        offset >= 0 && offset as u64 + length as u64 <= size.into(),
        buffer.blame(InvalidValue::BufferRange {
            offset,
            length,
            size
        })
    );
    Ok(offset as u32)
}

pub(in crate::context) fn buffer_data(
    state: &State,
    target: GLenum,
    size: i64,
    data: Option<ArrayBufferView<'_>>,
    usage: GLenum,
) -> Result {
    with_bound(state, target, |buffer| {
        match usage {
            gl::STATIC_READ
            | gl::DYNAMIC_READ
            | gl::STREAM_READ
            | gl::STATIC_COPY
            | gl::DYNAMIC_COPY
            | gl::STREAM_COPY => state.device.require_webgl2("usage", usage)?,
            _ => one_of!(usage: STATIC_DRAW | DYNAMIC_DRAW | STREAM_DRAW)?,
        }
        in_range("size", size, 0, i64::MAX)?;
        // `BUFFER_SIZE` is a GLint.
        ensure!(size <= i32::MAX.into(), Error::OutOfMemory);
        check_unshared(state, buffer)?;
        ensure!(
            !buffer.is_captured_to(),
            InvalidOperation::FeedbackActive("end_transform_feedback")
        );
        Ok(buffer.define(state.device.driver(), size as u32, data, usage)?)
    })
}

#[inline]
pub(in crate::context) fn buffer_sub_data(
    state: &State,
    target: GLenum,
    offset: i64,
    data: Option<ArrayBufferView<'_>>,
) -> Result {
    with_bound(state, target, |buffer| {
        let ArrayBufferView {
            element_type,
            bytes: data,
        } = data.ok_or(InvalidValue::Null("data"))?;
        let offset = check_inside(buffer, offset, data.len())?;
        check_unshared(state, buffer)?;
        if !data.is_empty() {
            buffer.note_written_as(element_type);
            buffer.write(state.device.driver(), offset, data);
        }
        Ok(())
    })
}
