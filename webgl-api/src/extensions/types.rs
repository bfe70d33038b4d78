//! A type for each extension, and the calls that enable them.

use super::enabled_in::EnabledIn;
use crate::{
    WebGlRenderingContext,
    gl::{self, GLenum},
    recording::record,
    registry::{EXTENSIONS, ExtensionId, ExtensionInfo, with_extensions},
};

mod sealed {
    pub trait Sealed {
        fn new(gl: &crate::WebGlRenderingContext) -> Self;
    }
}

/// A type that [`WebGlRenderingContext::get_extension`] can return.
pub trait Extension: sealed::Sealed {
    /// Which extension it is.
    const ID: ExtensionId;
}

macro_rules! types {
    ($($(#[$doc:meta])* $ty:ident = $name:literal, $scope:ident [$($constant:ident),* $(,)?];)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug)]
        #[doc(alias = $name)]
        pub struct $ty(#[allow(dead_code, reason = "only methods read it")] pub(super) EnabledIn);

        #[allow(non_upper_case_globals, reason = "ASTC's names have a lower-case x")]
        impl $ty {
            $(
                #[doc = concat!("[`gl::", stringify!($constant), "`]")]
                pub const $constant: GLenum = gl::$constant;
            )*
        }

        impl sealed::Sealed for $ty {
            fn new(gl: &WebGlRenderingContext) -> Self {
                Self(EnabledIn::new(gl, ExtensionId::$ty))
            }
        }

        impl Extension for $ty {
            const ID: ExtensionId = ExtensionId::$ty;
        }
    )*};
}
with_extensions!(types);

impl WebGlRenderingContext {
    /// The names of the extensions of this version that the driver can back. `None` while the context is lost.
    #[doc(alias = "getSupportedExtensions")]
    pub fn get_supported_extensions(&self) -> Option<Vec<&'static str>> {
        self.peek(|state| {
            Some(
                EXTENSIONS
                    .iter()
                    .filter(|info| state.device.supports(info.id))
                    .map(|info| info.name)
                    .collect(),
            )
        })
    }

    /// Enables an extension and returns its object, or `None` if the driver cannot back it, or if
    /// it is for the other version of WebGL.
    /// Losing the context disables every extension.
    #[doc(alias = "getExtension")]
    #[track_caller]
    pub fn get_extension<E: Extension>(&self) -> Option<E> {
        record!(self; get_extension: E::ID.name());
        self.call("get_extension", |state| Ok(state.device.enable(E::ID)))
            .then(|| E::new(self))
    }

    /// Enables an extension by its name in the registry, in any case.
    #[doc(alias = "getExtension")]
    #[track_caller]
    pub fn get_extension_by_name(&self, name: &str) -> Option<ExtensionInfo> {
        let info = *EXTENSIONS
            .iter()
            .find(|info| info.name.eq_ignore_ascii_case(name))?;
        record!(self; get_extension: info.name);
        self.call("get_extension_by_name", |state| {
            Ok(state.device.enable(info.id))
        })
        .then_some(info)
    }
}
