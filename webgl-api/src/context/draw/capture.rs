//! What transform feedback adds to a draw.

use super::call::Call;
use crate::{
    context::buffer_use::check_unshared,
    diagnostics::{InvalidOperation, Result, ensure},
    gl::{self, GLenum},
    state::State,
};

/// The whole primitives that a call draws.
#[derive(Clone, Copy)]
pub(super) struct Primitives {
    mode: GLenum,
    count: u64,
}

impl Primitives {
    #[inline(always)]
    pub fn of(call: Call) -> Self {
        let count = call.count as u64 / corners(call.mode) * call.instances as u64;
        Self {
            mode: call.mode,
            count,
        }
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.count == 0
    }

    fn vertices(self) -> u64 {
        self.count * corners(self.mode)
    }
}

#[inline(always)]
fn corners(mode: GLenum) -> u64 {
    match mode {
        gl::TRIANGLES => 3,
        gl::LINES => 2,
        _ => 1,
    }
}

#[inline(never)]
pub(super) fn check(state: &State, primitives: Primitives, is_indexed: bool) -> Result {
    ensure!(!is_indexed, InvalidOperation::FeedbackIndexed);
    state
        .feedback
        .check_room(primitives.mode, primitives.vertices())?;
    let buffers = state.feedback.object().buffers.borrow();
    buffers
        .iter()
        .flatten()
        .try_for_each(|it| check_unshared(state, &it.buffer))
}

/// Checks that there is room for all of some calls in this mode, each of which has been checked.
pub(crate) fn check_room(state: &State, mode: GLenum, calls: impl Iterator<Item = Call>) -> Result {
    if state.feedback.is_capturing() {
        let vertices = calls.map(|call| Primitives::of(call).vertices());
        state
            .feedback
            .check_room(mode, vertices.fold(0, u64::saturating_add))?;
    }
    Ok(())
}

/// Has the driver capture the next draw, which has been checked and is not empty.
#[inline(never)]
pub(super) fn begin(state: &State, primitives: Primitives) {
    let begin = |ranges: &[_]| state.device.driver().begin_capture(primitives.mode, ranges);
    state.feedback.advance(primitives.vertices(), begin);
    state.queries.count_primitives(primitives.count);
}
