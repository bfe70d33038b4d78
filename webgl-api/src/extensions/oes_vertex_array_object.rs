//! `OES_vertex_array_object`. The driver has one vertex array, which a draw brings up to date.

use std::rc::Rc;

use super::OesVertexArrayObject;
use crate::{
    WebGlVertexArrayObject,
    context::{Dirty, State},
    objects::{Object, VertexArray},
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
            |state, array| {
                if Rc::ptr_eq(&state.vertex_array, array) {
                    state.bind_vertex_array(None);
                }
            },
        );
    }

    /// Whether this is a vertex array of this context that has been bound and not deleted.
    #[doc(alias = "isVertexArrayOES")]
    pub fn is_vertex_array_oes<'a>(
        &self,
        array: impl Into<Option<&'a WebGlVertexArrayObject>>,
    ) -> bool {
        self.0.gl.is(WebGlVertexArrayObject::of(array), |array| {
            array.has_been_bound.get() && !array.is_deleted()
        })
    }

    /// Makes attribute calls and draws use a vertex array, or with `None` the default one.
    #[doc(alias = "bindVertexArrayOES")]
    #[track_caller]
    pub fn bind_vertex_array_oes<'a>(&self, array: impl Into<Option<&'a WebGlVertexArrayObject>>) {
        let array = WebGlVertexArrayObject::of(array);
        self.0.call("bind_vertex_array_oes", |state| {
            state
                .check_bindable(array)
                .map(|()| state.bind_vertex_array(array))
        });
    }
}

impl State {
    fn bind_vertex_array(&mut self, array: Option<&Rc<Object<VertexArray>>>) {
        let array = array.unwrap_or(&self.default_vertex_array);
        if !Rc::ptr_eq(&self.vertex_array, array) {
            array.has_been_bound.set(true);
            self.vertex_array = Rc::clone(array);
            self.dirty |= Dirty::VERTICES;
        }
    }
}
