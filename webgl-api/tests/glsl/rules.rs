//! What compiles, and what does not.

use webgl_api::glsl::{Environment, Stage, compile};

use crate::{accepted, refused};

/// A shader with some globals, and with `body` in `main`.
fn shader(globals: &str, body: &str) -> String {
    format!("precision mediump float;\n{globals}\nvoid main() {{\n{body}\n}}")
}

#[test]
fn the_language_is_accepted() {
    for (globals, body) in [
        ("struct S { int n; };", "S S = S(1); { int S = S.n; }"),
        (
            "int sin(int x) { return x; }",
            "float y = sin(float(sin(1)));",
        ),
        (
            "void f(float[2]); void f(float a[2]) {}",
            "float a[(1, 2)]; f(a);",
        ),
        (
            "uniform struct { float x; } u; float g = u.x;",
            "float, a = g;",
        ),
        ("", "if (true) int a = 1; else int a = 2;"),
        (
            "",
            "for (float x = 1.0; x != 0.0; x -= 0.5) { { float x = 2.0; x++; } }",
        ),
        (
            "#define f(x) f\\\nloat(x)\n#if 0\n$ \"\n#elif 1 || U\n#endif",
            "f(1);",
        ),
        (
            "#line 7 3",
            "float a[__LINE__ == 8 && __FILE__ == 3 ? 1 : -1];",
        ),
        (
            "",
            "gl_FragDepthEXT = 0.0;\n#extension GL_EXT_frag_depth : enable",
        ),
    ] {
        accepted(&shader(globals, body), Stage::Fragment);
    }
}

#[test]
fn each_rule_gives_its_own_error() {
    let nested = "struct A { int x; }; struct B { A x; }; struct C { B x; }; struct D { C x; };";
    for (globals, body, message) in [
        ("", "while (true) {}", "only `for` loops"),
        ("", "int i; for (i = 0; i < 2; i++) {}", "declaring one"),
        (
            "",
            "for (int i = 1; i < 9; i *= 2) {}",
            "the step of a loop",
        ),
        ("", "for (int i = 0; i < 2; i++) i = 1;", "index of a loop"),
        (
            "void f(out int x) {}",
            "for (int i = 0; i < 2; i++) f(i);",
            "index of a loop",
        ),
        (
            "",
            "for (int i = 0; i < 2; i++) { int i; }",
            "already declared",
        ),
        (
            "uniform vec4 u[2]; uniform int n;",
            "u[n];",
            "constants and loop indices",
        ),
        ("", "vec2 v; v[2];", "out of range"),
        ("", "gl_FragData[1] = vec4(0);", "out of range"),
        ("", "gl_FragData[0] = gl_FragColor;", "cannot use both"),
        (
            "void f(); void g() { f(); } void f() { g(); }",
            "",
            "recursion",
        ),
        ("void f();", "f();", "has no body"),
        ("float f() {}", "", "never returns"),
        (
            "float sin(float x) { return x; }",
            "",
            "built-in function already",
        ),
        ("float webgl_x;", "", "reserved"),
        ("float a__b;", "", "reserved"),
        ("float half;", "", "reserved"),
        (nested, "struct E { D x; };", "only 4 levels"),
        ("", "float a[2], b[2]; a = b;", "cannot be assigned"),
        ("uniform sampler2D s;", "s == s;", "cannot be compared"),
        ("", "vec2 v; v.xx = v;", "repeats a component"),
        ("varying float v;", "v = 1.0;", "an input"),
        ("varying float v; float g = v;", "", "a global variable"),
        (
            "uniform float u;",
            "const float c = u;",
            "constant expression",
        ),
        ("", "vec2(1, 2, 3);", "too many arguments"),
        ("", "mediump bool b;", "cannot have a precision"),
        ("invariant gl_FrontFacing;", "", "cannot be invariant"),
        (
            "uniform sampler2D s;",
            "texture2DLod(s, vec2(0), 0.0);",
            "only a vertex shader",
        ),
        ("#define D defined(X)\n#if D\n#endif", "", "out of a macro"),
        ("#define A 1\n#define A 2", "", "another definition"),
        ("#extension all : disable", "", "only before any code"),
        ("#version 100", "", "must come before"),
        ("#if 1", "", "no #endif"),
    ] {
        let log = refused(&shader(globals, body), Stage::Fragment).info_log();
        assert!(log.contains(message), "{globals} {body}\n{log}");
    }
}

#[test]
fn a_vertex_shader_indexes_uniforms_freely_but_not_samplers() {
    let globals = "uniform vec4 u[2]; uniform sampler2D s[2]; attribute float a;";
    accepted(&shader(globals, "u[int(a)];"), Stage::Vertex);
    refused(&shader(globals, "s[int(a)];"), Stage::Vertex);
    refused(&shader(globals, "vec4 v; v[int(a)];"), Stage::Vertex);
}

#[test]
fn an_extension_needs_both_the_context_and_the_directive() {
    let directive = "#extension GL_OES_standard_derivatives : enable";
    let call = "gl_FragColor = dFdx(gl_FragCoord);";
    accepted(&shader(directive, call), Stage::Fragment);
    refused(&shader("", call), Stage::Fragment);
    let plain = |body| {
        compile(
            &shader(directive, body),
            Stage::Fragment,
            &Environment::default(),
        )
    };
    assert!(plain(call).is_err());
    assert!(plain("").unwrap().info_log().starts_with("WARNING: 0:2: "));
}

#[test]
fn highp_follows_the_environment() {
    let environment = Environment {
        fragment_precision_high: false,
        ..Environment::default()
    };
    let guarded = "#ifdef GL_FRAGMENT_PRECISION_HIGH\nhighp float x;\n#endif";
    assert!(compile(&shader(guarded, ""), Stage::Fragment, &environment).is_ok());
    assert!(compile(&shader("highp float x;", ""), Stage::Fragment, &environment).is_err());
}

#[test]
fn uniforms_must_pack_into_sixteen_rows() {
    for (uniforms, fits) in [
        (&[("vec4", 16)][..], true),
        (&[("float", 17)], false),
        (&[("vec3", 16), ("float", 16)], true),
        (
            &[("vec2", 16), ("vec2", 10), ("float", 6), ("float", 6)],
            true,
        ),
        (&[("vec2", 16), ("vec2", 10), ("float", 7)], false),
        (&[("mat2", 8), ("float", 1)], false),
        (
            &[("mat3", 5), ("vec2", 1), ("vec2", 1), ("float", 15)],
            true,
        ),
    ] {
        let (mut globals, mut body) = (String::new(), String::new());
        for (index, (ty, length)) in uniforms.iter().enumerate() {
            globals += &format!("uniform {ty} u{index}[{length}];");
            body += &format!("u{index}[0];");
        }
        let compiles = |body| compile(&shader(&globals, body), Stage::Fragment, &crate::extended());
        assert_eq!(compiles(&body).is_ok(), fits, "{globals}");
        assert!(compiles("").is_ok(), "unused uniforms take no room");
    }
}
