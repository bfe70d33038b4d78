use webgl_native::{helpers::*, prelude::*};

use super::*;
use crate::support::{BLUE, CLEAR, GREEN, RED};

const PAINTED: [&str; 2] = [
    "attribute vec4 a_position, a_color; attribute vec2 shift; varying lowp vec4 color;
    void main() { color = a_color; gl_Position = a_position + vec4(shift, 0, 0); }",
    "varying lowp vec4 color; void main() { gl_FragColor = color; }",
];
const SQUARE: [Vec2; 4] = [
    vec2(-1.0, -1.0),
    vec2(1.0, -1.0),
    vec2(-1.0, 1.0),
    Vec2::ONE,
];

fn painted(gl: &Gl) -> ProgramInfo {
    let info = create_program_info(gl, PAINTED[0], PAINTED[1]).unwrap();
    gl.use_program(&info.program);
    info
}

fn corners(gl: &Gl) -> [[u8; 4]; 2] {
    [gl.pixel(0, 0), gl.pixel(3, 3)]
}

#[test]
fn components_types_and_counts_are_guessed_as_twgl_does() {
    let gl = Gl::new();
    let arrays = arrays! {
        aTexCoord: [0, 0, 1, 0.5],
        position: [0, 0, 0, 1, 1, 1],
        vertexColour: [255_u8, 0, 0, 255, 0, 0, 0, 0],
        weights: vec![[1_i16, 2]; 2],
        id: { numComponents: 1, data: [7_u32, 8] },
        level: { size: 1, data: [1, 2], type: gl::UNSIGNED_BYTE, normalize: false },
    };
    let info = create_buffer_info_from_arrays(&gl, &arrays).unwrap();
    let found = info
        .attribs
        .iter()
        .map(|it| (it.num_components, it.ty, it.normalize));
    let expected = [
        (2, gl::FLOAT, false),
        (3, gl::FLOAT, false),
        (4, gl::UNSIGNED_BYTE, true),
        (2, gl::SHORT, false),
        (1, gl::FLOAT, false),
        (1, gl::UNSIGNED_BYTE, false),
    ];
    assert_eq!(found.collect::<Vec<_>>(), expected);
    assert_eq!((info.num_elements, info.indices.is_null()), (2, true));

    let buffer = &info.attrib("a_position").unwrap().buffer;
    let shared = arrays! { position: { buffer, num_components: 2, offset: 8 } };
    assert_eq!(
        create_buffer_info_from_arrays(&gl, shared)
            .unwrap()
            .num_elements,
        2
    );
    assert_refused(info.attrib("normal"), "\"position\"");
}

#[test]
fn arrays_constants_and_indices_draw_with_and_without_a_vertex_array() {
    for gl in both_versions() {
        let info = painted(&gl);
        let half = arrays! { position: SQUARE, color: [GREEN; 4], indices: [0_u8, 1, 2] };
        let half = create_buffer_info_from_arrays(&gl, half).unwrap();
        let array = create_vao_from_buffer_info(&gl, &info, &half).unwrap();
        let whole = arrays! { position: SQUARE, color: { value: [1, 0, 0] } };
        let whole = create_buffer_info_from_arrays(&gl, whole).unwrap();

        set_buffers_and_attributes(&gl, &info, &whole);
        draw_buffer_info_with_mode(&gl, &whole, gl::TRIANGLE_STRIP);
        assert_eq!(corners(&gl), [RED, RED]);
        match gl.as_webgl2() {
            Some(gl) => gl.bind_vertex_array(&array),
            None => {
                (gl.get_extension::<OesVertexArrayObject>().unwrap()).bind_vertex_array_oes(&array)
            }
        }
        draw_buffer_info(&gl, &half);
        assert_eq!(corners(&gl), [GREEN, RED]);

        gl.fill(CLEAR);
        let object = |buffer_info: &BufferInfo, active| DrawObject {
            program_info: info.clone(),
            buffer_info: buffer_info.clone(),
            active,
            ..Default::default()
        };
        draw_object_list(&gl, &[object(&half, true), object(&whole, false)]);
        assert_eq!(corners(&gl), [GREEN, CLEAR]);
    }
}

#[test]
fn a_divisor_lasts_only_as_long_as_its_buffer_info() {
    for gl in both_versions() {
        if gl.as_webgl2().is_none() && gl.modern::<AngleInstancedArrays>().is_none() {
            continue;
        }
        let info = painted(&gl);
        let pair = arrays! {
            position: SQUARE.map(|it| it / 2.0),
            color: { data: [RED, BLUE], divisor: 1 },
            shift: { data: [Vec2::splat(-0.5), Vec2::splat(0.5)], divisor: 1 },
        };
        let pair = create_buffer_info_from_arrays(&gl, pair).unwrap();
        set_buffers_and_attributes(&gl, &info, &pair);
        draw_buffer_info_instanced(&gl, &pair, gl::TRIANGLE_STRIP, 4, 0, 2).unwrap();
        assert_eq!(corners(&gl), [RED, BLUE]);

        let plain =
            arrays! { position: SQUARE, color: [RED, GREEN, GREEN, GREEN], shift: { value: 0 } };
        let plain = create_buffer_info_from_arrays(&gl, plain).unwrap();
        set_buffers_and_attributes(&gl, &info, &plain);
        draw_buffer_info_with_range(&gl, &plain, gl::TRIANGLES, 3, 1);
        assert_eq!(corners(&gl), [RED, GREEN]);
    }
}

#[test]
fn webgl2_feeds_integers_and_matrices() {
    let gl = webgl2();
    let vertex = "#version 300 es
        in vec4 position; in mat4 place; in ivec2 signs; in uint id; out lowp vec4 color;
        void main() { gl_Position = place * position; color = vec4(signs.y == -2, id == 9u, 0, 1); }";
    let fragment =
        "#version 300 es\nin lowp vec4 color; out lowp vec4 o; void main() { o = color; }";
    let info = create_program_info(&gl, vertex, fragment).unwrap();
    gl.use_program(&info.program);
    let mut arrays = arrays! {
        position: SQUARE,
        place: { data: [Mat4::from_translation(Vec3::X)], divisor: 1 },
        signs: { data: Int32Array([1, -2]), num_components: 2, divisor: 1 },
        id: { value: 9 },
        indices: [0_u32, 1, 2, u32::MAX, 1, 2, 3],
    };
    let buffers = create_buffer_info_from_arrays(&gl, &arrays).unwrap();
    set_buffers_and_attributes(&gl, &info, &buffers);
    draw_buffer_info_with_mode(&gl, &buffers, gl::TRIANGLE_STRIP);
    assert_eq!(corners(&gl), [CLEAR, [255, 255, 0, 255]]);

    arrays.set("signs", SQUARE);
    let floats = create_buffer_info_from_arrays(&gl, &arrays).unwrap();
    assert_explained(
        || set_buffers_and_attributes(&gl, &info, &floats),
        "`Int32Array`",
    );
}

#[test]
fn an_array_that_nearly_names_an_attribute_is_pointed_out() {
    let gl = Gl::new();
    let info = painted(&gl);
    let create = |arrays| create_buffer_info_from_arrays(&gl, arrays).unwrap();
    let near = create(arrays! { position: SQUARE, colors: [RED; 4] });
    let words = "`a_color`; rename the array `colors`";
    assert_explained(|| set_buffers_and_attributes(&gl, &info, &near), words);
    let other = create(arrays! { position: SQUARE, texcoord: SQUARE });
    assert_eq!(
        logged(|| set_buffers_and_attributes(&gl, &info, &other)),
        [""; 0]
    );
}

#[test]
fn bad_arrays_are_refused_and_nothing_is_bound() {
    let gl = webgl2();
    let (position, many) = (SQUARE, vec![Vec2::ZERO; 70_000]);
    let texture = WebGlTexture::default();
    for (arrays, words) in [
        (
            arrays! { position: [0, 0, 1, 1] },
            "4 numbers, which is not a multiple of its 3",
        ),
        (
            arrays! { position, color: [0; 12] },
            "`color` has 3 vertices of 4 components",
        ),
        (
            arrays! { position, texcoord: [0; 12] },
            "write `{ num_components",
        ),
        (
            arrays! { position, indices: [0, 1, 4] },
            "holds 4, but there are 4 vertices",
        ),
        (arrays! { position, indices: [0, -1] }, "holds -1"),
        (arrays! { position, indices: [0.5] }, "holds 0.5"),
        (
            arrays! { position: many, indices: [69_999] },
            "give the indices as u32",
        ),
        (
            arrays! { position: many, indices: [65_535] },
            "give the indices as u32",
        ),
        (arrays! { color: [0_u8, 256, 0, 0] }, "holds 256"),
        (
            arrays! { position: { data: position, components: 2 } },
            "setting `components`",
        ),
        (
            arrays! { position: { data: position, size: 0 } },
            "has 0 components",
        ),
        (
            arrays! { position: { data: position, divisor: -1 } },
            "whole number",
        ),
        (
            arrays! { position: { data: position, type: gl::RGBA } },
            "stored as RGBA",
        ),
        (arrays! { position: { size: 2 } }, "one of `data`"),
        (arrays! { position: { value: [0; 5] } }, "1 to 4 numbers"),
        (arrays! { position: texture }, "not 1 texture"),
    ] {
        assert_refused(create_buffer_info_from_arrays(&gl, arrays), words);
        assert!(gl.get_parameter(gl::ELEMENT_ARRAY_BUFFER_BINDING).is_null());
    }
}
