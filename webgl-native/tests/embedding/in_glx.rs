//! A canvas in the context of a toolkit that uses GLX, as eframe and SDL do on X11.

use std::ffi::{c_int, c_void};
use std::{mem, ptr, slice};

use glow::HasContext;
use x11_dl::glx::{self, Glx, arb};

use crate::sharing::{in_toolkit, opaque};
use crate::toolkit::Toolkit;
use crate::x_window::{X, XWindow};
use crate::{BLUE, GREEN, RED, fill, fill_halves};

const VERSION: c_int = arb::GLX_CONTEXT_MAJOR_VERSION_ARB;
const MINOR: c_int = arb::GLX_CONTEXT_MINOR_VERSION_ARB;
const COMPATIBILITY: &[c_int] = &[];
const ROBUST_CORE: &[c_int] = &[
    VERSION,
    3,
    MINOR,
    3,
    arb::GLX_CONTEXT_FLAGS_ARB,
    4,
    0x8256,
    0x8252,
];
const ES: &[c_int] = &[VERSION, 2, arb::GLX_CONTEXT_PROFILE_MASK_ARB, 4];

/// Runs `test` with a new context current on a window. It also gets the window, and a way to swap.
fn with_window(attributes: &[c_int], test: impl FnOnce(&Toolkit, &XWindow, &dyn Fn())) {
    type Create = unsafe extern "C" fn(
        *mut c_void,
        *mut c_void,
        usize,
        c_int,
        *const c_int,
    ) -> glx::GLXContext;
    let (window, glx) = (XWindow::plain(), Glx::open().unwrap());
    let (display, attributes) = (window.display, [attributes, &[0]].concat());
    // SAFETY: the display is open, each list ends in 0, and the context outlives the test.
    unsafe {
        let address = |name: &std::ffi::CStr| {
            (glx.glXGetProcAddress)(name.as_ptr().cast()).unwrap() as *const c_void
        };
        let (visual, mut count) = ((X.XVisualIDFromVisual)((X.XDefaultVisual)(display, 0)), 0);
        let configs = (glx.glXGetFBConfigs)(display, 0, &raw mut count);
        let has_visual = |config: &&glx::GLXFBConfig| {
            let mut id = 0;
            (glx.glXGetFBConfigAttrib)(display, **config, glx::GLX_VISUAL_ID, &raw mut id);
            id as u64 == visual
        };
        let config = *slice::from_raw_parts(configs, count as usize)
            .iter()
            .find(has_visual)
            .unwrap();
        (X.XFree)(configs.cast());
        let create: Create = mem::transmute(address(c"glXCreateContextAttribsARB"));
        let context = create(display.cast(), config.cast(), 0, 1, attributes.as_ptr());
        assert_eq!((glx.glXMakeCurrent)(display, window.id, context), 1);
        let toolkit = Toolkit::new(address);
        test(&toolkit, &window, &|| {
            (glx.glXSwapBuffers)(display, window.id)
        });
        assert_eq!((glx.glXGetCurrentContext)(), context);
        assert_eq!((glx.glXGetCurrentDrawable)(), window.id);
        toolkit.end_query();
        (glx.glXMakeCurrent)(display, 0, ptr::null_mut());
        (glx.glXDestroyContext)(display, context);
    }
}

fn with(attributes: &[c_int], test: impl FnOnce(&Toolkit)) {
    with_window(attributes, |toolkit, _, _| test(toolkit));
}

in_toolkit!(#[ignore = "needs an X server"] compatibility: |test| with(COMPATIBILITY, test));
in_toolkit!(#[ignore = "needs an X server"] robust_core: |test| with(ROBUST_CORE, test));
in_toolkit!(#[ignore = "needs an X server"] es: |test| with(ES, test));

#[test]
#[ignore = "needs an X server"]
fn a_frame_that_the_toolkit_has_begun_goes_on() {
    with_window(COMPATIBILITY, |toolkit, window, swap| {
        // SAFETY: the context is current.
        unsafe {
            toolkit.gl.clear_color(0.0, 1.0, 0.0, 1.0);
            toolkit.gl.clear(glow::COLOR_BUFFER_BIT);
        }
        let (canvas, paint) = (toolkit.canvas(8, 8), toolkit.painter());
        let gl = canvas.get_context().unwrap();
        for (left, color) in [(0, RED), (8, BLUE)] {
            fill(&gl, color);
            canvas.present().unwrap();
            paint(left, 8);
        }
        swap();
        assert_eq!([4, 12, 20].map(|x| window.pixel(x, 30)), [RED, BLUE, GREEN]);
        fill_halves(&gl, GREEN, RED);
        canvas.present().unwrap();
        assert_eq!(toolkit.ends(), [GREEN, RED].map(opaque));
    });
}
