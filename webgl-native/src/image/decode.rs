//! From the bytes of a file to upright RGBA pixels.

use std::panic;

use image::{DynamicImage, ImageFormat, RgbaImage};

use moxcms::ColorProfile;

use super::color::{self, Sample};
use super::error::DecodeError;
use super::formats::{self, Decoded};
use crate::cancel::Cancellation;

#[derive(Default)]
pub(super) struct Pixels {
    /// The file's own values.
    pub(super) stored: RgbaImage,
    /// The same in sRGB, if the file names another colour space.
    pub(super) converted: Option<Vec<u8>>,
    /// Each of those with 16 bits in a channel, if the file has more than 8.
    pub(super) stored16: Option<Vec<u16>>,
    pub(super) converted16: Option<Vec<u16>>,
}

pub(super) fn decode(bytes: &[u8], cancellation: &Cancellation) -> Result<Pixels, DecodeError> {
    panic::catch_unwind(|| read(bytes, cancellation).map(finish))
        .unwrap_or(Err(DecodeError::Panicked))
}

fn read(bytes: &[u8], cancellation: &Cancellation) -> Result<Decoded, DecodeError> {
    match image::guess_format(bytes) {
        Ok(ImageFormat::Png) => formats::png::read(bytes, cancellation),
        Ok(ImageFormat::Jpeg) => formats::jpeg::read(bytes, cancellation),
        Ok(ImageFormat::Gif) => formats::gif::read(bytes, cancellation),
        Ok(ImageFormat::WebP) => formats::webp::read(bytes, cancellation),
        Ok(ImageFormat::Bmp) => formats::bmp::read(bytes, cancellation),
        #[cfg(feature = "avif")]
        _ if is_avif(bytes) => formats::avif::read(bytes, cancellation),
        #[cfg(not(feature = "avif"))]
        _ if is_avif(bytes) => Err(DecodeError::LeftOut {
            what: "an AVIF image",
            feature: "avif",
        }),
        _ if matches!(bytes, [0, 0, 1 | 2, 0, ..]) => formats::ico::read(bytes, cancellation),
        #[cfg(feature = "svg")]
        _ if is_svg(bytes) => formats::svg::read(bytes, &|embedded| {
            let Pixels {
                stored, converted, ..
            } = decode(embedded, cancellation)?;
            let (width, height) = stored.dimensions();
            let converted = converted.and_then(|rgba| RgbaImage::from_raw(width, height, rgba));
            Ok(converted.unwrap_or(stored))
        }),
        #[cfg(not(feature = "svg"))]
        _ if is_svg(bytes) => Err(DecodeError::LeftOut {
            what: "an SVG image",
            feature: "svg",
        }),
        _ => Err(DecodeError::UnknownFormat),
    }
}

/// The brand may be any in the list that opens the file.
fn is_avif(bytes: &[u8]) -> bool {
    match bytes.as_chunks().0 {
        [size, [b'f', b't', b'y', b'p'], brands @ ..] => (brands.iter())
            .take((u32::from_be_bytes(*size) as usize / 4).saturating_sub(2))
            .any(|brand| matches!(brand, b"avif" | b"avis")),
        _ => false,
    }
}

/// SVG has no signature, so this looks for markup with an `svg` tag near its start.
fn is_svg(bytes: &[u8]) -> bool {
    // Keeping to ASCII drops a byte order mark, and the other half of UTF-16.
    let start = bytes.iter().take(1 << 16).filter(|&b| (1..128).contains(b));
    let start: String = start.map(|b| char::from(b.to_ascii_lowercase())).collect();
    let tag = start.find("<svg").or_else(|| start.find(":svg"));
    start.trim_start().starts_with('<') && tag.is_some_and(|at| !start[..at].contains("<html"))
}

fn finish(mut decoded: Decoded) -> Pixels {
    decoded.image.apply_orientation(decoded.orientation);
    Pixels::new(decoded.image, decoded.profile.as_ref())
}

impl Pixels {
    pub(super) fn new(image: DynamicImage, profile: Option<&ColorProfile>) -> Self {
        let is_deep = image.color().bytes_per_pixel() > image.color().channel_count();
        let mut pixels = if is_deep {
            Self::deep(image, profile)
        } else {
            let stored = image.into_rgba8();
            let converted = profile.and_then(|profile| color::to_srgb(&stored, profile));
            Self {
                stored,
                converted,
                ..Self::default()
            }
        };
        // Most embedded profiles are sRGB itself, and differ from ours only by rounding.
        let differs = |new: &Vec<u8>| {
            new.iter()
                .zip(&*pixels.stored)
                .any(|(a, b)| a.abs_diff(*b) > 1)
        };
        if !pixels.converted.as_ref().is_some_and(differs) {
            (pixels.converted, pixels.converted16) = (None, None);
        }
        pixels
    }

    fn deep(image: DynamicImage, profile: Option<&ColorProfile>) -> Self {
        let (width, height) = (image.width(), image.height());
        let mut stored16 = image.into_rgba16().into_raw();
        stored16.truncate(width as usize * height as usize * 4);
        let converted16 = profile.and_then(|profile| color::to_srgb(&stored16, profile));
        let to_bytes = |deep: &[u16]| {
            deep.iter()
                .map(|sample| sample.to_byte())
                .collect::<Vec<_>>()
        };
        // Some decoders widen bytes, and then there is nothing more to keep.
        let has_depth = stored16.iter().any(|sample| sample % 0x101 != 0);
        Self {
            stored: RgbaImage::from_raw(width, height, to_bytes(&stored16))
                .expect("the size is the same"),
            converted: converted16.as_deref().map(to_bytes),
            stored16: has_depth.then_some(stored16),
            converted16: converted16.filter(|_| has_depth),
        }
    }
}
