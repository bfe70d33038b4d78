//! Long shaders draw, on the 2 MiB stack of a test's thread, or are refused.

use crate::support::{Computation, STAGES, assert_computes, numbered};

/// `levels` functions that each call the one before `calls` times.
fn call_tree(levels: u32, calls: usize) -> String {
    let function = |n: u32| {
        let nested = format!("f{}(", n - 1).repeat(calls);
        format!(
            "float f{n}(float y) {{ return {nested}y{}; }}",
            ")".repeat(calls)
        )
    };
    format!(
        "float f0(float y) {{ return y * u + 1.0; }} {}",
        numbered(levels, function)
    )
}

#[test]
fn dependent_statements_draw() {
    let chain = numbered(2500, |n| format!("float x{n} = x{} * u + 1.0;", n - 1));
    assert_computes(
        "",
        &format!("float x0 = u; {chain} x = x2500;"),
        &[(1, 2501)],
    );
    assert_computes(
        &format!("float x0 = u; {chain}"),
        "x = x2500;",
        &[(1, 2501)],
    );
    let chain = numbered(1000, |n| {
        format!("float x{n} = max(min(x{}, u + {n}.0), u * {n}.0);", n - 1)
    });
    assert_computes(
        "",
        &format!("float x0 = u; {chain} x = x1000;"),
        &[(2, 2000)],
    );
}

#[test]
fn chains_through_calls_draw() {
    assert_computes(&call_tree(0, 0), &"x = f0(x);".repeat(2500), &[(1, 2500)]);
    assert_computes(&call_tree(12, 2), "x = f12(x);", &[(1, 4096)]);
    assert_computes(&call_tree(7, 3), "x = f7(x);", &[(1, 2187)]);
}

#[test]
fn what_the_driver_would_choke_on_is_refused() {
    let in_loops = numbered(30, |n| {
        format!(
            "void f{n}() {{ for (int i = 0; i < 1; i++) f{}(); }}",
            n - 1
        )
    });
    let cases = [
        (call_tree(16, 2), "x = f16(x);".to_owned()),
        (call_tree(20, 2), "x = f20(x);".to_owned()),
        (call_tree(10, 3), "x = f10(x);".to_owned()),
        (
            format!("void f0() {{ x += u; }} {in_loops}"),
            "f30();".to_owned(),
        ),
        (String::new(), "x = x * u + 1.0;".repeat(50_000)),
        (String::new(), "if (x > u) x = u;".repeat(4000)),
        (String::new(), "vec4 a[65536]; x = a[1].x;".to_owned()),
    ];
    for (globals, body) in cases {
        for stage in STAGES {
            let error = Computation::try_new(stage, &globals, &body).err().unwrap();
            assert!(error.contains("passes the limit of"), "{error:.500}");
        }
    }
}
