//! EGL on a connection to an X server or a Wayland compositor, which belongs to a window.

use std::cell::{Cell, RefCell};
use std::ptr;
use std::rc::Rc;
use std::sync::{Mutex, MutexGuard, PoisonError};

use raw_window_handle::{RawDisplayHandle, RawWindowHandle};

use super::display::{Display, Look, TRACK_REFERENCES};
use super::window::{EglSurface, System};
use crate::platform::claim::Claim;
use crate::platform::libegl::{EXTENSIONS, Egl, Handle, NONE, NULL};
use crate::platform::wayland::{EglWindow, Pacer};
use crate::platform::x11::XWindow;
use crate::platform::{Api, backend::NOT_OFFERED};

/// One of EGL's platforms: its name, and the end of the names of the extensions that add it.
type Platform = (u32, &'static str);
const XLIB: Platform = (0x31D5, "x11");
const XCB: Platform = (0x31DC, "xcb");
const WAYLAND: Platform = (0x31D8, "wayland");
const XLIB_SCREEN: i32 = 0x31D6;
const XCB_SCREEN: i32 = 0x31DE;

/// A display that our windows are using.
struct InUse {
    address: usize,
    windows: usize,
    /// Whether it would be left initialized if we did not terminate it.
    is_ours: bool,
    is_tracked: bool,
}

fn in_use() -> MutexGuard<'static, Vec<InUse>> {
    static IN_USE: Mutex<Vec<InUse>> = Mutex::new(Vec::new());
    IN_USE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// One window's hold on the display of its connection.
///
/// The connection may close with the window, and the next may get its address. EGL would then hand
/// back the dead display. So the last hold terminates it, unless other code is seen to share it.
struct Hold(Display);

impl Hold {
    /// # Safety
    /// `native` must be what the platform takes, and outlive the hold.
    unsafe fn new(platform: Platform, native: Handle, attributes: &[i32]) -> Result<Self, String> {
        let egl = Egl::get()?;
        let has = |maker| egl.has(NULL, &format!("EGL_{maker}_platform_{}", platform.1));
        if !["EXT", "MESA"].into_iter().any(has) {
            return Err(NOT_OFFERED.to_owned());
        }
        let mut in_use = in_use();
        let mut hold = |is_tracked| {
            let end: &[_] = if is_tracked {
                &TRACK_REFERENCES
            } else {
                &[NONE]
            };
            let attributes = [attributes, end].concat();
            // SAFETY: the caller's promise, and the list ends in `NONE`.
            let raw = unsafe { Display::find(egl, (platform.0, native), &attributes) }?;
            // SAFETY: EGL checks its handles, and answers only for one that is initialized.
            let is_new = unsafe { (egl.QueryString)(raw, EXTENSIONS) }.is_null();
            if let Some(known) = in_use.iter_mut().find(|it| it.address == raw.addr()) {
                // Other code may have terminated it.
                if is_new {
                    Display::initialize(egl, raw)?;
                }
                known.windows += 1;
                return Ok(Self(Display { egl, raw }));
            }
            let display = Display::initialize(egl, raw)?;
            in_use.push(InUse {
                address: raw.addr(),
                windows: 1,
                is_ours: is_new || is_tracked,
                is_tracked,
            });
            Ok::<_, String>(Self(display))
        };
        // The extension is listed if any one of the installed drivers has it.
        let tracked = (egl.has(NULL, "EGL_KHR_display_reference")).then(|| hold(true));
        tracked.and_then(Result::ok).map_or_else(|| hold(false), Ok)
    }

    /// Leaves the display initialized after its last window, on a connection that never closes.
    /// Mesa 22 loses a little memory each time that it is started again.
    #[cfg(feature = "window")]
    fn keep_for_good(&self) {
        let address = self.0.raw.addr();
        if let Some(display) = in_use().iter_mut().find(|it| it.address == address) {
            (display.is_ours, display.is_tracked) = (false, false);
        }
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        let (Display { egl, raw }, mut in_use) = (self.0, in_use());
        let Some(index) = in_use.iter().position(|it| it.address == raw.addr()) else {
            return;
        };
        in_use[index].windows -= 1;
        if in_use[index].windows == 0 {
            let last = in_use.swap_remove(index);
            // SAFETY: the connection is still open, and nothing of ours is left on the display.
            unsafe {
                if last.is_tracked || last.is_ours && (egl.GetCurrentDisplay)() != raw {
                    (egl.Terminate)(raw);
                }
            }
        }
    }
}

/// The fields of this and the next are in the order in which they must go.
struct OnX11 {
    _display: Hold,
    window: XWindow,
}

impl System for OnX11 {
    fn prepare(&self, _: (u32, u32)) -> Result<(), String> {
        self.window.check()
    }

    #[cfg(feature = "window")]
    fn detach(&self, _: &dyn Fn()) {
        self._display.keep_for_good();
    }
}

struct OnWayland {
    /// This and the claim are here until it is detached.
    window: RefCell<Option<(EglWindow, Pacer)>>,
    _display: Hold,
    _claim: Cell<Option<Rc<Claim>>>,
}

impl System for OnWayland {
    fn prepare(&self, size: (u32, u32)) -> Result<(), String> {
        self.window.borrow().iter().try_for_each(|(window, pacer)| {
            window.resize(size);
            pacer.wait()
        })
    }

    /// EGL would wait for good while the window is hidden.
    fn wait_for_refresh(&self, waits: bool) -> bool {
        (self.window.borrow().iter()).for_each(|(_, pacer)| pacer.set_enabled(waits));
        false
    }

    fn before_swap(&self) {
        (self.window.borrow().iter()).for_each(|(_, pacer)| pacer.ask());
    }

    #[cfg(feature = "window")]
    fn detach(&self, destroy_surface: &dyn Fn()) {
        self._display.keep_for_good();
        destroy_surface();
        self.window.take();
        self._claim.take();
    }
}

impl EglSurface {
    pub(in crate::platform) fn on_x11(window: &XWindow, apis: &[Api]) -> Result<Rc<Self>, String> {
        let (platform, native, screen) = match window.xlib {
            Some(display) => (XLIB, display, [XLIB_SCREEN, window.screen]),
            None => (XCB, window.xcb, [XCB_SCREEN, window.screen]),
        };
        // Mesa has a display for each list of attributes, so this gets one that no other code shares.
        let attributes = screen.repeat(2);
        // SAFETY: the connection and the window last as long as `window`, which is stored last.
        unsafe {
            let hold = Hold::new(platform, native, &attributes)?;
            let target = (hold.0, ptr::without_provenance(window.id as usize));
            let look = Look {
                visual: Some(window.visual),
                depth: window.depth,
            };
            let system = OnX11 {
                _display: hold,
                window: window.clone(),
            };
            Self::new(target, look, apis, system)
        }
    }

    pub(in crate::platform) fn on_wayland(
        claim: &Rc<Claim>,
        size: (u32, u32),
        apis: &[Api],
    ) -> Result<Rc<Self>, String> {
        let (RawDisplayHandle::Wayland(display), RawWindowHandle::Wayland(window)) =
            (claim.display, claim.window)
        else {
            return Err(NOT_OFFERED.to_owned());
        };
        let (display, surface) = (display.display.as_ptr(), window.surface.as_ptr());
        // SAFETY: the display and the surface last as long as the claim, which is stored last.
        unsafe {
            let hold = Hold::new(WAYLAND, display, &[])?;
            let window = EglWindow::new(surface, size)?;
            let target = (hold.0, window.raw());
            let system = OnWayland {
                window: Some((window, Pacer::new(display, surface)?)).into(),
                _display: hold,
                _claim: Some(claim.clone()).into(),
            };
            Self::new(target, Look::PLAIN, apis, system)
        }
    }
}
