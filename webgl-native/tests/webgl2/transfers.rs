use crate::support::*;

const FORMAT: GLenum = gl::RGBA;
const BYTE: GLenum = gl::UNSIGNED_BYTE;

/// Nine pixels in three rows, each with its number in every channel.
fn numbered() -> Vec<u8> {
    (0..9).flat_map(|number| [number; 4]).collect()
}

/// The numbers in the bound 2x2 texture, bottom row first.
fn numbers(t: &Gl) -> [u8; 4] {
    t.quad(TEXTURED);
    t.drawn_corners().map(|pixel| pixel[0])
}

#[test]
fn the_unpack_settings_choose_the_same_part_of_an_array_a_buffer_and_a_picture() {
    with_webgl2(|t, gl| {
        t.texture();
        for (name, value) in [
            (gl::UNPACK_ROW_LENGTH, 3),
            (gl::UNPACK_SKIP_PIXELS, 1),
            (gl::UNPACK_SKIP_ROWS, 1),
        ] {
            gl.pixel_storei(name, value);
        }
        gl.tex_image_2d(
            gl::TEXTURE_2D,
            0,
            gl::RGBA8,
            2,
            2,
            0,
            FORMAT,
            BYTE,
            &numbered(),
        );
        assert_eq!(numbers(t), [4, 5, 7, 8]);
        gl.tex_image_2d(
            gl::TEXTURE_2D,
            0,
            gl::RGBA8,
            2,
            2,
            0,
            FORMAT,
            BYTE,
            &numbered()[..35],
        );
        t.explained(gl::INVALID_OPERATION, &["end at byte 36", "only 35"]);

        // The first has no room for a whole last row, which some drivers want.
        for spare in [0, 4] {
            t.blank(2, FORMAT, BYTE);
            t.buffer(
                gl::PIXEL_UNPACK_BUFFER,
                &[vec![99; 4], numbered(), vec![0; spare]].concat(),
            );
            gl.tex_sub_image_2d_with_buffer(gl::TEXTURE_2D, 0, 0, 0, 2, 2, FORMAT, BYTE, 4);
            assert_eq!(numbers(t), [4, 5, 7, 8]);
            gl.bind_buffer(gl::PIXEL_UNPACK_BUFFER, None);
        }

        let picture = Bitmap::new(3, 3, numbered(), Alpha::Straight).unwrap();
        for (flip, expected) in [(false, [4, 5, 7, 8]), (true, [4, 5, 1, 2])] {
            gl.pixel_storei(gl::UNPACK_FLIP_Y_WEBGL, flip);
            gl.tex_image_2d_with_sized_image(
                gl::TEXTURE_2D,
                0,
                gl::RGBA8,
                2,
                2,
                0,
                FORMAT,
                BYTE,
                &picture,
            );
            assert_eq!(numbers(t), expected);
        }
        gl.tex_image_2d_with_image(gl::TEXTURE_2D, 0, gl::RGBA8, FORMAT, BYTE, &picture);
        t.explained(
            gl::INVALID_OPERATION,
            &["UNPACK_SKIP_PIXELS", "picture's width"],
        );
    });
}

#[test]
fn a_read_leaves_gaps_and_pixels_from_outside_as_they_were() {
    with_webgl2(|t, gl| {
        t.fill(GREEN);
        gl.pixel_storei(gl::PACK_ROW_LENGTH, 3);
        gl.pixel_storei(gl::PACK_SKIP_PIXELS, 1);
        let old = [7; 4];
        let expected = [old, old, GREEN, old, old, GREEN];
        let mut pixels = [old; 6];
        gl.read_pixels(-1, 0, 2, 2, FORMAT, BYTE, &mut pixels);
        assert_eq!(pixels, expected);

        t.buffer(gl::PIXEL_PACK_BUFFER, &[7; 24]);
        gl.read_pixels_with_buffer(-1, 0, 2, 2, FORMAT, BYTE, 0);
        gl.get_buffer_sub_data(gl::PIXEL_PACK_BUFFER, 0, &mut pixels);
        assert_eq!(pixels, expected);
        gl.read_pixels_with_buffer(0, 0, 2, 2, FORMAT, BYTE, 1);
        t.raised(gl::INVALID_OPERATION);
        gl.read_pixels(0, 0, 1, 1, FORMAT, BYTE, &mut pixels);
        t.explained(
            gl::INVALID_OPERATION,
            &["PIXEL_PACK_BUFFER", "_with_buffer"],
        );
    });
}

#[test]
fn a_buffer_is_read_in_its_own_format_too() {
    with_webgl2(|t, gl| {
        gl.get_extension::<ExtColorBufferFloat>().unwrap();
        t.color_buffers(&[gl::R32I]);
        gl.clear_bufferiv(gl::COLOR, 0, &[-2_000_000_001, 0, 0, 0]);
        let mut id = [0];
        gl.read_pixels(0, 0, 1, 1, gl::RED_INTEGER, gl::INT, Int32Array(&mut id));
        assert_eq!(id, [-2_000_000_001]);
        t.pixel(0, 0);
        t.explained(
            gl::INVALID_OPERATION,
            &["RGBA_INTEGER and INT, or RED_INTEGER and INT"],
        );

        t.color_buffers(&[gl::RG16F]);
        gl.clear_bufferfv(gl::COLOR, 0, &[1.0, -2.0, 0.0, 0.0]);
        let mut halves = [0_u16; 2];
        gl.read_pixels(0, 0, 1, 1, gl::RG, gl::HALF_FLOAT, &mut halves);
        assert_eq!(halves, [0x3C00, 0xC000]);
    });
}

#[test]
fn every_upload_from_memory_may_follow_one_from_a_buffer() {
    const FLAT: GLenum = gl::TEXTURE_2D;
    with_webgl2(|t, gl| {
        let [ones, twos] = [1_u8, 2].map(|number| [number; 16]);
        let define = || gl.tex_image_2d(FLAT, 0, gl::RGBA8, 2, 2, 0, FORMAT, BYTE, &twos);
        let update = || gl.tex_sub_image_2d(FLAT, 0, 0, 0, 2, 2, FORMAT, BYTE, &twos);
        let define_another = || {
            t.texture();
            define();
        };
        let leave_blank = || {
            t.texture();
            gl.tex_image_2d(FLAT, 0, gl::RGBA8, 64, 64, 0, FORMAT, BYTE, None);
        };
        let uploads: [(&dyn Fn(), u8); 3] = [(&update, 2), (&define_another, 2), (&leave_blank, 0)];
        for deletes in [false, true] {
            for (upload, number) in uploads {
                define_another();
                let buffer = t.buffer(gl::PIXEL_UNPACK_BUFFER, &ones);
                gl.tex_sub_image_2d_with_buffer(FLAT, 0, 0, 0, 2, 2, FORMAT, BYTE, 0);
                assert_eq!(numbers(t), [1; 4]);
                match deletes {
                    true => gl.delete_buffer(&buffer),
                    false => gl.bind_buffer(gl::PIXEL_UNPACK_BUFFER, None),
                }
                assert_eq!(gl.audit(), Vec::<String>::new());
                upload();
                assert_eq!(numbers(t), [number; 4]);
            }
        }
    });
}
