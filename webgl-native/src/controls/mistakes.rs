//! Arguments that a browser would ignore in silence.

use std::cell::RefCell;
use std::collections::HashSet;
use std::fmt;
use std::panic::Location;

use webgl_api::diagnostics::report;

thread_local!(static WARNED: RefCell<HashSet<&'static Location<'static>>> = RefCell::default());

/// Says why a call did nothing, once for each line of the program, since it may be in every frame.
#[track_caller]
pub(crate) fn warn_ignored(why: fmt::Arguments<'_>) {
    let caller = Location::caller();
    if WARNED.try_with(|warned| warned.borrow_mut().insert(caller)) == Ok(true) {
        let (file, line) = (caller.file(), caller.line());
        let message = format_args!("{file}:{line}: {why}, so it is ignored");
        report(log::Level::Warn, message);
    }
}
