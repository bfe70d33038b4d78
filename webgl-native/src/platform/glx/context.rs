//! GLX's configs and contexts.

use std::any::Any;
use std::ffi::{CStr, c_int, c_void};
use std::rc::Rc;
use std::slice;

use crate::platform::backend::{NOT_OFFERED, Robustness};
use crate::platform::context::{Output, SharedContext, SystemContext};
use crate::platform::libegl::{Handle, NULL};
use crate::platform::libglx::{Glx, Xid};
use crate::platform::{Api, x11::Xlib};

pub(super) const DRAWABLE_TYPE: c_int = 0x8010;
const PBUFFER_BIT: c_int = 4;
const RENDER_TYPE: c_int = 0x8011;
const RGBA_BIT: c_int = 1;
const MAJOR_VERSION: c_int = 0x2091;
const MINOR_VERSION: c_int = 0x2092;
const PROFILE: c_int = 0x9126;
const CORE_PROFILE: c_int = 1;
const ES_PROFILE: c_int = 4;
/// The flag for robust access, and then for losing the context on a reset.
const ROBUST: [c_int; 4] = [0x2094, 4, 0x8256, 0x8252];
/// `GLX_PBUFFER_WIDTH` and `GLX_PBUFFER_HEIGHT`.
const ONE_PIXEL: [c_int; 5] = [0x8041, 1, 0x8040, 1, 0];

/// A `GLXFBConfig`. Whoever keeps one keeps its display open.
#[derive(Clone, Copy)]
pub(super) struct Config {
    pub glx: &'static Glx,
    pub xlib: &'static Xlib,
    pub display: Handle,
    pub screen: c_int,
    pub raw: Handle,
}

impl Config {
    /// # Safety
    /// `display` must stay open for as long as any of them is kept.
    pub unsafe fn all(display: Handle, screen: c_int) -> Result<Vec<Self>, String> {
        let (glx, xlib, mut count) = (Glx::get()?, Xlib::get()?, 0);
        let config = |&raw| Self {
            glx,
            xlib,
            display,
            screen,
            raw,
        };
        // SAFETY: the caller's promise. The list has `count` entries, and is ours to free.
        unsafe {
            let list = xlib.checking(display, || {
                (glx.GetFBConfigs)(display, screen, &raw mut count)
            });
            let list = Some(list.0).filter(|it| !it.is_null()).ok_or(NOT_OFFERED)?;
            let configs = slice::from_raw_parts(list, count as usize);
            let configs = configs.iter().map(config).collect();
            (xlib.Free)(list.cast());
            Ok(configs)
        }
    }

    pub fn value(self, name: c_int) -> c_int {
        let mut value = 0;
        // SAFETY: it is one of this display's configs, and one integer is written.
        unsafe { (self.glx.GetFBConfigAttrib)(self.display, self.raw, name, &raw mut value) };
        value
    }

    pub fn is_rgba(self) -> bool {
        self.value(RENDER_TYPE) & RGBA_BIT != 0
    }

    pub fn has_pbuffers(self) -> bool {
        self.value(DRAWABLE_TYPE) & PBUFFER_BIT != 0
    }

    /// Runs `work`, and says whether the X server refused any of it.
    pub fn checking<T>(self, work: impl FnOnce() -> T) -> (T, Result<(), String>) {
        // SAFETY: a config's display is open.
        unsafe { self.xlib.checking(self.display, work) }
    }
}

/// What a context draws to.
pub(super) enum Target {
    /// A window, and what keeps it and its display alive.
    Window(Xid, Rc<dyn Any>),
    /// Nothing that anyone sees, and what answers for the display.
    Unseen(Rc<dyn Any>),
    /// The same, for a thread that has no other context.
    Worker,
}

pub(super) struct GlxContext {
    raw: Handle,
    /// Ours to destroy. It is zero if there is a window, or the config has no pbuffers.
    pbuffer: Xid,
    recipe: (Config, Api, Robustness),
    target: Target,
}

impl GlxContext {
    /// A context that is as robust as the driver and `other` allow.
    ///
    /// # Safety
    /// `other` must be null, or a live context whose objects are to be shared.
    pub unsafe fn new(
        (config, api): (Config, Api),
        target: impl Fn() -> Target,
        other: Handle,
    ) -> Result<Self, String> {
        // SAFETY: the caller's promise.
        Robustness::best(|it| unsafe { Self::sharing((config, api, it), target(), other) })
    }

    /// # Safety
    /// As for [`Self::new`].
    unsafe fn sharing(
        recipe @ (config, api, robustness): (Config, Api, Robustness),
        target: Target,
        other: Handle,
    ) -> Result<Self, String> {
        type Create = unsafe extern "C" fn(Handle, Handle, Handle, c_int, *const c_int) -> Handle;
        let (major, minor, profile) = match api {
            Api::Gles3 => (3, 0, ES_PROFILE),
            Api::Gl33 => (3, 3, CORE_PROFILE),
            Api::Gles2 => (2, 0, ES_PROFILE),
        };
        let version = [MAJOR_VERSION, major, MINOR_VERSION, minor, PROFILE, profile];
        let attributes = [&version, robustness.part_of(&ROBUST), &[0]].concat();
        let Config { glx, display, .. } = config;
        let (name, extension) = (c"glXCreateContextAttribsARB", "GLX_ARB_create_context");
        // SAFETY: the display is open, and this is the function's signature.
        let create = unsafe { glx.extra::<Create>((display, config.screen), name, extension) };
        let create = create.ok_or(NOT_OFFERED)?;
        // SAFETY: the caller's promise, and the list ends in 0.
        let (raw, outcome) = config
            .checking(|| unsafe { create(display, config.raw, other, 1, attributes.as_ptr()) });
        if raw.is_null() {
            return Err(outcome.err().unwrap_or_else(|| NOT_OFFERED.to_owned()));
        }
        let mut context = Self {
            raw,
            pbuffer: 0,
            recipe,
            target,
        };
        outcome?;
        if !matches!(context.target, Target::Window(..)) && config.has_pbuffers() {
            // SAFETY: the config is the display's, and the list ends in 0.
            let (pbuffer, outcome) = config.checking(|| unsafe {
                (glx.CreatePbuffer)(display, config.raw, ONE_PIXEL.as_ptr())
            });
            context.pbuffer = pbuffer;
            outcome?;
        }
        Ok(context)
    }

    fn bind(&self, drawable: Xid, context: Handle) -> Result<(), String> {
        let Config {
            glx, xlib, display, ..
        } = self.recipe.0;
        // SAFETY: the display is open, and the context is ours or none.
        let bind = || unsafe { (glx.MakeContextCurrent)(display, drawable, drawable, context) };
        match xlib.catching(display, bind) {
            (0, outcome) => outcome.and(Err("the driver refused it".to_owned())),
            _ => Ok(()),
        }
    }
}

impl SystemContext for GlxContext {
    fn make_current(&self, _: Output) -> Result<(), String> {
        match self.target {
            Target::Window(window, _) => self.bind(window, self.raw),
            _ => self.bind(self.pbuffer, self.raw),
        }
    }

    fn is_current(&self) -> bool {
        // SAFETY: it only reads the thread's state.
        unsafe { (self.recipe.0.glx.GetCurrentContext)() == self.raw }
    }

    fn release(&self) {
        // If it fails, the connection has gone, and the context with it.
        _ = self.bind(0, NULL);
    }

    fn proc_address(&self, name: &CStr) -> *const c_void {
        // SAFETY: the name ends in NUL.
        unsafe { (self.recipe.0.glx.GetProcAddressARB)(name.as_ptr()) }
    }

    /// Each of a worker's switches would read from the window's connection, and so take events
    /// from under a loop that is waiting for them.
    fn may_stay(&self) -> bool {
        matches!(self.target, Target::Worker)
    }

    fn share(&self) -> Option<SharedContext> {
        // SAFETY: this context is alive. The new one has no window and is not current yet. It uses
        // Xlib only as it starts and ends, which this thread waits for.
        unsafe {
            let shared = Self::sharing(self.recipe, Target::Worker, self.raw);
            Some(SharedContext::new(shared.ok()?))
        }
    }

    fn display_owner(&self) -> Option<Rc<dyn Any>> {
        match &self.target {
            Target::Window(_, owner) | Target::Unseen(owner) => Some(owner.clone()),
            Target::Worker => None,
        }
    }
}

impl Drop for GlxContext {
    fn drop(&mut self) {
        let config @ Config { glx, display, .. } = self.recipe.0;
        // SAFETY: both are ours, and are not used again.
        _ = config.checking(|| unsafe {
            (glx.DestroyContext)(display, self.raw);
            if self.pbuffer != 0 {
                (glx.DestroyPbuffer)(display, self.pbuffer);
            }
        });
    }
}
