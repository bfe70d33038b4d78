//! From a valid draw to the driver.

use super::{
    call::{Base, Call, Vertices},
    capture::{self, Primitives},
    validate::{ValidCall, validate},
};
use crate::{
    diagnostics::Result, driver::BasedDraw, gl, glsl::VariableType, owner::Part, state::State,
};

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
        if let Some(location) = linked.unclipped_location {
            let mut planes = gl::CLIP_DISTANCE0_WEBGL..=gl::CLIP_DISTANCE7_WEBGL;
            let is_unclipped = !planes.any(|it| state.raster.settings().switches.get(it));
            device.driver().set_uniform(
                linked.name(),
                location,
                VariableType::Bool,
                &[is_unclipped.into()],
            );
        }
    }
    state.vertices.sync(device);
    state.buffers.sync(device, linked)?;
    state.textures.sync(device, linked)
}

#[inline(always)]
pub(crate) fn forward(state: &mut State, ValidCall(call): ValidCall) {
    state.targets.note_drawn();
    if call.is_empty() {
        return;
    }
    if !state.feedback.is_capturing() {
        return send(state, call);
    }
    let primitives = Primitives::of(call);
    if !primitives.is_empty() {
        capture::begin(state, primitives);
        send(state, call);
        state.device.driver().end_capture();
    }
}

#[inline(always)]
fn send(state: &State, call: Call) {
    let (driver, mode) = (state.device.driver(), call.mode);
    let (count, instances) = (call.count as u32, call.instances as u32);
    let index_buffer = || {
        state
            .vertices
            .index_buffer()
            .expect("it has been checked")
            .name
    };
    if call.base != Base::default() {
        let (base_vertex, indices) = match call.vertices {
            Vertices::InOrder { first } => (first as i32, None),
            Vertices::Indexed { ty, offset } => {
                (call.base.vertex, Some((index_buffer(), ty, offset as u32)))
            }
        };
        let base_instance = call.base.instance;
        return driver.draw_from_base(BasedDraw {
            mode,
            count,
            instances,
            base_vertex,
            base_instance,
            indices,
        });
    }
    match call.vertices {
        Vertices::InOrder { first } => driver.draw_arrays(mode, first as u32, count, instances),
        Vertices::Indexed { ty, offset } => {
            driver.draw_elements(mode, count, ty, offset as u32, instances, index_buffer())
        }
    }
}
