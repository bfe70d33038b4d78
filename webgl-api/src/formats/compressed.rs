//! The table of compressed texture formats.

use crate::{
    Extent,
    diagnostics::{InvalidOperation, InvalidValue, Refusal, Result, bad_enum, ensure},
    gl::{self, GLenum, Named},
    registry::{
        ExtensionId::{self, *},
        ExtensionSet,
    },
};

/// A format that `compressed_tex_image_2d` accepts.
#[derive(Debug, PartialEq, Eq)]
pub struct CompressedFormat {
    /// WebGL's `internalformat`.
    pub format: GLenum,
    block: (u32, u32),
    block_bytes: u64,
    extension: ExtensionId,
}

const fn row(
    format: GLenum,
    block: (u32, u32),
    block_bytes: u64,
    extension: ExtensionId,
) -> CompressedFormat {
    CompressedFormat {
        format,
        block,
        block_bytes,
        extension,
    }
}

#[rustfmt::skip]
static FORMATS: [CompressedFormat; 55] = [
    row(gl::COMPRESSED_RGB_S3TC_DXT1_EXT, (4, 4), 8, WebglCompressedTextureS3tc),
    row(gl::COMPRESSED_RGBA_S3TC_DXT1_EXT, (4, 4), 8, WebglCompressedTextureS3tc),
    row(gl::COMPRESSED_RGBA_S3TC_DXT3_EXT, (4, 4), 16, WebglCompressedTextureS3tc),
    row(gl::COMPRESSED_RGBA_S3TC_DXT5_EXT, (4, 4), 16, WebglCompressedTextureS3tc),
    row(gl::COMPRESSED_SRGB_S3TC_DXT1_EXT, (4, 4), 8, WebglCompressedTextureS3tcSrgb),
    row(gl::COMPRESSED_SRGB_ALPHA_S3TC_DXT1_EXT, (4, 4), 8, WebglCompressedTextureS3tcSrgb),
    row(gl::COMPRESSED_SRGB_ALPHA_S3TC_DXT3_EXT, (4, 4), 16, WebglCompressedTextureS3tcSrgb),
    row(gl::COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT, (4, 4), 16, WebglCompressedTextureS3tcSrgb),
    row(gl::COMPRESSED_RED_RGTC1_EXT, (4, 4), 8, ExtTextureCompressionRgtc),
    row(gl::COMPRESSED_SIGNED_RED_RGTC1_EXT, (4, 4), 8, ExtTextureCompressionRgtc),
    row(gl::COMPRESSED_RED_GREEN_RGTC2_EXT, (4, 4), 16, ExtTextureCompressionRgtc),
    row(gl::COMPRESSED_SIGNED_RED_GREEN_RGTC2_EXT, (4, 4), 16, ExtTextureCompressionRgtc),
    row(gl::COMPRESSED_RGBA_BPTC_UNORM_EXT, (4, 4), 16, ExtTextureCompressionBptc),
    row(gl::COMPRESSED_SRGB_ALPHA_BPTC_UNORM_EXT, (4, 4), 16, ExtTextureCompressionBptc),
    row(gl::COMPRESSED_RGB_BPTC_SIGNED_FLOAT_EXT, (4, 4), 16, ExtTextureCompressionBptc),
    row(gl::COMPRESSED_RGB_BPTC_UNSIGNED_FLOAT_EXT, (4, 4), 16, ExtTextureCompressionBptc),
    row(gl::COMPRESSED_RGB_ETC1_WEBGL, (4, 4), 8, WebglCompressedTextureEtc1),
    row(gl::COMPRESSED_R11_EAC, (4, 4), 8, WebglCompressedTextureEtc),
    row(gl::COMPRESSED_SIGNED_R11_EAC, (4, 4), 8, WebglCompressedTextureEtc),
    row(gl::COMPRESSED_RG11_EAC, (4, 4), 16, WebglCompressedTextureEtc),
    row(gl::COMPRESSED_SIGNED_RG11_EAC, (4, 4), 16, WebglCompressedTextureEtc),
    row(gl::COMPRESSED_RGB8_ETC2, (4, 4), 8, WebglCompressedTextureEtc),
    row(gl::COMPRESSED_SRGB8_ETC2, (4, 4), 8, WebglCompressedTextureEtc),
    row(gl::COMPRESSED_RGB8_PUNCHTHROUGH_ALPHA1_ETC2, (4, 4), 8, WebglCompressedTextureEtc),
    row(gl::COMPRESSED_SRGB8_PUNCHTHROUGH_ALPHA1_ETC2, (4, 4), 8, WebglCompressedTextureEtc),
    row(gl::COMPRESSED_RGBA8_ETC2_EAC, (4, 4), 16, WebglCompressedTextureEtc),
    row(gl::COMPRESSED_SRGB8_ALPHA8_ETC2_EAC, (4, 4), 16, WebglCompressedTextureEtc),
    row(gl::COMPRESSED_RGBA_ASTC_4x4_KHR, (4, 4), 16, WebglCompressedTextureAstc),
    row(gl::COMPRESSED_RGBA_ASTC_5x4_KHR, (5, 4), 16, WebglCompressedTextureAstc),
    row(gl::COMPRESSED_RGBA_ASTC_5x5_KHR, (5, 5), 16, WebglCompressedTextureAstc),
    row(gl::COMPRESSED_RGBA_ASTC_6x5_KHR, (6, 5), 16, WebglCompressedTextureAstc),
    row(gl::COMPRESSED_RGBA_ASTC_6x6_KHR, (6, 6), 16, WebglCompressedTextureAstc),
    row(gl::COMPRESSED_RGBA_ASTC_8x5_KHR, (8, 5), 16, WebglCompressedTextureAstc),
    row(gl::COMPRESSED_RGBA_ASTC_8x6_KHR, (8, 6), 16, WebglCompressedTextureAstc),
    row(gl::COMPRESSED_RGBA_ASTC_8x8_KHR, (8, 8), 16, WebglCompressedTextureAstc),
    row(gl::COMPRESSED_RGBA_ASTC_10x5_KHR, (10, 5), 16, WebglCompressedTextureAstc),
    row(gl::COMPRESSED_RGBA_ASTC_10x6_KHR, (10, 6), 16, WebglCompressedTextureAstc),
    row(gl::COMPRESSED_RGBA_ASTC_10x8_KHR, (10, 8), 16, WebglCompressedTextureAstc),
    row(gl::COMPRESSED_RGBA_ASTC_10x10_KHR, (10, 10), 16, WebglCompressedTextureAstc),
    row(gl::COMPRESSED_RGBA_ASTC_12x10_KHR, (12, 10), 16, WebglCompressedTextureAstc),
    row(gl::COMPRESSED_RGBA_ASTC_12x12_KHR, (12, 12), 16, WebglCompressedTextureAstc),
    row(gl::COMPRESSED_SRGB8_ALPHA8_ASTC_4x4_KHR, (4, 4), 16, WebglCompressedTextureAstc),
    row(gl::COMPRESSED_SRGB8_ALPHA8_ASTC_5x4_KHR, (5, 4), 16, WebglCompressedTextureAstc),
    row(gl::COMPRESSED_SRGB8_ALPHA8_ASTC_5x5_KHR, (5, 5), 16, WebglCompressedTextureAstc),
    row(gl::COMPRESSED_SRGB8_ALPHA8_ASTC_6x5_KHR, (6, 5), 16, WebglCompressedTextureAstc),
    row(gl::COMPRESSED_SRGB8_ALPHA8_ASTC_6x6_KHR, (6, 6), 16, WebglCompressedTextureAstc),
    row(gl::COMPRESSED_SRGB8_ALPHA8_ASTC_8x5_KHR, (8, 5), 16, WebglCompressedTextureAstc),
    row(gl::COMPRESSED_SRGB8_ALPHA8_ASTC_8x6_KHR, (8, 6), 16, WebglCompressedTextureAstc),
    row(gl::COMPRESSED_SRGB8_ALPHA8_ASTC_8x8_KHR, (8, 8), 16, WebglCompressedTextureAstc),
    row(gl::COMPRESSED_SRGB8_ALPHA8_ASTC_10x5_KHR, (10, 5), 16, WebglCompressedTextureAstc),
    row(gl::COMPRESSED_SRGB8_ALPHA8_ASTC_10x6_KHR, (10, 6), 16, WebglCompressedTextureAstc),
    row(gl::COMPRESSED_SRGB8_ALPHA8_ASTC_10x8_KHR, (10, 8), 16, WebglCompressedTextureAstc),
    row(gl::COMPRESSED_SRGB8_ALPHA8_ASTC_10x10_KHR, (10, 10), 16, WebglCompressedTextureAstc),
    row(gl::COMPRESSED_SRGB8_ALPHA8_ASTC_12x10_KHR, (12, 10), 16, WebglCompressedTextureAstc),
    row(gl::COMPRESSED_SRGB8_ALPHA8_ASTC_12x12_KHR, (12, 12), 16, WebglCompressedTextureAstc),
];

impl CompressedFormat {
    /// The row for `format`, if its extension is enabled.
    pub(crate) fn find(format: GLenum, enabled: ExtensionSet) -> Result<&'static Self> {
        let row = FORMATS.iter().find(|row| row.format == format);
        let row = row.ok_or_else(|| bad_enum("format", format, "a compressed format"))?;
        enabled.require(row.extension, "format", format)?;
        Ok(row)
    }

    /// Whether `format` is in the table, whichever extensions are enabled.
    pub(crate) fn exists(format: GLenum) -> bool {
        FORMATS.iter().any(|row| row.format == format)
    }

    /// The bytes in an image of this size.
    pub fn length(&self, size: Extent) -> u64 {
        let sides = [
            size.width.div_ceil(self.block.0),
            size.height.div_ceil(self.block.1),
            size.depth,
        ];
        sides.into_iter().fold(self.block_bytes, |all, side| {
            all.saturating_mul(side.into())
        })
    }

    /// Whether a `TEXTURE_3D` or a `TEXTURE_2D_ARRAY` may have it.
    pub(crate) fn suits_layers(&self, target: GLenum, astc_hdr: bool) -> bool {
        match self.extension {
            WebglCompressedTextureEtc1 => false,
            ExtTextureCompressionBptc => true,
            WebglCompressedTextureAstc if astc_hdr => true,
            _ => target == gl::TEXTURE_2D_ARRAY,
        }
    }

    /// The value of `COMPRESSED_TEXTURE_FORMATS`.
    pub(crate) fn enabled(enabled: ExtensionSet) -> Vec<GLenum> {
        let rows = FORMATS.iter().filter(|row| enabled.contains(row.extension));
        rows.map(|row| row.format).collect()
    }

    /// Checks the size of a whole image. The BC formats need whole blocks at level 0.
    pub(crate) fn check_image(&self, level: u32, (width, height): (u32, u32)) -> Result {
        let any_size = matches!(
            self.extension,
            WebglCompressedTextureAstc | WebglCompressedTextureEtc | WebglCompressedTextureEtc1
        );
        let whole = |length: u32, block: u32| (length << level).is_multiple_of(block);
        ensure!(
            any_size || whole(width, self.block.0) && whole(height, self.block.1),
            self.split_block()
        );
        Ok(())
    }

    /// Checks that an update covers whole blocks, except where it ends at the image's edge.
    pub(crate) fn check_update(
        &self,
        offset: (u32, u32),
        size: (u32, u32),
        image: (u32, u32),
    ) -> Result {
        ensure!(
            self.extension != WebglCompressedTextureEtc1,
            InvalidOperation::CompressedUpdate(Named(self.format))
        );
        let whole = |offset: u32, length: u32, edge: u32, block: u32| {
            offset.is_multiple_of(block)
                && (length.is_multiple_of(block) || offset + length == edge)
        };
        ensure!(
            whole(offset.0, size.0, image.0, self.block.0)
                && whole(offset.1, size.1, image.1, self.block.1),
            self.split_block()
        );
        Ok(())
    }

    fn split_block(&self) -> Box<Refusal> {
        let (width, height) = self.block;
        InvalidOperation::CompressedBlocks {
            format: Named(self.format),
            width,
            height,
        }
        .into()
    }
}

/// Compressed texels, known to have exactly the bytes that their size needs.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct CompressedPixels<'a> {
    /// How they are compressed.
    pub format: &'static CompressedFormat,
    /// Their size.
    pub size: Extent,
    /// The blocks.
    pub bytes: &'a [u8],
}

impl<'a> CompressedPixels<'a> {
    /// Pairs blocks with their format and size, if there are just enough of them.
    pub fn new(format: &'static CompressedFormat, size: Extent, bytes: &'a [u8]) -> Result<Self> {
        let Extent { width, height, .. } = size;
        let (expected, length) = (format.length(size), bytes.len());
        ensure!(
            expected == length as u64,
            InvalidValue::CompressedSize {
                format: Named(format.format),
                width,
                height,
                expected,
                length
            }
        );
        Ok(Self {
            format,
            size,
            bytes,
        })
    }
}
