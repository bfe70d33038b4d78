//! The table of ways in which pixels lie in a caller's memory.

use super::{
    Availability::{self, Always, With},
    Channels, Encoding,
};
use crate::{
    ElementType::{self, F32, U8, U16, U32},
    diagnostics::{InvalidOperation, Result, bad_enum, ensure},
    gl::{self, GLenum, Named},
    registry::{ExtensionId::*, ExtensionSet},
};

/// A `format` and a `type` that go together, as `tex_image_2d` and `read_pixels` take them.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Packing {
    /// Which channels a pixel has.
    pub format: GLenum,
    /// How they are written.
    pub ty: GLenum,
    /// The bits of red, green, blue and alpha, which lie in that order. Luminance counts as red.
    pub(crate) color: [u8; 4],
    pixel_size: u8,
    /// The typed array that holds such pixels.
    array: ElementType,
    available: Availability,
}

/// Pixels with one element of the array for each channel.
const fn plain(format: GLenum, ty: GLenum, array: ElementType, available: Availability) -> Packing {
    let size = match array {
        U8 => 1,
        U16 => 2,
        _ => 4,
    };
    let bits = 8 * size;
    let (color, channels) = match format {
        gl::DEPTH_COMPONENT | gl::DEPTH_STENCIL => ([0; 4], 1),
        gl::ALPHA => ([0, 0, 0, bits], 1),
        gl::LUMINANCE => ([bits, 0, 0, 0], 1),
        gl::LUMINANCE_ALPHA => ([bits, 0, 0, bits], 2),
        gl::RGB | gl::SRGB_EXT => ([bits, bits, bits, 0], 3),
        _ => ([bits; 4], 4),
    };
    Packing {
        format,
        ty,
        color,
        pixel_size: size * channels,
        array,
        available,
    }
}

const fn bytes(format: GLenum, available: Availability) -> Packing {
    plain(format, gl::UNSIGNED_BYTE, U8, available)
}

const fn floats(format: GLenum) -> Packing {
    plain(format, gl::FLOAT, F32, With(OesTextureFloat))
}

const fn halves(format: GLenum) -> Packing {
    plain(format, gl::HALF_FLOAT_OES, U16, With(OesTextureHalfFloat))
}

const fn depth(format: GLenum, ty: GLenum, array: ElementType) -> Packing {
    plain(format, ty, array, With(WebglDepthTexture))
}

/// Pixels with all their channels in one 16-bit word.
const fn packed(format: GLenum, ty: GLenum, color: [u8; 4]) -> Packing {
    Packing {
        color,
        pixel_size: 2,
        ..plain(format, ty, U16, Always)
    }
}

macro_rules! packings {
    ($($name:ident = $row:expr;)*) => {
        impl Packing {$(
            #[doc = concat!("`", stringify!($row), "`")]
            pub const $name: &Self = &$row;
        )*}

        /// The first row with a format, or with a type, is the one that needs least.
        static PACKINGS: &[&Packing] = &[$(Packing::$name),*];
    };
}

packings! {
    RGBA_BYTES = bytes(gl::RGBA, Always);
    RGB_BYTES = bytes(gl::RGB, Always);
    LUMINANCE_ALPHA_BYTES = bytes(gl::LUMINANCE_ALPHA, Always);
    LUMINANCE_BYTES = bytes(gl::LUMINANCE, Always);
    ALPHA_BYTES = bytes(gl::ALPHA, Always);
    RGB_565 = packed(gl::RGB, gl::UNSIGNED_SHORT_5_6_5, [5, 6, 5, 0]);
    RGBA_4444 = packed(gl::RGBA, gl::UNSIGNED_SHORT_4_4_4_4, [4; 4]);
    RGBA_5551 = packed(gl::RGBA, gl::UNSIGNED_SHORT_5_5_5_1, [5, 5, 5, 1]);
    SRGB_ALPHA_BYTES = bytes(gl::SRGB_ALPHA_EXT, With(ExtSrgb));
    SRGB_BYTES = bytes(gl::SRGB_EXT, With(ExtSrgb));
    RGBA_FLOATS = floats(gl::RGBA);
    RGB_FLOATS = floats(gl::RGB);
    LUMINANCE_ALPHA_FLOATS = floats(gl::LUMINANCE_ALPHA);
    LUMINANCE_FLOATS = floats(gl::LUMINANCE);
    ALPHA_FLOATS = floats(gl::ALPHA);
    RGBA_HALVES = halves(gl::RGBA);
    RGB_HALVES = halves(gl::RGB);
    LUMINANCE_ALPHA_HALVES = halves(gl::LUMINANCE_ALPHA);
    LUMINANCE_HALVES = halves(gl::LUMINANCE);
    ALPHA_HALVES = halves(gl::ALPHA);
    DEPTH_SHORTS = depth(gl::DEPTH_COMPONENT, gl::UNSIGNED_SHORT, U16);
    DEPTH_INTS = depth(gl::DEPTH_COMPONENT, gl::UNSIGNED_INT, U32);
    DEPTH_STENCIL_24_8 = depth(gl::DEPTH_STENCIL, gl::UNSIGNED_INT_24_8_WEBGL, U32);
}

impl Packing {
    /// What `read_pixels` gives for a colour buffer with these channels.
    pub fn read_from(channels: Channels) -> &'static Self {
        match channels.encoding {
            Encoding::Float => Self::RGBA_FLOATS,
            Encoding::Linear | Encoding::Srgb => Self::RGBA_BYTES,
        }
    }

    /// The row for this format and type, whichever extensions are enabled.
    pub(crate) fn get(format: GLenum, ty: GLenum) -> Option<&'static Self> {
        let mut rows = PACKINGS.iter().copied();
        rows.find(|row| row.format == format && row.ty == ty)
    }

    /// The row for this format and type, or the error that `tex_image_2d` gives for them.
    pub(crate) fn find(format: GLenum, ty: GLenum, enabled: ExtensionSet) -> Result<&'static Self> {
        Self::check_format("format", format, enabled)?;
        Self::check_type(ty, enabled)?;
        let mismatch = InvalidOperation::FormatAndType {
            format: Named(format),
            ty: Named(ty),
        };
        Ok(Self::get(format, ty).ok_or(mismatch)?)
    }

    /// Checks that `format` goes with some type.
    pub(crate) fn check_format(
        argument: &'static str,
        format: GLenum,
        enabled: ExtensionSet,
    ) -> Result {
        let expected = "RGBA, RGB, LUMINANCE_ALPHA, LUMINANCE or ALPHA";
        let row = PACKINGS.iter().find(|row| row.format == format);
        let row = row.ok_or_else(|| bad_enum(argument, format, expected))?;
        row.available.require(enabled, argument, format)
    }

    /// Checks that `ty` goes with some format.
    pub(crate) fn check_type(ty: GLenum, enabled: ExtensionSet) -> Result {
        let expected = "UNSIGNED_BYTE, or UNSIGNED_SHORT_5_6_5, _4_4_4_4 or _5_5_5_1";
        let row = PACKINGS.iter().find(|row| row.ty == ty);
        let row = row.ok_or_else(|| bad_enum("type", ty, expected))?;
        row.available.require(enabled, "type", ty)
    }

    pub(crate) fn is_depth(&self) -> bool {
        self.color == [0; 4]
    }

    /// The bytes in one pixel.
    pub fn pixel_size(&self) -> usize {
        self.pixel_size.into()
    }

    /// Checks that an array of `found` may hold such pixels.
    pub(crate) fn check_array(&self, found: ElementType) -> Result {
        let (ty, expected) = (Named(self.ty), self.array);
        ensure!(
            found == expected,
            InvalidOperation::ArrayType {
                ty,
                expected,
                found
            }
        );
        Ok(())
    }
}
