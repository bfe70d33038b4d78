//! Windows and contexts that were made with bare Win32 and WGL.

use std::ffi::CStr;
use std::num::NonZeroIsize;
use std::rc::Rc;
use std::{mem, ptr};

use webgl_native::WindowCanvas;
use webgl_native::prelude::*;
use webgl_native::raw_window_handle::*;
use windows_sys::Win32::Graphics::{Gdi, OpenGL as wgl};
use windows_sys::Win32::System::LibraryLoader::{GetModuleHandleA, GetProcAddress};
use windows_sys::Win32::UI::WindowsAndMessaging as win32;
use windows_sys::s;

use crate::sharing::in_toolkit;
use crate::toolkit::Toolkit;
use crate::{BLUE, RED, drop_in_turn, fill_halves, in_order};

struct BareWindow {
    handle: NonZeroIsize,
    device: Gdi::HDC,
}

impl BareWindow {
    fn new(style: u32) -> Rc<Self> {
        let (class, style) = (s!("STATIC"), style | win32::WS_POPUP);
        // SAFETY: the class's name ends in NUL, and the window is checked before it is used.
        unsafe {
            let raw =
                win32::CreateWindowExA(0, class, s!(""), style, 0, 0, 32, 32, 0, 0, 0, ptr::null());
            let handle = NonZeroIsize::new(raw).unwrap();
            let device = Gdi::GetDC(raw);
            Rc::new(Self { handle, device })
        }
    }

    /// Gives it a pixel format that has more than ours.
    fn prepare_for_gl(&self) {
        // SAFETY: zeros are a valid description, and the device is the window's.
        unsafe {
            let mut wanted: wgl::PIXELFORMATDESCRIPTOR = mem::zeroed();
            (wanted.nSize, wanted.nVersion) = (size_of_val(&wanted) as u16, 1);
            wanted.dwFlags =
                wgl::PFD_DRAW_TO_WINDOW | wgl::PFD_SUPPORT_OPENGL | wgl::PFD_DOUBLEBUFFER;
            (wanted.cColorBits, wanted.cAlphaBits) = (32, 8);
            (wanted.cDepthBits, wanted.cStencilBits) = (24, 8);
            let format = wgl::ChoosePixelFormat(self.device, &wanted);
            assert_ne!(wgl::SetPixelFormat(self.device, format, &wanted), 0);
        }
    }
}

impl HasWindowHandle for BareWindow {
    fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
        // SAFETY: the window lives as long as this does.
        Ok(unsafe { WindowHandle::borrow_raw(Win32WindowHandle::new(self.handle).into()) })
    }
}

impl HasDisplayHandle for BareWindow {
    fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
        Ok(DisplayHandle::windows())
    }
}

impl Drop for BareWindow {
    fn drop(&mut self) {
        // SAFETY: both are ours, and are not used again.
        unsafe {
            Gdi::ReleaseDC(self.handle.get(), self.device);
            win32::DestroyWindow(self.handle.get());
        }
    }
}

fn with_wgl(test: impl FnOnce(&Toolkit)) {
    let window = BareWindow::new(0);
    window.prepare_for_gl();
    // SAFETY: each name ends in NUL, and the context outlives the test.
    unsafe {
        let context = wgl::wglCreateContext(window.device);
        assert_ne!(wgl::wglMakeCurrent(window.device, context), 0);
        let library = GetModuleHandleA(s!("opengl32.dll"));
        let toolkit = Toolkit::new(|name: &CStr| {
            let name = name.as_ptr().cast();
            let function = GetProcAddress(library, name).or(wgl::wglGetProcAddress(name));
            function.map_or(ptr::null(), |function| function as _)
        });
        test(&toolkit);
        assert_eq!(wgl::wglGetCurrentContext(), context);
        toolkit.end_query();
        wgl::wglMakeCurrent(0, 0);
        wgl::wglDeleteContext(context);
    }
}

in_toolkit!(in_wgl: with_wgl);

#[test]
fn a_window_may_have_a_pixel_format_already() -> Result {
    for is_prepared in [false, true] {
        let window = BareWindow::new(win32::WS_VISIBLE);
        if is_prepared {
            window.prepare_for_gl();
        }
        // The second finds the format that the first has left.
        for (above, below) in [(RED, BLUE), (BLUE, RED)] {
            let canvas = WindowCanvas::new(window.clone(), 32, 32)?;
            fill_halves(&canvas.get_context()?, above, below);
            canvas.present()?;
            canvas.present()?;
            // SAFETY: the device is the window's.
            let pixel = |y| unsafe { Gdi::GetPixel(window.device, 9, y) }.to_le_bytes();
            assert_eq!([&pixel(2)[..3], &pixel(29)[..3]], [above, below]);
            assert!(WindowCanvas::new(window.clone(), 32, 32).is_err());
        }
    }
    Ok(())
}

#[test]
fn all_may_be_dropped_in_any_order_and_the_window_then_goes() -> Result {
    for order in 0..24 {
        let window = BareWindow::new(0);
        let (canvas, weak) = (
            WindowCanvas::new(window.clone(), 32, 32)?,
            Rc::downgrade(&window),
        );
        let gl = canvas.get_context()?;
        let texture = Box::new(gl.create_texture());
        drop_in_turn(in_order(
            [Box::new(window), Box::new(canvas), Box::new(gl), texture],
            order,
        ));
        assert_eq!(weak.strong_count(), 0);
    }
    Ok(())
}
