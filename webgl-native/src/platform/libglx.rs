//! GLX's functions.

use std::ffi::{CStr, c_char, c_int, c_ulong, c_void};
use std::sync::LazyLock;

use super::libegl::{self, Handle};
use super::library::{self, functions};

/// A window or a pbuffer. Zero is none.
pub(super) type Xid = c_ulong;

functions! {
    /// The part of GLX 1.4 that we use. The first handle that a function takes is Xlib's display.
    pub(super) struct Glx: "glX";
    CreatePbuffer(Handle, Handle, *const c_int) -> Xid;
    CreateWindow(Handle, Handle, Xid, *const c_int) -> Xid;
    DestroyContext(Handle, Handle);
    DestroyPbuffer(Handle, Xid);
    DestroyWindow(Handle, Xid);
    GetCurrentContext() -> Handle;
    GetCurrentDisplay() -> Handle;
    GetCurrentDrawable() -> Xid;
    GetCurrentReadDrawable() -> Xid;
    GetFBConfigAttrib(Handle, Handle, c_int, *mut c_int) -> c_int;
    GetFBConfigs(Handle, c_int, *mut c_int) -> *const Handle;
    GetProcAddressARB(*const c_char) -> *const c_void;
    MakeContextCurrent(Handle, Xid, Xid, Handle) -> c_int;
    QueryContext(Handle, Handle, c_int, *mut c_int) -> c_int;
    QueryExtensionsString(Handle, c_int) -> *const c_char;
    SwapBuffers(Handle, Xid);
}

impl Glx {
    /// The library, which stays loaded for good.
    pub fn get() -> Result<&'static Self, &'static str> {
        static GLX: LazyLock<Result<Glx, String>> =
            // SAFETY: these are the signatures in `glx.h`.
            LazyLock::new(|| unsafe {
                Glx::load(library::open(&["libGLX.so.0", "libGL.so.1"])?)
            });
        GLX.as_ref().map_err(String::as_str)
    }

    /// The function that comes with `extension`, if a screen has that.
    ///
    /// # Safety
    /// The display must be open, and `F` a pointer to a function with that one's signature.
    pub unsafe fn extra<F>(
        &self,
        (display, screen): (Handle, c_int),
        name: &CStr,
        extension: &str,
    ) -> Option<F> {
        // SAFETY: the caller's promise, and the list is null or a string.
        unsafe {
            let is_listed =
                libegl::is_listed((self.QueryExtensionsString)(display, screen), extension);
            let address = (self.GetProcAddressARB)(name.as_ptr());
            (is_listed && !address.is_null()).then(|| std::mem::transmute_copy(&address))
        }
    }
}
