//! Headless contexts on Windows, where WGL needs a window even if nobody ever sees it.

mod hidden_window;
mod keeper;

use std::ffi::{CStr, c_void};
use std::mem::{self, ManuallyDrop};
use std::num::NonZeroU32;
use std::ptr;
use std::sync::OnceLock;

use glutin::config::Config;
use glutin::context::{AsRawContext, PossiblyCurrentContext, RawContext};
use glutin::display::{Display, DisplayApiPreference, GetGlDisplay};
use glutin::prelude::*;
use glutin::surface::{Surface, SurfaceAttributesBuilder, WindowSurface};
use raw_window_handle::WindowsDisplayHandle;
use windows_sys::Win32::Graphics::OpenGL::{HGLRC, wglGetCurrentContext};

use self::hidden_window::HiddenWindow;
use super::context::{Output, SharedContext, Sharer, SystemContext};
use super::recipe::{self, Recipe, Unseen};
use super::{Api, Attempts, NativeContext, Pass};

/// The pixel format of all our windows.
///
/// It is found on the keeper's thread, since WGL's extensions can be loaded only with a context
/// current, which would displace the caller's.
pub(super) fn config() -> Result<Config, String> {
    static CONFIG: OnceLock<Config> = OnceLock::new();
    keeper::run(|| {
        if let Some(config) = CONFIG.get() {
            return Ok(config.clone());
        }
        let window = HiddenWindow::new().map_err(|error| error.to_string())?;
        let handle = Some(window.handle());
        // SAFETY: if there is a config, the window is kept for good.
        let config = unsafe {
            let interface = DisplayApiPreference::Wgl(handle);
            let display = Display::new(WindowsDisplayHandle::new().into(), interface);
            let display = display.map_err(|error| error.to_string())?;
            // A pixel format serves every API.
            recipe::find_config(&display, handle).map_err(|error| error.to_string())?
        };
        mem::forget(window);
        Ok(CONFIG.get_or_init(|| config).clone())
    })
}

pub(super) fn create(apis: &[Api], attempts: &mut Attempts) -> Option<NativeContext> {
    let config = attempts.note("WGL", config())?;
    Recipe::first_that_works(&config, apis, attempts, |recipe| {
        keeper::run(move || {
            let (surface, window) = new_surface(&recipe.config)?;
            // SAFETY: the window is stored beside the context, and is dropped after it.
            let context = unsafe { recipe.create(Some(window.handle()), None) }?;
            Ok(Parts(Unseen { context, surface }, recipe, window))
        })
        .map(WglContext::new)
    })
}

/// A context with the objects of `other`, which was made from `recipe`.
pub(super) fn share(recipe: &Recipe, other: &PossiblyCurrentContext) -> Option<SharedContext> {
    // SAFETY: the other context is alive, and the new one's parts are `Send`.
    unsafe {
        Some(SharedContext::new(
            beside(recipe, other.raw_context()).ok()?,
        ))
    }
}

/// # Safety
/// `other` must be alive.
unsafe fn beside(recipe: &Recipe, other: RawContext) -> Result<WglContext, String> {
    let config = recipe.config.clone();
    let (surface, window) = keeper::run(move || new_surface(&config))?;
    // It is made here, since drivers refuse to share with a context that another thread has.
    // SAFETY: the caller's promise. The window is stored beside the context, and is dropped after it.
    match unsafe { recipe.create(Some(window.handle()), Some(other)) } {
        Ok(context) => {
            let parts = Parts(Unseen { context, surface }, recipe.clone(), window);
            Ok(WglContext::new(parts))
        }
        Err(error) => {
            keeper::later(move || drop((surface, window)));
            Err(error)
        }
    }
}

/// Other code's context.
pub(super) struct WglSharer(HGLRC, Config);

impl WglSharer {
    /// # Safety
    /// The current context must outlive this.
    pub unsafe fn current() -> Option<Self> {
        // SAFETY: it only reads the thread's state.
        let raw = Some(unsafe { wglGetCurrentContext() }).filter(|&it| it != 0)?;
        Some(Self(raw, config().ok()?))
    }
}

impl Sharer for WglSharer {
    fn is_current(&self) -> bool {
        // SAFETY: it only reads the thread's state.
        unsafe { wglGetCurrentContext() == self.0 }
    }

    fn proc_address(&self, name: &CStr) -> *const c_void {
        self.1.display().get_proc_address(name)
    }

    fn share(&self, apis: &[Api], attempts: &mut Attempts) -> Option<NativeContext> {
        let other = RawContext::Wgl(ptr::without_provenance(self.0.cast_unsigned()));
        // SAFETY: the other context outlives this.
        Recipe::first_that_works(&self.1, apis, attempts, |it| unsafe { beside(&it, other) })
    }
}

/// This runs on the keeper's thread.
fn new_surface(config: &Config) -> Result<(Surface<WindowSurface>, HiddenWindow), String> {
    let window = HiddenWindow::new().map_err(|error| error.to_string())?;
    let (builder, one) = (
        SurfaceAttributesBuilder::<WindowSurface>::new(),
        NonZeroU32::MIN,
    );
    let attributes = builder.build(window.handle(), one, one);
    // SAFETY: the window goes with the surface, and is dropped after it.
    let surface = unsafe { config.display().create_window_surface(config, &attributes) };
    Ok((surface.map_err(|error| error.to_string())?, window))
}

struct Parts(
    Unseen<WindowSurface>,
    Recipe,
    #[expect(dead_code, reason = "the others need it alive")] HiddenWindow,
);

// SAFETY: a WGL context may change threads while it is not current, and these move only then.
unsafe impl Send for Parts {}

struct WglContext(ManuallyDrop<Parts>);

impl WglContext {
    fn new(parts: Parts) -> Self {
        Self(ManuallyDrop::new(parts))
    }
}

impl SystemContext for WglContext {
    fn make_current(&self, output: Output) -> Result<(), String> {
        self.0.0.make_current(output)
    }

    fn is_current(&self) -> bool {
        self.0.0.is_current()
    }

    fn release(&self) {
        self.0.0.release();
    }

    fn proc_address(&self, name: &CStr) -> *const c_void {
        self.0.0.proc_address(name)
    }

    fn may_stay(&self) -> bool {
        true
    }

    fn share(&self) -> Option<SharedContext> {
        share(&self.0.1, &self.0.0.context)
    }
}

impl Drop for WglContext {
    /// Nothing is waited for. A thread's destructors run under the loader's lock, which a driver
    /// needs in order to end the threads that it has for the context.
    fn drop(&mut self) {
        // SAFETY: the field is not used again.
        let parts = unsafe { ManuallyDrop::take(&mut self.0) };
        keeper::later(move || match Pass::try_take() {
            Some(_pass) => drop(parts),
            None => mem::forget(parts),
        });
    }
}
