//! The pages that `Window::new` has opened on this thread, whatever their states' types. One `run`
//! serves them all.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use std::time::Duration;

use super::view::View;
use crate::Result;

/// A piece of a page's work.
#[derive(Clone, Copy)]
pub(super) enum Task {
    /// The events, files and timers that are due.
    Due,
    /// The animation frame's callbacks.
    Frame,
    /// On a fixed clock, all up to and including the next frame.
    Step,
}

/// A page, as the event loops see it. `lent` is the state that `run` was given.
pub(super) trait Member {
    /// Whether it has a state for its callbacks. If not, it says once that they are waiting.
    fn joins(&self, lent: &dyn Any) -> bool;
    /// True if any of the program's code may have run.
    fn perform(&self, task: Task, lent: &mut dyn Any) -> Result<bool>;
    fn time_to_next_task(&self) -> Option<Duration>;
    fn wants_frame(&self) -> bool;
    /// Its open windows.
    fn views(&self) -> Vec<Rc<View>>;
    fn has_own_state(&self) -> bool;
    fn is_closed(&self) -> bool;
    fn close(&self);
}

struct Entry {
    page: Weak<dyn Member>,
    /// Keeps the page open although the program has no handle to it.
    hold: Option<Rc<dyn Member>>,
}

thread_local! {
    static ENTRIES: RefCell<Vec<Entry>> = const { RefCell::new(Vec::new()) };
    static IS_RUNNING: Cell<bool> = const { Cell::new(false) };
}

pub(super) fn enrol(page: Weak<dyn Member>) {
    _ = ENTRIES.try_with(|entries| entries.borrow_mut().push(Entry { page, hold: None }));
    members();
}

/// Forgets the pages that have closed, and gives the rest, oldest first. A page is held while the
/// loop runs, and once it has a state of its own.
pub(super) fn members() -> Vec<Rc<dyn Member>> {
    let (mut open, mut released) = (Vec::new(), Vec::new());
    _ = ENTRIES.try_with(|entries| {
        entries.borrow_mut().retain_mut(|entry| {
            // Dropping a page drops callbacks, which may come back here.
            released.extend(entry.hold.take());
            let Some(page) = entry.page.upgrade().filter(|page| !page.is_closed()) else {
                return false;
            };
            entry.hold = (is_running() || page.has_own_state()).then(|| page.clone());
            open.push(page);
            true
        });
    });
    open
}

pub(super) fn is_running() -> bool {
    IS_RUNNING.get()
}

/// Runs an event loop, and then closes the pages that it served.
pub(super) fn run(lent: &mut dyn Any, event_loop: impl FnOnce(&mut dyn Any) -> Result) -> Result {
    struct Running;
    impl Drop for Running {
        fn drop(&mut self) {
            IS_RUNNING.set(false);
            members();
        }
    }
    IS_RUNNING.set(true);
    let _running = Running;
    let result = event_loop(lent);
    joined(lent).iter().for_each(|page| page.close());
    result
}

/// The open pages whose callbacks can be run.
pub(super) fn joined(lent: &dyn Any) -> Vec<Rc<dyn Member>> {
    let mut pages = members();
    pages.retain(|page| page.joins(lent));
    pages
}
