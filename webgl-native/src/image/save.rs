//! Writing pictures as PNG files.

use std::path::Path;

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};
use webgl_api::Canvas;

use super::picture::Image;
use crate::{Error, Result, replace};

/// Saving a picture in one line: `canvas.save_png("out.png")?`.
pub trait SavePng {
    /// Writes the picture, with its alpha, replacing any file at `path`.
    ///
    /// A canvas gives its drawing buffer as it is now, like `toDataURL`. A window clears that after
    /// each frame, so save from the callback that draws, or save the window's `screenshot`.
    ///
    /// # Errors
    /// The picture is empty or the file cannot be written. The error names the file, and a file
    /// that was there is left as it was.
    #[doc(alias = "toDataURL", alias = "toBlob")]
    fn save_png(&self, path: impl AsRef<Path>) -> Result;
}

impl SavePng for Image {
    fn save_png(&self, path: impl AsRef<Path>) -> Result {
        let path = path.as_ref();
        let mut png = Vec::new();
        PngEncoder::new(&mut png)
            .write_image(
                self.data(),
                self.width(),
                self.height(),
                ExtendedColorType::Rgba8,
            )
            .map_err(|why| Error::save(path, why))?;
        replace::write(path, &png).map_err(|why| Error::save(path, why))
    }
}

impl SavePng for Canvas {
    #[track_caller]
    fn save_png(&self, path: impl AsRef<Path>) -> Result {
        Image::from(self.snapshot()).save_png(path)
    }
}
