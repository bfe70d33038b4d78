//! What the specification leaves open or forbids, with what Chromium does as the right answer.

use webgl_api::glsl::{Dialect, Stage};

use crate::{accepted, linked, refused};

const EMPTY: &str = "void main() {}";

#[test]
fn a_uniforms_precision_matters_only_if_both_stages_name_it() {
    let links = |[vertex, fragment]: [&str; 2], uses: [&str; 2]| {
        let vertex = format!("{vertex} void main() {{ {} }}", uses[0]);
        let fragment = format!("{fragment} void main() {{ {} }}", uses[1]);
        linked([&vertex, &fragment], &[], Dialect::Es300).is_ok()
    };
    let uses = [["", ""], ["u;", ""], ["", "u;"], ["u;", "if (false) u;"]];
    let [unless_both, always, never] = [[true, true, true, false], [true; 4], [false; 4]];
    let structure = "uniform struct S { int a; } u;";
    for (declarations, expected) in [
        (["uniform vec3 u;", "uniform mediump vec3 u;"], unless_both),
        (["uniform int u;"; 2], unless_both),
        ([structure; 2], unless_both),
        (
            ["uniform highp sampler2D u;", "uniform sampler2D u;"],
            always,
        ),
        (["uniform vec3 u;", "uniform highp vec4 u;"], never),
    ] {
        let found = uses.map(|uses| links(declarations, uses));
        assert_eq!(found, expected, "{declarations:?}");
    }
}

#[test]
fn parameters_and_fields_can_have_their_length_on_their_type() {
    for on_type in [
        "float f(float[2] a) { return a[1]; } void main() { float a[2]; f(a); }",
        "void f(out highp float[1 + 1] a) {} void main() { float a[2]; f(a); }",
        "struct S { float[2] a, b; }; void main() { S s; s.b[1] = 1.0; }",
        "struct S { int n; }; struct T { S[2] s; }; void f(S[2] s) {} void main() { T t; f(t.s); }",
        "uniform sampler2D s[2]; void f(sampler2D[2] s) {} void main() { f(s); }",
    ] {
        accepted(on_type, Stage::Vertex);
    }
    for (source, message) in [
        ("void f(float[2] a[2]) {}", "arrays of arrays"),
        ("struct S { float[2] a[2]; };", "arrays of arrays"),
        ("void f(float[] a) {}", "needs a length"),
        ("uniform float[2] a;", "only a parameter or a field"),
        ("void f() { float[2] a; }", "only a parameter or a field"),
        ("float[2] f();", "only a parameter or a field"),
    ] {
        let log = refused(&format!("{source} {EMPTY}"), Stage::Vertex).info_log();
        assert!(log.contains(message), "{log}");
    }
}

#[test]
fn what_only_dead_code_reads_is_not_active() {
    let is_active = |body: &str| {
        let fragment = format!(
            "precision highp float; uniform samplerCube s; varying vec4 v;
             #define READ textureCube(s, v.xyz)
             #define OUT gl_FragColor
             vec4 read() {{ return READ; }}
             void main() {{ OUT = v; {body} }}"
        );
        let vertex = "varying vec4 v; void main() {}";
        let program = linked([vertex, &fragment], &[], Dialect::Es300).unwrap();
        assert_eq!(
            program.fragment_source.contains("_us"),
            !program.uniforms.is_empty()
        );
        !program.uniforms.is_empty()
    };
    for dead in [
        "if (false) OUT = READ;",
        "if (true) OUT = v; else OUT = READ;",
        "OUT = false ? READ : v;",
        "return; OUT = READ;",
        "discard; OUT = READ;",
        "if (true) return; OUT = READ;",
        "for (int i = 0; i < 2; i++) { break; OUT = READ; }",
        "for (int i = 0; i < 2; i++) { continue; OUT = READ; }",
        "READ;",
        "s;",
        "vec4 x = READ; vec4 y = x * 2.0;",
        "if (false) OUT = read();",
    ] {
        assert!(!is_active(dead), "{dead}");
    }
    for live in [
        "if (false && READ.x > 0.0) OUT = v;",
        "if (v.x > 0.0) return; else return; OUT = READ;",
        "for (int i = 0; i < 0; i++) OUT = READ;",
        "vec4 x; x = READ;",
        "vec4 x = READ; x = v; OUT = x;",
        "bool no = false; if (no) OUT = READ;",
        "OUT = READ * 0.0;",
        "read();",
        "if (READ.x > 0.0) {}",
    ] {
        assert!(is_active(live), "{live}");
    }
}

#[test]
fn unbound_attributes_take_the_first_gap_in_the_order_of_their_declarations() {
    let locations = |types: &[&str], bindings: &[(&str, u32)]| {
        let (mut declarations, mut uses) = (String::new(), String::new());
        for (n, ty) in types.iter().enumerate() {
            declarations += &format!("attribute {ty} a{n};");
            uses = format!("gl_Position.x += float(a{n}); {uses}");
        }
        let vertex = format!(
            "attribute float dead; {declarations} void main() {{ {uses} float x = dead; }}"
        );
        let program = linked([&vertex, EMPTY], bindings, Dialect::Es300).unwrap();
        Vec::from_iter(program.attributes.iter().map(|it| it.location))
    };
    assert_eq!(
        locations(&["vec2", "mat2", "vec3", "float"], &[]),
        [0, 1, 3, 4]
    );
    assert_eq!(
        locations(&["float", "mat2", "float", "float"], &[("a3", 1)]),
        [0, 2, 4, 1]
    );
    assert_eq!(
        locations(&["mat3", "float", "float", "float"], &[("a3", 2)]),
        [3, 0, 1, 2]
    );
    assert_eq!(locations(&["float", "float"], &[("dead", 0)]), [0, 1]);
    // Here that order leaves no room, and Chromium gives up.
    assert_eq!(
        locations(&["float", "mat4", "float"], &[("a2", 4)]),
        [5, 0, 4]
    );
}

#[test]
fn a_nul_ends_the_source() {
    for end in [
        "\0",
        "\n\0",
        "\0\0",
        "\0\n",
        "//\0",
        "\n#if 1\n#endif\0",
        "\n#define A\0",
    ] {
        assert_eq!(
            accepted(&format!("{EMPTY}{end}"), Stage::Vertex).info_log(),
            ""
        );
    }
    let log = accepted(&format!("{EMPTY}\0 junk"), Stage::Vertex).info_log();
    assert!(
        log.starts_with("WARNING: 0:1: ") && log.contains("NUL"),
        "{log}"
    );
    assert!(
        refused("void main() {\0}", Stage::Vertex)
            .info_log()
            .contains("NUL")
    );
    accepted(
        "/* \0 */\n#if 0\n\0 #endif\n#endif\nvoid main() {}",
        Stage::Vertex,
    );
}

#[test]
fn constants_that_are_not_numbers_fold_as_in_chromium() {
    let cases: [(f32, &[&str]); 6] = [
        (
            f32::MAX,
            &[
                "1. / 0.",
                "1e39",
                "1e38 * 10.",
                "exp(100.)",
                "length(vec2(1e30))",
            ],
        ),
        (
            f32::MIN,
            &[
                "-1. / 0.",
                "1. / -0.",
                "0. / 0.",
                "1e39 - 1e39",
                "0. / 0. + 1.",
                "mod(1., 0.)",
                "sin(1e39)",
                "min(0. / 0., 1.)",
                "max(0. / 0., 1.)",
                "abs(0. / 0.)",
            ],
        ),
        (
            0.0,
            &[
                "sqrt(-1.)",
                "inversesqrt(0.)",
                "log(0.)",
                "log2(0.)",
                "pow(-2., 2.)",
                "pow(0., 0.)",
                "asin(2.)",
                "acos(2.)",
                "atan(0., 0.)",
                "normalize(vec2(0)).x",
                "smoothstep(1., 0., .25)",
                "clamp(.5, 1., 0.)",
                "sign(0. / 0.)",
                "float(0. / 0. == 0. / 0.)",
            ],
        ),
        (
            1.0,
            &[
                "min(1., 0. / 0.)",
                "max(1., 0. / 0.)",
                "step(0. / 0., 1.)",
                "float(bool(0. / 0.))",
            ],
        ),
        (0.25, &["clamp(0. / 0., .25, 1.)"]),
        (
            i32::MIN as f32,
            &["float(int(0. / 0.))", "float(int(1. / 0.))"],
        ),
    ];
    for (value, expressions) in cases {
        for expression in expressions {
            let source = format!("void main() {{ gl_PointSize = {expression}; }}");
            let text = accepted(&source, Stage::Vertex).emit(Dialect::Core330);
            assert!(
                text.contains(&format!("gl_PointSize = {value:?};")),
                "{expression}\n{text}"
            );
        }
    }
}
