//! For a driver that renders to a stencil buffer only beside a colour buffer.
//!
//! A new image is cleared in a framebuffer of its own, so a stencil buffer is lent a companion.

use glow::{HasContext, NativeFramebuffer, NativeRenderbuffer};
use webgl_api::{
    driver::{Image, Name, ResourceKind},
    glsl::Dialect,
};

use crate::driver::{
    gl_driver::{GlDriver, Outcome},
    quirks::Quirk,
};

impl GlDriver {
    /// The trial: asks whether a small stencil buffer is a complete framebuffer.
    pub(in crate::driver) fn refuses_lone_stencil(&self) -> Outcome<bool> {
        let (gl, stencil) = (&self.functions, self.create(ResourceKind::Renderbuffer)?);
        let attachment = [(glow::STENCIL_ATTACHMENT, Image::Renderbuffer(stencil))];
        let is_complete = self
            .allocate_renderbuffer(stencil, glow::STENCIL_INDEX8, 0, (1, 1))
            .and_then(|()| self.create(ResourceKind::Framebuffer))
            .map(|framebuffer| {
                let attach = || self.attach_all(gl, &attachment, 0);
                let answer =
                    self.with_framebuffer(gl, Some(NativeFramebuffer(framebuffer)), attach);
                self.delete(ResourceKind::Framebuffer, framebuffer);
                answer
            });
        self.delete(ResourceKind::Renderbuffer, stencil);
        Ok(!is_complete?)
    }

    /// A new colour buffer to match `image`, if that needs one to be attached at `point`.
    pub(in crate::driver) fn stencil_companion(&self, image: Image, point: u32) -> Option<Name> {
        let (Image::Renderbuffer(stencil), glow::STENCIL_ATTACHMENT) = (image, point) else {
            return None;
        };
        if !self.has(Quirk::LoneStencil) {
            return None;
        }
        let gl = &self.functions;
        // SAFETY: by *Live* this is a renderbuffer, and each name that is asked for has one value.
        let ask = |name| unsafe {
            gl.bind_renderbuffer(glow::RENDERBUFFER, Some(NativeRenderbuffer(stencil)));
            (gl.get_renderbuffer_parameter_i32(glow::RENDERBUFFER, name)).cast_unsigned()
        };
        let size = (
            ask(glow::RENDERBUFFER_WIDTH),
            ask(glow::RENDERBUFFER_HEIGHT),
        );
        let (format, samples) = match self.dialect() {
            Dialect::Es100 => (glow::RGBA4, 0),
            _ => (glow::RGBA8, ask(glow::RENDERBUFFER_SAMPLES)),
        };
        let color = self.create(ResourceKind::Renderbuffer).ok()?;
        // Without storage it leaves the framebuffer incomplete, which the caller deals with.
        _ = self.allocate_renderbuffer(color, format, samples, size);
        Some(color)
    }
}
