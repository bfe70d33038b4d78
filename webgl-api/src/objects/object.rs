//! What every kind of object has, and the references that keep one alive.

use std::{
    cell::{Cell, RefCell},
    ops::Deref,
    panic::Location,
    rc::Rc,
};

use super::Resource;
use crate::{
    diagnostics::{InvalidOperation, Refusal, Result, Subject, ensure},
    driver::{Name, ResourceKind},
    gl::{GLenum, Named},
    owner::{Change, Owner},
};

/// The state that is particular to one kind of object.
pub(crate) trait Kind: Default {
    /// What messages call it.
    const NOUN: &'static str;
    /// What the driver keeps for it.
    const RESOURCE: Option<ResourceKind>;

    /// Lets go of what a deleted object no longer needs.
    fn release(&self) {}
}

/// What every kind of object has. What a binding reads comes first, beside the reference count.
#[repr(C)]
pub(crate) struct Object<T> {
    owner: Owner,
    holders: Cell<usize>,
    deleted: Cell<bool>,
    /// Kept for the kinds of object that have no target to tell by.
    has_been_bound: Cell<bool>,
    resource: Resource,
    state: T,
    pub(super) label: RefCell<String>,
    /// The line of the user's program that made it.
    origin: Cell<Option<&'static Location<'static>>>,
}

impl<T: Kind> Object<T> {
    pub fn new(owner: &Owner, resource: Resource, state: T) -> Rc<Self> {
        let (label, deleted, holders, has_been_bound) = Default::default();
        Rc::new(Self {
            owner: owner.clone(),
            has_been_bound,
            resource,
            label,
            origin: Cell::default(),
            deleted,
            holders,
            state,
        })
    }

    /// An object that belongs to no context: the spec calls it invalidated.
    pub fn orphan(state: T) -> Rc<Self> {
        Self::new(&Owner::new(), Resource::default(), state)
    }

    pub fn made_at(self: Rc<Self>, origin: &'static Location<'static>) -> Rc<Self> {
        self.origin.set(Some(origin));
        self
    }

    /// What a message calls it.
    pub fn subject(&self) -> Subject {
        Subject {
            noun: T::NOUN,
            label: self.label.borrow().clone(),
            origin: self.origin.get(),
        }
    }

    /// Makes an error's message name this object.
    #[cold]
    #[inline(never)]
    pub fn blame(&self, error: impl Into<Box<Refusal>>) -> Box<Refusal> {
        let mut refusal = error.into();
        refusal.subject = Some(self.subject());
        refusal
    }

    /// [Blames](Self::blame) it if a check has failed.
    #[inline(always)]
    pub fn answer_for<V>(&self, checked: Result<V>) -> Result<V> {
        checked.map_err(|refusal| self.blame(refusal))
    }

    #[inline]
    pub fn name(&self) -> Name {
        self.resource.name()
    }

    #[inline]
    pub fn owner(&self) -> &Owner {
        &self.owner
    }

    pub fn note_bound(&self) {
        self.has_been_bound.set(true);
    }

    /// Whether [`Self::note_bound`] has been called.
    pub fn was_bound(&self) -> bool {
        self.has_been_bound.get()
    }

    /// Notes that an image of this texture or renderbuffer has a new size or format.
    pub(super) fn note_redefined(&self) {
        self.owner.note(if self.is_held() {
            Change::AttachedImage
        } else {
            Change::Sampling
        });
    }

    /// Whether `delete_*` has been called on it.
    #[inline]
    pub fn is_deleted(&self) -> bool {
        self.deleted.get()
    }

    pub fn is_held(&self) -> bool {
        self.holders.get() > 0
    }

    /// Whether its deletion has taken effect.
    pub fn is_gone(&self) -> bool {
        self.is_deleted() && !self.is_held()
    }

    pub fn delete(&self) {
        self.deleted.set(true);
        self.release_if_gone();
    }

    #[inline]
    fn release_if_gone(&self) {
        if self.is_gone() {
            self.state.release();
            self.resource.release();
        }
    }
}

impl<T> Deref for Object<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.state
    }
}

/// A reference that postpones deletion: an attachment, a vertex array's buffer, or the program in use.
pub(crate) struct Held<T: Kind>(Rc<Object<T>>);

impl<T: Kind> Held<T> {
    #[inline]
    pub fn new(object: &Rc<Object<T>>) -> Self {
        object.holders.set(object.holders.get() + 1);
        Self(Rc::clone(object))
    }
}

impl<T: Kind> Clone for Held<T> {
    fn clone(&self) -> Self {
        Self::new(self)
    }
}

impl<T: Kind> Deref for Held<T> {
    type Target = Rc<Object<T>>;

    #[inline]
    fn deref(&self) -> &Rc<Object<T>> {
        &self.0
    }
}

impl<T: Kind> Drop for Held<T> {
    #[inline]
    fn drop(&mut self) {
        self.0.holders.set(self.0.holders.get() - 1);
        self.0.release_if_gone();
    }
}

/// A handle's contents, or a binding that deletion clears.
pub(crate) type Slot<T> = Option<Rc<Object<T>>>;

/// Whether both are the same object, or both are none.
#[inline]
pub(crate) fn same<T>(a: Option<&Rc<Object<T>>>, b: Option<&Rc<Object<T>>>) -> bool {
    a.map(Rc::as_ptr) == b.map(Rc::as_ptr)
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
