//! Sharing a thread with code that uses GLX, as SDL and GLFW do. EGL and GLX each refuse to make a
//! context current while the other has one.
#![cfg(target_os = "linux")]

use std::ptr;

use webgl_native::prelude::*;
use x11_dl::{glx, xlib};

fn assert_draws(gl: &WebGlRenderingContext, red: u8) {
    gl.clear_color(f32::from(red) / 255.0, 0, 0, 1);
    gl.clear(gl::COLOR_BUFFER_BIT);
    let mut pixel = [0_u8; 4];
    gl.read_pixels(0, 0, 1, 1, gl::RGBA, gl::UNSIGNED_BYTE, &mut pixel);
    assert_eq!((pixel, gl.get_error()), ([red, 0, 0, 255], gl::NO_ERROR));
}

#[test]
#[ignore = "needs an X server"]
fn glx_code_takes_the_thread_and_keeps_it() -> Result {
    let gl = create_canvas(1, 1).get_context()?;
    assert_draws(&gl, 1);
    let (x, glx) = (xlib::Xlib::open().unwrap(), glx::Glx::open().unwrap());
    // SAFETY: each handle is checked before it is used, and each list ends in 0.
    unsafe {
        let display = (x.XOpenDisplay)(ptr::null());
        assert!(!display.is_null());
        let (wanted, mut count) = ([glx::GLX_DRAWABLE_TYPE, glx::GLX_PBUFFER_BIT, 0], 0);
        let configs = (glx.glXChooseFBConfig)(display, 0, wanted.as_ptr(), &raw mut count);
        assert!(count > 0);
        let size = [glx::GLX_PBUFFER_WIDTH, 1, glx::GLX_PBUFFER_HEIGHT, 1, 0];
        let surface = (glx.glXCreatePbuffer)(display, *configs, size.as_ptr());
        let context =
            (glx.glXCreateNewContext)(display, *configs, glx::GLX_RGBA_TYPE, ptr::null_mut(), 1);
        assert_eq!((glx.glXMakeCurrent)(display, surface, context), 1);

        assert_draws(&gl, 2);
        assert_draws(&create_canvas(1, 1).get_context()?, 3);
        assert_eq!((glx.glXGetCurrentContext)(), context);

        (glx.glXDestroyContext)(display, context);
        assert_draws(&gl, 4);
        assert_eq!((glx.glXGetCurrentContext)(), context);

        (glx.glXMakeCurrent)(display, 0, ptr::null_mut());
        (x.XFree)(configs.cast());
        (x.XCloseDisplay)(display);
    }
    assert_draws(&gl, 5);
    Ok(())
}
