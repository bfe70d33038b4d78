//! What a window needs of the interface that draws to it.

use std::rc::Rc;

use super::{Api, Attempts, NativeContext};

/// A window's pixels. A context that replaces a lost one draws to the same ones.
pub(super) trait Drawable {
    /// A context for the first of `apis` that works, robust where there is one.
    fn create_context(
        self: Rc<Self>,
        apis: &[Api],
        attempts: &mut Attempts,
    ) -> Option<NativeContext>;

    /// Gets ready for a frame of this size, before the turn that draws it.
    fn prepare(&self, size: (u32, u32)) -> Result<(), String>;

    /// Says whether a swap waits for the monitor. It is called in the newest context's turn.
    fn wait_for_refresh(&self, waits: bool) -> Result<(), String>;

    /// Shows what was drawn. It is called in the newest context's turn.
    fn swap(&self) -> Result<(), String>;

    /// Notes that nothing more will be shown, and lets go of a window that cannot be hidden.
    ///
    /// # Safety
    /// The window's connection must stay open for good.
    #[cfg(feature = "window")]
    unsafe fn detach(&self) {}

    /// Whether the driver reaches the window through Xlib.
    #[cfg(all(feature = "window", not(any(windows, target_os = "macos"))))]
    fn is_glx(&self) -> bool {
        false
    }
}
