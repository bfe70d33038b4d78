//! Pixel formats, and the way from the user's pixels to the driver's.

mod bitmap;
mod color_space;
mod compressed;
mod convert;
mod format;
mod layout;
mod renderbuffer_format;
mod upload;

pub use bitmap::{Alpha, Bitmap, BitmapSizeError, TexImageSource};
pub use color_space::ColorSpace;
pub use compressed::{CompressedFormat, CompressedPixels};
pub(crate) use convert::{AlphaChange, convert_row};
pub(crate) use format::Availability;
pub use format::{Channels, Encoding, Format};
pub use layout::{Layout, Pixels, PixelsMut};
pub(crate) use renderbuffer_format::RenderbufferFormat;
pub(crate) use upload::{Upload, upload_blank};

use crate::diagnostics::Failure;

/// `length` zeros, or an error where `vec!` would abort the process.
pub(crate) fn zeroed(length: usize) -> Result<Vec<u8>, Failure> {
    bytemuck::allocation::try_zeroed_vec(length).map_err(|()| Failure::OutOfMemory)
}
