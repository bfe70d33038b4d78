//! The table of uncompressed texture formats.

use crate::{
    ElementType,
    diagnostics::{InvalidOperation, Result, bad_enum},
    extensions::{ExtensionId, ExtensionSet},
    gl::{self, GLenum, Named},
};

/// How a colour channel's bits stand for a number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    /// From 0 to 1, evenly.
    #[default]
    Linear,
    /// From 0 to 1, on the sRGB curve.
    Srgb,
    /// A 16-bit or 32-bit float.
    Float,
}

/// How many bits each channel of an image has. Luminance counts as red.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Channels {
    /// Red, green, blue and alpha.
    pub color: [u8; 4],
    /// Depth.
    pub depth: u8,
    /// Stencil.
    pub stencil: u8,
    /// What the colour bits mean.
    pub encoding: Encoding,
}

impl Channels {
    pub(crate) const fn color(color: [u8; 4], encoding: Encoding) -> Self {
        Self {
            color,
            depth: 0,
            stencil: 0,
            encoding,
        }
    }

    pub(crate) const fn depth_stencil(depth: u8, stencil: u8) -> Self {
        Self {
            color: [0; 4],
            depth,
            stencil,
            encoding: Encoding::Linear,
        }
    }

    /// Where an image with these channels is attached: a depth or stencil attachment, or else the
    /// first colour attachment.
    pub fn attachment(self) -> GLenum {
        match (self.depth, self.stencil) {
            (0, 0) => gl::COLOR_ATTACHMENT0,
            (_, 0) => gl::DEPTH_ATTACHMENT,
            (0, _) => gl::STENCIL_ATTACHMENT,
            _ => gl::DEPTH_STENCIL_ATTACHMENT,
        }
    }

    /// The format that `read_pixels` gives for a colour buffer with these channels.
    pub fn read_format(self) -> &'static Format {
        if self.encoding == Encoding::Float {
            Format::RGBA32F
        } else {
            Format::RGBA8
        }
    }
}

/// When something can be done with a format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Availability {
    Always,
    With(ExtensionId),
    Never,
}
use Availability::{Always, Never, With};

impl Availability {
    pub fn holds(self, enabled: ExtensionSet) -> bool {
        match self {
            Always => true,
            With(extension) => enabled.contains(extension),
            Never => false,
        }
    }

    /// Checks that a constant with this availability may be given for `argument`.
    pub fn require(self, enabled: ExtensionSet, argument: &'static str, value: GLenum) -> Result {
        match self {
            With(extension) => enabled.require(extension, argument, value),
            _ => Ok(()),
        }
    }
}

/// A pair of format and type that `tex_image_2d` accepts.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Format {
    /// WebGL's `format`, which is also its `internalformat`.
    pub format: GLenum,
    /// WebGL's `type`.
    pub ty: GLenum,
    /// What a texel holds.
    pub channels: Channels,
    pub(crate) available: Availability,
    pub(crate) renderable: Availability,
    pub(crate) filterable: Availability,
}

/// A format whose channels each have `bits` bits.
const fn uniform(format: GLenum, ty: GLenum, bits: u8, encoding: Encoding) -> Format {
    let color = match format {
        gl::ALPHA => [0, 0, 0, bits],
        gl::LUMINANCE => [bits, 0, 0, 0],
        gl::LUMINANCE_ALPHA => [bits, 0, 0, bits],
        gl::RGB | gl::SRGB_EXT => [bits, bits, bits, 0],
        _ => [bits; 4],
    };
    let channels = Channels::color(color, encoding);
    Format {
        format,
        ty,
        channels,
        available: Always,
        renderable: Never,
        filterable: Always,
    }
}

const fn bytes(format: GLenum, renderable: Availability) -> Format {
    Format {
        renderable,
        ..uniform(format, gl::UNSIGNED_BYTE, 8, Encoding::Linear)
    }
}

const fn packed(format: GLenum, ty: GLenum, bits: [u8; 4]) -> Format {
    Format {
        ty,
        channels: Channels::color(bits, Encoding::Linear),
        ..bytes(format, Always)
    }
}

const fn srgb(format: GLenum, renderable: Availability) -> Format {
    let available = With(ExtensionId::ExtSrgb);
    Format {
        available,
        renderable,
        ..uniform(format, gl::UNSIGNED_BYTE, 8, Encoding::Srgb)
    }
}

const fn float(format: GLenum, renderable: Availability) -> Format {
    Format {
        available: With(ExtensionId::OesTextureFloat),
        renderable,
        filterable: With(ExtensionId::OesTextureFloatLinear),
        ..uniform(format, gl::FLOAT, 32, Encoding::Float)
    }
}

const fn half(format: GLenum, renderable: Availability) -> Format {
    Format {
        available: With(ExtensionId::OesTextureHalfFloat),
        renderable,
        filterable: With(ExtensionId::OesTextureHalfFloatLinear),
        ..uniform(format, gl::HALF_FLOAT_OES, 16, Encoding::Float)
    }
}

const fn depth(format: GLenum, ty: GLenum, depth: u8, stencil: u8) -> Format {
    let channels = Channels::depth_stencil(depth, stencil);
    let available = With(ExtensionId::WebglDepthTexture);
    Format {
        format,
        ty,
        channels,
        available,
        renderable: Always,
        filterable: Always,
    }
}

const RGBA8: Format = bytes(gl::RGBA, Always);
const RGB8: Format = bytes(gl::RGB, Always);
const SRGB8_ALPHA8: Format = srgb(gl::SRGB_ALPHA_EXT, Always);
const RGBA16F: Format = half(gl::RGBA, With(ExtensionId::ExtColorBufferHalfFloat));
const RGBA32F: Format = float(gl::RGBA, With(ExtensionId::WebglColorBufferFloat));

static FORMATS: [Format; 23] = [
    RGBA8,
    RGB8,
    bytes(gl::LUMINANCE_ALPHA, Never),
    bytes(gl::LUMINANCE, Never),
    bytes(gl::ALPHA, Never),
    packed(gl::RGB, gl::UNSIGNED_SHORT_5_6_5, [5, 6, 5, 0]),
    packed(gl::RGBA, gl::UNSIGNED_SHORT_4_4_4_4, [4, 4, 4, 4]),
    packed(gl::RGBA, gl::UNSIGNED_SHORT_5_5_5_1, [5, 5, 5, 1]),
    SRGB8_ALPHA8,
    srgb(gl::SRGB_EXT, Never),
    RGBA32F,
    float(gl::RGB, With(ExtensionId::WebglColorBufferFloat)),
    float(gl::LUMINANCE_ALPHA, Never),
    float(gl::LUMINANCE, Never),
    float(gl::ALPHA, Never),
    RGBA16F,
    half(gl::RGB, With(ExtensionId::ExtColorBufferHalfFloat)),
    half(gl::LUMINANCE_ALPHA, Never),
    half(gl::LUMINANCE, Never),
    half(gl::ALPHA, Never),
    depth(gl::DEPTH_COMPONENT, gl::UNSIGNED_SHORT, 16, 0),
    depth(gl::DEPTH_COMPONENT, gl::UNSIGNED_INT, 24, 0),
    depth(gl::DEPTH_STENCIL, gl::UNSIGNED_INT_24_8_WEBGL, 24, 8),
];

impl Format {
    /// `RGBA` and `UNSIGNED_BYTE`.
    pub const RGBA8: &Self = &RGBA8;
    pub(crate) const SRGB8_ALPHA8: &Self = &SRGB8_ALPHA8;
    pub(crate) const RGBA16F: &Self = &RGBA16F;
    pub(crate) const RGB8: &Self = &RGB8;
    /// `RGBA` and `FLOAT`.
    pub const RGBA32F: &Self = &RGBA32F;

    /// The row for this pair, whichever extensions are enabled.
    pub(crate) fn get(format: GLenum, ty: GLenum) -> Option<&'static Self> {
        FORMATS
            .iter()
            .find(|row| row.format == format && row.ty == ty)
    }

    /// The row for this pair, or the error that `tex_image_2d` gives for it.
    pub(crate) fn find(format: GLenum, ty: GLenum, enabled: ExtensionSet) -> Result<&'static Self> {
        Self::check_format("format", format, enabled)?;
        Self::check_type(ty, enabled)?;
        let mismatch = InvalidOperation::FormatAndType {
            format: Named(format),
            ty: Named(ty),
        };
        Ok(Self::get(format, ty).ok_or(mismatch)?)
    }

    /// Checks that `format` goes with some type. Its first row is the one that needs least.
    pub(crate) fn check_format(
        argument: &'static str,
        format: GLenum,
        enabled: ExtensionSet,
    ) -> Result {
        let expected = "RGBA, RGB, LUMINANCE_ALPHA, LUMINANCE or ALPHA";
        let row = FORMATS.iter().find(|row| row.format == format);
        let row = row.ok_or_else(|| bad_enum(argument, format, expected))?;
        row.available.require(enabled, argument, format)
    }

    /// Checks that `ty` goes with some format.
    pub(crate) fn check_type(ty: GLenum, enabled: ExtensionSet) -> Result {
        let expected = "UNSIGNED_BYTE, or UNSIGNED_SHORT_5_6_5, _4_4_4_4 or _5_5_5_1";
        let row = FORMATS.iter().find(|row| row.ty == ty);
        let row = row.ok_or_else(|| bad_enum("type", ty, expected))?;
        row.available.require(enabled, "type", ty)
    }

    /// The bytes in one texel of the user's data.
    pub fn texel_size(&self) -> usize {
        match self.ty {
            gl::UNSIGNED_INT => 4,
            _ => {
                let Channels {
                    color,
                    depth,
                    stencil,
                    ..
                } = self.channels;
                usize::from(color.iter().sum::<u8>() + depth + stencil) / 8
            }
        }
    }

    pub(crate) fn is_depth(&self) -> bool {
        self.channels.depth > 0
    }

    /// Checks that an array of `found` may hold texels of this format.
    pub(crate) fn check_array(&self, found: ElementType) -> Result {
        let expected = match self.ty {
            gl::UNSIGNED_BYTE => ElementType::U8,
            gl::FLOAT => ElementType::F32,
            gl::UNSIGNED_INT | gl::UNSIGNED_INT_24_8_WEBGL => ElementType::U32,
            _ => ElementType::U16,
        };
        if found == expected {
            return Ok(());
        }
        Err(InvalidOperation::ArrayType {
            ty: Named(self.ty),
            expected,
            found,
        }
        .into())
    }
}
