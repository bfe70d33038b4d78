//! Other code's GLX context.

use std::ffi::{CStr, c_int, c_void};
use std::rc::Rc;

use super::context::{Config, GlxContext, Target};
use crate::platform::context::Sharer;
use crate::platform::libegl::Handle;
use crate::platform::libglx::Glx;
use crate::platform::occupant::Vouched;
use crate::platform::{Api, Attempts, NativeContext, backend::NOT_OFFERED};

const SCREEN: c_int = 0x800C;

pub(in crate::platform) struct GlxSharer {
    glx: &'static Glx,
    display: Handle,
    screen: c_int,
    raw: Handle,
    vouched: Rc<Vouched>,
}

impl GlxSharer {
    /// # Safety
    /// The current context and its display must outlive this, and the contexts that it makes.
    pub unsafe fn current() -> Option<Self> {
        let (glx, mut screen) = (Glx::get().ok()?, 0);
        // SAFETY: the caller's promise, and the query writes one integer.
        unsafe {
            let raw = Some((glx.GetCurrentContext)()).filter(|it| !it.is_null())?;
            let display = (glx.GetCurrentDisplay)();
            (glx.QueryContext)(display, raw, SCREEN, &raw mut screen);
            Some(Self {
                glx,
                display,
                screen,
                raw,
                vouched: Rc::new(Vouched::new(raw)),
            })
        }
    }
}

impl Sharer for GlxSharer {
    fn is_current(&self) -> bool {
        // SAFETY: it only reads the thread's state.
        unsafe { (self.glx.GetCurrentContext)() == self.raw }
    }

    fn proc_address(&self, name: &CStr) -> *const c_void {
        // SAFETY: the name ends in NUL.
        unsafe { (self.glx.GetProcAddressARB)(name.as_ptr()) }
    }

    fn share(&self, apis: &[Api], attempts: &mut Attempts) -> Option<NativeContext> {
        // SAFETY: the display outlives the contexts, which keep the config.
        let configs = attempts.note("GLX", unsafe { Config::all(self.display, self.screen) })?;
        let config = configs.into_iter().filter(|it| it.is_rgba());
        let config = config.min_by_key(|it| !it.has_pbuffers());
        let config = attempts.note("GLX", config.ok_or(NOT_OFFERED))?;
        let target = || Target::Unseen(self.vouched.clone());
        let create = |api| {
            // SAFETY: the other context outlives this.
            let context = unsafe { GlxContext::new((config, api), target, self.raw) }?;
            NativeContext::new(context, api)
        };
        (apis.iter()).find_map(|&api| attempts.note(format_args!("{api} on GLX"), create(api)))
    }
}
