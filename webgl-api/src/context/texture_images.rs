//! Defining and updating a texture's images, from arrays and from pictures.

use std::rc::Rc;

use super::{State, WebGlRenderingContext};
use crate::{
    Alpha, ArrayBufferView, ArrayData, Bitmap, ColorSpace, Int, TexImageSource,
    arguments::{in_range, non_negative},
    diagnostics::{InvalidOperation, InvalidValue, Result, bad_enum, ensure, one_of},
    driver::{Format, Layout, OutOfMemory, Pixels, TextureImage, TextureTarget},
    gl::{self, GLenum, Named},
    objects::{Level, LevelFormat, Object, Texture},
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
    /// Sets how pixels are read from and written to the caller's memory: `UNPACK_FLIP_Y_WEBGL`,
    /// `UNPACK_PREMULTIPLY_ALPHA_WEBGL`, `UNPACK_COLORSPACE_CONVERSION_WEBGL`, or for arrays alone,
    /// `UNPACK_ALIGNMENT` and `PACK_ALIGNMENT`.
    #[doc(alias = "pixelStorei")]
    #[track_caller]
    pub fn pixel_storei(&self, pname: GLenum, param: impl Int) {
        self.call("pixel_storei", |state| {
            state.pixel_storei(pname, param.widen())
        });
    }

    /// The colour space that pictures are converted to as they are uploaded.
    #[doc(alias = "unpackColorSpace")]
    pub fn unpack_color_space(&self) -> ColorSpace {
        self.peek(|state| state.pixel_store.color_space)
    }

    /// Chooses the colour space that pictures are converted to.
    #[track_caller]
    pub fn set_unpack_color_space(&self, color_space: ColorSpace) {
        self.call("set_unpack_color_space", |state| {
            state.pixel_store.color_space = color_space;
            Ok(())
        });
    }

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
            width: width.widen(),
            height: height.widen(),
            pixels: pixels.view(),
        };
        self.call("tex_image_2d", |state| {
            state.tex_image(
                target,
                level.widen(),
                [internalformat, format, ty],
                border.widen(),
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
                level.widen(),
                [internalformat, format, ty],
                0,
                Source::Picture(&bitmap.ok_or(OutOfMemory)?),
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
            width: width.widen(),
            height: height.widen(),
            pixels: pixels.view(),
        };
        self.call("tex_sub_image_2d", |state| {
            state.tex_sub_image(
                target,
                level.widen(),
                [xoffset.widen(), yoffset.widen()],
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
            let offset = [xoffset.widen(), yoffset.widen()];
            state.tex_sub_image(
                target,
                level.widen(),
                offset,
                [format, ty],
                Source::Picture(&bitmap.ok_or(OutOfMemory)?),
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

/// A level of a face of the bound texture, which may have no image yet.
pub(super) struct Destination {
    pub texture: Rc<Object<Texture>>,
    pub image: TextureImage,
    /// The longest side that this level can have.
    max_side: u32,
}

impl Destination {
    /// Checks the size and border of a new image.
    pub fn new_size(&self, [width, height]: [i64; 2], border: i64) -> Result<(u32, u32)> {
        let width = in_range("width", width, 0, self.max_side.into())? as u32;
        let height = in_range("height", height, 0, self.max_side.into())? as u32;
        let TextureImage { face, level, .. } = self.image;
        ensure!(
            border == 0,
            InvalidValue::Choice {
                argument: "border",
                value: border,
                expected: "0"
            }
        );
        ensure!(
            face == gl::TEXTURE_2D || width == height,
            InvalidValue::CubeNotSquare { width, height }
        );
        ensure!(
            level == 0 || Level::is_power_of_two((width, height)),
            InvalidValue::NonPowerOfTwoLevel {
                level,
                width,
                height
            }
        );
        Ok((width, height))
    }

    /// Whether the storage that the image has will do for this format and size.
    pub fn is_defined_as(&self, format: &'static Format, size: (u32, u32)) -> bool {
        let old = self.texture.level(self.image.face, self.image.level);
        old.is_some_and(|old| old.size == size && old.format == LevelFormat::Plain(format))
    }

    pub fn level(&self) -> Result<Level> {
        let TextureImage { face, level, .. } = self.image;
        Ok(self
            .texture
            .level(face, level)
            .ok_or(InvalidOperation::NoImage(level))?)
    }
}

/// A rectangle of texels that is to be overwritten.
#[derive(Clone, Copy)]
pub(super) struct Region {
    pub offset: (u32, u32),
    pub size: (u32, u32),
}

impl Region {
    pub fn new([x, y]: [i64; 2], [width, height]: [i64; 2]) -> Result<Self> {
        Ok(Self {
            offset: (non_negative("xoffset", x)?, non_negative("yoffset", y)?),
            size: (
                non_negative("width", width)?,
                non_negative("height", height)?,
            ),
        })
    }

    pub fn check_inside(self, image: (u32, u32)) -> Result {
        let Self { offset, size } = self;
        ensure!(
            offset.0 + size.0 <= image.0 && offset.1 + size.1 <= image.1,
            InvalidValue::OutsideImage {
                offset,
                size,
                image
            }
        );
        Ok(())
    }

    pub fn is_empty(self) -> bool {
        self.size.0 == 0 || self.size.1 == 0
    }
}

/// Checks that `face` is `TEXTURE_2D` or a face of a cube map.
pub(super) fn face_target(argument: &'static str, face: GLenum) -> Result<TextureTarget> {
    ensure!(
        matches!(
            face,
            gl::TEXTURE_2D | gl::TEXTURE_CUBE_MAP_POSITIVE_X..=gl::TEXTURE_CUBE_MAP_NEGATIVE_Z
        ),
        bad_enum(
            argument,
            face,
            "TEXTURE_2D, or one face such as TEXTURE_CUBE_MAP_POSITIVE_X"
        )
    );
    Ok(TextureTarget::of_face(face))
}

impl State {
    fn pixel_storei(&mut self, pname: GLenum, value: i64) -> Result {
        one_of!(pname: UNPACK_FLIP_Y_WEBGL | UNPACK_PREMULTIPLY_ALPHA_WEBGL
            | UNPACK_COLORSPACE_CONVERSION_WEBGL | UNPACK_ALIGNMENT | PACK_ALIGNMENT)?;
        let alignment = match value {
            1 | 2 | 4 | 8 => Ok(value as u32),
            _ => Err(InvalidValue::Choice {
                argument: "param",
                value,
                expected: "1, 2, 4 or 8",
            }),
        };
        let store = &mut self.pixel_store;
        match pname {
            gl::UNPACK_FLIP_Y_WEBGL => store.flip_y = value != 0,
            gl::UNPACK_PREMULTIPLY_ALPHA_WEBGL => store.premultiply_alpha = value != 0,
            gl::UNPACK_ALIGNMENT => store.unpack_alignment = alignment?,
            gl::PACK_ALIGNMENT => store.pack_alignment = alignment?,
            _ => {
                let expected = "BROWSER_DEFAULT_WEBGL or NONE";
                ensure!(
                    value == gl::BROWSER_DEFAULT_WEBGL.into() || value == gl::NONE.into(),
                    InvalidValue::Choice {
                        argument: "param",
                        value,
                        expected
                    }
                );
                store.colorspace_conversion = value as GLenum;
            }
        }
        Ok(())
    }

    /// Checks a level's number, and returns it with the longest side that it can have.
    pub(super) fn texture_level(&self, target: TextureTarget, level: i64) -> Result<(u32, u32)> {
        let max_side = match target {
            TextureTarget::Flat => self.limits.max_texture_size,
            TextureTarget::Cube => self.limits.max_cube_map_texture_size,
        };
        let level = in_range("level", level, 0, max_side.max(1).ilog2().into())? as u32;
        Ok((level, max_side >> level))
    }

    pub(super) fn destination(&self, face: GLenum, level: i64) -> Result<Destination> {
        let target = face_target("target", face)?;
        let texture = self.bound_texture(target)?;
        let (level, max_side) = self.texture_level(target, level)?;
        Ok(Destination {
            image: texture.image(face, level),
            texture,
            max_side,
        })
    }

    /// Records the image that the driver has just defined, or that there is none if it failed.
    pub(super) fn define(
        &mut self,
        to: &Destination,
        level: Level,
        outcome: std::result::Result<(), OutOfMemory>,
    ) -> Result {
        to.texture.set_level(
            to.image.face,
            to.image.level,
            outcome.is_ok().then_some(level),
        );
        self.note_redefined(to.texture.is_held());
        Ok(outcome?)
    }

    /// Defines an image whose contents count as zeros until they are written.
    pub(super) fn allocate(
        &mut self,
        to: &Destination,
        format: &'static Format,
        size: (u32, u32),
    ) -> Result {
        let outcome = if to.is_defined_as(format, size) {
            Ok(())
        } else {
            self.driver.allocate_image(to.image, format, size)
        };
        self.define(
            to,
            Level {
                size,
                format: LevelFormat::Plain(format),
                initialized: false,
            },
            outcome,
        )
    }

    /// Runs `write`, which fills `size` texels of an image, after clearing whatever it leaves out.
    pub(super) fn overwrite(
        &self,
        to: &Destination,
        size: (u32, u32),
        write: impl FnOnce() -> Result,
    ) -> Result {
        let TextureImage { face, level, .. } = to.image;
        if to.level()?.size != size {
            to.texture.initialize(&*self.driver, face, level)?;
        }
        write()?;
        to.texture.mark_initialized(face, level);
        Ok(())
    }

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
