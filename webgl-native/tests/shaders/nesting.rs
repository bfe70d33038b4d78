//! Code that nests deeper than llvmpipe's 80 levels, as written or as the driver rewrites it.

use crate::support::{assert_computes, assert_computes_or_says, numbered};

const BRANCHES: [(u32, u32); 5] = [(1, 1), (79, 79), (81, 81), (100, 100), (120, 120)];
/// Too much for the driver to turn its branch into a selection.
const HEAVY: &str = "float heavy(float n) { return floor(n + 0.5 + 0.1 * sin(sin(sin(sin(sin(sin(sin(sin(sin(u * n)))))))))); }";

#[test]
fn a_chain_of_else_if_takes_the_right_branch() {
    let chain = numbered(120, |n| format!("if (u <= {n}.0) x = {n}.0; else "));
    assert_computes("", &(chain.clone() + "x = 999.0;"), &BRANCHES);
    assert_computes("", &(chain + "x = 999.0;"), &[(121, 999)]);
    let chain = numbered(250, |n| {
        format!("if (++x >= u) {{ float y = {n}.0; x += y; }} else ")
    });
    assert_computes("", &(chain + ";"), &[(3, 6), (240, 480)]);
}

#[test]
fn nested_branches_run_in_order() {
    let open = numbered(150, |n| format!("if (u >= {n}.0) {{ x += 1.0;"));
    let close = "x += 1000.0; } else x += 500000.0;".repeat(150);
    assert_computes("", &(open + &close), &[(100, 600_100), (150, 150_150)]);
}

#[test]
fn runs_of_jumps_leave_at_the_right_one() {
    let run = |jump: &str| numbered(120, |n| format!("x += 1.0; if (u <= {n}.0) {jump};"));
    assert_computes("", &run("return"), &BRANCHES);
    assert_computes(
        &format!("float f() {{ {} return 0.0; }}", run("return x")),
        "x = f();",
        &BRANCHES,
    );
    for jump in ["break", "return"] {
        let body = format!("for (int i = 0; i < 50; i++) {{ {} }}", run(jump));
        assert_computes("", &body, &BRANCHES);
    }
    let body = format!("for (int i = 0; i < 50; i++) {{ {} }}", run("continue"));
    assert_computes("", &body, &BRANCHES.map(|(u, x)| (u, x * 50)));
}

#[test]
fn chains_of_choices_evaluate_only_what_they_must() {
    let chain = numbered(120, |n| format!("u <= {n}.0 ? (x += {n}.0) : "));
    assert_computes("", &format!("{chain} 0.0;"), &BRANCHES);
    let chain = numbered(120, |n| {
        format!("u <= {n}.0 ? sqrt({0}.0 + u / 999.0) : ", n * n)
    });
    assert_computes(&format!("float g = {chain} 0.0;"), "x = g;", &BRANCHES);
    for link in ["++x < u && (", "++x >= u || ("] {
        let body = format!("{} true {};", link.repeat(120), ")".repeat(120));
        assert_computes("", &body, &BRANCHES);
    }
}

#[test]
fn nesting_adds_up_through_calls() {
    let function = |n: u32| {
        let chain = "if (++x >= u) return; ".repeat(30);
        format!("void f{n}() {{ {chain} f{}(); }}", n - 1)
    };
    let globals = format!("void f0() {{}} {}", numbered(4, function));
    assert_computes(&globals, "f4();", &BRANCHES);
}

#[test]
fn short_loops_that_the_driver_unrolls_add_their_turns() {
    let chain = "if (++x >= u) x += 0.0; else ".repeat(70);
    let body = format!(
        "float a[32]; {chain} for (int i = 0; i < 32; i++) {{ if (++x + a[i] >= u) break; x = heavy(x); }}"
    );
    assert_computes(HEAVY, &body, &[(75, 75), (90, 90), (100, 100)]);
}

#[test]
fn what_cannot_be_flattened_is_refused() {
    let function = |n: u32| format!("void f{n}() {{ if (++x < u) f{}(); }}", n - 1);
    let globals = format!("void f0() {{}} {}", numbered(120, function));
    assert_computes_or_says(&globals, "f120();", (100, 100), "levels");
}
