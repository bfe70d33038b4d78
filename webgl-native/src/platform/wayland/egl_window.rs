//! A Wayland surface has no size of its own. This gives it one for EGL.

use std::ffi::c_int;
use std::sync::LazyLock;

use crate::platform::libegl::Handle;
use crate::platform::library::{self, functions};

functions! {
    struct Functions: "wl_egl_window_";
    create(Handle, c_int, c_int) -> Handle;
    destroy(Handle);
    resize(Handle, c_int, c_int, c_int, c_int);
}

// SAFETY: these are the signatures in `wayland-egl-core.h`.
static FUNCTIONS: LazyLock<Result<Functions, String>> = LazyLock::new(|| unsafe {
    Functions::load(library::open(&[
        "libwayland-egl.so.1",
        "libwayland-egl.so",
    ])?)
});

pub(in crate::platform) struct EglWindow(Handle, &'static Functions);

impl EglWindow {
    /// # Safety
    /// `surface` must be a `wl_surface` that outlives this.
    pub unsafe fn new(surface: Handle, (width, height): (u32, u32)) -> Result<Self, String> {
        let functions = FUNCTIONS.as_ref()?;
        // SAFETY: the caller's promise.
        let raw = unsafe { (functions.create)(surface, width.cast_signed(), height.cast_signed()) };
        if raw.is_null() {
            return Err("there is no memory for it".to_owned());
        }
        Ok(Self(raw, functions))
    }

    pub fn raw(&self) -> Handle {
        self.0
    }

    pub fn resize(&self, (width, height): (u32, u32)) {
        // SAFETY: the window is ours.
        unsafe { (self.1.resize)(self.0, width.cast_signed(), height.cast_signed(), 0, 0) }
    }
}

impl Drop for EglWindow {
    fn drop(&mut self) {
        // SAFETY: the window is ours, and is not used again.
        unsafe { (self.1.destroy)(self.0) }
    }
}
