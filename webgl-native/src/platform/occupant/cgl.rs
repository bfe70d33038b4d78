//! On macOS any context can displace any other.

#[link(name = "OpenGL", kind = "framework")]
// SAFETY: these are the functions' signatures in `OpenGL.h`.
unsafe extern "C" {
    fn CGLRetainContext(context: cgl::CGLContextObj) -> cgl::CGLContextObj;
    fn CGLReleaseContext(context: cgl::CGLContextObj);
}

/// A context that is current, kept alive.
pub(super) struct Occupant(cgl::CGLContextObj);

impl Occupant {
    pub fn find() -> Option<Self> {
        // SAFETY: it only reads the thread's state.
        let context = unsafe { cgl::CGLGetCurrentContext() };
        // SAFETY: a context that is current is alive.
        (!context.is_null()).then(|| Self(unsafe { CGLRetainContext(context) }))
    }

    pub fn handle(&self) -> usize {
        self.0.addr()
    }

    pub fn step_aside(&self) -> bool {
        true
    }

    pub fn come_back(&self) {
        // SAFETY: the context is retained.
        unsafe { cgl::CGLSetCurrentContext(self.0) };
    }
}

impl Drop for Occupant {
    fn drop(&mut self) {
        // SAFETY: this gives up the reference that `find` took.
        unsafe { CGLReleaseContext(self.0) };
    }
}
