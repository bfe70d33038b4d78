//! Pictures as `tex_image_2d_with_image` takes them.

use std::borrow::Cow;

use super::{AlphaChange, ColorSpace, convert_row};
use crate::{formats::Packing, gl};

/// Something that can be uploaded as a picture: an image, a canvas or a [`Bitmap`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a picture",
    note = "pass `&image` or `&canvas`; for a file, write `&Image::open(path)?`",
    note = "for an array of pixels, call `tex_image_2d` with its width and height"
)]
pub trait TexImageSource {
    /// The picture now, or `None` if there is no memory for it. `convert_color_space` is false when
    /// `UNPACK_COLORSPACE_CONVERSION_WEBGL` is `NONE`, and a file's profile is to be ignored.
    fn bitmap(&self, convert_color_space: bool) -> Option<Bitmap<'_>>;
}

/// Whether colours have been multiplied by their alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alpha {
    /// They have not, as in a PNG file.
    Straight,
    /// They have, as in a canvas.
    Premultiplied,
}

impl Alpha {
    pub(crate) fn premultiplied_if(condition: bool) -> Self {
        if condition {
            Self::Premultiplied
        } else {
            Self::Straight
        }
    }

    pub(crate) fn change_to(self, wanted: Self) -> AlphaChange {
        match (self, wanted) {
            (Self::Straight, Self::Premultiplied) => AlphaChange::Multiply,
            (Self::Premultiplied, Self::Straight) => AlphaChange::Divide,
            _ => AlphaChange::None,
        }
    }
}

/// The values given for a [`Bitmap`] are not four for each pixel.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{length} bytes are not {width}x{height} RGBA pixels")]
pub struct BitmapSizeError {
    width: u32,
    height: u32,
    length: usize,
}

/// A picture in memory: 8-bit RGBA, with the top row first.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias("ImageData", "ImageBitmap"))]
pub struct Bitmap<'a> {
    pub(crate) size: (u32, u32),
    pub(crate) rgba: Cow<'a, [u8]>,
    pub(crate) rgba16: Option<Cow<'a, [u16]>>,
    pub(crate) alpha: Alpha,
    pub(crate) color_space: ColorSpace,
    pub(crate) obeys_unpack_settings: bool,
}

impl<'a> Bitmap<'a> {
    /// Wraps borrowed or owned sRGB pixels.
    pub fn new(
        width: u32,
        height: u32,
        rgba: impl Into<Cow<'a, [u8]>>,
        alpha: Alpha,
    ) -> Result<Self, BitmapSizeError> {
        let rgba = rgba.into();
        if u128::from(width) * u128::from(height) * 4 != rgba.len() as u128 {
            return Err(BitmapSizeError {
                width,
                height,
                length: rgba.len(),
            });
        }
        Ok(Self {
            size: (width, height),
            rgba,
            alpha,
            ..Self::default()
        })
    }

    /// Adds the same pixels with 16 bits in each channel, for uploads to types with more than 8.
    pub fn with_rgba16(self, rgba16: impl Into<Cow<'a, [u16]>>) -> Result<Self, BitmapSizeError> {
        let rgba16 = rgba16.into();
        if rgba16.len() != self.rgba.len() {
            let ((width, height), length) = (self.size, size_of_val(&*rgba16));
            return Err(BitmapSizeError {
                width,
                height,
                length,
            });
        }
        Ok(Self {
            rgba16: Some(rgba16),
            ..self
        })
    }

    /// Makes uploads ignore `UNPACK_FLIP_Y_WEBGL` and `UNPACK_PREMULTIPLY_ALPHA_WEBGL`, as they do
    /// for an `ImageBitmap`.
    pub fn ignoring_unpack_settings(self) -> Self {
        Self {
            obeys_unpack_settings: false,
            ..self
        }
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.size.0
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.size.1
    }

    /// Whether [`Self::rgba`] is premultiplied.
    pub fn alpha(&self) -> Alpha {
        self.alpha
    }

    /// The pixels as they are stored.
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    /// What [`Self::with_rgba16`] was given.
    pub fn rgba16(&self) -> Option<&[u16]> {
        self.rgba16.as_deref()
    }

    /// The pixels to convert to `target` from, and their packing.
    pub(crate) fn pixels_for(&self, target: &Packing) -> (&'static Packing, &[u8]) {
        const RGBA_SHORTS: &Packing = &Packing::of(gl::RGBA, gl::UNSIGNED_SHORT);
        match &self.rgba16 {
            Some(deep) if target.color.iter().any(|&bits| bits > 8) => {
                (RGBA_SHORTS, bytemuck::cast_slice(deep))
            }
            _ => (Packing::RGBA_BYTES, &self.rgba),
        }
    }

    /// The pixels as a PNG file holds them: sRGB, and not premultiplied.
    pub fn into_straight_rgba(self) -> Vec<u8> {
        self.in_color_space(ColorSpace::Srgb)
            .with_alpha(Alpha::Straight)
            .rgba
            .into_owned()
    }

    /// The pixels as a 2D canvas holds them: sRGB, and premultiplied.
    pub fn into_premultiplied_rgba(self) -> Vec<u8> {
        self.in_color_space(ColorSpace::Srgb)
            .with_alpha(Alpha::Premultiplied)
            .rgba
            .into_owned()
    }

    /// Leaves out the 16-bit pixels.
    fn with_alpha(mut self, alpha: Alpha) -> Self {
        const RUN: usize = 4096;
        let change = self.alpha.change_to(alpha);
        let opaque = || {
            self.rgba
                .as_chunks::<4>()
                .0
                .iter()
                .all(|pixel| pixel[3] == u8::MAX)
        };
        if change != AlphaChange::None && !opaque() {
            let mut source = [0; RUN];
            for run in self.rgba.to_mut().chunks_mut(RUN) {
                let source = &mut source[..run.len()];
                source.copy_from_slice(run);
                convert_row(
                    Packing::RGBA_BYTES,
                    source,
                    change,
                    Packing::RGBA_BYTES,
                    run,
                );
            }
        }
        Self {
            alpha,
            rgba16: None,
            ..self
        }
    }

    /// As [`Self::in_color_space`], but `None` where copying borrowed pixels would abort.
    pub(crate) fn try_in_color_space(mut self, color_space: ColorSpace) -> Option<Self> {
        if self.color_space == color_space {
            return Some(self);
        }
        self.rgba = try_to_own(self.rgba)?.into();
        let mut rgba16 = match self.rgba16.take() {
            Some(rgba16) => Some(try_to_own(rgba16)?),
            None => None,
        };
        if let Some(rgba16) = &mut rgba16 {
            color_space.convert_shorts_from_other(rgba16, self.alpha == Alpha::Premultiplied);
        }
        Some(Self {
            rgba16: rgba16.map(Cow::Owned),
            ..self.in_color_space(color_space)
        })
    }

    fn in_color_space(self, color_space: ColorSpace) -> Self {
        if self.color_space == color_space {
            return self;
        }
        let alpha = self.alpha;
        let mut straight = self.with_alpha(Alpha::Straight);
        color_space.convert_from_other(straight.rgba.to_mut());
        Self {
            color_space,
            ..straight.with_alpha(alpha)
        }
    }
}

fn try_to_own<T: Copy>(values: Cow<'_, [T]>) -> Option<Vec<T>> {
    let Cow::Borrowed(values) = values else {
        return Some(values.into_owned());
    };
    let mut copy = Vec::new();
    copy.try_reserve_exact(values.len()).ok()?;
    copy.extend_from_slice(values);
    Some(copy)
}

/// A picture with no pixels.
impl Default for Bitmap<'_> {
    fn default() -> Self {
        Self {
            size: (0, 0),
            rgba: Cow::Borrowed(&[]),
            rgba16: None,
            alpha: Alpha::Straight,
            color_space: ColorSpace::Srgb,
            obeys_unpack_settings: true,
        }
    }
}

impl TexImageSource for Bitmap<'_> {
    fn bitmap(&self, _: bool) -> Option<Bitmap<'_>> {
        Some(Bitmap {
            rgba: Cow::Borrowed(&self.rgba),
            rgba16: self.rgba16().map(Cow::Borrowed),
            ..*self
        })
    }
}
