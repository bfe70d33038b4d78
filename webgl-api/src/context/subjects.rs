//! Finds the object that a message is about, where that is one which is bound or in use.

use crate::{
    Error,
    diagnostics::{InvalidOperation, Subject, Warning},
    state::{Binding, State},
};

pub(super) fn of_error(state: &State, error: &Error) -> Option<Subject> {
    use InvalidOperation::*;
    let Error::InvalidOperation(error) = error else {
        return None;
    };
    match error {
        NotLinked
        | UniformType { .. }
        | UniformNotArray { .. }
        | ForeignLocation
        | BlockWithoutBuffer { .. }
        | BlockTooShort { .. }
        | NothingCaptured
        | AttributeType { .. }
        | MissingOutput(_)
        | OutputType { .. }
        | NoSecondaryOutput
        | SamplerConflict(_) => program(state),
        AttributeRange { name, .. } => attribute_buffer(state, name),
        AttributeWithoutBuffer(_) | NoPerVertexAttribute => vertex_array(state),
        IndexRange { .. } => index_buffer(state),
        SamplerType { unit, .. } | SamplingFeedback(unit) => texture(state, *unit),
        NoColorAttachment | NoReadFormat | MultisampledRead | BlitSource(_) => {
            framebuffer(state, Binding::Read)
        }
        BlitToMultisampled | ClearType { .. } => framebuffer(state, Binding::Draw),
        _ => None,
    }
}

pub(super) fn of_warning(state: &State, warning: &Warning) -> Option<Subject> {
    use Warning::*;
    match warning {
        BlackTexture { unit, .. } => texture(state, *unit),
        DisabledAttribute { .. } | NoVertices { .. } => vertex_array(state),
        IndexType { .. } => index_buffer(state),
        VertexType { name, .. } => attribute_buffer(state, name),
        UnknownUniform { .. }
        | UnsetMatrix { .. }
        | UnsetSampler { .. }
        | NotFinite { .. }
        | NoPointSize => program(state),
        StaleViewport { .. } => framebuffer(state, Binding::Draw),
        _ => None,
    }
}

fn program(state: &State) -> Option<Subject> {
    Some(state.program.get()?.subject())
}

fn vertex_array(state: &State) -> Option<Subject> {
    Some(state.vertices.bound_array()?.subject())
}

fn framebuffer(state: &State, binding: Binding) -> Option<Subject> {
    Some(state.targets.framebuffer(binding)?.subject())
}

fn index_buffer(state: &State) -> Option<Subject> {
    let bindings = state.vertices.array().bindings();
    Some(bindings.index_buffer.as_ref()?.subject())
}

fn attribute_buffer(state: &State, name: &str) -> Option<Subject> {
    let attributes = &state.program.linked()?.interface.attributes;
    let index = attributes.iter().find(|it| it.name == name)?.location;
    let bindings = state.vertices.array().bindings();
    Some(
        bindings.attributes[index as usize]
            .buffer
            .as_ref()?
            .subject(),
    )
}

/// What the program in use samples on a unit.
fn texture(state: &State, unit: u32) -> Option<Subject> {
    let (_, slot) = state
        .program
        .linked()?
        .samplers
        .all()
        .find(|it| it.0 == unit)?;
    Some(state.textures.on_unit(slot.target, unit)?.subject())
}
