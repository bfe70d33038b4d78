//! The buffers of uniform blocks and of transform feedback, which are bound by index.

use std::rc::Rc;

use crate::{
    Int, Parameter, WebGl2RenderingContext, WebGlBuffer,
    diagnostics::{InvalidValue, Result, bad_enum, ensure, in_range, one_of},
    gl::{self, GLenum},
    objects::{Buffer, Held, IndexedBinding, Object},
    recording::record,
    registry::ExtensionId,
    state::{Feedback, State},
};

impl WebGl2RenderingContext {
    /// Binds all of a buffer to an index of `UNIFORM_BUFFER` or `TRANSFORM_FEEDBACK_BUFFER`, and to
    /// that target itself.
    #[doc(alias = "bindBufferBase")]
    #[track_caller]
    pub fn bind_buffer_base<'a>(
        &self,
        target: GLenum,
        index: impl Int,
        buffer: impl Into<Option<&'a WebGlBuffer>>,
    ) {
        let buffer = WebGlBuffer::of(buffer);
        record!(self; bind_buffer_base: target, index, buffer);
        self.call("bind_buffer_base", |state| {
            bind(state, target, index.to_i64(), buffer, None)
        });
    }

    /// As [`Self::bind_buffer_base`], with `size` bytes from `offset`. For uniforms the offset is a
    /// multiple of `UNIFORM_BUFFER_OFFSET_ALIGNMENT`; for feedback both are multiples of 4.
    #[doc(alias = "bindBufferRange")]
    #[track_caller]
    pub fn bind_buffer_range<'a>(
        &self,
        target: GLenum,
        index: impl Int,
        buffer: impl Into<Option<&'a WebGlBuffer>>,
        offset: impl Int,
        size: impl Int,
    ) {
        let buffer = WebGlBuffer::of(buffer);
        record!(self; bind_buffer_range: target, index, buffer, offset, size);
        let range = (offset.to_i64(), size.to_i64());
        self.call("bind_buffer_range", |state| {
            bind(state, target, index.to_i64(), buffer, Some(range))
        });
    }

    /// The `_BINDING`, `_START` or `_SIZE` at an index of `UNIFORM_BUFFER` or
    /// `TRANSFORM_FEEDBACK_BUFFER`.
    #[doc(alias = "getIndexedParameter")]
    #[track_caller]
    pub fn get_indexed_parameter(&self, target: GLenum, index: impl Int) -> Parameter {
        self.call("get_indexed_parameter", |state| {
            indexed_parameter(state, target, index.to_i64())
        })
    }
}

#[inline]
fn check_index(state: &State, target: GLenum, index: i64) -> Result<usize> {
    let limits = state.device.webgl2_limits();
    let count = match target {
        gl::UNIFORM_BUFFER => limits.max_uniform_buffer_bindings,
        _ => limits.max_transform_feedback_separate_attribs,
    };
    Ok(in_range("index", index, 0, i64::from(count) - 1)? as usize)
}

#[inline]
fn check_range(state: &State, target: GLenum, (offset, size): (i64, i64)) -> Result {
    in_range("offset", offset, 0, i64::MAX)?;
    in_range("size", size, 1, i64::MAX)?;
    let steps = match target {
        gl::UNIFORM_BUFFER => [
            state.device.webgl2_limits().uniform_buffer_offset_alignment,
            1,
        ],
        _ => [4, 4],
    };
    for (argument, value, multiple) in [("offset", offset, steps[0]), ("size", size, steps[1])] {
        ensure!(
            (value as u64).is_multiple_of(multiple.into()),
            InvalidValue::NotMultiple {
                argument,
                value,
                multiple
            }
        );
    }
    Ok(())
}

#[inline]
fn bind(
    state: &mut State,
    target: GLenum,
    index: i64,
    buffer: Option<&Rc<Object<Buffer>>>,
    range: Option<(i64, i64)>,
) -> Result {
    state.device.check_bindable(buffer)?;
    one_of!(target: UNIFORM_BUFFER | TRANSFORM_FEEDBACK_BUFFER)?;
    let index = check_index(state, target, index)?;
    buffer
        .and(range)
        .map_or(Ok(()), |range| check_range(state, target, range))?;
    if target == gl::TRANSFORM_FEEDBACK_BUFFER {
        Feedback::check_not_active(state.feedback.object())?;
    }
    state.buffers.bind(target, buffer)?;
    let binding = buffer.map(|buffer| IndexedBinding {
        buffer: Held::new(buffer),
        range,
    });
    match target {
        gl::UNIFORM_BUFFER => state.buffers.set_uniform_binding(index, binding),
        _ => state.feedback.set_buffer(index, binding),
    }
    Ok(())
}

fn indexed_parameter(state: &State, pname: GLenum, index: i64) -> Result<Parameter> {
    let captured_to = state.feedback.object().buffers.borrow();
    let binding = match pname {
        gl::UNIFORM_BUFFER_BINDING | gl::UNIFORM_BUFFER_START | gl::UNIFORM_BUFFER_SIZE => state
            .buffers
            .uniform_binding(check_index(state, gl::UNIFORM_BUFFER, index)?),
        gl::TRANSFORM_FEEDBACK_BUFFER_BINDING
        | gl::TRANSFORM_FEEDBACK_BUFFER_START
        | gl::TRANSFORM_FEEDBACK_BUFFER_SIZE => {
            captured_to[check_index(state, gl::TRANSFORM_FEEDBACK_BUFFER, index)?].as_ref()
        }
        _ => return output_parameter(state, pname, index),
    };
    let (start, size) = binding.and_then(|it| it.range).unwrap_or_default();
    Ok(match pname {
        gl::UNIFORM_BUFFER_START | gl::TRANSFORM_FEEDBACK_BUFFER_START => Parameter::Int(start),
        gl::UNIFORM_BUFFER_SIZE | gl::TRANSFORM_FEEDBACK_BUFFER_SIZE => Parameter::Int(size),
        _ => WebGlBuffer(binding.map(|it| Rc::clone(&it.buffer))).into(),
    })
}

/// What `OES_draw_buffers_indexed` adds.
fn output_parameter(state: &State, pname: GLenum, index: i64) -> Result<Parameter> {
    const BLENDING: [GLenum; 6] = [
        gl::BLEND_EQUATION_RGB,
        gl::BLEND_EQUATION_ALPHA,
        gl::BLEND_SRC_RGB,
        gl::BLEND_DST_RGB,
        gl::BLEND_SRC_ALPHA,
        gl::BLEND_DST_ALPHA,
    ];
    let place = BLENDING.iter().position(|&it| it == pname);
    ensure!(
        place.is_some() || pname == gl::COLOR_WRITEMASK,
        bad_enum(
            "target",
            pname,
            "the _BINDING, _START or _SIZE of UNIFORM_BUFFER or TRANSFORM_FEEDBACK_BUFFER"
        )
    );
    state
        .device
        .require(ExtensionId::OesDrawBuffersIndexed, "target", pname)?;
    let output = state
        .raster
        .settings()
        .output(state.device.draw_buffer_index(index)?);
    let mut values = output.equations.into_iter().chain(output.factors);
    Ok(match place.and_then(|place| values.nth(place)) {
        Some(value) => u32::from(value).into(),
        None => output.mask[..].into(),
    })
}
