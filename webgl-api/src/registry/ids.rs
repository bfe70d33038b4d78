//! Names for the extensions in the table.

use super::with_extensions;
use crate::gl::{self, GLenum};

macro_rules! ids {
    ($($(#[$doc:meta])* $ty:ident = $name:literal [$($constant:ident),* $(,)?];)*) => {
        /// Names an extension without enabling it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum ExtensionId {
            $(#[doc = concat!("`", $name, "`")] $ty,)*
        }

        pub(crate) const EXTENSIONS: &[ExtensionInfo] = &[$(ExtensionInfo {
            id: ExtensionId::$ty,
            name: $name,
            constants: &[$((stringify!($constant), gl::$constant)),*],
        }),*];
    };
}
with_extensions!(ids);

/// What is known of an extension at run time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ExtensionInfo {
    /// Which extension it is.
    pub id: ExtensionId,
    /// Its name in the WebGL registry.
    pub name: &'static str,
    /// The name and value of each constant that it adds.
    pub constants: &'static [(&'static str, GLenum)],
}

impl ExtensionId {
    /// Its name in the WebGL registry.
    pub fn name(self) -> &'static str {
        EXTENSIONS[self as usize].name
    }

    /// The extensions that come with this one, where the driver has them.
    pub(crate) fn implied(self) -> &'static [Self] {
        match self {
            Self::OesTextureFloat => &[Self::WebglColorBufferFloat],
            Self::OesTextureHalfFloat => &[Self::ExtColorBufferHalfFloat],
            Self::WebglColorBufferFloat => &[Self::ExtFloatBlend],
            Self::WebglMultiDraw => &[Self::AngleInstancedArrays],
            _ => &[],
        }
    }
}
