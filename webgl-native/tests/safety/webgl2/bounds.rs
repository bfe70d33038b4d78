//! Nothing is read or written outside its buffer or slice.

use webgl_native::prelude::*;

use super::{assert_refused, capture_points, natively, new_buffer, on_both};
use crate::scene::{self, ORANGE};

fn draw_indices(gl: &WebGl2RenderingContext) {
    gl.draw_elements(gl::POINTS, 4, gl::UNSIGNED_BYTE, 0);
}

#[test]
fn indices_that_arrive_by_a_copy_are_checked() {
    on_both(|gl| {
        for target in [gl::ELEMENT_ARRAY_BUFFER, gl::COPY_WRITE_BUFFER] {
            let wild = new_buffer(gl, gl::ELEMENT_ARRAY_BUFFER, &[200]);
            let indices = new_buffer(gl, gl::ELEMENT_ARRAY_BUFFER, &[0, 1, 2, 255]);
            gl.bind_buffer(gl::COPY_READ_BUFFER, &wild);
            gl.bind_buffer(gl::COPY_WRITE_BUFFER, &indices);
            draw_indices(gl);
            draw_indices(gl);
            gl.copy_buffer_sub_data(gl::COPY_READ_BUFFER, target, 0, 1, 1);
            assert_eq!(gl.get_error(), gl::NO_ERROR);
            draw_indices(gl);
            assert_refused(gl);
            for target in [gl::PIXEL_PACK_BUFFER, gl::TRANSFORM_FEEDBACK_BUFFER] {
                gl.bind_buffer(target, &indices);
                assert_refused(gl);
            }
        }
    });
}

/// A buffer that is written to between draws keeps only a bound, for one type of index.
#[test]
fn indices_are_still_checked_after_a_based_draw_of_another_type() {
    let gl = &super::context(crate::model::Machine::new().canvas(4, 4)).unwrap();
    let based = gl
        .get_extension::<WebglDrawInstancedBaseVertexBaseInstance>()
        .unwrap();
    new_buffer(gl, gl::ELEMENT_ARRAY_BUFFER, &[0, 0, 1, 1]);
    draw_indices(gl);
    gl.buffer_sub_data(gl::ELEMENT_ARRAY_BUFFER, 0, &[0_u8]);
    draw_indices(gl);
    based.draw_elements_instanced_base_vertex_base_instance_webgl(
        gl::POINTS,
        1,
        gl::UNSIGNED_SHORT,
        0,
        1,
        1,
        0,
    );
    // This is no larger as a short than one that the buffer has.
    gl.buffer_sub_data(gl::ELEMENT_ARRAY_BUFFER, 0, &200_u16.to_ne_bytes());
    assert_eq!(gl.get_error(), gl::NO_ERROR);
    draw_indices(gl);
    assert_refused(gl);
}

#[test]
fn many_draws_that_would_overfill_a_capture_write_nothing() {
    on_both(|gl| {
        let multi = gl.get_extension::<WebglMultiDraw>().unwrap();
        capture_points(gl, 3 * 16);
        multi.multi_draw_arrays_webgl(gl::POINTS, &[0, 0], 0, &[2, 2], 0, 2);
        assert_refused(gl);
        multi.multi_draw_arrays_webgl(gl::POINTS, &[0, 0], 0, &[2, 1], 0, 2);
        scene::assert_no_errors(gl);
        gl.draw_arrays(gl::POINTS, 0, 1);
        assert_refused(gl);
    });
}

#[test]
fn a_capture_stays_inside_its_range() {
    natively(|gl| {
        let (buffer, target) = (capture_points(gl, 48), gl::TRANSFORM_FEEDBACK_BUFFER);
        gl.end_transform_feedback();
        gl.bind_buffer_range(target, 0, &buffer, 4, 28);
        gl.begin_transform_feedback(gl::POINTS);
        gl.draw_arrays_instanced(gl::POINTS, 0, 1, 2);
        assert_refused(gl);
        gl.draw_arrays(gl::POINTS, 1, 1);
        gl.end_transform_feedback();
        let (mut words, old) = ([0_f32; 12], f32::from_ne_bytes([7; 4]));
        gl.get_buffer_sub_data(target, 0, &mut words);
        assert_eq!(words[..5], [old, 3.0, -1.0, 0.0, 1.0]);
        assert_eq!(words[5..], [old; 7]);
    });
}

#[test]
fn integers_have_no_mipmaps_made() {
    on_both(|gl| {
        scene::new_texture(gl, gl::TEXTURE_2D);
        gl.tex_storage_2d(gl::TEXTURE_2D, 2, gl::RGBA8I, 2, 2);
        gl.generate_mipmap(gl::TEXTURE_2D);
        assert_refused(gl);
        scene::assert_no_errors(gl);
    });
}

/// Each way of choosing `N` values from `choices`.
fn every<const N: usize>(choices: &[i64]) -> impl Iterator<Item = [i64; N]> {
    let digit =
        |number: usize, place| choices[number / choices.len().pow(place as u32) % choices.len()];
    (0..choices.len().pow(N as u32))
        .map(move |number| std::array::from_fn(|place| digit(number, place)))
}

/// The model checks each range, and a loop over the rows of an empty image would never end.
#[test]
fn every_transfer_with_extreme_sizes_and_gaps_is_safe() {
    const HUGE: i64 = i32::MAX as i64;
    let (rgba, byte, array) = (gl::RGBA, gl::UNSIGNED_BYTE, gl::TEXTURE_2D_ARRAY);
    let picture = Bitmap::new(4, 4, vec![9; 64], Alpha::Straight).unwrap();
    let names: [&[_]; 5] = [
        &[gl::UNPACK_ROW_LENGTH, gl::PACK_ROW_LENGTH],
        &[gl::UNPACK_SKIP_PIXELS, gl::PACK_SKIP_PIXELS],
        &[gl::UNPACK_SKIP_ROWS, gl::PACK_SKIP_ROWS],
        &[gl::UNPACK_SKIP_IMAGES],
        &[gl::UNPACK_IMAGE_HEIGHT],
    ];
    on_both(|gl| {
        let [fixed, redefined] = [(); 2].map(|()| gl.create_texture());
        gl.bind_texture(array, &fixed);
        gl.tex_storage_3d(array, 1, gl::RGBA8, 2, 2, 2);
        let (buffer, mut bytes) = (new_buffer(gl, gl::COPY_READ_BUFFER, &[0; 64]), [0_u8; 64]);
        let bind = |buffer: Option<&WebGlBuffer>| {
            gl.bind_buffer(gl::PIXEL_PACK_BUFFER, buffer);
            gl.bind_buffer(gl::PIXEL_UNPACK_BUFFER, buffer);
        };
        for values in every::<5>(&[0, HUGE]).chain(every(&[0, 3])) {
            for (names, value) in names.into_iter().zip(values) {
                names.iter().for_each(|&name| gl.pixel_storei(name, value));
            }
            for [w, h, d, at] in every(&[0, 1, HUGE, i64::MIN, i64::MAX])
                .filter(|it| it[..3].iter().all(|it| (0..=HUGE).contains(it)) || values == [0; 5])
            {
                gl.bind_texture(array, &redefined);
                gl.tex_image_3d_with_offset(array, 0, rgba, w, h, d, 0, rgba, byte, &bytes, at);
                gl.bind_texture(array, &fixed);
                gl.tex_sub_image_3d_with_offset(array, 0, 0, 0, 0, w, h, d, rgba, byte, &bytes, at);
                gl.tex_sub_image_3d_with_image(array, 0, 0, 0, at, w, h, d, rgba, byte, &picture);
                gl.copy_tex_sub_image_3d(array, 0, 0, 0, d, at, at, w, h);
                gl.read_pixels_with_offset(d, 0, w, h, rgba, byte, &mut bytes, at);
                bind(Some(&buffer));
                gl.tex_sub_image_3d_with_buffer(array, 0, 0, 0, 0, w, h, d, rgba, byte, at);
                gl.read_pixels_with_buffer(0, d, w, h, rgba, byte, at);
                bind(None);
            }
        }
        names
            .concat()
            .into_iter()
            .for_each(|name| gl.pixel_storei(name, 0));
        while gl.get_error() != gl::NO_ERROR {}
        scene::paint(gl, ORANGE);
        scene::assert_no_errors(gl);
    });
}

#[test]
fn blits_between_extreme_corners_are_safe() {
    let (least, most) = (i32::MIN.into(), i32::MAX.into());
    on_both(|gl| {
        let framebuffers = [(); 2].map(|()| scene::render_to(gl, &scene::paint(gl, ORANGE)));
        gl.bind_framebuffer(gl::READ_FRAMEBUFFER, &framebuffers[0]);
        for [a, b, c, d] in every(&[i64::MIN, least, -(1 << 30), -1, 3, 1 << 30, most]) {
            for filter in [gl::NEAREST, gl::LINEAR] {
                gl.blit_framebuffer(a, 0, b, 4, c, 0, d, 4, gl::COLOR_BUFFER_BIT, filter);
                gl.blit_framebuffer(a, a, b, b, c, d, d, c, gl::COLOR_BUFFER_BIT, filter);
            }
        }
        assert_eq!(gl.get_error(), gl::INVALID_VALUE);
        scene::assert_no_errors(gl);
    });
}

#[test]
fn sampling_with_extreme_levels_is_safe() {
    on_both(|gl| {
        let set = |name, value: f32| gl.tex_parameterf(gl::TEXTURE_2D, name, value);
        let values = [f32::NAN, f32::NEG_INFINITY, 0.0, 1.0, f32::MAX];
        for is_immutable in [false, true] {
            scene::paint(gl, ORANGE);
            if is_immutable {
                gl.tex_storage_2d(gl::TEXTURE_2D, 2, gl::RGBA8, 4, 4);
            }
            set(gl::TEXTURE_MIN_FILTER, gl::LINEAR_MIPMAP_LINEAR as f32);
            for choices in every::<4>(&[0, 1, 2, 3, 4]) {
                let names = [
                    gl::TEXTURE_MIN_LOD,
                    gl::TEXTURE_MAX_LOD,
                    gl::TEXTURE_BASE_LEVEL,
                    gl::TEXTURE_MAX_LEVEL,
                ];
                for (name, choice) in names.into_iter().zip(choices) {
                    set(name, values[choice as usize]);
                }
                gl.generate_mipmap(gl::TEXTURE_2D);
                scene::draw(gl);
            }
        }
        while gl.get_error() != gl::NO_ERROR {}
        scene::assert_no_errors(gl);
    });
}
