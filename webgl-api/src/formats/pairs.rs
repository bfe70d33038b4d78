//! The storage that each call's arguments ask for.

use super::{
    Availability::{self, Always, With},
    Packing as P, StorageFormat as S,
};
use crate::{
    diagnostics::{InvalidOperation, Result, bad_enum},
    gl::{self, GLenum, Named},
    registry::{ExtensionId::*, ExtensionSet},
};

/// A packing that a texture may be defined from, with an `internalformat`, and how it is then stored.
struct Pair(GLenum, &'static P, &'static S);

/// A storage format's first row has the packing that fills it with no conversion.
#[rustfmt::skip]
static TEXTURES: &[Pair] = &[
    Pair(gl::RGBA, P::RGBA_BYTES, S::RGBA8),
    Pair(gl::RGB, P::RGB_BYTES, S::RGB8),
    Pair(gl::LUMINANCE_ALPHA, P::LUMINANCE_ALPHA_BYTES, S::LUMINANCE8_ALPHA8),
    Pair(gl::LUMINANCE, P::LUMINANCE_BYTES, S::LUMINANCE8),
    Pair(gl::ALPHA, P::ALPHA_BYTES, S::ALPHA8),
    Pair(gl::RGB, P::RGB_565, S::RGB565),
    Pair(gl::RGBA, P::RGBA_4444, S::RGBA4),
    Pair(gl::RGBA, P::RGBA_5551, S::RGB5_A1),
    Pair(gl::SRGB_ALPHA_EXT, P::SRGB_ALPHA_BYTES, S::SRGB8_ALPHA8),
    Pair(gl::SRGB_EXT, P::SRGB_BYTES, S::SRGB8),
    Pair(gl::RGBA, P::RGBA_FLOATS, S::RGBA32F),
    Pair(gl::RGB, P::RGB_FLOATS, S::RGB32F),
    Pair(gl::LUMINANCE_ALPHA, P::LUMINANCE_ALPHA_FLOATS, S::LUMINANCE_ALPHA32F),
    Pair(gl::LUMINANCE, P::LUMINANCE_FLOATS, S::LUMINANCE32F),
    Pair(gl::ALPHA, P::ALPHA_FLOATS, S::ALPHA32F),
    Pair(gl::RGBA, P::RGBA_HALVES, S::RGBA16F),
    Pair(gl::RGB, P::RGB_HALVES, S::RGB16F),
    Pair(gl::LUMINANCE_ALPHA, P::LUMINANCE_ALPHA_HALVES, S::LUMINANCE_ALPHA16F),
    Pair(gl::LUMINANCE, P::LUMINANCE_HALVES, S::LUMINANCE16F),
    Pair(gl::ALPHA, P::ALPHA_HALVES, S::ALPHA16F),
    Pair(gl::DEPTH_COMPONENT, P::DEPTH_SHORTS, S::DEPTH_COMPONENT16),
    Pair(gl::DEPTH_COMPONENT, P::DEPTH_INTS, S::DEPTH_COMPONENT24),
    Pair(gl::DEPTH_STENCIL, P::DEPTH_STENCIL_24_8, S::DEPTH24_STENCIL8),
];

/// Each `internalformat` of `renderbuffer_storage`.
#[rustfmt::skip]
static RENDERBUFFERS: &[(GLenum, &S, Availability)] = &[
    (gl::RGBA4, S::RGBA4, Always),
    (gl::RGB5_A1, S::RGB5_A1, Always),
    (gl::RGB565, S::RGB565, Always),
    (gl::DEPTH_COMPONENT16, S::DEPTH_COMPONENT16, Always),
    (gl::STENCIL_INDEX8, S::STENCIL_INDEX8, Always),
    (gl::DEPTH_STENCIL, S::DEPTH24_STENCIL8, Always),
    (gl::SRGB8_ALPHA8_EXT, S::SRGB8_ALPHA8, With(ExtSrgb)),
    (gl::RGBA16F_EXT, S::RGBA16F, With(ExtColorBufferHalfFloat)),
    (gl::RGB16F_EXT, S::RGB16F, With(ExtColorBufferHalfFloat)),
    (gl::RGBA32F_EXT, S::RGBA32F, With(WebglColorBufferFloat)),
];

/// How a texture is stored that is defined with this `internalformat` and packing, if it can be.
pub(crate) fn texture_storage_of(internal_format: GLenum, packing: &P) -> Option<&'static S> {
    let row = TEXTURES
        .iter()
        .find(|row| row.0 == internal_format && row.1 == packing);
    row.map(|row| row.2)
}

/// Checks that an image which is stored as `storage` may be updated from `packing`.
pub(crate) fn check_update(storage: &S, packing: &P) -> Result {
    if TEXTURES
        .iter()
        .any(|row| row.1 == packing && row.2 == storage)
    {
        return Ok(());
    }
    let own = storage.packing();
    let [defined, given] = match own.format == packing.format {
        true => [own.ty, packing.ty].map(Named),
        false => [own.format, packing.format].map(Named),
    };
    Err(InvalidOperation::ImageFormat { defined, given }.into())
}

impl S {
    /// The packing that fills a texture of this format with no conversion.
    ///
    /// # Panics
    /// If only renderbuffers have this format.
    pub fn packing(&self) -> &'static P {
        let row = TEXTURES.iter().find(|row| row.2.sized == self.sized);
        row.expect("a texture's format has a pair").1
    }
}

/// How a renderbuffer is stored, or the error that `renderbuffer_storage` gives for its format.
pub(crate) fn renderbuffer_storage_of(format: GLenum, enabled: ExtensionSet) -> Result<&'static S> {
    let expected = "RGBA4, RGB5_A1, RGB565, DEPTH_COMPONENT16, STENCIL_INDEX8 or DEPTH_STENCIL";
    let row = RENDERBUFFERS.iter().find(|row| row.0 == format);
    let (_, storage, available) =
        row.ok_or_else(|| bad_enum("internalformat", format, expected))?;
    available.require(enabled, "internalformat", format)?;
    Ok(storage)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_texture_has_a_packing_with_its_own_channels() {
        for Pair(_, _, storage) in TEXTURES {
            let packing = storage.packing();
            assert_eq!(
                (packing.format, packing.color),
                (storage.base, storage.channels.color)
            );
        }
    }

    #[test]
    fn no_two_storage_formats_share_a_name() {
        let all = || {
            TEXTURES
                .iter()
                .map(|row| row.2)
                .chain(RENDERBUFFERS.iter().map(|row| row.1))
        };
        for one in all() {
            assert!(all().all(|other| other.sized != one.sized || other == one));
        }
    }
}
