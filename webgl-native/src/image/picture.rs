//! The decoded picture, and the ways to make one.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use image::{DynamicImage, ImageBuffer, Pixel, RgbaImage};

use webgl_api::{Alpha, Bitmap, TexImageSource};

use super::decode::{self, Pixels};
use super::error;
use crate::cancel::Cancellation;
use crate::{Error, Result, file};

/// A decoded picture: the counterpart of a loaded `<img>`.
///
/// PNG, JPEG, GIF, WebP, BMP and ICO are always read. AVIF needs the `avif` feature, and SVG `svg`,
/// or `svg-text` if it has text. Formats are told apart by their content.
///
/// An animation gives its first frame and an icon its largest picture. EXIF orientation is applied
/// to JPEG and PNG. Colour profiles, PNG gamma, PQ and HLG are converted to sRGB, unless
/// `UNPACK_COLORSPACE_CONVERSION_WEBGL` is `NONE` when the image is uploaded. A picture with more
/// than 8 bits in a channel keeps up to 16, for uploads to floating-point and 10-bit types.
///
/// Generated pictures and video frames come in through the types of the `image` crate, 0.25:
///
/// ```
/// let stripes = image::RgbImage::from_fn(64, 32, |x, _| image::Rgb([255 * (x % 2) as u8; 3]));
/// assert_eq!(webgl_native::Image::from(stripes).width(), 64);
/// ```
///
/// Clones share their pixels, and an image can be sent to another thread. The default is empty.
#[derive(Clone, Default)]
#[doc(alias = "HTMLImageElement", alias = "ImageData", alias = "ImageBitmap")]
pub struct Image(Arc<Pixels>);

impl Image {
    /// The greatest width or height of a file that will be decoded.
    pub const MAX_SIDE: u32 = error::MAX_SIDE;
    /// The most pixels in a file that will be decoded: those of the largest square.
    pub const MAX_PIXELS: u64 = error::MAX_PIXELS;

    /// Reads and decodes a file, on this thread.
    ///
    /// # Errors
    /// The file is missing, broken, cut short or past the limits above. The error names it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let (path, never) = (path.as_ref(), Cancellation::default());
        Self::from_file(path, file::read(path, &never)?, &never)
    }

    pub(crate) fn from_file(
        path: &Path,
        bytes: Vec<u8>,
        cancellation: &Cancellation,
    ) -> Result<Self> {
        let pixels = decode::decode(&bytes, cancellation).map_err(|why| Error::load(path, why))?;
        Ok(Self(Arc::new(pixels)))
    }

    /// Decodes the bytes of a file, such as those from `include_bytes!`.
    ///
    /// # Errors
    /// As for [`open`](Self::open).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let pixels = decode::decode(bytes, &Cancellation::default()).map_err(Error::decode)?;
        Ok(Self(Arc::new(pixels)))
    }

    /// The width in pixels.
    #[doc(alias = "naturalWidth")]
    pub fn width(&self) -> u32 {
        self.0.stored.width()
    }

    /// The height in pixels.
    #[doc(alias = "naturalHeight")]
    pub fn height(&self) -> u32 {
        self.0.stored.height()
    }

    /// The pixels as sRGB bytes in RGBA order, top row first, not premultiplied.
    #[doc(alias = "getImageData")]
    pub fn data(&self) -> &[u8] {
        self.0.converted.as_deref().unwrap_or(self.stored())
    }

    fn stored(&self) -> &[u8] {
        // An `ImageBuffer` may be built on a vector that is longer than it needs.
        &self.0.stored.as_raw()[..self.width() as usize * self.height() as usize * 4]
    }
}

impl TexImageSource for Image {
    fn bitmap(&self, convert_color_space: bool) -> Option<Bitmap<'_>> {
        let rgba = if convert_color_space {
            self.data()
        } else {
            self.stored()
        };
        let bitmap = Bitmap::new(self.width(), self.height(), rgba, Alpha::Straight).ok()?;
        let converted16 = (self.0.converted16.as_deref()).filter(|_| convert_color_space);
        match converted16.or(self.0.stored16.as_deref()) {
            Some(rgba16) => bitmap.with_rgba16(rgba16).ok(),
            None => Some(bitmap),
        }
    }
}

impl From<Bitmap<'_>> for Image {
    fn from(bitmap: Bitmap<'_>) -> Self {
        RgbaImage::from_raw(bitmap.width(), bitmap.height(), bitmap.into_straight_rgba())
            .expect("a bitmap has four bytes for each pixel")
            .into()
    }
}

impl From<DynamicImage> for Image {
    fn from(image: DynamicImage) -> Self {
        Self(Arc::new(Pixels::new(image, None)))
    }
}

impl<P: Pixel> From<ImageBuffer<P, Vec<P::Subpixel>>> for Image
where
    DynamicImage: From<ImageBuffer<P, Vec<P::Subpixel>>>,
{
    fn from(image: ImageBuffer<P, Vec<P::Subpixel>>) -> Self {
        DynamicImage::from(image).into()
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}x{})", self.width(), self.height())
    }
}
