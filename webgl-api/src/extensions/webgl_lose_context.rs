//! `WEBGL_lose_context`, the one extension that goes on working after the context is lost.

use super::types::WebglLoseContext;
use crate::recording::record;

impl WebglLoseContext {
    /// Loses the context at once, which frees everything that it holds on the GPU.
    #[doc(alias = "loseContext")]
    #[track_caller]
    pub fn lose_context(&self) {
        record!(self.0.gl; lose_context);
        if let Err(error) = self.0.gl.lose("lose_context", true) {
            self.0.gl.report("lose_context", error);
        }
    }

    /// Has the context restored when the canvas next dispatches its events. The lost event must
    /// have been handled with `prevent_default`.
    #[doc(alias = "restoreContext")]
    #[track_caller]
    pub fn restore_context(&self) {
        if let Err(error) = self.0.gl.request_restore() {
            self.0.gl.report("restore_context", error);
        }
    }
}
