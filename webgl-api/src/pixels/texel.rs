//! Reads and writes the channels of one pixel, in any colour packing.

use half::f16;

use crate::{ElementType, formats::Packing, gl};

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

    fn word(self, packing: &Packing, texel: &[u8]) -> u32 {
        match packing.array.size() {
            1 => texel[self.element].into(),
            2 => u16::from_ne_bytes(texel.as_chunks().0[self.element]).into(),
            _ => u32::from_ne_bytes(texel.as_chunks().0[self.element]),
        }
    }

    fn read(self, packing: &Packing, texel: &[u8]) -> i64 {
        let (value, spare) = (
            self.word(packing, texel) >> self.shift & self.mask(),
            32 - self.bits,
        );
        match is_signed(packing) {
            true => ((value << spare).cast_signed() >> spare).into(),
            false => value.into(),
        }
    }

    fn write(self, packing: &Packing, value: i64, texel: &mut [u8]) {
        let others = self.word(packing, texel) & !(self.mask() << self.shift);
        let word = others | (value as u32 & self.mask()) << self.shift;
        match packing.array.size() {
            1 => texel[self.element] = word as u8,
            2 => texel.as_chunks_mut().0[self.element] = (word as u16).to_ne_bytes(),
            _ => texel.as_chunks_mut().0[self.element] = word.to_ne_bytes(),
        }
    }
}

pub(super) fn decode_integers(packing: &Packing, texel: &[u8]) -> [i64; 4] {
    let mut color = [0, 0, 0, 1];
    for field in fields(packing) {
        color[field.channel] = field.read(packing, texel);
    }
    color
}

pub(super) fn encode_integers(packing: &Packing, color: [i64; 4], texel: &mut [u8]) {
    fields(packing).for_each(|field| field.write(packing, color[field.channel], texel));
}

/// Integers become fractions of their largest value. Nothing is converted from a shared exponent,
/// which has no alpha and cannot be read back.
pub(super) fn decode(packing: &Packing, texel: &[u8]) -> [f32; 4] {
    let mut color = [0.0, 0.0, 0.0, 1.0];
    for field in fields(packing) {
        let value = field.read(packing, texel);
        color[field.channel] = match packing.ty {
            gl::FLOAT => f32::from_bits(value as u32),
            gl::HALF_FLOAT | gl::HALF_FLOAT_OES => f16::from_bits(value as u16).to_f32(),
            // These are halves with no sign and a shorter fraction.
            gl::UNSIGNED_INT_10F_11F_11F_REV => {
                f16::from_bits((value as u16) << (15 - field.bits)).to_f32()
            }
            _ => (value as f32 / field.one(packing)).max(-1.0),
        };
    }
    color
}

pub(super) fn encode(packing: &Packing, color: [f32; 4], texel: &mut [u8]) {
    let byte = |value: f32| (value * 255.0 + 0.5) as u8;
    for field in fields(packing) {
        let value = color[field.channel];
        let stored = match packing.ty {
            gl::UNSIGNED_BYTE => byte(value).into(),
            gl::FLOAT => value.to_bits().into(),
            gl::HALF_FLOAT | gl::HALF_FLOAT_OES => f16::from_f32(value).to_bits().into(),
            gl::UNSIGNED_INT_10F_11F_11F_REV => {
                let half = f16::from_f32(if value < 0.0 { 0.0 } else { value.abs() });
                (half.to_bits() >> (15 - field.bits)).into()
            }
            // Browsers keep the top bits of the byte, without rounding.
            gl::UNSIGNED_SHORT_5_6_5 | gl::UNSIGNED_SHORT_4_4_4_4 | gl::UNSIGNED_SHORT_5_5_5_1 => {
                (byte(value) >> (8 - field.bits)).into()
            }
            _ => {
                let one = field.one(packing);
                let least = if is_signed(packing) { -one } else { 0.0 };
                let most = i64::from(field.mask() >> u32::from(is_signed(packing)));
                ((value * one).round().max(least) as i64).clamp(-most, most)
            }
        };
        field.write(packing, stored, texel);
    }
}
