//! `ANGLE_instanced_arrays`

use super::types::AngleInstancedArrays;
use crate::{
    Int,
    context::draw::{Call, draw},
    context::webgl2::vertices::set_divisor,
    gl::GLenum,
    recording::record,
};

impl AngleInstancedArrays {
    /// As `draw_arrays`, `primcount` times over.
    #[doc(alias = "drawArraysInstancedANGLE")]
    #[track_caller]
    pub fn draw_arrays_instanced_angle(
        &self,
        mode: GLenum,
        first: impl Int,
        count: impl Int,
        primcount: impl Int,
    ) {
        record!(self.0.gl; draw_arrays_instanced_angle: mode, first, count, primcount);
        self.0.draw("draw_arrays_instanced_angle", |state| {
            draw(
                state,
                Call::arrays(mode, first.to_i64(), count.to_i64(), primcount.to_i64()),
            )
        });
    }

    /// As `draw_elements`, `primcount` times over.
    #[doc(alias = "drawElementsInstancedANGLE")]
    #[track_caller]
    pub fn draw_elements_instanced_angle(
        &self,
        mode: GLenum,
        count: impl Int,
        ty: GLenum,
        offset: impl Int,
        primcount: impl Int,
    ) {
        record!(self.0.gl; draw_elements_instanced_angle: mode, count, ty, offset, primcount);
        self.0.draw("draw_elements_instanced_angle", |state| {
            draw(
                state,
                Call::elements(
                    mode,
                    count.to_i64(),
                    ty,
                    offset.to_i64(),
                    primcount.to_i64(),
                ),
            )
        });
    }

    /// Makes an attribute advance once every `divisor` instances, or with 0 once every vertex.
    #[doc(alias = "vertexAttribDivisorANGLE")]
    #[track_caller]
    pub fn vertex_attrib_divisor_angle(&self, index: impl Int, divisor: impl Int) {
        record!(self.0.gl; vertex_attrib_divisor_angle: index, divisor);
        self.0.call("vertex_attrib_divisor_angle", |state| {
            set_divisor(state, index.to_i64(), divisor.to_i64())
        });
    }
}
