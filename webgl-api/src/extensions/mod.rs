//! WebGL's extensions. Each changes nothing until it is enabled.
//!
//! ```
//! # use webgl_api::{WebGlRenderingContext, extensions::AngleInstancedArrays, gl};
//! # let gl = WebGlRenderingContext::default();
//! if let Some(instancing) = gl.get_extension::<AngleInstancedArrays>() {
//!     instancing.draw_arrays_instanced_angle(gl::TRIANGLES, 0, 3, 100);
//! }
//! ```
//!
//! One table lists them all. Those that have methods have a file each; what the others allow is
//! checked where the constant or format is.

mod angle_instanced_arrays;
mod ext_clip_control;
mod ext_disjoint_timer_query;
mod ext_polygon_offset_clamp;
mod oes_vertex_array_object;
mod webgl_compressed_texture_astc;
mod webgl_debug_shaders;
mod webgl_draw_buffers;
mod webgl_lose_context;
mod webgl_multi_draw;
mod webgl_polygon_mode;

macro_rules! extensions {
    ($($(#[$doc:meta])* $ty:ident = $name:literal [$($constant:ident),* $(,)?];)*) => {
        /// Names an extension without enabling it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum ExtensionId {
            $(#[doc = concat!("[`", stringify!($ty), "`]")] $ty,)*
        }

        pub(super) const TABLE: &[ExtensionInfo] = &[$(ExtensionInfo {
            id: ExtensionId::$ty,
            name: $name,
            constants: &[$((stringify!($constant), gl::$constant)),*],
        }),*];

        $(
            $(#[$doc])*
            #[derive(Clone, Debug)]
            #[doc(alias = $name)]
            pub struct $ty(#[allow(dead_code, reason = "only methods read it")] pub(super) Grant);

            #[allow(non_upper_case_globals, reason = "ASTC's names have a lower-case x")]
            impl $ty {
                $(
                    #[doc = concat!("[`gl::", stringify!($constant), "`]")]
                    pub const $constant: GLenum = gl::$constant;
                )*
            }

            impl Sealed for $ty {
                fn new(gl: &WebGlRenderingContext) -> Self {
                    Self(Grant::new(gl, ExtensionId::$ty))
                }
            }

            impl Extension for $ty {
                const ID: ExtensionId = ExtensionId::$ty;
            }
        )*
    };
}

mod registry;

pub(crate) use ext_disjoint_timer_query::Timers;
pub use registry::*;

use crate::{
    GLenum, WebGlRenderingContext,
    context::{Dirty, State},
    diagnostics::{InvalidEnum, InvalidOperation, Result, ensure},
    gl::Named,
    objects::{Identity, Kind, Object, Slot},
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

/// What is known of an extension at run time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
        TABLE[self as usize].name
    }

    /// The extensions that come with this one, where the driver has them.
    fn implied(self) -> &'static [Self] {
        match self {
            Self::OesTextureFloat => &[Self::WebglColorBufferFloat],
            Self::OesTextureHalfFloat => &[Self::ExtColorBufferHalfFloat],
            Self::WebglColorBufferFloat => &[Self::ExtFloatBlend],
            Self::WebglMultiDraw => &[Self::AngleInstancedArrays],
            _ => &[],
        }
    }
}

/// Some of the extensions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ExtensionSet(u64);

impl ExtensionSet {
    /// Whether `extension` is one of them.
    #[inline]
    pub fn contains(self, extension: ExtensionId) -> bool {
        self.0 >> extension as u32 & 1 != 0
    }

    /// Checks that the extension that adds this constant is one of them.
    #[inline]
    pub(crate) fn require(
        self,
        extension: ExtensionId,
        argument: &'static str,
        value: GLenum,
    ) -> Result {
        ensure!(
            self.contains(extension),
            InvalidEnum::NeedsExtension {
                argument,
                value: Named(value),
                extension: extension.name()
            }
        );
        Ok(())
    }
}

impl FromIterator<ExtensionId> for ExtensionSet {
    fn from_iter<I: IntoIterator<Item = ExtensionId>>(extensions: I) -> Self {
        Self(
            extensions
                .into_iter()
                .fold(0, |bits, extension| bits | 1 << extension as u32),
        )
    }
}

/// What an extension's object holds: a context, and which life of it enabled the extension.
#[derive(Clone, Debug)]
struct Grant {
    gl: WebGlRenderingContext,
    extension: ExtensionId,
    identity: Option<Identity>,
}

impl Grant {
    fn new(gl: &WebGlRenderingContext, extension: ExtensionId) -> Self {
        Self {
            gl: gl.clone(),
            extension,
            identity: gl.peek(|state| Some(state.identity)),
        }
    }

    #[inline]
    fn check(&self, state: &State) -> Result {
        ensure!(
            self.identity == Some(state.identity),
            InvalidOperation::ExtensionLost(self.extension.name())
        );
        Ok(())
    }

    /// As the context's `create`. Once the context has been restored, no context accepts the object.
    #[track_caller]
    fn create<T: Kind>(&self, name: &'static str) -> Slot<T> {
        if self.gl.peek(|state| self.check(state).is_ok()) {
            self.gl.create(name, T::default())
        } else {
            Some(Object::orphan(T::default()))
        }
    }

    /// As the context's `call`, unless the context has been restored since.
    #[inline]
    #[track_caller]
    fn call<T: Default>(
        &self,
        name: &'static str,
        body: impl FnOnce(&mut State) -> Result<T>,
    ) -> T {
        self.gl
            .call(name, |state| self.check(state).and_then(|()| body(state)))
    }

    /// As [`Self::call`], for a draw.
    #[inline]
    #[track_caller]
    fn draw(&self, name: &'static str, body: impl FnOnce(&mut State) -> Result) {
        self.gl
            .call_and_warn(name, |state| self.check(state).and_then(|()| body(state)));
    }
}

impl WebGlRenderingContext {
    /// The names of the extensions that the driver can back. `None` while the context is lost.
    #[doc(alias = "getSupportedExtensions")]
    pub fn get_supported_extensions(&self) -> Option<Vec<&'static str>> {
        self.peek(|state| {
            let supported = state.driver.capabilities().extensions;
            Some(
                TABLE
                    .iter()
                    .filter(|info| supported.contains(info.id))
                    .map(|info| info.name)
                    .collect(),
            )
        })
    }

    /// Enables an extension and returns its object, or `None` if the driver cannot back it.
    /// Losing the context disables every extension.
    #[doc(alias = "getExtension")]
    #[track_caller]
    pub fn get_extension<E: Extension>(&self) -> Option<E> {
        self.call("get_extension", |state| Ok(state.enable_extension(E::ID)))
            .then(|| E::new(self))
    }

    /// Enables an extension by its name in the registry, in any case.
    #[doc(alias = "getExtension")]
    #[track_caller]
    pub fn get_extension_by_name(&self, name: &str) -> Option<ExtensionInfo> {
        let info = *TABLE
            .iter()
            .find(|info| info.name.eq_ignore_ascii_case(name))?;
        self.call("get_extension_by_name", |state| {
            Ok(state.enable_extension(info.id))
        })
        .then_some(info)
    }
}

impl State {
    /// Returns whether the driver has it.
    fn enable_extension(&mut self, extension: ExtensionId) -> bool {
        let supported = self.driver.capabilities().extensions.contains(extension);
        if supported && !self.extensions.contains(extension) {
            self.extensions.0 |= 1 << extension as u32;
            self.dirty = Dirty::all();
            for &implied in extension.implied() {
                self.enable_extension(implied);
            }
        }
        supported
    }
}
