use crate::support::*;

fn textured() -> Gl {
    let gl = Gl::new();
    gl.quad(TEXTURED);
    gl
}

#[test]
fn an_unbound_or_empty_texture_is_opaque_black() {
    let gl = textured();
    assert_eq!(gl.drawn(), BLACK);
    let texture = gl.texture();
    assert_eq!(gl.drawn(), BLACK);
    gl.solid(gl::TEXTURE_2D, 0, (1, 1), RED);
    assert_eq!(gl.drawn(), RED);
    gl.delete_texture(&texture);
    assert_eq!(gl.drawn(), BLACK);
}

#[test]
fn other_sizes_than_powers_of_two_need_clamping_and_no_mipmaps() {
    let gl = textured();
    gl.texture();
    gl.solid(gl::TEXTURE_2D, 0, (3, 2), RED);
    for (name, bad, good) in [
        (gl::TEXTURE_WRAP_S, gl::REPEAT, gl::CLAMP_TO_EDGE),
        (gl::TEXTURE_WRAP_T, gl::MIRRORED_REPEAT, gl::CLAMP_TO_EDGE),
        (
            gl::TEXTURE_MIN_FILTER,
            gl::NEAREST_MIPMAP_NEAREST,
            gl::LINEAR,
        ),
    ] {
        gl.tex_parameteri(gl::TEXTURE_2D, name, bad);
        assert_eq!(gl.drawn(), BLACK);
        gl.tex_parameteri(gl::TEXTURE_2D, name, good);
        assert_eq!(gl.drawn(), RED);
    }
    gl.generate_mipmap(gl::TEXTURE_2D);
    gl.refused(InvalidOperation::MipmapNonPowerOfTwo {
        width: 3,
        height: 2,
    });
    gl.solid(gl::TEXTURE_2D, 1, (3, 2), RED);
    gl.refused(InvalidValue::NonPowerOfTwoLevel {
        level: 1,
        width: 3,
        height: 2,
    });
}

#[test]
fn a_mipmap_filter_needs_every_level() {
    let gl = textured();
    gl.bind_texture(gl::TEXTURE_2D, &gl.create_texture());
    gl.solid(gl::TEXTURE_2D, 0, (4, 2), RED);
    gl.solid(gl::TEXTURE_2D, 1, (2, 1), RED);
    assert_eq!(gl.drawn(), BLACK);
    gl.solid(gl::TEXTURE_2D, 2, (1, 1), RED);
    assert_eq!(gl.drawn(), RED);
    gl.solid(gl::TEXTURE_2D, 0, (64, 64), GREEN);
    assert_eq!(gl.drawn(), BLACK);
    gl.generate_mipmap(gl::TEXTURE_2D);
    assert_eq!(gl.drawn(), GREEN);
}

#[test]
fn a_cube_map_needs_six_equal_square_faces() {
    let gl = Gl::new();
    gl.quad(
        "uniform samplerCube sky; void main() { gl_FragColor = textureCube(sky, vec3(0, 1, 0)); }",
    );
    gl.bind_texture(gl::TEXTURE_CUBE_MAP, &gl.create_texture());
    gl.solid(gl::TEXTURE_CUBE_MAP_POSITIVE_X, 0, (2, 1), RED);
    gl.refused(InvalidValue::CubeNotSquare {
        width: 2,
        height: 1,
    });
    for face in gl::TEXTURE_CUBE_MAP_POSITIVE_X..=gl::TEXTURE_CUBE_MAP_NEGATIVE_Z {
        assert_eq!(gl.drawn(), BLACK);
        gl.solid(
            face,
            0,
            (1, 1),
            if face == gl::TEXTURE_CUBE_MAP_POSITIVE_Y {
                GREEN
            } else {
                RED
            },
        );
    }
    assert_eq!(gl.drawn(), GREEN);
}

#[test]
fn a_sampler_reads_its_own_unit_whichever_is_active() {
    let gl = Gl::new();
    let picture = gl.get_uniform_location(&gl.quad(TEXTURED), "picture");
    for (unit, color) in [(0, RED), (5, GREEN), (2, BLUE)] {
        gl.active_texture(gl::TEXTURE0 + unit);
        gl.texture();
        gl.solid(gl::TEXTURE_2D, 0, (1, 1), color);
    }
    assert_eq!(gl.drawn(), RED);
    gl.uniform1i(&picture, 5);
    assert_eq!(gl.drawn(), GREEN);
    gl.uniform1i(&picture, 1000);
    gl.raised(gl::INVALID_VALUE);
    gl.active_texture(5);
    gl.raised(gl::INVALID_ENUM);
}

#[test]
fn two_kinds_of_sampler_cannot_share_a_unit() {
    let gl = Gl::new();
    let program = gl.quad(
        "uniform sampler2D a; uniform samplerCube b;
        void main() { gl_FragColor = texture2D(a, vec2(0)) * textureCube(b, vec3(1)); }",
    );
    gl.draw_quad();
    gl.refused(InvalidOperation::SamplerConflict(0));
    gl.uniform1i(&gl.get_uniform_location(&program, "b"), 1);
    assert_eq!(gl.drawn(), BLACK);
}

#[test]
fn floats_are_filtered_only_once_that_extension_is_enabled() {
    let gl = textured();
    gl.get_extension::<OesTextureFloat>().unwrap();
    gl.texture();
    gl.tex_image_2d(
        gl::TEXTURE_2D,
        0,
        gl::RGB,
        1,
        1,
        0,
        gl::RGB,
        gl::FLOAT,
        &[0.0, 0.0, 7.0],
    );
    assert_eq!(gl.drawn(), BLUE);
    gl.tex_parameteri(gl::TEXTURE_2D, gl::TEXTURE_MAG_FILTER, gl::LINEAR);
    assert_eq!(gl.drawn(), BLACK);
    gl.get_extension::<OesTextureFloatLinear>().unwrap();
    assert_eq!(gl.drawn(), BLUE);
}

#[test]
fn each_sampler_follows_its_own_unit() {
    let gl = Gl::new();
    let program = gl.quad(
        "precision mediump float; uniform sampler2D first, rest[2];
        void main() {
            vec2 at = vec2(0);
            gl_FragColor =
                vec4(texture2D(first, at).r, texture2D(rest[0], at).r, texture2D(rest[1], at).r, 1);
        }",
    );
    for unit in 0..4 {
        gl.active_texture(gl::TEXTURE0 + u32::from(unit));
        gl.texture();
        gl.solid(gl::TEXTURE_2D, 0, (1, 1), [10 + unit, 0, 0, 255]);
    }
    assert_eq!(gl.drawn(), [10, 10, 10, 255]);
    let location = |name| gl.get_uniform_location(&program, name);
    gl.uniform1i(&location("first"), 3);
    gl.uniform1iv(&location("rest"), &[2, 0]);
    assert_eq!(gl.drawn(), [13, 12, 10, 255]);
    gl.uniform1i(&location("rest[1]"), 1);
    assert_eq!(gl.drawn(), [13, 12, 11, 255]);
    assert_eq!(gl.get_uniform(&program, &location("rest[0]")), 2);
}

#[test]
fn float_textures_of_every_format_can_be_mipmapped() {
    for (format, texel, expected) in [
        (gl::RGB, &[1.0, 0.0, 1.0][..], [255, 0, 255, 255]),
        (gl::LUMINANCE_ALPHA, &[1.0, 0.0], [255, 255, 255, 0]),
        (gl::LUMINANCE, &[1.0], WHITE),
        (gl::ALPHA, &[1.0], BLACK),
    ] {
        let gl = Gl::new();
        gl.get_extension::<OesTextureFloat>().unwrap();
        gl.quad(TEXTURED);
        gl.bind_texture(gl::TEXTURE_2D, &gl.create_texture());
        let texels: Vec<f32> = texel.repeat(16 * 16);
        gl.tex_image_2d(
            gl::TEXTURE_2D,
            0,
            format,
            16,
            16,
            0,
            format,
            gl::FLOAT,
            &texels,
        );
        gl.generate_mipmap(gl::TEXTURE_2D);
        gl.get_extension::<OesTextureFloatLinear>().unwrap();
        assert_eq!(gl.drawn(), expected, "{}", gl::Named(format));
    }
}

#[test]
fn half_float_mipmaps_average_their_level_0() {
    let gl = textured();
    gl.get_extension::<OesTextureHalfFloat>().unwrap();
    gl.get_extension::<OesTextureHalfFloatLinear>().unwrap();
    gl.bind_texture(gl::TEXTURE_2D, &gl.create_texture());
    gl.tex_parameteri(
        gl::TEXTURE_2D,
        gl::TEXTURE_MIN_FILTER,
        gl::NEAREST_MIPMAP_NEAREST,
    );
    let (zero, one) = (0_u16, 0x3C00);
    let texels = [[one, zero, zero], [zero; 3], [zero; 3], [zero, one, zero]]
        .as_flattened()
        .repeat(64);
    gl.tex_image_2d(
        gl::TEXTURE_2D,
        0,
        gl::RGB,
        16,
        16,
        0,
        gl::RGB,
        gl::HALF_FLOAT_OES,
        &texels,
    );
    gl.enable(gl::SCISSOR_TEST);
    gl.scissor(0, 0, 0, 0);
    gl.generate_mipmap(gl::TEXTURE_2D);
    gl.disable(gl::SCISSOR_TEST);
    assert_eq!(gl.drawn_corners(), [[64, 64, 0, 255]; 4]);
}

#[test]
fn anisotropy_goes_with_any_filters_and_a_bias() {
    let gl = Gl::new();
    gl.get_extension::<ExtTextureFilterAnisotropic>().unwrap();
    gl.quad(
        "precision mediump float; uniform sampler2D picture; uniform float bias; varying vec2 place;
        void main() { gl_FragColor = texture2D(picture, place, bias); }",
    );
    gl.bind_texture(gl::TEXTURE_2D, &gl.create_texture());
    gl.solid(gl::TEXTURE_2D, 0, (1, 1), GREEN);
    gl.tex_parameterf(gl::TEXTURE_2D, gl::TEXTURE_MAX_ANISOTROPY_EXT, 4);
    for min in [gl::NEAREST_MIPMAP_LINEAR, gl::LINEAR, gl::NEAREST] {
        for mag in [gl::LINEAR, gl::NEAREST] {
            gl.tex_parameteri(gl::TEXTURE_2D, gl::TEXTURE_MIN_FILTER, min);
            gl.tex_parameteri(gl::TEXTURE_2D, gl::TEXTURE_MAG_FILTER, mag);
            assert_eq!(gl.drawn(), GREEN);
        }
    }
}

#[test]
fn a_new_depth_texture_samples_as_one_whatever_its_other_levels_hold() {
    for (format, ty) in [
        (gl::DEPTH_COMPONENT, gl::UNSIGNED_SHORT),
        (gl::DEPTH_COMPONENT, gl::UNSIGNED_INT),
        (gl::DEPTH_STENCIL, gl::UNSIGNED_INT_24_8_WEBGL),
    ] {
        let gl = textured();
        gl.get_extension::<WebglDepthTexture>().unwrap();
        gl.texture();
        gl.blank(4, format, ty);
        gl.solid(gl::TEXTURE_2D, 1, (2, 2), BLUE);
        assert_eq!(gl.drawn()[0], 255);
    }
}

#[test]
fn mipmaps_replace_levels_of_the_wrong_size() {
    let gl = textured();
    gl.texture();
    gl.solid(gl::TEXTURE_2D, 0, (16, 32), GREEN);
    gl.solid(gl::TEXTURE_2D, 1, (1, 2), RED);
    gl.generate_mipmap(gl::TEXTURE_2D);
    gl.tex_parameteri(
        gl::TEXTURE_2D,
        gl::TEXTURE_MIN_FILTER,
        gl::LINEAR_MIPMAP_LINEAR,
    );
    assert_eq!(gl.drawn(), GREEN);
}
