//! The format of a texture's image, compressed or not.

use super::{CompressedFormat, StorageFormat};

/// How one image of a texture is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LevelFormat {
    /// Texel by texel.
    Plain(&'static StorageFormat),
    /// In blocks.
    Compressed(&'static CompressedFormat),
}

impl LevelFormat {
    /// Its format, unless it is compressed.
    pub fn plain(self) -> Option<&'static StorageFormat> {
        match self {
            Self::Plain(format) => Some(format),
            Self::Compressed(_) => None,
        }
    }
}
