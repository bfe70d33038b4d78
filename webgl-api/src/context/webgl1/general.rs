//! The calls that concern the context as a whole.

use crate::{ContextAttributes, Error, WebGlRenderingContext, gl::GLenum, recording::record};

impl WebGlRenderingContext {
    /// What the context really has, which may be less than was asked for. `None` while it is lost.
    #[doc(alias = "getContextAttributes")]
    pub fn get_context_attributes(&self) -> Option<ContextAttributes> {
        self.peek(|state| Some(state.targets.canvas().attributes()))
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
        record!(self; flush);
        self.poll_failure_after("flush", |driver| driver.flush());
    }

    /// Waits until the GPU has carried out every command.
    #[track_caller]
    pub fn finish(&self) {
        record!(self; finish);
        self.poll_failure_after("finish", |driver| driver.finish());
    }
}
