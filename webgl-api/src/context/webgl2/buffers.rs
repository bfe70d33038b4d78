//! Parts of arrays in buffers, copies between buffers, and reading them back.

use crate::{
    ArrayBufferViewMut, ArrayData, ArrayDataMut, Int, WebGl2RenderingContext,
    context::{
        buffer_use, ranges,
        webgl1::buffers::{buffer_data, buffer_sub_data, check_inside},
    },
    diagnostics::{InvalidOperation, InvalidValue, Result, ensure, non_negative},
    driver::BufferRange,
    gl::{self, GLenum},
    recording::record,
    state::{Feedback, State},
};

impl WebGl2RenderingContext {
    /// As `buffer_data`, with part of an array.
    #[doc(alias = "bufferData")]
    #[track_caller]
    pub fn buffer_data_with_offset(
        &self,
        target: GLenum,
        data: impl ArrayData,
        usage: GLenum,
        src_offset: impl Int,
        length: impl Int,
    ) {
        record!(self; buffer_data_with_offset: target, data.view(), usage, src_offset, length);
        self.call("buffer_data_with_offset", |state| {
            let part = ranges::part(data.view(), src_offset.to_i64(), length.to_i64())?;
            buffer_data(state, target, part.bytes.len().to_i64(), Some(part), usage)
        });
    }

    /// As `buffer_sub_data`, with part of an array.
    #[doc(alias = "bufferSubData")]
    #[track_caller]
    pub fn buffer_sub_data_with_offset(
        &self,
        target: GLenum,
        dst_byte_offset: impl Int,
        data: impl ArrayData,
        src_offset: impl Int,
        length: impl Int,
    ) {
        record!(self; buffer_sub_data_with_offset: target, dst_byte_offset, data.view(), src_offset,
            length);
        self.call("buffer_sub_data_with_offset", |state| {
            let part = ranges::part(data.view(), src_offset.to_i64(), length.to_i64())?;
            buffer_sub_data(state, target, dst_byte_offset.to_i64(), Some(part))
        });
    }

    /// Copies `size` bytes between two bound buffers, which must both hold indices or both not.
    #[doc(alias = "copyBufferSubData")]
    #[track_caller]
    pub fn copy_buffer_sub_data(
        &self,
        read_target: GLenum,
        write_target: GLenum,
        read_offset: impl Int,
        write_offset: impl Int,
        size: impl Int,
    ) {
        record!(self; copy_buffer_sub_data: read_target, write_target, read_offset, write_offset,
            size);
        let offsets = [read_offset.to_i64(), write_offset.to_i64()];
        self.call("copy_buffer_sub_data", |state| {
            copy(state, [read_target, write_target], offsets, size.to_i64())
        });
    }

    /// Fills `dst` from the bound buffer, from `src_byte_offset` bytes in. It waits for the GPU.
    #[doc(alias = "getBufferSubData")]
    #[track_caller]
    pub fn get_buffer_sub_data(
        &self,
        target: GLenum,
        src_byte_offset: impl Int,
        mut dst: impl ArrayDataMut,
    ) {
        self.call("get_buffer_sub_data", |state| {
            read(
                state,
                target,
                src_byte_offset.to_i64(),
                dst.view_mut(),
                [0, 0],
            )
        });
        self.notice_failure("get_buffer_sub_data");
    }

    /// As [`Self::get_buffer_sub_data`], into part of an array.
    #[doc(alias = "getBufferSubData")]
    #[track_caller]
    pub fn get_buffer_sub_data_with_offset(
        &self,
        target: GLenum,
        src_byte_offset: impl Int,
        mut dst: impl ArrayDataMut,
        dst_offset: impl Int,
        length: impl Int,
    ) {
        let part = [dst_offset.to_i64(), length.to_i64()];
        self.call("get_buffer_sub_data_with_offset", |state| {
            read(
                state,
                target,
                src_byte_offset.to_i64(),
                dst.view_mut(),
                part,
            )
        });
        self.notice_failure("get_buffer_sub_data_with_offset");
    }
}

fn copy(state: &State, targets: [GLenum; 2], offsets: [i64; 2], size: i64) -> Result {
    let (from, to) = (
        buffer_use::usable(state, targets[0])?,
        buffer_use::usable(state, targets[1])?,
    );
    let length = non_negative("size", size)?;
    let read = check_inside(&from, offsets[0], length as usize)?;
    let written = check_inside(&to, offsets[1], length as usize)?;
    ensure!(
        from.holds_indices() == to.holds_indices(),
        InvalidOperation::CopyBetweenKinds
    );
    ensure!(
        from.name() != to.name() || read.abs_diff(written) >= length,
        InvalidValue::CopyOverlap
    );
    let driver = state.device.driver();
    match length {
        0 => {}
        // Indices go through memory, so that they are checked like any others.
        _ if to.holds_indices() => to.write(
            driver,
            written,
            &from.bytes(driver, read as usize..(read + length) as usize)?,
        ),
        _ => driver.copy_buffer(
            BufferRange {
                buffer: from.name(),
                offset: read,
                length,
            },
            BufferRange {
                buffer: to.name(),
                offset: written,
                length,
            },
        ),
    }
    Ok(())
}

fn read(
    state: &State,
    target: GLenum,
    offset: i64,
    view: Option<ArrayBufferViewMut<'_>>,
    [first, length]: [i64; 2],
) -> Result {
    let view = view.ok_or(InvalidValue::Null("array"))?;
    let buffer = buffer_use::usable(state, target)?;
    if target == gl::TRANSFORM_FEEDBACK_BUFFER {
        Feedback::check_not_active(state.feedback.object())?;
    }
    let part = ranges::bytes(view.element_type, view.bytes.len(), first, length)?;
    let offset = check_inside(&buffer, offset, part.len())?;
    Ok(buffer.read(state.device.driver(), offset, &mut view.bytes[part])?)
}
