//! A winit window that GL can draw to.

use std::cell::RefCell;
use std::error::Error;
use std::rc::{Rc, Weak};

use glutin::config::Config;
use glutin::display::{Display, DisplayApiPreference};
use glutin::prelude::*;
use glutin::surface::SwapInterval;
use raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawWindowHandle};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Window, WindowAttributes};

use super::context::{self, Output};
use super::occupant::keeping_bound_api;
use super::surface::{self, Surface, SurfaceContext, at_least_one};
use super::{Api, Attempts, Backend, NativeContext, Pass, PlatformError};

pub(crate) struct GlWindow {
    pub(crate) winit: Rc<Window>,
    surface: Rc<Surface>,
    apis: &'static [Api],
    context: RefCell<Weak<SurfaceContext>>,
}

impl GlWindow {
    pub(crate) fn open(
        event_loop: &ActiveEventLoop,
        attributes: &WindowAttributes,
        backend: Option<Backend>,
    ) -> Result<Self, PlatformError> {
        let apis = Api::in_order(backend)?;
        let mut attempts = Attempts::default();
        let _pass = Pass::take().ok_or(PlatformError::Exiting)?;
        let opened = open_window(event_loop, attributes, apis, &mut attempts);
        let window = opened.and_then(|(window, config)| {
            let winit = Rc::new(window);
            let surface = Surface::new(winit.clone(), config, winit.inner_size().into());
            Some(Self {
                winit,
                surface: attempts.note("the window's surface", surface)?,
                apis,
                context: RefCell::default(),
            })
        });
        window.ok_or_else(|| attempts.into())
    }

    /// Whether the driver reaches the window through Xlib.
    #[cfg(not(any(windows, target_os = "macos")))]
    pub(crate) fn is_glx(&self) -> bool {
        matches!(self.surface.raw, glutin::surface::Surface::Glx(_))
    }

    pub(crate) fn create_context(&self) -> Result<NativeContext, PlatformError> {
        let mut attempts = Attempts::default();
        let created = context::setting_up(|| self.surface.create_context(self.apis, &mut attempts));
        let (native, context) = created.ok_or(PlatformError::Exiting)?.ok_or(attempts)?;
        // Wayland paces frames by itself, and would block a hidden window's swap for good.
        let interval = match self.winit.window_handle().map(|handle| handle.as_raw()) {
            Ok(RawWindowHandle::Wayland(_)) => SwapInterval::DontWait,
            _ => SwapInterval::Wait(at_least_one(1)),
        };
        let set_interval = || self.surface.raw.set_swap_interval(&context.raw, interval);
        // SAFETY: the work only calls the window system.
        let set = unsafe { native.take_turn(Output::Window, |_| keeping_bound_api(set_interval)) };
        if let Ok(Err(error)) = set {
            log::debug!("could not set the swap interval: {error}");
        }
        self.context.replace(Rc::downgrade(&context));
        Ok(native)
    }

    /// Shows what `draw` puts in framebuffer 0. It is given the size, and a function to call
    /// last in its turn, which swaps the buffers.
    pub(crate) fn present(
        &self,
        size: (u32, u32),
        draw: impl FnOnce((u32, u32), &mut dyn FnMut()),
    ) {
        let Some(context) = self.context.borrow().upgrade() else {
            return;
        };
        let (width, height) = (at_least_one(size.0), at_least_one(size.1));
        self.surface.raw.resize(&context.raw, width, height);
        self.winit.pre_present_notify();
        let mut swapped = Ok(());
        draw((width.get(), height.get()), &mut || {
            swapped = keeping_bound_api(|| self.surface.raw.swap_buffers(&context.raw));
        });
        if let Err(error) = swapped {
            log::debug!("could not show the frame: {error}");
        }
    }
}

/// A config from one of the system's GL interfaces. A `window` must outlive it.
unsafe fn find_config(
    event_loop: &ActiveEventLoop,
    (name, interface): (&str, DisplayApiPreference),
    apis: &[Api],
    window: Option<RawWindowHandle>,
    attempts: &mut Attempts,
) -> Option<Config> {
    let connect = || -> Result<Display, Box<dyn Error>> {
        let handle = event_loop.display_handle().map_err(|why| why.to_string())?;
        // SAFETY: the window that is stored beside the config keeps the connection open.
        Ok(unsafe { Display::new(handle.as_raw(), interface) }?)
    };
    let display = attempts.note(name, connect())?;
    // SAFETY: the caller keeps the window alive.
    unsafe { surface::find_config(&display, apis, window, attempts) }
}

/// On X11 a window takes its visual from the config, so the config comes first.
#[cfg(not(any(windows, target_os = "macos")))]
fn open_window(
    event_loop: &ActiveEventLoop,
    attributes: &WindowAttributes,
    apis: &[Api],
    attempts: &mut Attempts,
) -> Option<(Window, Config)> {
    use glutin::platform::x11::X11GlConfigExt;
    use winit::platform::x11::{WindowAttributesExtX11, register_xlib_error_hook};

    let glx = DisplayApiPreference::Glx(Box::new(register_xlib_error_hook));
    let config = [("EGL", DisplayApiPreference::Egl), ("GLX", glx)]
        .into_iter()
        // SAFETY: there is no window yet.
        .find_map(|interface| unsafe {
            find_config(event_loop, interface, apis, None, attempts)
        })?;
    let mut attributes = attributes.clone();
    if let Some(visual) = config.x11_visual() {
        attributes = attributes.with_x11_visual(visual.visual_id() as u32);
    }
    let window = attempts.note("a window", event_loop.create_window(attributes))?;
    Some((window, config))
}

/// WGL lists its configs only for a window, so the window comes first.
#[cfg(any(windows, target_os = "macos"))]
fn open_window(
    event_loop: &ActiveEventLoop,
    attributes: &WindowAttributes,
    apis: &[Api],
    attempts: &mut Attempts,
) -> Option<(Window, Config)> {
    let window = attempts.note("a window", event_loop.create_window(attributes.clone()))?;
    let handle = Some(attempts.note("a window", window.window_handle())?.as_raw());
    #[cfg(windows)]
    let interface = ("WGL", DisplayApiPreference::Wgl(handle));
    #[cfg(target_os = "macos")]
    let interface = ("CGL", DisplayApiPreference::Cgl);
    // SAFETY: the window is returned with the config, and a `Surface` keeps the two together.
    let config = unsafe { find_config(event_loop, interface, apis, handle, attempts) }?;
    Some((window, config))
}
