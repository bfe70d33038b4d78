//! Sharing a thread with other code that uses WGL.

use std::{env, mem, ptr};

use webgl_native::prelude::*;
use windows_sys::Win32::Graphics::Gdi::{GetDC, HDC};
use windows_sys::Win32::Graphics::OpenGL as wgl;
use windows_sys::Win32::UI::WindowsAndMessaging::{CreateWindowExW, WS_POPUP};

use super::{assert_draws, context};
use crate::process::alone;

const COLOR: [f32; 4] = [0.25, 0.5, 0.75, 1.0];

/// A context that is not ours. It goes with its process.
pub struct Foreign(HDC, wgl::HGLRC);

impl Foreign {
    /// Makes one, and leaves it current.
    pub fn new() -> Self {
        // SAFETY: zeros are a valid format, the names end in NUL, and WGL checks its handles.
        unsafe {
            let (class, none) = (windows_sys::w!("STATIC"), ptr::null());
            let window = CreateWindowExW(0, class, class, WS_POPUP, 0, 0, 1, 1, 0, 0, 0, none);
            let format = wgl::PIXELFORMATDESCRIPTOR {
                nSize: size_of::<wgl::PIXELFORMATDESCRIPTOR>() as u16,
                nVersion: 1,
                dwFlags: wgl::PFD_DRAW_TO_WINDOW | wgl::PFD_SUPPORT_OPENGL,
                ..mem::zeroed()
            };
            let device = GetDC(window);
            wgl::SetPixelFormat(device, wgl::ChoosePixelFormat(device, &format), &format);
            let context = wgl::wglCreateContext(device);
            assert_ne!(wgl::wglMakeCurrent(device, context), 0);
            wgl::glClearColor(COLOR[0], COLOR[1], COLOR[2], COLOR[3]);
            Self(device, context)
        }
    }

    #[track_caller]
    pub fn assert_current(&self) {
        // SAFETY: both only read the thread's state.
        let current = unsafe { (wgl::wglGetCurrentDC(), wgl::wglGetCurrentContext()) };
        assert_eq!(current, (self.0, self.1));
    }

    #[track_caller]
    pub fn assert_undisturbed(&self) {
        self.assert_current();
        let mut color = [0.0; 4];
        // SAFETY: the context is current, and the query writes four floats.
        unsafe { wgl::glGetFloatv(wgl::GL_COLOR_CLEAR_VALUE, color.as_mut_ptr()) };
        assert_eq!(color, COLOR);
    }
}

#[test]
fn a_context_that_was_there_first_stays_current() {
    alone(|| {
        let other = Foreign::new();
        let gl = context();
        other.assert_undisturbed();
        assert_draws(&gl);
        other.assert_undisturbed();
        drop(gl);
        other.assert_undisturbed();
    });
}

#[cfg(feature = "window")]
#[test]
fn a_context_stays_current_while_a_window_opens_and_runs() {
    alone(|| {
        let other = Foreign::new();
        let window = Window::new("Beside", 16, 16).unwrap();
        assert_draws(&window.canvas().get_context().unwrap());
        let same = window.clone();
        window.set_timeout(move |_| same.close(), 100);
        window.run(()).unwrap();
        drop(window);
        other.assert_undisturbed();
    });
}

#[test]
fn a_context_that_comes_later_gets_none_of_our_calls() {
    alone(|| {
        let (first, second) = (context(), context());
        assert_draws(&first);
        let other = Foreign::new();
        for gl in [first, second] {
            assert_draws(&gl);
            drop(gl);
            other.assert_undisturbed();
        }
    });
}

#[test]
fn a_context_that_has_come_and_gone_leaves_ours_working() {
    alone(|| {
        let gl = context();
        // SAFETY: WGL checks its handles.
        unsafe { wgl::wglDeleteContext(Foreign::new().1) };
        assert_draws(&gl);
    });
}

#[test]
fn a_failure_to_make_a_context_harms_no_other() {
    alone(|| {
        let gl = context();
        // SAFETY: on Windows this is always sound. The setting is read once the context is current.
        unsafe { env::set_var("WEBGL_QUIRKS", "no-such-quirk") };
        assert!(create_canvas(1, 1).get_context().is_err());
        assert_draws(&gl);
        let other = Foreign::new();
        assert!(create_canvas(1, 1).get_context().is_err());
        other.assert_undisturbed();
        assert_draws(&gl);
    });
}
