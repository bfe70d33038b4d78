//! Anyone's window, made ready for GL to draw to.

use std::cell::Cell;
use std::rc::Rc;

use raw_window_handle::{HasDisplayHandle, HasWindowHandle};

use super::claim::Claim;
use super::context;
use super::drawable::Drawable;
use super::egl::window::EglSurface;
use super::occupant::keeping_bound_api;
use super::{Api, Attempts, Backend, NativeContext, PlatformError};

/// The window lives for as long as this or any of its contexts does.
pub(crate) struct NativeWindow {
    drawable: Rc<dyn Drawable>,
    apis: &'static [Api],
    waits_for_refresh: Cell<bool>,
    /// What the newest context has been told of that.
    told: Cell<Option<bool>>,
}

impl NativeWindow {
    /// `size` is the window's, in pixels.
    pub(crate) fn new(
        window: impl HasWindowHandle + HasDisplayHandle + 'static,
        size: (u32, u32),
        backend: Option<Backend>,
    ) -> Result<Self, PlatformError> {
        let size = surface_size(size).map_err(PlatformError::Unusable)?;
        let (apis, claim) = (Api::in_order(backend)?, Rc::new(Claim::new(window)?));
        let drawable = context::setting_up(|| open(&claim, size, apis));
        Ok(Self {
            drawable: drawable.ok_or(PlatformError::Exiting)??,
            apis,
            waits_for_refresh: Cell::new(true),
            told: Cell::new(None),
        })
    }

    /// Whether the driver reaches the window through Xlib.
    #[cfg(all(feature = "window", not(any(windows, target_os = "macos"))))]
    pub(crate) fn is_glx(&self) -> bool {
        self.drawable.is_glx()
    }

    pub(crate) fn create_context(&self) -> Result<NativeContext, PlatformError> {
        let (drawable, mut attempts) = (self.drawable.clone(), Attempts::default());
        let created = context::setting_up(|| drawable.create_context(self.apis, &mut attempts));
        self.told.set(None);
        Ok(created.ok_or(PlatformError::Exiting)?.ok_or(attempts)?)
    }

    /// Notes that nothing more will be shown, and lets go of a Wayland window, which cannot be
    /// hidden. Its contexts go on working.
    ///
    /// # Safety
    /// The window's connection must stay open for good.
    #[cfg(feature = "window")]
    pub(crate) unsafe fn detach(&self) {
        // SAFETY: the caller's promise.
        unsafe { self.drawable.detach() }
    }

    pub(crate) fn set_vsync(&self, waits: bool) {
        self.waits_for_refresh.set(waits);
    }

    /// Shows what `draw` puts in framebuffer 0. It is given the size, and a function to call
    /// last in its turn, which swaps the buffers.
    pub(crate) fn present(
        &self,
        size: (u32, u32),
        draw: impl FnOnce((u32, u32), &mut dyn FnMut()) -> Result<(), String>,
    ) -> Result<(), String> {
        let (size, waits) = (surface_size(size)?, self.waits_for_refresh.get());
        self.drawable.prepare(size)?;
        let (mut paced, mut swapped) = (Ok(()), Ok(()));
        draw(size, &mut || {
            keeping_bound_api(|| {
                if self.told.replace(Some(waits)) != Some(waits) {
                    paced = self.drawable.wait_for_refresh(waits);
                }
                swapped = self.drawable.swap();
            });
        })?;
        if let Err(error) = paced {
            log::debug!("could not set the swap interval: {error}");
        }
        swapped
    }
}

/// A surface cannot be empty, even when its window is. X11 counts a side in 15 bits, and Wayland
/// a buffer's bytes in 31.
fn surface_size((width, height): (u32, u32)) -> Result<(u32, u32), String> {
    const MOST_SIDE: u32 = (1 << 15) - 1;
    const MOST_PIXELS: u32 = 1 << 28;
    if width.max(height) > MOST_SIDE || width * height > MOST_PIXELS {
        return Err(format!(
            "it is said to be {width}x{height}, but may have at most {MOST_SIDE} pixels to a side and {MOST_PIXELS} in all"
        ));
    }
    Ok((width.max(1), height.max(1)))
}

#[cfg(not(any(windows, target_os = "macos")))]
fn open(
    claim: &Rc<Claim>,
    size: (u32, u32),
    apis: &[Api],
) -> Result<Rc<dyn Drawable>, PlatformError> {
    use super::{glx::GlxSurface, x11::XWindow};

    let mut attempts = Attempts::default();
    let Some(window) = XWindow::find(claim).map_err(PlatformError::Unusable)? else {
        let surface = attempts.note("EGL", EglSurface::on_wayland(claim, size, apis));
        return Ok(surface.ok_or(attempts)?);
    };
    if let Some(surface) = attempts.note("EGL", EglSurface::on_x11(&window, apis)) {
        return Ok(surface);
    }
    let surface = attempts.note("GLX", GlxSurface::new(&window));
    Ok(surface.ok_or(attempts)?)
}

#[cfg(any(windows, target_os = "macos"))]
fn open(
    claim: &Rc<Claim>,
    size: (u32, u32),
    apis: &[Api],
) -> Result<Rc<dyn Drawable>, PlatformError> {
    use super::{interface::Interface, surface::Surface};

    #[cfg(target_os = "macos")]
    if objc2::MainThreadMarker::new().is_none() {
        let cause = "macOS allows that only on the main thread";
        return Err(PlatformError::Unusable(cause.to_owned()));
    }
    let mut attempts = Attempts::default();
    let Some(interface) = Interface::for_window(apis, &mut attempts) else {
        return Err(attempts.into());
    };
    if interface == Interface::Angle
        && let Some(surface) = attempts.note("ANGLE", EglSurface::on_angle(claim, apis))
    {
        return Ok(surface);
    }
    let surface = attempts.note("the window's surface", Surface::new(claim, size));
    Ok(surface.ok_or(attempts)?)
}
