//! The pictures that can be drawn on a 2D canvas.

use image::RgbaImage;
use image::imageops::{self, FilterType};
use tiny_skia::IntRect;
use webgl_api::{Alpha, Bitmap, Canvas, TexImageSource};

use super::surface::{byte_length, crop};
use crate::Image;

pub(super) mod sealed {
    pub trait Source {
        fn size(&self) -> (u32, u32);
        /// The premultiplied pixels of `area`, which lies within the picture.
        fn part(&self, area: tiny_skia::IntRect) -> Option<Vec<u8>>;
    }
}

/// An [`Image`], a [`Bitmap`], a 2D canvas or a WebGL one.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an image or a canvas",
    note = "for a context pass `&ctx.canvas()`, and for an `ImageData` call `put_image_data`"
)]
pub trait CanvasImageSource: sealed::Source {}

impl<T: sealed::Source> CanvasImageSource for T {}

impl<T: sealed::Source + ?Sized> sealed::Source for &T {
    fn size(&self) -> (u32, u32) {
        (**self).size()
    }

    fn part(&self, area: IntRect) -> Option<Vec<u8>> {
        (**self).part(area)
    }
}

/// Premultiplies only `area`, which may be one sprite of a large sheet.
pub(super) fn premultiplied_part(rgba: &[u8], width: u32, area: IntRect) -> Option<Vec<u8>> {
    let part = crop(rgba, width, area);
    let bitmap = Bitmap::new(area.width(), area.height(), part, Alpha::Straight);
    Some(bitmap.ok()?.into_premultiplied_rgba())
}

impl sealed::Source for Image {
    fn size(&self) -> (u32, u32) {
        (self.width(), self.height())
    }

    fn part(&self, area: IntRect) -> Option<Vec<u8>> {
        premultiplied_part(self.data(), self.width(), area)
    }
}

impl sealed::Source for Bitmap<'_> {
    fn size(&self) -> (u32, u32) {
        (self.width(), self.height())
    }

    fn part(&self, area: IntRect) -> Option<Vec<u8>> {
        let whole = self.bitmap(true)?.into_premultiplied_rgba();
        Some(crop(&whole, self.width(), area))
    }
}

impl sealed::Source for Canvas {
    fn size(&self) -> (u32, u32) {
        (self.width(), self.height())
    }

    fn part(&self, area: IntRect) -> Option<Vec<u8>> {
        let ((width, height), bitmap) = (self.size(), self.bitmap(true)?);
        let size = bitmap.size();
        let mut image = RgbaImage::from_raw(size.0, size.1, bitmap.into_premultiplied_rgba())?;
        // A drawing buffer can be smaller than its canvas.
        if size != (width, height) {
            byte_length(width, height).ok()?;
            image = imageops::resize(&image, width, height, FilterType::Triangle);
        }
        Some(crop(&image, width, area))
    }
}
