//! For drivers that need help when a binding changes, or before there is one.

use glow::HasContext;
use webgl_api::driver::{Drawing, Name, Vector};

use crate::driver::{gl_driver::GlDriver, quirks::Quirk};

impl GlDriver {
    /// Gives a new context's attributes the values that they should already have.
    pub(in crate::driver) fn reset_attributes(&self) {
        if self.has(Quirk::UnsetAttributes) {
            for index in 0..self.capabilities.limits.max_vertex_attribs {
                self.set_attribute_value(index, Vector::default());
            }
        }
    }

    /// To be called before a renderbuffer, or nothing, is attached to the bound framebuffer.
    pub(in crate::driver) fn detach_texture(&self, point: u32) {
        if self.has(Quirk::StickyAttachment) {
            let (gl, target) = (&self.functions, glow::FRAMEBUFFER);
            // SAFETY: the caller is about to attach to this point, so the framebuffer has it.
            unsafe { gl.framebuffer_texture_2d(target, point, glow::TEXTURE_2D, None, 0) }
        }
    }

    /// To be called before a range of a buffer is bound for transform feedback.
    pub(in crate::driver) fn announce_capture(&self, buffer: Name) {
        if self.has(Quirk::CaptureBinding) {
            let (gl, buffer) = (&self.functions, Some(glow::NativeBuffer(buffer)));
            // SAFETY: the buffer is *Live*, and binding its range would bind it here too.
            unsafe { gl.bind_buffer(glow::TRANSFORM_FEEDBACK_BUFFER, buffer) }
        }
    }

    /// To be called before another framebuffer is bound, or a texture is deleted.
    pub(in crate::driver) fn settle_work(&self) {
        if self.has(Quirk::UnflushedWork) {
            self.flush();
        }
    }

    /// Runs all the work of a turn. Between turns, another context may become current.
    #[inline]
    pub(in crate::driver) fn between_switches<T>(&self, work: impl FnOnce() -> T) -> T {
        // A lost context may not be ours any more.
        let unbinds = || self.has(Quirk::SwitchedFramebuffer) && !self.is_lost();
        if unbinds() {
            self.restore_framebuffer();
        }
        let result = work();
        if unbinds() {
            // SAFETY: *current*. Nothing draws or reads before the next turn binds ours again.
            unsafe { self.functions.bind_framebuffer(glow::FRAMEBUFFER, None) }
        }
        result
    }
}
