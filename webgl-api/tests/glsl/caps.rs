//! What a driver's own caps change, and what they leave alone.

use webgl_api::glsl::{CompilerLimits, Diagnostics, Dialect, Environment, Shader, Stage, compile};

use crate::output::LIGHTING;
use crate::{accepted, extended};

fn capped(source: &str, stage: Stage) -> Result<Shader, Diagnostics> {
    let environment = Environment {
        compiler_limits: CompilerLimits {
            nesting: Some(8),
            loop_passes: Some(1000),
            operations: Some(10_000),
        },
        ..extended()
    };
    compile(source, stage, &environment)
}

fn vertex(body: &str) -> String {
    format!("uniform float u; void main() {{ float x = u;\n{body}\ngl_Position = vec4(x); }}")
}

#[test]
fn an_ordinary_shader_is_left_alone() {
    for (source, stage) in LIGHTING.into_iter().zip([Stage::Vertex, Stage::Fragment]) {
        let environment = Environment {
            compiler_limits: CompilerLimits {
                nesting: Some(79),
                loop_passes: Some(65_535),
                operations: Some(65_536),
            },
            ..extended()
        };
        let shaders = [
            compile(source, stage, &environment).unwrap(),
            accepted(source, stage),
        ];
        let [with_caps, without] = shaders.map(|shader| shader.emit(Dialect::Es300));
        assert_eq!(with_caps, without);
    }
}

#[test]
fn branches_are_flattened_and_loops_unrolled() {
    let bodies = [
        "if (u < 1.0) x = 1.0; else if (u < 2.0) return; else if (u < 3.0) x = 3.0;
         else x = u < 4.0 ? 4.0 : u < 5.0 ? 5.0 : 6.0;",
        "for (int i = 0; i < 2501; i++) x *= u;",
    ];
    let emit = |body| {
        capped(&vertex(body), Stage::Vertex)
            .unwrap()
            .emit(Dialect::Es300)
    };
    insta::assert_snapshot!(bodies.map(emit).join("\n"));
}

#[test]
fn only_a_driver_with_the_cap_refuses_or_warns() {
    let bodies = [
        "for (int i = 0; i < 100000000; i++) x *= u;",
        "for (int i = 0; i < 100000000; i++) { x *= u; if (x > 9.0) break; }",
        &format!(
            "x = {} u {};",
            "u > x ? u : 2.0 * (".repeat(9),
            ")".repeat(9)
        ),
        &"x = x * u + u;".repeat(4000),
    ];
    let messages = bodies.map(|body| {
        assert_eq!(accepted(&vertex(body), Stage::Vertex).info_log(), "");
        match capped(&vertex(body), Stage::Vertex) {
            Ok(shader) => shader.loop_warning().unwrap().to_string(),
            Err(error) => error.to_string(),
        }
    });
    insta::assert_snapshot!(messages.join("\n\n"));
}
