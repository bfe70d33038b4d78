//! BMP.

use std::borrow::Cow;

use image::ImageFormat;
use moxcms::{ColorProfile, DataColorSpace};

use super::common::{Decoded, field, part, u32_le};
use crate::cancel::Cancellation;
use crate::image::color;
use crate::image::error::DecodeError;

// Where things are in the file.
const HEADER: usize = 14;
const BIT_COUNT: usize = 28;
const COMPRESSION: usize = 30;
const COLOR_MASKS: usize = 54;
const ALPHA_MASK: usize = 66;
const COLOR_SPACE: usize = 70;
const PROFILE: usize = 126;

// The versions of the header, which starts with its size.
const V1: u32 = 40;
const V3: u32 = 56;
const V4: u32 = 108;
const V5: u32 = 124;

const BI_RGB: u32 = 0;
const BI_BITFIELDS: u32 = 3;
const BI_ALPHABITFIELDS: u32 = 6;

pub(in crate::image) fn read(
    bytes: &[u8],
    cancellation: &Cancellation,
) -> Result<Decoded, DecodeError> {
    Ok(Decoded {
        profile: profile(bytes)?,
        ..Decoded::read(&with_bit_fields(bytes)?, ImageFormat::Bmp, cancellation)?
    })
}

/// The decoder finds an alpha mask only under `BI_BITFIELDS`, so the other ways are put as that.
fn with_bit_fields(bytes: &[u8]) -> Result<Cow<'_, [u8]>, DecodeError> {
    let mut file = Cow::Borrowed(bytes);
    let mut set = |at: usize, values: &[u32]| {
        let values: Vec<_> = values
            .iter()
            .flat_map(|value| value.to_le_bytes())
            .collect();
        file.to_mut()[at..][..values.len()].copy_from_slice(&values);
    };
    let version = u32_le(bytes, HEADER)?;
    if version >= V1 {
        match u32_le(bytes, COMPRESSION)? {
            BI_RGB
                if version >= V4
                    && field(bytes, BIT_COUNT)? == [32, 0]
                    && u32_le(bytes, ALPHA_MASK)? != 0 =>
            {
                set(COMPRESSION, &[BI_BITFIELDS]);
                set(COLOR_MASKS, &[0xFF_0000, 0xFF00, 0xFF]);
            }
            BI_ALPHABITFIELDS => {
                set(COMPRESSION, &[BI_BITFIELDS]);
                set(HEADER, &[version.max(V3)]);
            }
            _ => {}
        }
    }
    Ok(file)
}

fn profile(bytes: &[u8]) -> Result<Option<ColorProfile>, DecodeError> {
    if u32_le(bytes, HEADER)? != V5 || field(bytes, COLOR_SPACE)? != *b"DEBM" {
        return Ok(None);
    }
    let (at, length) = (u32_le(bytes, PROFILE)?, u32_le(bytes, PROFILE + 4)?);
    Ok(color::icc(
        part(&bytes[HEADER..], at, length)?,
        DataColorSpace::Rgb,
    ))
}
