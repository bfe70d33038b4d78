//! Other code's EGL context.

use std::ffi::{CStr, c_void};

use super::context::EglContext;
use super::display::Display;
use crate::platform::context::Sharer;
use crate::platform::libegl::{Egl, Handle};
use crate::platform::{Api, Attempts, NativeContext};

pub(in crate::platform) struct EglSharer {
    display: Display,
    raw: Handle,
}

impl EglSharer {
    pub fn current() -> Option<Self> {
        let egl = Egl::get().ok()?;
        // SAFETY: these only read the thread's state.
        let (display, raw) = unsafe { ((egl.GetCurrentDisplay)(), (egl.GetCurrentContext)()) };
        let display = Display { egl, raw: display };
        (!raw.is_null()).then_some(Self { display, raw })
    }
}

impl Sharer for EglSharer {
    fn is_current(&self) -> bool {
        // SAFETY: it only reads the thread's state.
        unsafe { (self.display.egl.GetCurrentContext)() == self.raw }
    }

    fn proc_address(&self, name: &CStr) -> *const c_void {
        // SAFETY: the name ends in NUL.
        unsafe { (self.display.egl.GetProcAddress)(name.as_ptr()) }
    }

    fn share(&self, apis: &[Api], attempts: &mut Attempts) -> Option<NativeContext> {
        let create =
            |api| NativeContext::new(EglContext::beside(self.display, api, self.raw)?, api);
        (apis.iter()).find_map(|&api| attempts.note(format_args!("{api} on EGL"), create(api)))
    }
}
