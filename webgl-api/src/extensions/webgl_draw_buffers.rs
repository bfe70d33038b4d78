//! `WEBGL_draw_buffers`

use super::WebglDrawBuffers;
use crate::{
    Int,
    arguments::in_range,
    context::{Dirty, State},
    diagnostics::{InvalidOperation, Result, bad_enum, ensure},
    gl::{self, GLenum, Named},
};

impl WebglDrawBuffers {
    /// Chooses which colour attachments of the bound framebuffer are drawn to. Entry `i` is
    /// `COLOR_ATTACHMENT0 + i` or `NONE`; the canvas takes one entry, `BACK` or `NONE`.
    #[doc(alias = "drawBuffersWEBGL")]
    #[track_caller]
    pub fn draw_buffers_webgl(&self, buffers: &[GLenum]) {
        self.0
            .call("draw_buffers_webgl", |state| state.draw_buffers(buffers));
    }
}

impl State {
    fn draw_buffers(&mut self, buffers: &[GLenum]) -> Result {
        in_range(
            "the number of buffers",
            buffers.len().to_i64(),
            0,
            self.limits.max_draw_buffers.into(),
        )?;
        ensure!(
            self.framebuffer.is_some() || buffers.len() == 1,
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
            let expected = if self.framebuffer.is_some() {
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
        match &self.framebuffer {
            Some(framebuffer) if framebuffer.draw_buffers.replace(mask) == mask => return Ok(()),
            Some(framebuffer) => framebuffer.checked.set(None),
            None => self.drawing_buffer.is_drawn_to = mask != 0,
        }
        self.dirty |= Dirty::TARGET;
        Ok(())
    }
}
