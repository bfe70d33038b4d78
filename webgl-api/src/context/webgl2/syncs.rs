//! Sync objects, which tell when the GPU has got to a place among the commands.

use crate::{
    Int, Parameter, WebGl2RenderingContext, WebGlSync,
    diagnostics::{InvalidOperation, InvalidValue, Result, ensure, one_of},
    gl::{self, GLenum},
    objects::Fence,
    recording::record,
    state::State,
};

impl WebGl2RenderingContext {
    /// Marks the end of the commands so far. `condition` is `SYNC_GPU_COMMANDS_COMPLETE`, and `flags`
    /// is 0.
    #[doc(alias = "fenceSync")]
    #[track_caller]
    pub fn fence_sync(&self, condition: GLenum, flags: u32) -> WebGlSync {
        let origin = std::panic::Location::caller();
        let made = self.call("fence_sync", |state| {
            one_of!(condition: SYNC_GPU_COMMANDS_COMPLETE)?;
            check_choice("flags", flags.into(), flags == 0, "0")?;
            let fence = state.device.create(Fence::default())?.made_at(origin);
            state.queries.hold_back(&fence.answer);
            Ok(Some(fence))
        });
        record!(self; fence_sync: condition, flags, made.as_ref());
        WebGlSync(made)
    }

    /// Whether this is a sync of this context that has not been deleted.
    #[doc(alias = "isSync")]
    pub fn is_sync<'a>(&self, sync: impl Into<Option<&'a WebGlSync>>) -> bool {
        self.is(WebGlSync::of(sync), |it| !it.is_deleted())
    }

    /// Frees a sync.
    #[doc(alias = "deleteSync")]
    #[track_caller]
    pub fn delete_sync<'a>(&self, sync: impl Into<Option<&'a WebGlSync>>) {
        self.delete("delete_sync", WebGlSync::of(sync), |_, _| {});
    }

    /// `ALREADY_SIGNALED` once the GPU has passed a sync, or else `TIMEOUT_EXPIRED`; `WAIT_FAILED` after
    /// an error. `timeout` must be 0.
    ///
    /// As in a browser, a sync is signalled only after a return to the event loop. A program that has
    /// none calls [`Self::wait_for_results`] first.
    #[doc(alias = "clientWaitSync")]
    #[track_caller]
    pub fn client_wait_sync(&self, sync: &WebGlSync, flags: u32, timeout: impl Int) -> GLenum {
        let status = self.ask_and_warn("client_wait_sync", |state| {
            client_wait(state, sync, flags, timeout.to_i64()).map(Some)
        });
        status.unwrap_or(gl::WAIT_FAILED)
    }

    /// Makes later commands wait for a sync, as they do anyway. `flags` is 0, and `timeout` is
    /// `TIMEOUT_IGNORED`.
    #[doc(alias = "waitSync")]
    #[track_caller]
    pub fn wait_sync(&self, sync: &WebGlSync, flags: u32, timeout: impl Int) {
        record!(self; wait_sync: sync.0.as_ref(), flags, timeout);
        let timeout = timeout.to_i64();
        self.call("wait_sync", |state| {
            state.device.required(&sync.0)?;
            check_choice("flags", flags.into(), flags == 0, "0")?;
            check_choice(
                "timeout",
                timeout,
                timeout == gl::TIMEOUT_IGNORED,
                "TIMEOUT_IGNORED",
            )
        });
    }

    /// A sync's `SYNC_STATUS`, `OBJECT_TYPE`, `SYNC_CONDITION` or `SYNC_FLAGS`.
    #[doc(alias = "getSyncParameter")]
    #[track_caller]
    pub fn get_sync_parameter(&self, sync: &WebGlSync, pname: GLenum) -> Parameter {
        self.ask_and_warn("get_sync_parameter", |state| {
            let fence = state.device.required(&sync.0)?;
            one_of!(pname: SYNC_STATUS | OBJECT_TYPE | SYNC_CONDITION | SYNC_FLAGS)?;
            Ok(Parameter::from(match pname {
                gl::OBJECT_TYPE => gl::SYNC_FENCE,
                gl::SYNC_CONDITION => gl::SYNC_GPU_COMMANDS_COMPLETE,
                gl::SYNC_FLAGS => 0,
                _ if state
                    .queries
                    .has_passed(&state.device, fence, &mut state.warnings) =>
                {
                    gl::SIGNALED
                }
                _ => gl::UNSIGNALED,
            }))
        })
    }
}

fn check_choice(
    argument: &'static str,
    value: i64,
    is_allowed: bool,
    expected: &'static str,
) -> Result {
    ensure!(
        is_allowed,
        InvalidValue::Choice {
            argument,
            value,
            expected
        }
    );
    Ok(())
}

fn client_wait(state: &mut State, sync: &WebGlSync, flags: u32, timeout: i64) -> Result<GLenum> {
    let fence = state.device.required(&sync.0)?;
    ensure!(timeout == 0, InvalidOperation::WaitTimeout(timeout));
    let is_known = flags & !gl::SYNC_FLUSH_COMMANDS_BIT == 0;
    check_choice(
        "flags",
        flags.into(),
        is_known,
        "0 or SYNC_FLUSH_COMMANDS_BIT",
    )?;
    Ok(
        match state
            .queries
            .has_passed(&state.device, fence, &mut state.warnings)
        {
            true => gl::ALREADY_SIGNALED,
            false => gl::TIMEOUT_EXPIRED,
        },
    )
}
