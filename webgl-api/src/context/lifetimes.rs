//! What every kind of object has in common: being made, owned by one context, and deleted.

use std::rc::Rc;

use super::{State, WebGlRenderingContext};
use crate::{
    diagnostics::{Error, InvalidOperation, InvalidValue, Result, ensure},
    gl::{GLenum, Named},
    objects::{Kind, Object, Resource, Slot},
};

type Argument<'a, T> = Option<&'a Rc<Object<T>>>;

impl WebGlRenderingContext {
    /// Makes an object. While the context is lost, that is one which no context accepts.
    #[track_caller]
    pub(crate) fn create<T: Kind>(&self, name: &'static str, object: T) -> Slot<T> {
        if self.is_context_lost() {
            self.note_missing_context(name);
            return Some(Object::orphan(object));
        }
        self.call(name, |state| {
            let resource = T::RESOURCE
                .map(|kind| Resource::new(&state.driver, kind))
                .transpose()?;
            Ok(Some(Object::new(
                state.identity,
                resource.unwrap_or_default(),
                object,
            )))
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
        self.call(name, |state| {
            if let Some(object) = object {
                state.check_owner(object)?;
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
        self.peek(|state| {
            object.is_some_and(|object| object.owner == state.identity && exists(object))
        })
    }
}

impl State {
    #[inline]
    pub fn check_owner<T: Kind>(&self, object: &Object<T>) -> Result {
        ensure!(
            object.owner == self.identity,
            InvalidOperation::ForeignObject(T::NOUN)
        );
        Ok(())
    }

    /// Checks an object that is to be bound or attached; none is allowed.
    #[inline]
    pub fn check_bindable<T: Kind>(&self, object: Argument<'_, T>) -> Result {
        if let Some(object) = object {
            self.check_owner(object)?;
            ensure!(
                !object.is_deleted(),
                InvalidOperation::DeletedObject(T::NOUN)
            );
        }
        Ok(())
    }

    /// Checks a shader or program, which can be used until its deletion takes effect.
    pub fn existing<'a, T: Kind>(&self, object: &'a Slot<T>) -> Result<&'a Rc<Object<T>>> {
        let object = object.as_ref().ok_or(InvalidValue::Null(T::NOUN))?;
        self.check_owner(object)?;
        ensure!(!object.is_gone(), InvalidValue::Deleted(T::NOUN));
        Ok(object)
    }
}

/// The error for a call that needs something bound to `target`.
#[cold]
pub(crate) fn nothing_bound(target: GLenum, bind: &'static str) -> Box<Error> {
    InvalidOperation::NothingBound {
        target: Named(target),
        bind,
    }
    .into()
}

/// Checks that an object which was `first` used with one target is not now used with another.
#[inline]
pub(crate) fn check_same_target<T: Kind>(first: Option<GLenum>, target: GLenum) -> Result {
    let first = Named(first.unwrap_or(target));
    ensure!(
        first.0 == target,
        InvalidOperation::OtherTarget {
            kind: T::NOUN,
            first,
            target: Named(target)
        }
    );
    Ok(())
}
