//! Reading pixels back from the bound framebuffer.

use super::{State, WebGlRenderingContext, rasterization::checked_rect};
use crate::{
    ArrayBufferViewMut, ArrayDataMut, Int,
    diagnostics::{InvalidOperation, InvalidValue, Result, ensure, one_of},
    driver::{Format, Layout, Pixels, PixelsMut, Rect},
    extensions::ExtensionId,
    gl::{self, GLenum, Named},
    objects::RenderTarget,
};

impl WebGlRenderingContext {
    /// Copies a rectangle of the bound framebuffer into `pixels`, bottom row first, as `RGBA` and
    /// `UNSIGNED_BYTE`, or `FLOAT` from a floating-point buffer. Pixels outside the framebuffer
    /// are left as they were.
    #[doc(alias = "readPixels")]
    #[track_caller]
    #[allow(clippy::too_many_arguments, reason = "WebGL's signature")]
    pub fn read_pixels(
        &self,
        x: impl Int,
        y: impl Int,
        width: impl Int,
        height: impl Int,
        format: GLenum,
        ty: GLenum,
        mut pixels: impl ArrayDataMut,
    ) {
        let (rect, pixels) = (
            [x.to_i64(), y.to_i64(), width.to_i64(), height.to_i64()],
            pixels.view_mut(),
        );
        self.call("read_pixels", |state| {
            state.read_pixels(rect, format, ty, pixels)
        });
        self.notice_failure("read_pixels");
    }
}

impl State {
    /// Makes the bound framebuffer ready to have its colour read.
    pub(super) fn prepare_read(&mut self) -> Result<RenderTarget> {
        self.prepare_target()?;
        ensure!(
            self.cache.target.has_color(),
            InvalidOperation::NoColorAttachment
        );
        Ok(self.cache.target)
    }

    fn read_pixels(
        &mut self,
        rect: [i64; 4],
        format: GLenum,
        ty: GLenum,
        pixels: Option<ArrayBufferViewMut<'_>>,
    ) -> Result {
        let view = pixels.ok_or(InvalidValue::Null("array of pixels"))?;
        let rect = checked_rect(rect)?;
        one_of!(format: RGBA | RGB | ALPHA)?;
        match ty {
            gl::FLOAT if self.extensions.contains(ExtensionId::OesTextureHalfFloat) => {}
            gl::FLOAT
                if self
                    .extensions
                    .contains(ExtensionId::ExtColorBufferHalfFloat) => {}
            gl::FLOAT if self.extensions.contains(ExtensionId::WebglColorBufferFloat) => {}
            gl::FLOAT | gl::HALF_FLOAT_OES => Format::check_type(ty, self.extensions)?,
            _ => {
                one_of!(ty: UNSIGNED_BYTE | UNSIGNED_SHORT_5_6_5 | UNSIGNED_SHORT_4_4_4_4 | UNSIGNED_SHORT_5_5_5_1)?
            }
        }
        let from = self.prepare_read()?;
        let native = from.channels.read_format();
        ensure!(
            (format, ty) == (native.format, native.ty),
            InvalidOperation::ReadFormat {
                format: Named(format),
                ty: Named(ty),
                expected: Named(native.ty)
            }
        );
        native.check_array(view.element_type)?;
        let layout = Layout {
            format: native,
            size: (rect.width, rect.height),
            alignment: self.pixel_store.pack_alignment,
        };
        self.read_clipped(rect, from, PixelsMut::new(layout, view.bytes)?)
    }

    /// Fills those of `pixels` whose place in `rect` is inside the framebuffer.
    pub(super) fn read_clipped(
        &self,
        rect: Rect,
        from: RenderTarget,
        mut pixels: PixelsMut<'_>,
    ) -> Result {
        let Some(inside) = rect.clipped(from.size) else {
            return Ok(());
        };
        let corner = (inside.x as u32, inside.y as u32);
        if inside == rect {
            self.driver.read_pixels(corner, pixels);
            return Ok(());
        }
        let layout = Layout::tight(from.channels.read_format(), (inside.width, inside.height));
        let mut bytes = layout.zeroed()?;
        self.driver
            .read_pixels(corner, PixelsMut::new(layout, &mut bytes)?);
        let part = Pixels::new(layout, &bytes)?;
        let skipped = inside.x.abs_diff(rect.x) as usize * layout.format.texel_size();
        for row in 0..inside.height {
            let whole = pixels.row(row + inside.y.abs_diff(rect.y));
            whole[skipped..][..layout.row_length()].copy_from_slice(part.row(row));
        }
        Ok(())
    }
}
