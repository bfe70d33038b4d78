//! Defining and updating a texture's images, from arrays and from pictures.

use super::texture_storage::{Region, destination};
use crate::{
    Alpha, ArrayBufferView, ArrayData, Bitmap, Int, TexImageSource, WebGlRenderingContext,
    diagnostics::{Failure, InvalidOperation, InvalidValue, Result, ensure},
    formats::{Packing, check_update, texture_storage_of},
    gl::{self, GLenum, Named},
    objects::{Level, LevelFormat, Upload},
    pixels::{AlphaChange, Layout, Pixels},
    state::State,
};

/// Where the pixels of an upload come from.
#[derive(Clone, Copy)]
enum Source<'a> {
    Array {
        width: i64,
        height: i64,
        pixels: Option<ArrayBufferView<'a>>,
    },
    Picture(&'a Bitmap<'a>),
}

impl Source<'_> {
    fn size(self) -> [i64; 2] {
        match self {
            Self::Array { width, height, .. } => [width, height],
            Self::Picture(bitmap) => [bitmap.width().into(), bitmap.height().into()],
        }
    }
}

#[allow(clippy::too_many_arguments, reason = "WebGL's signatures")]
impl WebGlRenderingContext {
    /// Defines one image of the bound texture from raw pixels, bottom row first, or as zeros if
    /// `pixels` is `None`. `internalformat` is the same as `format`, and `border` is 0.
    #[doc(alias = "texImage2D")]
    #[track_caller]
    pub fn tex_image_2d(
        &self,
        target: GLenum,
        level: impl Int,
        internalformat: GLenum,
        width: impl Int,
        height: impl Int,
        border: impl Int,
        format: GLenum,
        ty: GLenum,
        pixels: impl ArrayData,
    ) {
        let source = Source::Array {
            width: width.to_i64(),
            height: height.to_i64(),
            pixels: pixels.view(),
        };
        self.call("tex_image_2d", |state| {
            tex_image(
                state,
                target,
                level.to_i64(),
                [internalformat, format, ty],
                border.to_i64(),
                source,
            )
        });
    }

    /// Defines one image of the bound texture from an image or a canvas. The picture's top row is
    /// at texture coordinate 0, unless `UNPACK_FLIP_Y_WEBGL` is set.
    #[doc(alias = "texImage2D")]
    #[track_caller]
    pub fn tex_image_2d_with_image(
        &self,
        target: GLenum,
        level: impl Int,
        internalformat: GLenum,
        format: GLenum,
        ty: GLenum,
        source: &(impl TexImageSource + ?Sized),
    ) {
        let bitmap = self.bitmap_of(|convert| source.bitmap(convert));
        self.call("tex_image_2d_with_image", |state| {
            tex_image(
                state,
                target,
                level.to_i64(),
                [internalformat, format, ty],
                0,
                Source::Picture(&bitmap.ok_or(Failure::OutOfMemory)?),
            )
        });
    }

    /// Overwrites a rectangle of an image, in the format and type that it was defined with.
    #[doc(alias = "texSubImage2D")]
    #[track_caller]
    pub fn tex_sub_image_2d(
        &self,
        target: GLenum,
        level: impl Int,
        xoffset: impl Int,
        yoffset: impl Int,
        width: impl Int,
        height: impl Int,
        format: GLenum,
        ty: GLenum,
        pixels: impl ArrayData,
    ) {
        let source = Source::Array {
            width: width.to_i64(),
            height: height.to_i64(),
            pixels: pixels.view(),
        };
        self.call("tex_sub_image_2d", |state| {
            tex_sub_image(
                state,
                target,
                level.to_i64(),
                [xoffset.to_i64(), yoffset.to_i64()],
                [format, ty],
                source,
            )
        });
    }

    /// Overwrites a rectangle of an image with an image or a canvas.
    #[doc(alias = "texSubImage2D")]
    #[track_caller]
    pub fn tex_sub_image_2d_with_image(
        &self,
        target: GLenum,
        level: impl Int,
        xoffset: impl Int,
        yoffset: impl Int,
        format: GLenum,
        ty: GLenum,
        source: &(impl TexImageSource + ?Sized),
    ) {
        let bitmap = self.bitmap_of(|convert| source.bitmap(convert));
        self.call("tex_sub_image_2d_with_image", |state| {
            let offset = [xoffset.to_i64(), yoffset.to_i64()];
            tex_sub_image(
                state,
                target,
                level.to_i64(),
                offset,
                [format, ty],
                Source::Picture(&bitmap.ok_or(Failure::OutOfMemory)?),
            )
        });
    }

    /// Gets a source's picture while the state is not borrowed: it may be this context's own canvas.
    fn bitmap_of<'a>(&self, source: impl FnOnce(bool) -> Option<Bitmap<'a>>) -> Option<Bitmap<'a>> {
        let store = self.peek(|state| Some(state.pixel_store))?;
        match store.converts_colors() {
            true => source(true)?.try_in_color_space(store.color_space()),
            false => source(false),
        }
    }
}

/// Checks the source's pixels, if it has any, and applies the unpack settings to them.
fn upload<'a>(
    state: &State,
    source: Source<'a>,
    packing: &'static Packing,
    size: (u32, u32),
) -> Result<Option<Upload<'a>>> {
    let store = state.pixel_store;
    let wanted = store.alpha();
    let (source, flip, alpha) = match source {
        Source::Array { pixels: None, .. } => return Ok(None),
        Source::Array {
            pixels: Some(view), ..
        } => {
            packing.check_array(view.element_type)?;
            let layout = store.unpack_layout(packing, size);
            let [red, _, _, alpha] = packing.color;
            let change = if red > 0 && alpha > 0 {
                Alpha::Straight.change_to(wanted)
            } else {
                AlphaChange::None
            };
            (Pixels::new(layout, view.bytes)?, store.flips(), change)
        }
        Source::Picture(bitmap) => {
            let pixels = Pixels::new(Layout::tight(Packing::RGBA_BYTES, size), bitmap.rgba())?;
            if bitmap.obeys_unpack_settings {
                (pixels, store.flips(), bitmap.alpha.change_to(wanted))
            } else {
                (pixels, false, AlphaChange::None)
            }
        }
    };
    ensure!(!packing.is_depth(), InvalidOperation::DepthTexture);
    Ok(Some(Upload {
        source,
        packing,
        flip,
        alpha,
    }))
}

fn tex_image(
    state: &State,
    face: GLenum,
    level: i64,
    [internal_format, format, ty]: [GLenum; 3],
    border: i64,
    source: Source<'_>,
) -> Result {
    let to = destination(state, face, level)?;
    Packing::check_format("format", format, state.device.extensions())?;
    Packing::check_type(ty, state.device.extensions())?;
    Packing::check_format("internalformat", internal_format, state.device.extensions())
        .map_err(|_| InvalidValue::InternalFormat(Named(internal_format)))?;
    let size = to.new_size(source.size(), border)?;
    let differ = InvalidOperation::FormatsDiffer {
        internal_format: Named(internal_format),
        format: Named(format),
    };
    ensure!(internal_format == format, differ);
    let packing = Packing::find(format, ty, state.device.extensions())?;
    let format = texture_storage_of(internal_format, packing).ok_or(differ)?;
    ensure!(
        !format.is_depth() || face == gl::TEXTURE_2D && level == 0,
        InvalidOperation::DepthTexture
    );
    match upload(state, source, packing, size)? {
        None => to.allocate(state.device.driver(), format, size),
        Some(upload) if upload.is_direct() => {
            let outcome = state
                .device
                .driver()
                .tex_image(to.image, format, upload.source);
            to.define(
                Level {
                    size,
                    format: LevelFormat::Plain(format),
                    initialized: true,
                },
                outcome,
            )
        }
        Some(upload) => {
            to.allocate(state.device.driver(), format, size)?;
            to.overwrite(state.device.driver(), size, || {
                upload.write(state.device.driver(), to.image, format, (0, 0))
            })
        }
    }
}

fn tex_sub_image(
    state: &State,
    face: GLenum,
    level: i64,
    offset: [i64; 2],
    [format, ty]: [GLenum; 2],
    source: Source<'_>,
) -> Result {
    let to = destination(state, face, level)?;
    let packing = Packing::find(format, ty, state.device.extensions())?;
    ensure!(!packing.is_depth(), InvalidOperation::DepthTexture);
    let region = Region::new(offset, source.size())?;
    let upload = upload(state, source, packing, region.size)?
        .ok_or(InvalidValue::Null("array of pixels"))?;
    let level = to.level()?;
    region.check_inside(level.size)?;
    let LevelFormat::Plain(format) = level.format else {
        let (defined, given) = (level.format.name(), Named(format));
        return Err(InvalidOperation::ImageFormat { defined, given }.into());
    };
    check_update(format, packing)?;
    if region.is_empty() {
        return Ok(());
    }
    to.overwrite(state.device.driver(), region.size, || {
        upload.write(state.device.driver(), to.image, format, region.offset)
    })
}
