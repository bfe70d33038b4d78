//! Explains a call that did nothing, at the line that made it.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::fmt::Display;
use std::panic::Location;

use log::Level;
use webgl_api::diagnostics;

const MESSAGES_PER_LINE: usize = 8;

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
    static LOGGED: RefCell<HashMap<&'static Location<'static>, Vec<String>>> = RefCell::default();
    static THROWN: Cell<Option<Exception>> = const { Cell::new(None) };
}

/// The latest exception on this thread since it last asked: the counterpart of a `catch`.
pub fn take_exception() -> Option<Exception> {
    THROWN.take()
}

/// The logger is the user's code, so no canvas may be borrowed during this.
#[track_caller]
pub(super) fn explain(call: &str, problem: impl Display) {
    let (caller, message) = (Location::caller(), format!("{call}: {problem}"));
    let count = LOGGED.with_borrow_mut(|logged| {
        let logged = logged.entry(caller).or_default();
        (logged.len() < MESSAGES_PER_LINE && !logged.contains(&message)).then(|| {
            logged.push(message.clone());
            logged.len()
        })
    });
    let ending = match count {
        None => return,
        Some(MESSAGES_PER_LINE) => " (further messages from this line are left out)",
        Some(_) => "",
    };
    let (file, line) = (caller.file(), caller.line());
    diagnostics::report(
        Level::Warn,
        format_args!("{file}:{line}: {message}{ending}"),
    );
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
