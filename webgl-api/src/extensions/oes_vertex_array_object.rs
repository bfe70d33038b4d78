//! `OES_vertex_array_object`

use super::types::OesVertexArrayObject;
use crate::{
    WebGlVertexArrayObject,
    context::webgl2::vertices::{bind_array, is_array, unbind_array},
    recording::record,
};

impl OesVertexArrayObject {
    /// Makes a vertex array with every attribute disabled.
    #[doc(alias = "createVertexArrayOES")]
    #[track_caller]
    pub fn create_vertex_array_oes(&self) -> WebGlVertexArrayObject {
        WebGlVertexArrayObject(self.0.create("create_vertex_array_oes"))
    }

    /// Frees a vertex array. If it was bound, the default one is bound again.
    #[doc(alias = "deleteVertexArrayOES")]
    #[track_caller]
    pub fn delete_vertex_array_oes<'a>(
        &self,
        array: impl Into<Option<&'a WebGlVertexArrayObject>>,
    ) {
        self.0.gl.delete(
            "delete_vertex_array_oes",
            WebGlVertexArrayObject::of(array),
            unbind_array,
        );
    }

    /// Whether this is a vertex array of this context that has been bound and not deleted.
    #[doc(alias = "isVertexArrayOES")]
    pub fn is_vertex_array_oes<'a>(
        &self,
        array: impl Into<Option<&'a WebGlVertexArrayObject>>,
    ) -> bool {
        is_array(&self.0.gl, WebGlVertexArrayObject::of(array))
    }

    /// Makes attribute calls and draws use a vertex array, or with `None` the default one.
    #[doc(alias = "bindVertexArrayOES")]
    #[track_caller]
    pub fn bind_vertex_array_oes<'a>(&self, array: impl Into<Option<&'a WebGlVertexArrayObject>>) {
        let array = WebGlVertexArrayObject::of(array);
        record!(self.0.gl; bind_vertex_array_oes: array);
        self.0
            .call("bind_vertex_array_oes", |state| bind_array(state, array));
    }
}
