//! The rules of a draw.

use std::ops::Range;

use super::shortage::{too_few_instances, too_few_vertices};
use crate::{
    diagnostics::{
        InvalidOperation, Result, Warning, check_aligned, ensure, in_range, non_negative,
        nothing_bound, one_of,
    },
    gl::{self, GLenum, Named},
    objects::IndexType,
    registry::ExtensionId,
    state::{Device, IndexBuffer, State},
};

/// The arguments of any draw call.
#[derive(Clone, Copy)]
pub(crate) struct Call {
    pub(super) mode: GLenum,
    pub(super) count: i64,
    pub(super) instances: i64,
    pub(super) vertices: Vertices,
}

impl Call {
    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.count == 0 || self.instances == 0
    }

    #[inline(always)]
    pub fn arrays(mode: GLenum, first: i64, count: i64, instances: i64) -> Self {
        let vertices = Vertices::InOrder { first };
        Self {
            mode,
            count,
            instances,
            vertices,
        }
    }

    #[inline(always)]
    pub fn elements(mode: GLenum, count: i64, ty: GLenum, offset: i64, instances: i64) -> Self {
        let vertices = Vertices::Indexed { ty, offset };
        Self {
            mode,
            count,
            instances,
            vertices,
        }
    }
}

/// Which vertices a call draws.
#[derive(Clone, Copy)]
pub(super) enum Vertices {
    InOrder { first: i64 },
    Indexed { ty: GLenum, offset: i64 },
}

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
    Ok(ValidCall(call))
}

#[inline(always)]
pub(crate) fn check_mode(mode: GLenum) -> Result {
    one_of!(mode: POINTS | LINES | LINE_LOOP | LINE_STRIP | TRIANGLES | TRIANGLE_STRIP | TRIANGLE_FAN)
}

#[inline(always)]
pub(crate) fn index_type(device: &Device, ty: GLenum) -> Result<IndexType> {
    Ok(match ty {
        gl::UNSIGNED_SHORT => IndexType::U16,
        gl::UNSIGNED_INT => {
            device.require(ExtensionId::OesElementIndexUint, "type", ty)?;
            IndexType::U32
        }
        _ => one_of!(ty: UNSIGNED_BYTE | UNSIGNED_SHORT).map(|()| IndexType::U8)?,
    })
}

/// The checks that depend on no argument.
#[inline(always)]
pub(crate) fn check_state(state: &mut State) -> Result {
    if state.device.owner().unchecked().is_empty() {
        Ok(())
    } else {
        check_changes(state)
    }
}

#[inline(never)]
fn check_changes(state: &mut State) -> Result {
    let (device, warnings) = (&state.device, &mut state.warnings);
    state.targets.check(device)?;
    let linked = state.program.executable()?;
    state
        .raster
        .check(device, state.targets.checked(), linked)?;
    state.vertices.check(linked, warnings)?;
    state
        .textures
        .check(device, linked, state.targets.framebuffer(), warnings)
}

/// The checks that both kinds of draw share.
#[inline(always)]
fn check_counts(state: &mut State, call: Call) -> Result {
    check_mode(call.mode)?;
    non_negative("count", call.count)?;
    let needed = u64::from(non_negative("primcount", call.instances)?);
    check_state(state)?;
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
        needed <= i32::MAX as u64,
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
    if trusted_as != Some(index_type) {
        check_indices(state, index_type, offset as usize..needed as usize)?;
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
    let (driver, vertices) = (state.device.driver(), state.vertices.supply().vertices);
    let largest = state
        .vertices
        .with_buffer(gl::ELEMENT_ARRAY_BUFFER, |buffer| {
            Ok(buffer.index_exceeding(driver, ty, range, vertices)?)
        })?;
    largest.map_or(Ok(()), |index| {
        Err(too_few_vertices(state, u64::from(index) + 1))
    })
}
