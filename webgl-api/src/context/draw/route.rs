//! From a valid draw to the driver.

use super::validate::{Call, Source, ValidDraw, validate};
use crate::{diagnostics::Result, owner::Part, state::State};

#[inline(always)]
pub(crate) fn draw(state: &mut State, call: Call) -> Result {
    let draw = validate(state, call)?;
    sync(state)?;
    forward(state, draw);
    Ok(())
}

/// Tells the driver what has changed in state that has passed its checks.
#[inline(always)]
pub(crate) fn sync(state: &mut State) -> Result {
    if state.device.owner().unsent().is_empty() {
        Ok(())
    } else {
        send_changes(state)
    }
}

#[inline(never)]
fn send_changes(state: &mut State) -> Result {
    let (device, linked) = (&state.device, state.program.executable()?);
    state.targets.sync(device);
    (state.raster).sync(device, state.targets.checked(), linked.color_outputs != 0);
    if device.owner().unsent().take(Part::OUTPUT) {
        device.driver().use_program(linked.name());
    }
    state.vertices.sync(device, linked);
    state.textures.sync(device, linked)
}

#[inline(always)]
pub(crate) fn forward(state: &mut State, ValidDraw { draw, source }: ValidDraw) {
    state.targets.note_drawn();
    match source {
        Source::Nothing => {}
        Source::Arrays { first } => state.device.driver().draw_arrays(draw, first),
        Source::Elements(indices) => state.device.driver().draw_elements(draw, indices),
    }
}
