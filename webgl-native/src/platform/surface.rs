//! A window that WGL or CGL draws to, through glutin.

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

use super::claim::Claim;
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
    newest: RefCell<Weak<PossiblyCurrentContext>>,
    /// Last, so that it is dropped after all that refers to it.
    claim: Rc<Claim>,
}

/// A window keeps a pixel format that it has been given already, and its contexts take that one.
#[cfg(windows)]
fn config(_: &Claim) -> Result<Config, Box<dyn Error>> {
    Ok(super::wgl::config()?)
}

#[cfg(target_os = "macos")]
fn config(claim: &Claim) -> Result<Config, Box<dyn Error>> {
    use glutin::display::{Display, DisplayApiPreference};

    // SAFETY: an AppKit display handle holds no pointer, and no window is named.
    unsafe {
        let display = Display::new(claim.display, DisplayApiPreference::Cgl)?;
        super::recipe::find_config(&display, None)
    }
}

impl Surface {
    pub(super) fn new(
        claim: &Rc<Claim>,
        (width, height): (u32, u32),
    ) -> Result<Rc<Self>, Box<dyn Error>> {
        let config = config(claim)?;
        let attributes = SurfaceAttributesBuilder::<WindowSurface>::new()
            .with_srgb(Some(false))
            .build(claim.window, at_least_one(width), at_least_one(height));
        // SAFETY: the window is stored beside the surface, and outlives it.
        let raw = unsafe { config.display().create_window_surface(&config, &attributes) }?;
        Ok(Rc::new(Self {
            raw,
            config,
            newest: RefCell::default(),
            claim: claim.clone(),
        }))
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
            let raw = Rc::new(unsafe { recipe.create(Some(self.claim.window), None) }?);
            self.newest.replace(Rc::downgrade(&raw));
            Ok(SurfaceContext {
                raw,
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

    fn prepare(&self, (width, height): (u32, u32)) -> Result<(), String> {
        if let Some(context) = self.newest.borrow().upgrade() {
            (self.raw).resize(&context, at_least_one(width), at_least_one(height));
        }
        Ok(())
    }

    fn swap(&self) -> Result<(), String> {
        self.with_newest(|context| self.raw.swap_buffers(context))
    }
}

struct SurfaceContext {
    raw: Rc<PossiblyCurrentContext>,
    #[cfg_attr(target_os = "macos", expect(dead_code, reason = "CGL knows it"))]
    recipe: Recipe,
    surface: Rc<Surface>,
}

impl SystemContext for SurfaceContext {
    fn display_owner(&self) -> Option<Rc<dyn Any>> {
        Some(self.surface.clone())
    }

    fn make_current(&self, _: Output) -> Result<(), String> {
        (self.raw.make_current(&self.surface.raw)).map_err(|error| error.to_string())
    }

    fn is_current(&self) -> bool {
        self.raw.is_current()
    }

    fn release(&self) {
        _ = self.raw.make_not_current_in_place();
    }

    fn proc_address(&self, name: &CStr) -> *const c_void {
        self.raw.display().get_proc_address(name)
    }

    fn may_stay(&self) -> bool {
        true
    }

    #[cfg(windows)]
    fn share(&self) -> Option<SharedContext> {
        super::wgl::share(&self.recipe, &self.raw)
    }

    #[cfg(target_os = "macos")]
    fn share(&self) -> Option<SharedContext> {
        super::cgl::share_current()
    }
}
