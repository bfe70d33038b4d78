//! What all kinds of callback have in common.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::ownership::Counted;
use crate::{Error, Result};

/// Names a frame request, a timer or a listener, so that it can be cancelled. The default names
/// nothing, and cancelling that does nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CallbackId(u64);

impl CallbackId {
    pub(super) fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

/// What a callback may return: nothing, or a [`Result`] whose error ends
/// [`Window::run`](crate::Window::run).
pub trait Outcome {
    /// The error, if there was one.
    fn into_result(self) -> Result;
}

impl Outcome for () {
    fn into_result(self) -> Result {
        Ok(())
    }
}

impl Outcome for Result<(), Error> {
    fn into_result(self) -> Result {
        self
    }
}

/// Which of a page's windows a callback ends with.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Owner(u64);

impl Owner {
    /// The first window, which stands for the page.
    pub(super) const PAGE: Self = Self(0);

    pub(super) fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

/// Leave to add one callback.
pub(super) struct Ticket {
    pub(super) id: CallbackId,
    pub(super) owner: Owner,
    pub(super) _counted: Counted,
}

/// Callbacks in the order that they were added.
///
/// No borrow is held while one is called or dropped, so each may add or remove any, even itself.
pub(super) struct Registry<T>(RefCell<BTreeMap<CallbackId, (Ticket, Option<T>)>>);

impl<T> Registry<T> {
    pub(super) fn new() -> Self {
        Self(RefCell::default())
    }

    pub(super) fn insert(&self, ticket: Ticket, entry: T) {
        self.0.borrow_mut().insert(ticket.id, (ticket, Some(entry)));
    }

    pub(super) fn remove(&self, id: CallbackId) -> Option<T> {
        self.0.borrow_mut().remove(&id)?.1
    }

    pub(super) fn clear(&self) {
        drop(self.0.take());
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.borrow().is_empty()
    }

    /// The entries that are here now, and not those that are added during the iteration.
    pub(super) fn ids(&self) -> impl Iterator<Item = CallbackId> {
        let last = self.0.borrow().keys().next_back().copied();
        let after = move |id: CallbackId| {
            let next = *self.0.borrow().range(id.next()..).next()?.0;
            (Some(next) <= last).then_some(next)
        };
        std::iter::successors(after(CallbackId::default()), move |&id| after(id))
    }

    pub(super) fn ids_of(&self, owner: Owner) -> Vec<CallbackId> {
        let entries = self.0.borrow();
        let owned = entries.values().filter(|(ticket, _)| ticket.owner == owner);
        owned.map(|(ticket, _)| ticket.id).collect()
    }

    /// Lends an entry out. It comes back, even after a panic, unless it was removed meanwhile.
    pub(super) fn lend<R>(&self, id: CallbackId, call: impl FnOnce(&mut T) -> R) -> Option<R> {
        let entry = self.0.borrow_mut().get_mut(&id)?.1.take()?;
        let mut loan = Loan {
            registry: self,
            id,
            entry: Some(entry),
        };
        loan.entry.as_mut().map(call)
    }
}

struct Loan<'a, T> {
    registry: &'a Registry<T>,
    id: CallbackId,
    entry: Option<T>,
}

impl<T> Drop for Loan<'_, T> {
    fn drop(&mut self) {
        if let Some((_, slot)) = self.registry.0.borrow_mut().get_mut(&self.id) {
            *slot = self.entry.take();
        }
    }
}
