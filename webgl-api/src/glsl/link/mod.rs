//! Joins a vertex and a fragment shader into a program.

mod agreement;
mod attributes;
mod blocks;
mod capture;
mod certain;
mod program;
mod uniforms;

use std::collections::BTreeMap;

pub use program::{
    Attribute, BlockMember, Capture, CapturedVarying, LinkError, Output, Program, Uniform,
    UniformBlock, VariableType,
};

use super::builtins::BuiltinVariable;
use super::emit::{self, Linkage, names};
use super::tree::{Module, Storage, Variable};
use super::{Dialect, Environment, Shader, Stage, packing};

/// Links two shaders, with the locations that `bindAttribLocation` asked for.
///
/// # Errors
///
/// If the shaders disagree about their version, a uniform, a block or a varying, if attributes share
/// a location, or if the program needs more attributes, varyings, blocks or texture units than the
/// environment has.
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
    let captured = capture::resolve(vertex, capture, environment)?;
    let roots: Vec<_> = captured.iter().map(|it| capture::root(&it.name)).collect();
    check_varying_space(vertex, fragment, &roots, environment)?;
    let attributes = attributes::assign(vertex, attribute_bindings, environment)?;
    let mut uniforms = uniforms::reflect([vertex, fragment], environment)?;
    let uniform_blocks = blocks::reflect([vertex, fragment], &mut uniforms, environment)?;
    let colors = emit::ColorOutputs::of(fragment, dialect);
    let outputs = outputs(fragment);
    let buffers = |output: &Output| match output.index {
        0 => first_bits(output.array_size.unwrap_or(1)) << output.location,
        _ => 0,
    };
    let before = Linkage {
        other: Some(fragment),
        captured: &roots,
    };
    let after = Linkage {
        other: Some(vertex),
        captured: &[],
    };
    Ok(Program {
        vertex_source: emit::emit(vertex, dialect, before),
        fragment_source: emit::emit(fragment, dialect, after),
        attributes,
        builtin_attributes: attributes::builtins(vertex),
        uniforms,
        uniform_blocks,
        unused_uniforms: uniforms::unused([vertex, fragment]),
        always_read_uniforms: [vertex, fragment].map(certain::always_read).concat(),
        sets_point_size: vertex.uses(BuiltinVariable::PointSize),
        unclipped_uniform: emit::switched_distances(vertex).map(|_| names::UNCLIPPED.to_owned()),
        draw_id_uniform: (vertex.uses(BuiltinVariable::DrawId)).then(|| names::DRAW_ID.to_owned()),
        color_outputs: outputs
            .iter()
            .fold(first_bits(colors.primary), |all, it| all | buffers(it)),
        secondary_output: colors.secondary > 0 || outputs.iter().any(|it| it.index == 1),
        outputs,
        captured,
        captures_separately: capture.separately,
    })
}

fn first_bits(count: u32) -> u32 {
    ((1_u64 << count) - 1) as u32
}

fn outputs(fragment: &Module) -> Vec<Output> {
    let output = |it: &Variable| {
        Some(Output {
            name: it.declared.name.clone(),
            ty: VariableType::of(it.declared.ty.base)?,
            location: it.location.unwrap_or(0),
            index: it.is_secondary.into(),
            array_size: it.declared.ty.array,
        })
    };
    fragment
        .variables_in(Storage::Output)
        .filter_map(output)
        .collect()
}

fn check_varying_space(
    vertex: &Module,
    fragment: &Module,
    captured: &[&str],
    environment: &Environment,
) -> Result<(), LinkError> {
    let rows = environment.max_varying_vectors;
    if !packing::fits(fragment, Storage::Varying, rows) {
        return Err(LinkError(format!(
            "too many varyings: they do not fit in MAX_VARYING_VECTORS, which is {rows}"
        )));
    }
    if captured.is_empty() {
        return Ok(());
    }
    let mut passed = fragment.active_names(Storage::Varying);
    passed.extend(captured);
    let outputs = vertex
        .variables_in(Storage::Varying)
        .filter(|it| passed.contains(it.declared.name.as_str()));
    let rows = rows.max(environment.max_vertex_output_vectors);
    match packing::all_fit(vertex, outputs, rows) {
        true => Ok(()),
        false => Err(LinkError(format!(
            "too many varyings: with those that are captured, they do not fit in {rows} vectors"
        ))),
    }
}
