//! GLSL ES 3.00 on the real driver.

mod blocks;
mod builtins;
mod control;
mod guarantees;
mod workarounds;

use webgl_api::glsl::{self, Dialect, Environment, Workarounds};
use webgl_native::{Backend, create_canvas_with, prelude::*};

use crate::support::{Computation, POINT, STAGES, Stage};

const START: &str = "#version 300 es\nprecision highp float; precision highp int;";

/// Two shaders that show `x`, a `uint` below 2²⁴, after `body` has computed it from `int n`.
fn sources(stage: Stage, globals: &str, body: &str) -> [String; 2] {
    let code = format!(
        "uniform float u; int n; uint x; {globals}
         void compute() {{ {body} }}
         vec4 color() {{
             n = int(u);
             compute();
             return vec4(uvec3(x) >> uvec3(16, 8, 0) & 255u, 255) / 255.0;
         }}"
    );
    match stage {
        Stage::Vertex => [
            format!("{START} {code} out vec4 v; void main() {{ {POINT} v = color(); }}"),
            format!("{START} in vec4 v; out vec4 c; void main() {{ c = v; }}"),
        ],
        Stage::Fragment => [
            format!("{START} void main() {{ {POINT} }}"),
            format!("{START} {code} out vec4 c; void main() {{ c = color(); }}"),
        ],
    }
}

#[track_caller]
fn running(gl: &WebGl2RenderingContext, [vertex, fragment]: &[String; 2]) -> Computation {
    let program = create_program_from_sources(gl, vertex, fragment);
    let program = program.unwrap_or_else(|error| panic!("{error}\n{vertex}\n{fragment}"));
    gl.use_program(&program);
    let gl = WebGlRenderingContext::clone(gl);
    Computation { gl, program }
}

/// GL ES 2 cannot back WebGL 2, so where that is forced these tests use desktop GL.
fn context() -> WebGl2RenderingContext {
    let on_desktop_gl = |_| create_canvas_with(Backend::Gl, 1, 1).get_context2();
    create_canvas(1, 1)
        .get_context2()
        .or_else(on_desktop_gl)
        .unwrap()
}

/// Checks in both stages what `x` is for each `n`.
#[track_caller]
fn assert_computes(globals: &str, body: &str, cases: &[(u32, u32)]) {
    for stage in STAGES {
        let computation = running(&context(), &sources(stage, globals, body));
        for &(n, x) in cases {
            assert_eq!(
                computation.result(n),
                x,
                "{stage:?}, n = {n}: {globals:.300} {body:.300}"
            );
        }
    }
}

/// What another driver would be given, as shaders that this one can run.
fn translated(sources: &[String; 2], dialect: Dialect, workarounds: Workarounds) -> [String; 2] {
    let environment = Environment {
        webgl2: true,
        workarounds,
        ..Environment::default()
    };
    let [vertex, fragment] = [(0, glsl::Stage::Vertex), (1, glsl::Stage::Fragment)]
        .map(|(at, stage)| glsl::compile(&sources[at], stage, &environment).unwrap());
    let program = glsl::link(
        &vertex,
        &fragment,
        &Default::default(),
        &environment,
        dialect,
    )
    .unwrap();
    [program.vertex_source, program.fragment_source].map(|text| {
        text.replace("#version 330 core", START)
            .replace("webgl_", "own_")
            .replace("_uu", "u")
    })
}
