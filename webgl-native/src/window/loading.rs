//! The program's handle to a file that is loading.

use std::cell::Cell;
use std::fmt;
use std::rc::Rc;

use super::callback::Outcome;
use super::ownership::{Census, Counted};
use crate::{Error, Result};

type ErrorCallback<S> = (Counted, Box<dyn FnOnce(&mut S, Error) -> Result>);

/// A file that is loading. If that fails, [`Window::run`](crate::Window::run) ends with an error
/// that names the file, unless [`on_error`](Self::on_error) is called.
pub struct Loading<S> {
    on_error: Rc<Cell<Option<ErrorCallback<S>>>>,
    census: Rc<Census>,
}

impl<S> Loading<S> {
    pub(super) fn new(census: Rc<Census>) -> Self {
        let on_error = Rc::default();
        Self { on_error, census }
    }

    /// Calls `callback` if the file cannot be loaded, and lets the program go on.
    #[doc(alias = "onerror")]
    pub fn on_error<R: Outcome>(self, callback: impl FnOnce(&mut S, Error) -> R + 'static) {
        let callback = move |state: &mut S, error| callback(state, error).into_result();
        let counted = self.census.count(&callback);
        self.on_error.set(Some((counted, Box::new(callback))));
    }

    /// Calls whatever [`on_error`](Self::on_error) has been given by then.
    pub(super) fn error_callback(&self) -> impl FnOnce(&mut S, Error) -> Result + use<S> {
        let on_error = self.on_error.clone();
        move |state, error| match on_error.take() {
            Some((_, callback)) => callback(state, error),
            None => Err(error),
        }
    }
}

impl<S> fmt::Debug for Loading<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Loading")
    }
}
