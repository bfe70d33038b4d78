//! `WEBGL_multi_draw`. Every draw is checked before the first is made.

use super::types::WebglMultiDraw;
use crate::{
    Int, Int32List,
    context::draw::{self, Call},
    diagnostics::{InvalidOperation, Result, non_negative},
    gl::GLenum,
    glsl::VariableType,
    state::State,
};

/// One of a call's lists: its name, its values, and the first to use.
#[derive(Clone, Copy)]
struct List<'a>(&'static str, &'a [i32], i64);

impl<'a> List<'a> {
    /// The values for `count` draws.
    fn take(self, count: u32) -> Result<&'a [i32]> {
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

#[allow(clippy::too_many_arguments, reason = "WebGL's signatures")]
impl WebglMultiDraw {
    /// Makes `drawcount` calls of `draw_arrays`, with arguments from the lists at their offsets.
    #[doc(alias = "multiDrawArraysWEBGL")]
    #[track_caller]
    pub fn multi_draw_arrays_webgl(
        &self,
        mode: GLenum,
        firsts: impl Int32List,
        firsts_offset: impl Int,
        counts: impl Int32List,
        counts_offset: impl Int,
        drawcount: impl Int,
    ) {
        let firsts = List("firsts", firsts.values(), firsts_offset.to_i64());
        let counts = List("counts", counts.values(), counts_offset.to_i64());
        self.0.draw("multi_draw_arrays_webgl", |state| {
            multi_draw(
                state,
                mode,
                None,
                [firsts, counts],
                None,
                drawcount.to_i64(),
            )
        });
    }

    /// Makes `drawcount` calls of `draw_elements`.
    #[doc(alias = "multiDrawElementsWEBGL")]
    #[track_caller]
    pub fn multi_draw_elements_webgl(
        &self,
        mode: GLenum,
        counts: impl Int32List,
        counts_offset: impl Int,
        ty: GLenum,
        offsets: impl Int32List,
        offsets_offset: impl Int,
        drawcount: impl Int,
    ) {
        let offsets = List("offsets", offsets.values(), offsets_offset.to_i64());
        let counts = List("counts", counts.values(), counts_offset.to_i64());
        self.0.draw("multi_draw_elements_webgl", |state| {
            multi_draw(
                state,
                mode,
                Some(ty),
                [offsets, counts],
                None,
                drawcount.to_i64(),
            )
        });
    }

    /// Makes `drawcount` calls of `draw_arrays_instanced_angle`.
    #[doc(alias = "multiDrawArraysInstancedWEBGL")]
    #[track_caller]
    pub fn multi_draw_arrays_instanced_webgl(
        &self,
        mode: GLenum,
        firsts: impl Int32List,
        firsts_offset: impl Int,
        counts: impl Int32List,
        counts_offset: impl Int,
        instance_counts: impl Int32List,
        instance_counts_offset: impl Int,
        drawcount: impl Int,
    ) {
        let firsts = List("firsts", firsts.values(), firsts_offset.to_i64());
        let counts = List("counts", counts.values(), counts_offset.to_i64());
        let instances = List(
            "instance_counts",
            instance_counts.values(),
            instance_counts_offset.to_i64(),
        );
        self.0.draw("multi_draw_arrays_instanced_webgl", |state| {
            multi_draw(
                state,
                mode,
                None,
                [firsts, counts],
                Some(instances),
                drawcount.to_i64(),
            )
        });
    }

    /// Makes `drawcount` calls of `draw_elements_instanced_angle`.
    #[doc(alias = "multiDrawElementsInstancedWEBGL")]
    #[track_caller]
    pub fn multi_draw_elements_instanced_webgl(
        &self,
        mode: GLenum,
        counts: impl Int32List,
        counts_offset: impl Int,
        ty: GLenum,
        offsets: impl Int32List,
        offsets_offset: impl Int,
        instance_counts: impl Int32List,
        instance_counts_offset: impl Int,
        drawcount: impl Int,
    ) {
        let offsets = List("offsets", offsets.values(), offsets_offset.to_i64());
        let counts = List("counts", counts.values(), counts_offset.to_i64());
        let instances = List(
            "instance_counts",
            instance_counts.values(),
            instance_counts_offset.to_i64(),
        );
        self.0.draw("multi_draw_elements_instanced_webgl", |state| {
            multi_draw(
                state,
                mode,
                Some(ty),
                [offsets, counts],
                Some(instances),
                drawcount.to_i64(),
            )
        });
    }
}

/// `starts` are first vertices, or with an `index_type`, offsets into the index buffer.
fn multi_draw(
    state: &mut State,
    mode: GLenum,
    index_type: Option<GLenum>,
    [starts, counts]: [List<'_>; 2],
    instances: Option<List<'_>>,
    drawcount: i64,
) -> Result {
    let drawcount = non_negative("drawcount", drawcount)?;
    let (starts, counts) = (starts.take(drawcount)?, counts.take(drawcount)?);
    let instances = instances.map(|list| list.take(drawcount)).transpose()?;
    draw::check_mode(mode)?;
    index_type
        .map(|ty| draw::index_type(&state.device, ty))
        .transpose()?;
    let calls = (0..starts.len()).map(|index| {
        let (start, count) = (starts[index].into(), counts[index].into());
        let instances = instances.map_or(1, |list| list[index].into());
        match index_type {
            Some(ty) => Call::elements(mode, count, ty, start, instances),
            None => Call::arrays(mode, start, count, instances),
        }
    });
    calls
        .clone()
        .try_for_each(|call| draw::validate(state, call).map(drop))?;
    for (id, call) in (0..).zip(calls) {
        let valid = draw::validate(state, call)?;
        draw::sync(state)?;
        set_draw_id(state, id);
        draw::forward(state, valid);
    }
    set_draw_id(state, 0);
    Ok(())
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
