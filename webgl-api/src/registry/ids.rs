//! Names for the extensions in the table.

use super::with_extensions;
use crate::gl::{self, GLenum};

/// A version of WebGL.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Version {
    Webgl1 = 1,
    Webgl2 = 2,
}

macro_rules! ids {
    ($($(#[$doc:meta])* $ty:ident = $name:literal, $scope:ident [$($constant:ident),* $(,)?];)*) => {
        /// Names an extension without enabling it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum ExtensionId {
            $(#[doc = concat!("`", $name, "`")] $ty,)*
        }

        pub(crate) const EXTENSIONS: &[ExtensionInfo] = &[$(ExtensionInfo {
            id: ExtensionId::$ty,
            name: $name,
            scope: Scope::$scope,
            constants: &[$((stringify!($constant), gl::$constant)),*],
        }),*];
    };
}
with_extensions!(ids);

/// The versions of WebGL that have an extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    Both,
    Webgl1,
    /// An extension of WebGL 1 whose rules are part of WebGL 2, where it counts as enabled.
    Promoted,
    Webgl2,
}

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
    pub(crate) scope: Scope,
}

impl ExtensionId {
    /// Its name in the WebGL registry.
    pub fn name(self) -> &'static str {
        EXTENSIONS[self as usize].name
    }

    /// Whether a context of this version may offer it.
    pub(crate) fn belongs_to(self, version: Version) -> bool {
        match EXTENSIONS[self as usize].scope {
            Scope::Both => true,
            Scope::Webgl1 | Scope::Promoted => version == Version::Webgl1,
            Scope::Webgl2 => version == Version::Webgl2,
        }
    }

    /// The extensions that come with this one, where the driver has them.
    pub(crate) fn implied(self) -> &'static [Self] {
        match self {
            Self::OesTextureFloat => &[Self::WebglColorBufferFloat],
            Self::OesTextureHalfFloat => &[Self::ExtColorBufferHalfFloat],
            Self::WebglMultiDrawInstancedBaseVertexBaseInstance => &[Self::WebglMultiDraw],
            Self::WebglColorBufferFloat | Self::ExtColorBufferFloat => &[Self::ExtFloatBlend],
            Self::WebglMultiDraw => &[Self::AngleInstancedArrays],
            _ => &[],
        }
    }
}
