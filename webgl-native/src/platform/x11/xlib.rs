//! Xlib, whose errors go to one handler for the whole process. By default that ends it.

use std::ffi::{c_char, c_int, c_ulong, c_void};
use std::ptr;
use std::sync::atomic::{AtomicPtr, AtomicU8, Ordering::SeqCst};
use std::sync::{LazyLock, Mutex, PoisonError};

use crate::platform::libegl::Handle;
use crate::platform::library::{self, functions};

/// The start of `XErrorEvent`.
#[repr(C)]
pub(in crate::platform) struct ErrorEvent {
    _kind: c_int,
    _display: Handle,
    _resource_and_serial: [c_ulong; 2],
    code: u8,
}

type Handler = Option<unsafe extern "system" fn(Handle, *const ErrorEvent) -> c_int>;

functions! {
    pub(in crate::platform) struct Xlib: "X";
    Free(Handle) -> c_int;
    InitThreads() -> c_int;
    OpenDisplay(*const c_char) -> Handle;
    SetErrorHandler(Handler) -> Handler;
    Sync(Handle, c_int) -> c_int;
}

functions! {
    struct Bridge: "X";
    GetXCBConnection(Handle) -> Handle;
}

/// The display whose errors are being caught, the first of them, and the handler for any other's.
static WATCHED: AtomicPtr<c_void> = AtomicPtr::new(ptr::null_mut());
static CAUGHT: AtomicU8 = AtomicU8::new(0);
static DISPLACED: Mutex<Handler> = Mutex::new(None);

unsafe extern "system" fn on_error(display: Handle, event: *const ErrorEvent) -> c_int {
    if display != WATCHED.load(SeqCst) {
        let displaced = *DISPLACED.lock().unwrap_or_else(PoisonError::into_inner);
        // SAFETY: this is the call that Xlib would have made.
        return displaced.map_or(0, |handler| unsafe { handler(display, event) });
    }
    // SAFETY: Xlib gives an event.
    _ = CAUGHT.compare_exchange(0, unsafe { (*event).code }, SeqCst, SeqCst);
    0
}

impl Xlib {
    pub fn get() -> Result<&'static Self, &'static str> {
        static XLIB: LazyLock<Result<Xlib, String>> =
            // SAFETY: these are the signatures in `Xlib.h`.
            LazyLock::new(|| unsafe {
                Xlib::load(library::open(&["libX11.so.6", "libX11.so"])?)
            });
        XLIB.as_ref().map_err(String::as_str)
    }

    /// Runs `work`, and gives the first error that Xlib reports on `display` meanwhile. The owner's
    /// handler sees none of them, and is then put back.
    pub fn catching<T>(
        &self,
        display: Handle,
        work: impl FnOnce() -> T,
    ) -> (T, Result<(), String>) {
        static TRAP: Mutex<()> = Mutex::new(());
        let _trap = TRAP.lock().unwrap_or_else(PoisonError::into_inner);
        WATCHED.store(display.cast_mut(), SeqCst);
        let mut displaced = DISPLACED.lock().unwrap_or_else(PoisonError::into_inner);
        // SAFETY: it only stores the handler.
        let previous = unsafe { (self.SetErrorHandler)(Some(on_error)) };
        *displaced = previous;
        drop(displaced);
        let result = work();
        // SAFETY: as above.
        unsafe { (self.SetErrorHandler)(previous) };
        match CAUGHT.swap(0, SeqCst) {
            0 => (result, Ok(())),
            code => (
                result,
                Err(format!("the driver refused it (X error {code})")),
            ),
        }
    }

    /// As [`Self::catching`], for work whose errors come later, from the server.
    ///
    /// # Safety
    /// `display` must be open.
    pub unsafe fn checking<T>(
        &self,
        display: Handle,
        work: impl FnOnce() -> T,
    ) -> (T, Result<(), String>) {
        // SAFETY: the caller's promise.
        let wait = || unsafe { (self.Sync)(display, 0) };
        // Earlier errors are the owner's.
        wait();
        self.catching(display, || (work(), wait()).0)
    }
}

/// The display that a handle with none stands for. It is open for good.
pub(super) fn default_display() -> Result<Handle, String> {
    static DISPLAY: Mutex<usize> = Mutex::new(0);
    let mut display = DISPLAY.lock().unwrap_or_else(PoisonError::into_inner);
    if *display == 0 {
        let xlib = Xlib::get()?;
        // SAFETY: null asks for the one that `DISPLAY` names.
        *display = unsafe {
            (xlib.InitThreads)();
            (xlib.OpenDisplay)(ptr::null()).expose_provenance()
        };
    }
    match *display {
        0 => Err("it names no connection, and the default display cannot be opened".to_owned()),
        address => Ok(ptr::with_exposed_provenance(address)),
    }
}

/// # Safety
/// `display` must be open.
pub(super) unsafe fn connection_of(display: Handle) -> Result<Handle, &'static str> {
    // SAFETY: this is the signature in `Xlib-xcb.h`.
    static BRIDGE: LazyLock<Result<Bridge, String>> = LazyLock::new(|| unsafe {
        Bridge::load(library::open(&["libX11-xcb.so.1", "libX11-xcb.so"])?)
    });
    let bridge = BRIDGE.as_ref().map_err(String::as_str)?;
    // SAFETY: the caller's promise.
    Ok(unsafe { (bridge.GetXCBConnection)(display) })
}
