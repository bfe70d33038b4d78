//! What the X server knows of a window, whether its owner uses Xlib or XCB.

mod xlib;

use std::ffi::c_void;
use std::ptr;
use std::rc::Rc;
use std::sync::LazyLock;

use raw_window_handle::{RawDisplayHandle, RawWindowHandle};

pub(super) use self::xlib::Xlib;
use super::claim::Claim;
use super::libegl::Handle;
use super::library::{self, functions};

const GONE: &str = "it has been destroyed, or the connection to its X server is lost";

/// Stands for a reply that is yet to come.
#[repr(C)]
struct Cookie(u32);

/// The start of `xcb_get_geometry_reply_t`.
#[repr(C)]
struct Geometry {
    _kind: u8,
    depth: u8,
}

/// The start of `xcb_get_window_attributes_reply_t`.
#[repr(C)]
struct Attributes {
    _header: [u32; 2],
    visual: u32,
}

functions! {
    struct Xcb: "xcb_";
    get_geometry(Handle, u32) -> Cookie;
    get_geometry_reply(Handle, Cookie, *mut *mut c_void) -> *mut Geometry;
    get_window_attributes(Handle, u32) -> Cookie;
    get_window_attributes_reply(Handle, Cookie, *mut *mut c_void) -> *mut Attributes;
}

impl Xcb {
    fn get() -> Result<&'static Self, &'static str> {
        static XCB: LazyLock<Result<Xcb, String>> =
            // SAFETY: these are the signatures in `xproto.h`.
            LazyLock::new(|| unsafe {
                Xcb::load(library::open(&["libxcb.so.1", "libxcb.so"])?)
            });
        XCB.as_ref().map_err(String::as_str)
    }
}

// SAFETY: this is the function's signature in every C library.
unsafe extern "C" {
    fn free(memory: *mut c_void);
}

/// Takes a reply. An error comes back here, and never reaches the handler of the window's owner.
///
/// # Safety
/// `wait` must be a reply function of XCB's, and `T` the start of its reply.
unsafe fn reply<T>(wait: impl FnOnce(*mut *mut c_void) -> *mut T) -> Result<T, &'static str> {
    let mut error = ptr::null_mut();
    let reply = wait(&raw mut error);
    // SAFETY: each is null, or is ours to free.
    unsafe {
        let copy = (!reply.is_null()).then(|| reply.read());
        free(reply.cast());
        free(error);
        copy.ok_or(GONE)
    }
}

/// The connection and the window last as long as this does.
#[derive(Clone)]
pub(super) struct XWindow {
    /// The `Display`, if the owner uses Xlib.
    pub xlib: Option<Handle>,
    pub xcb: Handle,
    pub screen: i32,
    pub id: u32,
    /// A handle need not name it, so the server is asked.
    pub visual: u32,
    pub depth: u8,
    _claim: Rc<Claim>,
}

impl XWindow {
    /// `None` if the window is on another window system.
    pub fn find(claim: &Rc<Claim>) -> Result<Option<Self>, String> {
        let (id, screen, xlib, xcb) = match (claim.window, claim.display) {
            (RawWindowHandle::Xlib(it), RawDisplayHandle::Xlib(on)) => {
                (it.window as u32, on.screen, on.display, None)
            }
            (RawWindowHandle::Xcb(it), RawDisplayHandle::Xcb(on)) => {
                (it.window.get(), on.screen, None, on.connection)
            }
            _ => return Ok(None),
        };
        let (xlib, xcb) = match xcb {
            Some(xcb) => (None, xcb.as_ptr().cast_const()),
            None => {
                let display = match xlib {
                    Some(display) => display.as_ptr().cast_const(),
                    None => xlib::default_display()?,
                };
                // SAFETY: the claim keeps the one display open, and the other is open for good.
                (Some(display), unsafe { xlib::connection_of(display) }?)
            }
        };
        let functions = Xcb::get()?;
        // SAFETY: the connection is open, and each reply is taken by its own function.
        let (Attributes { visual, .. }, Geometry { depth, .. }) = unsafe {
            let (attributes, geometry) = (functions.get_window_attributes, functions.get_geometry);
            (
                reply(|it| (functions.get_window_attributes_reply)(xcb, attributes(xcb, id), it))?,
                reply(|it| (functions.get_geometry_reply)(xcb, geometry(xcb, id), it))?,
            )
        };
        if depth == 0 {
            return Err("it is an InputOnly window, which has no pixels".to_owned());
        }
        Ok(Some(Self {
            xlib,
            xcb,
            screen,
            id,
            visual,
            depth,
            _claim: claim.clone(),
        }))
    }

    /// Fails if the window has gone. Any program may destroy it, and by default Xlib answers a
    /// driver's next request for it by ending the process.
    pub fn check(&self) -> Result<(), String> {
        let (functions, xcb) = (Xcb::get()?, self.xcb);
        // SAFETY: the connection is open, and the reply is taken by its own function.
        unsafe {
            let cookie = (functions.get_geometry)(xcb, self.id);
            reply(|error| (functions.get_geometry_reply)(xcb, cookie, error))?;
        }
        Ok(())
    }
}
