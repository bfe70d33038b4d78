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
    /// From -1 to 1, evenly.
    Signed,
    /// A float of up to 32 bits.
    Float,
    /// A signed integer.
    Int,
    /// An unsigned integer.
    Uint,
}

impl Encoding {
    /// What a shader reads from such channels, and writes to them.
    pub fn numbers(self) -> Numbers {
        match self {
            Self::Int => Numbers::Int,
            Self::Uint => Numbers::Uint,
            _ => Numbers::Float,
        }
    }
}

/// The three kinds of number that go into a shader and come out of it. They are never converted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "GLSL's own names")]
pub enum Numbers {
    #[default]
    Float,
    Int,
    Uint,
}

impl Numbers {
    /// What messages call them.
    pub(crate) fn noun(self) -> &'static str {
        ["floats", "signed integers", "unsigned integers"][self as usize]
    }
}

/// Which kind of number is at each of some attribute locations or draw buffers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct NumbersAt {
    ints: u32,
    uints: u32,
}

impl NumbersAt {
    /// Gives the places in `mask`, which have floats so far, another kind.
    pub fn set(&mut self, mask: u32, numbers: Numbers) {
        match numbers {
            Numbers::Float => {}
            Numbers::Int => self.ints |= mask,
            Numbers::Uint => self.uints |= mask,
        }
    }

    pub fn get(self, place: u32) -> Numbers {
        match (self.ints >> place & 1, self.uints >> place & 1) {
            (0, 0) => Numbers::Float,
            (_, 0) => Numbers::Int,
            _ => Numbers::Uint,
        }
    }

    /// The places where the two differ, as a bit mask.
    #[inline]
    pub fn differences(self, other: Self) -> u32 {
        (self.ints ^ other.ints) | (self.uints ^ other.uints)
    }

    /// The places that do not have floats, as a bit mask.
    #[inline]
    pub fn integers(self) -> u32 {
        self.ints | self.uints
    }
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
    /// What the colour bits mean, or the depth bits.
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
            encoding: if depth == 32 {
                Encoding::Float
            } else {
                Encoding::Linear
            },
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
