//! The arguments of the driver's commands on textures.

use std::ops::RangeInclusive;

use super::Name;
use crate::{
    Extent, GLenum,
    formats::{LevelFormat, Numbers},
    gl,
};

/// The kinds of texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextureTarget {
    /// `TEXTURE_2D`
    Texture2d,
    /// `TEXTURE_CUBE_MAP`
    CubeMap,
    /// `TEXTURE_3D`
    Texture3d,
    /// `TEXTURE_2D_ARRAY`
    Array,
}

impl TextureTarget {
    /// Every kind. WebGL 1 has the first two.
    pub const ALL: [Self; 4] = [Self::Texture2d, Self::CubeMap, Self::Texture3d, Self::Array];

    /// GL's constant for this target.
    pub fn gl_enum(self) -> GLenum {
        [
            gl::TEXTURE_2D,
            gl::TEXTURE_CUBE_MAP,
            gl::TEXTURE_3D,
            gl::TEXTURE_2D_ARRAY,
        ][self as usize]
    }

    /// Whether its images have a depth.
    pub fn has_layers(self) -> bool {
        matches!(self, Self::Texture3d | Self::Array)
    }

    /// The targets of its images.
    pub fn faces(self) -> RangeInclusive<GLenum> {
        match self {
            Self::CubeMap => gl::TEXTURE_CUBE_MAP_POSITIVE_X..=gl::TEXTURE_CUBE_MAP_NEGATIVE_Z,
            _ => self.gl_enum()..=self.gl_enum(),
        }
    }

    /// The kind of texture that has `face`, which is one of some kind's [faces](Self::faces).
    pub fn of_face(face: GLenum) -> Self {
        match face {
            gl::TEXTURE_2D => Self::Texture2d,
            gl::TEXTURE_3D => Self::Texture3d,
            gl::TEXTURE_2D_ARRAY => Self::Array,
            _ => Self::CubeMap,
        }
    }

    /// The size of each level of a full chain of mipmaps, from a first of this size.
    pub fn mipmap_sizes(self, size: Extent) -> impl Iterator<Item = Extent> + Clone {
        // An array keeps its layers at every level.
        let shrinks = u32::from(self == Self::Texture3d);
        let longest = size.width.max(size.height).max(size.depth * shrinks);
        (0..=longest.max(1).ilog2()).map(move |level| Extent {
            width: (size.width >> level).max(1),
            height: (size.height >> level).max(1),
            depth: (size.depth >> (level * shrinks)).max(1),
        })
    }
}

/// One level of one face of a texture, and a layer of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextureImage {
    /// The texture.
    pub texture: Name,
    /// One of the [faces](TextureTarget::faces) of its target.
    pub face: GLenum,
    /// The mipmap level.
    pub level: u32,
    /// The layer that is attached, or the first that is written. It is 0 where there are none.
    pub layer: u32,
}

/// Something that a framebuffer can draw to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Image {
    /// A renderbuffer.
    Renderbuffer(Name),
    /// Part of a texture.
    Texture(TextureImage),
}

/// A chain of mipmaps, from a texture's base level.
#[derive(Clone, Copy, Debug)]
pub struct Mipmaps {
    /// The texture.
    pub texture: Name,
    /// Its target.
    pub target: TextureTarget,
    /// The number of the first level.
    pub base: u32,
    /// The size of the first level.
    pub size: Extent,
    /// The number of levels, with the first.
    pub count: u32,
}

impl Mipmaps {
    /// Each face of each level, with its size.
    pub fn images(self) -> impl Iterator<Item = (TextureImage, Extent)> + Clone {
        let Self {
            texture, target, ..
        } = self;
        let levels = (self.base..).zip(target.mipmap_sizes(self.size));
        levels
            .take(self.count as usize)
            .flat_map(move |(level, size)| {
                (target.faces()).map(move |face| {
                    (
                        TextureImage {
                            texture,
                            face,
                            level,
                            layer: 0,
                        },
                        size,
                    )
                })
            })
    }
}

/// One setting of a texture or a sampler.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TextureParameter {
    /// One whose value is a constant or a level: its name and that value.
    Mode(GLenum, GLenum),
    /// `TEXTURE_MIN_LOD` or `TEXTURE_MAX_LOD`, and its value.
    Lod(GLenum, f32),
    /// `TEXTURE_MAX_ANISOTROPY_EXT`. While it is above 1, it is sent again after each mode.
    Anisotropy {
        /// Its value, within the driver's limit.
        most: f32,
        /// The `TEXTURE_MIN_FILTER` and `TEXTURE_MAG_FILTER` that it goes with.
        filters: [GLenum; 2],
    },
    /// The format of a texture's base level. It is sent before the texture is sampled, if it has changed.
    Format {
        /// What was last sent.
        old: Option<LevelFormat>,
        /// What it has now.
        new: LevelFormat,
    },
}

/// What a shader's sampler expects of a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sampled {
    /// Colours, or plain depths, as this kind of number.
    Values(Numbers),
    /// Depths to compare with.
    Shadow,
}
