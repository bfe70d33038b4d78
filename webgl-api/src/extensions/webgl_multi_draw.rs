//! `WEBGL_multi_draw`. Every draw is checked before the first is made.

use super::WebglMultiDraw;
use crate::{
    GLenum, Int, Int32List,
    arguments::non_negative,
    context::{State, ValidDraw, check_mode},
    diagnostics::{InvalidOperation, Result},
    glsl::VariableType,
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
            state.multi_draw(mode, None, [firsts, counts], None, drawcount.to_i64())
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
            state.multi_draw(mode, Some(ty), [offsets, counts], None, drawcount.to_i64())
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
            state.multi_draw(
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
            state.multi_draw(
                mode,
                Some(ty),
                [offsets, counts],
                Some(instances),
                drawcount.to_i64(),
            )
        });
    }
}

impl State {
    /// `starts` are first vertices, or with an `index_type`, offsets into the index buffer.
    fn multi_draw(
        &mut self,
        mode: GLenum,
        index_type: Option<GLenum>,
        [starts, counts]: [List<'_>; 2],
        instances: Option<List<'_>>,
        drawcount: i64,
    ) -> Result {
        let drawcount = non_negative("drawcount", drawcount)?;
        let (starts, counts) = (starts.take(drawcount)?, counts.take(drawcount)?);
        let instances = instances.map(|list| list.take(drawcount)).transpose()?;
        check_mode(mode)?;
        index_type.map(|ty| self.index_type(ty)).transpose()?;
        let check = |state: &mut Self, draw: usize| -> Result<ValidDraw> {
            let (start, count) = (starts[draw].into(), counts[draw].into());
            let instances = instances.map_or(1, |list| list[draw].into());
            match index_type {
                Some(ty) => state.check_elements(mode, count, ty, start, instances),
                None => state.check_arrays(mode, start, count, instances),
            }
        };
        (0..starts.len()).try_for_each(|draw| check(self, draw).map(drop))?;
        for draw in 0..starts.len() {
            let valid = check(self, draw)?;
            self.set_draw_id(draw as u32);
            self.submit(valid);
        }
        self.set_draw_id(0);
        Ok(())
    }

    fn set_draw_id(&self, id: u32) {
        if let Some(linked) = &self.executable
            && let Some(location) = linked.draw_id_location
        {
            self.driver
                .set_uniform(linked.name(), location, VariableType::Int, &[id]);
        }
    }
}
