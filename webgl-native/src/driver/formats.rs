//! What each kind of driver calls WebGL's formats.

use std::convert::Infallible;

use webgl_api::{
    driver::{CompressedFormat, Encoding, LevelFormat, Packing, StorageFormat},
    gl,
    glsl::Dialect,
};

use super::gl_driver::GlDriver;
use super::mirror::NativeFormat;

pub(super) const UNSWIZZLED: [u32; 4] = [glow::RED, glow::GREEN, glow::BLUE, glow::ALPHA];

impl GlDriver {
    /// Whether to store floats in formats that can be rendered to, the only ones that GL ES 3
    /// makes mipmaps of.
    fn uses_renderable_floats(&self, storage: &StorageFormat) -> bool {
        self.dialect() == Dialect::Es300
            && !self.is_webgl2.get()
            && storage.channels.encoding == Encoding::Float
            && self.lists("GL_EXT_color_buffer_float")
    }

    /// What is stored in place of a format that cannot be, to which pixels must be converted. Only
    /// desktop GL renders to RGB floats, so the alpha that they gain stays 1.
    pub(super) fn widened_format(&self, storage: &StorageFormat) -> Option<&'static StorageFormat> {
        (storage == StorageFormat::RGB32F && self.uses_renderable_floats(storage))
            .then_some(StorageFormat::RGBA32F)
    }

    /// How a texture of this format is stored, and how its own packing is sent.
    pub(super) fn native_format(&self, given: &StorageFormat) -> NativeFormat {
        let storage = self.widened_format(given).unwrap_or(given);
        let &Packing { format, ty, .. } = storage.packing();
        // GL ES 3 keeps GL ES 2's unsized formats, which it can always filter and make mipmaps of.
        // Only sized ones are sure to be renderable, and only they can be sRGB.
        let is_sized = match (self.dialect(), format, ty) {
            (Dialect::Es300, ..) if self.is_webgl2.get() => !storage.is_luminance_or_alpha(),
            (Dialect::Core330, ..)
            | (Dialect::Es300, gl::RGBA | gl::SRGB_EXT | gl::SRGB_ALPHA_EXT, _)
            | (Dialect::Es300, gl::RGB, gl::UNSIGNED_BYTE) => true,
            (Dialect::Es300, gl::RGB, gl::HALF_FLOAT_OES) => {
                self.lists("GL_EXT_color_buffer_half_float")
            }
            _ => self.uses_renderable_floats(storage),
        };
        if is_sized {
            return sized(self.sized_name(storage), format, ty);
        }
        NativeFormat {
            internal: format,
            format,
            ty,
            swizzle: UNSWIZZLED,
        }
    }

    /// GL's format and type for pixels of `packing` on their way into a texture of `storage`.
    #[inline]
    pub(super) fn native_packing(
        &self,
        storage: &'static StorageFormat,
        packing: &Packing,
    ) -> (u32, u32) {
        let search = || Ok::<_, Infallible>(self.native_format(storage));
        let Ok(native) = self
            .last_format
            .find((storage, self.is_webgl2.get()), search);
        match packing.ty {
            gl::HALF_FLOAT_OES => (native.format, native.ty),
            ty => (native.format, ty),
        }
    }

    /// Where each channel of a texture is sampled from.
    pub(super) fn swizzle(&self, format: LevelFormat) -> [u32; 4] {
        match format {
            LevelFormat::Plain(format) if format.channels.depth > 0 && self.is_webgl2.get() => {
                UNSWIZZLED
            }
            LevelFormat::Plain(format) => self.native_format(format).swizzle,
            LevelFormat::Compressed(format) => self.compressed_swizzle(format.format),
        }
    }

    pub(super) fn native_compressed_format(&self, format: &CompressedFormat) -> u32 {
        match format.format {
            // ETC2 decodes ETC1's blocks.
            gl::COMPRESSED_RGB_ETC1_WEBGL if self.dialect() != Dialect::Es100 => {
                glow::COMPRESSED_RGB8_ETC2
            }
            other => other,
        }
    }

    /// The sized format that stands for this one, as a renderbuffer's always does.
    pub(super) fn sized_name(&self, storage: &StorageFormat) -> u32 {
        match (self.dialect(), storage.sized) {
            (Dialect::Core330, gl::RGB565) if !self.lists("GL_ARB_ES2_compatibility") => glow::RGB8,
            (_, sized) => self.trusted_format(sized),
        }
    }
}

/// Sized formats have no luminance or alpha, so red and green stand in behind a swizzle.
fn sized(internal: u32, format: u32, ty: u32) -> NativeFormat {
    use glow::{GREEN, ONE, RED, ZERO};
    let swizzle = match format {
        gl::ALPHA => [ZERO, ZERO, ZERO, RED],
        gl::LUMINANCE | gl::DEPTH_COMPONENT | gl::DEPTH_STENCIL => [RED, RED, RED, ONE],
        gl::LUMINANCE_ALPHA => [RED, RED, RED, GREEN],
        _ => UNSWIZZLED,
    };
    let width = match ty {
        gl::HALF_FLOAT_OES => 1,
        gl::FLOAT => 2,
        _ => 0,
    };
    let (format, internal) = match format {
        gl::ALPHA | gl::LUMINANCE => (glow::RED, [glow::R8, glow::R16F, glow::R32F][width]),
        gl::LUMINANCE_ALPHA => (glow::RG, [glow::RG8, glow::RG16F, glow::RG32F][width]),
        gl::SRGB_EXT => (glow::RGB, internal),
        gl::SRGB_ALPHA_EXT => (glow::RGBA, internal),
        other => (other, internal),
    };
    let ty = if ty == gl::HALF_FLOAT_OES {
        glow::HALF_FLOAT
    } else {
        ty
    };
    NativeFormat {
        internal,
        format,
        ty,
        swizzle,
    }
}
