//! Agreement between stages, and reflection.

use webgl_api::glsl::{Dialect, Program, VariableType};

use crate::linked;
use crate::output::LIGHTING;

const EMPTY: &str = "void main() {}";

fn program(sources: [&str; 2], bindings: &[(&str, u32)]) -> Program {
    linked(sources, bindings, Dialect::Es300).unwrap()
}

#[test]
fn reflection_lists_the_active_variables_under_the_users_names() {
    let program = program(LIGHTING, &[("normal", 0), ("unused", 0)]);
    let attributes = program.attributes.iter();
    let attributes: Vec<_> = attributes
        .map(|it| (&*it.name, it.ty, it.location))
        .collect();
    assert_eq!(
        attributes,
        [
            ("position", VariableType::Vec3, 1),
            ("normal", VariableType::Vec3, 0),
            ("bone", VariableType::Float, 2),
        ]
    );
    let uniforms = program.uniforms.iter();
    let uniforms: Vec<_> = uniforms
        .map(|it| (&*it.name, &*it.driver_name, it.array_size))
        .collect();
    assert_eq!(
        uniforms,
        [
            ("bones", "_ubones", Some(4)),
            ("projection", "_uprojection", None),
            ("lights[0].position", "_ulights[0]._mposition", None),
            ("lights[0].color", "_ulights[0]._mcolor", None),
            ("lights[1].position", "_ulights[1]._mposition", None),
            ("lights[1].color", "_ulights[1]._mcolor", None),
            ("exposure", "_uexposure", None),
        ]
    );
}

#[test]
fn what_only_an_uncalled_function_uses_is_not_active() {
    let vertex = "attribute float a; uniform float u; float f() { return a + u; } void main() {}";
    let program = program([vertex, EMPTY], &[]);
    assert_eq!((program.attributes, program.uniforms), (vec![], vec![]));
}

#[test]
fn a_matrix_attribute_takes_a_location_for_each_column() {
    let sources = [
        "attribute vec4 v; attribute mat4 m; void main() { gl_Position = m * v; }",
        EMPTY,
    ];
    assert_eq!(program(sources, &[("v", 2)]).attributes[1].location, 3);
    let error = |bindings| {
        linked(sources, bindings, Dialect::Es300)
            .unwrap_err()
            .to_string()
    };
    assert!(error(&[("m", 1), ("v", 4)]).contains("both bound to location 4"));
    assert!(error(&[("m", 5)]).contains("MAX_VERTEX_ATTRIBS"));
}

#[test]
fn color_outputs_tell_which_draw_buffers_are_written() {
    let buffers = "#extension GL_EXT_draw_buffers : enable\n";
    let dual = "#extension GL_EXT_blend_func_extended : enable\n";
    for (directive, body, expected) in [
        (buffers, "", (0, false)),
        ("", "gl_FragColor = vec4(1);", (1, false)),
        ("", "gl_FragData[0] = vec4(1);", (1, false)),
        (buffers, "gl_FragColor = vec4(1);", (0b1111, false)),
        (buffers, "gl_FragData[2] = vec4(1);", (0b1111, false)),
        (dual, "gl_SecondaryFragColorEXT = vec4(1);", (0, true)),
    ] {
        let program = program(
            [EMPTY, &format!("{directive}void main() {{ {body} }}")],
            &[],
        );
        assert_eq!(
            (program.color_outputs, program.secondary_output),
            expected,
            "{body}"
        );
    }
}

#[test]
fn link_errors_name_the_disagreement() {
    let messages = [
        ["uniform float u;", "uniform mediump float u;", "u;"],
        ["uniform vec2 u[2];", "uniform highp vec2 u[3];", ""],
        [
            "uniform struct S { bool a; } u;",
            "uniform struct S { bool b; } u;",
            "",
        ],
        [
            "uniform struct S { int a; } u;",
            "uniform struct S { int a; } u;",
            "u;",
        ],
        ["varying vec2 v;", "varying lowp vec3 v;", ""],
        ["", "varying lowp vec3 v;", "v;"],
        ["invariant varying vec2 v;", "varying lowp vec2 v;", ""],
        ["", "invariant gl_FragCoord;", ""],
        ["varying float v[9];", "varying lowp float v[9];", "v[0];"],
        [
            "",
            "uniform sampler2D s[9];",
            "gl_FragColor = texture2D(s[0], vec2(0));",
        ],
    ]
    .map(|[vertex, fragment, body]| {
        let used = if body == "u;" { body } else { "" };
        let vertex = format!("{vertex} void main() {{ {used} }}");
        let fragment = format!("{fragment} void main() {{ {body} }}");
        let error = linked([&vertex, &fragment], &[], Dialect::Es300).unwrap_err();
        error.to_string()
    });
    insta::assert_snapshot!(messages.join("\n"));
}
