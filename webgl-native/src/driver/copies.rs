//! Copies from a framebuffer: blits, and copies to a texture by the quickest route that every driver
//! must allow.

use std::iter::zip;

use glow::HasContext;
use webgl_api::{
    driver::{
        Blit, Channels, Encoding, Framebuffers, Image, Layout, Packing, Pixels, PixelsMut, Raster,
        Rect, StorageFormat, TextureImage, Textures,
    },
    gl,
    glsl::Dialect,
};

use super::{
    gl_driver::{GlDriver, Outcome},
    images::signed,
    quirks::Quirk,
    workarounds::blit_region::trimmed,
};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Route {
    /// `glCopyTexSubImage2D`
    Direct,
    /// `glBlitFramebuffer`, if the image can be attached, and otherwise as `Memory`.
    Blit,
    /// Reading the pixels back, and converting them.
    Memory,
}

fn route(dialect: Dialect, from: Channels, to: &StorageFormat) -> Route {
    let is_luminance_or_alpha = to.is_luminance_or_alpha();
    let same_depths = zip(to.channels.color, from.color).all(|(to, from)| to == 0 || to == from);
    // GL ES has these only unsized, or with channels that must not be written.
    let is_emulated =
        to.channels.encoding == Encoding::Float && (is_luminance_or_alpha || to.base == gl::RGB);
    match dialect {
        // Alpha is stored in another channel.
        Dialect::Core330 if matches!(to.base, gl::ALPHA | gl::LUMINANCE_ALPHA) => Route::Memory,
        Dialect::Core330 => Route::Direct,
        _ if is_emulated => Route::Memory,
        // Only GL ES 3 may refuse to change the depth of a channel.
        _ if same_depths || dialect == Dialect::Es100 => Route::Direct,
        _ if is_luminance_or_alpha => Route::Memory,
        _ => Route::Blit,
    }
}

impl GlDriver {
    pub(super) fn copy_by_best_route(
        &self,
        image: TextureImage,
        format: &'static StorageFormat,
        offset: (u32, u32),
        source: Rect,
        from: Channels,
    ) -> Outcome {
        match route(self.dialect(), from, format) {
            Route::Direct => self.copy_directly(image, offset, source),
            Route::Blit => {
                let attachment = [(glow::COLOR_ATTACHMENT0, Image::Texture(image))];
                let outcome = match self.assemble(self.surfaces.scratch, &attachment) {
                    Ok(()) => self.blit_to_scratch(offset, source),
                    Err(_) => self.copy_through_memory(image, format, offset, source, from),
                };
                // With nothing attached it is incomplete, which is no failure.
                _ = self.assemble(self.surfaces.scratch, &[]);
                outcome
            }
            Route::Memory => self.copy_through_memory(image, format, offset, source, from),
        }
    }

    /// Drivers differ over pixels from outside the source, so the scissor box keeps those out.
    pub(super) fn blit_within_source(&self, blit: Blit) {
        let user = *self.bound.raster.borrow();
        let scissor =
            blit.reached()
                .and_then(|reached| match user.switches.get(gl::SCISSOR_TEST) {
                    true => user.scissor.intersection(reached),
                    false => Some(reached),
                });
        let Some(scissor) = scissor else {
            return;
        };
        let gl = &self.functions;
        let [[x0, y0, x1, y1], [u0, v0, u1, v1]] = match self.has(Quirk::BlitRegion) {
            true => trimmed(blit, scissor),
            false => [blit.from, blit.to],
        };
        let source = glow::NativeFramebuffer(self.framebuffer_of(blit.source));
        let switches = user.switches.with(gl::SCISSOR_TEST, true);
        // SAFETY: both are *Complete*, GL clips the rectangles, and no memory of ours is passed.
        let copy = || unsafe {
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(source));
            gl.blit_framebuffer(x0, y0, x1, y1, u0, v0, u1, v1, blit.mask, blit.filter);
            self.restore_framebuffer();
        };
        // With all of the destination reached, the box would keep nothing out.
        if scissor == Rect::of_size(blit.sizes[1]) && !user.switches.get(gl::SCISSOR_TEST) {
            return copy();
        }
        let within = Raster {
            switches,
            scissor,
            ..user
        };
        self.with_raster(|_| within, copy);
    }

    fn copy_directly(&self, image: TextureImage, offset: (u32, u32), source: Rect) -> Outcome {
        let ((x, y), (width, height)) = (signed(offset), signed((source.width, source.height)));
        self.allocating(0, |gl| {
            self.reading(gl, source, || {
                // SAFETY: by *Inside* both rectangles lie within their images, and by *Complete*
                // those are not the same one.
                self.edit_image(gl, image, |face, level, layer| unsafe {
                    let Rect {
                        x: left, y: bottom, ..
                    } = source;
                    match layer {
                        None => {
                            gl.copy_tex_sub_image_2d(face, level, x, y, left, bottom, width, height)
                        }
                        Some(z) => gl.copy_tex_sub_image_3d(
                            face, level, x, y, z, left, bottom, width, height,
                        ),
                    }
                });
            })
        })
    }

    fn blit_to_scratch(&self, offset: (u32, u32), source: Rect) -> Outcome {
        let (width, height) = signed((source.width, source.height));
        let [[x0, y0, x1, y1], [u0, v0, u1, v1]] =
            [(source.x, source.y), signed(offset)].map(|(x, y)| [x, y, x + width, y + height]);
        let unscissored = |user: Raster| Raster {
            switches: user.switches.with(gl::SCISSOR_TEST, false),
            ..user
        };
        self.allocating(0, |gl| {
            // SAFETY: only GL ES 3 leads here, so the function is loaded. Both framebuffers are
            // complete, and the rest is as for a direct copy.
            let blit = || unsafe {
                gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, Some(self.surfaces.scratch));
                let mask = glow::COLOR_BUFFER_BIT;
                gl.blit_framebuffer(x0, y0, x1, y1, u0, v0, u1, v1, mask, glow::NEAREST);
                self.restore_framebuffer();
            };
            self.with_raster(unscissored, || self.reading(gl, source, blit));
        })
    }

    fn copy_through_memory(
        &self,
        image: TextureImage,
        format: &'static StorageFormat,
        offset: (u32, u32),
        source: Rect,
        from: Channels,
    ) -> Outcome {
        let size = (source.width, source.height);
        let (read, written) = (
            Layout::tight(Packing::read_from(from), size),
            Layout::tight(format.packing(), size),
        );
        let mut bytes = read.zeroed()?;
        self.read_pixels(
            (source.x.cast_unsigned(), source.y.cast_unsigned()),
            PixelsMut::new(read, &mut bytes).expect("the layout made the room"),
        );
        let to = written.converted(Pixels::new(read, &bytes).expect("the layout made the room"))?;
        let pixels = Pixels::new(written, &to).expect("the layout made the room");
        self.tex_sub_image(image, format, offset, pixels)
    }
}

#[cfg(test)]
mod tests {
    use super::{Dialect::*, Route::*, StorageFormat as F, route};

    #[test]
    fn gl_es_3_is_never_asked_to_copy_between_depths() {
        for (from, to, expected) in [
            (F::RGBA8, F::RGBA8, Direct),
            (F::RGBA8, F::RGB8, Direct),
            (F::RGB8, F::LUMINANCE8, Direct),
            (F::RGBA16F, F::RGBA16F, Direct),
            (F::RGBA8, F::RGB565, Blit),
            (F::RGB565, F::RGB8, Blit),
            (F::RGBA4, F::RGB5_A1, Blit),
            (F::RGB5_A1, F::RGB565, Blit),
            (F::RGBA32F, F::RGBA16F, Blit),
            (F::RGBA4, F::ALPHA8, Memory),
            (F::RGBA32F, F::RGB32F, Memory),
        ] {
            assert_eq!(route(Es300, from.channels, to), expected, "{from:?} {to:?}");
        }
        for dialect in [Es100, Core330] {
            assert_eq!(route(dialect, F::RGBA8.channels, F::RGB565), Direct);
        }
    }
}
