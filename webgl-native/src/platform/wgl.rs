//! Headless contexts on Windows, where WGL needs a window even if nobody ever sees it.

use std::io;
use std::num::NonZeroIsize;
use std::ptr;
use std::rc::Rc;

use glutin::display::{Display, DisplayApiPreference};
use raw_window_handle::{
    HandleError, HasWindowHandle, Win32WindowHandle, WindowHandle, WindowsDisplayHandle,
};
use windows_sys::Win32::System::LibraryLoader::GetModuleHandleW;
use windows_sys::Win32::UI::WindowsAndMessaging as win32;

use super::surface::{self, Surface};
use super::{Api, Attempts, NativeContext};

pub(super) fn create(apis: &[Api], attempts: &mut Attempts) -> Option<NativeContext> {
    let window = Rc::new(attempts.note("a hidden window", HiddenWindow::new())?);
    let handle = Some(window.0.into());
    let preference = DisplayApiPreference::Wgl(handle);
    // SAFETY: the surface below keeps the window alive for as long as the display and the config.
    let config = unsafe {
        let display = Display::new(WindowsDisplayHandle::new().into(), preference);
        surface::find_config(&attempts.note("WGL", display)?, apis, handle, attempts)?
    };
    let surface = attempts.note("WGL", Surface::new(window, config, (1, 1)))?;
    Some(surface.create_context(apis, attempts)?.0)
}

struct HiddenWindow(Win32WindowHandle);

impl HiddenWindow {
    fn new() -> io::Result<Self> {
        let name = windows_sys::w!("webgl-native");
        // SAFETY: null asks for the program's own module.
        let instance = unsafe { GetModuleHandleW(ptr::null()) };
        let class = win32::WNDCLASSW {
            style: win32::CS_OWNDC,
            lpfnWndProc: Some(win32::DefWindowProcW),
            cbClsExtra: 0,
            cbWndExtra: 0,
            hInstance: instance,
            hIcon: 0,
            hCursor: 0,
            hbrBackground: 0,
            lpszMenuName: ptr::null(),
            lpszClassName: name,
        };
        // SAFETY: `name` is static and ends in NUL. Registering the class again fails harmlessly.
        let window = unsafe {
            win32::RegisterClassW(&class);
            let (style, data) = (win32::WS_POPUP, ptr::null());
            win32::CreateWindowExW(0, name, name, style, 0, 0, 1, 1, 0, 0, instance, data)
        };
        let window = NonZeroIsize::new(window).ok_or_else(io::Error::last_os_error)?;
        let mut handle = Win32WindowHandle::new(window);
        handle.hinstance = NonZeroIsize::new(instance);
        Ok(Self(handle))
    }
}

impl HasWindowHandle for HiddenWindow {
    fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
        // SAFETY: the window lives until `self` is dropped.
        Ok(unsafe { WindowHandle::borrow_raw(self.0.into()) })
    }
}

impl Drop for HiddenWindow {
    fn drop(&mut self) {
        // SAFETY: the window is ours, and its surface and contexts are already gone.
        unsafe { win32::DestroyWindow(self.0.hwnd.get()) };
    }
}
