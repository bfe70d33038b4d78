//! The newer constructs at and past the documented limits, on a 2 MB stack.

use webgl_api::glsl::{CompilerLimits, Dialect, Environment, Stage, compile};

use super::{shader, webgl2};

/// The length of the output, or the log, on a driver with caps and on one without.
fn outcomes(globals: &str, body: &str) -> [Result<usize, String>; 2] {
    let source = shader(&format!("uniform bool b; int x; {globals}"), body);
    let capped = CompilerLimits {
        nesting: Some(79),
        loop_passes: Some(65_535),
        operations: None,
    };
    let run = move || {
        [capped, CompilerLimits::default()].map(|compiler_limits| {
            let shader = compile(
                &source,
                Stage::Vertex,
                &Environment {
                    compiler_limits,
                    ..webgl2()
                },
            );
            shader
                .map(|it| it.emit(Dialect::Es300).len())
                .map_err(|it| it.info_log())
        })
    };
    let thread = std::thread::Builder::new().stack_size(2 << 20).spawn(run);
    thread.unwrap().join().unwrap()
}

#[test]
fn nesting_is_bounded() {
    let sum = format!("x = {}x;", "x + ".repeat(509));
    for ([before, open, middle, close, after], depth) in [
        (
            ["", "switch (x) { case 1: if (b) break; ", &*sum, "}", ""],
            125,
        ),
        (
            [
                "switch (x) { default: ",
                "if (b) { if (b) break; ",
                &sum,
                "}",
                "}",
            ],
            248,
        ),
        (["", "for (int i; b; ) ", &sum, "", ""], 125),
        (["", "do ", &sum, " while (b);", ""], 125),
        (["x = ", "int[](", "x", ")[0]", ";"], 250),
        (["x = ", "int[", "1", "](1)[0]", ";"], 250),
    ] {
        let nested = |depth| {
            format!(
                "{before}{}{middle}{}{after}",
                open.repeat(depth),
                close.repeat(depth)
            )
        };
        for outcome in outcomes("", &nested(depth)) {
            let log = outcome.err().unwrap_or_default();
            let is_too_much = log.contains("loops nest") || log.contains("limit of 512");
            assert!(log.is_empty() || is_too_much, "{open}: {log}");
        }
        for outcome in outcomes("", &nested(20_000)) {
            assert!(
                outcome.unwrap_err().contains("limit of 256 levels"),
                "{open}"
            );
        }
    }
}

#[test]
fn a_long_switch_does_not_nest() {
    let cases: String = (0..1000)
        .map(|n| format!("case {n}: x = {n}; break;"))
        .collect();
    let labels: String = (0..5000).map(|n| format!("case {n}:")).collect();
    let breaks = "if (b) break; x++;".repeat(1000);
    for body in [
        cases,
        labels + "x++; default: x--;",
        format!("default: {breaks}"),
    ] {
        for outcome in outcomes("", &format!("switch (x) {{ {body} }}")) {
            outcome.unwrap();
        }
    }
}

#[test]
fn a_table_is_written_once() {
    let table = format!("const int t[] = int[]({}0);", "12345, ".repeat(4000));
    for outcome in outcomes(&table, &"x = t[x];".repeat(1000)) {
        assert!(outcome.unwrap() < 100_000);
    }
    for outcome in outcomes(&table, &"t == t;".repeat(1000)) {
        assert!(outcome.unwrap_err().contains("expand past the limit"));
    }
}
