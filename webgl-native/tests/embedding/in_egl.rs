//! A canvas in the context of a toolkit that uses EGL.

use std::ptr;

use glow::HasContext;
use glutin::api::egl::{device::Device, display::Display};
use glutin::display::{AsRawDisplay, GlDisplay, RawDisplay};
use glutin_egl_sys::egl::{self, types::EGLint};
use webgl_native::TextureCanvas;
use webgl_native::prelude::*;

use crate::footprint::assert_leaves_nothing;
use crate::sharing::{context_of, draw_scene, in_toolkit, opaque};
use crate::toolkit::Toolkit;
use crate::{BLUE, GREEN, RED, assert_draws, fill};

type Request = (u32, &'static [u32]);
const ES: Request = (egl::OPENGL_ES_API, &[egl::CONTEXT_MAJOR_VERSION, 2]);
/// With the attributes of `EGL_EXT_create_context_robustness`.
const ROBUST_ES: Request = (
    egl::OPENGL_ES_API,
    &[
        egl::CONTEXT_MAJOR_VERSION,
        2,
        0x30BF,
        1,
        0x3138,
        egl::LOSE_CONTEXT_ON_RESET,
    ],
);
const COMPATIBILITY: Request = (egl::OPENGL_API, &[]);
/// With those of `EGL_KHR_create_context`.
const ROBUST_CORE: Request = (
    egl::OPENGL_API,
    &[
        egl::CONTEXT_MAJOR_VERSION,
        3,
        egl::CONTEXT_MINOR_VERSION,
        3,
        0x30FC,
        4,
        0x31BD,
        egl::LOSE_CONTEXT_ON_RESET,
    ],
);

/// Runs `test` with a new context current. It also gets a switch for whether that is so.
fn with_switch((api, attributes): Request, test: impl FnOnce(&Toolkit, &dyn Fn(bool))) {
    let device = Device::query_devices().unwrap().next().unwrap();
    let attributes = attributes.iter().chain(&[egl::NONE]);
    let attributes: Vec<_> = attributes.map(|&it| it as EGLint).collect();
    // SAFETY: no native handles are involved, and the context outlives the test.
    unsafe {
        let display = Display::with_device(&device, None).unwrap();
        let (egl, RawDisplay::Egl(raw)) = (display.egl(), display.raw_display());
        egl.BindAPI(api);
        let context = egl.CreateContext(raw, ptr::null(), egl::NO_CONTEXT, attributes.as_ptr());
        assert_ne!(context, egl::NO_CONTEXT, "{:#x}", egl.GetError());
        let switch = |is_current| {
            let context = if is_current { context } else { egl::NO_CONTEXT };
            assert_eq!(
                egl.MakeCurrent(raw, egl::NO_SURFACE, egl::NO_SURFACE, context),
                1
            );
        };
        switch(true);
        let toolkit = Toolkit::new(|name| display.get_proc_address(name));
        test(&toolkit, &switch);
        assert_eq!((egl.GetCurrentContext(), egl.QueryAPI()), (context, api));
        toolkit.end_query();
        switch(false);
        egl.DestroyContext(raw, context);
    }
}

fn with(request: Request, test: impl FnOnce(&Toolkit)) {
    with_switch(request, |toolkit, _| test(toolkit));
}

in_toolkit!(es: |test| with(ES, test));
in_toolkit!(robust_es: |test| with(ROBUST_ES, test));
in_toolkit!(compatibility: |test| with(COMPATIBILITY, test));
in_toolkit!(robust_core: |test| with(ROBUST_CORE, test));

#[test]
fn with_no_context_current_the_error_says_so() {
    let _ours = create_canvas(1, 1).get_context().unwrap();
    // SAFETY: it fails, and so keeps nothing.
    let error = unsafe { TextureCanvas::new(1.try_into().unwrap(), 1, 1) }.unwrap_err();
    assert!(
        error.to_string().contains("no GL context is current"),
        "{error}"
    );
}

#[test]
fn the_texture_is_premultiplied_whatever_the_attributes() {
    let cases = [
        (true, true, [51, 102, 0, 128]),
        (true, false, [26, 51, 0, 128]),
        (false, false, [51, 102, 0, 255]),
    ];
    with(ES, |toolkit| {
        for (alpha, premultiplied_alpha, expected) in cases {
            let canvas = toolkit.canvas(3, 3);
            let attributes = ContextAttributes {
                alpha,
                premultiplied_alpha,
                ..Default::default()
            };
            let gl = canvas.get_context_with(attributes).unwrap();
            gl.clear_color(0.2, 0.4, 0, 128.0 / 255.0);
            gl.clear(gl::COLOR_BUFFER_BIT);
            canvas.present().unwrap();
            assert_eq!(toolkit.ends(), [expected; 2]);
        }
    });
}

#[test]
fn the_texture_takes_a_new_size_when_it_is_presented_and_keeps_its_filter() {
    with(COMPATIBILITY, |toolkit| {
        let (theirs, target) = (&toolkit.gl, glow::TEXTURE_2D);
        // SAFETY: the context is current.
        let describe = || unsafe {
            theirs.bind_texture(target, Some(toolkit.texture));
            let size = [glow::TEXTURE_WIDTH, glow::TEXTURE_HEIGHT];
            let filter = theirs.get_tex_parameter_i32(target, glow::TEXTURE_MIN_FILTER) as u32;
            (
                size.map(|it| theirs.get_tex_level_parameter_i32(target, 0, it)),
                filter,
            )
        };
        let canvas = toolkit.canvas(7, 5);
        let gl = canvas.get_context().unwrap();
        canvas.present().unwrap();
        assert_eq!(describe(), ([7, 5], glow::LINEAR));
        // SAFETY: as above.
        unsafe { theirs.tex_parameter_i32(target, glow::TEXTURE_MIN_FILTER, glow::NEAREST as i32) };
        let mut size = [7, 5];
        for (asked, given) in [((300, 2), [300, 2]), ((0, 0), [1, 1])] {
            canvas.set_size(asked.0, asked.1);
            fill(&gl, RED);
            assert_eq!(describe().0, size);
            canvas.present().unwrap();
            size = given;
            assert_eq!(describe(), (size, glow::NEAREST));
        }
        assert_eq!(canvas.texture(), toolkit.texture.0);
    });
}

#[test]
fn the_toolkits_context_need_not_be_current() {
    with_switch(ES, |toolkit, switch| {
        let canvas = toolkit.canvas(8, 8);
        switch(false);
        draw_scene(&context_of(&canvas, true));
        canvas.present().unwrap();
        drop(canvas);
        switch(true);
        assert_eq!(toolkit.ends(), [RED, BLUE].map(opaque));
    });
}

#[test]
fn canvases_in_one_context_keep_apart() {
    with(ES, |toolkit| {
        // SAFETY: the context is current, and outlives the canvas.
        let other = unsafe { TextureCanvas::new(toolkit.gl.create_texture().unwrap().0, 4, 4) };
        let (canvas, other) = (toolkit.canvas(8, 8), other.unwrap());
        let (gl, others) = (context_of(&canvas, false), context_of(&other, true));
        draw_scene(&gl);
        fill(&others, GREEN);
        other.present().unwrap();
        drop((other, others));
        canvas.present().unwrap();
        assert_eq!(toolkit.ends(), [RED, BLUE].map(opaque));
    });
}

#[test]
fn a_texture_of_the_wrong_kind_gives_an_error_and_harms_nothing() {
    with(ES, |toolkit| {
        // SAFETY: the context is current.
        unsafe { (toolkit.gl).bind_texture(glow::TEXTURE_CUBE_MAP, Some(toolkit.texture)) };
        let canvas = toolkit.canvas(8, 8);
        let gl = canvas.get_context().unwrap();
        let error = canvas.present().unwrap_err();
        assert!(error.to_string().contains("not a 2D one"), "{error}");
        assert_draws(&gl);
        assert_eq!(gl.take_driver_faults(), [""; 0]);
    });
}

#[test]
fn a_query_is_answered_after_a_frame_and_does_not_count_the_copy() {
    with(ROBUST_CORE, |toolkit| {
        let canvas = toolkit.canvas(8, 8);
        let gl = canvas.get_context2().unwrap();
        let query = gl.create_query();
        fill(&gl, RED);
        gl.begin_query(gl::ANY_SAMPLES_PASSED, &query);
        canvas.present().unwrap();
        gl.end_query(gl::ANY_SAMPLES_PASSED);
        gl.finish();
        assert_eq!(
            gl.get_query_parameter(&query, gl::QUERY_RESULT_AVAILABLE),
            false
        );
        canvas.present().unwrap();
        assert_eq!(
            gl.get_query_parameter(&query, gl::QUERY_RESULT_AVAILABLE),
            true
        );
        assert_eq!(gl.get_query_parameter(&query, gl::QUERY_RESULT), 0);
    });
}

#[test]
#[ignore = "measures the whole process"]
fn canvases_and_frames_come_and_go_and_leave_nothing() {
    with(ES, |toolkit| {
        assert_leaves_nothing(|| {
            let canvas = toolkit.canvas(64, 64);
            let gl = context_of(&canvas, true);
            draw_scene(&gl);
            for _ in 0..50 {
                fill(&gl, RED);
                canvas.present().unwrap();
            }
        });
    });
}
