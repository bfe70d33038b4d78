//! On Windows any context can displace any other.

use windows_sys::Win32::Graphics::Gdi::HDC;
use windows_sys::Win32::Graphics::OpenGL::{
    HGLRC, wglGetCurrentContext, wglGetCurrentDC, wglMakeCurrent,
};

/// A context that is current, and what it draws to.
pub(super) struct Occupant(HDC, HGLRC);

impl Occupant {
    pub fn find() -> Option<Self> {
        // SAFETY: both only read the thread's state.
        let (device, context) = unsafe { (wglGetCurrentDC(), wglGetCurrentContext()) };
        (context != 0).then_some(Self(device, context))
    }

    pub fn handle(&self) -> usize {
        self.1.cast_unsigned()
    }

    pub fn step_aside(&self) -> bool {
        true
    }

    pub fn come_back(&self) {
        // SAFETY: WGL checks its handles.
        unsafe { wglMakeCurrent(self.0, self.1) };
    }
}
