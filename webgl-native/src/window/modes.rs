//! The window's methods for pointer lock and full screen.

use super::Window;
use super::events::Event;

/// As in a browser, each request is answered later by an event. Escape ends both modes, and is then
/// not passed on as a key.
impl<S: 'static> Window<S> {
    /// Hides the mouse and holds it in place, so that `movement_x` and `movement_y` never meet an
    /// edge. They are then the device's own counts, with no acceleration.
    ///
    /// A window on a screen must have the keyboard, so ask in a listener such as
    /// [`on_click`](Self::on_click). Losing the keyboard ends the lock.
    #[doc(alias = "requestPointerLock", alias = "unadjustedMovement")]
    pub fn request_pointer_lock(&self) {
        self.dispatch_event(Event::PointerLockChange { is_locked: true });
    }

    /// Gives the mouse back, where it was.
    #[doc(alias = "exitPointerLock")]
    pub fn exit_pointer_lock(&self) {
        self.dispatch_event(Event::PointerLockChange { is_locked: false });
    }

    /// Whether this window has the pointer lock.
    #[doc(alias = "pointerLockElement")]
    pub fn has_pointer_lock(&self) -> bool {
        self.view().has_pointer_lock()
    }

    /// Fills the monitor with the window. The `resize` comes first, so that a listener for the change
    /// sees the new size. Off screen, the monitor is 1920 by 1080.
    #[doc(alias = "requestFullscreen")]
    pub fn request_fullscreen(&self) {
        self.dispatch_event(Event::FullscreenChange {
            is_fullscreen: true,
        });
    }

    /// Gives the window its old size back.
    #[doc(alias = "exitFullscreen")]
    pub fn exit_fullscreen(&self) {
        self.dispatch_event(Event::FullscreenChange {
            is_fullscreen: false,
        });
    }

    /// Whether this window fills its monitor.
    #[doc(alias = "fullscreenElement")]
    pub fn is_fullscreen(&self) -> bool {
        self.view().is_fullscreen()
    }
}
