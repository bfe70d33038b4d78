//! PNG and APNG.

use std::io::{BufRead, Cursor, Seek};

use image::{DynamicImage, ImageBuffer, ImageFormat, Rgba};
use moxcms::{Chromaticity, ColorPrimaries, ColorProfile};
use png::{DecodingError, Info, Reader, ScaledFloat, SourceChromaticities, Transformations};

use super::common::Decoded;
use crate::cancel::Cancellation;
use crate::image::color;
use crate::image::error::DecodeError;

pub(in crate::image) fn read(
    bytes: &[u8],
    cancellation: &Cancellation,
) -> Result<Decoded, DecodeError> {
    let mut decoded = Decoded::read(bytes, ImageFormat::Png, cancellation)?;
    let mut decoder = png::Decoder::new(cancellation.watch(Cursor::new(bytes)));
    decoder.set_transformations(Transformations::EXPAND | Transformations::ALPHA);
    let mut reader = decoder.read_info()?;
    let info = reader.info();
    decoded.profile = profile(info, decoded.profile);
    // An animation may keep its ordinary picture for programs that cannot animate.
    if info.animation_control.is_some() && info.frame_control.is_none() {
        decoded.image = first_frame(&mut reader)?;
    }
    Ok(decoded)
}

fn first_frame(reader: &mut Reader<impl BufRead + Seek>) -> Result<DynamicImage, DecodeError> {
    let place = *reader.next_frame_info()?;
    let mut bytes = vec![0; reader.output_buffer_size().ok_or(DecodeError::Empty)?];
    let frame = reader.next_frame(&mut bytes)?;
    let (channels, depth) = (frame.color_type.samples(), frame.bit_depth as usize / 8);
    let mut image = ImageBuffer::new(reader.info().width, reader.info().height);
    for (y, row) in (0..frame.height).zip(bytes.chunks(frame.line_size)) {
        for (x, pixel) in (0..).zip(row.chunks(channels * depth)) {
            let order = if channels == 2 {
                [0, 0, 0, 1]
            } else {
                [0, 1, 2, 3]
            };
            // A lone byte is repeated, which widens it exactly.
            let sample = |n| u16::from_be_bytes([pixel[n * depth], pixel[n * depth + depth - 1]]);
            image.put_pixel(
                place.x_offset + x,
                place.y_offset + y,
                Rgba(order.map(sample)),
            );
        }
    }
    Ok(image.into())
}

/// PNG has four ways to name a colour space, and its specification ranks them in this order.
fn profile(info: &Info, icc: Option<ColorProfile>) -> Option<ColorProfile> {
    let named = (info.coding_independent_code_points)
        .filter(|chunk| chunk.is_video_full_range_image)
        .and_then(|chunk| color::code_points(chunk.color_primaries, chunk.transfer_function))
        .or(icc);
    if named.is_some() || info.srgb.is_some() {
        return named;
    }
    gamma(info.gama_chunk?.into_value(), info.chrm_chunk)
}

fn gamma(encoding: f32, primaries: Option<SourceChromaticities>) -> Option<ColorProfile> {
    // A bare gamma near 1/2.2 is how older programs say "sRGB".
    if encoding <= 0.0 || primaries.is_none() && (encoding * 2.2 - 1.0).abs() < 0.05 {
        return None;
    }
    let mut profile = ColorProfile::new_srgb();
    if let Some(primaries) = primaries {
        let point = |(x, y): (ScaledFloat, ScaledFloat)| Chromaticity {
            x: x.into_value(),
            y: y.into_value(),
        };
        let [red, green, blue] = [primaries.red, primaries.green, primaries.blue].map(point);
        let white = point(primaries.white).to_xyyb();
        profile.update_rgb_colorimetry(white, ColorPrimaries { red, green, blue });
    }
    color::set_curve(&mut profile, vec![encoding.recip()]);
    Some(profile)
}

impl From<DecodingError> for DecodeError {
    fn from(error: DecodingError) -> Self {
        match error {
            DecodingError::IoError(error) => error.into(),
            error => Self::broken(error),
        }
    }
}
