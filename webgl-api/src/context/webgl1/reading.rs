//! Reading pixels back from the bound framebuffer.

use super::rasterization::checked_rect;
use crate::{
    ArrayBufferViewMut, ArrayDataMut, Coordinate, WebGlRenderingContext,
    context::{buffer_use, ranges},
    diagnostics::{
        InvalidOperation, InvalidValue, Result, bad_enum, check_aligned, ensure, in_range, one_of,
    },
    driver::{BufferPixels, Rect},
    formats::{Encoding, Packing, StorageFormat, list_packings},
    gl::{self, GLenum, Named},
    pixels::{AlphaChange, Layout, Pixels, PixelsMut, convert_row},
    registry::ExtensionId,
    state::State,
};

/// Where pixels are read to.
pub(in crate::context) enum Room<'a> {
    /// From this many elements in.
    Array(Option<ArrayBufferViewMut<'a>>, i64),
    /// From this many bytes into the buffer that is bound to `PIXEL_PACK_BUFFER`.
    Buffer(i64),
}

impl WebGlRenderingContext {
    /// Copies a rectangle of the bound framebuffer into `pixels`, bottom row first, as `RGBA` and
    /// `UNSIGNED_BYTE`, or `FLOAT` from a floating-point buffer. Pixels outside the framebuffer
    /// are left as they were.
    ///
    /// WebGL 2 reads integers as `RGBA_INTEGER` and `INT` or `UNSIGNED_INT`, and any buffer in the
    /// format and type that fill a texture like it.
    #[doc(alias = "readPixels")]
    #[track_caller]
    #[allow(clippy::too_many_arguments, reason = "WebGL's signature")]
    pub fn read_pixels(
        &self,
        x: impl Coordinate,
        y: impl Coordinate,
        width: impl Coordinate,
        height: impl Coordinate,
        format: GLenum,
        ty: GLenum,
        mut pixels: impl ArrayDataMut,
    ) {
        let (rect, pixels) = (
            [x.whole(), y.whole(), width.whole(), height.whole()],
            pixels.view_mut(),
        );
        self.call("read_pixels", |state| {
            read_pixels(state, rect, format, ty, Room::Array(pixels, 0))
        });
        self.notice_failure("read_pixels");
    }
}

/// Checks that some colour buffer could be read with this format, and some with this type.
fn check_enums(state: &State, format: GLenum, ty: GLenum) -> Result {
    let (device, enabled) = (&state.device, state.device.extensions());
    if device.is_webgl2() {
        let is_for_textures = matches!(
            format,
            gl::DEPTH_COMPONENT | gl::DEPTH_STENCIL | gl::LUMINANCE | gl::LUMINANCE_ALPHA
        );
        ensure!(
            !is_for_textures,
            bad_enum("format", format, "a format of colours, such as RGBA")
        );
        let is_depth = matches!(
            ty,
            gl::UNSIGNED_INT_24_8 | gl::FLOAT_32_UNSIGNED_INT_24_8_REV
        );
        ensure!(
            !is_depth,
            bad_enum("type", ty, "a type of colours, such as UNSIGNED_BYTE")
        );
        Packing::check_format("format", format, enabled)?;
        return Packing::check_type(ty, enabled);
    }
    one_of!(format: RGBA | RGB | ALPHA)?;
    match ty {
        gl::FLOAT if device.has(ExtensionId::OesTextureHalfFloat) => Ok(()),
        gl::FLOAT if device.has(ExtensionId::ExtColorBufferHalfFloat) => Ok(()),
        gl::FLOAT if device.has(ExtensionId::WebglColorBufferFloat) => Ok(()),
        gl::FLOAT | gl::HALF_FLOAT_OES => Packing::check_type(ty, enabled),
        _ => {
            one_of!(ty: UNSIGNED_BYTE | UNSIGNED_SHORT_5_6_5 | UNSIGNED_SHORT_4_4_4_4 | UNSIGNED_SHORT_5_5_5_1)
        }
    }
}

/// The packing with this format and type, if a colour buffer of `stored` may be read as that.
fn packing_for(
    state: &State,
    stored: &StorageFormat,
    format: GLenum,
    ty: GLenum,
) -> Result<&'static Packing> {
    let native = Packing::read_from(stored.channels);
    if (format, ty) == (native.format, native.ty) {
        return Ok(native);
    }
    let (format, ty) = (Named(format), Named(ty));
    ensure!(
        state.device.is_webgl2(),
        InvalidOperation::ReadFormat {
            format,
            ty,
            expected: Named(native.ty)
        }
    );
    let mut allowed = vec![native, stored.packing_in(state.device.extensions())];
    if stored.channels.encoding == Encoding::Linear && native != Packing::RGBA_BYTES {
        allowed.push(Packing::RGBA_BYTES);
    }
    allowed.dedup();
    let found = allowed
        .iter()
        .find(|it| (it.format, it.ty) == (format.0, ty.0));
    found.copied().ok_or_else(|| {
        let (stored, expected) = (Named(stored.sized), list_packings(allowed));
        InvalidOperation::ReadPair {
            stored,
            format,
            ty,
            expected,
        }
        .into()
    })
}

pub(in crate::context) fn read_pixels(
    state: &mut State,
    rect: [i64; 4],
    format: GLenum,
    ty: GLenum,
    room: Room<'_>,
) -> Result {
    match room {
        Room::Array(ref view, _) => {
            buffer_use::check_no_pixel_buffer(state, gl::PIXEL_PACK_BUFFER)?;
            ensure!(view.is_some(), InvalidValue::Null("array of pixels"));
        }
        Room::Buffer(offset) => _ = in_range("offset", offset, 0, i64::MAX)?,
    }
    let rect = checked_rect(rect)?;
    check_enums(state, format, ty)?;
    let source = state.targets.prepare_read(&state.device)?;
    let packing = packing_for(state, source.1, format, ty)?;
    let (layout, skipped) =
        state
            .pixel_store
            .pack()
            .in_array(packing, (rect.width, rect.height).into(), false)?;
    match room {
        Room::Array(view, offset) => {
            let view = view.ok_or(InvalidValue::Null("array of pixels"))?;
            packing.check_array(view.element_type)?;
            let start = ranges::bytes(view.element_type, view.bytes.len(), offset, 0)?.start as u64;
            read_clipped(
                state,
                rect,
                source,
                PixelsMut::starting_at(layout, start.saturating_add(skipped), view.bytes)?,
            )
        }
        Room::Buffer(offset) => {
            check_aligned("offset", offset, ty, packing.element_size())?;
            read_to_buffer(
                state,
                rect,
                source,
                layout,
                skipped.saturating_add(offset as u64),
            )
        }
    }
}

/// The size and format of what is being read.
pub(super) type Source = ((u32, u32), &'static StorageFormat);

/// Whether the driver can write a rectangle straight into this layout.
fn is_direct(rect: Rect, (size, stored): Source, layout: Layout) -> bool {
    rect.clipped(size) == Some(rect)
        && !layout.has_gaps()
        && layout.packing == Packing::read_from(stored.channels)
}

fn read_to_buffer(state: &State, rect: Rect, source: Source, layout: Layout, start: u64) -> Result {
    let (driver, buffer) = (
        state.device.driver(),
        buffer_use::usable(state, gl::PIXEL_PACK_BUFFER)?,
    );
    let range = layout.range_in(start, buffer.size() as usize)?;
    let offset = range.start as u32;
    if is_direct(rect, source, layout) && start + layout.padded_length() <= buffer.size().into() {
        let pixels = BufferPixels {
            layout,
            buffer: buffer.name(),
            offset,
        };
        driver.read_pixels_to_buffer((rect.x as u32, rect.y as u32), pixels);
    } else if !range.is_empty() {
        let mut bytes = buffer.bytes(driver, range)?;
        read_clipped(state, rect, source, PixelsMut::new(layout, &mut bytes)?)?;
        buffer.write(driver, offset, &bytes);
    }
    Ok(())
}

/// Fills those of `pixels` whose place in `rect` is inside the framebuffer.
pub(super) fn read_clipped(
    state: &State,
    rect: Rect,
    source: Source,
    mut pixels: PixelsMut<'_>,
) -> Result {
    let Some(inside) = rect.clipped(source.0) else {
        return Ok(());
    };
    let (driver, corner) = (state.device.driver(), (inside.x as u32, inside.y as u32));
    if is_direct(rect, source, pixels.layout()) {
        driver.read_pixels(corner, pixels);
        return Ok(());
    }
    let layout = Layout::tight(
        Packing::read_from(source.1.channels),
        (inside.width, inside.height),
    );
    let mut bytes = layout.zeroed()?;
    driver.read_pixels(corner, PixelsMut::new(layout, &mut bytes)?);
    let (part, wanted) = (Pixels::new(layout, &bytes)?, pixels.layout().packing);
    let skipped = inside.x.abs_diff(rect.x) as usize * wanted.pixel_size();
    for row in 0..inside.height {
        let whole = pixels.row(row + inside.y.abs_diff(rect.y));
        let room = &mut whole[skipped..][..inside.width as usize * wanted.pixel_size()];
        convert_row(
            layout.packing,
            part.row(row, 0),
            AlphaChange::None,
            wanted,
            room,
        );
    }
    Ok(())
}
