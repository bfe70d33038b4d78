//! What a texel holds.

use crate::gl::{self, GLenum};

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
}
