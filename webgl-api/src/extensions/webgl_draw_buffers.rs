//! `WEBGL_draw_buffers`

use super::types::WebglDrawBuffers;
use crate::{context::webgl2::draw_buffers, gl::GLenum, recording::record};

impl WebglDrawBuffers {
    /// Chooses which colour attachments of the bound framebuffer are drawn to. Entry `i` is
    /// `COLOR_ATTACHMENT0 + i` or `NONE`; the canvas takes one entry, `BACK` or `NONE`.
    #[doc(alias = "drawBuffersWEBGL")]
    #[track_caller]
    pub fn draw_buffers_webgl(&self, buffers: &[GLenum]) {
        record!(self.0.gl; draw_buffers_webgl: buffers);
        self.0
            .call("draw_buffers_webgl", |state| draw_buffers(state, buffers));
    }
}
