//! What transform feedback adds to a draw.

use super::call::{Call, Vertices};
use crate::{
    context::buffer_use::check_unshared,
    diagnostics::{InvalidOperation, Result, ensure},
    gl::{self, GLenum},
    state::State,
};

/// How many whole primitives a call draws, and how many vertices each has.
fn primitives(call: Call) -> (u64, u64) {
    let corners = match call.mode {
        gl::TRIANGLES => 3,
        gl::LINES => 2,
        _ => 1,
    };
    (call.count as u64 / corners * call.instances as u64, corners)
}

#[cold]
pub(super) fn check(state: &State, call: Call) -> Result {
    ensure!(
        matches!(call.vertices, Vertices::InOrder { .. }),
        InvalidOperation::FeedbackIndexed
    );
    let (count, corners) = primitives(call);
    state.feedback.ranges(call.mode, count * corners)?;
    let buffers = state.feedback.object().buffers.borrow();
    buffers
        .iter()
        .flatten()
        .try_for_each(|it| check_unshared(state, &it.buffer))
}

/// Checks that there is room for all of some calls in this mode, each of which has been checked.
pub(crate) fn check_room(state: &State, mode: GLenum, calls: impl Iterator<Item = Call>) -> Result {
    if state.feedback.is_capturing() {
        let vertices = calls
            .map(primitives)
            .map(|(count, corners)| count * corners);
        state
            .feedback
            .ranges(mode, vertices.fold(0, u64::saturating_add))?;
    }
    Ok(())
}

/// Captures `draw`, which sends the driver a call that has been checked.
#[cold]
pub(super) fn around(state: &State, call: Call, draw: impl FnOnce()) {
    let (count, corners) = primitives(call);
    if count > 0 {
        let ranges = state
            .feedback
            .ranges(call.mode, count * corners)
            .expect("it has been checked");
        state
            .device
            .driver()
            .begin_capture(call.mode, ranges.as_slice());
        draw();
        state.device.driver().end_capture();
        state.feedback.note_captured(count * corners);
        state.queries.count_primitives(count);
    }
}
