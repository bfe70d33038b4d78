//! Defining and updating a texture's images, from arrays and from pictures.

use super::{State, WebGlRenderingContext, texture_storage::Region};
use crate::{
    Alpha, ArrayBufferView, ArrayData, Bitmap, Int, TexImageSource,
    diagnostics::{InvalidOperation, InvalidValue, Result, ensure},
    driver::{Failure, Format, Layout, Pixels},
    gl::{self, GLenum, Named},
    objects::{Level, LevelFormat},
    pixels::{AlphaChange, Upload},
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
            state.tex_image(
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
            state.tex_image(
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
            state.tex_sub_image(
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
            state.tex_sub_image(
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
        match store.colorspace_conversion {
            gl::NONE => source(false),
            _ => source(true)?.try_in_color_space(store.color_space),
        }
    }
}

impl State {
    /// Checks the source's pixels, if it has any, and applies the unpack settings to them.
    fn upload<'a>(
        &self,
        source: Source<'a>,
        format: &'static Format,
        size: (u32, u32),
    ) -> Result<Option<Upload<'a>>> {
        let store = self.pixel_store;
        let wanted = Alpha::premultiplied_if(store.premultiply_alpha);
        let (source, flip, alpha) = match source {
            Source::Array { pixels: None, .. } => return Ok(None),
            Source::Array {
                pixels: Some(view), ..
            } => {
                format.check_array(view.element_type)?;
                let layout = Layout {
                    format,
                    size,
                    alignment: store.unpack_alignment,
                };
                let [red, _, _, alpha] = format.channels.color;
                let change = if red > 0 && alpha > 0 {
                    Alpha::Straight.change_to(wanted)
                } else {
                    AlphaChange::None
                };
                (Pixels::new(layout, view.bytes)?, store.flip_y, change)
            }
            Source::Picture(bitmap) => {
                let pixels = Pixels::new(Layout::tight(Format::RGBA8, size), bitmap.rgba())?;
                if bitmap.obeys_unpack_settings {
                    (pixels, store.flip_y, bitmap.alpha.change_to(wanted))
                } else {
                    (pixels, false, AlphaChange::None)
                }
            }
        };
        ensure!(!format.is_depth(), InvalidOperation::DepthTexture);
        Ok(Some(Upload {
            source,
            format,
            flip,
            alpha,
        }))
    }

    fn tex_image(
        &mut self,
        face: GLenum,
        level: i64,
        [internal_format, format, ty]: [GLenum; 3],
        border: i64,
        source: Source<'_>,
    ) -> Result {
        let to = self.destination(face, level)?;
        Format::check_format("format", format, self.extensions)?;
        Format::check_type(ty, self.extensions)?;
        Format::check_format("internalformat", internal_format, self.extensions)
            .map_err(|_| InvalidValue::InternalFormat(Named(internal_format)))?;
        let size = to.new_size(source.size(), border)?;
        ensure!(
            internal_format == format,
            InvalidOperation::FormatsDiffer {
                internal_format: Named(internal_format),
                format: Named(format)
            }
        );
        let format = Format::find(format, ty, self.extensions)?;
        ensure!(
            !format.is_depth() || face == gl::TEXTURE_2D && level == 0,
            InvalidOperation::DepthTexture
        );
        match self.upload(source, format, size)? {
            None => self.allocate(&to, format, size),
            Some(upload) if upload.is_direct() => {
                let outcome = self.driver.tex_image(to.image, upload.source);
                self.define(
                    &to,
                    Level {
                        size,
                        format: LevelFormat::Plain(format),
                        initialized: true,
                    },
                    outcome,
                )
            }
            Some(upload) => {
                self.allocate(&to, format, size)?;
                self.overwrite(&to, size, || upload.write(&*self.driver, to.image, (0, 0)))
            }
        }
    }

    fn tex_sub_image(
        &mut self,
        face: GLenum,
        level: i64,
        offset: [i64; 2],
        [format, ty]: [GLenum; 2],
        source: Source<'_>,
    ) -> Result {
        let to = self.destination(face, level)?;
        let format = Format::find(format, ty, self.extensions)?;
        ensure!(!format.is_depth(), InvalidOperation::DepthTexture);
        let region = Region::new(offset, source.size())?;
        let upload = self
            .upload(source, format, region.size)?
            .ok_or(InvalidValue::Null("array of pixels"))?;
        let level = to.level()?;
        region.check_inside(level.size)?;
        let (defined, given) = match level.format {
            LevelFormat::Plain(defined) if defined.format == format.format => {
                (Named(defined.ty), Named(format.ty))
            }
            other => (other.name(), Named(format.format)),
        };
        ensure!(
            defined == given,
            InvalidOperation::ImageFormat { defined, given }
        );
        if region.is_empty() {
            return Ok(());
        }
        self.overwrite(&to, region.size, || {
            upload.write(&*self.driver, to.image, region.offset)
        })
    }
}
