//! Clearing and drawing.

use crate::{
    Float, Int, WebGlRenderingContext,
    context::draw::{Call, draw},
    diagnostics::{InvalidOperation, InvalidValue, Refusal, Result, Warning, ensure, int},
    formats::Numbers,
    gl::{self, GLenum},
    objects::{RenderTarget, bits},
    recording::record,
    state::{Binding, State},
};

impl WebGlRenderingContext {
    /// Sets the colour that [`Self::clear`] writes.
    #[doc(alias = "clearColor")]
    #[track_caller]
    pub fn clear_color(
        &self,
        red: impl Float,
        green: impl Float,
        blue: impl Float,
        alpha: impl Float,
    ) {
        record!(self; clear_color: red.narrow(), green.narrow(), blue.narrow(), alpha.narrow());
        let color = [red.narrow(), green.narrow(), blue.narrow(), alpha.narrow()];
        self.call("clear_color", |state| {
            state.raster.set_clear_color(color);
            Ok(())
        });
    }

    /// Sets the depth, from 0 to 1, that [`Self::clear`] writes.
    #[doc(alias = "clearDepth")]
    #[track_caller]
    pub fn clear_depth(&self, depth: impl Float) {
        record!(self; clear_depth: depth.narrow());
        self.call("clear_depth", |state| {
            state.raster.set_clear_depth(depth.narrow());
            Ok(())
        });
    }

    /// Sets the stencil value that [`Self::clear`] writes.
    #[doc(alias = "clearStencil")]
    #[track_caller]
    pub fn clear_stencil(&self, s: impl Int) {
        record!(self; clear_stencil: s);
        self.call("clear_stencil", |state| {
            state.raster.set_clear_stencil(int("s", s.to_i64())?);
            Ok(())
        });
    }

    /// Clears the planes in `mask`, such as `COLOR_BUFFER_BIT | DEPTH_BUFFER_BIT`, within the
    /// scissor box and the write masks.
    #[track_caller]
    pub fn clear(&self, mask: u32) {
        record!(self; clear: mask);
        self.call_and_warn("clear", |state| clear(state, mask));
    }

    /// Draws `count` vertices in order, from vertex `first`.
    #[doc(alias = "drawArrays")]
    #[track_caller]
    pub fn draw_arrays(&self, mode: GLenum, first: impl Int, count: impl Int) {
        record!(self; draw_arrays: mode, first, count);
        self.call_and_warn("draw_arrays", |state| {
            draw(state, Call::arrays(mode, first.to_i64(), count.to_i64(), 1))
        });
    }

    /// Draws the vertices that `count` indices name, from `offset` bytes into the buffer bound to
    /// `ELEMENT_ARRAY_BUFFER`.
    #[doc(alias = "drawElements")]
    #[inline]
    #[track_caller]
    pub fn draw_elements(&self, mode: GLenum, count: impl Int, ty: GLenum, offset: impl Int) {
        record!(self; draw_elements: mode, count, ty, offset);
        self.call_and_warn("draw_elements", |state| {
            draw(
                state,
                Call::elements(mode, count.to_i64(), ty, offset.to_i64(), 1),
            )
        });
    }
}

pub(in crate::context) fn check_planes(mask: u32) -> Result {
    let planes = gl::COLOR_BUFFER_BIT | gl::DEPTH_BUFFER_BIT | gl::STENCIL_BUFFER_BIT;
    ensure!(mask & !planes == 0, InvalidValue::ClearMask(mask));
    Ok(())
}

/// The error for clearing a draw buffer with another kind of number than it holds.
#[cold]
pub(in crate::context) fn wrong_clear(target: &RenderTarget, index: u32) -> Box<Refusal> {
    let numbers = target.numbers.get(index);
    let fix = match numbers {
        Numbers::Float => "clear_bufferfv",
        Numbers::Int => "clear_bufferiv",
        Numbers::Uint => "clear_bufferuiv",
    };
    InvalidOperation::ClearType {
        index,
        holds: numbers.noun(),
        fix,
    }
    .into()
}

fn clear(state: &mut State, mask: u32) -> Result {
    check_planes(mask)?;
    let device = &state.device;
    state.targets.check(device)?;
    let target = state.targets.checked();
    if let Some(index) = bits(target.numbers.integers())
        .next()
        .filter(|_| mask & gl::COLOR_BUFFER_BIT != 0)
    {
        return Err(wrong_clear(target, index));
    }
    state
        .targets
        .note_cleared(mask & state.raster.unmasked_planes());
    state.targets.sync(device);
    state.raster.sync(device, state.targets.checked(), true);
    device.driver().clear(mask, state.raster.clear_values());
    let [red, green, blue, _] = state.raster.clear_values().color;
    if red.max(green).max(blue) > 1.0 && mask & gl::COLOR_BUFFER_BIT != 0 {
        warn_of_bytes(state);
    }
    Ok(())
}

/// 255 is clamped to what was meant, and a framebuffer of floats may be meant to hold any number.
#[cold]
fn warn_of_bytes(state: &mut State) {
    let color = state.raster.clear_values().color;
    let bytes = color.map(|it| it as u8);
    if bytes.map(f32::from) == color
        && bytes[..3].iter().any(|it| (2..255).contains(it))
        && state.targets.framebuffer(Binding::Draw).is_none()
    {
        state.warnings.push_back(Warning::ColorInBytes(bytes));
    }
}
