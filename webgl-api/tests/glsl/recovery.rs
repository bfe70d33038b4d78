//! One compile reports every mistake, and none that only follows from another.

use webgl_api::glsl::{Stage, compile};

use crate::output::LIGHTING;
use crate::{extended, refused};

fn error_lines(source: &str) -> Vec<usize> {
    let log = refused(source, Stage::Fragment).info_log();
    let errors = log.lines().filter_map(|it| it.strip_prefix("ERROR: 0:"));
    let lines = errors.map(|it| it.split(':').next().unwrap().parse().unwrap());
    lines.collect()
}

/// Each `//!` stands for one error on its line.
#[track_caller]
fn assert_marked(source: &str) {
    let lines = (1..).zip(source.lines());
    let marked = lines.flat_map(|(number, line)| line.matches("//!").map(move |_| number));
    let mut found = error_lines(source);
    found.sort_unstable();
    let log = refused(source, Stage::Fragment).info_log();
    assert_eq!(found, Vec::from_iter(marked), "{log}");
}

#[test]
fn each_wrong_statement_is_reported() {
    assert_marked(
        "precision mediump float;
         float f(float x) { return 1; } //!
         float g() { } //!
         void main() {
             float a = 1, b = a + x; //! //!
             b = x + y * sin(z); //! //! //!
             vec3 c = vec2(a); //!
             c.w = f(a) + g(); //!
             foo(a); //!
             if (a) b = y; //! //!
             else c = a; //!
             for (int i = 0; i < int(a); i++) { //!
                 c[i] = i; //!
                 break;
             }
             for (int i = 0.0; i < 2; i++) c[i] = a; //!
             while (a < b) { a = 1; break; } //! //!
             do { a++; continue; } while (a < b); //!
             gl_FragColor = vec4(c, 1.0f); //!
         }",
    );
}

#[test]
fn a_failed_declaration_does_not_make_its_uses_errors() {
    assert_marked(
        "in vec2 uv; //!
         out vec4 color; //!
         attribute vec3 normal; //!
         struct Light { Vec3 at; float power; }; //!
         uniform Light light;
         uniform float time; //!
         const int N = 1.5; //!
         uniform vec2 points[N];
         float shade(Vec3 n) { return n.x; } //!
         void main() {
             Vec2 a = uv, b; //!
             float[2] pair; //!
             float c = shade(normal) + pair[0];
             for (int i = 0; i < N; i++) b += points[i] * a;
             color = vec4(light.power * time, b, c);
             c = true; //!
         }
         void other() { a = 1.0; } //!",
    );
    assert_marked("precision medium float; //!\n float x; void main() {}");
}

#[test]
fn a_failed_structure_leaves_nothing_behind() {
    assert_marked(
        "struct S { int a; };
         struct S { int b; }; //!
         S s;
         struct T { int a, b, c, c; }; //!
         struct U { int b; } u;
         void main() {
             u.b = 1;
             u.c = 1; //!
         }",
    );
}

#[test]
fn the_parse_finds_its_place_after_a_syntax_error() {
    assert_marked(
        "precision mediump float
         uniform float u //!
         void main() { //!
             float a = u
             a = (a + ; //! //!
             a = max(a, u; //!
             if (a > u { a = 1; } //! //!
             switch (a) { case 1: a = u; } //!
             float b[2] = { 1.0, 2.0 }; //!
             a = b[0] % 2.0; //!
             a = u
         } //!",
    );
    assert_marked("void main() {\n int a； //!\n int 颜色; //!\n }");
    assert_marked("void main() { int a; }\n a = 1; //!\n a = 2;\n }");
    assert_marked("void f() { x; //!\n void g() {} //!\n void main() { g(); }");
}

#[test]
fn errors_stop_at_their_limit() {
    let source = format!("void main() {{ {} }}", "x;".repeat(200_000));
    let log = refused(&source, Stage::Vertex).info_log();
    assert_eq!(log.lines().count(), 101);
    assert!(log.ends_with("the limit of 100 errors\n"), "{log}");
}

#[test]
fn a_word_left_out_or_cut_off_gives_few_errors() {
    let words: Vec<_> = LIGHTING[1]
        .split_inclusive([' ', '\n', '(', ')', ';'])
        .collect();
    for at in 0..words.len() {
        let (before, after) = (words[..at].concat(), words[at + 1..].concat());
        for source in [format!("{before} {after}"), before] {
            if let Err(error) = compile(&source, Stage::Fragment, &extended()) {
                let log = error.info_log();
                // Without its declaration, each use of a name is an error of its own.
                let others = log.lines().filter(|it| !it.contains("undeclared"));
                assert!(others.count() <= 3, "without {:?}:\n{log}", words[at]);
            }
        }
    }
}
