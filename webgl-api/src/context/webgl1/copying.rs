//! Copying from the bound framebuffer into a texture.

use super::{
    rasterization::checked_rect,
    reading::{prepare_read, read_clipped},
    texture_storage::{Destination, Region, destination},
};
use crate::{
    Int, WebGlRenderingContext,
    diagnostics::{InvalidOperation, Result, ensure},
    driver::{Image, Rect},
    formats::{Channels, Encoding, Packing, StorageFormat, texture_storage_of},
    gl::{self, GLenum, Named},
    objects::{LevelFormat, RenderTarget, Upload},
    pixels::{AlphaChange, Layout, Pixels, PixelsMut},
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
        let source = [x.to_i64(), y.to_i64(), width.to_i64(), height.to_i64()];
        self.call("copy_tex_image_2d", |state| {
            copy_tex_image(
                state,
                target,
                level.to_i64(),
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
        let source = [x.to_i64(), y.to_i64(), width.to_i64(), height.to_i64()];
        self.call("copy_tex_sub_image_2d", |state| {
            copy_tex_sub_image(
                state,
                target,
                level.to_i64(),
                [xoffset.to_i64(), yoffset.to_i64()],
                source,
            )
        });
    }
}

/// Whether a colour buffer has every channel that `format` needs, in the same encoding.
fn can_copy(from: Channels, format: &StorageFormat) -> bool {
    let mut channels = format.channels.color.into_iter().zip(from.color);
    from.encoding == format.channels.encoding
        && channels.all(|(needed, has)| needed == 0 || has > 0)
}

fn copy_tex_image(
    state: &mut State,
    face: GLenum,
    level: i64,
    internal_format: GLenum,
    source: [i64; 4],
    border: i64,
) -> Result {
    let to = destination(state, face, level)?;
    Packing::check_format("internalformat", internal_format, state.device.extensions())?;
    let size = to.new_size([source[2], source[3]], border)?;
    let source = checked_rect(source)?;
    let from = copy_source(state, &to)?;
    let ty = match from.channels {
        Channels {
            encoding: Encoding::Float,
            color: [16, ..],
            ..
        } => gl::HALF_FLOAT_OES,
        Channels {
            encoding: Encoding::Float,
            ..
        } => gl::FLOAT,
        _ => gl::UNSIGNED_BYTE,
    };
    let format = Packing::get(internal_format, ty)
        .and_then(|packing| texture_storage_of(internal_format, packing))
        .filter(|format| can_copy(from.channels, format));
    let format = format.ok_or(InvalidOperation::CopyFormat(Named(internal_format)))?;
    // Redefining one face of a cube map can leave another, which is being read, incomplete.
    if !to.is_defined_as(format, size) && to.texture.is_held() {
        return copy_through_memory(state, &to, format, source, from);
    }
    to.allocate(state.device.driver(), format, size)?;
    copy(state, &to, format, (0, 0), source, from)
}

fn copy_tex_sub_image(
    state: &mut State,
    face: GLenum,
    level: i64,
    offset: [i64; 2],
    source: [i64; 4],
) -> Result {
    let to = destination(state, face, level)?;
    let (region, source) = (
        Region::new(offset, [source[2], source[3]])?,
        checked_rect(source)?,
    );
    let level = to.level()?;
    region.check_inside(level.size)?;
    let from = copy_source(state, &to)?;
    match level.format {
        LevelFormat::Plain(format) if !format.is_depth() && can_copy(from.channels, format) => {
            copy(state, &to, format, region.offset, source, from)
        }
        other => Err(InvalidOperation::CopyFormat(other.name()).into()),
    }
}

fn copy_source(state: &mut State, to: &Destination) -> Result<RenderTarget> {
    let from = prepare_read(state)?;
    if let Some(framebuffer) = state.targets.framebuffer() {
        let read = framebuffer
            .attachment(gl::COLOR_ATTACHMENT0)
            .map(|it| it.image());
        ensure!(
            read != Some(Image::Texture(to.image)),
            InvalidOperation::CopyFeedback
        );
    }
    Ok(from)
}

fn copy(
    state: &State,
    to: &Destination,
    format: &'static StorageFormat,
    (x, y): (u32, u32),
    source: Rect,
    from: RenderTarget,
) -> Result {
    let Some(inside) = source.clipped(from.size) else {
        return Ok(());
    };
    let offset = (
        x + inside.x.abs_diff(source.x),
        y + inside.y.abs_diff(source.y),
    );
    to.overwrite(state.device.driver(), (inside.width, inside.height), || {
        Ok(state.device.driver().copy_tex_sub_image(
            to.image,
            format,
            offset,
            inside,
            from.channels,
        )?)
    })
}

/// Reads the pixels before it redefines the image.
fn copy_through_memory(
    state: &State,
    to: &Destination,
    format: &'static StorageFormat,
    source: Rect,
    from: RenderTarget,
) -> Result {
    let size = (source.width, source.height);
    let layout = Layout::tight(Packing::read_from(from.channels), size);
    let mut bytes = layout.zeroed()?;
    read_clipped(state, source, from, PixelsMut::new(layout, &mut bytes)?)?;
    let upload = Upload {
        source: Pixels::new(layout, &bytes)?,
        packing: format.packing(),
        flip: false,
        alpha: AlphaChange::None,
    };
    to.allocate(state.device.driver(), format, size)?;
    to.overwrite(state.device.driver(), size, || {
        upload.write(state.device.driver(), to.image, format, (0, 0))
    })
}
