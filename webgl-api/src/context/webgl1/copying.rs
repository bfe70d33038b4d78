//! Copying from the bound framebuffer into a texture.

use super::{
    rasterization::checked_rect,
    reading::{Source, read_clipped},
    texture_storage::{Destination, Place, Region, destination},
};
use crate::{
    Int, WebGlRenderingContext,
    diagnostics::{InvalidOperation, Result, ensure},
    driver::{Image, Rect, TextureImage},
    formats::{Channels, Encoding, Packing, StorageFormat, check_internal_format, unsized_storage},
    gl::{self, GLenum, Named},
    objects::Upload,
    pixels::{AlphaChange, Layout, Pixels, PixelsMut},
    recording::record,
    state::State,
};

#[allow(clippy::too_many_arguments, reason = "WebGL's signatures")]
impl WebGlRenderingContext {
    /// Defines one image of the bound texture from a rectangle of the bound framebuffer. Texels
    /// from outside the framebuffer are zero.
    #[doc(alias = "copyTexImage2D")]
    #[track_caller]
    pub fn copy_tex_image_2d(
        &self,
        target: GLenum,
        level: impl Int,
        internalformat: GLenum,
        x: impl Int,
        y: impl Int,
        width: impl Int,
        height: impl Int,
        border: impl Int,
    ) {
        record!(self; copy_tex_image_2d: target, level, internalformat, x, y, width, height,
            border);
        let source = [x.to_i64(), y.to_i64(), width.to_i64(), height.to_i64()];
        self.call("copy_tex_image_2d", |state| {
            copy_tex_image(
                state,
                Place::flat(target, level.to_i64()),
                internalformat,
                source,
                border.to_i64(),
            )
        });
    }

    /// Overwrites part of an image with a rectangle of the bound framebuffer. Texels from outside
    /// the framebuffer stay as they were.
    #[doc(alias = "copyTexSubImage2D")]
    #[track_caller]
    pub fn copy_tex_sub_image_2d(
        &self,
        target: GLenum,
        level: impl Int,
        xoffset: impl Int,
        yoffset: impl Int,
        x: impl Int,
        y: impl Int,
        width: impl Int,
        height: impl Int,
    ) {
        record!(self; copy_tex_sub_image_2d: target, level, xoffset, yoffset, x, y, width, height);
        let source = [x.to_i64(), y.to_i64(), width.to_i64(), height.to_i64()];
        self.call("copy_tex_sub_image_2d", |state| {
            copy_tex_sub_image(
                state,
                Place::flat(target, level.to_i64()),
                [xoffset.to_i64(), yoffset.to_i64(), 0],
                source,
            )
        });
    }
}

/// Whether a colour buffer has every channel that an image needs, in the same encoding. A sized
/// format needs the same bits in each too, and in WebGL 2 an unsized one takes at most 8.
fn can_copy(state: &State, from: Channels, internal_format: GLenum, to: &StorageFormat) -> bool {
    let suits = |(needed, has): (u8, u8)| match state.device.is_webgl2() {
        _ if needed == 0 => true,
        true if internal_format == to.sized => has == needed,
        true => (1..=8).contains(&has),
        false => has > 0,
    };
    !to.is_depth()
        && from.encoding == to.channels.encoding
        && to.channels.color.into_iter().zip(from.color).all(suits)
}

/// How a copy of a colour buffer is stored.
fn storage_for(
    state: &State,
    from: Channels,
    internal_format: GLenum,
) -> Result<&'static StorageFormat> {
    let ty = match (from.encoding, from.color[0]) {
        (Encoding::Float, 16) => gl::HALF_FLOAT_OES,
        (Encoding::Float, _) => gl::FLOAT,
        _ => gl::UNSIGNED_BYTE,
    };
    let sized = || StorageFormat::sized(internal_format, state.device.extensions()).ok();
    let format = unsized_storage(internal_format, ty).or_else(sized);
    let format = format.filter(|format| can_copy(state, from, internal_format, format));
    Ok(format.ok_or(InvalidOperation::CopyFormat(Named(internal_format)))?)
}

fn copy_tex_image(
    state: &mut State,
    place: Place,
    internal_format: GLenum,
    rect: [i64; 4],
    border: i64,
) -> Result {
    let to = destination(state, place)?;
    check_internal_format(internal_format, state.device.extensions())?;
    let size = to.new_size(state, [rect[2], rect[3], 1], border)?;
    let rect = checked_rect(rect)?;
    let source = prepare_copy(state, to.image)?;
    let (driver, format) = (
        state.device.driver(),
        storage_for(state, source.1.channels, internal_format)?,
    );
    if to.is_defined_as(format, size) || !to.texture.is_held() {
        to.allocate(driver, internal_format, format, size)?;
        return copy(
            state,
            &to,
            format,
            Region::new([0; 3], [0; 3])?,
            rect,
            source,
        );
    }
    // Redefining one image can leave another, which is being read, incomplete. So it is read first.
    let layout = Layout::tight(Packing::read_from(source.1.channels), size);
    let mut bytes = layout.zeroed()?;
    read_clipped(state, rect, source, PixelsMut::new(layout, &mut bytes)?)?;
    let upload = Upload {
        source: Pixels::new(layout, &bytes)?,
        packing: format.packing(),
        flip: false,
        alpha: AlphaChange::None,
    };
    to.allocate(driver, internal_format, format, size)?;
    to.overwrite(driver, size, || {
        upload.write(driver, to.image, format, (0, 0))
    })
}

pub(in crate::context) fn copy_tex_sub_image(
    state: &mut State,
    place: Place,
    offset: [i64; 3],
    rect: [i64; 4],
) -> Result {
    let to = destination(state, place)?;
    let (region, rect) = (
        Region::new(offset, [rect[2], rect[3], 1])?,
        checked_rect(rect)?,
    );
    let level = to.level()?;
    to.texture.answer_for(region.check_inside(level.size))?;
    let source = prepare_copy(state, to.at_layer(region.layer))?;
    let format = level
        .format
        .plain()
        .filter(|it| can_copy(state, source.1.channels, level.internal_format, it));
    let format = format.ok_or(InvalidOperation::CopyFormat(Named(level.internal_format)))?;
    copy(state, &to, format, region, rect, source)
}

fn prepare_copy(state: &mut State, to: TextureImage) -> Result<Source> {
    let source = state.targets.prepare_read(&state.device)?;
    let read = state.targets.read_plane().and_then(|it| it.image);
    ensure!(
        read != Some(Image::Texture(to)),
        InvalidOperation::CopyFeedback
    );
    Ok(source)
}

/// Copies the part of `rect` that is inside the framebuffer, to its place from the corner of `region`.
fn copy(
    state: &State,
    to: &Destination,
    format: &'static StorageFormat,
    region: Region,
    rect: Rect,
    (size, from): Source,
) -> Result {
    let Some(inside) = rect.clipped(size) else {
        return Ok(());
    };
    let (driver, image, (x, y)) = (
        state.device.driver(),
        to.at_layer(region.layer),
        region.offset,
    );
    let offset = (x + inside.x.abs_diff(rect.x), y + inside.y.abs_diff(rect.y));
    to.overwrite(driver, (inside.width, inside.height).into(), || {
        Ok(driver.copy_tex_sub_image(image, format, offset, inside, from.channels)?)
    })
}
