//! Shaders at and past the documented limits, on a 2 MB stack.

use std::fmt::Write;

use webgl_api::glsl::{CompilerLimits, Dialect, Environment, Stage, compile};

use crate::{accepted, refused};

fn on_small_stack(test: fn()) {
    let thread = std::thread::Builder::new().stack_size(2 << 20).spawn(test);
    thread.unwrap().join().unwrap();
}

fn numbered(count: usize, line: impl Fn(usize) -> String) -> String {
    (1..=count).map(line).collect()
}

fn in_main(body: &str) -> String {
    let globals = "uniform int u[2]; uniform bool b; int f(int x) { return x; }";
    format!("{globals}\n#define ID(x) x\nvoid main() {{ int x;\n{body}\n}}")
}

const LOOPS: [&str; 5] = ["", "for (int i = 0; i < 1; i++) ", ";", "", ""];

/// Every construct that can hold itself: what comes before, the openings, the middle, the closings
/// and what comes after.
const NESTINGS: [[&str; 5]; 14] = [
    ["", "(", "x", ")", ";"],
    ["", "- ", "x", "", ";"],
    ["", "f(", "x", ")", ";"],
    ["", "int(", "x", ")", ";"],
    ["", "u[", "x", "]", ";"],
    ["", "x = ", "x", "", ";"],
    ["", "b ? x : ", "x", "", ";"],
    ["", "ID(", "x", ")", ";"],
    ["", "{", "", "}", ""],
    ["", "if (b) {", "", "}", ""],
    ["", "if (b) x++; else ", ";", "", ""],
    LOOPS,
    ["#if ", "(", "1", ")", "\n#endif"],
    ["#if ", "!", "1", "", "\n#endif"],
];

fn nested([before, open, middle, close, after]: [&str; 5], depth: usize) -> String {
    let (open, close) = (open.repeat(depth), close.repeat(depth));
    in_main(&format!("{before}{open}{middle}{close}{after}"))
}

fn call_chain(length: usize, calls: &str) -> String {
    let function = |n: usize| {
        format!(
            "void f{n}() {{ {} }}",
            calls.replace('#', &(n - 1).to_string())
        )
    };
    let chain = numbered(length, function);
    format!("void f0() {{ 1; }} {chain} void main() {{ f{length}(); }}")
}

#[track_caller]
fn assert_past_limit(source: &str, expected: &str) {
    let log = refused(source, Stage::Vertex).info_log();
    assert!(log.contains(expected), "{log}");
}

#[test]
fn the_deepest_shaders_compile() {
    on_small_stack(|| {
        let sum = "x + ".repeat(509);
        let sources = NESTINGS
            .map(|nesting| nested(nesting, if nesting == LOOPS { 16 } else { 250 }))
            .into_iter()
            .chain([
                nested(["", "if (b) {", &format!("x = {sum} x;"), "}", ""], 250),
                in_main(&format!("vec2 v; v = v{};", ".yx".repeat(509))),
                call_chain(254, "f#();"),
                nested(
                    [
                        "for (int i = 0; i < 150000; i++)",
                        "if (b) {",
                        &format!("x = {sum} x;"),
                        "}",
                        "",
                    ],
                    250,
                ),
                nested(
                    ["for (int i = 0; i < 150000; i++)", "{", "x++;", "}", ""],
                    250,
                ),
            ]);
        let capped = Environment {
            compiler_limits: CompilerLimits {
                nesting: Some(79),
                loop_passes: Some(65_535),
                operations: None,
            },
            ..Environment::default()
        };
        for source in sources {
            let text = accepted(&source, Stage::Vertex).emit(Dialect::Es100);
            assert!(text.contains("void main() {"));
            match compile(&source, Stage::Vertex, &capped) {
                Ok(shader) => assert!(shader.emit(Dialect::Es100).contains("void main() {")),
                Err(error) => assert!(error.to_string().contains("79 levels"), "{error}"),
            }
        }
    });
}

#[test]
fn deeper_shaders_are_refused() {
    on_small_stack(|| {
        for nesting in NESTINGS {
            assert_past_limit(&nested(nesting, 260), "limit of 256 levels");
            assert_past_limit(&nested(nesting, 50_000), "limit");
        }
        assert_past_limit(&nested(LOOPS, 250), "loops nest too deeply");
        assert_past_limit(&in_main(&"x + ".repeat(100_000)), "limit of 512 levels");
        assert_past_limit(&call_chain(10_000, "f#();"), "limit of 256 functions");
    });
}

#[test]
fn long_flat_constructs_need_no_stack() {
    on_small_stack(|| {
        let aliases = numbered(20_000, |n| format!("#define M{n} M{}\n", n - 1));
        let conditionals = "#if 1\n".repeat(20_000) + &"#endif\n".repeat(20_000);
        let source = format!("{aliases}{conditionals} int M0; void main() {{ M20000 = 7; }}");
        assert!(
            accepted(&source, Stage::Vertex)
                .emit(Dialect::Es300)
                .contains("M0 = 7;")
        );
    });
}

#[test]
fn shaders_that_grow_exponentially_are_refused() {
    for seed in ["", "1;", &"x".repeat(256)] {
        let doubling = numbered(60, |n| format!("#define M{n} M{0} M{0}\n", n - 1));
        assert_past_limit(
            &format!("#define M0 {seed}\n{doubling} M60"),
            "macros expanded",
        );
    }
    let arguments = format!("#define D(x) x x\n{}1{}", "D(".repeat(60), ")".repeat(60));
    assert_past_limit(&arguments, "macros expanded");
    assert_past_limit(&call_chain(60, "f#(); f#();"), "calls inlined");

    let mut constants = String::from("const mat4 c0 = mat4(1);");
    let mut ty = String::from("mat4");
    for level in 1..=4 {
        let fields = numbered(10, |n| format!("{ty} f{n};"));
        let values = vec![format!("c{}", level - 1); 10].join(",");
        ty = format!("S{level}");
        write!(
            constants,
            "struct {ty} {{ {fields} }}; const {ty} c{level} = {ty}({values});"
        )
        .unwrap();
    }
    assert_past_limit(&constants, "expand past the limit");
    let samplers = "uniform sampler2D s[100000];
        void main() { for (int i = 0; i < 2; i++) texture2D(s[i], vec2(0)); }";
    assert_past_limit(samplers, "expand past the limit");
}

#[test]
fn sizes_are_limited() {
    let padded = |length: usize| "void main() {}".to_owned() + &" ".repeat(length - 14);
    accepted(&padded(4 << 20), Stage::Vertex);
    assert_past_limit(&padded((4 << 20) + 1), "the limit is 4194304");

    let named = |length| in_main(&format!("int {};", "n".repeat(length)));
    accepted(&named(256), Stage::Vertex);
    assert_past_limit(&named(257), "WebGL allows 256");

    accepted(&in_main("vec4 a[65536];"), Stage::Vertex);
    assert_past_limit(&in_main("vec4 a[65537];"), "limit for one variable");
    assert_past_limit(&in_main("mat4 a[2147483647];"), "limit for one variable");
    assert_past_limit(&in_main(&"{ vec4 a[65536]; }".repeat(17)), "scalars in all");
    assert_past_limit(
        &format!("void f(int{});", ", int".repeat(255)),
        "255 parameters",
    );
}

#[test]
fn what_a_driver_folds_counts_for_less() {
    let repeated = |start: &str, condition: &str, count| {
        let steps = format!("if ({condition}) v += vec4(0.5);").repeat(count);
        in_main(&format!("vec4 v = vec4({start}); {steps} gl_Position = v;"))
    };
    accepted(&repeated("1", "true", 40_000), Stage::Vertex);
    assert_past_limit(&repeated("u[0]", "true", 40_000), "operations");
    assert_past_limit(&repeated("1", "b", 4000), "branches");
}
