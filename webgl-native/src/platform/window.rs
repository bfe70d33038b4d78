//! A winit window that GL can draw to.

use std::rc::Rc;

use glutin::config::Config;
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Window, WindowAttributes};

use super::context::{self, Output};
use super::drawable::Drawable;
use super::occupant::keeping_bound_api;
use super::surface::Surface;
use super::{Api, Attempts, Backend, NativeContext, PlatformError};

pub(crate) struct GlWindow {
    pub(crate) winit: Rc<Window>,
    drawable: Rc<dyn Drawable>,
    apis: &'static [Api],
}

impl GlWindow {
    pub(crate) fn open(
        event_loop: &ActiveEventLoop,
        attributes: &WindowAttributes,
        backend: Option<Backend>,
    ) -> Result<Self, PlatformError> {
        let (apis, mut attempts) = (Api::in_order(backend)?, Attempts::default());
        let opened = context::setting_up(|| open(event_loop, attributes, apis, &mut attempts));
        let (winit, drawable) = opened.ok_or(PlatformError::Exiting)?.ok_or(attempts)?;
        Ok(Self {
            winit,
            drawable,
            apis,
        })
    }

    /// Whether the driver reaches the window through Xlib.
    #[cfg(not(any(windows, target_os = "macos")))]
    pub(crate) fn is_glx(&self) -> bool {
        self.drawable.is_glx()
    }

    pub(crate) fn create_context(&self) -> Result<NativeContext, PlatformError> {
        let (drawable, mut attempts) = (self.drawable.clone(), Attempts::default());
        let created = context::setting_up(|| drawable.create_context(self.apis, &mut attempts));
        let context = created.ok_or(PlatformError::Exiting)?.ok_or(attempts)?;
        // Wayland paces frames by itself, and would block a hidden window's swap for good.
        let handle = self.winit.window_handle().map(|handle| handle.as_raw());
        let waits = !matches!(handle, Ok(RawWindowHandle::Wayland(_)));
        let set_interval = || self.drawable.wait_for_refresh(waits);
        // SAFETY: the work only calls the window system.
        let set = unsafe { context.take_turn(Output::Window, |_| keeping_bound_api(set_interval)) };
        if let Ok(Err(error)) = set {
            log::debug!("could not set the swap interval: {error}");
        }
        Ok(context)
    }

    /// Shows what `draw` puts in framebuffer 0. It is given the size, and a function to call
    /// last in its turn, which swaps the buffers.
    pub(crate) fn present(
        &self,
        size: (u32, u32),
        draw: impl FnOnce((u32, u32), &mut dyn FnMut()),
    ) {
        let size = (size.0.max(1), size.1.max(1));
        self.drawable.resize(size);
        self.winit.pre_present_notify();
        let mut swapped = Ok(());
        draw(size, &mut || {
            swapped = keeping_bound_api(|| self.drawable.swap());
        });
        if let Err(error) = swapped {
            log::debug!("could not show the frame: {error}");
        }
    }
}

type Opened = (Rc<Window>, Rc<dyn Drawable>);

fn with_surface(window: Rc<Window>, config: Config, attempts: &mut Attempts) -> Option<Opened> {
    let surface = Surface::new(window.clone(), config, window.inner_size().into());
    Some((window, attempts.note("the window's surface", surface)?))
}

/// A config from one of the system's GL interfaces, for the first of `apis` that it offers.
#[cfg(not(windows))]
fn find_config(
    event_loop: &ActiveEventLoop,
    (name, interface): (&str, glutin::display::DisplayApiPreference),
    apis: &[Api],
    attempts: &mut Attempts,
) -> Option<Config> {
    use glutin::display::Display;
    use raw_window_handle::HasDisplayHandle;

    let handle = attempts.note(name, event_loop.display_handle())?.as_raw();
    // SAFETY: the window that is stored beside the config keeps the connection open.
    let display = attempts.note(name, unsafe { Display::new(handle, interface) })?;
    apis.iter().find_map(|&api| {
        // SAFETY: no window is named.
        let config = unsafe { super::recipe::find_config(&display, api, None) };
        attempts.note(format_args!("{api} on {name}"), config)
    })
}

/// On X11 a window takes its visual from the config, so the config comes first.
#[cfg(not(any(windows, target_os = "macos")))]
fn open(
    event_loop: &ActiveEventLoop,
    attributes: &WindowAttributes,
    apis: &[Api],
    attempts: &mut Attempts,
) -> Option<Opened> {
    use glutin::display::DisplayApiPreference;
    use glutin::platform::x11::X11GlConfigExt;
    use winit::platform::x11::{WindowAttributesExtX11, register_xlib_error_hook};

    let glx = DisplayApiPreference::Glx(Box::new(register_xlib_error_hook));
    let config = [("EGL", DisplayApiPreference::Egl), ("GLX", glx)]
        .into_iter()
        .find_map(|interface| find_config(event_loop, interface, apis, attempts))?;
    let mut attributes = attributes.clone();
    if let Some(visual) = config.x11_visual() {
        attributes = attributes.with_x11_visual(visual.visual_id() as u32);
    }
    let window = attempts.note("a window", event_loop.create_window(attributes))?;
    with_surface(Rc::new(window), config, attempts)
}

#[cfg(any(windows, target_os = "macos"))]
fn open(
    event_loop: &ActiveEventLoop,
    attributes: &WindowAttributes,
    apis: &[Api],
    attempts: &mut Attempts,
) -> Option<Opened> {
    use super::egl::angle_window::AngleSurface;
    use super::interface::Interface;

    let interface = Interface::for_window(apis, attempts)?;
    let window = attempts.note("a window", event_loop.create_window(attributes.clone()))?;
    let window = Rc::new(window);
    if interface == Interface::Angle
        && let Some(surface) = attempts.note("ANGLE", AngleSurface::new(window.clone(), apis))
    {
        return Some((window, surface));
    }
    #[cfg(windows)]
    let config = attempts.note("WGL", super::wgl::config())?;
    #[cfg(target_os = "macos")]
    let config = {
        let interface = ("CGL", glutin::display::DisplayApiPreference::Cgl);
        find_config(event_loop, interface, apis, attempts)?
    };
    with_surface(window, config, attempts)
}
