//! Names that GL has given out and that nothing has used yet, so that making an object takes no turn.

use std::cell::{Cell, RefCell};

use webgl_api::driver::{Failure, Name};

/// Each lot is twice the one before, within these bounds.
const FEWEST: usize = 64;
const MOST: usize = 1024;

/// The spare names of one kind of object.
#[derive(Default)]
pub(super) struct SpareNames {
    names: RefCell<Vec<Name>>,
    last_lot: Cell<usize>,
}

impl SpareNames {
    /// One name. If none is left, `make` is asked for a number of them.
    #[inline]
    pub fn take(
        &self,
        make: impl FnOnce(usize) -> Result<Vec<Name>, Failure>,
    ) -> Result<Name, Failure> {
        if self.names.borrow().is_empty() {
            self.last_lot.update(|lot| (2 * lot).clamp(FEWEST, MOST));
            self.names.replace(make(self.last_lot.get())?);
        }
        self.names.borrow_mut().pop().ok_or(Failure::OutOfMemory)
    }
}
