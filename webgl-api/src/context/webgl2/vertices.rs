//! Vertex arrays, integer attributes, and instanced and ranged draws.
//!
//! The driver has one vertex array, which a draw brings up to date.

use std::rc::Rc;

use super::uniforms::unsigned;
use crate::{
    Int, Int32List, Uint32List, WebGl2RenderingContext, WebGlRenderingContext,
    WebGlVertexArrayObject,
    context::{
        draw::{Call, draw},
        webgl1::vertex_attributes::{attribute_index, set_attribute_value, vertex_attrib_pointer},
    },
    diagnostics::{Result, in_range, int},
    formats::Numbers,
    gl::GLenum,
    objects::{Object, VertexArray},
    recording::record,
    state::State,
};

impl WebGl2RenderingContext {
    /// Makes a vertex array with every attribute disabled.
    #[doc(alias = "createVertexArray")]
    #[track_caller]
    pub fn create_vertex_array(&self) -> WebGlVertexArrayObject {
        WebGlVertexArrayObject(self.create("create_vertex_array", VertexArray::default()))
    }

    /// Frees a vertex array. If it was bound, the default one is bound again.
    #[doc(alias = "deleteVertexArray")]
    #[track_caller]
    pub fn delete_vertex_array<'a>(&self, array: impl Into<Option<&'a WebGlVertexArrayObject>>) {
        self.delete(
            "delete_vertex_array",
            WebGlVertexArrayObject::of(array),
            unbind_array,
        );
    }

    /// Whether this is a vertex array of this context that has been bound and not deleted.
    #[doc(alias = "isVertexArray")]
    pub fn is_vertex_array<'a>(
        &self,
        array: impl Into<Option<&'a WebGlVertexArrayObject>>,
    ) -> bool {
        is_array(self, WebGlVertexArrayObject::of(array))
    }

    /// Makes attribute calls and draws use a vertex array, or with `None` the default one.
    #[doc(alias = "bindVertexArray")]
    #[track_caller]
    pub fn bind_vertex_array<'a>(&self, array: impl Into<Option<&'a WebGlVertexArrayObject>>) {
        let array = WebGlVertexArrayObject::of(array);
        record!(self; bind_vertex_array: array);
        self.call("bind_vertex_array", |state| bind_array(state, array));
    }

    /// As `vertex_attrib_pointer`, for an attribute of ints or uints, whose sign `ty` must share.
    #[doc(alias = "vertexAttribIPointer")]
    #[track_caller]
    pub fn vertex_attrib_i_pointer(
        &self,
        index: impl Int,
        size: impl Int,
        ty: GLenum,
        stride: impl Int,
        offset: impl Int,
    ) {
        record!(self; vertex_attrib_i_pointer: index, size, ty, stride, offset);
        self.call("vertex_attrib_i_pointer", |state| {
            vertex_attrib_pointer(
                state,
                index.to_i64(),
                size.to_i64(),
                ty,
                None,
                stride.to_i64(),
                offset.to_i64(),
            )
        });
    }

    /// Sets the value that an attribute of ints has while its array is disabled.
    #[doc(alias = "vertexAttribI4i")]
    #[track_caller]
    pub fn vertex_attrib_i4i(
        &self,
        index: impl Int,
        x: impl Int,
        y: impl Int,
        z: impl Int,
        w: impl Int,
    ) {
        record!(self; vertex_attrib_i4i: index, x, y, z, w);
        self.call("vertex_attrib_i4i", |state| {
            let values = [
                int("x", x.to_i64())?,
                int("y", y.to_i64())?,
                int("z", z.to_i64())?,
                int("w", w.to_i64())?,
            ];
            set_attribute_value(
                state,
                index.to_i64(),
                Numbers::Int,
                &values.map(i32::cast_unsigned),
                4,
            )
        });
    }

    /// As [`Self::vertex_attrib_i4i`], from the start of a list.
    #[doc(alias = "vertexAttribI4iv")]
    #[track_caller]
    pub fn vertex_attrib_i4iv(&self, index: impl Int, values: impl Int32List) {
        record!(self; vertex_attrib_i4iv: index, values.values());
        let words = bytemuck::cast_slice(values.values());
        self.call("vertex_attrib_i4iv", |state| {
            set_attribute_value(state, index.to_i64(), Numbers::Int, words, 4)
        });
    }

    /// Sets the value that an attribute of uints has while its array is disabled.
    #[doc(alias = "vertexAttribI4ui")]
    #[track_caller]
    pub fn vertex_attrib_i4ui(
        &self,
        index: impl Int,
        x: impl Int,
        y: impl Int,
        z: impl Int,
        w: impl Int,
    ) {
        record!(self; vertex_attrib_i4ui: index, x, y, z, w);
        self.call("vertex_attrib_i4ui", |state| {
            let values = [
                unsigned("x", x.to_i64())?,
                unsigned("y", y.to_i64())?,
                unsigned("z", z.to_i64())?,
                unsigned("w", w.to_i64())?,
            ];
            set_attribute_value(state, index.to_i64(), Numbers::Uint, &values, 4)
        });
    }

    /// As [`Self::vertex_attrib_i4ui`], from the start of a list.
    #[doc(alias = "vertexAttribI4uiv")]
    #[track_caller]
    pub fn vertex_attrib_i4uiv(&self, index: impl Int, values: impl Uint32List) {
        record!(self; vertex_attrib_i4uiv: index, values.values());
        self.call("vertex_attrib_i4uiv", |state| {
            set_attribute_value(state, index.to_i64(), Numbers::Uint, values.values(), 4)
        });
    }

    /// Makes an attribute advance once every `divisor` instances, or with 0 once every vertex.
    #[doc(alias = "vertexAttribDivisor")]
    #[track_caller]
    pub fn vertex_attrib_divisor(&self, index: impl Int, divisor: impl Int) {
        record!(self; vertex_attrib_divisor: index, divisor);
        self.call("vertex_attrib_divisor", |state| {
            set_divisor(state, index.to_i64(), divisor.to_i64())
        });
    }

    /// As `draw_arrays`, `instance_count` times over.
    #[doc(alias = "drawArraysInstanced")]
    #[track_caller]
    pub fn draw_arrays_instanced(
        &self,
        mode: GLenum,
        first: impl Int,
        count: impl Int,
        instance_count: impl Int,
    ) {
        record!(self; draw_arrays_instanced: mode, first, count, instance_count);
        let call = Call::arrays(
            mode,
            first.to_i64(),
            count.to_i64(),
            instance_count.to_i64(),
        );
        self.call_and_warn("draw_arrays_instanced", |state| draw(state, call));
    }

    /// As `draw_elements`, `instance_count` times over.
    #[doc(alias = "drawElementsInstanced")]
    #[track_caller]
    pub fn draw_elements_instanced(
        &self,
        mode: GLenum,
        count: impl Int,
        ty: GLenum,
        offset: impl Int,
        instance_count: impl Int,
    ) {
        record!(self; draw_elements_instanced: mode, count, ty, offset, instance_count);
        let call = Call::elements(
            mode,
            count.to_i64(),
            ty,
            offset.to_i64(),
            instance_count.to_i64(),
        );
        self.call_and_warn("draw_elements_instanced", |state| draw(state, call));
    }

    /// As `draw_elements`, with a hint that the indices are from `start` to `end`. Others draw too.
    #[doc(alias = "drawRangeElements")]
    #[track_caller]
    pub fn draw_range_elements(
        &self,
        mode: GLenum,
        start: impl Int,
        end: impl Int,
        count: impl Int,
        ty: GLenum,
        offset: impl Int,
    ) {
        record!(self; draw_range_elements: mode, start, end, count, ty, offset);
        self.call_and_warn("draw_range_elements", |state| {
            in_range(
                "end",
                end.to_i64(),
                unsigned("start", start.to_i64())?.into(),
                u32::MAX.into(),
            )?;
            draw(
                state,
                Call::elements(mode, count.to_i64(), ty, offset.to_i64(), 1),
            )
        });
    }
}

type Argument<'a> = Option<&'a Rc<Object<VertexArray>>>;

pub(crate) fn unbind_array(state: &mut State, array: &Rc<Object<VertexArray>>) {
    if Rc::ptr_eq(state.vertices.array(), array) {
        state.vertices.bind_array(None);
    }
}

pub(crate) fn is_array(context: &WebGlRenderingContext, array: Argument<'_>) -> bool {
    context.is(array, |array| array.was_bound() && !array.is_deleted())
}

#[inline]
pub(crate) fn bind_array(state: &mut State, array: Argument<'_>) -> Result {
    state
        .device
        .check_bindable(array)
        .map(|()| state.vertices.bind_array(array))
}

pub(crate) fn set_divisor(state: &mut State, index: i64, divisor: i64) -> Result {
    let index = attribute_index(state, index)?;
    state
        .vertices
        .array()
        .set_divisor(index, unsigned("divisor", divisor)?);
    Ok(())
}
