//! What every kind of object has in common: being made, owned by one context, and deleted.

use std::{panic::Location, rc::Rc};

use super::WebGlRenderingContext;
use crate::{
    objects::{Kind, Object, Slot},
    recording::record,
    state::State,
};

type Argument<'a, T> = Option<&'a Rc<Object<T>>>;

impl WebGlRenderingContext {
    /// Makes an object. While the context is lost, that is one which no context accepts.
    #[track_caller]
    pub(crate) fn create<T: Kind>(&self, name: &'static str, object: T) -> Slot<T> {
        let made = self.create_unrecorded(name, object);
        record!(self; (name): made.as_ref());
        made
    }

    /// As [`Self::create`], for a call that has arguments of its own to record.
    #[track_caller]
    pub(crate) fn create_unrecorded<T: Kind>(&self, name: &'static str, object: T) -> Slot<T> {
        let origin = Location::caller();
        if self.0.state.borrow().is_none() {
            self.note_missing_context(name);
            return Some(Object::orphan(object).made_at(origin));
        }
        self.call(name, |state| {
            Ok(Some(state.device.create(object)?.made_at(origin)))
        })
    }

    /// Deletes an object once `unbind` has taken it out of the context's bindings.
    #[track_caller]
    pub(crate) fn delete<T: Kind>(
        &self,
        name: &'static str,
        object: Argument<'_, T>,
        unbind: impl FnOnce(&mut State, &Rc<Object<T>>),
    ) {
        record!(self; (name): object);
        self.call(name, |state| {
            if let Some(object) = object {
                state.device.check_owner(object)?;
                if !object.is_deleted() {
                    unbind(state, object);
                    object.delete();
                }
            }
            Ok(())
        });
    }

    /// Answers an `is_*` call: whether the object is this context's, and `exists`.
    pub(crate) fn is<T: Kind>(
        &self,
        object: Argument<'_, T>,
        exists: impl FnOnce(&Object<T>) -> bool,
    ) -> bool {
        self.peek(|state| object.is_some_and(|object| state.device.owns(object) && exists(object)))
    }
}
