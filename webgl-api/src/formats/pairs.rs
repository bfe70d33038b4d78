//! The table of what a texture may be defined from, and how it is then stored.

use super::{
    Availability::{self, Always, Webgl2, With},
    Packing, StorageFormat,
};
use crate::{
    gl::{self, GLenum},
    registry::ExtensionId::*,
};

/// An `internalformat`, and a packing that goes with it.
pub(super) struct Pair {
    pub internal_format: GLenum,
    pub packing: Packing,
    pub storage: &'static StorageFormat,
    pub available: Availability,
}

macro_rules! pairs {
    ($($internal:ident, $format:ident, $ty:ident => $storage:ident, $available:expr;)*) => {
        /// A storage format's first row in each version has the packing that needs no conversion.
        pub(super) static PAIRS: &[Pair] = &[$(Pair {
            internal_format: gl::$internal,
            packing: Packing::of(gl::$format, gl::$ty),
            storage: StorageFormat::$storage,
            available: $available,
        }),*];
    };
}

pairs! {
    RGBA, RGBA, UNSIGNED_BYTE => RGBA8, Always;
    RGB, RGB, UNSIGNED_BYTE => RGB8, Always;
    LUMINANCE_ALPHA, LUMINANCE_ALPHA, UNSIGNED_BYTE => LUMINANCE8_ALPHA8, Always;
    LUMINANCE, LUMINANCE, UNSIGNED_BYTE => LUMINANCE8, Always;
    ALPHA, ALPHA, UNSIGNED_BYTE => ALPHA8, Always;
    RGB, RGB, UNSIGNED_SHORT_5_6_5 => RGB565, Always;
    RGBA, RGBA, UNSIGNED_SHORT_4_4_4_4 => RGBA4, Always;
    RGBA, RGBA, UNSIGNED_SHORT_5_5_5_1 => RGB5_A1, Always;
    SRGB_ALPHA_EXT, SRGB_ALPHA_EXT, UNSIGNED_BYTE => SRGB8_ALPHA8, With(ExtSrgb);
    SRGB_EXT, SRGB_EXT, UNSIGNED_BYTE => SRGB8, With(ExtSrgb);
    RGBA, RGBA, FLOAT => RGBA32F, With(OesTextureFloat);
    RGB, RGB, FLOAT => RGB32F, With(OesTextureFloat);
    LUMINANCE_ALPHA, LUMINANCE_ALPHA, FLOAT => LUMINANCE_ALPHA32F, With(OesTextureFloat);
    LUMINANCE, LUMINANCE, FLOAT => LUMINANCE32F, With(OesTextureFloat);
    ALPHA, ALPHA, FLOAT => ALPHA32F, With(OesTextureFloat);
    RGBA, RGBA, HALF_FLOAT_OES => RGBA16F, With(OesTextureHalfFloat);
    RGB, RGB, HALF_FLOAT_OES => RGB16F, With(OesTextureHalfFloat);
    LUMINANCE_ALPHA, LUMINANCE_ALPHA, HALF_FLOAT_OES => LUMINANCE_ALPHA16F, With(OesTextureHalfFloat);
    LUMINANCE, LUMINANCE, HALF_FLOAT_OES => LUMINANCE16F, With(OesTextureHalfFloat);
    ALPHA, ALPHA, HALF_FLOAT_OES => ALPHA16F, With(OesTextureHalfFloat);
    DEPTH_COMPONENT, DEPTH_COMPONENT, UNSIGNED_SHORT => DEPTH_COMPONENT16, With(WebglDepthTexture);
    DEPTH_COMPONENT, DEPTH_COMPONENT, UNSIGNED_INT => DEPTH_COMPONENT24, With(WebglDepthTexture);
    DEPTH_STENCIL, DEPTH_STENCIL, UNSIGNED_INT_24_8 => DEPTH24_STENCIL8, With(WebglDepthTexture);
    RGBA8, RGBA, UNSIGNED_BYTE => RGBA8, Webgl2;
    RGB8, RGB, UNSIGNED_BYTE => RGB8, Webgl2;
    RG8, RG, UNSIGNED_BYTE => RG8, Webgl2;
    R8, RED, UNSIGNED_BYTE => R8, Webgl2;
    SRGB8_ALPHA8, RGBA, UNSIGNED_BYTE => SRGB8_ALPHA8, Webgl2;
    SRGB8, RGB, UNSIGNED_BYTE => SRGB8, Webgl2;
    RGBA16F, RGBA, HALF_FLOAT => RGBA16F, Webgl2;
    RGBA16F, RGBA, FLOAT => RGBA16F, Webgl2;
    RGB16F, RGB, HALF_FLOAT => RGB16F, Webgl2;
    RGB16F, RGB, FLOAT => RGB16F, Webgl2;
    RG16F, RG, HALF_FLOAT => RG16F, Webgl2;
    RG16F, RG, FLOAT => RG16F, Webgl2;
    R16F, RED, HALF_FLOAT => R16F, Webgl2;
    R16F, RED, FLOAT => R16F, Webgl2;
    RGBA32F, RGBA, FLOAT => RGBA32F, Webgl2;
    RGB32F, RGB, FLOAT => RGB32F, Webgl2;
    RG32F, RG, FLOAT => RG32F, Webgl2;
    R32F, RED, FLOAT => R32F, Webgl2;
    R11F_G11F_B10F, RGB, UNSIGNED_INT_10F_11F_11F_REV => R11F_G11F_B10F, Webgl2;
    R11F_G11F_B10F, RGB, HALF_FLOAT => R11F_G11F_B10F, Webgl2;
    R11F_G11F_B10F, RGB, FLOAT => R11F_G11F_B10F, Webgl2;
    RGB9_E5, RGB, UNSIGNED_INT_5_9_9_9_REV => RGB9_E5, Webgl2;
    RGB9_E5, RGB, HALF_FLOAT => RGB9_E5, Webgl2;
    RGB9_E5, RGB, FLOAT => RGB9_E5, Webgl2;
    RGB565, RGB, UNSIGNED_SHORT_5_6_5 => RGB565, Webgl2;
    RGB565, RGB, UNSIGNED_BYTE => RGB565, Webgl2;
    RGBA4, RGBA, UNSIGNED_SHORT_4_4_4_4 => RGBA4, Webgl2;
    RGBA4, RGBA, UNSIGNED_BYTE => RGBA4, Webgl2;
    RGB5_A1, RGBA, UNSIGNED_SHORT_5_5_5_1 => RGB5_A1, Webgl2;
    RGB5_A1, RGBA, UNSIGNED_BYTE => RGB5_A1, Webgl2;
    RGB5_A1, RGBA, UNSIGNED_INT_2_10_10_10_REV => RGB5_A1, Webgl2;
    RGB10_A2, RGBA, UNSIGNED_INT_2_10_10_10_REV => RGB10_A2, Webgl2;
    RGBA8_SNORM, RGBA, BYTE => RGBA8_SNORM, Webgl2;
    RGB8_SNORM, RGB, BYTE => RGB8_SNORM, Webgl2;
    RG8_SNORM, RG, BYTE => RG8_SNORM, Webgl2;
    R8_SNORM, RED, BYTE => R8_SNORM, Webgl2;
    RGBA8UI, RGBA_INTEGER, UNSIGNED_BYTE => RGBA8UI, Webgl2;
    RGB8UI, RGB_INTEGER, UNSIGNED_BYTE => RGB8UI, Webgl2;
    RG8UI, RG_INTEGER, UNSIGNED_BYTE => RG8UI, Webgl2;
    R8UI, RED_INTEGER, UNSIGNED_BYTE => R8UI, Webgl2;
    RGBA8I, RGBA_INTEGER, BYTE => RGBA8I, Webgl2;
    RGB8I, RGB_INTEGER, BYTE => RGB8I, Webgl2;
    RG8I, RG_INTEGER, BYTE => RG8I, Webgl2;
    R8I, RED_INTEGER, BYTE => R8I, Webgl2;
    RGBA16UI, RGBA_INTEGER, UNSIGNED_SHORT => RGBA16UI, Webgl2;
    RGB16UI, RGB_INTEGER, UNSIGNED_SHORT => RGB16UI, Webgl2;
    RG16UI, RG_INTEGER, UNSIGNED_SHORT => RG16UI, Webgl2;
    R16UI, RED_INTEGER, UNSIGNED_SHORT => R16UI, Webgl2;
    RGBA16I, RGBA_INTEGER, SHORT => RGBA16I, Webgl2;
    RGB16I, RGB_INTEGER, SHORT => RGB16I, Webgl2;
    RG16I, RG_INTEGER, SHORT => RG16I, Webgl2;
    R16I, RED_INTEGER, SHORT => R16I, Webgl2;
    RGBA32UI, RGBA_INTEGER, UNSIGNED_INT => RGBA32UI, Webgl2;
    RGB32UI, RGB_INTEGER, UNSIGNED_INT => RGB32UI, Webgl2;
    RG32UI, RG_INTEGER, UNSIGNED_INT => RG32UI, Webgl2;
    R32UI, RED_INTEGER, UNSIGNED_INT => R32UI, Webgl2;
    RGBA32I, RGBA_INTEGER, INT => RGBA32I, Webgl2;
    RGB32I, RGB_INTEGER, INT => RGB32I, Webgl2;
    RG32I, RG_INTEGER, INT => RG32I, Webgl2;
    R32I, RED_INTEGER, INT => R32I, Webgl2;
    RGB10_A2UI, RGBA_INTEGER, UNSIGNED_INT_2_10_10_10_REV => RGB10_A2UI, Webgl2;
    DEPTH_COMPONENT16, DEPTH_COMPONENT, UNSIGNED_SHORT => DEPTH_COMPONENT16, Webgl2;
    DEPTH_COMPONENT16, DEPTH_COMPONENT, UNSIGNED_INT => DEPTH_COMPONENT16, Webgl2;
    DEPTH_COMPONENT24, DEPTH_COMPONENT, UNSIGNED_INT => DEPTH_COMPONENT24, Webgl2;
    DEPTH_COMPONENT32F, DEPTH_COMPONENT, FLOAT => DEPTH_COMPONENT32F, Webgl2;
    DEPTH24_STENCIL8, DEPTH_STENCIL, UNSIGNED_INT_24_8 => DEPTH24_STENCIL8, Webgl2;
    DEPTH32F_STENCIL8, DEPTH_STENCIL, FLOAT_32_UNSIGNED_INT_24_8_REV => DEPTH32F_STENCIL8, Webgl2;
    RGBA16_EXT, RGBA, UNSIGNED_SHORT => RGBA16, With(ExtTextureNorm16);
    RGB16_EXT, RGB, UNSIGNED_SHORT => RGB16, With(ExtTextureNorm16);
    RG16_EXT, RG, UNSIGNED_SHORT => RG16, With(ExtTextureNorm16);
    R16_EXT, RED, UNSIGNED_SHORT => R16, With(ExtTextureNorm16);
    RGBA16_SNORM_EXT, RGBA, SHORT => RGBA16_SNORM, With(ExtTextureNorm16);
    RGB16_SNORM_EXT, RGB, SHORT => RGB16_SNORM, With(ExtTextureNorm16);
    RG16_SNORM_EXT, RG, SHORT => RG16_SNORM, With(ExtTextureNorm16);
    R16_SNORM_EXT, RED, SHORT => R16_SNORM, With(ExtTextureNorm16);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_texture_has_a_packing_with_its_own_channels() {
        for Pair { storage, .. } in PAIRS {
            let packing = storage.packing();
            assert_eq!(
                (packing.format, packing.color),
                (storage.base, storage.channels.color)
            );
        }
    }
}
