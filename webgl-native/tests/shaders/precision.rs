//! `mediump` and `lowp` are as precise as `highp`.

use webgl_native::prelude::*;

use crate::support::{Computation, POINT, STAGES, Stage};

#[test]
fn every_kind_of_variable_tells_2049_from_2048() {
    let cases = [
        ("uniform P float a;", "x = a - u;"),
        ("", "P float b = u + 1.0; x = b - u;"),
        ("", "P int b = int(u) * 64 + 1; x = float(b - int(u) * 64);"),
        (
            "struct S { P vec2 f[2]; };",
            "S s; s.f[1].y = u + 1.0; x = s.f[1].y - u;",
        ),
        (
            "P float f(P float a, out P float b) { b = a + 2.0; return a + 1.0; }",
            "P float b; P float c = f(u, b); x = b - c;",
        ),
        ("const P float C = 2049.0;", "x = C - u;"),
    ];
    for stage in STAGES {
        for precision in ["lowp ", "mediump "] {
            for case in cases {
                let [globals, body] = <[_; 2]>::from(case).map(|it| it.replace("P ", precision));
                let computation = Computation::new(stage, &globals, &body);
                computation.set("a", 2049.0);
                assert_eq!(computation.result(2048), 1, "{stage:?}: {globals} {body}");
            }
        }
    }
}

#[test]
fn varyings_and_built_in_variables_are_precise() {
    let cases = [
        ("v = u + 1.0;", "gl_FragColor = vec4(v - u);"),
        (
            "gl_PointSize = u; gl_PointSize += 1.0; v = gl_PointSize - 2048.0; gl_PointSize = 4.0;",
            "gl_FragColor = vec4(v);",
        ),
        (
            "",
            "gl_FragColor = vec4(u); gl_FragColor += 1.0; gl_FragColor -= 2048.0;",
        ),
        (
            "",
            "gl_FragColor = vec4(fract(gl_FragCoord.x * 4099.0) * 2.0);",
        ),
        (
            "",
            "gl_FragColor = vec4(fract(gl_PointCoord.x * 4099.0) * 2.0);",
        ),
    ];
    for (vertex, fragment) in cases {
        let head = "precision lowp float; uniform float u; varying float v;";
        let computation = Computation::of_sources(
            &format!("{head} void main() {{ {POINT} {vertex} }}"),
            &format!("{head} void main() {{ {fragment} }}"),
        );
        let pixel = computation.unwrap().pixel(2048);
        assert_eq!(pixel, [255; 4], "{vertex} {fragment}");
    }
}

#[test]
fn a_sampler_keeps_the_bits_of_a_float_texture() {
    for stage in STAGES {
        let body = "x = texture2D(map, vec2(0.5)).x - 2048.0;";
        let computation = Computation::new(stage, "uniform lowp sampler2D map;", body);
        let gl = &computation.gl;
        gl.get_extension::<OesTextureFloat>().unwrap();
        gl.bind_texture(gl::TEXTURE_2D, &gl.create_texture());
        for filter in [gl::TEXTURE_MIN_FILTER, gl::TEXTURE_MAG_FILTER] {
            gl.tex_parameteri(gl::TEXTURE_2D, filter, gl::NEAREST);
        }
        let (format, texel) = (gl::RGBA, [2049.0_f32; 4]);
        gl.tex_image_2d(
            gl::TEXTURE_2D,
            0,
            format,
            1,
            1,
            0,
            format,
            gl::FLOAT,
            &texel,
        );
        assert_eq!(computation.result(0), 1, "{stage:?}");
    }
}

#[test]
fn a_depth_packed_into_bytes_comes_back() {
    let body = "
        vec4 bytes = fract(u / 1048576.0 * vec4(1, 256, 65536, 16777216));
        bytes -= bytes.gbaa * vec4(vec3(1.0 / 256.0), 0);
        x = dot(bytes, 1.0 / vec4(1, 256, 65536, 16777216)) * 1048576.0;";
    let computation = Computation::new(Stage::Fragment, "", body);
    for depth in [1, 524_289, 1_000_003] {
        assert_eq!(computation.result(depth), depth);
    }
}

#[test]
fn every_precision_is_reported_as_the_highest() {
    let gl = create_canvas(1, 1).get_context().unwrap();
    for stage in [gl::VERTEX_SHADER, gl::FRAGMENT_SHADER] {
        let format = |ty| gl.get_shader_precision_format(stage, ty).unwrap();
        assert_eq!(format(gl::HIGH_FLOAT).precision, 23);
        for [low, medium, high] in [
            [gl::LOW_FLOAT, gl::MEDIUM_FLOAT, gl::HIGH_FLOAT],
            [gl::LOW_INT, gl::MEDIUM_INT, gl::HIGH_INT],
        ] {
            assert_eq!([format(low), format(medium)], [format(high); 2]);
        }
    }
}
