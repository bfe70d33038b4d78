//! Reading pixels back from the bound framebuffer.

use super::rasterization::checked_rect;
use crate::{
    ArrayBufferViewMut, ArrayDataMut, Int, WebGlRenderingContext,
    diagnostics::{InvalidOperation, InvalidValue, Result, ensure, one_of},
    driver::Rect,
    formats::Packing,
    gl::{self, GLenum, Named},
    objects::RenderTarget,
    pixels::{Layout, Pixels, PixelsMut},
    registry::ExtensionId,
    state::State,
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
            read_pixels(state, rect, format, ty, pixels)
        });
        self.notice_failure("read_pixels");
    }
}

/// Makes the bound framebuffer ready to have its colour read.
pub(super) fn prepare_read(state: &mut State) -> Result<RenderTarget> {
    state.targets.check(&state.device)?;
    ensure!(
        state.targets.checked().has_color(),
        InvalidOperation::NoColorAttachment
    );
    state.targets.sync(&state.device);
    Ok(*state.targets.checked())
}

fn read_pixels(
    state: &mut State,
    rect: [i64; 4],
    format: GLenum,
    ty: GLenum,
    pixels: Option<ArrayBufferViewMut<'_>>,
) -> Result {
    let view = pixels.ok_or(InvalidValue::Null("array of pixels"))?;
    let rect = checked_rect(rect)?;
    one_of!(format: RGBA | RGB | ALPHA)?;
    match ty {
        gl::FLOAT if state.device.has(ExtensionId::OesTextureHalfFloat) => {}
        gl::FLOAT if state.device.has(ExtensionId::ExtColorBufferHalfFloat) => {}
        gl::FLOAT if state.device.has(ExtensionId::WebglColorBufferFloat) => {}
        gl::FLOAT | gl::HALF_FLOAT_OES => Packing::check_type(ty, state.device.extensions())?,
        _ => {
            one_of!(ty: UNSIGNED_BYTE | UNSIGNED_SHORT_5_6_5 | UNSIGNED_SHORT_4_4_4_4 | UNSIGNED_SHORT_5_5_5_1)?
        }
    }
    let from = prepare_read(state)?;
    let native = Packing::read_from(from.channels);
    ensure!(
        (format, ty) == (native.format, native.ty),
        InvalidOperation::ReadFormat {
            format: Named(format),
            ty: Named(ty),
            expected: Named(native.ty)
        }
    );
    native.check_array(view.element_type)?;
    let layout = state
        .pixel_store
        .pack_layout(native, (rect.width, rect.height));
    read_clipped(state, rect, from, PixelsMut::new(layout, view.bytes)?)
}

/// Fills those of `pixels` whose place in `rect` is inside the framebuffer.
pub(super) fn read_clipped(
    state: &State,
    rect: Rect,
    from: RenderTarget,
    mut pixels: PixelsMut<'_>,
) -> Result {
    let Some(inside) = rect.clipped(from.size) else {
        return Ok(());
    };
    let corner = (inside.x as u32, inside.y as u32);
    if inside == rect {
        state.device.driver().read_pixels(corner, pixels);
        return Ok(());
    }
    let layout = Layout::tight(
        Packing::read_from(from.channels),
        (inside.width, inside.height),
    );
    let mut bytes = layout.zeroed()?;
    state
        .device
        .driver()
        .read_pixels(corner, PixelsMut::new(layout, &mut bytes)?);
    let part = Pixels::new(layout, &bytes)?;
    let skipped = inside.x.abs_diff(rect.x) as usize * layout.packing.pixel_size();
    for row in 0..inside.height {
        let whole = pixels.row(row + inside.y.abs_diff(rect.y));
        whole[skipped..][..layout.row_length()].copy_from_slice(part.row(row));
    }
    Ok(())
}
