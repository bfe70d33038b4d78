//! The arguments of the driver's commands.

use std::num::NonZeroU32;

use crate::{
    GLenum,
    diagnostics::{Result, one_of},
    gl,
};

/// The driver's name for one of its objects.
pub type Name = NonZeroU32;

/// The kinds of object that a driver holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "GL's own names")]
pub enum ResourceKind {
    Buffer,
    Framebuffer,
    Program,
    Query,
    Renderbuffer,
    Texture,
}

/// The number and size of each level of a full chain of mipmaps, from level 0.
pub fn mipmap_chain(
    (width, height): (u32, u32),
) -> impl Iterator<Item = (u32, (u32, u32))> + Clone {
    let levels = 0..=width.max(height).max(1).ilog2();
    levels.map(move |level| (level, ((width >> level).max(1), (height >> level).max(1))))
}

/// A rectangle of pixels, from its bottom left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "self-explanatory")]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
}

impl Rect {
    /// All of an image of this size.
    pub fn of_size((width, height): (u32, u32)) -> Self {
        Self {
            x: 0,
            y: 0,
            width,
            height,
        }
    }

    /// The part that lies inside an image of this size, if there is any.
    pub fn clipped(self, (width, height): (u32, u32)) -> Option<Self> {
        let clip = |start: i32, length: u32, limit: u32| {
            let end = (i64::from(start) + i64::from(length)).min(limit.into());
            let start = start.max(0);
            (end > start.into()).then(|| (start, (end - i64::from(start)) as u32))
        };
        let (x, width) = clip(self.x, self.width, width)?;
        let (y, height) = clip(self.y, self.height, height)?;
        Some(Self {
            x,
            y,
            width,
            height,
        })
    }
}

/// The two kinds of texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextureTarget {
    /// `TEXTURE_2D`
    Texture2d,
    /// `TEXTURE_CUBE_MAP`
    CubeMap,
}

impl TextureTarget {
    /// The target that GL calls this.
    #[inline]
    pub(crate) fn named(target: GLenum) -> Result<Self> {
        one_of!(target: TEXTURE_2D | TEXTURE_CUBE_MAP)?;
        Ok(Self::of_face(target))
    }

    /// GL's constant for this target.
    pub fn gl_enum(self) -> GLenum {
        match self {
            Self::Texture2d => gl::TEXTURE_2D,
            Self::CubeMap => gl::TEXTURE_CUBE_MAP,
        }
    }

    /// The targets of its images.
    pub fn faces(self) -> std::ops::RangeInclusive<GLenum> {
        match self {
            Self::Texture2d => gl::TEXTURE_2D..=gl::TEXTURE_2D,
            Self::CubeMap => gl::TEXTURE_CUBE_MAP_POSITIVE_X..=gl::TEXTURE_CUBE_MAP_NEGATIVE_Z,
        }
    }

    /// The kind of texture that has `face`: `TEXTURE_2D`, or a face of a cube map.
    pub fn of_face(face: GLenum) -> Self {
        if face == gl::TEXTURE_2D {
            Self::Texture2d
        } else {
            Self::CubeMap
        }
    }
}

/// One level of one face of a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextureImage {
    /// The texture.
    pub texture: Name,
    /// `TEXTURE_2D`, or a face of a cube map.
    pub face: GLenum,
    /// The mipmap level.
    pub level: u32,
}

/// Something that a framebuffer can draw to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Image {
    /// A renderbuffer.
    Renderbuffer(Name),
    /// Part of a texture.
    Texture(TextureImage),
}

/// One setting of a texture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TextureParameter {
    /// A filter or wrap mode: its name and its value.
    Mode(GLenum, GLenum),
    /// `TEXTURE_MAX_ANISOTROPY_EXT`. While it is above 1, it is sent again after each mode.
    Anisotropy {
        /// Its value, within the driver's limit.
        most: f32,
        /// The texture's `TEXTURE_MIN_FILTER` and `TEXTURE_MAG_FILTER`.
        filters: [GLenum; 2],
    },
}

/// What is drawn to and read from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FramebufferTarget {
    /// The canvas.
    DrawingBuffer,
    /// The picture that was last composited. It is only read.
    Shown,
    /// One of the user's framebuffers.
    Object(Name),
}

/// What a clear writes. The default is what WebGL's new storage holds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "self-explanatory")]
pub struct ClearValues {
    pub color: [f32; 4],
    pub depth: f32,
    pub stencil: i32,
}

impl Default for ClearValues {
    fn default() -> Self {
        Self {
            color: [0.0; 4],
            depth: 1.0,
            stencil: 0,
        }
    }
}

/// How an attribute's values lie in a buffer: the middle arguments of `glVertexAttribPointer`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "GL's own names")]
pub struct AttributeFormat {
    pub size: u8,
    pub ty: GLenum,
    pub normalized: bool,
    pub stride: u8,
}

impl AttributeFormat {
    /// The bytes from the start of one value to the start of the next.
    pub fn step(self) -> u32 {
        let size = u32::from(self.size);
        match (self.stride, self.ty) {
            (0, gl::BYTE | gl::UNSIGNED_BYTE) => size,
            (0, gl::SHORT | gl::UNSIGNED_SHORT) => 2 * size,
            (0, _) => 4 * size,
            (stride, _) => stride.into(),
        }
    }
}
