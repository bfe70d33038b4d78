//! The rules of a draw.

use std::ops::Range;

use super::{
    based,
    call::{Call, Vertices},
    capture::{self, Primitives},
    review,
    shortage::{too_few_instances, too_few_vertices},
};
use crate::{
    context::buffer_use::check_unshared,
    diagnostics::{
        InvalidOperation, Result, Warning, check_aligned, ensure, in_range, non_negative,
        nothing_bound, one_of,
    },
    gl::{self, GLenum, Named},
    objects::{Executable, IndexType, bits},
    owner::Part,
    registry::ExtensionId,
    state::{Binding, Device, IndexBuffer, State},
};

/// A call that has passed every check, so that each of its numbers fits a `GLsizei`.
#[derive(Clone, Copy)]
pub(crate) struct ValidCall(pub(super) Call);

#[inline(always)]
pub(crate) fn validate(state: &mut State, call: Call) -> Result<ValidCall> {
    match call.vertices {
        Vertices::InOrder { first } => {
            non_negative("first", first)?;
            check_counts(state, call)?;
            check_arrays(state, call, first)?;
        }
        Vertices::Indexed { ty, offset } => {
            let index_type = index_type(&state.device, ty)?;
            in_range("offset", offset, 0, i64::MAX)?;
            check_counts(state, call)?;
            check_elements(state, call, (ty, index_type), offset)?;
        }
    }
    if call.base.instance != 0 {
        based::check_instances(state, call)?;
    }
    if state.feedback.is_capturing() {
        let is_indexed = matches!(call.vertices, Vertices::Indexed { .. });
        capture::check(state, Primitives::of(call), is_indexed)?;
    }
    Ok(ValidCall(call))
}

#[inline(always)]
pub(crate) fn check_mode(mode: GLenum) -> Result {
    one_of!(mode: POINTS | LINES | LINE_LOOP | LINE_STRIP | TRIANGLES | TRIANGLE_STRIP | TRIANGLE_FAN)
}

#[inline(always)]
pub(crate) fn index_type(device: &Device, ty: GLenum) -> Result<IndexType> {
    let [plain, restarting] = match ty {
        gl::UNSIGNED_SHORT => [IndexType::U16, IndexType::U16Restarting],
        gl::UNSIGNED_INT => {
            device.require(ExtensionId::OesElementIndexUint, "type", ty)?;
            [IndexType::U32, IndexType::U32Restarting]
        }
        _ => {
            one_of!(ty: UNSIGNED_BYTE | UNSIGNED_SHORT)?;
            [IndexType::U8, IndexType::U8Restarting]
        }
    };
    Ok(if device.is_webgl2() {
        restarting
    } else {
        plain
    })
}

/// The checks that depend on no argument.
pub(crate) fn check_state(state: &mut State) -> Result {
    if state.device.owner().unchecked().is_empty() {
        Ok(())
    } else {
        check_changes(state)
    }
}

#[inline(never)]
fn check_and_review(state: &mut State, mode: GLenum, count: u32) -> Result {
    check_changes(state)?;
    review::if_due(state, mode, count);
    Ok(())
}

#[inline(always)]
fn check_changes(state: &mut State) -> Result {
    let (device, warnings) = (&state.device, &mut state.warnings);
    state.targets.check(device)?;
    let linked = state.program.executable()?;
    state
        .raster
        .check(device, state.targets.checked(), linked)?;
    state.vertices.check(device, linked, warnings)?;
    state.textures.check(
        device,
        linked,
        state.targets.framebuffer(Binding::Draw),
        warnings,
    )?;
    state.buffers.check(linked)?;
    let unchecked = device.owner().unchecked();
    unchecked.settle(Part::SHARING, || match state.feedback.has_been_used() {
        true => check_sharing(state, linked),
        false => Ok(()),
    })
}

/// Checks that no buffer which is read is also captured to.
#[inline(never)]
fn check_sharing(state: &State, linked: &Executable) -> Result {
    for index in 0..linked.block_bindings.len() {
        check_unshared(state, &state.buffers.block_source(linked, index)?.buffer)?;
    }
    let bindings = state.vertices.array().bindings();
    bits(bindings.enabled & linked.attribute_mask)
        .filter_map(|index| bindings.attributes[index as usize].buffer.as_ref())
        .try_for_each(|buffer| check_unshared(state, buffer))
}

/// The checks that both kinds of draw share.
#[inline(always)]
fn check_counts(state: &mut State, call: Call) -> Result {
    check_mode(call.mode)?;
    non_negative("count", call.count)?;
    let needed = u64::from(non_negative("primcount", call.instances)?);
    if !state.device.owner().unchecked().is_empty() {
        let count = if needed > 0 { call.count as u32 } else { 0 };
        check_and_review(state, call.mode, count)?;
    }
    ensure!(
        needed <= state.vertices.supply().instances || call.is_empty(),
        too_few_instances(state, needed)
    );
    Ok(())
}

#[inline(always)]
fn check_arrays(state: &State, call: Call, first: i64) -> Result {
    if call.is_empty() {
        return Ok(());
    }
    let needed = (first + call.count) as u64;
    ensure!(
        needed <= state.vertices.supply().vertices,
        too_few_vertices(state, needed)
    );
    ensure!(
        needed - 1 <= i32::MAX as u64,
        InvalidOperation::VertexOverflow(needed - 1)
    );
    Ok(())
}

#[inline(always)]
fn check_elements(
    state: &mut State,
    call: Call,
    (ty, index_type): (GLenum, IndexType),
    offset: i64,
) -> Result {
    check_aligned("offset", offset, ty, index_type.size())?;
    let &IndexBuffer {
        size, trusted_as, ..
    } = (state.vertices.index_buffer())
        .ok_or_else(|| nothing_bound(gl::ELEMENT_ARRAY_BUFFER, "bind_buffer"))?;
    if call.is_empty() {
        return Ok(());
    }
    let count = call.count as u32;
    let needed = offset as u64 + u64::from(count) * u64::from(index_type.size());
    if trusted_as != Some(index_type) {
        warn_of_other_type(state, ty, index_type);
    }
    ensure!(
        needed <= size.into(),
        InvalidOperation::IndexRange {
            count,
            offset,
            needed,
            size
        }
    );
    let range = offset as usize..needed as usize;
    if call.base.vertex != 0 {
        based::check_indices(state, index_type, range, call.base.vertex)?;
    } else if trusted_as != Some(index_type) {
        check_indices(state, index_type, range)?;
    }
    Ok(())
}

#[inline(never)]
fn warn_of_other_type(state: &mut State, ty: GLenum, index_type: IndexType) {
    let bindings = state.vertices.array().bindings();
    let given = bindings
        .index_buffer
        .as_ref()
        .map(|buffer| buffer.element_type());
    if let Some(given) = given.filter(|&given| !index_type.suits(given)) {
        state.warnings.push_back(Warning::IndexType {
            ty: Named(ty),
            given,
        });
    }
}

/// Checks the indices in a range of bytes: by a bound on their whole buffer, or else one by one.
#[inline(never)]
fn check_indices(state: &mut State, ty: IndexType, range: Range<usize>) -> Result {
    if state.vertices.trust_indices(ty) {
        return Ok(());
    }
    let (driver, vertices) = (state.device.driver(), state.vertices.supply().indexed);
    let largest = state
        .vertices
        .with_buffer(gl::ELEMENT_ARRAY_BUFFER, |buffer| {
            Ok(buffer.index_exceeding(driver, ty, range, vertices)?)
        })?;
    largest.map_or(Ok(()), |index| {
        Err(too_few_vertices(state, u64::from(index) + 1))
    })
}
