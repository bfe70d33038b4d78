//! Many draws from lists of arguments. Every draw is checked before the first is made.

use crate::{
    context::draw::{self, Base, Call},
    diagnostics::{InvalidOperation, Result, non_negative},
    gl::GLenum,
    glsl::VariableType,
    state::State,
};

/// One of a call's lists: its name, its values, and the first to use.
#[derive(Clone, Copy)]
pub(super) struct List<'a, T = i32>(pub &'static str, pub &'a [T], pub i64);

impl<'a, T> List<'a, T> {
    /// The values for `count` draws.
    fn take(self, count: u32) -> Result<&'a [T]> {
        let Self(list, values, offset) = self;
        let taken = usize::try_from(offset)
            .ok()
            .and_then(|start| values.get(start..)?.get(..count as usize));
        Ok(taken.ok_or(InvalidOperation::MultiDrawList {
            list,
            length: values.len(),
            offset,
            count,
        })?)
    }
}

/// `starts` are first vertices, or with an `index_type`, offsets into the index buffer.
pub(super) fn multi_draw(
    state: &mut State,
    mode: GLenum,
    index_type: Option<GLenum>,
    [starts, counts]: [List<'_>; 2],
    instances: Option<List<'_>>,
    (base_vertices, base_instances): (Option<List<'_>>, Option<List<'_, u32>>),
    drawcount: i64,
) -> Result {
    let drawcount = non_negative("drawcount", drawcount)?;
    let (starts, counts) = (starts.take(drawcount)?, counts.take(drawcount)?);
    let instances = instances.map(|list| list.take(drawcount)).transpose()?;
    let base_vertices = base_vertices.map(|list| list.take(drawcount)).transpose()?;
    let base_instances = base_instances
        .map(|list| list.take(drawcount))
        .transpose()?;
    draw::check_mode(mode)?;
    index_type
        .map(|ty| draw::index_type(&state.device, ty))
        .transpose()?;
    let calls = (0..starts.len()).map(|index| {
        let (start, count) = (starts[index].into(), counts[index].into());
        let instances = instances.map_or(1, |list| list[index].into());
        let base = Base {
            vertex: base_vertices.map_or(0, |list| list[index]),
            instance: base_instances.map_or(0, |list| list[index]),
        };
        match index_type {
            Some(ty) => Call::elements(mode, count, ty, start, instances),
            None => Call::arrays(mode, start, count, instances),
        }
        .with_base(base)
    });
    calls
        .clone()
        .try_for_each(|call| draw::validate(state, call).map(drop))?;
    draw::check_room(state, mode, calls.clone())?;
    let outcome = (0..).zip(calls).try_for_each(|(id, call)| {
        let valid = draw::validate(state, call)?;
        draw::sync(state)?;
        set_draw_id(state, id);
        draw::forward(state, valid);
        Ok(())
    });
    set_draw_id(state, 0);
    outcome
}

fn set_draw_id(state: &State, id: u32) {
    if let Some(linked) = state.program.linked()
        && let Some(location) = linked.draw_id_location
    {
        state
            .device
            .driver()
            .set_uniform(linked.name(), location, VariableType::Int, &[id]);
    }
}
