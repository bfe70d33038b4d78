//! A window made with bare Xlib, with no thought of GL. It has a connection of its own, which it
//! closes, and it leaves Xlib's error handler as it is: any error ends the process.

use std::num::NonZeroU32;
use std::ptr::{self, NonNull};
use std::rc::Rc;
use std::sync::LazyLock;
use std::{mem, slice};

use webgl_native::raw_window_handle::*;
use x11_dl::xlib::{self, Xlib};
use x11_dl::xlib_xcb::Xlib_xcb;

use crate::Rgb;

pub static X: LazyLock<Xlib> = LazyLock::new(|| Xlib::open().unwrap());
static BRIDGE: LazyLock<Xlib_xcb> = LazyLock::new(|| Xlib_xcb::open().unwrap());

/// What its handles name. None of them names the visual.
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Xlib,
    Xcb,
    NoConnection,
}

pub struct XWindow {
    pub display: *mut xlib::Display,
    pub id: xlib::Window,
    kind: Kind,
}

pub fn connect() -> *mut xlib::Display {
    // SAFETY: null asks for the default display.
    let display = unsafe { (X.XOpenDisplay)(ptr::null()) };
    assert!(!display.is_null(), "there is no display");
    display
}

/// # Safety
/// The display must be open.
unsafe fn visuals_of(display: *mut xlib::Display) -> Vec<xlib::XVisualInfo> {
    // SAFETY: zeros are a valid template, and the list has `count` entries.
    unsafe {
        let (mut wanted, mut count): (xlib::XVisualInfo, _) = (mem::zeroed(), 0);
        wanted.class = xlib::TrueColor;
        let list = (X.XGetVisualInfo)(display, xlib::VisualClassMask, &mut wanted, &mut count);
        let visuals = slice::from_raw_parts(list, count as usize).to_vec();
        (X.XFree)(list.cast());
        visuals
    }
}

/// The first, the middle and the last visual of each depth.
pub fn some_visuals() -> Vec<xlib::VisualID> {
    // SAFETY: its display is open.
    let mut all = unsafe { visuals_of(XWindow::plain().display) };
    all.sort_by_key(|it| it.depth);
    let depths = all.chunk_by(|a, b| a.depth == b.depth);
    depths
        .flat_map(|it| [0, it.len() / 2, it.len() - 1].map(|index| it[index].visualid))
        .collect()
}

impl XWindow {
    pub const SIZE: u32 = 32;

    pub fn plain() -> Rc<Self> {
        Self::new(Kind::Xlib, None, xlib::InputOutput)
    }

    pub fn new(kind: Kind, visual: Option<xlib::VisualID>, class: i32) -> Rc<Self> {
        let display = connect();
        // SAFETY: the display is open, and zeros are valid attributes.
        unsafe {
            let root = (X.XDefaultRootWindow)(display);
            let mut attributes: xlib::XSetWindowAttributes = mem::zeroed();
            attributes.override_redirect = 1;
            let (mut given, mut depth, mut raw) = (xlib::CWOverrideRedirect, 0, ptr::null_mut());
            if let Some(info) = (visuals_of(display).iter()).find(|it| Some(it.visualid) == visual)
            {
                attributes.colormap = (X.XCreateColormap)(display, root, info.visual, 0);
                given |= xlib::CWColormap | xlib::CWBorderPixel;
                (depth, raw) = (info.depth, info.visual);
            }
            let (side, class, list) = (Self::SIZE, class as u32, &raw mut attributes);
            let id = (X.XCreateWindow)(
                display, root, 0, 0, side, side, 0, depth, class, raw, given, list,
            );
            (X.XMapRaised)(display, id);
            (X.XSync)(display, 0);
            Rc::new(Self { display, id, kind })
        }
    }

    pub fn resize(&self, width: u32, height: u32) {
        // SAFETY: the display is open.
        unsafe { (X.XResizeWindow)(self.display, self.id, width, height) };
    }

    /// Makes it lose its picture, as when it has been covered.
    pub fn wipe(&self) {
        // SAFETY: the display is open.
        unsafe {
            (X.XSetWindowBackground)(self.display, self.id, 0);
            (X.XClearWindow)(self.display, self.id);
        }
    }

    pub fn destroy(&self) {
        // SAFETY: the display is open.
        unsafe { (X.XDestroyWindow)(self.display, self.id) };
    }

    /// A pixel as the server has it. If the window has alpha, that must be opaque.
    pub fn pixel(&self, x: i32, y: i32) -> Rgb {
        // SAFETY: the display is open, and the image is checked before it is used.
        unsafe {
            let image = (X.XGetImage)(self.display, self.id, x, y, 1, 1, !0, xlib::ZPixmap);
            assert!(!image.is_null());
            let (pixel, about) = ((X.XGetPixel)(image, 0, 0), *image);
            (X.XDestroyImage)(image);
            assert!(about.depth != 32 || pixel >> 24 & 255 == 255, "{pixel:x}");
            [about.red_mask, about.green_mask, about.blue_mask]
                .map(|mask| ((pixel & mask) * 255 / mask) as u8)
        }
    }
}

impl HasWindowHandle for XWindow {
    fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
        let raw = match self.kind {
            Kind::Xcb => XcbWindowHandle::new(NonZeroU32::new(self.id as u32).unwrap()).into(),
            _ => XlibWindowHandle::new(self.id).into(),
        };
        // SAFETY: it holds no pointer.
        Ok(unsafe { WindowHandle::borrow_raw(raw) })
    }
}

impl HasDisplayHandle for XWindow {
    fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
        // SAFETY: the display is open for as long as this lives.
        unsafe {
            let xcb = NonNull::new((BRIDGE.XGetXCBConnection)(self.display));
            Ok(DisplayHandle::borrow_raw(match self.kind {
                Kind::Xlib => XlibDisplayHandle::new(NonNull::new(self.display.cast()), 0).into(),
                Kind::Xcb => XcbDisplayHandle::new(xcb, 0).into(),
                Kind::NoConnection => XlibDisplayHandle::new(None, 0).into(),
            }))
        }
    }
}

impl Drop for XWindow {
    fn drop(&mut self) {
        // SAFETY: the display is open, and is not used again.
        unsafe { (X.XCloseDisplay)(self.display) };
    }
}
