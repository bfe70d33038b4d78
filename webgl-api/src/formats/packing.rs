//! How pixels lie in a caller's memory.

use super::{Channels, Encoding};
use crate::{
    ElementType::{self, F32, I8, I16, I32, Other, U8, U16, U32},
    diagnostics::{InvalidOperation, Result, ensure},
    gl::{self, GLenum, Named},
};

/// A `format` and a `type` that go together, as `tex_image_2d` and `read_pixels` take them.
#[derive(Debug, Eq)]
#[non_exhaustive]
pub struct Packing {
    /// Which channels a pixel has.
    pub format: GLenum,
    /// How they are written.
    pub ty: GLenum,
    /// The bits of red, green, blue and alpha. Luminance counts as red.
    pub(crate) color: [u8; 4],
    pixel_size: u8,
    /// The typed array that holds such pixels.
    pub(crate) array: ElementType,
}

impl PartialEq for Packing {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        (self.format, self.ty) == (other.format, other.ty)
    }
}

impl Packing {
    /// Four bytes, as a picture has them.
    pub const RGBA_BYTES: &Self = &Self::of(gl::RGBA, gl::UNSIGNED_BYTE);
    pub(crate) const RGB_BYTES: &Self = &Self::of(gl::RGB, gl::UNSIGNED_BYTE);

    /// For the tables, which have only formats and types that go together.
    pub(crate) const fn of(format: GLenum, ty: GLenum) -> Self {
        let (array, packed) = match ty {
            gl::UNSIGNED_BYTE => (U8, None),
            gl::BYTE => (I8, None),
            gl::UNSIGNED_SHORT | gl::HALF_FLOAT | gl::HALF_FLOAT_OES => (U16, None),
            gl::SHORT => (I16, None),
            gl::UNSIGNED_INT | gl::UNSIGNED_INT_24_8 => (U32, None),
            gl::INT => (I32, None),
            gl::FLOAT => (F32, None),
            gl::UNSIGNED_SHORT_5_6_5 => (U16, Some([5, 6, 5, 0])),
            gl::UNSIGNED_SHORT_4_4_4_4 => (U16, Some([4; 4])),
            gl::UNSIGNED_SHORT_5_5_5_1 => (U16, Some([5, 5, 5, 1])),
            gl::UNSIGNED_INT_2_10_10_10_REV => (U32, Some([10, 10, 10, 2])),
            gl::UNSIGNED_INT_10F_11F_11F_REV => (U32, Some([11, 11, 10, 0])),
            gl::UNSIGNED_INT_5_9_9_9_REV => (U32, Some([9, 9, 9, 0])),
            // No typed array holds these.
            gl::FLOAT_32_UNSIGNED_INT_24_8_REV => {
                return Self {
                    format,
                    ty,
                    color: [0; 4],
                    pixel_size: 8,
                    array: Other,
                };
            }
            _ => panic!("not a type of pixel"),
        };
        let size = array.size() as u8;
        let (color, elements) = match packed {
            Some(color) => (color, 1),
            None => channels_of(format, 8 * size),
        };
        Self {
            format,
            ty,
            color,
            pixel_size: size * elements,
            array,
        }
    }

    /// What every driver can read from a colour buffer with these channels, with nothing lost.
    pub fn read_from(channels: Channels) -> &'static Self {
        match (channels.encoding, channels.color[0]) {
            (Encoding::Float, _) => &const { Self::of(gl::RGBA, gl::FLOAT) },
            (Encoding::Int, _) => &const { Self::of(gl::RGBA_INTEGER, gl::INT) },
            (Encoding::Uint, _) => &const { Self::of(gl::RGBA_INTEGER, gl::UNSIGNED_INT) },
            (Encoding::Signed, 16) => &const { Self::of(gl::RGBA, gl::SHORT) },
            (Encoding::Signed, _) => &const { Self::of(gl::RGBA, gl::BYTE) },
            (_, 16) => &const { Self::of(gl::RGBA, gl::UNSIGNED_SHORT) },
            (_, 10) => &const { Self::of(gl::RGBA, gl::UNSIGNED_INT_2_10_10_10_REV) },
            _ => Self::RGBA_BYTES,
        }
    }

    pub(crate) fn is_depth(&self) -> bool {
        self.color == [0; 4]
    }

    /// Whether its numbers are taken as they are, and not as fractions.
    pub(crate) fn is_integer(&self) -> bool {
        matches!(
            self.format,
            gl::RED_INTEGER | gl::RG_INTEGER | gl::RGB_INTEGER | gl::RGBA_INTEGER
        )
    }

    /// Whether a picture's pixels can be converted to it.
    pub(crate) fn takes_pictures(&self) -> bool {
        !self.is_depth()
            && match self.ty {
                gl::UNSIGNED_INT_2_10_10_10_REV => !self.is_integer(),
                gl::BYTE
                | gl::UNSIGNED_SHORT..=gl::UNSIGNED_INT
                | gl::SHORT
                | gl::UNSIGNED_INT_5_9_9_9_REV => false,
                _ => true,
            }
    }

    /// The bytes in one pixel.
    pub fn pixel_size(&self) -> usize {
        self.pixel_size.into()
    }

    /// What an offset into a pixel buffer must be a multiple of.
    pub(crate) fn element_size(&self) -> u32 {
        match self.array {
            Other => self.pixel_size.into(),
            array => array.size() as u32,
        }
    }

    /// Checks that an array of `found` may hold such pixels.
    #[inline]
    pub(crate) fn check_array(&self, found: ElementType) -> Result {
        let (ty, expected) = (Named(self.ty), self.array);
        ensure!(
            found == expected && found != Other,
            InvalidOperation::ArrayType {
                ty,
                expected,
                found
            }
        );
        Ok(())
    }
}

/// The channels of a format that has `bits` in each, and how many they are. Depth counts as one.
pub(super) const fn channels_of(format: GLenum, bits: u8) -> ([u8; 4], u8) {
    match format {
        gl::DEPTH_COMPONENT | gl::DEPTH_STENCIL => ([0; 4], 1),
        gl::ALPHA => ([0, 0, 0, bits], 1),
        gl::LUMINANCE | gl::RED | gl::RED_INTEGER => ([bits, 0, 0, 0], 1),
        gl::LUMINANCE_ALPHA => ([bits, 0, 0, bits], 2),
        gl::RG | gl::RG_INTEGER => ([bits, bits, 0, 0], 2),
        gl::RGB | gl::RGB_INTEGER | gl::SRGB_EXT => ([bits, bits, bits, 0], 3),
        _ => ([bits; 4], 4),
    }
}
