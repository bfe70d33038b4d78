use webgl_native::{helpers::*, prelude::*};

use super::*;
use crate::support::{BLUE, GREEN, RED, Rgba, WHITE};

fn value(gl: &Gl, info: &ProgramInfo, name: &str) -> Parameter {
    gl.get_uniform(&info.program, &gl.get_uniform_location(&info.program, name))
}

fn solid(gl: &Gl, color: Rgba) -> WebGlTexture {
    create_texture(gl, &color, TextureOptions::default()).unwrap()
}

const MANY: &str = "
    struct Light { vec3 color; float power[2]; };
    uniform Light one, lights[2];
    uniform float scale, weights[3]; uniform ivec2 cell; uniform bvec2 on; uniform int count;
    uniform vec4 u_color; uniform mat2 turn; uniform mat4 u_matrix; uniform vec2 places[2];
    void main() {
        vec3 lit = one.color * one.power[1] + lights[0].color + lights[1].color * lights[1].power[1];
        gl_FragColor = u_matrix * u_color * scale * weights[2] * float(count)
            + vec4(lit, 1) + vec4(turn * places[1], vec2(cell) + vec2(on));
    }";

#[test]
fn each_kind_of_value_reaches_its_uniform() {
    for gl in both_versions() {
        let info = quad(&gl, MANY);
        let (u_matrix, scale) = (Mat4::from_rotation_x(1.0), 3_usize);
        let material = uniforms! { u_color: [1, 0.5, -scale.cast_signed(), 1_u8], count: 1 };
        let mut all = uniforms! {
            u_matrix,
            scale,
            weights: vec![1.0, 2.0, 3.0],
            cell: [4.0, -5],
            on: [false, true],
            turn: Mat2::IDENTITY * 2.0,
            places: [Vec2::X, Vec2::Y],
            one: { color: Vec3::Z, power: [7, 8] },
            lights: [{ color: [1, 2, 3] }, { color: [0.25; 3] }],
            "lights[1].power[1]": 9,
            absent: 1,
            ..material
        };
        all.set("count", 6);
        assert_eq!(logged(|| set_uniforms(&info, &all)), [""; 0]);
        let floats = |it: &[f32]| Parameter::from(it);
        for (name, expected) in [
            ("u_matrix", floats(&u_matrix.to_cols_array())),
            ("u_color", floats(&[1.0, 0.5, -3.0, 1.0])),
            ("scale", 3_f32.into()),
            ("count", 6.into()),
            ("weights[2]", 3_f32.into()),
            ("cell", Parameter::from(&[4, -5][..])),
            ("on", Parameter::Bools(vec![false, true])),
            ("turn", floats(&[2.0, 0.0, 0.0, 2.0])),
            ("places[1]", floats(&[0.0, 1.0])),
            ("one.color", floats(&[0.0, 0.0, 1.0])),
            ("one.power[1]", 8_f32.into()),
            ("lights[1].color", floats(&[0.25; 3])),
            ("lights[1].power[1]", 9_f32.into()),
        ] {
            assert_eq!(value(&gl, &info, name), expected, "{name}");
        }
    }
}

#[test]
fn samplers_get_units_in_order_and_their_textures_are_bound() {
    for gl in both_versions() {
        let fragment = "uniform sampler2D first, pair[2]; uniform samplerCube sky;
            void main() { gl_FragColor = vec4(texture2D(first, vec2(0)).r,
                texture2D(pair[1], vec2(0)).g, textureCube(sky, vec3(1)).b, texture2D(pair[0], vec2(0)).a); }";
        let info = quad(&gl, fragment);
        let cube = TextureOptions {
            target: gl::TEXTURE_CUBE_MAP,
            ..Default::default()
        };
        let sky = create_texture(&gl, &[BLUE; 6], cube).unwrap();
        let (red, green) = (solid(&gl, RED), solid(&gl, GREEN));
        set_uniforms(&info, &uniforms! { sky, pair: [red, green], first: &red });
        assert_eq!(gl.drawn(), WHITE);
        for (unit, name) in (0..).zip(["first", "pair[0]", "pair[1]", "sky"]) {
            assert_eq!(value(&gl, &info, name), unit, "{name}");
        }
        set_uniforms(&info, &uniforms! { first: None });
        assert_eq!(gl.drawn(), [0, 255, 255, 255]);
    }
}

#[test]
fn webgl2_has_unsigned_numbers_oblong_matrices_and_samplers() {
    let gl = webgl2();
    let fragment = "#version 300 es
        precision highp float; uniform highp uvec2 id; uniform mat2x3 oblong; uniform sampler2D picture;
        uniform Block { vec4 inside; }; out vec4 color;
        void main() { color = texture(picture, vec2(id)) + vec4(oblong[1], 1) + inside; }";
    let info = quad(&gl, fragment);
    let (texture, sampler) = (solid(&gl, RED), gl.as_webgl2().unwrap().create_sampler());
    let all =
        uniforms! { id: [u32::MAX, 2], oblong: [Vec3::X, Vec3::Y], picture: { texture, sampler } };
    assert_eq!(logged(|| set_uniforms(&info, &all)), [""; 0]);
    assert_eq!(value(&gl, &info, "id"), Parameter::from(&[u32::MAX, 2][..]));
    let oblong = [1_f32, 0.0, 0.0, 0.0, 1.0, 0.0];
    assert_eq!(value(&gl, &info, "oblong"), Parameter::from(&oblong[..]));
    assert!(!gl.get_parameter(gl::SAMPLER_BINDING).is_null());
    set_uniforms(&info, &uniforms! { picture: texture });
    assert!(gl.get_parameter(gl::SAMPLER_BINDING).is_null());
}

#[test]
fn a_near_miss_or_a_wrong_value_is_explained_once_and_changes_nothing() {
    let gl = Gl::new();
    let info = quad(&gl, MANY);
    let texture = solid(&gl, RED);
    for (uniforms, words) in [
        (
            uniforms! { uMatrix: Mat4::ZERO },
            "did you mean `u_matrix`?",
        ),
        (uniforms! { one: { colour: Vec3::X } }, "mean `one.color`?"),
        (
            uniforms! { u_color: Vec3::ONE },
            "FLOAT_VEC4, which takes 4 numbers, but it was given 3",
        ),
        (uniforms! { u_matrix: Mat3::IDENTITY }, "takes 16 numbers"),
        (uniforms! { scale: texture }, "given 1 texture"),
        (uniforms! { places: [1, 2, 3] }, "2 numbers for each"),
        (uniforms! { count: 2.5 }, "cannot hold 2.5"),
    ] {
        assert_explained(|| set_uniforms(&info, &uniforms), words);
    }
    assert_eq!(
        value(&gl, &info, "u_color"),
        Parameter::from(&[0_f32; 4][..])
    );

    let both = uniforms! { weight: 1, weights: [1, 2, 3] };
    assert_eq!(logged(|| set_uniforms(&info, &both)), [""; 0]);
    let null = ProgramInfo::default();
    assert_explained(|| set_uniforms(&null, &both), "default");

    let other = quad(&gl, crate::support::TEXTURED);
    let unit = uniforms! { picture: 0 };
    assert_explained(|| set_uniforms(&other, &unit), "takes 1 texture");
    assert_explained(|| set_uniforms(&info, &both), "INVALID_OPERATION");
    gl.raised(gl::INVALID_OPERATION);
}

#[test]
fn options_come_before_the_link() {
    let gl = webgl2();
    let vertex = "#version 300 es\nin float a, b; out float sum; void main() { sum = a + b; }";
    let fragment = "#version 300 es\nvoid main() {}";
    let options = ProgramOptions {
        attrib_locations: &[("a", 5), ("absent", 6)],
        transform_feedback_varyings: &["sum"],
        ..Default::default()
    };
    let info = create_program_info_with(&gl, vertex, fragment, options).unwrap();
    assert_eq!(gl.get_attrib_location(&info.program, "a"), 5);
    let mode = gl.get_program_parameter(&info.program, gl::TRANSFORM_FEEDBACK_BUFFER_MODE);
    assert_eq!(mode, gl::SEPARATE_ATTRIBS);

    assert_refused(
        create_program_info_with(&Gl::new(), vertex, fragment, options),
        "WebGL 2",
    );
    assert_refused(
        create_program_info(&gl, vertex, "void main"),
        "fragment shader",
    );
    assert_refused(
        create_program_info_from_program(&gl, &gl.create_program()),
        "not linked",
    );
    let far = ProgramOptions {
        attrib_locations: &[("a", 500)],
        ..Default::default()
    };
    assert_refused(
        create_program_info_with(&gl, vertex, fragment, far),
        "location 500",
    );
    gl.raised(gl::INVALID_VALUE);
}
