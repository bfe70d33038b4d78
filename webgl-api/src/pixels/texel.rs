//! Reads and writes the channels of pixels, in any colour packing.

use std::iter::zip;

use half::f16;
use half::slice::HalfFloatSliceExt;

use crate::{ElementType, formats::Packing, gl};

/// The most pixels that are taken at once. Each step is a short loop over one of their channels, so
/// that what depends on the packing is decided once for them all.
pub(super) const RUN: usize = 64;

/// The red, green, blue and alpha of a run of pixels.
pub(super) type Planes<T> = [[T; RUN]; 4];

/// One channel of a packing.
#[derive(Clone, Copy)]
struct Field {
    /// Red, green, blue or alpha.
    channel: usize,
    bits: u32,
    /// The element of the array that holds it, and its lowest bit there.
    element: usize,
    shift: u32,
}

fn fields(packing: &Packing) -> impl Iterator<Item = Field> {
    let is_packed = packing.pixel_size() == packing.array.size();
    // Types that are packed in 32 bits have red lowest, and those in 16 bits highest.
    let from_top = (packing.array == ElementType::U16).then_some(16);
    let present = packing
        .color
        .into_iter()
        .enumerate()
        .filter(|&(_, bits)| bits > 0);
    let mut used = 0;
    present.enumerate().map(move |(place, (channel, bits))| {
        let bits = u32::from(bits);
        used += bits;
        let (element, shift) = match is_packed {
            true => (0, from_top.map_or(used - bits, |top| top - used)),
            false => (place, 0),
        };
        Field {
            channel,
            bits,
            element,
            shift,
        }
    })
}

fn is_signed(packing: &Packing) -> bool {
    matches!(packing.ty, gl::BYTE | gl::SHORT | gl::INT)
}

impl Field {
    fn mask(self) -> u32 {
        u32::MAX >> (32 - self.bits)
    }

    /// The integer that stands for 1.
    fn one(self, packing: &Packing) -> f32 {
        (self.mask() >> u32::from(is_signed(packing))) as f32
    }

    /// The floats of 11 and 10 bits are halves with no sign and a shorter fraction.
    fn bits_lost_from_half(self) -> u32 {
        15_u32.saturating_sub(self.bits)
    }

    /// Puts what `take` makes of this channel of each texel in `results`.
    #[inline]
    fn read<T>(self, packing: &Packing, texels: &[u8], results: &mut [T], take: impl Fn(i64) -> T) {
        let spare = 32 - self.bits;
        let value = |word: u32| match word >> self.shift << spare {
            top if is_signed(packing) => take((top.cast_signed() >> spare).into()),
            top => take((top >> spare).into()),
        };
        let pairs = zip(texels.chunks_exact(packing.pixel_size()), results);
        let at = self.element;
        match packing.array.size() {
            1 => pairs.for_each(|(texel, it)| *it = value(texel[at].into())),
            2 => pairs.for_each(|(texel, it)| {
                *it = value(u16::from_ne_bytes(texel.as_chunks().0[at]).into())
            }),
            _ => pairs
                .for_each(|(texel, it)| *it = value(u32::from_ne_bytes(texel.as_chunks().0[at]))),
        }
    }

    /// Sets this channel of each texel to what `make` gives for its place in `values`.
    #[inline]
    fn write<T: Copy>(
        self,
        packing: &Packing,
        values: &[T],
        texels: &mut [u8],
        make: impl Fn(T) -> u32,
    ) {
        let mut words = [0; RUN];
        for (word, &value) in zip(&mut words, values) {
            *word = (make(value) & self.mask()) << self.shift;
        }
        let others = !(self.mask() << self.shift);
        let pairs = zip(texels.chunks_exact_mut(packing.pixel_size()), words);
        let at = self.element;
        match packing.array.size() {
            1 => pairs.for_each(|(texel, word)| texel[at] = word as u8),
            2 => pairs.for_each(|(texel, word)| {
                let old = &mut texel.as_chunks_mut().0[at];
                *old = (u16::from_ne_bytes(*old) & others as u16 | word as u16).to_ne_bytes();
            }),
            _ => pairs.for_each(|(texel, word)| {
                let old = &mut texel.as_chunks_mut().0[at];
                *old = (u32::from_ne_bytes(*old) & others | word).to_ne_bytes();
            }),
        }
    }
}

pub(super) fn decode_integers(packing: &Packing, texels: &[u8]) -> Planes<i64> {
    let mut planes = [0, 0, 0, 1].map(|it| [it; RUN]);
    for field in fields(packing) {
        field.read(packing, texels, &mut planes[field.channel], |value| value);
    }
    planes
}

pub(super) fn encode_integers(packing: &Packing, planes: &Planes<i64>, texels: &mut [u8]) {
    for field in fields(packing) {
        field.write(packing, &planes[field.channel], texels, |value| {
            value as u32
        });
    }
}

/// Integers become fractions of their largest value. Nothing is converted from a shared exponent,
/// which has no alpha and cannot be read back.
pub(super) fn decode(packing: &Packing, texels: &[u8]) -> Planes<f32> {
    let mut planes = [0.0, 0.0, 0.0, 1.0].map(|it| [it; RUN]);
    for field in fields(packing) {
        let plane = &mut planes[field.channel];
        match packing.ty {
            gl::FLOAT => field.read(packing, texels, plane, |bits| f32::from_bits(bits as u32)),
            gl::HALF_FLOAT | gl::HALF_FLOAT_OES | gl::UNSIGNED_INT_10F_11F_11F_REV => {
                let (mut halves, lost) = ([f16::ZERO; RUN], field.bits_lost_from_half());
                field.read(packing, texels, &mut halves, |bits| {
                    f16::from_bits((bits as u16) << lost)
                });
                halves.convert_to_f32_slice(plane);
            }
            _ => {
                field.read(packing, texels, plane, |value| value as f32);
                let one = field.one(packing);
                plane.iter_mut().for_each(|it| *it = (*it / one).max(-1.0));
            }
        }
    }
    planes
}

pub(super) fn encode(packing: &Packing, planes: &Planes<f32>, texels: &mut [u8]) {
    for field in fields(packing) {
        let plane = &planes[field.channel];
        match packing.ty {
            gl::FLOAT => field.write(packing, plane, texels, f32::to_bits),
            gl::HALF_FLOAT | gl::HALF_FLOAT_OES | gl::UNSIGNED_INT_10F_11F_11F_REV => {
                let (mut halves, lost) = ([f16::ZERO; RUN], field.bits_lost_from_half());
                halves.convert_from_f32_slice(plane);
                field.write(packing, &halves, texels, |half| {
                    match half.is_sign_negative() {
                        true if lost > 0 && !half.is_nan() => 0,
                        _ => (half.to_bits() >> lost).into(),
                    }
                });
            }
            // Browsers keep the top bits of the byte, without rounding.
            gl::UNSIGNED_BYTE
            | gl::UNSIGNED_SHORT_5_6_5
            | gl::UNSIGNED_SHORT_4_4_4_4
            | gl::UNSIGNED_SHORT_5_5_5_1 => {
                field.write(packing, plane, texels, |value| {
                    u32::from((value * 255.0 + 0.5) as u8) >> (8 - field.bits)
                });
            }
            _ => {
                let one = field.one(packing);
                let least = if is_signed(packing) { -one } else { 0.0 };
                let most = i64::from(field.mask() >> u32::from(is_signed(packing)));
                field.write(packing, plane, texels, |value| {
                    ((value * one).round().max(least) as i64).clamp(-most, most) as u32
                });
            }
        }
    }
}
