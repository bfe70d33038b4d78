//! GIF.

use gif::{DecodeOptions, DecodingError};
use image::RgbaImage;

use super::common::Decoded;
use crate::cancel::Cancellation;
use crate::image::error::{DecodeError, check_size};

pub(in crate::image) fn read(
    bytes: &[u8],
    cancellation: &Cancellation,
) -> Result<Decoded, DecodeError> {
    let mut decoder = DecodeOptions::new().read_info(cancellation.watch(bytes))?;
    check_size(
        decoder.width().max(1).into(),
        decoder.height().max(1).into(),
    )?;
    let frame = decoder
        .next_frame_info()?
        .ok_or(DecodeError::Empty)?
        .clone();
    let [left, top, width, height] =
        [frame.left, frame.top, frame.width, frame.height].map(u32::from);
    // The screen grows to hold the first frame.
    let screen_width = u32::from(decoder.width()).max(left + width);
    let screen_height = u32::from(decoder.height()).max(top + height);
    check_size(screen_width, screen_height)?;
    check_size(width, height)?;

    let mut colors = [[0, 0, 0, 255]; 256];
    for (color, rgb) in colors.iter_mut().zip(decoder.palette()?.chunks_exact(3)) {
        color[..3].copy_from_slice(rgb);
    }
    if let Some(index) = frame.transparent {
        // The colour matters: filtering mixes it into the neighbours.
        colors[usize::from(index)] = [0; 4];
    }

    let mut indices = vec![0; decoder.buffer_size()];
    decoder.read_into_buffer(&mut indices)?;
    let mut screen = RgbaImage::new(screen_width, screen_height);
    let rows = screen.as_chunks_mut().0.chunks_mut(screen_width as usize);
    for (row, indices) in rows.skip(top as usize).zip(indices.chunks(width as usize)) {
        for (pixel, &index) in row[left as usize..].iter_mut().zip(indices) {
            *pixel = colors[usize::from(index)];
        }
    }
    Ok(Decoded::plain(screen))
}

impl From<DecodingError> for DecodeError {
    fn from(error: DecodingError) -> Self {
        match error {
            DecodingError::UnexpectedEof => Self::Truncated,
            DecodingError::Io(error) => error.into(),
            error => Self::broken(error),
        }
    }
}
