//! What some drivers get wrong in WebGL 2.

use crate::{rerun::run, support::*};

#[test]
fn every_test_holds_with_all_forced_on() {
    // That one only takes away an extension, which a test needs.
    let (passed, printed) = run("all,-indexed-blending", &[]);
    assert!(passed, "{printed}");
}

#[test]
fn outputs_may_have_fewer_than_four_components() {
    with_webgl2(|t, gl| {
        t.quad300(
            "layout(location = 0) out vec2 pairs[2]; layout(location = 2) out uint id;
            void main() { pairs[0] = vec2(1, 0); pairs[1] = vec2(0, 1); id = 7u; }",
        );
        t.color_buffers(&[gl::RG8, gl::RG8, gl::R8UI]);
        let points = [0, 1, 2].map(|index| gl::COLOR_ATTACHMENT0 + index);
        gl.draw_buffers(&points);
        assert_eq!(t.drawn(), RED);
        gl.read_buffer(points[1]);
        assert_eq!(t.pixel(0, 0), GREEN);
        gl.read_buffer(points[2]);
        let mut id = [0_u32; 4];
        gl.read_pixels(0, 0, 1, 1, gl::RGBA_INTEGER, gl::UNSIGNED_INT, &mut id);
        assert_eq!(id, [7, 0, 0, 1]);
    });
}

#[test]
fn srgb_mipmaps_average_light_from_any_base_level() {
    with_webgl2(|t, gl| {
        t.quad300(
            "uniform lowp sampler2DArray layers; out vec4 color;
            void main() { color = textureLod(layers, vec3(0.5, 0.5, 1), 2.0); }",
        );
        let target = gl::TEXTURE_2D_ARRAY;
        gl.bind_texture(target, &gl.create_texture());
        let texels = [[RED; 4], [GREEN, BLACK, BLACK, GREEN]].map(|row| [row; 4]);
        let (sized, format, ty) = (gl::SRGB8_ALPHA8, gl::RGBA, gl::UNSIGNED_BYTE);
        let texels = texels.as_flattened().as_flattened();
        gl.tex_image_3d(target, 1, sized, 4, 4, 2, 0, format, ty, texels);
        gl.tex_parameteri(target, gl::TEXTURE_BASE_LEVEL, 1);
        gl.generate_mipmap(target);
        // An average of the encoded values would give 55.
        let [red, green, ..] = t.drawn();
        assert!(red == 0 && green.abs_diff(128) <= 2, "{red}, {green}");
    });
}

#[test]
fn a_blit_may_reach_far_outside_both_framebuffers() {
    with_webgl2(|t, gl| {
        t.fill(BLUE);
        t.color_buffers(&[gl::RGBA8]);
        t.fill(RED);
        gl.enable(gl::SCISSOR_TEST);
        gl.scissor(0, 0, 1, 4);
        t.fill(GREEN);
        gl.disable(gl::SCISSOR_TEST);
        gl.bind_framebuffer(gl::DRAW_FRAMEBUFFER, None);
        let (far, planes) = (1 << 28, gl::COLOR_BUFFER_BIT);
        gl.blit_framebuffer(
            -far,
            0,
            far,
            far,
            3 + 2 * far,
            0,
            3 - 2 * far,
            far,
            planes,
            gl::NEAREST,
        );
        gl.bind_framebuffer(gl::FRAMEBUFFER, None);
        assert_eq!(
            [0, 1, 2, 3].map(|x| t.pixel(x, 2)),
            [RED, GREEN, GREEN, BLUE]
        );
    });
}

#[test]
fn the_description_of_the_driver_has_the_new_limits() {
    with_webgl2(|_, gl| {
        let limits = gl.driver_info().unwrap().limits;
        for name in [
            gl::MAX_3D_TEXTURE_SIZE,
            gl::MAX_ELEMENT_INDEX,
            gl::MAX_SAMPLES,
        ] {
            let limit = (gl::Named(name).to_string(), gl.get_parameter(name));
            assert!(limits.contains(&limit), "{limit:?}");
        }
    });
}
