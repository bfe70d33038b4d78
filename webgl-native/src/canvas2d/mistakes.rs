//! Explains a call that did nothing, at the line that made it.

use std::cell::{Cell, RefCell};
use std::fmt::Display;
use std::panic::Location;

use log::Level;
use webgl_api::diagnostics::Ration;

/// What a browser would have thrown for a call on a 2D canvas.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{name}: {message}")]
#[doc(alias = "DOMException")]
#[non_exhaustive]
pub struct Exception {
    /// Its name in JavaScript, such as `IndexSizeError`.
    pub name: &'static str,
    /// What was wrong.
    pub message: String,
}

thread_local! {
    // For the thread, because programs make a new canvas for each label.
    static LOGGED: RefCell<Ration<String>> = RefCell::default();
    static THROWN: Cell<Option<Exception>> = const { Cell::new(None) };
}

/// The latest exception on this thread since it last asked: the counterpart of a `catch`.
pub fn take_exception() -> Option<Exception> {
    THROWN.take()
}

/// The logger is the user's code, so no canvas may be borrowed during this.
#[track_caller]
pub(super) fn explain(call: &str, problem: impl Display) {
    let (caller, problem) = (Location::caller(), problem.to_string());
    if let Some(permit) = LOGGED.with_borrow_mut(|it| it.admit(Level::Warn, caller, &problem)) {
        permit.log(call, problem);
    }
}

#[track_caller]
pub(super) fn ignore(call: &str, problem: impl Display) {
    explain(call, format_args!("ignored: {problem}"));
}

#[track_caller]
pub(super) fn throw(call: &str, name: &'static str, problem: impl Display) {
    let message = problem.to_string();
    let exception = Exception { name, message };
    explain(call, &exception);
    THROWN.set(Some(exception));
}

/// The user's text in quotes, on one line and cut short.
pub(super) fn quoted(text: &str) -> String {
    match text.char_indices().nth(80) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
