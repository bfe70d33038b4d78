//! Checks on the library itself, for its tests and for bug reports.

use super::{WebGlRenderingContext, draw};
use crate::{
    diagnostics::Result,
    owner::Change,
    state::{Binding, State},
};

impl WebGlRenderingContext {
    /// Describes each error that the native driver has raised since the last call, apart from
    /// lack of memory. Validation should leave it none, so each is a bug in this library.
    pub fn take_driver_faults(&self) -> Vec<String> {
        let mut faults = self.0.driver_faults.take();
        faults.extend(self.peek(|state| state.device.driver().take_faults()));
        faults
    }

    /// As [`Self::take_driver_faults`], and also describes each way in which the driver's state
    /// differs from ours, or cached validation from a fresh one. It is slow.
    pub fn audit(&self) -> Vec<String> {
        let mut faults = self.with_state(audit).unwrap_or_default();
        faults.extend(self.take_driver_faults());
        faults
    }
}

fn audit(state: &mut State) -> Vec<String> {
    let enabled = state.device.extensions();
    let mut faults = state.device.driver().audit().differences;
    for texture in state.textures.all_bound() {
        let (Some(cached), sampling) = (texture.ready_for(), texture.sampling()) else {
            continue;
        };
        if let Err(reason) = texture.check_complete(&sampling, enabled) {
            faults.push(format!("a texture is cached as complete, but {reason}"));
        } else if texture.sampled_as(&sampling).map(|it| it.0) != Some(cached) {
            faults.push(format!(
                "a texture is cached as {cached:?}, which is out of date"
            ));
        }
    }
    for binding in [Binding::Draw, Binding::Read] {
        if let Some(framebuffer) = state.targets.framebuffer(binding)
            && let Some(cached) = framebuffer.cached()
            && framebuffer.describe(enabled) != Ok(cached)
        {
            faults.push(format!(
                "a framebuffer is cached as {cached:?}, which is out of date"
            ));
        }
    }
    let feedback = state.feedback.object();
    if state.feedback.is_capturing() != (feedback.is_active() && !feedback.is_paused()) {
        faults.push("transform feedback is cached as in another state".to_owned());
    }
    // Whatever a draw would find now, it must find too with nothing cached.
    let cached = prepare_draw(state);
    let trusted = cached
        .as_ref()
        .ok()
        .and_then(|_| state.vertices.index_buffer()?.trusted_as);
    state.device.owner().note(Change::Everything);
    let fresh = prepare_draw(state);
    if cached != fresh {
        faults.push(format!(
            "cached validation gives {cached:?}, but a fresh one gives {fresh:?}"
        ));
    }
    // This also keeps the trust, so that the next audit sees whether the calls in between ended it.
    if let Some(ty) = trusted.filter(|&ty| !state.vertices.trust_indices(ty)) {
        faults.push(format!(
            "the indices are trusted as {ty:?}, which is out of date"
        ));
    }
    state.warnings.clear();
    faults
}

/// All that a draw would go by.
fn prepare_draw(state: &mut State) -> Result<impl PartialEq + std::fmt::Debug + use<>> {
    draw::check_state(state)?;
    draw::sync(state)?;
    let indices = state.vertices.index_buffer().map(|it| (it.name, it.size));
    let driver_state = state.device.driver().audit().draw_state;
    Ok((
        *state.targets.checked(),
        state.vertices.supply(),
        indices,
        driver_state,
    ))
}
