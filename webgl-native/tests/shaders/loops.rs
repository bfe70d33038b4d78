//! Loops that need more than the 65,535 passes that llvmpipe gives a shader.

use crate::support::{Computation, Stage, assert_computes, assert_computes_or_says, numbered};

#[test]
fn long_loops_make_every_turn() {
    for (body, turns) in [
        ("for (int i = 0; i < 65535; i++) x += u;", 65_535),
        ("for (int i = 0; i <= 1000002; i++) x += u;", 1_000_003),
        ("for (int i = 300000; i != 0; i -= 3) x += u;", 100_000),
        (
            "for (float f = 0.0; f < 50000.0; f += 0.5) x += u;",
            100_000,
        ),
        (
            "for (int i = 0; i < 40000; i++) x += u; for (int i = 0; i < 40000; i++) x += u;",
            80_000,
        ),
        (
            "for (int i = 0; i < 301; i++) for (int j = 0; j < 307; j++) x += u;",
            92_407,
        ),
        (
            "for (int i = 0; i < 50; i++) for (int j = 0; j < 50; j++) for (int k = 0; k < 50; k++) x += u;",
            125_000,
        ),
        (
            "for (int i = 0; i < 200000; i++) { if (i / 4 * 4 != i) continue; x += u; }",
            50_000,
        ),
        ("for (int i = 0; i < 1000; i++) x += hundred();", 100_000),
        (
            "for (int i = 0; i < 2000; i++) { float a[50]; x += a[i / 40] + u; a[i / 40] = u; }",
            2000,
        ),
    ] {
        let hundred =
            "float hundred() { float y; for (int i = 0; i < 100; i++) y += u; return y; }";
        assert_computes(hundred, body, &[(1, turns)]);
    }
}

#[test]
fn short_loops_in_a_long_one_need_no_passes() {
    for (inner, turns) in [
        (
            "for (int j = 0; j < 4; j++) { if (float(j) > u) break; x += u; }",
            2,
        ),
        ("for (float f = 0.0; f < 0.25; f += 0.1) x += u;", 3),
        ("if (u > 0.0) for (int j = 0; j < 1; j++) x += u;", 1),
    ] {
        let body = format!("for (int i = 0; i < 100000; i++) {{ {inner} }}");
        assert_computes("", &body, &[(1, turns * 100_000)]);
    }
    let body = "
        for (int i = 0; i < 100000; i++)
            for (int j = 0; j < 9999; j++) { if (float(j) >= u) break; x += u; }";
    assert_computes_or_says("", body, (1, 100_000), "65535 passes");
}

#[test]
fn a_float_index_that_rounds_makes_the_same_turns() {
    let indices = std::iter::successors(Some(0.0_f32), |index| Some(index + 0.001));
    let turns = indices.take_while(|&index| index < 100.0).count() as u32;
    assert_computes(
        "",
        "for (float f = 0.0; f < 100.0; f += 0.001) x += u;",
        &[(1, turns)],
    );
}

#[test]
fn a_loop_with_a_large_bound_leaves_when_it_is_told() {
    for bound in [200_000, i32::MAX] {
        for jump in ["break", "return"] {
            let body =
                format!("for (int i = 0; i < {bound}; i++) {{ if (i >= int(u)) {jump}; x++; }}");
            assert_computes("", &body, &[0, 10, 70_001, 199_999].map(|u| (u, u)));
        }
    }
}

#[test]
fn a_ray_marcher_with_large_bounds_draws() {
    let globals = "
        float scene(vec3 p) {
            float d = 1e9;
            for (int i = 0; i < 64; i++) {
                if (i > 2) break;
                d = min(d, length(p - vec3(0, 0, u + 1.0 + float(i) * 3.0)) - 1.0);
            }
            return d;
        }
        float march() {
            float t = 0.0;
            for (int i = 0; i < 1000; i++) {
                float d = scene(vec3(0, 0, t));
                if (d < 0.001) return t;
                t += d * 0.5;
            }
            return -1.0;
        }";
    let body = "
        for (int sample = 0; sample < 16; sample++)
            for (int bounce = 0; bounce < 100; bounce++) {
                x += floor(march() + 0.5);
                if (float(bounce) >= u - 6.0) break;
            }";
    assert_computes(globals, body, &[(7, 16 * 2 * 7)]);
}

#[test]
fn a_loop_that_is_cut_short_is_never_taken_for_a_result() {
    let body = "for (int i = 0; i < 2000000000; i++) { if (i / 16 >= int(u)) break; x = float(i / 16 + 1); }";
    for (stage, failed) in [
        (Stage::Fragment, [255, 0, 255, 255]),
        (Stage::Vertex, [0; 4]),
    ] {
        let computation = Computation::new(stage, "", body);
        let (gl, program) = (&computation.gl, &computation.program);
        let shaders = gl.get_attached_shaders(program).unwrap();
        let mut logs = shaders.iter().map(|shader| gl.get_shader_info_log(shader));
        match logs.any(|log| log.contains("65535 passes")) {
            true => assert_eq!(computation.pixel(1 << 22), failed),
            false => assert_eq!(computation.result(1 << 22), 1 << 22),
        }
        assert_eq!(computation.result(5), 5);
    }
    let body = "for (int i = 0; i < 2000000000; i++) x = max(x, u + float(i / 1000000));";
    assert_computes_or_says("", body, (1, 2000), "65535 passes");
}

#[test]
fn many_loops_in_a_row_compile_in_good_time() {
    let body = "for (int i = 0; i < 40; i++) x += u;";
    assert_computes("", &body.repeat(40), &[(1, 1600)]);
    let arrays = numbered(20, |n| {
        format!("float a{n}[40]; a{n}[1] = u; x += a{n}[1] + a{n}[2];")
    });
    assert_computes("", &arrays, &[(1, 20)]);
}
