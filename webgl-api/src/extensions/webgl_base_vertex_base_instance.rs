//! `WEBGL_draw_instanced_base_vertex_base_instance`, and its twin for many draws at once

use super::{
    multi_draw::{List, multi_draw},
    types::{
        WebglDrawInstancedBaseVertexBaseInstance, WebglMultiDrawInstancedBaseVertexBaseInstance,
    },
};
use crate::{
    Int, Int32List, Uint32List,
    context::draw::{Base, Call, draw},
    diagnostics::{Result, in_range, int},
    gl::GLenum,
    recording::record,
};

#[allow(clippy::too_many_arguments, reason = "WebGL's signatures")]
impl WebglDrawInstancedBaseVertexBaseInstance {
    /// As `draw_arrays_instanced`, with each array that has a divisor read from `base_instance` on.
    #[doc(alias = "drawArraysInstancedBaseInstanceWEBGL")]
    #[track_caller]
    pub fn draw_arrays_instanced_base_instance_webgl(
        &self,
        mode: GLenum,
        first: impl Int,
        count: impl Int,
        instance_count: impl Int,
        base_instance: impl Int,
    ) {
        record!(self.0.gl; draw_arrays_instanced_base_instance_webgl: mode, first, count,
            instance_count, base_instance);
        let call = Call::arrays(
            mode,
            first.to_i64(),
            count.to_i64(),
            instance_count.to_i64(),
        );
        self.0
            .draw("draw_arrays_instanced_base_instance_webgl", |state| {
                draw(state, call.with_base(base(0, base_instance.to_i64())?))
            });
    }

    /// Likewise for `draw_elements_instanced`, with `base_vertex` added to each index.
    #[doc(alias = "drawElementsInstancedBaseVertexBaseInstanceWEBGL")]
    #[track_caller]
    pub fn draw_elements_instanced_base_vertex_base_instance_webgl(
        &self,
        mode: GLenum,
        count: impl Int,
        ty: GLenum,
        offset: impl Int,
        instance_count: impl Int,
        base_vertex: impl Int,
        base_instance: impl Int,
    ) {
        record!(self.0.gl; draw_elements_instanced_base_vertex_base_instance_webgl: mode, count, ty,
            offset, instance_count, base_vertex, base_instance);
        let call = Call::elements(
            mode,
            count.to_i64(),
            ty,
            offset.to_i64(),
            instance_count.to_i64(),
        );
        self.0.draw(
            "draw_elements_instanced_base_vertex_base_instance_webgl",
            |state| {
                draw(
                    state,
                    call.with_base(base(base_vertex.to_i64(), base_instance.to_i64())?),
                )
            },
        );
    }
}

#[allow(clippy::too_many_arguments, reason = "WebGL's signatures")]
impl WebglMultiDrawInstancedBaseVertexBaseInstance {
    /// Makes `drawcount` calls of `draw_arrays_instanced_base_instance_webgl`.
    #[doc(alias = "multiDrawArraysInstancedBaseInstanceWEBGL")]
    #[track_caller]
    pub fn multi_draw_arrays_instanced_base_instance_webgl(
        &self,
        mode: GLenum,
        firsts: impl Int32List,
        firsts_offset: impl Int,
        counts: impl Int32List,
        counts_offset: impl Int,
        instance_counts: impl Int32List,
        instance_counts_offset: impl Int,
        base_instances: impl Uint32List,
        base_instances_offset: impl Int,
        drawcount: impl Int,
    ) {
        record!(self.0.gl; multi_draw_arrays_instanced_base_instance_webgl: mode, firsts.values(),
            firsts_offset, counts.values(), counts_offset, instance_counts.values(),
            instance_counts_offset, base_instances.values(), base_instances_offset, drawcount);
        let firsts = List("firsts", firsts.values(), firsts_offset.to_i64());
        let counts = List("counts", counts.values(), counts_offset.to_i64());
        let instance_counts = List(
            "instance_counts",
            instance_counts.values(),
            instance_counts_offset.to_i64(),
        );
        let base_instances = List(
            "base_instances",
            base_instances.values(),
            base_instances_offset.to_i64(),
        );
        self.0
            .draw("multi_draw_arrays_instanced_base_instance_webgl", |state| {
                multi_draw(
                    state,
                    mode,
                    None,
                    [firsts, counts],
                    Some(instance_counts),
                    (None, Some(base_instances)),
                    drawcount.to_i64(),
                )
            });
    }

    /// Makes `drawcount` calls of `draw_elements_instanced_base_vertex_base_instance_webgl`.
    #[doc(alias = "multiDrawElementsInstancedBaseVertexBaseInstanceWEBGL")]
    #[track_caller]
    pub fn multi_draw_elements_instanced_base_vertex_base_instance_webgl(
        &self,
        mode: GLenum,
        counts: impl Int32List,
        counts_offset: impl Int,
        ty: GLenum,
        offsets: impl Int32List,
        offsets_offset: impl Int,
        instance_counts: impl Int32List,
        instance_counts_offset: impl Int,
        base_vertices: impl Int32List,
        base_vertices_offset: impl Int,
        base_instances: impl Uint32List,
        base_instances_offset: impl Int,
        drawcount: impl Int,
    ) {
        record!(self.0.gl; multi_draw_elements_instanced_base_vertex_base_instance_webgl: mode,
            counts.values(), counts_offset, ty, offsets.values(), offsets_offset,
            instance_counts.values(), instance_counts_offset, base_vertices.values(),
            base_vertices_offset, base_instances.values(), base_instances_offset, drawcount);
        let counts = List("counts", counts.values(), counts_offset.to_i64());
        let offsets = List("offsets", offsets.values(), offsets_offset.to_i64());
        let instance_counts = List(
            "instance_counts",
            instance_counts.values(),
            instance_counts_offset.to_i64(),
        );
        let base_vertices = List(
            "base_vertices",
            base_vertices.values(),
            base_vertices_offset.to_i64(),
        );
        let base_instances = List(
            "base_instances",
            base_instances.values(),
            base_instances_offset.to_i64(),
        );
        let bases = (Some(base_vertices), Some(base_instances));
        self.0.draw(
            "multi_draw_elements_instanced_base_vertex_base_instance_webgl",
            |state| {
                multi_draw(
                    state,
                    mode,
                    Some(ty),
                    [offsets, counts],
                    Some(instance_counts),
                    bases,
                    drawcount.to_i64(),
                )
            },
        );
    }
}

fn base(vertex: i64, instance: i64) -> Result<Base> {
    Ok(Base {
        vertex: int("base_vertex", vertex)?,
        instance: in_range("base_instance", instance, 0, u32::MAX.into())? as u32,
    })
}
