//! Writing pictures as PNG files.

use std::path::Path;

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};
use webgl_api::Canvas;

use super::picture::Image;
use crate::{Error, Result, replace};

/// A picture as a PNG in one line: `canvas.save_png("out.png")?`.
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

/// A picture as a PNG in memory: `canvas.to_png()?`.
pub trait ToPng {
    /// The bytes of the file that [`SavePng::save_png`] would write.
    ///
    /// # Errors
    /// The picture is empty.
    #[doc(alias = "toDataURL", alias = "toBlob", alias = "convertToBlob")]
    fn to_png(&self) -> Result<Vec<u8>>;
}

fn encode(image: &Image) -> Result<Vec<u8>, String> {
    let (mut png, width, height) = (Vec::new(), image.width(), image.height());
    if image.data().is_empty() {
        return Err(format!(
            "the picture is {width}x{height}, and a PNG cannot be empty"
        ));
    }
    PngEncoder::new(&mut png)
        .write_image(image.data(), width, height, ExtendedColorType::Rgba8)
        .map_err(|why| why.to_string())?;
    Ok(png)
}

impl SavePng for Image {
    fn save_png(&self, path: impl AsRef<Path>) -> Result {
        let path = path.as_ref();
        let png = encode(self).map_err(|why| Error::save(path, why))?;
        replace::write(path, &png).map_err(|why| Error::save(path, why))
    }
}

impl ToPng for Image {
    fn to_png(&self) -> Result<Vec<u8>> {
        Ok(encode(self)?)
    }
}

impl SavePng for Canvas {
    #[track_caller]
    fn save_png(&self, path: impl AsRef<Path>) -> Result {
        Image::from(self.snapshot()).save_png(path)
    }
}

impl ToPng for Canvas {
    #[track_caller]
    fn to_png(&self) -> Result<Vec<u8>> {
        Image::from(self.snapshot()).to_png()
    }
}
