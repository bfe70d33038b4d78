//! WebP.

use image::ImageFormat;
use image::metadata::Orientation;

use super::common::{Decoded, part, u32_le};
use crate::cancel::Cancellation;
use crate::image::error::DecodeError;

pub(in crate::image) fn read(
    bytes: &[u8],
    cancellation: &Cancellation,
) -> Result<Decoded, DecodeError> {
    // The decoder would call a file that stops early corrupt.
    part(bytes, 8, u32_le(bytes, 4)?)?;
    Ok(Decoded {
        // Chromium does not read a WebP's EXIF.
        orientation: Orientation::NoTransforms,
        ..Decoded::read(bytes, ImageFormat::WebP, cancellation)?
    })
}
