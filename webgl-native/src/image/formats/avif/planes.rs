//! The samples of AV1 frames.

use image::{ImageBuffer, Luma};
use rusty_av1d::pixel::YUVRange;
use rusty_av1d::{Decoder, Picture, PixelLayout, PlanarImageComponent, Rav1dError, Settings};

use crate::image::error::{DecodeError, check_size};

pub(super) type Plane = ImageBuffer<Luma<u16>, Vec<u16>>;

/// What samples mean. The three numbers are code points of ITU-T H.273.
#[derive(Clone, Copy)]
pub(super) struct Coding {
    pub(super) primaries: u8,
    pub(super) transfer: u8,
    pub(super) matrix: u8,
    pub(super) is_full_range: bool,
}

pub(super) struct Planes {
    /// Luma, then the two of chroma unless the picture is grey.
    pub(super) planes: Vec<Plane>,
    /// For each axis, 1 if chroma has half as many samples along it, or else 0.
    pub(super) chroma_shift: [u32; 2],
    pub(super) bits: u32,
    pub(super) coding: Coding,
}

impl Planes {
    /// Decodes a frame that the container says is of this size.
    pub(super) fn decode(data: &[u8], [width, height]: [u32; 2]) -> Result<Self, DecodeError> {
        check_size(width, height)?;
        let picture = decode_frame(data, width * height)
            .map_err(|why| DecodeError::broken(format!("its AV1 data is broken: {why}")))?;
        if [picture.width(), picture.height()] != [width, height] {
            return Err(DecodeError::broken(
                "its AV1 frame is not of the size that it states",
            ));
        }
        let (count, chroma_shift) = match picture.pixel_layout() {
            PixelLayout::I400 => (1, [0, 0]),
            PixelLayout::I420 => (3, [1, 1]),
            PixelLayout::I422 => (3, [1, 0]),
            PixelLayout::I444 => (3, [0, 0]),
        };
        let coding = Coding {
            primaries: picture.color_primaries() as u8,
            transfer: picture.transfer_characteristic() as u8,
            matrix: picture.matrix_coefficients() as u8,
            is_full_range: picture.color_range() == YUVRange::Full,
        };
        let bits = picture.bit_depth() as u32;
        let mut frame = Self {
            planes: blank(count, chroma_shift, [width, height]),
            chroma_shift,
            bits,
            coding,
        };
        let components = [
            PlanarImageComponent::Y,
            PlanarImageComponent::U,
            PlanarImageComponent::V,
        ];
        for (plane, component) in frame.planes.iter_mut().zip(components) {
            let rows = picture
                .plane(component)
                .chunks(picture.stride(component) as usize);
            let width = plane.width() as usize;
            for (samples, row) in plane.chunks_mut(width).zip(rows) {
                for (x, sample) in samples.iter_mut().enumerate() {
                    *sample = match bits {
                        8 => row[x].into(),
                        _ => u16::from_ne_bytes([row[2 * x], row[2 * x + 1]]),
                    };
                }
            }
        }
        Ok(frame)
    }

    /// Room for a picture that is made of tiles like this one.
    pub(super) fn blank_like(&self, size: [u32; 2]) -> Self {
        Self {
            planes: blank(self.planes.len(), self.chroma_shift, size),
            ..*self
        }
    }

    pub(super) fn paste(&mut self, tile: &Self, [x, y]: [u32; 2]) {
        for (index, (plane, tile)) in self.planes.iter_mut().zip(&tile.planes).enumerate() {
            let [across, down] = if index == 0 {
                [0, 0]
            } else {
                self.chroma_shift
            };
            image::imageops::replace(plane, tile, (x >> across).into(), (y >> down).into());
        }
    }

    pub(super) fn size(&self) -> [u32; 2] {
        self.planes[0].dimensions().into()
    }
}

fn blank(count: usize, [across, down]: [u32; 2], [width, height]: [u32; 2]) -> Vec<Plane> {
    let plane = |index| match index {
        0 => Plane::new(width, height),
        _ => Plane::new((width + across) >> across, (height + down) >> down),
    };
    (0..count).map(plane).collect()
}

fn decode_frame(data: &[u8], max_pixels: u32) -> Result<Picture, Rav1dError> {
    let mut settings = Settings::new();
    // With room for only one frame, the decoder panics where it should report broken data.
    settings.set_n_threads(2);
    settings.set_max_frame_delay(2);
    settings.set_all_layers(false);
    settings.set_frame_size_limit(max_pixels);
    let mut decoder = Decoder::with_settings(&settings)?;
    decoder.send_data(data.into(), None, None, None)?;
    match decoder.get_picture() {
        // Asking again says that no more data is coming, and waits for the frame.
        Err(Rav1dError::TryAgain) => decoder.get_picture(),
        picture => picture,
    }
}
