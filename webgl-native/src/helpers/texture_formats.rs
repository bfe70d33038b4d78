//! The `format` and `type` that go with an `internalformat` when the caller names neither.

use webgl_api::{GLenum, gl};

/// For each type, the internal formats with one to four channels.
#[rustfmt::skip]
const FRACTIONS: [(GLenum, [GLenum; 4]); 5] = [
    (gl::UNSIGNED_BYTE, [gl::R8, gl::RG8, gl::RGB8, gl::RGBA8]),
    (gl::UNSIGNED_BYTE, [gl::NONE, gl::NONE, gl::SRGB8, gl::SRGB8_ALPHA8]),
    (gl::BYTE, [gl::R8_SNORM, gl::RG8_SNORM, gl::RGB8_SNORM, gl::RGBA8_SNORM]),
    (gl::HALF_FLOAT, [gl::R16F, gl::RG16F, gl::RGB16F, gl::RGBA16F]),
    (gl::FLOAT, [gl::R32F, gl::RG32F, gl::RGB32F, gl::RGBA32F]),
];

#[rustfmt::skip]
const INTEGERS: [(GLenum, [GLenum; 4]); 7] = [
    (gl::UNSIGNED_BYTE, [gl::R8UI, gl::RG8UI, gl::RGB8UI, gl::RGBA8UI]),
    (gl::BYTE, [gl::R8I, gl::RG8I, gl::RGB8I, gl::RGBA8I]),
    (gl::UNSIGNED_SHORT, [gl::R16UI, gl::RG16UI, gl::RGB16UI, gl::RGBA16UI]),
    (gl::SHORT, [gl::R16I, gl::RG16I, gl::RGB16I, gl::RGBA16I]),
    (gl::UNSIGNED_INT, [gl::R32UI, gl::RG32UI, gl::RGB32UI, gl::RGBA32UI]),
    (gl::INT, [gl::R32I, gl::RG32I, gl::RGB32I, gl::RGBA32I]),
    (gl::UNSIGNED_INT_2_10_10_10_REV, [gl::NONE, gl::NONE, gl::NONE, gl::RGB10_A2UI]),
];

const FRACTION_FORMATS: [GLenum; 4] = [gl::RED, gl::RG, gl::RGB, gl::RGBA];
const INTEGER_FORMATS: [GLenum; 4] = [
    gl::RED_INTEGER,
    gl::RG_INTEGER,
    gl::RGB_INTEGER,
    gl::RGBA_INTEGER,
];

pub(super) fn format_and_type(internal_format: GLenum) -> (GLenum, GLenum) {
    let find = |rows: &[(GLenum, [GLenum; 4])], formats: [GLenum; 4]| {
        rows.iter().find_map(|(ty, row)| {
            Some((
                formats[row.iter().position(|&it| it == internal_format)?],
                *ty,
            ))
        })
    };
    let found = find(&FRACTIONS, FRACTION_FORMATS).or_else(|| find(&INTEGERS, INTEGER_FORMATS));
    found.unwrap_or(match internal_format {
        gl::RGB565 => (gl::RGB, gl::UNSIGNED_BYTE),
        gl::RGBA4 | gl::RGB5_A1 => (gl::RGBA, gl::UNSIGNED_BYTE),
        gl::R11F_G11F_B10F | gl::RGB9_E5 => (gl::RGB, gl::FLOAT),
        gl::RGB10_A2 => (gl::RGBA, gl::UNSIGNED_INT_2_10_10_10_REV),
        gl::DEPTH_COMPONENT16 => (gl::DEPTH_COMPONENT, gl::UNSIGNED_SHORT),
        gl::DEPTH_COMPONENT | gl::DEPTH_COMPONENT24 => (gl::DEPTH_COMPONENT, gl::UNSIGNED_INT),
        gl::DEPTH_COMPONENT32F => (gl::DEPTH_COMPONENT, gl::FLOAT),
        gl::DEPTH_STENCIL | gl::DEPTH24_STENCIL8 => (gl::DEPTH_STENCIL, gl::UNSIGNED_INT_24_8),
        gl::DEPTH32F_STENCIL8 => (gl::DEPTH_STENCIL, gl::FLOAT_32_UNSIGNED_INT_24_8_REV),
        unsized_format => (unsized_format, gl::UNSIGNED_BYTE),
    })
}

/// The bytes in one pixel.
pub(super) fn pixel_size(format: GLenum, ty: GLenum) -> usize {
    let channels = match format {
        gl::RG | gl::RG_INTEGER | gl::LUMINANCE_ALPHA => 2,
        gl::RGB | gl::RGB_INTEGER | gl::SRGB => 3,
        gl::RGBA | gl::RGBA_INTEGER | gl::SRGB_ALPHA_EXT => 4,
        _ => 1,
    };
    match ty {
        gl::BYTE | gl::UNSIGNED_BYTE => channels,
        gl::SHORT | gl::UNSIGNED_SHORT | gl::HALF_FLOAT | gl::HALF_FLOAT_OES => 2 * channels,
        gl::INT | gl::UNSIGNED_INT | gl::FLOAT => 4 * channels,
        gl::UNSIGNED_SHORT_5_6_5 | gl::UNSIGNED_SHORT_4_4_4_4 | gl::UNSIGNED_SHORT_5_5_5_1 => 2,
        gl::FLOAT_32_UNSIGNED_INT_24_8_REV => 8,
        _ => 4,
    }
}

/// Whether WebGL 2 filters it with no extension.
pub(super) fn is_filterable(internal_format: GLenum) -> bool {
    let (format, _) = format_and_type(internal_format);
    !(INTEGER_FORMATS.contains(&format)
        || matches!(format, gl::DEPTH_COMPONENT | gl::DEPTH_STENCIL)
        || matches!(
            internal_format,
            gl::R32F | gl::RG32F | gl::RGB32F | gl::RGBA32F
        ))
}

/// Whether WebGL 2 makes mipmaps of it with no extension.
pub(super) fn has_mipmaps(internal_format: GLenum) -> bool {
    let (_, ty) = format_and_type(internal_format);
    is_filterable(internal_format)
        && internal_format != gl::SRGB8
        && matches!(ty, gl::UNSIGNED_BYTE | gl::UNSIGNED_INT_2_10_10_10_REV)
}
