//! The rules that give `INVALID_VALUE`.

use crate::{Extent, gl::Named};

/// A number, name or handle that the call cannot take.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant and fields")]
pub enum InvalidValue {
    #[error("{argument} is {value}; it must be from {min} to {max}")]
    OutOfRange {
        argument: &'static str,
        value: i64,
        min: i64,
        max: i64,
    },
    #[error("{argument} is {value}; it must be {expected}")]
    Float {
        argument: &'static str,
        value: f32,
        expected: &'static str,
    },
    #[error("{argument} is {value}; it must be {expected}")]
    Choice {
        argument: &'static str,
        value: i64,
        expected: &'static str,
    },
    #[error("a sampler takes the number of its unit: pass {0}, not TEXTURE{0}")]
    UnitAsEnum(u32),
    #[error("the {0} is null")]
    Null(&'static str),
    #[error("the {0} has been deleted")]
    Deleted(&'static str),
    #[error(
        "the attribute index is -1: get_attrib_location found no such attribute, so its name is \
         misspelt or the shader does not use it"
    )]
    MissingAttribute,
    #[error("there are {count} active {what}s, so there is none at index {index}")]
    ActiveIndex {
        what: &'static str,
        index: i64,
        count: usize,
    },
    #[error("the mask {0:#X} has bits other than COLOR_, DEPTH_ and STENCIL_BUFFER_BIT")]
    ClearMask(u32),
    #[error("{length} bytes at offset {offset} do not fit in a buffer of {size} bytes")]
    BufferRange {
        offset: i64,
        length: usize,
        size: u32,
    },
    #[error("the name is {0} characters long; the limit is 256, or 1024 in WebGL 2")]
    NameTooLong(usize),
    #[error("the name contains {0:?}, which is outside GLSL's character set")]
    NameCharacter(char),
    #[error("the list has {length} values; it must have a non-zero multiple of {components}")]
    ListLength { length: usize, components: usize },
    #[error("the list has {length} values; it must have at least {components}")]
    ListTooShort { length: usize, components: usize },
    #[error("transpose must be false in WebGL 1; transpose the matrix itself")]
    Transpose,
    #[error("internalformat is {0}, which is not a texture format; pass the same as for format")]
    InternalFormat(Named),
    #[error("a cube map's faces must be square, and this one is {width}x{height}")]
    CubeNotSquare { width: u32, height: u32 },
    #[error("level {level} is {width}x{height}; above level 0, both must be powers of two")]
    NonPowerOfTwoLevel { level: u32, width: u32, height: u32 },
    #[error("{}x{} texels at ({}, {}) do not fit in an image of {}x{}", size.0, size.1, offset.0, offset.1, image.0, image.1)]
    OutsideImage {
        offset: (u32, u32),
        size: (u32, u32),
        image: (u32, u32),
    },
    #[error("{width}x{height} texels of {format} are {expected} bytes, but the data has {length}")]
    CompressedSize {
        format: Named,
        width: u32,
        height: u32,
        expected: u64,
        length: usize,
    },
    #[error("internalformat is {0}, which is not a texture format such as RGBA8 or R32F")]
    SizedInternalFormat(Named),
    #[error("{depth} layers from layer {offset} do not fit in an image of {image}")]
    OutsideLayers {
        offset: u32,
        depth: u32,
        image: Extent,
    },
    #[error("{length} elements from offset {offset} do not fit in an array of {available}")]
    ArrayRange {
        offset: i64,
        length: i64,
        available: usize,
    },
    #[error("{argument} is {value}, which is not a multiple of {multiple}")]
    NotMultiple {
        argument: &'static str,
        value: i64,
        multiple: u32,
    },
    #[error("the range that is read overlaps the range that is written, in the same buffer")]
    CopyOverlap,
    #[error(
        "the block index is INVALID_INDEX: get_uniform_block_index found no such block, so its \
         name is misspelt, or is that of an instance"
    )]
    MissingBlock,
}
