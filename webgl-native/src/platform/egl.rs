//! EGL contexts made without glutin, which asks for robustness only with EGL 1.5's attributes.
//! Mesa 22 refuses those for OpenGL ES, and takes the ones from `EGL_EXT_create_context_robustness`.

use std::ffi::{CStr, c_void};

use glutin::api::egl::config::Config;
use glutin::api::egl::display::Display;
use glutin::config::{AsRawConfig, RawConfig};
use glutin::display::{AsRawDisplay, GetDisplayExtensions, GetGlDisplay, RawDisplay};
use glutin::prelude::*;
use glutin_egl_sys::egl::{self, types::*};

use super::Api;
use super::context::{NativeContext, Output, SharedContext, SystemContext};

/// `EGL_KHR_context_flush_control`'s name and value for not flushing at the end of each turn.
const RELEASE_WITHOUT_FLUSH: [EGLenum; 2] = [0x2097, 0];

pub(super) struct EglContext {
    display: Display,
    raw_display: EGLDisplay,
    raw: EGLContext,
    surface: EGLSurface,
    needs_surface: bool,
    /// What it was made from.
    recipe: (Config, Api, bool),
}

/// The attributes that ask for a robust context, one name and value to a row.
fn robustness(api: Api) -> [[EGLenum; 2]; 2] {
    let (access, strategy) = match api {
        Api::Gl33 => (
            [
                egl::CONTEXT_FLAGS_KHR,
                egl::CONTEXT_OPENGL_ROBUST_ACCESS_BIT_KHR,
            ],
            egl::CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY,
        ),
        Api::Gles3 | Api::Gles2 => (
            [egl::CONTEXT_OPENGL_ROBUST_ACCESS_EXT, egl::TRUE],
            egl::CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_EXT,
        ),
    };
    [access, [strategy, egl::LOSE_CONTEXT_ON_RESET]]
}

impl EglContext {
    /// A context that draws to `surface`, which is either `NO_SURFACE` or one that outlives it.
    /// It is robust if the driver allows.
    pub(super) unsafe fn new(
        config: &Config,
        api: Api,
        surface: EGLSurface,
    ) -> Result<Self, String> {
        // SAFETY: the caller's promise.
        let create =
            |robust| unsafe { Self::sharing(config, api, robust, surface, egl::NO_CONTEXT) };
        create(true).or_else(|_| create(false))
    }

    /// As [`Self::new`], with the objects of `other`, which is `NO_CONTEXT` or a live context.
    unsafe fn sharing(
        config: &Config,
        api: Api,
        robust: bool,
        surface: EGLSurface,
        other: EGLContext,
    ) -> Result<Self, String> {
        let (display, recipe) = (config.display(), (config.clone(), api, robust));
        #[allow(
            irrefutable_let_patterns,
            reason = "glutin's features decide its variants"
        )]
        let (RawDisplay::Egl(raw_display), RawConfig::Egl(config)) =
            (display.raw_display(), config.raw_config())
        else {
            unreachable!("an EGL config has EGL handles");
        };
        // Desktop GL's profile is core by default.
        let (family, major, minor) = match api {
            Api::Gles3 => (egl::OPENGL_ES_API, 3, 0),
            Api::Gl33 => (egl::OPENGL_API, 3, 3),
            Api::Gles2 => (egl::OPENGL_ES_API, 2, 0),
        };
        let mut attributes = vec![egl::CONTEXT_MAJOR_VERSION, major];
        if minor > 0 {
            attributes.extend([egl::CONTEXT_MINOR_VERSION, minor]);
        }
        if robust {
            attributes.extend(robustness(api).as_flattened());
        }

        let functions = display.egl();
        let create = |more: &[EGLenum]| {
            let attributes = [&attributes, more, &[egl::NONE]].concat();
            // SAFETY: `display` keeps the handles valid, and the list of 32-bit values ends in NONE.
            let raw = unsafe {
                check(&display, functions.BindAPI(family) == egl::TRUE)?;
                functions.CreateContext(raw_display, config, other, attributes.as_ptr().cast())
            };
            check(&display, raw != egl::NO_CONTEXT).map(|()| raw)
        };
        let raw = create(&RELEASE_WITHOUT_FLUSH).or_else(|_| create(&[]))?;
        Ok(Self {
            needs_surface: !display.extensions().contains("EGL_KHR_surfaceless_context"),
            display,
            raw_display,
            raw,
            surface,
            recipe,
        })
    }
}

fn check(display: &Display, succeeded: bool) -> Result<(), String> {
    if succeeded {
        return Ok(());
    }
    // SAFETY: it only reads this thread's error code.
    let code = unsafe { display.egl().GetError() };
    Err(format!("the driver refused it (EGL error {code:#x})"))
}

impl SystemContext for EglContext {
    fn make_current(&self, output: Output) -> Result<(), String> {
        let surface = match output {
            Output::Unused if !self.needs_surface => egl::NO_SURFACE,
            _ => self.surface,
        };
        let functions = self.display.egl();
        // SAFETY: the display, the surface and the context all live as long as `self`.
        let made = unsafe { functions.MakeCurrent(self.raw_display, surface, surface, self.raw) };
        check(&self.display, made == egl::TRUE)
    }

    fn is_current(&self) -> bool {
        // SAFETY: it only reads the thread's state.
        unsafe { self.display.egl().GetCurrentContext() == self.raw }
    }

    fn release(&self) {
        let (functions, none) = (self.display.egl(), egl::NO_SURFACE);
        // SAFETY: the display is valid, and this only touches the thread's current context.
        unsafe { functions.MakeCurrent(self.raw_display, none, none, egl::NO_CONTEXT) };
    }

    fn proc_address(&self, name: &CStr) -> *const c_void {
        self.display.get_proc_address(name)
    }

    fn share(&self) -> Option<SharedContext> {
        let (config, api, robust) = &self.recipe;
        // SAFETY: there is no surface, and this context is alive.
        let shared = unsafe { Self::sharing(config, *api, *robust, egl::NO_SURFACE, self.raw) };
        Some(SharedContext(NativeContext::untried(shared.ok()?)))
    }
}

impl Drop for EglContext {
    fn drop(&mut self) {
        // SAFETY: the context is ours, and is not used again.
        unsafe {
            self.display
                .egl()
                .DestroyContext(self.raw_display, self.raw)
        };
    }
}
