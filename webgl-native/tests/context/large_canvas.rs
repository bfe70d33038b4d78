//! The driver's limit is the limit of a canvas.

use webgl_native::prelude::*;

/// Paints the corner that is furthest from the origin, and reads it and its neighbours back.
fn assert_has_far_corner(gl: &WebGlRenderingContext) {
    let (width, height) = (gl.canvas().width(), gl.canvas().height());
    assert_eq!(
        (gl.drawing_buffer_width(), gl.drawing_buffer_height()),
        (width, height)
    );
    gl.enable(gl::SCISSOR_TEST);
    gl.scissor(width - 1, height - 1, 1, 1);
    gl.clear_color(0, 1, 0, 1);
    gl.clear(gl::COLOR_BUFFER_BIT);
    let mut pixels = [[7_u8; 4]; 4];
    gl.read_pixels(
        width - 2,
        height - 2,
        2,
        2,
        gl::RGBA,
        gl::UNSIGNED_BYTE,
        &mut pixels,
    );
    assert_eq!(pixels, [[0; 4], [0; 4], [0; 4], [0, 255, 0, 255]]);
    assert_eq!(gl.get_error(), gl::NO_ERROR);
    let samples = gl.get_parameter(gl::SAMPLES).as_u32().unwrap();
    assert_eq!(gl.get_context_attributes().unwrap().antialias, samples > 0);
}

#[test]
fn a_canvas_with_more_pixels_than_any_screen_has_them_all() -> Result {
    let attributes = ContextAttributes {
        antialias: false,
        depth: false,
        ..Default::default()
    };
    assert_has_far_corner(&create_canvas(6000, 6000).get_context_with(attributes)?);
    Ok(())
}

#[test]
#[ignore = "takes 6 GB"]
fn a_canvas_may_have_any_size_up_to_the_largest() -> Result {
    let gl = create_canvas(1, 1).get_context()?;
    let attributes = gl.get_context_attributes();
    let most = gl
        .get_parameter(gl::MAX_RENDERBUFFER_SIZE)
        .as_u32()
        .unwrap();
    for side in [6000, 8192, 11_000, 12_000, most] {
        gl.canvas().set_size(side.min(most), side.min(most));
        assert_has_far_corner(&gl);
    }
    gl.canvas().set_size(2, 2);
    assert_has_far_corner(&gl);
    assert_eq!(gl.get_context_attributes(), attributes);
    Ok(())
}
