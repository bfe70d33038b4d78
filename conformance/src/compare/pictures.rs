//! The two frames, and where they differ.

use image::{Rgba, RgbaImage};
use webgl_native::{Bitmap, Image};

/// A pixel differs if a channel is off by more than this.
const CHANNEL_TOLERANCE: u8 = 3;
/// Frames match if at most one pixel in this many differs.
const PIXELS_FOR_EACH_OFF: usize = 1000;
const GAP: u32 = 8;

/// The page's and the port's, premultiplied.
pub struct Frames([RgbaImage; 2]);

impl Frames {
    pub fn new(bitmaps: [Bitmap; 2]) -> Self {
        Self(bitmaps.map(|it| {
            RgbaImage::from_raw(it.width(), it.height(), it.into_premultiplied_rgba())
                .unwrap_or_default()
        }))
    }

    pub fn sizes(&self) -> [(u32, u32); 2] {
        self.0.each_ref().map(RgbaImage::dimensions)
    }

    /// The size that has room for either.
    fn size(&self) -> (u32, u32) {
        let [page, port] = self.sizes();
        (page.0.max(port.0), page.1.max(port.1))
    }

    fn differ_at(&self, x: u32, y: u32) -> bool {
        match self.0.each_ref().map(|it| it.get_pixel_checked(x, y)) {
            [Some(a), Some(b)] => {
                a != b
                    && a.0
                        .iter()
                        .zip(b.0)
                        .any(|(a, b)| a.abs_diff(b) > CHANNEL_TOLERANCE)
            }
            [a, b] => a.is_some() != b.is_some(),
        }
    }

    /// How many pixels differ, and how many there are.
    pub fn difference(&self) -> (usize, usize) {
        let (width, height) = self.size();
        let all = width as usize * height as usize;
        let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        match self.0[0] == self.0[1] {
            true => (0, all),
            false => (places.filter(|&(x, y)| self.differ_at(x, y)).count(), all),
        }
    }

    pub fn are_alike(&self) -> bool {
        let (differing, all) = self.difference();
        self.sizes()[0] == self.sizes()[1] && differing * PIXELS_FOR_EACH_OFF <= all
    }

    /// The page's frame, the port's, and the pixels that differ in red. What is transparent shows
    /// a chequered ground.
    pub fn side_by_side(&self) -> Image {
        let (width, height) = self.size();
        let pixel = |x: u32, y: u32| {
            let (panel, x) = (x / (width + GAP), x % (width + GAP));
            let source = self.0[panel as usize % 2].get_pixel_checked(x, y);
            let ground: u32 = if (x / 8 + y / 8).is_multiple_of(2) {
                255
            } else {
                224
            };
            let over = |&Rgba([r, g, b, a]): &Rgba<u8>| {
                [r, g, b].map(|it| it.saturating_add((ground * u32::from(255 - a) / 255) as u8))
            };
            let [r, g, b] = match (panel, source.map(over)) {
                (2, _) if self.differ_at(x, y) => [255, 0, 0],
                (2, Some([r, g, b])) => [180 + r / 13 + g / 7 + b / 29; 3],
                (_, Some(color)) => color,
                (_, None) => [128; 3],
            };
            Rgba([r, g, b, 255])
        };
        RgbaImage::from_fn(3 * width + 2 * GAP, height.max(1), pixel).into()
    }
}
