//! What every format gives, and the way to it through the `image` crate.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Limits};
use moxcms::{ColorProfile, DataColorSpace};

use crate::cancel::Cancellation;
use crate::image::color;
use crate::image::error::{DecodeError, MAX_PIXELS, check_size};

/// A file's first frame, and how it is to be shown.
pub(in crate::image) struct Decoded {
    pub(in crate::image) image: DynamicImage,
    pub(in crate::image) orientation: Orientation,
    pub(in crate::image) profile: Option<ColorProfile>,
}

impl Decoded {
    /// A picture that is upright and in sRGB.
    pub(super) fn plain(image: impl Into<DynamicImage>) -> Self {
        Self {
            image: image.into(),
            orientation: Orientation::NoTransforms,
            profile: None,
        }
    }

    pub(super) fn read(
        bytes: &[u8],
        format: ImageFormat,
        cancellation: &Cancellation,
    ) -> Result<Self, DecodeError> {
        Self::read_samples(bytes, format, None, cancellation)
    }

    /// `samples` says what the file holds, where the decoder gives something else.
    pub(super) fn read_samples(
        bytes: &[u8],
        format: ImageFormat,
        samples: Option<DataColorSpace>,
        cancellation: &Cancellation,
    ) -> Result<Self, DecodeError> {
        let mut limits = Limits::default();
        limits.max_alloc = Some(MAX_PIXELS * 8);
        let mut reader = ImageReader::with_format(cancellation.watch(Cursor::new(bytes)), format);
        reader.limits(limits);
        let mut decoder = reader.into_decoder()?;
        let (width, height) = decoder.dimensions();
        check_size(width, height)?;

        let samples = samples.unwrap_or(match decoder.color_type().has_color() {
            true => DataColorSpace::Rgb,
            false => DataColorSpace::Gray,
        });
        // Browsers show a picture whose metadata is broken as if it had none.
        let icc = decoder.icc_profile().ok().flatten();
        Ok(Self {
            orientation: decoder.orientation().unwrap_or(Orientation::NoTransforms),
            profile: icc.and_then(|icc| color::icc(&icc, samples)),
            image: DynamicImage::from_decoder(decoder)?,
        })
    }
}

pub(super) fn field<const N: usize>(bytes: &[u8], at: usize) -> Result<[u8; N], DecodeError> {
    let field = bytes.get(at..).and_then(<[u8]>::first_chunk);
    field.copied().ok_or(DecodeError::Truncated)
}

pub(super) fn u32_le(bytes: &[u8], at: usize) -> Result<u32, DecodeError> {
    field(bytes, at).map(u32::from_le_bytes)
}

/// The part of a file that an offset and a length in it point to.
pub(super) fn part(bytes: &[u8], at: u32, length: u32) -> Result<&[u8], DecodeError> {
    let rest = bytes.get(at as usize..);
    (rest.and_then(|rest| rest.get(..length as usize))).ok_or(DecodeError::Truncated)
}
