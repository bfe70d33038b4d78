//! Canvases inside other programs. `.ci/embedding` runs the tests that need a display server.
#![cfg(any(target_os = "linux", windows))]

#[cfg(target_os = "linux")]
mod footprint;
#[cfg(target_os = "linux")]
mod handles;
#[cfg(target_os = "linux")]
mod in_egl;
#[cfg(target_os = "linux")]
mod in_glx;
#[cfg(target_os = "linux")]
mod on_x11;
mod sharing;
mod toolkit;
#[cfg(windows)]
mod win32;
#[cfg(all(feature = "window", target_os = "linux"))]
mod winit_loop;
#[cfg(target_os = "linux")]
mod x_window;

use std::any::Any;

use webgl_native::prelude::*;

type Rgb = [u8; 3];
const RED: Rgb = [255, 0, 0];
const GREEN: Rgb = [0, 255, 0];
const BLUE: Rgb = [0, 0, 255];

fn fill(gl: &WebGlRenderingContext, color: Rgb) {
    let [red, green, blue] = color.map(|channel| f32::from(channel) / 255.0);
    gl.clear_color(red, green, blue, 1);
    gl.clear(gl::COLOR_BUFFER_BIT);
}

/// Fills the canvas with `below`, and then its top half with `above`.
fn fill_halves(gl: &WebGlRenderingContext, above: Rgb, below: Rgb) {
    let (width, height) = (gl.drawing_buffer_width(), gl.drawing_buffer_height());
    fill(gl, below);
    gl.enable(gl::SCISSOR_TEST);
    gl.scissor(0, height / 2, width, height);
    fill(gl, above);
    gl.disable(gl::SCISSOR_TEST);
}

fn assert_draws(gl: &WebGlRenderingContext) {
    let mut pixel = [0_u8; 4];
    fill(gl, GREEN);
    gl.read_pixels(0, 0, 1, 1, gl::RGBA, gl::UNSIGNED_BYTE, &mut pixel);
    assert_eq!((pixel, gl.get_error()), ([0, 255, 0, 255], gl::NO_ERROR));
}

/// The `number`th of the 24 orders of four things.
fn in_order(things: [Box<dyn Any>; 4], mut number: usize) -> Vec<Box<dyn Any>> {
    let mut things = Vec::from(things);
    let take = |left| {
        let thing = things.remove(number % left);
        number /= left;
        thing
    };
    (1..=4).rev().map(take).collect()
}

/// Drops the things in turn, and uses any context and canvas among the rest after each.
fn drop_in_turn(mut things: Vec<Box<dyn Any>>) {
    while things.pop().is_some() {
        for thing in &things {
            if let Some(gl) = thing.downcast_ref() {
                assert_draws(gl);
            }
            if let Some(canvas) = thing.downcast_ref::<webgl_native::WindowCanvas>() {
                canvas.present().unwrap();
            }
        }
    }
}
