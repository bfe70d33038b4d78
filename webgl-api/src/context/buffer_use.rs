//! Finds the buffer that a call works on, and keeps it apart from transform feedback.

use std::rc::Rc;

use crate::{
    diagnostics::{InvalidOperation, Result, bad_enum, ensure, nothing_bound},
    gl::{self, GLenum, Named},
    objects::{Buffer, Object},
    state::{Buffers, State},
};

/// Checks a target other than `ARRAY_BUFFER` and `ELEMENT_ARRAY_BUFFER`.
pub(super) fn check_other_target(state: &State, target: GLenum) -> Result {
    match (Buffers::TARGETS.contains(&target), state.device.is_webgl2()) {
        (true, _) => state.device.require_webgl2("target", target),
        (false, true) => Err(bad_enum(
            "target",
            target,
            "a target for buffers, such as ARRAY_BUFFER",
        )),
        (false, false) => Err(bad_enum(
            "target",
            target,
            "ARRAY_BUFFER or ELEMENT_ARRAY_BUFFER",
        )),
    }
}

/// Lends `work` the buffer that is bound to `target`.
#[inline(always)]
pub(super) fn with_bound<T>(
    state: &State,
    target: GLenum,
    work: impl FnOnce(&Rc<Object<Buffer>>) -> Result<T>,
) -> Result<T> {
    if let gl::ARRAY_BUFFER | gl::ELEMENT_ARRAY_BUFFER = target {
        return state.vertices.with_buffer(target, work);
    }
    check_other_target(state, target)?;
    work(
        state
            .buffers
            .bound(target)
            .ok_or_else(|| nothing_bound(target, "bind_buffer"))?,
    )
}

/// The buffer that is bound to `target`, for a call that reads or writes it.
pub(super) fn usable(state: &State, target: GLenum) -> Result<Rc<Object<Buffer>>> {
    with_bound(state, target, |buffer| {
        check_unshared(state, buffer).map(|()| Rc::clone(buffer))
    })
}

/// Checks that pixels which go to or from the caller's memory do not have a buffer bound for them.
#[inline]
pub(super) fn check_no_pixel_buffer(state: &State, target: GLenum) -> Result {
    ensure!(
        state.buffers.bound(target).is_none(),
        InvalidOperation::PixelBufferBound(Named(target))
    );
    Ok(())
}

/// The rule of "Preventing undefined behavior with Transform Feedback".
#[inline(always)]
pub(super) fn check_unshared(state: &State, buffer: &Rc<Object<Buffer>>) -> Result {
    if state.feedback.has_been_used() {
        find_sharing(state, buffer)
    } else {
        Ok(())
    }
}

#[inline(never)]
fn find_sharing(state: &State, buffer: &Rc<Object<Buffer>>) -> Result {
    let Some(index) = state.feedback.index_of(buffer) else {
        return Ok(());
    };
    let as_vertices = state
        .vertices
        .has_buffer(buffer)
        .then_some(gl::ARRAY_BUFFER);
    match as_vertices
        .or_else(|| state.buffers.target_of(buffer))
        .map(Named)
    {
        Some(other) => Err(buffer.blame(InvalidOperation::FeedbackBufferShared {
            index: index as u32,
            other,
        })),
        None => Ok(()),
    }
}
