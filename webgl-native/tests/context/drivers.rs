//! What some drivers get wrong. `quirks.rs` runs these again with every workaround forced on.

use webgl_native::{Backend, create_canvas_with};

use crate::support::*;

#[test]
fn a_canvas_is_antialiased_exactly_if_it_says_so() {
    let gl = Gl::with(ContextAttributes::default());
    gl.attribute(0, 2, &[-1.0, -1.0, 0.9, -1.0, -1.0, 0.7]);
    gl.program(QUAD, SOLID_GREEN);
    gl.draw_arrays(gl::TRIANGLES, 0, 3);
    assert_eq!(gl.pixel(0, 0), GREEN);
    let is_smooth = (0..16).any(|at| ![GREEN, CLEAR].contains(&gl.pixel(at % 4, at / 4)));
    assert_eq!(gl.get_context_attributes().unwrap().antialias, is_smooth);
    assert_eq!(gl.get_parameter(gl::SAMPLE_BUFFERS), u32::from(is_smooth));
    assert_eq!(gl.get_parameter(gl::SAMPLES) != 0, is_smooth);
}

#[test]
fn a_copy_converts_between_depths_whatever_the_state() {
    let formats = [
        (gl::RGBA, gl::UNSIGNED_BYTE),
        (gl::RGBA, gl::UNSIGNED_SHORT_4_4_4_4),
        (gl::RGBA, gl::UNSIGNED_SHORT_5_5_5_1),
        (gl::RGB, gl::UNSIGNED_SHORT_5_6_5),
        (gl::RGB, gl::UNSIGNED_BYTE),
        (gl::LUMINANCE, gl::UNSIGNED_BYTE),
    ];
    let gl = Gl::with(ContextAttributes::default());
    gl.quad(TEXTURED);
    gl.scissor(2, 2, 1, 1);
    let sources = formats[..5]
        .iter()
        .map(|&(format, ty)| (format, gl.target(format, ty).0));
    let sources: Vec<_> = sources
        .chain([(gl::RGBA, WebGlFramebuffer::default())])
        .collect();
    for (from, source) in &sources {
        for (to, ty) in formats
            .into_iter()
            .filter(|it| it.0 != gl::RGBA || *from == gl::RGBA)
        {
            gl.bind_framebuffer(gl::FRAMEBUFFER, source);
            gl.fill(BLUE);
            gl.enable(gl::SCISSOR_TEST);
            gl.fill(RED);
            gl.color_mask(false, false, false, false);
            gl.texture();
            gl.blank(4, to, ty);
            gl.copy_tex_sub_image_2d(gl::TEXTURE_2D, 0, 0, 3, 2, 2, 2, 1);
            gl.copy_tex_sub_image_2d(gl::TEXTURE_2D, 0, 2, 0, 2, 2, 2, 1);
            gl.disable(gl::SCISSOR_TEST);
            gl.color_mask(true, true, true, true);
            gl.bind_framebuffer(gl::FRAMEBUFFER, None);
            let expected = match to {
                gl::RGBA => [CLEAR, BLUE, RED, CLEAR],
                gl::RGB => [BLACK, BLUE, RED, BLACK],
                _ => [BLACK, BLACK, WHITE, BLACK],
            };
            assert_eq!(gl.drawn_corners(), expected, "{source:?} {}", gl::Named(ty));
        }
    }
}

#[test]
fn a_copy_converts_for_a_level_that_cannot_be_attached_yet() {
    let gl = Gl::new();
    gl.quad(TEXTURED);
    gl.target(gl::RGB, gl::UNSIGNED_SHORT_5_6_5);
    gl.texture();
    gl.tex_parameteri(
        gl::TEXTURE_2D,
        gl::TEXTURE_MIN_FILTER,
        gl::NEAREST_MIPMAP_NEAREST,
    );
    for level in (0..4).rev() {
        gl.fill(if level == 1 { GREEN } else { RED });
        let side = 8 >> level;
        gl.copy_tex_image_2d(gl::TEXTURE_2D, level, gl::RGB, 0, 0, side, side, 0);
    }
    gl.bind_framebuffer(gl::FRAMEBUFFER, None);
    assert_eq!(gl.drawn_corners(), [GREEN; 4]);
}

#[test]
fn a_new_stencil_buffer_is_zero_and_leaves_the_colour_alone() {
    let gl = Gl::new();
    gl.quad(SOLID_GREEN);
    gl.target(gl::RGBA, gl::UNSIGNED_BYTE);
    gl.enable(gl::STENCIL_TEST);
    gl.stencil_func(gl::EQUAL, 0, 0xFF);
    gl.clear_stencil(5);
    for _ in 0..3 {
        gl.fill(RED);
        gl.stencil_mask(0);
        let stencil = gl.renderbuffer(gl::STENCIL_ATTACHMENT, gl::STENCIL_INDEX8, 4);
        assert_eq!(gl.pixel(3, 3), RED);
        assert_eq!(gl.drawn_corners(), [GREEN; 4]);
        gl.stencil_mask(0xFF);
        gl.clear(gl::STENCIL_BUFFER_BIT);
        gl.fill(RED);
        assert_eq!(gl.drawn(), RED);
        gl.delete_renderbuffer(&stencil);
    }
}

#[test]
fn a_renderbuffer_takes_the_place_of_a_texture() {
    let gl = Gl::new();
    let (_framebuffer, texture) = gl.target(gl::RGBA, gl::UNSIGNED_BYTE);
    gl.fill(RED);
    gl.renderbuffer(gl::COLOR_ATTACHMENT0, gl::RGBA4, 4);
    gl.fill(GREEN);
    assert_eq!(gl.pixel(0, 0), GREEN);
    gl.attach(gl::COLOR_ATTACHMENT0, &texture);
    assert_eq!(gl.pixel(0, 0), RED);
}

#[test]
fn a_clear_is_encoded_only_for_an_srgb_image() {
    let gl = Gl::new();
    if gl.modern::<ExtSrgb>().is_none() {
        return;
    }
    gl.target(gl::RGBA, gl::UNSIGNED_BYTE);
    for (format, expected) in [(gl::RGBA, 51), (gl::SRGB_ALPHA_EXT, 124), (gl::RGBA, 51)] {
        gl.blank(4, format, gl::UNSIGNED_BYTE);
        gl.fill([51; 4]);
        assert_eq!(gl.pixel(0, 0), [expected, expected, expected, 51]);
    }
}

#[test]
fn only_dxt1_with_alpha_has_transparent_texels() {
    // The colours are in rising order, so index 3 is black.
    const BLOCK: [u8; 8] = [0, 0, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF];
    let gl = Gl::new();
    gl.get_extension::<WebglCompressedTextureS3tc>().unwrap();
    gl.quad(TEXTURED);
    gl.texture();
    for (format, expected) in [
        (gl::COMPRESSED_RGB_S3TC_DXT1_EXT, BLACK),
        (gl::COMPRESSED_RGBA_S3TC_DXT1_EXT, CLEAR),
    ] {
        gl.compressed_tex_image_2d(gl::TEXTURE_2D, 0, format, 4, 4, 0, &BLOCK);
        assert_eq!(gl.drawn(), expected);
    }
}

#[test]
fn a_large_update_with_padded_rows_lands_whole() {
    let (width, height, stride) = (301, 290, 904);
    let gl = Gl::new();
    gl.target(gl::RGB, gl::UNSIGNED_BYTE);
    gl.blank(320, gl::RGB, gl::UNSIGNED_BYTE);
    let bytes: Vec<_> = (0..stride * height - 1)
        .map(|at| (at % 251) as u8)
        .collect();
    let ty = gl::UNSIGNED_BYTE;
    gl.tex_sub_image_2d(gl::TEXTURE_2D, 0, 3, 5, width, height, gl::RGB, ty, &bytes);
    let mut pixels = vec![CLEAR; width * height];
    gl.read_pixels(3, 5, width, height, gl::RGBA, ty, &mut pixels);
    for (at, pixel) in pixels.iter().enumerate() {
        assert_eq!(
            pixel[..3],
            bytes[at / width * stride + at % width * 3..][..3]
        );
    }
}

#[test]
fn an_attribute_that_was_never_set_is_opaque_black() {
    let gl = Gl::new();
    gl.quad(SOLID_GREEN);
    gl.program(TINTED[0], TINTED[1]);
    gl.fill(RED);
    assert_eq!(gl.drawn(), BLACK);
}

const TINTED: [&str; 2] = [
    "attribute vec2 corner; attribute vec4 tint; varying vec4 color;
    void main() { color = tint; gl_Position = vec4(corner, 0, 1); }",
    "varying lowp vec4 color; void main() { gl_FragColor = color; }",
];

#[test]
fn a_draw_that_skips_vertices_skips_no_instances() {
    let gl = Gl::new();
    let Some(instancing) = gl.modern::<AngleInstancedArrays>() else {
        return;
    };
    let strips = [-1, -1, -1, 1, 0, -1, 0, 1, 1, -1, 1, 1];
    gl.attribute(0, 2, &strips.map(|it| it as f32));
    let tint = gl.get_attrib_location(&gl.program(TINTED[0], TINTED[1]), "tint");
    gl.attribute(
        tint,
        3,
        &[1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0],
    );
    instancing.vertex_attrib_divisor_angle(tint, 1);
    instancing.draw_arrays_instanced_angle(gl::TRIANGLE_STRIP, 2, 4, 2);
    assert_eq!([gl.pixel(0, 0), gl.pixel(3, 0)], [CLEAR, GREEN]);
    assert_eq!(gl.drawn_corners(), [RED, GREEN, RED, GREEN]);
}

#[test]
fn constructors_and_indexed_swizzles_keep_their_meaning() {
    const SOURCE: &str = "precision mediump float; uniform float zero;
    void main() {
        vec4 v = vec4(1, 2, 3, 4) + zero;
        mat2 m = mat2(v.x, v.yzw);
        float calls = 0.0;
        bool made = vec4(m) == v && vec3(m) == v.xyz && ivec3(v.wz, ++calls) == ivec3(4, 3, 1)
            && mat3(m) == mat3(1, 2, 0, 3, 4, 0, 0, 0, 1) && mat2(mat4(m)) == m
            && float(v.yx) == 2.0 && bvec2(v - 1.0) == bvec2(false, true)
            && vec2(v.zw += 1.0) == vec2(4, 5) && calls == 1.0;
        vec3 read;
        for (int i = 0; i < 3; i++) read[i] = v.wwx[i];
        for (int i = 0; i < 2; i++) v.wzy.zx[i] = float(10 + i);
        bool indexed = read == vec3(5, 5, 1) && v == vec4(1, 10, 4, 11);
        gl_FragColor = vec4(made, indexed, 1, 1);
    }";
    let gl = Gl::new();
    let shaders = gl.get_attached_shaders(&gl.quad(SOURCE)).unwrap();
    assert_eq!(gl.drawn(), WHITE);
    let debug = gl.get_extension::<WebglDebugShaders>().unwrap();
    let text = debug.get_translated_shader_source(&shaders[1]);
    let in_force = gl.driver_info().unwrap().workarounds;
    for (name, sign) in [
        ("constructors", "webgl_mat3("),
        ("swizzle-index", "[ivec2(1, 3)["),
    ] {
        assert_eq!(text.contains(sign), in_force.contains(&name), "{text}");
    }
}

#[test]
fn formats_that_desktop_gl_unpacks_are_not_offered() {
    let gl = create_canvas_with(Backend::Gl, 1, 1).get_context().unwrap();
    let info = gl.driver_info().unwrap();
    let offers = |format| {
        info.extensions
            .contains(&&*format!("WEBGL_compressed_texture_{format}"))
    };
    let decodes = info.renderer.contains("Intel") && !info.workarounds.contains(&"emulated-etc");
    assert!(decodes || !offers("etc") && !offers("etc1"), "{info}");
    assert!(offers("s3tc"));
}

#[test]
fn the_description_of_the_driver_agrees_with_the_context() {
    let gl = Gl::new();
    let info = gl.driver_info().unwrap();
    gl.get_extension::<WebglDebugRendererInfo>().unwrap();
    assert_eq!(
        gl.get_parameter(gl::UNMASKED_RENDERER_WEBGL),
        &*info.renderer
    );
    assert_eq!(gl.get_supported_extensions(), Some(info.extensions));
    for name in [
        gl::MAX_TEXTURE_SIZE,
        gl::MAX_VIEWPORT_DIMS,
        gl::ALIASED_POINT_SIZE_RANGE,
    ] {
        let limit = (gl::Named(name).to_string(), gl.get_parameter(name));
        assert!(info.limits.contains(&limit), "{limit:?}");
    }
    gl.get_extension::<WebglLoseContext>()
        .unwrap()
        .lose_context();
    assert_eq!(gl.driver_info(), None);
    gl.raised(gl::CONTEXT_LOST_WEBGL);
}
