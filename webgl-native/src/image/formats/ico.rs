//! Windows icons and cursors: a list of pictures, each a PNG or a bitmap with a mask.

use std::cmp::Reverse;

use image::ImageFormat;

use super::common::{Decoded, field, part, u32_le};
use super::png;
use crate::cancel::Cancellation;
use crate::image::error::DecodeError;

const LIST: u32 = 6;
const ENTRY: usize = 16;

pub(in crate::image) fn read(
    bytes: &[u8],
    cancellation: &Cancellation,
) -> Result<Decoded, DecodeError> {
    let count = u32::from(u16::from_le_bytes(field(bytes, 4)?));
    let entries = part(bytes, LIST, count * ENTRY as u32)?
        .as_chunks::<ENTRY>()
        .0;
    // The largest, then the one with most bits, then the first.
    let best = entries.iter().min_by_key(|entry| {
        let [width, height] = sides(entry);
        Reverse((width * height, entry[6]))
    });
    let entry = best.ok_or(DecodeError::Empty)?;
    let picture = part(bytes, u32_le(entry, 12)?, u32_le(entry, 8)?)?;
    match image::guess_format(picture) {
        Ok(ImageFormat::Png) => png::read(picture, cancellation),
        _ => read_bitmap(entry, picture.to_vec(), cancellation),
    }
}

/// Zero stands for 256.
fn sides(entry: &[u8; ENTRY]) -> [usize; 2] {
    [entry[0], entry[1]].map(|side| usize::from(side.wrapping_sub(1)) + 1)
}

/// The decoder applies both the alpha channel and the mask. Browsers take one: the mask only if
/// there is no alpha, or if it is zero throughout.
fn read_bitmap(
    entry: &[u8; ENTRY],
    mut bitmap: Vec<u8>,
    cancellation: &Cancellation,
) -> Result<Decoded, DecodeError> {
    let mut has_alpha = false;
    if field(&bitmap, 14)? == [32, 0, 0, 0, 0, 0] {
        let [width, height] = sides(entry);
        let start = u32_le(&bitmap, 0)?;
        let length = part(&bitmap, start, (width * height * 4) as u32)?.len();
        let pixels = bitmap[start as usize..][..length].as_chunks_mut::<4>().0;
        has_alpha = pixels.iter().any(|pixel| pixel[3] != 0);
        if has_alpha {
            bitmap.truncate(start as usize + length);
        } else {
            pixels.iter_mut().for_each(|pixel| pixel[3] = 255);
        }
    }

    let place = [bitmap.len() as u32, LIST + ENTRY as u32].map(u32::to_le_bytes);
    let icon = [
        &[0, 0, 1, 0, 1, 0],
        &entry[..4],
        &[0; 4],
        place.as_flattened(),
        &bitmap,
    ]
    .concat();
    let mut image = Decoded::read(&icon, ImageFormat::Ico, cancellation)?
        .image
        .into_rgba8();
    if !has_alpha {
        let masked = image.pixels_mut().filter(|pixel| pixel[3] == 0);
        masked.for_each(|pixel| pixel.0 = [0; 4]);
    }
    Ok(Decoded::plain(image))
}
