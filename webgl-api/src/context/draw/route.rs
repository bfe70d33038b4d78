//! From a valid draw to the driver.

use super::validate::{Call, ValidCall, Vertices, validate};
use crate::{diagnostics::Result, owner::Part, state::State};

#[inline(always)]
pub(crate) fn draw(state: &mut State, call: Call) -> Result {
    let valid = validate(state, call)?;
    sync(state)?;
    forward(state, valid);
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
pub(crate) fn forward(state: &mut State, ValidCall(call): ValidCall) {
    state.targets.note_drawn();
    if call.is_empty() {
        return;
    }
    let (driver, count, instances) = (
        state.device.driver(),
        call.count as u32,
        call.instances as u32,
    );
    match call.vertices {
        Vertices::InOrder { first } => {
            driver.draw_arrays(call.mode, first as u32, count, instances)
        }
        Vertices::Indexed { ty, offset } => {
            let buffer = state
                .vertices
                .index_buffer()
                .expect("it has been checked")
                .name;
            driver.draw_elements(call.mode, count, ty, offset as u32, instances, buffer);
        }
    }
}
