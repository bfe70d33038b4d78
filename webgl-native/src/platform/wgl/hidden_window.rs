//! A window that is never shown. It must be dropped on the thread that made it.

use std::io;
use std::num::NonZeroIsize;
use std::ptr;

use raw_window_handle::{RawWindowHandle, Win32WindowHandle};
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::System::LibraryLoader::GetModuleHandleW;
use windows_sys::Win32::UI::WindowsAndMessaging as win32;

pub(super) struct HiddenWindow(Win32WindowHandle);

unsafe extern "system" fn answer(window: HWND, message: u32, w: WPARAM, l: LPARAM) -> LRESULT {
    match message {
        // Tools that end a program send this to all its windows. By default it destroys one.
        win32::WM_CLOSE => 0,
        // SAFETY: the arguments are the system's own.
        _ => unsafe { win32::DefWindowProcW(window, message, w, l) },
    }
}

impl HiddenWindow {
    pub fn new() -> io::Result<Self> {
        let name = windows_sys::w!("webgl-native");
        // SAFETY: null asks for the program's own module.
        let instance = unsafe { GetModuleHandleW(ptr::null()) };
        let class = win32::WNDCLASSW {
            style: win32::CS_OWNDC,
            lpfnWndProc: Some(answer),
            cbClsExtra: 0,
            cbWndExtra: 0,
            hInstance: instance,
            hIcon: 0,
            hCursor: 0,
            hbrBackground: 0,
            lpszMenuName: ptr::null(),
            lpszClassName: name,
        };
        let style = win32::WS_POPUP | win32::WS_CLIPCHILDREN | win32::WS_CLIPSIBLINGS;
        // SAFETY: `name` is static and ends in NUL. Registering the class again fails harmlessly.
        let window = unsafe {
            win32::RegisterClassW(&class);
            win32::CreateWindowExW(
                0,
                name,
                name,
                style,
                0,
                0,
                1,
                1,
                0,
                0,
                instance,
                ptr::null(),
            )
        };
        let window = NonZeroIsize::new(window).ok_or_else(io::Error::last_os_error)?;
        let mut handle = Win32WindowHandle::new(window);
        handle.hinstance = NonZeroIsize::new(instance);
        Ok(Self(handle))
    }

    pub fn handle(&self) -> RawWindowHandle {
        self.0.into()
    }
}

impl Drop for HiddenWindow {
    fn drop(&mut self) {
        // SAFETY: the window is ours, and its surface and contexts are already gone.
        unsafe { win32::DestroyWindow(self.0.hwnd.get()) };
    }
}
