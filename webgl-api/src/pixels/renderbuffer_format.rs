//! The table of renderbuffer formats.

use super::{
    Availability::{self, Always, With},
    Channels,
    Encoding::{Float, Linear, Srgb},
};
use crate::{
    diagnostics::{Result, bad_enum},
    extensions::{ExtensionId, ExtensionSet},
    gl::{self, GLenum},
};

/// An internal format that `renderbuffer_storage` accepts.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct RenderbufferFormat {
    pub format: GLenum,
    pub channels: Channels,
    available: Availability,
}

const fn row(format: GLenum, channels: Channels, available: Availability) -> RenderbufferFormat {
    RenderbufferFormat {
        format,
        channels,
        available,
    }
}

const HALF: Availability = With(ExtensionId::ExtColorBufferHalfFloat);

static FORMATS: [RenderbufferFormat; 10] = [
    row(gl::RGBA4, Channels::color([4; 4], Linear), Always),
    row(gl::RGB5_A1, Channels::color([5, 5, 5, 1], Linear), Always),
    row(gl::RGB565, Channels::color([5, 6, 5, 0], Linear), Always),
    row(
        gl::DEPTH_COMPONENT16,
        Channels::depth_stencil(16, 0),
        Always,
    ),
    row(gl::STENCIL_INDEX8, Channels::depth_stencil(0, 8), Always),
    row(gl::DEPTH_STENCIL, Channels::depth_stencil(24, 8), Always),
    row(
        gl::SRGB8_ALPHA8_EXT,
        Channels::color([8; 4], Srgb),
        With(ExtensionId::ExtSrgb),
    ),
    row(gl::RGBA16F_EXT, Channels::color([16; 4], Float), HALF),
    row(
        gl::RGB16F_EXT,
        Channels::color([16, 16, 16, 0], Float),
        HALF,
    ),
    row(
        gl::RGBA32F_EXT,
        Channels::color([32; 4], Float),
        With(ExtensionId::WebglColorBufferFloat),
    ),
];

impl RenderbufferFormat {
    /// The row for `format`, or the error that `renderbuffer_storage` gives for it.
    pub fn find(format: GLenum, enabled: ExtensionSet) -> Result<&'static Self> {
        let expected = "RGBA4, RGB5_A1, RGB565, DEPTH_COMPONENT16, STENCIL_INDEX8 or DEPTH_STENCIL";
        let row = FORMATS.iter().find(|row| row.format == format);
        let row = row.ok_or_else(|| bad_enum("internalformat", format, expected))?;
        row.available.require(enabled, "internalformat", format)?;
        Ok(row)
    }
}
