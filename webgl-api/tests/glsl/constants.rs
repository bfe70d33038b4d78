//! The values of constant expressions.

use webgl_api::glsl::{Dialect, Stage};

use crate::accepted;

#[test]
fn constant_expressions_fold_to_their_values() {
    let prelude = "
        #define TWICE(x) ((x) + (x))
        struct Inner { int n; vec2 v; };
        struct Outer { bool b; Inner inner; };
        const Outer outer = Outer(true, Inner(3, vec2(4, 5)));
        const mat2 m = mat2(1, 2, 3, 4);";
    for (ty, expression, value) in [
        ("int", "7 / 2 - -7 / 2", "6"),
        ("int", "0x1F + 017 + TWICE(TWICE(1))", "50"),
        ("int", "2147483647 + 1", "(-2147483647 - 1)"),
        ("int", "int(-2.9) + int(true)", "-1"),
        ("int", "(1, false ? 2 : gl_MaxDrawBuffers)", "4"),
        ("float", "1.0 / 0.0", "3.4028235e38"),
        ("float", "16777216.0 + 1.0 + 1.0", "16777216.0"),
        ("float", "outer.inner.v.y * m[1][0]", "15.0"),
        (
            "float",
            "mod(-1.0, 3.0) + fract(-0.25) + sign(-0.0)",
            "2.75",
        ),
        (
            "float",
            "distance(vec2(1), vec2(4, 5)) + degrees(atan(1.0, 0.0))",
            "95.0",
        ),
        ("vec2", "m * vec2(1, 10)", "vec2(31.0, 42.0)"),
        ("vec2", "vec2(1, 10) * m", "vec2(21.0, 43.0)"),
        ("mat2", "m * mat2(0, 1, 1, 1)", "mat2(3.0, 4.0, 4.0, 6.0)"),
        (
            "mat2",
            "matrixCompMult(m, m) - 1.0",
            "mat2(0.0, 3.0, 8.0, 15.0)",
        ),
        ("mat2", "mat2(mat3(2))", "mat2(2.0, 0.0, 0.0, 2.0)"),
        ("vec3", "mat3(m)[2] + vec3(m)", "vec3(1.0, 2.0, 4.0)"),
        (
            "vec3",
            "cross(vec3(1, 2, 3), vec3(4, 5, 6)).zyy",
            "vec3(-3.0, 6.0, 6.0)",
        ),
        ("vec2", "reflect(vec2(1, -2), vec2(0, 1))", "vec2(1.0, 2.0)"),
        (
            "vec2",
            "refract(vec2(0, -1), vec2(0, 1), 0.5)",
            "vec2(0.0, -1.0)",
        ),
        (
            "vec2",
            "faceforward(vec2(1, 2), vec2(1), vec2(1))",
            "vec2(-1.0, -2.0)",
        ),
        ("vec2", "smoothstep(0.0, 2.0, vec2(1, 3))", "vec2(0.5, 1.0)"),
        (
            "vec2",
            "step(1.0, vec2(0, 1)) + mix(vec2(0), vec2(4), 0.25)",
            "vec2(1.0, 2.0)",
        ),
        (
            "bvec2",
            "not(lessThan(ivec2(1, 2), ivec2(2)))",
            "bvec2(false, true)",
        ),
        (
            "bool",
            "outer.inner == Inner(3, vec2(4, 5)) ^^ all(bvec2(1, 0))",
            "true",
        ),
    ] {
        let source = format!("{prelude} void main() {{ {ty} x = {expression}; }}");
        let text = accepted(&source, Stage::Vertex).emit(Dialect::Core330);
        assert!(
            text.contains(&format!("x = {value};")),
            "{expression}\n{text}"
        );
    }
}
