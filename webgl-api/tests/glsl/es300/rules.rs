//! What compiles, and what does not.

use webgl_api::glsl::{Environment, Stage, compile};

use super::{shader, webgl2};

#[test]
fn the_language_is_accepted_without_a_warning() {
    for (globals, body) in [
        (
            "",
            "uint a = 0xFFu << 2 ^ ~1u % 3U; a >>= 1; a &= uint(1.5f); ivec2 b = ivec2(1) << a;",
        ),
        (
            "uniform mat2x3 m;",
            "mat3 a = m * transpose(m); vec2 b = a[0] * m; mat3x3 c = a;",
        ),
        (
            "float[2] f(float[2] a) { return a; }",
            "float a[] = float[](1., 2.), b[2] = f(a); a == b;",
        ),
        (
            "struct S { int a[2]; };",
            "S[] s = S[1](S(int[2](1, 2))); int n[s[0].a.length()];",
        ),
        (
            "struct S { int a; };",
            "S a, b = a.a > 0 ? a : S(1); float[2](1., 2.)[a.a];",
        ),
        (
            "uniform int n;",
            "int i; for (i = n; ; i *= 2) { do i--; while (i > 9); if (i < 3) break; }",
        ),
        (
            "uniform int n;",
            "for (int i = 0, j; i < n; i++, j--) while (bool more = j > i) j--;",
        ),
        (
            "",
            "for (int i = 0; i < 4; i++) i++; for (uint i = 3u; i >= 0u; i--) break;",
        ),
        (
            "uniform uint n;",
            "switch (n) { default: int a; case 1u: case 2u: a++; break; case 3u:; }",
        ),
        (
            "layout(row_major) uniform; uniform B { mat2 m; } b[2];",
            "(b[1]).m[b.length() - 1];",
        ),
        (
            "layout(std140) uniform B { layout(column_major) uniform mat2 m; };",
            "m; { int m; }",
        ),
        (
            "void f(); void f(); void f() {} vec4 texture2D(int packed) { return vec4(0); }",
            "",
        ),
        (
            "flat in ivec2 i; smooth centroid in struct { mat2 m; } s; invariant out vec4 c;",
            "",
        ),
        (
            "layout(location = 1u) out uvec2 c[2]; layout(location = 0, index = 1) out int d;",
            "",
        ),
        (
            "uniform lowp sampler2DShadow s;",
            "float a = textureOffset(s, vec3(0), ivec2(-8, 7), 1.);",
        ),
        (
            "precision lowp usampler3D; uniform usampler3D s;",
            "uvec4 a = texelFetch(s, textureSize(s, 0), 0);",
        ),
        (
            "layout(depth_less) out float gl_FragDepth;",
            "gl_FragDepth = gl_ClipDistance[7];",
        ),
        (
            "in float gl_CullDistance[2]; uniform int n;",
            "gl_CullDistance[n]; gl_SampleMask[0] = 1;",
        ),
        (
            "noperspective sample in vec2 v[2];",
            "interpolateAtSample(v[1], gl_SampleID);",
        ),
        (
            "#if __VERSION__ != 300u || defined(GL_EXT_frag_depth)\n#error\n#endif",
            "fwid\\\nth(1.);",
        ),
    ] {
        match compile(&shader(globals, body), Stage::Fragment, &webgl2()) {
            Ok(shader) => assert_eq!(shader.info_log(), ""),
            Err(error) => panic!("{error}"),
        }
    }
}

#[track_caller]
fn assert_refused(stage: Stage, cases: &[(&str, &str, &str)]) {
    for (globals, body, expected) in cases {
        let Err(error) = compile(&shader(globals, body), stage, &webgl2()) else {
            panic!("this should not compile: {globals} {body}");
        };
        let log = error.info_log();
        assert!(
            log.contains(expected) && log.lines().count() == 1,
            "{error}"
        );
    }
}

#[test]
fn each_wrong_statement_gets_one_error() {
    assert_refused(
        Stage::Fragment,
        &[
            ("", "4294967296;", "32 bits"),
            ("", "1u + 1;", "`uint` and `int`"),
            ("", "1 << ivec2(1);", "`int` and `ivec2`"),
            ("", "~1.0;", "does not apply"),
            ("", "mat2x3(1) * mat2x3(1);", "does not apply"),
            ("", "float a[];", "needs a length"),
            ("", "float[2] a[2];", "arrays of arrays"),
            ("", "float[3](1., 2.);", "3 element(s)"),
            ("", "int a[1]; true ? a : a;", "no `void`, array"),
            ("", "const int a = (1, 2);", "must be a constant"),
            ("", "modf(1.5, 1.0);", "constant cannot be changed"),
            ("", "vec2(0).length();", "only an array"),
            ("", "switch (1.0) { default: break; }", "`int`"),
            ("", "switch (1) { case 1u: break; }", "`uint`"),
            ("", "switch (1) { case 1: case 1: break; }", "already has"),
            ("", "switch (1) { int a; case 1: a++; }", "must start with"),
            ("", "switch (1) { case 1: }", "needs a statement"),
            ("", "switch (1) { case 1: continue; }", "only in a loop"),
            ("", "switch (1) { case 1: { case 2: ; } }", "directly in"),
            ("", "int a; switch (1) { case a: break; }", "constant"),
            ("", "do { int a; } while (a > 0);", "undeclared"),
            ("", "for (int i; ; ) { int i; }", "already declared"),
            (
                "uniform sampler2D s[2];",
                "for (int i = 0; i < 2; i++) texture(s[i], vec2(0));",
                "constant indices",
            ),
            ("out vec4 c[2]; uniform int n;", "c[n];", "constant indices"),
            (
                "uniform B { int n; } b[2];",
                "b[b[0].n].n;",
                "constant indices",
            ),
            ("uniform B { int n; } b;", "b == b;", "only the members"),
            ("uniform B { int n; };", "n++;", "cannot be changed"),
            (
                "uniform sampler2D s;",
                "textureOffset(s, vec2(0), ivec2(8));",
                "from -8 to 7",
            ),
            (
                "uniform lowp samplerCubeShadow s;",
                "textureLod(s, vec4(0), 0.);",
                "no overload",
            ),
            ("uniform int n;", "gl_ClipDistance[n];", "no length yet"),
            ("", "gl_ClipDistance[8];", "8 such distances"),
            (
                "",
                "gl_ClipDistance[4] + gl_CullDistance[3];",
                "gl_MaxCombinedClipAndCullDistances",
            ),
            (
                "in vec2 v;",
                "interpolateAtCentroid(v + v);",
                "an `in` variable",
            ),
        ],
    );
}

#[test]
fn each_wrong_declaration_gets_one_error() {
    assert_refused(
        Stage::Fragment,
        &[
            ("uniform float u; float g = u;", "", "only from a constant"),
            (
                "int sin(int x) { return x; }",
                "",
                "built-in function has this name",
            ),
            ("uniform sampler3D s;", "", "no default precision"),
            ("in bool b;", "", "has a `bool`"),
            ("struct S { int a; }; in S s;", "", "cannot be interpolated"),
            (
                "struct S { float a; }; in S s[2];",
                "",
                "array of structures",
            ),
            ("invariant in float v;", "", "only an output"),
            ("in flat int v;", "", "out of order"),
            ("flat out int c;", "", "interpolated"),
            ("out mat2 c;", "", "only a number"),
            ("out vec4 c, d;", "", "needs a location"),
            (
                "layout(location = 3) out vec4 c[2];",
                "",
                "MAX_DRAW_BUFFERS, which is 4",
            ),
            (
                "layout(location = 1) out vec4 c; layout(location = 0) out vec4 d[2];",
                "",
                "already has",
            ),
            (
                "layout(location = 1, index = 1) out vec4 c;",
                "",
                "DUAL_SOURCE",
            ),
            (
                "layout(std140) uniform float u;",
                "",
                "only a uniform block",
            ),
            (
                "layout(packed) uniform B { int n; };",
                "n;",
                "only the `std140`",
            ),
            (
                "uniform B { sampler2D s; int n; } b;",
                "b.n;",
                "cannot hold a sampler",
            ),
            ("uniform B { int n; }; int B;", "", "already declared"),
            ("in B { float n; } b;", "b.n;", "only `uniform` blocks"),
            (
                "#extension GL_OES_sample_variables : enable",
                "",
                "before any code",
            ),
            ("#pragma STDGL invariant(all)", "", "only a vertex shader"),
        ],
    );
    assert_refused(
        Stage::Vertex,
        &[
            ("in float a[2];", "", "cannot be an array"),
            ("in bvec2 a;", "", "only a number"),
            ("centroid in float a;", "", "interpolated"),
            ("out uint v;", "", "cannot be interpolated"),
            (
                "uniform sampler2D s;",
                "texture(s, vec2(0), 1.0);",
                "only a fragment shader",
            ),
            ("out float gl_ClipDistance[9];", "", "8 at most"),
            ("", "gl_VertexID = 1;", "cannot be changed"),
        ],
    );
}

#[test]
fn older_shaders_follow_the_rules_of_the_context() {
    let name = |length| format!("float {}; void main() {{}}", "x".repeat(length));
    let require = |name| format!("#extension GL_{name} : require\nvoid main() {{}}");
    for (source, in_webgl1, in_webgl2) in [
        (name(257), false, true),
        (name(1024), false, true),
        (name(1025), false, false),
        (require("OES_standard_derivatives"), true, false),
        (require("EXT_draw_buffers"), true, false),
        (require("ANGLE_multi_draw"), true, true),
        (require("OES_sample_variables"), false, false),
        (
            "float uint, layout, round; void main() {}".to_owned(),
            true,
            true,
        ),
        ("void main() { while (false); }".to_owned(), false, false),
        (shader("", ""), false, true),
    ] {
        for (webgl2, expected) in [(false, in_webgl1), (true, in_webgl2)] {
            let environment = Environment {
                webgl2,
                ..super::webgl2()
            };
            let compiles = compile(&source, Stage::Vertex, &environment).is_ok();
            assert_eq!(compiles, expected, "WebGL 2 is {webgl2}: {source:.80}");
        }
    }
}
