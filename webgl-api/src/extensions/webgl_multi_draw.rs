//! `WEBGL_multi_draw`

use super::{
    multi_draw::{List, multi_draw},
    types::WebglMultiDraw,
};
use crate::{Int, Int32List, gl::GLenum, recording::record};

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
        record!(self.0.gl; multi_draw_arrays_webgl: mode, firsts.values(), firsts_offset,
            counts.values(), counts_offset, drawcount);
        let firsts = List("firsts", firsts.values(), firsts_offset.to_i64());
        let counts = List("counts", counts.values(), counts_offset.to_i64());
        self.0.draw("multi_draw_arrays_webgl", |state| {
            multi_draw(
                state,
                mode,
                None,
                [firsts, counts],
                None,
                (None, None),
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
        record!(self.0.gl; multi_draw_elements_webgl: mode, counts.values(), counts_offset, ty,
            offsets.values(), offsets_offset, drawcount);
        let offsets = List("offsets", offsets.values(), offsets_offset.to_i64());
        let counts = List("counts", counts.values(), counts_offset.to_i64());
        self.0.draw("multi_draw_elements_webgl", |state| {
            multi_draw(
                state,
                mode,
                Some(ty),
                [offsets, counts],
                None,
                (None, None),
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
        record!(self.0.gl; multi_draw_arrays_instanced_webgl: mode, firsts.values(), firsts_offset,
            counts.values(), counts_offset, instance_counts.values(), instance_counts_offset,
            drawcount);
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
                (None, None),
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
        record!(self.0.gl; multi_draw_elements_instanced_webgl: mode, counts.values(),
            counts_offset, ty, offsets.values(), offsets_offset, instance_counts.values(),
            instance_counts_offset, drawcount);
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
                (None, None),
                drawcount.to_i64(),
            )
        });
    }
}
