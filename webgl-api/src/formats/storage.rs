//! The table of ways in which the texels of a texture or renderbuffer are stored.

use super::{
    Availability::{self, Always, Never, With},
    Channels,
    Encoding::{self, Float, Linear, Srgb},
};
use crate::{
    gl::{self, GLenum},
    registry::ExtensionId::*,
};

/// What an uncompressed image holds, and what can be done with it.
#[derive(Debug, PartialEq, Eq)]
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
    /// When `generate_mipmap` takes it, given a driver that can filter it.
    pub(crate) mipmappable: Availability,
}

/// A colour format that can be filtered and mipmapped, but not rendered to.
const fn color(sized: GLenum, base: GLenum, bits: [u8; 4], encoding: Encoding) -> StorageFormat {
    StorageFormat {
        sized,
        base,
        channels: Channels::color(bits, encoding),
        filterable: Always,
        renderable: Never,
        mipmappable: Always,
    }
}

const fn depth_stencil(sized: GLenum, base: GLenum, depth: u8, stencil: u8) -> StorageFormat {
    StorageFormat {
        sized,
        base,
        channels: Channels::depth_stencil(depth, stencil),
        filterable: Always,
        renderable: Always,
        mipmappable: Never,
    }
}

const fn half(sized: GLenum, base: GLenum, bits: [u8; 4]) -> StorageFormat {
    color(sized, base, bits, Float).filtered(With(OesTextureHalfFloatLinear))
}

const fn float(sized: GLenum, base: GLenum, bits: [u8; 4]) -> StorageFormat {
    color(sized, base, bits, Float).filtered(With(OesTextureFloatLinear))
}

/// `GL_STENCIL_INDEX`, which is not one of WebGL's constants. Nor are most sized names.
const STENCIL_INDEX: GLenum = 0x1901;

macro_rules! storage_formats {
    ($($name:ident = $row:expr;)*) => {
        impl StorageFormat {$(
            #[doc = concat!("GL's `", stringify!($name), "`.")]
            pub const $name: &Self = &$row;
        )*}
    };
}

storage_formats! {
    RGBA8 = color(0x8058, gl::RGBA, [8; 4], Linear).rendered(Always);
    RGB8 = color(0x8051, gl::RGB, [8, 8, 8, 0], Linear).rendered(Always);
    LUMINANCE8_ALPHA8 = color(0x8045, gl::LUMINANCE_ALPHA, [8, 0, 0, 8], Linear);
    LUMINANCE8 = color(0x8040, gl::LUMINANCE, [8, 0, 0, 0], Linear);
    ALPHA8 = color(0x803C, gl::ALPHA, [0, 0, 0, 8], Linear);
    RGB565 = color(0x8D62, gl::RGB, [5, 6, 5, 0], Linear).rendered(Always);
    RGBA4 = color(0x8056, gl::RGBA, [4; 4], Linear).rendered(Always);
    RGB5_A1 = color(0x8057, gl::RGBA, [5, 5, 5, 1], Linear).rendered(Always);
    SRGB8_ALPHA8 = color(0x8C43, gl::SRGB_ALPHA_EXT, [8; 4], Srgb).rendered(Always).mipmapped(Never);
    SRGB8 = color(0x8C41, gl::SRGB_EXT, [8, 8, 8, 0], Srgb).mipmapped(Never);
    RGBA32F = float(0x8814, gl::RGBA, [32; 4]).rendered(With(WebglColorBufferFloat));
    RGB32F = float(0x8815, gl::RGB, [32, 32, 32, 0]).rendered(With(WebglColorBufferFloat));
    LUMINANCE_ALPHA32F = float(0x8819, gl::LUMINANCE_ALPHA, [32, 0, 0, 32]);
    LUMINANCE32F = float(0x8818, gl::LUMINANCE, [32, 0, 0, 0]);
    ALPHA32F = float(0x8816, gl::ALPHA, [0, 0, 0, 32]);
    RGBA16F = half(0x881A, gl::RGBA, [16; 4]).rendered(With(ExtColorBufferHalfFloat));
    RGB16F = half(0x881B, gl::RGB, [16, 16, 16, 0]).rendered(With(ExtColorBufferHalfFloat));
    LUMINANCE_ALPHA16F = half(0x881F, gl::LUMINANCE_ALPHA, [16, 0, 0, 16]);
    LUMINANCE16F = half(0x881E, gl::LUMINANCE, [16, 0, 0, 0]);
    ALPHA16F = half(0x881C, gl::ALPHA, [0, 0, 0, 16]);
    DEPTH_COMPONENT16 = depth_stencil(0x81A5, gl::DEPTH_COMPONENT, 16, 0);
    DEPTH_COMPONENT24 = depth_stencil(0x81A6, gl::DEPTH_COMPONENT, 24, 0);
    DEPTH24_STENCIL8 = depth_stencil(0x88F0, gl::DEPTH_STENCIL, 24, 8);
    STENCIL_INDEX8 = depth_stencil(0x8D48, STENCIL_INDEX, 0, 8);
}

impl StorageFormat {
    const fn filtered(self, filterable: Availability) -> Self {
        Self { filterable, ..self }
    }

    const fn rendered(self, renderable: Availability) -> Self {
        Self { renderable, ..self }
    }

    const fn mipmapped(self, mipmappable: Availability) -> Self {
        Self {
            mipmappable,
            ..self
        }
    }

    pub(crate) fn is_depth(&self) -> bool {
        self.channels.depth > 0
    }
}
