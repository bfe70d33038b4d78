//! Names the attribute whose buffer is too short for a draw.

use crate::{
    diagnostics::{InvalidOperation, Refusal},
    objects::bits,
    state::State,
};

#[cold]
pub(super) fn too_few_vertices(state: &State, needed: u64) -> Box<Refusal> {
    let (available, name) = shortest(state, false);
    if needed <= available || name.is_empty() {
        let (index, limit) = (
            (needed - 1) as u32,
            state.device.webgl2_limits().max_element_index,
        );
        return InvalidOperation::IndexTooLarge { index, limit }.into();
    }
    InvalidOperation::AttributeRange {
        name,
        unit: "vertices",
        needed,
        available,
    }
    .into()
}

/// Instances are also refused if no array is without a divisor.
#[cold]
pub(super) fn too_few_instances(state: &State, needed: u64) -> Box<Refusal> {
    let (available, name) = shortest(state, true);
    if needed <= available {
        return InvalidOperation::NoPerVertexAttribute.into();
    }
    let unit = "instances";
    InvalidOperation::AttributeRange {
        name,
        unit,
        needed,
        available,
    }
    .into()
}

/// The supply and the name of the shortest array that the program reads, of one kind.
fn shortest(state: &State, per_instance: bool) -> (u64, String) {
    let bindings = state.vertices.array().bindings();
    let found = state.program.executable().ok().and_then(|linked| {
        let supplies = bits(bindings.enabled & linked.attribute_mask).filter_map(|index| {
            let attribute = &bindings.attributes[index as usize];
            ((attribute.divisor > 0) == per_instance).then_some((attribute.supply()?, index))
        });
        supplies
            .min()
            .map(|(supply, index)| (supply, linked.attribute_name(index)))
    });
    found.unwrap_or_default()
}
