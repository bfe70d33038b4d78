//! Notices when only a window's own callbacks still hold it.
//!
//! Every clone of a window is as good as the first, and may be the program's only one. So a count
//! of references cannot free a window that its callbacks hold, and Rust cannot list what a closure
//! owns. A [`Census`] works it out from types and from use, and keeps the window when in doubt.
//! What it keeps is let go when the thread ends.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::mem::needs_drop;
use std::rc::{Rc, Weak};

/// The part of each handle that the census reads.
///
/// Its unusual alignment passes to every closure and struct that has a handle in it.
#[derive(Default)]
#[repr(align(64))]
pub(super) struct Mark {
    /// The census's era when the program last made or used this handle outside a callback.
    seen: Cell<Option<u64>>,
    is_first: bool,
    has_stepped: Cell<bool>,
}

fn has_handle<T>() -> bool {
    needs_drop::<T>() && align_of::<T>() == align_of::<Mark>()
}

#[derive(Default)]
pub(super) struct Census {
    /// How many calls of `run` and `step` are under way.
    loops: Cell<usize>,
    /// Changes whenever the program may have moved a handle into a callback.
    era: Cell<u64>,
    /// Handles that were seen in this era, and so are not in a callback.
    outside: Cell<usize>,
    /// Callbacks that own anything, and so may reach a handle through a pointer.
    owners: Cell<usize>,
    /// Callbacks with a handle in them.
    holders: Cell<usize>,
    /// Whether the page has had further windows, whose handles may be used after the first has gone.
    has_several: Cell<bool>,
}

impl Census {
    pub(super) fn first_mark(&self) -> Mark {
        let mark = Mark {
            is_first: true,
            ..Mark::default()
        };
        self.see(&mark);
        mark
    }

    pub(super) fn clone_mark(&self, source: &Mark) -> Mark {
        let mark = Mark::default();
        self.see(source);
        self.see(&mark);
        mark
    }

    /// The mark of the first handle to a further window.
    pub(super) fn further_mark(&self, source: &Mark) -> Mark {
        self.has_several.set(true);
        self.clone_mark(source)
    }

    /// Notes that a handle is in use.
    pub(super) fn see(&self, mark: &Mark) {
        let era = Some(self.era.get());
        if !self.is_looping() && mark.seen.replace(era) != era {
            self.outside.update(|count| count + 1);
        }
    }

    /// Counts a callback for as long as the result lives.
    pub(super) fn count<F>(self: &Rc<Self>, _callback: &F) -> Counted {
        let (owners, holders) = (needs_drop::<F>().into(), has_handle::<F>().into());
        if needs_drop::<F>() && !self.is_looping() {
            self.era.update(|era| era + 1);
            self.outside.set(0);
        }
        self.owners.update(|count| count + owners);
        self.holders.update(|count| count + holders);
        Counted {
            census: self.clone(),
            owners,
            holders,
        }
    }

    /// Notes that callbacks are being run through this handle, for as long as the result lives.
    pub(super) fn start_loop(&self, mark: &Mark) -> Looping<'_> {
        self.see(mark);
        mark.has_stepped.set(true);
        self.enter_loop()
    }

    /// Notes that callbacks are being run, for as long as the result lives.
    pub(super) fn enter_loop(&self) -> Looping<'_> {
        self.loops.update(|count| count + 1);
        Looping(self)
    }

    pub(super) fn is_looping(&self) -> bool {
        self.loops.get() > 0
    }

    /// Notes that a handle is going, and `left` will remain. True if the program then has none.
    pub(super) fn was_last<State>(&self, mark: &Mark, left: usize) -> bool {
        if mark.seen.get() == Some(self.era.get()) {
            self.outside.update(|count| count - 1);
        }
        if self.is_looping() || self.outside.get() > 0 {
            return false;
        }
        // A test has finished with the window that it made and stepped. The clones that are left
        // were last seen on their way to a callback, and its state has no room for one.
        let ends_a_test = mark.is_first
            && mark.has_stepped.get()
            && !self.has_several.get()
            && self.owners.get() > 0
            && !has_handle::<State>();
        left <= self.holders.get() || ends_a_test
    }
}

/// A callback's place in the census. It must be dropped before the callback is.
pub(super) struct Counted {
    census: Rc<Census>,
    owners: usize,
    holders: usize,
}

impl Drop for Counted {
    fn drop(&mut self) {
        self.census.owners.update(|count| count - self.owners);
        self.census.holders.update(|count| count - self.holders);
    }
}

pub(super) struct Looping<'a>(&'a Census);

impl Drop for Looping<'_> {
    fn drop(&mut self) {
        self.0.loops.update(|count| count - 1);
    }
}

/// A window, whatever its state's type.
pub(super) trait Abandon {
    /// Lets go of the callbacks, since the program can no longer run them.
    fn abandon(&self);
}

/// The thread's live windows, by address.
struct Survivors(RefCell<BTreeMap<*const (), Weak<dyn Abandon>>>);

thread_local!(static SURVIVORS: Survivors = const { Survivors(RefCell::new(BTreeMap::new())) });

impl Drop for Survivors {
    fn drop(&mut self) {
        let windows = self.0.take().into_values();
        (windows.filter_map(|window| window.upgrade())).for_each(|window| window.abandon());
    }
}

/// Abandons `window` when the thread ends, unless [`forget`] is told of it first.
pub(super) fn abandon_with_thread(window: Weak<dyn Abandon>) {
    _ = SURVIVORS.try_with(|all| all.0.borrow_mut().insert(window.as_ptr().cast(), window));
}

pub(super) fn forget<T>(window: &T) {
    _ = SURVIVORS.try_with(|all| {
        all.0
            .borrow_mut()
            .remove(&std::ptr::from_ref(window).cast())
    });
}
