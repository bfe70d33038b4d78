//! On a multisampled framebuffer, llvmpipe's scissor test lets triangles cover half the samples of
//! the pixels just left of the box and just below it.
//!
//! So that column and that row are copied aside while the box is in force, and copied back when it
//! no longer is. Reading the drawing buffer turns the scissor test off first, and so sees them
//! restored.

use std::iter::zip;

use glow::{HasContext, NativeTexture};
use webgl_api::{
    driver::{FramebufferTarget, Rect},
    gl,
};

use crate::driver::{
    gl_driver::{GlDriver, Outcome},
    surfaces::ScissorGuard,
};

impl GlDriver {
    /// Forgets what was saved, since the drawing buffer is about to be replaced.
    pub(in crate::driver) fn drop_scissor_spares(&self) {
        if let Some(guard) = &self.scissor_guard {
            guard.size.set(None);
            guard.saved.set(None);
        }
    }

    pub(in crate::driver) fn allocate_scissor_spares(
        &self,
        color_format: u32,
        (width, height): (u32, u32),
    ) -> Outcome {
        let samples = self.surfaces.samples.get();
        let Some(guard) = self.scissor_guard.as_ref().filter(|_| samples > 0) else {
            return Ok(());
        };
        for (spares, size) in zip(guard.spares, [(1, height), (width, 1)]) {
            for (spare, format) in zip(spares, [color_format, glow::DEPTH24_STENCIL8]) {
                self.allocate_renderbuffer(spare, format, samples, size)?;
            }
        }
        guard.size.set(Some((width, height)));
        self.guard_scissor();
        Ok(())
    }

    /// To be called whenever the framebuffer or the scissor box may have changed.
    pub(in crate::driver) fn guard_scissor(&self) {
        let Some(guard) = &self.scissor_guard else {
            return;
        };
        let raster = self.bound.raster.borrow();
        let leaks = raster.switches.get(gl::SCISSOR_TEST)
            && self.bound.framebuffer.get() == FramebufferTarget::DrawingBuffer;
        let wanted = guard
            .size
            .get()
            .filter(|_| leaks)
            .and_then(|size| raster.scissor.clipped(size));
        let saved = guard.saved.replace(wanted);
        if saved != wanted {
            saved.inspect(|&scissor| self.copy_neighbours(guard, scissor, false));
            wanted.inspect(|&scissor| self.copy_neighbours(guard, scissor, true));
        }
    }

    fn copy_neighbours(
        &self,
        guard: &ScissorGuard,
        Rect {
            x,
            y,
            width,
            height,
        }: Rect,
        to_spares: bool,
    ) {
        let (gl, Some(size)) = (&self.functions, guard.size.get()) else {
            return;
        };
        // Each takes in the corner between them.
        let column = Rect {
            x: x - 1,
            y: y - 1,
            width: 1,
            height: height + 1,
        };
        let row = Rect {
            x: x - 1,
            y: y - 1,
            width: width + 1,
            height: 1,
        };
        for (strip, spares) in zip([column, row], guard.spares) {
            let Some(strip) = strip.clipped(size) else {
                continue;
            };
            for (plane, spare) in zip(self.multisampled_planes(), spares) {
                let (plane, spare) = (
                    (NativeTexture(plane), strip.x, strip.y),
                    (NativeTexture(spare), 0, 0),
                );
                let (from, to) = if to_spares {
                    (plane, spare)
                } else {
                    (spare, plane)
                };
                let (kind, width, height) = (
                    glow::RENDERBUFFER,
                    strip.width.cast_signed(),
                    strip.height.cast_signed(),
                );
                // SAFETY: current; the driver has the function, and the strip is inside both
                // renderbuffers. glow calls their names textures, whatever the target is.
                unsafe {
                    gl.copy_image_sub_data(
                        from.0, kind, 0, from.1, from.2, 0, to.0, kind, 0, to.1, to.2, 0, width,
                        height, 1,
                    )
                }
            }
        }
    }
}
