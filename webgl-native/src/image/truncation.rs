//! Notices a file that stops early, from its structure alone.
//!
//! The JPEG decoder would fill the missing part with grey and report nothing, and the others would
//! allocate the whole picture before they found out.

use image::ImageFormat;

pub(super) fn is_cut_short(bytes: &[u8], format: ImageFormat) -> bool {
    let end = match format {
        ImageFormat::Bmp => bmp_end(bytes),
        ImageFormat::Gif => gif_first_frame_end(bytes),
        ImageFormat::Jpeg => jpeg_end(bytes),
        ImageFormat::Png => png_end(bytes),
        ImageFormat::WebP => field(bytes, 4).map(|size| u64::from(u32::from_le_bytes(size)) + 8),
        _ => return false,
    };
    end.is_none_or(|end| end > bytes.len() as u64)
}

fn field<const N: usize>(bytes: &[u8], at: u64) -> Option<[u8; N]> {
    bytes.get(at.try_into().ok()?..)?.first_chunk().copied()
}

fn byte(bytes: &[u8], at: u64) -> Option<u8> {
    field(bytes, at).map(u8::from_le_bytes)
}

/// Where plain rows end. Writers often get the header's own file size wrong.
fn bmp_end(bytes: &[u8]) -> Option<u64> {
    let number = |at| field(bytes, at).map(i32::from_le_bytes);
    let magnitude = |at| number(at).map(|value| u64::from(value.unsigned_abs()));
    let start = magnitude(10)?;
    if magnitude(14)? < 40 || !matches!(number(30)?, 0 | 3) {
        return Some(start);
    }
    let bits = magnitude(18)? * u64::from(u16::from_le_bytes(field(bytes, 28)?));
    (bits / 8).checked_mul(magnitude(22)?)?.checked_add(start)
}

fn gif_first_frame_end(bytes: &[u8]) -> Option<u64> {
    let palette = |flags_at| {
        byte(bytes, flags_at).map(|flags| if flags < 0x80 { 0 } else { 6 << (flags & 7) })
    };
    let mut at = 13 + palette(10)?;
    loop {
        let is_frame = match byte(bytes, at)? {
            b',' => true,
            b'!' => false,
            _ => return Some(at),
        };
        at += if is_frame { 11 + palette(at + 9)? } else { 2 };
        while let length @ 1.. = byte(bytes, at)? {
            at += 1 + u64::from(length);
        }
        at += 1;
        if is_frame {
            return Some(at);
        }
    }
}

/// Segments are stepped over, since one may hold a thumbnail with an end marker of its own.
fn jpeg_end(bytes: &[u8]) -> Option<u64> {
    let mut at = 2;
    loop {
        at += match field(bytes, at)? {
            [0xFF, 0xD9] => return Some(at + 2),
            [0xFF, 0xC0..=0xCF | 0xDA..=0xFE] => {
                2 + u64::from(u16::from_be_bytes(field(bytes, at + 2)?))
            }
            _ => 1,
        };
    }
}

fn png_end(bytes: &[u8]) -> Option<u64> {
    let mut at = 8;
    while &field(bytes, at + 4)? != b"IEND" {
        at += 12 + u64::from(u32::from_be_bytes(field(bytes, at)?));
    }
    Some(at + 8)
}
