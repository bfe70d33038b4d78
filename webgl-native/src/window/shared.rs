//! What the clones of a window share, and how its life ends.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::thread;

use log::Level;
use webgl_api::diagnostics::report;

use super::desktop::Screen;
use super::offscreen::Offscreen;
use super::ownership::{self, Abandon};
use super::page::Page;
use crate::{Error, Result};

pub(super) enum Host {
    Desktop(Box<Screen>),
    Offscreen(Offscreen),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stage {
    /// A default value that has yet to be warned about.
    Placeholder,
    /// It shows nothing until it is run.
    AwaitsRun,
    InUse,
    /// The program seemed to have no handle left, so its callbacks were dropped.
    Abandoned,
}

pub(super) struct Shared<S> {
    pub(super) page: Page<S>,
    pub(super) host: Host,
    pub(super) title: RefCell<String>,
    stage: Cell<Stage>,
}

impl<S> Shared<S> {
    pub(super) fn new(page: Page<S>, host: Host, stage: Stage) -> Rc<Self>
    where
        S: 'static,
    {
        Error::was_made();
        let shared = Rc::new(Self {
            page,
            host,
            title: RefCell::default(),
            stage: Cell::new(stage),
        });
        ownership::abandon_with_thread(Rc::<Self>::downgrade(&shared));
        shared
    }

    /// Notes that the program is setting the window up, and so is not on its way out with an error.
    pub(super) fn note_set_up(&self) {
        match self.stage.get() {
            Stage::AwaitsRun => _ = Error::was_made(),
            Stage::Placeholder => {
                self.stage.set(Stage::InUse);
                warn(
                    "this window is a default value, so nothing will be shown; give your state a \
                     clone of the one from Window::new",
                );
            }
            Stage::InUse | Stage::Abandoned => {}
        }
    }

    pub(super) fn note_loop(&self) -> Result {
        self.note_set_up();
        if self.stage.get() == Stage::Abandoned {
            return Err(
                "this window's callbacks were dropped, as only they seemed to hold it; keep the \
                 first handle to it until you have finished"
                    .into(),
            );
        }
        self.stage.set(Stage::InUse);
        Ok(())
    }
}

impl<S> Abandon for Shared<S> {
    fn abandon(&self) {
        // A thread can end inside a callback, by `process::exit`.
        if self.page.is_closed() || self.page.census.is_looping() {
            return;
        }
        let was_forgotten = self.stage.replace(Stage::Abandoned) == Stage::AwaitsRun;
        if was_forgotten && !thread::panicking() && !Error::was_made() {
            warn(
                "the window was never run, so nothing was shown; end `main` with \
                 `window.run(state)`, or `window.run(())` if there is no state",
            );
        }
        self.page.close();
    }
}

impl<S> Drop for Shared<S> {
    fn drop(&mut self) {
        ownership::forget(self);
        self.abandon();
    }
}

fn warn(message: &str) {
    report(Level::Warn, format_args!("{message}"));
}
