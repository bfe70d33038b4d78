//! `WEBGL_draw_buffers`

use super::types::WebglDrawBuffers;
use crate::{
    Int,
    diagnostics::{InvalidOperation, Result, bad_enum, ensure, in_range},
    gl::{self, GLenum, Named},
    state::State,
};

impl WebglDrawBuffers {
    /// Chooses which colour attachments of the bound framebuffer are drawn to. Entry `i` is
    /// `COLOR_ATTACHMENT0 + i` or `NONE`; the canvas takes one entry, `BACK` or `NONE`.
    #[doc(alias = "drawBuffersWEBGL")]
    #[track_caller]
    pub fn draw_buffers_webgl(&self, buffers: &[GLenum]) {
        self.0
            .call("draw_buffers_webgl", |state| draw_buffers(state, buffers));
    }
}

fn draw_buffers(state: &mut State, buffers: &[GLenum]) -> Result {
    in_range(
        "the number of buffers",
        buffers.len().to_i64(),
        0,
        state.device.limits().max_draw_buffers.into(),
    )?;
    ensure!(
        state.targets.framebuffer().is_some() || buffers.len() == 1,
        InvalidOperation::DrawBufferCount(buffers.len())
    );
    let mut mask = 0;
    for (index, &value) in (0..).zip(buffers).filter(|&(_, &value)| value != gl::NONE) {
        ensure!(
            matches!(
                value,
                gl::BACK | gl::COLOR_ATTACHMENT0..=gl::COLOR_ATTACHMENT15_WEBGL
            ),
            bad_enum("a draw buffer", value, "NONE, BACK or a colour attachment")
        );
        let expected = if state.targets.framebuffer().is_some() {
            gl::COLOR_ATTACHMENT0 + index
        } else {
            gl::BACK
        };
        ensure!(
            value == expected,
            InvalidOperation::DrawBuffer {
                index,
                value: Named(value),
                expected: Named(expected)
            }
        );
        mask |= 1 << index;
    }
    match state.targets.framebuffer() {
        Some(framebuffer) => framebuffer.set_draw_buffers(mask),
        None => state.targets.canvas_mut().set_drawn_to(mask != 0),
    }
    Ok(())
}
