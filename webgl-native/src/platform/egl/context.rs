//! EGL contexts. glutin asks for robustness only with EGL 1.5's attributes. Mesa 22 refuses those
//! for OpenGL ES, and takes the ones from `EGL_EXT_create_context_robustness`.

use std::any::Any;
use std::ffi::{CStr, c_void};
use std::rc::Rc;
use std::sync::MutexGuard;

use super::display::{Display, Target, lock_device};
use crate::platform::context::{NativeContext, Output, SharedContext, SystemContext};
use crate::platform::libegl::{Handle, IS_ANGLE, NONE, NULL};
use crate::platform::{Api, Attempts, backend::Robustness};

const OPENGL_ES_API: u32 = 0x30A0;
const OPENGL_API: u32 = 0x30A2;
const MAJOR_VERSION: i32 = 0x3098;
const MINOR_VERSION: i32 = 0x30FB;
const LOSE_CONTEXT_ON_RESET: i32 = 0x31BF;

/// `EGL_KHR_create_context`'s flag for robust access, and its name for what a reset does.
const ROBUST_GL: [i32; 4] = [0x30FC, 4, 0x31BD, LOSE_CONTEXT_ON_RESET];
/// The same from `EGL_EXT_create_context_robustness`.
const ROBUST_GLES: [i32; 4] = [0x30BF, 1, 0x3138, LOSE_CONTEXT_ON_RESET];
/// `EGL_KHR_context_flush_control`'s name and value for not flushing at the end of each turn.
const RELEASE_WITHOUT_FLUSH: [i32; 2] = [0x2097, 0];
/// `EGL_WIDTH` and `EGL_HEIGHT`.
const ONE_PIXEL: [i32; 5] = [0x3057, 1, 0x3056, 1, NONE];

/// A window's surface, and what keeps it and its display alive.
#[derive(Clone)]
pub(in crate::platform) struct WindowSurface(pub Handle, pub Rc<dyn Any>);

pub(in crate::platform) struct EglContext {
    display: Display,
    raw: Handle,
    /// Ours to destroy, and made only if there is no window and the driver needs a surface.
    pbuffer: Handle,
    needs_surface: bool,
    /// What it was made from, starting with a config.
    recipe: (Handle, Api, Robustness),
    window: Option<WindowSurface>,
}

/// A context with no window for the first of `apis` that works on the display called `name`.
pub(super) fn create_headless(
    name: &str,
    display: Result<Display, String>,
    apis: &[Api],
    attempts: &mut Attempts,
) -> Option<NativeContext> {
    let display = attempts.note(name, display)?;
    let create = |api| {
        let config = display.find_config(api)?;
        NativeContext::new(EglContext::new(display, config, api, None)?, api)
    };
    apis.iter()
        .find_map(|&api| attempts.note(format_args!("{api} on {name}"), create(api)))
}

impl EglContext {
    /// A context that is robust if the driver allows.
    pub fn new(
        display: Display,
        config: Handle,
        api: Api,
        window: Option<WindowSurface>,
    ) -> Result<Self, String> {
        Robustness::best(|it| Self::sharing(display, (config, api, it), window.clone(), NULL))
    }

    /// A context with the objects of `other`, which is as robust as that allows.
    pub fn beside(display: Display, api: Api, other: Handle) -> Result<Self, String> {
        let config = display.find_config(api)?;
        Robustness::best(|it| Self::sharing(display, (config, api, it), None, other))
    }

    /// A context with the objects of `other`, if that is not null.
    fn sharing(
        display: Display,
        recipe @ (config, api, robust): (Handle, Api, Robustness),
        window: Option<WindowSurface>,
        other: Handle,
    ) -> Result<Self, String> {
        // Desktop GL's profile is core by default.
        let (family, version, robustness): (_, &[_], _) = match api {
            Api::Gles3 => (OPENGL_ES_API, &[MAJOR_VERSION, 3], ROBUST_GLES),
            Api::Gl33 => (OPENGL_API, &[MAJOR_VERSION, 3, MINOR_VERSION, 3], ROBUST_GL),
            Api::Gles2 => (OPENGL_ES_API, &[MAJOR_VERSION, 2], ROBUST_GLES),
        };
        let (egl, robustness) = (display.egl, robust.part_of(&robustness));
        let create = |more: &[i32]| {
            let _device = lock_device();
            let attributes = [version, robustness, more, &[NONE]].concat();
            // SAFETY: EGL checks its handles, and the list ends in `NONE`.
            let raw = unsafe {
                egl.check((egl.BindAPI)(family) != 0)?;
                (egl.CreateContext)(display.raw, config, other, attributes.as_ptr())
            };
            egl.check(!raw.is_null()).map(|()| raw)
        };
        let mut context = Self {
            raw: create(&RELEASE_WITHOUT_FLUSH).or_else(|_| create(&[]))?,
            display,
            pbuffer: NULL,
            needs_surface: !matches!(display.least_target(), Target::Nothing),
            recipe,
            window,
        };
        if context.needs_surface && context.window.is_none() {
            let _device = lock_device();
            // SAFETY: as above.
            context.pbuffer =
                unsafe { (egl.CreatePbufferSurface)(display.raw, config, ONE_PIXEL.as_ptr()) };
            egl.check(!context.pbuffer.is_null())?;
        }
        Ok(context)
    }
}

impl SystemContext for EglContext {
    fn make_current(&self, output: Output) -> Result<(), String> {
        let surface = match &self.window {
            Some(window) if output == Output::Window || self.needs_surface => window.0,
            _ => self.pbuffer,
        };
        let Display { egl, raw: display } = self.display;
        // SAFETY: the display, the surface and the context all live as long as `self`.
        egl.check(unsafe { (egl.MakeCurrent)(display, surface, surface, self.raw) } != 0)
    }

    fn is_current(&self) -> bool {
        // SAFETY: it only reads the thread's state.
        unsafe { (self.display.egl.GetCurrentContext)() == self.raw }
    }

    fn release(&self) {
        // SAFETY: the display is valid, and this only touches the thread's current context.
        unsafe { (self.display.egl.MakeCurrent)(self.display.raw, NULL, NULL, NULL) };
    }

    fn proc_address(&self, name: &CStr) -> *const c_void {
        // SAFETY: the name ends in NUL.
        unsafe { (self.display.egl.GetProcAddress)(name.as_ptr()) }
    }

    fn lock_device(&self) -> Option<MutexGuard<'static, ()>> {
        lock_device()
    }

    fn share(&self) -> Option<SharedContext> {
        // The other thread could do nothing while this one waited for it with the device.
        if IS_ANGLE {
            return None;
        }
        let shared = Self::sharing(self.display, self.recipe, None, self.raw).ok()?;
        // SAFETY: it has no window, and an EGL context that is not current may change threads.
        Some(unsafe { SharedContext::new(shared) })
    }

    fn display_owner(&self) -> Option<Rc<dyn Any>> {
        self.window.as_ref().map(|window| window.1.clone())
    }
}

impl Drop for EglContext {
    fn drop(&mut self) {
        let (Display { egl, raw: display }, _device) = (self.display, lock_device());
        // SAFETY: both are ours, and are not used again.
        unsafe {
            (egl.DestroyContext)(display, self.raw);
            if !self.pbuffer.is_null() {
                (egl.DestroySurface)(display, self.pbuffer);
            }
        }
    }
}
