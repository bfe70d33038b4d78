//! The rules of a draw.

use std::ops::Range;

use super::shortage::{too_few_instances, too_few_vertices};
use crate::{
    diagnostics::{
        InvalidOperation, Result, Warning, check_aligned, ensure, in_range, non_negative,
        nothing_bound, one_of,
    },
    driver::{Draw, Indices},
    gl::{self, GLenum, Named},
    objects::IndexType,
    registry::ExtensionId,
    state::{Device, IndexBuffer, State},
};

/// The arguments of any draw call.
#[derive(Clone, Copy)]
pub(crate) struct Call {
    mode: GLenum,
    count: i64,
    instances: i64,
    vertices: Vertices,
}

impl Call {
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
enum Vertices {
    InOrder { first: i64 },
    Indexed { ty: GLenum, offset: i64 },
}

/// A draw that has passed every check.
#[derive(Clone, Copy)]
pub(crate) struct ValidDraw {
    pub(super) draw: Draw,
    pub(super) source: Source,
}

#[derive(Clone, Copy)]
pub(super) enum Source {
    /// There are no vertices or no instances.
    Nothing,
    Arrays {
        first: u32,
    },
    Elements(Indices),
}

#[inline(always)]
pub(crate) fn validate(state: &mut State, call: Call) -> Result<ValidDraw> {
    match call.vertices {
        Vertices::InOrder { first } => {
            let first = non_negative("first", first)?;
            let draw = check_counts(state, call)?;
            let source = check_arrays(state, draw, first)?;
            Ok(ValidDraw { draw, source })
        }
        Vertices::Indexed { ty, offset } => {
            let index_type = index_type(&state.device, ty)?;
            in_range("offset", offset, 0, i64::MAX)?;
            let draw = check_counts(state, call)?;
            let source = check_elements(state, draw, (ty, index_type), offset)?;
            Ok(ValidDraw { draw, source })
        }
    }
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

#[inline(always)]
fn is_empty(draw: Draw) -> bool {
    draw.count == 0 || draw.instances == 0
}

/// The checks that both kinds of draw share.
#[inline(always)]
fn check_counts(state: &mut State, call: Call) -> Result<Draw> {
    check_mode(call.mode)?;
    let draw = Draw {
        mode: call.mode,
        count: non_negative("count", call.count)?,
        instances: non_negative("primcount", call.instances)?,
    };
    check_state(state)?;
    let needed = u64::from(draw.instances);
    ensure!(
        needed <= state.vertices.supply().instances || is_empty(draw),
        too_few_instances(state, needed)
    );
    Ok(draw)
}

#[inline(always)]
fn check_arrays(state: &State, draw: Draw, first: u32) -> Result<Source> {
    if is_empty(draw) {
        return Ok(Source::Nothing);
    }
    let needed = u64::from(first) + u64::from(draw.count);
    ensure!(
        needed <= state.vertices.supply().vertices,
        too_few_vertices(state, needed)
    );
    ensure!(
        needed <= i32::MAX as u64,
        InvalidOperation::VertexOverflow(needed - 1)
    );
    Ok(Source::Arrays { first })
}

#[inline(always)]
fn check_elements(
    state: &mut State,
    draw: Draw,
    (ty, index_type): (GLenum, IndexType),
    offset: i64,
) -> Result<Source> {
    check_aligned("offset", offset, ty, index_type.size())?;
    let IndexBuffer {
        name,
        size,
        trusted_as,
    } = (state.vertices.index_buffer())
        .ok_or_else(|| nothing_bound(gl::ELEMENT_ARRAY_BUFFER, "bind_buffer"))?;
    if is_empty(draw) {
        return Ok(Source::Nothing);
    }
    let count = draw.count;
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
    Ok(Source::Elements(Indices {
        buffer: name,
        ty,
        offset: offset as u32,
    }))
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
