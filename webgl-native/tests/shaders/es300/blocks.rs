//! The driver reads each member of a block from where we say that it is.

use webgl_api::glsl::{self, Dialect, Environment};
use webgl_native::prelude::*;

use super::{context, running, sources};
use crate::jumps::Random;
use crate::support::Stage;

const TYPES: [&str; 9] = [
    "float", "vec2", "vec3", "vec4", "mat2", "mat2x3", "mat3x2", "mat4x3", "mat3x4",
];

/// `structs` are the names of the structures so far.
fn members(random: &mut Random, structs: &[&str], layouts: &[&str]) -> String {
    let mut pick = |all: &[&str]| all[random.below(all.len() as u32) as usize].to_owned();
    let types = [&TYPES[..], structs, structs].concat();
    let member = |at| {
        format!(
            "{} {} m{at}{};",
            pick(layouts),
            pick(&types),
            pick(&["", "", "[2]"])
        )
    };
    (0..3).map(member).collect()
}

#[test]
fn members_are_where_they_are_reported() {
    let gl = context();
    // Each float in the buffer holds its own offset.
    let offsets: Vec<_> = (0..4096).map(|at| 4.0 * at as f32).collect();
    gl.bind_buffer_base(gl::UNIFORM_BUFFER, 0, &gl.create_buffer());
    gl.buffer_data(gl::UNIFORM_BUFFER, &offsets[..], gl::STATIC_DRAW);
    for seed in crate::seeds().step_by(30) {
        let random = &mut Random(seed);
        let globals = format!(
            "struct S {{ {} }}; struct T {{ {} }}; uniform B {{ {} }};",
            members(random, &[], &[""]),
            members(random, &["S"], &[""]),
            members(random, &["S", "T"], &["", "layout(row_major)"]),
        );
        let (mut cases, mut expected) = (String::new(), Vec::new());
        for uniform in reflect(&globals) {
            let Some(place) = uniform.block else { continue };
            let (mut path, mut offset) = (uniform.name, place.offset);
            if uniform.array_size.is_some() {
                (path, offset) = (path + "[1]", offset + place.array_stride);
            }
            if place.matrix_stride > 0 {
                let column = if place.is_row_major {
                    4
                } else {
                    place.matrix_stride
                };
                (path, offset) = (path + "[1]", offset + column);
            }
            cases += &format!("case {}: x = uint({path}); break;", expected.len());
            expected.push(offset);
        }
        let body = format!("switch (n) {{ {cases} }}");
        let computation = running(&gl, &sources(Stage::Fragment, &globals, &body));
        let found: Vec<_> = (0..expected.len() as u32)
            .map(|n| computation.result(n))
            .collect();
        assert_eq!(found, expected, "{globals}");
    }
}

fn reflect(globals: &str) -> Vec<glsl::Uniform> {
    let environment = Environment {
        webgl2: true,
        ..Environment::default()
    };
    let [vertex, fragment] = sources(Stage::Fragment, globals, "");
    let vertex = glsl::compile(&vertex, glsl::Stage::Vertex, &environment).unwrap();
    let fragment = glsl::compile(&fragment, glsl::Stage::Fragment, &environment).unwrap();
    let program = glsl::link(
        &vertex,
        &fragment,
        &Default::default(),
        &environment,
        Dialect::Es300,
    );
    program.unwrap().uniforms
}
