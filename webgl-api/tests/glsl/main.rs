//! The shader compiler, through its public interface and without a driver.

mod browsers;
mod caps;
mod constants;
mod diagnostics;
mod es300;
mod files;
mod limits;
mod linking;
mod output;
mod recovery;
mod rules;

use std::collections::BTreeMap;

use webgl_api::glsl::{
    Diagnostics, Dialect, Environment, Extensions, LinkError, Program, Shader, Stage, compile, link,
};

/// The least that WebGL guarantees, with every shader extension enabled.
fn extended() -> Environment {
    Environment {
        max_draw_buffers: 4,
        extensions: Extensions {
            standard_derivatives: true,
            frag_depth: true,
            shader_texture_lod: true,
            draw_buffers: true,
            multi_draw: true,
            blend_func_extended: true,
            ..Extensions::default()
        },
        ..Environment::default()
    }
}

#[track_caller]
fn accepted(source: &str, stage: Stage) -> Shader {
    compile(source, stage, &extended()).unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
fn refused(source: &str, stage: Stage) -> Diagnostics {
    match compile(source, stage, &extended()) {
        Ok(_) => panic!("this should not compile:\n{source:.500}"),
        Err(diagnostics) => diagnostics,
    }
}

#[track_caller]
fn linked(
    [vertex, fragment]: [&str; 2],
    bindings: &[(&str, u32)],
    dialect: Dialect,
) -> Result<Program, LinkError> {
    let bindings = bindings.iter().map(|&(name, at)| (name.to_owned(), at));
    link(
        &accepted(vertex, Stage::Vertex),
        &accepted(fragment, Stage::Fragment),
        &BTreeMap::from_iter(bindings),
        &extended(),
        dialect,
    )
}
