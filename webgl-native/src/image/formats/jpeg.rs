//! JPEG.

use image::metadata::Orientation;
use image::{DynamicImage, GrayImage, ImageFormat, RgbImage};
use jpeg_decoder::PixelFormat;
use moxcms::DataColorSpace;

use super::common::{Decoded, field};
use crate::cancel::Cancellation;
use crate::image::color;
use crate::image::error::{DecodeError, check_size};

pub(in crate::image) fn read(
    bytes: &[u8],
    cancellation: &Cancellation,
) -> Result<Decoded, DecodeError> {
    let sampling = sampling_factors(bytes)?;
    let samples = match sampling.len() {
        1 => DataColorSpace::Gray,
        4 => DataColorSpace::Cmyk,
        _ => DataColorSpace::Rgb,
    };
    let has_vertical = |factor| sampling.iter().any(|factors| factors & 15 == factor);
    if sampling.iter().any(|factors| factors >> 4 == 3) || has_vertical(4) && has_vertical(2) {
        return read_any_sampling(bytes, samples, cancellation);
    }
    Decoded::read_samples(bytes, ImageFormat::Jpeg, Some(samples), cancellation)
}

/// Each component's factors, the horizontal one in the upper four bits.
///
/// This goes on to the end marker, because the decoder fills a file that stops early with grey, and
/// its strict mode refuses files that browsers show. Segments are stepped over, since one may hold a
/// thumbnail with markers of its own.
fn sampling_factors(bytes: &[u8]) -> Result<Vec<u8>, DecodeError> {
    let (mut at, mut factors) = (2, Vec::new());
    loop {
        at += match field(bytes, at)? {
            [0xFF, 0xD9] => return Ok(factors),
            [0xFF, marker @ (0xC0..=0xCF | 0xDA..=0xFE)] => {
                if marker <= 0xC2 && factors.is_empty() {
                    let [count] = field(bytes, at + 9)?;
                    for component in 0..usize::from(count) {
                        factors.extend(field::<1>(bytes, at + 11 + 3 * component)?);
                    }
                }
                2 + usize::from(u16::from_be_bytes(field(bytes, at + 2)?))
            }
            _ => 1,
        };
    }
}

/// A slower decoder, for the sampling factors that the `image` crate's refuses.
fn read_any_sampling(
    bytes: &[u8],
    samples: DataColorSpace,
    cancellation: &Cancellation,
) -> Result<Decoded, DecodeError> {
    let mut decoder = jpeg_decoder::Decoder::new(cancellation.watch(bytes));
    decoder.read_info().map_err(DecodeError::broken)?;
    let info = decoder.info().ok_or(DecodeError::Empty)?;
    let (width, height) = (info.width.into(), info.height.into());
    check_size(width, height)?;
    let data = decoder.decode().map_err(DecodeError::broken)?;
    let image = match info.pixel_format {
        PixelFormat::L8 => GrayImage::from_raw(width, height, data).map(DynamicImage::from),
        PixelFormat::RGB24 => RgbImage::from_raw(width, height, data).map(DynamicImage::from),
        PixelFormat::CMYK32 => {
            let rgb = data.as_chunks().0.iter().flat_map(|&[c, m, y, k]| {
                [c, m, y].map(|ink| (u16::from(!ink) * u16::from(!k) / 255) as u8)
            });
            RgbImage::from_raw(width, height, rgb.collect()).map(DynamicImage::from)
        }
        PixelFormat::L16 => None,
    };
    let orientation = decoder.exif_data().and_then(Orientation::from_exif_chunk);
    Ok(Decoded {
        image: image.ok_or_else(|| DecodeError::broken("its samples do not have 8 bits"))?,
        orientation: orientation.unwrap_or(Orientation::NoTransforms),
        profile: decoder
            .icc_profile()
            .and_then(|icc| color::icc(&icc, samples)),
    })
}
