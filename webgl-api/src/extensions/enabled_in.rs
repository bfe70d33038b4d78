//! How an extension's object reaches its context.

use crate::{
    WebGlRenderingContext,
    diagnostics::{InvalidOperation, Result, ensure},
    objects::{Kind, Object, Slot},
    owner::Owner,
    registry::ExtensionId,
    state::State,
};

/// What an extension's object holds: a context, and which life of it enabled the extension.
#[derive(Clone, Debug)]
pub(super) struct EnabledIn {
    pub gl: WebGlRenderingContext,
    extension: ExtensionId,
    owner: Option<Owner>,
}

impl EnabledIn {
    pub fn new(gl: &WebGlRenderingContext, extension: ExtensionId) -> Self {
        Self {
            gl: gl.clone(),
            extension,
            owner: gl.peek(|state| Some(state.device.owner().clone())),
        }
    }

    #[inline]
    fn check(&self, state: &State) -> Result {
        ensure!(
            self.owner.as_ref() == Some(state.device.owner()),
            InvalidOperation::ExtensionLost(self.extension.name())
        );
        Ok(())
    }

    /// As the context's `create`. Once the context has been restored, no context accepts the object.
    #[track_caller]
    pub fn create<T: Kind>(&self, name: &'static str) -> Slot<T> {
        if self.gl.peek(|state| self.check(state).is_ok()) {
            self.gl.create(name, T::default())
        } else {
            Some(Object::orphan(T::default()))
        }
    }

    /// As the context's `call`, unless the context has been restored since.
    #[inline]
    #[track_caller]
    pub fn call<T: Default>(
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
    pub fn draw(&self, name: &'static str, body: impl FnOnce(&mut State) -> Result) {
        self.gl
            .call_and_warn(name, |state| self.check(state).and_then(|()| body(state)));
    }
}
