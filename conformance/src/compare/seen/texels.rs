//! The texels that an upload gives, worked out when they are asked for.

use std::rc::Rc;

use webgl_native::Alpha;
use webgl_native::gl::{self, GLenum};

use super::streams::read_number;
use crate::recording::{Array, Picture};

/// WebGL 1 has the first four.
pub const UNPACK_SETTINGS: [GLenum; 9] = [
    gl::UNPACK_FLIP_Y_WEBGL,
    gl::UNPACK_PREMULTIPLY_ALPHA_WEBGL,
    gl::UNPACK_COLORSPACE_CONVERSION_WEBGL,
    gl::UNPACK_ALIGNMENT,
    gl::UNPACK_ROW_LENGTH,
    gl::UNPACK_IMAGE_HEIGHT,
    gl::UNPACK_SKIP_PIXELS,
    gl::UNPACK_SKIP_ROWS,
    gl::UNPACK_SKIP_IMAGES,
];

/// The values of [`UNPACK_SETTINGS`].
pub type Unpack = [usize; 9];

#[derive(PartialEq)]
pub enum Data {
    /// From this element on.
    Array(Array, i64),
    /// A pixel buffer, from this byte on.
    Buffer(Rc<Vec<u8>>, usize),
    Picture(Picture),
}

#[derive(PartialEq)]
pub struct Texels {
    pub format: GLenum,
    pub ty: GLenum,
    pub unpack: Unpack,
    pub data: Data,
}

impl Texels {
    /// Row `y` of layer `z` of an upload that is `width` by `height`, as a sampler would give it.
    pub fn row(&self, [width, height]: [usize; 2], y: usize, z: usize) -> Vec<[f64; 4]> {
        let [
            flip,
            premultiply,
            _,
            alignment,
            row_length,
            image_height,
            left,
            top,
            first,
        ] = self.unpack;
        let or = |setting, otherwise| if setting == 0 { otherwise } else { setting };
        let first_row = (first + z) * or(image_height, height) + top;
        let bytes = match &self.data {
            Data::Picture(picture) => return self.picture_row(picture, left, first_row + y, width),
            Data::Array(array, offset) => array.part(*offset, 0),
            Data::Buffer(bytes, start) => bytes.get(*start..),
        };
        let size = self.texel_size();
        let stride = (or(row_length, width) * size).next_multiple_of(alignment);
        let y = if flip != 0 { height - 1 - y } else { y };
        let row = bytes.and_then(|it| it.get((first_row + y) * stride + left * size..));
        let texel = |bytes| match self.as_sampled(self.components(bytes)) {
            [r, g, b, a] if premultiply != 0 => [r * a, g * a, b * a, a],
            texel => texel,
        };
        let texels = row.unwrap_or_default().chunks_exact(size);
        texels.take(width).map(texel).collect()
    }

    fn picture_row(&self, picture: &Picture, left: usize, y: usize, width: usize) -> Vec<[f64; 4]> {
        let Some(bitmap) = &picture.bitmap else {
            return Vec::new();
        };
        let [flip, premultiply, ..] = self.unpack.map(|it| it != 0);
        let obeys = picture.obeys_unpack_settings;
        let y = if flip && obeys {
            bitmap.height() as usize - 1 - y
        } else {
            y
        };
        let row = &bitmap.rgba().as_chunks::<4>().0[y * bitmap.width() as usize + left..][..width];
        let unit = if self.is_integer() { 255.0 } else { 1.0 };
        let texel = |bytes: &[u8; 4]| {
            let [r, g, b, a] = bytes.map(|it| f64::from(it) / 255.0);
            let scale = match bitmap.alpha() {
                Alpha::Straight if obeys && premultiply => a,
                Alpha::Premultiplied if obeys && !premultiply && a > 0.0 => a.recip(),
                _ => 1.0,
            };
            let [r, g, b] = [r, g, b].map(|it| (it * scale).min(1.0) * unit);
            self.as_sampled(match self.format {
                gl::ALPHA => [a; 4],
                gl::LUMINANCE_ALPHA => [r, a, 0.0, 0.0],
                _ => [r, g, b, a * unit],
            })
        };
        row.iter().map(texel).collect()
    }

    fn is_integer(&self) -> bool {
        matches!(
            self.format,
            gl::RED_INTEGER | gl::RG_INTEGER | gl::RGB_INTEGER | gl::RGBA_INTEGER
        )
    }

    fn channels(&self) -> usize {
        match self.format {
            gl::RGBA | gl::RGBA_INTEGER | gl::SRGB_ALPHA_EXT => 4,
            gl::RGB | gl::RGB_INTEGER | gl::SRGB_EXT => 3,
            gl::RG | gl::RG_INTEGER | gl::LUMINANCE_ALPHA => 2,
            _ => 1,
        }
    }

    fn texel_size(&self) -> usize {
        match self.ty {
            gl::BYTE | gl::UNSIGNED_BYTE => self.channels(),
            gl::SHORT | gl::UNSIGNED_SHORT | gl::HALF_FLOAT | gl::HALF_FLOAT_OES => {
                2 * self.channels()
            }
            gl::INT | gl::UNSIGNED_INT | gl::FLOAT => 4 * self.channels(),
            gl::UNSIGNED_SHORT_5_6_5 | gl::UNSIGNED_SHORT_4_4_4_4 | gl::UNSIGNED_SHORT_5_5_5_1 => 2,
            gl::FLOAT_32_UNSIGNED_INT_24_8_REV => 8,
            _ => 4,
        }
    }

    /// The numbers in one texel, in the order of its format.
    fn components(&self, texel: &[u8]) -> [f64; 4] {
        let word = || match *texel {
            [a, b] => u16::from_ne_bytes([a, b]).into(),
            _ => bytemuck::pod_read_unaligned::<u32>(&texel[..4]),
        };
        let fields = |places: [(u32, u32); 4]| {
            places.map(|(shift, bits)| {
                let most = (1 << bits) - 1;
                f64::from(word() >> shift & most)
                    / if self.is_integer() { 1.0 } else { most.into() }
            })
        };
        let small_float = |shift: u32, bits: u32| {
            half::f16::from_bits(((word() >> shift & ((1 << bits) - 1)) << (15 - bits)) as u16)
                .to_f64()
        };
        match self.ty {
            gl::UNSIGNED_SHORT_5_6_5 => fields([(11, 5), (5, 6), (0, 5), (0, 1)]),
            gl::UNSIGNED_SHORT_4_4_4_4 => fields([(12, 4), (8, 4), (4, 4), (0, 4)]),
            gl::UNSIGNED_SHORT_5_5_5_1 => fields([(11, 5), (6, 5), (1, 5), (0, 1)]),
            gl::UNSIGNED_INT_2_10_10_10_REV => fields([(0, 10), (10, 10), (20, 10), (30, 2)]),
            gl::UNSIGNED_INT_24_8 => fields([(8, 24); 4]),
            gl::UNSIGNED_INT_10F_11F_11F_REV => [
                small_float(0, 11),
                small_float(11, 11),
                small_float(22, 10),
                1.0,
            ],
            gl::UNSIGNED_INT_5_9_9_9_REV => {
                let scale = 511.0 * 2_f64.powi((word() >> 27) as i32 - 24);
                fields([(0, 9), (9, 9), (18, 9), (0, 1)]).map(|it| it * scale)
            }
            gl::FLOAT_32_UNSIGNED_INT_24_8_REV => [f32::from_bits(word()).into(); 4],
            ty => {
                [0, 1, 2, 3].map(|at| read_number(texel, at, ty, !self.is_integer()).unwrap_or(0.0))
            }
        }
    }

    fn as_sampled(&self, [x, y, z, w]: [f64; 4]) -> [f64; 4] {
        match (self.format, self.channels()) {
            (gl::ALPHA, _) => [0.0, 0.0, 0.0, x],
            (gl::LUMINANCE, _) => [x, x, x, 1.0],
            (gl::LUMINANCE_ALPHA, _) => [x, x, x, y],
            (_, 1) => [x, 0.0, 0.0, 1.0],
            (_, 2) => [x, y, 0.0, 1.0],
            (_, 3) => [x, y, z, 1.0],
            _ => [x, y, z, w],
        }
    }
}
