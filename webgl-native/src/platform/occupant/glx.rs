//! A GLX context keeps EGL from making one current, and the other way round.

use std::ffi::c_void;
use std::sync::LazyLock;

use libloading::Library;

/// `None` if there is no GLX, and so no context of its.
static CURRENT_CONTEXT: LazyLock<Option<unsafe extern "C" fn() -> *mut c_void>> =
    // SAFETY: it is the system's library, which is kept for good, and the function's signature.
    LazyLock::new(|| unsafe {
            let library = Library::new("libGLX.so.0").or_else(|_| Library::new("libGL.so.1"));
            let library = Box::leak(Box::new(library.ok()?));
            Some(*library.get(b"glXGetCurrentContext").ok()?)
        });

/// A context that is current.
pub(super) struct Occupant(usize);

impl Occupant {
    pub fn find() -> Option<Self> {
        // SAFETY: it only reads the thread's state.
        let context = unsafe { (*CURRENT_CONTEXT)?() };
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
