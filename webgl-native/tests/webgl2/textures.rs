use crate::support::*;

const RGBA: [GLenum; 2] = [gl::RGBA, gl::UNSIGNED_BYTE];

#[test]
fn each_layer_of_an_array_and_of_a_volume_is_its_own() {
    for (target, sampler) in [
        (gl::TEXTURE_2D_ARRAY, "sampler2DArray"),
        (gl::TEXTURE_3D, "sampler3D"),
    ] {
        with_webgl2(|t, gl| {
            t.quad300(&format!(
                "uniform lowp {sampler} layers; out vec4 color;
                void main() {{ color = texelFetch(layers, ivec3(0, 0, gl_FragCoord.x), 0); }}"
            ));
            let texture = t.unfiltered(target);
            gl.tex_storage_3d(target, 1, gl::RGBA8, 1, 1, 4);
            gl.tex_sub_image_3d(target, 0, 0, 0, 1, 1, 1, 1, RGBA[0], RGBA[1], &RED);
            t.fill(BLUE);
            gl.copy_tex_sub_image_3d(target, 0, 0, 0, 2, 0, 0, 1, 1);
            gl.bind_framebuffer(gl::FRAMEBUFFER, &gl.create_framebuffer());
            gl.framebuffer_texture_layer(gl::FRAMEBUFFER, gl::COLOR_ATTACHMENT0, &texture, 0, 3);
            t.fill(GREEN);
            gl.bind_framebuffer(gl::FRAMEBUFFER, None);
            t.draw_quad();
            assert_eq!(
                [0, 1, 2, 3].map(|x| t.pixel(x, 0)),
                [CLEAR, RED, BLUE, GREEN]
            );
        });
    }
}

#[test]
fn any_size_repeats_and_has_mipmaps_from_its_base_level() {
    with_webgl2(|t, gl| {
        t.quad300(
            "uniform sampler2D picture; out vec4 color;
            void main() { color = textureLod(picture, vec2(1.5), 1.0); }",
        );
        gl.bind_texture(gl::TEXTURE_2D, &gl.create_texture());
        t.solid(gl::TEXTURE_2D, 0, (1, 1), RED);
        t.solid(gl::TEXTURE_2D, 2, (3, 5), GREEN);
        gl.tex_parameteri(gl::TEXTURE_2D, gl::TEXTURE_BASE_LEVEL, 2);
        assert_eq!(t.drawn(), BLACK);
        gl.generate_mipmap(gl::TEXTURE_2D);
        assert_eq!(t.drawn(), GREEN);
    });
}

#[test]
fn luminance_follows_the_base_level() {
    with_webgl2(|t, gl| {
        t.quad(TEXTURED);
        t.texture();
        t.solid(gl::TEXTURE_2D, 0, (2, 2), RED);
        let format = gl::LUMINANCE;
        gl.tex_image_2d(
            gl::TEXTURE_2D,
            1,
            format,
            1,
            1,
            0,
            format,
            gl::UNSIGNED_BYTE,
            &[255_u8],
        );
        for (base, color) in [(0, RED), (1, WHITE), (0, RED)] {
            gl.tex_parameteri(gl::TEXTURE_2D, gl::TEXTURE_BASE_LEVEL, base);
            assert_eq!(t.drawn(), color);
        }
    });
}

#[test]
fn a_sampler_takes_the_place_of_the_textures_own_settings() {
    with_webgl2(|t, gl| {
        t.quad(TEXTURED);
        gl.bind_texture(gl::TEXTURE_2D, &gl.create_texture());
        t.solid(gl::TEXTURE_2D, 0, (2, 2), GREEN);
        let sampler = gl.create_sampler();
        gl.bind_sampler(0, &sampler);
        assert_eq!(t.drawn(), BLACK);
        gl.sampler_parameteri(&sampler, gl::TEXTURE_MIN_FILTER, gl::LINEAR);
        assert_eq!(t.drawn(), GREEN);
        gl.delete_sampler(&sampler);
        assert_eq!(t.drawn(), BLACK);
        gl.bind_sampler(gl::TEXTURE1, None);
        t.refused(InvalidValue::UnitAsEnum(1));
    });
}

#[test]
fn depth_is_sampled_as_red_or_compared() {
    with_webgl2(|t, gl| {
        t.texture();
        let (format, ty) = (gl::DEPTH_COMPONENT, gl::FLOAT);
        gl.tex_image_2d(
            gl::TEXTURE_2D,
            0,
            gl::DEPTH_COMPONENT32F,
            1,
            1,
            0,
            format,
            ty,
            &[0.2],
        );
        t.quad(TEXTURED);
        assert_eq!(t.drawn(), [51, 0, 0, 255]);
        t.quad300("uniform lowp sampler2DShadow map; out vec4 color;
            void main() { color = vec4(texture(map, vec3(0, 0, 0.3)), texture(map, vec3(0, 0, 0.1)), 0, 1); }");
        t.draw_quad();
        t.explained(
            gl::INVALID_OPERATION,
            &["`map` is a sampler2DShadow", "TEXTURE_COMPARE_MODE"],
        );
        gl.tex_parameteri(
            gl::TEXTURE_2D,
            gl::TEXTURE_COMPARE_MODE,
            gl::COMPARE_REF_TO_TEXTURE,
        );
        assert_eq!(t.drawn(), GREEN);
    });
}

#[test]
fn immutable_storage_is_defined_once_with_a_sized_format() {
    with_webgl2(|t, gl| {
        t.texture();
        gl.tex_storage_2d(gl::TEXTURE_2D, 1, gl::RGBA, 4, 4);
        t.explained(gl::INVALID_ENUM, &["sized format"]);
        gl.tex_storage_2d(gl::TEXTURE_2D, 4, gl::RGBA8, 4, 4);
        t.explained(gl::INVALID_OPERATION, &["4 levels", "at most 3"]);
        gl.tex_storage_2d(gl::TEXTURE_2D, 3, gl::RGBA8, 4, 4);
        assert_eq!(
            gl.get_tex_parameter(gl::TEXTURE_2D, gl::TEXTURE_IMMUTABLE_LEVELS),
            3
        );
        t.solid(gl::TEXTURE_2D, 0, (4, 4), RED);
        t.refused(InvalidOperation::Immutable);
    });
}

#[test]
fn an_image_without_stencil_gives_its_depth_in_either_mode() {
    with_webgl2(|t, gl| {
        t.texture();
        if gl
            .get_extension_by_name("WEBGL_stencil_texturing")
            .is_some()
        {
            let mode = gl::DEPTH_STENCIL_TEXTURE_MODE_WEBGL;
            gl.tex_parameteri(gl::TEXTURE_2D, mode, gl::STENCIL_INDEX_WEBGL);
        }
        let (sized, format) = (gl::DEPTH_COMPONENT32F, gl::DEPTH_COMPONENT);
        gl.tex_image_2d(gl::TEXTURE_2D, 0, sized, 1, 1, 0, format, gl::FLOAT, &[0.2]);
        t.quad(TEXTURED);
        assert_eq!(t.drawn(), [51, 0, 0, 255]);
    });
}
