//! The values of constant expressions.

use webgl_api::glsl::{Dialect, Stage, compile};

use super::{shader, webgl2};

#[test]
fn constant_expressions_fold_to_their_values() {
    let prelude = "
        struct S { int a[2]; uint b; };
        const S s[] = S[](S(int[](1, 2), 3u), S(int[](4, 5), 6u));
        const mat2x3 m = mat2x3(1, 2, 3, 4, 5, 6);";
    for (ty, expression, value) in [
        (
            "uvec4",
            "uvec4(0u - 1u, -2, 7u / 0u, 0xFFFFFFFFu * 0xFFFFFFFFu)",
            "uvec4(4294967295u, 4294967294u, 4294967295u, 1u)",
        ),
        (
            "ivec4",
            "ivec4(0xFFFFFFFEu, -8 >> 1, 1 << 32, 7 % 4)",
            "ivec4(-2, -4, 0, 3)",
        ),
        (
            "uvec2",
            "uvec2(0x80000000u >> 31, ~0u & 6u | 1u ^ 8u)",
            "uvec2(1u, 15u)",
        ),
        ("int", "s[1].a[0] + s.length() + int(s[0] != s[1])", "7"),
        ("vec3", "m * vec2(1, 10)", "vec3(41.0, 52.0, 63.0)"),
        ("vec2", "vec3(1, 10, 100) * m", "vec2(321.0, 654.0)"),
        ("mat2", "transpose(m) * m", "mat2(14.0, 32.0, 32.0, 77.0)"),
        (
            "mat3x2",
            "mat3x2(m)",
            "mat3x2(1.0, 2.0, 4.0, 5.0, 0.0, 0.0)",
        ),
        (
            "mat3x2",
            "outerProduct(vec2(1, 2), vec3(1, 3, 5))",
            "mat3x2(1.0, 2.0, 3.0, 6.0, 5.0, 10.0)",
        ),
        (
            "mat2",
            "inverse(mat2(1, 2, 3, 4))",
            "mat2(-2.0, 1.0, 1.5, -0.5)",
        ),
        (
            "float",
            "determinant(mat3(2, 0, 1, 1, 3, 2, 1, 1, 4))",
            "18.0",
        ),
        (
            "vec3",
            "vec3(roundEven(2.5), trunc(-1.5), mix(1.0, 2.0, true))",
            "vec3(2.0, -1.0, 2.0)",
        ),
        ("ivec2", "clamp(abs(ivec2(-9, 1)), 2, 5)", "ivec2(5, 2)"),
        ("uint", "packHalf2x16(vec2(1, -2))", "3221240832u"),
        ("uint", "packSnorm2x16(vec2(-2, 0.5))", "1073774593u"),
        (
            "vec2",
            "unpackUnorm2x16(0xFFFF0000u) + unpackSnorm2x16(0x8000u)",
            "vec2(-1.0, 1.0)",
        ),
        (
            "int",
            "floatBitsToInt(intBitsToFloat(-5) * 0.0 == 0.0 ? 0.0 : -2.0)",
            "-1073741824",
        ),
        ("float", "-1e40", "uintBitsToFloat(0xff800000u)"),
        (
            "int",
            "gl_MinProgramTexelOffset + gl_MaxVertexOutputVectors",
            "8",
        ),
    ] {
        let source = shader(
            &format!("{prelude} flat out {ty} v;"),
            &format!("v = {expression};"),
        );
        let shader = compile(&source, Stage::Vertex, &webgl2()).unwrap_or_else(|it| panic!("{it}"));
        let text = shader.emit(Dialect::Es300);
        assert!(
            text.contains(&format!("_vv = {value};")),
            "{expression}\n{text}"
        );
    }
}
