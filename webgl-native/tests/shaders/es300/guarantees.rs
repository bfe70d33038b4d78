//! The emitter's guarantees, read back from a drawn pixel.

use super::{assert_computes, context, running, sources};
use crate::support::{STAGES, Stage};

#[test]
fn everything_starts_at_zero() {
    let globals = "
        struct S { uvec2 a[2]; mat2x3 m; };
        S global[2];
        uint[2] fall(bool early) { if (early) return uint[](5u, 6u); }";
    let body = "
        for (int turn; turn < n; turn++) {
            switch (turn) { case 0: uint skipped = 7u; break; default: x += skipped; }
            uint fresh[2];
            x += fresh[turn] + global[turn].a[1].y + uint(global[1].m[turn].z) + fall(n > 9)[1];
            fresh[1] = 8u;
        }
        x++;";
    assert_computes(globals, body, &[(2, 1), (10, 61)]);
}

#[test]
fn a_float_that_is_too_large_becomes_a_high_integer_as_on_a_gpu() {
    let cases = [(1, 0x40), (2, 0x7F), (4000, 0x7F)];
    assert_computes("", "x = uint(ivec2(1, u * 1073741824.0).y >> 24);", &cases);
    let cases = [(3, 0xC0), (4, 0xFF), (4000, 0xFF)];
    assert_computes("", "x = uvec2(vec3(u * 1073741824.0)).y >> 24;", &cases);
}

#[test]
fn an_output_that_is_not_written_is_zero() {
    let [vertex, _] = sources(Stage::Fragment, "", "");
    let fragment = "#version 300 es\nout lowp vec4 c[1]; void main() { c[0].g = 1.0; }";
    let computation = running(&context(), &[vertex, fragment.to_owned()]);
    assert_eq!(computation.pixel(0), [0, 255, 0, 0]);
}

#[test]
fn indices_are_clamped() {
    let globals = "const uint TABLE[] = uint[](1u, 2u, 3u);";
    let body = "
        uvec2 v;
        v[n - 5] = 100u;
        x = TABLE[n - 5] + 10u * TABLE[uint(n - 5)] + v.y;";
    assert_computes(
        globals,
        body,
        &[(0, 31), (5, 11), (6, 122), (1_000_000, 133)],
    );
}

#[test]
fn effects_happen_once_and_in_order() {
    let globals = "int[2] next() { x = x * 10u + 1u; return int[](n++, 0); }";
    let body = "
        int a[2];
        int length = (a = next()).length() + next().length();
        switch (next()[0]) { case 1: x = 0u; case 2: case 3: x = x * 10u + uint(length); }
        float whole;
        modf(u + 7.5, whole);
        x = x * 10u + uint(whole);";
    assert_computes(globals, body, &[(0, 11_147), (2, 1119)]);
}

#[test]
fn a_loop_with_no_known_bound_is_right_or_shows_that_it_is_not() {
    let body = "while (n-- > 0) x = (x * 5u + 1u) % 9973u;";
    let expected = |n| (0..n).fold(0, |x, _| (x * 5 + 1) % 9973);
    assert_computes("", body, &[0, 3, 60_000].map(|n| (n, expected(n))));
    for stage in STAGES {
        let [red, green, blue, alpha] =
            running(&context(), &sources(stage, "", body)).pixel(99_999);
        let sign = match stage {
            Stage::Vertex => [0; 4],
            Stage::Fragment => [255, 0, 255, 255],
        };
        let is_right = u32::from_be_bytes([0, red, green, blue]) == expected(99_999);
        assert!(is_right || [red, green, blue, alpha] == sign, "{stage:?}");
    }
}

#[test]
fn many_loops_in_a_row_compile_and_run() {
    assert_computes(
        "",
        &"for (int i = 0; i < n; i++) x += uint(i);".repeat(40),
        &[(0, 0), (4, 240)],
    );
    assert_computes(
        "",
        &"{ int i = n; do x++; while (--i > 0); }".repeat(40),
        &[(3, 120)],
    );
}
