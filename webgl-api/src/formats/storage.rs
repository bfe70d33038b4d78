//! The table of ways in which the texels of a texture or renderbuffer are stored.

use super::{
    Availability::{self, All, Always, Any, Never, Webgl1, With},
    Channels,
    Encoding::{self, Float, Int, Linear, Signed, Srgb, Uint},
    packing::channels_of,
};
use crate::{
    gl::{self, GLenum},
    registry::{ExtensionId::*, ExtensionSet},
};

/// What an uncompressed image holds, and what can be done with it.
#[derive(Debug)]
#[non_exhaustive]
pub struct StorageFormat {
    /// GL's sized name for it, which tells it from every other.
    pub sized: GLenum,
    /// The unsized format that says which channels it has.
    pub base: GLenum,
    /// What a texel holds.
    pub channels: Channels,
    /// When it can be sampled with a `LINEAR` filter.
    pub(crate) filterable: Availability,
    /// When it can be attached to a framebuffer.
    pub(crate) renderable: Availability,
}

impl PartialEq for StorageFormat {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.sized == other.sized
    }
}

impl Eq for StorageFormat {}

/// A colour format with these bits, which cannot be rendered to.
const fn packed(sized: GLenum, base: GLenum, bits: [u8; 4], encoding: Encoding) -> StorageFormat {
    StorageFormat {
        sized,
        base,
        channels: Channels::color(bits, encoding),
        filterable: match (encoding, bits) {
            (Int | Uint, _) => Never,
            (Float, [16, ..] | [.., 16]) => With(OesTextureHalfFloatLinear),
            (Float, [32, ..] | [.., 32]) => With(OesTextureFloatLinear),
            _ => Always,
        },
        renderable: Never,
    }
}

/// As `packed`, with the same bits in each channel.
const fn color(sized: GLenum, base: GLenum, bits: u8, encoding: Encoding) -> StorageFormat {
    packed(sized, base, channels_of(base, bits).0, encoding)
}

const fn depth_stencil(sized: GLenum, base: GLenum, depth: u8, stencil: u8) -> StorageFormat {
    StorageFormat {
        sized,
        base,
        channels: Channels::depth_stencil(depth, stencil),
        filterable: Webgl1,
        renderable: Always,
    }
}

const FLOAT_TARGETS: Availability = Any(&[With(ExtColorBufferFloat), With(WebglColorBufferFloat)]);
const HALF_TARGETS: Availability = Any(&[With(ExtColorBufferFloat), With(ExtColorBufferHalfFloat)]);
const SNORM16_TARGETS: Availability = All(&[With(ExtTextureNorm16), With(ExtRenderSnorm)]);

macro_rules! storage_formats {
    ($($name:ident = $row:expr;)*) => {
        impl StorageFormat {
            $(
                #[doc = concat!("GL's `", stringify!($name), "`.")]
                pub const $name: &Self = &$row;
            )*

            /// Every format.
            pub const ALL: &[&Self] = &[$(Self::$name),*];
        }
    };
}

// WebGL has no names for the sized luminance and alpha formats.
storage_formats! {
    R8 = color(gl::R8, gl::RED, 8, Linear).rendered(Always);
    RG8 = color(gl::RG8, gl::RG, 8, Linear).rendered(Always);
    RGB8 = color(gl::RGB8, gl::RGB, 8, Linear).rendered(Always);
    RGBA8 = color(gl::RGBA8, gl::RGBA, 8, Linear).rendered(Always);
    RGB565 = packed(gl::RGB565, gl::RGB, [5, 6, 5, 0], Linear).rendered(Always);
    RGBA4 = color(gl::RGBA4, gl::RGBA, 4, Linear).rendered(Always);
    RGB5_A1 = packed(gl::RGB5_A1, gl::RGBA, [5, 5, 5, 1], Linear).rendered(Always);
    RGB10_A2 = packed(gl::RGB10_A2, gl::RGBA, [10, 10, 10, 2], Linear).rendered(Always);
    SRGB8 = color(gl::SRGB8, gl::SRGB_EXT, 8, Srgb);
    SRGB8_ALPHA8 = color(gl::SRGB8_ALPHA8, gl::SRGB_ALPHA_EXT, 8, Srgb).rendered(Always);
    ALPHA8 = color(0x803C, gl::ALPHA, 8, Linear);
    LUMINANCE8 = color(0x8040, gl::LUMINANCE, 8, Linear);
    LUMINANCE8_ALPHA8 = color(0x8045, gl::LUMINANCE_ALPHA, 8, Linear);
    R8_SNORM = color(gl::R8_SNORM, gl::RED, 8, Signed).rendered(With(ExtRenderSnorm));
    RG8_SNORM = color(gl::RG8_SNORM, gl::RG, 8, Signed).rendered(With(ExtRenderSnorm));
    RGB8_SNORM = color(gl::RGB8_SNORM, gl::RGB, 8, Signed);
    RGBA8_SNORM = color(gl::RGBA8_SNORM, gl::RGBA, 8, Signed).rendered(With(ExtRenderSnorm));
    R16 = color(gl::R16_EXT, gl::RED, 16, Linear).rendered(With(ExtTextureNorm16));
    RG16 = color(gl::RG16_EXT, gl::RG, 16, Linear).rendered(With(ExtTextureNorm16));
    RGB16 = color(gl::RGB16_EXT, gl::RGB, 16, Linear);
    RGBA16 = color(gl::RGBA16_EXT, gl::RGBA, 16, Linear).rendered(With(ExtTextureNorm16));
    R16_SNORM = color(gl::R16_SNORM_EXT, gl::RED, 16, Signed).rendered(SNORM16_TARGETS);
    RG16_SNORM = color(gl::RG16_SNORM_EXT, gl::RG, 16, Signed).rendered(SNORM16_TARGETS);
    RGB16_SNORM = color(gl::RGB16_SNORM_EXT, gl::RGB, 16, Signed);
    RGBA16_SNORM = color(gl::RGBA16_SNORM_EXT, gl::RGBA, 16, Signed).rendered(SNORM16_TARGETS);
    R16F = color(gl::R16F, gl::RED, 16, Float).rendered(HALF_TARGETS);
    RG16F = color(gl::RG16F, gl::RG, 16, Float).rendered(HALF_TARGETS);
    RGB16F = color(gl::RGB16F, gl::RGB, 16, Float).rendered(All(&[Webgl1, HALF_TARGETS]));
    RGBA16F = color(gl::RGBA16F, gl::RGBA, 16, Float).rendered(HALF_TARGETS);
    R32F = color(gl::R32F, gl::RED, 32, Float).rendered(FLOAT_TARGETS);
    RG32F = color(gl::RG32F, gl::RG, 32, Float).rendered(FLOAT_TARGETS);
    RGB32F = color(gl::RGB32F, gl::RGB, 32, Float).rendered(With(WebglColorBufferFloat));
    RGBA32F = color(gl::RGBA32F, gl::RGBA, 32, Float).rendered(FLOAT_TARGETS);
    R11F_G11F_B10F = packed(gl::R11F_G11F_B10F, gl::RGB, [11, 11, 10, 0], Float).rendered(FLOAT_TARGETS);
    RGB9_E5 = color(gl::RGB9_E5, gl::RGB, 9, Float);
    ALPHA16F = color(0x881C, gl::ALPHA, 16, Float);
    LUMINANCE16F = color(0x881E, gl::LUMINANCE, 16, Float);
    LUMINANCE_ALPHA16F = color(0x881F, gl::LUMINANCE_ALPHA, 16, Float);
    ALPHA32F = color(0x8816, gl::ALPHA, 32, Float);
    LUMINANCE32F = color(0x8818, gl::LUMINANCE, 32, Float);
    LUMINANCE_ALPHA32F = color(0x8819, gl::LUMINANCE_ALPHA, 32, Float);
    R8I = color(gl::R8I, gl::RED_INTEGER, 8, Int).rendered(Always);
    RG8I = color(gl::RG8I, gl::RG_INTEGER, 8, Int).rendered(Always);
    RGB8I = color(gl::RGB8I, gl::RGB_INTEGER, 8, Int);
    RGBA8I = color(gl::RGBA8I, gl::RGBA_INTEGER, 8, Int).rendered(Always);
    R8UI = color(gl::R8UI, gl::RED_INTEGER, 8, Uint).rendered(Always);
    RG8UI = color(gl::RG8UI, gl::RG_INTEGER, 8, Uint).rendered(Always);
    RGB8UI = color(gl::RGB8UI, gl::RGB_INTEGER, 8, Uint);
    RGBA8UI = color(gl::RGBA8UI, gl::RGBA_INTEGER, 8, Uint).rendered(Always);
    R16I = color(gl::R16I, gl::RED_INTEGER, 16, Int).rendered(Always);
    RG16I = color(gl::RG16I, gl::RG_INTEGER, 16, Int).rendered(Always);
    RGB16I = color(gl::RGB16I, gl::RGB_INTEGER, 16, Int);
    RGBA16I = color(gl::RGBA16I, gl::RGBA_INTEGER, 16, Int).rendered(Always);
    R16UI = color(gl::R16UI, gl::RED_INTEGER, 16, Uint).rendered(Always);
    RG16UI = color(gl::RG16UI, gl::RG_INTEGER, 16, Uint).rendered(Always);
    RGB16UI = color(gl::RGB16UI, gl::RGB_INTEGER, 16, Uint);
    RGBA16UI = color(gl::RGBA16UI, gl::RGBA_INTEGER, 16, Uint).rendered(Always);
    R32I = color(gl::R32I, gl::RED_INTEGER, 32, Int).rendered(Always);
    RG32I = color(gl::RG32I, gl::RG_INTEGER, 32, Int).rendered(Always);
    RGB32I = color(gl::RGB32I, gl::RGB_INTEGER, 32, Int);
    RGBA32I = color(gl::RGBA32I, gl::RGBA_INTEGER, 32, Int).rendered(Always);
    R32UI = color(gl::R32UI, gl::RED_INTEGER, 32, Uint).rendered(Always);
    RG32UI = color(gl::RG32UI, gl::RG_INTEGER, 32, Uint).rendered(Always);
    RGB32UI = color(gl::RGB32UI, gl::RGB_INTEGER, 32, Uint);
    RGBA32UI = color(gl::RGBA32UI, gl::RGBA_INTEGER, 32, Uint).rendered(Always);
    RGB10_A2UI = packed(gl::RGB10_A2UI, gl::RGBA_INTEGER, [10, 10, 10, 2], Uint).rendered(Always);
    DEPTH_COMPONENT16 = depth_stencil(gl::DEPTH_COMPONENT16, gl::DEPTH_COMPONENT, 16, 0);
    DEPTH_COMPONENT24 = depth_stencil(gl::DEPTH_COMPONENT24, gl::DEPTH_COMPONENT, 24, 0);
    DEPTH_COMPONENT32F = depth_stencil(gl::DEPTH_COMPONENT32F, gl::DEPTH_COMPONENT, 32, 0);
    DEPTH24_STENCIL8 = depth_stencil(gl::DEPTH24_STENCIL8, gl::DEPTH_STENCIL, 24, 8);
    DEPTH32F_STENCIL8 = depth_stencil(gl::DEPTH32F_STENCIL8, gl::DEPTH_STENCIL, 32, 8);
    STENCIL_INDEX8 = depth_stencil(gl::STENCIL_INDEX8, gl::STENCIL_INDEX_WEBGL, 0, 8);
}

impl StorageFormat {
    const fn rendered(self, renderable: Availability) -> Self {
        Self { renderable, ..self }
    }

    pub(crate) fn is_depth(&self) -> bool {
        self.channels.depth > 0
    }

    /// Whether it has luminance, or alpha alone, which no sized format of WebGL's does.
    pub fn is_luminance_or_alpha(&self) -> bool {
        matches!(self.base, gl::ALPHA | gl::LUMINANCE | gl::LUMINANCE_ALPHA)
    }

    /// Whether `generate_mipmap` takes it. In WebGL 1 it must also be filterable.
    pub(crate) fn has_mipmaps(&self, enabled: ExtensionSet) -> bool {
        !self.is_depth()
            && match enabled.is_webgl2() {
                true => {
                    self.filterable.holds(enabled)
                        && (self.is_luminance_or_alpha() || self.renderable.holds(enabled))
                }
                false => self.channels.encoding != Srgb,
            }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_formats_share_a_name() {
        let names: std::collections::HashSet<_> =
            StorageFormat::ALL.iter().map(|it| it.sized).collect();
        assert_eq!(names.len(), StorageFormat::ALL.len());
    }
}
