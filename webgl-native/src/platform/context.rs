//! A native context, and which one is current on each thread.

use std::any::Any;
use std::cell::Cell;
use std::ffi::{CStr, c_void};
use std::ptr;
use std::rc::Rc;

/// One window system's hold on a context. Dropping it destroys the context.
pub(super) trait SystemContext {
    fn make_current(&self) -> Result<(), String>;
    /// Leaves the thread with no context, unless some other context is the current one.
    fn release(&self);
    fn proc_address(&self, name: &CStr) -> *const c_void;
    /// A context with the same objects and no surface, where the system makes that simple.
    fn share(&self) -> Option<SharedContext> {
        None
    }
    /// What keeps the context's display open, unless that is open for good.
    fn display_owner(&self) -> Option<Rc<dyn Any>> {
        None
    }
}

/// A context that is not yet current anywhere, for another thread to take.
pub(crate) struct SharedContext(pub(super) Box<dyn SystemContext>);

// SAFETY: only EGL makes these, and an EGL context that is not current may move between threads.
unsafe impl Send for SharedContext {}

impl SharedContext {
    /// Makes this the calling thread's context.
    pub(crate) fn adopt(self) -> Result<NativeContext, String> {
        NativeContext::from_box(self.0)
    }
}

struct Slot {
    system: Box<dyn SystemContext>,
    /// Whether [`CURRENT`] points here, which is quicker to read from a library than that is.
    is_current: Cell<bool>,
}

thread_local! {
    /// The context that we last made current, or null. Asking the system would cost more than
    /// most GL calls do. It has no destructor, so it still works while the thread is exiting.
    static CURRENT: Cell<*const Slot> = const { Cell::new(ptr::null()) };
}

/// A GL context that belongs to the thread that made it.
pub(crate) struct NativeContext(Rc<Slot>);

impl NativeContext {
    /// Takes the context over and makes it current, which proves that it can be used.
    pub(super) fn new(context: impl SystemContext + 'static) -> Result<Self, String> {
        Self::from_box(Box::new(context))
    }

    fn from_box(context: Box<dyn SystemContext>) -> Result<Self, String> {
        let context = Self(Rc::new(Slot {
            system: context,
            is_current: Cell::new(false),
        }));
        context.switch()?;
        Ok(context)
    }

    /// Makes this the thread's context. False means that no GL call may be made.
    #[inline]
    pub(crate) fn make_current(&self) -> bool {
        self.is_current() || self.switch().is_ok()
    }

    /// The address of a GL function, which may be null if the driver lacks it.
    pub(crate) fn proc_address(&self, name: &CStr) -> *const c_void {
        // WGL answers for the current context.
        if self.make_current() {
            self.0.system.proc_address(name)
        } else {
            ptr::null()
        }
    }

    /// A context for another thread that has the same objects as this one.
    pub(crate) fn share(&self) -> Option<SharedContext> {
        self.0.system.share()
    }

    /// What must be kept for as long as a shared context outlives this one.
    pub(crate) fn display_owner(&self) -> Option<Rc<dyn Any>> {
        self.0.system.display_owner()
    }

    #[inline]
    pub(crate) fn is_current(&self) -> bool {
        self.0.is_current.get()
    }

    #[cold]
    fn switch(&self) -> Result<(), String> {
        // EGL cannot displace a GLX context, nor GLX an EGL one.
        release_current_context();
        self.0.system.make_current()?;
        CURRENT.set(Rc::as_ptr(&self.0));
        self.0.is_current.set(true);
        Ok(())
    }
}

impl Drop for NativeContext {
    fn drop(&mut self) {
        // The system would keep a current context alive.
        if self.is_current() {
            release_current_context();
        }
    }
}

/// Hands this thread over to other OpenGL code.
///
/// Each thread has one current GL context. WebGL contexts switch among themselves as needed, but
/// they remember which is current instead of asking the system on every call. So call this
/// **before other code makes its own context current**. The next use of a WebGL context, which
/// includes dropping one of its objects, takes the thread back with all its state intact.
///
/// Code that uses GLX should release its context in turn, since EGL cannot displace it.
///
/// ```
/// # fn draw_with_another_library() {}
/// webgl_native::release_current_context();
/// draw_with_another_library();
/// ```
pub fn release_current_context() {
    // SAFETY: a pointer in `CURRENT` is to the slot of a live `NativeContext`, because that type
    // cannot leave its thread and clears the pointer before the slot is freed.
    if let Some(slot) = unsafe { CURRENT.replace(ptr::null()).as_ref() } {
        slot.is_current.set(false);
        slot.system.release();
    }
}
