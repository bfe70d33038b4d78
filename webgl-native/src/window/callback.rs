//! What all kinds of callback have in common.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::Window;
use crate::{Error, Result};

/// Names a frame request, a timer or a listener, so that it can be cancelled. The default names
/// nothing, and cancelling that does nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CallbackId(u64);

/// What a callback may return: nothing, or a [`Result`] whose error ends [`Window::run`].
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

impl<S: 'static> Window<S> {
    pub(super) fn next_id(&self) -> CallbackId {
        self.warn_if_placeholder();
        self.0.last_id.update(|id| id + 1);
        CallbackId(self.0.last_id.get())
    }
}

/// Callbacks in the order that they were added.
///
/// No borrow is held while one is called or dropped, so each may add or remove any, even itself.
pub(super) struct Registry<T>(RefCell<BTreeMap<CallbackId, Option<T>>>);

impl<T> Registry<T> {
    pub(super) fn new() -> Self {
        Self(RefCell::default())
    }

    pub(super) fn insert(&self, id: CallbackId, entry: T) -> CallbackId {
        self.0.borrow_mut().insert(id, Some(entry));
        id
    }

    pub(super) fn remove(&self, id: CallbackId) -> Option<T> {
        self.0.borrow_mut().remove(&id)?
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
            let next = *self.0.borrow().range(CallbackId(id.0 + 1)..).next()?.0;
            (Some(next) <= last).then_some(next)
        };
        std::iter::successors(after(CallbackId(0)), move |&id| after(id))
    }

    /// The first entry with the least key.
    pub(super) fn earliest(&self, key: impl Fn(&T) -> f64) -> Option<(CallbackId, f64)> {
        let entries = self.0.borrow();
        let keys = entries
            .iter()
            .filter_map(|(&id, entry)| Some((id, key(entry.as_ref()?))));
        keys.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Lends an entry out, and takes it back unless it was removed meanwhile.
    pub(super) fn lend<R>(&self, id: CallbackId, call: impl FnOnce(&mut T) -> R) -> Option<R> {
        let mut entry = self.0.borrow_mut().get_mut(&id)?.take()?;
        let result = call(&mut entry);
        if let Some(slot) = self.0.borrow_mut().get_mut(&id) {
            *slot = Some(entry);
        }
        Some(result)
    }
}
