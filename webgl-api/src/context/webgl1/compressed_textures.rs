//! Compressed texture images. Every format comes from an extension.

use std::borrow::Cow;

use super::texture_storage::{Place, Region, destination};
use crate::{
    ArrayBufferView, ArrayData, Int, WebGlRenderingContext,
    context::{buffer_use, ranges},
    diagnostics::{InvalidOperation, Result, ensure, in_range, non_negative},
    formats::{CompressedFormat, CompressedPixels, LevelFormat},
    gl::{self, GLenum, Named},
    objects::Level,
    recording::record,
    state::State,
};

/// Where compressed blocks come from.
#[derive(Clone, Copy)]
pub(in crate::context) enum Blocks<'a> {
    /// An offset and a length in elements, where a length of 0 stands for all the rest.
    Array(Option<ArrayBufferView<'a>>, i64, i64),
    /// An offset and a length in the buffer that is bound to `PIXEL_UNPACK_BUFFER`.
    Buffer(i64, i64),
}

impl<'a> Blocks<'a> {
    fn bytes(self, state: &State) -> Result<Cow<'a, [u8]>> {
        match self {
            Self::Array(view, offset, length) => {
                buffer_use::check_no_pixel_buffer(state, gl::PIXEL_UNPACK_BUFFER)?;
                Ok(ranges::part(view, offset, length)?.bytes.into())
            }
            Self::Buffer(offset, length) => {
                let buffer = buffer_use::usable(state, gl::PIXEL_UNPACK_BUFFER)?;
                let start = in_range("offset", offset, 0, i64::MAX)? as u64;
                let (needed, size) = (
                    start + u64::from(non_negative("imageSize", length)?),
                    buffer.size(),
                );
                ensure!(
                    needed <= size.into(),
                    InvalidOperation::BlocksPastBuffer { needed, size }
                );
                Ok(buffer
                    .bytes(state.device.driver(), start as usize..needed as usize)?
                    .into())
            }
        }
    }
}

#[allow(clippy::too_many_arguments, reason = "WebGL's signatures")]
impl WebGlRenderingContext {
    /// Defines one image of the bound texture from exactly the blocks that its size needs.
    #[doc(alias = "compressedTexImage2D")]
    #[track_caller]
    pub fn compressed_tex_image_2d(
        &self,
        target: GLenum,
        level: impl Int,
        internalformat: GLenum,
        width: impl Int,
        height: impl Int,
        border: impl Int,
        data: impl ArrayData,
    ) {
        record!(self; compressed_tex_image_2d: target, level, internalformat, width, height, border,
            data.view());
        let (place, size) = (
            Place::flat(target, level.to_i64()),
            [width.to_i64(), height.to_i64(), 1],
        );
        let blocks = Blocks::Array(data.view(), 0, 0);
        self.call("compressed_tex_image_2d", |state| {
            compressed_tex_image(state, place, internalformat, size, border.to_i64(), blocks)
        });
    }

    /// Overwrites whole blocks of a compressed image.
    #[doc(alias = "compressedTexSubImage2D")]
    #[track_caller]
    pub fn compressed_tex_sub_image_2d(
        &self,
        target: GLenum,
        level: impl Int,
        xoffset: impl Int,
        yoffset: impl Int,
        width: impl Int,
        height: impl Int,
        format: GLenum,
        data: impl ArrayData,
    ) {
        record!(self; compressed_tex_sub_image_2d: target, level, xoffset, yoffset, width, height,
            format, data.view());
        let (place, size) = (
            Place::flat(target, level.to_i64()),
            [width.to_i64(), height.to_i64(), 1],
        );
        let (offset, blocks) = (
            [xoffset.to_i64(), yoffset.to_i64(), 0],
            Blocks::Array(data.view(), 0, 0),
        );
        self.call("compressed_tex_sub_image_2d", |state| {
            compressed_tex_sub_image(state, place, offset, size, format, blocks)
        });
    }
}

pub(in crate::context) fn compressed_tex_image(
    state: &State,
    place: Place,
    internal_format: GLenum,
    size: [i64; 3],
    border: i64,
    blocks: Blocks<'_>,
) -> Result {
    let format = CompressedFormat::find(internal_format, state.device.extensions())?;
    let to = destination(state, place)?;
    let size = to.new_size(state, size, border)?;
    to.check_format(state, LevelFormat::Compressed(format))?;
    let bytes = blocks.bytes(state)?;
    let pixels = CompressedPixels::new(format, size, &bytes)?;
    format.check_image(to.image.level, size.plane())?;
    let outcome = state.device.driver().compressed_tex_image(to.image, pixels);
    to.define(
        Level {
            size,
            format: LevelFormat::Compressed(format),
            internal_format,
            initialized: true,
        },
        outcome,
    )
}

pub(in crate::context) fn compressed_tex_sub_image(
    state: &State,
    place: Place,
    offset: [i64; 3],
    size: [i64; 3],
    format: GLenum,
    blocks: Blocks<'_>,
) -> Result {
    let format = CompressedFormat::find(format, state.device.extensions())?;
    let to = destination(state, place)?;
    let region = Region::new(offset, size)?;
    let level = to.level()?;
    ensure!(
        level.format == LevelFormat::Compressed(format),
        InvalidOperation::ImageFormat {
            defined: Named(level.internal_format),
            given: Named(format.format)
        }
    );
    let bytes = blocks.bytes(state)?;
    let pixels = CompressedPixels::new(format, region.size, &bytes)?;
    to.texture.answer_for(region.check_inside(level.size))?;
    format.check_update(region.offset, region.size.plane(), level.size.plane())?;
    let (driver, image) = (state.device.driver(), to.at_layer(region.layer));
    to.overwrite(driver, region.size, || {
        Ok(driver.compressed_tex_sub_image(image, region.offset, pixels)?)
    })
}
