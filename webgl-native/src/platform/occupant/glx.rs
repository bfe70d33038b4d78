//! A GLX context keeps EGL from making one current, and the other way round.

use crate::platform::libglx::Glx;

/// A context that is current.
pub(super) struct Occupant(usize);

impl Occupant {
    pub fn find() -> Option<Self> {
        // SAFETY: it only reads the thread's state.
        let context = unsafe { (Glx::get().ok()?.GetCurrentContext)() };
        (!context.is_null()).then_some(Self(context.addr()))
    }

    pub fn handle(&self) -> usize {
        self.0
    }

    /// It may have been destroyed, and GLX answers a stale handle by ending the process.
    pub fn step_aside(&self) -> bool {
        false
    }

    pub fn come_back(&self) {}
}
