//! Joins a vertex and a fragment shader into a program.

mod agreement;
mod attributes;
mod program;
mod uniforms;

use std::collections::BTreeMap;

pub use program::{
    Attribute, BlockMember, Capture, CapturedVarying, LinkError, Output, Program, Uniform,
    UniformBlock, VariableType,
};

use super::builtins::BuiltinVariable;
use super::emit::{self, names};
use super::tree::Storage;
use super::{Dialect, Environment, Shader, Stage, packing};

/// Links two shaders, with the locations that `bindAttribLocation` asked for.
///
/// # Errors
///
/// If the shaders disagree about a uniform or a varying, if attributes share a location, or if the
/// program needs more attributes, varyings or texture units than the environment has.
pub fn link(
    vertex: &Shader,
    fragment: &Shader,
    attribute_bindings: &BTreeMap<String, u32>,
    environment: &Environment,
    dialect: Dialect,
) -> Result<Program, LinkError> {
    let capture = Capture::default();
    link_capturing(
        vertex,
        fragment,
        attribute_bindings,
        &capture,
        environment,
        dialect,
    )
}

/// As [`link`], with outputs of the vertex shader for transform feedback to record.
///
/// # Errors
///
/// Those of [`link`], and if a name in `capture` is unknown or repeated, or they are too many.
pub fn link_capturing(
    vertex: &Shader,
    fragment: &Shader,
    attribute_bindings: &BTreeMap<String, u32>,
    capture: &Capture,
    environment: &Environment,
    dialect: Dialect,
) -> Result<Program, LinkError> {
    let (vertex, fragment) = (&vertex.module, &fragment.module);
    if (vertex.stage, fragment.stage) != (Stage::Vertex, Stage::Fragment) {
        let message = "a program needs one vertex shader and one fragment shader";
        return Err(LinkError(message.to_owned()));
    }
    agreement::check(vertex, fragment)?;
    let rows = environment.max_varying_vectors;
    if !packing::fits(fragment, Storage::Varying, rows) {
        return Err(LinkError(format!(
            "too many varyings: they do not fit in MAX_VARYING_VECTORS, which is {rows}"
        )));
    }
    let attributes = attributes::assign(vertex, attribute_bindings, environment)?;
    let uniforms = uniforms::reflect([vertex, fragment], environment)?;
    let colors = emit::ColorOutputs::of(fragment, dialect);
    Ok(Program {
        vertex_source: emit::emit(vertex, dialect, Some(fragment)),
        fragment_source: emit::emit(fragment, dialect, None),
        attributes,
        uniforms,
        unused_uniforms: uniforms::unused([vertex, fragment]),
        draw_id_uniform: (vertex.uses(BuiltinVariable::DrawId)).then(|| names::DRAW_ID.to_owned()),
        color_outputs: ((1_u64 << colors.primary) - 1) as u32,
        secondary_output: colors.secondary > 0,
        builtin_attributes: Vec::new(),
        uniform_blocks: Vec::new(),
        outputs: Vec::new(),
        captured: Vec::new(),
        captures_separately: capture.separately,
    })
}
