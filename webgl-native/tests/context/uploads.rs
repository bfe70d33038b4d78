use webgl_native::ColorSpace;

use crate::support::*;

fn textured() -> Gl {
    let gl = Gl::new();
    gl.quad(TEXTURED);
    gl.texture();
    gl
}

fn picture(width: u32, height: u32, pixels: &[Rgba], alpha: Alpha) -> Bitmap<'_> {
    Bitmap::new(width, height, pixels.as_flattened(), alpha).unwrap()
}

fn upload(gl: &Gl, format: GLenum, picture: &Bitmap<'_>) {
    gl.tex_image_2d_with_image(
        gl::TEXTURE_2D,
        0,
        format,
        format,
        gl::UNSIGNED_BYTE,
        picture,
    );
}

#[test]
fn each_format_samples_as_the_spec_says() {
    let gl = textured();
    for (format, expected) in [
        (gl::RGBA, [10, 20, 30, 40]),
        (gl::RGB, [10, 20, 30, 255]),
        (gl::LUMINANCE_ALPHA, [10, 10, 10, 40]),
        (gl::LUMINANCE, [10, 10, 10, 255]),
        (gl::ALPHA, [0, 0, 0, 40]),
    ] {
        upload(
            &gl,
            format,
            &picture(1, 1, &[[10, 20, 30, 40]], Alpha::Straight),
        );
        assert_eq!(gl.drawn(), expected, "{}", gl::Named(format));
    }
    for (format, ty, texel) in [
        (gl::RGB, gl::UNSIGNED_SHORT_5_6_5, 0x07E0_u16),
        (gl::RGBA, gl::UNSIGNED_SHORT_4_4_4_4, 0x0F0F),
        (gl::RGBA, gl::UNSIGNED_SHORT_5_5_5_1, 0x07C1),
    ] {
        gl.tex_image_2d(gl::TEXTURE_2D, 0, format, 1, 1, 0, format, ty, &[texel]);
        assert_eq!(gl.drawn(), GREEN, "{}", gl::Named(ty));
    }
}

#[test]
fn arrays_have_aligned_rows_and_pictures_do_not() {
    let gl = textured();
    let from_array = |bytes: &[u8]| {
        gl.tex_image_2d(
            gl::TEXTURE_2D,
            0,
            gl::RGB,
            1,
            2,
            0,
            gl::RGB,
            gl::UNSIGNED_BYTE,
            bytes,
        )
    };
    from_array(&[255, 0, 0, 0, 255, 0]);
    gl.refused(InvalidOperation::ArrayTooShort {
        width: 1,
        height: 2,
        alignment: 4,
        needed: 7,
        length: 6,
    });
    from_array(&[255, 0, 0, 9, 0, 255, 0]);
    assert_eq!(gl.drawn_corners(), [RED, RED, GREEN, GREEN]);
    gl.pixel_storei(gl::UNPACK_ALIGNMENT, 1);
    from_array(&[0, 0, 255, 255, 0, 0]);
    assert_eq!(gl.drawn_corners(), [BLUE, BLUE, RED, RED]);
    gl.pixel_storei(gl::UNPACK_ALIGNMENT, 8);
    upload(
        &gl,
        gl::RGBA,
        &picture(1, 2, &[GREEN, BLUE], Alpha::Straight),
    );
    assert_eq!(gl.drawn_corners(), [GREEN, GREEN, BLUE, BLUE]);
    gl.pixel_storei(gl::UNPACK_ALIGNMENT, 3);
    gl.raised(gl::INVALID_VALUE);
}

#[test]
fn flipping_reverses_the_rows_of_an_image_of_many_strips() {
    let gl = textured();
    let (width, height) = (300, 700);
    let rows: Vec<Rgba> = (0..width * height)
        .map(|index| [(index / width / 175) as u8, 0, 0, 255])
        .collect();
    gl.pixel_storei(gl::UNPACK_FLIP_Y_WEBGL, true);
    gl.tex_image_2d(
        gl::TEXTURE_2D,
        0,
        gl::RGBA,
        width,
        height,
        0,
        gl::RGBA,
        gl::UNSIGNED_BYTE,
        &rows,
    );
    gl.draw_quad();
    assert_eq!([0, 1, 2, 3].map(|y| gl.pixel(0, y)[0]), [3, 2, 1, 0]);
}

#[test]
fn every_row_of_a_flipped_sub_image_lands_in_its_place() {
    let gl = Gl::new();
    let (flat, rgba, byte) = (gl::TEXTURE_2D, gl::RGBA, gl::UNSIGNED_BYTE);
    let (texture, side) = (gl.create_texture(), 512);
    gl.bind_texture(flat, &texture);
    gl.tex_image_2d(flat, 0, rgba, side, side, 0, rgba, byte, None);
    // Several strips, of which the last is short.
    let (left, bottom, width, height) = (3, 7, 301, 499);
    let texel = |x: usize, y: usize| [x as u8, y as u8, (y >> 8) as u8, 255];
    let source: Vec<Rgba> = (0..width * height)
        .map(|at| texel(at % width, at / width))
        .collect();
    gl.pixel_storei(gl::UNPACK_FLIP_Y_WEBGL, true);
    gl.tex_sub_image_2d(flat, 0, left, bottom, width, height, rgba, byte, &source);

    gl.bind_framebuffer(gl::FRAMEBUFFER, &gl.create_framebuffer());
    gl.framebuffer_texture_2d(gl::FRAMEBUFFER, gl::COLOR_ATTACHMENT0, flat, &texture, 0);
    let mut bytes = vec![1_u8; side * side * 4];
    gl.read_pixels(0, 0, side, side, rgba, byte, &mut bytes);
    gl.raised(gl::NO_ERROR);
    for (at, &found) in bytes.as_chunks().0.iter().enumerate() {
        let (x, y) = (at % side, at / side);
        let is_written =
            (left..left + width).contains(&x) && (bottom..bottom + height).contains(&y);
        let expected = if is_written {
            texel(x - left, bottom + height - 1 - y)
        } else {
            CLEAR
        };
        assert_eq!(found, expected, "at {x}, {y}");
    }
}

#[test]
fn alpha_is_multiplied_or_divided_to_suit_the_setting() {
    let gl = textured();
    let (straight, multiplied) = ([255, 100, 0, 51], [51, 20, 0, 51]);
    upload(
        &gl,
        gl::RGBA,
        &picture(1, 1, &[multiplied], Alpha::Premultiplied),
    );
    assert_eq!(gl.drawn(), straight);
    gl.pixel_storei(gl::UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    upload(&gl, gl::RGBA, &picture(1, 1, &[straight], Alpha::Straight));
    assert_eq!(gl.drawn(), multiplied);
    gl.solid(gl::TEXTURE_2D, 0, (1, 1), straight);
    assert_eq!(gl.drawn(), multiplied);
    upload(
        &gl,
        gl::RGBA,
        &picture(1, 1, &[straight], Alpha::Straight).ignoring_unpack_settings(),
    );
    assert_eq!(gl.drawn(), straight);
}

#[test]
fn pictures_are_converted_to_the_unpack_colour_space() {
    let gl = textured();
    gl.set_unpack_color_space(ColorSpace::DisplayP3);
    upload(&gl, gl::RGBA, &picture(1, 1, &[RED], Alpha::Straight));
    assert_eq!(gl.drawn(), [234, 51, 35, 255]);
    gl.pixel_storei(gl::UNPACK_COLORSPACE_CONVERSION_WEBGL, gl::NONE);
    upload(&gl, gl::RGBA, &picture(1, 1, &[RED], Alpha::Straight));
    assert_eq!(gl.drawn(), RED);
}

#[test]
fn a_sub_image_leaves_the_rest_of_new_storage_zero() {
    let gl = textured();
    let update = |x, ty, pixels: &[u8]| {
        gl.tex_sub_image_2d(gl::TEXTURE_2D, 0, x, 1, 1, 1, gl::RGBA, ty, pixels)
    };
    update(0, gl::UNSIGNED_BYTE, &RED);
    gl.refused(InvalidOperation::NoImage(0));
    gl.solid(gl::TEXTURE_2D, 0, (2, 2), WHITE);
    gl.blank(2, gl::RGBA, gl::UNSIGNED_BYTE);
    update(1, gl::UNSIGNED_BYTE, &RED);
    assert_eq!(gl.drawn_corners(), [CLEAR, CLEAR, CLEAR, RED]);
    update(2, gl::UNSIGNED_BYTE, &RED);
    gl.raised(gl::INVALID_VALUE);
    gl.tex_sub_image_2d(
        gl::TEXTURE_2D,
        0,
        0,
        0,
        1,
        1,
        gl::RGBA,
        gl::UNSIGNED_SHORT_4_4_4_4,
        &[0_u16],
    );
    gl.raised(gl::INVALID_OPERATION);
}

#[test]
fn a_bad_definition_leaves_the_image_as_it_was() {
    let gl = textured();
    gl.solid(gl::TEXTURE_2D, 0, (1, 1), GREEN);
    for (internal, side, border, format, ty, code) in [
        (
            gl::RGB,
            1,
            0,
            gl::RGBA,
            gl::UNSIGNED_BYTE,
            gl::INVALID_OPERATION,
        ),
        (
            gl::RGB,
            1,
            0,
            gl::RGB,
            gl::UNSIGNED_SHORT_4_4_4_4,
            gl::INVALID_OPERATION,
        ),
        (
            gl::RGB,
            1,
            0,
            gl::RGB,
            gl::UNSIGNED_SHORT_5_6_5,
            gl::INVALID_OPERATION,
        ),
        (gl::RGBA, 1, 0, gl::RGBA, gl::FLOAT, gl::INVALID_ENUM),
        (
            gl::RGBA,
            1,
            1,
            gl::RGBA,
            gl::UNSIGNED_BYTE,
            gl::INVALID_VALUE,
        ),
        (
            gl::RGBA,
            1 << 20,
            0,
            gl::RGBA,
            gl::UNSIGNED_BYTE,
            gl::INVALID_VALUE,
        ),
    ] {
        gl.tex_image_2d(
            gl::TEXTURE_2D,
            0,
            internal,
            side,
            side,
            border,
            format,
            ty,
            &RED,
        );
        gl.raised(code);
    }
    assert_eq!(gl.drawn(), GREEN);
}

#[test]
fn a_canvas_is_a_source_even_for_its_own_context() {
    let (gl, other) = (textured(), Gl::new());
    other.fill(BLUE);
    other.enable(gl::SCISSOR_TEST);
    other.scissor(0, 0, 4, 2);
    other.fill(RED);
    gl.tex_image_2d_with_image(
        gl::TEXTURE_2D,
        0,
        gl::RGB,
        gl::RGB,
        gl::UNSIGNED_BYTE,
        &other.canvas(),
    );
    assert_eq!(gl.drawn_corners(), [BLUE, BLUE, RED, RED]);
    gl.tex_sub_image_2d_with_image(
        gl::TEXTURE_2D,
        0,
        0,
        0,
        gl::RGB,
        gl::UNSIGNED_BYTE,
        &gl.canvas(),
    );
    assert_eq!(gl.drawn_corners(), [RED, RED, BLUE, BLUE]);
}
