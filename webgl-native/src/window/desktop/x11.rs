//! On X11 any other program can destroy our window, or our connection to the server. winit then
//! panics at its next request, and Xlib ends the process.

use std::ffi::{c_int, c_void};
use std::sync::{Arc, Mutex, MutexGuard, Once, OnceLock, PoisonError};
use std::{panic, thread};

use raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawDisplayHandle, RawWindowHandle};
use x11_dl::xlib::{Display, Xlib};
use x11_dl::xlib_xcb::Xlib_xcb;
use x11rb::protocol::xproto::{ConnectionExt, EventMask, GrabMode, GrabStatus};
use x11rb::xcb_ffi::XCBConnection;
use x11rb::{CURRENT_TIME, NONE};

use super::gl_window::GlWindow;

/// The window as its X server knows it, for requests that may fail.
#[derive(Clone)]
pub(super) struct XWindow {
    /// winit's own.
    connection: Arc<XCBConnection>,
    id: u32,
}

impl XWindow {
    /// `None` if the window is on another window system.
    pub(super) fn watch(window: &GlWindow) -> Option<Self> {
        let (RawDisplayHandle::Xlib(display), RawWindowHandle::Xlib(handle)) = (
            window.winit.display_handle().ok()?.as_raw(),
            window.winit.window_handle().ok()?.as_raw(),
        ) else {
            return None;
        };
        let display = display.display?.as_ptr().cast();
        // SAFETY: winit keeps its display open, and its libraries loaded, until the process ends.
        let connection = unsafe {
            // A GLX driver would go on making requests, which crash in Xlib with no connection.
            if !window.output.window.is_glx() && HANDLERS.get().is_none() {
                outlive_connection(display);
            }
            let raw = (Xlib_xcb::open().ok()?.XGetXCBConnection)(display);
            XCBConnection::from_raw_xcb_connection(raw, false).ok()?
        };
        let watched = Self {
            connection: connection.into(),
            id: handle.window as u32,
        };
        open_windows().push(watched.clone());
        if !cfg!(panic = "abort") && !thread::panicking() {
            static HOOK: Once = Once::new();
            HOOK.call_once(hush_winit_about_gone_windows);
        }
        Some(watched)
    }

    pub(super) fn stop_watching(&self) {
        open_windows().retain(|window| window.id != self.id);
    }

    /// The size in pixels, unless the window is gone.
    pub(super) fn measure(&self) -> Option<(u32, u32)> {
        let geometry = self.connection.get_geometry(self.id).ok()?.reply().ok()?;
        Some((geometry.width.into(), geometry.height.into()))
    }

    /// Keeps the mouse inside the window, which while it is hidden is as good as X11's missing lock.
    ///
    /// Under winit's own grab, each raw movement would come twice: the server leaves out the root
    /// window's copy only if the grab is on the root.
    pub(super) fn confine_pointer(&self) -> Result<(), Box<dyn std::error::Error>> {
        // A button that is down has a grab already.
        self.release_pointer();
        let root = self.connection.get_geometry(self.id)?.reply()?.root;
        let (events, mode) = (EventMask::NO_EVENT, GrabMode::ASYNC);
        let grab = (self.connection).grab_pointer(
            true,
            root,
            events,
            mode,
            mode,
            self.id,
            NONE,
            CURRENT_TIME,
        );
        match grab?.reply()?.status {
            GrabStatus::SUCCESS => Ok(()),
            GrabStatus::NOT_VIEWABLE => Err("the window is not on the screen".into()),
            _ => Err("another program has the mouse".into()),
        }
    }

    pub(super) fn release_pointer(&self) {
        _ = (self.connection.ungrab_pointer(CURRENT_TIME)).map(|request| request.check());
    }

    pub(super) fn is_display_lost(&self) -> bool {
        !(self.connection.get_input_focus()).is_ok_and(|request| request.reply().is_ok())
    }
}

fn open_windows() -> MutexGuard<'static, Vec<XWindow>> {
    static WINDOWS: Mutex<Vec<XWindow>> = Mutex::new(Vec::new());
    WINDOWS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A window can go between our check and winit's request. That panic is caught, so it is not
/// reported. Every other still reaches the hook that was there.
fn hush_winit_about_gone_windows() {
    let previous = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        let file = panic.location().map_or("", |place| place.file());
        let is_gone = |window: &XWindow| window.measure().is_none();
        if !(file.contains("/platform_impl/linux/") && open_windows().iter().any(is_gone)) {
            previous(panic);
        }
    }));
}

type ErrorHandler = unsafe extern "C" fn(*mut Display) -> c_int;
type ExitHandler = unsafe extern "C" fn(*mut Display, *mut c_void);

/// The address of our display, and the handler that any other in the process still gets.
static HANDLERS: OnceLock<(usize, Option<ErrorHandler>)> = OnceLock::new();

/// Keeps Xlib from ending the process when `display`, which must be open, loses its connection.
/// Xlib allows that from version 1.7.
unsafe fn outlive_connection(display: *mut Display) -> Option<()> {
    unsafe extern "C" fn on_error(display: *mut Display) -> c_int {
        match HANDLERS.get() {
            // SAFETY: this is the call that Xlib would have made.
            Some(&(ours, Some(previous))) if ours != display.addr() => unsafe { previous(display) },
            _ => 0,
        }
    }
    extern "C" fn on_exit(_: *mut Display, _: *mut c_void) {}

    type SetExitHandler = unsafe extern "C" fn(*mut Display, ExitHandler, *mut c_void);
    let xlib = Xlib::open().ok()?;
    // SAFETY: the library is loaded already, the type is that of its header, and the caller gives
    // an open display. It is set once, so the handler never becomes its own previous.
    unsafe {
        let library = libloading::Library::new("libX11.so.6").ok()?;
        let set_exit_handler = library.get::<SetExitHandler>(b"XSetIOErrorExitHandler");
        set_exit_handler.ok()?(display, on_exit, std::ptr::null_mut());
        let previous = (xlib.XSetIOErrorHandler)(Some(on_error));
        HANDLERS.set((display.addr(), previous)).ok()
    }
}
