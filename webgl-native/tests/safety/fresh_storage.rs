//! New storage reads as zero, even where the driver has just had other data.
//!
//! Mesa keeps an object's memory when it is redefined at the same size, so each test tries that as
//! well as a new object. The model driver checks the same rule for every random program.

use webgl_native::{ArrayBufferView, ContextAttributes, ElementType, prelude::*};

use crate::scene::{self, Color, ORANGE, TRANSPARENT};

const SIDE: usize = 16;
const BLACK: Color = [0, 0, 0, 255];

fn context() -> WebGlRenderingContext {
    let gl = scene::context(create_canvas(SIDE as u32, SIDE as u32));
    for name in gl.get_supported_extensions().unwrap() {
        gl.get_extension_by_name(name);
    }
    gl
}

#[track_caller]
fn assert_all(gl: &WebGlRenderingContext, color: Color) {
    assert_eq!(scene::read(gl, SIDE), [color; SIDE * SIDE]);
    scene::assert_no_errors(gl);
}

/// Has `fill` make an object full of data, and `check` redefine it; then the same with a new
/// object, which `create` binds in the place of the full one.
fn after_data(create: impl Fn(), fill: impl Fn(), check: impl Fn()) {
    for is_new in [false, true] {
        create();
        fill();
        if is_new {
            create();
        }
        check();
    }
}

#[test]
fn textures_in_every_format_sample_as_zero() {
    let gl = &context();
    let types = [
        (gl::UNSIGNED_BYTE, ElementType::U8, ""),
        (gl::FLOAT, ElementType::F32, "OES_texture_float"),
        (
            gl::HALF_FLOAT_OES,
            ElementType::U16,
            "OES_texture_half_float",
        ),
    ];
    let mut formats = vec![
        (gl::RGB, gl::UNSIGNED_SHORT_5_6_5, ElementType::U16),
        (gl::RGBA, gl::UNSIGNED_SHORT_4_4_4_4, ElementType::U16),
        (gl::RGBA, gl::UNSIGNED_SHORT_5_5_5_1, ElementType::U16),
    ];
    for (ty, element_type, extension) in types {
        if extension.is_empty() || gl.get_extension_by_name(extension).is_some() {
            formats
                .extend((gl::ALPHA..=gl::LUMINANCE_ALPHA).map(|format| (format, ty, element_type)));
        }
    }
    for (format, ty, element_type) in formats {
        let define = |data| {
            gl.tex_image_2d(gl::TEXTURE_2D, 0, format, SIDE, SIDE, 0, format, ty, data);
            scene::draw(gl);
        };
        let zero = if matches!(format, gl::RGB | gl::LUMINANCE) {
            BLACK
        } else {
            TRANSPARENT
        };
        after_data(
            || drop(scene::new_texture(gl, gl::TEXTURE_2D)),
            || {
                define(Some(ArrayBufferView::new(
                    element_type,
                    &[0x3F; SIDE * SIDE * 16],
                )));
                assert_ne!(scene::read(gl, 1), [zero]);
            },
            || {
                define(None);
                assert_all(gl, zero);
            },
        );
    }
}

/// Runs `check` on a texture that has just been defined with no data.
fn with_empty_texture(check: impl Fn(&WebGlRenderingContext)) {
    let gl = &context();
    after_data(
        || {
            gl.bind_framebuffer(gl::FRAMEBUFFER, None);
            scene::new_texture(gl, gl::TEXTURE_2D);
        },
        || {
            scene::define(gl, gl::TEXTURE_2D, 0, SIDE as u32, Some(ORANGE));
            scene::draw(gl);
            assert_all(gl, ORANGE);
        },
        || {
            scene::define(gl, gl::TEXTURE_2D, 0, SIDE as u32, None);
            check(gl);
        },
    );
}

fn count_drawn(gl: &WebGlRenderingContext, color: Color) -> usize {
    scene::draw(gl);
    scene::read(gl, SIDE)
        .iter()
        .filter(|&&pixel| pixel == color)
        .count()
}

#[test]
fn an_attached_texture_reads_as_zero() {
    with_empty_texture(|gl| {
        scene::render_to(gl, &gl.get_parameter(gl::TEXTURE_BINDING_2D).into_texture());
        assert_all(gl, TRANSPARENT);
    });
}

#[test]
fn what_an_update_leaves_out_is_zero() {
    with_empty_texture(|gl| {
        gl.tex_sub_image_2d(
            gl::TEXTURE_2D,
            0,
            3,
            3,
            1,
            1,
            gl::RGBA,
            gl::UNSIGNED_BYTE,
            &BLACK,
        );
        assert_eq!(count_drawn(gl, TRANSPARENT), SIDE * SIDE - 1);
    });
}

#[test]
fn what_is_copied_from_outside_the_framebuffer_is_zero() {
    with_empty_texture(|gl| {
        gl.copy_tex_image_2d(gl::TEXTURE_2D, 0, gl::RGBA, -1, 0, SIDE, SIDE, 0);
        assert_eq!(count_drawn(gl, TRANSPARENT), SIDE);
    });
}

#[test]
fn mipmaps_of_an_empty_texture_are_zero() {
    with_empty_texture(|gl| {
        gl.generate_mipmap(gl::TEXTURE_2D);
        gl.tex_parameteri(
            gl::TEXTURE_2D,
            gl::TEXTURE_MIN_FILTER,
            gl::NEAREST_MIPMAP_NEAREST,
        );
        gl.viewport(0, 0, 2, 2);
        assert_eq!(count_drawn(gl, TRANSPARENT), 4);
        gl.viewport(0, 0, SIDE, SIDE);
    });
}

#[test]
fn every_face_of_a_cube_map_samples_as_zero() {
    let gl = &context();
    let source = "
        precision mediump float;
        uniform samplerCube cube;
        varying vec2 place;
        void main() {
            vec3 way = vec3(place - 0.5, 1);
            gl_FragColor = textureCube(cube, way) + textureCube(cube, way.zxy) + textureCube(cube, way.yzx)
                + textureCube(cube, -way) + textureCube(cube, -way.zxy) + textureCube(cube, -way.yzx);
        }";
    scene::use_shader(gl, source);
    let show = |color, expected| {
        for face in gl::TEXTURE_CUBE_MAP_POSITIVE_X..=gl::TEXTURE_CUBE_MAP_NEGATIVE_Z {
            scene::define(gl, face, 0, SIDE as u32, color);
        }
        scene::draw(gl);
        assert_all(gl, expected);
    };
    after_data(
        || drop(scene::new_texture(gl, gl::TEXTURE_CUBE_MAP)),
        || show(Some([255; 4]), [255; 4]),
        || show(None, TRANSPARENT),
    );
}

#[test]
fn buffers_hold_zeros() {
    let gl = &context();
    scene::paint(gl, ORANGE);
    // A triangle whose corners, or whose indices, are all zero covers nothing.
    let shows = |color| {
        gl.clear(gl::COLOR_BUFFER_BIT);
        gl.draw_elements(gl::TRIANGLES, 3, gl::UNSIGNED_BYTE, 0);
        assert_all(gl, color);
    };
    let fill = || {
        gl.buffer_data(gl::ARRAY_BUFFER, &scene::CORNERS, gl::STATIC_DRAW);
        gl.buffer_data(gl::ELEMENT_ARRAY_BUFFER, &[0_u8, 1, 2], gl::STATIC_DRAW);
        shows(ORANGE);
    };
    gl.bind_buffer(gl::ELEMENT_ARRAY_BUFFER, &gl.create_buffer());
    for (target, size) in [(gl::ARRAY_BUFFER, 24), (gl::ELEMENT_ARRAY_BUFFER, 3)] {
        let create = || {
            gl.bind_buffer(target, &gl.create_buffer());
            gl.vertex_attrib_pointer(0, 2, gl::FLOAT, false, 0, 0);
        };
        after_data(create, fill, || {
            gl.buffer_data_with_size(target, size, gl::STATIC_DRAW);
            shows(TRANSPARENT);
        });
    }
}

/// Fills every plane of the bound framebuffer, and leaves settings that would stop a plain clear.
fn soil(gl: &WebGlRenderingContext) {
    gl.clear_color(1, 1, 1, 1);
    gl.clear_depth(0);
    gl.clear_stencil(5);
    gl.clear(gl::COLOR_BUFFER_BIT | gl::DEPTH_BUFFER_BIT | gl::STENCIL_BUFFER_BIT);
    assert_all(gl, [255; 4]);
    set_masks(gl, false);
}

fn set_masks(gl: &WebGlRenderingContext, open: bool) {
    gl.color_mask(open, open, open, open);
    gl.depth_mask(open);
    gl.stencil_mask(if open { 0xFF } else { 0 });
    let side = if open { SIDE } else { 1 };
    gl.scissor(0, 0, side, side);
    gl.enable(gl::SCISSOR_TEST);
}

/// Checks that colour is zero, and that a draw passes tests that need depth 1 and stencil 0.
#[track_caller]
fn assert_clean(gl: &WebGlRenderingContext) {
    assert_all(gl, TRANSPARENT);
    set_masks(gl, true);
    gl.enable(gl::DEPTH_TEST);
    gl.enable(gl::STENCIL_TEST);
    gl.stencil_func(gl::EQUAL, 0, 0xFF);
    scene::paint(gl, [255, 0, 0, 255]);
    assert_all(gl, [255, 0, 0, 255]);
}

#[test]
fn renderbuffers_start_cleared() {
    let gl = &context();
    gl.bind_framebuffer(gl::FRAMEBUFFER, &gl.create_framebuffer());
    let planes = [
        (gl::COLOR_ATTACHMENT0, gl::RGBA4),
        (gl::DEPTH_STENCIL_ATTACHMENT, gl::DEPTH_STENCIL),
    ];
    let create = || {
        for (point, _) in planes {
            let renderbuffer = gl.create_renderbuffer();
            gl.bind_renderbuffer(gl::RENDERBUFFER, &renderbuffer);
            gl.framebuffer_renderbuffer(gl::FRAMEBUFFER, point, gl::RENDERBUFFER, &renderbuffer);
        }
    };
    let allocate = || {
        for (point, format) in planes {
            let name = gl::FRAMEBUFFER_ATTACHMENT_OBJECT_NAME;
            let attached = gl.get_framebuffer_attachment_parameter(gl::FRAMEBUFFER, point, name);
            gl.bind_renderbuffer(gl::RENDERBUFFER, &attached.into_renderbuffer());
            gl.renderbuffer_storage(gl::RENDERBUFFER, format, SIDE, SIDE);
        }
    };
    after_data(
        create,
        || {
            allocate();
            soil(gl);
        },
        || {
            allocate();
            assert_clean(gl);
        },
    );
}

#[test]
fn the_drawing_buffer_is_cleared_when_new_resized_or_shown() {
    for antialias in [false, true] {
        let canvas = create_canvas(SIDE as u32, SIDE as u32);
        let attributes = ContextAttributes {
            antialias,
            stencil: true,
            ..Default::default()
        };
        let gl = &canvas.get_context_with(attributes).unwrap();
        scene::set_up(gl);
        assert_clean(gl);
        soil(gl);
        canvas.set_width(SIDE as u32 + 1);
        assert_clean(gl);
        soil(gl);
        canvas.composite();
        assert_clean(gl);
        soil(gl);
    }
}
