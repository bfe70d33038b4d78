//! From the bytes of a file to upright RGBA pixels.

use std::io::Cursor;
use std::panic;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, RgbaImage};

use super::{color, truncation};
use crate::cancel::Cancellation;

pub(super) const MAX_SIDE: u32 = 16_384;
pub(super) const MAX_PIXELS: u64 = (MAX_SIDE as u64).pow(2);

#[derive(Default)]
pub(super) struct Pixels {
    /// The file's own values.
    pub(super) stored: RgbaImage,
    /// The same in sRGB, if the file names another colour space.
    pub(super) converted: Option<Vec<u8>>,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum DecodeError {
    #[error("it is not a PNG, JPEG, GIF, WebP or BMP image")]
    UnknownFormat,
    #[error("the file is cut short")]
    Truncated,
    #[error("it is {0}x{1} pixels, and the limit is {MAX_SIDE} a side")]
    TooLarge(u32, u32),
    #[error("its decoder panicked")]
    Panicked,
    #[error(transparent)]
    Broken(ImageError),
}

impl From<ImageError> for DecodeError {
    fn from(error: ImageError) -> Self {
        if truncation::ran_out(&error) {
            Self::Truncated
        } else {
            Self::Broken(error)
        }
    }
}

pub(super) fn decode(bytes: &[u8], cancellation: &Cancellation) -> Result<Pixels, DecodeError> {
    panic::catch_unwind(|| decode_or_panic(bytes, cancellation))
        .unwrap_or(Err(DecodeError::Panicked))
}

fn decode_or_panic(bytes: &[u8], cancellation: &Cancellation) -> Result<Pixels, DecodeError> {
    let format = image::guess_format(bytes)
        .ok()
        .filter(ImageFormat::reading_enabled)
        .ok_or(DecodeError::UnknownFormat)?;
    if truncation::is_cut_short(bytes, format) {
        return Err(DecodeError::Truncated);
    }

    let mut limits = Limits::default();
    limits.max_alloc = Some(MAX_PIXELS * 8);
    let mut reader = ImageReader::with_format(cancellation.watch(Cursor::new(bytes)), format);
    reader.limits(limits);
    let mut decoder = reader.into_decoder()?;
    let (width, height) = decoder.dimensions();
    if width.max(height) > MAX_SIDE {
        return Err(DecodeError::TooLarge(width, height));
    }

    // Browsers show a picture whose metadata is broken as if it had none.
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let profile = match format {
        ImageFormat::Png => color::png_profile(bytes),
        _ => decoder.icc_profile().ok().flatten().and_then(color::icc),
    };
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    let is_grey = !image.color().has_color();
    let stored = image.into_rgba8();
    let converted = profile.and_then(|profile| color::to_srgb(&stored, is_grey, &profile));
    Ok(Pixels { stored, converted })
}
