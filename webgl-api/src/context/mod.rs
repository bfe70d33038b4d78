//! The entry points of `WebGLRenderingContext`, one file for each topic of the spec.
//!
//! Each public method converts its arguments and passes [`WebGlRenderingContext::call`] a body
//! that works on the [`State`]. A body checks everything before it changes anything.

mod audit;
mod blending;
mod buffers;
mod compressed_textures;
mod copying;
mod depth_stencil;
mod draw;
mod draw_cache;
mod drawing_buffer;
mod framebuffers;
pub(crate) mod lifetimes;
mod parameters;
mod pixel_store;
mod programs;
mod rasterization;
mod reading;
mod reflection;
mod renderbuffers;
mod safe_indices;
mod shaders;
mod state;
mod texture_images;
mod texture_storage;
mod textures;
mod uniforms;
mod vertex_attributes;

use std::{fmt, panic::Location, rc::Rc};

pub(crate) use draw::{ValidDraw, check_mode};
pub(crate) use drawing_buffer::blank_picture;
pub use reflection::WebGlActiveInfo;
pub use shaders::WebGlShaderPrecisionFormat;
pub(crate) use state::{Dirty, State};

use crate::{
    Canvas, ContextAttributes, Error, GLenum,
    canvas::Shared,
    diagnostics::{Result, Warning},
};

/// A WebGL 1.0 context. Get one from [`Canvas::get_context`].
///
/// A call that breaks a rule returns normally and changes nothing. It sets the flag that
/// [`get_error`](Self::get_error) reads, and logs why.
///
/// Clones refer to the same context. It stays on the thread that made it, and there is no need
/// to make it current. The default value stands for JavaScript's `var gl;`: it is always lost.
#[derive(Clone, Default)]
#[doc(alias = "WebGLRenderingContext")]
pub struct WebGlRenderingContext(pub(crate) Rc<Shared>);

impl WebGlRenderingContext {
    /// Runs the body of the entry point `name`. If it fails or the context is lost, the result is
    /// the default value: null, zero, false or empty.
    #[inline]
    #[track_caller]
    pub(crate) fn call<T: Default>(
        &self,
        name: &'static str,
        body: impl FnOnce(&mut State) -> Result<T>,
    ) -> T {
        let result = self.0.state.borrow_mut().as_mut().map(body);
        match result {
            Some(Ok(value)) => return value,
            Some(Err(error)) => self.report(name, error),
            None => self.note_missing_context(name),
        }
        T::default()
    }

    /// As [`Self::call`], for a body that may leave warnings.
    #[inline]
    #[track_caller]
    pub(crate) fn call_and_warn(
        &self,
        name: &'static str,
        body: impl FnOnce(&mut State) -> Result,
    ) {
        if self.call(name, |state| {
            body(state).map(|()| !state.warnings.is_empty())
        }) {
            self.log_warnings(name);
        }
    }

    /// Reads something that cannot fail.
    pub(crate) fn peek<T: Default>(&self, read: impl FnOnce(&State) -> T) -> T {
        self.0.state.borrow().as_ref().map(read).unwrap_or_default()
    }

    #[cold]
    #[track_caller]
    #[expect(
        clippy::boxed_local,
        reason = "unboxing would be inlined into every call"
    )]
    pub(crate) fn report(&self, name: &'static str, error: Box<Error>) {
        if *error == Error::ContextLost {
            return self.lose_by_accident(name);
        }
        self.raise(name, *error);
    }

    /// Sets an error's flag, and logs it with any warnings that are waiting.
    #[track_caller]
    pub(crate) fn raise(&self, name: &'static str, error: Error) {
        let entry = self.0.console.borrow_mut().error(Location::caller(), error);
        entry.into_iter().for_each(|entry| entry.log(name));
        self.log_warnings(name);
    }

    #[cold]
    #[track_caller]
    pub(crate) fn log_warnings(&self, name: &'static str) {
        let next = || self.0.state.borrow_mut().as_mut()?.warnings.pop_front();
        while let Some(warning) = next() {
            if !(self.0.loading.get() && warning.is_missing_image()) {
                self.warn(name, warning);
            }
        }
    }

    #[cold]
    #[track_caller]
    fn note_missing_context(&self, name: &'static str) {
        if self.0.platform.is_none() {
            self.warn(name, Warning::NoContext);
        }
    }

    #[track_caller]
    pub(crate) fn warn(&self, name: &'static str, warning: Warning) {
        let entry = self
            .0
            .console
            .borrow_mut()
            .warn(Location::caller(), warning);
        entry.into_iter().for_each(|entry| entry.log(name));
    }

    /// The canvas that this context draws to.
    pub fn canvas(&self) -> Canvas {
        Canvas(Rc::clone(&self.0))
    }

    /// What the context really has, which may be less than was asked for. `None` while it is lost.
    #[doc(alias = "getContextAttributes")]
    pub fn get_context_attributes(&self) -> Option<ContextAttributes> {
        self.peek(|state| Some(state.attributes))
    }

    /// Whether the context has been lost and not yet restored.
    #[doc(alias = "isContextLost")]
    pub fn is_context_lost(&self) -> bool {
        self.0.state.borrow().is_none()
    }

    /// Returns and clears the oldest error flag that is set, or returns `NO_ERROR`. Each code has
    /// one flag, however many calls raised it.
    #[doc(alias = "getError")]
    pub fn get_error(&self) -> GLenum {
        self.0.console.borrow_mut().take_flag()
    }

    /// The latest error, with its rule and values. Reading it, or the flags, does not clear it.
    pub fn last_error(&self) -> Option<Error> {
        self.0.console.borrow().last()
    }

    /// Sends waiting commands to the GPU.
    #[track_caller]
    pub fn flush(&self) {
        self.peek(|state| state.driver.flush());
        self.notice_failure("flush");
    }

    /// Waits until the GPU has carried out every command.
    #[track_caller]
    pub fn finish(&self) {
        self.peek(|state| state.driver.finish());
        self.notice_failure("finish");
    }
}

impl PartialEq for WebGlRenderingContext {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for WebGlRenderingContext {}

impl fmt::Debug for WebGlRenderingContext {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("WebGlRenderingContext");
        fields
            .field("canvas", &self.canvas())
            .field("lost", &self.is_context_lost())
            .finish()
    }
}
