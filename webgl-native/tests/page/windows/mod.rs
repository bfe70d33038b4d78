//! What is particular to Windows.

mod drivers;
mod foreign;
mod hidden;

use webgl_native::prelude::*;

use crate::{fill, first_pixel};

#[track_caller]
fn assert_draws(gl: &WebGlRenderingContext) {
    let color = [fastrand::u8(..), fastrand::u8(..), 3, 255];
    fill(gl, color);
    assert_eq!((first_pixel(gl), gl.get_error()), (color, gl::NO_ERROR));
}

fn context() -> WebGlRenderingContext {
    create_canvas(1, 1).get_context().unwrap()
}
