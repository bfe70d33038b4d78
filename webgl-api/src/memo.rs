//! The last answer of a search through a table, which a run of like calls would otherwise repeat.

use std::cell::Cell;

/// One remembered answer. It suits only a question whose answer, once found, never changes.
pub struct Memo<K, V>(Cell<Option<(K, V)>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(Cell::new(None))
    }
}

impl<K: Copy + PartialEq, V: Copy> Memo<K, V> {
    /// The answer for `key`, from `search` unless it was the last to be found.
    ///
    /// # Errors
    /// Those of `search`, which are not remembered.
    #[inline(always)]
    pub fn find<E>(&self, key: K, search: impl FnOnce() -> Result<V, E>) -> Result<V, E> {
        match self.0.get() {
            Some((last, answer)) if last == key => Ok(answer),
            _ => search().inspect(|&answer| self.0.set(Some((key, answer)))),
        }
    }
}
