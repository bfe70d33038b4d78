//! From luma and chroma to RGB.

use image::{ImageBuffer, Rgba};

use super::planes::{Plane, Planes};

/// `alpha` has the size of `color`.
pub(super) fn to_rgba(
    color: &Planes,
    alpha: Option<&Planes>,
    is_premultiplied: bool,
) -> ImageBuffer<Rgba<u16>, Vec<u16>> {
    let [width, height] = color.size();
    let (luma, chroma) = (luma_scale(color), chroma_scale(color));
    let alpha = alpha.map(|alpha| (&alpha.planes[0], luma_scale(alpha)));
    let (red, blue) = luma_weights(color.coding.matrix, color.coding.primaries);
    // Chromium's 8-bit path adds at most 2 to blue for each step of chroma, and does not
    // interpolate along the last column.
    let is_8_bit = color.bits == 8;
    let max_blue_gain = if is_8_bit && !color.coding.is_full_range {
        2.0 * 224.0 / 255.0
    } else {
        2.0
    };
    let blue_gain = (2.0 * (1.0 - blue)).min(max_blue_gain);
    ImageBuffer::from_fn(width, height, |x, y| {
        let l = luma(color.planes[0][(x, y)][0].into());
        let shift = color.chroma_shift;
        let (column, shift) = if is_8_bit && x + 1 == width {
            (x >> shift[0], [0, shift[1]])
        } else {
            (x, shift)
        };
        let rgb = match &color.planes[1..] {
            [u, v] => {
                let [u, v] = [u, v].map(|plane| interpolate(plane, shift, column, y));
                match (color.coding.matrix, chroma(u), chroma(v)) {
                    (0, ..) => [luma(v), l, luma(u)],
                    (8, green, orange) => [l - green + orange, l + green, l - green - orange],
                    (_, u, v) => {
                        let (r, b) = (l + 2.0 * (1.0 - red) * v, l + 2.0 * (1.0 - blue) * u);
                        [
                            r,
                            (l - red * r - blue * b) / (1.0 - red - blue),
                            l + blue_gain * u,
                        ]
                    }
                }
            }
            _ => [l; 3],
        };
        let a = alpha
            .as_ref()
            .map_or(1.0, |(plane, scale)| scale(plane[(x, y)][0].into()));
        let [r, g, b] = match is_premultiplied {
            true => rgb.map(|channel| if a > 0.0 { channel / a } else { 0.0 }),
            false => rgb,
        };
        Rgba([r, g, b, a].map(|channel| (channel * 65535.0 + 0.5) as u16))
    })
}

/// Maps a sample to between 0 and 1.
fn luma_scale(planes: &Planes) -> impl Fn(f32) -> f32 {
    let step = (1 << (planes.bits - 8)) as f32;
    let (black, range) = match planes.coding.is_full_range {
        true => (0.0, 256.0 * step - 1.0),
        false => (16.0 * step, 219.0 * step),
    };
    move |sample| (sample - black) / range
}

/// Maps a sample to between -0.5 and 0.5.
fn chroma_scale(planes: &Planes) -> impl Fn(f32) -> f32 {
    let step = (1 << (planes.bits - 8)) as f32;
    let range = match planes.coding.is_full_range {
        true => 256.0 * step - 1.0,
        false => 224.0 * step,
    };
    move |sample| (sample - 128.0 * step) / range
}

/// The shares of red and of blue in luma.
fn luma_weights(matrix: u8, primaries: u8) -> (f32, f32) {
    match (matrix, primaries) {
        (1, _) | (12, 1 | 2) => (0.2126, 0.0722),
        (4, _) => (0.3, 0.11),
        (7, _) => (0.212, 0.087),
        (9, _) | (12, 9) => (0.2627, 0.0593),
        (12, 12) => (0.229, 0.0793),
        _ => (0.299, 0.114),
    }
}

/// Chroma at a pixel, from the four samples around it.
fn interpolate(plane: &Plane, shift: [u32; 2], x: u32, y: u32) -> f32 {
    let around = |at: u32, shift: u32, length: u32| {
        let near = at >> shift;
        match at % 2 {
            0 => [near, near.saturating_sub(shift)],
            _ => [near, (near + shift).min(length - 1)],
        }
    };
    let [near_x, far_x] = around(x, shift[0], plane.width());
    let [near_y, far_y] = around(y, shift[1], plane.height());
    let row = |y| 0.75 * f32::from(plane[(near_x, y)][0]) + 0.25 * f32::from(plane[(far_x, y)][0]);
    0.75 * row(near_y) + 0.25 * row(far_y)
}
