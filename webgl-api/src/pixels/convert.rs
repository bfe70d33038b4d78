//! Converts one row of pixels between any two colour packings.
//!
//! The common cases have loops that the compiler vectorises. The rest go through `f32`.

use std::iter::zip;

use super::texel::{RUN, decode, decode_integers, encode, encode_integers};
use crate::formats::Packing;

/// What happens to the colour channels on the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AlphaChange {
    None,
    Multiply,
    Divide,
}

pub(crate) fn convert_row(
    from: &Packing,
    source: &[u8],
    change: AlphaChange,
    to: &Packing,
    target: &mut [u8],
) {
    match change {
        AlphaChange::None if from == to => target.copy_from_slice(source),
        AlphaChange::Multiply if from == Packing::RGBA_BYTES && to == from => {
            premultiply(source, target)
        }
        AlphaChange::None if from == Packing::RGBA_BYTES && to == Packing::RGB_BYTES => {
            for (rgba, rgb) in source
                .as_chunks::<4>()
                .0
                .iter()
                .zip(target.as_chunks_mut().0)
            {
                *rgb = [rgba[0], rgba[1], rgba[2]];
            }
        }
        _ => {
            let targets = target.chunks_mut(RUN * to.pixel_size());
            for (source, target) in zip(source.chunks(RUN * from.pixel_size()), targets) {
                convert_run(from, source, change, to, target);
            }
        }
    }
}

fn convert_run(
    from: &Packing,
    source: &[u8],
    change: AlphaChange,
    to: &Packing,
    target: &mut [u8],
) {
    if change == AlphaChange::None && from.is_integer() && to.is_integer() {
        return encode_integers(to, &decode_integers(from, source), target);
    }
    let mut planes = decode(from, source);
    if change != AlphaChange::None {
        let scales = planes[3].map(|alpha| match change {
            AlphaChange::Multiply => alpha,
            _ if alpha != 0.0 => alpha.recip(),
            _ => 1.0,
        });
        for plane in &mut planes[..3] {
            zip(plane, scales).for_each(|(value, scale)| *value *= scale);
        }
    }
    encode(to, &planes, target);
}

/// Multiplies RGBA8 by its alpha, rounding to nearest. Each multiplication does two channels.
#[multiversion::multiversion(targets("x86_64+avx512bw", "x86_64+avx2"))]
fn premultiply(source: &[u8], target: &mut [u8]) {
    const EVEN_BYTES: u32 = 0x00FF_00FF;
    for (pixel, target) in zip(source.as_chunks().0, target.as_chunks_mut().0) {
        let pixel = u32::from_le_bytes(*pixel);
        // Leaves the results in the odd bytes.
        let scale = |pair: u32| {
            let product = pair * (pixel >> 24) + 0x0080_0080;
            (product + (product >> 8 & EVEN_BYTES)) & !EVEN_BYTES
        };
        let (red_blue, green_one) = (pixel & EVEN_BYTES, pixel >> 8 & 0xFF | 0xFF << 16);
        *target = (scale(red_blue) >> 8 | scale(green_one)).to_le_bytes();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gl;

    #[test]
    fn premultiplying_rounds_every_pair_to_nearest() {
        for alpha in 0..=255_u8 {
            let source: Vec<u8> = (0..=255).flat_map(|v| [v, 255 - v, v / 2, alpha]).collect();
            let mut target = vec![0; source.len()];
            premultiply(&source, &mut target);
            let scale = |value: u8| (f64::from(value) * f64::from(alpha) / 255.0).round() as u8;
            for (from, to) in source.chunks(4).zip(target.chunks(4)) {
                assert_eq!(to, [scale(from[0]), scale(from[1]), scale(from[2]), alpha]);
            }
        }
    }

    #[test]
    fn wide_and_packed_types_keep_their_values() {
        let convert = |from: Packing, source: &[u8], to: Packing| {
            let mut texel = vec![0; to.pixel_size()];
            convert_row(&from, source, AlphaChange::None, &to, &mut texel);
            texel
        };
        let floats = || Packing::of(gl::RGBA, gl::FLOAT);
        let small = || Packing::of(gl::RGB, gl::UNSIGNED_INT_10F_11F_11F_REV);
        let word = convert(
            floats(),
            bytemuck::bytes_of(&[1.0_f32, -2.0, 0.75, 1.0]),
            small(),
        );
        assert_eq!(word, (0x3C0_u32 | 0x1D0 << 22).to_ne_bytes());
        assert_eq!(
            convert(small(), &word, floats()),
            bytemuck::bytes_of(&[1.0_f32, 0.0, 0.75, 1.0])
        );

        let tens = Packing::of(gl::RGBA, gl::UNSIGNED_INT_2_10_10_10_REV);
        let word = convert(
            Packing::of(gl::RGBA, gl::UNSIGNED_BYTE),
            &[255, 0, 51, 255],
            tens,
        );
        assert_eq!(word, (1023_u32 | 205 << 20 | 3 << 30).to_ne_bytes());

        let ints = [i32::MIN + 1, -3, 0, 1];
        let pair = Packing::of(gl::RG_INTEGER, gl::INT);
        let kept = convert(
            Packing::of(gl::RGBA_INTEGER, gl::INT),
            bytemuck::bytes_of(&ints),
            pair,
        );
        assert_eq!(kept, bytemuck::cast_slice::<_, u8>(&ints[..2]));
    }

    #[test]
    fn a_row_of_any_length_converts_as_its_pixels_do() {
        let source: Vec<u8> = (0..(2 * RUN + 3) * 4).map(|at| (at * 7) as u8).collect();
        for to in [
            Packing::of(gl::RG, gl::UNSIGNED_BYTE),
            Packing::of(gl::RGB, gl::HALF_FLOAT),
            Packing::of(gl::RGBA, gl::FLOAT),
            Packing::of(gl::RGBA, gl::UNSIGNED_SHORT_5_5_5_1),
            Packing::of(gl::RGB, gl::UNSIGNED_INT_10F_11F_11F_REV),
        ] {
            let convert = |source: &[u8]| {
                let mut target = vec![0; source.len() / 4 * to.pixel_size()];
                convert_row(
                    Packing::RGBA_BYTES,
                    source,
                    AlphaChange::Multiply,
                    &to,
                    &mut target,
                );
                target
            };
            let singly: Vec<_> = source.chunks(4).flat_map(convert).collect();
            assert_eq!(convert(&source), singly, "{to:?}");
        }
    }

    #[test]
    fn each_format_takes_the_channels_that_the_spec_names() {
        let convert = |format, ty| {
            let to = &Packing::of(format, ty);
            let mut texel = vec![0; to.pixel_size()];
            convert_row(
                Packing::RGBA_BYTES,
                &[255, 128, 0, 51],
                AlphaChange::None,
                to,
                &mut texel,
            );
            texel
        };
        assert_eq!(convert(gl::RGB, gl::UNSIGNED_BYTE), [255, 128, 0]);
        assert_eq!(convert(gl::LUMINANCE_ALPHA, gl::UNSIGNED_BYTE), [255, 51]);
        assert_eq!(convert(gl::ALPHA, gl::FLOAT), 0.2_f32.to_ne_bytes());
        assert_eq!(
            convert(gl::LUMINANCE, gl::HALF_FLOAT_OES),
            0x3C00_u16.to_ne_bytes()
        );
        assert_eq!(
            convert(gl::RGB, gl::UNSIGNED_SHORT_5_6_5),
            0xFC00_u16.to_ne_bytes()
        );
        assert_eq!(
            convert(gl::RGBA, gl::UNSIGNED_SHORT_4_4_4_4),
            0xF803_u16.to_ne_bytes()
        );
        assert_eq!(
            convert(gl::RGBA, gl::UNSIGNED_SHORT_5_5_5_1),
            0xFC00_u16.to_ne_bytes()
        );
    }
}
