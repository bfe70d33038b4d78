//! From the bytes of a file to upright RGBA pixels.

use std::panic;

use image::{DynamicImage, ImageFormat, RgbaImage};

use super::color;
use super::error::DecodeError;
use super::formats::{self, Decoded};
use crate::cancel::Cancellation;

#[derive(Default)]
pub(super) struct Pixels {
    /// The file's own values.
    pub(super) stored: RgbaImage,
    /// The same in sRGB, if the file names another colour space.
    pub(super) converted: Option<Vec<u8>>,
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
            let Pixels { stored, converted } = decode(embedded, cancellation)?;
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
    let Decoded { image, profile, .. } = decoded;
    let is_deep = image.color().bytes_per_pixel() > image.color().channel_count();
    let (stored, converted) = match profile {
        None => (image.into_rgba8(), None),
        Some(profile) if is_deep => {
            let deep = image.into_rgba16();
            let converted = color::to_srgb(&deep, &profile);
            (DynamicImage::from(deep).into_rgba8(), converted)
        }
        Some(profile) => {
            let stored = image.into_rgba8();
            let converted = color::to_srgb(&stored, &profile);
            (stored, converted)
        }
    };
    // Most embedded profiles are sRGB itself, and differ from ours only by rounding.
    let differs = |new: &Vec<u8>| new.iter().zip(&*stored).any(|(a, b)| a.abs_diff(*b) > 1);
    let converted = converted.filter(differs);
    Pixels { stored, converted }
}
