use crate::support::*;

#[test]
fn a_copy_takes_the_channels_of_its_format_from_a_multisampled_canvas() {
    let gl = Gl::with(ContextAttributes::default());
    gl.quad(TEXTURED);
    gl.texture();
    for (format, expected) in [
        (gl::RGBA, [10, 20, 30, 40]),
        (gl::RGB, [10, 20, 30, 255]),
        (gl::LUMINANCE_ALPHA, [10, 10, 10, 40]),
        (gl::LUMINANCE, [10, 10, 10, 255]),
        (gl::ALPHA, [0, 0, 0, 40]),
    ] {
        gl.fill([10, 20, 30, 40]);
        gl.copy_tex_image_2d(gl::TEXTURE_2D, 0, format, 1, 1, 3, 3, 0);
        assert_eq!(gl.drawn(), expected, "{}", gl::Named(format));
    }
}

#[test]
fn texels_from_outside_the_framebuffer_are_zero_or_untouched() {
    let gl = Gl::new();
    gl.quad(TEXTURED);
    gl.texture();
    gl.fill(RED);
    gl.copy_tex_image_2d(gl::TEXTURE_2D, 0, gl::RGBA, -1, -1, 2, 2, 0);
    gl.fill(BLUE);
    gl.copy_tex_sub_image_2d(gl::TEXTURE_2D, 0, 0, 0, 3, 3, 2, 2);
    assert_eq!(gl.drawn_corners(), [BLUE, CLEAR, CLEAR, RED]);
}

#[test]
fn a_copy_needs_its_channels_and_another_image() {
    let gl = Gl::with(ContextAttributes {
        alpha: false,
        ..Default::default()
    });
    gl.texture();
    gl.copy_tex_image_2d(gl::TEXTURE_2D, 0, gl::RGBA, 0, 0, 1, 1, 0);
    gl.refused(InvalidOperation::CopyFormat(gl::Named(gl::RGBA)));
    gl.target(gl::RGBA, gl::UNSIGNED_BYTE);
    gl.copy_tex_sub_image_2d(gl::TEXTURE_2D, 0, 0, 0, 2, 2, 1, 1);
    gl.refused(InvalidOperation::CopyFeedback);
    gl.copy_tex_image_2d(gl::TEXTURE_2D, 1, gl::RGBA, 0, 0, 2, 2, 0);
}

#[test]
fn reading_leaves_padding_and_outside_pixels_alone() {
    let gl = Gl::new();
    gl.fill(GREEN);
    gl.pixel_storei(gl::PACK_ALIGNMENT, 8);
    let untouched = [7; 4];
    let mut pixels = [untouched; 7];
    gl.read_pixels(2, -1, 3, 2, gl::RGBA, gl::UNSIGNED_BYTE, &mut pixels[..6]);
    gl.raised(gl::INVALID_OPERATION);
    gl.read_pixels(2, -1, 3, 2, gl::RGBA, gl::UNSIGNED_BYTE, &mut pixels);
    assert_eq!(
        pixels,
        [
            untouched, untouched, untouched, untouched, GREEN, GREEN, untouched
        ]
    );
}

#[test]
fn reading_takes_one_format_and_its_own_kind_of_array() {
    let gl = Gl::new();
    gl.read_pixels(0, 0, 1, 1, gl::RGB, gl::UNSIGNED_BYTE, &mut [0_u8; 4]);
    gl.raised(gl::INVALID_OPERATION);
    gl.read_pixels(0, 0, 1, 1, gl::RGBA, gl::UNSIGNED_BYTE, &mut [0_u16; 4]);
    gl.raised(gl::INVALID_OPERATION);
    gl.read_pixels(0, 0, 1, 1, gl::RGBA, gl::FLOAT, &mut [0.0; 4]);
    gl.raised(gl::INVALID_ENUM);
    gl.read_pixels(0, 0, 1, 1, gl::RGBA, gl::UNSIGNED_BYTE, None);
    gl.raised(gl::INVALID_VALUE);
}
