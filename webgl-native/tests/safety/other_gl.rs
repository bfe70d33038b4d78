//! Sharing a thread with GL code that knows nothing of us.

use glow::HasContext;
use glutin_egl_sys::egl;
use webgl_native::prelude::*;

use crate::{
    foreign::Foreign,
    process::alone,
    scene::{self, ORANGE},
};

fn indexed_scene() -> (WebGlRenderingContext, WebGlTexture) {
    let gl = scene::context(create_canvas(4, 4));
    gl.bind_buffer(gl::ELEMENT_ARRAY_BUFFER, &gl.create_buffer());
    gl.buffer_data(gl::ELEMENT_ARRAY_BUFFER, &[0_u16, 0, 1, 2], gl::STATIC_DRAW);
    let texture = scene::paint(&gl, ORANGE);
    gl.draw_elements(gl::TRIANGLES, 3, gl::UNSIGNED_SHORT, 2);
    (gl, texture)
}

/// Draws from an offset that another context would take for a pointer, and reads into the middle
/// of a slice.
#[track_caller]
fn assert_draws(gl: &WebGlRenderingContext) {
    gl.clear(gl::COLOR_BUFFER_BIT);
    gl.draw_elements(gl::TRIANGLES, 3, gl::UNSIGNED_SHORT, 2);
    let mut pixels = vec![[7_u8; 4]; 1 << 15];
    gl.read_pixels(0, 0, 4, 4, gl::RGBA, gl::UNSIGNED_BYTE, &mut pixels[..16]);
    assert_eq!(pixels[..16], [ORANGE; 16]);
    assert!(pixels[16..].iter().all(|&pixel| pixel == [7; 4]));
    scene::assert_no_errors(gl);
}

#[test]
fn a_context_that_is_made_current_between_our_calls_gets_none_of_them() {
    let (gl, texture) = indexed_scene();
    let other = Foreign::new();
    assert_draws(&gl);
    other.assert_undisturbed();
    gl.bind_texture(gl::TEXTURE_2D, None);
    drop(texture);
    other.assert_undisturbed();
    drop(gl);
    other.assert_undisturbed();
}

#[test]
fn code_that_made_its_context_current_once_can_go_on_using_it() {
    let other = Foreign::new();
    let (gl, _texture) = indexed_scene();
    for alignment in [1, 2, 8] {
        // SAFETY: some context is current, and this must be the other one.
        unsafe { other.gl.pixel_store_i32(glow::PACK_ALIGNMENT, alignment) };
        assert_draws(&gl);
        // SAFETY: as above.
        let kept = unsafe { other.gl.get_parameter_i32(glow::PACK_ALIGNMENT) };
        assert_eq!(kept, alignment);
        other.assert_undisturbed();
    }
}

#[test]
fn a_context_that_has_come_and_gone_leaves_ours_working() {
    let (gl, _texture) = indexed_scene();
    drop(Foreign::new());
    assert_draws(&gl);
}

#[test]
fn a_context_that_is_destroyed_while_current_lives_on() {
    let (gl, _texture) = indexed_scene();
    let mut other = Foreign::new();
    other.destroy();
    assert_draws(&gl);
    other.assert_undisturbed();
    assert_draws(&indexed_scene().0);
    other.assert_undisturbed();
    drop(Foreign::new());
}

#[test]
fn the_thread_is_left_with_no_context_and_its_own_choice_of_api() {
    let other = Foreign::new();
    other.release();
    let functions = other.display.egl();
    for api in [egl::OPENGL_API, egl::OPENGL_ES_API] {
        // SAFETY: these only use the thread's state.
        unsafe {
            functions.BindAPI(api);
            let (gl, _texture) = indexed_scene();
            assert_draws(&gl);
            assert_eq!(functions.GetCurrentContext(), egl::NO_CONTEXT);
            assert_eq!(functions.QueryAPI(), api);
        }
    }
}

#[test]
fn terminating_the_display_loses_our_contexts_and_harms_no_later_one() {
    alone(|| {
        let ours: Vec<_> = (0..8).map(|_| indexed_scene()).collect();
        let display = Foreign::new().display.clone();
        // SAFETY: this is the very mistake that is being tested, but EGL checks its handles.
        unsafe { display.terminate() };
        // Some of these get the addresses that ours had.
        let later: Vec<_> = (0..16).map(|_| Foreign::new()).collect();
        for (gl, _texture) in ours {
            gl.draw_elements(gl::TRIANGLES, 3, gl::UNSIGNED_SHORT, 2);
            gl.finish();
            // A display that counts its users has not been terminated at all.
            if !gl.is_context_lost() {
                assert_draws(&gl);
            }
        }
        for other in later {
            other.make_current();
            other.assert_undisturbed();
        }
        assert_draws(&indexed_scene().0);
    });
}
