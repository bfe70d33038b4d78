//! The rules of a draw that starts from a base vertex or a base instance.

use std::ops::Range;

use super::{call::Call, shortage::too_few_vertices};
use crate::{
    diagnostics::{InvalidOperation, Result, ensure},
    gl,
    objects::{IndexType, bits},
    state::State,
};

/// Checks each array that has a divisor. The base is added after the division.
#[cold]
pub(super) fn check_instances(state: &State, call: Call) -> Result {
    let (linked, bindings) = (
        state.program.executable()?,
        state.vertices.array().bindings(),
    );
    for index in bits(bindings.enabled & linked.attribute_mask).filter(|_| !call.is_empty()) {
        let attribute = &bindings.attributes[index as usize];
        if let (Some(buffer), 1..) = (&attribute.buffer, attribute.divisor) {
            let needed = u64::from(call.base.instance)
                + (call.instances as u64).div_ceil(attribute.divisor.into());
            let available = attribute.pointer.count_in(buffer.size());
            ensure!(
                needed <= available,
                InvalidOperation::AttributeRange {
                    name: linked.attribute_name(index),
                    unit: "values",
                    needed,
                    available
                }
            );
        }
    }
    Ok(())
}

/// Checks that the indices in a range of bytes name vertices that exist, once `base` is added.
#[cold]
pub(super) fn check_indices(
    state: &mut State,
    ty: IndexType,
    range: Range<usize>,
    base: i32,
) -> Result {
    // A scan as this type may make the buffer stop tracking the type that is trusted.
    state.vertices.trust_indices(ty);
    let (driver, base) = (state.device.driver(), i64::from(base));
    // The sum is a `gl_VertexID`, so it must fit an `i32`.
    let vertices = state.vertices.supply().indexed.min(i32::MAX as u64);
    state
        .vertices
        .with_buffer(gl::ELEMENT_ARRAY_BUFFER, |buffer| {
            if base < 0 {
                let least = ty
                    .smallest(&buffer.bytes(driver, range.clone())?)
                    .unwrap_or(u32::MAX);
                let vertex = i64::from(least) + base;
                ensure!(vertex >= 0, InvalidOperation::NegativeVertex(vertex));
            }
            let limit = vertices.saturating_add_signed(-base);
            if buffer.has_indices_below(ty, limit) {
                return Ok(());
            }
            match buffer.index_exceeding(driver, ty, range, limit)? {
                Some(index) => Err(too_few_vertices(
                    state,
                    (i64::from(index) + base + 1) as u64,
                )),
                None => Ok(()),
            }
        })
}
