//! What each kind of driver calls WebGL's formats.

use glow::HasContext;
use webgl_api::{
    driver::{CompressedFormat, Encoding, Format},
    gl,
    glsl::Dialect,
};

use super::gl_driver::GlDriver;

/// How one of WebGL's formats is stored.
#[derive(Clone, Copy)]
pub(super) struct NativeFormat {
    pub internal: u32,
    pub format: u32,
    pub ty: u32,
    /// Where each channel is sampled from.
    pub swizzle: [u32; 4],
}

pub(super) const UNSWIZZLED: [u32; 4] = [glow::RED, glow::GREEN, glow::BLUE, glow::ALPHA];

impl GlDriver {
    fn has(&self, extension: &str) -> bool {
        self.functions.supported_extensions().contains(extension)
    }

    /// Whether to store floats in formats that can be rendered to, the only ones that GL ES 3
    /// makes mipmaps of.
    fn uses_renderable_floats(&self, format: &Format) -> bool {
        self.dialect() == Dialect::Es300
            && format.channels.encoding == Encoding::Float
            && self.has("GL_EXT_color_buffer_float")
    }

    /// The format that pixels must be converted to, if their own cannot be stored. Only desktop GL
    /// renders to RGB floats, so the alpha that they gain stays 1.
    pub(super) fn widened_format(&self, format: &Format) -> Option<&'static Format> {
        ((format.format, format.ty) == (gl::RGB, gl::FLOAT) && self.uses_renderable_floats(format))
            .then_some(Format::RGBA32F)
    }

    pub(super) fn native_format(&self, given: &Format) -> NativeFormat {
        let &Format { format, ty, .. } = self.widened_format(given).unwrap_or(given);
        let as_given = NativeFormat {
            internal: format,
            format,
            ty,
            swizzle: UNSWIZZLED,
        };
        match (self.dialect(), format, ty) {
            (Dialect::Core330, _, gl::UNSIGNED_SHORT_5_6_5)
                if !self.has("GL_ARB_ES2_compatibility") =>
            {
                NativeFormat {
                    internal: glow::RGB8,
                    ..as_given
                }
            }
            // GL ES 3 keeps GL ES 2's unsized formats, which it can always filter and make mipmaps
            // of. Only sized ones are sure to be renderable, and only they can be sRGB.
            (Dialect::Core330, ..)
            | (Dialect::Es300, gl::RGBA | gl::SRGB_EXT | gl::SRGB_ALPHA_EXT, _)
            | (Dialect::Es300, gl::RGB, gl::UNSIGNED_BYTE) => sized(format, ty),
            (Dialect::Es300, gl::RGB, gl::HALF_FLOAT_OES)
                if self.has("GL_EXT_color_buffer_half_float") =>
            {
                sized(format, ty)
            }
            _ if format != gl::RGB && self.uses_renderable_floats(given) => sized(format, ty),
            _ => as_given,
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

    pub(super) fn native_renderbuffer_format(&self, format: u32) -> u32 {
        match (self.dialect(), format) {
            (_, gl::DEPTH_STENCIL) => glow::DEPTH24_STENCIL8,
            (Dialect::Core330, gl::RGB565) if !self.has("GL_ARB_ES2_compatibility") => glow::RGB8,
            _ => format,
        }
    }
}

/// Sized formats have no luminance or alpha, so red and green stand in behind a swizzle.
fn sized(format: u32, ty: u32) -> NativeFormat {
    use glow::{GREEN, ONE, RED, ZERO};
    let swizzle = match format {
        gl::ALPHA => [ZERO, ZERO, ZERO, RED],
        gl::LUMINANCE | gl::DEPTH_COMPONENT | gl::DEPTH_STENCIL => [RED, RED, RED, ONE],
        gl::LUMINANCE_ALPHA => [RED, RED, RED, GREEN],
        _ => UNSWIZZLED,
    };
    let (format, [bytes, halves, floats]) = match format {
        gl::ALPHA | gl::LUMINANCE => (glow::RED, [glow::R8, glow::R16F, glow::R32F]),
        gl::LUMINANCE_ALPHA => (glow::RG, [glow::RG8, glow::RG16F, glow::RG32F]),
        gl::RGB => (glow::RGB, [glow::RGB8, glow::RGB16F, glow::RGB32F]),
        gl::SRGB_EXT => (glow::RGB, [glow::SRGB8; 3]),
        gl::SRGB_ALPHA_EXT => (glow::RGBA, [glow::SRGB8_ALPHA8; 3]),
        other => (other, [glow::RGBA8, glow::RGBA16F, glow::RGBA32F]),
    };
    let (internal, ty) = match ty {
        gl::HALF_FLOAT_OES => (halves, glow::HALF_FLOAT),
        gl::FLOAT => (floats, ty),
        gl::UNSIGNED_SHORT_5_6_5 => (glow::RGB565, ty),
        gl::UNSIGNED_SHORT_4_4_4_4 => (glow::RGBA4, ty),
        gl::UNSIGNED_SHORT_5_5_5_1 => (glow::RGB5_A1, ty),
        gl::UNSIGNED_SHORT => (glow::DEPTH_COMPONENT16, ty),
        gl::UNSIGNED_INT => (glow::DEPTH_COMPONENT24, ty),
        gl::UNSIGNED_INT_24_8_WEBGL => (glow::DEPTH24_STENCIL8, ty),
        _ => (bytes, ty),
    };
    NativeFormat {
        internal,
        format,
        ty,
        swizzle,
    }
}
