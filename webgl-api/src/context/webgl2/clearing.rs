//! Clearing one buffer of the framebuffer, within the scissor box and the write masks.

use crate::{
    Float, Float32List, Int, Int32List, Uint32List, WebGl2RenderingContext,
    context::{ranges, webgl1::drawing::wrong_clear},
    diagnostics::{InvalidValue, Result, ensure, in_range, int, one_of},
    driver::{BufferClear, Vector},
    formats::Numbers,
    gl::{self, GLenum},
    recording::record,
    state::{State, clamp_unit},
};

impl WebGl2RenderingContext {
    /// Clears a draw buffer of floats or fractions with `COLOR`, or the depth with `DEPTH`.
    #[doc(alias = "clearBufferfv")]
    #[track_caller]
    pub fn clear_bufferfv(&self, buffer: GLenum, drawbuffer: impl Int, values: impl Float32List) {
        record!(self; clear_bufferfv: buffer, drawbuffer, values.values());
        let words = bytemuck::cast_slice(values.values());
        self.call("clear_bufferfv", |state| {
            clear_to(state, buffer, drawbuffer.to_i64(), Numbers::Float, words, 0)
        });
    }

    /// As [`Self::clear_bufferfv`], from some way into the list.
    #[doc(alias = "clearBufferfv")]
    #[track_caller]
    pub fn clear_bufferfv_with_offset(
        &self,
        buffer: GLenum,
        drawbuffer: impl Int,
        values: impl Float32List,
        src_offset: impl Int,
    ) {
        record!(self; clear_bufferfv_with_offset: buffer, drawbuffer, values.values(), src_offset);
        let (words, offset) = (bytemuck::cast_slice(values.values()), src_offset.to_i64());
        self.call("clear_bufferfv_with_offset", |state| {
            clear_to(
                state,
                buffer,
                drawbuffer.to_i64(),
                Numbers::Float,
                words,
                offset,
            )
        });
    }

    /// Clears a draw buffer of signed integers with `COLOR`, or the stencil with `STENCIL`.
    #[doc(alias = "clearBufferiv")]
    #[track_caller]
    pub fn clear_bufferiv(&self, buffer: GLenum, drawbuffer: impl Int, values: impl Int32List) {
        record!(self; clear_bufferiv: buffer, drawbuffer, values.values());
        let words = bytemuck::cast_slice(values.values());
        self.call("clear_bufferiv", |state| {
            clear_to(state, buffer, drawbuffer.to_i64(), Numbers::Int, words, 0)
        });
    }

    /// As [`Self::clear_bufferiv`], from some way into the list.
    #[doc(alias = "clearBufferiv")]
    #[track_caller]
    pub fn clear_bufferiv_with_offset(
        &self,
        buffer: GLenum,
        drawbuffer: impl Int,
        values: impl Int32List,
        src_offset: impl Int,
    ) {
        record!(self; clear_bufferiv_with_offset: buffer, drawbuffer, values.values(), src_offset);
        let (words, offset) = (bytemuck::cast_slice(values.values()), src_offset.to_i64());
        self.call("clear_bufferiv_with_offset", |state| {
            clear_to(
                state,
                buffer,
                drawbuffer.to_i64(),
                Numbers::Int,
                words,
                offset,
            )
        });
    }

    /// Clears a draw buffer of unsigned integers with `COLOR`.
    #[doc(alias = "clearBufferuiv")]
    #[track_caller]
    pub fn clear_bufferuiv(&self, buffer: GLenum, drawbuffer: impl Int, values: impl Uint32List) {
        record!(self; clear_bufferuiv: buffer, drawbuffer, values.values());
        let words = values.values();
        self.call("clear_bufferuiv", |state| {
            clear_to(state, buffer, drawbuffer.to_i64(), Numbers::Uint, words, 0)
        });
    }

    /// As [`Self::clear_bufferuiv`], from some way into the list.
    #[doc(alias = "clearBufferuiv")]
    #[track_caller]
    pub fn clear_bufferuiv_with_offset(
        &self,
        buffer: GLenum,
        drawbuffer: impl Int,
        values: impl Uint32List,
        src_offset: impl Int,
    ) {
        record!(self; clear_bufferuiv_with_offset: buffer, drawbuffer, values.values(), src_offset);
        let (words, offset) = (values.values(), src_offset.to_i64());
        self.call("clear_bufferuiv_with_offset", |state| {
            clear_to(
                state,
                buffer,
                drawbuffer.to_i64(),
                Numbers::Uint,
                words,
                offset,
            )
        });
    }

    /// Clears depth and stencil together: `buffer` is `DEPTH_STENCIL`, and `drawbuffer` is 0.
    #[doc(alias = "clearBufferfi")]
    #[track_caller]
    pub fn clear_bufferfi(
        &self,
        buffer: GLenum,
        drawbuffer: impl Int,
        depth: impl Float,
        stencil: impl Int,
    ) {
        record!(self; clear_bufferfi: buffer, drawbuffer, depth.narrow(), stencil);
        self.call("clear_bufferfi", |state| {
            one_of!(buffer: DEPTH_STENCIL)?;
            in_range("drawbuffer", drawbuffer.to_i64(), 0, 0)?;
            let (depth, stencil) = (
                clamp_unit(depth.narrow()),
                int("stencil", stencil.to_i64())?,
            );
            clear(state, BufferClear::DepthStencil(Some(depth), Some(stencil)))
        });
    }
}

fn clear_to(
    state: &mut State,
    buffer: GLenum,
    drawbuffer: i64,
    numbers: Numbers,
    words: &[u32],
    offset: i64,
) -> Result {
    match numbers {
        Numbers::Float => one_of!(buffer: COLOR | DEPTH)?,
        Numbers::Int => one_of!(buffer: COLOR | STENCIL)?,
        Numbers::Uint => one_of!(buffer: COLOR)?,
    }
    let words = &words[ranges::elements(words.len(), offset, 0)?];
    let too_short = |components| InvalidValue::ListTooShort {
        length: words.len(),
        components,
    };
    if buffer == gl::COLOR {
        let words = *words.first_chunk().ok_or(too_short(4))?;
        let index = state.device.draw_buffer_index(drawbuffer)? as u32;
        return clear(state, BufferClear::Color(index, Vector { numbers, words }));
    }
    let word = *words.first().ok_or(too_short(1))?;
    in_range("drawbuffer", drawbuffer, 0, 0)?;
    clear(
        state,
        match buffer {
            gl::DEPTH => BufferClear::DepthStencil(Some(clamp_unit(f32::from_bits(word))), None),
            _ => BufferClear::DepthStencil(None, Some(word.cast_signed())),
        },
    )
}

/// Clearing what the target lacks is no error, and does nothing.
fn clear(state: &mut State, clear: BufferClear) -> Result {
    let device = &state.device;
    state.targets.check(device)?;
    let target = *state.targets.checked();
    let clear = match clear {
        BufferClear::Color(index, _) if target.draw_buffers >> index & 1 == 0 => return Ok(()),
        BufferClear::Color(index, value) => {
            ensure!(
                target.numbers.get(index) == value.numbers,
                wrong_clear(&target, index)
            );
            clear
        }
        BufferClear::DepthStencil(depth, stencil) => BufferClear::DepthStencil(
            depth.filter(|_| target.channels.depth > 0),
            stencil.filter(|_| target.channels.stencil > 0),
        ),
    };
    state.targets.note_drawn();
    state.targets.sync(device);
    state.raster.sync(device, &target, true);
    device.driver().clear_buffer(clear);
    Ok(())
}
