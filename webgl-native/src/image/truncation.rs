//! Tells a file that stops early from one that is broken.
//!
//! The PNG, GIF and BMP decoders say so themselves. The WebP one calls it corrupt. The JPEG one
//! fills in grey and reports nothing, and its strict mode refuses files that browsers show.

use std::error::Error;
use std::io::ErrorKind;

use image::{ImageError, ImageFormat};

/// Whether a decoder stopped because there was no more to read.
pub(super) fn ran_out(error: &ImageError) -> bool {
    match error {
        ImageError::IoError(error) => error.kind() == ErrorKind::UnexpectedEof,
        error => matches!(
            error.source().and_then(|cause| cause.downcast_ref()),
            Some(gif::DecodingError::UnexpectedEof)
        ),
    }
}

/// Whether a file stops early, in a format whose decoder would not say.
pub(super) fn is_cut_short(bytes: &[u8], format: ImageFormat) -> bool {
    match format {
        ImageFormat::Jpeg => jpeg_end(bytes).is_none(),
        ImageFormat::WebP => {
            field(bytes, 4).is_none_or(|size| u32::from_le_bytes(size) as usize > bytes.len() - 8)
        }
        _ => false,
    }
}

fn field<const N: usize>(bytes: &[u8], at: usize) -> Option<[u8; N]> {
    bytes.get(at..)?.first_chunk().copied()
}

/// Segments are stepped over, since one may hold a thumbnail with an end marker of its own.
fn jpeg_end(bytes: &[u8]) -> Option<usize> {
    let mut at = 2;
    loop {
        at += match field(bytes, at)? {
            [0xFF, 0xD9] => return Some(at + 2),
            [0xFF, 0xC0..=0xCF | 0xDA..=0xFE] => {
                2 + usize::from(u16::from_be_bytes(field(bytes, at + 2)?))
            }
            _ => 1,
        };
    }
}
