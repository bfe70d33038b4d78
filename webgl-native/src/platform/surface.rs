//! A window that the system's own interface draws to, through glutin.

use std::any::Any;
use std::cell::RefCell;
use std::error::Error;
use std::ffi::{CStr, c_void};
use std::num::NonZeroU32;
use std::rc::{Rc, Weak};

use glutin::config::Config;
use glutin::context::PossiblyCurrentContext;
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{SurfaceAttributesBuilder, SwapInterval, WindowSurface};
use raw_window_handle::{HasWindowHandle, RawWindowHandle};

use super::context::{Output, SharedContext, SystemContext};
use super::drawable::Drawable;
use super::recipe::Recipe;
use super::{Api, Attempts, NativeContext};

/// A surface cannot be empty, even when its window is.
fn at_least_one(pixels: u32) -> NonZeroU32 {
    NonZeroU32::new(pixels).unwrap_or(NonZeroU32::MIN)
}

pub(super) struct Surface {
    raw: glutin::surface::Surface<WindowSurface>,
    config: Config,
    handle: RawWindowHandle,
    newest: RefCell<Weak<PossiblyCurrentContext>>,
    /// Last, so that it is dropped after all that refers to it.
    _window: Rc<dyn HasWindowHandle>,
}

impl Surface {
    pub(super) fn new(
        window: Rc<dyn HasWindowHandle>,
        config: Config,
        (width, height): (u32, u32),
    ) -> Result<Rc<Self>, Box<dyn Error>> {
        let handle = window.window_handle().map_err(|error| error.to_string())?;
        let handle = handle.as_raw();
        let attributes = SurfaceAttributesBuilder::<WindowSurface>::new()
            .with_srgb(Some(false))
            .build(handle, at_least_one(width), at_least_one(height));
        // SAFETY: the window is stored beside the surface, and outlives it.
        let raw = unsafe { config.display().create_window_surface(&config, &attributes) }?;
        Ok(Rc::new(Self {
            raw,
            config,
            handle,
            newest: RefCell::default(),
            _window: window,
        }))
    }

    /// If this is EGL, a context with the attributes that glutin cannot ask for.
    #[cfg(not(any(windows, target_os = "macos")))]
    fn ask_egl(self: &Rc<Self>, api: Api) -> Option<Box<dyn SystemContext>> {
        use super::egl::{context, display::Display};
        use glutin::config::{AsRawConfig, RawConfig};
        use glutin::display::{AsRawDisplay, RawDisplay};
        use glutin::surface::{AsRawSurface, RawSurface};

        let (RawDisplay::Egl(raw), RawConfig::Egl(config), RawSurface::Egl(surface)) = (
            self.config.display().raw_display(),
            self.config.raw_config(),
            self.raw.raw_surface(),
        ) else {
            return None;
        };
        let egl = super::libegl::Egl::get().ok()?;
        let window = Some(context::WindowSurface(surface, self.clone()));
        let context = context::EglContext::new(Display { egl, raw }, config, api, window);
        Some(Box::new(context.ok()?))
    }

    #[cfg(any(windows, target_os = "macos"))]
    fn ask_egl(self: &Rc<Self>, _: Api) -> Option<Box<dyn SystemContext>> {
        None
    }

    fn with_newest(
        &self,
        call: impl FnOnce(&PossiblyCurrentContext) -> glutin::error::Result<()>,
    ) -> Result<(), String> {
        let context = self.newest.borrow().upgrade().ok_or("it has no context")?;
        call(&context).map_err(|error| error.to_string())
    }
}

impl Drawable for Surface {
    fn create_context(
        self: Rc<Self>,
        apis: &[Api],
        attempts: &mut Attempts,
    ) -> Option<NativeContext> {
        Recipe::first_that_works(&self.config, apis, attempts, |recipe| {
            // SAFETY: the context is stored beside the surface, which keeps the window alive.
            let raw = Rc::new(unsafe { recipe.create(Some(self.handle), None) }?);
            self.newest.replace(Rc::downgrade(&raw));
            Ok(SurfaceContext {
                raw,
                substitute: recipe.api.and_then(|api| self.ask_egl(api)),
                recipe,
                surface: self.clone(),
            })
        })
    }

    fn wait_for_refresh(&self, waits: bool) -> Result<(), String> {
        let interval = match waits {
            true => SwapInterval::Wait(NonZeroU32::MIN),
            false => SwapInterval::DontWait,
        };
        self.with_newest(|context| self.raw.set_swap_interval(context, interval))
    }

    fn resize(&self, (width, height): (u32, u32)) {
        if let Some(context) = self.newest.borrow().upgrade() {
            (self.raw).resize(&context, at_least_one(width), at_least_one(height));
        }
    }

    fn swap(&self) -> Result<(), String> {
        self.with_newest(|context| self.raw.swap_buffers(context))
    }

    #[cfg(not(any(windows, target_os = "macos")))]
    fn is_glx(&self) -> bool {
        matches!(self.raw, glutin::surface::Surface::Glx(_))
    }
}

struct SurfaceContext {
    raw: Rc<PossiblyCurrentContext>,
    /// A context to draw with in place of `raw`, which glutin's surface still asks to see.
    substitute: Option<Box<dyn SystemContext>>,
    #[cfg_attr(target_os = "macos", expect(dead_code, reason = "CGL knows it"))]
    recipe: Recipe,
    surface: Rc<Surface>,
}

impl SystemContext for SurfaceContext {
    fn display_owner(&self) -> Option<Rc<dyn Any>> {
        Some(self.surface.clone())
    }

    fn make_current(&self, output: Output) -> Result<(), String> {
        match &self.substitute {
            Some(context) => context.make_current(output),
            None => (self.raw.make_current(&self.surface.raw)).map_err(|error| error.to_string()),
        }
    }

    fn is_current(&self) -> bool {
        (self.substitute.as_ref()).map_or_else(|| self.raw.is_current(), |it| it.is_current())
    }

    fn release(&self) {
        match &self.substitute {
            Some(context) => context.release(),
            // If it fails, the connection has gone, and the context with it.
            None => _ = self.raw.make_not_current_in_place(),
        }
    }

    fn proc_address(&self, name: &CStr) -> *const c_void {
        self.raw.display().get_proc_address(name)
    }

    fn may_stay(&self) -> bool {
        cfg!(any(windows, target_os = "macos"))
    }

    #[cfg(windows)]
    fn share(&self) -> Option<SharedContext> {
        super::wgl::share(&self.recipe, &self.raw)
    }

    #[cfg(target_os = "macos")]
    fn share(&self) -> Option<SharedContext> {
        super::cgl::share_current()
    }

    #[cfg(not(any(windows, target_os = "macos")))]
    fn share(&self) -> Option<SharedContext> {
        use glutin::config::ConfigSurfaceTypes;
        use glutin::surface::PbufferSurface;

        if let Some(context) = &self.substitute {
            return context.share();
        }
        let (config, one) = (&self.recipe.config, NonZeroU32::MIN);
        if !(config.config_surface_types()).contains(ConfigSurfaceTypes::PBUFFER) {
            return None;
        }
        let size = SurfaceAttributesBuilder::<PbufferSurface>::new().build(one, one);
        // SAFETY: no window is involved. The context is not current yet, and winit has told Xlib
        // that several threads use it.
        unsafe {
            Some(SharedContext::new(super::recipe::Unseen {
                context: self.recipe.create(None, Some(&self.raw)).ok()?,
                surface: (config.display().create_pbuffer_surface(config, &size)).ok()?,
            }))
        }
    }
}
