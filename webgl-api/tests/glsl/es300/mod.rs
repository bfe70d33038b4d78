//! GLSL ES 3.00, and what WebGL 2 changes for 1.00.

mod constants;
mod diagnostics;
mod limits;
mod linking;
mod output;
mod rules;

use std::collections::BTreeMap;

use webgl_api::glsl::{
    Capture, Dialect, Environment, Extensions, Program, Stage, compile, link_capturing,
};

/// The least that WebGL 2 guarantees, with every extension and with cull distances.
fn webgl2() -> Environment {
    let older = crate::extended();
    Environment {
        webgl2: true,
        max_vertex_attribs: 16,
        max_varying_vectors: 15,
        max_vertex_texture_image_units: 16,
        max_cull_distances: 8,
        max_combined_clip_and_cull_distances: 8,
        extensions: Extensions {
            clip_cull_distance: true,
            conservative_depth: true,
            noperspective_interpolation: true,
            sample_variables: true,
            multisample_interpolation: true,
            ..older.extensions
        },
        ..older
    }
}

/// A shader that can use every extension, with some globals, and with `body` in `main`.
fn shader(globals: &str, body: &str) -> String {
    format!(
        "#version 300 es\n#extension all : warn\nprecision highp float;\n{globals}\n\
         void main() {{\n{body}\n}}"
    )
}

/// Links two shaders, each given as its globals and the body of its `main`.
#[track_caller]
fn link_parts(
    vertex: [&str; 2],
    fragment: [&str; 2],
    bindings: &[(&str, u32)],
    capture: &Capture,
) -> Result<Program, String> {
    let [vertex, fragment] = [vertex, fragment].map(|[globals, body]| shader(globals, body));
    link_sources([&vertex, &fragment], bindings, capture, Dialect::Es300)
}

#[track_caller]
fn link_sources(
    [vertex, fragment]: [&str; 2],
    bindings: &[(&str, u32)],
    capture: &Capture,
    dialect: Dialect,
) -> Result<Program, String> {
    let [vertex, fragment] =
        [(vertex, Stage::Vertex), (fragment, Stage::Fragment)].map(|(source, stage)| {
            compile(source, stage, &webgl2()).unwrap_or_else(|it| panic!("{it}"))
        });
    let bindings = bindings.iter().map(|&(name, at)| (name.to_owned(), at));
    let bindings = BTreeMap::from_iter(bindings);
    link_capturing(&vertex, &fragment, &bindings, capture, &webgl2(), dialect)
        .map_err(|error| error.to_string())
}
