//! Pixels for a program to read and write.

use std::fmt;

use webgl_api::{Alpha, Bitmap, TexImageSource};

use super::arguments::Number;
use super::mistakes::throw;
use super::surface::byte_length;

/// A picture whose bytes can be changed. It uploads like an image. The default is empty.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct ImageData {
    width: u32,
    height: u32,
    /// sRGB bytes in RGBA order, top row first, not premultiplied.
    pub data: Box<[u8]>,
}

impl ImageData {
    /// A transparent picture. One that would have no pixels, or more than a canvas can, is empty.
    #[track_caller]
    pub fn new(width: impl Number, height: impl Number) -> Self {
        Self::blank("ImageData::new", width.narrow(), height.narrow())
    }

    /// A picture of `data`. It is empty unless that is whole rows of `width` pixels.
    #[track_caller]
    pub fn with_data(data: impl Into<Box<[u8]>>, width: impl Number) -> Self {
        let (data, width) = (data.into(), width.narrow() as u32);
        let (length, row) = (data.len() as u64, 4 * u64::from(width));
        if length > 0
            && length.is_multiple_of(row)
            && let Ok(height) = u32::try_from(length / row)
        {
            return Self {
                width,
                height,
                data,
            };
        }
        let problem = format_args!("{length} bytes are not rows of {width} RGBA pixels");
        throw("ImageData::with_data", "IndexSizeError", problem);
        Self::default()
    }

    #[track_caller]
    pub(super) fn blank(call: &str, width: f32, height: f32) -> Self {
        let [width, height] = [width, height].map(|side| side.abs() as u32);
        match byte_length(width, height) {
            Ok(0) => throw(
                call,
                "IndexSizeError",
                format_args!("{width} x {height} has no pixels"),
            ),
            Ok(length) => {
                return Self {
                    width,
                    height,
                    data: vec![0; length].into(),
                };
            }
            Err(problem) => throw(call, "RangeError", problem),
        }
        Self::default()
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.height
    }
}

impl TexImageSource for ImageData {
    fn bitmap(&self, _: bool) -> Option<Bitmap<'_>> {
        Bitmap::new(self.width, self.height, &*self.data, Alpha::Straight).ok()
    }
}

impl fmt::Debug for ImageData {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ImageData({}x{})", self.width, self.height)
    }
}
