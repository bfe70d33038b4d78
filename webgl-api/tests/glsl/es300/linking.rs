//! What a program reports, and why it may not link.

use webgl_api::glsl::{Capture, Dialect, Program, VariableType};

use super::{link_parts, link_sources, shader};

const EMPTY: [&str; 2] = ["", ""];

#[track_caller]
fn linked(vertex: [&str; 2], fragment: [&str; 2]) -> Result<Program, String> {
    link_parts(vertex, fragment, &[], &Capture::default())
}

/// The example of `std140` in the specification of `ARB_uniform_buffer_object`.
#[test]
fn blocks_are_laid_out_by_std140() {
    let globals = "
        struct F { int d; bvec2 e; };
        struct O { uvec3 j; vec2 k; float l[2]; vec2 m; mat3 n[2]; };
        uniform B { float a; vec2 b; vec3 c; F f; float g; float h[2]; mat2x3 i; O o[2]; };";
    let program = linked([globals, ""], EMPTY).unwrap();
    let offsets: Vec<_> = program
        .uniforms
        .iter()
        .map(|it| it.block.unwrap().offset)
        .collect();
    assert_eq!(
        offsets,
        [
            0, 8, 16, 32, 40, 48, 64, 96, 128, 144, 160, 192, 208, 304, 320, 336, 368, 384
        ]
    );
    assert_eq!(program.uniform_blocks[0].data_size, 480);
    let last = program.uniforms.last().unwrap();
    assert_eq!((last.name.as_str(), last.array_size), ("o[1].n", Some(2)));
    assert_eq!(
        last.block.map(|it| (it.array_stride, it.matrix_stride)),
        Some((48, 16))
    );
}

#[test]
fn every_block_is_listed_with_its_stages() {
    let shared = "layout(row_major) uniform A { vec3 v; float f; mat2x4 m[2]; } a[2];";
    let fragment = format!("uniform int u; uniform C {{ bool c; }}; {shared} out int o;");
    let program = linked([shared, ""], [&fragment, "o = u;"]).unwrap();
    let blocks: Vec<_> = (program.uniform_blocks.iter())
        .map(|it| {
            (
                &*it.name,
                &*it.driver_name,
                it.data_size,
                &*it.uniforms,
                it.in_vertex_shader,
                it.in_fragment_shader,
            )
        })
        .collect();
    assert_eq!(
        blocks,
        [
            ("A[0]", "_bA[0]", 144, &[1, 2, 3][..], true, true),
            ("A[1]", "_bA[1]", 144, &[1, 2, 3], true, true),
            ("C", "_bC", 16, &[4], false, true),
        ]
    );
    let uniforms: Vec<_> = (program.uniforms.iter())
        .map(|it| {
            (
                &*it.name,
                it.block.map(|it| (it.index, it.offset, it.is_row_major)),
            )
        })
        .collect();
    assert_eq!(
        uniforms,
        [
            ("u", None),
            ("A.v", Some((0, 0, false))),
            ("A.f", Some((0, 12, false))),
            ("A.m", Some((0, 16, true))),
            ("c", Some((2, 0, false))),
        ]
    );
}

#[test]
fn a_layout_beats_a_binding_and_inactive_attributes_keep_their_places() {
    let vertex = [
        "in float idle; in mat2x4 m; layout(location = 2) in uint fixedly; in int bound;",
        "gl_Position = m[gl_InstanceID] + vec4(fixedly, bound, 0, 0);",
    ];
    let link = |bindings| link_parts(vertex, EMPTY, bindings, &Capture::default());
    let program = link(&[("fixedly", 9), ("bound", 7)]).unwrap();
    let found: Vec<_> = program
        .attributes
        .iter()
        .map(|it| (&*it.name, it.location))
        .collect();
    assert_eq!(found, [("m", 3), ("fixedly", 2), ("bound", 7)]);
    assert_eq!(program.builtin_attributes[0].name, "gl_InstanceID");
    assert!(
        link(&[("idle", 2)])
            .unwrap_err()
            .contains("both bound to location 2")
    );
}

#[test]
fn declared_outputs_count_as_written() {
    let globals = "layout(location = 2) out uvec2 a[2]; layout(location = 0) out vec4 b;
                   layout(location = 0, index = 1) out vec4 c;";
    let program = linked(EMPTY, [globals, ""]).unwrap();
    assert_eq!(
        (program.color_outputs, program.secondary_output),
        (0b1101, true)
    );
    let found: Vec<_> = program
        .outputs
        .iter()
        .map(|it| (it.ty, it.location, it.index, it.array_size))
        .collect();
    let (uvec2, vec4) = (VariableType::UVec2, VariableType::Vec4);
    assert_eq!(
        found,
        [
            (uvec2, 2, 0, Some(2)),
            (vec4, 0, 0, None),
            (vec4, 0, 1, None)
        ]
    );
}

fn capturing(names: &[&str], separately: bool) -> Result<Program, String> {
    let globals = "out vec2 a[3]; flat out struct S { int n; } s; out mat4 m[4], q[2];
                   out float idle;";
    let varyings = names.iter().map(|&name| name.to_owned()).collect();
    link_parts(
        [globals, "s.n = 1;"],
        EMPTY,
        &[],
        &Capture {
            varyings,
            separately,
        },
    )
}

#[test]
fn captured_varyings_are_kept_and_start_at_zero() {
    let program = capturing(&["gl_PointSize", "a", "s.n", "q[1]"], false).unwrap();
    let found: Vec<_> = program
        .captured
        .iter()
        .map(|it| (&*it.driver_name, it.ty, it.size))
        .collect();
    use VariableType::{Float, Int, Mat4, Vec2};
    assert_eq!(
        found,
        [
            ("gl_PointSize", Float, 1),
            ("_va", Vec2, 3),
            ("_vs._mn", Int, 1),
            ("_vq[1]", Mat4, 1)
        ]
    );
    let text = program.vertex_source;
    for part in [
        "out vec2 _va[3];",
        "_va[webgl_i] = vec2(0.0);",
        "gl_PointSize = 0.0;",
    ] {
        assert!(text.contains(part) && !text.contains("idle"), "{text}");
    }
}

#[test]
fn link_errors_name_their_cause() {
    let disagreements = [
        ("uniform B { int n; };", "uniform B { int n; };"),
        ("uniform B { float a; };", "uniform B { float b; };"),
        (
            "uniform B { mat2 m; };",
            "uniform B { layout(row_major) mat2 m; };",
        ),
        ("uniform B { float a; } b;", "uniform B { float a; };"),
        (
            "uniform B { float a; } b[2];",
            "uniform B { float a; } b[3];",
        ),
        ("uniform B { float a; };", "uniform C { float a; };"),
        ("uniform B { float a[1025]; };", ""),
        ("uniform B { float a; } b[13];", ""),
        ("flat out float v;", "in float v;"),
        ("out struct S { float a; } v;", "in struct S { vec2 a; } v;"),
        ("layout(location = 15) in mat2 a;", ""),
    ]
    .map(|(vertex, fragment)| linked([vertex, ""], [fragment, ""]));
    let others = [
        linked(
            ["", "gl_ClipDistance[2] = 0.0;"],
            ["", "gl_ClipDistance[0];"],
        ),
        link_sources(
            [&shader("", ""), "void main() {}"],
            &[],
            &Capture::default(),
            Dialect::Es300,
        ),
        capturing(&["b"], false),
        capturing(&["a[3]"], false),
        capturing(&["s"], false),
        capturing(&["a[1]", "a"], false),
        capturing(&["m", "idle"], false),
        capturing(&["a"], true),
        capturing(&["a[0]", "a[1]", "a[2]", "idle", "gl_Position"], true),
    ];
    let errors: Vec<_> = disagreements
        .into_iter()
        .chain(others)
        .map(Result::unwrap_err)
        .collect();
    insta::assert_snapshot!(errors.join("\n"));
}
