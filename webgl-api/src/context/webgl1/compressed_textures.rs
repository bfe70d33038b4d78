//! Compressed texture images. Every format comes from an extension.

use super::texture_storage::{Region, destination};
use crate::{
    ArrayBufferView, ArrayData, Int, WebGlRenderingContext,
    diagnostics::{InvalidOperation, InvalidValue, Result, ensure},
    formats::{CompressedFormat, CompressedPixels},
    gl::{GLenum, Named},
    objects::{Level, LevelFormat},
    state::State,
};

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
        let (size, data) = ([width.to_i64(), height.to_i64()], data.view());
        self.call("compressed_tex_image_2d", |state| {
            compressed_tex_image(
                state,
                target,
                level.to_i64(),
                internalformat,
                size,
                border.to_i64(),
                data,
            )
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
        let (offset, size, data) = (
            [xoffset.to_i64(), yoffset.to_i64()],
            [width.to_i64(), height.to_i64()],
            data.view(),
        );
        self.call("compressed_tex_sub_image_2d", |state| {
            compressed_tex_sub_image(state, target, level.to_i64(), offset, size, format, data)
        });
    }
}

fn compressed_tex_image(
    state: &State,
    face: GLenum,
    level: i64,
    format: GLenum,
    size: [i64; 2],
    border: i64,
    data: Option<ArrayBufferView<'_>>,
) -> Result {
    let format = CompressedFormat::find(format, state.device.extensions())?;
    let to = destination(state, face, level)?;
    let size = to.new_size(size, border)?;
    let pixels =
        CompressedPixels::new(format, size, data.ok_or(InvalidValue::Null("data"))?.bytes)?;
    format.check_image(to.image.level, size)?;
    let outcome = state.device.driver().compressed_tex_image(to.image, pixels);
    to.define(
        Level {
            size,
            format: LevelFormat::Compressed(format),
            initialized: true,
        },
        outcome,
    )
}

fn compressed_tex_sub_image(
    state: &State,
    face: GLenum,
    level: i64,
    offset: [i64; 2],
    size: [i64; 2],
    format: GLenum,
    data: Option<ArrayBufferView<'_>>,
) -> Result {
    let format = CompressedFormat::find(format, state.device.extensions())?;
    let to = destination(state, face, level)?;
    let region = Region::new(offset, size)?;
    let level = to.level()?;
    ensure!(
        level.format == LevelFormat::Compressed(format),
        InvalidOperation::ImageFormat {
            defined: level.format.name(),
            given: Named(format.format)
        }
    );
    let pixels = CompressedPixels::new(
        format,
        region.size,
        data.ok_or(InvalidValue::Null("data"))?.bytes,
    )?;
    region.check_inside(level.size)?;
    format.check_update(region.offset, region.size, level.size)?;
    if !region.is_empty() {
        state
            .device
            .driver()
            .compressed_tex_sub_image(to.image, region.offset, pixels);
    }
    Ok(())
}
