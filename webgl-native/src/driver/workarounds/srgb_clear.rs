//! For a driver that encodes a clear's colour whenever `FRAMEBUFFER_SRGB` is on, as ours always is.

use glow::HasContext;

use crate::driver::{gl_driver::GlDriver, quirks::Quirk};

impl GlDriver {
    /// Runs `clear`, which writes `color` to the framebuffer that the mirror names. The driver's own
    /// clears, of other framebuffers, are to zero.
    pub(in crate::driver) fn clearing_to(&self, color: [f32; 4], clear: impl FnOnce()) {
        // Encoding changes neither 0 nor 1.
        let could_change = color[..3].iter().any(|&it| it != 0.0 && it != 1.0);
        if !(could_change && self.has(Quirk::SrgbClear) && !self.draws_to_srgb()) {
            return clear();
        }
        // SAFETY: the quirk is on only for desktop GL, which has this switch.
        unsafe { self.functions.disable(glow::FRAMEBUFFER_SRGB) };
        clear();
        // SAFETY: as above.
        unsafe { self.functions.enable(glow::FRAMEBUFFER_SRGB) };
    }

    /// The answer is kept, since a question makes a threaded driver wait.
    fn draws_to_srgb(&self) -> bool {
        let gl = &self.functions;
        let is_srgb = |point| {
            // SAFETY: the point is within the driver's limit, and each name has one value. Only
            // an attachment that exists is asked for its encoding.
            let ask = |name| unsafe {
                gl.get_framebuffer_attachment_parameter_i32(glow::DRAW_FRAMEBUFFER, point, name)
                    .cast_unsigned()
            };
            ask(glow::FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != glow::NONE
                && ask(glow::FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == glow::SRGB
        };
        let count = self.capabilities.limits.max_draw_buffers as usize;
        let mut known = self.srgb_framebuffers.borrow_mut();
        *known
            .entry(self.bound_framebuffer())
            .or_insert_with(|| (glow::COLOR_ATTACHMENT0..).take(count).any(is_srgb))
    }
}
