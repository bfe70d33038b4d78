//! A canvas on a window that was made with bare Xlib. The windows overlap, so these run one at a time.

use std::rc::Rc;

use webgl_native::prelude::*;
use webgl_native::{Backend, WindowCanvas};
use x11_dl::xlib::{InputOnly, InputOutput};

use crate::footprint::assert_leaves_nothing;
use crate::x_window::{Kind, XWindow, some_visuals};
use crate::{BLUE, GREEN, RED, assert_draws, drop_in_turn, fill, fill_halves, in_order};

fn canvas_on(window: &Rc<XWindow>) -> Result<WindowCanvas> {
    WindowCanvas::new(window.clone(), XWindow::SIZE, XWindow::SIZE)
}

fn assert_shows_halves(window: &Rc<XWindow>, canvas: &WindowCanvas) -> Result {
    fill_halves(&canvas.get_context()?, RED, BLUE);
    canvas.present()?;
    assert_eq!([window.pixel(0, 0), window.pixel(31, 31)], [RED, BLUE]);
    Ok(())
}

fn assert_shows_in_any_visual(kind: Kind) -> Result {
    for visual in some_visuals() {
        let window = XWindow::new(kind, Some(visual), InputOutput);
        assert_shows_halves(&window, &canvas_on(&window)?)?;
    }
    Ok(())
}

#[test]
#[ignore = "needs an X server"]
fn a_window_of_xlib_may_have_any_visual() -> Result {
    assert_shows_in_any_visual(Kind::Xlib)
}

#[test]
#[ignore = "needs an X server"]
fn with_egl_a_window_of_xcb_may_have_any_visual() -> Result {
    assert_shows_in_any_visual(Kind::Xcb)
}

#[test]
#[ignore = "needs an X server"]
fn a_handle_need_not_name_its_connection() -> Result {
    let window = XWindow::new(Kind::NoConnection, None, InputOutput);
    let canvas = canvas_on(&window)?;
    fill(&canvas.get_context()?, GREEN);
    canvas.present()?;
    // The server takes the two connections in any order, and this waits for the canvas's.
    canvas.present()?;
    assert_eq!(window.pixel(0, 0), GREEN);
    Ok(())
}

#[test]
#[ignore = "needs an X server"]
fn each_backend_shows_webgl_2_over_white() -> Result {
    for (backend, is_es) in [(Backend::Gles, true), (Backend::Gl, false)] {
        let window = XWindow::plain();
        let canvas = WindowCanvas::with_backend(backend, window.clone(), 32, 32)?;
        let gl = canvas.get_context2()?;
        let info = gl.driver_info().unwrap().to_string();
        assert_eq!(info.contains("OpenGL ES"), is_es, "{info}");
        gl.clear_color(0, 0, 0.2, 0.2);
        gl.clear(gl::COLOR_BUFFER_BIT);
        canvas.present()?;
        assert_eq!(window.pixel(9, 9), [204, 204, 255]);
    }
    Ok(())
}

#[test]
#[ignore = "needs an X server"]
fn with_no_new_drawing_the_last_picture_is_shown_again() -> Result {
    let window = XWindow::plain();
    let canvas = canvas_on(&window)?;
    canvas.present()?;
    assert_shows_halves(&window, &canvas)?;
    for vsync in [false, true] {
        window.wipe();
        canvas.set_vsync(vsync);
        canvas.present()?;
        assert_eq!(window.pixel(0, 0), RED);
    }
    Ok(())
}

#[test]
#[ignore = "needs an X server"]
fn the_canvas_follows_the_window_or_is_stretched_over_it() -> Result {
    let window = XWindow::plain();
    let canvas = canvas_on(&window)?;
    let gl = canvas.get_context()?;
    let buffer = || (gl.drawing_buffer_width(), gl.drawing_buffer_height());
    let client = || (canvas.client_width(), canvas.client_height());
    assert_shows_halves(&window, &canvas)?;

    window.resize(90, 60);
    canvas.set_window_size(90, 60);
    canvas.present()?;
    assert_eq!((buffer(), client()), ((32, 32), (90, 60)));
    assert_eq!([window.pixel(89, 25), window.pixel(89, 35)], [RED, BLUE]);

    window.resize(120, 90);
    canvas.resize(120, 90);
    for scale_factor in [1.5, 0.0, -1.0, f64::NAN, f64::INFINITY] {
        canvas.set_scale_factor(scale_factor);
        assert_eq!((buffer(), client()), ((120, 90), (80, 60)));
    }
    fill_halves(&gl, GREEN, RED);
    canvas.present()?;
    assert_eq!([window.pixel(119, 44), window.pixel(119, 45)], [GREEN, RED]);

    canvas.resize(120, 0);
    fill(&gl, BLUE);
    canvas.present()?;
    assert_eq!((buffer(), client()), ((120, 90), (80, 60)));
    canvas.resize(120, 90);
    canvas.present()?;
    assert_eq!((window.pixel(0, 0), gl.get_error()), (BLUE, gl::NO_ERROR));
    Ok(())
}

#[test]
#[ignore = "needs an X server"]
fn a_window_may_start_empty() -> Result {
    let window = XWindow::plain();
    let canvas = WindowCanvas::new(window.clone(), 0, 0)?;
    assert_draws(&canvas.get_context()?);
    canvas.present()?;
    canvas.resize(32, 32);
    assert_shows_halves(&window, &canvas)
}

#[test]
#[ignore = "needs an X server"]
fn a_loss_waits_to_be_heard_and_the_context_comes_back() -> Result {
    let window = XWindow::plain();
    let canvas = canvas_on(&window)?;
    let extension = canvas
        .get_context()?
        .get_extension::<WebglLoseContext>()
        .unwrap();
    let mut heard = Vec::new();
    let mut listen = |event: &ContextEvent| {
        event.prevent_default();
        heard.push(event.is_lost());
    };
    extension.lose_context();
    canvas.present()?;
    canvas.dispatch_events(&mut listen);
    extension.restore_context();
    canvas.present()?;
    canvas.dispatch_events(&mut listen);
    assert_eq!(heard, [true, false]);
    assert_shows_halves(&window, &canvas)
}

#[test]
#[ignore = "needs an X server"]
fn a_query_is_answered_only_after_a_frame() -> Result {
    let canvas = canvas_on(&XWindow::plain())?;
    let gl = canvas.get_context2()?;
    let query = gl.create_query();
    gl.begin_query(gl::ANY_SAMPLES_PASSED, &query);
    gl.end_query(gl::ANY_SAMPLES_PASSED);
    gl.finish();
    assert_eq!(
        gl.get_query_parameter(&query, gl::QUERY_RESULT_AVAILABLE),
        false
    );
    canvas.present()?;
    assert_eq!(
        gl.get_query_parameter(&query, gl::QUERY_RESULT_AVAILABLE),
        true
    );
    Ok(())
}

#[test]
#[ignore = "needs an X server"]
fn a_window_has_one_canvas_at_a_time() -> Result {
    let window = XWindow::plain();
    let gl = canvas_on(&window)?.get_context()?;
    let error = canvas_on(&window).unwrap_err().to_string();
    assert!(error.contains("has a canvas already"), "{error}");
    assert_draws(&gl);
    drop(gl);
    assert_shows_halves(&window, &canvas_on(&window)?)
}

#[test]
#[ignore = "needs an X server"]
fn a_window_that_cannot_be_drawn_to_gives_an_error() -> Result {
    let error = canvas_on(&XWindow::new(Kind::Xlib, None, InputOnly)).unwrap_err();
    assert!(error.to_string().contains("InputOnly"), "{error}");

    let window = XWindow::plain();
    let canvas = canvas_on(&window)?;
    assert_shows_halves(&window, &canvas)?;
    window.destroy();
    let error = canvas.present().unwrap_err();
    assert!(error.to_string().contains("destroyed"), "{error}");
    drop(canvas);
    let error = canvas_on(&window).unwrap_err();
    assert!(error.to_string().contains("destroyed"), "{error}");
    Ok(())
}

#[test]
#[ignore = "needs an X server"]
fn all_may_be_dropped_in_any_order_and_the_window_then_goes() -> Result {
    for order in 0..24 {
        let window = XWindow::plain();
        let (canvas, weak) = (canvas_on(&window)?, Rc::downgrade(&window));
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

#[test]
#[ignore = "needs an X server"]
fn canvases_come_and_go_and_leave_nothing() {
    let window = XWindow::plain();
    assert_leaves_nothing(|| assert_shows_halves(&window, &canvas_on(&window).unwrap()).unwrap());
}

/// Under GLX, Mesa itself leaks with each connection.
#[test]
#[ignore = "needs an X server"]
fn with_egl_connections_come_and_go_and_leave_nothing() {
    assert_leaves_nothing(|| {
        let window = XWindow::plain();
        assert_shows_halves(&window, &canvas_on(&window).unwrap()).unwrap();
    });
}
